/* A grid in shapes: the camera, and what is drawn on any board. */
#include <math.h>

#include "tileyard/board.h"

/* Where a row of squares starts: centred if it fits, else with `follow` in the middle. */
static float start_of(float edge, float room, int squares, float side, float follow) {
    const float length = (float)squares * side;
    if (length <= room)
        return roundf(edge + (room - length) / 2);
    const float wanted = room / 2 - (follow + 0.5F) * side;
    return roundf(edge + fminf(0, fmaxf(room - length, wanted)));
}

ty_board ty_board_fit(ty_box box, const ty_grid *map, float least_side, ty_spot follow) {
    const float fitting = floorf(fminf(box.width / (float)ty_max(1, map->width),
                                       box.height / (float)ty_max(1, map->height)));
    /* Whole points, so that no seam shows between squares. */
    const float side = fmaxf(fitting, fmaxf(1, floorf(least_side)));
    ty_board board = {.origin = {start_of(box.x, box.width, map->width, side, follow.x),
                                 start_of(box.y, box.height, map->height, side, follow.y)},
                      .side = side,
                      .scrolls = side > fitting};
    board.box = ty_overlap(box, (ty_box){board.origin.x, board.origin.y, (float)map->width * side,
                                         (float)map->height * side});
    const float x = board.box.x - board.origin.x, y = board.box.y - board.origin.y;
    board.left = (int)(x / side);
    board.top = (int)(y / side);
    board.right = ty_min(map->width, (int)ceilf((x + board.box.width) / side));
    board.bottom = ty_min(map->height, (int)ceilf((y + board.box.height) / side));
    return board;
}

ty_board ty_board_for(const ty_easel *easel, ty_box box, ty_spot follow) {
    /* Squares shrink a good way to show a whole map; once it scrolls, they may as well be large. */
    const bool miniature = easel->frame->miniature;
    const float least_whole = miniature ? 4 : 16 * easel->scale;
    const float scrolling = miniature ? 16 : 32 * easel->scale;
    const ty_grid *map = &easel->frame->level->map;
    const ty_board whole = ty_board_fit(box, map, least_whole, follow);
    return whole.scrolls ? ty_board_fit(box, map, scrolling, follow) : whole;
}

ty_board ty_board_in(const ty_easel *easel, ty_view_layout *layout, ty_spot follow) {
    const ty_box used = ty_board_for(easel, layout->world, follow).box;
    if (layout->beside) {
        const float spare = fmaxf(0, layout->world.width - used.width - 1);
        layout->world.x += floorf(spare / 2);
        layout->world.width -= spare;
        layout->panel.x -= floorf(spare / 2);
    }
    return ty_board_for(easel, layout->world, follow);
}

ty_box ty_board_clip(const ty_easel *easel, const ty_board *board, ty_box box) {
    return ty_narrow_clip(easel->scene, board->scrolls ? board->box : box);
}

ty_box ty_board_box(const ty_board *board, ty_spot square) {
    return (ty_box){board->origin.x + square.x * board->side,
                    board->origin.y + square.y * board->side, board->side, board->side};
}

ty_spot ty_glide(const ty_frame *frame, ty_point from, ty_point to, float length_ms) {
    if (ty_distance(from, to) != 1)
        return ty_spot_of(to);
    return ty_between(ty_spot_of(from), ty_spot_of(to), ty_ease(ty_phase(frame, 0, length_ms)));
}

void ty_board_grid_lines(ty_scene *scene, const ty_board *board, ty_colour colour) {
    const ty_box box = board->box;
    for (int x = board->left + 1; x < board->right; x++)
        ty_draw_rect(scene, (ty_box){board->origin.x + x * board->side, box.y, 1, box.height}, 0,
                     colour);
    for (int y = board->top + 1; y < board->bottom; y++)
        ty_draw_rect(scene, (ty_box){box.x, board->origin.y + y * board->side, box.width, 1}, 0,
                     colour);
}

void ty_board_fill(ty_scene *scene, const ty_board *board, const ty_grid *map, char tile,
                   ty_colour colour) {
    for (int y = board->top; y < board->bottom; y++) {
        const char *row = &map->tiles[y * map->width];
        for (int x = board->left; x < board->right; x++) {
            if (row[x] != tile)
                continue;
            ty_box run = ty_board_square(board, ty_at(x, y));
            for (; x + 1 < board->right && row[x + 1] == tile; x++)
                run.width += board->side;
            ty_draw_rect(scene, run, 0, colour);
        }
    }
}

