/* Which symbols are wall and which floor. Any character may be either, so shape decides: floor
 * hangs together and joins the marks, while walls come in pieces and make up the border. What a
 * character usually means can only tip a close call, or cast doubt on one. */
#include "games/maze/tools/import.h"

enum { FOR_LATTICE = 40, CLEAR_LEAD = 20 }; /* in points, like a layout's score */
enum { MOST_CANDIDATES = 4, MOST_ODD_SYMBOLS = 16, MOST_ITEM_SPOTS = 24, PANEL_DEPTH = 3 };

/* Where one symbol lies. */
typedef struct spread {
    int on_border, touching; /* squares, and pairs of them side by side */
    int left, right, bottom; /* its outermost squares */
    bool is_scattered;       /* like things that lie in corridors */
} spread;

/* How much a symbol looks like a wall, in points. */
static int wall_look(const char *text) {
    static const struct {
        const char *characters;
        int points;
    } looks[] = {{"#", 15}, {"Ww", 12}, {"Xx+|=*", 8},   {"Mm", 4},
                 {"1", 2},  {"0", -2},  {".FfPpCc", -5}, {"_", -8}};
    for (int i = 0; text[0] && i < TY_COUNT(looks); i++)
        if (strchr(looks[i].characters, text[0]) && (!text[1] || text[1] == text[0]))
            return looks[i].points;
    return !text[0] ? -25 : ty_maze_is_line_drawing(text) ? 20 : 0;
}

static void find_spreads(const maze_guess *guess, spread *of) {
    const ty_table *table = guess->table;
    for (int square = 0; square < ty_grid_area(guess->map); square++) {
        const int symbol = table->cells[square], count = table->symbols[symbol].count;
        const ty_point at = ty_grid_point(guess->map, square);
        spread *entry = &of[symbol];
        entry->on_border += maze_on_border(guess->map, at);
        entry->touching += (at.x > 0 && table->cells[square - 1] == symbol) +
                           (at.y > 0 && table->cells[square - table->width] == symbol);
        entry->left = ty_same(at, table->symbols[symbol].first) ? at.x : ty_min(entry->left, at.x);
        entry->right = ty_max(entry->right, at.x);
        entry->bottom = at.y;
        entry->is_scattered = count <= MOST_ITEM_SPOTS && entry->touching * 5 <= count * 2;
    }
}

/* The undecided symbols that are frequent enough to be the floor, the most frequent first. */
typedef struct candidates {
    int symbols[MOST_CANDIDATES], count;
    int undecided; /* in all */
} candidates;

static candidates list_candidates(const maze_guess *guess) {
    const ty_symbol *symbols = guess->table->symbols;
    candidates list = {0};
    for (int symbol = 0; symbol < guess->table->symbol_count; symbol++) {
        int place = 0;
        for (int other = 0; other < guess->table->symbol_count; other++)
            place += ty_maze_is_undecided(guess, other) &&
                     symbols[other].count + (other < symbol) > symbols[symbol].count;
        list.undecided += ty_maze_is_undecided(guess, symbol);
        if (ty_maze_is_undecided(guess, symbol) && place < MOST_CANDIDATES &&
            (place < 2 || symbols[symbol].count * 10 >= ty_grid_area(guess->map))) {
            list.symbols[place] = symbol;
            list.count++;
        }
    }
    return list;
}

/* Tries one candidate as the floor or, with `as_wall`, all of the others. Scattered symbols are
 * probably things lying in corridors, which they mustn't cut. */
static maze_layout try_candidate(maze_guess *guess, const spread *of, const candidates *list,
                                 int index, bool as_wall) {
    bool open[TY_MAX_SYMBOLS];
    for (int symbol = 0; symbol < TY_MAX_SYMBOLS; symbol++)
        open[symbol] =
            of[symbol].is_scattered && of[symbol].on_border < guess->table->symbols[symbol].count;
    for (int i = 0; i < list->count; i++)
        open[list->symbols[i]] = (i == index) != as_wall;
    return ty_maze_try_floor(guess, open);
}

