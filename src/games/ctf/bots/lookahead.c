#include "games/ctf/bots/bots.h"

bool ty_ctf_lookahead_init(ctf_lookahead *ahead, const ty_level *level) {
    ahead->without_food = *ctf_level_of(level);
    ahead->without_food.base.options[CTF_FOOD_MIN] = 0;
    ahead->copy = malloc(level->state_size);
    return ahead->copy && ty_ctf_distances_init(&ahead->distances, ctf_level_of(level));
}

void ty_ctf_lookahead_free(ctf_lookahead *ahead) {
    ty_ctf_distances_free(&ahead->distances);
    free(ahead->copy);
}
