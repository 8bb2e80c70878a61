/* Pipes' champion: its networks, its search and its strength. test_team_bots.c has what it must do
 * in common with the other bots. */
#include "games/pipes/bots/bots.h"
#include "games/pipes/bots/judge.h"
#include "games/pipes/bots/tree.h"
#include "support/testing.h"
#include "tileyard/registry.h"

typedef struct game {
    ty_level *level;
    pipes_state *state;
    ty_network *networks[2];
    pipes_judge *judge;
} game;

static game start(const char *name, const char *const *options) {
    game self = {ty_shipped_load(&ty_pipes_game, name, options, NULL)};
    assert_non_null(self.level);
    self.state = (pipes_state *)ty_state_new(self.level, 1);
    self.networks[0] = ty_network_shipped("pipes-lines.weights");
    self.networks[1] = ty_network_shipped("pipes-players.weights");
    self.judge = malloc(sizeof *self.judge);
    assert_true(self.state && self.networks[0] && self.networks[1] && self.judge);
    ty_pipes_judge_start(self.judge, self.level, self.networks[0], self.networks[1]);
    return self;
}

static void finish(game *self) {
    free(self->judge);
    ty_network_free(self->networks[0]);
    ty_network_free(self->networks[1]);
    free(self->state);
    ty_level_free(self->level);
}

TEST(the_weights_were_trained_on_these_features) {
    game self = start(NULL, NULL);
    for (int i = 0; i < 2; i++) {
        assert_string_equal(self.networks[i]->features, PIPES_FEATURES);
        assert_int_equal(self.networks[i]->inputs, FEATURES_A_ROW);
        assert_int_equal(self.networks[i]->outputs, JUDGE_OUTPUTS);
    }
    finish(&self);
}

TEST(the_judge_knows_that_each_leak_costs_the_plumbers) {
    game self = start("two-valleys", NULL);
    for (int pipe = 0; pipe < 4; pipe++) {
        const int64_t before = ty_pipes_judge(self.judge, self.state);
        pipes_to_change(self.state)[pipe].leaking = true;
        assert_true(ty_pipes_judge(self.judge, self.state) < before - TY_NETWORK_ONE);
    }
    finish(&self);
}

/* Random plumbers lay and move pipes all the time. */
TEST(kept_distances_give_the_same_judgement_as_fresh_ones) {
    game self = start("boom-town", NULL), fresh = start("boom-town", NULL);
    ty_rng rng = ty_rng_seeded(1);
    while (self.state->base.result == TY_PLAYING) {
        ty_pipes_judge_start(fresh.judge, fresh.level, fresh.networks[0], fresh.networks[1]);
        assert_int_equal(ty_pipes_judge(self.judge, self.state),
                         ty_pipes_judge(fresh.judge, self.state));
        pipes_play(
            self.level, self.state,
            ty_random_action(self.level, &self.state->base, self.state->seat, &rng).slots[0]);
    }
    finish(&self);
    finish(&fresh);
}

static int64_t lead_so_far(void *unused, const pipes_state *state) {
    (void)unused;
    return state->delivered - state->spilled;
}

/* A mended spring pipe spills no more in this turn, which is all that this judge can see. */
TEST(the_tree_finds_the_best_turn_and_stops_when_full) {
    game self = start("two-valleys", NULL);
    const int pipe = 1;
    ty_pipes_flow(self.state, NULL);
    pipes_to_change(self.state)[pipe].leaking = true;
    pipes_tree *tree = ty_pipes_tree_new(self.level, lead_so_far, NULL, 1, 3 * MOST_BRANCHES);
    ty_pipes_tree_plant(tree, self.state, 1);
    int judged = 0;
    for (int added = 1; added > 0; judged += added)
        added = ty_pipes_tree_grow(tree);
    assert_in_range(judged, 2 * MOST_BRANCHES, 3 * MOST_BRANCHES);
    assert_int_equal(ty_pipes_tree_best(tree)->moves[0],
                     pipes_move(PIPES_MOVE, pipes_place_of(pipe), 0));
    assert_int_equal(ty_pipes_tree_best(tree)->moves[1], pipes_move(PIPES_REPAIR, 0, 0));
    ty_pipes_tree_free(tree);
    finish(&self);
}

/* The second move of a pair depends on where the first one slid to. */
TEST(both_moves_are_legal_when_every_pipe_is_greased) {
    game self = start("tar-pits", (const char *const[]){"rounds=6", NULL});
    for (int pipe = 0; pipe < self.state->pipe_count; pipe++)
        pipes_to_change(self.state)[pipe].greased = 100;
    ty_bot *bot = ty_bot_new(self.level, &ty_pipes_champion, 1);
    for (ty_state *state = &self.state->base; state->result == TY_PLAYING;) {
        ty_turn turn = {0};
        ty_bot_decide(bot, state, ty_acting(self.level, state), &turn);
        assert_true(ty_turn_check(self.level, state, &turn, NULL));
        ty_step(self.level, state, &turn, NULL);
    }
    ty_bot_free(bot);
    finish(&self);
}

/* If the hash changes, so does the champion's table in docs/figures.md. */
TEST(it_beats_the_master_from_both_sides_the_same_way_on_every_machine) {
    game self = start("lost-springs", NULL);
    uint64_t hash = 0;
    for (int team = 0; team < 2; team++) {
        const ty_strategy *bots[] = {&ty_pipes_master, &ty_pipes_master};
        bots[team] = &ty_pipes_champion;
        ty_match *match = ty_match_new(self.level, 1);
        assert_true(ty_match_play_out(match, bots, NULL));
        assert_int_equal(ty_match_result(match), ty_win_for(team));
        hash ^= ty_state_hash(self.level, ty_match_state(match));
        ty_match_free(match);
    }
    assert_int_equal((uint32_t)hash, 0x1180615c);
    finish(&self);
}
