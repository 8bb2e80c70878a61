#include <math.h>
#include <stdlib.h>

#include "cli/commands/bot_options.h"
#include "cli/commands/tournament_levels.h"
#include "course/tournament/rating.h"
#include "runner/pool.h"

enum { USUAL_MARGIN = 30, USUAL_MOST_GAMES = 4000, USUAL_RISK = 5, MOST_GAMES = 10000000 };

/* Some games' results, by bot. */
typedef struct tally {
    int games, wins[2], faults[2];
} tally;

/* One seed on one level, played from both sides. */
typedef struct pair {
    bool finished;
    int half_points; /* that the first bot took, of four */
    tally sides[2];  /* by the first bot's team; in a solo game, by the bot that played */
} pair;

typedef struct comparison {
    ty_level_set levels;
    const ty_game *game;
    uint64_t seed;
    ty_bot_options options;
    ty_contender bots[2];
    ty_sprt test;
    int verdict; /* 1 if the first bot is stronger, -1 if it isn't, and 0 while that is unknown */
    /* Pairs are counted in their order and not as they finish, so --jobs changes nothing. */
    pair *pairs;
    int most, begun, counted;
    tally total, by_side[2], by_level[TY_MAX_TOURNAMENT_LEVELS];
    bool told[2];
    ty_progress progress;
} comparison;

typedef struct pair_job {
    int index;
    pair result;
    ty_text fault_lines[2];
} pair_job;

static void add_tally(tally *sum, const tally *more) {
    sum->games += more->games;
    for (int bot = 0; bot < 2; bot++) {
        sum->wins[bot] += more->wins[bot];
        sum->faults[bot] += more->faults[bot];
    }
}

static bool next_pair(void *context, void *job, ty_error *error) {
    (void)error;
    comparison *all = context;
    ((pair_job *)job)->index = all->begun;
    return all->verdict == 0 && all->begun++ < all->most;
}

/* Plays the game in which the bot `leader` has the first team, or plays alone. */
static ty_match *play_half(const comparison *all, pair_job *job, int leader, ty_error *error) {
    const int count = all->levels.count;
    tally *result = &job->result.sides[leader];
    ty_contest contest = ty_contest_of(
        all->levels.levels[job->index % count], all->seed + (uint64_t)(job->index / count),
        all->options.limits, &all->bots[leader], &all->bots[!leader]);
    result->games = 1;
    ty_match *match = ty_referee(&contest, error);
    for (int team = 0; match && team < contest.count; team++) {
        const int bot = team != leader;
        result->wins[bot] += ty_result_points(ty_match_result(match), team) == 2;
        result->faults[bot] += contest.participants[team].conduct.faults;
        if (job->fault_lines[bot].length == 0)
            ty_text_add(&job->fault_lines[bot],
                        ty_text_string(&contest.participants[team].conduct.fault_lines));
    }
    ty_contest_free(&contest);
    return match;
}

/* In a solo game both bots play the seed: a win beats a loss, and a cheaper win a dearer one. */
static bool play_pair(const void *context, void *argument, ty_error *error) {
    const comparison *all = context;
    pair_job *job = argument;
    tally both = {0};
    const int *wins = both.wins;
    int costs[2];
    for (int leader = 0; leader < 2; leader++) {
        ty_match *match = play_half(all, job, leader, error);
        if (!match)
            return false;
        costs[leader] = ty_match_cost(match);
        add_tally(&both, &job->result.sides[leader]);
        ty_match_free(match);
    }
    job->result.half_points = 2 + wins[0] - wins[1];
    if (ty_is_solo(all->game)) {
        const int lead = wins[0] && wins[1] ? costs[1] - costs[0] : wins[0] - wins[1];
        job->result.half_points = 2 + 2 * ((lead > 0) - (lead < 0));
    }
    job->result.finished = true;
    return true;
}

/* The test may stop only when every level has been played equally often. */
static void count_next(comparison *all) {
    const pair *next = &all->pairs[all->counted];
    all->test.pairs[next->half_points]++;
    for (int side = 0; side < 2; side++) {
        add_tally(&all->total, &next->sides[side]);
        add_tally(&all->by_side[side], &next->sides[side]);
        add_tally(&all->by_level[all->counted % all->levels.count], &next->sides[side]);
    }
    const double ratio = ty_sprt_ratio(&all->test), bound = ty_sprt_bound(&all->test);
    if (++all->counted % all->levels.count == 0)
        all->verdict = (ratio >= bound) - (ratio <= -bound);
}

