/* What every built-in bot of Capture the Flag and Pipes must do, whatever the level. */
#include "games/ctf/ctf.h"
#include "games/pipes/bots/bots.h"
#include "support/testing.h"
#include "tileyard/generate.h"
#include "tileyard/registry.h"

enum { MASTER = 3, BOTS = 4 /* after `random` */, MOST_SLICES = 40 };

static const ty_game *const games[] = {&ty_ctf_game, &ty_pipes_game};

static ty_level *parse(const ty_game *game, const ty_text *text) {
    ty_error error = {0};
    ty_level *level = ty_level_parse(game, text->data, text->length, NULL, &error);
    if (!level)
        fail_msg("line %d: %s", error.line, error.message);
    return level;
}

/* Each option is at one of its limits, or at its default. */
static void write_odd_options(const ty_game *game, ty_rng *rng, ty_text *out) {
    ty_text_printf(out, "game: %s\n", game->name);
    for (const ty_option *option = game->options; option->key; option++) {
        const int values[] = {option->low, option->high, option->initial, option->initial};
        /* These must agree with each other or with the network. */
        if (strncmp(option->key, "food", 4) == 0 || strcmp(option->key, "ports") == 0)
            continue;
        ty_text_printf(out, "%s: ", option->key);
        ty_option_format(option, values[ty_rng_below(rng, option->is_switch ? 2 : 4)], out);
        ty_text_add_char(out, '\n');
    }
}

/* Bases down the two sides, and walls, some of which shut squares in, below an open top row. */
static ty_level *odd_map(ty_rng *rng, int team_size, int width, int height) {
    ty_text text = {0};
    write_odd_options(&ty_ctf_game, rng, &text);
    for (int team = 0; team < CTF_TEAMS; team++) {
        ty_text_printf(&text, "%s_flag: %d,0\n%s_spawns:", ty_ctf_game.teams[team],
                       team ? width - 2 : 1, ty_ctf_game.teams[team]);
        for (int y = 0; y < team_size; y++)
            ty_text_printf(&text, " %d,%d", team ? width - 1 : 0, y);
        ty_text_add_char(&text, '\n');
    }
    ty_text_add(&text, "mines: 2,0\nfood_min: 1\nfood_max: 2\nmap:\n");
    for (int y = 0; y < height; y++) {
        ty_text_add_char(&text, 'r');
        for (int x = 2; x < width; x++)
            ty_text_add_char(&text, y > 0 && ty_rng_percent(rng, 30) ? '#' : '.');
        ty_text_add(&text, "b\n");
    }
    ty_level *level = parse(&ty_ctf_game, &text);
    ty_text_free(&text);
    return level;
}

/* A chain of elements of any kinds, with pipes between any two, some loose, and no directions. */
static ty_level *odd_network(ty_rng *rng, int elements, int pipes) {
    ty_text text = {0};
    write_odd_options(&ty_pipes_game, rng, &text);
    for (int i = 0; i < elements; i++) {
        const int any = ty_rng_percent(rng, 50) ? PIPES_PUMP : ty_rng_below(rng, PIPES_KINDS);
        const int kind = i == 0 ? PIPES_SPRING : i == elements - 1 ? PIPES_CISTERN : any;
        ty_text_printf(&text, "%s: e%d at %d,%d ports 8\n", ty_pipes_kind_names[kind], i, i, i % 3);
    }
    int used[PIPES_MAX_ELEMENTS] = {0};
    for (int made = 0; made < pipes;) {
        const bool chain = made < elements - 1;
        const int a = chain ? made : ty_rng_below(rng, elements);
        const int b = chain ? made + 1 : ty_rng_below(rng, elements);
        if (used[a] == PIPES_MAX_PORTS || used[b] == PIPES_MAX_PORTS)
            continue;
        ty_text_printf(&text, "pipe: p%d e%d ", made++, a);
        ty_text_printf(&text, a == b ? "-\n" : "e%d\n", b);
        used[a]++;
        used[b] += a != b;
    }
    for (int team = 0; team < 2; team++) {
        ty_text_printf(&text, "%s:", ty_pipes_game.teams[team]);
        for (int left = ty_rng_between(rng, PIPES_MIN_TEAM, PIPES_MAX_TEAM); left > 0; left--)
            ty_text_printf(&text, " e%d", ty_rng_below(rng, elements));
        ty_text_add_char(&text, '\n');
    }
    ty_level *level = parse(&ty_pipes_game, &text);
    ty_text_free(&text);
    return level;
}

static void add_checked_orders(ty_bot *bot, const ty_level *level, const ty_state *state,
                               ty_seats seats, ty_turn *turn) {
    ty_bot_ask(bot, state, seats);
    for (int slices = 1; !ty_bot_work(bot); slices++)
        assert_true(slices < MOST_SLICES);
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_has_seat(seats, seat)) {
            const char *refusal = ty_refusal(level, state, seat, ty_bot_answer(bot, seat));
            if (refusal)
                fail_msg("step %d, %s: %s", state->step, level->seats[seat].name, refusal);
            ty_turn_add(turn, seat, ty_bot_answer(bot, seat));
        }
}

