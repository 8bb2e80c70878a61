/* Which marks are the start, the guard and the exit. Every casting of the marks is scored by
 * their letters, in English and French, and by where they stand; the best must lead clearly. */
#include <ctype.h>
#include <string.h>

#include "games/maze/tools/import.h"

enum { START, GUARD, EXIT, PARTS, MOST_MARKS = 8, NOBODY = -1 };

/* In points. */
enum {
    CLEAR_LEAD = 10,
    LEAD_WITH_STRANGERS = 20, /* when some marks stay unexplained */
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
    int symbol; /* or NOBODY, for a square that the legend gave */
    ty_point at;
    int look[PARTS];
    int64_t number; /* or -1 */
} mark;

typedef struct stage {
    const maze_guess *guess;
    mark marks[MOST_MARKS + PARTS];
    int count;
    int given[PARTS]; /* the mark that already has the part, or NOBODY */
    int32_t steps[MOST_MARKS + PARTS][MOST_MARKS + PARTS];
} stage;

typedef struct casting {
    int marks[PARTS];
    int score;
} casting;

static void read_letter(mark *found, const char *text) {
    static const struct {
        char letter;
        int look[PARTS];
    } letters[] = {
        {'S', {20, 6, 6}},                                            /* start, sortie */
        {'M', {20, 5, -5}},                                           /* MacGyver, Murdoc */
        {'D', {20, 0, 3}},                                            /* départ, door */
        {'P', {20, -5, 2}},                                           /* player, porte */
        {'H', {20, -10, -5}},                                         /* hero */
        {'J', {15, -5, -5}},                                          /* joueur */
        {'@', {25, -5, -5}},   {'G', {-15, 30, 0}},                   /* guard */
        {'K', {-5, 15, 0}},                                           /* keeper */
        {'A', {3, 12, 5}},                                            /* arrivée */
        {'F', {-10, 15, 8}},                                          /* finish */
        {'E', {4, 12, 10}},                                           /* entrée, end, exit */
        {'B', {4, 10, 0}},                                            /* begin, boss */
        {'V', {0, 10, 0}},                                            /* villain */
        {'X', {6, 3, 4}},      {'$', {0, 7, 4}},    {'O', {0, 0, 5}}, /* out */
        {'N', {-15, -15, -5}},                                        /* needle */
        {'T', {-15, -15, -5}},                                        /* tube */
    };
    for (int i = 0; i < TY_COUNT(letters); i++)
        if (letters[i].letter == toupper((unsigned char)text[0]))
            memcpy(found->look, letters[i].look, sizeof found->look);
    if (!ty_span_to_int(ty_span_of(text), &found->number))
        found->number = -1;
}

static bool in_maze(const maze_guess *guess, ty_point at) {
    return guess->piece[ty_grid_index(&guess->map, at)] == guess->main_piece;
}

static bool gather_marks(stage *scene, maze_guess *guess) {
    const ty_reading *reading = guess->reading;
    bool all = true;
    for (int symbol = 1; symbol < reading->table->symbol_count; symbol++) {
        const ty_symbol *found = &reading->table->symbols[symbol];
        if (reading->meaning_of[symbol] != TY_UNKNOWN || !in_maze(guess, found->first))
            continue;
        if (scene->count == MOST_MARKS) {
            all = false;
            break;
        }
        scene->marks[scene->count] = (mark){symbol, found->first};
        read_letter(&scene->marks[scene->count++], found->text);
    }
    for (int part = 0; part < PARTS; part++) {
        const bool placed = reading->placed[MEANS_START + part];
        scene->given[part] = placed ? scene->count : NOBODY;
        if (placed)
            scene->marks[scene->count++] =
                (mark){NOBODY, reading->squares[MEANS_START + part], .number = -1};
    }
    for (int from = 0; from < scene->count; from++) {
        ty_grid_flood(&guess->map, ".", scene->marks[from].at, guess->steps, guess->queue);
        for (int to = 0; to < scene->count; to++)
            scene->steps[from][to] = guess->steps[ty_grid_index(&guess->map, scene->marks[to].at)];
    }
    return all;
}

