/* Cases aimed at the corners of the maze's rules. */
#include "games/maze/tools/exercise.h"

#define REACH(squares) "guard_reach: " #squares "\n"
#define MAZE(items, rows) "items: " items "\nmap:\n" rows
#define BARE(rows) "map:\n" rows

const ty_aimed_case ty_maze_move_cases[] = {
    {MAZE("3,0 4,0 5,0", "S.......\n.#......\n......GE"), "right/down/left/up/down"},
    /* Each edge, of a wide map and of a tall one, with floor on the far side. */
    {MAZE("3,0 4,0 5,0", "........\n.S......\n.....GE."), "up/up/left/left/down/left/down/down"},
    {MAZE("2,2 3,2 4,2", ".EG.....\n......S.\n........"), "down/down/right/right/up/right/up/up"},
    {MAZE("0,3 1,3 2,3", "...\n.S.\n...\n...\n...\n..G\n..E\n..."),
     "left/left/up/up/right/up/right/right"},
    {MAZE("0,4 1,4 2,4", "...\nE..\nG..\n...\n...\n...\n.S.\n..."),
     "right/right/down/down/left/down/left/left"},
    /* A wall on each side, and back onto the start. */
    {MAZE("5,0 6,0 7,0", ".##.......\n#S.#......\n#..#......\n.#......GE"),
     "up/left/right/right/down/left/down/up"},
    /* A single row, and squares with two digits. */
    {MAZE("5,0 6,0 7,0", "EG.........S..........."), "left/up/down/right/right/right"},
    {0},
};

const ty_aimed_case ty_maze_items_cases[] = {
    {MAZE("1,0 3,0 4,0", "S.......GE"), "right/right/right/left/left"},
    /* All three against their order, and then over their squares again. */
    {MAZE("3,0 2,0 1,0", "S.......GE"), "right/right/right/right/left/left/left"},
    /* Beside an item, in its row and its column, and on its square with x and y swapped. */
    {MAZE("1,2 3,1 2,0", "S.........\n..........\n........GE"),
     "right/down/right/down/left/left/up/right/right/right/up/left"},
    /* A refused move while he stands where an item lay. */
    {MAZE("2,0 1,0 0,1", "S.......GE\n.#........"), "right/up/down/left/down/right/left"},
    {MAZE("10,0 12,0 13,0", "EG.........S..........."), "left/right/right/right"},
    {0},
};

const ty_aimed_case ty_maze_guard_cases[] = {
    {MAZE("1,0 2,0 3,0", "S....G.E"), "right/right/right/right/right/left"},
    /* From each side: with nothing, and with each item missing. */
    {MAZE("0,0 1,0 2,0", "...S..G.E"), "right/right"},
    {MAZE("7,0 5,0 4,0", "E.G...S."), "left/left/left"},
    {MAZE("0,2 0,0 0,3", ".\nS\n.\n.\n.\nG\n.\nE"), "down/down/down"},
    {MAZE("0,5 0,4 0,7", "E\n.\nG\n.\n.\n.\nS\n."), "up/up/up"},
    {MAZE("0,0 1,0 3,0", "..S..G.E"), "right/right"},
    /* All the way round him, two squares off. */
    {MAZE("5,0 5,1 5,2", "S.....\n......\n..G...\n......\n.....E"),
     "right/down/up/right/right/down/right/down/down/left/down/left/left/up/left/up/right"},
    /* Other reaches: his own square, a diagonal, through a wall, and not as the crow flies. */
    {REACH(0) MAZE("0,0 1,0 2,0", "...S.G.E"), "right/right"},
    {REACH(0) MAZE("1,0 2,0 3,0", "S....G..E"), "right/right/right/right/right/right"},
    {REACH(2) MAZE("0,0 1,0 0,1", "..S....\n......G\n......E"), "right/right/right"},
    {REACH(2) MAZE("1,0 2,0 3,0", "S....#G\n......E"), "right/right/right/right"},
    {REACH(3) MAZE("0,0 1,0 0,1", "..S....\n.......\n......G\n......E"), "right/right/down"},
    /* An item within his reach: as the last one, too early, and under him. */
    {MAZE("{1,0 2,0} 4,0 3,0", "S....G.E"), "right/right/right/right/right"},
    {MAZE("0,0 2,0 3,0", ".S..G.E"), "right/right"},
    {REACH(0) MAZE("3,0 1,0 2,0", "S..G..E"), "right/right/right/right"},
    /* Away from the sleeper and back. */
    {MAZE("3,0 1,0 2,0", "S....G...E"),
     "right/right/right/right/left/left/right/right/right/right"},
    {0},
};

const ty_aimed_case ty_maze_exit_cases[] = {
    {MAZE("1,0 2,0 3,0", "S....GE"), "right/right/right/right/right/right"},
    /* Over the exit while the guard is awake: with nothing, and with everything. */
    {MAZE("2,0 3,0 4,0", "SE.....G"), "right/right/left/left"},
    {MAZE("1,0 2,0 3,0", "S...E.G"), "right/right/right/right/right/left"},
    /* An exit within his reach. */
    {MAZE("1,0 2,0 3,0", "S...EG"), "right/right/right/right"},
    {MAZE("0,0 2,0 3,0", ".S..EG"), "right/right/right"},
    /* An exit under him. */
    {MAZE("1,0 2,0 3,0", "S....G."), "right/right/right/right/right"},
    {REACH(0) MAZE("1,0 2,0 3,0", "S...G."), "right/right/right/right"},
    {REACH(0) MAZE("0,0 2,0 3,0", ".S..G."), "right/right/right"},
    /* Round the exit, through its row and its column. */
    {MAZE("1,0 2,0 3,0", "S....G\n......\n...E.."),
     "right/right/right/right/down/down/up/left/down"},
    {0},
};

/* Most have just three squares to choose from. A program that allows one more soon uses it, and one
 * that allows one less can't answer. */
const ty_aimed_case ty_maze_place_cases[] = {
    {BARE("S....GE")},
    {BARE("SE....G..")},
    {BARE("S.E...G#...")},
    {REACH(0) BARE("SE...G...")},
    {REACH(2) BARE("SE.....G...")},
    {BARE("SE.........\n#####G#####")},
    {BARE(".#.###\n#ES.G.\n#..###\n.##...")},
    {BARE("###.#.\n.G.S.#\n###.E#\n...##.")},
    {BARE("S........\n.........\n...#.....\n...#..E..\n.........\n.........\n.......G.")},
    {0},
};
