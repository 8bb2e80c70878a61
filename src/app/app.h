/* The whole interactive program without a platform: inputs go in; a scene and requests come out.
 * The window, the terminal and the browser each run this loop:
 *
 *     ty_app_input for each input, then ty_app_advance
 *     carry out each ty_app_next_request, handing answers back as inputs
 *     ty_app_draw and paint, if ty_app_needs_drawing
 *     sleep until an input or ty_app_wake_time
 */
#ifndef TY_APP_APP_H
#define TY_APP_APP_H

#include "tileyard/import.h"
#include "tileyard/view.h"

/* A key is its lower-case code point, or one of these. */
typedef enum ty_keycode {
    TY_KEY_BACKSPACE = 8,
    TY_KEY_TAB = 9,
    TY_KEY_ENTER = 13,
    TY_KEY_ESCAPE = 27,
    TY_KEY_SPACE = 32,
    TY_KEY_DELETE = 127,
    TY_KEY_UP = 0x110000,
    TY_KEY_DOWN,
    TY_KEY_LEFT,
    TY_KEY_RIGHT,
    TY_KEY_HOME,
    TY_KEY_END,
    TY_KEY_PAGE_UP,
    TY_KEY_PAGE_DOWN,
    TY_KEY_F1,                /* F2 to F12 follow */
    TY_KEY_PAD_UP = 0x110100, /* the cross and the left stick */
    TY_KEY_PAD_DOWN,
    TY_KEY_PAD_LEFT,
    TY_KEY_PAD_RIGHT,
    TY_KEY_PAD_A,
    TY_KEY_PAD_B,
    TY_KEY_PAD_X,
    TY_KEY_PAD_Y,
    TY_KEY_PAD_L,
    TY_KEY_PAD_R,
    TY_KEY_PAD_BACK,
    TY_KEY_PAD_START
} ty_keycode;

typedef enum ty_input_kind {
    TY_INPUT_KEY_DOWN, /* key, shift, control, pad. Never a repeat, where keys report going up */
    TY_INPUT_KEY_UP,   /* key, pad */
    TY_INPUT_TEXT,     /* data: typed or pasted UTF-8, after the key that made it */
    TY_INPUT_POINTER_MOVE, /* x, y, finger */
    TY_INPUT_POINTER_DOWN, /* x, y, finger, secondary */
    TY_INPUT_POINTER_UP,   /* the same; with a negative x if the system took the touch away */
    TY_INPUT_WHEEL,        /* y: lines down; shift, control */
    TY_INPUT_FOCUS,        /* id: a screen reader moved to a region */
    TY_INPUT_ACTIVATE,     /* id: it pressed one */
    TY_INPUT_BLUR,         /* the window lost the keyboard, so no key is held */
    TY_INPUT_REDRAW,       /* the size changed, or the picture was lost */
    TY_INPUT_CLOSE,        /* the user closes the window; the app answers with TY_REQUEST_QUIT */
    TY_INPUT_BACK,         /* a browser's Back button: one screen back */
    TY_INPUT_OPEN,    /* name, status, data: a level or replay was dropped, picked or linked to */
    TY_INPUT_ANSWER,  /* id, status, data: the outcome of a request with a nonzero id */
    TY_INPUT_CHANGED, /* id, data: a watched file's new contents */
    TY_INPUT_MESSAGE, /* id, data: from a connection, or a line from a bot */
    TY_INPUT_ENDED    /* id, data: a connection or a bot is gone, and why */
} ty_input_kind;

typedef enum ty_answer_status {
    TY_ANSWER_OK,
    TY_ANSWER_MISSING, /* no such file */
    TY_ANSWER_FAILED   /* `data` says why */
} ty_answer_status;

typedef struct ty_input {
    ty_input_kind kind;
    int key;
    int pad; /* which gamepad, from 0 */
    bool shift, control, secondary;
    float x, y;
    int id;
    ty_answer_status status;
    const char *name;
    ty_span data;  /* borrowed for the call */
    int finger;    /* 0 for the mouse; else the same number from landing to lifting */
    double age_ms; /* how long ago the pointer did it, if the platform knows */
} ty_input;

/* A file's `name` is "config:PATH", "data:PATH" or "state:PATH" within Tileyard's XDG folders (or
 * the browser's storage), or "file:PATH" for any other. Requests are carried out in order. */
