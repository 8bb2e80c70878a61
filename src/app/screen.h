/* The stack of screens, and what the app does for them: requests, clocks, toasts and dialogs.
 *
 * A screen is a struct whose first member is a ty_screen, and a table of its functions:
 *
 *     typedef struct about { ty_screen screen; int presses; } about;
 *
 *     static void draw(ty_screen *screen, ty_ui *ui) {
 *         ty_box rest = ty_ui_page(ui, "About", TY_PAGE_NARROW);
 *         if (ty_ui_button(ui, 1, ty_ui_take_rows(ui, &rest, 1), "Press me"))
 *             ((about *)screen)->presses++;
 *     }
 *
 *     static const ty_screen_kind kind = {.name = "about", .size = sizeof(about), .draw = draw};
 *     about *self = ty_screen_push(app, &kind);
 */
#ifndef TY_APP_SCREEN_H
#define TY_APP_SCREEN_H

#include "app/app.h"
#include "app/settings.h"
#include "app/words.h"

typedef struct ty_screen ty_screen;
typedef struct ty_ui ty_ui;

/* Only `name` and `size` are required. */
typedef struct ty_screen_kind {
    const char *name;
    size_t size;
    bool overlay;    /* the screen below shows through, dimmed */
    bool free_focus; /* no widget takes the focus unasked: for screens that use the keys directly */
    /* Lays out the widgets and acts on what they return. It also runs unseen, once for each input
     * that a widget takes, so it must change nothing unless a widget says so. */
    void (*draw)(ty_screen *screen, ty_ui *ui);
    /* Sees keys, text, the pointer and opened files before the widgets; true keeps it from them.
     * A focused text field gets its typing first. */
    bool (*input)(ty_screen *screen, const ty_input *input);
    /* Escape, the gamepad's B, or a page's Back button. Without it the screen closes. */
    void (*back)(ty_screen *screen);
    /* A browser's Back button, for a screen whose `back` only opens its menu. */
    void (*leave)(ty_screen *screen);
    /* Clocks and slices of work, also while covered. Call ty_app_wake_at each time to run again. */
    void (*advance)(ty_screen *screen);
    /* The screen has come to the top again. */
    void (*resume)(ty_screen *screen);
    /* A dialog's outcome: the button's index or TY_CANCELLED, and a prompt's text. */
    void (*chosen)(ty_screen *screen, int tag, int button, const char *text);
    /* The user closes the window. Return false to stay, say to ask about unsaved work first. */
    bool (*may_quit)(ty_screen *screen);
    /* Frees what the screen holds, but not the screen. */
    void (*release)(ty_screen *screen);
} ty_screen_kind;

enum { TY_IDS_A_SCREEN = 0x10000 };

/* What navigation needs to know of a screen that is already open. */
typedef enum ty_screen_purpose {
    TY_SCREEN_OTHER,
    TY_SCREEN_FINDS_FILE, /* it is done with once any file has been opened */
    TY_SCREEN_MAIN_MENU,
    TY_SCREEN_GAME_MENU, /* a game's start menu */
    TY_SCREEN_LEVEL_MENU /* a start menu for just one level */
} ty_screen_purpose;

/* A box whose rows scroll, zeroed at first. */
typedef struct ty_list {
    float offset, height;
    ty_box box;
} ty_list;

struct ty_screen {
    const ty_screen_kind *kind;
    ty_app *app;
    ty_screen_purpose purpose;
    bool square;       /* set it to ask for a square window while this screen shows */
    const char *title; /* set it to a lasting string to name the window; an overlay adds its own */
    ty_screen *owner;  /* set it, and this screen closes when that one does */
    bool multi_touch;  /* set it, and `input` gets every finger rather than only the first */
    int focus;         /* a region's id, or 0; set it with ty_screen_focus */
    ty_list list;      /* for ty_ui_list_begin; a screen with a second list keeps that one itself */

    /* The app's own. */
    ty_screen *below;
    int first_id;
    int caret;        /* in the focused field, in bytes from the end */
    int edited_field; /* one that the on-screen keyboard changed */
    bool closed, reveal_focus;
};

/* Pushes a zeroed screen. If memory ran out it says so in a toast, and returns NULL. */
void *ty_screen_push(ty_app *app, const ty_screen_kind *kind);
/* Closes a screen wherever it is in the stack. Its memory lasts until the current input has been
 * dealt with. Closing the last one ends the program. */
