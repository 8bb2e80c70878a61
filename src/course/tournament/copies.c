#include "course/tournament/copies.h"

#include <stdlib.h>

enum {
    FEWEST_MOVES = 10, /* fewer could well be alike by chance */
    LIKE_MOVES_PERCENT = 90,
    LIKE_SOURCE_PERCENT = 70,
    PADDED_SOURCE_PERCENT = 30, /* is enough where every move is equal too */
    LARGEST_RING =
        3, /* so many may share something, however small the class, and still stand out */
    MOST_FLAGS = 5,
    DECISIONS = TY_TRIAL_STEPS * TY_MAX_SEATS
};

static const uint8_t *codes_of(const ty_answers *answers) {
    return (const uint8_t *)answers->codes;
}

int ty_share_of_moves(const ty_answers *answers, const ty_answers built_in[2]) {
    const uint8_t *own = codes_of(answers), *first = codes_of(&built_in[0]),
                  *second = codes_of(&built_in[1]);
    int equal = 0, different = 0;
    for (int i = 0; i < DECISIONS; i++) {
        const bool agrees = own[i] == first[i] || own[i] == second[i];
        equal += agrees && own[i] != 0;
        different += !agrees;
    }
    return equal >= FEWEST_MOVES ? 100 * equal / (equal + different) : 0;
}

/* The answers that show nothing when two bots share them, for each decision that anyone made. */
typedef struct background {
    int count;
    struct decision {
        int index;
        uint8_t starters, most_common;
    } decisions[DECISIONS];
} background;

static void survey(background *usual, const ty_suspect *suspects, int count, int crowd,
                   const ty_answers *starter) {
    for (int i = 0; i < DECISIONS; i++) {
        int votes[UINT8_MAX + 1] = {0};
        struct decision decision = {i, codes_of(starter)[i]};
        for (const ty_suspect *one = suspects; one < suspects + count; one++) {
            const uint8_t code = codes_of(&one->answers)[i];
            if (++votes[code] > crowd)
                decision.most_common = code;
        }
        if (votes[0] < count)
            usual->decisions[usual->count++] = decision;
    }
}

/* The percentage of unusual moves that two bots share, or 0 if that is too little to mean much. */
static int shared_moves(const ty_suspect *a, const ty_suspect *b, const background *usual) {
    const uint8_t *first = codes_of(&a->answers), *second = codes_of(&b->answers);
    const int most_different = usual->count * (100 - LIKE_MOVES_PERCENT) / 100;
    int equal = 0, different = 0;
    for (int i = 0; i < usual->count && different <= most_different; i++) {
        const struct decision *at = &usual->decisions[i];
        const uint8_t code = first[at->index];
        if (code != second[at->index])
            different++;
        else if (code != 0 && code != at->starters && code != at->most_common)
            equal++;
    }
    const int percent = equal >= FEWEST_MOVES ? 100 * equal / (equal + different) : 0;
    return percent >= LIKE_MOVES_PERCENT ? percent : 0;
}

TY_PRINTF(2, 3) static void add_flag(ty_suspect *one, const char *format, ...) {
    if (++one->flag_count > MOST_FLAGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    ty_text_add(&one->flags, one->flag_count > 1 ? "; " : "");
    ty_text_vprintf(&one->flags, format, arguments);
    va_end(arguments);
}

static void flag_pair(ty_suspect *one, const ty_suspect *other, int moves, int source) {
    if (one->hash[0] && strcmp(one->hash, other->hash) == 0)
        add_flag(one, "has the same files as %s", other->name);
    else if (one->is_starter && other->is_starter)
        add_flag(one, "so is %s", other->name);
    else if (moves == 100)
        add_flag(one, "plays move for move like %s", other->name);
    else if (moves && source)
        add_flag(one, "shares %d%% of its moves and %d%% of its code with %s", moves, source,
                 other->name);
    else if (moves || source)
        add_flag(one, "shares %d%% of its %s with %s", moves + source, moves ? "moves" : "code",
                 other->name);
}

static bool makes_moves(const ty_suspect *one) {
    int moves = 0;
    for (int i = 0; i < DECISIONS; i++)
        moves += codes_of(&one->answers)[i] != 0;
    return moves >= FEWEST_MOVES;
}

static void flag_alone(ty_suspect *one) {
    one->makes_moves = makes_moves(one);
    one->is_starter = one->is_starter && one->makes_moves && !one->built_in && !one->calls_built_in;
    if (one->built_in)
        add_flag(one, "plays like the built-in %s", one->built_in);
    else if (one->calls_built_in)
        add_flag(one, "asks a built-in bot for moves");
    else if (one->is_starter)
        add_flag(one, "is the starter, with next to no change");
}

static void compare(ty_suspect *a, ty_suspect *b, const background *usual) {
    const bool has_cause = (a->solves && b->solves) || (a->built_in && a->built_in == b->built_in);
    const bool never_differ =
        !has_cause && memcmp(&a->answers, &b->answers, sizeof a->answers) == 0 && a->makes_moves;
    const int moves = has_cause ? 0 : shared_moves(a, b, usual);
    const int source = ty_sketch_overlap(
        a->sketch, b->sketch, never_differ ? PADDED_SOURCE_PERCENT : LIKE_SOURCE_PERCENT);
    flag_pair(a, b, moves, source);
    flag_pair(b, a, moves, source);
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(ty_suspect *const *)a)->name, (*(ty_suspect *const *)b)->name);
}

bool ty_flag_copies(ty_suspect *suspects, ty_sketch *sketches, int count,
                    const ty_answers *starter) {
    /* What most of the class has came from the teacher, or is the obvious thing to do. */
    const int crowd = count / 2 > LARGEST_RING ? count / 2 : LARGEST_RING;
    background *usual = calloc(1, sizeof *usual);
    ty_suspect **sorted = calloc(count, sizeof(ty_suspect *));
    const bool ok = usual && sorted && ty_sketches_drop_shared(sketches, count, crowd);
    for (int i = 0; ok && i < count; i++) {
        sorted[i] = &suspects[i];
        suspects[i].sketch = &sketches[i];
        flag_alone(&suspects[i]);
    }
    if (ok) {
        survey(usual, suspects, count, crowd, starter);
        qsort(sorted, count, sizeof(ty_suspect *), by_name);
    }
    for (int i = 0; ok && i < count; i++) {
        for (int j = i + 1; j < count; j++)
            compare(sorted[i], sorted[j], usual);
        if (sorted[i]->flag_count > MOST_FLAGS)
            ty_text_printf(&sorted[i]->flags, "; and is like %d more",
                           sorted[i]->flag_count - MOST_FLAGS);
    }
    free(sorted);
    free(usual);
    return ok;
}
