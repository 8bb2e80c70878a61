/* How much the grid looks like a maze, if some of its symbols are taken for the floor. */
#include "games/maze/tools/import.h"

/* In points. */
enum {
    FOR_ONE_PIECE = 80, /* if all of the floor is connected */
    PER_DOUBLING = 5,   /* lost for each doubling of the number of pieces */
    FOR_CLOSED_BORDER = 40,
    FOR_JOINED_MARKS = 60
};

bool ty_maze_is_line_drawing(const char *text) {
    const uint32_t codepoint = ty_utf8_next(&text, text + strlen(text)), light_shade = 0x2591;
    return codepoint >= 0x2500 && codepoint <= 0x25A0 && codepoint != light_shade;
}

bool ty_maze_is_mark(const maze_guess *guess, int symbol) {
    const ty_symbol *found = &guess->table->symbols[symbol];
    return found->count == 1 && symbol != TY_BLANK && !ty_maze_is_line_drawing(found->text);
}

bool ty_maze_is_undecided(const maze_guess *guess, int symbol) {
    return ty_is_unknown(guess->reading, symbol) && !ty_maze_is_mark(guess, symbol);
}

static int fill_piece(maze_guess *guess, int from, int piece) {
    int size = 0;
    guess->queue[size++] = from;
    guess->piece[from] = piece;
    for (int next = 0; next < size; next++)
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const ty_point to = ty_beside(ty_grid_point(guess->map, guess->queue[next]), direction);
            const int square = ty_grid_index(guess->map, to);
            if (ty_grid_tile(guess->map, to) == MAZE_FLOOR && guess->piece[square] == 0) {
                guess->piece[square] = piece;
                guess->queue[size++] = square;
            }
        }
    return size;
}

/* Whether the main piece holds two marks, or the only one, and the squares that are known. */
static bool are_marks_joined(const maze_guess *guess) {
    int marks = 0, joined = 0;
    for (int symbol = 0; symbol < guess->table->symbol_count; symbol++)
        if (ty_maze_is_mark(guess, symbol) && guess->meaning_of[symbol] != MEANS_WALL) {
            marks++;
            joined += maze_reaches(guess, guess->table->symbols[symbol].first);
        }
    for (int meaning = MEANS_START; meaning <= MEANS_GUARD; meaning++)
        if (guess->reading->placed[meaning] &&
            !maze_reaches(guess, guess->reading->squares[meaning]))
            return false;
    return joined >= ty_min(marks, 2);
}

bool ty_maze_has_mark_on_lattice(const maze_guess *guess) {
    bool has_wall[2][2] = {0}, has_mark[2][2] = {0}, found = false;
    for (int square = 0; square < ty_grid_area(guess->map); square++) {
        const ty_point at = ty_grid_point(guess->map, square);
        has_wall[at.y % 2][at.x % 2] |=
            guess->map->tiles[square] == MAZE_WALL && !maze_on_border(guess->map, at);
        has_mark[at.y % 2][at.x % 2] |= ty_maze_is_mark(guess, guess->table->cells[square]);
    }
    for (int i = 0; i < 4; i++)
        found |= has_mark[i / 2][i % 2] && !has_wall[i / 2][i % 2];
    return found;
}

static void draw_map(maze_guess *guess, const bool *open) {
    ty_grid *map = guess->map;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const int symbol = guess->table->cells[square];
        const bool is_wall = ty_maze_is_undecided(guess, symbol)
                                 ? !open[symbol]
                                 : guess->meaning_of[symbol] == MEANS_WALL;
        map->tiles[square] = is_wall ? MAZE_WALL : MAZE_FLOOR;
        guess->piece[square] = 0;
    }
    for (int meaning = MEANS_START; meaning <= MEANS_EXIT; meaning++)
        if (guess->reading->placed[meaning])
            map->tiles[ty_grid_index(map, guess->reading->squares[meaning])] = MAZE_FLOOR;
}

/* The maze is where the marks are, even if a piece that is walled off is larger. */
static maze_layout find_pieces(maze_guess *guess) {
    const int area = ty_grid_area(guess->map);
    maze_layout shape = {0};
    int largest = 0, best_rank = 0;
    for (int square = 0; square < area; square++) {
        if (guess->map->tiles[square] != MAZE_FLOOR || guess->piece[square])
            continue;
        const int piece = square + 1, size = fill_piece(guess, square, piece);
        int marks = 0;
        for (int i = 0; i < size; i++)
            marks += ty_maze_is_mark(guess, guess->table->cells[guess->queue[i]]);
        if (marks == size)
            continue;
        const int rank = marks >= 2 ? area + size : size;
        guess->main_piece = rank > best_rank ? piece : guess->main_piece;
        guess->largest_piece = size > largest ? piece : guess->largest_piece;
        best_rank = ty_max(best_rank, rank);
        largest = ty_max(largest, size);
        shape.floor += size;
        shape.pieces++;
    }
    shape.share = 100 * largest / ty_max(shape.floor, 1);
    shape.marks_joined = are_marks_joined(guess);
    shape.is_in_largest = shape.marks_joined && guess->main_piece == guess->largest_piece;
    return shape;
}

maze_layout ty_maze_try_floor(maze_guess *guess, const bool *open) {
    const ty_grid *map = guess->map;
    draw_map(guess, open);
    maze_layout shape = find_pieces(guess);
    int border = 0, open_border = 0, links = 0;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const ty_point at = ty_grid_point(map, square);
        border += maze_on_border(map, at);
        if (map->tiles[square] != MAZE_FLOOR)
            continue;
        open_border += maze_on_border(map, at);
        links += (ty_grid_tile(map, ty_at(at.x + 1, at.y)) == MAZE_FLOOR) +
                 (ty_grid_tile(map, ty_at(at.x, at.y + 1)) == MAZE_FLOOR);
    }
    shape.border = 100 * open_border / ty_max(border, 1);
    /* A piece without loops has one link fewer than it has squares. */
    shape.loops = links - (shape.floor - shape.pieces);
    shape.score = FOR_ONE_PIECE * shape.share / 100 +
                  FOR_CLOSED_BORDER * (100 - shape.border) / 100 +
                  (shape.marks_joined ? FOR_JOINED_MARKS : 0);
    for (int pieces = shape.pieces; pieces > 1; pieces /= 2)
        shape.score -= PER_DOUBLING;
    return shape;
}
