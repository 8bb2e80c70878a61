/* The master tries out plans on copies of the state. It settles the team's plan first and then
 * each player's in turn, every time by successive halving among variations on the best so far. */
#include "engine/halving.h"
#include "games/ctf/bots/bots.h"

/* A node is one player's order in one imagined tick. */
enum { HORIZON = 12, USUAL_ROUND = 8, NODES_A_SLICE = 8000 };
enum { STAGE_BUDGET = 32 }; /* player stages in a tick, times the number of players */
enum { MAX_CANDIDATES = 24, LONG_DETOUR = 3, CONTACT_MARGIN = 5 };

enum { SHORT_PAUSE = 2, LONG_PAUSE = 8 };

/* What a result is worth, on the scale of ty_ctf_position_worth. */
enum { WIN_WORTH = 1500, HASTE_WORTH = 20 /* winning a tick sooner */ };

typedef struct team_plan {
    ctf_plan seats[TY_MAX_SEATS];
} team_plan;

typedef struct master {
    ctf_lookahead ahead;
    ctf_position position; /* the real one */
    int round_size;        /* of its halving */
    int team;
    uint64_t trial_seed; /* seeds this question's trials */
    ty_seats unsettled;  /* players whose own stage is still to come */
    int stages_left;
    team_plan best;
    team_plan candidates[MAX_CANDIDATES];
    int candidate_count;
    ty_halving halving;
    /* Where each player was last seen, and for how many ticks they have stood there. */
    ty_point last_seen[TY_MAX_SEATS];
    int still_for[TY_MAX_SEATS];
} master;

static void destroy(void *memory) {
    master *self = memory;
    ty_ctf_lookahead_free(&self->ahead);
    free(self);
}

void *ty_ctf_new_master(const ty_level *level, int round_size) {
    master *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->round_size = round_size;
    if (!ty_ctf_lookahead_init(&self->ahead, level)) {
        destroy(self);
        return NULL;
    }
    return self;
}

static void *create(const ty_level *level) { return ty_ctf_new_master(level, USUAL_ROUND); }

/* Nobody knows what the enemy will do, so each trial supposes something else. The longer a player
 * has stood still, the likelier they are to stay: waiting for them to come would never end. */
static void guess_enemy_plans(const master *self, int trial, ty_rng *rng, team_plan *plan) {
    const ctf_level *level = self->position.level;
    for (int seat = ctf_first_seat(level, !self->team); seat < ctf_end_seat(level, !self->team);
         seat++) {
        ctf_plan *guess = &plan->seats[seat];
        if (self->still_for[seat] > ty_rng_between(rng, SHORT_PAUSE, LONG_PAUSE)) {
            *guess = (ctf_plan){.detour = CTF_STAY, .detour_ticks = HORIZON};
            continue;
        }
        if (trial > 0)
            *guess = ty_ctf_guess_plan(rng);
    }
}

static void play_tick(master *self, const ctf_position *position, const team_plan *plan, int tick) {
    const ctf_level *level = position->level;
    const ty_seats reds = ty_seat_bit(level->team_size) - 1;
    ty_action orders[TY_MAX_SEATS];
    ty_ctf_orders(position, reds, plan->seats, tick, orders);
    ty_ctf_orders(position, reds << level->team_size, plan->seats, tick, orders);

    /* Starting the ranking at a random seat is nearly as fair as a shuffle, and quicker. */
    ty_turn turn;
    turn.count = 0;
    int seat = ty_rng_below(position->rng, level->base.seat_count);
    for (int i = 0; i < level->base.seat_count; i++) {
        if (ctf_alive(self->ahead.copy, seat))
            ty_turn_add(&turn, seat, orders[seat]);
        seat = seat + 1 < level->base.seat_count ? seat + 1 : 0;
    }
    ty_step(&self->ahead.without_food.base, &self->ahead.copy->base, &turn, NULL);
}

/* Plays a plan out to the horizon, and says how good that was. */
static int try_plan(master *self, team_plan plan, int trial) {
    ty_rng rng = ty_rng_seeded(self->trial_seed + (uint64_t)trial);
    ctf_position position = self->position;
    ty_state_copy(&position.level->base, &self->ahead.copy->base, &position.state->base);
    ty_state_redact(&self->ahead.copy->base, ty_rng_next(&rng));
    position.state = self->ahead.copy;
    position.rng = &rng;
    guess_enemy_plans(self, trial, &rng, &plan);

    int tick = 0;
    for (; tick < HORIZON && self->ahead.copy->base.result == TY_PLAYING; tick++)
        play_tick(self, &position, &plan, tick);

    const int points = ty_result_points(self->ahead.copy->base.result, self->team);
    if (self->ahead.copy->base.result == TY_PLAYING || self->ahead.copy->base.result == TY_DRAW)
        return ty_ctf_position_worth(&position, self->team);
    /* Counted from the present standing, a result outweighs the other terms on any size of map. */
    const int prize = WIN_WORTH + HASTE_WORTH * (HORIZON - tick);
    return ty_ctf_position_worth(&self->position, self->team) + (points > 0 ? prize : -prize);
}

/* Enters the best plan so far, with some seats changed. */
static void propose(master *self, ty_seats seats, ctf_plan change) {
    team_plan *candidate = &self->candidates[self->candidate_count++];
    *candidate = self->best;
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        if (ty_has_seat(seats, seat))
            candidate->seats[seat] = change;
}

