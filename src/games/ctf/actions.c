/* Moves as text, and lists of the legal ones. rules.c alone says which those are. */
#include "games/ctf/rules.h"

/* Every move but a shot, by slot. */
static const char *const names[CTF_SLOTS][CTF_FIRST_WALK + TY_DIRECTIONS] = {
    [CTF_WEAPON] = {"wait", "mine"},
    [CTF_FLAG] = {"wait", "take", "drop"},
    [CTF_WALK] = {"wait", "up", "down", "left", "right"},
    [CTF_CHARGE] = {"wait", "charge gun", "charge mine"},
};

static bool parse_shot(ty_span target, ty_move *move, ty_error *error) {
    ty_point at;
    if (!ty_span_point(&target, &at) || target.length > 0)
        return ty_reject(error, 0, "\"shoot\" needs one square, as in \"shoot 3,4\"");
    if (at.x < 0 || at.y < 0 || at.x >= CTF_MAX_SIDE || at.y >= CTF_MAX_SIDE)
        return ty_reject(error, 0, "\"shoot %d,%d\" is illegal: that is off the map", at.x, at.y);
    *move = ctf_shot_at(at);
    return true;
}

static bool same_words(ty_span text, const char *name) {
    ty_span rest = ty_span_of(name);
    while (text.length > 0 || rest.length > 0) {
        char word[sizeof "charge"];
        ty_span_copy(ty_span_word(&rest), word, sizeof word);
        if (!ty_span_is(ty_span_word(&text), word))
            return false;
    }
    return true;
}

bool ty_ctf_parse(const ty_level *base, ty_span text, int *slot, ty_move *move, ty_error *error) {
    static const char *const advice[] = {"up",         "down",        "left", "right",
                                         "shoot X,Y",  "mine",        "take", "drop",
                                         "charge gun", "charge mine", "wait", NULL};
    (void)base;
    ty_span target = text;
    *slot = CTF_WEAPON;
    if (ty_span_is(ty_span_word(&target), "shoot"))
        return parse_shot(target, move, error);
    for (*slot = 0; *slot < CTF_SLOTS; ++*slot)
        for (*move = 1; *move < TY_COUNT(names[0]) && names[*slot][*move]; ++*move)
            if (ty_lower(text.data[0]) == names[*slot][*move][0] &&
                same_words(text, names[*slot][*move]))
                return true;
    return ty_reject_unknown(error, 0, "action", text, advice);
}

void ty_ctf_format(const ty_level *base, int slot, ty_move move, ty_text *out) {
    (void)base;
    if (move < 0 || move >= ctf_move_count(slot)) {
        ty_text_add(out, "?");
    } else if (slot == CTF_WEAPON && move >= CTF_FIRST_SHOT) {
        ty_text_add(out, "shoot ");
        ty_text_add_int(out, ctf_shot_target(move).x);
        ty_text_add_char(out, ',');
        ty_text_add_int(out, ctf_shot_target(move).y);
    } else {
        ty_text_add(out, names[slot][move]);
    }
}

ty_seats ty_ctf_acting(const ty_level *base, const ty_state *any_state) {
    ty_seats living = 0;
    for (int seat = 0; seat < base->seat_count; seat++)
        if (ctf_alive(ctf_state_of(any_state), seat))
            living |= ty_seat_bit(seat);
    return living;
}

/* Only the squares around the player that hold something are worth asking about. */
static int list_shots(const ty_level *base, const ty_state *any_state, int seat, ty_move *moves) {
    const ty_grid *map = &base->map;
    const ctf_state *state = ctf_state_of(any_state);
    const int range = base->options[CTF_GUN_RANGE];
    const ty_point from = state->players[seat].at;
    int count = 0;
    for (int y = ty_max(0, from.y - range); y <= ty_min(map->height - 1, from.y + range); y++) {
        for (int x = ty_max(0, from.x - range); x <= ty_min(map->width - 1, from.x + range); x++) {
            const ty_move shot = ctf_shot_at(ty_at(x, y));
            if (!ctf_is_empty(state->squares[y * map->width + x]) &&
                !ty_ctf_refusal(base, any_state, seat, CTF_WEAPON, shot))
                moves[count++] = shot;
        }
    }
    return count;
}

int ty_ctf_choices(const ty_level *base, const ty_state *any_state, int seat, int slot,
                   ty_move *moves) {
    const int named_moves = slot == CTF_WEAPON ? CTF_FIRST_SHOT : ctf_move_count(slot);
    int count = 0;
    for (ty_move move = 0; move < named_moves; move++)
        if (!ty_ctf_refusal(base, any_state, seat, slot, move))
            moves[count++] = move;
    if (slot == CTF_WEAPON)
        count += list_shots(base, any_state, seat, moves + count);
    return count;
}

ty_move ty_ctf_flag_move(const ctf_level *level, const ctf_state *state, int seat) {
    const char tile = ty_grid_tile(&level->base.map, state->players[seat].at);
    const bool at_home = tile == ctf_base_of(ctf_team_of(level, seat));
    const ty_move move = at_home && ctf_carries(level, state, seat) ? CTF_DROP : CTF_TAKE;
    return ty_ctf_refusal(&level->base, &state->base, seat, CTF_FLAG, move) ? CTF_WAIT : move;
}
