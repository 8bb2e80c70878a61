/* An outside bot, built and ready to start any number of times. */
#ifndef TY_RUNNER_PROGRAM_H
#define TY_RUNNER_PROGRAM_H

#include "runner/bundle.h"
#include "runner/sandbox.h"
#include "tileyard/network.h"

/* Start it as {0}, and free it whether or not it could be made. */
typedef struct ty_program {
    ty_text command;
    ty_text folder; /* empty for a command line, which runs where the user is */
    const ty_sandbox *sandbox;
    const char *tool; /* its language's own program, such as "node"; NULL if it names its own */
    char game[TY_WEIGHTS_NAME_SIZE]; /* the one that a weights file plays; else empty */
    bool failed_to_build;
    ty_text build_log; /* if so, what the compiler said */
} ty_program;

/* Builds a copy of the bundle in the cache, unless it is already there. The error is TY_BAD_INPUT
 * if the bundle is to blame. `sandbox` may be NULL, and must outlive the program. */
bool ty_program_build(ty_program *program, ty_bundle *bundle, const ty_sandbox *sandbox,
                      ty_error *error);
/* The same for a file, folder, archive or command line that a user named. Outside a sandbox, one
 * that needs no building runs where it lies. */
bool ty_program_open(ty_program *program, const char *bot, const ty_sandbox *sandbox,
                     ty_error *error);
/* Refuses weights for another game. `bot` is what the user named. */
bool ty_program_check_game(const ty_program *program, const char *bot, const char *game,
                           ty_error *error);
void ty_program_free(ty_program *program);

/* Blames this machine if it lacks a language's own program. `tool` may be NULL. */
bool ty_require_tool(const char *tool, const ty_sandbox *sandbox, ty_error *error);
/* Refuses a program whose command begins with a plain word that the shell can't find. */
bool ty_program_check_tool(const ty_program *program, ty_error *error);
ty_launch ty_program_launch(const ty_program *program);
/* Whether ty_program_open would take `bot` for a path or a command, and not for a slip. */
bool ty_names_a_program(const char *bot);

#endif
