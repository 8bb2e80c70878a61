/* Which symbols are wall and which floor. Any character may be either, so shape decides: floor
 * hangs together and joins the marks, while walls come in pieces and make up the border. What a
 * character usually means can only tip a close call, or cast doubt on one. */
#include "games/maze/tools/import.h"

/* In points. */
enum {
    FOR_ONE_PIECE = 80, /* if all of the floor is connected */
    PER_DOUBLING = 5,   /* lost for each doubling of the number of pieces */
    FOR_CLOSED_BORDER = 40,
    FOR_JOINED_MARKS = 60,
    FOR_LATTICE = 40,
    CLEAR_LEAD = 20
};
enum { MOST_CANDIDATES = 4, MOST_ODD_SYMBOLS = 16, MOST_ITEM_SPOTS = 24, PANEL_DEPTH = 3 };
enum { LARGEST_POCKET = 3 }; /* squares of floor that a maze's author may have walled off */

/* What the floor is like in a guess. */
typedef struct layout {
    int floor, pieces, loops;
    int largest, reached; /* the squares in the largest piece, and in the main one */
    int share, border;    /* percentages: of the floor in the largest, and of the border open */
    bool marks_joined;
    int score;
} layout;

static bool is_line_drawing(const char *text) {
    const uint32_t codepoint = ty_utf8_next(&text, text + strlen(text)), light_shade = 0x2591;
    return codepoint >= 0x2500 && codepoint <= 0x25A0 && codepoint != light_shade;
}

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
    return !text[0] ? -25 : is_line_drawing(text) ? 20 : 0;
}

static bool is_mark(const ty_symbol *symbol) {
    return symbol->count == 1 && symbol->text[0] && !is_line_drawing(symbol->text);
}

static bool is_undecided(const ty_symbol *symbol) {
    return ty_is_unknown(symbol) && !is_mark(symbol);
}

/* Like things that lie in corridors. */
static bool is_scattered(const ty_symbol *symbol) {
    return symbol->count <= MOST_ITEM_SPOTS && symbol->touching * 5 <= symbol->count * 2;
}

