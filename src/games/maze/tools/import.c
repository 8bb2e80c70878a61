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

/* A file's "start": [3, 1] may give the row first. A mark at 1,3, with none at 3,1, shows that. */
static void turn_swapped_square(maze_guess *guess, int role) {
    ty_reading *reading = guess->reading;
    const ty_point said = reading->squares[role], turned = ty_at(said.y, said.x);
    if (reading->has_legend || !reading->placed[role] || !ty_grid_holds(guess->map, turned))
        return;
    const ty_symbol *here = ty_symbol_at(guess->table, ty_grid_index(guess->map, said));
    ty_symbol *there = ty_symbol_at(guess->table, ty_grid_index(guess->map, turned));
    if (here->count == 1 || there->count > 1 || !ty_is_unknown(there))
        return;
    reading->squares[role] = turned;
    there->meaning = role;
    ty_note(guess->table->notes, "took the %s's %d,%d as row and column, since \"%s\" is there",
            meanings[role].name, said.x, said.y, ty_symbol_name(there));
}

/* Of several squares with a role's symbol, the one in the maze counts, not one in a side panel. */
static void place_named_mark(maze_guess *guess, int role) {
    ty_reading *reading = guess->reading;
    const bool is_given = reading->placed[role];
    int count = 0, in_maze = 0;
    for (int square = 0; !is_given && square < ty_grid_area(guess->map); square++) {
        const ty_point at = ty_grid_point(guess->map, square);
        if (ty_symbol_at(guess->table, square)->meaning != role)
            continue;
        in_maze += maze_reaches(guess, at);
        if (count++ == 0 || (maze_reaches(guess, at) && in_maze == 1))
            ty_reading_place(reading, role, at);
    }
    const ty_point at = reading->squares[role];
    if (in_maze > 1 && role != MEANS_EXIT)
        MAZE_DOUBT(guess, "the %s is marked %d times", meanings[role].name, in_maze);
    else if (count > 1)
        ty_note(guess->table->notes, "the %s is marked %d times; took %d,%d, and the rest as floor",
                meanings[role].name, count, at.x, at.y);
}

/* For the suggested legend: the first square of the maze to start on, and the last to guard. */
static void suggest_missing(maze_guess *guess, int role, int other) {
    ty_reading *reading = guess->reading;
    if (!reading->placed[role])
        MAZE_DOUBT(guess, "no %s is marked", meanings[role].name);
    const int area = ty_grid_area(guess->map);
    for (int i = 0; i < area && !reading->placed[role]; i++) {
        const ty_point at = ty_grid_point(guess->map, role == MEANS_START ? i : area - 1 - i);
        if (maze_reaches(guess, at) &&
            (!reading->placed[other] || ty_distance(at, reading->squares[other]) > 1))
            ty_reading_place(reading, role, at);
    }
}

static bool guess_meanings(maze_guess *guess, ty_error *error) {
    ty_reading *reading = guess->reading;
    ty_table *table = guess->table;
    const bool has_unknown = ty_first_unknown(table) != NULL;
    if (has_unknown && !reading->has_legend &&
        ty_min(table->width, table->height) < SMALLEST_GUESSED)
        return ty_reject(error, table->row_lines[0],
                         "found only %d by %d cells, too few to see a maze in; a maze is a grid "
                         "with a character for each square",
                         table->width, table->height);
    for (int role = MEANS_START; role <= MEANS_EXIT; role++)
        turn_swapped_square(guess, role);
    ty_maze_guess_terrain(guess);
    for (int role = MEANS_START; role <= MEANS_EXIT; role++)
        place_named_mark(guess, role);
    if (!reading->placed[MEANS_GUARD] && reading->placed[MEANS_EXIT]) {
        ty_reading_place(reading, MEANS_GUARD, reading->squares[MEANS_EXIT]);
        ty_note(table->notes, "put the guard on the exit");
    }
    if (!reading->placed[MEANS_START] || !reading->placed[MEANS_GUARD])
        ty_maze_guess_roles(guess);
    ty_maze_guess_spare_marks(guess);
    suggest_missing(guess, MEANS_START, MEANS_GUARD);
    suggest_missing(guess, MEANS_GUARD, MEANS_START);
    if (guess->doubts.length > 0)
        return ty_reject(error, table->row_lines[0],
                         "%.300s. Check this guess (@X:Y is a square, from 0:0), then add it: %s",
                         guess->doubts.data + strlen(", and "), ty_reading_legend(reading).text);
    if (has_unknown)
        ty_note(table->notes, "assumed %s", ty_reading_legend(reading).text);
    if (ty_table_short_row(table) >= 0)
        ty_note(table->notes, "filled the ends of short rows with %s, first on line %d",
                table->symbols[TY_BLANK].meaning == MEANS_WALL ? "wall" : "floor",
                table->row_lines[ty_table_short_row(table)]);
    return true;
}

