/* Other people's mazes. A guess that is in doubt is refused, with the legend that would settle
 * it: a wall in the wrong place is worse than a question. */
#include "games/maze/tools/import.h"

enum { SMALLEST_GUESSED = 3, MOST_REACH_TRIED = 3 };

static const ty_meaning meanings[] = {
    [MEANS_FLOOR] = {"floor", "path ground empty corridor sol chemin vide", MAZE_FLOOR,
                     .colour = 0xD9C9A3},
    [MEANS_WALL] = {"wall", "walls mur", MAZE_WALL, .colour = 0x5B4A42},
    [MEANS_START] = {"start", "player hero macgyver depart", 'S', NULL, true, 0x2F8F4E},
    [MEANS_GUARD] = {"guard", "guardian gardien keeper murdoc", 'G', NULL, true, 0xC0392B},
    [MEANS_EXIT] = {"exit", "end finish sortie", 'E', NULL, true, 0x2D6FC4},
    [MEANS_ITEM] = {"item", "needle tube ether", 0, "items", true, 0xB7791F},
    {0}};

void ty_maze_doubt(maze_guess *guess, const char *format, ...) {
    enum { ENOUGH = 200 };
    if (guess->doubts.length > ENOUGH)
        return;
    if (guess->doubts.length > 0)
        ty_text_add(&guess->doubts, ", and ");
    va_list arguments;
    va_start(arguments, format);
    ty_text_vprintf(&guess->doubts, format, arguments);
    va_end(arguments);
}

/* A file's "start": [3, 1] may give the row first. A mark at 1,3, with none at 3,1, shows that. */
static void turn_swapped_squares(maze_guess *guess) {
    ty_reading *reading = guess->reading;
    const ty_table *table = reading->table;
    for (int meaning = MEANS_START; meaning <= MEANS_EXIT && !reading->has_legend; meaning++) {
        const ty_point said = reading->squares[meaning], turned = ty_at(said.y, said.x);
        if (!reading->placed[meaning] || !ty_grid_holds(&guess->map, turned))
            continue;
        const int here = ty_table_symbol(table, ty_grid_index(&guess->map, said));
        const int there = ty_table_symbol(table, ty_grid_index(&guess->map, turned));
        if (table->symbols[here].count == 1 || table->symbols[there].count > 1 ||
            reading->meaning_of[there] != TY_UNKNOWN)
            continue;
        reading->squares[meaning] = turned;
        reading->meaning_of[there] = meaning;
        ty_note(reading->notes, "took the %s's %d,%d as row and column, since \"%s\" is there",
                meanings[meaning].name, said.x, said.y, ty_symbol_name(table, there));
    }
}

/* Of several squares with a mark's symbol, the one in the maze counts, not one in a side panel. */
static void place_named_marks(maze_guess *guess) {
    ty_reading *reading = guess->reading;
    for (int meaning = MEANS_START; meaning <= MEANS_EXIT; meaning++) {
        int best = -1, count = 0;
        for (int square = 0; square < ty_grid_area(&guess->map); square++) {
            if (reading->meaning_of[ty_table_symbol(reading->table, square)] != meaning)
                continue;
            if (count++ == 0 || (guess->piece[best] != guess->main_piece &&
                                 guess->piece[square] == guess->main_piece))
                best = square;
        }
        if (count == 0 || reading->placed[meaning])
            continue;
        const ty_point at = ty_grid_point(&guess->map, best);
        reading->placed[meaning] = true;
        reading->squares[meaning] = at;
        if (count > 1)
            ty_note(reading->notes, "the %s is marked %d times; took %d,%d, and the rest as floor",
                    meanings[meaning].name, count, at.x, at.y);
    }
}

