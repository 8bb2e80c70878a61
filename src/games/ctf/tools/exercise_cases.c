/* Cases aimed at the corners of Capture the Flag's rules. */
#include "games/ctf/tools/exercise.h"

#define LEVEL(red, blue, red_flag, blue_flag, rows)                                                \
    "red_spawns: " red "\nblue_spawns: " blue "\nred_flag: " red_flag "\nblue_flag: " blue_flag    \
    "\nmap:\n" rows
#define SET(key, value) #key ": " value "\n"
#define FOR_GOOD SET(respawn, "{500 900}")
#define FRAIL SET(lives, "1")
#define TOUGH SET(lives, "{7 8 9}")
#define QUICK_MINES SET(mine_charge, "1")

/* Two a side, face to face: 0,0 and 0,1 against 2,0 and 2,1. */
#define CLOSE LEVEL("0,0 0,1", "2,0 2,1", "0,2", "2,2", "r.b\nr.b\n...")
/* The same, with a column more between them. */
#define APART LEVEL("0,0 0,1", "3,0 3,1", "0,2", "3,2", "r..b\nr..b\n....")
/* As APART, with each flag one step from the other team's first player. */
#define RAID LEVEL("0,0 0,1", "3,0 3,1", "2,0", "1,0", "r..b\nr..b\nr..b")
/* Three a side around 1,1: the first two of each team beside it, and the third at a corner. */
#define RING LEVEL("1,0 0,1 0,0", "2,1 1,2 2,2", "2,0", "0,2", "rr.\nr.b\n.bb")
/* Squares with two digits. */
#define LONG                                                                                       \
    LEVEL("10,0", "12,0", "11,1", "10,1", "..........r.b..........\n.......................")

#define ALL_GUNS "red1 charge gun | red2 charge gun | blue1 charge gun | blue2 charge gun/"
#define BOTH_TAKE "red1 right | blue1 left/red1 take; left | blue1 take; right/"

const ty_aimed_case ty_ctf_walk_cases[] = {
    {LEVEL("0,0", "3,1", "1,0", "2,2", "r..#\n.#.b\n...."),
     "red1 right/blue1 left/red1 down | blue1 down/wait"},
    /* Each edge, of a wide map and of a tall one. One illegal order doesn't spoil the next. */
    {LEVEL("0,0", "3,1", "1,0", "2,1", "r...\n...b"),
     "red1 up | blue1 up/red1 left | blue1 right/red1 down | blue1 up/red1 down | blue1 down/"
     "blue1 down | red1 up/blue1 right | red1 right"},
    {LEVEL("1,3", "0,0", "0,1", "1,2", "b.\n..\n..\n.r"),
     "red1 right | blue1 right/red1 down | blue1 up/red1 left | blue1 right/"
     "red1 left | blue1 left/blue1 left | red1 up"},
    /* A wall on each side. */
    {LEVEL("1,1", "3,1", "2,0", "2,2", ".#.#.\n#r.b#\n.#.#."),
     "red1 up | blue1 down/red1 left | blue1 right/red1 down | blue1 up/red1 right/red1 up"},
    /* Each team over its own base, and up against the other's. */
    {LEVEL("0,0", "4,0", "1,1", "3,1", "rr.bb\n....."),
     "red1 right/red1 right/red1 right/red1 left/red1 left | blue1 left/blue1 left/blue1 left/"
     "blue1 right"},
    /* Spawns that are not in the map's order, and both ways to wait. */
    {LEVEL("1,0 2,0 0,0", "3,3 1,3 2,3", "0,1", "3,2", "rrr.\n....\n....\n.bbb"),
     "red2 wait | blue3 up | red3 down/wait/blue2 left | red1 down | blue1 up"},
    /* The largest teams. */
    {LEVEL("0,0 1,0 2,0 3,0 4,0 5,0 6,0 7,0", "11,2 10,2 9,2 8,2 7,2 6,2 5,2 4,2", "1,1", "10,1",
           "rrrrrrrr....\n............\n....bbbbbbbb"),
     "red8 right | blue8 left | red4 down | blue1 up/blue5 up | red1 down"},
    /* A single row, a single column, and squares with two digits. */
    {LEVEL("0,0", "3,0", "1,0", "2,0", "r..b"), "red1 up | blue1 down/red1 right"},
    {LEVEL("0,0", "0,3", "0,1", "0,2", "r\n.\n.\nb"), "red1 left | blue1 right/red1 down"},
    {LONG, "red1 left | blue1 right/red1 down"},
    {0},
};

