/* The levels on offer: the shipped ones, and the user's own, which replace those of their name. */
#ifndef TY_APP_STORE_LIBRARY_H
#define TY_APP_STORE_LIBRARY_H

#include "app/screen.h"

enum { TY_STORE_NAME_SIZE = 1024 };

typedef struct ty_listed_level {
    char name[TY_NAME_SIZE];       /* the file's, less its ending */
    char title[TY_NAME_SIZE];      /* the level's own */
    char path[TY_STORE_NAME_SIZE]; /* as a request's name; empty for a shipped level */
    ty_span text;                  /* lasts until the next input */
    bool in_campaign;
} ty_listed_level;

/* A game's levels: the campaign in order, then the user's others. False past the last. */
bool ty_library_at(ty_app *app, const ty_game *game, int index, ty_listed_level *level);
int ty_library_count(ty_app *app, const ty_game *game);
/* How many of them make up the campaign. */
int ty_campaign_length(const ty_game *game);
/* The level's index, or -1. */
int ty_library_find(ty_app *app, const ty_game *game, const char *name);
/* Reads the user's folders (data:levels and data:levels/GAME) again. */
void ty_library_refresh(ty_app *app);
/* A number that changes each time that has been done. */
int ty_library_edition(const ty_app *app);

/* Appends a title as a file's name, without an ending. */
void ty_add_file_name(ty_text *out, const char *title);
/* Fills in the `name` and `path` for a level of the user's own. It is never a campaign level's. */
void ty_name_own_level(const ty_game *game, const char *title, ty_listed_level *level);

/* Whether a request's name is of a file outside Tileyard's own folders. */
bool ty_is_on_disk(const char *name);
/* Whether a file is text, but not in Tileyard's own format. */
bool ty_is_foreign(ty_span bytes);
/* A level from a file in any format that the platform reads. `name` may be NULL. */
ty_level *ty_read_level_file(const ty_app *app, const ty_import *import, const char *name,
                             ty_span bytes, ty_error *error);

#endif
