/* Who goes where. */
#include "games/ctf/bots/bots.h"

enum {
    FOOD_REACH = 6,  /* steps */
    ESCORT_GAP = 3,  /* steps */
    LONGEST_LEAD = 6 /* how far ahead of a carrier to aim */
};

static int gap_to_players(const ctf_position *position, ty_point at) {
    int gap = CTF_NO_ROUTE;
    for (int seat = 0; seat < position->level->base.seat_count; seat++)
        if (ctf_alive(position->state, seat))
            gap = ty_min(gap, ty_distance(at, position->state->players[seat].at));
    return gap;
}

/* Keeps the food sorted by its gap, and drops the farthest when there is too much. */
static void note_food(ctf_position *position, int *gaps, ty_point at) {
    const int gap = gap_to_players(position, at);
    if (position->food_count < CTF_MAX_FOOD)
        position->food_count++;
    else if (gap >= gaps[CTF_MAX_FOOD - 1])
        return;
    int place = position->food_count - 1;
    for (; place > 0 && gaps[place - 1] > gap; place--) {
        gaps[place] = gaps[place - 1];
        position->food[place] = position->food[place - 1];
    }
    gaps[place] = gap;
    position->food[place] = at;
}

ctf_position ty_ctf_read_position(ctf_distances *distances, const ty_question *question) {
    ctf_position position = {distances->level, ctf_state_of(question->state), distances,
                             question->rng};
    int gaps[CTF_MAX_FOOD] = {0};
    for (int square = 0; square < distances->area; square++)
        if (position.state->squares[square].has_food)
            note_food(&position, gaps, ty_grid_point(&question->level->map, square));
    return position;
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
static ty_point carrier_after(const ctf_position *position, int carrier, int ticks) {
    const ctf_distances *distances = position->distances;
    const int team = ctf_team_of(position->level, carrier);
    const uint16_t *home = distances->home[team];
    ty_point at = position->state->players[carrier].at;
    for (int tick = 0; tick < ticks; tick++) {
        const int square = ctf_index(distances, at);
        for (int direction = 0; direction < TY_DIRECTIONS; direction++)
            if (ctf_has_exit(distances, team, square, direction) &&
                home[square + distances->offsets[direction]] < home[square]) {
                at = ty_beside(at, direction);
                break;
            }
    }
    return at;
}

/* A flag's square, or a point ahead of its carrier: nobody catches up from behind. */
static ctf_goal meet_flag(const ctf_position *position, int seat, int owner) {
    const ctf_flag *flag = &position->state->flags[owner];
    if (flag->carrier == CTF_NOBODY)
        return (ctf_goal){flag->at};
    const int gap = ty_distance(position->state->players[seat].at, flag->at);
    /* An escort close by keeps pace, so as not to stand in the way. */
    if (owner != ctf_team_of(position->level, seat) && gap <= ESCORT_GAP)
        return (ctf_goal){.home = true};
    return (ctf_goal){carrier_after(position, flag->carrier, ty_min(gap / 2, LONGEST_LEAD))};
}

static bool anyone_nearer(const ctf_position *position, int seat, ty_point to, int steps) {
    for (int other = 0; other < position->level->base.seat_count; other++) {
        if (other == seat || !ctf_alive(position->state, other) ||
            ctf_carries(position->level, position->state, other))
            continue;
        const int theirs = ctf_steps(position->distances, ctf_team_of(position->level, other),
                                     position->state->players[other].at, to);
        if (theirs < steps ||
            (theirs == steps && other < seat &&
             ctf_team_of(position->level, other) == ctf_team_of(position->level, seat)))
            return true;
    }
    return false;
}

/* The nearest food within `reach` steps; with `first_there`, only if nobody else is nearer. */
static bool find_food(const ctf_position *position, int seat, int reach, bool first_there,
                      ctf_goal *goal) {
    const ty_point at = position->state->players[seat].at;
    bool found = false;
    for (int i = 0; i < position->food_count; i++) {
        const ty_point food = position->food[i];
        if (ty_distance(at, food) > reach || !ctf_contents(position, food).has_food)
            continue;
        const int steps =
            ctf_steps(position->distances, ctf_team_of(position->level, seat), at, food);
        if (steps > reach || (first_there && anyone_nearer(position, seat, food, steps)))
            continue;
        *goal = (ctf_goal){food};
        reach = steps - 1;
        found = true;
    }
    return found;
}

/* Stop a thief first, then eat if food is near, and otherwise go for the enemy's flag. */
static ctf_goal free_goal(const ctf_position *position, int seat) {
    const int team = ctf_team_of(position->level, seat);
    if (position->state->flags[team].carrier != CTF_NOBODY)
        return meet_flag(position, seat, team);
    ctf_goal food;
    const bool escort_needed = position->state->flags[!team].carrier != CTF_NOBODY;
    if (!escort_needed && find_food(position, seat, FOOD_REACH, true, &food))
        return food;
    return meet_flag(position, seat, !team);
}

ctf_goal ty_ctf_goal(const ctf_position *position, int seat, ctf_role role) {
    const ctf_level *level = position->level;
    const int team = ctf_team_of(level, seat);
    if (ctf_carries(level, position->state, seat))
        return (ctf_goal){.home = true};
    if (role == CTF_RAID || role == CTF_GUARD)
        return meet_flag(position, seat, role == CTF_GUARD ? team : !team);
    if (role == CTF_HUNT || role == CTF_RALLY) {
        const int other =
            ty_ctf_nearest(level, position->state, seat, role == CTF_RALLY ? team : !team);
        if (other != CTF_NOBODY)
            return (ctf_goal){position->state->players[other].at};
    }
    ctf_goal food;
    if (role == CTF_FORAGE && find_food(position, seat, CTF_NO_ROUTE - 1, false, &food))
        return food;
    return free_goal(position, seat);
}

ctf_plan ty_ctf_guess_plan(ty_rng *rng) {
    ctf_plan guess = {.bold = ty_rng_below(rng, 2)};
    if (ty_rng_below(rng, 2))
        guess.role = (uint8_t)ty_rng_between(rng, CTF_RAID, CTF_HUNT);
    if (ty_rng_below(rng, 4) == 0) {
        guess.detour = (uint8_t)ty_rng_between(rng, 0, CTF_STAY);
        guess.detour_ticks = 1;
    }
    return guess;
}
