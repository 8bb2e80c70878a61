#include "course/tournament/schedule.h"

#include <stdlib.h>

#include "course/tournament/boards.h"
#include "course/tournament/entrants.h"
#include "course/tournament/pairing.h"
#include "course/tournament/standings.h"

/* Plans a game unless it is stored or planned already. Returns whether it did. */
static bool plan_game(ty_database *store, int64_t board, int64_t first, int64_t second) {
    return ty_sql(store,
                  "INSERT OR IGNORE INTO planned (board, first, second) SELECT ?1, ?2, ?3 WHERE NOT"
                  " EXISTS (SELECT 1 FROM games WHERE board = ?1 AND first = ?2 AND second = ?3)"
                  " RETURNING id",
                  "lll", board, first, second);
}

static const ty_entrant *newer_of(const ty_entrant *a, const ty_entrant *b) {
    return a->arrival > b->arrival ? a : b;
}

/* A round robin, a gauntlet or a solo game. */

static bool meet(const ty_tournament *tournament, const ty_entrant *a, const ty_entrant *b) {
    return a != b && ty_can_play(a) && ty_can_play(b) &&
           (tournament->setup.fixed_count == 0 || a->fixed != b->fixed);
}

/* `boards` holds each entrant's own board for one seed of one level. */
static void plan_pairs_on(const ty_tournament *tournament, const int64_t *boards) {
    const ty_entrant *entrants = tournament->entrants, *end = entrants + tournament->entrant_count;
    for (const ty_entrant *a = entrants; a < end; a++) {
        if (ty_is_solo(tournament->game) && ty_can_play(a))
            plan_game(tournament->store, boards[a - entrants], a->id, 0);
        for (const ty_entrant *b = entrants; !ty_is_solo(tournament->game) && b < end; b++)
            if (meet(tournament, a, b))
                plan_game(tournament->store, boards[newer_of(a, b) - entrants], a->id, b->id);
    }
}

/* Seed by seed, so that a tournament cut short is still even. */
static bool plan_every_pair(ty_tournament *tournament, ty_error *error) {
    if (tournament->planned_every_pair)
        return true;
    tournament->planned_every_pair = true;
    const int levels = tournament->setup.level_count;
    const int64_t total = (int64_t)levels * tournament->setup.seeds;
    int64_t *boards = calloc(tournament->entrant_count, sizeof *boards);
    if (!boards)
        return ty_out_of_memory(error);
    bool ok = true;
    for (int64_t n = 0; ok && n < total; n++) {
        for (int i = 0; ok && i < tournament->entrant_count; i++) {
            const ty_entrant *entrant = &tournament->entrants[i];
            if (ty_can_play(entrant)) {
                boards[i] = ty_stored_board(tournament, (int)(n % levels), n / levels,
                                            entrant->arrival, error);
                ok = boards[i] != 0;
            }
        }
        if (ok)
            plan_pairs_on(tournament, boards);
        ty_tournament_progress(tournament, "preparing levels", (double)n + 1, (double)total);
    }
    free(boards);
    return ok;
}

/* Marks. */

static bool plan_sets(const ty_tournament *tournament, const ty_entrant *entrant, int from, int to,
                      ty_error *error) {
    for (int number = from; number < to; number++)
        for (int level = 0; level < tournament->setup.level_count; level++) {
            const int64_t board =
                ty_stored_board(tournament, level, number, entrant->arrival, error);
            if (!board)
                return false;
            for (int i = 0; i < tournament->entrant_count; i++) {
                const ty_entrant *opponent = &tournament->entrants[i];
                if (opponent->fixed && opponent != tournament->starter) {
                    plan_game(tournament->store, board, entrant->id, opponent->id);
                    plan_game(tournament->store, board, opponent->id, entrant->id);
                }
            }
        }
    return true;
}

static bool plan_marks(const ty_tournament *tournament, const ty_standings *standings,
                       ty_error *error) {
    if (ty_starter_is_too_strong(&standings->starter, tournament->setup.level_count))
        return ty_reject(error, 0,
                         "the starter already takes %.0f%% of the points from these opponents, "
                         "which leaves too little to mark; give --marks a stronger one",
                         100 * (1 - ty_mean_loss(&standings->starter)));
    int most = 0;
    for (int i = 0; i < tournament->entrant_count; i++) {
        const ty_entrant *entrant = &tournament->entrants[i];
        if (entrant->fixed || !ty_can_play(entrant))
            continue;
        const ty_standing *row = &standings->rows[ty_standings_find(standings, entrant->id)];
        const int wanted = ty_max(row->mark.sets_wanted, tournament->setup.seeds);
        if (!plan_sets(tournament, entrant, row->sets, wanted, error))
            return false;
        most = entrant->is_starter ? most : ty_max(most, wanted);
    }
    return plan_sets(tournament, tournament->starter, standings->starter.count,
                     TY_STARTER_SETS_EACH * most, error);
}