const ty_aimed_case ty_ctf_rank_cases[] = {
    {CLOSE, "red1 right | blue1 left/red1 left/blue1 left | red1 right"},
    /* Onto a friend and a foe who stand still, or whose own move is illegal. */
    {CLOSE, "red1 down/red1 right/blue1 left/red1 up | blue1 left/red2 right/red2 up | red1 down"},
    /* Following: too early, and in time. Nobody swaps places. */
    {CLOSE, "red1 down | red2 down/red1 down/red1 down | red2 up/red1 up | red2 up/"
            "red1 down | red2 down"},
    {CLOSE, "red1 right/blue1 left | red1 down/blue2 up | blue1 left/blue1 left | blue2 up"},
    /* Friends who want one square, the later seat first; and three at once. */
    {RING,
     "red2 right | red1 down/red2 left/blue2 up | blue1 left | red1 down/blue2 down | red1 down"},
    /* A queue from its front and from its back, and a ring in which nobody can start. */
    {LEVEL("2,0 1,0 0,0", "6,0 7,0 8,0", "4,0", "5,0", "rrr...bbb"),
     "red1 right | red2 right | red3 right/blue3 left | blue2 left | blue1 left/"
     "red1 right | blue1 left | red3 right | red2 right"},
    {APART, "red1 right | red2 right | blue1 left | blue2 left/"
            "red1 right | blue1 down | blue2 left | red2 up/red1 left"},
    {0},
};

const ty_aimed_case ty_ctf_charge_cases[] = {
    {CLOSE, "red1 charge gun/red1 charge gun | blue1 charge mine/blue1 left; charge mine"},
    /* Each weapon up to its own limit, whichever is higher. */
    {SET(gun_charge, "3") SET(mine_charge, "2") CLOSE,
     "red1 charge gun | blue2 charge mine/red1 charge gun | blue2 charge mine/"
     "red1 charge gun | blue2 charge mine/red1 charge gun | blue2 charge gun/red1 charge mine"},
    {SET(gun_charge, "2") CLOSE,
     "red2 charge mine | blue1 charge gun/red2 charge mine | blue1 charge gun/"
     "red2 charge mine | blue1 charge gun/red2 charge mine/red2 charge mine/red2 charge mine"},
    /* With a legal move, an illegal one and a blocked one, before it and after it. */
    {SET(gun_charge, "6") SET(mine_charge, "7") CLOSE,
     "red1 up; charge gun/red1 charge gun; down/red1 charge mine; right/wait/"
     "red1 charge mine; right/red1 charge gun; down"},
    {0},
};

