/* --help, the man page and the completions, all made from the commands' tables. */
#ifndef TY_CLI_HELP_H
#define TY_CLI_HELP_H

#include "cli/cli.h"

/* One command's help, or with NULL the overview. */
void ty_write_help(const ty_command *command, ty_text *out);
/* Writes the page for "--man", "--bash" or "--zsh". False for anything else. */
bool ty_write_manual(const char *kind, ty_text *out);

#endif
