/* A first maze, a lesson at a time. */
#include "games/maze/view/view.h"

static bool has_an_item(const ty_frame *frame) {
    return maze_state_of(frame->state)->held_count > 0;
}

static bool has_the_syringe(const ty_frame *frame) {
    return maze_state_of(frame->state)->held_count == MAZE_ITEMS;
}

static bool guard_sleeps(const ty_frame *frame) { return maze_state_of(frame->state)->asleep; }
static bool has_escaped(const ty_frame *frame) { return frame->state->result == TY_WON; }

static const ty_lesson LESSONS[] = {
    {"{keys:Walk with {up}, {down}, {left} and {right}.}{touch:Swipe to take a step.} Pick up the "
     "needle on your right.",
     has_an_item},
    {"Now fetch the tube and the ether. {mouse:Click a square to walk there. }{touch:Tap a square, "
     "then Go. }Keep off the red squares, where the guard would catch you.",
     has_the_syringe},
    {"The three make a syringe. Step onto a marked square to put the guard to sleep.",
     guard_sleeps},
    {"He is asleep. Walk past him to the exit. The fewer your moves, the more stars you earn.",
     has_escaped},
    {0}};

const ty_tutorial ty_maze_tutorial = {.level = "game: maze\n"
                                               "name: First steps\n"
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
                                               "#########\n",
                                      .lessons = LESSONS};
