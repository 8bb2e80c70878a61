/* The exercise of writing Pipes: its stages, its fields, and its random cases. */
#include "games/pipes/tools/exercise.h"

#include "games/pipes/pipes.h"

static const ty_exercise_stage stages[] = {
    [TURNS_STAGE] = {"turns", "Read the teams, and pass the turn round.", ty_pipes_turns_cases},
    [WALK_STAGE] = {"walk", "Read the network, and walk on it.", ty_pipes_walk_cases},
    [WATER_STAGE] = {"water", "Let the water flow, and direct the pumps.", ty_pipes_water_cases},
    [LEAKS_STAGE] = {"leaks", "Break things, and mend them.", ty_pipes_leaks_cases},
    [ENDS_STAGE] = {"ends", "Carry the end of a pipe somewhere else.", ty_pipes_ends_cases},
    [CAMPING_STAGE] = {"camping", "Stop players from standing on a pipe for ever.",
                       ty_pipes_camping_cases},
    [SUPPLIES_STAGE] = {"supplies", "Let the cisterns make pipes and pumps.",
                        ty_pipes_supplies_cases},
    [INSERT_STAGE] = {"insert", "Put a new pump into a pipe.", ty_pipes_insert_cases},
    [RESULT_STAGE] = {"result", "End the game.", ty_pipes_result_cases},
    {0},
};

static const ty_exercise_field fields[] = {
    {TURNS_STAGE, "turn", "the seat that acts next; `-` once there is a result"},
    {TURNS_STAGE, "round", "the round's number"},
    {WATER_STAGE, "delivered", "all the water that has reached a cistern"},
    {LEAKS_STAGE, "spilled", "all the water that has been lost in the desert"},
    {WALK_STAGE, "SEAT.on", "the element or pipe that each player is on, as in `plumber1.on=C`"},
    {ENDS_STAGE, "SEAT.end", "the pipe whose end each player holds, or `-`"},
    {SUPPLIES_STAGE, "SEAT.pump", "whether each player holds a pump: `yes` or `no`"},
    {ENDS_STAGE, "PIPE.ends", "each pipe's first and second end, as in `S,A`; a free one is `-`"},
    {WATER_STAGE, "PIPE.water", "the water in each pipe, as in `sa.water=2`"},
    {LEAKS_STAGE, "PIPE.leaking", "whether each pipe is punctured: `yes` or `no`"},
    {WATER_STAGE, "PUMP.water", "the water in each pump's tank"},
    {WATER_STAGE, "PUMP.in", "each pump's input, or `-`"},
    {WATER_STAGE, "PUMP.out", "each pump's output, or `-`"},
    {LEAKS_STAGE, "PUMP.broken", "whether each pump is broken: `yes` or `no`"},
    {SUPPLIES_STAGE, "CISTERN.pumps", "the pumps in each cistern's stock: 0 or 1"},
    {RESULT_STAGE, "result", "`playing`, `plumbers`, `saboteurs` or `draw`"},
    {0},
};

static const char *element_name(const pipes_level *level, int element) {
    return element == PIPES_NONE ? "-" : level->names[element];
}

static const char *pipe_name(const pipes_level *level, int pipe) {
    return pipe == PIPES_NONE ? "-" : level->names[pipes_place_of(pipe)];
}

static void describe_network(const pipes_level *level, const pipes_state *state, ty_text *out) {
    for (int i = 0; i < state->pipe_count; i++) {
        const pipes_pipe *pipe = &pipes_in(state)[i];
        const char *name = pipe_name(level, i);
        ty_text_printf(out, " %s.ends=%s,%s %s.water=%d %s.leaking=%s", name,
                       element_name(level, pipe->ends[0]), element_name(level, pipe->ends[1]), name,
                       pipe->water, name, ty_yes_no(pipe->leaking));
    }
    for (int i = 0; i < state->element_count; i++) {
        const pipes_element *pump = &state->elements[i];
        const char *name = level->names[i];
        if (pump->kind == PIPES_PUMP)
            ty_text_printf(out, " %s.water=%d %s.in=%s %s.out=%s %s.broken=%s", name, pump->water,
                           name, pipe_name(level, pump->in), name, pipe_name(level, pump->out),
                           name, ty_yes_no(pump->broken));
    }
    for (int i = 0; i < state->element_count; i++)
        if (state->elements[i].kind == PIPES_CISTERN)
            ty_text_printf(out, " %s.pumps=%d", level->names[i], state->elements[i].stocked);
}

