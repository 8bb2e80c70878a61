/* Editing a level on a grid, for any game that lists its tools. */
#include <string.h>

#include "tileyard/edit.h"

enum { SIDE_OF_A_MISSING_MAP = 10 };

const char ty_no_memory[] = "There is not enough memory";

bool ty_draft_insert(ty_draft *draft, int index, const char *key, const char *value) {
    ty_sheet *sheet = &draft->sheet;
    if (!ty_sheet_add(sheet, key, value))
        return false;
    const ty_entry added = sheet->entries[sheet->count - 1];
    memmove(&sheet->entries[index + 1], &sheet->entries[index],
            (size_t)(sheet->count - 1 - index) * sizeof added);
    sheet->entries[index] = added;
    return true;
}

int ty_draft_option(const ty_draft *draft, int option) {
    const ty_option *declared = &draft->game->options[option];
    const ty_entry *entry = ty_sheet_find(&draft->sheet, declared->key);
    int value = 0;
    return entry && ty_option_parse(declared, ty_span_of(entry->value), &value, NULL)
               ? value
               : declared->initial;
}

static char ground_of(const ty_draft *draft) { return draft->editing->tools[0].tile; }

static char *tile_at(ty_draft *draft, ty_point at) {
    return &draft->sheet.map.tiles[ty_grid_index(&draft->sheet.map, at)];
}

static const ty_tool *tool_for(const ty_draft *draft, char tile) {
    for (const ty_tool *tool = draft->editing->tools; tool->name; tool++)
        if (tool->tile && ty_lower(tool->tile) == ty_lower(tile))
            return tool;
    return NULL;
}

static bool holds_object(const ty_draft *draft, ty_point at) {
    const ty_tool *tool = tool_for(draft, ty_grid_tile(&draft->sheet.map, at));
    return tool && tool->kind == TY_TOOL_PLACE;
}

/* The squares listed under a tool's key, to be read one by one with next_square. */
static ty_span listed(const ty_draft *draft, const ty_tool *tool) {
    const ty_entry *entry = tool->key ? ty_sheet_find(&draft->sheet, tool->key) : NULL;
    return ty_span_of(entry ? entry->value : "");
}

static bool next_square(ty_span *rest, ty_point *at) {
    while (rest->length > 0 && strchr(" ,;", rest->data[0]))
        *rest = (ty_span){rest->data + 1, rest->length - 1};
    return ty_span_point(rest, at);
}

static int count_listed(const ty_draft *draft, const ty_tool *tool, const ty_point *only_at) {
    ty_span rest = listed(draft, tool);
    int count = 0;
    for (ty_point at; next_square(&rest, &at);)
        count += !only_at || ty_same(at, *only_at);
    return count;
}

static void add_square(ty_text *list, ty_point at) { ty_text_printf(list, "%d,%d ", at.x, at.y); }

/* Frees the list. An empty one takes its key away. */
static const char *store(ty_draft *draft, const ty_tool *tool, ty_text *list) {
    const ty_entry *entry = ty_sheet_find(&draft->sheet, tool->key);
    bool ok = !list->failed;
    if (ok && list->length > 0)
        ok = ty_sheet_set(&draft->sheet, tool->key, list->data);
    else if (ok && entry)
        ty_sheet_remove(&draft->sheet, (int)(entry - draft->sheet.entries));
    ty_text_free(list);
    return ok ? NULL : ty_no_memory;
}

static const char *unlist(ty_draft *draft, const ty_tool *tool, ty_point square) {
    ty_text list = {0};
    ty_span rest = listed(draft, tool);
    for (ty_point at; next_square(&rest, &at);)
        if (!ty_same(at, square))
            add_square(&list, at);
    return store(draft, tool, &list);
}

static const char *unlist_all(ty_draft *draft, ty_point at) {
    for (const ty_tool *tool = draft->editing->tools; tool->name; tool++)
        if (count_listed(draft, tool, &at) > 0 && unlist(draft, tool, at))
            return ty_no_memory;
    return NULL;
}

static const char *tidy(ty_draft *draft) {
    ty_grid *map = &draft->sheet.map;
    if (ty_grid_area(map) == 0) {
        ty_grid_free(map);
        if (!ty_grid_init(map, SIDE_OF_A_MISSING_MAP, SIDE_OF_A_MISSING_MAP, ground_of(draft)))
            return ty_no_memory;
    }
    char proper[UINT8_MAX + 1];
    for (int letter = 0; letter <= UINT8_MAX; letter++) {
        const ty_tool *tool = tool_for(draft, (char)letter);
        proper[letter] = tool ? tool->tile : (char)letter;
    }
    for (int square = 0; square < ty_grid_area(map); square++)
        map->tiles[square] = proper[(uint8_t)map->tiles[square]];
    for (const ty_tool *tool = draft->editing->tools; tool->name; tool++)
        if (tool->implied && !ty_sheet_find(&draft->sheet, tool->key) &&
            !ty_sheet_set(&draft->sheet, tool->key, tool->implied))
            return ty_no_memory;
    return NULL;
}

