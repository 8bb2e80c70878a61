/* Which marks are the start, the guard and the exit. Every way of giving them those roles is scored
 * by their letters, in English and French, and by where they stand; the best must lead clearly. */
#include "games/maze/tools/import.h"

enum { START, GUARD, EXIT, ROLES, MOST_MARKS = 8, NO_MARK = -1 };

/* In points. */
enum {
    CLEAR_LEAD = 10,
    LEAD_WITH_SPARE_MARKS = 20,
    FOR_BEING_MARKED = 7,
    FOR_GOING_DOWN_RIGHT = 20,
    FOR_BEING_FAR = 10,
    FOR_FIRST_CORNER = 10,
    FOR_GUARDING_THE_BORDER = 10,
    FOR_RISING_NUMBERS = 15,
    FOR_NEXT_NUMBER = 8,
    FOR_STARTING_CAUGHT = -40,
    FOR_ANY_EXIT = -15,
    FOR_EXIT_BESIDE_GUARD = 25,
    FOR_EXIT_PAST_GUARD = 12,
    FOR_EXPLAINING_ALL = 10
};

typedef struct mark {
    int symbol; /* TY_BLANK for a square that is already known */
    ty_point at;
    int32_t steps_to[MOST_MARKS + ROLES];
} mark;

typedef struct marks {
    const maze_guess *guess;
    mark list[MOST_MARKS + ROLES];
    int count;
    int given[ROLES]; /* the mark that already has the role, or NO_MARK */
} marks;

typedef struct assignment {
    int mark_of[ROLES];
    int score;
    bool explains_all; /* no mark is left over, or one for each item */
} assignment;

/* How much a symbol's first letter suggests a role. */
static int look_of(const maze_guess *guess, int symbol, int role) {
    static const struct {
        char letter;
        int points[ROLES];
    } letters[] = {
        {'s', {20, 6, 6}},     /* start, sortie */
        {'m', {20, 5, -5}},    /* MacGyver, Murdoc */
        {'d', {20, 0, 3}},     /* départ, door */
        {'p', {20, -5, 2}},    /* player, porte */
        {'h', {20, -10, -5}},  /* hero */
        {'j', {15, -5, -5}},   /* joueur */
        {'@', {25, -5, -5}},   /* as in Rogue */
        {'g', {-15, 30, 0}},   /* guard */
        {'k', {-5, 15, 0}},    /* keeper */
        {'a', {3, 12, 5}},     /* arrivée */
        {'f', {-10, 15, 8}},   /* finish */
        {'e', {4, 12, 10}},    /* entrée, end, exit */
        {'b', {4, 10, 0}},     /* begin, boss */
        {'v', {0, 10, 0}},     /* villain */
        {'x', {6, 3, 4}},      /* the spot */
        {'$', {0, 7, 4}},      /* the prize */
        {'o', {0, 0, 5}},      /* out */
        {'i', {0, -15, -40}},  /* item */
        {'n', {-15, -15, -5}}, /* needle */
        {'t', {-15, -15, -5}}, /* tube */
    };
    for (int i = 0; i < TY_COUNT(letters); i++)
        if (letters[i].letter == ty_lower(guess->table->symbols[symbol].text[0]))
            return letters[i].points[role];
    return 0;
}

static void gather_marks(marks *all, maze_guess *guess) {
    const ty_reading *reading = guess->reading;
    int found = 0;
    for (int symbol = 1; symbol < guess->table->symbol_count; symbol++) {
        const ty_point at = guess->table->symbols[symbol].first;
        if (ty_is_unknown(reading, symbol) && maze_reaches(guess, at) && found++ < MOST_MARKS)
            all->list[all->count++] = (mark){symbol, at};
    }
    if (found > MOST_MARKS)
        MAZE_DOUBT(guess, "too many symbols occur just once to tell what each is");
    for (int role = 0; role < ROLES; role++) {
        all->given[role] = reading->placed[MEANS_START + role] ? all->count : NO_MARK;
        if (all->given[role] != NO_MARK)
            all->list[all->count++] = (mark){TY_BLANK, reading->squares[MEANS_START + role]};
    }
    for (mark *from = all->list; from < all->list + all->count; from++) {
        ty_grid_flood(guess->map, ".", from->at, guess->steps, guess->queue);
        for (int to = 0; to < all->count; to++)
            from->steps_to[to] = guess->steps[ty_grid_index(guess->map, all->list[to].at)];
    }
}

static int score_journey(const maze_guess *guess, const mark *start, const mark *guard) {
    const ty_grid *map = guess->map;
    const int span = map->width + map->height, distance = ty_distance(start->at, guard->at);
    int score =
        FOR_GOING_DOWN_RIGHT * (guard->at.x + guard->at.y - start->at.x - start->at.y) / span;
    score += FOR_BEING_FAR * distance / span;
    score += distance <= 1 ? FOR_STARTING_CAUGHT : 0;
    score += start->at.x + start->at.y <= 2 ? FOR_FIRST_CORNER : 0;
    if (guess->walled && maze_on_border(map, guard->at) && !maze_on_border(map, start->at))
        score += FOR_GUARDING_THE_BORDER;
    int64_t from = 0, to = 0;
    if (ty_span_to_int(ty_span_of(guess->table->symbols[start->symbol].text), &from) && from >= 0 &&
        ty_span_to_int(ty_span_of(guess->table->symbols[guard->symbol].text), &to) && to > from)
        score += FOR_RISING_NUMBERS + (to - 1 == from ? FOR_NEXT_NUMBER : 0);
    return score;
}