const ty_aimed_case ty_ctf_shoot_cases[] = {
    {FOR_GOOD CLOSE, "red1 charge gun/red1 shoot 2,0/red1 shoot 2,0; charge gun/red1 shoot 2,0"},
    /* A gun that is partly charged, or only by this order. A shot empties it, and only it. */
    {FOR_GOOD TOUGH SET(gun_charge, "3") CLOSE,
     "blue1 charge mine/blue1 charge gun/blue1 charge gun; shoot 0,0/blue1 charge gun; shoot 0,0/"
     "blue1 shoot 0,0; charge gun/blue1 shoot 0,0"},
    /* One square too far in each direction; and then a friend, and a foe at the limit. */
    {FOR_GOOD TOUGH CLOSE,
     ALL_GUNS "red1 shoot 2,1 | red2 shoot 2,0 | blue1 shoot 0,1 | blue2 shoot 0,0/"
              "red1 shoot 0,1 | blue2 shoot 0,1/blue1 shoot 2,1 | red2 shoot 2,1"},
    /* Other ranges: not as the crow flies, and not only in straight lines. */
    {FOR_GOOD SET(gun_range, "3") RING,
     "red3 charge gun | blue3 charge gun/red3 shoot 2,2 | blue3 shoot 0,0/red3 shoot 2,1"},
    {FOR_GOOD SET(gun_range, "1") RING, "red1 charge gun/red1 shoot 2,1/red1 shoot 0,0"},
    {FOR_GOOD SET(gun_range, "0") CLOSE, "red1 charge gun/red1 shoot 0,1/red1 right"},
    /* Nobody there, oneself, and someone who only arrives. The other picks still count. */
    {FOR_GOOD CLOSE, "red1 charge gun/red1 shoot 1,0/red1 shoot 0,0; charge mine/"
                     "blue1 left | red1 shoot 1,0/red1 shoot 1,1; right | blue1 down"},
    /* Nobody dodges, and the range is that from before the shooter's own move. */
    {FOR_GOOD TOUGH CLOSE,
     ALL_GUNS "blue2 down | red2 shoot 2,1/red2 down | red1 down; shoot 2,0/blue1 left; shoot 0,1"},
    /* Over a wall and over a player, but not at the wall. */
    {FOR_GOOD SET(gun_range, "3") LEVEL("0,0 0,1", "2,0 3,0", "1,1", "2,1", "r#bb\nr..."),
     "red1 charge gun/red1 shoot 1,0/red1 shoot 3,0; charge gun/red1 shoot 2,0"},
    /* Two shots add up, three are no worse than dead, and two players kill each other. */
    {FOR_GOOD SET(lives, "3") CLOSE,
     ALL_GUNS "red1 shoot 2,0; charge gun | blue2 shoot 2,0/red1 shoot 2,0"},
    {FOR_GOOD FRAIL CLOSE, ALL_GUNS "red1 shoot 2,0 | blue1 shoot 0,0 | blue2 shoot 2,0/wait"},
    /* The dead: their order stops, their square is free at once, and they are no target. */
    {FOR_GOOD FRAIL CLOSE, "red1 charge gun | blue1 charge gun/blue1 charge mine/"
                           "blue1 left; charge mine | red1 shoot 2,0; right; charge gun | blue2 up/"
                           "blue1 charge gun; left; shoot 1,0 | blue2 down/red1 shoot 2,0"},
    {FOR_GOOD LONG, "red1 charge gun | blue1 charge gun/red1 shoot 12,0 | blue1 shoot 10,0"},
    {0},
};

const ty_aimed_case ty_ctf_respawn_cases[] = {
    {FRAIL SET(respawn, "2") CLOSE, "red1 charge gun | blue1 left/red1 shoot 1,0/wait/wait"},
    /* The very next tick, in which their order is still skipped; and then a second death. */
    {FRAIL SET(respawn, "1") CLOSE,
     ALL_GUNS "blue2 shoot 0,1/red2 right; charge gun | blue1 shoot 0,1; down/"
              "red2 right | red1 shoot 0,1/wait/wait"},
    /* All lives come back, and no charge. Ticks with nothing legal count too. */
    {SET(respawn, "4") CLOSE,
     ALL_GUNS "blue2 left; charge mine/red1 shoot 1,1 | red2 shoot 1,1/red1 up/blue2 up/wait/wait/"
              "blue2 left"},
    /* A friend on the spawn: from before, and from the very tick; until they leave, or die. */
    {FRAIL SET(respawn, "2") CLOSE,
     "red1 charge gun/red1 shoot 2,0 | blue2 up/wait/wait/wait/blue2 down/wait"},
    {FRAIL SET(respawn, "1") CLOSE,
     ALL_GUNS "blue2 shoot 0,1/red1 down/blue2 charge gun/blue2 shoot 0,1/wait"},
    /* Two together, and two in turn, each on their own clock. */
    {FRAIL SET(respawn, "3") CLOSE,
     ALL_GUNS "red1 shoot 2,0 | blue1 shoot 0,0/red2 shoot 2,1/wait/wait/wait"},
    {0},
};

