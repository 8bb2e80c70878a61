/* How far the user has come, and their best scores. */
#ifndef TY_APP_STORE_PROGRESS_H
#define TY_APP_STORE_PROGRESS_H

#include "app/screen.h"

enum { TY_MOST_STARS = 3 };

typedef struct ty_game_progress {
    char level[TY_NAME_SIZE];  /* the one that Play starts; empty for the first */
    char choice[TY_NAME_SIZE]; /* the workshop's, as an action's text */
    bool tutored;
    int endless_best; /* the most rounds won in a row */
} ty_game_progress;

typedef struct ty_score {
    const ty_game *game;
    char level[TY_NAME_SIZE];
    int64_t level_date; /* when the user last saved that level; a later one starts a new score */
    bool won;
    int stars;
    int best; /* the cost of the best win, or 0 if none counts */
    int par;  /* the least that that game could have cost; 0 where all have the same layout */
} ty_score;

/* After changing it, call ty_progress_changed. */
ty_game_progress *ty_progress_of(ty_app *app, const ty_game *game);
void ty_progress_changed(ty_app *app);

/* NULL if the level has never been won. It lasts until the next input. */
const ty_score *ty_score_of(ty_app *app, const ty_game *game, const char *level);
/* Keeps the better of the old and the new, in each respect. True if that beat an earlier cost. */
bool ty_score_record(ty_app *app, const ty_score *score);
/* When the user last saved a level of their own, or 0. */
int64_t ty_level_date(ty_app *app, const ty_game *game, const char *level);

/* The index of the level that Play starts. */
int ty_campaign_place(ty_app *app, const ty_game *game);
/* Goes on from the level with that index. Winning an earlier level takes nobody back. */
void ty_campaign_move_on(ty_app *app, const ty_game *game, int won);
/* Where each level is harder than the last, the way to it is through the one before. */
bool ty_level_is_locked(ty_app *app, const ty_game *game, int index);
/* The stars won in a game's campaign; `won` gets the number of its levels that have been won. */
int ty_campaign_stars(ty_app *app, const ty_game *game, int *won);

/* The workshop's kept choice, as a legal first move on this level. */
ty_move ty_kept_choice(ty_app *app, const ty_level *level, const ty_state *start);
void ty_keep_choice(ty_app *app, const ty_level *level, ty_move move);

#endif
