/* The rookie and the veteran. */
#include "games/ctf/bots/bots.h"

enum { STUMBLE_PERCENT = 10 };

static void destroy_routes(void *memory) {
    ty_ctf_routes_free(memory);
    free(memory);
}

static void *create_routes(const ty_level *level) {
    ctf_routes *routes = malloc(sizeof *routes);
    if (routes && !ty_ctf_routes_init(routes, ctf_level_of(level))) {
        destroy_routes(routes);
        return NULL;
    }
    return routes;
}

/* Straight for the goal, with the odd stumble, which also ends stand-offs in corridors. */
static ty_move rookie_walk(const ctf_outlook *outlook, int seat, const uint16_t *field) {
    const ctf_routes *routes = outlook->routes;
    const int square = ctf_index(routes, outlook->state->players[seat].at);
    const bool stumbles = ty_rng_percent(outlook->rng, STUMBLE_PERCENT);
    ty_move walks[TY_DIRECTIONS];
    int count = 0;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++)
        if (ctf_has_exit(routes, ctf_team_of(outlook->level, seat), square, direction) &&
            (stumbles || field[square + routes->offsets[direction]] < field[square]))
            walks[count++] = CTF_FIRST_WALK + direction;
    return count > 0 ? walks[ty_rng_below(outlook->rng, count)] : CTF_WAIT;
}

static ty_move rookie_shot(const ctf_level *level, const ctf_state *state, int seat) {
    const ctf_player *me = &state->players[seat];
    const int enemy = ty_ctf_nearest(level, state, seat, !ctf_team_of(level, seat));
    if (enemy == CTF_NOBODY || me->gun < level->base.options[CTF_GUN_CHARGE] ||
        !ty_ctf_in_range(level, me->at, state->players[enemy].at))
        return CTF_WAIT;
    return ctf_shot_at(state->players[enemy].at);
}

static ty_action rookie_order(const ctf_outlook *outlook, int seat) {
    const ctf_level *level = outlook->level;
    const ctf_state *state = outlook->state;
    const int team = ctf_team_of(level, seat);
    ty_action order = {0};
    order.slots[CTF_WEAPON] = rookie_shot(level, state, seat);
    order.slots[CTF_FLAG] = ty_ctf_flag_move(level, state, seat);
    order.slots[CTF_CHARGE] = CTF_CHARGE_GUN;

    const uint16_t *field = outlook->routes->home[team];
    if (!ctf_carries(level, state, seat) && order.slots[CTF_FLAG] != CTF_TAKE) {
        /* Once a friend has the enemy's flag, the rest go back to look after their own. */
        const int wanted = state->flags[!team].carrier == CTF_NOBODY ? !team : team;
        field = ctf_field(outlook->routes, team, state->flags[wanted].at);
    }
    order.slots[CTF_WALK] = rookie_walk(outlook, seat, field);
    return order;
}

static bool think_as_rookie(void *memory, const ty_question *question, ty_action *answers) {
    const ctf_outlook outlook = {ctf_level_of(question->level), ctf_state_of(question->state),
                                 memory, question->rng};
    for (int seat = 0; seat < question->level->seat_count; seat++)
        if (ty_has_seat(question->seats, seat))
            answers[seat] = rookie_order(&outlook, seat);
    return true;
}

static bool think_as_veteran(void *memory, const ty_question *question, ty_action *answers) {
    static const ctf_plan free_plans[TY_MAX_SEATS];
    const ctf_outlook outlook = ty_ctf_survey(memory, question);
    ty_ctf_orders(&outlook, question->seats, free_plans, 0, answers);
    return true;
}

static const ty_strategy rookie = {"rookie", "runs for the flag and shoots whoever is nearest",
                                   create_routes, destroy_routes, think_as_rookie};

static const ty_strategy veteran = {
    "veteran", "escorts, intercepts, focuses fire, eats, and lays and clears mines", create_routes,
    destroy_routes, think_as_veteran};

const ty_strategy *const ty_ctf_bots[] = {&rookie, &veteran, &ty_ctf_master, NULL};
