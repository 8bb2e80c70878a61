/* Grass, rocks and ice with edges that blend, and the robot.
 *
 * The ground is drawn around the corners of squares, not their middles. Where the four squares at
 * a corner differ, a sprite for just that pattern lays grass over ice, and rocks over both. */
#include <math.h>

#include "games/botmod/view/view.h"

enum { CORNERS = 4, ALL_CORNERS = 15 };
enum { ORNAMENT_KIND, ORNAMENT_X, ORNAMENT_Y };

#define EDGES(kind)                                                                                \
    {                                                                                              \
        NULL, kind "1", kind "2", kind "3", kind "4", kind "5", kind "6", kind "7", kind "8",      \
            kind "9", kind "10", kind "11", kind "12", kind "13", kind "14"                        \
    }
/* By the corners that they cover: 1 top left, 2 top right, 4 bottom left, 8 bottom right. */
static const char *const GRASS_EDGES[ALL_CORNERS] = EDGES("botmod/edges/grass-");
static const char *const ROCK_EDGES[ALL_CORNERS] = EDGES("botmod/edges/rocks-");

static const char *const ORNAMENTS[BOTMOD_TERRAINS][2] = {{"botmod/grass-1", "botmod/grass-2"},
                                                          {"botmod/rocks-1", "botmod/rocks-2"},
                                                          {"botmod/ice-1", "botmod/ice-2"}};

const char *const ty_botmod_traction_sprites[BOTMOD_TRACTIONS] = {"botmod/wheels", "botmod/tracks",
                                                                  "botmod/skis"};
const char *const ty_botmod_bay_sprites[BOTMOD_BAYS] = {"botmod/bay-small", "botmod/bay-medium",
                                                        "botmod/bay-large"};

/* These match the edge sprites. */
ty_colour ty_botmod_terrain_colour(int terrain) {
    static const ty_colour colours[BOTMOD_TERRAINS] = {0x6dbb5affU, 0xa67b52ffU, 0xf4faffffU};
    return colours[terrain];
}

/* Off the map, the nearest square's. */
static int terrain_at(const ty_grid *map, int x, int y) {
    const char tile =
        ty_grid_tile(map, ty_at(ty_clamp(x, 0, map->width - 1), ty_clamp(y, 0, map->height - 1)));
    return tile == 'R' ? BOTMOD_ROCKS : tile == 'I' ? BOTMOD_ICE : BOTMOD_GRASS;
}

/* The top left corner of square x,y. */
static void draw_corner(ty_scene *scene, const ty_board *board, const ty_grid *map, int x, int y) {
    int covered[BOTMOD_TERRAINS] = {0};
    for (int i = 0; i < CORNERS; i++)
        covered[terrain_at(map, x - 1 + i % 2, y - 1 + i / 2)] |= 1 << i;
    const float half = floorf(board->side / 2);
    ty_box box = ty_board_square(board, ty_at(x, y));
    box.x -= half;
    box.y -= half;
    const int lowest = covered[BOTMOD_ICE]     ? BOTMOD_ICE
                       : covered[BOTMOD_GRASS] ? BOTMOD_GRASS
                                               : BOTMOD_ROCKS;
    ty_draw_rect(scene, box, 0, ty_botmod_terrain_colour(lowest));
    if (covered[BOTMOD_ICE] && covered[BOTMOD_GRASS])
        ty_draw_sprite(scene, GRASS_EDGES[covered[BOTMOD_GRASS] | covered[BOTMOD_ROCKS]], box);
    if (covered[BOTMOD_ROCKS] && lowest != BOTMOD_ROCKS)
        ty_draw_sprite(scene, ROCK_EDGES[covered[BOTMOD_ROCKS]], box);
}

/* Ornament tells terrains apart by pattern as well as by colour. */
static void draw_ornament(ty_scene *scene, const ty_board *board, const ty_grid *map, int x,
                          int y) {
    const float size = 0.42F, margin = 0.12F, play = 1 - size - 2 * margin;
    const int kind = ty_scatter(x, y, ORNAMENT_KIND) > 0.65F;
    ty_draw_sprite(scene, ORNAMENTS[terrain_at(map, x, y)][kind],
                   ty_part(ty_board_square(board, ty_at(x, y)),
                           margin + play * ty_scatter(x, y, ORNAMENT_X),
                           margin + play * ty_scatter(x, y, ORNAMENT_Y), size, size));
}

static void draw_flat(ty_scene *scene, const ty_board *board, const ty_grid *map, bool stark) {
    ty_draw_rect(scene, board->box, 0,
                 stark ? 0x4fd24fffU : ty_botmod_terrain_colour(BOTMOD_GRASS));
    ty_board_fill(scene, board, map, 'R',
                  stark ? 0x5e3410ffU : ty_botmod_terrain_colour(BOTMOD_ROCKS));
    ty_board_fill(scene, board, map, 'I', stark ? TY_WHITE : ty_botmod_terrain_colour(BOTMOD_ICE));
}

void ty_botmod_draw_map(ty_scene *scene, const ty_theme *theme, const ty_board *board,
                        const ty_grid *map) {
    const bool stark = theme && theme->high_contrast, tiny = ty_board_is_tiny(board);
    const ty_box outer = ty_narrow_clip(scene, board->box);
    if (stark || tiny)
        draw_flat(scene, board, map, stark);
    else
        for (int y = board->top; y <= board->bottom; y++)
            for (int x = board->left; x <= board->right; x++)
                draw_corner(scene, board, map, x, y);
    if (!tiny) {
        ty_board_grid_lines(scene, board, ty_fade(TY_OUTLINE, stark ? 1 : 0.1F));
        for (int y = board->top; y < board->bottom; y++)
            for (int x = board->left; x < board->right; x++)
                draw_ornament(scene, board, map, x, y);
    }
    ty_draw_clip(scene, outer);
}

void ty_botmod_draw_robot(ty_scene *scene, ty_box box, ty_move build, int passengers, bool left) {
    /* Where the bay sprites have their seats, front first. */
    const float first_seat = 0.495F, seat_pitch = 0.18F, rider = 0.27F;
    for (int seat = passengers - 1; seat >= 0; seat--) {
        const float x = first_seat - seat_pitch * (float)seat;
        ty_draw_figure(scene, "botmod/rider",
                       ty_part(box, (left ? 1 - x : x) - rider / 2, 0.19F, rider, rider), left, 1);
    }
    ty_draw_figure(scene, ty_botmod_bay_sprites[botmod_bay_of(build)], box, left, 1);
    ty_draw_figure(scene, "botmod/body", box, left, 1);
    ty_draw_figure(scene, ty_botmod_traction_sprites[botmod_traction_of(build)], box, left, 1);
}
