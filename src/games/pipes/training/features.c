/* What a policy sees of Pipes: the place underfoot, the places one move away, and how far each is
 * from the nearest work and the nearest people. */
#include "games/pipes/bots/bots.h"
#include "tileyard/policy.h"

/* A pick names a neighbouring place by its number, as pipes_neighbours lists them. A pump's other
 * ports are seldom used, and leaving them out keeps the network small. */
enum { WAYS = 6, DIRECTED_WAYS = 4 };
enum {
    FIRST_MOVE = PIPES_VERBS,
    FIRST_DETACH = FIRST_MOVE + WAYS,
    FIRST_GRAB = FIRST_DETACH + WAYS,
    FIRST_DIRECT = FIRST_GRAB + WAYS,
    PICKS = FIRST_DIRECT + DIRECTED_WAYS * DIRECTED_WAYS
};

enum sight {
    NEEDS_REPAIR,
    WORTH_PUNCTURING,
    SPRING_LEAKS,
    SPRING_PIPE_WHOLE,
    FRIEND,
    ENEMY,
    SIGHTS
};
enum { FAR = 12, PLACE_FEATURES = 11 + 2 * SIGHTS, STATUS_FEATURES = 10 };

/* The places where each sight is to be seen. */
typedef struct sights {
    uint8_t places[SIGHTS][PIPES_PLACES];
    int counts[SIGHTS];
} sights;

static void *create(const ty_level *level) {
    (void)level;
    return malloc(sizeof(pipes_analysis));
}

static void note(sights *all, enum sight sight, int place) {
    all->places[sight][all->counts[sight]++] = (uint8_t)place;
}

static bool leaves_spring(const pipes_state *state, const pipes_pipe *pipe) {
    for (int end = 0; end < 2; end++)
        if (pipe->ends[end] != PIPES_NONE && state->elements[pipe->ends[end]].kind == PIPES_SPRING)
            return true;
    return false;
}

static void find_sights(const ty_level *level, const pipes_state *state,
                        const pipes_analysis *analysis, sights *all) {
    for (int i = 0; i < state->element_count; i++)
        if (state->elements[i].broken && analysis->in_line[i])
            note(all, NEEDS_REPAIR, i);
    for (int i = 0; i < state->pipe_count; i++) {
        const pipes_pipe *pipe = &pipes_in(state)[i];
        if (analysis->in_line[pipes_place_of(i)])
            note(all, pipe->leaking ? NEEDS_REPAIR : WORTH_PUNCTURING, pipes_place_of(i));
        if (leaves_spring(state, pipe))
            note(all, pipe->leaking ? SPRING_LEAKS : SPRING_PIPE_WHOLE, pipes_place_of(i));
    }
    for (int seat = 0; seat < level->seat_count; seat++)
        if (seat != state->seat)
            note(all, level->seats[seat].team == level->seats[state->seat].team ? FRIEND : ENEMY,
                 state->players[seat].place);
}

static void measure(pipes_analysis *analysis, const pipes_state *state, const sights *all,
                    int place, int gaps[SIGHTS]) {
    const uint8_t *steps = pipes_steps_from(analysis, state, place);
    for (int sight = 0; sight < SIGHTS; sight++) {
        gaps[sight] = FAR;
        for (int i = 0; i < all->counts[sight]; i++)
            gaps[sight] = ty_min(gaps[sight], steps[all->places[sight][i]]);
    }
}

static void add_place(const pipes_state *state, const pipes_analysis *analysis, int place,
                      ty_situation *out) {
    static const pipes_pipe no_pipe = {.walker = PIPES_NONE};
    static const pipes_element no_element = {.kind = PIPES_KINDS};
    const bool is_pipe = pipes_is_pipe(place);
    const pipes_pipe *pipe = is_pipe ? &pipes_in(state)[pipes_pipe_at(place)] : &no_pipe;
    const pipes_element *element = is_pipe ? &no_element : &state->elements[place];
    const int here = state->players[state->seat].place;
    const bool is_port = is_pipe && !pipes_is_pipe(here);
    ty_add_fact(out, is_pipe);
    ty_add_fact(out, element->kind == PIPES_PUMP);
    ty_add_fact(out, element->stocked);
    ty_add_fact(out, analysis->in_line[place]);
    ty_add_fact(out, pipe->leaking || element->broken);
    ty_add_fact(out, pipes_has_free_end(pipe));
    ty_add_fact(out, pipe->greased > 0 || pipe->glued > 0 || pipe->patched > 0);
    ty_add_fact(out, is_port && state->elements[here].in == pipes_pipe_at(place));
    ty_add_fact(out, is_port && state->elements[here].out == pipes_pipe_at(place));
    ty_add_ratio(out, pipe->capacity, 3);
    ty_add_ratio(out, pipe->water + element->water, 3);
}