static void describe(const ty_level *base, const ty_state *any_state, ty_text *out) {
    const pipes_level *level = pipes_level_of(base);
    const pipes_state *state = pipes_state_of(any_state);
    ty_text_printf(out, " turn=%s round=%d delivered=%d spilled=%d",
                   any_state->result == TY_PLAYING ? base->seats[state->seat].name : "-",
                   state->round, (int)state->delivered, (int)state->spilled);
    for (int seat = 0; seat < base->seat_count; seat++) {
        const pipes_player *player = &state->players[seat];
        const char *name = base->seats[seat].name;
        ty_text_printf(out, " %s.on=%s %s.end=%s %s.pump=%s", name, level->names[player->place],
                       name, pipe_name(level, player->end), name, ty_yes_no(player->pump));
    }
    describe_network(level, state, out);
}

static bool play_chance(const ty_level *level, ty_state *any_state, ty_span line) {
    pipes_state *state = (pipes_state *)any_state;
    if (!ty_span_equals(ty_span_word(&line), "break"))
        return false;
    for (int i = 0; i < state->element_count; i++) {
        pipes_element *pump = &state->elements[i];
        if (ty_span_equals(line, pipes_level_of(level)->names[i]) && pump->kind == PIPES_PUMP &&
            !pump->broken) {
            pump->broken = true;
            return true;
        }
    }
    return false;
}

static bool exists(const ty_state *any_state, ty_move move) {
    const pipes_state *state = pipes_state_of(any_state);
    if (pipes_verb_of(move) == PIPES_MOVE)
        return pipes_exists(state, pipes_first_of(move));
    return pipes_first_of(move) < state->pipe_count && pipes_second_of(move) < state->pipe_count;
}

/* ---- Random levels. */

enum { MOST_ELEMENTS = 6, MOST_PIPES = MOST_ELEMENTS + 3 };

/* Elements are named by their kind and number, as P2, and pipes by a letter. */
typedef struct network {
    int element_count, pipe_count;
    int kinds[MOST_ELEMENTS];
    int ends[MOST_PIPES][2];
} network;

static void invent_network(network *net, int stage, ty_rng *rng) {
    net->element_count = ty_rng_between(rng, 3, MOST_ELEMENTS);
    for (int i = 0; i < net->element_count; i++)
        net->kinds[i] = ty_rng_percent(rng, 35) ? PIPES_PUMP : ty_rng_below(rng, PIPES_KINDS);
    net->pipe_count = net->element_count + ty_rng_below(rng, MOST_PIPES - MOST_ELEMENTS + 1);
    for (int i = 0; i < net->pipe_count; i++) {
        /* The first pipes join each element to an earlier one, so the network is in one piece. */
        const bool is_extra = i + 1 >= net->element_count;
        const int later = is_extra ? ty_rng_between(rng, 1, net->element_count - 1) : i + 1;
        const int side = ty_rng_below(rng, 2);
        net->ends[i][side] = later;
        net->ends[i][!side] = ty_rng_below(rng, later);
        if (is_extra && stage >= LEAKS_STAGE && ty_rng_percent(rng, 25))
            net->ends[i][1] = PIPES_NONE;
    }
}

static void write_name(const network *net, int element, ty_text *out) {
    if (element == PIPES_NONE)
        ty_text_add(out, " -");
    else
        ty_text_printf(out, " %c%d", "SPC"[net->kinds[element]], element + 1);
}

