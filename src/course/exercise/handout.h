/* What a student is given: a starter with no rules in it, the handout, and an example case. */
#ifndef TY_COURSE_EXERCISE_HANDOUT_H
#define TY_COURSE_EXERCISE_HANDOUT_H

#include "course/exercise/assignment.h"

enum { TY_STARTER_FILE, TY_HANDOUT_FILE, TY_EXAMPLE_FILE, TY_HANDOUT_FILES };

/* Start it as {0}, and free it whether or not it could be made. */
typedef struct ty_handout {
    const char *names[TY_HANDOUT_FILES];
    ty_text texts[TY_HANDOUT_FILES];
} ty_handout;

bool ty_handout_make(ty_handout *handout, const ty_assignment *assignment, const char *language,
                     ty_error *error);
void ty_handout_free(ty_handout *handout);

#endif
