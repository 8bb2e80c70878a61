/* A batch's opponents, and its advice. */
#include "support/batch_trials.h"

static void play_on_from_a_snapshot(const trial *t, ty_batch_settings settings) {
    fixture f = new_fixture(t, settings), copy = new_fixture(t, settings);
    ty_rng rng = ty_rng_seeded(6);
    for (int step = 0; step < 15; step++)
        step_at_random(&f, &rng);
    ty_text snapshot = {0};
    ty_batch_save(f.batch, &snapshot);
    assert_true(ty_batch_load(copy.batch, snapshot.data, snapshot.length, NULL));
    for (int step = 0; step < 25; step++) {
        step_at_random(&f, &rng);
        assert_true(ty_batch_step(copy.batch, all, f.picks, &copy.out));
        assert_same_view(&f, &copy);
        if (!f.out.terminated[0] && settings.team != TY_EITHER_TEAM)
            assert_int_equal(f.level->seats[f.out.seats[0]].team, settings.team);
    }
    assert_match_agrees(&copy, 0);

    ty_error error = {0};
    snapshot.data[snapshot.length / 2] ^= 1;
    assert_false(ty_batch_load(copy.batch, snapshot.data, snapshot.length, &error));
    assert_non_null(strstr(error.message, "damaged"));
    snapshot.data[0] = TY_SNAPSHOT_FORMAT + 1;
    assert_false(ty_batch_load(copy.batch, snapshot.data, snapshot.length, &error));
    assert_non_null(strstr(error.message, "newer"));
    snapshot.data[0] = TY_SNAPSHOT_FORMAT - 1;
    assert_false(ty_batch_load(copy.batch, snapshot.data, snapshot.length, &error));
    assert_non_null(strstr(error.message, "older"));
    ty_text_free(&snapshot);
    free_fixture(&f);
    free_fixture(&copy);
}

TEST(a_snapshot_plays_on_identically_against_an_opponent) {
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        const ty_game *game = ty_find_game(t->game, NULL);
        for (int bot = 0; !ty_is_solo(game) && t->view == 0 && bot < 2; bot++)
            play_on_from_a_snapshot(t, (ty_batch_settings){.opponent = ty_strategy_at(game, bot),
                                                           .team = bot ? TY_EITHER_TEAM : 1,
                                                           .record = true});
    }
}

/* A bot of the game's own, asked the same questions, makes the moves that the picks stand for. */
static void assert_advice_is_the_bots(const fixture *f, int index, ty_bot *const *bots) {
    const ty_state *state = ty_batch_state(f->batch, index);
    const int first = f->out.seats[index], agents = f->layout->agents;
    for (int team = 0; team < 2; team++) {
        ty_turn turn = {0};
        const ty_seats seats = (ty_seat_bit(agents) - 1) << first;
        ty_bot_reseed(bots[team],
                      ty_hash(ty_bot_seed(ty_batch_seed(f->batch, index), team), state->step));
        ty_bot_decide(bots[team], state, seats & ty_level_team_seats(f->level, team), &turn);
        for (const ty_order *order = turn.orders; order < turn.orders + turn.count; order++) {
            const int agent = index * agents + order->seat - first;
            ty_action action;
            assert_true(ty_batch_action(f->batch, index, order->seat,
                                        f->picks + agent * f->layout->slot_count, &action));
            assert_memory_equal(&action, &order->action, sizeof action);
        }
    }
}

static void follow_advice(const trial *t, const char *name, int steps, ty_batch_settings settings) {
    fixture f = new_fixture(t, settings);
    const ty_strategy *strategy = ty_strategy_find(f.level->game, name, NULL);
    ty_batch_adviser *adviser = ty_batch_adviser_new(f.batch, strategy);
    ty_bot *bots[] = {ty_bot_new(f.level, strategy, 0), ty_bot_new(f.level, strategy, 0)};
    for (int step = 0; step < steps && !ty_batch_is_over(f.batch, 1); step++) {
        int32_t again[MOST_PICKS] = {0};
        const uint64_t before = hash_of(&f, 1);
        assert_true(ty_batch_adviser_picks(adviser, all, f.picks));
        assert_true(ty_batch_adviser_picks(adviser, (ty_range){1, GAMES}, again));
        assert_true(ty_batch_adviser_picks(adviser, (ty_range){0, 1}, again));
        assert_memory_equal(again, f.picks, sizeof again);
        assert_int_equal(hash_of(&f, 1), before);
        assert_advice_is_the_bots(&f, 1, bots);
        assert_true(ty_batch_step(f.batch, all, f.picks, &f.out));
    }
    ty_bot_free(bots[0]);
    ty_bot_free(bots[1]);
    ty_batch_adviser_free(adviser);
    free_fixture(&f);
}

TEST(advice_is_the_bots_action_as_picks) {
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        const ty_game *game = ty_find_game(t->game, NULL);
        follow_advice(t, "random", t->steps / 4, (ty_batch_settings){0});
        follow_advice(t, "veteran", t->steps / 4, (ty_batch_settings){0});
        if (!ty_is_solo(game))
            follow_advice(t, "rookie", t->steps / 4,
                          (ty_batch_settings){.opponent = ty_strategy_at(game, 0), .team = 1});
        if (!t->options[0] || t->level)
            follow_advice(t, "master", 2, (ty_batch_settings){0});
    }
}

typedef struct careless_policy {
    const ty_layout *layout;
    ty_rng rng;
    int calls_left;
} careless_policy;

/* Its picks may be illegal, or out of range. */
static bool pick_anything(void *context, int count, const int8_t *observations, const int8_t *masks,
                          int32_t *picks) {
    (void)observations, (void)masks;
    careless_policy *self = context;
    for (int i = 0; i < count * self->layout->agents * self->layout->slot_count; i++)
        picks[i] =
            ty_rng_between(&self->rng, -1, self->layout->picks[i % self->layout->slot_count]);
    return self->calls_left-- > 0;
}

TEST(games_stay_legal_whatever_a_policy_answers) {
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        const ty_game *game = ty_find_game(t->game, NULL);
        if (ty_is_solo(game))
            continue;
        careless_policy policy = {.calls_left = 40};
        const ty_opponent pool[] = {{.policy = pick_anything, .context = &policy},
                                    {.strategy = ty_strategy_at(game, 1)}};
        fixture f = new_fixture(t, (ty_batch_settings){.opponents = pool,
                                                       .opponent_count = TY_COUNT(pool),
                                                       .team = TY_EITHER_TEAM,
                                                       .step_limit = 9,
                                                       .record = true});
        policy.layout = f.layout;
        assert_true(ty_batch_let_policies_play(f.batch, all));
        int8_t *overviews =
            malloc(GAMES * (size_t)ty_batch_overview_layout(f.batch)->observation_size);
        for (uint64_t seed = 0; policy.calls_left >= 0; seed++) {
            ty_batch_sample(f.batch, all, seed, f.picks);
            const bool ok = ty_batch_step(f.batch, all, f.picks, &f.out);
            assert_int_equal(ok, policy.calls_left >= 0);
            ty_batch_overview(f.batch, all, overviews);
            assert_match_agrees(&f, (int)(seed % GAMES));
        }
        free(overviews);
        free_fixture(&f);
    }
}
