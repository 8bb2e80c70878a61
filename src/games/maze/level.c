/* Reading and writing a maze, and proving that it can be won. */
#include "games/maze/rules.h"

/* The level being checked, with the latest flood from the start. */
typedef struct checker {
    maze_level *level;
    const ty_sheet *sheet;
    ty_grid watched;
    int32_t *steps, *queue;
    int reached;
    ty_error *error;
} checker;

bool ty_maze_watched_map(const maze_level *level, ty_grid *watched) {
    if (!ty_grid_copy(watched, &level->base.map))
        return false;
    for (int y = 0; y < watched->height; y++) {
        for (int x = 0; x < watched->width; x++) {
            char *tile = &watched->tiles[y * watched->width + x];
            if (*tile == MAZE_FLOOR && maze_in_reach(level, ty_at(x, y)))
                *tile = MAZE_WATCHED;
        }
    }
    return true;
}

/* Turns the one square with a marker into floor. `at` stays as it is if there is none. */
static bool take_marker(checker *s, char marker, const char *what, bool required, ty_point *at) {
    ty_grid *map = &s->level->base.map;
    bool found = false;
    for (int i = 0; i < ty_grid_area(map); i++) {
        if (map->tiles[i] != marker)
            continue;
        const ty_point here = ty_grid_point(map, i);
        if (found)
            return ty_reject_at(s->error, ty_sheet_line_of(s->sheet, here), here,
                                "a second %s at %d,%d; keep only one %c (the first is at %d,%d)",
                                what, here.x, here.y, marker, at->x, at->y);
        found = true;
        *at = here;
        map->tiles[i] = MAZE_FLOOR;
    }
    return found || !required ||
           ty_reject(s->error, s->sheet->map_line, "the map has no %s; mark one square with %c",
                     what, marker);
}

static bool reject_square(const checker *s, ty_point at, const char *what, const char *advice) {
    return ty_reject_at(s->error, ty_sheet_line_of(s->sheet, at), at, "%s at %d,%d; %s", what, at.x,
                        at.y, advice);
}

static bool reject_item(const checker *s, int item, const char *problem) {
    const ty_point at = s->level->items[item];
    return ty_reject_at(s->error, ty_sheet_key_line(s->sheet, "items"), at,
                        "the %s at %d,%d %s; put it on floor that he can reach safely",
                        ty_maze_item_names[item], at.x, at.y, problem);
}

static void flood(checker *s, const ty_grid *map) {
    s->reached = ty_grid_flood(map, MAZE_OPEN, s->level->start, s->steps, s->queue);
}

static bool is_reached(const checker *s, ty_point at) {
    return ty_grid_holds(&s->watched, at) &&
           s->steps[ty_grid_index(&s->watched, at)] != TY_UNREACHED;
}

static bool check_way_out(checker *s) {
    const maze_level *level = s->level;
    if (maze_in_reach(level, level->start))
        return reject_square(s, level->start, "he starts within the guard's reach",
                             "move the start or the guard, or lower guard_reach");
    flood(s, &level->base.map);
    bool meets_guard = false;
    for (int i = 0; i < s->reached; i++)
        meets_guard |= s->watched.tiles[s->queue[i]] == MAZE_WATCHED;
    if (!meets_guard || (ty_same(level->exit, level->guard) && !is_reached(s, level->exit)))
        return reject_square(s, level->guard, "nothing can reach the guard",
                             "open a way to him from the start");
    return is_reached(s, level->exit) || reject_square(s, level->exit, "nothing can reach the exit",
                                                       "open a way to it from the start");
}

/* An item is collected before the guard looks, so the last one may lie one step into his reach. */
static bool check_pinned_items(const checker *s) {
    const maze_level *level = s->level;
    bool last_is_taken = false;
    for (int item = 0; item < MAZE_ITEMS; item++) {
        const ty_point at = level->items[item];
        if (ty_grid_tile(&level->base.map, at) == MAZE_WALL)
            return reject_item(s, item, "is in a wall");
        if (ty_same(at, level->start) || ty_same(at, level->exit))
            return reject_item(
                s, item, ty_same(at, level->start) ? "lies on the start" : "lies on the exit");
        if (is_reached(s, at))
            continue;
        bool at_the_edge = false;
        for (int direction = 0; direction < TY_DIRECTIONS; direction++)
            at_the_edge |= is_reached(s, ty_beside(at, direction));
        if (!at_the_edge || last_is_taken)
            return reject_item(s, item, "can't be reached before meeting the guard");
        last_is_taken = true;
    }
    return true;
}

static bool list_spots(const checker *s) {
    maze_level *level = s->level;
    level->spots = malloc((size_t)s->reached * sizeof *level->spots);
    if (!level->spots)
        return ty_out_of_memory(s->error);
    for (int i = 0; i < ty_grid_area(&s->watched); i++) {
        const ty_point at = ty_grid_point(&s->watched, i);
        if (s->steps[i] != TY_UNREACHED && !ty_same(at, level->start) && !ty_same(at, level->exit))
            level->spots[level->spot_count++] = at;
    }
    return level->spot_count >= MAZE_ITEMS ||
           reject_square(s, level->start, "there is no room for the three items around the start",
                         "he must be able to reach three more squares without meeting the guard");
}

static bool check_winnable(checker *s) {
    if (!check_way_out(s))
        return false;
    flood(s, &s->watched);
    return s->level->pinned ? check_pinned_items(s) : list_spots(s);
}

bool ty_maze_read(ty_level *base, const ty_sheet *sheet, ty_error *error) {
    maze_level *level = (maze_level *)base;
    checker s = {.level = level, .sheet = sheet, .error = error};
    if (!take_marker(&s, 'S', "start", true, &level->start) ||
        !take_marker(&s, 'G', "guard", true, &level->guard))
        return false;
    level->exit = level->guard;
    if (!take_marker(&s, 'E', "exit", false, &level->exit))
        return false;
    level->pinned = ty_sheet_find(sheet, "items") != NULL;
    if (level->pinned &&
        ty_sheet_squares(sheet, "items", MAZE_ITEMS, MAZE_ITEMS, level->items, error) < 0)
        return false;

    const size_t area = (size_t)ty_grid_area(&base->map);
    s.steps = malloc(area * sizeof *s.steps);
    s.queue = malloc(area * sizeof *s.queue);
    const bool ok = s.steps && s.queue && ty_maze_watched_map(level, &s.watched)
                        ? check_winnable(&s)
                        : ty_out_of_memory(error);
    ty_grid_free(&s.watched);
    free(s.steps);
    free(s.queue);
    return ok;
}

void ty_maze_write(const ty_level *base, ty_text *out) {
    const maze_level *level = maze_level_of(base);
    ty_grid map;
    if (!ty_grid_copy(&map, &base->map)) {
        out->failed = true;
        return;
    }
    map.tiles[ty_grid_index(&map, level->start)] = 'S';
    map.tiles[ty_grid_index(&map, level->exit)] = 'E';
    map.tiles[ty_grid_index(&map, level->guard)] = 'G';
    ty_write_squares(out, "items", level->items, level->pinned ? MAZE_ITEMS : 0);
    ty_write_map(out, &map);
    ty_grid_free(&map);
}

void ty_maze_release(ty_level *base) { free(((maze_level *)base)->spots); }
