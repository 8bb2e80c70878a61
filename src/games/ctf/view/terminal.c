/* Capture the Flag in a terminal. */
#include <stdio.h>

#include "base/bits.h"
#include "games/ctf/view/view.h"

enum { WIDE_SIDE = 3, NARROW_SIDE = 2, ROWS_BESIDES_SEATS = 6, LEGEND_ROWS = 2 };

enum { LEGEND_COLUMN = 13 };
#define VITALS "lives %d gun %d/%d mine %d/%d"

static const uint8_t TEAM_INKS[CTF_TEAMS] = {TY_INK_RED, TY_INK_BLUE};
static const ty_token MINE = {"* ", "* ", {TY_INK_YELLOW, .bold = true}};
static const ty_token FOOD = {"♥ ", "+ ", {TY_INK_GREEN, .bold = true}};
static const ty_token IN_RANGE = {"• ", ": ", {TY_INK_DEFAULT}};
static const ty_token IN_BLAST = {"× ", "x ", {TY_INK_YELLOW}};
static const ty_token FLAGS[CTF_TEAMS] = {{"⚑r", "Fr", {TY_INK_RED, .bold = true}},
                                          {"⚑b", "Fb", {TY_INK_CYAN, .bold = true}}};
static const ty_token MINED_FLAGS[CTF_TEAMS] = {{"⚑*", "F*", {TY_INK_RED, .bold = true}},
                                                {"⚑*", "F*", {TY_INK_CYAN, .bold = true}}};

ty_token ty_ctf_tile_token(char tile) {
    switch (tile) {
    case CTF_WALL:
        return (ty_token){"███", "###", {TY_INK_GREY}};
    case CTF_RED_BASE:
        return (ty_token){"○  ", "r  ", {TY_INK_RED}};
    case CTF_BLUE_BASE:
        return (ty_token){"◇  ", "b  ", {TY_INK_CYAN}};
    default:
        return (ty_token){"·  ", ".  ", {TY_INK_GREY}};
    }
}

static ty_point map_size(const ty_frame *frame, int side) {
    return ty_at(frame->level->map.width * side, frame->level->map.height);
}

/* As narrow as the figures allow, so that wide squares fit a usual terminal. */
static int panel_width(const ty_frame *frame) {
    const int *options = frame->level->options;
    int lives = options[CTF_LIVES];
    for (int seat = 0; seat < frame->level->seat_count; seat++)
        lives = ty_max(lives, ctf_state_of(frame->state)->players[seat].lives);
    return snprintf(NULL, 0, "R1 " VITALS, lives, options[CTF_GUN_CHARGE], options[CTF_GUN_CHARGE],
                    options[CTF_MINE_CHARGE], options[CTF_MINE_CHARGE]);
}

ty_point ty_ctf_print_size(const ty_frame *frame) {
    return ty_cells_needed(frame, map_size(frame, WIDE_SIDE), panel_width(frame),
                           frame->level->seat_count + ROWS_BESIDES_SEATS + LEGEND_ROWS);
}

/* "R1", or "R!" with the flag where there is no third cell for it. `name` holds the text. */
static ty_token token_of(const ty_frame *frame, int seat, int side, char name[WIDE_SIDE + 1]) {
    const ctf_level *level = ctf_level_of(frame->level);
    const int team = ctf_team_of(level, seat);
    const bool carries = ctf_carries(level, ctf_state_of(frame->state), seat);
    name[0] = ty_ctf_team_titles[team][0];
    name[1] = (char)('1' + seat % level->team_size);
    name[2] = name[3] = '\0';
    if (carries)
        name[side - 1] = '!';
    const bool person = ty_has_seat(frame->people, seat);
    return (ty_token){name,
                      name,
                      {person ? TEAM_INKS[team] : TY_INK_WHITE,
                       person ? TY_INK_WHITE : TEAM_INKS[team], .bold = true, .underline = person}};
}

