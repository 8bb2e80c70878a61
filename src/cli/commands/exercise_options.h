/* Small things that several verbs of `tileyard exercise` do alike. */
#ifndef TY_CLI_COMMANDS_EXERCISE_OPTIONS_H
#define TY_CLI_COMMANDS_EXERCISE_OPTIONS_H

#include "cli/cli.h"
#include "course/exercise/suite.h"
#include "formats/kinds.h"

extern const ty_file_kind ty_case_input_file, ty_case_output_file;

/* --case-ms, or the usual limit. */
bool ty_cli_case_limit(const ty_arguments *arguments, int *limit_ms, ty_error *error);
/* Tells a teacher, on standard error, of the rules that their options keep out of every case. */
void ty_cli_warn_of_unchecked(const ty_suite *suite);
/* Appends "  tileyard exercise check GAME PROGRAM" with the course's flags, and no line end. */
void ty_cli_add_check_command(ty_text *out, const ty_assignment *assignment, const char *program);

#endif
