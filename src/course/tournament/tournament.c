#include "course/tournament/tournament.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "runner/pool.h"
#include "system/clock.h"
#include "tileyard/solve.h"

void ty_tournament_progress(const ty_tournament *tournament, const char *task, double done,
                            double total) {
    if (tournament->setup.progress)
        tournament->setup.progress(tournament->setup.context, task, done, total);
}

/* The number kept under `key`, which is made up the first time. */
static uint64_t lasting_secret(ty_database *store, const char *key) {
    char text[TY_IDENTITY_SIZE];
    snprintf(text, sizeof text, "%" PRIu64, ty_fresh_seed());
    ty_sql(store, "INSERT OR IGNORE INTO facts VALUES (?, ?)", "ss", key, text);
    ty_database_get(store, key, text, sizeof text);
    uint64_t number = 0;
    ty_span_to_unsigned(ty_span_of(text), &number);
    return number;
}

static bool read_facts(ty_tournament *tournament, ty_error *error) {
    ty_database *store = tournament->store;
    char game[TY_NAME_SIZE];
    ty_database_get(store, "game", game, sizeof game);
    if (game[0] && strcmp(game, tournament->game->name) != 0) {
        ty_reject(error, 0, "these are the results of a %s tournament; give --db a new name", game);
        return ty_error_in_file(error, store->path);
    }
    snprintf(tournament->identity, sizeof tournament->identity, "%" PRIu64,
             lasting_secret(store, "identity"));
    tournament->alias_key = lasting_secret(store, "alias_key");
    tournament->master =
        tournament->setup.master ? *tournament->setup.master : lasting_secret(store, "seed");
    return ty_database_check(store, error);
}

/* Everything but the level, the seed and the bots that could change a result. */
static void describe_conditions(const ty_tournament *tournament, ty_text *out) {
    const ty_limits *limits = &tournament->setup.limits;
    ty_text_printf(out, "rules version %d; %d ms%s a step and %d ms to start; %d faults forfeit; ",
                   tournament->game->rules_version, limits->step_ms,
                   limits->cpu_only ? " of CPU time" : "", limits->start_ms, limits->max_faults);
    ty_text_printf(out, "%d MB of memory; %s", limits->memory_mb,
                   ty_is_confined(tournament->setup.sandbox) ? "sandboxed" : "no sandbox");
}

/* The best that the solver knows. A level that it can't win has none, and any win scores in full.
 */
static bool find_optimum(ty_database *store, const ty_level_and_seed *board, ty_error *error) {
    if (!board->level->game->solver ||
        ty_sql(store, "SELECT optimum IS NOT NULL FROM boards WHERE id = ?", "l", board->id))
        return true;
    ty_state *state = ty_state_new(board->level, board->seed);
    ty_solution solution = {0};
    const bool ok =
        state ? ty_solve(board->level, state, &solution, error) : ty_out_of_memory(error);
    if (ok && solution.outlook == TY_WINNABLE)
        ty_sql(store, "UPDATE boards SET optimum = ? WHERE id = ?", "il", solution.cost, board->id);
    free(solution.moves);
    free(state);
    return ok;
}

/* A seed follows from the master seed and the level's own text, so adding levels or games leaves
 * the stored ones good. */
