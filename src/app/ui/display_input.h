/* The parts of a display that take input. display_touch.c uses display_proposal.c, and both use
 * display_moves.c. */
#ifndef TY_APP_UI_DISPLAY_INPUT_H
#define TY_APP_UI_DISPLAY_INPUT_H

#include "app/ui/display.h"
#include "tileyard/easel.h"

/* display_moves.c */
/* Whether the people here each have their own keys, rather than take turns with all of them. */
bool ty_display_splits_keys(const ty_display *display);
/* The seat that a set of keys or a gamepad plays. The pointer goes with set 0. */
int ty_display_seat_for(const ty_display *display, int set);
/* Each of these tells the person why not, and the last two return whether a move was made. */
bool ty_display_may_act(ty_display *display, int seat);
bool ty_display_ask(ty_display *display, int seat, int slot, ty_move move);
bool ty_display_follow(ty_display *display, int seat, ty_intent intent);

/* display_proposal.c */
/* Shows what pointing from one region to another would do, at one of ty_proposal's stages. */
void ty_display_propose(ty_display *display, int from, int to, int stage);
/* A tap chooses a target, and a second one confirms it. The mouse chose it by hovering. */
void ty_display_tap(ty_display *display, int target);
void ty_display_hover(ty_display *display, int region);
void ty_display_confirm(ty_display *display);
/* The state has changed: by one step, or else by a jump. */
void ty_display_update_proposal(ty_display *display, bool stepped);
void ty_display_advance_proposal(ty_display *display);

/* display_touch.c */
/* True if the input was for one of the view's gestures. */
bool ty_display_touch(ty_display *display, const ty_input *input);
void ty_display_repeat_held(ty_display *display);

#endif
