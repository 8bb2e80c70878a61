/* The batch plays the very games that single stepping does. */
#include "engine/batch_parts.h"
#include "games/botmod/botmod.h"
#include "games/ctf/ctf.h"
#include "games/maze/maze.h"
#include "games/pipes/pipes.h"
#include "support/testing.h"
#include "tileyard/tileyard.h"

enum { GAMES = 3, MOST_PICKS = GAMES * TY_MAX_SEATS * TY_MAX_SLOTS };

typedef struct trial {
    const char *game, *level;
    const char *options[6];
    int view, steps;
} trial;

/* Between them they take each encoder's quick paths and its slow ones. */
static const trial trials[] = {
    {"maze", NULL, {NULL}, 0, 900},
    {"maze", NULL, {"guard_reach=0"}, 11, 300},
    {"botmod", NULL, {NULL}, 0, 400},
    {"botmod", NULL, {"power=900"}, 3, 600},
    {"ctf", NULL, {"max_ticks=150"}, 0, 200},
    {"ctf", "classic", {"chain_mines=on", "mine_charge=1", "respawn=2", "max_ticks=90"}, 0, 200},
    {"ctf", "classic", {"gun_range=4", "walls_block_shots=on", "food_min=1"}, 7, 100},
    {"ctf", NULL, {"gun_range=9", "walls_block_shots=on", "respawn=1"}, 0, 60},
    {"ctf", NULL, {"gun_range=0", "mine_charge=1"}, 41, 60},
    {"pipes", NULL, {NULL}, 0, 400},
    {"pipes", NULL, {"extended=on", "actions=5", "pump_every=1", "pipe_every=1"}, 5, 700},
    {"pipes", NULL, {"no_camping=off", "keep_connected=off", "pump_every=1"}, 0, 400},
};

typedef struct fixture {
    ty_level *level;
    ty_batch *batch;
    const ty_layout *layout;
    ty_buffers out;
    int32_t picks[MOST_PICKS];
} fixture;

static const ty_range all = {0, GAMES};

static fixture new_fixture(const trial *t, ty_batch_settings settings) {
    ty_error error = {0};
    fixture f = {ty_shipped_load(ty_find_game(t->game, NULL), t->level, t->options, &error)};
    assert_string_equal(error.message, "");
    settings.count = GAMES;
    settings.view = t->view;
    f.batch = ty_batch_new((const ty_level *const *)&f.level, 1, settings, &error);
    assert_string_equal(error.message, "");
    f.layout = ty_batch_layout(f.batch);
    assert_true(ty_buffers_init(&f.out, f.batch));
    ty_batch_observe(f.batch, all, &f.out);
    return f;
}

static void free_fixture(fixture *f) {
    ty_buffers_free(&f->out);
    ty_batch_free(f->batch);
    ty_level_free(f->level);
}

static void step_at_random(fixture *f, ty_rng *rng) {
    ty_batch_sample(f->batch, all, ty_rng_next(rng), f->picks);
    assert_true(ty_batch_step(f->batch, all, f->picks, &f->out));
}

static void assert_same_view(const fixture *a, const fixture *b) {
    const size_t rows = (size_t)GAMES * (size_t)a->layout->agents;
    assert_memory_equal(a->out.observations, b->out.observations,
                        rows * (size_t)a->layout->observation_size);
    assert_memory_equal(a->out.masks, b->out.masks, rows * (size_t)a->layout->mask_size);
    assert_memory_equal(a->out.seats, b->out.seats, GAMES);
}

static uint64_t hash_of(const fixture *f, int index) {
    return ty_state_hash(f->level, ty_batch_state(f->batch, index));
}