static void choose_floor(maze_guess *guess, const spread *of) {
    const candidates list = list_candidates(guess);
    maze_layout shapes[MOST_CANDIDATES] = {0};
    int totals[MOST_CANDIDATES] = {0}, best = 0, wall = -1, rival = -1;
    for (int i = 0; i < list.count; i++) {
        shapes[i] = try_candidate(guess, of, &list, i, false);
        totals[i] = shapes[i].score - wall_look(guess->table->symbols[list.symbols[i]].text);
        totals[i] += ty_maze_has_mark_on_lattice(guess) ? FOR_LATTICE : 0;
        best = totals[i] > totals[best] ? i : best;
    }
    /* Two kinds of floor leave each in shreds, and then all but one candidate do clearly better. */
    for (int i = 0, to_beat = shapes[best].score + CLEAR_LEAD; list.count > 2 && i < list.count;
         i++) {
        const int score = try_candidate(guess, of, &list, i, true).score;
        wall = score > to_beat ? i : wall;
        to_beat = ty_max(to_beat, score);
    }
    for (int i = list.count - 1; i >= 0; i--) {
        if (wall >= 0 || i == best)
            guess->meaning_of[list.symbols[i]] = i == wall ? MEANS_WALL : MEANS_FLOOR;
        else if (totals[best] - totals[i] < CLEAR_LEAD ||
                 shapes[i].score - shapes[best].score > CLEAR_LEAD / 2)
            rival = list.symbols[i];
    }
    const char *name = ty_symbol_name(guess->table, list.symbols[best]);
    if (wall >= 0)
        MAZE_DOUBT(guess, "there seem to be several kinds of floor");
    else if (rival >= 0)
        MAZE_DOUBT(guess, "the floor could be \"%s\" or \"%s\"", name,
                   ty_symbol_name(guess->table, rival));
    else if (list.count > 1 && (shapes[best].share < 50 || !shapes[best].marks_joined))
        MAZE_DOUBT(guess, "the floor seems to be \"%s\", but then it is not connected", name);
    else if (shapes[best].border >= 90 && list.undecided > 2) /* it may ring two kinds of floor */
        MAZE_DOUBT(guess, "\"%s\" could be the floor, or the only wall", name);
}

/* The main wall is the most frequent symbol that is left, unless another makes up the border. */
static void choose_main_wall(maze_guess *guess, const spread *of) {
    const candidates list = list_candidates(guess);
    int best = list.symbols[0];
    for (int i = 1; i < list.count; i++) {
        const int symbol = list.symbols[i];
        if (of[symbol].on_border > 2 * of[best].on_border &&
            of[symbol].on_border < guess->table->symbols[symbol].count)
            best = symbol;
    }
    if (list.count > 0)
        guess->meaning_of[best] = MEANS_WALL;
}

/* An inventory's slots are marks side by side in a status bar, which a start and a guard aren't. */
static void wall_off_slots(maze_guess *guess, int row) {
    int slots[TY_MAX_SYMBOLS], count = 0;
    for (int symbol = 0; symbol < guess->table->symbol_count; symbol++)
        if (ty_maze_is_mark(guess, symbol) && guess->table->symbols[symbol].first.y == row)
            slots[count++] = symbol;
    for (int i = 0; count >= MAZE_ITEMS && i < count; i++)
        if (ty_is_unknown(guess->reading, slots[i]))
            guess->meaning_of[slots[i]] = MEANS_WALL;
}

/* Blanks that only fill up short rows are wall, and so is a status bar along one side. */
static void wall_off_margins(maze_guess *guess, const spread *of) {
    const ty_table *table = guess->table;
    int padding = 0;
    for (int y = 0; y < table->height; y++)
        padding += table->width - table->row_lengths[y];
    if (ty_is_unknown(guess->reading, TY_BLANK) && padding == table->symbols[TY_BLANK].count)
        guess->meaning_of[TY_BLANK] = MEANS_WALL;
    for (int symbol = 1; symbol < table->symbol_count; symbol++) {
        const int count = table->symbols[symbol].count, top = table->symbols[symbol].first.y;
        const bool across = of[symbol].bottom < PANEL_DEPTH || top >= table->height - PANEL_DEPTH;
        const bool down =
            of[symbol].right < PANEL_DEPTH || of[symbol].left >= table->width - PANEL_DEPTH;
        if (!ty_maze_is_undecided(guess, symbol) ||
            ty_min(table->width, table->height) <= 3 * PANEL_DEPTH ||
            !((across && count * 3 >= table->width * 2) ||
              (down && count * 3 >= table->height * 2)))
            continue;
        guess->meaning_of[symbol] = MEANS_WALL;
        if (top == table->height - 1 || of[symbol].bottom < PANEL_DEPTH)
            wall_off_slots(guess, top);
        ty_note(guess->reading->notes, "\"%s\" looks like a status bar, and became wall",
                ty_symbol_name(table, symbol));
    }
}

