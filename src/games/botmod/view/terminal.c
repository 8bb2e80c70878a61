/* BotMod and its workshop in a terminal. */
#include <stdio.h>

#include "games/botmod/view/view.h"

enum { SIDE = 3, PANEL_WIDTH = 24, PANEL_ROWS = 15, STRIP_ROWS = 4, TABLE_WIDTH = 38 };

static const ty_token ROBOT = {"[@]", "[@]", {TY_INK_WHITE, TY_INK_BLUE, .bold = true}};
static const ty_token PERSON = {" ☺ ", " P ", {TY_INK_WHITE, TY_INK_MAGENTA, .bold = true}};
static const ty_token CAMP = {" ⌂ ", " B ", {TY_INK_WHITE, TY_INK_RED, .bold = true}};

/* Terminals show dark yellow as brown. */
static ty_token terrain_token(int terrain) {
    static const ty_token tokens[BOTMOD_TERRAINS] = {{" \" ", " \" ", {TY_INK_BLACK, TY_INK_GREEN}},
                                                     {" ▴ ", " ^ ", {TY_INK_BLACK, TY_INK_YELLOW}},
                                                     {" ~ ", " ~ ", {TY_INK_BLUE, TY_INK_WHITE}}};
    return tokens[terrain];
}

ty_token ty_botmod_tile_token(char tile) {
    return terrain_token(tile == 'R' ? BOTMOD_ROCKS : tile == 'I' ? BOTMOD_ICE : BOTMOD_GRASS);
}

static ty_point map_size(const ty_frame *frame) {
    return ty_at(frame->level->map.width * SIDE, frame->level->map.height);
}

ty_point ty_botmod_print_size(const ty_frame *frame) {
    return ty_cells_needed(frame, map_size(frame), PANEL_WIDTH, PANEL_ROWS);
}

static void print_prices(const ty_frame *frame, ty_scene *scene, const ty_board *board) {
    const ty_grid *map = &frame->level->map;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point to = ty_beside(botmod_state_of(frame->state)->robot, direction);
        if (!ty_grid_holds(map, to))
            continue;
        const int terrain = botmod_terrain_at(botmod_level_of(frame->level), to);
        char text[16];
        snprintf(text, sizeof text, "%2d ", botmod_price_now(frame, terrain));
        const ty_pen pen = {TY_INK_BLACK, .underline = true};
        if (!botmod_is_occupied(frame, to))
            ty_board_print(scene, board, to, (ty_token){text, text, pen});
        else if (text[0] == ' ' &&
                 ty_board_shows(board, to)) /* one digit fits beside what is there */
            ty_cells_print(
                scene, (int)board->origin.x + (to.x + 1) * SIDE - 1, (int)board->origin.y + to.y, 1,
                (ty_pen){TY_INK_BLACK, terrain_token(terrain).pen.paper, .underline = true},
                text + 1);
    }
}

static void print_panel(const ty_frame *frame, ty_scene *scene, ty_box rest) {
    const botmod_level *level = botmod_level_of(frame->level);
    const botmod_state *state = botmod_state_of(frame->state);
    const int full = level->base.options[BOTMOD_POWER];
    const float part = (float)state->power / (float)ty_max(1, full);
    const ty_pen plain = {0}, strong = {.bold = true};
    ty_print_row(scene, &rest, NULL, strong, "Power %d/%d", state->power, full);
    ty_print_meter(scene, &rest, part, part < 0.2F ? TY_INK_RED : TY_INK_GREEN);
    ty_print_row(scene, &rest, NULL, strong, "Passengers %d/%d", state->passengers,
                 state->built ? botmod_seats(state->bay) : 0);
    ty_print_row(scene, &rest, NULL, strong, "Rescued %d/%d", state->rescued, level->people_count);
    ty_cut_top(&rest, 1);
    if (state->built)
        ty_print_row(scene, &rest, &ROBOT, plain, "%s, %s bay",
                     ty_botmod_traction_titles[state->traction], ty_botmod_bay_names[state->bay]);
    else
        ty_print_row(scene, &rest, &ROBOT, plain, "Not yet built");
    ty_print_row(scene, &rest, &PERSON, plain, "Stranded");
    ty_print_row(scene, &rest, &CAMP, plain, "Base camp at %d,%d", level->camp.x, level->camp.y);
    ty_cut_top(&rest, 1);
    for (int terrain = 0; terrain < BOTMOD_TERRAINS; terrain++) {
        const ty_token token = terrain_token(terrain);
        const char *title = ty_botmod_terrain_titles[terrain];
        if (state->built)
            ty_print_row(scene, &rest, &token, plain, "%-5s %2d a move", title,
                         botmod_price_now(frame, terrain));
        else
            ty_print_row(scene, &rest, &token, plain, "%s", title);
    }
    ty_cut_top(&rest, 1);
    ty_print_row(scene, &rest, NULL, plain, "Robot at %d,%d", state->robot.x, state->robot.y);
    if (state->base.result != TY_PLAYING)
        ty_print_row(scene, &rest, NULL, strong, "%s",
                     state->base.result == TY_WON ? "Everyone is rescued" : "Out of power");
}

