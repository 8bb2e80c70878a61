/* Moves as text. */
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
