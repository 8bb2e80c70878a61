#include "cli/commands/match.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/commands/bot_options.h"
#include "cli/launch.h"
#include "system/clock.h"
#include "system/files.h"

enum {
    MOST_GAMES = 100000000,
    MOST_KEPT_GAMES = 100000,
    MOST_LISTED_GAMES = 20,
    PRINT_EVERY_BYTES = 1 << 12
};

static bool read_seats(ty_series *series, const char *const *values, ty_error *error) {
    for (; *values; values++) {
        const ty_span name = {*values, strcspn(*values, "=")};
        const int seat = ty_level_find_seat(series->level, name);
        if (!name.data[name.length] || !name.data[name.length + 1])
            return ty_reject(error, 0, "--seat needs SEAT=BOT, as in --seat %s=random",
                             series->level->seats[0].name);
        if (seat < 0)
            return ty_reject_seat(series->level, name, error);
        series->seated[seat] = *values + name.length + 1;
    }
    return true;
}

static bool read_bots(ty_series *series, const ty_arguments *arguments, ty_error *error) {
    const ty_game *game = series->level->game;
    if (ty_is_solo(game) && arguments->count > 2)
        return ty_reject(error, 0, "%s has one player, so name one bot; `compare` takes two",
                         game->name);
    for (int i = 0; i < 2; i++) {
        series->bots[i] = arguments->operands[i ? arguments->count - 1 : 1];
        series->strategies[i] = ty_strategy_find(game, series->bots[i], NULL);
    }
    return read_seats(series, ty_flag_values(arguments, "--seat"), error);
}

static int count_sides(const ty_series *series) { return ty_is_solo(series->level->game) ? 1 : 2; }

/* The name holds the seed and the first bot's side, so a later series adds to the folder. */
static void name_replay(const ty_series *series, uint64_t seed, int first_team, ty_text *path) {
    const ty_game *game = series->level->game;
    const bool has_slash = series->folder[strlen(series->folder) - 1] == '/';
    ty_text_clear(path);
    ty_text_printf(path, "%s%s%s-%" PRIu64 "%s%s.replay", series->folder, has_slash ? "" : "/",
                   game->name, seed, ty_is_solo(game) ? "" : "-",
                   ty_is_solo(game) ? "" : game->teams[first_team]);
}

static bool check_record(ty_series *series, const ty_arguments *arguments, uint64_t seed, int games,
                         ty_error *error) {
    const char *value = ty_flag_value(arguments, "--record");
    if (!value || !value[0] || !(value[strlen(value) - 1] == '/' || ty_is_folder(value)))
        return ty_cli_check_output(arguments, "--record", &ty_replay_file, error);
    if (games > MOST_KEPT_GAMES)
        return ty_reject(error, 0, "--record keeps at most %d games in a folder", MOST_KEPT_GAMES);
    series->folder = value;
    const int sides = count_sides(series);
    ty_text path = {0};
    bool ok = true;
    for (int game = 0; ok && game < games; game++) {
        name_replay(series, seed + (uint64_t)(game / sides), game % sides, &path);
        ok =
            ty_cli_check_file(arguments, "--record", ty_text_string(&path), &ty_replay_file, error);
    }
    if (ok && !ty_folder_make(value, error)) {
        error->kind = TY_BAD_INPUT;
        ok = false;
    }
    ok = ok && ty_check_writable(ty_text_string(&path), error);
    ty_text_free(&path);
    return ok;
}

/* `path` gets the file's name. */
static bool keep_replay(ty_series *series, const ty_match *match, int first_team, ty_text *path,
                        ty_error *error) {
    ty_text text = {0};
    name_replay(series, ty_match_seed(match), first_team, path);
    ty_replay_write(match, &text);
    const bool ok = ty_cli_write(ty_text_string(path), &text, error);
    if (ok && ty_result_points(ty_match_result(match), first_team) == 0)
        ty_text_add_bytes(&series->lost, ty_text_string(path), path->length + 1);
    ty_text_free(&text);
    return ok;
}

static ty_match *play_game(ty_series *series, uint64_t seed, int first_team, ty_error *error) {
    if (series->outsiders)
        return ty_outsiders_play(series, seed, first_team, error);
    const ty_strategy *const teams[] = {series->strategies[first_team],
                                        series->strategies[!first_team]};
    ty_match *match = ty_match_new(series->level, seed);
    if (match ? ty_match_play_out(match, teams, error) : ty_out_of_memory(error))
        return match;
    ty_match_free(match);
    return NULL;
}

/* The bot that won, or -1. */
static int winner_of(const ty_match *match, int first_team) {
    for (int team = 0; team < (ty_is_solo(ty_match_level(match)->game) ? 1 : 2); team++)
        if (ty_result_points(ty_match_result(match), team) == 2)
            return team != first_team;
    return -1;
}

