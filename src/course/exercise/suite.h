/* All the cases of one run. The same assignment and seed give the same bytes on every machine. */
#ifndef TY_COURSE_EXERCISE_SUITE_H
#define TY_COURSE_EXERCISE_SUITE_H

#include "course/exercise/case.h"

enum { TY_EVERY_STAGE = -1 };

/* Start it as {0}, and free it whether or not it could be made. Threads may share it. */
typedef struct ty_suite {
    const ty_assignment *assignment;
    uint64_t seed;
    ty_case *cases; /* stage by stage */
    int count, room;
    int first[TY_MAX_STAGES], counts[TY_MAX_STAGES]; /* of each stage's cases */
    ty_rule_set unchecked; /* the rules that the course's options keep out of every case */
} ty_suite;

/* Makes the cases of one stage, or of TY_EVERY_STAGE. A stage's cases are the same either way. */
bool ty_suite_make(ty_suite *suite, const ty_assignment *assignment, uint64_t seed, int stage,
                   ty_error *error);
void ty_suite_free(ty_suite *suite);

enum { TY_TURNS = 8 }; /* the ways to turn and mirror a map, of which 0 leaves it as it is */

/* An aimed case, with its words picked by `rng`, or the first ones if that is NULL. It is false if
 * the course's options don't let the whole script be played; the case then has what could be. */
bool ty_aimed_case_make(ty_case *one, const ty_assignment *assignment, int stage,
                        const ty_aimed_case *aimed, int turn, ty_rng *rng);

#endif
