/* The rookie and the veteran. */
#include "games/ctf/bots/bots.h"

enum { STUMBLE_PERCENT = 10 };

/* Straight for the goal, with the odd stumble, which also ends stand-offs in corridors. */
static ty_move rookie_walk(const ctf_position *position, int seat, const uint16_t *field) {
    const ctf_distances *distances = position->distances;
    const int square = ctf_index(distances, position->state->players[seat].at);
    const bool stumbles = ty_rng_percent(position->rng, STUMBLE_PERCENT);
    ty_move walks[TY_DIRECTIONS];
    int count = 0;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++)
        if (ctf_has_exit(distances, ctf_team_of(position->level, seat), square, direction) &&
            (stumbles || field[square + distances->offsets[direction]] < field[square]))
            walks[count++] = CTF_FIRST_WALK + direction;
    return count > 0 ? walks[ty_rng_below(position->rng, count)] : CTF_WAIT;
}

static ty_move rookie_shot(const ctf_level *level, const ctf_state *state, int seat) {
    const int enemy = ty_ctf_nearest(level, state, seat, !ctf_team_of(level, seat));
    const ty_move shot = enemy == CTF_NOBODY ? CTF_WAIT : ctf_shot_at(state->players[enemy].at);
    return ty_ctf_refusal(&level->base, &state->base, seat, CTF_WEAPON, shot) ? CTF_WAIT : shot;
}

static ty_action rookie_order(const ctf_position *position, int seat) {
    const ctf_level *level = position->level;
    const ctf_state *state = position->state;
    const int team = ctf_team_of(level, seat);
    ty_action order = {0};
    order.slots[CTF_WEAPON] = rookie_shot(level, state, seat);
    order.slots[CTF_FLAG] = ty_ctf_flag_move(level, state, seat);
    order.slots[CTF_CHARGE] = CTF_CHARGE_GUN;

    const uint16_t *field = position->distances->home[team];
    if (!ctf_carries(level, state, seat) && order.slots[CTF_FLAG] != CTF_TAKE) {
        /* Once a friend has the enemy's flag, the rest go back to look after their own. */
        const int wanted = state->flags[!team].carrier == CTF_NOBODY ? !team : team;
        field = ctf_field(position->distances, team, state->flags[wanted].at);
    }
    order.slots[CTF_WALK] = rookie_walk(position, seat, field);
    return order;
}

static bool think_as_rookie(void *memory, const ty_question *question, ty_action *answers) {
    const ctf_position position = {ctf_level_of(question->level), ctf_state_of(question->state),
                                   memory, question->rng};
    for (int seat = 0; seat < question->level->seat_count; seat++)
        if (ty_has_seat(question->seats, seat))
            answers[seat] = rookie_order(&position, seat);
    return true;
}

static bool think_as_veteran(void *memory, const ty_question *question, ty_action *answers) {
    static const ctf_plan free_plans[TY_MAX_SEATS];
    const ctf_position position = ty_ctf_read_position(memory, question);
    ty_ctf_orders(&position, question->seats, free_plans, 0, answers);
    return true;
}

static const ty_strategy rookie = {"rookie",
                                   "runs for the flag and shoots whoever is nearest",
                                   ty_ctf_create_distances,
                                   ty_ctf_destroy_distances,
                                   think_as_rookie,
                                   .is_stateless = true};

static const ty_strategy veteran = {
    "veteran",
    "escorts, intercepts, focuses fire, eats, and lays and clears mines",
    ty_ctf_create_distances,
    ty_ctf_destroy_distances,
    think_as_veteran,
    .is_stateless = true};

const ty_strategy *const ty_ctf_bots[] = {&rookie, &veteran, &ty_ctf_master, &ty_ctf_champion,
                                          NULL};