void ty_board_edge(ty_scene *scene, const ty_board *board, ty_point square, int direction,
                   ty_colour colour) {
    static ty_box (*const cuts[TY_DIRECTIONS])(ty_box *, float) = {ty_cut_top, ty_cut_bottom,
                                                                   ty_cut_left, ty_cut_right};
    ty_box box = ty_board_square(board, square);
    ty_draw_rect(scene, cuts[direction](&box, fmaxf(1, roundf(board->side * 0.04F))), 0, colour);
}

void ty_board_point_to(const ty_easel *easel, const ty_board *board, ty_point square,
                       const char *sprite) {
    const ty_spot target = ty_board_centre(board, square), centre = ty_middle(board->box);
    if (easel->frame->miniature || ty_box_holds(board->box, target.x, target.y))
        return;
    const float radius = 15 * easel->scale;
    const ty_box inner = ty_inset(board->box, radius * 2, radius * 2);
    const float part = fminf(inner.width / 2 / fmaxf(1, fabsf(target.x - centre.x)),
                             inner.height / 2 / fmaxf(1, fabsf(target.y - centre.y)));
    const ty_spot at = ty_between(centre, target, part);
    const float beyond = radius * 1.7F / fmaxf(1, ty_spot_distance(centre, target));
    ty_draw_chevron(easel->scene, centre, ty_between(centre, target, part + beyond), radius * 0.4F,
                    easel->theme->accent);
    ty_draw_disc(easel->scene, at, radius, easel->theme->raised);
    ty_draw_ring(easel->scene, at, radius, 2 * easel->scale, easel->theme->accent);
    ty_draw_sprite(easel->scene, sprite, ty_around(at, radius * 1.5F));
}

void ty_board_hint(const ty_easel *easel, const ty_board *board, ty_point from, int direction) {
    if (direction < 0 || direction >= TY_DIRECTIONS)
        return;
    const float side = board->side;
    const ty_box square = ty_board_square(board, ty_beside(from, direction));
    const ty_spot start = ty_board_centre(board, from);
    const ty_spot tip =
        ty_between(start, ty_middle(square), 1.08F + 0.06F * ty_wave(easel->frame, 900, 0));
    ty_draw_rect(easel->scene, square, side * 0.18F, ty_fade(TY_OUTLINE, 0.4F));
    ty_draw_outline(easel->scene, square, side * 0.18F, side * 0.08F, easel->theme->accent);
    ty_draw_chevron(easel->scene, start, tip, side * 0.18F, easel->theme->accent);
}

/* The squares from beside `from` to the board's edge, which are `height` high. */
static void add_arm(ty_scene *scene, const ty_board *board, ty_point from, float height,
                    ty_region region, int direction) {
    const ty_box all = board->box;
    const float x = board->origin.x + from.x * board->side, y = board->origin.y + from.y * height;
    const ty_box arms[TY_DIRECTIONS] = {{x, all.y, board->side, y - all.y},
                                        {x, y + height, board->side, all.height},
                                        {all.x, y, x - all.x, height},
                                        {x + board->side, y, all.width, height}};
    region.box = ty_overlap(arms[direction], all);
    region.id += direction;
    region.role = TY_ROLE_SPOT;
    region.has_move = true;
    region.move += direction;
    if (region.box.width > 0 && region.box.height > 0)
        ty_add_region(scene, region, ty_direction_names[direction]);
}

void ty_board_arms(const ty_easel *easel, const ty_board *board, ty_point from, ty_region region) {
    const ty_frame *frame = easel->frame;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        add_arm(easel->scene, board, from, board->side, region, direction);
        if (frame->hover == region.id + direction &&
            !frame->level->game->refusal(frame->level, frame->state, region.seat, region.slot,
                                         region.move + direction))
            ty_draw_outline(easel->scene, ty_board_square(board, ty_beside(from, direction)),
                            board->side * 0.18F, board->side * 0.06F, easel->theme->text);
    }
}

void ty_board_cell_arms(ty_scene *scene, const ty_board *board, ty_point from, ty_region region) {
    for (int direction = 0; direction < TY_DIRECTIONS; direction++)
        add_arm(scene, board, from, 1, region, direction);
}

typedef struct marked_board {
    const ty_easel *easel;
    const ty_board *board;
} marked_board;

static bool locate_square(const void *context, const ty_json *place, ty_spot *spot) {
    const marked_board *on = context;
    ty_point square;
    if (!ty_json_to_point(place, &square) || !ty_grid_holds(&on->easel->frame->level->map, square))
        return false;
    *spot = on->easel->scene->in_cells
                ? ty_shifted(on->board->origin, square.x * on->board->side, square.y)
                : ty_board_centre(on->board, square);
    return true;
}

void ty_board_marks(const ty_easel *easel, const ty_board *board) {
    const marked_board on = {easel, board};
    ty_draw_marks(easel, board->box, board->side, locate_square, &on);
}
