/* What the parts of the store share. */
#ifndef TY_APP_STORE_STATE_H
#define TY_APP_STORE_STATE_H

#include "app/app_state.h"
#include "app/store/library.h"
#include "app/store/progress.h"
#include "app/store/saves.h"
#include "app/store/store.h"

/* One of the app's own files. */
typedef struct ty_kept_file {
    ty_app *app;
    char name[TY_NAME_SIZE];
    const char *what; /* for messages: "settings file" */
    enum {
        TY_FILE_AWAITED, /* being read or set aside, so not to be written yet */
        TY_FILE_USABLE,
        TY_FILE_PROTECTED /* it holds something that we couldn't read, and mustn't overwrite */
    } access;
    bool out_of_date; /* the disk lacks the last change */
    bool failing;
    bool held; /* `read` sets it to put off its verdict until ty_kept_accept or _set_aside */
    char damage[TY_NAME_SIZE];
    /* Takes the file's bytes; false, with the reason, has it set aside. */
    bool (*read)(struct ty_kept_file *file, ty_span bytes, ty_error *error);
    /* Appends what the file should hold now; nothing to have it removed. */
    void (*write)(struct ty_kept_file *file, ty_text *out);
} ty_kept_file;

void ty_kept_load(ty_kept_file *file);
void ty_kept_write(ty_kept_file *file);
/* Appends to the file, or writes it afresh if an earlier change never got there. */
void ty_kept_append(ty_kept_file *file, ty_span bytes);
void ty_kept_accept(ty_kept_file *file);
void ty_kept_set_aside(ty_kept_file *file, const char *reason);
/* The root of a JSON file of this format or an older one. A newer one is left alone: that gives
 * NULL with no error. */
ty_json *ty_kept_parse(ty_kept_file *file, ty_span bytes, int format, ty_error *error);

typedef struct ty_progress {
    ty_game_progress games[TY_MOST_GAMES];
    const ty_game *latest;
    ty_score *scores;
    int score_count;
} ty_progress;

typedef struct ty_save {
    ty_kept_file file;
    const ty_game *game;
    ty_text unchecked; /* what was found on disk, until it has been played through */
    ty_text text;
    const ty_match *match; /* the one that `text` is of, at `position`, while it is played */
    int position;
    char description[TY_DESCRIPTION_SIZE]; /* empty if there is nothing to continue */
    char replay_name[TY_NAME_SIZE];        /* set while `finished` waits for its number */
    ty_text finished;
    bool spent; /* the file goes once the replay is safe */
} ty_save;

typedef struct ty_user_level {
    const ty_game *game; /* NULL if the file doesn't say */
    bool in_game_folder;
    bool is_extra; /* it is listed after the campaign, rather than in it or not at all */
    char name[TY_NAME_SIZE], title[TY_NAME_SIZE], path[TY_FILE_NAME_SIZE];
    ty_text text;
} ty_user_level;

typedef struct ty_user_levels {
    ty_user_level *levels;
    int count;
} ty_user_levels;

typedef struct ty_library {
    ty_app *app;
    ty_user_levels own, coming; /* the second replaces the first once all of it has been read */
    int awaited, edition;
} ty_library;

typedef struct ty_store {
    ty_kept_file settings_file, progress_file;
    bool fullscreen; /* as the platform was last told */
    bool complained; /* about a failure to write that still lasts */
    int unreadable;
    ty_progress progress;
    ty_save saves[TY_MOST_GAMES];
    ty_library library;
} ty_store;

void ty_settings_load(ty_app *app);
void ty_progress_load(ty_app *app);
void ty_saves_load(ty_app *app);
void ty_saves_check_one(ty_app *app);
void ty_user_levels_free(ty_user_levels *own);

#endif
