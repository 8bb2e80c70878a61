#include "engine/race.h"

#include "tileyard/grid.h"

void ty_race_start(ty_race *race, int count, int heat_size) {
    race->running = ty_min(count, TY_MAX_ENTRANTS);
    race->heat_size = heat_size;
    race->first_trial = 0;
    race->played = 0;
    for (int i = 0; i < race->running; i++)
        race->entrants[i] = (ty_entrant){.number = i};
}

int ty_race_entrant(const ty_race *race) {
    return race->entrants[race->played % race->running].number;
}

int ty_race_trial(const ty_race *race) { return race->first_trial + race->played / race->running; }

static int better_first(const void *first, const void *second) {
    const ty_entrant *a = first, *b = second;
    if (a->total != b->total)
        return a->total > b->total ? -1 : 1;
    return a->number - b->number;
}

void ty_race_record(ty_race *race, int64_t score) {
    race->entrants[race->played % race->running].total += score;
    race->played++;

    const int trials_each = ty_max(1, race->heat_size / race->running);
    if (race->played < trials_each * race->running)
        return;
    qsort(race->entrants, (size_t)race->running, sizeof(ty_entrant), better_first);
    race->running = (race->running + 1) / 2;
    race->first_trial += trials_each;
    race->played = 0;
}