static void write_element(const network *net, int element, ty_rng *rng, ty_text *out) {
    int pipes[MOST_PIPES], count = 0;
    for (int i = 0; i < net->pipe_count; i++)
        if (net->ends[i][0] == element || net->ends[i][1] == element)
            pipes[count++] = i;
    ty_text_printf(out, "%s:", ty_pipes_kind_names[net->kinds[element]]);
    write_name(net, element, out);
    ty_text_printf(out, " at %d,%d ports %d", 3 * (element / 2), 3 * (element % 2),
                   ty_max(PIPES_MIN_PORTS, count + ty_rng_below(rng, 3)));
    if (net->kinds[element] == PIPES_PUMP && count > 0) {
        const int in = ty_rng_below(rng, count),
                  shift = ty_rng_between(rng, 1, ty_max(1, count - 1));
        if (ty_rng_percent(rng, 50))
            ty_text_printf(out, " tank %d", ty_rng_between(rng, 1, 9));
        if (ty_rng_percent(rng, 85))
            ty_text_printf(out, " in %c", 'a' + pipes[in]);
        if (count > 1 && ty_rng_percent(rng, 85))
            ty_text_printf(out, " out %c", 'a' + pipes[(in + shift) % count]);
    }
    ty_text_add_char(out, '\n');
}

static void invent_options(int stage, ty_rng *rng, ty_text *out) {
    const int most_rounds_apart = stage >= SUPPLIES_STAGE ? 3 : 0;
    ty_text_printf(out, "rounds: %d\n", stage == RESULT_STAGE ? ty_rng_between(rng, 2, 5) : 99);
    ty_text_printf(out, "actions: %d\n", ty_rng_between(rng, 2, 4));
    ty_text_printf(out, "no_camping: %d\n", stage < CAMPING_STAGE || ty_rng_percent(rng, 70));
    ty_text_printf(out, "keep_connected: %d\n", ty_rng_percent(rng, 70));
    ty_text_printf(out, "capacity: %d\n", ty_rng_between(rng, 1, 5));
    ty_text_printf(out, "tank: %d\n", ty_rng_between(rng, 1, 7));
    ty_text_printf(out, "ports: %d\n", ty_rng_between(rng, 2, 4));
    ty_text_printf(out, "pipe_every: %d\n", ty_rng_between(rng, 0, most_rounds_apart));
    ty_text_printf(out, "pump_every: %d\n",
                   stage == INSERT_STAGE ? 1 : ty_rng_between(rng, 0, most_rounds_apart));
}

static void invent_level(int stage, ty_rng *rng, ty_text *out) {
    network net;
    invent_network(&net, stage, rng);
    invent_options(stage, rng, out);
    int cistern = 0;
    for (int i = 0; i < net.element_count; i++) {
        write_element(&net, i, rng, out);
        cistern = net.kinds[i] == PIPES_CISTERN ? i : cistern;
    }
    for (int i = 0; i < net.pipe_count; i++) {
        ty_text_printf(out, "pipe: %c", 'a' + i);
        write_name(&net, net.ends[i][0], out);
        write_name(&net, net.ends[i][1], out);
        if (ty_rng_percent(rng, 40))
            ty_text_printf(out, " capacity %d", ty_rng_between(rng, 1, 6));
        ty_text_add_char(out, '\n');
    }
    for (int team = 0; team < 2; team++) {
        const bool fetches = team == PIPES_PLUMBERS && stage >= SUPPLIES_STAGE;
        const int size = stage > WALK_STAGE && ty_rng_percent(rng, 70)
                             ? PIPES_MIN_TEAM
                             : ty_rng_between(rng, PIPES_MIN_TEAM, PIPES_MAX_TEAM);
        ty_text_add(out, team == PIPES_PLUMBERS ? "plumbers:" : "saboteurs:");
        for (int i = 0; i < size; i++)
            write_name(&net, fetches ? cistern : ty_rng_below(rng, net.element_count), out);
        ty_text_add_char(out, '\n');
    }
}

/* ---- Random lines. */

