/* Pipes' rules table, with its small entries. */
#include "games/pipes/rules.h"

#include "tileyard/batch.h"
#include "tileyard/bot.h"
#include "tileyard/generate.h"

extern const ty_strategy *const ty_pipes_bots[];
extern const ty_generator ty_pipes_generator;
extern const ty_encoder ty_pipes_encoder;
extern const struct ty_exercise ty_pipes_exercise;
extern const struct ty_features ty_pipes_features;

enum { MOST_ROUNDS = 100000 };

static const ty_option options[] = {
    [PIPES_ROUNDS] = {"rounds", 30, 1, MOST_ROUNDS, "rounds in a game"},
    [PIPES_ACTIONS] = {"actions", 2, 2, 100, "steps in a turn"},
    [PIPES_NO_CAMPING] = {"no_camping", 1, 0, 1, "a turn that begins on a pipe must end elsewhere",
                          true},
    [PIPES_KEEP_CONNECTED] = {"keep_connected", 1, 0, 1, "detaching may not cut the network in two",
                              true},
    [PIPES_CAPACITY] = {"capacity", 2, 1, PIPES_MAX_VOLUME,
                        "what a pipe holds, unless it gives its own"},
    [PIPES_TANK] = {"tank", 4, 1, PIPES_MAX_VOLUME, "what a pump holds, unless it gives its own"},
    [PIPES_PORTS] = {"ports", 4, PIPES_MIN_PORTS, PIPES_MAX_PORTS,
                     "pipes on an element, unless it gives its own"},
    [PIPES_BREAK_PERCENT] = {"break_percent", 3, 0, 100,
                             "each pump's chance of breaking after a round"},
    [PIPES_PIPE_EVERY] = {"pipe_every", 4, 0, MOST_ROUNDS, "rounds between new pipes; 0 for never"},
    [PIPES_PUMP_EVERY] = {"pump_every", 6, 0, MOST_ROUNDS, "rounds between new pumps; 0 for never"},
    [PIPES_EXTENDED] = {"extended", 0, 0, 1,
                        "the later rules: patches, grease, glue and carried pipes", true},
    [PIPES_PATCH_ROUNDS] = {"patch_rounds", 2, 1, 100,
                            "extended: the most rounds that a repair is safe for"},
    [PIPES_COAT_ROUNDS] = {"coat_rounds", 2, 1, 100,
                           "extended: the rounds that grease or glue lasts"},
    [PIPES_STUCK_TURNS] = {"stuck_turns", 1, 0, 100,
                           "extended: the further turns that glue holds someone"},
    {0},
};

static const ty_key keys[] = {
    {"spring", "NAME at X,Y [ports N]", true},
    {"pump", "NAME at X,Y [ports N] [tank N] [in PIPE] [out PIPE]", true},
    {"cistern", "NAME at X,Y [ports N]", true},
    {"pipe", "NAME FROM TO [capacity N]; TO may be - for a loose end", true},
    {"plumbers", "the elements that 2 to 4 plumbers start on"},
    {"saboteurs", "the elements that 2 to 4 saboteurs start on"},
    {0},
};

static uint64_t hash_state(const ty_level *level, const ty_state *any_state, uint64_t hash) {
    const pipes_state *state = pipes_state_of(any_state);
    const int64_t totals[] = {state->produced,   state->delivered,     state->spilled,
                              state->round,      state->seat,          state->actions_left,
                              state->must_leave, state->element_count, state->pipe_count};
    hash = ty_hash_values(hash, totals, TY_COUNT(totals));
    for (int seat = 0; seat < level->seat_count; seat++) {
        const pipes_player *p = &state->players[seat];
        const int64_t fields[] = {p->place, p->end, p->pump, p->stuck};
        hash = ty_hash_values(hash, fields, TY_COUNT(fields));
    }
    for (int i = 0; i < state->element_count; i++) {
        const pipes_element *e = &state->elements[i];
        const int64_t fields[] = {e->kind,  e->at.x, e->at.y, e->ports,  e->tank,
                                  e->water, e->in,   e->out,  e->broken, e->stocked};
        hash = ty_hash_values(hash, fields, TY_COUNT(fields));
    }
    for (int i = 0; i < state->pipe_count; i++) {
        const pipes_pipe *p = &pipes_in(state)[i];
        const int64_t fields[] = {p->ends[0], p->ends[1], p->capacity, p->water,
                                  p->leaking, p->patched, p->greased,  p->glued};
        hash = ty_hash_values(hash, fields, TY_COUNT(fields));
    }
    return hash;
}

static int score(const ty_level *level, const ty_state *state, int team) {
    (void)level;
    return team == PIPES_PLUMBERS ? pipes_state_of(state)->delivered
                                  : pipes_state_of(state)->spilled;
}

const ty_game ty_pipes_game = {
    .name = "pipes",
    .title = "Pipes in the Desert",
    .summary = "Plumbers against saboteurs on a water network.",
    .rules_version = 1,
    .teams = {"plumbers", "saboteurs"},
    .slot_count = 1,
    .options = options,
    .keys = keys,
    .level_size = sizeof(pipes_level),
    .read = ty_pipes_read,
    .write = ty_pipes_write,
    .start = ty_pipes_start,
    .acting = ty_pipes_acting,
    .choices = ty_pipes_choices,
    .refusal = ty_pipes_refusal,
    .step = ty_pipes_step,
    .idle = ty_pipes_idle,
    .hash = hash_state,
    .parse = ty_pipes_parse,
    .format = ty_pipes_format,
    .observe = ty_pipes_observe,
    .score = score,
    .score_unit = "water",
    .recall_level = ty_pipes_level_from_json,
    .recall_state = ty_pipes_state_from_json,
    .audit = ty_pipes_audit,
    .bots = ty_pipes_bots,
    .generator = &ty_pipes_generator,
    .encoder = &ty_pipes_encoder,
    .exercise = &ty_pipes_exercise,
    .features = &ty_pipes_features,
};
