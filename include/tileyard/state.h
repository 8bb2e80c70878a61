/* Playing a level: states, legal actions, steps, script lines and observations. */
#ifndef TILEYARD_STATE_H
#define TILEYARD_STATE_H

#include <string.h>

#include "tileyard/level.h"

/* A started state to release with free(), or NULL if memory ran out. */
ty_state *ty_state_new(const ty_level *level, uint64_t seed);
/* Starts a game in the caller's `state_size` bytes. */
void ty_state_start(const ty_level *level, ty_state *state, uint64_t seed);
/* Rebuilds a state from an observation. `seed` decides its future random draws. */
bool ty_state_recall(const ty_level *level, ty_state *state, const ty_json *observation,
                     uint64_t seed, ty_error *error);

static inline void ty_state_copy(const ty_level *level, ty_state *to, const ty_state *from) {
    memcpy(to, from, level->state_size);
}

/* Replaces the future with another, so that the state can be shown to a bot. */
static inline void ty_state_redact(ty_state *state, uint64_t seed) {
    state->rng = ty_rng_seeded(seed);
}

/* Covers the generator too, so never show it to someone who is still playing. */
uint64_t ty_state_hash(const ty_level *level, const ty_state *state);

/* NULL while playing, else "won", "lost", "draw" or the winning team. */
const char *ty_result_name(const ty_game *game, ty_result result);
/* The reverse; TY_PLAYING for an unknown name. */
ty_result ty_result_find(const ty_game *game, ty_span name);
/* In half points: 2 for a win, 1 for a draw, else 0. */
int ty_result_points(ty_result result, int team);

/* The seats that may act. It can be none while a simultaneous game goes on. */
static inline ty_seats ty_acting(const ty_level *level, const ty_state *state) {
    if (state->result != TY_PLAYING)
        return 0;
    return level->game->acting ? level->game->acting(level, state) : ty_seat_bit(0);
}

/* The lowest seat in the set, or -1. */
int ty_first_seat(ty_seats seats);

/* Lists a slot's legal moves in `moves`, which has room for TY_MAX_CHOICES; none if the seat may
 * not act. */
int ty_choices(const ty_level *level, const ty_state *state, int seat, int slot, ty_move *moves);
/* NULL if the action is legal, else why not. */
const char *ty_refusal(const ty_level *level, const ty_state *state, int seat, ty_action action);
/* For an acting seat: a uniform pick in each slot, and the nearest thing to waiting. */
ty_action ty_random_action(const ty_level *level, const ty_state *state, int seat, ty_rng *rng);
ty_action ty_idle_action(const ty_level *level, const ty_state *state, int seat);

static inline void ty_turn_add(ty_turn *turn, int seat, ty_action action) {
    turn->orders[turn->count++] = (ty_order){seat, action};
}

/* A turn of one seat making one move in the first slot. */
static inline void ty_turn_of(ty_turn *turn, int seat, ty_move move) {
    turn->count = 0;
    ty_turn_add(turn, seat, (ty_action){{move}});
}

/* Ranks the orders at random, as a referee does. */
void ty_turn_shuffle(ty_turn *turn, ty_rng *rng);
/* Whether ty_step may be given the turn, whatever it holds. */
bool ty_turn_check(const ty_level *level, const ty_state *state, const ty_turn *turn,
                   ty_error *error);

/* Plays a legal turn without checking it. `events` may be NULL. */
static inline void ty_step(const ty_level *level, ty_state *state, const ty_turn *turn,
                           ty_events *events) {
    if (events)
        events->count = 0;
    state->step++;
    level->game->step(level, state, turn, events);
}

/* Actions ("up; charge gun") and script lines as text. Parsing doesn't check legality. */
bool ty_action_parse(const ty_level *level, ty_span text, ty_action *action, ty_error *error);
void ty_action_format(const ty_level *level, ty_action action, ty_text *out);
void ty_move_format(const ty_level *level, int slot, ty_move move, ty_text *out);
bool ty_turn_parse(const ty_level *level, const ty_state *state, ty_span line, ty_turn *turn,
                   ty_error *error);
void ty_turn_format(const ty_level *level, const ty_turn *turn, ty_text *out);

/* A `parse` and a `format` for a game whose only moves are the four directions. */
bool ty_parse_direction(const ty_level *level, ty_span text, int *slot, ty_move *move,
                        ty_error *error);
void ty_format_direction(const ty_level *level, int slot, ty_move move, ty_text *out);

/* The whole observation as one JSON object, without a line end. */
void ty_observe(const ty_level *level, const ty_state *state, ty_text *out);
/* Its members up to "legal". The map and the game's own follow, and are the same for every seat. */
void ty_observe_head(const ty_level *level, const ty_state *state, ty_seats seats, ty_text *out);
/* Its members alone, inside an object that the caller opened. "legal" has only `seats`. */
void ty_observe_members(const ty_level *level, const ty_state *state, ty_seats seats, bool with_map,
                        ty_text *out);

#endif