/* A match checks every turn and plays it through the rules table. */
static void assert_match_agrees(const fixture *f, int index) {
    ty_error error = {0};
    ty_match *match = ty_batch_match(f->batch, index, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(ty_state_hash(f->level, ty_match_state(match)), hash_of(f, index));
    ty_match_free(match);
}

static void assert_rewards_follow_result(const fixture *f, int index) {
    const ty_result result = ty_batch_state(f->batch, index)->result;
    assert_int_equal(f->out.terminated[index], result != TY_PLAYING);
    for (int i = 0; i < f->layout->rewards; i++) {
        const int worth = result ? ty_result_points(result, f->level->seats[i].team) - 1 : 0;
        assert_true(f->out.rewards[index * f->layout->rewards + i] == (float)worth);
    }
}

static void batched_games_equal_single_stepped_ones(void **unused) {
    (void)unused;
    int results = 0;
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        fixture f = new_fixture(t, (ty_batch_settings){.record = true});
        ty_rng rng = ty_rng_seeded(1);
        for (int step = 1; step <= t->steps; step++) {
            step_at_random(&f, &rng);
            for (int index = 0; index < GAMES; index++) {
                assert_rewards_follow_result(&f, index);
                results += f.out.terminated[index];
                if (f.out.terminated[index] || step % 50 == 0)
                    assert_match_agrees(&f, index);
            }
        }
        free_fixture(&f);
    }
    assert_true(results > 20);
}

/* The game that rules.c plays beside one of the batch. */
typedef struct twin {
    ty_state *state;
    size_t bytes_played; /* of the batch's recorded turns */
} twin;

/* Plays the newly recorded turns by the plain rules, and notes which kinds of event they had. */
static void catch_up(const fixture *f, int index, twin *plain, bool *kinds_seen) {
    static ty_events events;
    const ty_text *turns = &f->batch->histories[index].turns;
    for (ty_turn turn; ty_history_next_turn(turns, &plain->bytes_played, &turn);) {
        assert_true(ty_turn_check(f->level, plain->state, &turn, NULL));
        ty_step(f->level, plain->state, &turn, &events);
        for (int i = 0; i < events.count; i++)
            kinds_seen[events.items[i].kind] = true;
    }
}

static void play_beside_the_rules(const trial *t, bool with_veteran, bool *kinds_seen) {
    const ty_game *game = ty_find_game(t->game, NULL);
    const ty_strategy *veteran = with_veteran ? ty_strategy_find(game, "veteran", NULL) : NULL;
    fixture f = new_fixture(
        t, (ty_batch_settings){.record = true, .opponent = ty_is_solo(game) ? NULL : veteran});
    ty_bot *guide = veteran && ty_is_solo(game) ? ty_bot_new(f.level, veteran, 0) : NULL;
    twin twins[GAMES];
    for (int index = 0; index < GAMES; index++)
        twins[index] = (twin){ty_state_new(f.level, ty_batch_seed(f.batch, index))};
    ty_rng rng = ty_rng_seeded(8);
    for (int step = 0; step < t->steps; step++) {
        ty_batch_sample(f.batch, all, ty_rng_next(&rng), f.picks);
        if (guide && !ty_batch_is_over(f.batch, 0)) {
            ty_turn turn = {0};
            ty_bot_decide(guide, twins[0].state, ty_seat_bit(0), &turn);
            f.picks[0] = turn.orders[0].action.slots[0];
        }
        for (int index = 0; index < GAMES; index++) {
            if (ty_batch_is_over(f.batch, index)) {
                ty_state_start(f.level, twins[index].state, ty_batch_next_seed(f.batch, index));
                twins[index].bytes_played = 0;
            }
            assert_true(ty_batch_step(f.batch, (ty_range){index, index + 1}, f.picks, &f.out));
            catch_up(&f, index, &twins[index], kinds_seen);
            if (memcmp(ty_batch_state(f.batch, index), twins[index].state, f.level->state_size) !=
                0)
                fail_msg("src/games/%s/training/ no longer plays as rules.c does", t->game);
        }
    }
    for (int index = 0; index < GAMES; index++)
        free(twins[index].state);
    ty_bot_free(guide);
    free_fixture(&f);
}

