/* A shrunk failure, put into words for the student. */
#ifndef TY_COURSE_EXERCISE_FAILURE_H
#define TY_COURSE_EXERCISE_FAILURE_H

#include "course/exercise/judge.h"

/* Appends the level, the lines, the board before the last one, what was wrong, the rule or some
 * advice, and the program's log. It is safe for a terminal. */
void ty_failure_explain(const ty_case *one, const ty_judgement *judgement, ty_text *out);
/* Appends the "failure" member of a stage. */
void ty_failure_write_json(const ty_case *one, const ty_judgement *judgement, ty_text *out);

#endif