/* A budget. */

/* Plans up to two games for a pair, on the first board from `n` on that they haven't finished.
 * Returns how many, or 0 with the reason. */
static int plan_meeting(const ty_tournament *tournament, const ty_entrant *a, const ty_entrant *b,
                        int64_t n, int64_t most, ty_error *error) {
    const int levels = tournament->setup.level_count;
    for (;; n++) {
        const int64_t board = ty_stored_board(tournament, (int)(n % levels), n / levels,
                                              newer_of(a, b)->arrival, error);
        if (!board)
            return 0;
        int games = plan_game(tournament->store, board, a->id, b->id);
        if (games < most)
            games += plan_game(tournament->store, board, b->id, a->id);
        if (games)
            return games;
    }
}

static int by_lot(const void *a, const void *b) {
    const uint64_t first = (*(const ty_standing *const *)a)->lot;
    const uint64_t second = (*(const ty_standing *const *)b)->lot;
    return (first > second) - (first < second);
}

static void list_candidates(const ty_standings *standings, const ty_standing **rows,
                            ty_candidates *candidates) {
    const int count = standings->ranked;
    for (int i = 0; i < count; i++)
        rows[i] = &standings->rows[i];
    qsort(rows, count, sizeof(const ty_standing *), by_lot);
    for (int i = 0; i < count; i++) {
        const ty_tally *cells = &standings->cells[(rows[i] - standings->rows) * count];
        candidates->bots[i] = (ty_rated_bot){rows[i]->rating.elo, rows[i]->games};
        for (int j = 0; j < count; j++)
            candidates->met[i * count + j] = cells[rows[j] - standings->rows].games;
    }
}

static bool plan_budget(const ty_tournament *tournament, const ty_standings *standings,
                        ty_error *error) {
    const size_t count = (size_t)standings->ranked;
    if (standings->unplayed == 0)
        return true;
    const ty_standing **rows = calloc(count, sizeof(const ty_standing *));
    ty_candidates candidates = {
        standings->ranked, calloc(count, sizeof(ty_rated_bot)), calloc(count * count, sizeof(int)),
        ty_rng_seeded(ty_one_way_seed(tournament->master, "pairs", standings->games))};
    bool ok = rows && candidates.bots && candidates.met;
    if (ok)
        list_candidates(standings, rows, &candidates);
    else
        ty_out_of_memory(error);
    const int64_t batch =
        ty_games_between_ratings(standings->ranked, tournament->setup.budget - standings->unplayed);
    for (int64_t planned = 0; ok && planned < batch && planned < standings->unplayed;) {
        int pair[2];
        ty_choose_pair(&candidates, pair);
        /* A bot's meetings move along the boards, so it sees many seeds and every level. */
        const int games = plan_meeting(tournament, ty_entrant_find(tournament, rows[pair[0]]->id),
                                       ty_entrant_find(tournament, rows[pair[1]]->id),
                                       candidates.bots[pair[0]].games / 2 - 1,
                                       standings->unplayed - planned, error);
        planned += games;
        ok = games > 0;
    }
    free(rows);
    free(candidates.bots);
    free(candidates.met);
    return ok;
}

/* The final. */

static bool plan_final(const ty_tournament *tournament, const ty_bracket *bracket,
                       ty_error *error) {
    for (const ty_tie *tie = bracket->ties; tie < bracket->ties + ty_max(0, bracket->size - 1);
         tie++)
        for (const ty_tie_game *game = tie->games; game < tie->games + tie->game_count; game++) {
            const ty_entrant *first =
                ty_entrant_find(tournament, bracket->bots[tie->places[game->first]]);
            const ty_entrant *second =
                ty_entrant_find(tournament, bracket->bots[tie->places[!game->first]]);
            const int64_t board = ty_stored_board(tournament, 0, game->number,
                                                  newer_of(first, second)->arrival, error);
            if (!board)
                return false;
            plan_game(tournament->store, board, first->id, second->id);
        }
    return true;
}

