/* Who may take each action, and where, in the order of the table in docs/rules/pipes.md. Each
 * refuse_ function says why an action is illegal, or else NULL. rules.c says what actions do. */
#include "games/pipes/rules.h"

/* The player whose turn it is, and where they stand: one of `element` and `pipe` is NULL. */
typedef struct actor {
    const pipes_level *level;
    const pipes_state *state;
    const pipes_player *player;
    const pipes_element *element;
    const pipes_pipe *pipe;
    bool is_plumber;
} actor;

static const char ONLY_PLUMBERS[] = "only plumbers can do that";
static const char NOT_ATTACHED[] = "that is not a pipe attached here";

static actor actor_in(const pipes_level *level, const pipes_state *state) {
    actor me = {level, state, &state->players[state->seat]};
    if (pipes_is_pipe(me.player->place))
        me.pipe = &pipes_in(state)[pipes_pipe_at(me.player->place)];
    else
        me.element = &state->elements[me.player->place];
    me.is_plumber = level->base.seats[state->seat].team == PIPES_PLUMBERS;
    return me;
}

static bool is_on(const actor *me, enum pipes_option option) {
    return me->level->base.options[option] != 0;
}

/* Whether there is such a pipe, with an end on the element underfoot. */
static bool is_attached_here(const actor *me, int pipe) {
    return me->element && pipe < me->state->pipe_count &&
           pipes_joins(&pipes_in(me->state)[pipe], me->player->place);
}

static const char *refuse_move(const actor *me, int place) {
    if (me->player->stuck > 0)
        return "stuck in glue";
    if (me->pipe) {
        if (pipes_is_pipe(place) || !pipes_joins(me->pipe, place))
            return "that is not at an end of this pipe";
        return NULL;
    }
    const int pipe = pipes_pipe_at(place);
    if (!pipes_is_pipe(place) || !is_attached_here(me, pipe))
        return NOT_ATTACHED;
    if (pipes_in(me->state)[pipe].walker != PIPES_NONE)
        return "someone stands on that pipe";
    if (pipe == me->player->end)
        return "one can't walk on the pipe in one's hand";
    if (pipe == me->state->must_leave)
        return "no camping: the turn began on that pipe";
    return NULL;
}

static const char *refuse_direct(const actor *me, int in, int out) {
    if (!me->element || me->element->kind != PIPES_PUMP)
        return "stand on a pump to direct it";
    if (!is_attached_here(me, in) || !is_attached_here(me, out))
        return "both pipes must be attached to this pump";
    if (in == out)
        return "the input and the output must differ";
    return NULL;
}

static const char *refuse_puncture(const actor *me) {
    if (me->is_plumber && !is_on(me, PIPES_EXTENDED))
        return "only saboteurs puncture";
    if (!me->pipe)
        return "stand on a pipe to puncture it";
    if (me->pipe->leaking)
        return "this pipe already leaks";
    if (me->pipe->patched > 0)
        return "the fresh patch still holds";
    return NULL;
}

static const char *refuse_repair(const actor *me) {
    if (!me->is_plumber)
        return ONLY_PLUMBERS;
    if ((me->pipe && me->pipe->leaking) || (me->element && me->element->broken))
        return NULL;
    return "nothing here needs repair";
}

/* Extended rules: a pipe's last end may come off too, and then the whole pipe is carried. */
static const char *refuse_last_detach(const actor *me, const pipes_pipe *pipe) {
    if (!is_on(me, PIPES_EXTENDED))
        return "that pipe's other end is free";
    if (pipe->holder != PIPES_NONE && pipe->holder != me->state->seat)
        return "someone holds its other end";
    if (pipe->walker != PIPES_NONE)
        return "someone stands on that pipe";
    return NULL;
}

/* `keep_connected`: whether a pipe's two elements would still be joined without it. */
static bool has_other_route(const pipes_state *state, int pipe) {
    const uint8_t *ends = pipes_in(state)[pipe].ends;
    uint8_t steps[PIPES_PLACES];
    ty_pipes_flood(state->elements, pipes_in(state), ends[0], pipes_place_of(pipe), steps);
    return steps[ends[1]] != PIPES_NO_ROUTE;
}

static const char *refuse_detach(const actor *me, int pipe) {
    if (!me->is_plumber)
        return ONLY_PLUMBERS;
    if (me->player->end != PIPES_NONE && me->player->end != pipe)
        return "there is already a pipe end in hand";
    if (!is_attached_here(me, pipe))
        return NOT_ATTACHED;
    if (pipes_has_free_end(&pipes_in(me->state)[pipe]))
        return refuse_last_detach(me, &pipes_in(me->state)[pipe]);
    if (is_on(me, PIPES_KEEP_CONNECTED) && !has_other_route(me->state, pipe))
        return "that would cut the network in two";
    return NULL;
}