static int score_exit(const marks *all, int start, int guard, int exit) {
    if (guard == NO_MARK)
        return FOR_ANY_EXIT - FOR_EXIT_BESIDE_GUARD;
    const int32_t beyond = all->list[guard].steps_to[exit];
    const bool is_past =
        start != NO_MARK && beyond <= 3 &&
        all->list[start].steps_to[guard] + beyond == all->list[start].steps_to[exit];
    return FOR_ANY_EXIT + (beyond <= 2 ? FOR_EXIT_BESIDE_GUARD / ty_max(beyond, 1) : 0) +
           (is_past ? FOR_EXIT_PAST_GUARD : 0);
}

/* False if a mark would have two roles, or one that is given would change. */
static bool score_assignment(const marks *all, assignment *tried) {
    const int *of = tried->mark_of;
    int spare = all->count;
    for (int role = 0; role < ROLES; role++) {
        if (of[role] == NO_MARK && all->given[role] == NO_MARK)
            continue;
        if (of[role] == NO_MARK || of[role] == of[(role + 1) % ROLES] ||
            (of[role] != all->given[role] &&
             (all->given[role] != NO_MARK || all->list[of[role]].symbol == TY_BLANK)))
            return false;
        tried->score += look_of(all->guess, all->list[of[role]].symbol, role) +
                        (role == EXIT ? 0 : FOR_BEING_MARKED);
        spare--;
    }
    tried->explains_all = spare == 0 || spare == MAZE_ITEMS;
    tried->score += tried->explains_all ? FOR_EXPLAINING_ALL : 0;
    if (of[START] != NO_MARK && of[GUARD] != NO_MARK)
        tried->score += score_journey(all->guess, &all->list[of[START]], &all->list[of[GUARD]]);
    if (of[EXIT] != NO_MARK)
        tried->score += score_exit(all, of[START], of[GUARD], of[EXIT]);
    return true;
}

/* The best, or with `unlike` the best that differs from it in the start or the guard. */
static assignment best_assignment(const marks *all, const assignment *unlike) {
    assignment best = {{NO_MARK, NO_MARK, NO_MARK}, INT32_MIN / 2};
    for (int exit = NO_MARK; exit < all->count; exit++)
        for (int guard = NO_MARK; guard < all->count; guard++)
            for (int start = NO_MARK; start < all->count; start++) {
                assignment tried = {{start, guard, exit}};
                const bool differs =
                    !unlike || start != unlike->mark_of[START] || guard != unlike->mark_of[GUARD];
                if (differs && score_assignment(all, &tried) && tried.score > best.score)
                    best = tried;
            }
    return best;
}

static void raise_doubts(maze_guess *guess, const marks *all, const assignment *best) {
    const ty_table *table = guess->table;
    const assignment rival = best_assignment(all, best);
    const int role = rival.mark_of[START] != best->mark_of[START] ? START : GUARD,
              other = rival.mark_of[role];
    if (best->mark_of[GUARD] != NO_MARK &&
        best->score - rival.score < (best->explains_all ? CLEAR_LEAD : LEAD_WITH_SPARE_MARKS))
        MAZE_DOUBT(guess, "the %s could be %s or %s", role == START ? "start" : "guard",
                   ty_symbol_name(table, all->list[best->mark_of[role]].symbol),
                   other == NO_MARK ? "unmarked" : ty_symbol_name(table, all->list[other].symbol));
    /* A mark that is walled off, yet looks far more like the start, suggests wrong walls. */
    const int look = look_of(guess, all->list[best->mark_of[START]].symbol, START);
    for (int symbol = 1; symbol < table->symbol_count && all->given[START] == NO_MARK; symbol++)
        if (ty_is_unknown(guess->reading, symbol) &&
            !maze_reaches(guess, table->symbols[symbol].first) &&
            look_of(guess, symbol, START) > look + CLEAR_LEAD)
            MAZE_DOUBT(guess, "\"%s\" looks like the start, but is walled off",
                       ty_symbol_name(table, symbol));
}

static void assign_roles(maze_guess *guess) {
    marks all = {.guess = guess};
    gather_marks(&all, guess);
    const assignment best = best_assignment(&all, NULL);
    if (best.mark_of[START] != NO_MARK)
        raise_doubts(guess, &all, &best);
    for (int role = 0; role < ROLES; role++)
        if (best.mark_of[role] != all.given[role]) {
            guess->meaning_of[all.list[best.mark_of[role]].symbol] = MEANS_START + role;
            ty_reading_place(guess->reading, MEANS_START + role, all.list[best.mark_of[role]].at);
        }
}

void ty_maze_guess_marks(maze_guess *guess) {
    if (!guess->reading->placed[MEANS_START] || !guess->reading->placed[MEANS_GUARD])
        assign_roles(guess);
    int spare[TY_MAX_SYMBOLS], count = 0;
    for (int symbol = 0; symbol < guess->table->symbol_count; symbol++) {
        const ty_point at = guess->table->symbols[symbol].first;
        if (!ty_is_unknown(guess->reading, symbol))
            continue;
        const int piece = guess->piece[ty_grid_index(guess->map, at)];
        const bool is_floor = (piece == guess->main_piece || piece == guess->largest_piece) &&
                              !(guess->walled && maze_on_border(guess->map, at));
        guess->meaning_of[symbol] = is_floor ? MEANS_FLOOR : MEANS_WALL;
        if (is_floor)
            spare[count++] = symbol;
    }
    /* A spare mark could as well be an ornament in a wall: unless there is one for each item, or
     * its letter is one that people use for a place to stand. */
    for (int i = 0; i < count && count != MAZE_ITEMS && !guess->told; i++)
        if (ty_max(look_of(guess, spare[i], START), look_of(guess, spare[i], GUARD)) <
            FOR_BEING_MARKED)
            MAZE_DOUBT(guess, "\"%s\" could be wall or floor",
                       ty_symbol_name(guess->table, spare[i]));
}
