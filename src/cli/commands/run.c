#include "cli/cli.h"

#include "base/tidy.h"
#include "system/clock.h"
#include "system/encoding.h"
#include "system/files.h"

enum { LONGEST_LINE = 1 << 16, LARGEST_WIDE_SCRIPT = 64 << 20 };

/* A script is played as it arrives, so that a program can read each observation and answer it. */
typedef struct script_player {
    ty_match *match;
    bool json;
    ty_reader script;
    const char *encoding;
    int line;
    ty_text unread, converted, tidy, *out;
    bool after_return;
    ty_error *error;
} script_player;

static bool print_observation(script_player *r) {
    if (!r->json)
        return true;
    ty_observe(ty_match_level(r->match), ty_match_state(r->match), r->out);
    ty_text_add_char(r->out, '\n');
    return ty_cli_print(r->out, r->error);
}

static bool blame_line(const script_player *r) {
    r->error->line = r->line;
    return ty_error_in_file(r->error, r->script.path);
}

static bool play_line(script_player *r, ty_span bytes) {
    r->line++;
    ty_text_clear(&r->converted);
    ty_text_clear(&r->tidy);
    if (r->encoding) {
        if (!ty_text_convert(bytes, r->encoding, &r->converted, r->error))
            return blame_line(r);
        bytes = (ty_span){r->converted.data, r->converted.length};
    }
    if (!ty_text_tidy(&r->tidy, bytes, r->error))
        return blame_line(r);
    const ty_span line = ty_span_trim((ty_span){r->tidy.data, r->tidy.length});
    if (line.length == 0 || line.data[0] == ';' || line.data[0] == '#')
        return true;
    ty_turn turn;
    if (!ty_turn_parse(ty_match_level(r->match), ty_match_state(r->match), line, &turn, r->error) ||
        !ty_match_play(r->match, &turn, NULL, r->error))
        return blame_line(r);
    return print_observation(r);
}

/* Plays the lines that have ended, and keeps the rest for later. */
static bool play_unread(script_player *r) {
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
    if (r->unread.length <= LONGEST_LINE)
        return true;
    r->line++;
    ty_reject(r->error, 0, "this line is too long; the limit is %d bytes", LONGEST_LINE);
    return blame_line(r);
}

/* In UTF-16 and UTF-32 a line end is more than one byte, so such a script is converted whole. */
static bool convert_if_wide(script_player *r) {
    r->encoding = ty_encoding_declared((ty_span){r->unread.data, r->unread.length}, r->encoding);
    if (!r->encoding || ty_text_convert(ty_span_of("\n"), r->encoding, &r->converted, NULL))
        return true;
    const bool ok =
        ty_reader_past(&r->script, LARGEST_WIDE_SCRIPT, &r->unread, r->error) &&
        (r->script.ended ||
         ty_reject(r->error, 0, "the limit for a script in %.40s is %d MB; save it as UTF-8",
                   r->encoding, LARGEST_WIDE_SCRIPT >> 20)) &&
        ty_text_convert_declared(&r->unread, r->encoding, r->error);
    r->encoding = NULL;
    return ok || ty_error_in_file(r->error, r->script.path);
}

static bool play_script(script_player *r) {
    while (!r->script.ended) {
        if (!ty_reader_more(&r->script, &r->unread, r->error))
            return false;
        if (ty_interrupted())
            return true;
        if ((r->line == 0 && !convert_if_wide(r)) || !play_unread(r))
            return false;
    }
    ty_text_add_char(&r->unread, '\r');
    return play_unread(r);
}

static bool print_board(script_player *r) {
    const ty_level *level = ty_match_level(r->match);
    const ty_state *state = ty_match_state(r->match);
    const char *result = ty_result_name(level->game, state->result);
    ty_view_write(ty_view_of(level->game), level, state, r->out);
    ty_text_printf(r->out, "step %d, result: %s\n", state->step, result ? result : "none yet");
    return ty_cli_print(r->out, r->error);
}

static bool play_and_record(script_player *r, const ty_arguments *arguments) {
    ty_catch_interrupts();
    for (int seat = 0; seat < ty_match_level(r->match)->seat_count; seat++)
        ty_match_set_player(r->match, seat, "script");
    const bool played = print_observation(r) && play_script(r) && (r->json || print_board(r));
    /* The steps before a bad line are still worth keeping. */
    return ty_cli_record(arguments, r->match, played ? r->error : NULL) && played;
}

static bool open_script(script_player *r, const char *path) {
    if (!path)
        return ty_reject(r->error, 0, "run needs --script FILE, or --script - for standard input");
    return ty_reader_open(&r->script, path, r->error);
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    uint64_t seed = 0;
    script_player r = {.json = ty_flag_given(arguments, "--json"),
                       .encoding = ty_flag_value(arguments, "--encoding"),
                       .out = &result->out,
                       .error = error};
    ty_level *level = ty_cli_check_output(arguments, "--record", &ty_replay_file, error) &&
                              open_script(&r, ty_flag_value(arguments, "--script"))
                          ? ty_cli_start(arguments, &seed, error)
                          : NULL;
    r.match = level ? ty_match_new(level, seed) : NULL;
    const bool ok = level && (r.match ? play_and_record(&r, arguments) : ty_out_of_memory(error));
    ty_reader_close(&r.script);
    ty_text_free(&r.unread);
    ty_text_free(&r.converted);
    ty_text_free(&r.tidy);

    ty_match_free(r.match);
    ty_level_free(level);
    return ok;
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
