#include "games/botmod/tools/bound.h"

#include "base/bits.h"

enum { SETS_A_SLICE = 1 << 14, ROUNDS = 400, ROUNDS_A_SLICE = 40 };
enum { SHARE_UNIT = 6 << 10, WHOLE_PARTY = 6 }; /* 6 divides among parties of 1, 2 and 3 */

static int loop_cost(const botmod_paths *paths, int a, int b, int c) {
    return paths->cheapest[paths->camp][a] + paths->cheapest[a][b] + paths->cheapest[b][c] +
           paths->cheapest[c][paths->camp];
}

bool ty_botmod_bound_begin(botmod_bound *bound, const botmod_paths *paths) {
    bound->paths = paths;
    bound->seats = botmod_seats(paths->bay);
    /* A loop costs the same in both directions, so three orders cover all six. */
    for (int a = 0; a < paths->people; a++) {
        for (int b = a; b < paths->people; b++)
            for (int c = b; c < paths->people; c++)
                bound->trips[a][b][c] =
                    ty_min(loop_cost(paths, a, b, c),
                           ty_min(loop_cost(paths, a, c, b), loop_cost(paths, b, a, c)));
        bound->shares[a] = 0;
        bound->multipliers[a] = (int64_t)bound->trips[a][a][a] * SHARE_UNIT / bound->seats;
    }
    const bool tabled = paths->people <= BOTMOD_TABLED_PEOPLE;
    bound->done = 0;
    bound->needed = tabled ? 1 << paths->people : ROUNDS;
    free(bound->table);
    bound->table = tabled ? malloc((size_t)bound->needed * sizeof *bound->table) : NULL;
    return !tabled || bound->table;
}

void ty_botmod_bound_free(botmod_bound *bound) { free(bound->table); }

/* The first person has to travel with someone, so only their party needs choosing. */
static int best_sharing(const botmod_bound *bound, uint32_t set) {
    const int a = ty_lowest_bit(set);
    const uint32_t others = set & (set - 1);
    int best = bound->trips[a][a][a] + bound->table[others];
    for (uint32_t seconds = bound->seats > 1 ? others : 0; seconds; seconds &= seconds - 1) {
        const int b = ty_lowest_bit(seconds);
        const uint32_t rest = others & ~(1U << b);
        best = ty_min(best, bound->trips[a][b][b] + bound->table[rest]);
        for (uint32_t thirds = bound->seats > 2 ? seconds & (seconds - 1) : 0; thirds;
             thirds &= thirds - 1) {
            const int c = ty_lowest_bit(thirds);
            best = ty_min(best, bound->trips[a][b][c] + bound->table[rest & ~(1U << c)]);
        }
    }
    return best;
}

/* For each person, the party whose multipliers exceed its trip by the most, a head. */
typedef struct chosen_parties {
    int64_t margin[BOTMOD_MAX_PEOPLE];
    uint32_t party[BOTMOD_MAX_PEOPLE];
} chosen_parties;

static void consider_party(const botmod_bound *bound, int a, int b, int c, chosen_parties *best) {
    const uint32_t party = 1U << a | 1U << b | 1U << c;
    const int size = ty_bit_count(party);
    if (size > bound->seats)
        return;
    int64_t margin = (int64_t)bound->trips[a][b][c] * SHARE_UNIT;
    for (uint32_t left = party; left; left &= left - 1)
        margin -= bound->multipliers[ty_lowest_bit(left)];
    margin = (margin - (margin < 0 ? size - 1 : 0)) / size; /* rounded down */
    for (uint32_t left = party; left; left &= left - 1) {
        const int person = ty_lowest_bit(left);
        if (margin < best->margin[person]) {
            best->margin[person] = margin;
            best->party[person] = party;
        }
    }
}

/* A step of Lagrangian relaxation. Any multipliers, with those margins added, are shares that no
 * trip is cheaper than. To raise their sum, whoever is in many of the chosen parties gets a lower
 * multiplier next time. */
static void relax(botmod_bound *bound) {
    const int people = bound->paths->people;
    chosen_parties best = {{0}, {0}};
    for (int a = 0; a < people; a++)
        best.margin[a] = INT64_MAX;
    for (int a = 0; a < people; a++)
        for (int b = a; b < people; b++)
            for (int c = b; c < people; c++)
                consider_party(bound, a, b, c, &best);

    int64_t gain = 0, total = 0;
    int demand[BOTMOD_MAX_PEOPLE] = {0};
    for (int a = 0; a < people; a++) {
        gain += bound->multipliers[a] + best.margin[a] - bound->shares[a];
        total += bound->trips[a][a][a];
        for (uint32_t left = best.party[a]; left; left &= left - 1)
            demand[ty_lowest_bit(left)] += WHOLE_PARTY / ty_bit_count(best.party[a]);
    }
    const int64_t stride = total * SHARE_UNIT / ty_max(1, people) / (24 + 3 * bound->done);
    for (int a = 0; a < people; a++) {
        if (gain > 0)
            bound->shares[a] = bound->multipliers[a] + best.margin[a];
        bound->multipliers[a] += stride * (WHOLE_PARTY - demand[a]) / WHOLE_PARTY;
    }
}

void ty_botmod_bound_work(botmod_bound *bound) {
    const int until =
        ty_min(bound->needed, bound->done + (bound->table ? SETS_A_SLICE : ROUNDS_A_SLICE));
    for (; bound->done < until; bound->done++) {
        if (bound->table)
            bound->table[bound->done] =
                bound->done ? best_sharing(bound, (uint32_t)bound->done) : 0;
        else
            relax(bound);
    }
}

/* Ends the trip under way in the best way. `shares` is the sum of those still waiting. */
static int finish_trip(const botmod_bound *bound, botmod_position at, int64_t shares) {
    const botmod_paths *paths = bound->paths;
    const int later_trips =
        bound->table ? bound->table[at.waiting] : (int)((shares + SHARE_UNIT - 1) / SHARE_UNIT);
    int best = paths->cheapest[at.stop][paths->camp] + ty_max(0, later_trips);
    if (at.stop == paths->camp || at.passengers >= bound->seats)
        return best;
    for (uint32_t left = at.waiting; left; left &= left - 1) {
        const int next = ty_lowest_bit(left);
        best = ty_min(best, paths->cheapest[at.stop][next] +
                                finish_trip(bound, botmod_after_halt(paths, at, next),
                                            shares - bound->shares[next]));
    }
    return best;
}

int ty_botmod_bound_at(const botmod_bound *bound, botmod_position position) {
    int64_t shares = 0;
    for (uint32_t left = bound->table ? 0 : position.waiting; left; left &= left - 1)
        shares += bound->shares[ty_lowest_bit(left)];
    return finish_trip(bound, position, shares);
}