typedef enum ty_request_kind {
    TY_REQUEST_READ,       /* name; the answer has the bytes; value 1: it will be written back */
    TY_REQUEST_LIST,       /* name of a folder; the answer has a file name a line, sorted */
    TY_REQUEST_WRITE,      /* name, data: atomically, making its folders */
    TY_REQUEST_APPEND,     /* name, data; value 1: a file that is gone is missing, and not made */
    TY_REQUEST_SET_ASIDE,  /* name: renames it to an unused name, which the answer has */
    TY_REQUEST_REMOVE,     /* name */
    TY_REQUEST_WATCH,      /* name, until another is asked for; an empty name stops */
    TY_REQUEST_PICK_FILE,  /* let the user choose a file, for TY_INPUT_OPEN (browser) */
    TY_REQUEST_DOWNLOAD,   /* name (plain), data: hand the user a file; the answer says where */
    TY_REQUEST_SHARE,      /* name (plain), data: copy a link that opens this file (browser) */
    TY_REQUEST_COPY,       /* data: to the clipboard */
    TY_REQUEST_SOUND,      /* value: a ty_sound; amount: the volume, 0 to 100 */
    TY_REQUEST_FULLSCREEN, /* value: 0 or 1 */
    TY_REQUEST_SQUARE,     /* value: 1 makes the window square, 0 usual, unless the user sized it */
    TY_REQUEST_TITLE,   /* data; and name, unless it is empty: a URL for a browser's address bar */
    TY_REQUEST_DEPTH,   /* value: the screens that Back can close; amount: 1 at the main menu
                           (browser) */
    TY_REQUEST_CONNECT, /* name: a ws:// or wss:// URL; answered once it is open */
    TY_REQUEST_START_BOT, /* name: an outside bot; data: its start message; answered once it runs */
    TY_REQUEST_SEND,      /* data: one message, to the connection or bot with this id */
    TY_REQUEST_HANG_UP,   /* ends the connection or bot with this id */
    TY_REQUEST_QUIT
} ty_request_kind;

typedef struct ty_request {
    ty_request_kind kind;
    int id; /* repeated in the answer; 0 wants none */
    const char *name;
    ty_span data;
    int value, amount;
} ty_request;

typedef enum ty_app_mode {
    TY_START_MENU,
    TY_START_PLAY,   /* game, text (a level, overrides applied), seed, players */
    TY_START_REPLAY, /* text */
    TY_START_EDIT, /* path, level_name for errors, and text unless the file is new; game if it is */
    TY_START_JOIN  /* url; players[0] may name an outside bot to seat */
} ty_app_mode;

/* Like ty_import_level, for all the formats that a platform has libraries for. `name` is the
 * request's name of the file that the bytes came from, or NULL. */
typedef ty_level *ty_level_reader(const ty_import *import, const char *name, ty_span bytes,
                                  ty_error *error);

/* The app copies what it needs. */
typedef struct ty_app_config {
    ty_app_mode mode;
    const ty_game *game;
    ty_span text;
    const char *path;             /* the file that `text` came from, as a request's name, or NULL */
    const char *level_name;       /* if the level was chosen by name or by default, else NULL */
    bool default_level;           /* the user asked for no level in particular */
    const char *const *overrides; /* NULL-ended "KEY=VALUE", to apply again on a reload; or NULL */
    const char *legend;           /* likewise, as for --legend; or NULL */
    const char *encoding;         /* likewise, as for --encoding; the platform converts */
    const char *url;
    uint64_t seed;
    const char *players[TY_MAX_SEATS]; /* "human", a bot, or NULL for the default */
    uint64_t entropy;                  /* the source of fresh seeds */

    /* What the platform is and can do. */
    bool in_cells, ascii;
    bool reports_key_up; /* then the app repeats held keys itself */
    bool touch, in_browser, can_connect, can_run_bots;
    ty_measure *measure;
    void *measure_context;
    /* The calendar, in milliseconds since 1970, and such a time in the user's words. Or NULL. */
    double (*date_ms)(void);
    void (*describe_date)(double date_ms, char *out, size_t size);
    ty_level_reader *read_level; /* NULL if it has none */
} ty_app_config;

typedef struct ty_app ty_app;

ty_app *ty_app_new(const ty_app_config *config, ty_error *error);
void ty_app_free(ty_app *app);

/* Times are milliseconds on any steady clock. */
void ty_app_input(ty_app *app, const ty_input *input, double now_ms);
/* Runs the clocks, and one slice of any thinking. */
void ty_app_advance(ty_app *app, double now_ms);
/* When to call ty_app_advance if no input comes; negative for never. */
double ty_app_wake_time(const ty_app *app);
/* False if there is none. Its strings last until the next call of this function. */
bool ty_app_next_request(ty_app *app, ty_request *request);

bool ty_app_needs_drawing(const ty_app *app);
/* The size is in points or cells. The scene lasts until the next call. */
const ty_scene *ty_app_draw(ty_app *app, float width, float height, double now_ms);
/* The id of the region with the keyboard's focus, or 0. */
int ty_app_focus(const ty_app *app);

#endif
