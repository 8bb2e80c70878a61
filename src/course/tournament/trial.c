/* Before a tournament each submission answers the same positions. That shows whether it starts, and
 * whom it plays like. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "course/tournament/copies.h"
#include "course/tournament/entrants.h"
#include "runner/pool.h"
#include "runner/project/file_names.h"
#include "runner/project/tokens.h"
#include "tileyard/registry.h"

enum {
    LIKE_BUILT_IN_PERCENT = 85,
    LIKE_SOLVER_PERCENT = 60,
    /* In runs of tokens: so many of the starter's show that it began as that, and so few others
     * are no more than a line or two. */
    FEWEST_STARTER_RUNS = 100,
    FEWEST_OWN_RUNS = 40
};

/* The lists have an item for each entrant. */
typedef struct trials {
    ty_tournament *tournament;
    ty_trial_games games;
    char key[TY_DIGEST_SIZE]; /* of the positions, so that each version is asked only once */
    ty_common_code starter_code;
    ty_suspect *suspects;
    ty_sketch *sketches;
    bool *is_new;        /* its answers weren't stored */
    bool has_new_caller; /* of a built-in bot */
    int begun, done, built_on_starter;
} trials;

typedef struct trial {
    int index;
    bool builds_on_starter;
} trial;

static bool calls_built_in(const ty_bundle *bundle) {
    static const char *const library[] = {"tileyard", "tileyard/tileyard.h", "tileyard/bot.h",
                                          NULL};
    static const char *const calls[] = {". advice (", "ty_bot_new (", NULL};
    for (const ty_bundle_file *file = bundle->files; file < bundle->files + bundle->count; file++)
        if (ty_is_shipped_weights(file->bytes.data, file->bytes.length) ||
            (ty_is_source(file->path) && !ty_is_set_apart(file->path) &&
             ty_source_has(file, calls) && ty_source_has(file, library)))
            return true;
    return false;
}

static void read_source(const trials *all, trial *job) {
    const ty_submission *submission = all->tournament->entrants[job->index].submission;
    ty_suspect *suspect = &all->suspects[job->index];
    ty_sketch *sketch = &all->sketches[job->index];
    ty_bundle bundle = {0};
    if (ty_bundle_read(&bundle, ty_text_string(&submission->path), NULL)) {
        job->builds_on_starter =
            ty_sketch_make(sketch, &bundle, &all->starter_code) >= FEWEST_STARTER_RUNS;
        suspect->is_starter = job->builds_on_starter && sketch->count < FEWEST_OWN_RUNS;
        suspect->calls_built_in = calls_built_in(&bundle);
    }
    ty_bundle_free(&bundle);
}

static bool ask(const trials *all, const ty_entrant *entrant, ty_answers *answers,
                ty_error *error) {
    ty_submission *submission = entrant->submission;
    ty_conduct conduct = {0};
    bool ok = ty_ask_bot(all->games, &entrant->contender, all->tournament->setup.limits, answers,
                         &conduct, error);
    if (ok && !conduct.started) {
        ty_text_add(&submission->problem, ty_trouble_name(conduct.trouble));
        ty_text_add(&submission->detail, ty_text_string(&conduct.fault_lines));
        ok = !entrant->fixed || ty_reject(error, 0, "the gauntlet's bot %s can't play: %s",
                                          submission->name, ty_text_string(&submission->detail));
    }
    ty_conduct_free(&conduct);
    return ok;
}

static bool run_trial(const void *context, void *argument, ty_error *error) {
    const trials *all = context;
    trial *job = argument;
    const ty_entrant *entrant = &all->tournament->entrants[job->index];
    if (!entrant->contender.strategy && entrant != all->tournament->starter)
        read_source(all, job);
    return !all->is_new[job->index] || ask(all, entrant, &all->suspects[job->index].answers, error);
}