static ty_point size(const ty_draft *draft) {
    return ty_at(draft->sheet.map.width, draft->sheet.map.height);
}

static const char *paint(ty_draft *draft, const ty_tool *tool, ty_point at) {
    if (tool->solid || !holds_object(draft, at))
        *tile_at(draft, at) = tool->tile;
    return tool->solid ? unlist_all(draft, at) : NULL;
}

static const char *place_letter(ty_draft *draft, const ty_tool *tool, ty_point at) {
    ty_grid *map = &draft->sheet.map;
    for (int square = 0; square < ty_grid_area(map); square++)
        if (map->tiles[square] == tool->tile)
            map->tiles[square] = ground_of(draft);
    *tile_at(draft, at) = tool->tile;
    return NULL;
}

static const char *place_listed(ty_draft *draft, const ty_tool *tool, ty_point square) {
    if (tool->most > 1 && count_listed(draft, tool, &square) > 0)
        return unlist(draft, tool, square);
    const ty_tool *terrain = tool_for(draft, *tile_at(draft, square));
    if (tool->under || (terrain && terrain->solid))
        *tile_at(draft, square) = tool->under ? tool->under : ground_of(draft);
    int surplus = count_listed(draft, tool, NULL) + 1 - tool->most;
    ty_text list = {0};
    ty_span rest = listed(draft, tool);
    for (ty_point at; next_square(&rest, &at);)
        if (surplus-- <= 0)
            add_square(&list, at);
    add_square(&list, square);
    return store(draft, tool, &list);
}

static const char *use(ty_draft *draft, const ty_tool *tool, ty_point from, ty_point to) {
    (void)from;
    if (tool->kind == TY_TOOL_PAINT)
        return paint(draft, tool, to);
    return (tool->key ? place_listed : place_letter)(draft, tool, to);
}

/* What stands on a square goes first, and the terrain only once it is bare. */
static const char *erase(ty_draft *draft, ty_point at) {
    for (const ty_tool *tool = draft->editing->tools; tool->name; tool++)
        if (count_listed(draft, tool, &at) > 0)
            return unlist_all(draft, at);
    *tile_at(draft, at) = ground_of(draft);
    return NULL;
}

static const char *resize(ty_draft *draft, ty_point wanted) {
    const ty_grid *old = &draft->sheet.map;
    ty_grid map;
    if (!ty_grid_init(&map, wanted.x, wanted.y, ground_of(draft)))
        return ty_no_memory;
    for (int y = 0; y < ty_min(map.height, old->height); y++)
        memcpy(&map.tiles[y * map.width], &old->tiles[y * old->width],
               (size_t)ty_min(map.width, old->width));
    const char *problem = ty_sheet_set_map(&draft->sheet, &map) ? NULL : ty_no_memory;
    ty_grid_free(&map);
    for (const ty_tool *tool = draft->editing->tools; tool->name; tool++) {
        ty_text list = {0};
        ty_span rest = listed(draft, tool);
        for (ty_point at; next_square(&rest, &at);)
            if (ty_grid_holds(&draft->sheet.map, at))
                add_square(&list, at);
        if (tool->key && store(draft, tool, &list))
            problem = ty_no_memory;
    }
    return problem;
}

static ty_point opposite(const ty_grid *map, ty_mirror how, ty_point at) {
    const bool across = how != TY_FLIP_DOWN && how != TY_COPY_DOWN;
    const bool down = how != TY_FLIP_ACROSS && how != TY_COPY_ACROSS;
    return ty_at(across ? map->width - 1 - at.x : at.x, down ? map->height - 1 - at.y : at.y);
}

/* Negative in the half that is copied, positive in the half that is replaced, 0 on the fold. */
static int half_of(const ty_grid *map, ty_mirror how, ty_point at) {
    return ty_grid_index(map, at) - ty_grid_index(map, opposite(map, how, at));
}

static const ty_tool *twin_of(const ty_draft *draft, const ty_tool *tool) {
    for (const ty_tool *other = draft->editing->tools; other->name; other++)
        if (tool->twin && strcmp(other->name, tool->twin) == 0)
            return other;
    return tool;
}

