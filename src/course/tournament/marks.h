/* A mark is the share of the starter's lost points that a bot wins back: 0 for the starter, and 100
 * for a bot that wins every game. Games come in sets, and a set holds one seed of each level
 * against each opponent from both sides. Sets are alike and independent, so their spread says how
 * well the mark is known. */
#ifndef TY_COURSE_TOURNAMENT_MARKS_H
#define TY_COURSE_TOURNAMENT_MARKS_H

#include "course/store/database.h"

enum {
    TY_MARK_MARGIN = 5,      /* points either way, 19 times in 20 */
    TY_STARTER_SETS_EACH = 2 /* a mark that rests on N sets uses the starter's first 2N */
};

/* The weighted share of the points that a bot lost in each set, from 0 to 1. Start it as {0}. */
typedef struct ty_losses {
    double *sets;
    int count, room;
} ty_losses;

/* Replaces `losses` with the bot's complete sets, up to the first gap. False if memory ran out. */
bool ty_losses_read(ty_database *store, int64_t bot, int levels, ty_losses *losses);

typedef struct ty_mark_estimate {
    double mark, low, high; /* from 0 to 100, with a 95% interval */
    bool known;             /* to within TY_MARK_MARGIN */
    int sets_wanted;        /* to have played before looking again */
} ty_mark_estimate;

ty_mark_estimate ty_estimate_mark(const ty_losses *own, const ty_losses *starter, int levels);
/* The sets to play before looking for the first time. */
int ty_first_sets(int levels);
double ty_mean_loss(const ty_losses *losses);
/* Whether the starter is seen to lose so little that marks would be mostly chance. */
bool ty_starter_is_too_strong(const ty_losses *starter, int levels);

#endif
