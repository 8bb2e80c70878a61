/* A game on show: it draws a state, animates and sounds each step, and turns the keys and clicks of
 * the people at this screen into legal moves. It plays nothing itself. */
#ifndef TY_APP_UI_DISPLAY_H
#define TY_APP_UI_DISPLAY_H

#include "app/ui/ui.h"

/* A person asks for a legal move. In a simultaneous game it is in `frame.pending[seat]` already,
 * and a move of 0 takes one back. The handler may call ty_display_show. */
typedef void ty_move_handler(void *context, int seat, int slot, ty_move move);

typedef struct ty_display {
    /* The owner may set `people`, `players`, `step_ms`, `miniature`, `hint` and `marks`. */
    ty_frame frame;
    ty_move_handler *on_move;
    void *context;
    bool silent;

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
/* Call it from the screen's `input`. True if the key was the game's. */
bool ty_display_input(ty_display *display, const ty_input *input);

/* A seat's pending order in a simultaneous game, with the view's assistance if that is on. */
ty_action ty_display_order(const ty_display *display, int seat);
/* The view's sentence about the position or the result. It lasts until the next call. */
const char *ty_display_summary(ty_display *display);
/* The name of the key that gives a seat a button. */
ty_key_name ty_display_key(const ty_display *display, int seat, ty_button button);

#endif