static bool count_pair(void *context, void *argument, ty_error *error) {
    (void)error;
    comparison *all = context;
    const pair_job *job = argument;
    for (int bot = 0; bot < 2; bot++)
        if (job->fault_lines[bot].length && !all->told[bot]) {
            all->told[bot] = true;
            ty_cli_show_log(&all->bots[bot], ty_span_of(job->fault_lines[bot].data));
        }
    all->pairs[job->index] = job->result;
    while (all->counted < all->most && all->pairs[all->counted].finished && !all->verdict)
        count_next(all);
    const double sureness = fabs(ty_sprt_ratio(&all->test)) / ty_sprt_bound(&all->test);
    ty_progress_show(&all->progress, fmin(1, fmax(sureness, (double)all->counted / all->most)), 1);
    return true;
}

static void release_pair(void *job) {
    for (int bot = 0; bot < 2; bot++)
        ty_text_free(&((pair_job *)job)->fault_lines[bot]);
}

static int count_draws(const comparison *all, const tally *games) {
    return ty_is_solo(all->game) ? 0 : games->games - games->wins[0] - games->wins[1];
}

static void write_json_tally(const comparison *all, const tally *games, ty_text *out) {
    ty_text_printf(out, ",\"games\":%d,\"wins\":[%d,%d],\"draws\":%d,\"faults\":[%d,%d]",
                   games->games, games->wins[0], games->wins[1], count_draws(all, games),
                   games->faults[0], games->faults[1]);
}

static void write_json_part(const comparison *all, const char *key, const char *name,
                            const tally *games, ty_text *out) {
    ty_json_open(out, NULL, '{');
    ty_json_string(out, key, name);
    write_json_tally(all, games, out);
    ty_json_close(out, '}');
}

static void write_json(const comparison *all, ty_text *out) {
    static const char *const verdicts[] = {"not stronger", "undecided", "stronger"};
    const ty_rating lead = ty_sprt_lead(&all->test);
    ty_text_printf(out, "{\"verdict\":\"%s\",\"elo\":%.1f,\"elo_low\":%.1f,\"elo_high\":%.1f",
                   verdicts[all->verdict + 1], lead.elo, lead.low, lead.high);
    write_json_tally(all, &all->total, out);
    ty_json_open(out, "sides", '[');
    for (int side = 0; side < 2 && !ty_is_solo(all->game); side++)
        write_json_part(all, "team", all->game->teams[side], &all->by_side[side], out);
    ty_json_close(out, ']');
    ty_json_open(out, "levels", '[');
    for (int i = 0; i < all->levels.count; i++)
        write_json_part(all, "name", all->levels.levels[i]->name, &all->by_level[i], out);
    ty_json_close(out, ']');
    ty_json_open(out, "pairs", '[');
    for (int i = 0; i < TY_PAIR_OUTCOMES; i++)
        ty_json_int(out, NULL, all->test.pairs[i]);
    ty_text_printf(out, "],\"llr\":%.3f,\"bound\":%.3f}\n", ty_sprt_ratio(&all->test),
                   ty_sprt_bound(&all->test));
}

static void write_tally(const comparison *all, const tally *games, ty_text *out) {
    ty_text_printf(out, ": wins %d to %d", games->wins[0], games->wins[1]);
    if (count_draws(all, games))
        ty_text_printf(out, ", %d drawn", count_draws(all, games));
    if (games->faults[0] || games->faults[1])
        ty_text_printf(out, ", faults %d to %d", games->faults[0], games->faults[1]);
    ty_text_add(out, ".\n");
}

