/* What every registered game must do, checked over seeded random games. */
#include "support/scripted_game.h"

#include <stdio.h>

/* From AddressSanitizer; without it, the test that counts allocations fails. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__attribute__((weak)) int
__sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                          void (*)(const volatile void *));
/* NOLINTEND(bugprone-reserved-identifier) */

enum { GAMES = 2000, THOROUGH_EVERY = 40, SHORT_GAME = 40, GENERATED_LEVELS = 5, MOST_LEVELS = 64 };

typedef struct trial {
    const ty_level *level;
    ty_match *match;
    ty_state *before, *copy;
    ty_rng rng;
    ty_text text, other;
} trial;

static bool is_listed(const ty_move *moves, int count, ty_move move) {
    for (int i = 0; i < count; i++)
        if (moves[i] == move)
            return true;
    return false;
}

static void check_text(trial *t, int slot, ty_move move) {
    ty_action action = {{0}}, parsed;
    action.slots[slot] = move;
    ty_text_clear(&t->text);
    ty_action_format(t->level, action, &t->text);
    assert_true(ty_action_parse(t->level, ty_span_of(t->text.data), &parsed, NULL));
    assert_memory_equal(&action, &parsed, sizeof action);
}

/* Moves near the legal ones, in any byte, are the likeliest to be let through by mistake. */
static void check_choices(trial *t, int seat, int slot) {
    static ty_move moves[TY_MAX_CHOICES];
    const ty_state *state = ty_match_state(t->match);
    const int count = ty_choices(t->level, state, seat, slot, moves);
    assert_true(count > 0);
    for (int i = 0; i < count; i++) {
        assert_false(is_listed(moves, i, moves[i]));
        assert_null(t->level->game->refusal(t->level, state, seat, slot, moves[i]));
        check_text(t, slot, moves[i]);
    }
    for (int i = -2; i < 48; i++) {
        const int change = ty_rng_between(&t->rng, -3, 3) * (1 << ty_rng_below(&t->rng, 18));
        const ty_move move = i < 16    ? i
                             : i == 16 ? (ty_move)ty_rng_next(&t->rng)
                                       : moves[i % count] + change;
        assert_int_equal(t->level->game->refusal(t->level, state, seat, slot, move) == NULL,
                         is_listed(moves, count, move));
        ty_move_format(t->level, slot, move, &t->text);
    }
}

static void check_recall(trial *t) {
    const ty_game *game = t->level->game;
    const ty_state *state = ty_match_state(t->match);
    ty_text options_text = {0};
    ty_text_clear(&t->text);
    ty_observe(t->level, state, &t->text);
    ty_level_write_options(t->level, NULL, &options_text);
    ty_json *observation = ty_json_parse(t->text.data, t->text.length, NULL);
    ty_json *options = ty_json_parse(options_text.data, options_text.length, NULL);
    assert_non_null(observation);
    if (game->recall_state) {
        assert_true(ty_state_recall(t->level, t->copy, observation, 0, NULL));
        t->copy->rng = state->rng;
        assert_int_equal(ty_state_hash(t->level, t->copy), ty_state_hash(t->level, state));

        ty_level *level = ty_level_recall(game, options, observation, NULL);
        assert_non_null(level);
        ty_state *recalled = malloc(level->state_size);
        assert_true(ty_state_recall(level, recalled, observation, 0, NULL));
        ty_text_clear(&t->other);
        ty_observe(level, recalled, &t->other);
        assert_string_equal(t->text.data, t->other.data);
        free(recalled);
        ty_level_free(level);
    }
    ty_json_free(observation);
    ty_json_free(options);
    ty_text_free(&options_text);
}

static void choose_turn(trial *t, bool thorough, ty_turn *turn) {
    const ty_state *state = ty_match_state(t->match);
    turn->count = 0;
    for (int seat = 0; seat < t->level->seat_count; seat++) {
        if (!ty_has_seat(ty_acting(t->level, state), seat))
            continue;
        ty_turn_add(turn, seat, ty_random_action(t->level, state, seat, &t->rng));
        for (int slot = 0; thorough && slot < t->level->game->slot_count; slot++)
            check_choices(t, seat, slot);
        if (thorough)
            assert_null(ty_refusal(t->level, state, seat, ty_idle_action(t->level, state, seat)));
    }
    ty_turn_shuffle(turn, &t->rng);
}