const ty_aimed_case ty_ctf_mines_cases[] = {
    {QUICK_MINES SET(lives, "3") CLOSE, "red1 charge mine/red1 mine; right/red1 left"},
    /* Partly charged, or only by this order. Laying empties the mine, and only it. */
    {SET(mine_charge, "3") CLOSE,
     "blue1 charge gun/blue1 mine; charge mine/blue1 charge mine/blue1 mine; charge mine/"
     "blue1 mine; charge mine; left/blue1 mine"},
    /* Staying is safe, after any failed move; a second mine keeps its charge. */
    {QUICK_MINES CLOSE, "red1 charge mine/red1 mine; charge mine/red1 mine; up/red1 down/red2 up/"
                        "red1 mine; right/red1 mine"},
    /* The blast's shape, from a shot and from a step. Two shots set it off once. */
    {TOUGH SET(mines, "1,1") RING,
     "red3 charge gun | blue1 charge gun/red3 shoot 1,1 | blue1 shoot 1,1"},
    {TOUGH SET(mines, "1,1") RING, "red1 down | red3 right/red1 up | red3 left/red1 down"},
    /* It reaches neither two squares, nor round the map's edge; nor is a mine hit from too far. */
    {TOUGH SET(mines, "0,2 2,2") CLOSE,
     ALL_GUNS "red1 shoot 2,2 | red2 right/red1 shoot 0,2 | blue2 down/blue1 shoot 2,2"},
    /* A player on a mine: shot by another, by themselves, and as they lay it. */
    {TOUGH QUICK_MINES SET(mines, "0,0 2,1") CLOSE,
     ALL_GUNS "red1 charge mine/blue1 shoot 0,0 | red1 mine/blue2 shoot 2,1/"
              "red1 mine | red2 shoot 0,0/wait"},
    {FOR_GOOD FRAIL QUICK_MINES CLOSE,
     "red1 charge mine | blue1 charge gun/blue1 shoot 0,0 | red1 mine; right/red2 up"},
    /* Entered in the very tick that it was laid. */
    {TOUGH QUICK_MINES CLOSE, "red1 charge mine/red1 mine; right | red2 up"},
    /* Two at once add up, and the second goes off though the first has killed its visitor. */
    {TOUGH SET(mines, "1,0 2,0 2,1") APART, "red1 right | blue1 left/blue2 left"},
    {FOR_GOOD FRAIL SET(mines, "1,0 2,0") APART,
     "blue2 left/red1 right; charge gun | blue1 left/red2 up"},
    /* A shot's blast comes before the moves, and a step's after all of them. */
    {TOUGH SET(mines, "1,0 1,2") APART,
     ALL_GUNS "red1 right | red2 shoot 1,0; right | blue1 left/red2 down | red1 down | blue2 left"},
    /* Those who die first don't step on a mine, and the dead feel no blast. */
    {FRAIL SET(respawn, "3") SET(mines, "1,0") CLOSE,
     ALL_GUNS "red1 right | blue1 shoot 0,0; charge gun/blue1 shoot 1,0; down/wait/wait/wait"},
    /* Death by a step, and a return onto a mine. */
    {SET(respawn, "2") QUICK_MINES SET(mines, "1,0") CLOSE,
     "red1 charge mine/red1 mine; right; charge gun/wait/wait/wait/red1 right/red1 left"},
    {SET(mines, "11,0 22,1 0,1") LONG, "red1 charge gun/red1 shoot 11,0"},
    {0},
};

const ty_aimed_case ty_ctf_food_cases[] = {
    {SET(food, "1,0") CLOSE, "red1 right/food 1,1/red1 down/red1 up"},
    /* Far past the starting lives. Food is no target, and only the one who gets there eats. */
    {TOUGH SET(food, "1,0 1,1 1,2") CLOSE, "red1 charge gun/red1 shoot 1,0/blue1 left | red1 right/"
                                           "blue1 down/blue1 down/food 1,1/blue1 up"},
    /* Food on a mine: too late for the dead, but it outlasts the blast. */
    {FOR_GOOD SET(mines, "1,0") SET(food, "1,0") CLOSE, "red1 right/wait/blue1 left"},
    {SET(lives, "3") SET(mines, "1,0") SET(food, "1,0 1,1") CLOSE, "red1 right/red1 down"},
    /* Standing on food is enough, but a line of chance is no tick. */
    {SET(food, "0,0 2,1") CLOSE, "food 1,1/wait/wait"},
    /* Returning onto food: it is eaten a tick later. Lives that were eaten don't come back. */
    {FRAIL SET(respawn, "2") SET(food, "2,0") CLOSE,
     "red1 charge gun | blue1 left/red1 shoot 1,0/food 1,1/food 1,2/wait/wait/wait"},
    {FRAIL SET(respawn, "1") SET(food, "1,0") CLOSE,
     ALL_GUNS "blue1 left/red1 shoot 1,0 | red2 shoot 1,0/wait"},
    {LONG, "food 11,0/food 21,1/red1 right"},
    {0},
};

