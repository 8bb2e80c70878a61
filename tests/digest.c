/* One number from generated levels, and from every state of games between all the built-in bots,
 * in each game that has a generator. e2e/test_same_everywhere.py builds it in several ways. */
#include <inttypes.h>
#include <stdio.h>

#include "tileyard/bot.h"
#include "tileyard/generate.h"

#define GAME(name) extern const ty_game ty_##name##_game;
#include "registry/games.def"
#undef GAME

uint64_t digest(void);

static bool add_game(const ty_level *level, int bot, ty_text *out) {
    const ty_strategy *const strategies[] = {ty_strategy_at(level->game, bot),
                                             ty_strategy_at(level->game, 1)};
    ty_match *match = ty_match_new(level, 7);
    const bool ok = match && ty_match_play_out(match, strategies, NULL);
    if (ok)
        ty_replay_write(match, out);
    ty_match_free(match);
    return ok;
}

/* 0 if anything failed. */
uint64_t digest(void) {
    static const ty_game *const games[] = {
#define GAME(name) &ty_##name##_game,
#include "registry/games.def"
#undef GAME
    };
    ty_text replays = {0};
    bool ok = true;
    for (int i = 0; i < TY_COUNT(games); i++) {
        for (int bot = 0; games[i]->generator && ty_strategy_at(games[i], bot); bot++) {
            ty_level *level = ty_generate(
                games[i], (ty_recipe){.seed = UINT64_MAX - bot, .difficulty = 1 + bot}, NULL);
            ok = ok && level && add_game(level, bot, &replays);
            ty_level_free(level);
        }
    }
    const uint64_t hash = ok ? ty_hash_bytes(0, replays.data, replays.length) : 0;
    ty_text_free(&replays);
    return hash;
}

int main(void) { return printf("%" PRIu64 "\n", digest()) < 0; }
