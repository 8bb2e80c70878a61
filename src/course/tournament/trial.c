/* Before the tournament every submission plays the same few games against `random`. One that can't
 * start is set aside, and two that make the same moves in them are flagged. */
#include <inttypes.h>
#include <stdio.h>

#include "course/tournament/trial.h"
#include "runner/pool.h"

enum {
    TRIAL_STEPS = 200,
    SOLO_TRIALS = 3,
    FEWEST_DECISIONS = 8, /* fewer could well be alike by chance */
    DECISIONS_A_SLIP = 10 /* a copy of a built-in bot may break one tie in so many otherwise */
};

typedef struct trials {
    ty_tournament *tournament;
    int begun, done, games;
    char key[TY_DIGEST_SIZE]; /* of the boards, so that a trial is played only once */
} trials;

typedef struct trial {
    ty_entrant *entrant;
    ty_match *matches[SOLO_TRIALS];
    char fingerprint[TY_DIGEST_SIZE];
    const char *resembles;
} trial;

static int team_in(const ty_tournament *tournament, int game) {
    return ty_is_solo(tournament->game) ? 0 : game;
}

/* No report shows these seeds, so they can be the same for every version of every bot. */
static uint64_t seed_in(const ty_tournament *tournament, int game) {
    return ty_one_way_seed(tournament->master, "trial", ty_is_solo(tournament->game) ? game : 0);
}

static bool play_trial(const ty_tournament *tournament, trial *job, int game, ty_error *error) {
    const ty_contender sparring = {"random", ty_strategy_at(tournament->game, 0)};
    const ty_contender *own = &job->entrant->contender;
    const int team = team_in(tournament, game);
    ty_contest contest =
        ty_contest_of(tournament->setup.levels[0], seed_in(tournament, game),
                      tournament->setup.limits, team ? &sparring : own, team ? own : &sparring);
    contest.last_step = TRIAL_STEPS;
    job->matches[game] = ty_referee(&contest, error);
    const ty_conduct *conduct = &contest.participants[team].conduct;
    if (job->matches[game] && game == 0 && !conduct->started) {
        ty_text_add(&job->entrant->submission->problem, ty_trouble_name(conduct->trouble));
        ty_text_add(&job->entrant->submission->detail, ty_text_string(&conduct->fault_lines));
    }
    ty_contest_free(&contest);
    return job->matches[game] != NULL;
}

static int hash_decisions(const ty_match *match, int team, ty_sha256 *hash) {
    const ty_level *level = ty_match_level(match);
    ty_text line = {0};
    int decisions = 0;
    for (int step = 0; step < ty_match_length(match); step++) {
        ty_turn turn;
        ty_match_turn(match, step, &turn);
        for (int i = 0; i < turn.count; i++)
            decisions += level->seats[turn.orders[i].seat].team == team;
        ty_turn_format(level, &turn, &line);
        ty_sha256_add(hash, ty_text_string(&line), line.length + 1);
        ty_text_clear(&line);
    }
    ty_text_free(&line);
    return decisions;
}

/* Asks a built-in bot about each position that the submission met, with the seed that it was told,
 * until they have differed more than `allowed` times. Returns what is left of that allowance. */
static int shadow(ty_match *match, int team, const ty_strategy *strategy, int allowed) {
    const ty_level *level = ty_match_level(match);
    const ty_seats seats = ty_level_team_seats(level, team);
    ty_bot *bot = ty_bot_new(level, strategy,
                             ty_protocol_bot_seed(ty_match_seed(match), ty_first_seat(seats)));
    for (int step = 0; bot && allowed >= 0 && step < ty_match_length(match); step++) {
        ty_turn played, advised = {0};
        ty_match_seek(match, step, NULL);
        ty_match_turn(match, step, &played);
        ty_bot_decide(bot, ty_match_state(match), seats, &advised);
        for (const ty_order *order = played.orders; order < played.orders + played.count; order++) {
            if (!ty_has_seat(seats, order->seat))
                continue;
            const ty_action advice = ty_bot_answer(bot, order->seat);
            allowed -= memcmp(advice.slots, order->action.slots,
                              level->game->slot_count * sizeof(ty_move)) != 0;
        }
    }
    const bool shadowed = bot != NULL;
    ty_bot_free(bot);
    return shadowed ? allowed : -1;
}

