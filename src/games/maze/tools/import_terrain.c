/* Which symbols are wall and which floor. Any character may be either, so shape decides: floor
 * hangs together and joins the marks, while walls come in pieces and make up the border. What a
 * character usually means can only tip a close call, or cast doubt on one. */
#include <string.h>

#include "games/maze/tools/import.h"

/* Scores are in points; shares are percentages. */
enum {
    FOR_ONE_PIECE = 80, /* if all of the floor is connected */
    PER_DOUBLING = 5,   /* lost for each doubling of the number of pieces */
    FOR_CLOSED_BORDER = 40,
    FOR_JOINED_MARKS = 60,
    CLEAR_LEAD = 20,
    MOST_CANDIDATES = 4,
    MOST_ODD_SYMBOLS = 16, /* that each get a flood of their own */
    MOST_ITEM_SPOTS = 24,
    PANEL_DEPTH = 3
};

typedef struct census {
    int on_border;
    int in_panel[TY_DIRECTIONS]; /* within PANEL_DEPTH of each side */
    int touching;                /* pairs side by side */
} census;

typedef struct layout {
    int share; /* of the floor that is in its largest piece */
    int pieces;
    int border; /* the share of the border that is open */
    bool marks_joined;
} layout;

static bool is_line_drawing(const char *text) {
    const uint32_t codepoint = ty_utf8_next(&text, text + strlen(text));
    const uint32_t light_shade = 0x2591;
    return codepoint >= 0x2500 && codepoint <= 0x25A0 && codepoint != light_shade;
}

/* How much a symbol looks like a wall, in points. */
static int wall_look(const ty_table *table, int symbol) {
    static const struct {
        const char *characters;
        int points;
    } looks[] = {{"#", 15}, {"Ww", 12}, {"Xx+|=*", 8},   {"Mm", 4},
                 {"1", 2},  {"0", -2},  {".FfPpCc", -5}, {"_", -8}};
    const char *text = table->symbols[symbol].text;
    if (symbol == TY_BLANK)
        return -25;
    if (is_line_drawing(text))
        return 20;
    for (int i = 0; i < TY_COUNT(looks); i++)
        if (strchr(looks[i].characters, text[0]) && (!text[1] || text[1] == text[0]))
            return looks[i].points;
    return 0;
}

static bool is_mark(const ty_table *table, int symbol) {
    return table->symbols[symbol].count == 1 && symbol != TY_BLANK &&
           !is_line_drawing(table->symbols[symbol].text);
}

static bool is_open_question(const ty_reading *reading, int symbol) {
    return reading->meaning_of[symbol] == TY_UNKNOWN && reading->table->symbols[symbol].count > 0 &&
           !is_mark(reading->table, symbol);
}

static int count_open_questions(const ty_reading *reading) {
    int count = 0;
    for (int symbol = 0; symbol < reading->table->symbol_count; symbol++)
        count += is_open_question(reading, symbol);
    return count;
}

static void take_census(const maze_guess *guess, census *of) {
    const ty_table *table = guess->reading->table;
    for (int square = 0; square < ty_table_area(table); square++) {
        const int symbol = ty_table_symbol(table, square);
        const ty_point at = ty_grid_point(&guess->map, square);
        census *entry = &of[symbol];
        entry->on_border += maze_on_border(&guess->map, at);
        entry->in_panel[TY_UP] += at.y < PANEL_DEPTH;
        entry->in_panel[TY_DOWN] += at.y >= table->height - PANEL_DEPTH;
        entry->in_panel[TY_LEFT] += at.x < PANEL_DEPTH;
        entry->in_panel[TY_RIGHT] += at.x >= table->width - PANEL_DEPTH;
        entry->touching += at.x > 0 && ty_table_symbol(table, square - 1) == symbol;
        entry->touching += at.y > 0 && ty_table_symbol(table, square - table->width) == symbol;
    }
}

static int fill_piece(maze_guess *guess, int from, int piece) {
    int size = 0;
    guess->queue[size++] = from;
    guess->piece[from] = piece;
    for (int next = 0; next < size; next++)
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const ty_point to =
                ty_beside(ty_grid_point(&guess->map, guess->queue[next]), direction);
            const int square = ty_grid_index(&guess->map, to);
            if (ty_grid_tile(&guess->map, to) == MAZE_FLOOR && guess->piece[square] == 0) {
                guess->piece[square] = piece;
                guess->queue[size++] = square;
            }
        }
    return size;
}