static int score_journey(const stage *scene, const mark *start, const mark *guard) {
    const ty_grid *map = &scene->guess->map;
    const int span = map->width + map->height, distance = ty_distance(start->at, guard->at);
    int score =
        FOR_GOING_DOWN_RIGHT * (guard->at.x + guard->at.y - start->at.x - start->at.y) / span;
    score += FOR_BEING_FAR * distance / span;
    if (distance <= 1)
        score += FOR_STARTING_CAUGHT;
    if (start->at.x + start->at.y <= 2)
        score += FOR_FIRST_CORNER;
    if (scene->guess->walled && maze_on_border(map, guard->at) && !maze_on_border(map, start->at))
        score += FOR_GUARDING_THE_BORDER;
    if (start->number >= 0 && guard->number > start->number)
        score += FOR_RISING_NUMBERS + (guard->number - 1 == start->number ? FOR_NEXT_NUMBER : 0);
    return score;
}

static int score_exit(const stage *scene, const int *cast) {
    if (cast[GUARD] == NOBODY)
        return FOR_ANY_EXIT - FOR_EXIT_BESIDE_GUARD;
    const int32_t beyond = scene->steps[cast[GUARD]][cast[EXIT]];
    int score = FOR_ANY_EXIT + (beyond <= 2 ? FOR_EXIT_BESIDE_GUARD / ty_max(beyond, 1) : 0);
    if (cast[START] != NOBODY && beyond <= 3 &&
        scene->steps[cast[START]][cast[GUARD]] + beyond == scene->steps[cast[START]][cast[EXIT]])
        score += FOR_EXIT_PAST_GUARD;
    return score;
}

/* The marks without a part are explained if there are none, or one for each item. */
static bool explains_all(const stage *scene, const int *cast) {
    int spare = scene->count;
    for (int part = 0; part < PARTS; part++)
        spare -= cast[part] != NOBODY;
    return spare == 0 || spare == MAZE_ITEMS;
}

static int score_of(const stage *scene, const int *cast) {
    int score = explains_all(scene, cast) ? FOR_EXPLAINING_ALL : 0;
    for (int part = 0; part < PARTS; part++)
        if (cast[part] != NOBODY)
            score += scene->marks[cast[part]].look[part] + (part == EXIT ? 0 : FOR_BEING_MARKED);
    if (cast[START] != NOBODY && cast[GUARD] != NOBODY)
        score += score_journey(scene, &scene->marks[cast[START]], &scene->marks[cast[GUARD]]);
    return score + (cast[EXIT] == NOBODY ? 0 : score_exit(scene, cast));
}

static bool is_possible(const stage *scene, const int *cast) {
    for (int part = 0; part < PARTS; part++) {
        const int who = cast[part];
        if (scene->given[part] != NOBODY ? who != scene->given[part]
                                         : who != NOBODY && scene->marks[who].symbol == NOBODY)
            return false;
        if (who != NOBODY && who == cast[(part + 1) % PARTS])
            return false;
    }
    return true;
}

/* The best casting, or with `unlike` the best that differs from it in the start or the guard. */
static casting best_casting(const stage *scene, const casting *unlike) {
    const int choices = scene->count + 1;
    casting best = {{NOBODY, NOBODY, NOBODY}, INT32_MIN / 2};
    for (int i = 0; i < choices * choices * choices; i++) {
        casting next = {{i % choices - 1, i / choices % choices - 1, i / choices / choices - 1}};
        if (!is_possible(scene, next.marks) ||
            (unlike && next.marks[START] == unlike->marks[START] &&
             next.marks[GUARD] == unlike->marks[GUARD]))
            continue;
        next.score = score_of(scene, next.marks);
        if (next.score > best.score)
            best = next;
    }
    return best;
}

static const char *name_of(const stage *scene, int who) {
    return who == NOBODY ? "unmarked"
                         : ty_symbol_name(scene->guess->reading->table, scene->marks[who].symbol);
}

