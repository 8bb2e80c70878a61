#include "tileyard/state.h"

void ty_state_start(const ty_level *level, ty_state *state, uint64_t seed) {
    memset(state, 0, level->state_size);
    state->rng = ty_rng_seeded(seed);
    level->game->start(level, state);
}

ty_state *ty_state_new(const ty_level *level, uint64_t seed) {
    ty_state *state = malloc(level->state_size);
    if (state)
        ty_state_start(level, state, seed);
    return state;
}

uint64_t ty_state_hash(const ty_level *level, const ty_state *state) {
    const uint64_t hash = ty_hash(ty_hash(state->rng.counter, state->step), state->result);
    return level->game->hash(level, state, hash);
}

const char *ty_result_name(const ty_game *game, ty_result result) {
    switch (result) {
    case TY_WON:
        return "won";
    case TY_LOST:
        return "lost";
    case TY_DRAW:
        return "draw";
    case TY_FIRST_TEAM_WON:
    case TY_SECOND_TEAM_WON:
        return game->teams[result - TY_FIRST_TEAM_WON];
    default:
        return NULL;
    }
}

ty_result ty_result_find(const ty_game *game, ty_span name) {
    for (ty_result result = TY_WON; result <= TY_SECOND_TEAM_WON; result++) {
        const char *known = ty_result_name(game, result);
        if (known && ty_span_is(name, known))
            return result;
    }
    return TY_PLAYING;
}

int ty_result_points(ty_result result, int team) {
    return result == TY_WON || result == ty_win_for(team) ? 2 : result == TY_DRAW;
}

static bool may_act(const ty_level *level, const ty_state *state, int seat) {
    return seat >= 0 && seat < level->seat_count && ty_has_seat(ty_acting(level, state), seat);
}

int ty_choices(const ty_level *level, const ty_state *state, int seat, int slot, ty_move *moves) {
    if (!may_act(level, state, seat) || slot < 0 || slot >= level->game->slot_count)
        return 0;
    return level->game->choices(level, state, seat, slot, moves);
}

const char *ty_refusal(const ty_level *level, const ty_state *state, int seat, ty_action action) {
    const ty_game *game = level->game;
    if (state->result != TY_PLAYING)
        return "the game is over";
    if (!may_act(level, state, seat))
        return game->simultaneous ? "that player is dead, and gives no orders"
                                  : "it is someone else's turn";
    for (int slot = 0; slot < game->slot_count; slot++) {
        const char *refusal = game->refusal(level, state, seat, slot, action.slots[slot]);
        if (refusal)
            return refusal;
    }
    return NULL;
}

ty_action ty_random_action(const ty_level *level, const ty_state *state, int seat, ty_rng *rng) {
    ty_move moves[TY_MAX_CHOICES];
    ty_action action = {{0}};
    for (int slot = 0; slot < level->game->slot_count; slot++) {
        const int count = level->game->choices(level, state, seat, slot, moves);
        action.slots[slot] = moves[ty_rng_below(rng, count)];
    }
    return action;
}

ty_action ty_idle_action(const ty_level *level, const ty_state *state, int seat) {
    const ty_game *game = level->game;
    ty_action action = {{0}};
    if (game->idle) {
        action.slots[0] = game->idle(level, state);
    } else if (!game->simultaneous) {
        ty_move moves[TY_MAX_CHOICES];
        for (int slot = 0; slot < game->slot_count; slot++) {
            game->choices(level, state, seat, slot, moves);
            action.slots[slot] = moves[0];
        }
    }
    return action;
}

void ty_turn_shuffle(ty_turn *turn, ty_rng *rng) {
    for (int last = turn->count - 1; last > 0; last--) {
        const int pick = ty_rng_below(rng, last + 1);
        const ty_order order = turn->orders[pick];
        turn->orders[pick] = turn->orders[last];
        turn->orders[last] = order;
    }
}

/* Names the one move at fault, since an order may have several. */
static bool reject_order(const ty_level *level, const ty_state *state, const ty_order *order,
                         const char *refusal, ty_error *error) {
    const ty_game *game = level->game;
    const char *name = level->seats[order->seat].name;
    if (!may_act(level, state, order->seat))
        return ty_reject(error, 0, "%s can't act: %s", name, refusal);
    int slot = 0;
    while (!game->refusal(level, state, order->seat, slot, order->action.slots[slot]))
        slot++;
    ty_text move = {0};
    ty_move_format(level, slot, order->action.slots[slot], &move);
    ty_reject(error, 0, "\"%s\" is illegal%s%s: %s", ty_text_string(&move),
              ty_is_solo(game) ? "" : " for ", ty_is_solo(game) ? "" : name, refusal);
    ty_text_free(&move);
    return false;
}

bool ty_turn_check(const ty_level *level, const ty_state *state, const ty_turn *turn,
                   ty_error *error) {
    if (state->result != TY_PLAYING)
        return ty_reject(error, 0, "the game is over (%s), and takes no more steps",
                         ty_result_name(level->game, state->result));
    if (state->step == INT32_MAX)
        return ty_reject(error, 0, "the game has reached the limit of %d steps", INT32_MAX);
    if (level->game->simultaneous ? turn->count < 0 || turn->count > TY_MAX_SEATS
                                  : turn->count != 1)
        return ty_reject(error, 0, "a step can't have %d orders", turn->count);
    ty_seats seen = 0;
    for (int i = 0; i < turn->count; i++) {
        const ty_order *order = &turn->orders[i];
        if (order->seat < 0 || order->seat >= level->seat_count)
            return ty_reject(error, 0, "there is no seat number %d", order->seat);
        if (ty_has_seat(seen, order->seat))
            return ty_reject(error, 0, "%s is there twice; give each seat one order",
                             level->seats[order->seat].name);
        seen |= ty_seat_bit(order->seat);
        const char *refusal = ty_refusal(level, state, order->seat, order->action);
        if (refusal)
            return reject_order(level, state, order, refusal, error);
    }
    return true;
}
