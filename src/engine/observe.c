/* The members that every observation has, in both directions. */
#include "tileyard/state.h"

static void write_legal(const ty_level *level, const ty_state *state, int seat, ty_text *out) {
    ty_move moves[TY_MAX_CHOICES];
    ty_json_open(out, level->seats[seat].name, '[');
    for (int slot = 0; slot < level->game->slot_count; slot++) {
        const int count = level->game->choices(level, state, seat, slot, moves);
        ty_json_open(out, NULL, '[');
        for (int i = 0; i < count; i++) {
            ty_text_add(out, i > 0 ? ",\"" : "\"");
            ty_move_format(level, slot, moves[i], out);
            ty_text_add_char(out, '"');
        }
        ty_json_close(out, ']');
    }
    ty_json_close(out, ']');
}

void ty_observe_head(const ty_level *level, const ty_state *state, ty_seats seats, ty_text *out) {
    const ty_game *game = level->game;
    ty_json_string(out, "game", game->name);
    ty_json_int(out, "step", state->step);
    ty_json_string(out, "result", ty_result_name(game, state->result));
    ty_json_open(out, "legal", '{');
    seats &= ty_acting(level, state);
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_has_seat(seats, seat))
            write_legal(level, state, seat, out);
    ty_json_close(out, '}');
}

void ty_observe_members(const ty_level *level, const ty_state *state, ty_seats seats, bool with_map,
                        ty_text *out) {
    const ty_game *game = level->game;
    ty_observe_head(level, state, seats, out);
    if (with_map && game->tiles)
        ty_json_grid(out, "map", &level->map);
    game->observe(level, state, out);
}

void ty_observe(const ty_level *level, const ty_state *state, ty_text *out) {
    ty_json_open(out, NULL, '{');
    ty_observe_members(level, state, ~(ty_seats)0, true, out);
    ty_json_close(out, '}');
}

bool ty_state_recall(const ty_level *level, ty_state *state, const ty_json *observation,
                     uint64_t seed, ty_error *error) {
    const ty_game *game = level->game;
    if (!game->recall_state)
        return ty_reject(error, 0, "%s can't be rebuilt from an observation", game->name);
    memset(state, 0, level->state_size);
    state->rng = ty_rng_seeded(seed);
    const char *result = ty_json_get_string(observation, "result");
    state->result = result ? ty_result_find(game, ty_span_of(result)) : TY_PLAYING;

    int step = 0;
    const bool has_step = ty_json_get_int(observation, "step", 0, INT32_MAX / 2, &step);
    state->step = step;
    const char *fault = NULL;
    if (!has_step || (result && state->result == TY_PLAYING) ||
        !game->recall_state(level, state, observation))
        fault = "a field is missing or out of range";
    else if (game->audit)
        fault = game->audit(level, state, NULL);
    return !fault || ty_reject(error, 0, "this is not an observation of that %s level: %s",
                               game->name, fault);
}
