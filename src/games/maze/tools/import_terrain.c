/* Which symbols are wall and which floor. Any character may be either, so shape decides: floor
 * hangs together and joins the marks, while walls come in pieces and make up the border. What a
 * character usually means can only tip a close call. */
#include <math.h>

#include "games/maze/tools/import.h"

/* Points for a symbol's being the floor. */
enum {
    FOR_ONE_PIECE = 80, /* if all of the floor is connected */
    PER_DOUBLING = 5,   /* lost for each doubling of the number of pieces */
    FOR_CLOSED_BORDER = 40,
    FOR_JOINED_MARKS = 60,
    FOR_LATTICE = 40,
    FOR_A_SPACE = 25,
    FOR_LOOKING_FLAT = 6,
    FOR_LOOKING_SOLID = -12,
    CLEAR_LEAD = 20
};
/* Points for a further symbol's being wall. They were fitted to mazes with such symbols put in. */
enum {
    FOR_REGULARITY = 45,
    FOR_THE_BORDER = 45,
    FOR_PARTING_MARKS = -30,
    FOR_BEING_SCATTERED = -10,
    PER_PIECE_CUT_OFF = -50,
    PER_LOOP = 6,
    PER_RARE_LOOP = 25,
    FOR_A_WALLS_SIGN = 20,
    FOR_AN_ITEMS_SIGN = -30,
    FOR_A_ROLES_LETTER = -15
};
enum { MOST_REGULARITY = 27, MOST_ODD_SYMBOLS = 16, MOST_ITEM_SPOTS = 24, PANEL_DEPTH = 3 };

/* What the floor is like in a guess. */
typedef struct layout {
    int floor, largest; /* its squares, and those of its largest piece */
    int pieces, loops;
    int border; /* the percentage of it that is open */
    bool marks_joined;
} layout;

/* Signs that walls are drawn with: those of ASCII, and Unicode's lines and blocks. */
static bool is_line(const char *text) {
    const uint32_t c = ty_utf8_next(&text, text + strlen(text)), light_shade = 0x2591;
    return c == '-' || c == '|' || (c >= 0x2500 && c <= 0x25A0 && c != light_shade);
}

static bool is_mark(const ty_symbol *symbol) {
    return symbol->count == 1 && symbol->text[0] && !is_line(symbol->text);
}

static bool is_undecided(const ty_symbol *symbol) {
    return symbol->meaning == TY_UNKNOWN && !is_mark(symbol);
}

/* Like things that lie in corridors. */
static bool is_scattered(const ty_symbol *symbol) {
    return symbol->count <= MOST_ITEM_SPOTS && symbol->touching * 5 <= symbol->count * 2;
}

/* Until a symbol is settled, it is taken for wall unless it could be lying in a corridor. */
static bool is_open(const ty_symbol *symbol) {
    if (symbol->meaning != TY_UNKNOWN)
        return symbol->meaning != MEANS_WALL;
    return is_mark(symbol) ||
           (is_scattered(symbol) && symbol->on_border < symbol->count && !is_line(symbol->text));
}

/* Numbers the piece of floor that a square is in. Returns its size, and counts its marks. */
static int fill_piece(maze_guess *guess, int from, layout *shape, int *marks) {
    int size = 1, neighbours = 0;
    guess->queue[0] = from;
    guess->piece[from] = from + 1;
    for (int next = 0; next < size; next++) {
        const ty_point at = ty_grid_point(guess->map, guess->queue[next]);
        shape->border += maze_on_border(guess->map, at);
        *marks += is_mark(ty_symbol_at(guess->table, guess->queue[next]));
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const int square = ty_grid_index(guess->map, ty_beside(at, direction));
            const bool is_floor = ty_grid_tile(guess->map, ty_beside(at, direction)) == MAZE_FLOOR;
            neighbours += is_floor;
            if (is_floor && guess->piece[square] == 0) {
                guess->piece[square] = from + 1;
                guess->queue[size++] = square;
            }
        }
    }
    /* A piece without loops has one link fewer than it has squares. */
    shape->loops += neighbours / 2 - (size - 1);
    return size;
}