void ty_screen_close(ty_screen *screen);
/* Closes everything that covers the screen. */
void ty_screen_close_above(ty_screen *screen);
/* Closes the screens that it is the `owner` of. */
void ty_screen_close_owned(ty_screen *screen);
void ty_screen_close_all(ty_app *app);
void ty_screen_close_for(ty_app *app, ty_screen_purpose purpose);
bool ty_screen_is_top(const ty_screen *screen);
/* Gives an input to the top screen's `input`. Returns whether it took it. */
bool ty_screen_offer(ty_app *app, const ty_input *input);
/* Gives the focus to one of the screen's widgets, or with 0 to none, and scrolls to it. */
void ty_screen_focus(ty_screen *screen, int widget);
/* The focused widget's id, or 0. */
int ty_screen_focused(const ty_screen *screen);

/* The widget under the pointer, or failing that the focused one. */
int ty_screen_pointed(const ty_screen *screen);

/* What the platform can do. The members that point to text are NULL here. */
const ty_app_config *ty_app_platform(const ty_app *app);
/* After changing them, call ty_settings_changed. */
ty_settings *ty_app_settings(ty_app *app);
double ty_app_now(const ty_app *app);
/* Milliseconds since 1970, for dating what is stored. */
int64_t ty_app_date(const ty_app *app);
/* Adds such a date to a list of words, unless it is 0 or the platform has no calendar. */
void ty_app_add_date(const ty_app *app, int64_t date, ty_text *out);
/* How long it is since the user or a game last did something; 0 until the first frame. */
double ty_app_idle_ms(const ty_app *app);
/* Work that can wait should, until this is true. */
bool ty_app_has_drawn(const ty_app *app);
uint64_t ty_app_fresh_seed(ty_app *app);
/* Asks for `advance` at this time or sooner; 0 means at once. */
void ty_app_wake_at(ty_app *app, double when_ms);
/* Keys, clicks and answers do this by themselves; `advance` and pointer movement don't. */
void ty_app_redraw(ty_app *app);
/* Whether the key being handled is a repeat of a held one. */
bool ty_app_is_repeat(const ty_app *app);
/* Whether a gamepad has been used since the program started. */
bool ty_app_has_pad(const ty_app *app);
/* Makes a key that is being held do nothing more, until it is pressed afresh. */
void ty_app_ignore_held_keys(ty_app *app);
void ty_app_sound(ty_app *app, ty_sound sound);
/* The name of a shortcut's key or gamepad button; empty where the user has none at hand. */
ty_key_name ty_shortcut_key(const ty_app *app, ty_shortcut shortcut);
/* Sets what a browser's address bar shows. */
void ty_app_set_address(ty_app *app, const char *url);
/* Asks each screen, and ends the program if all agree. */
void ty_app_try_to_quit(ty_app *app);
/* Ends the program without asking any screen. */
void ty_app_quit(ty_app *app);

/* An answer's words for printf's "%.*s". TY_SPAN would cut off the reason that follows a path. */
#define TY_ANSWER_TEXT(input) (int)(input)->data.length, (input)->data.data

/* Gets the ANSWER to a request, and then any CHANGED, MESSAGE or ENDED that belongs to it. */
typedef void ty_answer_handler(void *context, int tag, const ty_input *input);

/* Queues a copy of a request under a new id, and returns that id (0 if memory ran out). When a
 * screen that is the `context` closes, its answers are dropped and its connections hung up. */
int ty_app_ask(ty_app *app, ty_request request, ty_answer_handler *handler, void *context, int tag);
/* Queues a copy of a request that needs no answer. SEND and HANG_UP carry the connection's id. */
void ty_app_tell(ty_app *app, ty_request request);
/* For a context that is not a screen: call it before freeing the context. */
void ty_app_forget(ty_app *app, const void *context);

typedef enum ty_toast_kind {
    TY_TOAST_NEWS,
    TY_TOAST_TIP,     /* it goes at the next move */
    TY_TOAST_REFUSAL, /* likewise, and is brief, with a sound */
    TY_TOAST_PROBLEM  /* stays longer, and waits its turn rather than be replaced */
} ty_toast_kind;

/* A passing message over whichever screen shows. */
void ty_toast(ty_app *app, ty_toast_kind kind, const char *format, ...) TY_PRINTF(3, 4);
void ty_toast_error(ty_app *app, const ty_error *error);

enum { TY_CANCELLED = -1, TY_DIALOG_BUTTONS = 4, TY_PROMPT_SIZE = 256 };

/* Asks a question, with a NULL-ended list of buttons, of which the first has the focus. The
 * outcome goes to the owner's `chosen`. */
void ty_dialog_open(ty_screen *owner, int tag, const char *title, const char *text,
                    const char *const *buttons);
/* Asks for a line of text. `chosen` gets button 0 and the text, or TY_CANCELLED. */
void ty_prompt_open(ty_screen *owner, int tag, const char *title, const char *text,
                    const char *initial);
/* A message with an OK button. */
void ty_notice_open(ty_app *app, const char *title, const char *text);
void ty_error_notice_open(ty_app *app, const char *title, const ty_error *error);

#endif
