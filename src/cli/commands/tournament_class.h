/* The flags for a class's roster, which `tournament` and `exercise mark` share. */
#ifndef TY_CLI_COMMANDS_TOURNAMENT_CLASS_H
#define TY_CLI_COMMANDS_TOURNAMENT_CLASS_H

#include "cli/cli.h"
#include "course/report/class_notes.h"

/* clang-format off */
#define TY_ROSTER_FLAGS \
    {"--roster", "FILE", "the course site's list of students; --csv writes it again with marks"}, \
    {"--column", "NAME", "the roster's column to fill, where it has several"}, \
    {"--out-of", "N", "the full mark, if the roster gives none (default 100)"}
/* clang-format on */

/* Reads --roster, before any work is done. Without that flag `roster` is NULL. Release it with
 * ty_roster_free. */
bool ty_cli_roster(const ty_arguments *arguments, ty_roster **roster, ty_error *error);
/* Appends what was set aside and the remarks on the roster, as text or with --json as members of an
 * open object. They have real names, so with --anonymous they go to standard error instead. `book`
 * is NULL without a roster. */
void ty_cli_class_notes(const ty_arguments *arguments, ty_database *store, const ty_gradebook *book,
                        ty_text *out);

#endif
