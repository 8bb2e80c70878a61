/* A grid on the screen, in shapes or in cells. Only the squares in sight cost anything, so a huge
 * map is as cheap as a small one. */
#ifndef TILEYARD_BOARD_H
#define TILEYARD_BOARD_H

#include "tileyard/easel.h"

typedef struct ty_board {
    ty_box box;                   /* the part of the map that shows */
    ty_spot origin;               /* the top left corner of square 0,0 */
    float side;                   /* a square's width in points, or in cells, where it is 1 high */
    int left, top, right, bottom; /* the squares in sight; the last two are one past them */
    bool scrolls;                 /* some are out of sight */
} ty_board;

/* Centres the map in the box with squares as large as fit. If they would be smaller than
 * `least_side`, the map scrolls to keep the square `follow` in the middle. */
ty_board ty_board_fit(ty_box box, const ty_grid *map, float least_side, ty_spot follow);
/* The same with the least side that suits the frame. */
ty_board ty_board_for(const ty_easel *easel, ty_box box, ty_spot follow);

/* The same within a layout, whose panel then closes up to the board. */
ty_board ty_board_in(const ty_easel *easel, ty_view_layout *layout, ty_spot follow);
/* Clips for figures, who may lean over the edge of a whole board but never out of `box`. Returns
 * the clip to restore. */
ty_box ty_board_clip(const ty_easel *easel, const ty_board *board, ty_box box);

/* The points that a square covers. A spot may lie between squares. */
ty_box ty_board_box(const ty_board *board, ty_spot square);
static inline ty_box ty_board_square(const ty_board *board, ty_point square) {
    return ty_board_box(board, ty_spot_of(square));
}
static inline ty_spot ty_board_centre(const ty_board *board, ty_point square) {
    return ty_middle(ty_board_square(board, square));
}
static inline bool ty_board_shows(const ty_board *board, ty_point at) {
    return at.x >= board->left && at.x < board->right && at.y >= board->top && at.y < board->bottom;
}
/* Whether squares are too small for ornament, or too small and too many. */
static inline bool ty_board_is_tiny(const ty_board *board) {
    const int in_sight = (board->right - board->left) * (board->bottom - board->top);
    return board->side < (in_sight > 1500 ? 16 : 8);
}

/* Where something that moved in the last step is now, part of the way there. */
ty_spot ty_glide(const ty_frame *frame, ty_point from, ty_point to, float length_ms);

/* The following draw up to a square beyond `box` when the board scrolls, so clip to it first. */

/* Thin lines between the squares. */
void ty_board_grid_lines(ty_scene *scene, const ty_board *board, ty_colour colour);
/* Fills every square that holds `tile`. */
void ty_board_fill(ty_scene *scene, const ty_board *board, const ty_grid *map, char tile,
                   ty_colour colour);

/* A thin line just inside one side of a square, for outlining an area. */
void ty_board_edge(ty_scene *scene, const ty_board *board, ty_point square, int direction,
                   ty_colour colour);

typedef struct ty_wall_style {
    ty_colour top, rim, face, shadow;
    const char *top_sprite, *face_sprite; /* ornament, or NULL */
} ty_wall_style;

/* The part of a wall's square that is its front face, where nothing joins it from below. */
#define TY_WALL_FACE 0.34F

/* Raised walls that join their neighbours, with rounded outer corners. */
void ty_board_walls(ty_scene *scene, const ty_board *board, const ty_grid *map, char wall,
                    const ty_wall_style *style);

/* If the square is out of sight, shows the sprite at the edge nearest to it. */
void ty_board_point_to(const ty_easel *easel, const ty_board *board, ty_point square,
                       const char *sprite);
/* A pulsing frame on the square beside `from`, and an arrow into it. */
void ty_board_hint(const ty_easel *easel, const ty_board *board, ty_point from, int direction);
/* Makes the row and column through `from` clickable: each arm asks for `region`'s move plus its
 * direction, with ids from `region`'s up. It also marks the arm's first square under the pointer.
 */
void ty_board_arms(const ty_easel *easel, const ty_board *board, ty_point from, ty_region region);
/* Makes every square a target, whose id is `first_id` plus its index in the map. */
void ty_board_offer_squares(const ty_easel *easel, const ty_board *board, int first_id);
/* The price of a move onto a square of the map, or a negative number if there is no such move. */
typedef int ty_square_price(const ty_frame *frame, ty_point entered);
/* Gives the proposal the directions of a cheapest way. False if it finds none. */
bool ty_propose_walk(const ty_frame *frame, ty_point from, ty_point to, ty_square_price *price,
                     ty_proposal *proposal);
/* A line along `count` directions. Returns the square where it ends. */
ty_point ty_board_path(ty_scene *scene, const ty_board *board, ty_point from, const ty_move *moves,
                       int count, ty_colour colour);
/* The frame's proposal, if it has one, as a path with its price at the end. */
void ty_board_proposal(const ty_easel *easel, const ty_board *board, ty_point from);
/* A bot's marks, on a board of either kind. */
void ty_board_marks(const ty_easel *easel, const ty_board *board);

/* ---- In a terminal. */

/* Each square is `side` cells wide. A map that doesn't fit scrolls, with arrows at its edges. */
ty_board ty_board_fit_cells(ty_scene *scene, ty_box box, const ty_grid *map, int side,
                            ty_point follow);

/* How a square looks; both strings should be `side` cells wide. */
typedef struct ty_token {
    const char *unicode, *ascii;
    ty_pen pen;
} ty_token;

/* A token without paper keeps that of the square under it. */
void ty_board_print(ty_scene *scene, const ty_board *board, ty_point square, ty_token token);
/* Prints every square in sight as `token_for` its tile. */
void ty_board_print_map(ty_scene *scene, const ty_board *board, const ty_grid *map,
                        ty_token (*token_for)(char tile));
/* An arrow on the square beside `from`. */
void ty_board_print_hint(ty_scene *scene, const ty_board *board, ty_point from, int direction);
/* As ty_board_arms, for the pointer in a terminal. */
void ty_board_cell_arms(ty_scene *scene, const ty_board *board, ty_point from, ty_region region);

/* Takes a row off `rest` and prints on it, after the token if there is one. */
void ty_print_row(ty_scene *scene, ty_box *rest, const ty_token *token, ty_pen pen,
                  const char *format, ...) TY_PRINTF(5, 6);
/* Takes a row off `rest` for a bar filled to `part`. */
void ty_print_meter(ty_scene *scene, ty_box *rest, float part, ty_ink ink);

/* Takes the read-outs' place off `box`: a column of `width` on the right, or, where that would
 * leave the map too little, `strip_rows` at the top. What is left is centred on a map of `size`. */
ty_view_layout ty_lay_out_cells(const ty_frame *frame, ty_box box, ty_point size, int width,
                                int strip_rows);
/* The box less some of the rows that a picture of `size` would leave empty below it. */
ty_box ty_lowered(ty_box box, ty_point size);
/* The cells that ty_lay_out_cells needs for a whole map and a column of read-outs. */
ty_point ty_cells_needed(const ty_frame *frame, ty_point size, int width, int rows);

#endif
