/* Plays one bot against another from both sides, for the champions' tables in docs/figures.md.
 *
 *     bench_duel GAME BOT OPPONENT shipped|generated|largest GAMES
 *     bench_duel GAME BOT plans GAMES
 *
 * The second form plays that many games against each of the known cheap plans. */
#include <stdio.h>
#include <time.h>

#include "duel_bots.h"
#include "support/scripted/known_plans.h"
#include "tileyard/tileyard.h"

/* The bots were trained and tuned on seeds below this. */
enum { FIRST_SEED = 1000000, MOST_GAMES = 1000000, SLOW_MS = 10 };

typedef struct contestant {
    ty_strategy strategy;
    double total_ms, longest_ms;
    int decisions, slow_decisions;
} contestant;

/* The first contestant's, on each side. */
typedef struct tally {
    int games[2], half_points[2];
} tally;

static void require(bool condition, const char *what) {
    if (condition)
        return;
    fprintf(stderr, "bench_duel: %s\n", what);
    exit(1);
}

static contestant contestant_named(const ty_game *game, const char *name) {
    ty_error error;
    const ty_strategy *built_in = ty_strategy_find(game, name, &error);
    const ty_strategy strategy = built_in ? *built_in : comparison_bot(game, name);
    require(strategy.think != NULL, error.message);
    return (contestant){strategy};
}

static void decide(contestant *who, ty_bot *bot, const ty_state *state, ty_seats seats,
                   ty_turn *turn) {
    const clock_t start = clock();
    ty_bot_decide(bot, state, seats, turn);
    const double ms = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    who->total_ms += ms;
    who->longest_ms = ms > who->longest_ms ? ms : who->longest_ms;
    who->decisions++;
    who->slow_decisions += ms > SLOW_MS;
}

static int half_points_in_game(const ty_level *level, uint64_t seed, contestant both[2], int side) {
    ty_state *state = ty_state_new(level, seed);
    ty_rng ranking = ty_ranking_rng(seed);
    ty_bot *bots[2];
    for (int team = 0; team < 2; team++)
        bots[team] = ty_bot_new(level, &both[team != side].strategy, ty_bot_seed(seed, team));
    require(state && bots[0] && bots[1], "out of memory");
    while (state->result == TY_PLAYING) {
        ty_turn turn = {0};
        for (int team = 0; team < 2; team++) {
            const ty_seats seats = ty_acting(level, state) & ty_level_team_seats(level, team);
            if (seats)
                decide(&both[team != side], bots[team], state, seats, &turn);
        }
        ty_turn_shuffle(&turn, &ranking);
        require(ty_turn_check(level, state, &turn, NULL), "a bot broke a rule");
        ty_step(level, state, &turn, NULL);
    }
    const int half_points = ty_result_points(state->result, side);
    ty_bot_free(bots[0]);
    ty_bot_free(bots[1]);
    free(state);
    return half_points;
}

/* Shipped levels take turns. Generated ones are all different, and of every difficulty. */
static ty_level *level_for(const ty_game *game, const char *kind, int number) {
    ty_shipped_level shipped;
    if (strcmp(kind, "shipped") == 0 &&
        ty_shipped_at(game, number % ty_max(1, ty_shipped_count(game)), &shipped))
        return ty_shipped_load(game, shipped.name, NULL, NULL);
    const int side = strcmp(kind, "largest") == 0 ? game->generator->max_side : 0;
    const ty_recipe recipe = {FIRST_SEED + number, side, side, TY_EASIEST + number % TY_HARDEST};
    return side || strcmp(kind, "generated") == 0 ? ty_generate(game, recipe, NULL) : NULL;
}

static void print_row(const char *name, const tally *sum) {
    const int games = sum->games[0] + sum->games[1];
    printf("| %s | %d | %.1f%% | %.1f%% | %.1f%% |\n", name, games,
           50.0 * (sum->half_points[0] + sum->half_points[1]) / games,
           50.0 * sum->half_points[0] / sum->games[0], 50.0 * sum->half_points[1] / sum->games[1]);
}

static void play_duel(const ty_game *game, contestant both[2], const char *kind, int games) {
    enum { MOST_SHIPPED = 64 };
    tally all = {0}, by_level[MOST_SHIPPED] = {0};
    const int count = ty_clamp(ty_shipped_count(game), 1, MOST_SHIPPED);
    for (int pair = 0; 2 * pair < games; pair++) {
        ty_level *level = level_for(game, kind, pair);
        require(level != NULL, "the levels are shipped, generated or largest");
        for (int side = 0; side < 2; side++) {
            const int half_points = half_points_in_game(level, FIRST_SEED + pair, both, side);
            all.games[side]++;
            all.half_points[side] += half_points;
            by_level[pair % count].games[side]++;
            by_level[pair % count].half_points[side] += half_points;
        }
        ty_level_free(level);
    }
    printf("| level | games | score | as %s | as %s |\n|---|--:|--:|--:|--:|\n", game->teams[0],
           game->teams[1]);
    ty_shipped_level shipped;
    for (int i = 0; strcmp(kind, "shipped") == 0 && i < count && by_level[i].games[0]; i++)
        if (ty_shipped_at(game, i, &shipped))
            print_row(shipped.name, &by_level[i]);
    print_row("all", &all);
    for (const contestant *who = both; who < both + 2; who++)
        printf("%s took %.2f ms a decision, and at most %.1f; %d of %d took over %d\n",
               who->strategy.name, who->total_ms / who->decisions, who->longest_ms,
               who->slow_decisions, who->decisions, SLOW_MS);
}

static void play_plans(const ty_game *game, const ty_strategy *bot, int games) {
    int played = 0, all_half_points = 0;
    for (const struct known_plan *known = known_plans; known < known_plans + TY_COUNT(known_plans);
         known++) {
        if (known->game != game)
            continue;
        ty_level *level = ty_shipped_load(game, known->level, NULL, NULL);
        int half_points = 0;
        for (int i = 0; i < games; i++, played++) {
            plan_result result;
            require(level && play_plan(level, known->plan, bot, FIRST_SEED + i, PLAY_TO_THE_END,
                                       &result),
                    "a rule was broken, or memory ran out");
            half_points += 2 - result.half_points;
        }
        printf("%s: %.1f%%\n", known->level, 50.0 * half_points / games);
        all_half_points += half_points;
        ty_level_free(level);
    }
    printf("all %d games: %.1f%%\n", played, 50.0 * all_half_points / played);
}

int main(int argc, char **argv) {
    const bool against_plans = argc == 5 && strcmp(argv[3], "plans") == 0;
    const ty_game *game = argc == 6 || against_plans ? ty_find_game(argv[1], NULL) : NULL;
    int64_t games;
    if (!game || ty_is_solo(game) || !ty_span_to_int(ty_span_of(argv[argc - 1]), &games) ||
        games < 1 || games > MOST_GAMES) {
        fputs("usage: bench_duel GAME BOT OPPONENT shipped|generated|largest GAMES\n"
              "       bench_duel GAME BOT plans GAMES\n",
              stderr);
        return 2;
    }
    contestant both[2] = {contestant_named(game, argv[2])};
    if (against_plans) {
        play_plans(game, &both[0].strategy, (int)games);
    } else {
        both[1] = contestant_named(game, argv[3]);
        play_duel(game, both, argv[4], (int)games);
    }
    return 0;
}
