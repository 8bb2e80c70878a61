#include <math.h>

#include "cli/commands/bot_options.h"
#include "cli/commands/bot_run.h"
#include "runner/starter.h"
#include "system/files.h"

enum { SHOWN_FAULTS = 3, SHOWN_LOG_LINES = 5 };

static void add_command(ty_text *out, const char *verb, const ty_game *game, const char *path,
                        const char *after) {
    ty_text_printf(out, "  tileyard %s %s", verb, game->name);
    ty_cli_add_word(out, path);
    ty_text_printf(out, "%s\n", after);
}

static bool save_starter(const ty_game *game, const char *folder, const char *file, ty_text *source,
                         ty_text *out, ty_error *error) {
    const ty_path path = ty_path_join(folder, file);
    if (ty_path_exists(path.text))
        return ty_reject(error, 0, "%s is already there; name another folder", path.text);
    ty_text_printf(out, "Wrote %s. Try it, and then make it better:\n",
                   ty_printable_of(path.text).text);
    add_command(out, "bot check", game, folder, "");
    add_command(out, "match", game, folder, ty_is_solo(game) ? " --watch" : " rookie --watch");
    return ty_cli_check_folder(folder, "for the bot", error) && ty_folder_make(folder, error) &&
           ty_cli_write(path.text, source, error);
}

static bool run_new(const ty_arguments *arguments, ty_text *out, ty_error *error) {
    ty_text source = {0};
    const char *file = NULL;
    const ty_game *game = ty_find_game(arguments->operands[2], error);
    const bool ok = game && ty_starter_write(arguments->operands[1], game, &source, &file, error) &&
                    save_starter(game, arguments->operands[3], file, &source, out, error);
    ty_text_free(&source);
    return ok;
}

static const char *advice_for(ty_trouble trouble) {
    static const char *const advice[TY_TROUBLE_KINDS] = {
        [TY_DIDNT_START] =
            "A bot reads the start message from its standard input, and then prints "
            "{\"type\":\"ready\"}.\nIf it crashed, mend the error above; if it is only "
            "slow to start, raise --start-ms.",
        [TY_CRASHED] = "A bot must keep reading and answering until the end message.",
        [TY_TOO_SLOW] = "Do heavy work before saying ready, and keep each answer within the start "
                        "message's step_ms.\nFor a debugger, --debug stops the clocks.",
        [TY_DIDNT_FLUSH] =
            "End each answer with a line end, and flush it: print(..., flush=True) in "
            "Python,\nfflush(stdout) in C, System.out.flush() in Java.",
        [TY_MALFORMED] = "Build each answer with a JSON library, and print it on one line.",
        [TY_ILLEGAL] = "The step message's \"legal\" lists what each seat may do: pick one from "
                       "each of its lists,\nand join the picks with \";\".",
        [TY_OVER_LIMIT] = "A tournament caps each bot's memory, processes and output."};
    return advice[trouble];
}

/* The first few faults, each with the lines that belong to it. */
static ty_span first_faults(const ty_conduct *conduct) {
    const char *lines = ty_text_string(&conduct->fault_lines), *end = lines;
    for (int shown = 0; end && shown < SHOWN_FAULTS; shown++)
        end = strstr(end + (*end != '\0'), "\nstep ");
    const bool fatal = conduct->trouble == TY_CRASHED || conduct->trouble == TY_OVER_LIMIT;
    return (ty_span){lines, end && !fatal ? (size_t)(end - lines) : conduct->fault_lines.length};
}

static void describe_log(const ty_conduct *conduct, ty_text *out) {
    const char *log = ty_text_string(&conduct->log);
    if (conduct->log.length == 0 ||
        strstr(ty_text_string(&conduct->fault_lines), "end of its stderr"))
        return;
    size_t start = conduct->log.length - 1;
    for (int count = 0; start > 0 && (log[start - 1] != '\n' || ++count < SHOWN_LOG_LINES);)
        start--;
    ty_text_add(out, "  The end of its log (--log shows all of it):\n");
    ty_cli_quote("    ", (ty_span){log + start, conduct->log.length - start}, out);
}

static void describe_game(const ty_match *match, int team, const ty_conduct *conduct,
                          ty_text *out) {
    static const char *const outcomes[] = {"lost", "drew", "won"};
    const ty_game *game = ty_match_level(match)->game;
    if (!conduct->started) {
        ty_cli_quote("", first_faults(conduct), out);
        return;
    }
    if (ty_is_solo(game))
        ty_text_add(out, "It ");
    else
        ty_text_printf(out, "As %s against random, it ", game->teams[team]);
    ty_text_printf(out, "%s after %d steps",
                   conduct->forfeited ? "forfeited"
                                      : outcomes[ty_result_points(ty_match_result(match), team)],
                   ty_match_length(match));
    if (conduct->faults)
        ty_text_printf(out, ", with %d fault%s", conduct->faults, conduct->faults > 1 ? "s" : "");
    ty_text_printf(out, ".\n  It was ready in %.0f ms", ceil(conduct->start_ms));
    if (conduct->answers)
        ty_text_printf(out, "; its answers took %.1f ms on average, and %.0f ms at most",
                       conduct->total_ms / conduct->answers, ceil(conduct->slowest_ms));
    if (conduct->what_ifs)
        ty_text_printf(out, "; it asked %d what-ifs", conduct->what_ifs);
    ty_text_add(out, ".\n");
    ty_cli_quote("  ", first_faults(conduct), out);
}

