/* Prints the tables in docs/figures.md. The seeds are fixed and the bots use no clock, so
 * every machine prints the same scores. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "games/ctf/ctf.h"
#include "games/pipes/bots/bots.h"
#include "require.h"
#include "tileyard/generate.h"
#include "tileyard/registry.h"

/* The bots and levels were tuned on seeds below this. */
enum { FIRST_SEED = 1000000, LADDER_GAMES = 400, BALANCE_GAMES = 200, MOST_GAMES = 1000000 };

/* One side's results. */
typedef struct tally {
    int games, wins, draws;
    int with_inserts; /* games of Pipes in which a pump was inserted */
    int64_t steps, lead;
} tally;

typedef struct timing {
    int64_t decisions;
    clock_t total, longest;
} timing;

static double score_of(tally sum) { return 100.0 * (sum.wins + sum.draws / 2.0) / sum.games; }

static void play(const ty_level *level, uint64_t seed, const ty_strategy *first,
                 const ty_strategy *second, int counted_team, tally *sum) {
    ty_match *match = ty_match_new(level, seed);
    require(match && ty_match_play_out(match, (const ty_strategy *const[]){first, second}, &error));
    const ty_state *state = ty_match_state(match);
    sum->games++;
    sum->wins += state->result == ty_win_for(counted_team);
    sum->draws += state->result == TY_DRAW;
    sum->steps += state->step;
    if (level->game == &ty_pipes_game) {
        sum->lead += pipes_state_of(state)->delivered - pipes_state_of(state)->spilled;
        sum->with_inserts +=
            pipes_state_of(state)->element_count > pipes_level_of(level)->element_count;
    }
    ty_match_free(match);
}

static tally play_series(const ty_level *level, const ty_strategy *first, const ty_strategy *second,
                         int games) {
    tally sum = {0};
    for (int game = 0; game < games; game++)
        play(level, FIRST_SEED + (uint64_t)game, first, second, 0, &sum);
    return sum;
}

/* Each generated level is played twice, with the sides swapped. */
static void print_rung(const ty_game *game, const char *name, const char *other_name, int games) {
    const ty_strategy *bot = ty_strategy_find(game, name, NULL);
    const ty_strategy *other = ty_strategy_find(game, other_name, NULL);
    tally sides[2] = {{0}};
    for (uint64_t seed = FIRST_SEED; sides[0].games + sides[1].games < games; seed++) {
        ty_level *level = ty_generate(game, (ty_recipe){.seed = seed}, &error);
        require(level);
        play(level, seed, bot, other, 0, &sides[0]);
        play(level, seed, other, bot, 1, &sides[1]);
        ty_level_free(level);
    }
    printf("| %s | %s | %.1f%% | %.1f%% | %.1f%% | %d |\n", name, other_name,
           (score_of(sides[0]) + score_of(sides[1])) / 2, score_of(sides[0]), score_of(sides[1]),
           sides[0].draws + sides[1].draws);
}

static void print_ladder(const ty_game *game, int games) {
    printf("| bot | against | score | as %s | as %s | draws |\n|---|---|--:|--:|--:|--:|\n",
           game->teams[0], game->teams[1]);
    print_rung(game, "rookie", "random", games);
    print_rung(game, "veteran", "rookie", games);
    print_rung(game, "master", "veteran", games);
    print_rung(game, "master", "random", games);
}

static void print_ctf_row(const ty_level *level, int games) {
    const ty_strategy *master = ty_strategy_master(level->game);
    const tally red = play_series(level, master, master, games);
    printf(" %.1f%% | %.1f%% | %.0f |\n", score_of(red), 100.0 * red.draws / games,
           (double)red.steps / games);
}

static void print_pipes_row(const ty_level *level, int games) {
    pipes_level no_pumps = *pipes_level_of(level);
    no_pumps.base.options[PIPES_PUMP_EVERY] = 0;
    const tally usual = play_series(level, &ty_pipes_master, &ty_pipes_master, games);
    const tally barred = play_series(level, &ty_pipes_repairer, &ty_pipes_master, games);
    printf(" %.0f%% | %+.0f | %.0f%% | %.0f%% |", score_of(usual), (double)usual.lead / games,
           score_of(barred), 100.0 * usual.with_inserts / games);
    if (2 * usual.with_inserts > games)
        printf(" %.0f%%",
               score_of(play_series(&no_pumps.base, &ty_pipes_master, &ty_pipes_master, games)));
    puts(" |");
}

static ty_level *load(const ty_game *game, const char *name) {
    ty_level *level = ty_shipped_load(game, name, NULL, &error);
    require(level);
    return level;
}

static void print_balance(const ty_game *game, int games) {
    puts(game == &ty_ctf_game
             ? "| level | red's score | drawn | mean ticks |\n|---|--:|--:|--:|"
             : "| level | plumbers' score | mean lead | score if barred | games with an insert | "
               "score without pumps |\n|---|--:|--:|--:|--:|--:|");
    ty_shipped_level shipped;
    for (int i = 0; ty_shipped_at(game, i, &shipped); i++) {
        ty_level *level = load(game, shipped.name);
        printf("| `%s` |", shipped.name);
        (game == &ty_ctf_game ? print_ctf_row : print_pipes_row)(level, games);
        ty_level_free(level);
    }
}

