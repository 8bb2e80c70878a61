/* Finds the `break_percent` that makes each plan fair, by playing masters against each other, and
 * prints entries for src/games/pipes/tools/fair_plans.c.
 *
 *     recipe_pipes_fair_plans TEAM_SIZE DIFFICULTY FIRST_NUMBER COUNT
 *
 * It passes over the networks that are listed there already, in any mirror image. */
#include <math.h>

#include "common.h"

enum { GAMES = 16, GUESS_WEIGHT = 5 /* games */, MOST_PLANS = 4096, MOST_NUMBERS = 1000 };
enum { LEAST_BREAK_PERCENT = 1, MOST_BREAK_PERCENT = 15 };

/* The plumbers' lead that one more point of `break_percent` takes away, by team size. */
static const double lead_a_point[] = {[2] = 11, 20, 30};
/* And that a broken pump takes away in each later round, for each seat of a team. */
static const double LEAD_A_BREAK = 0.8;

/* How many more pumps broke in a step's events than was to be expected. */
static double bad_luck(const ty_level *level, const pipes_state *after, const ty_events *events) {
    int broke = 0, held = 0;
    for (int i = 0; i < events->count; i++)
        broke += events->items[i].kind == PIPES_BROKE;
    for (int i = 0; i < after->element_count; i++)
        held += after->elements[i].kind == PIPES_PUMP && !after->elements[i].broken;
    return broke - (broke + held) * level->options[PIPES_BREAK_PERCENT] / 100.0;
}

/* The plumbers' lead in one game, with their luck taken out. The luck averages to nothing, so this
 * only steadies the mean. */
static double play(const pipes_plan *plan, uint64_t seed) {
    ty_level *level = level_of_plan(plan);
    ty_state *state = needed(ty_state_new(level, seed), "memory");
    const pipes_state *game = pipes_state_of(state);
    ty_bot *bots[2];
    for (int team = 0; team < 2; team++)
        bots[team] = needed(ty_bot_new(level, &ty_pipes_master, ty_bot_seed(seed, team)), "memory");
    double lead = 0;
    while (state->result == TY_PLAYING) {
        static ty_events events;
        const int round = game->round;
        ty_turn turn = {0};
        ty_bot_decide(bots[level->seats[game->seat].team], state, ty_acting(level, state), &turn);
        ty_step(level, state, &turn, &events);
        if (game->round != round)
            lead += LEAD_A_BREAK * plan->team_size * (level->options[PIPES_ROUNDS] - round) *
                    bad_luck(level, game, &events);
    }
    lead += (double)(game->delivered - game->spilled);
    ty_bot_free(bots[0]);
    ty_bot_free(bots[1]);
    free(state);
    ty_level_free(level);
    return lead;
}

static bool is_in_range(double percent) {
    return lround(percent) >= LEAST_BREAK_PERCENT && lround(percent) <= MOST_BREAK_PERCENT;
}

/* Each game is played at the estimate so far, and its lead points to a fairer value. The estimate
 * is the mean of those values and the guess. It gives up if that goes out of range. */
static double fair_break_percent(pipes_plan *plan, uint64_t seed) {
    double estimate = guess_break_percent(plan);
    for (int game = 0; game < GAMES && is_in_range(estimate); game++) {
        plan->break_percent = (int)lround(estimate);
        const double lead = play(plan, ty_hash(seed, game));
        const double fairer = plan->break_percent + lead / lead_a_point[plan->team_size];
        estimate += (fairer - estimate) / (GUESS_WEIGHT + game + 1);
    }
    return estimate;
}

/* False if the plan's network is for the champion's training, or has been through here before. */
static bool is_new(const pipes_plan *plan, uint64_t *hash) {
    static uint64_t hashes[MOST_PLANS];
    static int count;
    ty_level *level = level_of_plan(plan);
    *hash = network_hash(level);
    bool is_new = !is_for_training(level) && count < MOST_PLANS;
    ty_level_free(level);
    for (int i = 0; i < count; i++)
        is_new &= hashes[i] != *hash;
    if (is_new)
        hashes[count++] = *hash;
    return is_new;
}

int main(int argc, char **argv) {
    const plan_entry first =
        argc == 5 ? (plan_entry){number_in(argv[1]), number_in(argv[2]), number_in(argv[3])}
                  : (plan_entry){0};
    if (first.team_size < PIPES_MIN_TEAM || first.team_size > PIPES_MAX_TEAM ||
        first.difficulty < TY_EASIEST || first.difficulty > TY_HARDEST ||
        first.number >= FRESH_SEEDS) {
        fputs("usage: recipe_pipes_fair_plans TEAM_SIZE DIFFICULTY FIRST_NUMBER COUNT\n", stderr);
        return 2;
    }
    pipes_plan plan;
    uint64_t hash;
    for (const plan_entry *listed = ty_pipes_fair_plans; listed->team_size > 0; listed++) {
        ty_pipes_draw_plan(*listed, &plan);
        is_new(&plan, &hash);
    }
    int wanted = number_in(argv[4]);
    for (plan_entry entry = first; wanted > 0 && entry.number < first.number + MOST_NUMBERS;
         entry.number++) {
        ty_pipes_draw_plan(entry, &plan);
        const double percent = is_new(&plan, &hash) ? fair_break_percent(&plan, hash) : -1;
        if (!is_in_range(percent))
            continue;
        printf("{%d, %d, %d, %ld},\n", entry.team_size, entry.difficulty, entry.number,
               lround(percent));
        fflush(stdout);
        wanted--;
    }
    return 0;
}
