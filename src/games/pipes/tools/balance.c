/* Playing enough games to judge a network would take many seconds, so a formula predicts the
 * plumbers' lead instead. Its weights are a least-squares fit to games between masters on generated
 * networks; docs/figures.md says how, and `bench_opponents generated pipes` checks them. A change
 * to the generator or to the bots may call for a new fit. */
#include "games/pipes/tools/balance.h"

/* Leads are in hundredths of a percent of all the water that the springs could give. */
enum { FAIR_ENOUGH = 90, MOST_BREAK_PERCENT = 12, WIDE_CAPACITY = 3 };

/* Shares and means are in hundredths. */
typedef struct network_shape {
    int team_size;
    int long_lines, wide_lines; /* the share with two pumps, and the share with wide pipes */
    int spread;                 /* the mean moves between two of the springs' pipes */
} network_shape;

static network_shape shape_of(const pipes_level *level) {
    int sources[PIPES_MAX_PIPES], lines = 0, pumps = 0, wide = 0, moves = 0;
    for (int i = 0; i < level->element_count; i++) {
        const pipes_element *element = &level->elements[i];
        pumps += element->kind == PIPES_PUMP;
        for (int port = 0; element->kind == PIPES_SPRING && port < element->pipe_count; port++)
            sources[lines++] = element->pipes[port];
    }
    for (int i = 0; i < lines; i++) {
        uint8_t steps[PIPES_PLACES];
        ty_pipes_flood(level->elements, level->pipes, pipes_place_of(sources[i]), PIPES_NONE,
                       steps);
        for (int j = 0; j < lines; j++)
            moves += steps[pipes_place_of(sources[j])];
        wide += level->pipes[sources[i]].capacity >= WIDE_CAPACITY;
    }
    lines = ty_max(1, lines);
    return (network_shape){.team_size = level->base.seat_count / 2,
                           .long_lines = 100 * (pumps - lines) / lines,
                           .wide_lines = 100 * wide / lines,
                           .spread = 100 * moves / (lines * lines)};
}

static const struct weights {
    int constant, spread, breaking;
} by_team_size[] = {[2] = {2982, -164, -334}, [3] = {1017, 24, -271}, [4] = {530, 24, -271}};

enum { LONG_WEIGHT = -1466, WIDE_WEIGHT = -249, LONG_BREAKING_WEIGHT = 111, SQUARE_WEIGHT = 1060 };

static int predicted_lead(network_shape shape, int breaks) {
    const struct weights *weight = &by_team_size[shape.team_size];
    const int in_hundredths = weight->spread * shape.spread + WIDE_WEIGHT * shape.wide_lines +
                              (LONG_WEIGHT + LONG_BREAKING_WEIGHT * breaks) * shape.long_lines +
                              SQUARE_WEIGHT * breaks * breaks;
    return weight->constant + weight->breaking * breaks + in_hundredths / 100;
}

int ty_pipes_fair_break_percent(const pipes_level *level) {
    const network_shape shape = shape_of(level);
    int best = -1, least = FAIR_ENOUGH;
    /* Two a side need some luck to be even. Larger teams are often even only without it. */
    const int fewest = shape.team_size == PIPES_MIN_TEAM ? 2 : 0;
    for (int breaks = fewest; breaks <= MOST_BREAK_PERCENT; breaks++) {
        const int lead = abs(predicted_lead(shape, breaks));
        if (lead < least) {
            best = breaks;
            least = lead;
        }
    }
    return best;
}