static bool add_boards(ty_tournament *tournament, const ty_level *level, const char *conditions,
                       ty_error *error) {
    ty_database *store = tournament->store;
    ty_text text = {0};
    ty_level_write(level, true, &text);
    const int64_t id = ty_sql(store,
                              "INSERT INTO levels (name, text) VALUES (?, ?)"
                              " ON CONFLICT DO UPDATE SET name = name RETURNING id",
                              "ss", level->name, ty_text_string(&text));
    bool ok = !text.failed || ty_out_of_memory(error);
    for (int i = 0; ok && i < tournament->setup.seeds; i++) {
        ty_level_and_seed board = {
            .level = level, .seed = ty_one_way_seed(tournament->master, ty_text_string(&text), i)};
        board.id = ty_sql(store,
                          "INSERT INTO boards (level, seed, conditions) VALUES (?, ?, ?)"
                          " ON CONFLICT DO UPDATE SET seed = seed RETURNING id",
                          "lls", id, (int64_t)board.seed, conditions);
        ok = ty_database_check(store, error) && find_optimum(store, &board, error);
        for (int earlier = 0; ok && i == 0 && earlier < tournament->board_count; earlier++)
            if (tournament->boards[earlier].id == board.id)
                ok = ty_reject(error, 0, "the level \"%s\" is listed twice", level->name);
        tournament->boards[tournament->board_count++] = board;
        ty_tournament_progress(tournament, "preparing levels", tournament->board_count,
                               (double)tournament->setup.seeds * tournament->setup.level_count);
    }
    ty_text_free(&text);
    return ok;
}

static bool lay_out_boards(ty_tournament *tournament, ty_error *error) {
    const ty_tournament_setup *setup = &tournament->setup;
    tournament->boards =
        calloc((size_t)setup->level_count * setup->seeds, sizeof(ty_level_and_seed));
    if (!tournament->boards)
        return ty_out_of_memory(error);
    ty_text conditions = {0};
    describe_conditions(tournament, &conditions);
    bool ok = true;
    for (int i = 0; ok && i < setup->level_count; i++)
        ok = add_boards(tournament, setup->levels[i], ty_text_string(&conditions), error);
    ty_text_free(&conditions);
    return ok;
}

static bool meet(const ty_tournament *tournament, const ty_entrant *a, const ty_entrant *b) {
    if (a->problem.length || ty_is_solo(tournament->game))
        return !a->problem.length;
    return a != b && !b->problem.length && (!tournament->setup.fixed[0] || a->fixed != b->fixed);
}

static int64_t game_count(const ty_tournament *tournament) {
    const int rivals = ty_is_solo(tournament->game) ? 1 : tournament->entrant_count;
    int64_t pairs = 0;
    for (int a = 0; a < tournament->entrant_count; a++)
        for (int b = 0; b < rivals; b++)
            pairs += meet(tournament, &tournament->entrants[a], &tournament->entrants[b]);
    return pairs * tournament->board_count;
}

static void set_number(ty_database *store, const char *key, uint64_t number) {
    char text[TY_IDENTITY_SIZE];
    snprintf(text, sizeof text, "%" PRIu64, number);
    ty_database_set(store, key, text);
}

/* In one transaction, so that the file always describes one whole tournament. */
static bool make_current(ty_tournament *tournament, ty_error *error) {
    ty_database *store = tournament->store;
    ty_sql(store, "BEGIN IMMEDIATE", "");
    ty_database_set(store, "game", tournament->game->name);
    set_number(store, "seed", tournament->master);
    set_number(store, "games", (uint64_t)game_count(tournament));
    ty_sql(store, "UPDATE bots SET entered = 0", "");
    ty_sql(store, "UPDATE boards SET active = 0", "");
    for (int i = 0; i < tournament->entrant_count; i++) {
        const ty_entrant *entrant = &tournament->entrants[i];
        ty_sql(store,
               "UPDATE bots SET entered = 1, fixed = ?, problem = nullif(?, ''), detail = ?"
               " WHERE id = ?",
               "issl", entrant->fixed, ty_text_string(&entrant->problem),
               ty_text_string(&entrant->detail), entrant->id);
    }
    for (int i = 0; i < tournament->board_count; i++)
        ty_sql(store, "UPDATE boards SET active = 1 WHERE id = ?", "l", tournament->boards[i].id);
    tournament->cached = ty_sql(store, "SELECT count(*) FROM results WHERE team = 0", "");
    ty_sql(store, "COMMIT", "");
    return ty_database_check(store, error);
}

