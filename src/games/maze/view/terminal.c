/* MacGyver's Escape in a terminal. */
#include "games/maze/view/view.h"

enum { SIDE = 2, PANEL_WIDTH = 22, PANEL_ROWS = 12 };

static const ty_token HERO = {"@ ", "@ ", {TY_INK_BLACK, TY_INK_WHITE, .bold = true}};
static const ty_token FALLEN = {"† ", "X ", {TY_INK_RED, .bold = true}};
static const ty_token GUARD = {"G ", "G ", {TY_INK_RED, .bold = true}};
static const ty_token SLEEPER = {"zZ", "zZ", {TY_INK_CYAN, .bold = true}};
static const ty_token EXIT = {"E ", "E ", {TY_INK_GREEN, .bold = true}};
static const ty_token FATAL = {"× ", "x ", {TY_INK_RED}};
static const ty_token ITEMS[MAZE_ITEMS] = {{"n ", "n ", {TY_INK_MAGENTA, .bold = true}},
                                           {"t ", "t ", {TY_INK_CYAN, .bold = true}},
                                           {"e ", "e ", {TY_INK_GREEN, .bold = true}}};

ty_token ty_maze_tile_token(char tile) {
    return tile == MAZE_WALL ? (ty_token){"██", "##", {TY_INK_BLUE}}
                             : (ty_token){"· ", ". ", {TY_INK_GREY}};
}

static ty_point map_size(const ty_frame *frame) {
    return ty_at(frame->level->map.width * SIDE, frame->level->map.height);
}

ty_point ty_maze_print_size(const ty_frame *frame) {
    return ty_cells_needed(frame, map_size(frame), PANEL_WIDTH, PANEL_ROWS);
}

static void print_things(const ty_frame *frame, ty_scene *scene, const ty_board *board) {
    const maze_level *level = maze_level_of(frame->level);
    const maze_state *state = maze_state_of(frame->state);
    for (int y = board->top; state->held_count < MAZE_ITEMS && y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++)
            if (maze_in_reach(level, ty_at(x, y)) &&
                ty_grid_tile(&level->base.map, ty_at(x, y)) == MAZE_FLOOR)
                ty_board_print(scene, board, ty_at(x, y), FATAL);
    for (int item = 0; item < MAZE_ITEMS; item++)
        if (!state->held[item])
            ty_board_print(scene, board, state->items[item], ITEMS[item]);
    ty_board_print(scene, board, level->exit, EXIT);
    ty_board_print(scene, board, level->guard, state->asleep ? SLEEPER : GUARD);
    ty_board_print(scene, board, state->player, state->base.result == TY_LOST ? FALLEN : HERO);
}

static void print_counter(const ty_frame *frame, ty_scene *scene, ty_box rest, bool scrolls) {
    const maze_state *state = maze_state_of(frame->state);
    const ty_pen plain = {0}, strong = {.bold = true};
    ty_print_row(scene, &rest, NULL, strong, "Items %d/%d%s", state->held_count, MAZE_ITEMS,
                 state->held_count == MAZE_ITEMS ? ": a syringe" : "");
    for (int item = 0; item < MAZE_ITEMS; item++) {
        const char *title = ty_maze_item_titles[item];
        const ty_point at = state->items[item];
        if (state->held[item])
            ty_print_row(scene, &rest, &ITEMS[item], (ty_pen){TY_INK_GREEN}, "%-7s held", title);
        else if (scrolls)
            ty_print_row(scene, &rest, &ITEMS[item], plain, "%-7s at %d,%d", title, at.x, at.y);
        else
            ty_print_row(scene, &rest, &ITEMS[item], plain, "%-7s missing", title);
    }
    ty_cut_top(&rest, 1);
    ty_print_row(scene, &rest, &HERO, plain, "MacGyver %d,%d", state->player.x, state->player.y);
    ty_print_row(scene, &rest, state->asleep ? &SLEEPER : &GUARD, plain, "Guard, %s",
                 state->asleep ? "asleep" : "awake");
    ty_print_row(scene, &rest, &FATAL, plain, "Needs the syringe");
    ty_print_row(scene, &rest, &EXIT, plain, "Exit");
    ty_cut_top(&rest, 1);
    if (frame->par)
        ty_print_row(scene, &rest, NULL, plain, "Moves %d, par %d", state->base.step, frame->par);
    else
        ty_print_row(scene, &rest, NULL, plain, "Moves %d", state->base.step);
    if (state->base.result != TY_PLAYING)
        ty_print_row(scene, &rest, NULL, strong, "%s",
                     state->base.result == TY_WON ? "Escaped" : "Killed by the guard");
}

void ty_maze_print(const ty_frame *frame, ty_scene *scene, ty_box box) {
    const ty_easel easel = ty_easel_for(frame, scene);
    const ty_point player = maze_state_of(frame->state)->player;
    const ty_grid *map = &frame->level->map;
    box = ty_lowered(box, ty_maze_print_size(frame));
    const ty_view_layout layout = ty_lay_out_cells(frame, box, map_size(frame), PANEL_WIDTH, 1);
    const ty_board board = ty_board_fit_cells(scene, layout.world, map, SIDE, player);
    ty_board_print_map(scene, &board, map, ty_maze_tile_token);
    print_things(frame, scene, &board);
    ty_board_print_hint(scene, &board, player, ty_hinted_move(frame, 0, 0));
    ty_board_marks(&easel, &board);
    if (ty_person_acts(frame, 0))
        ty_board_cell_arms(scene, &board, player, (ty_region){.id = MAZE_ARM_IDS});
    print_counter(frame, scene, layout.panel, board.scrolls);
}
