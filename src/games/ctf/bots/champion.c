/* The champion looks ahead with a policy that was trained by self-play (weights/ctf.weights). The
 * policy proposes a few sets of orders for the team. Each is tried on copies of the state, with the
 * policy playing on for some ticks, and the policy's value judges where it leads. */
#include "engine/halving.h"
#include "games/ctf/training/features.h"

enum { CANDIDATES = 10, PROPOSALS = 6 * CANDIDATES, HORIZON = 3 };
enum { ROUND_BUDGET = 96 };   /* trials in a round of halving, times the number of players */
enum { NODES_A_SLICE = 600 }; /* a node is about one run of the network */
enum { WIN_WORTH = 1200, SCORE_WORTH = 4 /* of each 1.0 in the scores of a candidate's picks */ };
/* The width and height together of the largest maps that the policy was trained on. On larger
 * ones it is no better than the master, who then plays in its place. */
enum { LARGEST_SPAN = 64 };
enum { SOFTENING = 3, SUREST = 100 };

/* What the policy makes of one seat's position. The score after the picks' is its value. */
typedef struct opinion {
    ty_move moves[CTF_POLICY_PICKS];
    int32_t scores[CTF_POLICY_PICKS + 1];
} opinion;

typedef struct candidate {
    ty_action orders[TY_MAX_SEATS];
    int score; /* the policy's, which decides between candidates that turn out alike */
} candidate;

typedef struct champion {
    void *master; /* its memory, on a map that is too large; nothing else is then used */
    ty_network *network;
    ctf_lookahead ahead;
    ctf_position position;          /* the real one */
    opinion opinions[TY_MAX_SEATS]; /* of that */
    ty_seats seats;
    int team, nodes;
    uint64_t trial_seed;
    candidate candidates[CANDIDATES];
    ty_halving halving;
} champion;

/* One imagined future. Nobody knows how the enemy plays, so every other trial supposes that they
 * follow the veteran's rules of thumb, and the rest that they follow the policy. */
typedef struct trial {
    ctf_position position;
    ty_rng rng;
    ty_seats policy_seats;
    opinion opinions[TY_MAX_SEATS];
    ctf_plan plans[TY_MAX_SEATS]; /* for the other seats */
} trial;

static void destroy(void *memory) {
    champion *self = memory;
    if (self->master)
        ty_ctf_master.destroy(self->master);
    ty_network_free(self->network);
    ty_ctf_lookahead_free(&self->ahead);
    free(self);
}

static bool prepare(champion *self, const ty_level *level) {
    if (level->map.width + level->map.height > LARGEST_SPAN) {
        self->master = ty_ctf_master.create(level);
        return self->master != NULL;
    }
    self->network = ty_network_shipped("ctf.weights");
    return self->network && ty_ctf_lookahead_init(&self->ahead, level);
}

static void *create(const ty_level *level) {
    champion *self = calloc(1, sizeof *self);
    if (self && !prepare(self, level)) {
        destroy(self);
        return NULL;
    }
    return self;
}

/* Asks the policy about the living among `seats`. Returns how well the team stands, counting what
 * its players expect to gain and what the enemy's expect to lose. */
static int consult(champion *self, const ctf_position *position, ty_seats seats,
                   opinion *opinions) {
    const ty_level *level = &position->level->base;
    const ty_seats living = ty_acting(level, &position->state->base);
    /* The dead have an opinion too, for when nobody else is left to ask. */
    const ty_seats asked = seats & living ? seats & living : ty_seat_bit(ty_first_seat(seats));
    int total = 0, count = 0;
    for (int seat = 0; seat < level->seat_count; seat++) {
        if (!ty_has_seat(asked, seat))
            continue;
        ty_situation situation;
        ty_situation_clear(&situation, &ty_ctf_features);
        ty_ctf_describe_seat(position, seat, &situation);
        ty_network_run(self->network, situation.features, opinions[seat].scores);
        memcpy(opinions[seat].moves, situation.moves, sizeof opinions[seat].moves);
        const int value = opinions[seat].scores[CTF_POLICY_PICKS];
        total += ctf_team_of(position->level, seat) == self->team ? value : -value;
        count++;
    }
    return ty_ctf_position_worth(position, self->team) +
           total * TY_PROGRESS_ONE / (TY_NETWORK_ONE * ty_max(count, 1));
}

static ty_action draw_order(const ctf_position *position, int seat, const opinion *from,
                            int sharpness, ty_rng *rng) {
    ty_action order = ty_draw_action(&ty_ctf_features, from->moves, from->scores, sharpness, rng);
    ty_ctf_features.complete(&position->level->base, &position->state->base, seat, &order);
    return order;
}

static void start_trial(champion *self, int number, trial *future) {
    const ty_level *level = &self->position.level->base;
    future->rng = ty_rng_seeded(self->trial_seed + (uint64_t)number);
    future->position = self->position;
    future->position.state = self->ahead.copy;
    future->position.rng = &future->rng;
    ty_state_copy(level, &self->ahead.copy->base, &self->position.state->base);
    future->policy_seats = ty_level_team_seats(level, self->team);
    if (number % 2 == 0)
        future->policy_seats |= ty_level_team_seats(level, !self->team);
    for (int seat = 0; seat < level->seat_count; seat++) {
        future->opinions[seat] = self->opinions[seat];
        future->plans[seat] = ty_ctf_guess_plan(&future->rng);
    }
}