/* The first team's score between masters, on generated levels of each difficulty in turn. A side
 * of 0 is the usual size. Scores differ by luck too, so it also says how much of their spread is
 * left when that is taken out. */
static void print_fairness(const ty_game *game, int side, int levels, int games) {
    enum { LEAST_FAIR = 35, MOST_FAIR = 65 };
    const ty_strategy *master = ty_strategy_master(game);
    int fair = 0;
    double mean = 0, squares = 0, luck = 0;
    for (int i = 0; i < levels; i++) {
        const ty_recipe recipe = {FIRST_SEED + (uint64_t)i, side, side,
                                  TY_EASIEST + i % TY_HARDEST};
        ty_level *level = ty_generate(game, recipe, &error);
        require(level);
        tally sum = {0};
        while (sum.games < games)
            play(level, FIRST_SEED + (uint64_t)i * games + sum.games, master, master, 0, &sum);
        const double score = score_of(sum);
        printf("%.0f%% ", score);
        fair += score >= LEAST_FAIR && score <= MOST_FAIR;
        mean += score / levels;
        squares += (score - 50) * (score - 50) / levels;
        luck += score * (100 - score) / ty_max(1, games - 1) / levels;
        ty_level_free(level);
    }
    printf("\n%d of %d are from %d%% to %d%%, and the mean is %.1f%%\n", fair, levels, LEAST_FAIR,
           MOST_FAIR, mean);
    printf("root mean square from 50%%: %.1f points, or %.1f without luck\n", sqrt(squares),
           sqrt(fmax(0, squares - luck)));
}

static void print_generated(const ty_game *game, int games) { print_fairness(game, 0, 30, games); }

/* In Pipes these have three and four a side. */
static void print_large(const ty_game *game, int games) {
    print_fairness(game, 24, 5, games);
    print_fairness(game, 32, 5, games);
}

static void time_game(const ty_level *level, uint64_t seed, timing *times) {
    const ty_strategy *master = ty_strategy_master(level->game);
    ty_state *state = ty_state_new(level, seed);
    ty_bot *bots[2] = {ty_bot_new(level, master, ty_bot_seed(seed, 0)),
                       ty_bot_new(level, master, ty_bot_seed(seed, 1))};
    require(state && bots[0] && bots[1]);
    while (state->result == TY_PLAYING) {
        ty_turn turn = {0};
        for (int team = 0; team < 2; team++) {
            const ty_seats seats = ty_acting(level, state) & ty_level_team_seats(level, team);
            if (seats == 0)
                continue;
            const clock_t start = clock();
            ty_bot_decide(bots[team], state, seats, &turn);
            const clock_t taken = clock() - start;
            times->decisions++;
            times->total += taken;
            times->longest = taken > times->longest ? taken : times->longest;
        }
        ty_step(level, state, &turn, NULL);
    }
    ty_bot_free(bots[0]);
    ty_bot_free(bots[1]);
    free(state);
}

static void print_timing(const char *label, ty_level *level, int games) {
    timing times = {0};
    for (int game = 0; game < games; game++)
        time_game(level, FIRST_SEED + (uint64_t)game, &times);
    const double ms = 1000.0 / CLOCKS_PER_SEC;
    printf("| %s | %.2f ms | %.1f ms |\n", label,
           ms * (double)times.total / (double)times.decisions, ms * (double)times.longest);
    ty_level_free(level);
}

static void print_speed(const ty_game *game, int games) {
    puts("| level | mean decision | longest |\n|---|--:|--:|");
    print_timing("default", load(game, NULL), games);
    const int side = game->generator->max_side;
    ty_level *largest = ty_generate(game, (ty_recipe){FIRST_SEED, side, side, TY_HARDEST}, &error);
    require(largest);
    print_timing("largest generated", largest, 1);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*print)(const ty_game *game, int games);
        int games;
    } tables[] = {{"ladder", print_ladder, LADDER_GAMES},
                  {"balance", print_balance, BALANCE_GAMES},
                  {"generated", print_generated, BALANCE_GAMES},
                  {"large", print_large, BALANCE_GAMES},
                  {"speed", print_speed, 5}};
    const ty_game *game = argc == 3 || argc == 4 ? ty_find_game(argv[2], NULL) : NULL;
    int64_t games = 0;
    const bool sound = (game == &ty_ctf_game || game == &ty_pipes_game) &&
                       (argc == 3 || (ty_span_to_int(ty_span_of(argv[3]), &games) && games > 0 &&
                                      games <= MOST_GAMES));
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 0; sound && i < TY_COUNT(tables); i++)
        if (strcmp(argv[1], tables[i].name) == 0) {
            tables[i].print(game, games > 0 ? (int)games : tables[i].games);
            return 0;
        }
    fputs("usage: bench_opponents ladder|balance|generated|large|speed ctf|pipes [GAMES]\n",
          stderr);
    return 2;
}