/* Numbers the piece of floor that a square is in, and leaves its squares in the queue. */
static int fill_piece(maze_guess *guess, int from, layout *shape) {
    int size = 1, neighbours = 0;
    guess->queue[0] = from;
    guess->piece[from] = from + 1;
    for (int next = 0; next < size; next++) {
        const ty_point at = ty_grid_point(guess->map, guess->queue[next]);
        shape->border += maze_on_border(guess->map, at);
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

/* The maze is where the marks are, even if a piece that is walled off is larger. */
static layout find_pieces(maze_guess *guess) {
    layout shape = {0};
    int all_marks = 0, main_marks = 0;
    for (int square = 0; square < ty_grid_area(guess->map); square++) {
        if (guess->map->tiles[square] != MAZE_FLOOR || guess->piece[square])
            continue;
        const int size = fill_piece(guess, square, &shape);
        int marks = 0;
        for (int i = 0; i < size; i++)
            marks += is_mark(ty_symbol_at(guess->table, guess->queue[i]));
        all_marks += marks;
        if (marks == size)
            continue;
        if ((marks >= 2) == (main_marks >= 2) ? size > shape.reached : marks >= 2) {
            guess->main_piece = square + 1;
            main_marks = marks;
            shape.reached = size;
        }
        guess->largest_piece = size > shape.largest ? square + 1 : guess->largest_piece;
        shape.largest = ty_max(shape.largest, size);
        shape.floor += size;
        shape.pieces++;
    }
    shape.marks_joined = main_marks >= ty_min(all_marks, 2);
    for (int role = MEANS_START; role <= MEANS_GUARD; role++)
        shape.marks_joined &=
            !guess->reading->placed[role] || maze_reaches(guess, guess->reading->squares[role]);
    return shape;
}

/* Draws the guess in hand on the map, and scores how much it looks like a maze. */
static layout try_guess(maze_guess *guess) {
    ty_grid *map = guess->map;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const int meaning = ty_symbol_at(guess->table, square)->meaning;
        const bool is_open = meaning == TY_UNKNOWN ? guess->is_open[guess->table->cells[square]]
                                                   : meaning != MEANS_WALL;
        map->tiles[square] = is_open ? MAZE_FLOOR : MAZE_WALL;
        guess->piece[square] = 0;
    }
    for (int role = MEANS_START; role <= MEANS_EXIT; role++)
        if (guess->reading->placed[role])
            map->tiles[ty_grid_index(map, guess->reading->squares[role])] = MAZE_FLOOR;
    layout shape = find_pieces(guess);
    shape.share = 100 * shape.largest / ty_max(shape.floor, 1);
    shape.border = 100 * shape.border / ty_max(2 * (map->width + map->height) - 4, 1);
    shape.score = FOR_ONE_PIECE * shape.share / 100 +
                  FOR_CLOSED_BORDER * (100 - shape.border) / 100 +
                  (shape.marks_joined ? FOR_JOINED_MARKS : 0);
    for (int pieces = shape.pieces; pieces > 1; pieces /= 2)
        shape.score -= PER_DOUBLING;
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

/* The undecided symbols that are frequent enough to be the floor, the most frequent first. */
typedef struct candidates {
    int symbols[MOST_CANDIDATES], count;
    int undecided; /* in all */
} candidates;

static candidates list_candidates(const maze_guess *guess) {
    const ty_symbol *symbols = guess->table->symbols;
    candidates list = {0};
    for (int i = 0; i < guess->table->symbol_count; i++) {
        int place = 0;
        for (int j = 0; j < guess->table->symbol_count; j++)
            place += is_undecided(&symbols[j]) && symbols[j].count + (j < i) > symbols[i].count;
        list.undecided += is_undecided(&symbols[i]);
        if (is_undecided(&symbols[i]) && place < MOST_CANDIDATES &&
            (place < 2 || symbols[i].count * 10 >= ty_grid_area(guess->map))) {
            list.symbols[place] = i;
            list.count++;
        }
    }
    return list;
}

/* Tries one candidate as the floor or, with `as_wall`, all of the others. */
static layout try_candidate(maze_guess *guess, const candidates *list, int index, bool as_wall) {
    for (int i = 0; i < list->count; i++)
        guess->is_open[list->symbols[i]] = (i == index) != as_wall;
    return try_guess(guess);
}

static void choose_floor(maze_guess *guess) {
    ty_symbol *symbols = guess->table->symbols;
    const candidates list = list_candidates(guess);
    layout shapes[MOST_CANDIDATES] = {0};
    int totals[MOST_CANDIDATES] = {0}, best = 0, wall = -1, rival = -1;
    for (int i = 0; i < list.count; i++) {
        shapes[i] = try_candidate(guess, &list, i, false);
        totals[i] = shapes[i].score - wall_look(symbols[list.symbols[i]].text) +
                    (has_mark_on_lattice(guess) ? FOR_LATTICE : 0);
        best = totals[i] > totals[best] ? i : best;
    }
    /* Two kinds of floor leave each in shreds, and then all but one candidate do clearly better. */
    int to_beat = shapes[best].score + CLEAR_LEAD;
    for (int i = 0; list.count > 2 && i < list.count; i++) {
        const int score = try_candidate(guess, &list, i, true).score;
        wall = score > to_beat ? i : wall;
        to_beat = ty_max(to_beat, score);
    }
    for (int i = list.count - 1; i >= 0; i--) {
        guess->is_open[list.symbols[i]] = false;
        if (wall >= 0 || i == best)
            symbols[list.symbols[i]].meaning = i == wall ? MEANS_WALL : MEANS_FLOOR;
        else if (totals[best] - totals[i] < CLEAR_LEAD ||
                 shapes[i].score - shapes[best].score > CLEAR_LEAD / 2)
            rival = list.symbols[i];
    }
    const char *name = ty_symbol_name(&symbols[list.symbols[best]]);
    if (wall >= 0)
        MAZE_DOUBT(guess, "there seem to be several kinds of floor");
    else if (rival >= 0)
        MAZE_DOUBT(guess, "the floor could be \"%s\" or \"%s\"", name,
                   ty_symbol_name(&symbols[rival]));
    else if (list.count > 1 && (shapes[best].share < 50 || !shapes[best].marks_joined))
        MAZE_DOUBT(guess, "the floor seems to be \"%s\", but then it is not connected", name);
    else if (shapes[best].border >= 90 && list.undecided > 2) /* it may ring two kinds of floor */
        MAZE_DOUBT(guess, "\"%s\" could be the floor, or the only wall", name);
}

/* The main wall is the most frequent symbol that is left, unless another makes up the border. */
static void choose_main_wall(maze_guess *guess) {
    const candidates list = list_candidates(guess);
    ty_symbol *best = &guess->table->symbols[list.symbols[0]];
    for (int i = 1; i < list.count; i++) {
        ty_symbol *symbol = &guess->table->symbols[list.symbols[i]];
        if (symbol->on_border > 2 * best->on_border && symbol->on_border < symbol->count)
            best = symbol;
    }
    if (list.count > 0)
        best->meaning = MEANS_WALL;
}

/* A status bar fills most of one side. Three marks in its row are an inventory's slots. */
static void wall_off_status_bar(maze_guess *guess, ty_symbol *bar) {
    ty_table *table = guess->table;
    const bool across = bar->most.y < PANEL_DEPTH || bar->least.y >= table->height - PANEL_DEPTH;
    const bool down = bar->most.x < PANEL_DEPTH || bar->least.x >= table->width - PANEL_DEPTH;
    if (ty_min(table->width, table->height) <= 3 * PANEL_DEPTH ||
        !((across && bar->count * 3 >= table->width * 2) ||
          (down && bar->count * 3 >= table->height * 2)))
        return;
    bar->meaning = MEANS_WALL;
    ty_note(table->notes, "\"%s\" looks like a status bar, and became wall", ty_symbol_name(bar));
    int slots = 0;
    TY_EACH_SYMBOL (slot, table)
        slots += across && is_mark(slot) && slot->first.y == bar->first.y;
    TY_EACH_SYMBOL (slot, table)
        if (slots >= MAZE_ITEMS && is_mark(slot) && ty_is_unknown(slot) &&
            slot->first.y == bar->first.y)
            slot->meaning = MEANS_WALL;
}

/* Whether people use such a symbol for a thing to pick up or, if it is a mark, a place to stand. */
static bool looks_like_floor(const ty_symbol *symbol) {
    return (is_mark(symbol) && strchr("smdphj@gkafebv$", ty_lower(symbol->text[0]))) ||
           (is_scattered(symbol) && strlen(symbol->text) == 1 && strchr("iI?$!", symbol->text[0]));
}

/* Whether squares behave as corridors: they join the marks, or lead to floor that is out of reach
 * without them, and add few loops. After a legend it is enough that they add none. */
static bool are_corridors(const maze_guess *guess, int count, layout closed, layout open) {
    const int loops = open.loops - closed.loops, gained = open.reached - closed.reached - count;
    if (open.marks_joined && !closed.marks_joined)
        return true;
    if (closed.border <= 5 && open.border > closed.border)
        return false;
    if (guess->told)
        return loops == 0 || (gained > 0 && loops <= (count + 1) / 2);
    return gained > LARGEST_POCKET && loops * (closed.reached < closed.largest ? 2 : 3) < count;
}

/* Whether squares would open a closed border, or add loops to a maze that has few. */
static bool are_holes(int count, layout closed, layout open) {
    const bool add_loops = count >= 3 && (open.loops - closed.loops) * 10 >= count * 7;
    return (closed.border <= 5 && open.border > closed.border) ||
           (add_loops && (closed.loops * 12 < closed.floor || count > MOST_ITEM_SPOTS));
}

/* Settles a symbol that is neither the floor nor the main wall, by trying it as each. It may be
 * more wall, an ornament or items. Returns whether the answer is sure. */
static bool settle(maze_guess *guess, ty_symbol *symbol) {
    symbol->meaning = MEANS_FLOOR;
    const layout open = try_guess(guess);
    symbol->meaning = MEANS_WALL;
    const layout closed = try_guess(guess);
    const int count = symbol->count;
    const bool looks_like_wall = wall_look(symbol->text) > 0 || symbol->text[0] == '-';
    const bool is_apart = count > 1 && open.reached == closed.reached && closed.share >= 80;
    if (is_apart || is_line_drawing(symbol->text))
        return true;
    if (symbol->on_border == count && (guess->walled || !is_scattered(symbol)))
        return count != 2 || looks_like_wall || guess->told;
    if (looks_like_floor(symbol) || are_corridors(guess, count, closed, open)) {
        symbol->meaning = MEANS_FLOOR;
        return looks_like_floor(symbol) || guess->told ||
               (is_scattered(symbol) && open.share >= 90);
    }
    if (looks_like_wall || are_holes(count, closed, open))
        return guess->told || (looks_like_wall && !is_scattered(symbol) && closed.share >= 90 &&
                               closed.marks_joined);
    symbol->meaning = is_scattered(symbol) ? MEANS_FLOOR : MEANS_WALL;
    return false;
}

static void settle_or_doubt(maze_guess *guess, ty_symbol *symbol, int *tried) {
    if ((*tried)++ >= MOST_ODD_SYMBOLS || !settle(guess, symbol))
        MAZE_DOUBT(guess, "\"%s\" could be wall or floor", ty_symbol_name(symbol));
}

void ty_maze_guess_terrain(maze_guess *guess) {
    ty_table *table = guess->table;
    bool given[TY_MAX_MEANINGS] = {0};
    int padding = 0, tried = 0;
    for (int y = 0; y < table->height; y++)
        padding += table->width - table->row_lengths[y];
    TY_EACH_SYMBOL (symbol, table) {
        if (symbol->meaning != TY_UNKNOWN)
            given[symbol->meaning] = true;
        else if (!symbol->text[0] && symbol->count == padding)
            symbol->meaning = MEANS_WALL; /* blanks that only fill up short rows */
        else if (symbol->text[0] && !is_mark(symbol))
            wall_off_status_bar(guess, symbol);
        /* Scattered symbols are probably things lying in corridors, which they mustn't cut. */
        guess->is_open[symbol - table->symbols] =
            is_mark(symbol) || (is_scattered(symbol) && symbol->on_border < symbol->count);
    }
    guess->told = given[MEANS_FLOOR] && given[MEANS_WALL] && guess->reading->has_legend;
    if (!given[MEANS_FLOOR])
        choose_floor(guess);
    if (!given[MEANS_WALL])
        choose_main_wall(guess);
    guess->walled = try_guess(guess).border <= 15;
    TY_EACH_SYMBOL (symbol, table)
        if (is_undecided(symbol))
            settle_or_doubt(guess, symbol, &tried);
    try_guess(guess);
}

void ty_maze_guess_spare_marks(maze_guess *guess) {
    const ty_reading *reading = guess->reading;
    int spare = 0, tried = 0;
    TY_EACH_SYMBOL (mark, guess->table) {
        const int piece = guess->piece[ty_grid_index(guess->map, mark->first)];
        const bool is_apart = piece != guess->main_piece && piece != guess->largest_piece;
        if (ty_is_unknown(mark) && (is_apart || (guess->walled && mark->on_border)))
            mark->meaning = MEANS_WALL;
        spare += ty_is_unknown(mark);
    }
    TY_EACH_SYMBOL (mark, guess->table) {
        const bool is_by_guard = reading->placed[MEANS_GUARD] &&
                                 ty_distance(mark->first, reading->squares[MEANS_GUARD]) <= 1;
        if (ty_is_unknown(mark) && (spare == MAZE_ITEMS || (is_by_guard && guess->told)))
            mark->meaning = MEANS_FLOOR;
        else if (ty_is_unknown(mark))
            settle_or_doubt(guess, mark, &tried);
    }
    try_guess(guess);
}
