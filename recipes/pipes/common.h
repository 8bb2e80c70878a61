/* What the programs of this recipe share. They stop at the first thing that goes wrong. */
#ifndef RECIPES_PIPES_COMMON_H
#define RECIPES_PIPES_COMMON_H

#include <stdio.h>

#include "games/pipes/bots/bots.h"
#include "games/pipes/tools/plan.h"
#include "tileyard/registry.h"

/* Nothing is trained or fitted on seeds from here up. They are for measuring. */
enum { FRESH_SEEDS = 1000000 };

static inline void *needed(void *thing, const char *what) {
    if (!thing) {
        fprintf(stderr, "could not get %s\n", what);
        exit(1);
    }
    return thing;
}

static inline int number_in(const char *argument) {
    int64_t number;
    if (!ty_span_to_int(ty_span_of(argument), &number) || number < 0 || number > INT32_MAX) {
        fprintf(stderr, "%s should be a whole number\n", argument);
        exit(2);
    }
    return (int)number;
}

/* The level of any plan, fair or not, in an area that has room for it. */
static inline ty_level *level_of_plan(const pipes_plan *plan) {
    enum { SIDE = 200 };
    ty_text text = {0};
    ty_text_add(&text, "game: pipes\n");
    ty_rng rng = ty_rng_seeded(0);
    while (!ty_pipes_write_plan(plan, SIDE, SIDE, &rng, &text))
        continue;
    ty_level *level = ty_level_parse(&ty_pipes_game, text.data, text.length, NULL, NULL);
    ty_text_free(&text);
    return needed(level, "a plan's level");
}

static inline int label_of(const pipes_level *level, int place) {
    return pipes_is_pipe(place) ? PIPES_KINDS + level->pipes[pipes_pipe_at(place)].capacity
                                : level->elements[place].kind;
}

/* A hash of what lies at each distance from each place. Mirror images have the same one. */
static inline uint64_t network_hash(const ty_level *any_level) {
    const pipes_level *level = pipes_level_of(any_level);
    uint64_t hash = 0;
    for (int pipe = 0; pipe < level->pipe_count; pipe++) {
        uint8_t steps[PIPES_PLACES];
        ty_pipes_flood(level->elements, level->pipes, pipes_place_of(pipe), PIPES_NONE, steps);
        uint64_t view = 0;
        for (int place = 0; place < PIPES_PLACES; place++)
            if (steps[place] != PIPES_NO_ROUTE)
                view += ty_hash(ty_scramble(steps[place]), label_of(level, place));
        hash += ty_scramble(view);
    }
    return hash;
}

/* The champion trains on a quarter of all networks, and the generator gives only the others. */
static inline bool is_for_training(const ty_level *level) { return network_hash(level) % 4 == 0; }

/* A rough guess at a plan's fair `break_percent`, from a least-squares fit to games between
 * masters. Springs and cisterns beyond one a seat have spare ports, where plumbers lay new lines.
 */
static inline double guess_break_percent(const pipes_plan *plan) {
    static const struct {
        double plain, spare_cistern, spare_pair, long_line;
    } fits[] = {[2] = {7.9, 2.9, 3.2, -1.1}, {6.5, 2.8, 1.0, -1.2}, {5.0, 2.3, 0.8, -1.0}};
    const int seats = plan->team_size, *counts = plan->kind_counts;
    return fits[seats].plain + fits[seats].spare_cistern * (counts[PIPES_CISTERN] - seats) +
           fits[seats].spare_pair * (ty_min(counts[PIPES_SPRING], counts[PIPES_CISTERN]) - seats) +
           fits[seats].long_line * (counts[PIPES_PUMP] - 3 * seats);
}

#endif