static void print_range(const ty_frame *frame, ty_scene *scene, const ty_board *board, int seat) {
    ctf_reach reach;
    ty_ctf_find_reach(frame, seat, &reach);
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++)
            if (ctf_reaches(&reach, ty_at(x, y)) &&
                ty_grid_tile(&frame->level->map, ty_at(x, y)) == CTF_GROUND)
                ty_board_print(scene, board, ty_at(x, y), IN_RANGE);
}

static bool beside_a_mine(const ty_frame *frame, ty_point at) {
    for (int way = 0; way < TY_DIRECTIONS; way++)
        if (ty_grid_holds(&frame->level->map, ty_beside(at, way)) &&
            ctf_square_at(frame, ty_beside(at, way)).has_mine)
            return true;
    return false;
}

static void print_square(const ty_frame *frame, ty_scene *scene, const ty_board *board,
                         ty_point at) {
    const ctf_square square = ctf_square_at(frame, at);
    const char tile = ty_grid_tile(&frame->level->map, at);

    if (square.has_mine)
        ty_board_print(scene, board, at, MINE);
    else if (square.has_food)
        ty_board_print(scene, board, at, FOOD);
    else if (tile == CTF_GROUND && frame->people && beside_a_mine(frame, at))
        ty_board_print(scene, board, at, IN_BLAST);
}

static void print_field(const ty_frame *frame, ty_scene *scene, const ty_board *board) {
    const ctf_state *state = ctf_state_of(frame->state);
    ty_board_print_map(scene, board, &frame->level->map, ty_ctf_tile_token);
    for (int seat = 0; seat < frame->level->seat_count; seat++)
        if (ty_person_acts(frame, seat))
            print_range(frame, scene, board, seat);
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++)
            print_square(frame, scene, board, ty_at(x, y));
    for (int team = 0; team < CTF_TEAMS; team++) {
        const bool mined = ctf_square_at(frame, state->flags[team].at).has_mine;
        ty_board_print(scene, board, state->flags[team].at, (mined ? MINED_FLAGS : FLAGS)[team]);
    }
    for (int seat = 0; seat < frame->level->seat_count; seat++) {
        char name[WIDE_SIDE + 1];
        ty_token token = token_of(frame, seat, (int)board->side, name);
        token.pen.reverse = ty_find_event(frame, CTF_HURT, seat) != NULL;
        if (ctf_alive(state, seat))
            ty_board_print(scene, board, state->players[seat].at, token);
        ty_board_print_hint(scene, board, state->players[seat].at,
                            ty_hinted_move(frame, seat, CTF_WALK) - CTF_FIRST_WALK);
    }
}

static void print_seat(const ty_frame *frame, ty_scene *scene, ty_box *rest, int seat) {
    const ctf_player *player = &ctf_state_of(frame->state)->players[seat];
    const int *options = frame->level->options;
    char name[WIDE_SIDE + 1];
    const ty_token token = token_of(frame, seat, WIDE_SIDE, name);
    name[NARROW_SIDE] = '\0';
    const ty_pen pen = {.bold = ty_has_seat(frame->people, seat)};
    if (player->lives > 0)
        ty_print_row(scene, rest, &token, pen, VITALS, player->lives, player->gun,
                     options[CTF_GUN_CHARGE], player->mine, options[CTF_MINE_CHARGE]);
    else
        ty_print_row(scene, rest, &token, (ty_pen){TY_INK_GREY}, "back in %d", player->respawn_in);
}

static void print_prompt(const ty_frame *frame, ty_scene *scene, ty_box *rest, int seat) {
    const ty_seat_title title = ty_title_of_seat(frame->level, seat);
    const ty_pen pen = {TY_INK_YELLOW, .bold = true};
    ty_point target = {0};
    const ty_move flag_move =
        ty_ctf_flag_move(ctf_level_of(frame->level), ctf_state_of(frame->state), seat);
    if (flag_move != CTF_WAIT) {
        const char *key = frame->key_names[seat][CTF_FLAG_BUTTON];
        ty_print_row(scene, rest, NULL, pen, "%s: %s", key ? key : title.text,
                     flag_move == CTF_DROP ? "drop the flag to win" : "take the flag");
    } else if (ty_ctf_aim(frame, seat, &target)) {
        const int victim = ctf_occupant(ctf_square_at(frame, target));
        ty_print_row(scene, rest, NULL, pen, "%s aims at %s", title.text,
                     victim == CTF_NOBODY ? "a mine" : ty_title_of_seat(frame->level, victim).text);
    }
}

