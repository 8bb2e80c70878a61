/* What the four verbs of `tileyard exercise` share. */
#ifndef TY_CLI_COMMANDS_EXERCISE_H
#define TY_CLI_COMMANDS_EXERCISE_H

#include "cli/cli.h"
#include "course/exercise/suite.h"

/* Each takes the operands from 2 on as its own. */
typedef bool ty_exercise_verb(const ty_arguments *arguments, const ty_assignment *assignment,
                              ty_cli_result *result, ty_error *error);
ty_exercise_verb ty_exercise_check, ty_exercise_mark, ty_exercise_new, ty_exercise_export;

extern const ty_file_kind ty_case_input_file, ty_case_output_file;

/* Makes the folder for saved cases in the user's cache, and appends its path. */
bool ty_cli_make_cases_folder(ty_text *path, ty_error *error);
/* --case-ms, or the usual limit. */
bool ty_cli_case_limit(const ty_arguments *arguments, int *limit_ms, ty_error *error);
/* Tells a teacher, on standard error, of the rules that their options keep out of every case. */
void ty_cli_warn_of_unchecked(const ty_suite *suite);
/* Appends "  tileyard exercise check GAME PROGRAM" with the course's flags, and no line end. */
void ty_cli_add_check_command(ty_text *out, const ty_assignment *assignment, const char *program);

#endif
