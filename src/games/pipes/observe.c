#include "games/pipes/rules.h"

static const char *pipe_name(const pipes_level *level, int pipe) {
    return pipe == PIPES_NONE ? NULL : level->names[pipes_place_of(pipe)];
}

static void observe_element(const pipes_level *level, const pipes_element *element,
                            const char *name, ty_text *out) {
    ty_json_open(out, name, '{');
    ty_json_string(out, "kind", ty_pipes_kind_names[element->kind]);
    ty_json_point(out, "at", element->at);
    ty_json_int(out, "ports", element->ports);
    if (element->kind == PIPES_CISTERN)
        ty_json_int(out, "pumps", element->stocked);
    if (element->kind == PIPES_PUMP) {
        ty_json_int(out, "tank", element->tank);
        ty_json_int(out, "water", element->water);
        ty_json_string(out, "in", pipe_name(level, element->in));
        ty_json_string(out, "out", pipe_name(level, element->out));
        ty_json_bool(out, "broken", element->broken);
    }
    ty_json_close(out, '}');
}

static void observe_pipe(const pipes_level *level, const pipes_pipe *pipe, const char *name,
                         ty_text *out) {
    ty_json_open(out, name, '{');
    ty_json_open(out, "ends", '[');
    for (int end = 0; end < 2; end++)
        ty_json_string(out, NULL,
                       pipe->ends[end] == PIPES_NONE ? NULL : level->names[pipe->ends[end]]);
    ty_json_close(out, ']');
    ty_json_int(out, "capacity", pipe->capacity);
    ty_json_int(out, "water", pipe->water);
    ty_json_bool(out, "leaking", pipe->leaking);
    if (level->base.options[PIPES_EXTENDED]) {
        ty_json_int(out, "patched", pipe->patched);
        ty_json_int(out, "greased", pipe->greased);
        ty_json_int(out, "glued", pipe->glued);
    }
    ty_json_close(out, '}');
}

static void observe_player(const pipes_level *level, const pipes_player *player,
                           const ty_seat *seat, ty_text *out) {
    ty_json_open(out, seat->name, '{');
    ty_json_string(out, "team", level->base.game->teams[seat->team]);
    ty_json_string(out, "on", level->names[player->place]);
    ty_json_string(out, "end", pipe_name(level, player->end));
    ty_json_bool(out, "pump", player->pump);
    if (level->base.options[PIPES_EXTENDED])
        ty_json_int(out, "stuck", player->stuck);
    ty_json_close(out, '}');
}

void ty_pipes_observe(const ty_level *base, const ty_state *any_state, ty_text *out) {
    const pipes_level *level = pipes_level_of(base);
    const pipes_state *state = pipes_state_of(any_state);
    ty_json_int(out, "round", state->round);
    ty_json_string(out, "turn", base->seats[state->seat].name);
    ty_json_int(out, "actions_left", state->actions_left);
    ty_json_string(out, "must_leave", pipe_name(level, state->must_leave));
    ty_json_int(out, "produced", state->produced);
    ty_json_int(out, "delivered", state->delivered);
    ty_json_int(out, "spilled", state->spilled);
    ty_json_open(out, "elements", '{');
    for (int i = 0; i < state->element_count; i++)
        observe_element(level, &state->elements[i], level->names[i], out);
    ty_json_close(out, '}');
    ty_json_open(out, "pipes", '{');
    for (int i = 0; i < state->pipe_count; i++)
        observe_pipe(level, &pipes_in(state)[i], pipe_name(level, i), out);
    ty_json_close(out, '}');
    ty_json_open(out, "players", '{');
    for (int seat = 0; seat < base->seat_count; seat++)
        observe_player(level, &state->players[seat], &base->seats[seat], out);
    ty_json_close(out, '}');
}
