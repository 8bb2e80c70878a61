/* A first day's plumbing, a lesson at a time. One saboteur makes one hole, and then rests. */
#include "games/pipes/view/view.h"

/* The level's elements and pipes, in its order. */
enum { SPRING, NORTH_PUMP, SOUTH_PUMP, CITY };
enum { NORTH_FEED, NORTH_MAIN, SOUTH_FEED, SPARE };
enum { PUPIL, VANDAL };

static const pipes_pipe *pipe_of(const ty_frame *frame, int pipe) {
    return &pipes_in(pipes_state_of(frame->state))[pipe];
}

static bool hole_was_made(const ty_frame *frame) {
    return pipes_state_of(frame->state)->round > 1 || pipe_of(frame, NORTH_FEED)->leaking;
}

static bool hole_is_mended(const ty_frame *frame) { return !pipe_of(frame, NORTH_FEED)->leaking; }

static bool holds_the_spare(const ty_frame *frame) {
    return pipe_of(frame, SPARE)->holder == PUPIL || !pipes_has_free_end(pipe_of(frame, SPARE));
}

static bool spare_is_attached(const ty_frame *frame) {
    return pipes_other_end(pipe_of(frame, SPARE), SOUTH_PUMP) == CITY;
}

static bool south_is_directed(const ty_frame *frame) {
    const pipes_element *pump = &pipes_state_of(frame->state)->elements[SOUTH_PUMP];
    return pump->in == SOUTH_FEED && pump->out == SPARE;
}

static ty_action other_move(const ty_level *level, const ty_state *game, int seat) {
    const pipes_state *state = pipes_state_of(game);
    const ty_action onto = {{pipes_move(PIPES_MOVE, pipes_place_of(NORTH_FEED), 0)}};
    const ty_action puncture = {{PIPES_PUNCTURE}};
    const ty_action home = {{pipes_move(PIPES_MOVE, SPRING, 0)}};
    if (seat == VANDAL) {
        if (state->round == 1 && !ty_refusal(level, game, seat, puncture))
            return puncture;
        if (!ty_refusal(level, game, seat, home))
            return home;
        if (state->round == 1 && !pipes_in(state)[NORTH_FEED].leaking &&
            !ty_refusal(level, game, seat, onto))
            return onto;
    }
    return ty_idle_action(level, game, seat);
}

static const ty_lesson LESSONS[] = {
    {"You are plumber1. Walk to the pump North, then end the turn. Click or tap an action, or pick "
     "it with {up} and {down} and press {a}.",
     hole_was_made},
    {"Saboteurs score what spills from the hole in pipe a. Walk onto it and repair it. In real "
     "games, a turn begun on a pipe must end elsewhere.",
     hole_is_mended},
    {"Two lines beat one. Walk to the pump South, and grab the loose end of the pipe d.",
     holds_the_spare},
    {"Carry that end round by the spring and North to the City, and attach it there.",
     spare_is_attached},
    {"A pump fills only its output. Walk along d to South, and redirect it: in by c, out by d.",
     south_is_directed},
    {0}};

const ty_tutorial ty_pipes_tutorial = {.level = "game: pipes\n"
                                                "name: First day\n"
                                                "rounds: 99\n"
                                                "actions: 4\n"
                                                "no_camping: off\n"
                                                "break_percent: 0\n"
                                                "pipe_every: 0\n"
                                                "pump_every: 0\n"
                                                "spring: Spring at 0,2 ports 2\n"
                                                "pump: North at 3,0 ports 2 in a out b\n"
                                                "pump: South at 3,4 in c\n"
                                                "cistern: City at 6,2\n"
                                                "pipe: a Spring North\n"
                                                "pipe: b North City\n"
                                                "pipe: c Spring South\n"
                                                "pipe: d South -\n"
                                                "plumbers: City City\n"
                                                "saboteurs: Spring Spring\n",
                                       .lessons = LESSONS,
                                       .other_move = other_move};
