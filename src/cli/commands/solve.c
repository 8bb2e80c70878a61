#include "cli/cli.h"

#include <stdio.h>

#include "system/clock.h"

static void write_json(const ty_level *level, const ty_solution *solution, ty_text *out) {
    const ty_solver *solver = level->game->solver;
    const bool wins = solution->outlook == TY_WINNABLE;
    ty_json_open(out, NULL, '{');
    if (wins)
        ty_json_int(out, "cost", solution->cost);
    else
        ty_json_string(out, "cost", NULL);
    ty_json_bool(out, "proven", solution->proven);
    ty_json_int(out, "bound", solution->bound);
    ty_json_raw(out, "winnable",
                wins                               ? "true"
                : solution->outlook == TY_HOPELESS ? "false"
                                                   : "null");
    ty_json_open(out, "actions", '[');
    for (int i = 0; wins && i < solution->length; i++) {
        ty_text_add(out, i > 0 ? ",\"" : "\"");
        ty_move_format(level, 0, solution->moves[i], out);
        ty_text_add_char(out, '"');
    }
    ty_json_close(out, ']');
    if (solver->openings_key) {
        ty_json_open(out, solver->openings_key, '{');
        for (int i = 0; i < solution->opening_count; i++)
            ty_json_int(out, solution->openings[i].name, solution->openings[i].cost);
        ty_json_close(out, '}');
    }
    ty_text_add(out, "}\n");
}

/* A script that `run` takes as it is, with the findings as comments. */
static void write_script(const ty_level *level, const ty_solution *solution, ty_text *out) {
    static const char *const outlooks[] = {
        [TY_WINNABLE] = "wins", [TY_HOPELESS] = "can't win", [TY_UNSURE] = "no win found"};
    const char *unit = level->game->solver->unit;
    if (solution->outlook == TY_HOPELESS)
        ty_text_printf(out, "; %s can't be won: it takes at least %d %s\n", level->name,
                       solution->bound, unit);
    else if (solution->outlook == TY_UNSURE)
        ty_text_printf(out, "; found no way to win %s, but none is ruled out\n", level->name);
    else if (solution->proven)
        ty_text_printf(out, "; %s: %d %s, proven the best\n", level->name, solution->cost, unit);
    else
        ty_text_printf(out, "; %s: %d %s, not proven; the best takes at least %d\n", level->name,
                       solution->cost, unit, solution->bound);
    for (int i = 0; i < solution->opening_count; i++) {
        const ty_opening *opening = &solution->openings[i];
        ty_text_printf(out, ";   %-14s%6d  %s%s\n", opening->name, opening->cost,
                       outlooks[opening->outlook], opening->proven ? "" : " (not proven)");
    }
    for (int i = 0; solution->outlook == TY_WINNABLE && i < solution->length; i++) {
        ty_move_format(level, 0, solution->moves[i], out);
        ty_text_add_char(out, '\n');
    }
}

static bool search_and_write(const ty_level *level, void *search, bool json, ty_text *out,
                             ty_error *error) {
    const ty_solver *solver = level->game->solver;
    ty_progress progress = {.label = "solving"};
    int done = 0;
    ty_catch_interrupts();
    while (done >= 0 && done < TY_SOLVED && !ty_interrupted()) {
        ty_progress_show(&progress, done, TY_SOLVED);
        done = solver->work(search);
    }
    ty_progress_end(&progress);
    if (done < 0)
        return ty_out_of_memory(error);
    if (done < TY_SOLVED)
        fputs("stopped; this is the best found so far\n", stderr);

    (json ? write_json : write_script)(level, solver->solution(search), out);
    return true;
}

static bool solve(const ty_level *level, uint64_t seed, bool json, ty_text *out, ty_error *error) {
    const ty_solver *solver = level->game->solver;
    ty_state *state = ty_state_new(level, seed);
    void *search = state ? solver->create(level, state) : NULL;
    const bool ok =
        search ? search_and_write(level, search, json, out, error) : ty_out_of_memory(error);
    if (search)
        solver->destroy(search);
    free(state);
    return ok;
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    uint64_t seed = 0;
    const ty_game *game = ty_find_game(arguments->operands[0], error);
    if (game && !game->solver)
        return ty_reject(
            error, 0,
            "%s has no solver; to see it played well, try \"tileyard match %s %s %s --watch\"",
            game->name, game->name, ty_strategy_strongest(game)->name,
            ty_strategy_strongest(game)->name);
    ty_level *level = game ? ty_cli_start(arguments, &seed, error) : NULL;
    const bool ok =
        level && solve(level, seed, ty_flag_given(arguments, "--json"), &result->out, error);
    ty_level_free(level);
    return ok;
}

const ty_command ty_command_solve = {
    .name = "solve",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "find the best way to win a solo game",
    .details =
        "It prints a script that \"run\" can play. Ctrl-C prints the best plan found so far.",
    .example = "tileyard solve botmod --level classic\ntileyard solve maze --seed 7 --json",
    .starts_game = true,
    .flags =
        (const ty_flag[]){{"--json", NULL, "print the cost, the bound and the actions as JSON"},
                          {0}},
    .run = run,
};
