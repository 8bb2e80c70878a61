/* What pointing at the network would do: the walk to a place, the carrying of a pipe's end, or the
 * turning of a pump. Each is tried out on a copy of the state, so the rules say what is legal. */
#include <ctype.h>
#include <stdio.h>

#include "games/pipes/rules.h"
#include "games/pipes/view/view.h"

/* In an arrow's id, a setting's two ports; one more than there are stands for none. */
enum { PORT_CODES = PIPES_MAX_PORTS + 1 };

typedef struct trial {
    const ty_frame *frame;
    ty_proposal *proposal;
    pipes_state *state; /* after the moves so far */
} trial;

static int own_place(const pipes_state *state) { return state->players[state->seat].place; }

static bool give_up(const trial *work, const char *reason) {
    work->proposal->count = work->proposal->playable = 0;
    ty_proposal_say(work->proposal, "%c%s.", toupper((unsigned char)reason[0]), reason + 1);
    return false;
}

/* Past the turn's end it goes on as if the seat's next turn came at once. */
static bool add_move(const trial *work, ty_move move) {
    const ty_level *level = work->frame->level;
    pipes_state *state = work->state;
    ty_proposal *proposal = work->proposal;
    const char *reason = ty_pipes_refusal(level, &state->base, state->seat, 0, move);
    if (reason)
        return give_up(work, reason);
    ty_pipes_act(level, state, move, NULL);
    proposal->moves[proposal->count++] = move;
    if (state->actions_left == 0) {
        proposal->playable = proposal->playable ? proposal->playable : proposal->count;
        state->actions_left = (uint8_t)level->options[PIPES_ACTIONS];
        state->must_leave = PIPES_NONE;
    }
    return true;
}

/* Nobody walks through grease or glue unasked. */
static bool is_open(const pipes_state *state, int index, int goal) {
    const pipes_pipe *pipe = &pipes_in(state)[index];
    return pipes_place_of(index) == goal ||
           (pipe->walker == PIPES_NONE && pipe->holder != state->seat &&
            index != state->must_leave && !pipe->greased && !pipe->glued);
}

/* For each place from which the goal can be reached, the next place on the shortest way. */
static void find_ways(const pipes_state *state, int goal, uint8_t next[PIPES_PLACES]) {
    uint8_t queue[PIPES_PLACES] = {(uint8_t)goal};
    memset(next, PIPES_NONE, PIPES_PLACES);
    next[goal] = (uint8_t)goal;
    for (int done = 0, count = 1; done < count; done++) {
        const int place = queue[done];
        if (pipes_is_pipe(place) && !is_open(state, pipes_pipe_at(place), goal))
            continue;
        uint8_t beside[PIPES_MAX_PORTS];
        const int ways = pipes_neighbours(state->elements, pipes_in(state), place, beside);
        for (int i = 0; i < ways; i++)
            if (next[beside[i]] == PIPES_NONE) {
                next[beside[i]] = (uint8_t)place;
                queue[count++] = beside[i];
            }
    }
}

static bool add_walk(const trial *work, int goal) {
    uint8_t next[PIPES_PLACES];
    find_ways(work->state, goal, next);
    if (next[own_place(work->state)] == PIPES_NONE)
        return give_up(work, "no way there is free just now");
    for (int place = own_place(work->state); place != goal; place = next[place])
        if (!add_move(work, pipes_move(PIPES_MOVE, next[place], 0)))
            return false;
    return true;
}

/* Fetches one end of a pipe, unless it is in hand already, and attaches it to an element. */
static bool add_carrying(const trial *work, int index, int end, int element) {
    const pipes_pipe pipe = pipes_in(work->state)[index];
    const bool is_loose = pipe.ends[end] == PIPES_NONE;
    if (element == pipe.ends[end] || element == pipe.ends[!end])
        return give_up(work, "the pipe is attached there already");
    if (!is_loose || pipe.holder != work->state->seat) {
        if (pipes_is_carried_whole(&pipe))
            return give_up(work, "someone carries that pipe");
        if (!add_walk(work, pipe.ends[is_loose ? !end : end]) ||
            !add_move(work, pipes_move(is_loose ? PIPES_GRAB : PIPES_DETACH, index, 0)))
            return false;
    }
    return add_walk(work, element) && add_move(work, PIPES_ATTACH);
}

