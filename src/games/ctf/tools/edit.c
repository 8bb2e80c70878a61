#include "tileyard/edit.h"
#include "games/ctf/view/view.h"

static const char blank[] = "red_spawns: 0,4 0,5 0,6\n"
                            "blue_spawns: 14,4 14,5 14,6\n"
                            "red_flag: 4,5\n"
                            "blue_flag: 10,5\n"
                            "map:\n"
                            "...............\n"
                            "...............\n"
                            "...............\n"
                            "...............\n"
                            "rr...........bb\n"
                            "rr...........bb\n"
                            "rr...........bb\n"
                            "...............\n"
                            "...............\n"
                            "...............\n"
                            "...............\n";

enum { ANY_NUMBER = CTF_MAX_SIDE * CTF_MAX_SIDE };

static const ty_tool tools[] = {
    {"Ground", "Open to both teams.", TY_TOOL_PAINT, CTF_GROUND},
    {"Wall", "Nobody can walk here.", TY_TOOL_PAINT, CTF_WALL, .solid = true},
    {"Red base", "Only red may enter, and scores here.", TY_TOOL_PAINT, CTF_RED_BASE,
     .twin = "Blue base"},
    {"Blue base", "Only blue may enter, and scores here.", TY_TOOL_PAINT, CTF_BLUE_BASE,
     .twin = "Red base"},
    {"Red spawn", "One for each red player. Use it again to take one away.", TY_TOOL_PLACE,
     .key = "red_spawns", .sprite = "ctf/red", .token = {"R  ", "R  ", {TY_INK_RED, .bold = true}},
     .most = CTF_MAX_TEAM, .required = true, .under = CTF_RED_BASE, .twin = "Blue spawn"},
    {"Blue spawn", "One for each blue player. Use it again to take one away.", TY_TOOL_PLACE,
     .key = "blue_spawns", .sprite = "ctf/blue",
     .token = {"B  ", "B  ", {TY_INK_BLUE, .bold = true}}, .most = CTF_MAX_TEAM, .required = true,
     .under = CTF_BLUE_BASE, .twin = "Red spawn"},
    {"Red flag", "Blue must be able to reach it.", TY_TOOL_PLACE, .key = "red_flag",
     .sprite = "ctf/flag-red", .token = {"⚑r ", "Fr ", {TY_INK_RED, .bold = true}}, .most = 1,
     .required = true, .under = CTF_GROUND, .twin = "Blue flag"},
    {"Blue flag", "Red must be able to reach it.", TY_TOOL_PLACE, .key = "blue_flag",
     .sprite = "ctf/flag-blue", .token = {"⚑b ", "Fb ", {TY_INK_BLUE, .bold = true}}, .most = 1,
     .required = true, .under = CTF_GROUND, .twin = "Red flag"},
    {"Mine", "It lies there from the start.", TY_TOOL_PLACE, .key = "mines", .sprite = "ctf/mine",
     .token = {"*  ", "*  ", {TY_INK_YELLOW, .bold = true}}, .most = ANY_NUMBER},
    {"Food", "One more life for whoever gets there first.", TY_TOOL_PLACE, .key = "food",
     .sprite = "ctf/food", .token = {"♥  ", "+  ", {TY_INK_GREEN, .bold = true}},
     .most = ANY_NUMBER},
    {0}};

const ty_editing ty_ctf_editing = {blank,           tools,           &ty_grid_drafting,
                                   .cell_width = 3, ty_ctf_draw_map, ty_ctf_tile_token};
