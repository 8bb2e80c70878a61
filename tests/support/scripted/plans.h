/* Simple scripted plans for the team games: one habit, or two. bench/cheap_plans.c searches them
 * for any that troubles `master`, and known_plans.h keeps the most dangerous. */
#ifndef TESTS_SUPPORT_SCRIPTED_PLANS_H
#define TESTS_SUPPORT_SCRIPTED_PLANS_H

#include "support/scripted/ctf_habits.h"
#include "support/scripted/pipes_habits.h"

enum { PLAY_TO_THE_END = INT32_MIN };

typedef enum plan_link {
    OR_ELSE,    /* the second habit, when the first has nothing to do */
    THE_OTHERS, /* one seat has the first habit, and the others the second */
    WHEN_AHEAD, /* the first habit, but the second while the team is ahead */
    PLAN_LINKS
} plan_link;

static const char *const link_names[] = {"or-else", "the-others", "when-ahead", NULL};

typedef struct scripted_plan {
    int team, first;
    plan_link link;
    int second;
} scripted_plan;

typedef struct plan_result {
    int half_points, lead; /* the plan's */
    int steps;
} plan_result;

static inline const game_habits *habits_of(const ty_game *game) {
    return game == &ty_ctf_game ? &ctf_habits : &pipes_habits;
}

static inline int lead_of(const ty_level *level, const ty_state *state, int team) {
    return (team == 0 ? 1 : -1) * habits_of(level->game)->lead(level, state);
}

static inline ty_action follow_plan(const ty_level *level, const ty_state *state, int seat,
                                    scripted_plan plan, ty_rng *rng) {
    const game_habits *habits = habits_of(level->game);
    const bool is_first_seat = seat == ty_first_seat(ty_level_team_seats(level, plan.team));
    const bool uses_second = (plan.link == THE_OTHERS && !is_first_seat) ||
                             (plan.link == WHEN_AHEAD && lead_of(level, state, plan.team) > 0);
    ty_action action = {{0}};
    if (!habits->act(level, state, seat, uses_second ? plan.second : plan.first, rng, &action) &&
        plan.link == OR_ELSE)
        habits->act(level, state, seat, plan.second, rng, &action);
    return action;
}

/* Plays one game against a bot, and gives it up as lost if the lead falls to `hopeless_lead`.
 * False if memory ran out or the plan broke a rule. */
static inline bool play_plan(const ty_level *level, scripted_plan plan, const ty_strategy *rival,
                             uint64_t seed, int hopeless_lead, plan_result *result) {
    ty_state *state = ty_state_new(level, seed);
    ty_bot *bot = ty_bot_new(level, rival, ty_bot_seed(seed, !plan.team));
    ty_rng rng = ty_ranking_rng(seed);
    bool ok = state && bot;
    while (ok && state->result == TY_PLAYING && lead_of(level, state, plan.team) > hopeless_lead) {
        const ty_seats acting = ty_acting(level, state),
                       own = ty_level_team_seats(level, plan.team);
        ty_turn turn = {0};
        if (acting & ~own)
            ty_bot_decide(bot, state, acting & ~own, &turn);
        for (int seat = 0; seat < level->seat_count; seat++)
            if (ty_has_seat(acting & own, seat))
                ty_turn_add(&turn, seat, follow_plan(level, state, seat, plan, &rng));
        ty_turn_shuffle(&turn, &rng);
        ok = ty_turn_check(level, state, &turn, NULL);
        if (ok)
            ty_step(level, state, &turn, NULL);
    }
    if (ok)
        *result = (plan_result){ty_result_points(state->result, plan.team),
                                lead_of(level, state, plan.team), state->step};
    ty_bot_free(bot);
    free(state);
    return ok;
}

#endif
