/* A file for each thing in progress: a game, or a level in the editor.
 *
 * Only the screen that made a file ever writes to it. One that continues a save makes a file of
 * its own, and then removes the old one unless that has changed. So two windows that go on from one
 * save each keep their game. */
#ifndef TY_APP_STORE_SAVES_H
#define TY_APP_STORE_SAVES_H

#include "app/screen.h"

#define TY_SAVED_GAME_ENDING ".replay"
#define TY_DRAFT_ENDING ".draft"

enum { TY_DESCRIPTION_SIZE = 192, TY_DRAFT_FORMAT = 1 };

/* A file as it was at one time. */
typedef struct ty_save_version {
    char name[TY_NAME_SIZE]; /* as a request's; empty for none */
    uint64_t hash;
} ty_save_version;

ty_save_version ty_save_version_of(const char *name, ty_span bytes);
/* Removes the file, unless it has changed since. */
void ty_save_remove(ty_app *app, const ty_save_version *version);

/* A screen's own file. Start it as {app}, and call ty_app_forget before it goes. */
typedef struct ty_save {
    ty_app *app;
    ty_save_version file;     /* as it was last written whole; it gets its name then */
    ty_save_version replaces; /* removed once the file has been written */
    bool is_behind;           /* a write failed, so nothing may be appended */
    bool is_gone;             /* another window took the file away: write it again */
} ty_save;

void ty_save_write(ty_save *save, const ty_game *game, const char *ending, ty_span bytes);
void ty_save_append(ty_save *save, ty_span bytes);

/* What a list needs to know of a save. */
typedef struct ty_saved {
    ty_save_version version;
    const ty_game *game;
    bool is_draft;
    uint64_t origin; /* of a draft: a hash of the file and the text that the editor opened */
    int64_t date;    /* 0 if it has none */
    char description[TY_DESCRIPTION_SIZE];
} ty_saved;

/* Reads the folder again. */
void ty_saves_refresh(ty_app *app);
/* The saves of a game, or with NULL of all, newest first; NULL past the last. It lasts until the
 * next input. */
const ty_saved *ty_saved_at(const ty_app *app, const ty_game *game, int index);

#endif
