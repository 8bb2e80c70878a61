/* The app's own state, shared by its loop, its input and its widgets. Screens use screen.h. */
#ifndef TY_APP_APP_STATE_H
#define TY_APP_APP_STATE_H

#include "app/screen.h"

enum { TY_MAX_LISTS = 6, TY_MAX_HELD = 8, TY_MAX_TOASTS = 4, TY_TOAST_SIZE = 400 };

/* Where a widget in a list would be if nothing hid it. */
typedef struct ty_place {
    int region;
    ty_box box;
    ty_list *list;
} ty_place;

/* The top screen as it was last laid out. */
typedef struct ty_ui_layout {
    const ty_scene *scene;
    bool stale, resized;
    ty_place *places;
    int place_count, place_room;
    ty_list *lists[TY_MAX_LISTS];
    int list_count;
    ty_cell *under_list; /* the cells as they were when the open list began */
    int under_room;
    ty_box toast_box; /* where the screen wants passing messages; empty for the usual place */
} ty_ui_layout;

typedef struct ty_held_key {
    ty_input input;
    double due_ms; /* -1 until the clocks have run */
} ty_held_key;

typedef struct ty_pointer {
    float x, y;
    int hover, pressed;
    bool down;
    int finger;    /* the one that is down; widgets heed no other */
    ty_list *list; /* the one that it went down in */
    float from_y, from_offset;
    bool scrolling;
} ty_pointer;

typedef struct ty_shown_toast {
    ty_toast_kind kind;
    char text[TY_TOAST_SIZE];
} ty_shown_toast;

typedef struct ty_request_queue {
    struct ty_queued_request *first, *last, *handed_out;
    struct ty_route *routes;
    int last_id;
} ty_request_queue;

struct ty_app {
    ty_app_config platform;
    ty_settings settings;
    struct ty_store *store;
    const struct ty_navigation *navigation;
    ty_rng entropy;
    ty_request_queue requests;

    ty_screen *stack; /* the newest first, closed ones included */
    int screens_opened;
    int depth; /* as a browser was last told */
    bool at_main_menu;
    char title[TY_TOAST_SIZE];
    bool uncovered, square, quitting;

    float width, height;
    ty_scene shown, unseen;
    ty_ui_layout layout;
    bool dirty, drawn;
    double now_ms, wake_ms, frame_due_ms;
    double active_ms;  /* when the user or the game last did something */
    double input_ms;   /* when the platform last reported the user */
    double ambient_ms; /* a clock for decoration, which stands still once all is idle */

    ty_pointer pointer;
    ty_held_key held[TY_MAX_HELD];
    int held_count;
    int repeats; /* how often the key being handled has come in quick succession */
    int last_key;
    double last_key_ms;
    int64_t typed_number; /* the digits so far, for a number widget */
    double typed_ms;
    double ignore_last_key_until_ms;
    bool repeating, using_pad;
    bool has_used_pad;
    bool skip_text; /* the key that made the coming text has had another use */

    ty_shown_toast toasts[TY_MAX_TOASTS];
    int toast_count;
    double toast_ends_ms;
};

/* screen.c */
ty_screen *ty_app_top(const ty_app *app);
void ty_screen_back(ty_screen *screen);
/* Frees the closed screens, and resumes the one that they covered. */
void ty_screens_free_closed(ty_app *app);
/* Gives the window the top screen's title and shape. */
void ty_app_update_window(ty_app *app);

/* app_state.c */
/* Whether decoration should still move. */
bool ty_app_is_lively(const ty_app *app);

/* requests.c */
void ty_app_deliver(ty_app *app, const ty_input *input);
void ty_request_queue_free(ty_request_queue *requests);

/* input.c */
void ty_app_take_input(ty_app *app, const ty_input *input);
void ty_app_repeat_keys(ty_app *app);

/* toasts.c */
void ty_toasts_advance(ty_app *app);
/* Takes down a tip or a refusal, which is out of date once a move has been made. */
void ty_toasts_drop_refusal(ty_app *app);

#endif