/* Draws the guess in hand on the map, and measures it. */
static layout try_guess(maze_guess *guess) {
    ty_grid *map = guess->map;
    for (int square = 0; square < ty_grid_area(map); square++) {
        map->tiles[square] = is_open(ty_symbol_at(guess->table, square)) ? MAZE_FLOOR : MAZE_WALL;
        guess->piece[square] = 0;
    }
    layout shape = {0};
    int all_marks = 0, main_marks = 0, main_size = 0;
    for (int square = 0; square < ty_grid_area(map); square++) {
        if (map->tiles[square] != MAZE_FLOOR || guess->piece[square])
            continue;
        int marks = 0;
        const int size = fill_piece(guess, square, &shape, &marks);
        all_marks += marks;
        /* The maze is where the marks are, even if a piece that is walled off is larger. */
        if (size > marks && ((marks >= 2) == (main_marks >= 2) ? size > main_size : marks >= 2)) {
            guess->main_piece = square + 1;
            main_marks = marks;
            main_size = size;
        }
        shape.largest = ty_max(shape.largest, size);
        shape.floor += size;
        shape.pieces++;
    }
    shape.marks_joined = main_marks >= ty_min(all_marks, 2);
    TY_EACH_SYMBOL (mark, guess->table)
        if (is_mark(mark) && (mark->meaning == MEANS_START || mark->meaning == MEANS_GUARD))
            shape.marks_joined &= maze_reaches(guess, mark->first);
    shape.border = 100 * shape.border / ty_max(2 * (map->width + map->height) - 4, 1);
    return shape;
}

/* In a maze drawn on a lattice, every second square of every second row is floor, and the marks
 * stand on such squares. */
static bool has_mark_on_lattice(const maze_guess *guess) {
    int walls = 0, marks = 0; /* a bit for each of the four lattices */
    for (int square = 0; square < ty_grid_area(guess->map); square++) {
        const ty_point at = ty_grid_point(guess->map, square);
        const int lattice = 1 << (at.y % 2 * 2 + at.x % 2);
        if (guess->map->tiles[square] == MAZE_WALL && !maze_on_border(guess->map, at))
            walls |= lattice;
        if (is_mark(ty_symbol_at(guess->table, square)))
            marks |= lattice;
    }
    return (marks & ~walls) != 0;
}

/* The undecided symbol with the most squares, other than `except`; or NULL. */
static ty_symbol *most_frequent(ty_table *table, const ty_symbol *except) {
    ty_symbol *best = NULL;
    TY_EACH_SYMBOL (symbol, table)
        if (is_undecided(symbol) && symbol != except && (!best || symbol->count > best->count))
            best = symbol;
    return best;
}

/* How well a symbol does as the floor: by shape alone, and in all. */
typedef struct trial {
    ty_symbol *symbol;
    layout shape;
    int shape_points, points;
} trial;

static trial try_as_floor(maze_guess *guess, ty_symbol *symbol) {
    symbol->meaning = MEANS_FLOOR;
    const layout shape = try_guess(guess);
    symbol->meaning = TY_UNKNOWN;
    const int points = FOR_ONE_PIECE * shape.largest / ty_max(shape.floor, 1) +
                       FOR_CLOSED_BORDER * (100 - shape.border) / 100 +
                       FOR_JOINED_MARKS * shape.marks_joined -
                       PER_DOUBLING * (int)log2(ty_max(shape.pieces, 1));
    const char sign = symbol->text[0];
    const int look = FOR_A_SPACE * !sign + FOR_LOOKING_FLAT * ty_is_one_of(sign, "._") +
                     FOR_LOOKING_SOLID * ty_is_one_of(sign, "#WwXx*");
    return (trial){symbol, shape, points, points + look + FOR_LATTICE * has_mark_on_lattice(guess)};
}