static bool load_answers(const trials *all, const ty_entrant *entrant, ty_suspect *suspect) {
    ty_database *store = all->tournament->store;
    sqlite3_stmt *query = ty_query(
        store, "SELECT unpack(fingerprint), resembles FROM bots WHERE id = ? AND trial = ?", "ls",
        entrant->id, all->key);
    bool found = false;
    while (ty_next_row(store, query)) {
        const ty_span codes = ty_column_span(query, 0);
        const ty_strategy *built_in =
            ty_strategy_find(all->tournament->game, ty_column_text(query, 1), NULL);
        found = codes.length == sizeof suspect->answers;
        if (found)
            memcpy(&suspect->answers, codes.data, codes.length);
        suspect->built_in = found && built_in ? built_in->name : NULL;
    }
    return found;
}

static bool next_trial(void *context, void *argument, ty_error *error) {
    trials *all = context;
    if (all->begun == all->tournament->entrant_count)
        return false;
    const int index = ((trial *)argument)->index = all->begun++;
    const ty_entrant *entrant = &all->tournament->entrants[index];
    all->suspects[index].name = entrant->submission->name;
    all->suspects[index].hash = entrant->submission->hash;
    all->is_new[index] = ty_can_play(entrant) && !entrant->contender.strategy &&
                         !load_answers(all, entrant, &all->suspects[index]);
    return ty_database_check(all->tournament->store, error);
}

static bool count_trial(void *context, void *argument, ty_error *error) {
    (void)error;
    trials *all = context;
    all->built_on_starter += ((const trial *)argument)->builds_on_starter;
    ty_tournament_progress(all->tournament, "trying out", ++all->done,
                           all->tournament->entrant_count);
    return true;
}

/* In a solo game a built-in bot plays the obvious way, so fewer equal moves show that much. */
static bool compare_with_built_in(trials *all, const ty_strategy *strategy, bool callers_only,
                                  ty_error *error) {
    const ty_tournament *tournament = all->tournament;
    const bool solo = ty_is_solo(tournament->game);
    ty_answers given[2] = {0};
    ty_conduct conduct = {0};
    bool ok = ty_ask_bot(all->games, &(ty_contender){strategy->name, strategy},
                         tournament->setup.limits, &given[0], &conduct, error);
    ty_conduct_free(&conduct);
    given[1] = given[0];
    ok = ok && (solo || !all->has_new_caller ||
                ty_ask_for_advice(all->games, strategy, &given[1], error));
    for (int i = 0; ok && i < tournament->entrant_count; i++) {
        ty_suspect *suspect = &all->suspects[i];
        const int percent = ty_share_of_moves(&suspect->answers, given);
        if (all->is_new[i] && (suspect->calls_built_in || !callers_only) &&
            percent >= (solo ? LIKE_SOLVER_PERCENT : LIKE_BUILT_IN_PERCENT) &&
            percent > suspect->built_in_percent) {
            suspect->built_in = strategy->name;
            suspect->built_in_percent = percent;
        }
    }
    return ok;
}

/* A failure to start isn't remembered, since a runtime that was missing may be there next time. */
static bool store_answers(trials *all, ty_error *error) {
    const ty_tournament *tournament = all->tournament;
    bool any = false, ok = true;
    for (int i = 0; i < tournament->entrant_count; i++) {
        all->is_new[i] = all->is_new[i] && ty_can_play(&tournament->entrants[i]);
        any = any || all->is_new[i];
        all->has_new_caller |= all->is_new[i] && all->suspects[i].calls_built_in;
    }
    /* Nobody has the moves of a trained bot without its weights, and a student's own trained bot
     * may well play alike, so only the callers are compared with it. */
    const ty_strategy *strategy;
    for (int i = 0; ok && any && (strategy = ty_strategy_at(tournament->game, i)); i++)
        if (!strategy->is_trained || all->has_new_caller)
            ok = compare_with_built_in(all, strategy, strategy->is_trained, error);
    if (!ok)
        return false;
    ty_sql(tournament->store, "BEGIN IMMEDIATE", "");
    for (int i = 0; i < tournament->entrant_count; i++) {
        const ty_text codes = {(char *)&all->suspects[i].answers, sizeof(ty_answers)};
        if (all->is_new[i])
            ty_sql(tournament->store,
                   "UPDATE bots SET trial = ?, fingerprint = pack(?), resembles = ? WHERE id = ?",
                   "stsl", all->key, &codes, all->suspects[i].built_in, tournament->entrants[i].id);
    }
    ty_sql(tournament->store, "COMMIT", "");
    return ty_database_check(tournament->store, error);
}