static bool has_plan(ty_database *store) {
    return ty_sql(store, "SELECT 1 FROM planned LIMIT 1", "");
}

static bool plan_batch(ty_tournament *tournament, ty_error *error) {
    const ty_tournament_setup *setup = &tournament->setup;
    const bool every_pair = !setup->marks && !setup->budget;
    if (has_plan(tournament->store))
        return true;
    if (every_pair && !plan_every_pair(tournament, error))
        return false;
    if (every_pair && (!setup->final || has_plan(tournament->store)))
        return true;
    ty_standings *standings = ty_standings_read(tournament->store, false, error);
    const bool ok =
        standings && (!setup->marks || plan_marks(tournament, standings, error)) &&
        (!setup->budget || plan_budget(tournament, standings, error)) &&
        (has_plan(tournament->store) || plan_final(tournament, &standings->bracket, error));
    ty_standings_free(standings);
    return ok;
}

/* A digest of everything that the choice of games depends on, other than their results. */
static void describe_plan(const ty_tournament *tournament, char digest[TY_DIGEST_SIZE]) {
    const ty_tournament_setup *setup = &tournament->setup;
    const int64_t settings[] = {(int64_t)tournament->master, tournament->round, setup->seeds,
                                setup->budget, setup->final};
    ty_sha256 hash = ty_sha256_start();
    ty_sha256_add(&hash, settings, sizeof settings);
    ty_sha256_add(&hash, tournament->level_ids, sizeof tournament->level_ids);
    ty_sha256_add(&hash, tournament->conditions.data, tournament->conditions.length);
    for (int i = 0; i < tournament->entrant_count; i++) {
        const ty_entrant *entrant = &tournament->entrants[i];
        const double facts[] = {(double)entrant->id, ty_can_play(entrant), entrant->weight};
        ty_sha256_add(&hash, facts, sizeof facts);
    }
    ty_sha256_finish(&hash, digest);
}

bool ty_schedule_begin(ty_tournament *tournament, ty_error *error) {
    ty_database *store = tournament->store;
    char plan[TY_DIGEST_SIZE], earlier_plan[TY_DIGEST_SIZE];
    describe_plan(tournament, plan);
    ty_database_get(store, "plan", earlier_plan, sizeof earlier_plan);
    if (strcmp(plan, earlier_plan) != 0)
        ty_sql(store, "DELETE FROM planned", "");
    ty_database_set(store, "plan", plan);
    int players = 0;
    for (int i = 0; i < tournament->entrant_count; i++)
        players += ty_can_play(&tournament->entrants[i]);
    ty_database_set_number(store, "games", players > 1 ? tournament->setup.budget : 0);
    return plan_batch(tournament, error);
}

bool ty_schedule_more(ty_tournament *tournament, ty_error *error) {
    ty_sql(tournament->store, "BEGIN IMMEDIATE", "");
    if (!plan_batch(tournament, error))
        return false;
    ty_sql(tournament->store, "COMMIT", "");
    return ty_database_check(tournament->store, error);
}

bool ty_next_pairing(const ty_tournament *tournament, ty_pairing *pairing) {
    ty_database *store = tournament->store;
    ty_ticket *ticket = &pairing->ticket;
    const int64_t before = pairing->position;
    sqlite3_stmt *query = ty_query(store,
                                   "SELECT planned.id, board, first, second, level, seed"
                                   " FROM planned CROSS JOIN boards ON boards.id = board"
                                   " WHERE planned.id > ? ORDER BY planned.id LIMIT 1",
                                   "l", before);
    while (ty_next_row(store, query)) {
        pairing->position = sqlite3_column_int64(query, 0);
        ticket->board = sqlite3_column_int64(query, 1);
        for (int team = 0; team < 2; team++) {
            ticket->bots[team] = sqlite3_column_int64(query, 2 + team);
            pairing->entrants[team] = ty_entrant_find(tournament, ticket->bots[team]);
        }
        for (int i = 0; i < tournament->setup.level_count; i++)
            if (tournament->level_ids[i] == sqlite3_column_int64(query, 4))
                pairing->level = tournament->setup.levels[i];
        pairing->seed = (uint64_t)sqlite3_column_int64(query, 5);
    }
    if (before == 0)
        ty_database_get(store, "identity", ticket->identity, sizeof ticket->identity);
    return pairing->position != before;
}
