/* What a policy sees of BotMod: in the workshop, what each build's trips would roughly cost; and on
 * the road, what each step costs and whom it brings nearer. */
#include "games/botmod/botmod.h"
#include "tileyard/policy.h"

enum { PEOPLE_SHOWN = 3, GOALS = 1 + PEOPLE_SHOWN, FAR = 8, PRICE_UNIT = 3, LOOK_AHEAD = 3 };
enum { GOAL_FEATURES = 3 + 2 * TY_DIRECTIONS };
enum { ROAD_FEATURES = 6 + TY_DIRECTIONS + GOALS * GOAL_FEATURES };
enum { WORKSHOP_FEATURES = 1 + 2 * BOTMOD_BUILDS };

/* The least price of the next few steps towards a goal, without a detour. */
static int price_ahead(const botmod_level *level, ty_move build, ty_point from, ty_point goal,
                       int steps) {
    if (steps == 0 || ty_same(from, goal))
        return 0;
    int least = INT32_MAX;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point next = ty_beside(from, direction);
        if (ty_distance(next, goal) < ty_distance(from, goal))
            least = ty_min(least, ty_botmod_price(level, botmod_traction_of(build),
                                                  botmod_bay_of(build), next) +
                                      price_ahead(level, build, next, goal, steps - 1));
    }
    return least;
}

/* The price of a drive that always takes the cheaper step towards its goal. */
static int64_t price_of_drive(const botmod_level *level, ty_move build, ty_point from,
                              ty_point goal) {
    int64_t total = 0;
    while (!ty_same(from, goal)) {
        const ty_point across = ty_at(from.x + (goal.x > from.x) - (goal.x < from.x), from.y);
        const ty_point down = ty_at(from.x, from.y + (goal.y > from.y) - (goal.y < from.y));
        const int price = price_ahead(level, build, from, goal, 1);
        const bool goes_across =
            !ty_same(across, from) && price_ahead(level, build, from, across, 1) == price;
        from = goes_across ? across : down;
        total += price;
    }
    return total;
}

static void describe_workshop(const botmod_level *level, const botmod_state *state,
                              ty_situation *out) {
    enum { SHARES = 64 };
    int64_t totals[BOTMOD_BUILDS], least = INT64_MAX;
    for (int i = 0; i < BOTMOD_BUILDS; i++) {
        totals[i] = 1;
        for (int person = 0; person < level->people_count; person++)
            totals[i] +=
                price_of_drive(level, BOTMOD_FIRST_BUILD + i, level->camp, level->people[person]);
        least = totals[i] < least ? totals[i] : least;
        out->moves[BOTMOD_FIRST_BUILD + i] = BOTMOD_FIRST_BUILD + i;
    }
    ty_add_ratio(out, level->people_count, 4);
    for (int i = 0; i < BOTMOD_BUILDS; i++) {
        ty_add_ratio(out, (int)(SHARES * least / totals[i]), SHARES / 2);
        ty_add_ratio(out, (int)(SHARES * totals[i] / (totals[i] + state->power)), SHARES / 2);
    }
}

/* Lists the nearest people who are waiting, and returns how many. */
static int find_nearest(const botmod_level *level, const botmod_state *state, ty_point *places) {
    bool listed[BOTMOD_MAX_PEOPLE] = {0};
    for (int count = 0; count < PEOPLE_SHOWN; count++) {
        int nearest = BOTMOD_NOBODY, least = INT32_MAX;
        for (int person = 0; person < level->people_count; person++) {
            const int gap = ty_distance(state->robot, level->people[person]);
            if (state->waiting[person] && !listed[person] && gap < least) {
                nearest = person;
                least = gap;
            }
        }
        if (nearest == BOTMOD_NOBODY)
            return count;
        listed[nearest] = true;
        places[count] = level->people[nearest];
    }
    return PEOPLE_SHOWN;
}

static void add_goal(const botmod_level *level, const botmod_state *state, ty_point goal,
                     ty_situation *out) {
    const ty_move build = botmod_build(state->traction, state->bay);
    const int gap = ty_distance(state->robot, goal);
    const int least = price_ahead(level, build, state->robot, goal, LOOK_AHEAD);
    ty_add_fact(out, true);
    ty_add_ratio(out, gap, FAR);
    ty_add_ratio(out, ty_distance(level->camp, goal), FAR);
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point next = ty_beside(state->robot, direction);
        const bool is_nearer = ty_distance(next, goal) < gap;
        ty_add_fact(out, is_nearer);
        ty_add_fact(out,
                    is_nearer && price_ahead(level, build, state->robot, next, 1) +
                                         price_ahead(level, build, next, goal, LOOK_AHEAD - 1) ==
                                     least);
    }
}

static void describe_road(const botmod_level *level, const botmod_state *state, ty_situation *out) {
    enum { POWER_UNIT = 100 };
    const int waiting = level->people_count - state->rescued - state->passengers;
    const int free_seats = botmod_seats(state->bay) - state->passengers;
    ty_add_ratio(out, state->power, POWER_UNIT);
    ty_add_ratio(out, waiting, 4);
    ty_add_ratio(out, state->passengers, 2);
    ty_add_ratio(out, free_seats, 2);
    ty_add_fact(out, free_seats == 0 || waiting == 0);
    ty_add_fact(out, state->passengers == 0);
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point next = ty_beside(state->robot, direction);
        const bool is_open = ty_grid_holds(&level->base.map, next);
        out->moves[direction] = is_open ? direction : TY_NO_MOVE;
        ty_add_ratio(out, is_open ? ty_botmod_price(level, state->traction, state->bay, next) : 0,
                     PRICE_UNIT);
    }
    ty_point goals[GOALS] = {level->camp};
    const int count = 1 + find_nearest(level, state, goals + 1);
    for (int i = 0; i < count; i++)
        add_goal(level, state, goals[i], out);
    ty_add_blanks(out, (GOALS - count) * GOAL_FEATURES);
}

static void describe(void *memory, const ty_level *level, const ty_state *state, int seat,
                     ty_situation *out) {
    (void)memory, (void)seat;
    if (botmod_state_of(state)->built) {
        ty_add_blanks(out, WORKSHOP_FEATURES);
        describe_road(botmod_level_of(level), botmod_state_of(state), out);
    } else {
        describe_workshop(botmod_level_of(level), botmod_state_of(state), out);
        ty_add_blanks(out, ROAD_FEATURES);
    }
}

/* The share of the people who are safe, with passengers counting half, and the power that is left.
 */
static int progress(void *memory, const ty_level *any_level, const ty_state *any_state, int team) {
    (void)memory, (void)team;
    const botmod_level *level = botmod_level_of(any_level);
    const botmod_state *state = botmod_state_of(any_state);
    const int halves = 2 * state->rescued + state->passengers;
    return TY_PROGRESS_ONE * halves / level->people_count +
           (int)((int64_t)TY_PROGRESS_ONE * state->power / any_level->options[BOTMOD_POWER]);
}

const ty_features ty_botmod_features = {.name = "policy-1",
                                        .count = WORKSHOP_FEATURES + ROAD_FEATURES,
                                        .picks = {BOTMOD_MOVES},
                                        .describe = describe,
                                        .progress = progress};