static bool are_marks_joined(const maze_guess *guess) {
    const ty_reading *reading = guess->reading;
    int marks = 0, joined = 0;
    for (int symbol = 0; symbol < reading->table->symbol_count; symbol++) {
        const ty_point at = reading->table->symbols[symbol].first;
        if (!is_mark(reading->table, symbol) || reading->meaning_of[symbol] == MEANS_WALL)
            continue;
        marks++;
        joined += guess->piece[ty_grid_index(&guess->map, at)] == guess->main_piece;
    }
    for (int meaning = MEANS_START; meaning <= MEANS_GUARD; meaning++)
        if (reading->placed[meaning] &&
            guess->piece[ty_grid_index(&guess->map, reading->squares[meaning])] !=
                guess->main_piece)
            return false;
    return joined >= ty_min(marks, 2);
}

/* Draws the map with what is known, and with the unknown symbols in `open` as floor. */
static void draw_map(maze_guess *guess, const bool *open) {
    const ty_reading *reading = guess->reading;
    char tile_of[TY_MAX_SYMBOLS];
    for (int symbol = 0; symbol < TY_MAX_SYMBOLS; symbol++) {
        const int meaning = reading->meaning_of[symbol];
        const bool walkable = meaning == TY_UNKNOWN
                                  ? open[symbol] || is_mark(reading->table, symbol)
                                  : meaning != MEANS_WALL;
        tile_of[symbol] = walkable ? MAZE_FLOOR : MAZE_WALL;
    }
    for (int square = 0; square < ty_grid_area(&guess->map); square++)
        guess->map.tiles[square] = tile_of[ty_table_symbol(reading->table, square)];
    for (int meaning = MEANS_START; meaning <= MEANS_EXIT; meaning++)
        if (reading->placed[meaning])
            guess->map.tiles[ty_grid_index(&guess->map, reading->squares[meaning])] = MAZE_FLOOR;
}

static layout measure(maze_guess *guess, const bool *open) {
    const int area = ty_grid_area(&guess->map);
    draw_map(guess, open);
    memset(guess->piece, 0, (size_t)area * sizeof *guess->piece);
    int floor = 0, largest = 0, pieces = 0, border = 0, open_border = 0, label = 0;
    for (int square = 0; square < area; square++) {
        const bool walkable = guess->map.tiles[square] == MAZE_FLOOR;
        const bool edge = maze_on_border(&guess->map, ty_grid_point(&guess->map, square));
        border += edge;
        open_border += edge && walkable;
        if (!walkable || guess->piece[square])
            continue;
        const int size = fill_piece(guess, square, ++label);
        if (size == 1 &&
            is_mark(guess->reading->table, ty_table_symbol(guess->reading->table, square)))
            continue;
        floor += size;
        pieces++;
        if (size > largest) {
            largest = size;
            guess->main_piece = label;
        }
    }
    return (layout){100 * largest / ty_max(floor, 1), pieces, 100 * open_border / ty_max(border, 1),
                    are_marks_joined(guess)};
}

static int score_of(layout shape) {
    int score = FOR_ONE_PIECE * shape.share / 100 + FOR_CLOSED_BORDER * (100 - shape.border) / 100;
    for (int pieces = shape.pieces; pieces > 1; pieces /= 2)
        score -= PER_DOUBLING;
    return score + (shape.marks_joined ? FOR_JOINED_MARKS : 0);
}

static bool is_scattered(const ty_table *table, const census *of, int symbol) {
    const int count = table->symbols[symbol].count;
    return count <= MOST_ITEM_SPOTS && of[symbol].touching * 5 <= count * 2;
}

/* A few scattered symbols are probably things lying in corridors, which they mustn't cut. */
static void open_the_rare(const ty_table *table, const census *of, bool *open) {
    for (int symbol = 0; symbol < TY_MAX_SYMBOLS; symbol++)
        open[symbol] =
            is_scattered(table, of, symbol) && of[symbol].on_border < table->symbols[symbol].count;
}

/* The unknown symbols that are frequent enough to be the floor, the most frequent first. */
static int list_candidates(const ty_reading *reading, int *candidates) {
    const ty_table *table = reading->table;
    bool listed[TY_MAX_SYMBOLS] = {0};
    int count = 0;
    for (; count < MOST_CANDIDATES; count++) {
        int best = -1;
        for (int symbol = 0; symbol < table->symbol_count; symbol++)
            if (!listed[symbol] && is_open_question(reading, symbol) &&
                (best < 0 || table->symbols[symbol].count > table->symbols[best].count))
                best = symbol;
        if (best < 0 || (count >= 2 && table->symbols[best].count * 10 < ty_table_area(table)))
            break;
        listed[best] = true;
        candidates[count] = best;
    }
    return count;
}

/* Two kinds of floor leave each in shreds. If all but one candidate make a clearly better floor
 * than any one of them, that becomes the guess to offer. */
