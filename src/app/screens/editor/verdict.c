/* Whether a draft can be played, and what the solver makes of it. */
#include "app/play/adviser.h"
#include "app/screens/editor/document.h"
#include "app/words.h"

enum { SAMPLE_SEED = 1 };

void ty_verdict_start(ty_verdict *verdict, const ty_draft *draft) {
    const ty_editor_grid *grid = draft->editing->grid;
    const ty_tool *missing = grid->missing ? grid->missing(draft) : NULL;
    ty_verdict_free(verdict);
    if (missing) {
        ty_reject(&verdict->problem, 0, "something is missing: use the %s tool", missing->name);
        return;
    }
    verdict->level = ty_level_from_sheet(draft->game, &draft->sheet, &verdict->problem);
    if (!verdict->level)
        ty_replace_option_keys(draft->game, &verdict->problem);
    const ty_solver *solver = draft->game->solver;
    ty_state *state = verdict->level && solver ? ty_state_new(verdict->level, SAMPLE_SEED) : NULL;
    if (state) {
        verdict->varies = ty_start_varies(verdict->level);
        verdict->search = solver->create(verdict->level, state);
    }
    free(state);
}

bool ty_verdict_work(ty_verdict *verdict) {
    if (!verdict->search || verdict->solved)
        return false;
    const int progress = verdict->level->game->solver->work(verdict->search);
    if (progress < 0)
        ty_search_drop(verdict->level, &verdict->search);
    verdict->solved = progress >= TY_SOLVED;
    return verdict->search && !verdict->solved;
}

const ty_solution *ty_verdict_solution(const ty_verdict *verdict) {
    return verdict->solved ? verdict->level->game->solver->solution(verdict->search) : NULL;
}

static bool write_par(const ty_verdict *verdict, const ty_solution *solution, ty_text *out) {
    const char *unit = verdict->level->game->solver->unit;
    if (solution->outlook == TY_HOPELESS) {
        ty_text_printf(out, "It can't be won: the best plan needs %s%d %s.",
                       solution->proven ? "" : "at least ", solution->bound, unit);
        return false;
    }
    if (solution->outlook == TY_UNSURE) {
        ty_text_printf(out, "No way to win was found. The best plan so far needs %d %s.",
                       solution->cost, unit);
        return false;
    }
    ty_text_printf(out, "Par is %s%d %s%s.", solution->proven ? "" : "at most ", solution->cost,
                   unit, verdict->varies ? " in one random game" : "");
    int winners = 0;
    for (int i = 0; i < solution->opening_count; i++)
        winners += solution->openings[i].outlook == TY_WINNABLE;
    if (solution->opening_count > 0)
        ty_text_printf(out, " %d of %d %s can win.", winners, solution->opening_count,
                       verdict->level->game->solver->openings_key);
    return true;
}

bool ty_verdict_write(const ty_verdict *verdict, ty_text *out) {
    if (!verdict->level) {
        const char *message = verdict->problem.message;
        const bool lower = message[0] >= 'a' && message[0] <= 'z';
        if (lower)
            ty_text_add_char(out, (char)(message[0] - 'a' + 'A'));
        ty_text_add_printable(out, message + lower);
        ty_text_add(out, message[0] && message[strlen(message) - 1] != '?' ? "." : "");
        return false;
    }
    const ty_solution *solution = ty_verdict_solution(verdict);
    if (solution)
        return write_par(verdict, solution, out);
    ty_text_add(out, verdict->search ? "Working out par..." : "Ready to play.");
    return true;
}

void ty_verdict_free(ty_verdict *verdict) {
    ty_search_drop(verdict->level, &verdict->search);
    ty_level_free(verdict->level);
    *verdict = (ty_verdict){0};
}