/* The floor is one of the two most frequent symbols. */
static void choose_floor(maze_guess *guess, ty_symbol *first, ty_symbol *second) {
    const trial one = try_as_floor(guess, first), other = try_as_floor(guess, second);
    const trial best = other.points > one.points ? other : one,
                rival = other.points > one.points ? one : other;
    best.symbol->meaning = MEANS_FLOOR;
    const char *name = ty_symbol_name(best.symbol);
    const ty_symbol *third = most_frequent(guess->table, rival.symbol);
    if (best.points - rival.points < CLEAR_LEAD ||
        rival.shape_points - best.shape_points > CLEAR_LEAD / 2)
        MAZE_DOUBT(guess, "the floor could be \"%s\" or \"%s\"", name,
                   ty_symbol_name(rival.symbol));
    else if (best.shape.largest * 2 < best.shape.floor || !best.shape.marks_joined)
        MAZE_DOUBT(guess, "the floor seems to be \"%s\", but then it is not connected", name);
    else if (best.shape.border >= 90 && third &&
             !is_scattered(third)) /* round two kinds of floor */
        MAZE_DOUBT(guess, "\"%s\" could be the floor, or the only wall", name);
}

/* How much the map repeats the same few patterns of three by three squares, as a log-likelihood. A
 * hole in a wall and a block in a corridor both make patterns that it otherwise lacks. */
static double regularity(const ty_grid *map) {
    int counts[1 << 9] = {0};
    double total = 0;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const ty_point at = ty_grid_point(map, square);
        int pattern = 0;
        for (int i = 0; i < 9; i++) {
            const ty_point near = ty_at(at.x - 1 + i % 3, at.y - 1 + i / 3);
            pattern = 2 * pattern + (ty_grid_tile(map, near) == MAZE_FLOOR);
        }
        total += log(counts[pattern]++ + 0.5);
    }
    return total;
}

/* Points for being wall, by what people use such a symbol for. */
static int points_by_custom(const ty_symbol *symbol) {
    if (is_scattered(symbol) && ty_is_one_of(symbol->text[0], "iI?$!"))
        return FOR_AN_ITEMS_SIGN;
    if (symbol->count <= 2 && ty_is_one_of(ty_lower(symbol->text[0]), "smdphj@gkafebv"))
        return FOR_A_ROLES_LETTER;
    return ty_is_one_of(symbol->text[0], "#+") || is_line(symbol->text) ? FOR_A_WALLS_SIGN : 0;
}

/* Points for being wall, by trying the symbol as floor and as wall. */
static double points_by_shape(maze_guess *guess, ty_symbol *symbol) {
    symbol->meaning = MEANS_FLOOR;
    const layout open = try_guess(guess);
    const double open_regularity = regularity(guess->map);
    symbol->meaning = MEANS_WALL;
    const layout closed = try_guess(guess);
    if (open.pieces - closed.pieces == symbol->count) /* nothing could ever get there */
        return INFINITY;
    /* A small map has too few patterns to say much. */
    const int most = ty_min(MOST_REGULARITY, ty_grid_area(guess->map) / 9);
    const bool has_few_loops = (closed.loops - 1) * 100 < closed.floor;
    const int links = PER_PIECE_CUT_OFF * (closed.pieces - open.pieces) +
                      (has_few_loops ? PER_RARE_LOOP : PER_LOOP) * (open.loops - closed.loops);
    return fmax(-most, fmin(most, regularity(guess->map) - open_regularity)) * FOR_REGULARITY /
               MOST_REGULARITY +
           links / sqrt(symbol->count) +
           FOR_PARTING_MARKS * (open.marks_joined && !closed.marks_joined) +
           (double)FOR_THE_BORDER * symbol->on_border / symbol->count +
           FOR_BEING_SCATTERED * is_scattered(symbol);
}

/* Settles a symbol that is neither the floor nor the main wall. After a legend, less evidence will
 * do. Ornaments in walls are rarer than items in corridors, so they need more. */
static void settle(maze_guess *guess, ty_symbol *symbol) {
    static const int points_needed[2][2] = {{20, 65}, {15, 20}};
    symbol->meaning = MEANS_WALL;
    if (symbol->on_border == symbol->count && symbol->count * 2 > guess->map->height &&
        ty_is_one_of(symbol->text[0], "\"'[](){},;\\"))
        MAZE_DOUBT(guess, "\"%s\" could be wall, or punctuation round the rows",
                   ty_symbol_name(symbol));
    if ((symbol->on_border == symbol->count && (guess->walled || !is_scattered(symbol))) ||
        (is_line(symbol->text) && symbol->text[0] != '-'))
        return;
    const double points = guess->settled++ < MOST_ODD_SYMBOLS
                              ? points_by_shape(guess, symbol) + points_by_custom(symbol)
                              : 0;
    const bool is_ornament = points > 0 && is_scattered(symbol);
    symbol->meaning = points > 0 ? MEANS_WALL : MEANS_FLOOR;
    if (fabs(points) < points_needed[guess->told][is_ornament])
        MAZE_DOUBT(guess, "\"%s\" could be wall or floor", ty_symbol_name(symbol));
}

