/* Which of a roster's students each submission belongs to. Ids come first, and nothing is guessed.
 */
#ifndef TY_COURSE_ROSTER_MATCHING_H
#define TY_COURSE_ROSTER_MATCHING_H

#include "course/roster/roster.h"

/* One submission's result. The first three are as in ty_submission. */
typedef struct ty_mark {
    const char *name, *site_id, *authors;
    bool missing;   /* it isn't final yet, so its cell is left alone */
    double percent; /* 0 for one that can't run */
} ty_mark;

enum { TY_NO_SUBMISSION = -1, TY_SEVERAL_SUBMISSIONS = -2, TY_THEIRS_OR_A_NAMESAKES = -3 };

/* Told of a submission, or a team's member, that gets no row. */
typedef void ty_unmatched_listener(void *context, ty_span name, ty_span id, const char *reason);

/* Gives each of the roster's students the index of their mark, or one of the values above, in
 * an array to release with free(). NULL if memory ran out. `is_shared` is set for each student
 * whose mark is that of someone else in their team. */
int *ty_match_students(const ty_roster *roster, const ty_mark *marks, int count, bool *is_shared,
                       ty_unmatched_listener *unmatched, void *context);

#endif
