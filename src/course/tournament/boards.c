#include "course/tournament/boards.h"

#include <stdlib.h>

#include "course/store/conditions.h"
#include "system/clock.h"
#include "tileyard/solve.h"

static void describe_conditions(const ty_tournament *tournament, ty_text *out) {
    const ty_limits *limits = &tournament->setup.limits;
    const ty_sandbox *sandbox = tournament->setup.intake.sandbox;
    ty_text_printf(out, "rules version %d; %d ms%s a step and %d ms to start; %d faults forfeit; ",
                   tournament->game->rules_version, limits->step_ms,
                   limits->cpu_only ? " of CPU time" : "", limits->start_ms, limits->max_faults);
    ty_text_printf(out, "%d MB of memory; %s", limits->memory_mb,
                   ty_is_confined(sandbox) ? "sandboxed" : "no sandbox");
    ty_describe_runtimes(sandbox, out);
}

static bool store_level(ty_tournament *tournament, int index, ty_error *error) {
    const ty_level *level = tournament->setup.levels[index];
    ty_text text = {0};
    ty_level_write(level, true, &text);
    tournament->level_ids[index] = ty_sql(tournament->store,
                                          "INSERT INTO levels (name, text) VALUES (?, ?)"
                                          " ON CONFLICT DO UPDATE SET name = name RETURNING id",
                                          "ss", level->name, ty_text_string(&text));
    bool ok = text.failed ? ty_out_of_memory(error) : ty_database_check(tournament->store, error);
    ty_text_free(&text);
    for (int earlier = 0; ok && earlier < index; earlier++)
        if (tournament->level_ids[earlier] == tournament->level_ids[index])
            ok = ty_reject(error, 0, "the level \"%s\" is listed twice", level->name);
    return ok;
}

bool ty_boards_open(ty_tournament *tournament, ty_error *error) {
    describe_conditions(tournament, &tournament->conditions);
    bool ok = !tournament->conditions.failed || ty_out_of_memory(error);
    for (int i = 0; ok && i < tournament->setup.level_count; i++)
        ok = store_level(tournament, i, error);
    return ok;
}

void ty_boards_activate(const ty_tournament *tournament) {
    const ty_tournament_setup *setup = &tournament->setup;
    const char *conditions = ty_text_string(&tournament->conditions);
    ty_database_set(tournament->store, "conditions", conditions);
    ty_database_set_number(tournament->store, "levels", setup->level_count);
    ty_sql(tournament->store, "UPDATE boards SET active = 0 WHERE active", "");
    for (int i = 0; i < setup->level_count; i++)
        ty_sql(tournament->store,
               "UPDATE boards SET active = 1"
               " WHERE level = ? AND master = ? AND conditions = ? AND number >= 0 AND number < ?",
               "llsi", tournament->level_ids[i], (int64_t)tournament->master, conditions,
               setup->marks || setup->budget ? INT32_MAX : setup->seeds);
}

/* It follows from the master seed and the level's own text, so adding levels or games leaves the
 * stored ones good. */
static uint64_t seed_of(const ty_tournament *tournament, int level, int64_t number,
                        int64_t arrival) {
    const uint64_t series =
        arrival ? ty_one_way_seed(tournament->master, "arrival", arrival) : tournament->master;
    uint64_t seed = 0;
    sqlite3_stmt *query = ty_query(tournament->store, "SELECT text FROM levels WHERE id = ?", "l",
                                   tournament->level_ids[level]);
    while (ty_next_row(tournament->store, query))
        seed = ty_one_way_seed(series, ty_column_text(query, 0), number);
    return seed;
}

/* The least cost that the solver knows; 0 if it can't win, and then any win scores in full. */
static bool find_optimum(const ty_level *level, uint64_t seed, int *optimum, ty_error *error) {
    ty_state *state = ty_state_new(level, seed);
    ty_solution solution = {0};
    const bool ok = state ? ty_solve(level, state, &solution, error) : ty_out_of_memory(error);
    *optimum = ok && solution.outlook == TY_WINNABLE ? solution.cost : 0;
    free(solution.moves);
    free(state);
    return ok;
}

int64_t ty_stored_board(const ty_tournament *tournament, int level, int64_t number, int64_t arrival,
                        ty_error *error) {
    ty_database *store = tournament->store;
    const char *conditions = ty_text_string(&tournament->conditions);
    const uint64_t seed = seed_of(tournament, level, number, arrival);
    /* A board from a file of format 1 learns its place in the series here. */
    int64_t id = ty_sql(store,
                        "UPDATE boards SET master = ?1, number = ?2, active = ?2 >= 0"
                        " WHERE level = ?3 AND seed = ?4 AND conditions = ?5 RETURNING id",
                        "lllls", (int64_t)tournament->master, number, tournament->level_ids[level],
                        (int64_t)seed, conditions);
    int optimum = 0;
    if (ty_interrupted())
        return ty_fail(error, "interrupted");
    if (!id && tournament->game->solver &&
        !find_optimum(tournament->setup.levels[level], seed, &optimum, error))
        return 0;
    if (!id)
        id = ty_sql(store,
                    "INSERT INTO boards (master, number, active, level, seed, conditions, optimum)"
                    " VALUES (?1, ?2, ?2 >= 0, ?3, ?4, ?5, nullif(?6, 0)) RETURNING id",
                    "llllsi", (int64_t)tournament->master, number, tournament->level_ids[level],
                    (int64_t)seed, conditions, optimum);
    return ty_database_check(store, error) ? id : 0;
}
