#include "tileyard/policy.h"

void ty_situation_clear(ty_situation *situation, const ty_features *features) {
    situation->feature_count = 0;
    for (int pick = 0, count = ty_pick_count(features); pick < count; pick++)
        situation->moves[pick] = TY_NO_MOVE;
}

/* About 2^20 / e^shortfall, in integers: whole halvings, and a straight line between them. */
static int chance_of(int64_t shortfall) {
    enum { HALVINGS = 20, LOG2_OF_E = 369 /* in units of 1 / TY_NETWORK_ONE */ };
    const int64_t halvings = shortfall * LOG2_OF_E / TY_NETWORK_ONE;
    if (halvings >= HALVINGS * TY_NETWORK_ONE)
        return 0;
    const int whole = (1 << HALVINGS) >> (halvings / TY_NETWORK_ONE);
    return whole - whole * (int)(halvings % TY_NETWORK_ONE) / (2 * TY_NETWORK_ONE);
}

static ty_move draw_move(const ty_move *moves, const int32_t *scores, int count, int sharpness,
                         ty_rng *rng) {
    int32_t best = INT32_MIN;
    for (int pick = 0; pick < count; pick++)
        if (moves[pick] != TY_NO_MOVE && scores[pick] > best)
            best = scores[pick];
    int chances[TY_MAX_PICKS], total = 0;
    for (int pick = 0; pick < count; pick++) {
        const int64_t shortfall = ((int64_t)best - scores[pick]) * sharpness;
        chances[pick] = moves[pick] == TY_NO_MOVE ? 0 : chance_of(shortfall);
        total += chances[pick];
    }
    int pick = 0;
    for (int left = ty_rng_below(rng, total); pick < count - 1 && left >= chances[pick]; pick++)
        left -= chances[pick];
    return moves[pick];
}

ty_action ty_draw_action(const ty_features *features, const ty_move *moves, const int32_t *scores,
                         int sharpness, ty_rng *rng) {
    ty_action action = {{0}};
    for (int slot = 0, first = 0; slot < TY_MAX_SLOTS; first += features->picks[slot++])
        if (features->picks[slot] > 0)
            action.slots[slot] =
                draw_move(moves + first, scores + first, features->picks[slot], sharpness, rng);
    return action;
}

static bool think(void *memory, const ty_question *question, ty_action *answers) {
    const ty_policy *policy = (const ty_policy *)question->strategy;
    const ty_level *level = question->level;
    const ty_features *features = level->game->features;
    for (int seat = 0; seat < level->seat_count; seat++) {
        if (!ty_has_seat(question->seats, seat))
            continue;
        ty_situation situation;
        int32_t scores[TY_MAX_PICKS + 1];
        ty_situation_clear(&situation, features);
        features->describe(memory, level, question->state, seat, &situation);
        ty_network_run(policy->network, situation.features, scores);
        answers[seat] =
            ty_draw_action(features, situation.moves, scores, policy->sharpness, question->rng);
        if (features->complete)
            features->complete(level, question->state, seat, &answers[seat]);
    }
    return true;
}

static bool check_fit(const ty_game *game, const ty_network *network, ty_error *error) {
    const ty_features *features = game->features;
    if (strcmp(network->game, game->name) != 0)
        return ty_reject(error, 0, "these weights are for %s, not for %s", network->game,
                         game->name);
    if (!features || strcmp(network->features, features->name) != 0)
        return ty_reject(error, 0,
                         "these weights are for the features \"%s\", which no policy of this "
                         "Tileyard's %s sees",
                         network->features, game->name);
    if (network->inputs != features->count || network->outputs != ty_pick_count(features) + 1)
        return ty_reject(error, 0, "a policy for %s has %d inputs and %d outputs, not %d and %d",
                         game->name, features->count, ty_pick_count(features) + 1, network->inputs,
                         network->outputs);
    return true;
}

ty_policy *ty_policy_read(const ty_game *game, const void *bytes, size_t length, ty_error *error) {
    ty_network *network = ty_network_read(bytes, length, error);
    ty_policy *policy = NULL;
    if (network && check_fit(game, network, error) && !(policy = malloc(sizeof *policy)))
        ty_out_of_memory(error);
    if (!policy) {
        ty_network_free(network);
        return NULL;
    }
    *policy =
        (ty_policy){{"weights", "a trained policy", game->features->create, game->features->destroy,
                     think, .is_stateless = !game->features->has_history},
                    network,
                    TY_MATCH_SHARPNESS};
    return policy;
}

void ty_policy_free(ty_policy *policy) {
    if (policy)
        ty_network_free(policy->network);
    free(policy);
}
