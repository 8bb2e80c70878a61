#include "games/maze/rules.h"

void ty_maze_observe(const ty_level *base, const ty_state *any_state, ty_text *out) {
    const maze_level *level = maze_level_of(base);
    const maze_state *state = maze_state_of(any_state);
    ty_json_point(out, "player", state->player);
    ty_json_point(out, "guard", level->guard);
    ty_json_point(out, "exit", level->exit);
    ty_json_bool(out, "asleep", state->asleep);
    ty_json_open(out, "items", '{');
    for (int item = 0; item < MAZE_ITEMS; item++)
        if (!state->held[item])
            ty_json_point(out, ty_maze_item_names[item], state->items[item]);
    ty_json_close(out, '}');
    ty_json_open(out, "holding", '[');
    for (int i = 0; i < state->held_count; i++)
        ty_json_string(out, NULL, ty_maze_item_names[state->held_order[i]]);
    ty_json_close(out, ']');
}

bool ty_maze_level_from_json(ty_level *base, const ty_json *observation) {
    maze_level *level = (maze_level *)base;
    level->pinned = true;
    return ty_json_to_square(ty_json_get(observation, "player"), &base->map, &level->start) &&
           ty_json_to_square(ty_json_get(observation, "guard"), &base->map, &level->guard) &&
           ty_json_to_square(ty_json_get(observation, "exit"), &base->map, &level->exit);
}

bool ty_maze_state_from_json(const ty_level *base, ty_state *any_state,
                             const ty_json *observation) {
    maze_state *state = (maze_state *)any_state;
    state->asleep = ty_json_is_true(observation, "asleep");
    TY_JSON_EACH (name, ty_json_get(observation, "holding")) {
        const int item = name->text ? ty_span_find(ty_span_of(name->text), ty_maze_item_names) : -1;
        if (item < 0 || state->held[item])
            return false;
        state->held[item] = true;
        state->held_order[state->held_count++] = item;
    }
    const ty_json *items = ty_json_get(observation, "items");
    for (int item = 0; item < MAZE_ITEMS; item++)
        if (!state->held[item] && !ty_json_to_square(ty_json_get(items, ty_maze_item_names[item]),
                                                     &base->map, &state->items[item]))
            return false;
    return ty_json_to_square(ty_json_get(observation, "player"), &base->map, &state->player);
}