typedef struct bot_check {
    const ty_arguments *arguments;
    ty_level *level;
    uint64_t seed;
    ty_bot_options options;
    ty_contender bot;
    ty_trouble trouble;
    ty_text *out;
} bot_check;

static bool check_side(bot_check *check, int team, ty_error *error) {
    const ty_contender opponent = {"random", ty_strategy_at(check->level->game, 0)};
    ty_contest contest =
        ty_contest_of(check->level, check->seed, check->options.limits,
                      team ? &opponent : &check->bot, team ? &check->bot : &opponent);
    contest.listener = check->options.shows_log ? ty_cli_show_log : NULL;
    ty_match *match = ty_referee(&contest, error);
    const ty_conduct *conduct = &contest.participants[team].conduct;
    if (match) {
        check->trouble = conduct->trouble;
        describe_game(match, team, conduct, check->out);
        if (!check->options.shows_log)
            describe_log(conduct, check->out);
    }
    const bool ok =
        match && ty_cli_print(check->out, error) && ty_cli_record(check->arguments, match, error);
    ty_match_free(match);
    ty_contest_free(&contest);
    return ok;
}

static bool check_bot(bot_check *check, ty_error *error) {
    const ty_game *game = check->level->game;

    if (!ty_contender_open(&check->bot, game, check->arguments->operands[2], check->options.sandbox,
                           error)) {
        if (!check->bot.program.failed_to_build)
            return false;
        ty_cli_quote("  ", ty_span_of_text(&check->bot.program.build_log), check->out);
        ty_text_printf(check->out, "Problem: %s.\n", error->message);
        return true;
    }
    for (int team = 0; team < (ty_is_solo(game) ? 1 : 2) && !check->trouble; team++)
        if (!check_side(check, team, error))
            return false;
    if (check->trouble)
        ty_text_printf(check->out, "Problem: %s.\n%s\n", ty_trouble_name(check->trouble),
                       advice_for(check->trouble));
    else
        ty_text_printf(check->out, "OK: it follows the protocol%s.\n",
                       ty_is_confined(check->bot.program.sandbox) ? ", in the sandbox too" : "");
    return true;
}

static bool run_check(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    bot_check check = {.arguments = arguments, .out = &result->out};
    const ty_game *game = ty_find_game(arguments->operands[1], error);
    const bool ok = game && ty_cli_check_output(arguments, "--record", &ty_replay_file, error) &&
                    (check.level = ty_cli_level(arguments, game, NULL, error)) &&
                    ty_bot_options_read(&check.options, arguments, TY_FRIENDLY, error) &&
                    ty_cli_seed(arguments, &check.seed, error) && check_bot(&check, error);
    result->code = check.trouble || check.bot.program.failed_to_build ? TY_FAILED : TY_OK;
    ty_program_free(&check.bot.program);
    ty_bot_options_free(&check.options);
    ty_level_free(check.level);
    return ok;
}

static bool run_bot(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    const char *verb = arguments->operands[0];
    if (strcmp(verb, "new") == 0 && arguments->count == 4)
        return run_new(arguments, &result->out, error);
    if (strcmp(verb, "check") == 0 && arguments->count == 3)
        return run_check(arguments, result, error);
    if (strcmp(verb, "run") == 0 && arguments->count == 2)
        return ty_cli_run_weights(arguments->operands[1], error);
    return ty_reject(
        error, 0,
        "write \"tileyard bot new LANGUAGE GAME DIR\" or \"tileyard bot check GAME BOT\"");
}

const ty_command ty_command_bot = {
    .name = "bot",
    .operands = "new LANGUAGE GAME DIR | check GAME BOT | run FILE",
    .min_operands = 1,
    .max_operands = 4,
    .summary = "write a starter bot, or check one",
    .details =
        "\"new\" writes a working bot in python, c, java or javascript. \"check\" lets a bot "
        "play from each side, says what is wrong with it, and exits with 1 if anything is. "
        "The flags are for \"check\". \"run\" has a weights file speak the bots' protocol on "
        "standard input and output, which is how the other commands run one.",
    .example = "tileyard bot new python ctf my-bot\n"
               "tileyard bot check ctf my-bot --sandbox",
    .starts_game = true,
    .flags = (const ty_flag[]){TY_SANDBOX_FLAG,
                               TY_DEBUG_FLAGS,
                               {"--record", "FILE", "save the last game's replay"},
                               TY_LIMIT_FLAGS,
                               {0}},
    .run = run_bot,
};
