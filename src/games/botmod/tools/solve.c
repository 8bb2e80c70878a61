/* Solves each build in turn (its paths, its bound, its route) and keeps the best that wins. */
#include "tileyard/solve.h"

#include <stdio.h>

#include "games/botmod/tools/route.h"

typedef enum stage { BEGINNING, FINDING_PATHS, BOUNDING, ROUTING } stage;

typedef struct search {
    const botmod_level *level;
    botmod_state state;
    ty_move first_build, build, past_builds;
    stage stage;
    botmod_paths paths;
    botmod_bound bound;
    botmod_route route;
    int least_possible; /* of the builds that might win */
    int least_of_all;
    bool has_plan, plan_wins;
    ty_solution solution;
} search;

static void *create(const ty_level *level, const ty_state *any_state) {
    search *s = calloc(1, sizeof *s);
    if (!s)
        return NULL;
    const botmod_state *state = botmod_state_of(any_state);
    s->level = botmod_level_of(level);
    s->state = *state;
    s->first_build = s->build =
        state->built ? botmod_build(state->traction, state->bay) : BOTMOD_FIRST_BUILD;
    s->past_builds = s->build + (state->built ? 1 : BOTMOD_BUILDS);
    s->least_possible = s->least_of_all = TY_UNREACHED;
    s->solution.outlook = TY_UNSURE;
    return s;
}

static void destroy(void *memory) {
    search *s = memory;
    ty_botmod_paths_free(&s->paths);
    ty_botmod_bound_free(&s->bound);
    ty_botmod_route_free(&s->route);
    free(s->solution.moves);
    free(s);
}

/* The last move, which always enters the base, needs only some power, not its whole price. */
static bool can_afford(const search *s, int cost) {
    const int last_price =
        ty_botmod_price(s->level, s->paths.traction, s->paths.bay, s->level->camp);
    return cost - last_price < s->state.power;
}

static bool keep_plan(search *s, int cost, bool wins) {
    botmod_plan plan = {0};
    if ((!s->state.built && !ty_botmod_plan_add(&plan, s->build)) ||
        !ty_botmod_route_plan(&s->route, s->route.goal, &plan)) {
        free(plan.moves);
        return false;
    }
    free(s->solution.moves);
    s->solution.moves = plan.moves;
    s->solution.length = plan.length;
    s->solution.cost = cost;
    s->solution.outlook = wins ? TY_WINNABLE : TY_UNSURE;
    s->has_plan = true;
    s->plan_wins = wins;
    return true;
}

static bool finish_build(search *s) {
    const int cost = s->route.nodes[s->route.goal].cost,
              least = ty_min(cost, s->route.least_dropped);
    const bool wins = can_afford(s, cost), might_win = can_afford(s, least);
    s->least_of_all = ty_min(s->least_of_all, least);
    if (might_win)
        s->least_possible = ty_min(s->least_possible, least);
    if (!s->state.built) {
        ty_opening *opening = &s->solution.openings[s->solution.opening_count++];
        *opening = (ty_opening){.move = s->build,
                                .cost = cost,
                                .proven = least == cost,
                                .outlook = wins        ? TY_WINNABLE
                                           : might_win ? TY_UNSURE
                                                       : TY_HOPELESS};
        snprintf(opening->name, sizeof opening->name, "%s %s",
                 ty_botmod_traction_names[s->paths.traction], ty_botmod_bay_names[s->paths.bay]);
    }
    const bool better = !s->has_plan || (wins == s->plan_wins ? cost < s->solution.cost : wins);
    return !better || keep_plan(s, cost, wins);
}

static void conclude(search *s) {
    ty_solution *solution = &s->solution;
    const bool hopeless = s->least_possible == TY_UNREACHED;
    solution->bound = ty_min(solution->cost, hopeless ? s->least_of_all : s->least_possible);
    solution->proven = hopeless || (s->plan_wins && solution->bound == solution->cost);
    if (hopeless)
        solution->outlook = TY_HOPELESS;
}

static bool advance(search *s) {
    switch (s->stage) {
    case BEGINNING:
        s->stage = FINDING_PATHS;
        return ty_botmod_paths_begin(&s->paths, s->level, &s->state, s->build);
    case FINDING_PATHS:
        if (!botmod_paths_done(&s->paths))
            return ty_botmod_paths_extend(&s->paths);
        s->stage = BOUNDING;
        return ty_botmod_bound_begin(&s->bound, &s->paths);
    case BOUNDING:
        ty_botmod_bound_work(&s->bound);
        if (s->bound.done < s->bound.needed)
            return true;
        s->stage = ROUTING;
        return ty_botmod_route_begin(&s->route, &s->bound,
                                     botmod_first_position(&s->paths, &s->state));
    default:
        if (s->route.goal < 0)
            return ty_botmod_route_work(&s->route);
        if (!finish_build(s))
            return false;
        s->stage = BEGINNING;
        if (++s->build == s->past_builds)
            conclude(s);
        return true;
    }
}

static int work(void *memory) {
    enum { SMALL_AREA = 1024, FEW_PEOPLE = 10 };
    search *s = memory;
    /* On a small level a stage takes microseconds, so a slice can do a whole build. */
    const bool small =
        ty_grid_area(&s->level->base.map) <= SMALL_AREA && s->level->people_count <= FEW_PEOPLE;
    while (s->build < s->past_builds) {
        if (!advance(s))
            return -1;
        if (!small || s->stage == BEGINNING)
            break;
    }
    return TY_SOLVED * (s->build - s->first_build) / (s->past_builds - s->first_build);
}

static const ty_solution *solution(void *memory) { return &((search *)memory)->solution; }

static int spent(const ty_level *level, const ty_state *state) {
    (void)level;
    return botmod_state_of(state)->spent;
}

const ty_solver ty_botmod_solver = {.unit = "power",
                                    .openings_key = "builds",
                                    .spent = spent,
                                    .create = create,
                                    .work = work,
                                    .solution = solution,
                                    .destroy = destroy};