/* Items lie in corridors. A symbol is rather part of the walls if, as floor, it would open a closed
 * border, or if most of its squares would add a loop to a maze that has few. */
static bool makes_holes(maze_layout with, maze_layout without, int count) {
    const bool has_few_loops = without.loops * 12 < without.floor;
    return (without.border <= 5 && with.border > without.border) ||
           (has_few_loops && count >= 3 && (with.loops - without.loops) * 10 >= count * 7);
}

/* Decides on a symbol that is neither the floor nor the main wall: more wall, a decoration or
 * items. Returns whether that is sure. */
static bool decide_extra(maze_guess *guess, const spread *where, int symbol, maze_layout without) {
    const ty_symbol *found = &guess->table->symbols[symbol];
    const int look = wall_look(found->text);
    bool open[TY_MAX_SYMBOLS] = {0};
    open[symbol] = true;
    const maze_layout with = ty_maze_try_floor(guess, open);
    guess->meaning_of[symbol] = MEANS_WALL;
    if (where->on_border == found->count)
        return (guess->walled || !where->is_scattered) && (found->count >= 3 || look > 0);
    if (ty_maze_is_line_drawing(found->text))
        return true;
    const bool is_item =
        where->is_scattered && strlen(found->text) == 1 && strchr("iI?$!", found->text[0]);
    /* The way to the guard or to most of the maze proves it floor; a pocket may be walled off. */
    const bool joins_rest = with.is_in_largest && !without.is_in_largest &&
                            (with.loops - without.loops) * 2 < found->count;
    const bool is_needed = (with.marks_joined && !without.marks_joined) || joins_rest;
    const bool is_whole = without.share >= 90 && without.marks_joined;
    if (!is_item && !is_needed &&
        (look > 0 || makes_holes(with, without, found->count) ||
         (!where->is_scattered && (is_whole || with.share < without.share + 10))))
        return is_whole && !where->is_scattered && (look > 0 || found->text[0] == '-');
    guess->meaning_of[symbol] = MEANS_FLOOR;
    return is_item || (is_needed && where->is_scattered && with.share >= 90);
}

static void decide_extras(maze_guess *guess, const spread *of) {
    const maze_layout without = ty_maze_try_floor(guess, (bool[TY_MAX_SYMBOLS]){0});
    guess->walled = try_candidate(guess, of, &(candidates){0}, 0, false).border <= 15;
    bool touches_floor[TY_MAX_SYMBOLS] = {0};
    for (int square = 0; square < ty_grid_area(guess->map); square++)
        for (int direction = 0; direction < TY_DIRECTIONS; direction++)
            touches_floor[guess->table->cells[square]] |=
                maze_reaches(guess, ty_beside(ty_grid_point(guess->map, square), direction));
    for (int symbol = 0, tried = 0; symbol < guess->table->symbol_count; symbol++) {
        if (!ty_maze_is_undecided(guess, symbol))
            continue;
        bool is_sure = !touches_floor[symbol] && without.share >= 80;
        if (!is_sure && tried++ < MOST_ODD_SYMBOLS)
            is_sure = decide_extra(guess, &of[symbol], symbol, without);
        else
            guess->meaning_of[symbol] = MEANS_WALL;
        if (!is_sure && !guess->told)
            MAZE_DOUBT(guess, "\"%s\" could be wall or floor",
                       ty_symbol_name(guess->table, symbol));
    }
}

void ty_maze_guess_terrain(maze_guess *guess) {
    bool given[TY_MAX_MEANINGS] = {0};
    for (int symbol = 0; symbol < guess->table->symbol_count; symbol++)
        if (guess->meaning_of[symbol] != TY_UNKNOWN && guess->table->symbols[symbol].count > 0)
            given[guess->meaning_of[symbol]] = true;
    guess->told = given[MEANS_FLOOR] && given[MEANS_WALL] && guess->reading->has_legend;
    spread of[TY_MAX_SYMBOLS] = {0};
    find_spreads(guess, of);
    wall_off_margins(guess, of);
    if (!given[MEANS_FLOOR])
        choose_floor(guess, of);
    if (!given[MEANS_WALL])
        choose_main_wall(guess, of);
    decide_extras(guess, of);
    ty_maze_try_floor(guess, (bool[TY_MAX_SYMBOLS]){0});
}
