/* The master compares the ways to play its next two moves, by successive halving. In each trial,
 * simpler bots play on for both sides on a copy of the state. */
#include "engine/halving.h"
#include "games/pipes/bots/bots.h"

/* A node is one imagined move; on a large network, a move counts as several. */
enum { PIPES_A_NODE = 24 };
enum { HORIZON_TURNS = 24, LONGEST_TRIAL = 96, NODES_A_SLICE = 4000 };
enum { PLAN_LENGTH = 2, AS_A_VETERAN = NO_MOVE };

/* In a forecast, the flow is taken to stay as it is for some turns. After that, each line is
 * taken to earn the plumbers a share of its rate. */
enum { STEADY_TURNS = 6, LINE_SHARE_PERCENT = 30, LONGEST_FORECAST = 100 };

/* Trials are noisy, so an idle-looking move has to win by a margin: this, in hundredths of a unit.
 */
enum { PENALTY = 100 };

typedef struct turn_plan {
    ty_move moves[PLAN_LENGTH];
    bool builds_first;
} turn_plan;

typedef struct master {
    pipes_building building;
    int round_size; /* the trials in each round of halving */
    pipes_analysis analysis,
        changed_analysis; /* of the real network, and of one that a trial altered */
    pipes_state *copy;
    uint64_t trial_seed; /* seeds this question's trials */
    turn_plan candidates[TY_MAX_CANDIDATES];
    int candidate_count;
    ty_halving halving;
    pipes_follow_up follow_up;
} master;

static void destroy(void *memory) {
    master *self = memory;
    free(self->copy);
    free(self);
}

void *ty_pipes_new_master(const ty_level *level, pipes_building building, int round_size) {
    master *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    self->building = building;
    self->follow_up = (pipes_follow_up){NO_MOVE};
    self->round_size = round_size;
    self->copy = malloc(level->state_size);
    if (!self->copy) {
        free(self);
        return NULL;
    }
    return self;
}

static void *create_master(const ty_level *level) {
    return ty_pipes_new_master(level, PIPES_BUILD, PIPES_MASTERS_ROUND);
}
static void *create_repairer(const ty_level *level) {
    return ty_pipes_new_master(level, PIPES_NEVER_BUILD, PIPES_MASTERS_ROUND);
}

/* Makes the copy a position like the question's, with a future of the master's own making. */
static void reset_copy(master *self, const ty_question *question, uint64_t seed) {
    ty_state_copy(question->level, &self->copy->base, question->state);
    ty_state_redact(&self->copy->base, seed);
}

int64_t ty_pipes_guess_lead(const pipes_position *position) {
    const pipes_state *state = position->state;
    const int64_t lead = state->delivered - state->spilled;
    if (state->base.result != TY_PLAYING)
        return 100 * lead;
    const int turns = ty_min(pipes_turns_left(position->level, state), LONGEST_FORECAST);
    const int steady = ty_min(turns, STEADY_TURNS);
    int64_t planned = 0;
    for (int i = 0; i < position->analysis->line_count; i++)
        planned += position->analysis->lines[i].complete ? position->analysis->lines[i].rate : 0;
    return 100 * (lead + (int64_t)ty_pipes_net_rate(state) * steady) +
           planned * (turns - steady) * LINE_SHARE_PERCENT;
}

/* A master that expected only veterans would be caught out by plainer play. So in half of the
 * trials an opponent just goes for the nearest work. */
static bool imagines_a_rookie(const ty_question *question, int seat, uint64_t trial_seed) {
    const ty_seat *seats = question->level->seats;
    return seats[seat].team != seats[pipes_state_of(question->state)->seat].team &&
           ty_hash(trial_seed, seat) % 2 == 0;
}

/* Plays the plan's move if there is one, else a simpler bot's, and keeps the analysis up to date.
 */
static void imagine_move(master *self, pipes_position *position, ty_move move, bool as_a_rookie) {
    /* Grease may have put the player somewhere else than the plan supposed. */
    const bool planned = move != AS_A_VETERAN && pipes_may(position, move);
    if (!planned)
        move = as_a_rookie ? ty_pipes_nearest_work(position, 1) : ty_pipes_veteran_move(position);
    const int pipe_count = self->copy->pipe_count, verb = pipes_verb_of(move);
    pipes_play(position->level, self->copy, move);
    if (self->copy->pipe_count != pipe_count || verb == PIPES_ATTACH || verb == PIPES_DETACH ||
        (planned && verb == PIPES_DIRECT)) {
        position->analysis = &self->changed_analysis;
        ty_pipes_analyse(position->analysis, self->copy);
    }
}

/* Plays a plan and what might follow, counting the nodes. The score is the mean of the forecasts
 * after each turn but the first few, which is steadier than the last one alone. */
