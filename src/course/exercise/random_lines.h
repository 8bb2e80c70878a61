/* Random play that is steered towards the rules that a case has used least. */
#ifndef TY_COURSE_EXERCISE_RANDOM_LINES_H
#define TY_COURSE_EXERCISE_RANDOM_LINES_H

#include "course/exercise/case.h"

/* Adds up to `count` lines. It stops early when the game ends, or when nothing happens any more. */
void ty_case_add_random_lines(ty_case *one, int count, ty_rng *rng);

#endif
