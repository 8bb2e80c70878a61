/* The flags that say how outside bots are run, which match, bot, compare and tournament share. */
#ifndef TY_CLI_COMMANDS_BOT_OPTIONS_H
#define TY_CLI_COMMANDS_BOT_OPTIONS_H

#include "cli/cli.h"

/* clang-format off */
#define TY_LIMIT_FLAGS \
    {"--step-ms", "N", "an outside bot's time for each answer (default 100)"}, \
    {"--start-ms", "N", "its time to start up (default 10000)"}, \
    {"--clock", "cpu|wall", "whether only its CPU time counts, or also the time that it sleeps"}, \
    {"--max-faults", "N", "the fault that forfeits a game (default 10)"}, \
    {"--memory", "MB", "its memory (default 512 in a tournament or sandbox)"}, \
    {"--runtime", "DIR", "a folder, such as a Python environment, for bots to use", true}
#define TY_SANDBOX_FLAG {"--sandbox", NULL, "build and run outside bots as a tournament does"}
#define TY_DEBUG_FLAGS \
    {"--log", NULL, "show what outside bots print, as they print it"}, \
    {"--debug", NULL, "stop all clocks, so that a debugger can attach; implies --log"}
#define TY_JOBS_FLAG {"--jobs", "N", "how many games to play at once (default: one a core)"}
/* clang-format on */

#ifdef TY_HAVE_RUNNER
#include "runner/referee.h"

typedef struct ty_bot_options {
    ty_limits limits;
    ty_sandbox *sandbox; /* open only if one was asked for */
    int jobs;
    bool shows_log;
} ty_bot_options;

typedef enum ty_strictness {
    TY_FRIENDLY, /* the wall clock, and a sandbox only with --sandbox */
    TY_MEASURED, /* likewise, but on the CPU clock */
    TY_OFFICIAL  /* the CPU clock, and a sandbox unless --no-sandbox */
} ty_strictness;

/* Changes the limits that the flags name. */
bool ty_limits_read(ty_limits *limits, const ty_arguments *arguments, ty_error *error);
/* Reads the flags and opens any sandbox. Free the options either way. */
bool ty_bot_options_read(ty_bot_options *options, const ty_arguments *arguments,
                         ty_strictness strictness, ty_error *error);
void ty_bot_options_free(ty_bot_options *options);

/* ty_contender_open, which also prints what a compiler said on standard error. */
bool ty_cli_contender(ty_contender *contender, const ty_game *game, const char *bot,
                      const ty_bot_options *options, ty_error *error);
/* A contest's listener that prints on standard error. */
void ty_cli_show_log(const ty_contender *contender, ty_span text);
/* Appends a space and a word to a command that a user is to type, in quotes if it needs them. */
void ty_cli_add_word(ty_text *command, const char *word);
/* Appends each line of a bot's text after `prefix`, made safe for a terminal. */
void ty_cli_quote(const char *prefix, ty_span text, ty_text *out);

#endif

#endif