/* For the suggested legend: the first square of the maze to start on, and the last to guard. */
static void suggest_missing(maze_guess *guess, int meaning) {
    ty_reading *reading = guess->reading;
    if (reading->placed[meaning])
        return;
    ty_maze_doubt(guess, "no %s is marked", meanings[meaning].name);
    const int area = ty_grid_area(&guess->map);
    const int other = meaning == MEANS_START ? MEANS_GUARD : MEANS_START;
    reading->placed[meaning] = true;
    for (int i = 0; i < area; i++) {
        const int square = meaning == MEANS_START ? i : area - 1 - i;
        const ty_point at = ty_grid_point(&guess->map, square);
        if (guess->piece[square] == guess->main_piece &&
            (!reading->placed[other] || ty_distance(at, reading->squares[other]) > 1)) {
            reading->squares[meaning] = at;
            return;
        }
    }
}

static bool report(const maze_guess *guess, int unknown_symbols, ty_error *error) {
    const ty_reading *reading = guess->reading;
    const ty_table *table = reading->table;
    const int short_row = ty_table_short_row(table);
    ty_text legend = {0};
    ty_reading_write_legend(reading, &legend);
    const bool sure = guess->doubts.length == 0;
    if (!sure)
        ty_reject(error, table->row_lines[0],
                  "%s. Check this guess (@X:Y is a square, from 0:0), then add it: %s",
                  ty_text_string(&guess->doubts), ty_text_string(&legend));
    else if (unknown_symbols > 0)
        ty_note(reading->notes, "assumed %s", ty_text_string(&legend));
    if (sure && short_row >= 0)
        ty_note(
            reading->notes, "filled the ends of short rows with %s, first on line %d",
            meanings[reading->meaning_of[TY_BLANK] == MEANS_WALL ? MEANS_WALL : MEANS_FLOOR].name,
            table->row_lines[short_row]);
    ty_text_free(&legend);
    return sure;
}

/* Three marked items stay where they are; otherwise they get new places at each launch. */
static bool pin_items(maze_guess *guess) {
    ty_reading *reading = guess->reading;
    int count = 0;
    for (int symbol = 0; symbol < reading->table->symbol_count; symbol++)
        if (reading->meaning_of[symbol] == MEANS_ITEM)
            count += reading->table->symbols[symbol].count;
    if (count == 0 || ty_sheet_find(reading->sheet, "items"))
        return true;
    if (count != MAZE_ITEMS) {
        ty_note(reading->notes, "%d items are marked, not %d, so they are placed at random", count,
                MAZE_ITEMS);
        return true;
    }
    for (int square = 0; square < ty_grid_area(&guess->map); square++)
        if (reading->meaning_of[ty_table_symbol(reading->table, square)] == MEANS_ITEM &&
            !ty_sheet_add_square(reading->sheet, "items", ty_grid_point(&guess->map, square)))
            return false;
    return true;
}

static bool draw_level(maze_guess *guess, ty_error *error) {
    ty_reading *reading = guess->reading;
    ty_grid *map = &guess->map;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const int meaning = reading->meaning_of[ty_table_symbol(reading->table, square)];
        map->tiles[square] = meaning == MEANS_WALL ? MAZE_WALL : MAZE_FLOOR;
    }
    /* The exit goes first, since a guard who stands on it covers it. */
    for (int meaning = MEANS_EXIT; meaning >= MEANS_START; meaning--) {
        if (!reading->placed[meaning])
            continue;
        const ty_point at = reading->squares[meaning];
        char *tile = &map->tiles[ty_grid_index(map, at)];
        if (*tile == MAZE_WALL && !reading->has_legend)
            return ty_reject_at(
                error, reading->table->row_lines[at.y], at,
                "the %s at x=%d, y=%d is in a wall; move it, or add --legend %s=@X:Y",
                meanings[meaning].name, at.x, at.y, meanings[meaning].name);
        if (*tile == MAZE_WALL)
            ty_note(reading->notes, "the %s replaced the wall at %d,%d", meanings[meaning].name,
                    at.x, at.y);
        if (*tile == meanings[MEANS_GUARD].tile)
            return ty_reject_at(error, reading->table->row_lines[at.y], at,
                                "the start and the guard are both at %d,%d; move one", at.x, at.y);
        *tile = meanings[meaning].tile;
    }
    return (pin_items(guess) || ty_out_of_memory(error)) && ty_reading_set_map(reading, map, error);
}