static void check_lead(maze_guess *guess, const stage *scene, const casting *best) {
    if (best->marks[START] == NOBODY || best->marks[GUARD] == NOBODY)
        return;
    const casting rival = best_casting(scene, best);
    const int lead = explains_all(scene, best->marks) ? CLEAR_LEAD : LEAD_WITH_STRANGERS;
    const int part = rival.marks[START] != best->marks[START] ? START : GUARD;
    if (best->score - rival.score < lead)
        ty_maze_doubt(guess, "the %s could be %s or %s", part == START ? "start" : "guard",
                      name_of(scene, best->marks[part]), name_of(scene, rival.marks[part]));
}

/* A mark that is walled off, yet looks far more like the start, suggests that the walls are wrong.
 */
static void check_outsiders(maze_guess *guess, const mark *start) {
    const ty_table *table = guess->reading->table;
    for (int symbol = 1; symbol < table->symbol_count; symbol++) {
        if (guess->reading->meaning_of[symbol] != TY_UNKNOWN ||
            in_maze(guess, table->symbols[symbol].first))
            continue;
        mark outsider = {0};
        read_letter(&outsider, table->symbols[symbol].text);
        if (outsider.look[START] > start->look[START] + CLEAR_LEAD)
            ty_maze_doubt(guess, "\"%s\" looks like the start, but is walled off",
                          ty_symbol_name(table, symbol));
    }
}

static void cast_marks(maze_guess *guess) {
    ty_reading *reading = guess->reading;
    stage scene = {.guess = guess};
    if (!gather_marks(&scene, guess))
        ty_maze_doubt(guess, "too many symbols occur just once to tell what each is");
    const casting best = best_casting(&scene, NULL);
    check_lead(guess, &scene, &best);
    if (best.marks[START] != NOBODY && scene.given[START] == NOBODY)
        check_outsiders(guess, &scene.marks[best.marks[START]]);
    for (int part = 0; part < PARTS; part++) {
        if (best.marks[part] == NOBODY || scene.given[part] != NOBODY)
            continue;
        const mark *chosen = &scene.marks[best.marks[part]];
        reading->meaning_of[chosen->symbol] = MEANS_START + part;
        reading->placed[MEANS_START + part] = true;
        reading->squares[MEANS_START + part] = chosen->at;
    }
}

/* A mark without a part could as well be an ornament in a wall: unless there is one for each item,
 * or its letter is one that people use for a place to stand. */
static void check_strangers(maze_guess *guess, const int *strangers, int count) {
    const ty_table *table = guess->reading->table;
    for (int i = 0; i < count && count != MAZE_ITEMS && !guess->told; i++) {
        mark stranger = {0};
        read_letter(&stranger, table->symbols[strangers[i]].text);
        if (ty_max(stranger.look[START], stranger.look[GUARD]) < FOR_BEING_MARKED)
            ty_maze_doubt(guess, "\"%s\" could be wall or floor",
                          ty_symbol_name(table, strangers[i]));
    }
}

void ty_maze_guess_marks(maze_guess *guess) {
    ty_reading *reading = guess->reading;
    if (!reading->placed[MEANS_START] || !reading->placed[MEANS_GUARD])
        cast_marks(guess);
    int strangers[TY_MAX_SYMBOLS], count = 0;
    for (int symbol = 0; symbol < reading->table->symbol_count; symbol++) {
        const ty_point at = reading->table->symbols[symbol].first;
        if (reading->meaning_of[symbol] != TY_UNKNOWN || reading->table->symbols[symbol].count == 0)
            continue;
        const bool in_wall = guess->walled && maze_on_border(&guess->map, at);
        reading->meaning_of[symbol] = in_maze(guess, at) && !in_wall ? MEANS_FLOOR : MEANS_WALL;
        if (reading->meaning_of[symbol] == MEANS_FLOOR)
            strangers[count++] = symbol;
    }
    check_strangers(guess, strangers, count);
}