static void tuned_steps_equal_the_plain_rules_state_for_state(void **unused) {
    (void)unused;
    static const struct {
        const char *game;
        int last_kind;
    } games[] = {{"maze", MAZE_ESCAPED},
                 {"botmod", BOTMOD_DRAINED},
                 {"ctf", CTF_FOOD_GREW},
                 {"pipes", PIPES_TURN_BEGAN}};
    for (int i = 0; i < TY_COUNT(games); i++) {
        bool kinds_seen[TY_MAX_EVENTS] = {false};
        for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
            if (strcmp(t->game, games[i].game) == 0) {
                play_beside_the_rules(t, false, kinds_seen);
                play_beside_the_rules(t, true, kinds_seen);
            }
        }
        for (int kind = 0; kind <= games[i].last_kind; kind++)
            if (!kinds_seen[kind])
                fail_msg("no `trials` of %s had event %d of %s.h, so that rule wasn't compared",
                         games[i].game, kind, games[i].game);
    }
}

/* The legal picks of a slot stand for the rules' choices, each exactly once. */
static void assert_slot_agrees(const fixture *f, int index, int seat, int slot,
                               const int8_t *mask) {
    static ty_move moves[TY_MAX_CHOICES];
    int left = ty_choices(f->level, ty_batch_state(f->batch, index), seat, slot, moves);
    if (left == 0) {
        for (int pick = 0; pick < f->layout->picks[slot]; pick++)
            assert_int_equal(mask[pick], pick == 0);
        return;
    }
    for (int pick = 0; pick < f->layout->picks[slot]; pick++) {
        int32_t picks[TY_MAX_SLOTS] = {0};
        picks[slot] = pick;
        ty_action action;
        assert_int_equal(ty_batch_action(f->batch, index, seat, picks, &action), mask[pick]);
        if (!mask[pick])
            continue;
        int found = 0;
        while (found < left && moves[found] != action.slots[slot])
            found++;
        assert_true(found < left);
        moves[found] = moves[--left];
    }
    assert_int_equal(left, 0);
}

static void masks_are_exactly_the_rules_choices(void **unused) {
    (void)unused;
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        fixture f = new_fixture(t, (ty_batch_settings){0});
        ty_rng rng = ty_rng_seeded(2);
        for (int step = 0; step < t->steps; step++, step_at_random(&f, &rng)) {
            const int8_t *mask = f.out.masks;
            for (int index = 0; index < GAMES; index++)
                for (int agent = 0; agent < f.layout->agents; agent++)
                    for (int slot = 0; slot < f.layout->slot_count; mask += f.layout->picks[slot++])
                        assert_slot_agrees(&f, index, f.out.seats[index] + agent, slot, mask);
        }
        free_fixture(&f);
    }
}

static void assert_within_bounds(const fixture *f) {
    const int8_t *row = f->out.observations;
    for (int i = 0; i < GAMES * f->layout->agents; i++, row += f->layout->observation_size) {
        for (const ty_field *field = f->layout->fields;
             field < f->layout->fields + f->layout->field_count; field++)
            for (int at = field->offset; at < field->offset + field->rows * field->columns; at++)
                if (row[at] < field->low || row[at] > field->high)
                    fail_msg("%s holds %d", field->name, row[at]);
    }
}

static void vector_and_incremental_paths_give_the_bytes_of_a_portable_fresh_start(void **unused) {
    (void)unused;
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        fixture quick = new_fixture(t, (ty_batch_settings){0});
        fixture plain = new_fixture(t, (ty_batch_settings){.portable = true});
        ty_rng rng = ty_rng_seeded(3);
        for (int step = 0; step < t->steps; step++) {
            step_at_random(&quick, &rng);
            for (int index = 0; index < GAMES; index++)
                ty_batch_put(plain.batch, index, ty_batch_state(quick.batch, index));
            /* Any byte that isn't written would now differ. */
            memset(plain.out.observations, step,
                   (size_t)GAMES * (size_t)(plain.layout->agents * plain.layout->observation_size));
            ty_batch_observe(plain.batch, all, &plain.out);
            assert_same_view(&quick, &plain);
            assert_within_bounds(&quick);
        }
        free_fixture(&quick);
        free_fixture(&plain);
    }
}