const ty_aimed_case ty_ctf_flags_cases[] = {
    {RAID, "red1 right/red1 take/red1 down/red1 drop/red1 down"},
    /* Not from beside it, nor on arriving; but on leaving. A drop comes before the move too. */
    {RAID,
     "blue1 take/blue1 take; left/wait/blue1 take; down/blue1 take/blue1 down; drop/blue1 drop"},
    /* One's own flag stays where it is, also away from its start. */
    {RAID, "red1 right/red1 take; down | blue1 left/red1 drop; down | blue1 left/"
           "blue1 take; down/blue1 take/blue1 up/red1 up/red1 take"},
    {RAID, "blue1 left/blue1 take; down/blue1 drop; down | red2 right/red2 right/red2 take; up"},
    /* Both flags at once; only the carrier drops; a friend takes over. */
    {RAID,
     "red1 right | blue1 left/red1 take | blue1 take/red2 drop | blue2 drop/red2 take | blue1 down/"
     "red1 drop; down | red2 up/red2 right | red1 take/red2 take; right"},
    /* Both flags on one square. */
    {RAID, "red1 right/red1 take; right/red1 drop/red1 take; down | blue1 left/blue1 take; left"},
    /* A hurt carrier keeps it. One who is shot dead leaves it before moving, and returns without.
     */
    {SET(respawn, "1") RAID,
     "red1 right | blue1 charge gun/red1 take | blue1 shoot 1,0; charge gun/"
     "red1 down | blue1 shoot 1,0/wait/red1 right/red1 take"},
    {FOR_GOOD FRAIL RAID, "blue1 left | red1 charge gun/blue1 take | red1 shoot 2,0/wait"},
    /* Nobody else's death matters to it. */
    {FOR_GOOD FRAIL RAID,
     "red1 right; charge gun | red2 charge gun/red1 take/red1 shoot 3,0 | red2 right/"
     "red1 charge gun/red1 shoot 1,1/red1 down"},
    /* One who steps on a mine leaves it there. */
    {FOR_GOOD SET(mines, "2,1") RAID, "blue1 left/blue1 take; down/blue2 left/blue2 take; down"},
    {0},
};

const ty_aimed_case ty_ctf_result_cases[] = {
    {RAID, "red1 right/red1 take; left/red1 drop"},
    /* Any square of the base will do, but not one beside it, nor a drop with empty hands. */
    {RAID, "blue1 drop; left/blue1 take; down/blue1 down/blue1 drop; right/blue1 drop; left/"
           "blue1 take; right/wait/blue1 drop; left"},
    /* Both at once, either way round. */
    {RAID, BOTH_TAKE "red1 drop | blue1 drop"},
    {RAID, BOTH_TAKE "blue1 drop | red1 drop"},
    /* Weapons and earlier takes still happen; moves, food, charging and returns don't. */
    {FRAIL SET(respawn, "1") QUICK_MINES SET(food, "2,1") RAID,
     "red1 right | red2 charge gun | blue1 charge gun; left/red1 take; left | blue2 charge gun/"
     "blue1 shoot 3,1/blue1 take; down | red2 shoot 0,0; charge gun | red1 charge mine/wait"},
    {SET(mines, "1,1") SET(food, "2,1") RAID,
     "red1 right | blue1 left | red2 charge gun/red1 take; left/"
     "blue1 take; down | blue2 charge gun | red1 drop; right; charge gun | red2 shoot 1,1"},
    {FRAIL SET(respawn, "1") RAID, "red1 right | blue1 left; charge gun/red1 take; left | blue1 "
                                   "shoot 3,1/red1 drop | blue1 take"},
    /* A carrier shot dead at home doesn't win, but the friend who picks the flag up does. */
    {FOR_GOOD FRAIL RAID,
     "red1 right | red2 charge gun/red1 take; left/red1 drop | red2 shoot 0,0; up/"
     "red2 drop/red2 take/red2 drop"},
    /* The last tick is played in full, and can be won. Illegal ticks count, and food doesn't. */
    {SET(max_ticks, "4") RAID, "red1 right/red1 up/food 1,1/wait/red1 down; charge gun"},
    {SET(max_ticks, "1") RAID, "food 1,2/blue1 left"},
    {SET(max_ticks, "3") RAID, "blue1 left/blue1 take; right/blue1 drop"},
    /* Killing the whole team ends nothing, and its ticks still count. */
    {FOR_GOOD FRAIL SET(max_ticks, "4") CLOSE,
     ALL_GUNS "red1 shoot 2,0 | red2 shoot 2,1 | blue1 shoot 0,0 | blue2 shoot 0,1/wait/wait"},
    {0},
};

