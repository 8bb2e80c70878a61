/* The presentation table: how a game looks, sounds and is controlled. */
#ifndef TILEYARD_VIEW_H
#define TILEYARD_VIEW_H

#include "tileyard/scene.h"
#include "tileyard/state.h"

/* What a person presses, after key bindings. The first four equal the directions. */
typedef enum ty_button {
    TY_BUTTON_UP,
    TY_BUTTON_DOWN,
    TY_BUTTON_LEFT,
    TY_BUTTON_RIGHT,
    TY_BUTTON_A,
    TY_BUTTON_B,
    TY_BUTTON_C,
    TY_BUTTON_D,
    TY_BUTTON_E,
    TY_BUTTON_COUNT
} ty_button;

/* Everything that a view may show. Only `level` and `state` are required; zero the rest. */
typedef struct ty_frame {
    const ty_level *level;
    const ty_state *state;
    const ty_state *before;  /* the state before the last step, or NULL for no animation */
    const ty_events *events; /* that step's, or NULL */
    float since_step_ms;
    float step_ms; /* how long movement should take; 0 for the view's own pace */
    double clock_ms;
    const ty_theme *theme; /* NULL for the usual one */
    bool reduced_motion;   /* no animation at all */
    bool miniature;        /* the board alone: no read-outs and no regions */
    bool touch;            /* show on-screen controls */
    ty_seats people;       /* the seats played at this screen: they get previews and regions */
    const char *players[TY_MAX_SEATS];                    /* who sits where, or NULL */
    const char *key_names[TY_MAX_SEATS][TY_BUTTON_COUNT]; /* for prompts, or NULL */
    ty_action pending[TY_MAX_SEATS]; /* in a simultaneous game, the orders given this tick */
    const ty_turn *hint;             /* advice to show, or NULL */
    const ty_json *marks;            /* a bot's "marks" to draw, or NULL */
    int focus, hover;                /* region ids, or 0 */
    int cursor[TY_MAX_SEATS];        /* the view's own memory between inputs; see ty_intent */
} ty_frame;

/* When a drawn frame needs drawing again without any input. */
typedef enum ty_motion {
    TY_STILL,
    TY_AMBIENT, /* flames flicker and water flows: welcome, but it may stop when the user is idle */
    TY_MOVING   /* a step is being animated */
} ty_motion;

/* A view's answer to an input. */
typedef struct ty_intent {
    enum {
        TY_INTENT_NONE, /* not handled: directions then move the focus, and A activates it */
        TY_INTENT_MOVE, /* ask for `move` in `slot`; the app refuses it if it is illegal */
        TY_INTENT_REFUSED,
        TY_INTENT_HANDLED /* only `cursor` or `focus` changed */
    } kind;
    int slot;
    ty_move move;
    const char *reason; /* for TY_INTENT_REFUSED */
    int cursor;         /* always the seat's next `cursor` */
    int focus;          /* a region to focus, or 0 to leave it */
} ty_intent;

/* An event as the log, the speakers and a replay's timeline take it. */
typedef struct ty_event_text {
    char text[160]; /* empty if it is not worth a line */
    ty_sound sound;
    bool notable; /* mark it on the timeline */
} ty_event_text;

typedef struct ty_lesson {
    const char *text; /* {up}, {down}, {left}, {right} and {a} to {e} stand for the bound keys */
    bool (*done)(const ty_frame *frame); /* asked after each step */
} ty_lesson;

/* The person has seat 0; the others do nothing, unless `other_move` says what. */
typedef struct ty_tutorial {
    const char *level;        /* the text of a level file */
    const ty_lesson *lessons; /* ends with a NULL text */
    ty_action (*other_move)(const ty_level *level, const ty_state *state, int seat);
} ty_tutorial;

/* For a game whose first step is chosen beforehand and kept between games. The game then has a
 * start menu (`label`, play, exit) and a workshop screen. */
typedef struct ty_workshop {
    const char *title, *label;
    ty_move initial;
    /* Shapes or cells, as the scene is. Each region's move is the whole new choice. With
     * `frame->miniature` it only pictures the choice, for the start menu. */
    ty_motion (*draw)(const ty_frame *frame, ty_move chosen, ty_scene *scene, ty_box box);
} ty_workshop;

typedef struct ty_view {
    ty_colour accent;
    const char *rules;                          /* for the help overlay: short paragraphs */
    const char *button_labels[TY_BUTTON_COUNT]; /* NULL where a button is unused */
    bool fills_window; /* the board is the whole of a square window, with read-outs over its edge */
    const char *tick_option; /* the option with a live tick's length in ms; NULL for turns */

    /* The board with its read-outs, within a box of any shape. */
    ty_motion (*draw)(const ty_frame *frame, ty_scene *scene, ty_box box);
    /* The same in cells. It scrolls where the box is too small. */
    void (*print)(const ty_frame *frame, ty_scene *scene, ty_box box);
    /* The cells that `print` needs to show everything. */
    ty_point (*print_size)(const ty_frame *frame);

    /* A button pressed for a seat that may act. */
    ty_intent (*press)(const ty_frame *frame, int seat, ty_button button);
    /* Optional: a click on one of the view's regions that carries no move. */
    ty_intent (*click)(const ty_frame *frame, int seat, int region);
    /* Optional: fills the slots that a person left empty, while the setting is on. */
    ty_action (*assist)(const ty_frame *frame, int seat, ty_action action);
    const char *assist_label;

    /* Optional. `event_text` is zeroed. */
    void (*tell)(const ty_frame *frame, const ty_event *event, ty_event_text *event_text);
    /* Optional: whether an event from a room's server, whose seat is one or -1, is safe to draw and
     * tell. Without it, a game in a room shows no events. */
    bool (*can_show)(const ty_frame *frame, const ty_event *event);
    /* The position in a sentence; once there is a result, how it ended. */
    void (*summarise)(const ty_frame *frame, ty_text *out);

    const ty_tutorial *tutorial;      /* optional */
    const ty_workshop *workshop;      /* optional */
    const struct ty_editing *editing; /* optional; edit.h */
} ty_view;

/* The whole board as plain ASCII lines. */
void ty_view_write(const ty_view *view, const ty_level *level, const ty_state *state, ty_text *out);

#endif