/* The copy goes without events, which must make no difference. */
static void play_step(trial *t, bool thorough) {
    static ty_events events;
    const ty_level *level = t->level;
    const ty_state *state = ty_match_state(t->match);
    ty_turn turn;
    choose_turn(t, thorough, &turn);
    ty_state_copy(level, t->before, state);
    ty_state_copy(level, t->copy, state);
    assert_true(ty_match_play(t->match, &turn, &events, NULL));
    const char *fault = level->game->audit ? level->game->audit(level, state, t->before) : NULL;
    if (fault)
        fail_msg("%s, step %d: %s", level->name, state->step, fault);
    if (!thorough)
        return;
    ty_step(level, t->copy, &turn, NULL);
    assert_int_equal(ty_state_hash(level, t->copy), ty_state_hash(level, state));
    check_recall(t);
}

static void check_replay(trial *t) {
    ty_text_clear(&t->text);
    ty_replay_write(t->match, &t->text);
    ty_match *again = ty_replay_read(ty_find_game, t->text.data, t->text.length, NULL, NULL);
    assert_non_null(again);
    assert_int_equal(ty_state_hash(ty_match_level(again), ty_match_state(again)),
                     ty_state_hash(t->level, ty_match_state(t->match)));
    ty_text_clear(&t->other);
    ty_replay_write(again, &t->other);
    assert_string_equal(t->text.data, t->other.data);
    ty_match_free(again);
}

static void play_random_game(const ty_level *level, int seed) {
    trial t = {level, ty_match_new(level, (uint64_t)seed), malloc(level->state_size),
               malloc(level->state_size), ty_rng_seeded((uint64_t)seed)};
    const ty_state *state = ty_match_state(t.match);
    /* Long games are few, and are looked at closely now and then; short ones are many. */
    const bool to_the_end = seed % THOROUGH_EVERY == 0;
    const int limit = ty_min(ty_step_limit(level), to_the_end ? 100000 : SHORT_GAME);
    while (state->result == TY_PLAYING && state->step < limit)
        play_step(&t, ty_rng_below(&t.rng, SHORT_GAME) == 0);
    if (to_the_end) {
        assert_true(state->result != TY_PLAYING || state->step == ty_step_limit(level));
        check_recall(&t);
    }
    if (seed % 5 == 0)
        check_replay(&t);
    ty_text_free(&t.text);
    ty_text_free(&t.other);
    ty_match_free(t.match);
    free(t.before);
    free(t.copy);
}

/* The same level with its switches the other way round. */
static ty_level *with_switches_flipped(const ty_level *level) {
    char settings[TY_MAX_OPTIONS][TY_NAME_SIZE];
    const char *overrides[TY_MAX_OPTIONS + 1] = {0};
    for (int i = 0, count = 0; i < ty_option_count(level->game); i++) {
        snprintf(settings[i], sizeof settings[i], "%s=%d", level->game->options[i].key,
                 !level->options[i]);
        if (level->game->options[i].is_switch)
            overrides[count++] = settings[i];
    }
    ty_text text = {0};
    ty_level_write(level, false, &text);
    ty_level *flipped = ty_level_parse(level->game, text.data, text.length, overrides, NULL);
    ty_text_free(&text);
    return flipped;
}

static int gather_levels(const ty_game *game, ty_level **levels) {
    int count = 0;
    for (ty_shipped_level shipped; count < MOST_LEVELS / 4 && ty_shipped_at(game, count, &shipped);
         count++)
        levels[count] = ty_shipped_load(game, shipped.name, NULL, NULL);
    for (int i = 0; game->generator && game->generator->attempt && i < GENERATED_LEVELS; i++)
        levels[count++] =
            ty_generate(game, (ty_recipe){.seed = (uint64_t)i, .difficulty = 1 + i}, NULL);
    for (int i = 0; i < count; i++) {
        assert_non_null(levels[i]);
        levels[count + i] = with_switches_flipped(levels[i]);
    }
    return 2 * count;
}