static void an_illegal_pick_does_nothing(void **unused) {
    (void)unused;
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        fixture f = new_fixture(t, (ty_batch_settings){.record = true});
        ty_rng rng = ty_rng_seeded(4);
        int illegal = 0;
        for (int step = 0; step < t->steps; step++) {
            for (int i = 0; i < MOST_PICKS; i++)
                f.picks[i] = ty_rng_below(&rng, f.layout->picks[i % f.layout->slot_count]);
            const bool is_illegal = !f.out.masks[f.picks[0]] && !ty_batch_is_over(f.batch, 0);
            const uint64_t before = hash_of(&f, 0);
            assert_true(ty_batch_step(f.batch, all, f.picks, &f.out));
            illegal += is_illegal;
            if (is_illegal && !f.level->game->simultaneous)
                assert_int_equal(hash_of(&f, 0), before);
        }
        assert_true(illegal > 0);
        assert_match_agrees(&f, 0);
        free_fixture(&f);
    }
}

static void the_step_limit_truncates_and_the_next_step_starts_afresh(void **unused) {
    (void)unused;
    enum { LIMIT = 3 };
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        fixture f = new_fixture(t, (ty_batch_settings){.step_limit = LIMIT});
        ty_rng rng = ty_rng_seeded(5);
        ty_state *fresh = ty_state_new(f.level, ty_batch_next_seed(f.batch, 0));
        for (int step = 1; step <= LIMIT + 1; step++) {
            step_at_random(&f, &rng);
            assert_false(f.out.terminated[0]);
            assert_int_equal(f.out.truncated[0], step == LIMIT);
        }
        assert_int_equal(hash_of(&f, 0), ty_state_hash(f.level, fresh));
        free(fresh);
        free_fixture(&f);
    }
}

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

static void a_snapshot_plays_on_identically_against_an_opponent(void **unused) {
    (void)unused;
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

static void advice_is_the_bots_action_as_picks(void **unused) {
    (void)unused;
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

static void games_stay_legal_whatever_a_policy_answers(void **unused) {
    (void)unused;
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

static void random_picks_are_legal_and_even(void **unused) {
    (void)unused;
    enum { LONGEST = 40, EACH = 16 };
    ty_rng rng = ty_rng_seeded(7);
    for (int count = 1; count <= LONGEST; count++) {
        int8_t mask[LONGEST + TY_WORD];
        int legal = 0, seen[LONGEST] = {0};
        memset(mask, 1, sizeof mask);
        for (int pick = 0; pick < count; pick++)
            legal += mask[pick] = (int8_t)(pick == count / 2 || ty_rng_percent(&rng, 40));
        /* Evenly spread fractions must come out evenly. */
        for (int i = 0; i < legal * EACH; i++) {
            uint32_t fraction = (uint32_t)((i + 0.5) / (legal * EACH) * 0x1p32);
            seen[ty_random_pick(mask, count, &fraction)]++;
        }
        for (int pick = 0; pick < count; pick++)
            assert_int_equal(seen[pick], mask[pick] * EACH);
    }
}

static void a_game_takes_under_two_kilobytes_on_each_default_level(void **unused) {
    (void)unused;
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        fixture f = new_fixture(&(trial){t->game}, (ty_batch_settings){0});
        assert_true(ty_batch_footprint(f.batch) < 2000);
        free_fixture(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batched_games_equal_single_stepped_ones),
        cmocka_unit_test(tuned_steps_equal_the_plain_rules_state_for_state),
        cmocka_unit_test(masks_are_exactly_the_rules_choices),
        cmocka_unit_test(vector_and_incremental_paths_give_the_bytes_of_a_portable_fresh_start),
        cmocka_unit_test(an_illegal_pick_does_nothing),
        cmocka_unit_test(the_step_limit_truncates_and_the_next_step_starts_afresh),
        cmocka_unit_test(a_snapshot_plays_on_identically_against_an_opponent),
        cmocka_unit_test(advice_is_the_bots_action_as_picks),
        cmocka_unit_test(games_stay_legal_whatever_a_policy_answers),
        cmocka_unit_test(random_picks_are_legal_and_even),
        cmocka_unit_test(a_game_takes_under_two_kilobytes_on_each_default_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