#define CHAINS SET(chain_mines, "on")
#define WALLS_BLOCK SET(walls_block_shots, "on")
#define CORNERS(rows) TOUGH SET(gun_range, "6") LEVEL("0,0 3,0", "3,3 0,3", "4,3", "4,0", rows)
#define ACROSS ALL_GUNS "red1 shoot 3,3/blue1 shoot 0,0/red2 shoot 0,3/blue2 shoot 3,0"

const ty_aimed_case ty_ctf_variants_cases[] = {
    {CHAINS SET(lives, "5") SET(mines, "1,0 1,1 1,2") CLOSE, "red1 charge gun/red1 shoot 1,0"},
    /* In all four directions, but across no gap and no diagonal. */
    {CHAINS TOUGH SET(mines, "1,1 1,0 0,1 2,1 1,2") RING, "red3 charge gun/red3 shoot 1,1"},
    {CHAINS TOUGH SET(mines, "1,0 2,1 1,2") APART, "red1 right/blue2 left"},
    /* From a step, round a block of four; and from two steps at once. Each goes off once. */
    {CHAINS TOUGH SET(mines, "1,0 2,0 1,1 2,1 2,2") APART, "wait/red1 right"},
    {CHAINS TOUGH SET(mines, "1,0 2,0 1,1 2,1") APART, "wait/red1 right | blue2 left"},
    /* A new mine is safe from a shot's chain, but not from a step's. */
    {CHAINS TOUGH QUICK_MINES SET(mines, "1,0 2,1") APART,
     "red1 charge mine | red2 charge gun | blue2 charge mine/red1 mine | red2 shoot 1,0/"
     "blue2 mine; left"},
    /* Each option alone leaves the other rule as it was. */
    {CHAINS LEVEL("0,0", "2,0", "1,1", "2,1", "r#b\n..."), "red1 charge gun/red1 shoot 2,0"},
    {WALLS_BLOCK TOUGH SET(mines, "1,0 1,1") CLOSE, "red1 charge gun/red1 shoot 1,0"},
    /* A straight wall, before a player and a mine. A way round that is in range doesn't help. */
    {WALLS_BLOCK SET(gun_range, "4") SET(mines, "1,3")
         LEVEL("1,1", "3,1", "0,0", "2,0", "....\n.r#b\n.#..\n...."),
     "red1 charge gun | blue1 charge gun/red1 shoot 3,1 | blue1 shoot 1,1/red1 shoot 1,3/"
     "blue1 down/blue1 down/blue1 left/blue1 shoot 1,3"},
    /* Between opposite corners, both ways: only round one side, only by zigzag, and not at all. */
    {WALLS_BLOCK CORNERS("r..r.\n.##..\n.##..\nb##b."), ACROSS},
    {WALLS_BLOCK CORNERS("r.#r.\n#....\n..#..\nb#.b."), ACROSS},
    {WALLS_BLOCK CORNERS("r..r.\n.##..\n#..#.\nb..b."), ACROSS "/red1 right"},
    /* Players and bases don't block; two walls that meet at a corner do. */
    {WALLS_BLOCK TOUGH SET(gun_range, "3") LEVEL("0,0 0,1", "2,0 3,0", "1,1", "2,1", "rbbb\nr..."),
     "red1 charge gun/red1 shoot 3,0"},
    {WALLS_BLOCK LEVEL("1,1", "2,2", "0,0", "3,3", "....\n.r#.\n.#b.\n...."),
     "red1 charge gun | blue1 charge gun/red1 shoot 2,2 | blue1 shoot 1,1/red1 up"},
    {0},
};