/* Usually a pipe that is attached where the seat stands, since the others are simply refused. */
static int any_pipe(const pipes_state *state, ty_rng *rng) {
    const int place = state->players[state->seat].place;
    const pipes_element *here = pipes_is_pipe(place) ? NULL : &state->elements[place];
    if (here && here->pipe_count > 0 && ty_rng_percent(rng, 80))
        return here->pipes[ty_rng_below(rng, here->pipe_count)];
    return ty_rng_below(rng, state->pipe_count);
}

static ty_move any_move(const pipes_state *state, ty_rng *rng) {
    const int verb = ty_rng_between(rng, PIPES_END, PIPES_INSERT);
    const int first = pipes_operand_count(verb) >= 1 ? any_pipe(state, rng) : 0;
    const int second = pipes_operand_count(verb) == 2 ? any_pipe(state, rng) : 0;
    if (verb != PIPES_MOVE)
        return pipes_move(verb, first, second);
    const bool onto_pipe = ty_rng_percent(rng, 60);
    return pipes_move(
        verb, onto_pipe ? pipes_place_of(first) : ty_rng_below(rng, state->element_count), 0);
}

static void invent_line(int stage, const ty_level *level, const ty_state *any_state, ty_rng *rng,
                        ty_text *out) {
    const pipes_state *state = pipes_state_of(any_state);
    if (stage == TURNS_STAGE)
        ty_text_add(out, "end");
    else if (ty_rng_percent(rng, 3))
        ty_text_printf(out, "break %s",
                       pipes_level_of(level)->names[ty_rng_below(rng, state->element_count)]);
    else if (ty_rng_percent(rng, 85))
        ty_action_format(level, ty_random_action(level, any_state, state->seat, rng), out);
    else
        ty_move_format(level, 0, any_move(state, rng), out);
}

const ty_exercise ty_pipes_exercise = {
    .input =
        "Water runs from springs through pipes and pumps to cisterns. The team of `plumbers` "
        "scores what arrives, and the team of `saboteurs` scores what spills in the desert.\n\n"
        "There is no map. Springs, pumps and cisterns are called elements, and the level has a "
        "line for each element and each pipe:\n\n"
        "    spring: NAME at X,Y ports N\n"
        "    pump: NAME at X,Y ports N tank N in PIPE out PIPE\n"
        "    cistern: NAME at X,Y ports N\n"
        "    pipe: NAME FIRST SECOND capacity N\n\n"
        "`at` only places an element on a screen, so you can ignore it. `ports` is how many pipes "
        "an element can hold, `tank` is how much water a pump holds, and `capacity` is how much a "
        "pipe holds. Each of the three may be missing, and the option of the same name then gives "
        "its value. A pump's `in` and `out` are its input and its output, and either may be "
        "missing. FIRST and SECOND are the elements at a pipe's two ends. An end that is on no "
        "element is free: it lies loose, or it is in a plumber's hand. A `-` for SECOND means that "
        "it starts loose. All pipes and tanks start empty, and nothing starts damaged.\n\n"
        "The lines `plumbers:` and `saboteurs:` have one element for each player, from 2 to 4 a "
        "team. The first is where `plumber1` or `saboteur1` starts, and so on; such a name is "
        "called a seat.\n\n"
        "Each line after `play` is an action of the seat whose turn it is, such as `move sa` or "
        "`end`. An illegal action changes nothing, so it doesn't use up a step of the turn either. "
        "The stages introduce the actions one by one. No case comes near Tileyard's limit on the "
        "size of a network, so you need none.",
    .stages = stages,
    .fields = fields,
    .rules = ty_pipes_exercise_rules,
    .fixed = (const char *const[]){"break_percent=0", "extended=off", "patch_rounds=2",
                                   "coat_rounds=2", "stuck_turns=1", NULL},
    .describe = describe,
    .rules_used = ty_pipes_rules_used,
    .invent_level = invent_level,
    .invent_line = invent_line,
    .play_chance = play_chance,
    .exists = exists,
};
