/* What the four verbs of `tileyard exercise` share. */
#ifndef TY_CLI_COMMANDS_EXERCISE_H
#define TY_CLI_COMMANDS_EXERCISE_H

#include "cli/cli.h"
#include "course/exercise/suite.h"

/* Each takes the operands from 2 on as its own, and returns the exit code. */
int ty_exercise_check(const ty_arguments *arguments, const ty_assignment *assignment);
int ty_exercise_mark(const ty_arguments *arguments, const ty_assignment *assignment);
int ty_exercise_new(const ty_arguments *arguments, const ty_assignment *assignment);
int ty_exercise_export(const ty_arguments *arguments, const ty_assignment *assignment);

#endif
