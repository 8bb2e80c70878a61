#include "tileyard/edit.h"
#include "games/botmod/view/view.h"

static const char blank[] = "power: 150\n"
                            "robot: 0,0\n"
                            "base: 5,4\n"
                            "people: 8,1 2,7\n"
                            "map:\n"
                            "GGGGGGGGGG\nGGGGGGGGGG\nGGGGGGGGGG\nGGGGGGGGGG\nGGGGGGGGGG\n"
                            "GGGGGGGGGG\nGGGGGGGGGG\nGGGGGGGGGG\nGGGGGGGGGG\nGGGGGGGGGG\n";

static const ty_tool tools[] = {
    {"Grass", "Cheapest on wheels.", TY_TOOL_PAINT, 'G'},
    {"Rocks", "Dear for everyone.", TY_TOOL_PAINT, 'R'},
    {"Ice", "Cheapest on skis.", TY_TOOL_PAINT, 'I'},
    {"Robot", "Where the robot begins.", TY_TOOL_PLACE, .key = "robot", .sprite = "botmod/robot",
     .token = {"[@]", "[@]", {TY_INK_WHITE, TY_INK_BLUE, .bold = true}}, .most = 1,
     .implied = "0,0"},
    {"Base", "Where everyone must be brought.", TY_TOOL_PLACE, .key = "base",
     .sprite = "botmod/camp", .token = {" ⌂ ", " B ", {TY_INK_WHITE, TY_INK_RED, .bold = true}},
     .most = 1, .required = true},
    {"Person", "Someone to rescue. Use it again to take them away.", TY_TOOL_PLACE, .key = "people",
     .sprite = "botmod/person",
     .token = {" ☺ ", " P ", {TY_INK_WHITE, TY_INK_MAGENTA, .bold = true}},
     .most = BOTMOD_MAX_PEOPLE, .required = true},
    {0}};

const ty_editing ty_botmod_editing = {
    blank, tools, &ty_grid_drafting, .cell_width = 3, ty_botmod_draw_map, ty_botmod_tile_token};
