/* Walls that join up. Each row's run of wall is one slab with rounded ends; plain rectangles then
 * square off the corners where a slab meets the one above or below. */
#include <math.h>

#include "tileyard/board.h"

typedef struct wall_drawing {
    ty_scene *scene;
    const ty_board *board;
    const ty_grid *map;
    char wall;
    const ty_wall_style *style;
    float face, rim, corner; /* in points */
} wall_drawing;

/* Squares `first` to `last` of row `y`. */
typedef struct run {
    int first, last, y;
} run;

static bool is_wall(const wall_drawing *work, int x, int y) {
    return ty_grid_tile(work->map, ty_at(x, y)) == work->wall;
}

/* Finds the next run from column `from`. It may start and end a square out of sight. */
static bool next_run(const wall_drawing *work, int from, int y, run *found) {
    const int end = work->board->right + 1;
    while (from < end && !is_wall(work, from, y))
        from++;
    *found = (run){from, from, y};
    while (found->last + 1 < end && is_wall(work, found->last + 1, y))
        found->last++;
    return from < end;
}

static ty_box box_of(const wall_drawing *work, run slab) {
    ty_box box = ty_board_square(work->board, ty_at(slab.first, slab.y));
    box.width *= (float)(slab.last - slab.first + 1);
    return box;
}

static void draw_slab(const wall_drawing *work, run slab) {
    const ty_box box = box_of(work, slab);
    const float top = box.height - work->face;
    const ty_box shadow = {box.x, box.y + top, box.width, work->face * 1.45F};
    const ty_box face = {box.x, box.y + top - 2 * work->corner, box.width,
                         work->face + 2 * work->corner};
    const bool joined = slab.first == slab.last && is_wall(work, slab.first, slab.y + 1);
    if (!joined) {
        ty_draw_rect(work->scene, shadow, work->corner, work->style->shadow);
        ty_draw_rect(work->scene, face, work->corner, work->style->face);
    }
    ty_draw_rect(work->scene, (ty_box){box.x, box.y, box.width, 3 * work->corner}, work->corner,
                 work->style->rim);
    ty_draw_rect(work->scene, (ty_box){box.x, box.y + work->rim, box.width, top - work->rim},
                 work->corner, work->style->top);
}

/* Covers the face of the wall above, so that the two tops are one. */
static void join_upwards(const wall_drawing *work, run slab) {
    for (int x = slab.first; x <= slab.last; x++) {
        if (!is_wall(work, x, slab.y - 1))
            continue;
        run shared = {x, x, slab.y};
        while (shared.last < slab.last && is_wall(work, shared.last + 1, slab.y - 1))
            shared.last++;
        ty_box joint = box_of(work, shared);
        joint.y -= work->face + work->corner;
        joint.height = work->face + 2 * work->corner + work->rim;
        ty_draw_rect(work->scene, joint, 0, work->style->top);
        x = shared.last;
    }
}

static void ornament(const wall_drawing *work, run slab) {
    const ty_wall_style *style = work->style;
    for (int x = slab.first; x <= slab.last; x++) {
        ty_box square = ty_board_square(work->board, ty_at(x, slab.y));
        const ty_box face = ty_cut_bottom(&square, work->face);
        if (style->face_sprite && !is_wall(work, x, slab.y + 1))
            ty_draw_sprite(work->scene, style->face_sprite, face);
        if (style->top_sprite && ty_scatter(x, slab.y, work->wall) < 0.4F)
            ty_draw_sprite(work->scene, style->top_sprite,
                           ty_part(square, 0.15F, 0.2F, 0.7F, 0.7F));
    }
}

void ty_board_walls(ty_scene *scene, const ty_board *board, const ty_grid *map, char wall,
                    const ty_wall_style *style) {
    if (ty_board_is_tiny(board)) {
        ty_board_fill(scene, board, map, wall, style->top);
        return;
    }
    const wall_drawing work = {scene,
                               board,
                               map,
                               wall,
                               style,
                               .face = roundf(board->side * TY_WALL_FACE),
                               .rim = fmaxf(1, roundf(board->side * 0.05F)),
                               .corner = roundf(board->side * 0.12F)};
    for (int y = board->top - 1; y <= board->bottom; y++) {
        run slab;
        for (int x = board->left - 1; next_run(&work, x, y, &slab); x = slab.last + 1) {
            draw_slab(&work, slab);
            join_upwards(&work, slab);
            ornament(&work, slab);
        }
    }
}