static void play_tick(champion *self, trial *future, const candidate *tried, int tick) {
    const ty_level *level = &self->ahead.without_food.base;
    ty_action orders[TY_MAX_SEATS];
    /* Each seat draws from a stream of its own, so that all the candidates meet the same luck. */
    const uint64_t luck = ty_rng_next(&future->rng);
    ty_rng ranking = ty_rng_seeded(~luck);
    ty_ctf_orders(&future->position,
                  ty_level_team_seats(level, !self->team) & ~future->policy_seats, future->plans,
                  tick, orders);
    ty_turn turn;
    turn.count = 0;
    for (int seat = 0; seat < level->seat_count; seat++) {
        if (!ctf_alive(self->ahead.copy, seat))
            continue;
        const bool is_friend = level->seats[seat].team == self->team;
        ty_rng rng = ty_rng_seeded(luck + (uint64_t)seat);
        if (tick == 0 && ty_has_seat(self->seats, seat))
            orders[seat] = tried->orders[seat];
        else if (ty_has_seat(future->policy_seats, seat))
            orders[seat] = draw_order(&future->position, seat, &future->opinions[seat],
                                      is_friend ? TY_MATCH_SHARPNESS : 1, &rng);
        ty_turn_add(&turn, seat, orders[seat]);
    }
    ty_turn_shuffle(&turn, &ranking);
    ty_step(level, &self->ahead.copy->base, &turn, NULL);
    self->nodes += level->seat_count;
}

/* The mean worth of the ticks that follow a candidate, which is steadier than the last one's. */
static int try_candidate(champion *self, const candidate *tried, int number) {
    trial future;
    start_trial(self, number, &future);
    int total = 0;
    for (int tick = 0; tick < HORIZON; tick++) {
        if (self->ahead.copy->base.result == TY_PLAYING)
            play_tick(self, &future, tried, tick);
        if (self->ahead.copy->base.result == TY_PLAYING)
            total += consult(self, &future.position, future.policy_seats, future.opinions);
        else
            total += WIN_WORTH * (ty_result_points(self->ahead.copy->base.result, self->team) - 1);
    }
    return total / HORIZON + tried->score * SCORE_WORTH / TY_NETWORK_ONE;
}

static int score_of(const opinion *from, ty_action order) {
    int total = 0;
    for (int slot = 0, first = 0; slot < CTF_SLOTS; first += ty_ctf_features.picks[slot++]) {
        int best = INT32_MIN; /* two picks may aim at one square */
        for (int pick = first; pick < first + ty_ctf_features.picks[slot]; pick++)
            if (from->moves[pick] == order.slots[slot])
                best = ty_max(best, from->scores[pick]);
        total += ty_ctf_features.picks[slot] > 0 ? best : 0;
    }
    return total;
}

/* Draws orders from the policy. With its scores divided, a low sharpness gives unlikely ones. */
static candidate propose(const champion *self, int sharpness, ty_rng *rng) {
    candidate proposal = {0};
    for (int seat = 0; seat < TY_MAX_SEATS; seat++) {
        if (!ty_has_seat(self->seats, seat))
            continue;
        opinion softened = self->opinions[seat];
        for (int pick = 0; pick < CTF_POLICY_PICKS; pick++)
            softened.scores[pick] /= SOFTENING;
        proposal.orders[seat] = draw_order(&self->position, seat, &softened, sharpness, rng);
        proposal.score += score_of(&self->opinions[seat], proposal.orders[seat]);
    }
    return proposal;
}

/* The policy's favourite comes first, and then ever wilder ones. Returns how many differ. */
static int find_candidates(champion *self, ty_rng *rng) {
    int count = 0;
    for (int i = 0; i < PROPOSALS && count < CANDIDATES; i++) {
        const int sharpness = i == 0 ? SUREST : ty_max(1, SOFTENING - i / CANDIDATES);
        const candidate proposal = propose(self, sharpness, rng);
        bool is_new = true;
        for (int other = 0; other < count; other++)
            is_new &= memcmp(&self->candidates[other], &proposal, sizeof proposal) != 0;
        if (is_new)
            self->candidates[count++] = proposal;
    }
    return count;
}

static void begin(champion *self, const ty_question *question) {
    const ty_level *level = question->level;
    self->position = ty_ctf_read_position(&self->ahead.distances, question);
    self->seats = question->seats;
    self->team = level->seats[ty_first_seat(question->seats)].team;
    self->trial_seed = ty_rng_next(question->rng);
    consult(self, &self->position, ty_acting(level, question->state), self->opinions);
    ty_halving_start(&self->halving, find_candidates(self, question->rng),
                     ROUND_BUDGET / level->seat_count);
}

static bool think(void *memory, const ty_question *question, ty_action *answers) {
    champion *self = memory;
    if (self->master)
        return ty_ctf_master.think(self->master, question, answers);
    if (question->seats == 0)
        return true;
    if (question->slice == 0)
        begin(self, question);
    self->position.state = ctf_state_of(question->state);
    for (self->nodes = 0; !ty_halving_over(&self->halving);) {
        if (self->nodes >= NODES_A_SLICE)
            return false;
        const candidate *tried = &self->candidates[ty_halving_candidate(&self->halving)];
        ty_halving_record(&self->halving,
                          try_candidate(self, tried, ty_halving_trial(&self->halving)));
    }
    const candidate *best = &self->candidates[ty_halving_best(&self->halving)];
    memcpy(answers, best->orders, (size_t)question->level->seat_count * sizeof *answers);
    return true;
}

const ty_strategy ty_ctf_champion = {
    "champion", "learned by playing itself, and looks ahead with what it learned",
    create,     destroy,
    think,      .is_trained = true};