static bool is_playable(const ty_reading *reading, ty_error *error) {
    ty_level *level = ty_level_from_sheet(reading->game, reading->sheet, error);
    const bool playable = level != NULL;
    ty_level_free(level);
    return playable;
}

/* In many students' games one has to step onto the guard, and their mazes rely on it. */
static bool fit_reach(ty_reading *reading, ty_error *error) {
    const char *key = reading->game->options[MAZE_GUARD_REACH].key;
    const bool given = ty_sheet_find(reading->sheet, key) != NULL;
    ty_error problem = {0};
    if (is_playable(reading, &problem))
        return true;
    for (int reach = 0; problem.kind == TY_BAD_INPUT && reach <= MOST_REACH_TRIED; reach++) {
        const char digit[] = {(char)('0' + reach), '\0'};
        if (!ty_sheet_set(reading->sheet, key, digit))
            return ty_out_of_memory(error);
        if (!is_playable(reading, NULL))
            continue;
        if (given)
            return ty_reject(error, problem.line, "%s (it can be won with --set %s=%d)",
                             problem.message, key, reach);
        ty_note(reading->notes, "set %s to %d, since otherwise %s", key, reach, problem.message);
        return true;
    }
    if (error)
        *error = problem;
    return false;
}

static bool guess_maze(maze_guess *guess, ty_error *error) {
    ty_reading *reading = guess->reading;
    const ty_table *table = reading->table;
    int unknown = 0;
    for (int symbol = 0; symbol < table->symbol_count; symbol++)
        unknown += table->symbols[symbol].count > 0 && reading->meaning_of[symbol] == TY_UNKNOWN;
    if (unknown > 0 && !reading->has_legend &&
        ty_min(table->width, table->height) < SMALLEST_GUESSED)
        return ty_reject(error, table->row_lines[0],
                         "found only %d by %d cells, too few to see a maze in; a maze is a grid "
                         "with a character for each square",
                         table->width, table->height);
    turn_swapped_squares(guess);
    ty_maze_guess_terrain(guess);
    place_named_marks(guess);
    if (!reading->placed[MEANS_GUARD] && reading->placed[MEANS_EXIT]) {
        reading->placed[MEANS_GUARD] = true;
        reading->squares[MEANS_GUARD] = reading->squares[MEANS_EXIT];
        ty_note(reading->notes, "put the guard on the exit");
    }
    ty_maze_guess_marks(guess);
    suggest_missing(guess, MEANS_START);
    suggest_missing(guess, MEANS_GUARD);
    return report(guess, unknown, error) && draw_level(guess, error) && fit_reach(reading, error);
}

static bool read_table(ty_reading *reading, ty_error *error) {
    const size_t area = (size_t)ty_table_area(reading->table);
    maze_guess guess = {.reading = reading,
                        .steps = calloc(area, sizeof(int32_t)),
                        .queue = calloc(area, sizeof(int32_t)),
                        .piece = calloc(area, sizeof(int32_t))};
    const bool ready = guess.steps && guess.queue && guess.piece &&
                       ty_grid_init(&guess.map, reading->table->width, reading->table->height, ' ');
    const bool ok = ready ? guess_maze(&guess, error) : ty_out_of_memory(error);
    ty_grid_free(&guess.map);
    ty_text_free(&guess.doubts);
    free(guess.piece);
    free(guess.queue);
    free(guess.steps);
    return ok;
}

/* With any legend allowed, any grid could be a maze. */
static ty_likeness likeness(const ty_table *table) {
    (void)table;
    return TY_COULD_BE;
}

const ty_importer ty_maze_importer = {meanings, .doubled_cells = true, likeness, read_table};