/* A status bar fills most of a row at the top or the bottom, and may have an inventory's slots. */
static void wall_off_status_bar(ty_table *table, const ty_symbol *bar) {
    if (table->height <= 3 * PANEL_DEPTH || bar->count * 3 < table->width * 2 ||
        (bar->last.y >= PANEL_DEPTH && bar->first.y < table->height - PANEL_DEPTH))
        return;
    ty_note(table->notes, "\"%s\" looks like a status bar, and became wall", ty_symbol_name(bar));
    const bool has_slots =
        bar->count % table->width > 0 && bar->count % table->width <= table->width - MAZE_ITEMS;
    TY_EACH_SYMBOL (slot, table)
        if (slot == bar || (has_slots && slot->meaning == TY_UNKNOWN &&
                            slot->first.y >= bar->first.y && slot->last.y <= bar->last.y))
            slot->meaning = MEANS_WALL;
}

void ty_maze_guess_terrain(maze_guess *guess) {
    ty_table *table = guess->table;
    const bool has_floor = ty_symbol_meaning(table, MEANS_FLOOR),
               has_wall = ty_symbol_meaning(table, MEANS_WALL);
    guess->told = has_floor && has_wall && table->legend.count > 0;
    int padding = 0;
    for (int y = 0; y < table->height; y++)
        padding += table->width - table->row_lengths[y];
    if (is_undecided(&table->symbols[TY_BLANK]) && table->symbols[TY_BLANK].count == padding &&
        padding * 5 > ty_grid_area(guess->map))
        MAZE_DOUBT(guess, "the rows differ widely in length, so not all may be part of the maze");
    TY_EACH_SYMBOL (symbol, table)
        if (is_undecided(symbol) && symbol->text[0])
            wall_off_status_bar(table, symbol);
        else if (is_undecided(symbol) && symbol->count == padding)
            symbol->meaning = MEANS_WALL; /* blanks that only fill up short rows */
    ty_symbol *next = most_frequent(table, NULL), *second = most_frequent(table, next);
    if (!has_floor && second)
        choose_floor(guess, next, second);
    else if (!has_floor && next)
        next->meaning = MEANS_FLOOR;
    if (!has_wall && (next = most_frequent(table, NULL)) != NULL)
        next->meaning = MEANS_WALL;
    guess->walled = try_guess(guess).border <= 15;
    while ((next = most_frequent(table, NULL)) != NULL)
        settle(guess, next);
    try_guess(guess);
}

static bool is_in_corridor(const maze_guess *guess, const ty_symbol *mark) {
    return mark->meaning == TY_UNKNOWN && maze_reaches(guess, mark->first) &&
           !(guess->walled && mark->on_border);
}

/* Three marks in corridors are the items. A legend may have left out the exit, beside the guard. */
void ty_maze_guess_spare_marks(maze_guess *guess) {
    const ty_symbol *guard = ty_symbol_meaning(guess->table, MEANS_GUARD);
    int items = 0;
    TY_EACH_SYMBOL (mark, guess->table)
        items += is_in_corridor(guess, mark);
    TY_EACH_SYMBOL (mark, guess->table)
        if ((items == MAZE_ITEMS && is_in_corridor(guess, mark)) ||
            (mark->meaning == TY_UNKNOWN && guess->told && guard &&
             ty_distance(mark->first, guard->first) == 1))
            mark->meaning = MEANS_FLOOR;
    for (ty_symbol *mark; (mark = ty_symbol_meaning(guess->table, TY_UNKNOWN)) != NULL;)
        settle(guess, mark);
    try_guess(guess);
}
