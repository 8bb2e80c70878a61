/* A first rescue, a lesson at a time. It can be won with any build. */
#include "games/botmod/view/view.h"

static bool has_driven(const ty_frame *frame) { return botmod_state_of(frame->state)->spent > 0; }

static bool has_picked_up(const ty_frame *frame) {
    const botmod_state *state = botmod_state_of(frame->state);
    return state->passengers + state->rescued > 0;
}

static bool has_unloaded(const ty_frame *frame) {
    return botmod_state_of(frame->state)->rescued > 0;
}

static bool has_won(const ty_frame *frame) { return frame->state->result == TY_WON; }

static const ty_lesson LESSONS[] = {
    {"Drive with {up}, {down}, {left} and {right}. The numbers are each move's price in power.",
     has_driven},
    {"Drive onto a stranded person to pick them up.", has_picked_up},
    {"Bring them to the tent at base camp. The bay has only so many seats.", has_unloaded},
    {"Fetch the other one. The way round over grass can cost less than the way across the ice.",
     has_won},
    {0}};

const ty_tutorial ty_botmod_tutorial = {.level = "game: botmod\n"
                                                 "name: First rescue\n"
                                                 "power: 120\n"
                                                 "robot: 0,1\n"
                                                 "base: 1,3\n"
                                                 "people: 2,1 6,3\n"
                                                 "map:\n"
                                                 "GGRRRRR\n"
                                                 "GGGRRRI\n"
                                                 "GGGIIII\n"
                                                 "GGIIIIG\n"
                                                 "GGGGGGG\n",
                                        .lessons = LESSONS};
