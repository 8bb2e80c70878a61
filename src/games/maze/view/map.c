/* The cellar: flagstones, walls and torchlight. */
#include <math.h>

#include "games/maze/view/view.h"

enum { STONE_SHADE, STONE_CRACK, TORCH_PHASE };

static const ty_colour GROUT = 0x221e2effU, DARK_STONE = 0x2e293dffU, PALE_STONE = 0x393248ffU;

static const ty_wall_style STONE_WALLS = {.top = 0x787c9fffU,
                                          .rim = 0x9a9ec0ffU,
                                          .face = 0x4e4c70ffU,
                                          .shadow = 0x100e1a70U,
                                          .top_sprite = "maze/stones",
                                          .face_sprite = "maze/bricks"};
static const ty_wall_style PLAIN_WALLS = {.top = 0xe8e8e8ffU, .rim = TY_WHITE, .face = 0x9c9c9cffU};

/* Torches hang on walls that face a floor, on a lattice so that no two crowd each other. */
static bool has_torch(const ty_grid *map, ty_point at) {
    enum { SPACING = 7 };
    return (at.x + 2 * at.y) % SPACING == 2 && at.x >= 0 && ty_grid_tile(map, at) == MAZE_WALL &&
           ty_grid_tile(map, ty_beside(at, TY_DOWN)) == MAZE_FLOOR;
}

static bool is_plain(const ty_easel *easel, const ty_board *board) {
    return easel->theme->high_contrast || ty_board_is_tiny(board);
}

static void draw_flagstone(ty_scene *scene, const ty_board *board, ty_point at) {
    const float joint = fmaxf(1, roundf(board->side * 0.03F));
    const ty_box square = ty_board_square(board, at);
    ty_draw_rect(scene, (ty_box){square.x, square.y, square.width - joint, square.height - joint},
                 0, ty_mix(DARK_STONE, PALE_STONE, ty_scatter(at.x, at.y, STONE_SHADE)));
    if (ty_scatter(at.x, at.y, STONE_CRACK) < 0.15F)
        ty_draw_sprite(scene, "maze/cracks", ty_inset(square, joint * 4, joint * 4));
}

void ty_maze_draw_floor(const ty_easel *easel, const ty_board *board, const ty_grid *map) {
    ty_draw_rect(easel->scene, board->box, 0, easel->theme->high_contrast ? 0x000000ffU : GROUT);
    if (is_plain(easel, board))
        return;
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++)
            if (ty_grid_tile(map, ty_at(x, y)) != MAZE_WALL)
                draw_flagstone(easel->scene, board, ty_at(x, y));
}

static void draw_torch(const ty_easel *easel, const ty_board *board, ty_point at) {
    const ty_box square = ty_board_square(board, at);
    const float flicker = ty_cycle(easel->frame, 640, ty_scatter(at.x, at.y, TORCH_PHASE));
    const float rise = 0.025F * ty_arch(flicker);
    ty_draw_sprite(easel->scene, "maze/glow", ty_part(square, -0.7F, -0.35F, 2.4F, 2.4F));
    ty_draw_sprite(easel->scene, "maze/torch", ty_part(square, 0.25F, 0.47F, 0.5F, 0.5F));
    ty_draw_figure(easel->scene, "maze/flame", ty_part(square, 0.35F, 0.44F - rise, 0.3F, 0.3F),
                   flicker < 0.5F, 1);
}

void ty_maze_draw_walls(const ty_easel *easel, const ty_board *board, const ty_grid *map) {
    ty_board_walls(easel->scene, board, map, MAZE_WALL,
                   easel->theme->high_contrast ? &PLAIN_WALLS : &STONE_WALLS);
    if (is_plain(easel, board))
        return;
    for (int y = board->top - 1; y <= board->bottom; y++)
        for (int x = board->left - 1; x <= board->right; x++)
            if (has_torch(map, ty_at(x, y)))
                draw_torch(easel, board, ty_at(x, y));
}

void ty_maze_draw_map(ty_scene *scene, const ty_theme *theme, const ty_board *board,
                      const ty_grid *map) {
    const ty_frame still = {.theme = theme, .reduced_motion = true};
    const ty_easel easel = ty_easel_for(&still, scene);
    const ty_box outer = ty_narrow_clip(scene, board->box);
    ty_maze_draw_floor(&easel, board, map);
    ty_maze_draw_walls(&easel, board, map);
    ty_draw_clip(scene, outer);
}