/* Every step, each team's seats are shared out afresh between one bot and chance. */
static void play_mixed_game(ty_level *level, ty_rng *rng, int steps) {
    ty_state *state = ty_state_new(level, ty_rng_next(rng));
    assert_non_null(state);
    ty_bot *bots[BOTS];
    for (int i = 0; i < BOTS; i++)
        bots[i] = ty_bot_new(level, ty_strategy_at(level->game, i + 1), ty_rng_next(rng));
    while (state->result == TY_PLAYING && state->step < steps) {
        ty_turn turn = {0};
        const ty_seats acting = ty_acting(level, state);
        const ty_seats left_to_chance = acting & (ty_seats)ty_rng_next(rng);
        for (int team = 0; team < 2; team++) {
            const ty_seats seats = acting & ~left_to_chance & ty_level_team_seats(level, team);
            if (seats)
                add_checked_orders(bots[ty_rng_below(rng, BOTS)], level, state, seats, &turn);
        }
        for (int seat = 0; seat < level->seat_count; seat++)
            if (ty_has_seat(left_to_chance, seat))
                ty_turn_add(&turn, seat, ty_random_action(level, state, seat, rng));
        ty_turn_shuffle(&turn, rng);
        ty_step(level, state, &turn, NULL);
    }
    for (int i = 0; i < BOTS; i++)
        ty_bot_free(bots[i]);
    free(state);
    ty_level_free(level);
}

TEST(answers_are_legal_on_odd_maps) {
    ty_rng rng = ty_rng_seeded(1);
    for (int i = 0; i < 16; i++) {
        const int team_size = 1 + i % CTF_MAX_TEAM;
        play_mixed_game(odd_map(&rng, team_size, 5 + i, team_size + i % 3), &rng, 40);
    }
    play_mixed_game(odd_map(&rng, CTF_MAX_TEAM, CTF_MAX_SIDE, CTF_MAX_SIDE), &rng, 30);
}

TEST(answers_are_legal_on_odd_networks) {
    ty_rng rng = ty_rng_seeded(2);
    for (int i = 0; i < 24; i++) {
        const int elements = 2 + i % 10;
        play_mixed_game(odd_network(&rng, elements, elements - 1 + i % 7), &rng, 150);
    }
    play_mixed_game(odd_network(&rng, PIPES_MAX_ELEMENTS, PIPES_MAX_PIPES), &rng, 100);
}

/* Asks the strategy itself, so that the state's own generator is there to be seen. */
static void answer_unredacted(const ty_strategy *strategy, void *memory, const ty_level *level,
                              const ty_state *state, ty_action *answers) {
    ty_rng rng = ty_rng_seeded((uint64_t)state->step);
    const ty_seats acting = ty_acting(level, state);
    const int team = level->seats[ty_first_seat(acting)].team;
    ty_question question = {level, state, acting & ty_level_team_seats(level, team), &rng};
    while (!strategy->think(memory, &question, answers))
        question.slice++;
}

static void assert_blind(const ty_level *level, const ty_strategy *strategy) {
    void *memories[2] = {strategy->create(level), strategy->create(level)};
    ty_state *state = ty_state_new(level, 3);
    assert_non_null(state);
    while (state->step < 30 && ty_acting(level, state)) {
        ty_action answers[2][TY_MAX_SEATS] = {0};
        for (int i = 0; i < 2; i++) {
            ty_state_redact(state, 2 * (uint64_t)state->step + (uint64_t)i);
            answer_unredacted(strategy, memories[i], level, state, answers[i]);
        }
        assert_memory_equal(answers[0], answers[1], sizeof answers[0]);
        ty_turn turn = {0};
        for (int seat = 0; seat < level->seat_count; seat++)
            if (ty_has_seat(ty_acting(level, state), seat))
                ty_turn_add(&turn, seat, answers[0][seat]);
        ty_step(level, state, &turn, NULL);
    }
    strategy->destroy(memories[0]);
    strategy->destroy(memories[1]);
    free(state);
}

TEST(answers_do_not_depend_on_the_games_generator) {
    static const char *const chancy[][3] = {{"food_min=1", "food_max=3"},
                                            {"break_percent=30", "extended=on"}};
    for (int i = 0; i < TY_COUNT(games); i++) {
        ty_level *level = ty_shipped_load(games[i], NULL, chancy[i], NULL);
        assert_non_null(level);
        for (int bot = 1; ty_strategy_at(games[i], bot); bot++)
            assert_blind(level, ty_strategy_at(games[i], bot));
        ty_level_free(level);
    }
}

/* Plays a generated level, and returns the first team's half points. */
static int play(const ty_game *game, uint64_t seed, int first, int second, uint64_t *hash) {
    ty_level *level = ty_generate(game, (ty_recipe){.seed = seed}, NULL);
    assert_non_null(level);
    ty_match *match = ty_match_new(level, seed);
    const ty_strategy *const bots[] = {ty_strategy_at(game, first), ty_strategy_at(game, second)};
    assert_true(ty_match_play_out(match, bots, NULL));
    const int points = ty_result_points(ty_match_result(match), 0);
    *hash = ty_state_hash(level, ty_match_state(match));
    ty_match_free(match);
    ty_level_free(level);
    return points;
}

/* If these change, so do the tables in docs/figures.md. */
TEST(masters_play_the_same_game_on_every_machine) {
    static const uint32_t endings[] = {0x5dc726f9, 0xb70fa095};
    for (int i = 0; i < TY_COUNT(games); i++) {
        uint64_t hash;
        play(games[i], 1, MASTER, MASTER, &hash);
        assert_int_equal((uint32_t)hash, endings[i]);
    }
}

TEST(each_bot_beats_the_one_below) {
    for (int i = 0; i < TY_COUNT(games); i++)
        for (int bot = 1; ty_strategy_at(games[i], bot); bot++) {
            const int levels = bot > MASTER ? 3 : 5; /* a champion's games are slow */
            int points = 0;
            uint64_t hash;
            for (uint64_t seed = 0; seed < (uint64_t)levels; seed++)
                points += play(games[i], seed, bot, bot - 1, &hash) + 2 -
                          play(games[i], seed, bot - 1, bot, &hash);
            assert_in_range(100 * points / (4 * levels), 60, 100);
        }
}
