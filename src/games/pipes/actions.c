/* Names, moves as text, and lists of the legal ones. legal.c alone says which those are. */
#include "games/pipes/rules.h"

const char *const ty_pipes_kind_names[] = {"spring", "pump", "cistern", NULL};
const char *const ty_pipes_verb_names[] = {"end",    "move",   "direct", "puncture", "repair",
                                           "detach", "grab",   "attach", "drop",     "take",
                                           "insert", "grease", "glue",   NULL};

bool ty_pipes_is_name(ty_span name) {
    if (name.length == 0 || name.length >= PIPES_NAME_SIZE || ty_span_equals(name, "-"))
        return false;
    for (const char *cursor = name.data, *end = cursor + name.length; cursor < end;) {
        const uint32_t c = ty_utf8_next(&cursor, end);
        const bool is_letter = c >= 0xc0 && (c < 0x2000 || c > 0x206f) && c != 0xfffd;
        if (!is_letter && (c <= ' ' || c > '~' || strchr("\"\\;|,", (int)c)))
            return false;
    }
    return true;
}

int ty_pipes_find(const pipes_level *level, ty_span name) {
    for (int place = 0; place < PIPES_PLACES && name.length > 0; place++)
        if (level->names[place][0] == name.data[0] && ty_span_equals(name, level->names[place]))
            return place;
    return -1;
}

/* S1 and s1 may both exist, so another letter case counts only where it can mean one thing. */
static int find_loosely(const pipes_level *level, ty_span name, int first_place) {
    const int exact = ty_pipes_find(level, name);
    if (exact >= first_place)
        return exact;
    int found = -1;
    for (int place = first_place; place < PIPES_PLACES && exact < 0; place++) {
        if (!ty_span_is(name, level->names[place]))
            continue;
        if (found >= 0)
            return -1;
        found = place;
    }
    return found;
}

static bool parse_operand(const pipes_level *level, ty_span name, bool only_pipes, int *operand,
                          ty_error *error) {
    const int first_place = only_pipes ? PIPES_FIRST_PIPE : 0;
    const int place = find_loosely(level, name, first_place);
    if (place >= first_place) {
        *operand = place - first_place;
        return true;
    }
    const char *names[PIPES_PLACES + 1] = {0};
    int count = 0;
    for (int i = 0; i < level->element_count && !only_pipes; i++)
        names[count++] = level->names[i];
    for (int i = 0; i < level->pipe_count; i++)
        names[count++] = level->names[pipes_place_of(i)];
    return ty_reject_unknown(error, 0, only_pipes ? "pipe" : "place", name, names);
}

bool ty_pipes_parse(const ty_level *base, ty_span text, int *slot, ty_move *move, ty_error *error) {
    static const char *const forms[] = {"", " NAME", " IN OUT"};
    const ty_span word = ty_span_word(&text);
    const int verb = ty_span_find(word, ty_pipes_verb_names);
    if (verb < 0)
        return ty_reject_unknown(error, 0, "action", word, ty_pipes_verb_names);
    const int wanted = pipes_operand_count(verb);
    int operands[2] = {0, 0}, count = 0;
    for (; count < wanted && text.length > 0; count++)
        if (!parse_operand(pipes_level_of(base), ty_span_word(&text), verb != PIPES_MOVE,
                           &operands[count], error))
            return false;
    if (count < wanted || text.length > 0)
        return ty_reject(error, 0, "too %s words; write \"%s%s\"", count < wanted ? "few" : "many",
                         ty_pipes_verb_names[verb], forms[wanted]);
    *slot = 0;
    *move = pipes_move(verb, operands[0], operands[1]);
    return true;
}

void ty_pipes_format(const ty_level *base, int slot, ty_move move, ty_text *out) {
    (void)slot;
    if (!pipes_is_move(move)) {
        ty_text_add(out, "?");
        return;
    }
    const int verb = pipes_verb_of(move),
              operands[2] = {pipes_first_of(move), pipes_second_of(move)};
    ty_text_add(out, ty_pipes_verb_names[verb]);
    for (int i = 0; i < pipes_operand_count(verb); i++) {
        const int place = verb == PIPES_MOVE ? operands[i] : pipes_place_of(operands[i]);
        ty_text_add_char(out, ' ');
        ty_text_add(out, place < PIPES_PLACES ? pipes_level_of(base)->names[place] : "?");
    }
}

ty_seats ty_pipes_acting(const ty_level *base, const ty_state *any_state) {
    (void)base;
    return ty_seat_bit(pipes_state_of(any_state)->seat);
}

/* Lists every move that names only what is at hand, legal or not. */
static int list_candidates(const pipes_state *state, ty_move *moves) {
    const int here = state->players[state->seat].place;
    const pipes_element *element = pipes_is_pipe(here) ? NULL : &state->elements[here];
    const int pipe_count = element ? element->pipe_count : 0;
    uint8_t beside[PIPES_MAX_PORTS];
    int count = pipes_neighbours(state->elements, pipes_in(state), here, beside);
    for (int i = 0; i < count; i++)
        moves[i] = pipes_move(PIPES_MOVE, beside[i], 0);
    for (int verb = PIPES_PUNCTURE; verb < PIPES_VERBS; verb++) {
        if (pipes_operand_count(verb) == 0)
            moves[count++] = pipes_move(verb, 0, 0);
        else
            for (int port = 0; port < pipe_count; port++)
                moves[count++] = pipes_move(verb, element->pipes[port], 0);
    }
    for (int in = 0; in < pipe_count && element->kind == PIPES_PUMP; in++)
        for (int out = 0; out < pipe_count; out++)
            moves[count++] = pipes_move(PIPES_DIRECT, element->pipes[in], element->pipes[out]);
    moves[count++] = pipes_move(PIPES_END, 0, 0);
    return count;
}

int ty_pipes_choices(const ty_level *base, const ty_state *any_state, int seat, int slot,
                     ty_move *moves) {
    ty_move candidates[PIPES_MAX_CHOICES];
    const int candidate_count = list_candidates(pipes_state_of(any_state), candidates);
    int count = 0;
    for (int i = 0; i < candidate_count; i++)
        if (!ty_pipes_refusal(base, any_state, seat, slot, candidates[i]))
            moves[count++] = candidates[i];
    return count;
}

/* Whoever may not end the turn is on a pipe, and the first choice there is a step off it. */
ty_move ty_pipes_idle(const ty_level *base, const ty_state *any_state) {
    ty_move moves[PIPES_MAX_CHOICES] = {PIPES_END};
    if (ty_pipes_refusal(base, any_state, 0, 0, PIPES_END))
        ty_pipes_choices(base, any_state, 0, 0, moves);
    return moves[0];
}
