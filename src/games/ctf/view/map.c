/* The battlefield: ground that shades from one team's colour to the other's, bases and walls. */
#include <math.h>

#include "games/ctf/view/view.h"

static const ty_colour NO_MANS_LAND = 0xd6d3c4ffU;

static const ty_wall_style CONCRETE = {.top = 0x69728fffU,
                                       .rim = 0x8f98b5ffU,
                                       .face = 0x3f455fffU,
                                       .shadow = 0x14182438U,
                                       .top_sprite = "ctf/hatch",
                                       .face_sprite = "ctf/plating"};

static const ty_wall_style PLAIN_WALLS = {
    .top = 0x303030ffU, .rim = 0x303030ffU, .face = 0x000000ffU};

/* Midway between the first and the last square of the team's base. */
static ty_spot home_of(const ty_grid *map, int team) {
    int first = 0, last = ty_grid_area(map) - 1;
    while (first < last && map->tiles[first] != ctf_base_of(team))
        first++;
    while (last > first && map->tiles[last] != ctf_base_of(team))
        last--;
    return ty_between(ty_spot_of(ty_grid_point(map, first)), ty_spot_of(ty_grid_point(map, last)),
                      0.5F);
}

static void draw_ground(ty_scene *scene, const ty_theme *theme, const ty_board *board,
                        const ty_grid *map) {
    const ty_spot red = home_of(map, CTF_RED), blue = home_of(map, CTF_BLUE);
    const float apart = fmaxf(1, ty_spot_distance(red, blue));
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++) {
            const ty_spot at = {(float)x, (float)y};
            const float lean = (ty_spot_distance(at, red) - ty_spot_distance(at, blue)) / apart;
            const float tint = fminf(0.26F, fabsf(lean) * 0.45F), check = (x + y) % 2 ? 0.045F : 0;
            const ty_box square = ty_board_box(board, at);
            const ty_colour colour = ty_mix(NO_MANS_LAND, theme->teams[lean > 0], tint);
            ty_draw_rect(scene, square, 0, ty_mix(colour, TY_OUTLINE, check));
            if (ty_scatter(x, y, CTF_GROUND) < 0.12F)
                ty_draw_sprite(scene, "ctf/scrub", ty_part(square, 0.2F, 0.2F, 0.6F, 0.6F));
        }
}

static void draw_grid(ty_scene *scene, const ty_board *board) {
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left + (board->left + y) % 2; x < board->right; x += 2)
            ty_draw_rect(scene, ty_board_square(board, ty_at(x, y)), 0, 0xe6e6e6ffU);
}

static void draw_base(ty_scene *scene, const ty_theme *theme, const ty_board *board,
                      const ty_grid *map, int team) {
    const ty_colour colour = theme->teams[team];
    ty_board_fill(scene, board, map, ctf_base_of(team), ty_mix(colour, TY_WHITE, 0.18F));
    if (ty_board_is_tiny(board))
        return;
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++) {
            const ty_point at = ty_at(x, y);
            if (ty_grid_tile(map, at) != ctf_base_of(team))
                continue;
            ty_draw_tinted(scene, team == CTF_RED ? "ui/disc" : "ui/diamond",
                           ty_around(ty_board_centre(board, at), board->side * 0.42F),
                           ty_mix(colour, TY_WHITE, 0.6F));
            for (int way = 0; way < TY_DIRECTIONS; way++)
                if (ty_grid_tile(map, ty_beside(at, way)) != ctf_base_of(team))
                    ty_board_edge(scene, board, at, way, ty_mix(colour, TY_OUTLINE, 0.45F));
        }
}

void ty_ctf_draw_map(ty_scene *scene, const ty_theme *theme, const ty_board *board,
                     const ty_grid *map) {
    if (ty_grid_area(map) == 0)
        return;
    theme = theme ? theme : ty_theme_for(false);
    const ty_box outer = ty_narrow_clip(scene, board->box);
    if (ty_board_is_tiny(board)) {
        ty_draw_rect(scene, board->box, 0, NO_MANS_LAND);
    } else if (theme->high_contrast) {
        ty_draw_rect(scene, board->box, 0, TY_WHITE);
        draw_grid(scene, board);
    } else {
        draw_ground(scene, theme, board, map);
    }
    for (int team = 0; team < CTF_TEAMS; team++)
        draw_base(scene, theme, board, map, team);
    ty_board_walls(scene, board, map, CTF_WALL, theme->high_contrast ? &PLAIN_WALLS : &CONCRETE);
    ty_draw_clip(scene, outer);
}
