/* What the text of a replay or a save says of itself, found without playing it through. */
#ifndef TY_APP_STORE_REPLAY_FACTS_H
#define TY_APP_STORE_REPLAY_FACTS_H

#include "tileyard/game.h"

/* The app's tags. */
#define TY_DATE_TAG "date"
#define TY_SCORE_TAG "score"
#define TY_TITLE_TAG "title"
/* A comment in a save, which says how things stand where "LEVEL, step N" would mislead. */
#define TY_STANDING_NOTE "; standing: "

typedef struct ty_replay_facts {
    const ty_game *game; /* NULL if this Tileyard doesn't have it */
    int steps;
    int64_t date; /* 0, or empty, for what it doesn't say */
    char level[TY_NAME_SIZE], title[TY_NAME_SIZE], score[TY_NAME_SIZE], standing[TY_NAME_SIZE];
    uint64_t moves; /* a hash that is the same for two records of one game */
} ty_replay_facts;

/* False if it doesn't start like a replay. */
bool ty_replay_facts_read(ty_span text, ty_replay_facts *facts);
/* Appends the replay under another title. */
void ty_replay_retitle(ty_span text, const char *title, ty_text *out);
/* Whether a line starts like this; if so, that start is cut off. */
bool ty_cut_start(ty_span *line, const char *start);

#endif
