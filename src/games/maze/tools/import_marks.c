/* Which marks are the start, the guard and the exit. Every way of giving them those roles is scored
 * by their letters, in English and French, and by where they stand; the best must lead clearly. */
#include "games/maze/tools/import.h"

enum { START, GUARD, EXIT, ROLES, MOST_MARKS = 8 };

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

/* The marks that could have a role. The first is NULL, for none, unless the role is given. */
typedef struct choices {
    ty_symbol *marks[MOST_MARKS + 1];
    int count;
} choices;

typedef struct assignment {
    ty_symbol *mark[ROLES];
    int score;
    bool explains_all; /* no mark is left over, or one for each item */
} assignment;

/* How much a symbol's first letter suggests a role. */
static int look_of(const ty_symbol *mark, int role) {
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
        if (letters[i].letter == ty_lower(mark->text[0]))
            return letters[i].points[role];
    return 0;
}

static int score_journey(const maze_guess *guess, const ty_symbol *start, const ty_symbol *guard) {
    const ty_grid *map = guess->map;
    const ty_point from = start->first, to = guard->first;
    const int span = map->width + map->height, distance = ty_distance(from, to);
    int score = FOR_GOING_DOWN_RIGHT * (to.x + to.y - from.x - from.y) / span;
    score += FOR_BEING_FAR * distance / span;
    score += distance <= 1 ? FOR_STARTING_CAUGHT : 0;
    score += from.x + from.y <= 2 ? FOR_FIRST_CORNER : 0;
    if (guess->walled && maze_on_border(map, to) && !maze_on_border(map, from))
        score += FOR_GUARDING_THE_BORDER;
    int64_t first = 0, second = 0;
    if (ty_span_to_int(ty_span_of(start->text), &first) && first >= 0 &&
        ty_span_to_int(ty_span_of(guard->text), &second) && second > first)
        score += FOR_RISING_NUMBERS + (second - 1 == first ? FOR_NEXT_NUMBER : 0);
    return score;
}

/* An exit is beside the guard, or a few steps further from the start than the guard is. */
static int score_exit(const maze_guess *guess, const assignment *tried) {
    const ty_symbol *guard = tried->mark[GUARD], *exit = tried->mark[EXIT];
    if (!guard)
        return FOR_ANY_EXIT - FOR_EXIT_BESIDE_GUARD;
    const int distance = ty_max(ty_distance(guard->first, exit->first), 1);
    const int beyond = guess->steps[ty_grid_index(guess->map, exit->first)] -
                       guess->steps[ty_grid_index(guess->map, guard->first)];
    if (abs(beyond) > 3)
        return FOR_ANY_EXIT;
    return FOR_ANY_EXIT + (distance <= 2 ? FOR_EXIT_BESIDE_GUARD / distance : 0) +
           (tried->mark[START] && distance <= 3 && beyond >= distance ? FOR_EXIT_PAST_GUARD : 0);
}

/* Scores the start and the guard with the exit that suits them best. */
static assignment with_best_exit(const maze_guess *guess, ty_symbol *start, ty_symbol *guard,
                                 const choices *exits, int marks) {
    assignment best = {.score = INT32_MIN / 2};
    for (int i = 0; i < exits->count; i++) {
        assignment tried = {{start, guard, exits->marks[i]}};
        int spare = marks;
        bool is_shared = false;
        for (int role = 0; role < ROLES; role++) {
            const ty_symbol *mark = tried.mark[role];
            is_shared |= mark && mark == tried.mark[(role + 1) % ROLES];
            spare -= mark && mark->meaning == TY_UNKNOWN;
            tried.score += mark ? look_of(mark, role) + (role == EXIT ? 0 : FOR_BEING_MARKED) : 0;
        }
        tried.explains_all = spare == 0 || spare == MAZE_ITEMS;
        tried.score += (tried.explains_all ? FOR_EXPLAINING_ALL : 0) +
                       (start && guard ? score_journey(guess, start, guard) : 0) +
                       (tried.mark[EXIT] ? score_exit(guess, &tried) : 0);
        best = !is_shared && tried.score > best.score ? tried : best;
    }
    return best;
}

static void raise_doubts(maze_guess *guess, const assignment *best, const assignment *rival) {
    const int role = rival->mark[START] != best->mark[START] ? START : GUARD;
    if (best->mark[GUARD] &&
        best->score - rival->score < (best->explains_all ? CLEAR_LEAD : LEAD_WITH_SPARE_MARKS))
        MAZE_DOUBT(guess, "the %s could be %s or %s", role == START ? "start" : "guard",
                   ty_symbol_name(best->mark[role]),
                   rival->mark[role] ? ty_symbol_name(rival->mark[role]) : "unmarked");
    /* A mark that is walled off, yet looks far more like the start, suggests wrong walls. */
    TY_EACH_SYMBOL (mark, guess->table)
        if (best->mark[START]->meaning == TY_UNKNOWN && mark->meaning == TY_UNKNOWN &&
            !maze_reaches(guess, mark->first) &&
            look_of(mark, START) > look_of(best->mark[START], START) + CLEAR_LEAD)
            MAZE_DOUBT(guess, "\"%s\" looks like the start, but is walled off", mark->text);
}

void ty_maze_guess_roles(maze_guess *guess) {
    choices all = {.count = 1}, of[ROLES];
    int found = 0;
    TY_EACH_SYMBOL (mark, guess->table)
        if (mark->meaning == TY_UNKNOWN && maze_reaches(guess, mark->first) && found++ < MOST_MARKS)
            all.marks[all.count++] = mark;
    if (found > MOST_MARKS)
        MAZE_DOUBT(guess, "too many symbols occur just once to tell what each is");
    for (int role = 0; role < ROLES; role++) {
        ty_symbol *given = ty_symbol_meaning(guess->table, MEANS_START + role);
        of[role] = given ? (choices){{given}, 1} : all;
    }
    assignment best = {.score = INT32_MIN / 2}, rival = best;
    for (int i = 0; i < of[START].count; i++) {
        ty_symbol *start = of[START].marks[i];
        ty_grid_flood(guess->map, ".", start ? start->first : ty_at(-1, -1), guess->steps,
                      guess->queue);
        for (int j = 0; j < of[GUARD].count; j++) {
            const assignment tried =
                with_best_exit(guess, start, of[GUARD].marks[j], &of[EXIT], all.count - 1);
            rival = tried.score > best.score ? best : tried.score > rival.score ? tried : rival;
            best = tried.score > best.score ? tried : best;
        }
    }
    if (best.mark[START])
        raise_doubts(guess, &best, &rival);
    for (int role = 0; role < ROLES; role++)
        if (best.mark[role])
            best.mark[role]->meaning = MEANS_START + role;
}
