/* tileyard replay: watch a recorded game, check it, or look into it. */
#include <stdio.h>

#include "cli/cli.h"
#include "cli/commands/replay.h"
#include "cli/launch.h"
#include "formats/replay_file.h"
#include "tileyard/protocol.h"
#include "tileyard/view.h"

static void write_verdict(const ty_match *match, const char *path, ty_text *out) {
    const ty_level *level = ty_match_level(match);
    const char *result = ty_result_name(level->game, ty_match_result(match));
    ty_text_printf(out, "%s: verified: %s, %d steps, %s, hash %016llx\n",
                   ty_printable_of(path).text, level->game->name, ty_match_length(match),
                   result ? result : "unfinished",
                   (unsigned long long)ty_state_hash(level, ty_match_state(match)));
}

/* The seats that --team names: a team's, or a single one. None if the flag wasn't given. */
static bool read_team(const ty_arguments *arguments, const ty_level *level, ty_seats *seats,
                      ty_error *error) {
    const char *name = ty_flag_value(arguments, "--team");
    const char *const teams[] = {ty_level_team_name(level, 0),
                                 ty_is_solo(level->game) ? NULL : ty_level_team_name(level, 1),
                                 NULL};
    *seats = 0;
    if (!name)
        return true;
    const int team = ty_span_find(ty_span_of(name), teams);
    const int seat = ty_level_find_seat(level, ty_span_of(name));
    if (team < 0 && seat < 0)
        return ty_reject_unknown(error, 0, "team", ty_span_of(name), teams);
    *seats = team >= 0 ? ty_level_team_seats(level, team) : ty_seat_bit(seat);
    return true;
}

/* With `seats`, it is the very message that their bot was sent. */
static void write_observation(const ty_match *match, ty_seats seats, ty_text *out) {
    const ty_level *level = ty_match_level(match);
    if (!seats)
        ty_observe(level, ty_match_state(match), out);
    else if (ty_match_state(match)->result == TY_PLAYING)
        ty_protocol_step(level, ty_match_state(match), seats, true, out);
    else
        ty_protocol_end(level, ty_match_state(match), ty_match_result(match), true, out);
    ty_text_add_char(out, '\n');
}

static void write_board(const ty_match *match, ty_text *out) {
    const ty_level *level = ty_match_level(match);
    const int step = ty_match_state(match)->step;
    ty_view_write(ty_view_of(level->game), level, ty_match_state(match), out);
    if (step == ty_match_length(match))
        return;
    ty_turn turn;
    ty_match_turn(match, step, &turn);
    ty_text_printf(out, "\nPlayed at step %d: ", step);
    ty_turn_format(level, &turn, out);
    ty_text_add_char(out, '\n');
}

/* The step that --step names, or without it every one. */
static bool print_steps(const ty_arguments *arguments, ty_match *match, ty_seats seats,
                        ty_text *out, ty_error *error) {
    int first = 0;
    bool ok = ty_flag_int(arguments, "--step", 0, ty_match_length(match), &first, error);
    const int last = ty_flag_given(arguments, "--step") ? first : ty_match_length(match);
    for (int step = first; ok && step <= last; step++) {
        ty_match_seek(match, step, NULL);
        if (ty_flag_given(arguments, "--json"))
            write_observation(match, seats, out);
        else
            write_board(match, out);
        ok = ty_cli_print(out, error);
    }

    return ok;
}

static bool show(const ty_arguments *arguments, ty_match *match, const ty_text *bytes,
                 ty_cli_result *result, ty_error *error) {
    const bool feeds = ty_flag_given(arguments, "--bot");
    const bool verifies = ty_flag_given(arguments, "--verify");
    const bool prints = ty_flag_given(arguments, "--step") || ty_flag_given(arguments, "--json");
    ty_seats seats = 0;
    if (feeds + verifies + prints > 1)
        return ty_reject(error, 0, "give only one of --bot, --verify, and --step or --json");
    if (!read_team(arguments, ty_match_level(match), &seats, error))
        return false;
    if (seats && !feeds && !ty_flag_given(arguments, "--json"))
        return ty_reject(error, 0, "--team goes with --bot or --json");
    if (feeds)
        return ty_replay_feed(arguments, match, seats, result, error);
    if (prints)
        return print_steps(arguments, match, seats, &result->out, error);
    if (verifies) {
        write_verdict(match, arguments->operands[0], &result->out);
        return true;
    }
    const ty_app_config config = {.mode = TY_START_REPLAY, .text = ty_span_of_text(bytes)};
    return ty_cli_launch(arguments, &config, result, error) ||
           (result->lacks_screen && ty_cli_print_transcript(match, false, error));
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    const char *path = arguments->operands[0];

    ty_text bytes = {0};
    bool torn = false;
    ty_match *match = NULL;
    if (ty_load_replay_text(path, ty_flag_value(arguments, "--encoding"), &bytes, error))
        match = ty_replay_read(ty_find_game, ty_text_string(&bytes), bytes.length, &torn, error);
    if (!match)
        ty_error_in_file(error, path);
    else if (torn)
        fputs("The replay's last line was cut short, and is left out.\n", stderr);
    const bool ok = match && show(arguments, match, &bytes, result, error);
    ty_match_free(match);
    ty_text_free(&bytes);
    return ok;
}

static const ty_flag flags[] = {
    {"--verify", NULL, "only play it through and check the hash of every step"},
    {"--step", "N", "print the board after N steps, and what was played next"},
    {"--json", NULL, "print the observation at that step, or without --step at every step"},
    {"--bot", "BOT", "feed the game to a bot, with no clock, until an answer differs"},
    {"--team", "TEAM", "the team or seat that --bot plays, or whose message --json prints"},
    {"--runtime", "DIR", "a folder, such as a Python environment, for the bot to use", true},
    TY_UI_FLAG,
    TY_ENCODING_FLAG,
    {0}};

const ty_command ty_command_replay = {
    .name = "replay",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "watch, check or look into a recorded game",
    .details =
        "With no display and no terminal, the game is printed. With --verify the exit code "
        "is 0 if the replay is good, 1 if the game goes differently from its record, and 2 "
        "if the file is malformed. With --bot it is 1 if the bot answers differently, or fails.",
    .example = "tileyard replay final.replay\n"
               "tileyard replay final.replay --verify\n"
               "tileyard replay lost.replay --step 40 --json\n"
               "tileyard replay lost.replay --bot my-bot",
    .flags = flags,
    .run = run};
