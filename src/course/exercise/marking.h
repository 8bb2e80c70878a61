/* Checking a whole class. Each student's result is stored as it ends, so a run can be carried on.
 */
#ifndef TY_COURSE_EXERCISE_MARKING_H
#define TY_COURSE_EXERCISE_MARKING_H

#include "course/exercise/suite.h"
#include "course/intake/class.h"
#include "course/store/database.h"

typedef struct ty_marked_student {
    const ty_submission *submission;
    int64_t id; /* of its row in the store */
    /* What `exercise check --json` would print, and that parsed. NULL for one that can't run. */
    ty_text result_text;
    ty_json *result;
    int passed[TY_MAX_STAGES];
    const ty_json *failures[TY_MAX_STAGES]; /* NULL for a stage that passed */
    double score;
} ty_marked_student;

/* Set the first part, leave the rest zeroed, and free it whether or not it could be run. */
typedef struct ty_marking {
    const ty_assignment *assignment;
    ty_database *store;
    ty_intake intake;
    int limit_ms, memory_mb;
    const uint64_t *seed; /* NULL for the secret one that the store keeps */

    ty_class submissions;
    ty_suite suite;
    ty_marked_student *students; /* one for each submission */
    int checked_now;             /* the others were stored earlier, or can't run */
} ty_marking;

/* If it returns true, every student has their mark, and all of them met the same cases. */
bool ty_marking_run(ty_marking *marking, ty_error *error);
void ty_marking_free(ty_marking *marking);

#endif