static void write_words(const comparison *all, ty_text *out) {
    const ty_rating lead = ty_sprt_lead(&all->test);
    const int verdict = all->verdict;
    ty_text_add(out, verdict > 0 ? "Yes: " : verdict < 0 ? "No: " : "Undecided whether ");
    ty_text_add_printable(out, all->bots[0].name);
    ty_text_add(out, verdict < 0 ? " is not stronger than " : " is stronger than ");
    ty_text_add_printable(out, all->bots[1].name);
    ty_text_add(out, verdict ? ".\n" : "; allow more --games, or a wider --margin.\n");
    ty_text_printf(out, "Elo %+.0f (95%% interval %+.0f to %+.0f) after %d games", lead.elo,
                   lead.low, lead.high, all->total.games);
    write_tally(all, &all->total, out);
    for (int side = 0; side < 2 && !ty_is_solo(all->game); side++) {
        ty_text_printf(out, "  As %s", all->game->teams[side]);
        write_tally(all, &all->by_side[side], out);
    }
    for (int i = 0; i < all->levels.count && all->levels.count > 1; i++) {
        ty_text_printf(out, "  On %s", ty_printable_of(all->levels.levels[i]->name).text);
        write_tally(all, &all->by_level[i], out);
    }
    ty_text_printf(out, "Test of 0 against %+.0f Elo: log-likelihood ratio %.2f, bounds ±%.2f.\n",
                   all->test.elo1, ty_sprt_ratio(&all->test), ty_sprt_bound(&all->test));
}

static bool load_levels(comparison *all, const ty_arguments *arguments, ty_error *error) {
    if (ty_flag_given(arguments, "--levels"))
        return ty_level_set_load(&all->levels, arguments, all->game, error);
    all->levels.levels[0] = ty_cli_level(arguments, all->game, NULL, error);
    all->levels.count = all->levels.levels[0] != NULL;
    return all->levels.count > 0;
}

static bool prepare(comparison *all, const ty_arguments *arguments, ty_error *error) {
    int margin = USUAL_MARGIN, games = USUAL_MOST_GAMES, risk = USUAL_RISK;
    bool ok = load_levels(all, arguments, error) && ty_cli_seed(arguments, &all->seed, error) &&
              ty_flag_int(arguments, "--margin", 1, TY_PRIOR_ELO, &margin, error) &&
              ty_flag_int(arguments, "--games", 2, MOST_GAMES, &games, error) &&
              ty_flag_int(arguments, "--risk", 1, 25, &risk, error) &&
              ty_bot_options_read(&all->options, arguments, TY_MEASURED, error);
    for (int i = 0; ok && i < 2; i++)
        ok = ty_cli_contender(&all->bots[i], all->game, arguments->operands[i + 1], &all->options,
                              error);
    all->test = (ty_sprt){.elo1 = margin, .risk = risk / 100.0};
    all->most = games / 2;
    return ok && ((all->pairs = calloc(all->most, sizeof(pair))) || ty_out_of_memory(error));
}

static bool run_compare(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    static const ty_work work = {sizeof(pair_job), next_pair, play_pair, count_pair, release_pair};

    comparison all = {.progress = {.label = "comparing"}};
    all.game = ty_find_game(arguments->operands[0], error);
    const bool ok = all.game && prepare(&all, arguments, error) &&
                    ty_pool_run(&work, &all, all.options.jobs, error);
    ty_progress_end(&all.progress);
    if (ok)
        (ty_flag_given(arguments, "--json") ? write_json : write_words)(&all, &result->out);
    for (int i = 0; i < 2; i++)
        ty_program_free(&all.bots[i].program);
    ty_bot_options_free(&all.options);

    free(all.pairs);
    ty_level_set_free(&all.levels);
    return ok;
}

const ty_command ty_command_compare = {
    .name = "compare",
    .operands = "GAME BOT BOT",
    .min_operands = 3,
    .max_operands = 3,
    .summary = "find out whether one bot is stronger",
    .details = "Plays each seed from both sides until a sequential probability ratio test can tell "
               "whether the first bot leads by the margin or not at all. In a solo game both play "
               "each seed, and the cheaper win counts. Outside bots are charged their CPU time.",
    .example = "tileyard compare ctf veteran rookie\n"
               "tileyard compare ctf new.py old.py --levels all --margin 10",
    .starts_game = true,
    .flags = (const ty_flag[]){{"--levels", "LIST",
                                "levels to take in turn: names, files, folders or \"all\""},
                               {"--margin", "ELO", "the lead that is worth finding (default 30)"},
                               {"--risk", "PERCENT", "the chance of each wrong answer (default 5)"},
                               {"--games", "N", "give up after so many games (default 4000)"},
                               {"--json", NULL, "print the result as JSON"},
                               TY_JOBS_FLAG,
                               TY_SANDBOX_FLAG,
                               TY_LIMIT_FLAGS,
                               {0}},
    .run = run_compare,
};
