/* A first rescue, a lesson at a time; then the cheap way, the right traction and the right bay. */
#include "games/botmod/view/view.h"

static bool has_driven(const ty_frame *frame) { return ty_find_event(frame, BOTMOD_MOVED, -1); }
static bool has_picked_up(const ty_frame *frame) {
    return ty_find_event(frame, BOTMOD_PICKED_UP, -1);
}
static bool found_no_seat(const ty_frame *frame) {
    return ty_find_event(frame, BOTMOD_NO_SEAT, -1);
}
static bool has_unloaded(const ty_frame *frame) {
    return ty_find_event(frame, BOTMOD_UNLOADED, -1);
}
static bool has_won(const ty_frame *frame) { return frame->state->result == TY_WON; }
static bool has_run_flat(const ty_frame *frame) { return frame->state->result == TY_LOST; }

static const char FIRST_RESCUE[] = "game: botmod\n"
                                   "name: First rescue\n"
                                   "power: 120\n"
                                   "robot: 0,1\n"
                                   "base: 1,3\n"
                                   "people: 2,1 4,1\n"
                                   "map:\n"
                                   "GGRRRRR\n"
                                   "GGGRGRI\n"
                                   "GGGIIII\n"
                                   "GGIIIIG\n"
                                   "GGGGGGG\n";

static const char THE_LAKE[] = "game: botmod\n"
                               "name: The lake\n"
                               "power: 16\n"
                               "robot: 0,0\n"
                               "base: 0,0\n"
                               "people: 5,0\n"
                               "map:\n"
                               "GIIIIG\n"
                               "GGGGGG\n"
                               "RRRRRR\n";

static const char THE_GLACIER[] = "game: botmod\n"
                                  "name: The glacier\n"
                                  "power: 12\n"
                                  "robot: 0,1\n"
                                  "base: 0,1\n"
                                  "people: 5,1\n"
                                  "map:\n"
                                  "IIIIII\n"
                                  "IIIIII\n"
                                  "IIIIII\n";

static const char THE_QUARRY[] = "game: botmod\n"
                                 "name: The quarry\n"
                                 "power: 30\n"
                                 "robot: 0,1\n"
                                 "base: 0,1\n"
                                 "people: 4,1 5,1\n"
                                 "map:\n"
                                 "RRRRRR\n"
                                 "RRRRRR\n"
                                 "RRRRRR\n";

static const ty_lesson LESSONS[] = {
    {"{keys:Drive with {up}, {down}, {left} and {right}.}{touch:Swipe to drive.} The numbers are "
     "each move's price in power.",
     has_driven},
    {"Drive onto a stranded person to pick them up.{mouse: Or click them.}{touch: Or tap them, "
     "then Go.}",
     has_picked_up},
    {"Try to pick up the other one too. This robot's small bay has only one seat.", found_no_seat,
     has_unloaded},
    {"Bring your passenger to the tent at base camp.", has_unloaded},
    {"Fetch the other one. You win when everyone is at the camp.", has_won},
    {"Drive straight over the lake to the person and back, and watch your power.", has_run_flat,
     .level = THE_LAKE},
    {"Without power, you lose. Wheels pay 3 for ice and 1 for grass, so this time go round the "
     "lake.",
     has_won, .level = THE_LAKE},
    {"Choose the traction that suits this land, and build the robot. Then make the rescue.",
     has_won, .level = THE_GLACIER, .unassisted = true},
    {"A larger bay costs more a move, but saves trips. Build for one trip. Your last power is "
     "enough "
     "to get home.",
     has_won, .level = THE_QUARRY, .unassisted = true},
    {0}};

const ty_tutorial ty_botmod_tutorial = {FIRST_RESCUE, LESSONS};
