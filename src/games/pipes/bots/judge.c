#include "games/pipes/bots/judge.h"

#include "games/pipes/bots/bots.h"

void ty_pipes_judge_start(pipes_judge *judge, const ty_level *level, const ty_network *of_lines,
                          const ty_network *of_players) {
    judge->level = level;
    judge->of_lines = of_lines;
    judge->of_players = of_players;
    judge->usual_capacity = ty_pipes_usual_capacity(level);
    judge->features.line_count = 0;
    memset(judge->shapes, 0, sizeof judge->shapes);
}

/* A hash of where every pipe ends. It is never 0. */
static uint64_t shape_of(const pipes_state *state) {
    uint64_t shape = state->pipe_count;
    for (int i = 0; i < state->pipe_count; i++) {
        const uint8_t *ends = pipes_in(state)[i].ends;
        shape = (shape + (uint64_t)(ends[0] + PIPES_DIGIT * ends[1])) * 0x9e3779b97f4a7c15U;
    }
    return ty_scramble(shape) | UINT64_C(1) << 63;
}

void ty_pipes_judge_describe(pipes_judge *judge, const pipes_state *state) {
    const uint64_t shape = shape_of(state);
    pipes_analysis *analysis = &judge->analyses[shape % KEPT_ANALYSES];
    if (judge->shapes[shape % KEPT_ANALYSES] == shape)
        ty_pipes_plan_lines(analysis, state);
    else
        ty_pipes_analyse(analysis, state);
    judge->shapes[shape % KEPT_ANALYSES] = shape;
    ty_pipes_find_features(judge->level, state, analysis, judge->usual_capacity, &judge->features);
}

static void add_gains(const ty_network *network, const void *row, int capacity, int64_t *gains) {
    int32_t outputs[JUDGE_OUTPUTS];
    ty_network_run(network, row, outputs);
    for (int i = 0; i < JUDGE_OUTPUTS; i++)
        gains[i] += (int64_t)capacity * outputs[i];
}

int64_t ty_pipes_judge(void *memory, const pipes_state *state) {
    pipes_judge *judge = memory;
    const int64_t lead = TY_NETWORK_ONE * (state->delivered - state->spilled);
    if (state->base.result != TY_PLAYING)
        return lead;
    ty_pipes_judge_describe(judge, state);
    const pipes_features *rows = &judge->features;
    int64_t gains[JUDGE_OUTPUTS] = {0};
    for (int i = 0; i < rows->line_count; i++)
        add_gains(judge->of_lines, &rows->lines[i], rows->capacities[i], gains);
    for (int seat = 0; seat < judge->level->seat_count; seat++)
        add_gains(judge->of_players, &rows->players[seat], judge->usual_capacity, gains);
    const int turns = pipes_turns_left(judge->level, state);
    return lead + gains[SOON] * ty_min(turns, SOON_TURNS) +
           gains[LATER] * ty_min(turns, LATER_TURNS) / TURNS_A_LATER_GAIN;
}