static int64_t try_plan(master *self, const ty_question *question, const turn_plan *plan,
                        int *nodes) {
    const uint64_t seed = ty_hash(self->trial_seed, ty_halving_trial(&self->halving));
    reset_copy(self, question, seed);
    const pipes_state *state = self->copy;
    ty_rng rng;
    pipes_position position = {question->level, state, &self->analysis, &rng};
    const int seat = state->seat;
    int64_t total = 0;
    int turn = 0, forecasts = 0;
    for (int step = 0;
         step < LONGEST_TRIAL && turn < HORIZON_TURNS && state->base.result == TY_PLAYING; step++) {
        /* A turn gets the same luck in every plan, so that only the plans differ. */
        rng = ty_rng_seeded(seed + (uint64_t)turn);
        const int mover = state->seat;
        position.building =
            mover == seat && plan->builds_first ? PIPES_BUILD_FIRST : self->building;
        imagine_move(self, &position,
                     turn == 0 && step < PLAN_LENGTH ? plan->moves[step] : AS_A_VETERAN,
                     imagines_a_rookie(question, mover, seed));
        *nodes += 1 + state->pipe_count / PIPES_A_NODE;
        if (state->seat == mover)
            continue;
        if (++turn >= STEADY_TURNS) {
            total += ty_pipes_guess_lead(&position);
            forecasts++;
        }
    }
    /* A trial that ends early keeps its last forecast for the turns that it didn't play. */
    const int wanted = HORIZON_TURNS - STEADY_TURNS + 1;
    return (total + (wanted - forecasts) * ty_pipes_guess_lead(&position)) / wanted;
}

static int penalty_for(const turn_plan *plan) {
    int penalty = 0;
    for (int i = 0; i < PLAN_LENGTH; i++) {
        const int verb = pipes_verb_of(plan->moves[i]);
        if (verb == PIPES_END)
            penalty += PENALTY;
        else if (verb == PIPES_DETACH || verb == PIPES_DROP || verb == PIPES_TAKE ||
                 verb == PIPES_INSERT)
            penalty += 2 * PENALTY;
    }
    return penalty;
}

static void propose(master *self, turn_plan plan) {
    if (self->candidate_count < TY_MAX_CANDIDATES)
        self->candidates[self->candidate_count++] = plan;
}

static void propose_pairs(master *self, const ty_question *question, ty_move first) {
    const pipes_state *state = pipes_state_of(question->state);
    reset_copy(self, question, self->trial_seed);
    pipes_play(question->level, self->copy, first);
    ty_move seconds[PIPES_MAX_CHOICES];
    const bool goes_on = self->copy->seat == state->seat && self->copy->base.result == TY_PLAYING;
    const int count =
        goes_on ? ty_pipes_sensible_moves(question->level, self->copy, self->building, seconds) : 0;
    const int before = self->candidate_count;
    for (int i = 0; i < count; i++)
        if (!ty_pipes_undoes(state, first, seconds[i]))
            propose(self, (turn_plan){{first, seconds[i]}});
    if (self->candidate_count == before)
        propose(self, (turn_plan){{first, AS_A_VETERAN}});
}

static void begin(master *self, const ty_question *question) {
    const pipes_state *state = pipes_state_of(question->state);
    ty_pipes_analyse(&self->analysis, state);
    self->trial_seed = ty_rng_next(question->rng);
    self->candidate_count = 0;

    /* The veteran's choice goes first, to win ties and to be sure of a place in a full list. */
    pipes_position position = {question->level, state, &self->analysis, question->rng,
                               self->building};
    const ty_move usual = ty_pipes_veteran_move(&position);
    propose(self, (turn_plan){{usual, AS_A_VETERAN}});
    if (self->building != PIPES_NEVER_BUILD &&
        question->level->seats[state->seat].team == PIPES_PLUMBERS) {
        position.building = PIPES_BUILD_FIRST;
        propose(self, (turn_plan){{ty_pipes_veteran_move(&position), AS_A_VETERAN}, true});
    }
    ty_move firsts[PIPES_MAX_CHOICES];
    const int count = ty_pipes_sensible_moves(question->level, state, self->building, firsts);
    for (int i = 0; i < count; i++)
        propose_pairs(self, question, firsts[i]);
    ty_halving_start(&self->halving, self->candidate_count, self->round_size);
}

static bool think(void *memory, const ty_question *question, ty_action *answers) {
    master *self = memory;
    const int seat = pipes_state_of(question->state)->seat;
    if (question->slice == 0) {
        if (ty_pipes_follow_up(&self->follow_up, question, answers))
            return true;
        begin(self, question);
    }
    const int sign = question->level->seats[seat].team == PIPES_PLUMBERS ? 1 : -1;
    for (int nodes = 0; !ty_halving_over(&self->halving);) {
        if (nodes >= NODES_A_SLICE)
            return false;
        const turn_plan *plan = &self->candidates[ty_halving_candidate(&self->halving)];
        ty_halving_record(&self->halving,
                          sign * try_plan(self, question, plan, &nodes) - penalty_for(plan));
    }
    reset_copy(self, question, self->trial_seed);
    self->follow_up = ty_pipes_commit(
        question, self->candidates[ty_halving_best(&self->halving)].moves, self->copy, answers);
    return true;
}

const ty_strategy ty_pipes_master = {"master", "plays each way to spend its turn forward",
                                     create_master, destroy, think};

const ty_strategy ty_pipes_repairer = {"repairer", "a master who lays no pipes or pumps",
                                       create_repairer, destroy, think};