static bool prefer_mixed_floor(maze_guess *guess, const census *of, const int *candidates,
                               int count, int best_single) {
    ty_reading *reading = guess->reading;
    int wall = -1, best = best_single + CLEAR_LEAD;
    for (int i = 0; count > 2 && i < count; i++) {
        bool open[TY_MAX_SYMBOLS];
        open_the_rare(reading->table, of, open);
        for (int other = 0; other < count; other++)
            open[candidates[other]] = other != i;
        const int score = score_of(measure(guess, open));
        if (score > best) {
            best = score;
            wall = candidates[i];
        }
    }
    if (wall < 0)
        return false;
    for (int i = 0; i < count; i++)
        reading->meaning_of[candidates[i]] = candidates[i] == wall ? MEANS_WALL : MEANS_FLOOR;
    ty_maze_doubt(guess, "there seem to be several kinds of floor");
    return true;
}

static void choose_floor(maze_guess *guess, const census *of) {
    ty_reading *reading = guess->reading;
    const ty_table *table = reading->table;
    int candidates[MOST_CANDIDATES], by_shape[MOST_CANDIDATES] = {0}, total[MOST_CANDIDATES];
    layout shapes[MOST_CANDIDATES];
    const int count = list_candidates(reading, candidates);
    if (count == 0)
        return;
    int best = 0;
    for (int i = 0; i < count; i++) {
        bool open[TY_MAX_SYMBOLS];
        open_the_rare(table, of, open);
        for (int other = 0; other < count; other++)
            open[candidates[other]] = other == i;
        shapes[i] = measure(guess, open);
        by_shape[i] = score_of(shapes[i]);
        total[i] = by_shape[i] - wall_look(table, candidates[i]);
        best = total[i] > total[best] ? i : best;
    }
    if (prefer_mixed_floor(guess, of, candidates, count, by_shape[best]))
        return;
    reading->meaning_of[candidates[best]] = MEANS_FLOOR;
    const char *name = ty_symbol_name(table, candidates[best]);
    for (int i = 0; i < count; i++)
        if (i != best && (total[best] - total[i] < CLEAR_LEAD ||
                          by_shape[i] - by_shape[best] > CLEAR_LEAD / 2)) {
            ty_maze_doubt(guess, "the floor could be \"%s\" or \"%s\"", name,
                          ty_symbol_name(table, candidates[i]));
            return;
        }
    if (count > 1 && (shapes[best].share < 50 || !shapes[best].marks_joined))
        ty_maze_doubt(guess, "the floor seems to be \"%s\", but then it is not connected", name);
    /* If it rings two other symbols, those may be two kinds of floor, each in shreds. */
    else if (shapes[best].border >= 90 && count_open_questions(reading) >= 2)
        ty_maze_doubt(guess, "\"%s\" could be the floor, or the only wall", name);
}

static bool knows(const ty_reading *reading, int meaning) {
    for (int symbol = 0; symbol < reading->table->symbol_count; symbol++)
        if (reading->meaning_of[symbol] == meaning && reading->table->symbols[symbol].count > 0)
            return true;
    return false;
}

/* A status bar or an inventory lies along one side, in symbols of its own. */
static bool is_panel(const ty_table *table, const census *of, int symbol) {
    const int count = table->symbols[symbol].count;
    if (ty_min(table->width, table->height) <= 3 * PANEL_DEPTH)
        return false;
    for (int side = 0; side < TY_DIRECTIONS; side++) {
        const int length = side == TY_UP || side == TY_DOWN ? table->width : table->height;
        if (of[symbol].in_panel[side] == count && count * 3 >= length * 2)
            return true;
    }
    return false;
}

static bool is_only_padding(const ty_table *table) {
    int padding = 0;
    for (int y = 0; y < table->height; y++)
        padding += table->width - table->row_lengths[y];
    return padding > 0 && padding == table->symbols[TY_BLANK].count;
}

/* An inventory's slots are marks side by side in a status bar, which a start and a guard aren't. */
static void wall_off_slots(ty_reading *reading, int row) {
    const ty_table *table = reading->table;
    int slots = 0;
    for (int symbol = 0; symbol < table->symbol_count; symbol++)
        slots += is_mark(table, symbol) && table->symbols[symbol].first.y == row;
    for (int symbol = 0; slots >= MAZE_ITEMS && symbol < table->symbol_count; symbol++)
        if (is_mark(table, symbol) && table->symbols[symbol].first.y == row &&
            reading->meaning_of[symbol] == TY_UNKNOWN)
            reading->meaning_of[symbol] = MEANS_WALL;
}

