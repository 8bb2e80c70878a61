/* Who goes where. */
#include "games/ctf/bots/bots.h"

enum {
    WORTHWHILE_MEAL = 6, /* steps */
    ESCORT_GAP = 3,      /* steps */
    LONGEST_LEAD = 6     /* how far ahead of a carrier to aim */
};

static int gap_to_players(const ctf_outlook *outlook, ty_point at) {
    int gap = CTF_NO_ROUTE;
    for (int seat = 0; seat < outlook->level->base.seat_count; seat++)
        if (ctf_alive(outlook->state, seat))
            gap = ty_min(gap, ty_distance(at, outlook->state->players[seat].at));
    return gap;
}

/* Keeps the meals sorted by their gaps, and drops the farthest when there are too many. */
static void note_meal(ctf_outlook *outlook, int *gaps, ty_point at) {
    const int gap = gap_to_players(outlook, at);
    if (outlook->meal_count < CTF_MAX_MEALS)
        outlook->meal_count++;
    else if (gap >= gaps[CTF_MAX_MEALS - 1])
        return;
    int place = outlook->meal_count - 1;
    for (; place > 0 && gaps[place - 1] > gap; place--) {
        gaps[place] = gaps[place - 1];
        outlook->meals[place] = outlook->meals[place - 1];
    }
    gaps[place] = gap;
    outlook->meals[place] = at;
}

ctf_outlook ty_ctf_survey(ctf_routes *routes, const ty_question *question) {
    ctf_outlook outlook = {routes->level, ctf_state_of(question->state), routes, question->rng};
    int gaps[CTF_MAX_MEALS] = {0};
    for (int square = 0; square < routes->area; square++)
        if (outlook.state->squares[square].has_food)
            note_meal(&outlook, gaps, ty_grid_point(&question->level->map, square));
    return outlook;
}

int ty_ctf_nearest(const ctf_level *level, const ctf_state *state, int seat, int team) {
    int nearest = CTF_NOBODY, least = CTF_NO_ROUTE;
    for (int other = ctf_first_seat(level, team); other < ctf_end_seat(level, team); other++) {
        const int gap = ty_distance(state->players[seat].at, state->players[other].at);
        if (other != seat && ctf_alive(state, other) && gap < least) {
            nearest = other;
            least = gap;
        }
    }
    return nearest;
}

/* Where a carrier who runs straight home will be after some ticks. */
static ty_point carrier_after(const ctf_outlook *outlook, int carrier, int ticks) {
    const ctf_routes *routes = outlook->routes;
    const int team = ctf_team_of(outlook->level, carrier);
    const uint16_t *home = routes->home[team];
    ty_point at = outlook->state->players[carrier].at;
    for (int tick = 0; tick < ticks; tick++) {
        const int square = ctf_index(routes, at);
        for (int direction = 0; direction < TY_DIRECTIONS; direction++)
            if (ctf_has_exit(routes, team, square, direction) &&
                home[square + routes->offsets[direction]] < home[square]) {
                at = ty_beside(at, direction);
                break;
            }
    }
    return at;
}

/* A flag's square, or a point ahead of its carrier: nobody catches up from behind. */
static ctf_goal meet_flag(const ctf_outlook *outlook, int seat, int owner) {
    const ctf_flag *flag = &outlook->state->flags[owner];
    if (flag->carrier == CTF_NOBODY)
        return (ctf_goal){flag->at};
    const int gap = ty_distance(outlook->state->players[seat].at, flag->at);
    /* An escort close by keeps pace, so as not to stand in the way. */
    if (owner != ctf_team_of(outlook->level, seat) && gap <= ESCORT_GAP)
        return (ctf_goal){.home = true};
    return (ctf_goal){carrier_after(outlook, flag->carrier, ty_min(gap / 2, LONGEST_LEAD))};
}

static bool anyone_nearer(const ctf_outlook *outlook, int seat, ty_point to, int steps) {
    for (int other = 0; other < outlook->level->base.seat_count; other++) {
        if (other == seat || !ctf_alive(outlook->state, other) ||
            ctf_carries(outlook->level, outlook->state, other))
            continue;
        const int theirs = ctf_steps(outlook->routes, ctf_team_of(outlook->level, other),
                                     outlook->state->players[other].at, to);
        if (theirs < steps ||
            (theirs == steps && other < seat &&
             ctf_team_of(outlook->level, other) == ctf_team_of(outlook->level, seat)))
            return true;
    }
    return false;
}

/* The nearest food within `reach` steps; with `first_there`, only if nobody else is nearer. */
static bool find_meal(const ctf_outlook *outlook, int seat, int reach, bool first_there,
                      ctf_goal *goal) {
    const ty_point at = outlook->state->players[seat].at;
    bool found = false;
    for (int i = 0; i < outlook->meal_count; i++) {
        const ty_point meal = outlook->meals[i];
        if (ty_distance(at, meal) > reach || !ctf_contents(outlook, meal).has_food)
            continue;
        const int steps = ctf_steps(outlook->routes, ctf_team_of(outlook->level, seat), at, meal);
        if (steps > reach || (first_there && anyone_nearer(outlook, seat, meal, steps)))
            continue;
        *goal = (ctf_goal){meal};
        reach = steps - 1;
        found = true;
    }
    return found;
}

/* Stop a thief first, then eat if food is near, and otherwise go for the enemy's flag. */
static ctf_goal free_goal(const ctf_outlook *outlook, int seat) {
    const int team = ctf_team_of(outlook->level, seat);
    if (outlook->state->flags[team].carrier != CTF_NOBODY)
        return meet_flag(outlook, seat, team);
    ctf_goal meal;
    const bool escort_needed = outlook->state->flags[!team].carrier != CTF_NOBODY;
    if (!escort_needed && find_meal(outlook, seat, WORTHWHILE_MEAL, true, &meal))
        return meal;
    return meet_flag(outlook, seat, !team);
}

ctf_goal ty_ctf_goal(const ctf_outlook *outlook, int seat, ctf_role role) {
    const ctf_level *level = outlook->level;
    const int team = ctf_team_of(level, seat);
    if (ctf_carries(level, outlook->state, seat))
        return (ctf_goal){.home = true};
    if (role == CTF_RAID || role == CTF_GUARD)
        return meet_flag(outlook, seat, role == CTF_GUARD ? team : !team);
    if (role == CTF_HUNT || role == CTF_RALLY) {
        const int other =
            ty_ctf_nearest(level, outlook->state, seat, role == CTF_RALLY ? team : !team);
        if (other != CTF_NOBODY)
            return (ctf_goal){outlook->state->players[other].at};
    }
    ctf_goal meal;
    if (role == CTF_FORAGE && find_meal(outlook, seat, CTF_NO_ROUTE - 1, false, &meal))
        return meal;
    return free_goal(outlook, seat);
}
