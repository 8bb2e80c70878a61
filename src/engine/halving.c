#include "engine/halving.h"

#include "tileyard/grid.h"

void ty_halving_start(ty_halving *halving, int count, int round_size) {
    halving->remaining = ty_min(count, TY_MAX_CANDIDATES);
    halving->round_size = round_size;
    halving->first_trial = 0;
    halving->played = 0;
    for (int i = 0; i < halving->remaining; i++)
        halving->candidates[i] = (ty_candidate){.number = i};
}

int ty_halving_candidate(const ty_halving *halving) {
    return halving->candidates[halving->played % halving->remaining].number;
}

int ty_halving_trial(const ty_halving *halving) {
    return halving->first_trial + halving->played / halving->remaining;
}

static int better_first(const void *first, const void *second) {
    const ty_candidate *a = first, *b = second;
    if (a->total != b->total)
        return a->total > b->total ? -1 : 1;
    return a->number - b->number;
}

void ty_halving_record(ty_halving *halving, int64_t score) {
    halving->candidates[halving->played % halving->remaining].total += score;
    halving->played++;

    const int trials_each = ty_max(1, halving->round_size / halving->remaining);
    if (halving->played < trials_each * halving->remaining)
        return;
    qsort(halving->candidates, (size_t)halving->remaining, sizeof(ty_candidate), better_first);
    halving->remaining = (halving->remaining + 1) / 2;
    halving->first_trial += trials_each;
    halving->played = 0;
}
