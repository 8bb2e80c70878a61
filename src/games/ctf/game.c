/* Capture the Flag's rules table, with its small entries. */
#include "games/ctf/rules.h"

#include "tileyard/batch.h"
#include "tileyard/bot.h"
#include "tileyard/generate.h"
#include "tileyard/import.h"

extern const ty_strategy *const ty_ctf_bots[];
extern const ty_generator ty_ctf_generator;
extern const ty_importer ty_ctf_importer;
extern const ty_encoder ty_ctf_encoder;
extern const struct ty_exercise ty_ctf_exercise;
extern const struct ty_features ty_ctf_features;

enum { MOST_TICKS = 1000000 };

static const ty_option options[] = {
    [CTF_LIVES] = {"lives", 2, 1, 1000, "lives at the start and after a respawn"},
    [CTF_GUN_CHARGE] = {"gun_charge", 1, 1, 1000, "charge actions that the gun needs"},
    [CTF_MINE_CHARGE] = {"mine_charge", 5, 1, 1000, "charge actions that a mine needs"},
    [CTF_GUN_RANGE] = {"gun_range", 2, 0, 2 * CTF_MAX_SIDE, "how far a shot goes, in steps"},
    [CTF_RESPAWN] = {"respawn", 20, 1, MOST_TICKS, "ticks until the dead return"},
    [CTF_FOOD_MIN] = {"food_min", 20, 0, MOST_TICKS,
                      "the fewest ticks between new food; 0 for none"},
    [CTF_FOOD_MAX] = {"food_max", 30, 0, MOST_TICKS, "the most ticks between new food; 0 for none"},
    [CTF_MAX_TICKS] = {"max_ticks", 600, 1, MOST_TICKS, "ticks until a draw"},
    [CTF_TICK_MS] = {"tick_ms", 300, 10, 60000, "a tick's length in live play, in milliseconds"},
    [CTF_CHAIN_MINES] = {"chain_mines", 0, 0, 1, "a blast sets off the mines beside it", true},
    [CTF_WALLS_BLOCK_SHOTS] = {"walls_block_shots", 0, 0, 1,
                               "a shot needs a direct path without walls", true},
    {0},
};

static const ty_key keys[] = {
    {"red_spawns", "1 to 8 squares on the red base"},
    {"blue_spawns", "as many on the blue base"},
    {"red_flag", "where the red flag starts"},
    {"blue_flag", "where the blue flag starts"},
    {"mines", "squares that start with a mine"},
    {"food", "squares that start with food"},
    {0},
};

static uint64_t hash_state(const ty_level *level, const ty_state *any_state, uint64_t hash) {
    const ctf_state *state = ctf_state_of(any_state);
    for (int seat = 0; seat < level->seat_count; seat++) {
        const ctf_player *player = &state->players[seat];
        const int64_t fields[] = {player->lives, player->respawn_in, player->gun, player->mine};
        hash = ty_hash_values(hash, fields, TY_COUNT(fields));
        if (player->lives > 0)
            hash = ty_hash_point(hash, player->at);
    }
    for (int team = 0; team < CTF_TEAMS; team++)
        hash = ty_hash(ty_hash_point(hash, state->flags[team].at), state->flags[team].carrier);
    for (int i = 0, area = ty_grid_area(&level->map); i < area; i++) {
        const int things = state->squares[i].has_mine + 2 * state->squares[i].has_food;
        if (things)
            hash = ty_hash(ty_hash(hash, i), things);
    }
    return ty_hash(hash, state->food_age);
}

static const char *audit(const ty_level *base, const ty_state *any_state, const ty_state *before) {
    (void)before;
    const ctf_level *level = ctf_level_of(base);
    const ctf_state *state = ctf_state_of(any_state);
    for (int seat = 0; seat < base->seat_count; seat++) {
        const ctf_player *player = &state->players[seat];
        const bool on_map =
            ctf_occupant(state->squares[ty_grid_index(&base->map, player->at)]) == seat;
        if (on_map != ctf_alive(state, seat))
            return "two players share a square";
        if (!ctf_may_enter(level, ctf_team_of(level, seat), player->at))
            return "a player is in a wall or in the enemy's base";
        if (player->lives < 0 || (player->lives == 0) != (player->respawn_in > 0))
            return "a player is neither alive nor waiting to respawn";
    }
    for (int team = 0; team < CTF_TEAMS; team++) {
        const ctf_flag *flag = &state->flags[team];
        if (flag->carrier != CTF_NOBODY &&
            (ctf_team_of(level, flag->carrier) == team || !ctf_alive(state, flag->carrier) ||
             !ty_same(flag->at, state->players[flag->carrier].at)))
            return "a flag is not with a living enemy carrier";
    }
    return NULL;
}

static int score(const ty_level *level, const ty_state *state, int team) {
    int lives = 0;
    for (int seat = 0; seat < level->seat_count; seat++)
        if (level->seats[seat].team == team)
            lives += ctf_state_of(state)->players[seat].lives;
    return lives;
}

const ty_game ty_ctf_game = {
    .name = "ctf",
    .title = "Capture the Flag",
    .summary = "Three against three, all at once, with guns, mines and food.",
    .rules_version = 1,
    .teams = {"red", "blue"},
    .simultaneous = true,
    .slot_count = CTF_SLOTS,
    .options = options,
    .keys = keys,
    .tiles = ".#rb",
    .tiles_help = ". ground, # wall, r red base and b blue base",
    .max_side = CTF_MAX_SIDE,
    .level_size = sizeof(ctf_level),
    .read = ty_ctf_read,
    .write = ty_ctf_write,
    .release = ty_ctf_release,
    .start = ty_ctf_start,
    .acting = ty_ctf_acting,
    .choices = ty_ctf_choices,
    .refusal = ty_ctf_refusal,
    .step = ty_ctf_step,
    .hash = hash_state,
    .parse = ty_ctf_parse,
    .format = ty_ctf_format,
    .observe = ty_ctf_observe,
    .score = score,
    .score_unit = "lives left",
    .recall_level = ty_ctf_level_from_json,
    .recall_state = ty_ctf_state_from_json,
    .audit = audit,
    .bots = ty_ctf_bots,
    .generator = &ty_ctf_generator,
    .importer = &ty_ctf_importer,
    .encoder = &ty_ctf_encoder,
    .exercise = &ty_ctf_exercise,
    .features = &ty_ctf_features,
};