/* On a machine that can't run the starter, its moves are simply not discounted. */
static bool ask_starter(const trials *all, ty_answers *answers, ty_error *error) {
    const ty_tournament *tournament = all->tournament;
    ty_submission starter = {0};
    ty_conduct conduct = {0};
    const bool ok = all->built_on_starter < 2 ||
                    !ty_starter_build(&starter, tournament->game, tournament->setup.intake.sandbox,
                                      &(ty_error){0}) ||
                    ty_ask_bot(all->games, &(ty_contender){starter.name, NULL, starter.program},
                               tournament->setup.limits, answers, &conduct, error);
    ty_conduct_free(&conduct);
    ty_submission_free(&starter);
    return ok;
}

static bool store_flags(trials *all, ty_error *error) {
    const ty_tournament *tournament = all->tournament;
    for (int i = 0; i < tournament->entrant_count; i++) {
        ty_suspect *suspect = &all->suspects[i];
        suspect->solves = ty_is_solo(tournament->game) && suspect->built_in;
        if (suspect->solves && !suspect->calls_built_in)
            suspect->built_in = NULL;
        if (&tournament->entrants[i] == tournament->starter)
            *suspect = (ty_suspect){.name = suspect->name, .hash = ""};
    }
    ty_answers starter = {0};
    if (!ask_starter(all, &starter, error))
        return false;
    if (!ty_flag_copies(all->suspects, all->sketches, tournament->entrant_count, &starter))
        return ty_out_of_memory(error);
    ty_sql(tournament->store, "BEGIN IMMEDIATE", "");
    for (int i = 0; i < tournament->entrant_count; i++)
        ty_sql(tournament->store, "UPDATE bots SET flags = nullif(?, '') WHERE id = ?", "sl",
               tournament->entrants[i].fixed ? "" : ty_text_string(&all->suspects[i].flags),
               tournament->entrants[i].id);
    ty_sql(tournament->store, "COMMIT", "");
    return ty_database_check(tournament->store, error);
}

bool ty_entrants_try(ty_tournament *tournament, ty_error *error) {
    static const ty_work work = {sizeof(trial), next_trial, run_trial, count_trial};
    const int count = tournament->entrant_count;
    /* No report shows these games, so they can be the same for every version of every bot. */
    trials all = {.tournament = tournament,
                  .games = {tournament->setup.levels[0], tournament->master},
                  .suspects = calloc(count, sizeof(ty_suspect)),
                  .sketches = calloc(count, sizeof(ty_sketch)),
                  .is_new = calloc(count, sizeof(bool))};
    snprintf(all.key, sizeof all.key, "%" PRIu64 " %s",
             ty_one_way_seed(tournament->master, ty_text_string(&tournament->conditions),
                             tournament->level_ids[0]),
             ty_version());
    const bool ok = all.suspects && all.sketches && all.is_new
                        ? ty_starter_code(&all.starter_code, tournament->game, error) &&
                              ty_pool_run(&work, &all, tournament->setup.intake.jobs, error) &&
                              store_answers(&all, error) && store_flags(&all, error)
                        : ty_out_of_memory(error);
    for (int i = 0; all.suspects && i < count; i++)
        ty_text_free(&all.suspects[i].flags);
    ty_common_code_free(&all.starter_code);
    free(all.suspects);
    free(all.sketches);
    free(all.is_new);
    return ok;
}
