/* Commands and their flags are declared once, for parsing, --help, the man page and completions.
 * A file src/cli/commands/NAME.c defines `ty_command_NAME`. */
#ifndef TY_CLI_CLI_H
#define TY_CLI_CLI_H

#include "formats/kinds.h"
#include "formats/load.h"
#include "tileyard/tileyard.h"

enum { TY_EXIT_INTERRUPTED = 130 };

typedef struct ty_flag {
    const char *name;  /* "--seed" or "-o" */
    const char *value; /* what follows it, such as "N", "FILE" or "window|terminal"; or NULL */
    const char *help;
    bool repeats;
} ty_flag;

/* For a command that reads a user's text file. One that starts a game has it already. */
#define TY_ENCODING_FLAG                                                                           \
    { "--encoding", "NAME", "the encoding of text files that aren't UTF-8, as in windows-1252" }

typedef struct ty_arguments {
    const struct ty_command *command;
    int count;
    const char **operands;
    const char **values; /* a NULL-ended list for each of the command's flags, `room` apart */
    size_t room;
} ty_arguments;

/* What a command leaves for `main` to finish. */
typedef struct ty_cli_result {
    ty_text out;       /* is printed if the command succeeds; ty_cli_print does that sooner */
    int code;          /* the exit code in that case */
    bool lacks_screen; /* ty_cli_launch failed for that reason, and --ui had asked for none */
    const char *if_interrupted; /* if set, is said in place of the error that Ctrl-C causes */
} ty_cli_result;

typedef struct ty_command {
    const char *name;
    const char *operands; /* as in the usage line: "GAME BOT [BOT]" */
    int min_operands, max_operands;
    const char *summary;  /* a few words */
    const char *details;  /* optional paragraphs for `NAME --help` */
    const char *example;  /* whole command lines */
    bool starts_game;     /* it also takes --level, --seed, --set, --legend and --encoding */
    const ty_flag *flags; /* ends with a NULL name, or is NULL */
    bool (*run)(const ty_arguments *arguments, ty_cli_result *result, ty_error *error);
} ty_command;

/* NULL past the last. */
const ty_command *ty_command_at(int index);
const ty_command *ty_find_command(const char *name, ty_error *error);
/* A command whose libraries were missing when this was built; false past the last. */
bool ty_left_out_at(int index, const char **name, const char **needs);
/* A command's own flags and then the shared ones; NULL past the last. */
const ty_flag *ty_command_flag(const ty_command *command, int index);
/* The nameless command: `tileyard` alone. */
extern const ty_command ty_command_menu;

bool ty_flag_given(const ty_arguments *arguments, const char *name);
/* The flag's value, or NULL. */
const char *ty_flag_value(const ty_arguments *arguments, const char *name);
/* A repeated flag's values as a NULL-ended list. */
const char *const *ty_flag_values(const ty_arguments *arguments, const char *name);
/* Leaves `value` as it is if the flag wasn't given. */
bool ty_flag_int(const ty_arguments *arguments, const char *name, int low, int high, int *value,
                 ty_error *error);

/* A user's text, made safe for a terminal. */
typedef struct ty_printable {
    char text[4096];
} ty_printable;
ty_printable ty_printable_of(const char *text);
/* Prints the error on standard error. */
void ty_cli_report(const ty_error *error);
/* Prints the text on standard error, and frees it. */
void ty_cli_tell(ty_text *text);
/* Prints the text on standard output, flushes, and empties it. */
bool ty_cli_print(ty_text *text, ty_error *error);

/* Call one of these for each output before any work starts. They refuse a path that holds a file
 * of another kind, or that leads to a file that any other argument names.
 * The first checks the value of `flag`, if it was given, and also that its folder can be written
 * to. The second checks a path that `flag` leads to, whose folder may be still to make. */
bool ty_cli_check_output(const ty_arguments *arguments, const char *flag, const ty_file_kind *kind,
                         ty_error *error);
bool ty_cli_check_file(const ty_arguments *arguments, const char *flag, const char *path,
                       const ty_file_kind *kind, ty_error *error);
/* Refuses a folder's name that a file has. `purpose` ends the message, as in "for the bot". */
bool ty_cli_check_folder(const char *path, const char *purpose, ty_error *error);
/* Replaces the file with the text, or prints it if `path` is NULL or "-". It empties the text. */
bool ty_cli_write(const char *path, ty_text *text, ty_error *error);
/* Writes the match's replay to the file named by --record, if there is one. */
bool ty_cli_record(const ty_arguments *arguments, const ty_match *match, ty_error *error);

/* The level that --level, --set and --legend ask for. Assumptions go to standard error. `path`,
 * if given, gets the file that was read. */
ty_level *ty_cli_level(const ty_arguments *arguments, const ty_game *game, ty_text *path,
                       ty_error *error);
/* What those flags and --encoding ask of any level. */
ty_level_request ty_cli_level_request(const ty_arguments *arguments, const ty_game *game,
                                      ty_text *notes);
/* ty_cli_level for a level that is named some other way. With no `game`, the file decides. */
ty_level *ty_cli_level_named(const ty_arguments *arguments, const ty_game *game, const char *name,
                             ty_text *path, ty_error *error);
/* The game that --game names, or NULL if the flag wasn't given. */
bool ty_cli_game_flag(const ty_arguments *arguments, const ty_game **game, ty_error *error);
/* --seed, or a fresh one, which is reported on standard error. */
bool ty_cli_seed(const ty_arguments *arguments, uint64_t *seed, ty_error *error);
/* Both, for the game that the first operand names. */
ty_level *ty_cli_start(const ty_arguments *arguments, uint64_t *seed, ty_error *error);

/* A progress bar with the time left, on standard error. It shows once a job has taken a moment;
 * without a terminal it prints a plain line now and then. Start it as {.label = "..."}. */
typedef struct ty_progress {
    const char *label;
    double started_ms, shown_ms, first_done;
    bool shown;
} ty_progress;

void ty_progress_show(ty_progress *progress, double done, double total);
void ty_progress_end(ty_progress *progress);

/* The arguments point into `words`. Free them whether or not this succeeds. */
bool ty_arguments_parse(ty_arguments *arguments, const ty_command *command, int count, char **words,
                        ty_error *error);
void ty_arguments_free(ty_arguments *arguments);
bool ty_wants_help(int count, char **words);

/* One command's help, or with NULL the overview. */
void ty_write_help(const ty_command *command, ty_text *out);
/* Writes the page for "--man", "--bash" or "--zsh". False for anything else. */
bool ty_write_manual(const char *kind, ty_text *out);

/* Tells a match in plain text: who played, each step, the last board and the ending. When `brief`,
 * only the first few notable events stand for the steps. */
bool ty_cli_print_transcript(ty_match *match, bool brief, ty_error *error);

#endif
