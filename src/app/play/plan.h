/* What is to be played: which level, with what seed and options, and by whom. */
#ifndef TY_APP_PLAY_PLAN_H
#define TY_APP_PLAY_PLAN_H

#include "app/store/library.h"
#include "app/store/saves.h"
#include "tileyard/match.h"

#define TY_HUMAN "human"
/* In the browser, the visitor's own JavaScript bot. */
#define TY_PAGE_BOT "page"

enum { TY_PLAYER_SIZE = 512, TY_OVERRIDES_SIZE = 2048, TY_CODE_SIZE = 160 };

typedef enum ty_play_mode {
    TY_PLAY_SINGLE,
    TY_PLAY_CAMPAIGN, /* a win leads to the next level */
    TY_PLAY_ENDLESS,  /* a win leads to a harder generated one */
    TY_PLAY_TUTORIAL,
    TY_PLAY_TEST /* from the editor */
} ty_play_mode;

typedef struct ty_plan {
    const ty_game *game;
    ty_play_mode mode;
    /* The level is a listed one, or is generated from the seed, or else came from a file. */
    char level_name[TY_NAME_SIZE];
    bool is_challenge; /* it passes over a user's level of that name, and sets no record */
    int difficulty;    /* 0 unless it is generated */
    char path[TY_STORE_NAME_SIZE];     /* the file to watch, as a request's name; or empty */
    char overrides[TY_OVERRIDES_SIZE]; /* "KEY=VALUE", each followed by a line end */
    char legend[TY_PLAYER_SIZE];       /* for reading that file again, if it is a foreign grid */
    int round;                         /* of an endless run, from 1 */
    uint64_t seed;
    char players[TY_MAX_SEATS][TY_PLAYER_SIZE]; /* empty for the default */
    int first_to;                               /* the wins that take a series; 0 for the usual */

    /* How it has gone so far. */
    int wins[2]; /* each team's, in the series' earlier games */
    int hints;
    bool shown;                /* "Show me" has been used */
    bool unranked;             /* an endless run that has had help or a second try sets no record */
    ty_save_version continues; /* the save that this game takes the place of, if any */
} ty_plan;

/* The plan for a game's current campaign level, and for a round of an endless run. */
ty_plan ty_plan_campaign(ty_app *app, const ty_game *game);
ty_plan ty_plan_endless(ty_app *app, const ty_game *game, int round);
/* The round after a won one. */
ty_plan ty_plan_next_round(ty_app *app, const ty_plan *plan);
/* The bot that plays a team game's level with that index: its campaign goes up the ladder. */
const char *ty_campaign_bot(const ty_game *game, int index);
/* Whether it has been played without hints and without "Show me". */
bool ty_plan_is_unaided(const ty_plan *plan);
/* Sets the file to watch, unless `path` is NULL or too long. */
void ty_plan_watch(ty_plan *plan, const char *path);
/* Each adds an override. False if there is no room for it. */
bool ty_plan_override(ty_plan *plan, const char *assignment);
bool ty_plan_set_option(ty_plan *plan, int option, int value);
/* Fills the empty seats: the first with a person unless one is seated, the rest with bots. */
void ty_plan_seat_everyone(ty_app *app, ty_plan *plan, const ty_level *level);
ty_seats ty_plan_people(const ty_plan *plan, const ty_level *level);
/* Whether a person starts this game from its workshop's menu. */
bool ty_plan_needs_workshop(const ty_plan *plan);

/* One slice of making a listed or generated plan's level, as for ty_generate_attempt. */
bool ty_plan_make_level(ty_app *app, ty_plan *plan, int attempt, ty_level **level, ty_error *error);
/* A level from a file's bytes, with the plan's overrides. */
ty_level *ty_plan_read_level(const ty_plan *plan, ty_span bytes, ty_error *error);
/* The same for the plan's own file, with its legend, in any format that the platform reads. `notes`
 * may be NULL, as may the plan's game. */
ty_level *ty_plan_read_file(const ty_app *app, const ty_plan *plan, ty_span bytes, ty_text *notes,
                            ty_error *error);
/* A copy of a level, with the plan's overrides. */
ty_level *ty_plan_copy_level(const ty_plan *plan, const ty_level *level, ty_error *error);
/* The plan's file has changed. NULL if the level is the same, or is broken, which it then says. */
ty_level *ty_plan_reread_level(ty_app *app, const ty_plan *plan, const ty_level *level,
                               ty_span bytes);

/* Gives a name to a level whose file has none. */
void ty_name_untitled(ty_level *level, const char *name);

/* A short code for the level, its options and the seed. False for a level that a friend would not
 * have. Reading forgives case, spaces and look-alike letters. */
bool ty_challenge_write(const ty_plan *plan, const ty_level *level, char code[TY_CODE_SIZE]);
bool ty_challenge_read(const char *code, ty_plan *plan, ty_error *error);

#endif
