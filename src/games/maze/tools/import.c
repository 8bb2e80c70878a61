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
    [MEANS_EXIT] = {"exit", "end finish sortie", 'E', NULL, true, 0x2D6FC4, .may_be_covered = true},
    [MEANS_ITEM] = {"item", "needle tube ether", 0, "items", true, 0xB7791F},
    {0}};

/* Of several squares with a role's symbol, the one in the maze counts, not one in a side panel. */
static bool choose_named_mark(maze_guess *guess, int role) {
    ty_point chosen = {0};
    int count = 0, in_maze = 0;
    for (int square = 0; square < ty_grid_area(guess->map); square++) {
        const ty_point at = ty_grid_point(guess->map, square);
        if (ty_symbol_at(guess->table, square)->meaning != role)
            continue;
        in_maze += maze_reaches(guess, at);
        chosen = count++ == 0 || (maze_reaches(guess, at) && in_maze == 1) ? at : chosen;
    }
    if (in_maze > 1 && role != MEANS_EXIT)
        MAZE_DOUBT(guess, "the %s is marked %d times", meanings[role].name, in_maze);
    else if (count > 1)
        ty_note(guess->table->notes, "the %s is marked %d times; took %d,%d, and the rest as floor",
                meanings[role].name, count, chosen.x, chosen.y);
    return count <= 1 || ty_table_put(guess->table, role, chosen);
}

/* For the suggested legend: the first square of the maze to start on, and the last to guard. */
static bool suggest_if_missing(maze_guess *guess, int role, int other_role) {
    if (ty_symbol_meaning(guess->table, role))
        return true;
    MAZE_DOUBT(guess, "no %s is marked", meanings[role].name);
    const ty_symbol *other = ty_symbol_meaning(guess->table, other_role);
    const int area = ty_grid_area(guess->map);
    for (int i = 0; i < area; i++) {
        const ty_point at = ty_grid_point(guess->map, role == MEANS_START ? i : area - 1 - i);
        if (maze_reaches(guess, at) && (!other || ty_distance(at, other->first) > 1))
            return ty_table_put(guess->table, role, at);
    }
    return true;
}

static bool guess_meanings(maze_guess *guess) {
    ty_table *table = guess->table;
    const bool has_unknown = ty_symbol_meaning(table, TY_UNKNOWN) != NULL;
    if (has_unknown && table->legend.count == 0 &&
        ty_min(table->width, table->height) < SMALLEST_GUESSED)
        return ty_reject(table->error, table->row_lines[0],
                         "found only %d by %d cells, too few to see a maze in; a maze is a grid "
                         "with a character for each square",
                         table->width, table->height);
    ty_maze_guess_terrain(guess);
    for (int role = MEANS_START; role <= MEANS_EXIT; role++)
        if (!choose_named_mark(guess, role))
            return false;
    if (!ty_symbol_meaning(table, MEANS_GUARD) && ty_symbol_meaning(table, MEANS_EXIT)) {
        ty_symbol_meaning(table, MEANS_EXIT)->meaning = MEANS_GUARD;
        ty_note(table->notes, "put the guard on the exit");
    }
    if (!ty_symbol_meaning(table, MEANS_START) || !ty_symbol_meaning(table, MEANS_GUARD))
        ty_maze_guess_roles(guess);
    ty_maze_guess_spare_marks(guess);
    if (!suggest_if_missing(guess, MEANS_START, MEANS_GUARD) ||
        !suggest_if_missing(guess, MEANS_GUARD, MEANS_START))
        return false;
    if (guess->doubts.length > 0)
        return ty_reject(table->error, table->row_lines[0],
                         "%.300s. Check this guess (@X:Y is a square, from 0:0), then add it: %s",
                         guess->doubts.data + strlen(", and "), ty_table_legend(table).text);
    if (has_unknown)
        ty_note(table->notes, "assumed %s", ty_table_legend(table).text);
    if (ty_table_short_row(table) >= 0)
        ty_note(table->notes, "filled the ends of short rows with %s, first on line %d",
                table->symbols[TY_BLANK].meaning == MEANS_WALL ? "wall" : "floor",
                table->row_lines[ty_table_short_row(table)]);
    return true;
}

/* Only a legend may put something in a wall. Three marked items stay where they are; otherwise
 * they get new places at each launch. */
static bool check_objects(ty_table *table) {
    int items = 0;
    TY_EACH_SYMBOL (symbol, table) {
        const char *name = meanings[symbol->meaning].name;
        const ty_point at = symbol->first;
        items += symbol->meaning == MEANS_ITEM ? symbol->count : 0;
        if (!symbol->covered || symbol->covered->meaning != MEANS_WALL)
            continue;
        if (table->legend.count == 0)
            return ty_reject_at(
                table->error, table->row_lines[at.y], at,
                "the %s at x=%d, y=%d is in a wall; move it, or add --legend %s=@X:Y", name, at.x,
                at.y, name);
        ty_note(table->notes, "the %s replaced the wall at %d,%d", name, at.x, at.y);
    }
    if (items != 0 && items != MAZE_ITEMS)
        ty_note(table->notes, "%d items are marked, not %d, so they are placed at random", items,
                MAZE_ITEMS);
    TY_EACH_SYMBOL (symbol, table)
        symbol->meaning =
            symbol->meaning == MEANS_ITEM && items != MAZE_ITEMS ? MEANS_FLOOR : symbol->meaning;
    return true;
}

static bool is_playable(const ty_table *table, ty_error *error) {
    ty_level *level = ty_level_from_sheet(table->game, &table->sheet, error);
    const bool playable = level != NULL;
    ty_level_free(level);
    return playable;
}

/* In many students' games one has to step onto the guard, and their mazes rely on it. */
static bool fit_reach(ty_table *table) {
    const char *key = table->game->options[MAZE_GUARD_REACH].key;
    const bool given = ty_sheet_find(&table->sheet, key) != NULL;
    ty_error problem = {0};
    if (is_playable(table, &problem))
        return true;
    for (int reach = 0; problem.kind == TY_BAD_INPUT && reach <= MOST_REACH_TRIED; reach++) {
        const char digit[] = {(char)('0' + reach), '\0'};
        if (!ty_sheet_set(&table->sheet, key, digit) || !is_playable(table, NULL))
            continue;
        if (given)
            return ty_reject(table->error, problem.line, "%s (it can be won with --set %s=%d)",
                             problem.message, key, reach);
        ty_note(table->notes, "set %s to %d, since otherwise %s", key, reach, problem.message);
        return true;
    }
    if (table->error)
        *table->error = problem;
    return false;
}

static bool read_table(ty_table *table) {
    const size_t area = (size_t)ty_grid_area(&table->sheet.map);
    int32_t *room = calloc(3 * area, sizeof *room);
    if (!room)
        return ty_out_of_memory(table->error);
    maze_guess guess = {table, &table->sheet.map, room, room + area, room + 2 * area};
    const bool ok =
        guess_meanings(&guess) && check_objects(table) && ty_table_paint(table) && fit_reach(table);
    ty_text_free(&guess.doubts);
    free(room);
    return ok;
}

/* With any legend allowed, any grid could be a maze, so there is no test of its looks. */
const ty_importer ty_maze_importer = {meanings, .doubled_cells = true, .read = read_table};
