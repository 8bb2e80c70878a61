/* Plays the games that the champion learns from, and writes their positions to standard output.
 *
 *     recipe_pipes_self_play FIRST_SEED GAMES [LINES.weights PLAYERS.weights]
 *
 * With weights, each turn is the one whose outcome they judge best. Without, veterans play. */
#include "common.h"
#include "games/pipes/bots/judge.h"
#include "games/pipes/bots/tree.h"

enum { MOST_POSITIONS = 1024, MOST_ROWS = 64 * MOST_POSITIONS, SHIPPED_PERCENT = 65 };
/* Play strays from the best, so that the judge also learns what other moves lead to. */
enum { RANDOM_TURN_PERCENT = 3, VETERAN_GAME_PERCENT = 15, LONGEST_VETERAN_SPELL = 40 };
enum { NOISE = 3 * TY_NETWORK_ONE / 2 }; /* in usual pipefuls */
/* How much of a position's target comes from further on, and not from the judge of the next one. */
static const double LAMBDA = 0.7;

/* train.py reads these. A position is a run of rows, and its first row has the target. */
typedef struct row {
    int8_t features[FEATURES_A_ROW];
    float scales[JUDGE_OUTPUTS]; /* what the outputs are multiplied by, to give usual pipefuls */
    float target;                /* the plumbers' further gain, in usual pipefuls */
    int8_t is_player, is_first, padding[2];
} row;

typedef struct position {
    int first_row, row_count;
    double lead, judged_lead; /* now, and at the end */
    double given_up;          /* of the lead, by playing a turn that wasn't judged the best */
    bool strayed;
} position;

typedef struct game {
    const ty_level *level;
    pipes_state *state;
    pipes_judge judge;
    pipes_tree *tree;
    pipes_analysis analysis;
    ty_rng rng;
    position positions[MOST_POSITIONS];
    row rows[MOST_ROWS];
    int position_count, row_count;
} game;

static ty_network *read_network(const char *path) {
    static char bytes[1 << 20];
    FILE *file = needed(fopen(path, "rb"), path);
    const size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return needed(ty_network_read(bytes, length, NULL), path);
}

/* Now and then an option is changed, so that the champion can play other people's levels. */
static ty_level *with_odd_options(ty_level *usual, ty_rng *rng) {
    static const char *const changes[] = {
        "extended=on",     "extended=on",      "extended=on",       "actions=3",  "actions=4",
        "pipe_every=1",    "pipe_every=0",     "pump_every=2",      "capacity=3", "ports=6",
        "rounds=30",       "rounds=40",        "no_camping=off",    "tank=8",     "break_percent=0",
        "break_percent=3", "break_percent=15", "keep_connected=off"};
    const char *const overrides[] = {changes[ty_rng_below(rng, TY_COUNT(changes))], NULL};
    ty_text text = {0};
    ty_level_write(usual, false, &text);
    ty_level *odd = ty_level_parse(&ty_pipes_game, text.data, text.length, overrides, NULL);
    ty_text_free(&text);
    if (odd)
        ty_level_free(usual);
    return odd ? odd : usual;
}

/* A network like the generator's, but never one of them. */
static ty_level *training_network(ty_rng *rng) {
    static const int team_sizes[] = {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4};
    for (;;) {
        plan_entry entry = {team_sizes[ty_rng_below(rng, TY_COUNT(team_sizes))]};
        entry.difficulty = ty_rng_between(rng, TY_EASIEST, TY_HARDEST);
        entry.number = ty_rng_below(rng, FRESH_SEEDS);
        pipes_plan plan;
        ty_pipes_draw_plan(entry, &plan);
        plan.break_percent =
            ty_max(0, (int)guess_break_percent(&plan) + ty_rng_between(rng, -2, 3));
        ty_level *level = level_of_plan(&plan);
        if (is_for_training(level))
            return level;
        ty_level_free(level);
    }
}

static ty_level *choose_level(ty_rng *rng) {
    ty_shipped_level shipped;
    const int count = ty_shipped_count(&ty_pipes_game);
    ty_shipped_at(&ty_pipes_game, ty_rng_below(rng, ty_max(1, count)), &shipped);
    ty_level *level =
        ty_rng_percent(rng, SHIPPED_PERCENT)
            ? needed(ty_shipped_load(&ty_pipes_game, shipped.name, NULL, NULL), shipped.name)
            : training_network(rng);
    return ty_rng_percent(rng, 25) ? with_odd_options(level, rng) : level;
}

static void add_row(game *self, const void *features, int capacity, bool is_player) {
    const int turns = pipes_turns_left(self->level, self->state);
    const float size = (float)capacity / (float)self->judge.usual_capacity;
    row *added = &self->rows[self->row_count++];
    *added = (row){.scales = {size * (float)ty_min(turns, SOON_TURNS),
                              size * (float)ty_min(turns, LATER_TURNS) / TURNS_A_LATER_GAIN},
                   .is_player = (int8_t)is_player};
    memcpy(added->features, features, FEATURES_A_ROW);
}

static position *note_position(game *self) {
    position *now = &self->positions[self->position_count++];
    *now = (position){self->row_count,
                      .lead = (double)(self->state->delivered - self->state->spilled)};
    if (self->tree)
        now->judged_lead = (double)ty_pipes_judge(&self->judge, self->state) / TY_NETWORK_ONE;
    else
        ty_pipes_judge_describe(&self->judge, self->state);
    const pipes_features *features = &self->judge.features;
    for (int i = 0; i < features->line_count; i++)
        add_row(self, &features->lines[i], features->capacities[i], false);
    for (int seat = 0; seat < self->level->seat_count; seat++)
        add_row(self, &features->players[seat], self->judge.usual_capacity, true);
    now->row_count = self->row_count - now->first_row;
    return now;
}

