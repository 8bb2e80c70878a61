/* Windows has no sh, so this reads the simple commands that Tileyard and most bots' authors write:
 *
 *     [cd FOLDER &&] [exec] [env] [NAME=VALUE ...] PROGRAM WORD ...        command -v -- PROGRAM
 *
 * Words may have '...', "...", $NAME, ${NAME:-else} and ${NAME:+then}. A backslash is itself,
 * except before a quote. `python3` finds `python` or `py` too, and `cc` finds `gcc` or `clang`.
 * Anything else, such as a pipe or a .bat file, goes to cmd.exe as it is. */
#ifndef TY_SYSTEM_PROCESSES_WINDOWS_COMMAND_H
#define TY_SYSTEM_PROCESSES_WINDOWS_COMMAND_H

#include "system/processes/tree.h"

/* What CreateProcess needs. */
typedef struct ty_windows_command {
    ty_text name;    /* of the program, as it was asked for */
    ty_text program; /* its path; empty if it wasn't found */
    ty_text line, folder;
    ty_text environment; /* a list, as in ty_spawn */
    bool only_asks;      /* it is `command -v`, so nothing is to be run */
} ty_windows_command;

/* False if memory ran out. Free it either way. */
bool ty_windows_command_read(ty_windows_command *command, const ty_spawn *spawn);
void ty_windows_command_free(ty_windows_command *command);

#endif
