/* What the parts of the store share. */
#ifndef TY_APP_STORE_STATE_H
#define TY_APP_STORE_STATE_H

#include "app/app_state.h"
#include "app/store/library.h"
#include "app/store/progress.h"
#include "app/store/replays.h"
#include "app/store/saves.h"
#include "app/store/store.h"

/* A JSON file that every window and tab shares. It is read again before each write, and the changes
 * made here are merged with it, so that no window undoes another's. */
typedef struct ty_shared_file {
    const char *name;
    const char *what;                                  /* for messages: "settings file" */
    void (*merge)(ty_app *app, const ty_json *stored); /* takes what has not been changed here */
    void (*write)(ty_app *app, ty_text *out);          /* appends the members of the object */
    void (*written)(ty_app *app);                      /* the changes made here are safe */

    ty_app *app;
    enum {
        TY_FILE_UNREAD,
        TY_FILE_USABLE,
        TY_FILE_PROTECTED /* it holds something that we couldn't read, and mustn't overwrite */
    } access;
    bool changed; /* here, and not yet in the file */
    char damage[TY_NAME_SIZE];
} ty_shared_file;

/* Reads and merges the file, and then writes it if anything has `changed`. */
void ty_shared_file_sync(ty_shared_file *file);
/* Takes the answer to any write. A run of failures is reported once. True if it worked. */
bool ty_store_note_write(ty_app *app, const ty_input *answer);
/* Reports the answer to setting a damaged file aside. */
void ty_store_note_damage(ty_app *app, const char *what, const char *why, const ty_input *answer);

typedef struct ty_user_progress {
    ty_game_progress games[TY_MOST_GAMES];
    ty_game_progress before[TY_MOST_GAMES]; /* the same, without the changes made here */
    const ty_game *latest; /* whose save is the newest, of those that have no date */
    ty_score *scores;
    int score_count;
} ty_user_progress;

typedef struct ty_saved_list {
    ty_saved *items;
    int count, room;
} ty_saved_list;

typedef struct ty_saves {
    ty_app *app;
    ty_saved_list listed, coming; /* the second replaces the first once all of it has been read */
    int awaited;
    bool left_damaged; /* one couldn't be set aside, and the user has been told */
} ty_saves;

/* A change to the store that takes several requests, and outlasts the screen that wanted it. */
typedef struct ty_store_job {
    struct ty_store_job *next;
    ty_app *app;
    ty_save_version save; /* to be removed */
    ty_text replay;       /* to be kept first, if there is one */
    char replay_name[TY_NAME_SIZE];
    int last_number;
} ty_store_job;

/* NULL if memory ran out. */
ty_store_job *ty_store_job_new(ty_app *app);
void ty_store_job_free(ty_store_job *job);

typedef struct ty_user_level {
    const ty_game *game; /* NULL if the file doesn't say */
    bool in_game_folder;
    bool is_extra; /* it is listed after the campaign, rather than in it or not at all */
    char name[TY_NAME_SIZE], title[TY_NAME_SIZE], path[TY_STORE_NAME_SIZE];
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
    ty_shared_file settings_file, progress_file;
    ty_settings settings_before; /* the app's, without the changes made here */
    bool fullscreen;             /* as the platform was last told */
    bool next_fullscreen;        /* for the next window: the latest choice in any of them */
    bool complained;             /* about a failure to write that still lasts */
    int unreadable;
    ty_user_progress progress;
    ty_saves saves;
    ty_library library;
    ty_text trained[TY_MOST_GAMES];
    ty_store_job *jobs;
} ty_store;

void ty_settings_start(ty_app *app);
void ty_progress_start(ty_app *app);
void ty_user_levels_free(ty_user_levels *own);

#endif