static const char *refuse_grab(const actor *me, int pipe) {
    if (!me->is_plumber)
        return ONLY_PLUMBERS;
    if (me->player->end != PIPES_NONE)
        return "there is already a pipe end in hand";
    if (!is_attached_here(me, pipe))
        return NOT_ATTACHED;
    if (!pipes_has_free_end(&pipes_in(me->state)[pipe]))
        return "that pipe has no loose end";
    if (pipes_in(me->state)[pipe].holder != PIPES_NONE)
        return "someone holds that end";
    return NULL;
}

static const char *refuse_attach(const actor *me) {
    if (!me->is_plumber)
        return ONLY_PLUMBERS;
    if (me->player->end == PIPES_NONE)
        return "there is no pipe end in hand";
    if (!me->element)
        return "stand on a spring, pump or cistern to attach it";
    if (is_attached_here(me, me->player->end))
        return "its other end is attached here";
    if (me->element->pipe_count == me->element->ports)
        return "there is no free port here";
    return NULL;
}

static const char *refuse_drop(const actor *me) {
    if (!me->is_plumber)
        return ONLY_PLUMBERS;
    if (me->player->end == PIPES_NONE)
        return "there is no pipe end in hand";
    if (pipes_is_carried_whole(&pipes_in(me->state)[me->player->end]))
        return "attach one end of this pipe first";
    return NULL;
}

static const char *refuse_take(const actor *me) {
    if (!me->is_plumber)
        return ONLY_PLUMBERS;
    if (me->player->pump)
        return "there is already a pump in hand";
    if (!me->element || !me->element->stocked)
        return "there is no pump in stock here";
    return NULL;
}

static const char *refuse_insert(const actor *me) {
    if (!me->is_plumber)
        return ONLY_PLUMBERS;
    if (!me->player->pump)
        return "there is no pump in hand";
    if (!me->pipe || pipes_has_free_end(me->pipe))
        return "stand on a pipe with both ends attached";
    if (me->player->stuck > 0)
        return "stuck in glue";
    if (me->state->element_count == me->level->element_room ||
        me->state->pipe_count == me->level->pipe_room)
        return "the network is at its size limit";
    return NULL;
}

/* Extended rules: grease and glue. */
static const char *refuse_coat(const actor *me, int verb) {
    if (!is_on(me, PIPES_EXTENDED))
        return "that needs the extended rules";
    if (verb == PIPES_GREASE && me->is_plumber)
        return "only saboteurs have grease";
    if (!me->pipe)
        return "stand on a pipe to coat it";
    if (me->pipe->greased > 0 || me->pipe->glued > 0)
        return "this pipe is already coated";
    return NULL;
}

/* `no_camping`: on the pipe where the turn began, `end` is illegal, and the turn's last step must
 * be `move` or `insert`. */
static bool would_camp(const actor *me, int verb) {
    if (!me->pipe || pipes_pipe_at(me->player->place) != me->state->must_leave)
        return false;
    if (verb == PIPES_MOVE || verb == PIPES_INSERT)
        return false;
    return verb == PIPES_END || me->state->actions_left == 1;
}

const char *ty_pipes_refusal(const ty_level *any_level, const ty_state *any_state, int seat,
                             int slot, ty_move move) {
    (void)seat, (void)slot;
    const actor me = actor_in(pipes_level_of(any_level), pipes_state_of(any_state));
    if (!pipes_is_move(move))
        return "there is no such move";
    if (would_camp(&me, pipes_verb_of(move)))
        return "no camping: leave this pipe before the turn ends";
    switch (pipes_verb_of(move)) {
    case PIPES_MOVE:
        return refuse_move(&me, pipes_first_of(move));
    case PIPES_DIRECT:
        return refuse_direct(&me, pipes_first_of(move), pipes_second_of(move));
    case PIPES_PUNCTURE:
        return refuse_puncture(&me);
    case PIPES_REPAIR:
        return refuse_repair(&me);
    case PIPES_DETACH:
        return refuse_detach(&me, pipes_first_of(move));
    case PIPES_GRAB:
        return refuse_grab(&me, pipes_first_of(move));
    case PIPES_ATTACH:
        return refuse_attach(&me);
    case PIPES_DROP:
        return refuse_drop(&me);
    case PIPES_TAKE:
        return refuse_take(&me);
    case PIPES_INSERT:
        return refuse_insert(&me);
    case PIPES_GREASE:
    case PIPES_GLUE:
        return refuse_coat(&me, pipes_verb_of(move));
    default: /* PIPES_END */
        return NULL;
    }
}
