/* Moves as text. */
#include "games/botmod/rules.h"

const char *const ty_botmod_traction_names[] = {"wheels", "tracks", "skis", NULL};
const char *const ty_botmod_bay_names[] = {"small", "medium", "large", NULL};

bool ty_botmod_parse(const ty_level *base, ty_span text, int *slot, ty_move *move,
                     ty_error *error) {
    static const char *const verbs[] = {"up", "down", "left", "right", "build", NULL};
    (void)base;
    *slot = 0;
    ty_span rest = text;
    const ty_span verb = ty_span_word(&rest);
    *move = ty_span_find(verb, verbs);
    if (*move < 0 || (*move < BOTMOD_FIRST_BUILD && rest.length > 0))
        return ty_reject_unknown(error, 0, "action", *move < 0 ? verb : text, verbs);
    if (*move < BOTMOD_FIRST_BUILD)
        return true;

    const ty_span traction_name = ty_span_word(&rest);
    if (rest.length == 0)
        return ty_reject(error, 0,
                         "\"build\" needs a traction and a bay, as in \"build wheels small\"");
    const int traction = ty_span_find(traction_name, ty_botmod_traction_names);
    const int bay = ty_span_find(rest, ty_botmod_bay_names);
    if (traction < 0)
        return ty_reject_unknown(error, 0, "traction", traction_name, ty_botmod_traction_names);
    if (bay < 0)
        return ty_reject_unknown(error, 0, "bay", rest, ty_botmod_bay_names);
    *move = botmod_build(traction, bay);
    return true;
}

void ty_botmod_format(const ty_level *base, int slot, ty_move move, ty_text *out) {
    (void)base, (void)slot;
    if (move < 0 || move >= BOTMOD_MOVES)
        ty_text_add(out, "?");
    else if (move < BOTMOD_FIRST_BUILD)
        ty_text_add(out, ty_direction_names[move]);
    else
        ty_text_printf(out, "build %s %s", ty_botmod_traction_names[botmod_traction_of(move)],
                       ty_botmod_bay_names[botmod_bay_of(move)]);
}