static void mirror_map(ty_draft *draft, ty_mirror how) {
    const ty_grid *map = &draft->sheet.map;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const ty_point from = ty_grid_point(map, square), to = opposite(map, how, from);
        const char tile = *tile_at(draft, from);
        if (half_of(map, how, from) >= 0)
            continue;
        if (how <= TY_FLIP_DOWN) {
            *tile_at(draft, from) = *tile_at(draft, to);
            *tile_at(draft, to) = tile;
        } else if (!holds_object(draft, to)) {
            const ty_tool *tool = holds_object(draft, from) ? NULL : tool_for(draft, tile);
            *tile_at(draft, to) = tool ? twin_of(draft, tool)->tile : ground_of(draft);
        }
    }
}

/* Objects without a twin of which there are only a few, such as the start, stay where they are. */
static void mirror_list(const ty_draft *draft, const ty_tool *tool, ty_mirror how, ty_text *list) {
    const ty_grid *map = &draft->sheet.map;
    const bool flips = how <= TY_FLIP_DOWN;
    const bool copied = !flips && (tool->twin || (tool->most > 1 && !tool->sprites));
    int count = 0;
    ty_span rest = listed(draft, tool);
    for (ty_point at; next_square(&rest, &at);)
        if (ty_grid_holds(map, at) && (!copied || half_of(map, how, at) <= 0)) {
            add_square(list, flips ? opposite(map, how, at) : at);
            count++;
        }
    rest = listed(draft, twin_of(draft, tool));
    for (ty_point at; copied && next_square(&rest, &at);)
        if (ty_grid_holds(map, at) && half_of(map, how, at) < 0 && count++ < tool->most)
            add_square(list, opposite(map, how, at));
}

static const char *mirror(ty_draft *draft, ty_mirror how) {
    const ty_tool *tools = draft->editing->tools;
    ty_text lists[TY_MAX_TOOLS] = {0};
    const char *problem = NULL;
    mirror_map(draft, how);
    for (const ty_tool *tool = draft->editing->tools; tool->name; tool++)
        mirror_list(draft, tool, how, &lists[tool - tools]);
    for (const ty_tool *tool = draft->editing->tools; tool->name; tool++)
        if (tool->key && store(draft, tool, &lists[tool - tools]))
            problem = ty_no_memory;
    return problem;
}

static const ty_tool *missing(const ty_draft *draft) {
    const ty_grid *map = &draft->sheet.map;
    for (const ty_tool *tool = draft->editing->tools; tool->name; tool++)
        if (tool->required &&
            (tool->key ? count_listed(draft, tool, NULL) == 0
                       : !memchr(map->tiles, tool->tile, (size_t)ty_grid_area(map))))
            return tool;
    return NULL;
}

static void draw_object(ty_scene *scene, const ty_board *board, const ty_tool *tool, int number,
                        ty_point at) {
    if (!ty_board_shows(board, at))
        return;
    if (scene->in_cells)
        ty_board_print(scene, board, at, tool->token);
    else
        ty_draw_sprite(scene, tool->sprites ? tool->sprites[number % tool->most] : tool->sprite,
                       ty_board_square(board, at));
}

static void draw(const ty_draft *draft, ty_scene *scene, const ty_theme *theme,
                 const ty_board *board) {
    const ty_grid *map = &draft->sheet.map;
    if (scene->in_cells)
        ty_board_print_map(scene, board, map, draft->editing->tile_token);
    else
        draft->editing->draw_map(scene, theme, board, map);
    for (const ty_tool *tool = draft->editing->tools; tool->name; tool++) {
        ty_span rest = listed(draft, tool);
        int number = 0;
        for (ty_point at; next_square(&rest, &at);)
            draw_object(scene, board, tool, number++, at);
        for (int y = board->top; tool->tile && tool->kind == TY_TOOL_PLACE && y < board->bottom;
             y++)
            for (int x = board->left; x < board->right; x++)
                if (ty_grid_tile(map, ty_at(x, y)) == tool->tile)
                    draw_object(scene, board, tool, 0, ty_at(x, y));
    }
}

static void describe(const ty_draft *draft, ty_point at, ty_text *out) {
    const ty_tool *terrain = tool_for(draft, ty_grid_tile(&draft->sheet.map, at));
    for (const ty_tool *tool = draft->editing->tools; tool->name; tool++)
        if (count_listed(draft, tool, &at) > 0)
            ty_text_printf(out, "%s, ", tool->name);
    ty_text_add(out, terrain ? terrain->name : "Unknown");
}

const ty_editor_grid ty_grid_drafting = {.tidy = tidy,
                                         .size = size,
                                         .use = use,
                                         .erase = erase,
                                         .mirror = mirror,
                                         .mirror_count = TY_MIRRORS,
                                         .resize = resize,
                                         .missing = missing,
                                         .draw = draw,
                                         .describe = describe};