/* Three marked items stay where they are; otherwise they get new places at each launch. */
static bool pin_items(maze_guess *guess, ty_error *error) {
    ty_sheet *sheet = guess->reading->sheet;
    int count = 0;
    TY_EACH_SYMBOL (symbol, guess->table)
        count +=
            symbol->meaning == MEANS_ITEM && !ty_sheet_find(sheet, "items") ? symbol->count : 0;
    if (count != 0 && count != MAZE_ITEMS)
        ty_note(guess->table->notes, "%d items are marked, not %d, so they are placed at random",
                count, MAZE_ITEMS);
    for (int square = 0; count == MAZE_ITEMS && square < ty_grid_area(guess->map); square++)
        if (ty_symbol_at(guess->table, square)->meaning == MEANS_ITEM &&
            !ty_sheet_add_square(sheet, "items", ty_grid_point(guess->map, square)))
            return ty_out_of_memory(error);
    return true;
}

/* The map holds the last guess's walls and floor. The exit goes first: a guard may cover it. */
static bool draw_roles(maze_guess *guess, ty_error *error) {
    const ty_reading *reading = guess->reading;
    for (int role = MEANS_EXIT; role >= MEANS_START; role--) {
        const char *name = meanings[role].name;
        const ty_point at = reading->squares[role];
        const int line = guess->table->row_lines[at.y], square = ty_grid_index(guess->map, at);
        const bool is_in_wall = ty_symbol_at(guess->table, square)->meaning == MEANS_WALL;
        if (!reading->placed[role])
            continue;
        if (is_in_wall && !reading->has_legend)
            return ty_reject_at(
                error, line, at,
                "the %s at x=%d, y=%d is in a wall; move it, or add --legend %s=@X:Y", name, at.x,
                at.y, name);
        if (is_in_wall)
            ty_note(guess->table->notes, "the %s replaced the wall at %d,%d", name, at.x, at.y);
        if (guess->map->tiles[square] == meanings[MEANS_GUARD].tile)
            return ty_reject_at(error, line, at,
                                "the start and the guard are both at %d,%d; move one", at.x, at.y);
        guess->map->tiles[square] = meanings[role].tile;
    }
    return true;
}

/* Where walls are spaces, an editor that strips lines takes a whole right or bottom wall with it.
 * The wall on the opposite side shows that it was there, and so does a grid one short of square. */
static bool restore_stripped_walls(maze_guess *guess, ty_error *error) {
    const ty_table *table = guess->table;
    bool stripped = table->symbols[TY_BLANK].meaning == MEANS_WALL, has_spaces = false,
         has_left = true;
    for (int y = 0; y < table->height; y++) {
        const uint8_t *row = &table->cells[y * table->width];
        stripped &= table->row_lengths[y] == 0 || row[table->row_lengths[y] - 1] != TY_BLANK;
        has_spaces |= memchr(row, TY_BLANK, (size_t)table->row_lengths[y]) != NULL;
        has_left &= row[0] == TY_BLANK;
    }
    const int height = table->height + (has_left && table->row_lengths[0] == 0 &&
                                        table->row_lengths[table->height - 1] > 0);
    const bool lacks_a_column =
        !has_left && table->width + 1 == height && ty_table_short_row(table) >= 0 &&
        memchr(&guess->map->tiles[(height - 1) * table->width], MAZE_FLOOR, (size_t)table->width);
    ty_grid whole;
    if (!stripped || !has_spaces || !(has_left || lacks_a_column) ||
        ty_max(table->width + 1, height) > TY_MAX_SIDE)
        return true;
    if (!ty_grid_init(&whole, table->width + 1, height, MAZE_WALL))
        return ty_out_of_memory(error);
    for (int y = 0; y < table->height; y++)
        memcpy(&whole.tiles[y * whole.width], &guess->map->tiles[y * table->width],
               (size_t)table->width);
    ty_grid_free(guess->map);
    *guess->map = whole;
    ty_note(table->notes, "put back the outer wall that stripping the lines had removed");
    return true;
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
        ty_note(reading->table->notes, "set %s to %d, since otherwise %s", key, reach,
                problem.message);
        return true;
    }
    if (error)
        *error = problem;
    return false;
}

static bool read_table(ty_reading *reading, ty_error *error) {
    ty_grid *map = &reading->sheet->map;
    const size_t area = (size_t)ty_grid_area(map);
    int32_t *room = calloc(3 * area, sizeof *room);
    if (!room)
        return ty_out_of_memory(error);
    maze_guess guess = {reading, reading->table, map, room, room + area, room + 2 * area};
    const bool ok = guess_meanings(&guess, error) && draw_roles(&guess, error) &&
                    pin_items(&guess, error) && restore_stripped_walls(&guess, error) &&
                    fit_reach(reading, error);
    ty_text_free(&guess.doubts);
    free(room);
    return ok;
}

/* With any legend allowed, any grid could be a maze, so there is no test of its looks. */
const ty_importer ty_maze_importer = {meanings, .doubled_cells = true, .read = read_table};
