/* The batch plays the very games that single stepping does. */
#include "games/botmod/botmod.h"
#include "games/ctf/ctf.h"
#include "games/maze/maze.h"
#include "games/pipes/pipes.h"
#include "support/batch_trials.h"

static void assert_rewards_follow_result(const fixture *f, int index) {
    const ty_result result = ty_batch_state(f->batch, index)->result;
    assert_int_equal(f->out.terminated[index], result != TY_PLAYING);
    for (int i = 0; i < f->layout->rewards; i++) {
        const int worth = result ? ty_result_points(result, f->level->seats[i].team) - 1 : 0;
        assert_true(f->out.rewards[index * f->layout->rewards + i] == (float)worth);
    }
}

TEST(batched_games_equal_single_stepped_ones) {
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

TEST(tuned_steps_equal_the_plain_rules_state_for_state) {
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

TEST(masks_are_exactly_the_rules_choices) {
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

TEST(an_illegal_pick_does_nothing) {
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

TEST(the_step_limit_truncates_and_the_next_step_starts_afresh) {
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

TEST(random_picks_are_legal_and_even) {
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

TEST(a_game_takes_under_two_kilobytes_on_each_default_level) {
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        fixture f = new_fixture(&(trial){t->game}, (ty_batch_settings){0});
        assert_true(ty_batch_footprint(f.batch) < 2000);
        free_fixture(&f);
    }
}