const pipes_element *ty_pipes_own_pump(const ty_frame *frame) {
    const pipes_state *state = pipes_state_of(frame->state);
    const int place = own_place(state);
    const bool is_pump = !pipes_is_pipe(place) && state->elements[place].kind == PIPES_PUMP;
    return is_pump && ty_person_acts(frame, state->seat) ? &state->elements[place] : NULL;
}

static int port_of(const pipes_element *pump, int pipe) {
    for (int port = 0; port < pump->pipe_count; port++)
        if (pump->pipes[port] == pipe)
            return port;
    return PIPES_MAX_PORTS;
}

static pipes_setting setting_in(const pipes_element *pump, int id) {
    const int in = (id - PIPES_ARROW_IDS) / PORT_CODES % PORT_CODES,
              out = (id - PIPES_ARROW_IDS) % PORT_CODES;
    return (pipes_setting){in < pump->pipe_count ? pump->pipes[in] : PIPES_NONE,
                           out < pump->pipe_count ? pump->pipes[out] : PIPES_NONE};
}

bool ty_pipes_is_turning(const ty_frame *frame) {
    const ty_proposal *chosen = ty_chosen_proposal(frame);
    const int underfoot = PIPES_PLACE_IDS + own_place(pipes_state_of(frame->state));
    return chosen && chosen->from == chosen->to && ty_pipes_own_pump(frame) &&
           (chosen->to >= PIPES_ARROW_IDS || chosen->to == PIPES_VERB_IDS + PIPES_DIRECT ||
            (chosen->to == underfoot && chosen->count == 0));
}

pipes_setting ty_pipes_shown_setting(const ty_frame *frame) {
    const pipes_element *pump = ty_pipes_own_pump(frame);
    if (ty_pipes_is_turning(frame) && frame->proposal->to >= PIPES_ARROW_IDS)
        return setting_in(pump, frame->proposal->to);
    return (pipes_setting){pump->in, pump->out};
}

/* A tap on an open pipe reverses the pump. A closed one opens: as the input if its far end sends
 * water, else as the output. */
int ty_pipes_arrow_id(const ty_frame *frame, int port) {
    const pipes_state *state = pipes_state_of(frame->state);
    const pipes_element *pump = ty_pipes_own_pump(frame);
    const int pipe = pump->pipes[port];
    const int far = pipes_other_end(&pipes_in(state)[pipe], own_place(state));
    pipes_setting setting = ty_pipes_shown_setting(frame);
    if (pipe == setting.in || pipe == setting.out)
        setting = (pipes_setting){setting.out, setting.in};
    else if (setting.in == PIPES_NONE && setting.out != PIPES_NONE)
        setting.in = pipe;
    else if (setting.out == PIPES_NONE && setting.in != PIPES_NONE)
        setting.out = pipe;
    else
        *(far != PIPES_NONE && pipes_feeds(&state->elements[far], pipe) ? &setting.in
                                                                        : &setting.out) = pipe;
    return PIPES_ARROW_IDS + (port * PORT_CODES + port_of(pump, setting.in)) * PORT_CODES +
           port_of(pump, setting.out);
}

static void add_turning(const trial *work, int id) {
    const pipes_element *pump = ty_pipes_own_pump(work->frame);
    if (!pump)
        return;
    const pipes_setting setting =
        id >= PIPES_ARROW_IDS ? setting_in(pump, id) : (pipes_setting){pump->in, pump->out};
    work->proposal->needs_confirming = true;
    if (setting.in == PIPES_NONE || setting.out == PIPES_NONE)
        give_up(work, "choose the pipe for the water to come in by, and one for it to go out by");
    else if (setting.in == pump->in && setting.out == pump->out)
        give_up(work, "choose a closed pipe to open it, or an arrow to reverse the pump");
    else
        add_move(work, pipes_move(PIPES_DIRECT, setting.in, setting.out));
}