static void print_legend(const ty_frame *frame, ty_scene *scene, ty_box *rest) {
    ty_box right = ty_cut_top(rest, LEGEND_ROWS), left = ty_cut_left(&right, LEGEND_COLUMN);
    ty_print_row(scene, &left, &MINE, (ty_pen){0}, "Mine");
    ty_print_row(scene, &right, &FOOD, (ty_pen){0}, "Food");
    if (frame->people) {
        ty_print_row(scene, &left, &IN_RANGE, (ty_pen){0}, "In range");
        ty_print_row(scene, &right, &IN_BLAST, (ty_pen){0}, "Blast");
    }
}

static void print_panel(const ty_frame *frame, ty_scene *scene, ty_box rest) {
    const ctf_state *state = ctf_state_of(frame->state);
    const ty_result result = state->base.result;
    const ty_pen plain = {0};
    ty_print_row(scene, &rest, NULL, (ty_pen){.bold = true}, "Tick %d/%d%s", state->base.step,
                 frame->level->options[CTF_MAX_TICKS],
                 result == TY_PLAYING            ? ""
                 : result == TY_DRAW             ? ": a draw"
                 : result == ty_win_for(CTF_RED) ? ": red wins"
                                                 : ": blue wins");
    ty_cut_top(&rest, rest.height > (float)(frame->level->seat_count + ROWS_BESIDES_SEATS));
    for (int seat = 0; seat < frame->level->seat_count; seat++)
        print_seat(frame, scene, &rest, seat);
    ty_cut_top(&rest, 1);
    for (int team = 0; team < CTF_TEAMS; team++) {
        const ctf_flag *flag = &state->flags[team];
        if (flag->carrier == CTF_NOBODY)
            ty_print_row(scene, &rest, &FLAGS[team], plain, "%s flag at %d,%d",
                         ty_ctf_team_titles[team], flag->at.x, flag->at.y);
        else
            ty_print_row(scene, &rest, &FLAGS[team], (ty_pen){TY_INK_YELLOW}, "%s flag with %s",
                         ty_ctf_team_titles[team],
                         ty_title_of_seat(frame->level, flag->carrier).text);
    }
    if (rest.height >= (float)(LEGEND_ROWS + ty_bit_count(frame->people)))
        print_legend(frame, scene, &rest);
    for (int seat = 0; seat < frame->level->seat_count; seat++)
        if (ty_person_acts(frame, seat))
            print_prompt(frame, scene, &rest, seat);
}

void ty_ctf_print(const ty_frame *frame, ty_scene *scene, ty_box box) {
    const ty_easel easel = ty_easel_for(frame, scene);
    const ctf_state *state = ctf_state_of(frame->state);
    const int side = ty_ctf_print_size(frame).x <= box.width ? WIDE_SIDE : NARROW_SIDE;
    const int seat = ty_ctf_seat_to_follow(frame);
    const ty_point follow =
        ctf_alive(state, seat) ? state->players[seat].at : ctf_level_of(frame->level)->spawns[seat];
    box = ty_lowered(box, ty_ctf_print_size(frame));
    const ty_view_layout layout = ty_lay_out_cells(
        frame, box, map_size(frame, side), panel_width(frame), frame->level->seat_count + 1);
    const ty_board board =
        ty_board_fit_cells(scene, layout.world, &frame->level->map, side, follow);
    print_field(frame, scene, &board);
    ty_board_marks(&easel, &board);
    if (ty_person_acts(frame, seat)) {
        ty_board_cell_arms(
            scene, &board, follow,
            (ty_region){.id = CTF_ARM_IDS, .seat = seat, .slot = CTF_WALK, .move = CTF_FIRST_WALK});
        ty_ctf_offer_targets(frame, scene, &board, seat);
    }
    print_panel(frame, scene, layout.panel);
}
