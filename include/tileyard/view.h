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

enum { TY_LONGEST_PROPOSAL = 400 };

/* The ids of the buttons that carry out and drop a proposal. */
enum { TY_CONFIRM_ID = TY_APP_IDS - 1, TY_CANCEL_ID = TY_APP_IDS - 2 };

/* The moves that pointing at something would make, which are shown before any is played. */
typedef struct ty_proposal {
    /* The app's. */
    int from, to; /* region ids: a handle and the target that it is dragged to, or a target twice */
    enum { TY_HOVERED, TY_DRAGGED, TY_CHOSEN, TY_UNDER_WAY } stage;
    ty_spot pointer; /* while it is dragged */

    /* The view's, which start at zero. */
    ty_move moves[TY_LONGEST_PROPOSAL];
    int count;
    int playable; /* how many of them fit in this turn; the rest are proposed again in the next */
    int pace_ms;
    bool harmful;
    bool needs_confirming; /* a click with the mouse only chooses it, as a tap does */
    char price[32];        /* such as "7 moves" */
    char text[256];        /* what would happen or, without moves, why nothing can */
} ty_proposal;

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
    ty_action refused;    /* for a lesson: the moves that the rules refused just before this step */
    const ty_turn *hint;  /* advice to show, or NULL */
    const ty_json *marks; /* a bot's "marks" to draw, or NULL */
    int focus, hover;     /* region ids, or 0 */
    int cursor[TY_MAX_SEATS];    /* the view's own memory between inputs; see ty_intent */
    const ty_proposal *proposal; /* or NULL */
    int par;                     /* the least that a win can cost, or 0 while that is unknown */
    bool held[TY_BUTTON_COUNT];  /* the on-screen buttons that are down */
    bool assisted;               /* the view's `assist` is at work */
    /* Where the person has moved the picture over a TY_TOUCH_PAN region, in fractions of that
     * region; empty if nowhere. While `camera_follows`, only its size counts. */
    ty_box camera;
    bool camera_follows;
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

/* What a seat does in a tutorial while the person plays another. */
typedef ty_action ty_tutor_move(const ty_level *level, const ty_state *state, int seat);

typedef struct ty_lesson {
    /* {up}, {down}, {left}, {right} and {a} to {e} stand for the bound keys or the screen's
     * buttons. Of {keys:...}, {mouse:...} and {touch:...}, only those that the person has are
     * shown. */
    const char *text;
    bool (*done)(const ty_frame *frame);   /* asked after each step */
    bool (*failed)(const ty_frame *frame); /* optional: the lesson's level then starts again */
    /* Optional: it starts afresh on this level, with the next three. Else the last one goes on. */
    const char *level;
    int seat; /* the person's */
    ty_tutor_move *other_move;
    bool unassisted; /* the person does what `assist` or a workshop's kept choice would */
} ty_lesson;

/* The first lesson is played on `level`. The seats that are not the person's do nothing, unless
 * `other_move` says what. */
typedef struct ty_tutorial {
    const char *level;        /* the text of a level file */
    const ty_lesson *lessons; /* ends with a NULL text */
    ty_tutor_move *other_move;
} ty_tutorial;

/* A line of help on a gesture, or the title that an option has on the screen. */
typedef struct ty_phrase {
    const char *subject, *text;
} ty_phrase;

/* For a game whose first step is chosen beforehand and kept between games. The game then has a
 * start menu (`label`, play, exit) and a workshop screen. */
typedef struct ty_workshop {
    const char *title, *label;
    ty_move initial;
    /* Shapes or cells, as the scene is. Each region's move is the whole new choice. With
     * `frame->miniature` it only pictures the choice, for the start menu. `frame->proposal`, once
     * it is known, has the solver's best moves after the choice whose number is its `to`. */
    ty_motion (*draw)(const ty_frame *frame, ty_move chosen, ty_scene *scene, ty_box box);
} ty_workshop;

typedef struct ty_view {
    ty_colour accent;
    const char *rules;                          /* for the help overlay: short paragraphs */
    const char *button_labels[TY_BUTTON_COUNT]; /* NULL where a button is unused */
    /* Optional, and each ends with a NULL subject: the gestures for the help overlay, and the
     * options' titles by their keys. */
    const ty_phrase *touch_help, *mouse_help, *option_titles;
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
    /* Optional, in a game of turns: fills in what pointing at a target would make the seat do. It
     * leaves the proposal empty for an id that is no target's. */
    void (*propose)(const ty_frame *frame, int seat, ty_proposal *proposal);
    /* Optional: fills the slots that a person left empty, while the setting is on. */
    ty_action (*assist)(const ty_frame *frame, int seat, ty_action action);
    const char *assist_label;

    /* Optional. `event_text` is zeroed. */
    void (*tell)(const ty_frame *frame, const ty_event *event, ty_event_text *event_text);
    /* Optional: whether an event from a room's server, whose seat is one or -1, is safe to draw and
     * tell. Without it, a game in a room shows no events. */
    bool (*can_show)(const ty_frame *frame, const ty_event *event);
    /* Optional: a legal action in a player's words, for hints. */
    void (*describe)(const ty_frame *frame, ty_action action, ty_text *out);
    /* The position in a sentence; once there is a result, how it ended. */
    void (*summarise)(const ty_frame *frame, ty_text *out);

    const ty_tutorial *tutorial;      /* optional */
    const ty_workshop *workshop;      /* optional */
    const struct ty_editing *editing; /* optional; edit.h */
} ty_view;

/* The whole board as plain ASCII lines. */
void ty_view_write(const ty_view *view, const ty_level *level, const ty_state *state, ty_text *out);

#endif