/* What one most likely came to the place for. */
static void add_work_underfoot(const trial *work) {
    static const ty_move likeliest[] = {PIPES_REPAIR, PIPES_ATTACH, PIPES_INSERT, PIPES_TAKE,
                                        PIPES_PUNCTURE};
    const ty_frame *frame = work->frame;
    const int seat = work->state->seat;
    for (int i = 0; i < TY_COUNT(likeliest); i++) {
        const bool spoils =
            likeliest[i] == PIPES_PUNCTURE && frame->level->seats[seat].team == PIPES_PLUMBERS;
        if (!spoils && !ty_pipes_refusal(frame->level, frame->state, seat, 0, likeliest[i])) {
            add_move(work, likeliest[i]);
            return;
        }
    }
    if (ty_pipes_own_pump(frame))
        add_turning(work, 0);
    else
        ty_proposal_say(work->proposal, "You are here. %s.",
                        ty_pipes_describe(frame, own_place(work->state)).text);
}

static int pipe_of_handle(const ty_frame *frame, int id, int *end) {
    const int handle = id - PIPES_HANDLE_IDS;
    *end = handle % 2;
    return handle >= 0 && handle / 2 < pipes_state_of(frame->state)->pipe_count ? handle / 2
                                                                                : PIPES_NONE;
}

int ty_pipes_dragged_pipe(const ty_frame *frame, int *end) {
    return pipe_of_handle(frame, frame->proposal ? frame->proposal->from : 0, end);
}

static void add_moves(const trial *work) {
    const int to = work->proposal->to, place = to - PIPES_PLACE_IDS, verb = to - PIPES_VERB_IDS;
    const bool is_place = pipes_exists(work->state, place);
    int end = 0;
    const int dragged = pipe_of_handle(work->frame, work->proposal->from, &end);
    if (dragged != PIPES_NONE && is_place && !pipes_is_pipe(place))
        add_carrying(work, dragged, end, place);
    else if (dragged != PIPES_NONE)
        give_up(work, "drag the end to a spring, a pump or a cistern");
    else if (is_place && place == own_place(work->state))
        add_work_underfoot(work);
    else if (is_place)
        add_walk(work, place);
    else if (verb == PIPES_DIRECT || (to >= PIPES_ARROW_IDS && to < TY_CANCEL_ID))
        add_turning(work, to);
    else if (verb >= 0 && verb < PIPES_VERBS && pipes_operand_count(verb) == 0)
        add_move(work, verb);
}

static void describe(const ty_frame *frame, ty_proposal *proposal) {
    const pipes_forecast forecast = ty_pipes_forecast(frame, proposal->moves, proposal->count);
    const int64_t lead = forecast.with.delivered - forecast.without.delivered -
                         (forecast.with.spilled - forecast.without.spilled);
    const bool is_plumber =
        frame->level->seats[pipes_state_of(frame->state)->seat].team == PIPES_PLUMBERS;
    proposal->harmful = is_plumber ? lead < 0 : lead > 0;
    snprintf(proposal->price, sizeof proposal->price, "%d action%s", proposal->count,
             proposal->count == 1 ? "" : "s");
    if (proposal->playable < proposal->count)
        ty_proposal_say(proposal, "%s, %d in this turn. ", proposal->price, proposal->playable);
    else if (proposal->moves[0] != PIPES_END)
        ty_proposal_say(proposal, "%s. ", proposal->price);
    ty_proposal_say(proposal, "%s",
                    ty_pipes_explain_moves(frame, proposal->moves, proposal->count).text);
}

void ty_pipes_propose(const ty_frame *frame, int seat, ty_proposal *proposal) {
    (void)seat;
    pipes_any_state copy;
    ty_pipes_copy_state(frame, &copy);
    add_moves(&(trial){frame, proposal, &copy.state});
    if (proposal->count == 0)
        return;
    if (proposal->playable == 0)
        proposal->playable = proposal->count;
    proposal->pace_ms = PIPES_WALK_MS + PIPES_WALK_MS / 4;
    describe(frame, proposal);
}
