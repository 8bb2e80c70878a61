/* The maze a rule at a time: losing first, then winning, and then winning well. */
#include "games/maze/view/view.h"

enum { SHORT_WAY_MOVES = 10 };

static bool has_an_item(const ty_frame *frame) {
    return maze_state_of(frame->state)->held_count > 0;
}

static bool has_the_syringe(const ty_frame *frame) {
    return maze_state_of(frame->state)->held_count == MAZE_ITEMS;
}

static bool is_caught(const ty_frame *frame) { return frame->state->result == TY_LOST; }
static bool guard_sleeps(const ty_frame *frame) { return maze_state_of(frame->state)->asleep; }
static bool has_escaped(const ty_frame *frame) { return frame->state->result == TY_WON; }
static bool has_used_par(const ty_frame *frame) { return frame->state->step >= SHORT_WAY_MOVES; }

static const char TOO_SOON[] = "game: maze\n"
                               "name: Too soon\n"
                               "items: 3,1 1,3 3,3\n"
                               "map:\n"
                               "#########\n"
                               "#S.....GE\n"
                               "#.#.#####\n"
                               "#...#####\n"
                               "#########\n";

static const char THE_SYRINGE[] = "game: maze\n"
                                  "name: The syringe\n"
                                  "items: 4,1 1,5 7,3\n"
                                  "map:\n"
                                  "#########\n"
                                  "#S......#\n"
                                  "#####.#.#\n"
                                  "#.....#.#\n"
                                  "#.###.###\n"
                                  "#.#.....#\n"
                                  "###.###.#\n"
                                  "###....GE\n"
                                  "#########\n";

/* The short way fetches the needle and turns back. */
static const char SHORT_WAY[] = "game: maze\n"
                                "name: The short way\n"
                                "items: 4,1 1,1 2,3\n"
                                "map:\n"
                                "#######\n"
                                "#..S..#\n"
                                "#.###.#\n"
                                "#.....#\n"
                                "###G###\n"
                                "###E###\n";

static const ty_lesson LESSONS[] = {
    {"{keys:Walk with {up}, {down}, {left} and {right}.}{touch:Swipe to take a step.} Pick up the "
     "needle on your right.",
     has_an_item},
    {"A guard watches the exit. Step onto the red square in front of him, and see what he does.",
     is_caught},
    {"Caught! To get past him, fetch the needle, the tube and the ether.{mouse: Click a square to "
     "walk there.}{touch: Tap a square, then Go.}",
     has_the_syringe, .level = THE_SYRINGE},
    {"The three make a syringe. Step onto a marked square to put the guard to sleep.",
     guard_sleeps},
    {"He is asleep. Walk past him to the exit.", has_escaped},
    {"Par is the fewest moves that can win, and earns three stars. Plan your way, and escape in "
     "par.",
     has_escaped, has_used_par, SHORT_WAY},
    {0}};

const ty_tutorial ty_maze_tutorial = {TOO_SOON, LESSONS};
