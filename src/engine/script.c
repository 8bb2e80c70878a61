/* Actions and script lines as text. */
#include "tileyard/state.h"

void ty_move_format(const ty_level *level, int slot, ty_move move, ty_text *out) {
    if (level->game->simultaneous && move == 0)
        ty_text_add(out, "wait");
    else
        level->game->format(level, slot, move, out);
}

void ty_action_format(const ty_level *level, ty_action action, ty_text *out) {
    const size_t start = out->length;
    for (int slot = 0; slot < level->game->slot_count; slot++) {
        if (level->game->simultaneous && action.slots[slot] == 0)
            continue;
        ty_text_add(out, out->length > start ? "; " : "");
        ty_move_format(level, slot, action.slots[slot], out);
    }
    if (out->length == start)
        ty_text_add(out, "wait");
}

bool ty_action_parse(const ty_level *level, ty_span text, ty_action *action, ty_error *error) {
    const ty_game *game = level->game;
    ty_span taken[TY_MAX_SLOTS] = {{0}}, part;
    *action = (ty_action){{0}};
    while (ty_span_split(&text, ';', &part)) {
        part = ty_span_trim(part);
        if (part.length == 0 || (game->simultaneous && ty_span_is(part, "wait")))
            continue;
        int slot = 0;
        ty_move move = 0;
        if (!game->parse(level, part, &slot, &move, error))
            return false;
        if (taken[slot].data)
            return ty_reject(error, 0,
                             "\"%.*s\" and \"%.*s\" need the same slot; a step takes one of them",
                             TY_SPAN(taken[slot]), TY_SPAN(part));
        taken[slot] = part;
        action->slots[slot] = move;
    }
    for (int slot = 0; slot < game->slot_count && !game->simultaneous; slot++)
        if (!taken[slot].data)
            return ty_reject(error, 0, "the action is missing; take one from the legal list");
    return true;
}

static bool parse_orders(const ty_level *level, ty_span line, ty_turn *turn, ty_error *error) {
    ty_span order;
    while (ty_span_split(&line, '|', &order)) {
        ty_span name = ty_span_word(&order);
        if (name.length == 0)
            continue;
        if (name.data[name.length - 1] == ':')
            name.length--;
        const int seat = ty_level_find_seat(level, name);
        ty_action action;
        if (seat < 0 && ty_action_parse(level, name, &action, NULL))
            return ty_reject(error, 0, "\"%.*s\" needs its seat in front, as in \"%s %.*s\"",
                             TY_SPAN(name), level->seats[0].name, TY_SPAN(name));
        if (seat < 0)
            return ty_reject_seat(level, name, error);
        if (turn->count == TY_MAX_SEATS)
            return ty_reject(error, 0, "too many orders; give each seat at most one");
        if (!ty_action_parse(level, order, &action, error))
            return false;
        ty_turn_add(turn, seat, action);
    }
    return true;
}

bool ty_turn_parse(const ty_level *level, const ty_state *state, ty_span line, ty_turn *turn,
                   ty_error *error) {
    turn->count = 0;
    line = ty_span_trim(line);
    if (level->game->simultaneous)
        return ty_span_is(line, "wait") || parse_orders(level, line, turn, error);

    /* The seat's name is allowed here too, though only one can act. */
    ty_span after_name = line;
    const int named = ty_level_find_seat(level, ty_span_word(&after_name));
    ty_action action;
    if (!ty_action_parse(level, named < 0 ? line : after_name, &action, error))
        return false;
    ty_turn_add(turn, named < 0 ? ty_max(0, ty_first_seat(ty_acting(level, state))) : named,
                action);
    return true;
}

void ty_turn_format(const ty_level *level, const ty_turn *turn, ty_text *out) {
    if (turn->count == 0)
        ty_text_add(out, "wait");
    for (int i = 0; i < turn->count; i++) {
        if (level->game->simultaneous) {
            ty_text_add(out, i > 0 ? " | " : "");
            ty_text_add(out, level->seats[turn->orders[i].seat].name);
            ty_text_add_char(out, ' ');
        }
        ty_action_format(level, turn->orders[i].action, out);
    }
}

bool ty_parse_direction(const ty_level *level, ty_span text, int *slot, ty_move *move,
                        ty_error *error) {
    (void)level;
    *slot = 0;
    *move = ty_span_find(text, ty_direction_names);
    return *move >= 0 || ty_reject_unknown(error, 0, "action", text, ty_direction_names);
}

void ty_format_direction(const ty_level *level, int slot, ty_move move, ty_text *out) {
    (void)level, (void)slot;
    ty_text_add(out, move >= 0 && move < TY_DIRECTIONS ? ty_direction_names[move] : "?");
}