static void write_json_game(const ty_series *series, const ty_match *match, int number,
                            int first_team, const ty_text *replay, ty_text *out) {
    const ty_game *game = series->level->game;
    ty_text_printf(out, "{\"number\":%d,\"seed\":%" PRIu64, number, ty_match_seed(match));
    ty_json_open(out, "bots", '[');
    for (int team = 0; team < count_sides(series); team++)
        ty_json_string(out, NULL, series->bots[team != first_team]);
    ty_json_close(out, ']');
    ty_json_string(out, "result", ty_result_name(game, ty_match_result(match)));
    ty_json_int(out, "steps", ty_match_length(match));
    if (game->solver)
        ty_json_int(out, "cost", game->solver->spent(series->level, ty_match_state(match)));
    if (game->score) {
        ty_json_open(out, "score", '[');
        for (int team = 0; team < count_sides(series); team++)
            ty_json_int(out, NULL, game->score(series->level, ty_match_state(match), team));
        ty_json_close(out, ']');
        ty_json_string(out, "score_unit", game->score_unit);
    }
    if (ty_match_verdict(match))
        ty_json_string(out, "verdict", ty_match_verdict(match));
    if (replay->length > 0)
        ty_json_string(out, "replay", replay->data);
    ty_text_add(out, "}\n");
}

static void write_game(const ty_series *series, const ty_match *match, int first_team,
                       ty_text *out) {
    const ty_game *game = series->level->game;
    const int winner = winner_of(match, first_team);
    const char *result = ty_result_name(game, ty_match_result(match));
    ty_text_printf(out, "seed %" PRIu64 ": ", ty_match_seed(match));
    if (ty_is_solo(game) || winner >= 0) {
        ty_text_add_printable(out, series->bots[winner > 0]);
        ty_text_printf(out, ty_is_solo(game) ? " %s" : " won as %s", result);
    } else {
        ty_text_add(out, "a draw");
    }
    ty_text_printf(out, " after %d steps", ty_match_length(match));
    const int cost = game->solver ? game->solver->spent(series->level, ty_match_state(match)) : 0;
    if (game->solver && cost != ty_match_length(match))
        ty_text_printf(out, " and %d %s", cost, game->solver->unit);
    const int leader = winner < 0 ? first_team : winner != first_team;
    if (game->score && !ty_is_solo(game))
        ty_text_printf(out, "; %s %d to %d", game->score_unit,
                       game->score(series->level, ty_match_state(match), leader),
                       game->score(series->level, ty_match_state(match), !leader));
    if (ty_match_verdict(match))
        ty_text_printf(out, " (%s)", ty_match_verdict(match));
    ty_text_add_char(out, '\n');
}

/* The replay after `path` in the list of lost games, or with NULL the first. NULL past the last. */
static const char *next_lost(const ty_series *series, const char *path) {
    const char *first = ty_text_string(&series->lost);
    path = path ? path + strlen(path) + 1 : first;
    return path < first + series->lost.length ? path : NULL;
}

static void write_json_totals(const ty_series *series, int games, ty_text *out) {
    ty_text_printf(out, "{\"games\":%d,\"wins\":[%d,%d],\"draws\":%d,\"faults\":[%d,%d]", games,
                   series->wins[0], series->wins[1], series->draws, series->faults[0],
                   series->faults[1]);
    if (series->folder) {
        ty_json_open(out, "lost", '[');
        for (const char *path = NULL; (path = next_lost(series, path));)
            ty_json_string(out, NULL, path);
        ty_json_close(out, ']');
    }
    ty_text_add(out, "}\n");
}

static void write_lost(const ty_series *series, ty_text *out) {
    ty_text_printf(out, "The replays are in %s, and %s lost %s\n",
                   ty_printable_of(series->folder).text, ty_printable_of(series->bots[0]).text,
                   series->lost.length ? "these:" : "none of them.");
    for (const char *path = NULL; (path = next_lost(series, path));)
        ty_text_printf(out, "  %s\n", ty_printable_of(path).text);
}

static void write_totals(const ty_series *series, int games, ty_text *out) {
    if (games == 1)
        return;
    ty_text_printf(out, "%d games: ", games);
    for (int i = 0; i < count_sides(series); i++) {
        ty_text_printf(out, "%s%s won %d", i ? ", " : "", ty_printable_of(series->bots[i]).text,
                       series->wins[i]);
        if (series->faults[i])
            ty_text_printf(out, " (faults: %d)", series->faults[i]);
    }
    ty_text_printf(out, series->draws ? ", %d drawn\n" : "\n", series->draws);
}