static void free_levels(ty_level **levels, int count) {
    for (int i = 0; i < count; i++)
        ty_level_free(levels[i]);
}

static void random_games_keep_every_contract(void **game) {
    ty_level *levels[MOST_LEVELS] = {0};
    const int count = gather_levels(*game, levels);
    assert_true(count > 0);
    for (int seed = 0; seed < GAMES && count > 0; seed++)
        play_random_game(levels[(seed + seed / THOROUGH_EVERY) % count], seed);
    free_levels(levels, count);
}

static void the_clean_form_reads_back_as_itself(void **game) {
    ty_level *levels[MOST_LEVELS] = {0};
    const int count = gather_levels(*game, levels);
    for (int i = 0; i < count; i++) {
        ty_text first = {0}, second = {0};
        ty_level_write(levels[i], true, &first);
        ty_level *again = ty_level_parse(*game, first.data, first.length, NULL, NULL);
        assert_non_null(again);
        ty_level_write(again, true, &second);
        assert_string_equal(first.data, second.data);
        ty_level_free(again);
        ty_text_free(&first);
        ty_text_free(&second);
    }
    free_levels(levels, count);
}

static void every_bot_plays_the_default_level_legally_and_repeatably(void **game) {
    ty_level *level = ty_shipped_load(*game, NULL, NULL, NULL);
    for (int i = 0; ty_strategy_at(*game, i); i++) {
        uint64_t hashes[2];
        for (int run = 0; run < 2; run++) {
            ty_match *match = ty_match_new(level, 5);
            assert_true(ty_match_play_out(
                match, (const ty_strategy *[]){ty_strategy_at(*game, i), ty_strategy_at(*game, 0)},
                NULL));
            assert_int_not_equal(ty_match_result(match), TY_PLAYING);
            hashes[run] = ty_state_hash(level, ty_match_state(match));
            ty_match_free(match);
        }
        assert_int_equal(hashes[0], hashes[1]);
    }
    ty_level_free(level);
}

static int allocations;

static void count_allocation(const volatile void *memory, size_t size) {
    (void)memory, (void)size;
    allocations++;
}

static void ignore_release(const volatile void *memory) { (void)memory; }

static void a_step_allocates_nothing(void **game) {
    static ty_events events;
    ty_level *level = ty_shipped_load(*game, NULL, NULL, NULL);
    ty_rng rng = ty_rng_seeded(1);
    const int at_first = allocations;
    ty_state *state = ty_state_new(level, 1);
    assert_int_equal(allocations, at_first + 1);
    for (int step = 0; step < 5000; step++) {
        ty_turn turn = {0};
        for (int seat = 0; seat < level->seat_count; seat++)
            if (ty_has_seat(ty_acting(level, state), seat))
                ty_turn_add(&turn, seat, ty_random_action(level, state, seat, &rng));
        ty_step(level, state, &turn, &events);
        if (state->result != TY_PLAYING)
            ty_state_start(level, state, (uint64_t)step);
    }
    assert_int_equal(allocations, at_first + 1);
    free(state);
    ty_level_free(level);
}

/* With an argument, it checks only the game of that name. */
int main(int argc, char **argv) {
    int failures = 0, checked = 0;
#ifdef _WIN32 /* mingw-w64 has no sanitizer to count with */
    cmocka_set_skip_filter("a_step_allocates_nothing");
#endif
    if (__sanitizer_install_malloc_and_free_hooks)
        __sanitizer_install_malloc_and_free_hooks(count_allocation, ignore_release);
    for (int i = 0; ty_game_at(i); i++) {
        void *game = (void *)ty_game_at(i);
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(random_games_keep_every_contract, game),
            cmocka_unit_test_prestate(the_clean_form_reads_back_as_itself, game),
            cmocka_unit_test_prestate(every_bot_plays_the_default_level_legally_and_repeatably,
                                      game),
            cmocka_unit_test_prestate(a_step_allocates_nothing, game),
        };
        if (argc > 1 && strcmp(argv[1], ty_game_at(i)->name) != 0)
            continue;
        print_message("%s\n", ty_game_at(i)->title);
        failures += cmocka_run_group_tests(tests, NULL, NULL);
        checked++;
    }
    return failures > 0 || checked == 0;
}