static void wall_off_margins(ty_reading *reading, const census *of) {
    const ty_table *table = reading->table;
    if (reading->meaning_of[TY_BLANK] == TY_UNKNOWN && is_only_padding(table))
        reading->meaning_of[TY_BLANK] = MEANS_WALL;
    for (int symbol = 1; symbol < table->symbol_count; symbol++)
        if (is_open_question(reading, symbol) && is_panel(table, of, symbol)) {
            reading->meaning_of[symbol] = MEANS_WALL;
            if (table->symbols[symbol].first.y == table->height - 1 ||
                of[symbol].in_panel[TY_UP] == table->symbols[symbol].count)
                wall_off_slots(reading, table->symbols[symbol].first.y);
            ty_note(reading->notes, "\"%s\" looks like a status bar, and became wall",
                    ty_symbol_name(table, symbol));
        }
}

static void find_touching(const maze_guess *guess, bool *touches) {
    for (int square = 0; square < ty_grid_area(&guess->map); square++) {
        const ty_point at = ty_grid_point(&guess->map, square);
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const ty_point beside = ty_beside(at, direction);
            if (ty_grid_holds(&guess->map, beside) &&
                guess->piece[ty_grid_index(&guess->map, beside)] == guess->main_piece)
                touches[ty_table_symbol(guess->reading->table, square)] = true;
        }
    }
}

typedef struct verdict {
    int meaning;
    bool sure;
} verdict;

/* A symbol that is neither the floor nor the main wall: more wall, a decoration or items. */
static verdict judge_extra(maze_guess *guess, const census *of, int symbol, layout without) {
    const ty_table *table = guess->reading->table;
    const int count = table->symbols[symbol].count, look = wall_look(table, symbol);
    const char *text = table->symbols[symbol].text;
    const bool scattered = is_scattered(table, of, symbol);
    if (of[symbol].on_border == count)
        return (verdict){MEANS_WALL, (guess->walled || !scattered) && (count >= 3 || look > 0)};
    if (is_line_drawing(text))
        return (verdict){MEANS_WALL, true};
    if (scattered && text[0] && !text[1] && strchr("iI?$!", text[0]))
        return (verdict){MEANS_FLOOR, true};
    bool open[TY_MAX_SYMBOLS] = {0};
    open[symbol] = true;
    const layout with = measure(guess, open);
    /* Only the way from start to guard proves it floor: a pocket may have been walled off. */
    if (with.marks_joined && !without.marks_joined)
        return (verdict){MEANS_FLOOR, scattered && with.share >= 90};
    const bool whole = without.share >= 90 && without.marks_joined;
    if (look <= 0 && (scattered || (!whole && with.share >= without.share + 10)))
        return (verdict){MEANS_FLOOR, false};
    return (verdict){MEANS_WALL, whole && !scattered && (look > 0 || text[0] == '-')};
}

/* Unless the legend names a wall, or one was found around the edge, it is the most frequent. */
static void choose_main_wall(ty_reading *reading, const census *of) {
    int candidates[MOST_CANDIDATES];
    const int count = list_candidates(reading, candidates);
    int best = 0;
    for (int i = 1; i < count; i++)
        if (of[candidates[i]].on_border > 2 * of[candidates[best]].on_border &&
            of[candidates[i]].on_border < reading->table->symbols[candidates[i]].count)
            best = i;
    if (count > 0)
        reading->meaning_of[candidates[best]] = MEANS_WALL;
}

static void settle_extras(maze_guess *guess, const census *of) {
    ty_reading *reading = guess->reading;
    bool open[TY_MAX_SYMBOLS] = {0}, touches[TY_MAX_SYMBOLS] = {0};
    const layout without = measure(guess, open);
    open_the_rare(reading->table, of, open);
    guess->walled = measure(guess, open).border <= 15;
    find_touching(guess, touches);
    int judged = 0;
    for (int symbol = 0; symbol < reading->table->symbol_count; symbol++) {
        if (!is_open_question(reading, symbol))
            continue;
        verdict found = {MEANS_WALL, is_line_drawing(reading->table->symbols[symbol].text)};
        if (!touches[symbol] && without.share >= 80)
            found.sure = true;
        else if (judged++ < MOST_ODD_SYMBOLS)
            found = judge_extra(guess, of, symbol, without);
        reading->meaning_of[symbol] = found.meaning;
        if (!found.sure && !guess->told)
            ty_maze_doubt(guess, "\"%s\" could be wall or floor",
                          ty_symbol_name(reading->table, symbol));
    }
}

void ty_maze_guess_terrain(maze_guess *guess) {
    ty_reading *reading = guess->reading;
    const bool floor_given = knows(reading, MEANS_FLOOR), wall_given = knows(reading, MEANS_WALL);
    census of[TY_MAX_SYMBOLS] = {0};
    take_census(guess, of);
    wall_off_margins(reading, of);
    if (!floor_given)
        choose_floor(guess, of);
    if (!wall_given)
        choose_main_wall(reading, of);
    guess->told = floor_given && wall_given && reading->has_legend;
    settle_extras(guess, of);
    measure(guess, (bool[TY_MAX_SYMBOLS]){0});
}