/* Returns the last game. Ctrl-C stops the series, with the totals so far. */
static ty_match *play_series(ty_series *series, const ty_arguments *arguments, uint64_t seed,
                             int games, ty_error *error) {
    const bool as_json = ty_flag_given(arguments, "--json"), listed = games <= MOST_LISTED_GAMES;
    const int sides = count_sides(series);
    ty_progress progress = {.label = "playing"};
    ty_text out = {0}, replay = {0};
    ty_match *match = NULL;
    bool ok = true;
    int played = 0;
    ty_catch_interrupts();
    while (ok && played < games && !ty_interrupted()) {
        const int first_team = played % sides;
        ty_match *next = play_game(series, seed + (uint64_t)(played / sides), first_team, error);
        if (!next) {
            ok = ty_interrupted();
            break;
        }
        ty_match_free(match);
        match = next;
        played++;
        const int winner = winner_of(match, first_team);
        if (winner >= 0)
            series->wins[winner]++;
        series->draws += ty_match_result(match) == TY_DRAW;
        ok = !series->folder || keep_replay(series, match, first_team, &replay, error);
        if (as_json)
            write_json_game(series, match, played, first_team, &replay, &out);
        else if (listed)
            write_game(series, match, first_team, &out);
        /* Lines that scroll past are progress enough, and a bar would get in among them. */
        if (!listed && !(as_json && ty_output_is_terminal()))
            ty_progress_show(&progress, played, games);
        if (listed || series->outsiders || out.length > PRINT_EVERY_BYTES)
            ok = ok && ty_cli_print(&out, error);
    }
    ty_progress_end(&progress);
    (as_json ? write_json_totals : write_totals)(series, played, &out);
    if (series->folder && !as_json)
        write_lost(series, &out);
    ok = ok && ty_cli_print(&out, error) &&
         (!match || series->folder || ty_cli_record(arguments, match, error));
    ty_text_free(&replay);
    ty_text_free(&out);
    if (!ok)
        ty_match_free(match);
    return ok ? match : NULL;
}

/* Shows the game as it is played; or, given one that the referee has played, its replay. */
static bool watch(const ty_series *series, const ty_arguments *arguments, uint64_t seed,
                  const ty_match *played, ty_cli_result *result, ty_error *error) {
    const ty_level *level = series->level;
    ty_text text = {0};
    if (played)
        ty_replay_write(played, &text);
    else
        ty_level_write(level, false, &text);
    ty_app_config config = {.mode = played ? TY_START_REPLAY : TY_START_PLAY,
                            .game = level->game,
                            .text = {ty_text_string(&text), text.length},
                            .seed = seed};
    for (int seat = 0; !played && seat < level->seat_count; seat++)
        config.players[seat] = series->bots[level->seats[seat].team];
    const bool ok = ty_cli_launch(arguments, &config, result, error);
    ty_text_free(&text);
    return ok;
}

static bool play_and_watch(ty_series *series, const ty_arguments *arguments, uint64_t seed,
                           ty_cli_result *result, ty_error *error) {
    int games = 1;
    if (!read_bots(series, arguments, error) ||
        !ty_flag_int(arguments, "--games", 1, MOST_GAMES, &games, error) ||
        !check_record(series, arguments, seed, games, error))
        return false;
    const bool watched = ty_flag_given(arguments, "--watch");
    const bool refereed = !series->strategies[0] || !series->strategies[1] ||
                          ty_flag_given(arguments, "--seat") ||
                          ty_flag_given(arguments, "--sandbox");
    if (refereed ? !ty_outsiders_open(series, arguments, error)
                 : !ty_outsiders_check(arguments, error))
        return false;
    if (watched && !refereed && games == 1 && !ty_flag_given(arguments, "--json") &&
        !ty_flag_given(arguments, "--record"))
        return watch(series, arguments, seed, NULL, result, error);
    ty_match *last = play_series(series, arguments, seed, games, error);
    result->if_interrupted = "";
    const bool ok = last && (!watched || ty_interrupted() ||
                             watch(series, arguments, seed, last, result, error));
    ty_match_free(last);
    return ok;
}

static bool run_match(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    uint64_t seed;
    ty_level *level = ty_cli_start(arguments, &seed, error);
    ty_series series = {.level = level};
    const bool ok = level && play_and_watch(&series, arguments, seed, result, error);
    ty_outsiders_close(&series);
    ty_text_free(&series.lost);
    ty_level_free(level);
    return ok;
}

const ty_command ty_command_match = {
    .name = "match",
    .operands = "GAME BOT [BOT]",
    .min_operands = 2,
    .max_operands = 3,
    .summary = "let bots play",
    .details =
        "A BOT is a built-in one (random, rookie, veteran, master, champion), a source file, a "
        "weights file, a folder, "
        "a zip or a command line. In a team game a lone bot plays itself. Further games take "
        "the next seeds, and in a team game each seed is played from both sides.",
    .example = "tileyard match ctf veteran rookie --games 100\n"
               "tileyard match pipes my-bot rookie --games 20 --record games/\n"
               "tileyard match maze my-bot/bot.py --watch",
    .starts_game = true,
    .flags = (const ty_flag[]){{"--games", "N", "how many games to play (default 1)"},
                               {"--json", NULL, "print a JSON line for each game, and the totals"},
                               {"--record", "FILE",
                                "save the last game's replay; with FOLDER/, every game's"},
                               {"--watch", NULL, "show the last game"},
                               TY_UI_FLAG,
                               {"--seat", "SEAT=BOT", "give one seat to another bot", true},
                               TY_DEBUG_FLAGS,
                               TY_SANDBOX_FLAG,
                               TY_LIMIT_FLAGS,
                               {0}},
    .run = run_match,
};
