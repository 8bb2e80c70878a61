#include "tileyard/edit.h"
#include "games/maze/view/view.h"

static const char blank[] = "map:\n"
                            "###############\n"
                            "#S............#\n"
                            "#.............#\n"
                            "#.............#\n"
                            "#.............#\n"
                            "#.............#\n"
                            "#.............#\n"
                            "#.............#\n"
                            "#.............#\n"
                            "#.............#\n"
                            "#.............#\n"
                            "#.............#\n"
                            "#.............#\n"
                            "#............GE\n"
                            "###############\n";

static const ty_tool tools[] = {
    {"Floor", "He can walk here.", TY_TOOL_PAINT, MAZE_FLOOR},
    {"Wall", "Nobody can walk here.", TY_TOOL_PAINT, MAZE_WALL, .solid = true},
    {"Start", "Where MacGyver begins.", TY_TOOL_PLACE, 'S', .sprite = "maze/hero",
     .token = {"@ ", "@ ", {TY_INK_YELLOW, .bold = true}}, .required = true},
    {"Guard", "He can only be passed with all three items.", TY_TOOL_PLACE, 'G',
     .sprite = "maze/guard", .token = {"G ", "G ", {TY_INK_RED, .bold = true}}, .required = true},
    {"Exit", "Without one, the way out is under the guard.", TY_TOOL_PLACE, 'E',
     .sprite = "maze/exit", .token = {"E ", "E ", {TY_INK_GREEN, .bold = true}}},
    {"Item", "Pin all three, or none to have them move at each launch.", TY_TOOL_PLACE,
     .key = "items", .sprite = "maze/ether", .token = {"i ", "i ", {TY_INK_MAGENTA, .bold = true}},
     .most = MAZE_ITEMS, .sprites = ty_maze_item_sprites},
    {0}};

const ty_editing ty_maze_editing = {
    blank, tools, &ty_grid_drafting, .cell_width = 2, ty_maze_draw_map, ty_maze_tile_token};
