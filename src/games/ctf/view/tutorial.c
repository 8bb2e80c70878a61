/* A first raid, a lesson at a time, against a sentry who stands still. */
#include "games/ctf/view/view.h"

enum { PUPIL, SENTRY };

static bool has_left_base(const ty_frame *frame) {
    return ty_grid_tile(&frame->level->map, ctf_state_of(frame->state)->players[PUPIL].at) ==
           CTF_GROUND;
}

static bool has_the_flag(const ty_frame *frame) {
    return ctf_state_of(frame->state)->flags[CTF_BLUE].carrier == PUPIL;
}

static bool has_cleared_the_gap(const ty_frame *frame) {
    const ty_point gap = {5, 2};
    return !ctf_square_at(frame, gap).has_mine;
}

static bool has_downed_the_sentry(const ty_frame *frame) {
    return !ctf_alive(ctf_state_of(frame->state), SENTRY) || has_the_flag(frame);
}

static bool has_won(const ty_frame *frame) { return frame->state->result == ty_win_for(CTF_RED); }

static const ty_lesson LESSONS[] = {
    {"You are red. Leave your base with {up}, {down}, {left} and {right}.", has_left_base},
    {"A mine blocks the gap. Stop two squares from it, outside its blast, and shoot with {a}.",
     has_cleared_the_gap},
    {"Get the blue sentry inside your range, and shoot with {a} until he is down. {b} lays a mine.",
     has_downed_the_sentry},
    {"Stand on the blue flag and take it with {c}.", has_the_flag},
    {"Carry it to your base, and drop it there with {c}.", has_won},
    {0}};

const ty_tutorial ty_ctf_tutorial = {.level = "game: ctf\n"
                                              "name: First raid\n"
                                              "max_ticks: 6000\n"
                                              "respawn: 15\n"
                                              "red_spawns: 0,2\n"
                                              "blue_spawns: 9,2\n"
                                              "red_flag: 2,0\n"
                                              "blue_flag: 8,4\n"
                                              "mines: 5,2\n"
                                              "food: 3,4\n"
                                              "map:\n"
                                              ".....#.....\n"
                                              "rr...#...bb\n"
                                              "rr.......bb\n"
                                              "rr...#...bb\n"
                                              ".....#.....\n",
                                     .lessons = LESSONS};
