/* A match told in plain text, for when there is no screen to watch it on. */
#ifndef TY_CLI_TRANSCRIPT_H
#define TY_CLI_TRANSCRIPT_H

#include "cli/cli.h"

/* Prints who played, each step, the last board and the ending. When `brief`, only the first few
 * notable events stand for the steps. */
bool ty_cli_print_transcript(ty_match *match, bool brief, ty_error *error);

#endif
