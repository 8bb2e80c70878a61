#include "app/play/adviser.h"

enum { TWO_STAR_PERCENT = 125 };

void ty_search_drop(const ty_level *level, void **search) {
    if (*search)
        level->game->solver->destroy(*search);
    *search = NULL;
}

static void read_plan(ty_adviser *adviser) {
    const ty_solution *solution = adviser->level->game->solver->solution(adviser->search);
    adviser->done = true;
    adviser->outlook = solution->outlook;
    adviser->advice.count = 0;
    if (solution->outlook != TY_HOPELESS && adviser->followed < solution->length)
        ty_turn_of(&adviser->advice, 0, solution->moves[adviser->followed]);
}

void ty_adviser_move_on(ty_adviser *adviser, const ty_turn *turn) {
    if (turn && adviser->done && adviser->outlook == TY_HOPELESS)
        return;
    if (turn && adviser->done && adviser->search && adviser->advice.count > 0 &&
        turn->orders[0].action.slots[0] == adviser->advice.orders[0].action.slots[0]) {
        adviser->followed++;
        read_plan(adviser);
        return;
    }
    ty_search_drop(adviser->level, &adviser->search);
    adviser->done = false;
    adviser->outlook = TY_UNSURE;
    adviser->advice.count = adviser->slices = adviser->followed = 0;
    adviser->thinking = NULL;
}

static void solve(ty_adviser *adviser, const ty_state *state) {
    const ty_solver *solver = adviser->level->game->solver;
    if (!adviser->search)
        adviser->search = solver->create(adviser->level, state);
    const int progress = adviser->search ? solver->work(adviser->search) : -1;
    if (progress >= TY_SOLVED) {
        read_plan(adviser);
    } else if (progress < 0) {
        ty_search_drop(adviser->level, &adviser->search);
        adviser->done = true;
    }
}

static void consult(ty_adviser *adviser, const ty_state *state, ty_seats people) {
    const ty_level *level = adviser->level;
    if (!adviser->thinking && people) {
        const int team = level->seats[ty_first_seat(people)].team;
        if (!adviser->bots[team])
            adviser->bots[team] =
                ty_bot_new(level, ty_strategy_master(level->game), (uint64_t)team);
        adviser->thinking = adviser->bots[team];
        adviser->asked = people & ty_level_team_seats(level, team);
        if (adviser->thinking)
            ty_bot_ask(adviser->thinking, state, adviser->asked);
    }
    adviser->done = !adviser->thinking || ty_bot_work(adviser->thinking);
    for (int seat = 0; adviser->done && adviser->thinking && seat < level->seat_count; seat++)
        if (ty_has_seat(adviser->asked, seat))
            ty_turn_add(&adviser->advice, seat, ty_bot_answer(adviser->thinking, seat));
}

bool ty_adviser_work(ty_adviser *adviser, const ty_state *state, ty_seats people) {
    if (adviser->done)
        return true;
    adviser->outlook = TY_UNSURE;
    adviser->slices++;
    if (adviser->level->game->solver)
        solve(adviser, state);
    else
        consult(adviser, state, people & ty_acting(adviser->level, state));
    return adviser->done;
}

void ty_adviser_free(ty_adviser *adviser) {
    ty_search_drop(adviser->level, &adviser->search);
    ty_bot_free(adviser->bots[0]);
    ty_bot_free(adviser->bots[1]);
    *adviser = (ty_adviser){0};
}

bool ty_par_work(ty_par *par, const ty_level *level, uint64_t seed) {
    const ty_solver *solver = level->game->solver;
    if (par->done)
        return true;
    if (!par->search) {
        ty_state *start = ty_state_new(level, seed);
        par->search = start ? solver->create(level, start) : NULL;
        free(start);
    }
    const int progress = par->search ? solver->work(par->search) : -1;
    if (progress >= 0 && progress < TY_SOLVED)
        return false;
    ty_par found = {.done = true};
    if (progress >= TY_SOLVED) {
        const ty_solution *solution = solver->solution(par->search);
        found = (ty_par){true, solution->outlook == TY_WINNABLE, solution->proven, solution->cost};
    }
    ty_par_free(par, level);
    *par = found;
    return true;
}

void ty_par_free(ty_par *par, const ty_level *level) {
    ty_search_drop(level, &par->search);
    *par = (ty_par){0};
}

int ty_stars_for(int spent, int par) {
    return 1 + ((int64_t)spent * 100 <= (int64_t)par * TWO_STAR_PERCENT) + (spent <= par);
}

static void observe_start(const ty_level *level, uint64_t seed, ty_text *out) {
    ty_state *state = ty_state_new(level, seed);
    if (state)
        ty_observe_members(level, state, 0, false, out);
    free(state);
}

bool ty_start_varies(const ty_level *level) {
    enum { SAMPLES = 8 };
    ty_text first = {0}, other = {0};
    bool varies = false;
    observe_start(level, 0, &first);
    for (uint64_t seed = 1; seed < SAMPLES && !varies; seed++) {
        ty_text_clear(&other);
        observe_start(level, seed, &other);
        varies = strcmp(ty_text_string(&first), ty_text_string(&other)) != 0;
    }
    ty_text_free(&first);
    ty_text_free(&other);
    return varies;
}
