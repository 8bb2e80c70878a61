/* tileyard replay: watch a recorded game, or check it. */
#include <stdio.h>

#include "cli/launch.h"
#include "cli/transcript.h"
#include "formats/load.h"

static bool print_verdict(const ty_match *match, const char *path, ty_error *error) {
    const ty_level *level = ty_match_level(match);
    const char *result = ty_result_name(level->game, ty_match_result(match));
    ty_text out = {0};
    ty_text_add_printable(&out, path);
    ty_text_printf(&out, ": verified: %s, %d steps, %s, hash %016llx\n", level->game->name,
                   ty_match_length(match), result ? result : "unfinished",
                   (unsigned long long)ty_state_hash(level, ty_match_state(match)));
    const bool ok = ty_cli_print(&out, error);
    ty_text_free(&out);
    return ok;
}

static int show(const ty_arguments *arguments, ty_match *match, const ty_text *bytes) {
    ty_error error = {0};
    if (ty_flag_given(arguments, "--verify"))
        return print_verdict(match, arguments->operands[0], &error) ? TY_OK : ty_cli_report(&error);
    const ty_app_config config = {.mode = TY_START_REPLAY, .text = {bytes->data, bytes->length}};
    const int code = ty_cli_try_launch(arguments, &config);
    if (code >= 0)
        return code;
    return ty_cli_print_transcript(match, false, &error) ? TY_OK : ty_cli_report(&error);
}

static int run(const ty_arguments *arguments) {
    const char *path = arguments->operands[0];
    ty_error error = {0};
    ty_text bytes = {0};
    bool torn = false;
    ty_match *match = NULL;
    if (ty_load_replay_text(path, ty_flag_value(arguments, "--encoding"), &bytes, &error))
        match = ty_replay_read(ty_find_game, ty_text_string(&bytes), bytes.length, &torn, &error);
    if (!match)
        ty_error_in_file(&error, path);
    else if (torn)
        fputs("The replay's last line was cut short, and is left out.\n", stderr);
    const int code = match ? show(arguments, match, &bytes) : ty_cli_report(&error);
    ty_match_free(match);
    ty_text_free(&bytes);
    return code;
}

static const ty_flag flags[] = {
    {"--verify", NULL, "only play it through and check the hash of every step"},
    TY_UI_FLAG,
    TY_ENCODING_FLAG,
    {0}};

const ty_command ty_command_replay = {
    .name = "replay",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "watch or check a recorded game",
    .details = "With no display and no terminal, the game is printed. With --verify the exit code "
               "is 0 if the replay is good, 1 if the game goes differently from its record, and 2 "
               "if the file is malformed.",
    .example = "tileyard replay final.replay\n"
               "tileyard replay final.replay --verify",
    .flags = flags,
    .run = run};
