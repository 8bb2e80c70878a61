/* The maze's rules table, with its small entries. */
#include "games/maze/rules.h"

#include "tileyard/batch.h"
#include "tileyard/bot.h"
#include "tileyard/generate.h"
#include "tileyard/import.h"
#include "tileyard/solve.h"

extern const ty_strategy *const ty_maze_bots[];
extern const ty_solver ty_maze_solver;
extern const ty_generator ty_maze_generator;
extern const ty_importer ty_maze_importer;
extern const ty_encoder ty_maze_encoder;
extern const struct ty_exercise ty_maze_exercise;
extern const struct ty_features ty_maze_features;

const char *const ty_maze_item_names[MAZE_ITEMS + 1] = {"needle", "tube", "ether", NULL};

static const ty_option options[] = {
    [MAZE_GUARD_REACH] = {"guard_reach", 1, 0, 2 * MAZE_MAX_SIDE,
                          "how near he may come before he meets the guard"},
    {0},
};

static const ty_key keys[] = {
    {"items", "the squares of the needle, the tube and the ether; else the seed places them"},
    {0},
};

static int list_choices(const ty_level *level, const ty_state *state, int seat, int slot,
                        ty_move *moves) {
    int count = 0;
    for (ty_move move = 0; move < TY_DIRECTIONS; move++)
        if (!ty_maze_refusal(level, state, seat, slot, move))
            moves[count++] = move;
    return count;
}

static uint64_t hash_state(const ty_level *level, const ty_state *any_state, uint64_t hash) {
    (void)level;
    const maze_state *state = maze_state_of(any_state);
    hash = ty_hash(ty_hash_point(hash, state->player), state->asleep);
    for (int item = 0; item < MAZE_ITEMS; item++)
        if (!state->held[item])
            hash = ty_hash_point(hash, state->items[item]);
    return ty_hash_bytes(hash, state->held_order, state->held_count);
}

static const char *audit(const ty_level *level, const ty_state *any_state, const ty_state *before) {
    const maze_state *state = maze_state_of(any_state);
    ty_move moves[TY_DIRECTIONS];
    if (ty_grid_tile(&level->map, state->player) != MAZE_FLOOR ||
        list_choices(level, any_state, 0, 0, moves) == 0)
        return "he is walled in";
    if (state->asleep && state->held_count < MAZE_ITEMS)
        return "the guard fell asleep without the syringe";
    for (int item = 0; before && item < MAZE_ITEMS; item++)
        if (maze_state_of(before)->held[item] && !state->held[item])
            return "he lost an item";
    if (before && ty_distance(maze_state_of(before)->player, state->player) != 1)
        return "he didn't move one square";
    return NULL;
}

static int score(const ty_level *level, const ty_state *state, int team) {
    (void)level, (void)team;
    return maze_state_of(state)->held_count;
}

const ty_game ty_maze_game = {
    .name = "maze",
    .title = "MacGyver's Escape",
    .summary = "Gather three items in a maze and put the guard to sleep.",
    .rules_version = 1,
    .slot_count = 1,
    .options = options,
    .keys = keys,
    .tiles = "#.SGE",
    .tiles_help = "# wall, . floor, S start, G guard and E exit",
    .max_side = MAZE_MAX_SIDE,
    .level_size = sizeof(maze_level),
    .state_size = sizeof(maze_state),
    .read = ty_maze_read,
    .write = ty_maze_write,
    .release = ty_maze_release,
    .start = ty_maze_start,
    .choices = list_choices,
    .refusal = ty_maze_refusal,
    .step = ty_maze_step,
    .hash = hash_state,
    .parse = ty_parse_direction,
    .format = ty_format_direction,
    .observe = ty_maze_observe,
    .score = score,
    .score_unit = "items held",
    .recall_level = ty_maze_level_from_json,
    .recall_state = ty_maze_state_from_json,
    .audit = audit,
    .bots = ty_maze_bots,
    .solver = &ty_maze_solver,
    .generator = &ty_maze_generator,
    .importer = &ty_maze_importer,
    .encoder = &ty_maze_encoder,
    .exercise = &ty_maze_exercise,
    .features = &ty_maze_features,
};
