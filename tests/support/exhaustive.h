/* The plainest search that is sure to be right: every state that the rules can get to, cheapest
 * first. The solvers are checked and timed against it. */
#ifndef TESTS_SUPPORT_EXHAUSTIVE_H
#define TESTS_SUPPORT_EXHAUSTIVE_H

#include "base/bits.h"
#include "base/heap.h"
#include "games/botmod/botmod.h"
#include "games/maze/maze.h"
#include "tileyard/solve.h"

/* Numbers the states that differ in more than what they have cost so far. */
typedef struct state_space {
    uint32_t size;
    uint32_t (*number)(const ty_level *level, const ty_state *state);
    void (*restore)(const ty_level *level, ty_state *state, uint32_t number, int cost);
} state_space;

/* Flags as the binary digits of a number, and back. The way back returns how many are set. */
static inline uint32_t number_of(const bool *flags, int count) {
    uint32_t number = 0;
    for (int i = 0; i < count; i++)
        number |= (uint32_t)flags[i] << i;
    return number;
}

static inline int set_flags(bool *flags, int count, uint32_t number) {
    for (int i = 0; i < count; i++)
        flags[i] = (number >> i) & 1;
    return ty_bit_count(number);
}

static inline uint32_t number_maze(const ty_level *level, const ty_state *game) {
    const maze_state *state = maze_state_of(game);
    return (uint32_t)ty_grid_index(&level->map, state->player) << 4 |
           number_of(state->held, MAZE_ITEMS) << 1 | state->asleep;
}

static inline void restore_maze(const ty_level *level, ty_state *game, uint32_t number, int cost) {
    maze_state *state = (maze_state *)game;
    state->player = ty_grid_point(&level->map, (int)(number >> 4));
    state->held_count = set_flags(state->held, MAZE_ITEMS, (number >> 1) & 7);
    state->asleep = number & 1;
    game->step += cost;
}

static inline uint32_t number_botmod(const ty_level *level, const ty_state *game) {
    const botmod_state *state = botmod_state_of(game);
    const uint32_t waiting = number_of(state->waiting, botmod_level_of(level)->people_count);
    return (waiting * ty_grid_area(&level->map) + ty_grid_index(&level->map, state->robot)) * 4 +
           state->passengers;
}

static inline void restore_botmod(const ty_level *level, ty_state *game, uint32_t number,
                                  int cost) {
    botmod_state *state = (botmod_state *)game;
    const uint32_t area = (uint32_t)ty_grid_area(&level->map);
    state->passengers = number % 4;
    state->robot = ty_grid_point(&level->map, (int)(number / 4 % area));
    const int people = botmod_level_of(level)->people_count;
    state->rescued =
        people - set_flags(state->waiting, people, number / 4 / area) - state->passengers;
    state->spent += cost;
    state->power -= cost;
}

static inline state_space space_of(const ty_level *level) {
    const uint32_t area = (uint32_t)ty_grid_area(&level->map);
    if (level->game == &ty_maze_game)
        return (state_space){area << 4, number_maze, restore_maze};
    return (state_space){area * 4 << botmod_level_of(level)->people_count, number_botmod,
                         restore_botmod};
}

/* The least cost of a win from a position (in BotMod, after the build), or -1 if there is none. */
static inline int search_exhaustively(const ty_level *level, const ty_state *start) {
    const state_space space = space_of(level);
    const int spent_at_first = level->game->solver->spent(level, start);
    int32_t *costs = calloc(space.size, sizeof *costs); /* plus one; 0 for a new state */
    ty_state *state = malloc(level->state_size);
    ty_heap frontier = {0};
    int best = -1;
    ty_heap_push(&frontier, space.number(level, start));
    while (costs && state && frontier.count > 0) {
        const uint64_t key = ty_heap_pop(&frontier);
        const int cost = (int)(key >> 32);
        if (best >= 0 && cost >= best)
            break;
        for (ty_move move = 0; move < TY_DIRECTIONS; move++) {
            ty_turn turn;
            ty_turn_of(&turn, 0, move);
            ty_state_copy(level, state, start);
            space.restore(level, state, (uint32_t)key, cost);
            if (level->game->refusal(level, state, 0, 0, move))
                continue;
            ty_step(level, state, &turn, NULL);
            const int total = level->game->solver->spent(level, state) - spent_at_first;
            const uint32_t next = space.number(level, state);
            if (state->result == TY_WON && (best < 0 || total < best))
                best = total;
            if (state->result == TY_PLAYING && (costs[next] == 0 || total + 1 < costs[next])) {
                costs[next] = total + 1;
                ty_heap_push(&frontier, (uint64_t)total << 32 | next);
            }
        }
    }
    ty_heap_free(&frontier);
    free(costs);
    free(state);
    return best;
}

/* Ground without pattern, and people anywhere on it: the text of a BotMod level. */
static inline void write_random_rescue(ty_rng *rng, int width, int height, int people,
                                       ty_text *out) {
    ty_grid map;
    ty_point places[BOTMOD_MAX_PEOPLE + 2];
    if (!ty_grid_init(&map, width, height, '\0'))
        return;
    for (int placed = 0; placed < people + 2;) {
        const int square = ty_rng_below(rng, width * height);
        if (!map.tiles[square])
            places[placed++] = ty_grid_point(&map, square);
        map.tiles[square] = 'G';
    }
    for (int i = 0; i < width * height; i++)
        map.tiles[i] = "GRI"[ty_rng_below(rng, 3)];
    ty_write_squares(out, "base", places, 1);
    ty_write_squares(out, "robot", places + ty_rng_below(rng, 2), 1);
    ty_write_squares(out, "people", places + 2, people);
    ty_write_map(out, &map);
    ty_grid_free(&map);
}

#endif
