/* An autograder for Gradescope: a zip of a suite's cases, and of the scripts in gradescope/. */
#ifndef TY_COURSE_EXERCISE_GRADESCOPE_H
#define TY_COURSE_EXERCISE_GRADESCOPE_H

#include "course/exercise/suite.h"
#include "formats/kinds.h"

extern const ty_file_kind ty_autograder_file;

/* Appends the zip's bytes. A submission can earn `points`, and has `limit_ms` for each case. */
bool ty_autograder_write(const ty_suite *suite, int points, int limit_ms, ty_text *out,
                         ty_error *error);

#endif
