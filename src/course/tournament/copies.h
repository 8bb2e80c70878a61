/* Flags for submissions that may be copies, of one another or of a built-in bot
 * (docs/teachers/copies.md). */
#ifndef TY_COURSE_TOURNAMENT_COPIES_H
#define TY_COURSE_TOURNAMENT_COPIES_H

#include "course/intake/sketch.h"
#include "course/tournament/answers.h"

/* What is known of one submission. Start it as {0}. */
typedef struct ty_suspect {
    const char *name, *hash;
    ty_answers answers;
    bool is_starter;      /* it has next to no code of its own */
    bool calls_built_in;  /* it asks Tileyard's library for a built-in bot, or has one's weights */
    const char *built_in; /* the built-in bot that it plays like, or NULL */
    int built_in_percent;
    bool solves; /* in a solo game it mostly plays the best moves, as others will too */

    /* These are filled in by ty_flag_copies. */
    const ty_sketch *sketch;
    bool makes_moves;
    ty_text flags;
    int flag_count;
} ty_suspect;

/* The percentage of these that a built-in bot gave too, when asked in either of two ways. */
int ty_share_of_moves(const ty_answers *answers, const ty_answers built_in[2]);
/* Writes each one's `flags`. `sketches` has one for each suspect, and `starter` holds the starter's
 * answers or zeros. False if memory ran out. */
bool ty_flag_copies(ty_suspect *suspects, ty_sketch *sketches, int count,
                    const ty_answers *starter);

#endif