static bool run_trial(const void *context, void *argument, ty_error *error) {
    const trials *all = context;
    const ty_tournament *tournament = all->tournament;
    trial *job = argument;
    ty_sha256 hash = ty_sha256_start();
    int decisions = 0;
    for (int game = 0; game < all->games; game++) {
        if (!play_trial(tournament, job, game, error))
            return false;
        if (job->entrant->submission->problem.length)
            return !job->entrant->fixed ||
                   ty_reject(error, 0, "the gauntlet's bot %s can't play: %s",
                             job->entrant->submission->name, job->entrant->submission->detail.data);
        decisions += hash_decisions(job->matches[game], team_in(tournament, game), &hash);
    }
    if (decisions < FEWEST_DECISIONS)
        return true;
    ty_sha256_finish(&hash, job->fingerprint);
    const ty_strategy *strategy;
    for (int i = 0; !job->resembles && (strategy = ty_strategy_at(tournament->game, i)); i++) {
        int allowed = decisions / DECISIONS_A_SLIP;
        for (int game = 0; game < all->games && allowed >= 0; game++)
            allowed = shadow(job->matches[game], team_in(tournament, game), strategy, allowed);
        job->resembles = allowed >= 0 ? strategy->name : NULL;
    }
    return true;
}

static bool next_trial(void *context, void *argument, ty_error *error) {
    trials *all = context;
    ty_tournament *tournament = all->tournament;
    while (all->begun < tournament->entrant_count) {
        ty_entrant *entrant = &tournament->entrants[all->begun++];
        if (!entrant->submission->problem.length && !entrant->contender.strategy &&
            !ty_sql(tournament->store, "SELECT 1 FROM bots WHERE id = ? AND trial = ?", "ls",
                    entrant->id, all->key)) {
            ((trial *)argument)->entrant = entrant;
            return ty_database_check(tournament->store, error);
        }
        all->done++;
    }
    return false;
}

/* A failure isn't remembered, since a runtime that was missing may be there next time. */
static bool store_trial(void *context, void *argument, ty_error *error) {
    trials *all = context;
    const trial *job = argument;
    if (!job->entrant->submission->problem.length)
        ty_sql(all->tournament->store,
               "UPDATE bots SET trial = ?, fingerprint = nullif(?, ''), resembles = ? WHERE id = ?",
               "sssl", all->key, job->fingerprint, job->resembles, job->entrant->id);
    ty_tournament_progress(all->tournament, "trying out", ++all->done,
                           all->tournament->entrant_count);
    return ty_database_check(all->tournament->store, error);
}

static void release_trial(void *argument) {
    for (int game = 0; game < SOLO_TRIALS; game++)
        ty_match_free(((trial *)argument)->matches[game]);
}

static void flag_copies(const ty_tournament *tournament) {
    ty_database *store = tournament->store;
    ty_sql(store, "CREATE TEMP TABLE tried (id INTEGER PRIMARY KEY)", "");
    for (int i = 0; i < tournament->entrant_count; i++)
        ty_sql(store, "INSERT INTO tried VALUES (?)", "l", tournament->entrants[i].id);
    ty_sql(store,
           "UPDATE bots AS own SET flags = (SELECT group_concat(flag, '; ') FROM ("
           " SELECT 'plays like the built-in ' || own.resembles AS flag UNION ALL"
           " SELECT iif(hash = own.hash, 'has the same files as ', 'plays move for move like ')"
           " || name FROM bots WHERE id IN tried AND id != own.id AND own.hash != '' AND"
           " (hash = own.hash OR trial = own.trial AND fingerprint = own.fingerprint) LIMIT 6"
           ")) WHERE id IN tried",
           "");
    ty_sql(store, "DROP TABLE tried", "");
}

bool ty_entrants_try(ty_tournament *tournament, ty_error *error) {
    static const ty_work work = {sizeof(trial), next_trial, run_trial, store_trial, release_trial};
    trials all = {.tournament = tournament,
                  .games = ty_is_solo(tournament->game) ? SOLO_TRIALS : 2};
    snprintf(all.key, sizeof all.key, "%" PRIu64,
             ty_one_way_seed(tournament->master, ty_text_string(&tournament->conditions),
                             tournament->level_ids[0]));
    if (!ty_pool_run(&work, &all, tournament->setup.intake.jobs, error))
        return false;
    flag_copies(tournament);
    return ty_database_check(tournament->store, error);
}
