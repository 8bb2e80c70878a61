#include "cli/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "system/clock.h"
#include "system/files.h"

enum { CHUNK_BYTES = 1 << 16, LONGEST_LINE = 1 << 16, LARGEST_UTF16 = 64 << 20 };

/* A script is played as it arrives, so that a program can read each observation and answer it. */
typedef struct runner {
    ty_match *match;
    bool json;
    const char *name;
    int file, line;
    ty_text unread, decoded, out;
    bool after_return;
    ty_error *error;
} runner;

static bool print_observation(runner *r) {
    if (!r->json)
        return true;
    ty_observe(ty_match_level(r->match), ty_match_state(r->match), &r->out);
    ty_text_add_char(&r->out, '\n');
    return ty_cli_print(&r->out, r->error);
}

static bool blame_line(const runner *r) {
    ty_error_on_line(r->error, r->line);
    return ty_error_in_file(r->error, r->name);
}

static bool play_line(runner *r, ty_span bytes) {
    r->line++;
    ty_text_clear(&r->decoded);
    if (!ty_text_decode(&r->decoded, bytes.data, bytes.length))
        return ty_reject(r->error, 0, "this is not text; a script has one action a line") ||
               blame_line(r);
    const ty_span line = ty_span_trim((ty_span){r->decoded.data, r->decoded.length});
    if (line.length == 0 || line.data[0] == ';' || line.data[0] == '#')
        return true;
    ty_turn turn;
    if (!ty_turn_parse(ty_match_level(r->match), ty_match_state(r->match), line, &turn, r->error) ||
        !ty_match_play(r->match, &turn, NULL, r->error))
        return blame_line(r);
    return print_observation(r);
}

/* Plays the lines that have ended, and keeps the rest for later. */
static bool play_unread(runner *r) {
    size_t start = 0;
    for (size_t i = 0; i < r->unread.length; i++) {
        const char c = r->unread.data[i];
        const bool ends_line = c == '\r' || (c == '\n' && !r->after_return);
        if (ends_line && !play_line(r, (ty_span){r->unread.data + start, i - start}))
            return false;
        if (c == '\r' || c == '\n')
            start = i + 1;
        r->after_return = c == '\r';
    }
    if (start > 0)
        memmove(r->unread.data, r->unread.data + start, r->unread.length - start);
    ty_text_truncate(&r->unread, r->unread.length - start);
    if (r->unread.length > LONGEST_LINE)
        return ty_reject(r->error, r->line + 1, "this line is too long; the limit is %d bytes",
                         LONGEST_LINE) ||
               blame_line(r);
    return true;
}

/* UTF-16 can't be split at bytes, and only comes from files, so it is read whole. */
static bool decode_unread(runner *r) {
    ty_text text = {0};
    const bool ok = r->unread.length <= LARGEST_UTF16 &&
                    ty_text_decode(&text, r->unread.data, r->unread.length);
    ty_text_free(&r->unread);
    r->unread = text;
    return ok ||
           ty_reject(r->error, 1, "this is not text of up to %d MB; a script has one action a line",
                     LARGEST_UTF16 >> 20) ||
           blame_line(r);
}

static bool play_script(runner *r) {
    bool utf16 = false;
    while (!ty_interrupted() && r->unread.length <= LARGEST_UTF16) {
        char chunk[CHUNK_BYTES];
        const ssize_t length = read(r->file, chunk, sizeof chunk);
        if (length == 0)
            break;
        if (length < 0 && errno != EINTR)
            return ty_file_fault(r->error, r->name, "read");
        ty_text_add_bytes(&r->unread, chunk, length > 0 ? (size_t)length : 0);
        utf16 = r->line == 0 && ty_is_utf16(r->unread.data, r->unread.length);
        if (!utf16 && !play_unread(r))
            return false;
    }
    if (ty_interrupted())
        return true;
    if (utf16 && !decode_unread(r))
        return false;
    ty_text_add_char(&r->unread, '\r');
    return play_unread(r);
}

static bool print_board(runner *r) {
    const ty_level *level = ty_match_level(r->match);
    const ty_state *state = ty_match_state(r->match);
    const char *result = ty_result_name(level->game, state->result);
    ty_view_write(ty_view_of(level->game), level, state, &r->out);
    ty_text_printf(&r->out, "step %d, result: %s\n", state->step, result ? result : "none yet");
    return ty_cli_print(&r->out, r->error);
}

static bool play_and_record(runner *r, const ty_arguments *arguments) {
    ty_catch_interrupts();
    for (int seat = 0; seat < ty_match_level(r->match)->seat_count; seat++)
        ty_match_set_player(r->match, seat, "script");
    const bool played = print_observation(r) && play_script(r) && (r->json || print_board(r));
    /* The steps before a bad line are still worth keeping. */
    return ty_cli_record(arguments, r->match, played ? r->error : NULL) && played;
}

static bool open_script(runner *r, const char *path) {
    if (!path)
        return ty_reject(r->error, 0, "run needs --script FILE, or --script - for standard input");
    const bool is_input = strcmp(path, "-") == 0;
    r->name = path;
    r->file = is_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    return r->file >= 0 || ty_file_fault(r->error, path, "read");
}

static int run(const ty_arguments *arguments) {
    ty_error error;
    uint64_t seed = 0;
    runner r = {.json = ty_flag_given(arguments, "--json"), .error = &error};
    ty_level *level = ty_cli_check_output(arguments, "--record", &ty_replay_file, &error) &&
                              open_script(&r, ty_flag_value(arguments, "--script"))
                          ? ty_cli_start(arguments, &seed, &error)
                          : NULL;
    r.match = level ? ty_match_new(level, seed) : NULL;
    const bool ok = level && (r.match ? play_and_record(&r, arguments) : ty_out_of_memory(&error));
    if (r.file > STDIN_FILENO)
        close(r.file);
    ty_text_free(&r.unread);
    ty_text_free(&r.decoded);
    ty_text_free(&r.out);
    ty_match_free(r.match);
    ty_level_free(level);
    if (!ok)
        return ty_cli_report(&error);
    return ty_interrupted() ? TY_EXIT_INTERRUPTED : TY_OK;
}

const ty_command ty_command_run = {
    .name = "run",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "apply a script, one step a line, and print the board",
    .example = "echo down | tileyard run maze --seed 7 --script -\n"
               "echo 'red1 up; charge gun | blue2 left' | tileyard run ctf --script - --json",
    .starts_game = true,
    .flags = (const ty_flag[]){{"--script", "FILE", "the script; - is standard input"},
                               {"--json", NULL,
                                "print the observation at the start and after each step"},
                               {"--record", "FILE", "write a replay"},
                               {0}},
    .run = run,
};