static int way_to(const uint8_t *ways, int count, int place) {
    int way = 0;
    while (way < count && ways[way] != place)
        way++;
    return way;
}

/* The pick for a legal move, or -1 if it has none. */
static int pick_of(ty_move move, const uint8_t *ways, int count) {
    const int verb = pipes_verb_of(move), first = pipes_first_of(move);
    if (pipes_operand_count(verb) == 0)
        return verb;
    const int way = way_to(ways, count, verb == PIPES_MOVE ? first : pipes_place_of(first));
    if (verb == PIPES_DIRECT) {
        const int out = way_to(ways, count, pipes_place_of(pipes_second_of(move)));
        return ty_max(way, out) < DIRECTED_WAYS ? FIRST_DIRECT + way * DIRECTED_WAYS + out : -1;
    }
    const int start = verb == PIPES_MOVE   ? FIRST_MOVE
                      : verb == PIPES_GRAB ? FIRST_GRAB
                                           : FIRST_DETACH;
    return way < WAYS ? start + way : -1;
}

static int signed_for(int team, int64_t plumbers_amount) {
    const int64_t limit = INT32_MAX / 2,
                  amount = team == PIPES_PLUMBERS ? plumbers_amount : -plumbers_amount;
    return (int)(amount > limit ? limit : amount < -limit ? -limit : amount);
}

static void add_status(const ty_level *level, const pipes_state *state, ty_situation *out) {
    const pipes_player *player = &state->players[state->seat];
    const int team = level->seats[state->seat].team;
    ty_add_fact(out, team == PIPES_PLUMBERS);
    ty_add_fact(out, team == PIPES_SABOTEURS);
    ty_add_fact(out, state->actions_left == 1);
    ty_add_fact(out, state->must_leave != PIPES_NONE);
    ty_add_fact(out, player->end != PIPES_NONE);
    ty_add_fact(out, player->pump);
    ty_add_ratio(out, level->seat_count, 4);
    ty_add_ratio(out, pipes_turns_left(level, state), 100);
    ty_add_ratio(out, signed_for(team, state->delivered - state->spilled), 200);
    ty_add_ratio(out, signed_for(team, ty_pipes_net_rate(state)), 8);
}

static void describe(void *memory, const ty_level *level, const ty_state *any_state, int seat,
                     ty_situation *out) {
    const pipes_state *state = pipes_state_of(any_state);
    pipes_analysis *analysis = memory;
    sights all = {0};
    ty_pipes_analyse(analysis, state);
    find_sights(level, state, analysis, &all);
    add_status(level, state, out);

    /* The place underfoot comes first, and the others' gaps are also compared with its own. */
    uint8_t places[1 + PIPES_MAX_PORTS] = {state->players[seat].place};
    const int way_count = pipes_neighbours(state->elements, pipes_in(state), places[0], places + 1);
    const int shown = 1 + ty_min(way_count, WAYS);
    int gaps[1 + WAYS][SIGHTS];
    for (int i = 0; i < shown; i++) {
        add_place(state, analysis, places[i], out);
        measure(analysis, state, &all, places[i], gaps[i]);
        for (int sight = 0; sight < SIGHTS; sight++) {
            ty_add_ratio(out, gaps[i][sight], FAR / 2);
            ty_add_fact(out, i == 0 ? gaps[0][sight] == 0 : gaps[i][sight] < gaps[0][sight]);
        }
    }
    ty_add_blanks(out, (1 + WAYS - shown) * PLACE_FEATURES);

    ty_move moves[PIPES_MAX_CHOICES];
    const int count = level->game->choices(level, any_state, state->seat, 0, moves);
    for (int i = 0; i < count; i++) {
        const int pick = pick_of(moves[i], places + 1, way_count);
        if (pick >= 0)
            out->moves[pick] = moves[i];
    }
}

/* The lead, with what the present flow will soon add, against one pipe's water in a whole game. */
static int progress(void *memory, const ty_level *level, const ty_state *any_state, int team) {
    (void)memory;
    const pipes_state *state = pipes_state_of(any_state);
    const int turns_counted = any_state->result == TY_PLAYING
                                  ? ty_min(pipes_turns_left(level, state), 2 * level->seat_count)
                                  : 0;
    const int64_t lead =
        state->delivered - state->spilled + (int64_t)ty_pipes_net_rate(state) * turns_counted;
    const int64_t whole =
        (int64_t)level->options[PIPES_CAPACITY] * level->options[PIPES_ROUNDS] * level->seat_count;
    return signed_for(team, lead * TY_PROGRESS_ONE / whole);
}

const ty_features ty_pipes_features = {.name = "policy-1",
                                       .count = STATUS_FEATURES + (1 + WAYS) * PLACE_FEATURES,
                                       .picks = {PICKS},
                                       .create = create,
                                       .destroy = free,
                                       .describe = describe,
                                       .progress = progress};