static bool near_enemy(const master *self, ty_seats seats) {
    const ctf_level *level = self->position.level;
    const ctf_state *state = self->position.state;
    for (int seat = 0; seat < level->base.seat_count; seat++) {
        const int enemy =
            ty_has_seat(seats, seat) ? ty_ctf_nearest(level, state, seat, !self->team) : CTF_NOBODY;
        if (enemy != CTF_NOBODY && ty_distance(state->players[seat].at, state->players[enemy].at) <=
                                       level->base.options[CTF_GUN_RANGE] + CONTACT_MARGIN)
            return true;
    }
    return false;
}

/* Single steps and mines matter only when the enemy is close. */
static void propose_steps(master *self, ty_seats seats, ctf_plan usual) {
    const int seat = ty_first_seat(seats);
    const ctf_player *player = &self->position.state->players[seat];
    const bool alone = seats == ty_seat_bit(seat);
    for (int way = 0; way <= CTF_STAY; way++) {
        if (alone && way != CTF_STAY &&
            !ctf_has_exit(&self->ahead.distances, self->team,
                          ctf_index(&self->ahead.distances, player->at), way))
            continue;
        ctf_plan step = {usual.role, (uint8_t)way, 1, usual.bold};
        propose(self, seats, step);
        step.detour_ticks = LONG_DETOUR;
        propose(self, seats, step);
    }
    if (alone && player->mine >= self->position.level->base.options[CTF_MINE_CHARGE]) {
        usual.lays_mine = true;
        propose(self, seats, usual);
    }
}

static void start_stage(master *self, ty_seats seats) {
    const ctf_plan usual = self->best.seats[ty_first_seat(seats)];
    self->candidate_count = 0;
    propose(self, 0, usual);
    for (int role = 0; role < CTF_ROLES; role++)
        if (role != usual.role && (role != CTF_FORAGE || self->position.food_count > 0))
            propose(self, seats, (ctf_plan){.role = (uint8_t)role, .bold = role == CTF_HUNT});
    if (near_enemy(self, seats))
        propose_steps(self, seats, usual);
    ty_halving_start(&self->halving, self->candidate_count, self->round_size);
}

/* A large team has time for only some players' stages each tick, so they come in random order. */
static bool start_player_stage(master *self, ty_rng *rng) {
    if (self->unsettled == 0 || self->stages_left == 0)
        return false;
    int seat;
    do
        seat = ty_rng_below(rng, self->position.level->base.seat_count);
    while (!ty_has_seat(self->unsettled, seat));
    self->unsettled &= ~ty_seat_bit(seat);
    self->stages_left--;
    start_stage(self, ty_seat_bit(seat));
    return true;
}

/* On a large map, works out the fields that the trials will want most. */
static void prepare_distances(master *self) {
    const ctf_position *position = &self->position;
    for (int team = 0; team < CTF_TEAMS; team++) {
        for (int owner = 0; owner < CTF_TEAMS; owner++)
            ctf_field(&self->ahead.distances, team, position->state->flags[owner].at);
        for (int i = 0; i < position->food_count; i++)
            ctf_field(&self->ahead.distances, team, position->food[i]);
    }
}

static void watch_players(master *self, const ctf_state *state) {
    for (int seat = 0; seat < self->position.level->base.seat_count; seat++) {
        const ty_point at = state->players[seat].at;
        const bool still = ctf_alive(state, seat) && ty_same(at, self->last_seen[seat]);
        self->still_for[seat] = still ? ty_min(self->still_for[seat], LONG_PAUSE) + 1 : 0;
        self->last_seen[seat] = at;
    }
}

static void begin(master *self, const ty_question *question) {
    const int first = ty_first_seat(question->seats);
    self->position = ty_ctf_read_position(&self->ahead.distances, question);
    self->team = ctf_team_of(self->position.level, first);
    self->trial_seed = ty_rng_next(question->rng);
    self->unsettled = question->seats == ty_seat_bit(first) ? 0 : question->seats;
    self->stages_left = STAGE_BUDGET / question->level->seat_count;
    self->best = (team_plan){0};
    self->ahead.distances.looking_ahead = false;
    watch_players(self, self->position.state);
    prepare_distances(self);
    start_stage(self, question->seats);
}

static bool think(void *memory, const ty_question *question, ty_action *answers) {
    master *self = memory;
    if (question->seats == 0)
        return true;
    if (question->slice == 0)
        begin(self, question);
    self->position.state = ctf_state_of(question->state);
    self->position.rng = question->rng;

    self->ahead.distances.looking_ahead = true;
    for (int nodes = 0; nodes < NODES_A_SLICE; nodes += HORIZON * question->level->seat_count) {
        const team_plan *candidate = &self->candidates[ty_halving_candidate(&self->halving)];
        ty_halving_record(&self->halving,
                          try_plan(self, *candidate, ty_halving_trial(&self->halving)));
        if (!ty_halving_over(&self->halving))
            continue;
        self->best = self->candidates[ty_halving_best(&self->halving)];
        if (!start_player_stage(self, question->rng)) {
            self->ahead.distances.looking_ahead = false;
            ty_ctf_orders(&self->position, question->seats, self->best.seats, 0, answers);
            return true;
        }
    }
    return false;
}

const ty_strategy ty_ctf_master = {"master", "plays each plan forward before it picks one", create,
                                   destroy, think};
