/* A game on show: it draws a state, animates and sounds each step, and turns the keys and clicks of
 * the people at this screen into legal moves. It plays nothing itself. */
#ifndef TY_APP_UI_DISPLAY_H
#define TY_APP_UI_DISPLAY_H

#include "app/ui/ui.h"

/* A person asks for a legal move. In a simultaneous game it is in `frame.pending[seat]` already,
 * and a move of 0 takes one back. The handler may call ty_display_show. */
typedef void ty_move_handler(void *context, int seat, int slot, ty_move move);

/* A finger, or the mouse, that came down on one of the view's regions. */
typedef struct ty_contact {
    bool down, has_moved;
    bool repeats_a_tap; /* it is the second half of a double tap */
    int finger;
    int screens_opened; /* when it landed: another screen may since have seen it lift */
    ty_region region;
    int handle; /* the id of a handle that it landed on, or 0 */
    ty_spot from, at;
    int button;       /* that it holds, or -1 */
    bool has_ordered; /* that button has given an order since it went down */
    int repeated;     /* the step for which holding on gave a further one, or -1 */
} ty_contact;

enum { TY_MOST_CONTACTS = 4 };

typedef struct ty_display {
    /* The owner may set `people`, `players`, `step_ms`, `miniature`, `hint` and `marks`. */
    ty_frame frame;
    ty_move_handler *on_move;
    void *context;
    bool silent;
    bool unassisted; /* whatever the setting */

    const ty_view *view;
    char news[sizeof((ty_event_text){0}).text]; /* the latest event worth a line */

    /* The display's own. */
    ty_app *app;
    ty_state *state, *before;
    ty_events events;
    double stepped_ms;
    ty_key_name key_names[TY_MAX_SEATS][TY_BUTTON_COUNT];
    struct {
        int key, slot;
    } repeated[TY_MAX_SEATS]; /* the held key behind a pending move, if any */
    ty_text summary;

    ty_proposal proposal; /* `frame.proposal` points here while there is one */
    double next_move_ms;  /* of one that is under way; -1 while its last move awaits its step */
    int moves_played;     /* of that one */
    struct {
        int from, to;
    } unfinished[TY_MAX_SEATS]; /* a confirmed proposal that goes on in the seat's next turn */

    ty_contact contacts[TY_MOST_CONTACTS];
    int held_step; /* the last for which the held buttons were pressed */
    ty_spot last_tap;
    double last_tap_ms;
} ty_display;

/* Shows a copy of the state. The level must outlive the display. NULL if memory ran out. */
ty_display *ty_display_new(ty_app *app, const ty_level *level, const ty_state *state);
void ty_display_free(ty_display *display);

/* Moves on to a copy of `state`, and clears `frame.pending`. With the step's `events` it animates
 * from the state before, and makes their sounds; with NULL it jumps. */
void ty_display_show(ty_display *display, const ty_state *state, const ty_events *events);
/* After a jump: takes the `news` from the events that led to this state, without a sound. */
void ty_display_set_news(ty_display *display, const ty_events *events);
/* Draws it, and handles clicks on it. Give the screen `free_focus`. */
void ty_display_draw(ty_display *display, ty_ui *ui, ty_box box);
/* Call it from the screen's `input`. True if the key or the touch was the game's. */
bool ty_display_input(ty_display *display, const ty_input *input);

/* Call it from the screen's `advance`: it walks on, and repeats what fingers hold. */
void ty_display_advance(ty_display *display);
/* In a move's handler: whether the move carries on a walk that has already begun. */
bool ty_display_is_mid_walk(const ty_display *display);
/* Drops the proposal, and with it whatever was left for later turns. */
void ty_display_cancel(ty_display *display);

/* A seat's pending order in a simultaneous game, with the view's assistance if that is on. */
ty_action ty_display_order(const ty_display *display, int seat);
/* The view's sentence about the position or the result. It lasts until the next call. */
const char *ty_display_summary(ty_display *display);
/* A legal action in a player's words. */
void ty_display_describe(const ty_display *display, ty_action action, ty_text *out);
/* The name of the key that gives a seat a button. */
ty_key_name ty_display_key(const ty_display *display, int seat, ty_button button);

#endif
