#include "course/tournament/tournament.h"

#include "course/store/submissions.h"
#include "course/tournament/boards.h"
#include "course/tournament/entrants.h"
#include "course/tournament/schedule.h"
#include "course/tournament/season.h"
#include "runner/pool.h"

static void enter(ty_tournament *tournament, const ty_entrant *entrant) {
    ty_submission_enter(tournament->store, entrant->id, entrant->submission);
    ty_sql(tournament->store,
           "UPDATE bots SET weight = ?, is_starter = ?, newer_problem = nullif(?, '') WHERE id = ?",
           "disl", entrant->weight, entrant->is_starter, ty_text_string(&entrant->newer_problem),
           entrant->id);
}

/* In one transaction, so that the file always describes one whole tournament. */
static bool make_current(ty_tournament *tournament, ty_error *error) {
    ty_database *store = tournament->store;
    ty_sql(store, "BEGIN IMMEDIATE", "");
    ty_database_set_number(store, "taking_in", false);
    if (!ty_season_begin_round(tournament, error))
        return false;
    ty_database_set_number(store, "seed", tournament->master);
    ty_database_set_number(store, "starter", tournament->starter ? tournament->starter->id : 0);
    ty_database_set_number(store, "budget", tournament->setup.budget);
    ty_database_set_number(store, "final", tournament->setup.final ? tournament->level_ids[0] : 0);
    ty_class_withdraw(store);
    for (int i = 0; i < tournament->entrant_count; i++)
        if (&tournament->entrants[i] != tournament->starter)
            enter(tournament, &tournament->entrants[i]);
    ty_boards_activate(tournament);
    if (!ty_season_record_entrants(tournament, error) || !ty_schedule_begin(tournament, error))
        return false;
    ty_sql(store, "COMMIT", "");
    return ty_database_check(store, error);
}

/* Until this is done the file describes an earlier download, whose marks must not pass for this
 * one's. A command that is refused, as for naming another class, leaves them standing. */
static bool take_in(ty_tournament *tournament, ty_error *error) {
    ty_database *store = tournament->store;
    const uint64_t was_taking_in = ty_database_number(store, "taking_in");
    ty_database_set_number(store, "taking_in", true);
    const bool ok = ty_boards_open(tournament, error) && ty_entrants_enter(tournament, error) &&
                    ty_entrants_try(tournament, error) && ty_season_fall_back(tournament, error);
    if (!ok && error->kind == TY_BAD_INPUT)
        ty_database_set_number(store, "taking_in", was_taking_in);
    return ok;
}

bool ty_tournament_open(ty_tournament *tournament, const ty_tournament_setup *setup,
                        ty_database *store, ty_error *error) {
    *tournament = (ty_tournament){.setup = *setup, .store = store, .game = setup->levels[0]->game};
    tournament->master = setup->master ? *setup->master : ty_database_secret(store, "seed");
    ty_database_secret(store, "identity");
    return ty_season_check(tournament, error) && take_in(tournament, error) &&
           make_current(tournament, error);
}

void ty_tournament_close(ty_tournament *tournament) {
    ty_entrants_free(tournament);
    ty_text_free(&tournament->conditions);
}

typedef struct playing {
    ty_tournament *tournament;
    ty_pairing cursor;
    int64_t total; /* the games that this run will have played when the plan is done */
} playing;

typedef struct game_job {
    ty_pairing pairing;
    ty_record record;
} game_job;

static bool next_game(void *context, void *argument, ty_error *error) {
    playing *work = context;
    const bool found = ty_next_pairing(work->tournament, &work->cursor);
    *(game_job *)argument = (game_job){work->cursor, {.ticket = work->cursor.ticket}};
    return ty_database_check(work->tournament->store, error) && found;
}

static bool play_game(const void *context, void *argument, ty_error *error) {
    game_job *job = argument;
    const ty_pairing *pairing = &job->pairing;
    const ty_entrant *second = pairing->entrants[1];
    ty_contest contest = ty_contest_of(
        pairing->level, pairing->seed, ((const playing *)context)->tournament->setup.limits,
        &pairing->entrants[0]->contender, second ? &second->contender : NULL);
    return ty_record_play(&job->record, &contest, error);
}

static bool store_game(void *context, void *argument, ty_error *error) {
    const playing *work = context;
    ty_tournament *tournament = work->tournament;
    bool added;
    if (!ty_record_store(tournament->store, &((game_job *)argument)->record, &added, error))
        return false;
    tournament->played += added;
    ty_tournament_progress(tournament, "playing", (double)tournament->played, (double)work->total);
    return true;
}

static void release_game(void *argument) { ty_record_free(&((game_job *)argument)->record); }

bool ty_tournament_play(ty_tournament *tournament, ty_error *error) {
    static const ty_work work = {sizeof(game_job), next_game, play_game, store_game, release_game};
    for (int64_t left; (left = ty_games_left(tournament->store)) > 0;) {
        playing progress = {.tournament = tournament, .total = tournament->played + left};
        ty_tournament_progress(tournament, "playing", (double)tournament->played,
                               (double)progress.total);
        if (!ty_pool_run(&work, &progress, tournament->setup.intake.jobs, error) ||
            !ty_schedule_more(tournament, error))
            return false;
    }
    return ty_database_check(tournament->store, error);
}