bool ty_tournament_open(ty_tournament *tournament, const ty_tournament_setup *setup,
                        ty_database *store, ty_error *error) {
    *tournament = (ty_tournament){.setup = *setup, .store = store, .game = setup->levels[0]->game};
    return read_facts(tournament, error) && ty_entrants_enter(tournament, error) &&
           lay_out_boards(tournament, error) && ty_entrants_try(tournament, error) &&
           make_current(tournament, error);
}

void ty_tournament_close(ty_tournament *tournament) {
    for (int i = 0; i < tournament->entrant_count; i++) {
        ty_entrant *entrant = &tournament->entrants[i];
        ty_program_free(&entrant->contender.program);
        ty_text_free(&entrant->path);
        ty_text_free(&entrant->problem);
        ty_text_free(&entrant->detail);
    }
    ty_class_free(&tournament->students);
    free(tournament->entrants);
    free(tournament->boards);
}

/* Board by board, so that a tournament cut short is still even. Games are counted off and never
 * listed, so memory doesn't grow with their number. */
bool ty_next_pairing(const ty_tournament *tournament, ty_pairing *pairing) {
    const bool solo = ty_is_solo(tournament->game);
    const int64_t count = tournament->entrant_count, a_board = solo ? count : count * count;
    while (pairing->position < a_board * tournament->board_count) {
        const int64_t position = pairing->position++, pair = position % a_board;
        const ty_entrant *first = &tournament->entrants[pair % count];
        const ty_entrant *second = &tournament->entrants[pair / count];
        if (!meet(tournament, first, second))
            continue;
        pairing->board = &tournament->boards[position / a_board];
        pairing->entrants[0] = first;
        pairing->entrants[1] = solo ? NULL : second;
        pairing->ticket =
            (ty_ticket){.board = pairing->board->id, .bots = {first->id, solo ? 0 : second->id}};
        memcpy(pairing->ticket.identity, tournament->identity, sizeof tournament->identity);
        if (!ty_ticket_is_played(tournament->store, &pairing->ticket))
            return true;
    }
    return false;
}

typedef struct playing {
    ty_tournament *tournament;
    ty_pairing cursor;
    int64_t total;
} playing;

typedef struct game_job {
    ty_pairing pairing;
    ty_record record;
} game_job;

static bool next_game(void *context, void *argument, ty_error *error) {
    playing *work = context;
    if (!ty_next_pairing(work->tournament, &work->cursor))
        return false;
    *(game_job *)argument = (game_job){work->cursor, {.ticket = work->cursor.ticket}};
    return ty_database_check(work->tournament->store, error);
}

static bool play_game(const void *context, void *argument, ty_error *error) {
    game_job *job = argument;
    const ty_pairing *pairing = &job->pairing;
    const ty_entrant *second = pairing->entrants[1];
    ty_contest contest =
        ty_contest_of(pairing->board->level, pairing->board->seed,
                      ((const playing *)context)->tournament->setup.limits,
                      &pairing->entrants[0]->contender, second ? &second->contender : NULL);
    return ty_record_play(&job->record, &contest, error);
}

static bool store_game(void *context, void *argument, ty_error *error) {
    const playing *work = context;
    ty_tournament *tournament = work->tournament;
    bool added;
    if (!ty_record_store(tournament->store, &((game_job *)argument)->record, &added, error))
        return false;
    tournament->played++;
    ty_tournament_progress(tournament, "playing", (double)(tournament->cached + tournament->played),
                           (double)work->total);
    return true;
}

static void release_game(void *argument) { ty_record_free(&((game_job *)argument)->record); }

bool ty_tournament_play(ty_tournament *tournament, ty_error *error) {
    static const ty_work work = {sizeof(game_job), next_game, play_game, store_game, release_game};
    playing progress = {.tournament = tournament, .total = game_count(tournament)};
    ty_tournament_progress(tournament, "playing", (double)tournament->cached,
                           (double)progress.total);
    return ty_pool_run(&work, &progress, tournament->setup.jobs, error);
}