static ty_board print_land(ty_scene *scene, ty_box box, const botmod_level *level, ty_point robot) {
    const ty_board board = ty_board_fit_cells(scene, box, &level->base.map, SIDE, robot);
    ty_board_print_map(scene, &board, &level->base.map, ty_botmod_tile_token);
    return board;
}

static void print_things(ty_scene *scene, const ty_board *board, const botmod_level *level,
                         const botmod_state *state) {
    for (int i = 0; i < level->people_count; i++)
        if (state->waiting[i])
            ty_board_print(scene, board, level->people[i], PERSON);
    ty_board_print(scene, board, level->camp, CAMP);
    ty_board_print(scene, board, state->robot, ROBOT);
}

void ty_botmod_print(const ty_frame *frame, ty_scene *scene, ty_box box) {
    const ty_easel easel = ty_easel_for(frame, scene);
    const botmod_level *level = botmod_level_of(frame->level);
    const botmod_state *state = botmod_state_of(frame->state);
    box = ty_lowered(box, ty_botmod_print_size(frame));
    const ty_view_layout layout =
        ty_lay_out_cells(frame, box, map_size(frame), PANEL_WIDTH, STRIP_ROWS);
    const ty_board board = print_land(scene, layout.world, level, state->robot);
    print_things(scene, &board, level, state);
    if (state->built && ty_person_acts(frame, 0)) {
        print_prices(frame, scene, &board);
        ty_board_cell_arms(scene, &board, state->robot, (ty_region){.id = BOTMOD_ARM_IDS});
    }

    ty_board_print_hint(scene, &board, state->robot, ty_hinted_move(frame, 0, 0));
    ty_board_marks(&easel, &board);
    print_panel(frame, scene, layout.panel);
}

/* Adds the region for the next row of `rest`, and returns the row's pen. */
static ty_pen offer_row(const ty_frame *frame, ty_scene *scene, ty_box rest, ty_region region,
                        const char *label) {
    region.box = ty_cut_top(&rest, 1);
    if (region.box.height >= 1)
        ty_add_region(scene, region, label);
    return (ty_pen){region.selected ? TY_INK_YELLOW : TY_INK_DEFAULT, .bold = region.selected,
                    .reverse = frame->focus == region.id};
}

static void print_tables(const ty_frame *frame, ty_move chosen, ty_scene *scene, ty_box rest) {
    const botmod_level *level = botmod_level_of(frame->level);
    const ty_pen heading = {.bold = true, .underline = true};
    char label[TY_NAME_SIZE];
    ty_print_row(scene, &rest, NULL, heading, "%-13s%7s%7s%7s", "Traction", "Grass", "Rocks",
                 "Ice");
    for (int i = 0; i < BOTMOD_TRACTIONS; i++) {
        const ty_region region = ty_botmod_traction_region(level, chosen, i, label);
        const ty_pen pen = offer_row(frame, scene, rest, region, label);
        ty_print_row(scene, &rest, NULL, pen, "(%s) %-9s%7d%7d%7d", region.selected ? "●" : " ",
                     ty_botmod_traction_titles[i], botmod_traction_price(level, i, BOTMOD_GRASS),
                     botmod_traction_price(level, i, BOTMOD_ROCKS),
                     botmod_traction_price(level, i, BOTMOD_ICE));
    }
    ty_cut_top(&rest, 1);
    ty_print_row(scene, &rest, NULL, heading, "%-13s%7s%14s", "Bay", "Seats", "Extra a move");
    for (int i = 0; i < BOTMOD_BAYS; i++) {
        const ty_region region = ty_botmod_bay_region(level, chosen, i, label);
        const ty_pen pen = offer_row(frame, scene, rest, region, label);
        ty_print_row(scene, &rest, NULL, pen, "(%s) %-9s%7d%+14d", region.selected ? "●" : " ",
                     ty_botmod_bay_titles[i], botmod_seats(i), botmod_bay_price(level, i));
    }
    ty_cut_top(&rest, 1);
    ty_text verdict = {0};
    ty_botmod_write_verdict(frame, &verdict);
    ty_cells_wrap(scene, ty_cut_left(&rest, TABLE_WIDTH - 2), (ty_pen){0},
                  ty_text_string(&verdict));
    ty_text_free(&verdict);
}

void ty_botmod_print_workshop(const ty_frame *frame, ty_move chosen, ty_scene *scene, ty_box box) {
    const botmod_level *level = botmod_level_of(frame->level);
    if (frame->miniature) {
        ty_print_row(scene, &box, &ROBOT, (ty_pen){.bold = true}, "%s, %s bay",
                     ty_botmod_traction_titles[botmod_traction_of(chosen)],
                     ty_botmod_bay_names[botmod_bay_of(chosen)]);
        return;
    }
    botmod_state start;
    ty_state_start(frame->level, &start.base, 0);
    print_tables(frame, chosen, scene, ty_cut_left(&box, TABLE_WIDTH));
    const ty_board board = print_land(scene, box, level, level->robot);
    ty_point at = level->robot;
    for (int i = 0; frame->proposal && i < frame->proposal->count; i++) {
        at = ty_beside(at, frame->proposal->moves[i]);
        ty_board_print(scene, &board, at, (ty_token){" ● ", " o ", {TY_INK_BLACK}});
    }
    print_things(scene, &board, level, &start);
}
