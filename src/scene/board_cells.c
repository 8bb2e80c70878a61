/* A grid and its read-outs in a terminal. */
#include <math.h>
#include <stdio.h>

#include "scene/storage.h"
#include "tileyard/board.h"

enum { COLUMN_GAP = 2, NARROWEST_MAP = 24 };

static const uint32_t ARROWS[TY_DIRECTIONS] = {0x2191, 0x2193, 0x2190, 0x2192};

static void put_arrow(ty_scene *scene, float x, float y, int direction, ty_pen pen) {
    ty_cells_put(scene, (int)x, (int)y, ARROWS[direction], "^v<>"[direction], pen);
}

/* Scrolls in jumps of a quarter of the view, since redrawing a whole terminal at every step is
 * slow and hard to follow. */
static int first_in_sight(int squares, int room, int follow) {
    const int jump = ty_max(1, room / 4);
    return ty_clamp(follow / jump * jump + jump / 2 - room / 2, 0, ty_max(0, squares - room));
}

static void print_scroll_arrows(ty_scene *scene, const ty_board *board, const ty_grid *map) {
    const ty_pen pen = {.ink = TY_INK_YELLOW, .bold = true};
    const ty_box box = board->box;
    const ty_spot middle = ty_middle(box);
    if (board->top > 0)
        put_arrow(scene, middle.x, box.y - 1, TY_UP, pen);
    if (board->bottom < map->height)
        put_arrow(scene, middle.x, box.y + box.height, TY_DOWN, pen);
    if (board->left > 0)
        put_arrow(scene, box.x - 1, middle.y, TY_LEFT, pen);
    if (board->right < map->width)
        put_arrow(scene, box.x + box.width, middle.y, TY_RIGHT, pen);
}

ty_board ty_board_fit_cells(ty_scene *scene, ty_box box, const ty_grid *map, int side,
                            ty_point follow) {
    const bool too_wide = map->width * side > (int)box.width;
    const bool too_high = map->height > (int)box.height;
    const bool has_arrows = box.width >= (float)(3 * side + 2) && box.height >= 5;
    if (has_arrows)
        box = ty_inset(box, too_wide, too_high);
    const int columns = ty_min(map->width, (int)box.width / side);
    const int rows = ty_min(map->height, (int)box.height);
    ty_board board = {.box = {floorf(box.x), floorf(box.y), (float)(columns * side), (float)rows},
                      .side = (float)side,
                      .left = first_in_sight(map->width, columns, follow.x),
                      .top = first_in_sight(map->height, rows, follow.y),
                      .scrolls = too_wide || too_high};
    board.right = board.left + columns;
    board.bottom = board.top + rows;
    board.origin = (ty_spot){board.box.x - (float)(board.left * side), board.box.y - board.top};
    if (has_arrows)
        print_scroll_arrows(scene, &board, map);
    return board;
}

static const char *text_of(const ty_scene *scene, const ty_token *token) {
    return scene->ascii ? token->ascii : token->unicode;
}

void ty_board_print(ty_scene *scene, const ty_board *board, ty_point square, ty_token token) {
    const int side = (int)board->side;
    const int x = (int)board->origin.x + square.x * side, y = (int)board->origin.y + square.y;
    if (!ty_board_shows(board, square) ||
        !ty_box_holds((ty_box){0, 0, scene->width, scene->height}, (float)x, (float)y))
        return;
    if (token.pen.paper == TY_INK_DEFAULT)
        token.pen.paper = scene->cells[y * (int)scene->width + x].pen.paper;
    ty_cells_print(scene, x, y, side, token.pen, text_of(scene, &token));
}

void ty_board_print_map(ty_scene *scene, const ty_board *board, const ty_grid *map,
                        ty_token (*token_for)(char tile)) {
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++)
            ty_board_print(scene, board, ty_at(x, y), token_for(ty_grid_tile(map, ty_at(x, y))));
}

void ty_board_print_hint(ty_scene *scene, const ty_board *board, ty_point from, int direction) {
    if (direction < 0 || direction >= TY_DIRECTIONS)
        return;
    const ty_point to = ty_beside(from, direction);
    const ty_pen pen = {TY_INK_BLACK, TY_INK_YELLOW, .bold = true, .underline = true};
    if (ty_board_shows(board, to))
        put_arrow(scene, board->origin.x + (to.x + 1) * board->side - 1, board->origin.y + to.y,
                  direction, pen);
}

void ty_print_row(ty_scene *scene, ty_box *rest, const ty_token *token, ty_pen pen,
                  const char *format, ...) {
    const ty_box row = ty_cut_top(rest, 1);
    if (row.height < 1)
        return;
    char text[TY_LONGEST_FORMATTED];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const int x = (int)row.x, y = (int)row.y, width = (int)row.width;
    const int used =
        token ? ty_cells_print(scene, x, y, width, token->pen, text_of(scene, token)) + 1 : 0;
    ty_cells_print(scene, x + used, y, width - used, pen, text);
}

void ty_print_meter(ty_scene *scene, ty_box *rest, float part, ty_ink ink) {
    enum { FULL = 0x2588, EMPTY = 0x2591 };
    const ty_box row = ty_cut_top(rest, 1);
    for (int i = 0; row.height >= 1 && i < (int)row.width; i++) {
        const bool full = (float)i < part * row.width;
        ty_cells_put(scene, (int)row.x + i, (int)row.y, full ? FULL : EMPTY, full ? '=' : '.',
                     (ty_pen){.ink = full ? ink : TY_INK_GREY});
    }
}

ty_view_layout ty_lay_out_cells(const ty_frame *frame, ty_box box, ty_point size, int width,
                                int strip_rows) {
    const int beside = frame->miniature ? 0 : COLUMN_GAP + width;
    ty_view_layout layout = {.beside = (int)box.width >= beside + ty_min(size.x, NARROWEST_MAP)};
    if (!layout.beside) {
        if (!frame->miniature)
            layout.panel = ty_cut_top(&box, fminf((float)strip_rows, floorf(box.height / 2)));
        layout.world = box;
        return layout;
    }
    const int spare = ty_max(0, (int)box.width - beside - size.x), margin = spare / 2;
    ty_cut_left(&box, (float)margin);
    ty_cut_right(&box, (float)(spare - margin));
    if (!frame->miniature) {
        layout.panel = ty_cut_right(&box, (float)width);
        ty_cut_right(&box, COLUMN_GAP);
    }
    layout.world = box;
    return layout;
}

ty_box ty_lowered(ty_box box, ty_point size) {
    const int rows = ((int)box.height - size.y) / 3;
    ty_cut_top(&box, (float)rows);
    return box;
}

ty_point ty_cells_needed(const ty_frame *frame, ty_point size, int width, int rows) {
    return frame->miniature ? size : ty_at(size.x + COLUMN_GAP + width, ty_max(size.y, rows));
}