static void play_as_a_veteran(game *self, pipes_building building) {
    const pipes_state *state = self->state;
    const pipes_position seen = {self->level, state, &self->analysis, &self->rng, building};
    for (const int seat = state->seat; state->seat == seat && state->base.result == TY_PLAYING;) {
        ty_pipes_analyse(&self->analysis, state);
        pipes_play(self->level, self->state, ty_pipes_veteran_move(&seen));
    }
}

/* One of the turns that are judged nearly the best: the best after some noise. */
static const pipes_node *nearly_best(game *self, const pipes_node *choices, int count) {
    const int sign = self->level->seats[self->state->seat].team == PIPES_PLUMBERS ? 1 : -1;
    const pipes_node *chosen = choices;
    int64_t highest = INT64_MIN;
    for (int i = 0; i < count; i++) {
        const int64_t value =
            sign * choices[i].total + ty_rng_below(&self->rng, NOISE * self->judge.usual_capacity);
        if (value > highest) {
            chosen = &choices[i];
            highest = value;
        }
    }
    return chosen;
}

static void play_by_the_judge(game *self, position *now) {
    ty_pipes_tree_plant(self->tree, self->state, ty_rng_next(&self->rng));
    ty_pipes_tree_grow(self->tree);
    int count;
    const pipes_node *choices = ty_pipes_tree_choices(self->tree, &count);
    const pipes_node *chosen = now->strayed ? &choices[ty_rng_below(&self->rng, count)]
                                            : nearly_best(self, choices, count);
    now->given_up =
        (double)(ty_pipes_tree_best(self->tree)->total - chosen->total) / TY_NETWORK_ONE;
    /* Grease may make the second move illegal. */
    const pipes_position seen = {self->level, self->state};
    for (int i = 0; i < 2 && chosen->moves[i] != NO_MOVE; i++)
        if (pipes_may(&seen, chosen->moves[i]))
            pipes_play(self->level, self->state, chosen->moves[i]);
}

/* In some games one team, or both, begins as veterans, whose plumbers may be keen builders. */
static void play(game *self) {
    const int veteran_teams = ty_rng_percent(&self->rng, VETERAN_GAME_PERCENT)
                                  ? ty_rng_between(&self->rng, 1, 3) /* a bit for each */
                                  : 0;
    const int spell = ty_rng_below(&self->rng, LONGEST_VETERAN_SPELL);
    const pipes_building building =
        ty_rng_percent(&self->rng, 50) ? PIPES_BUILD : PIPES_BUILD_FIRST;
    self->position_count = self->row_count = 0;
    while (self->state->base.result == TY_PLAYING) {
        position *now = note_position(self);
        const int team = self->level->seats[self->state->seat].team;
        if (!self->tree || (self->position_count < spell && (veteran_teams >> team & 1))) {
            now->strayed = self->tree != NULL;
            play_as_a_veteran(self, building);
        } else {
            now->strayed = ty_rng_percent(&self->rng, RANDOM_TURN_PERCENT);
            play_by_the_judge(self, now);
        }
    }
}

/* TD(lambda), working back from the result. What follows a stray turn says nothing about the
 * position before it, so that position is left out, and the judge's opinion of it is passed on. */
static void write_positions(game *self) {
    double final_lead = (double)(self->state->delivered - self->state->spilled);
    for (int i = self->position_count - 1; i >= 0; i--) {
        const position *at = &self->positions[i];
        row *rows = &self->rows[at->first_row];
        final_lead += at->given_up;
        rows->is_first = true;
        rows->target = (float)((final_lead - at->lead) / self->judge.usual_capacity);
        if (!at->strayed)
            fwrite(rows, sizeof *rows, (size_t)at->row_count, stdout);
        const double lambda = !self->tree ? 1 : at->strayed ? 0 : LAMBDA;
        final_lead = lambda * final_lead + (1 - lambda) * at->judged_lead;
    }
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 5) {
        fputs("usage: recipe_pipes_self_play FIRST_SEED GAMES [LINES PLAYERS]\n", stderr);
        return 2;
    }
    ty_network *of_lines = argc == 5 ? read_network(argv[3]) : NULL;
    ty_network *of_players = argc == 5 ? read_network(argv[4]) : NULL;
    static game self;
    const int first_seed = number_in(argv[1]), games = number_in(argv[2]);
    for (int seed = first_seed; seed - first_seed < games && seed < FRESH_SEEDS; seed++) {
        self.rng = ty_rng_seeded(ty_seed_for((uint64_t)seed, "self-play", 0));
        ty_level *level = choose_level(&self.rng);
        self.level = level;
        self.state = needed(ty_state_new(level, (uint64_t)seed), "memory");
        ty_pipes_judge_start(&self.judge, level, of_lines, of_players);
        if (of_lines)
            self.tree =
                needed(ty_pipes_tree_new(level, ty_pipes_judge, &self.judge, 0, 2 * MOST_BRANCHES),
                       "memory");
        play(&self);
        write_positions(&self);
        ty_pipes_tree_free(self.tree);
        free(self.state);
        ty_level_free(level);
    }
    ty_network_free(of_lines);
    ty_network_free(of_players);
    return 0;
}
