/* Making a failing case as small as it will go, in its script and in its level. */
#ifndef TY_COURSE_EXERCISE_SHRINK_H
#define TY_COURSE_EXERCISE_SHRINK_H

#include "course/exercise/judge.h"

/* Replaces a case and its judgement with smaller ones, on whose last line the program goes wrong.
 * The effort is counted in launches and not in time, so that the outcome can be repeated. */
bool ty_shrink(ty_case *one, ty_judgement *judgement, const ty_tested_program *program,
               int launches, ty_error *error);

#endif
