#include "course/exercise/reshape.h"

#include <ctype.h>

static int move_along(ty_axis_change how, int side, int at) {
    const int last = side - how.cut_count - 1;
    if (at > how.cut_at)
        at = ty_max(how.cut_at, at - how.cut_count);
    at = ty_min(at, last);
    return how.mirror ? last - at : at;
}

static ty_point move_square(ty_reshaping how, const ty_grid *map, ty_point at) {
    const int x = move_along(how.x, map->width, at.x), y = move_along(how.y, map->height, at.y);
    return how.swap ? ty_at(y, x) : ty_at(x, y);
}

static int turn_direction(ty_reshaping how, int direction) {
    const ty_point origin = {0, 0}, way = ty_beside(origin, direction);
    const int x = how.x.mirror ? -way.x : way.x, y = how.y.mirror ? -way.y : way.y;
    int turned = 0;
    while (!ty_same(ty_beside(origin, turned), how.swap ? ty_at(y, x) : ty_at(x, y)))
        turned++;
    return turned;
}

static void rewrite_word(ty_reshaping how, const ty_grid *map, ty_span word, ty_text *out) {
    const int direction = ty_span_find(word, ty_direction_names);
    ty_span rest = word;
    ty_point at;
    if (direction >= 0) {
        ty_text_add(out, ty_direction_names[turn_direction(how, direction)]);
    } else if (ty_span_point(&rest, &at)) {
        at = move_square(how, map, at);
        ty_text_printf(out, "%d,%d", at.x, at.y);
    } else {
        ty_text_add_bytes(out, word.data, word.length);
    }
}

static void rewrite(ty_reshaping how, const ty_grid *map, ty_span text, ty_text *out) {
    for (size_t start = 0, end = 0; start < text.length; start = end) {
        while (end < text.length &&
               (isalnum((unsigned char)text.data[end]) || text.data[end] == ','))
            end++;
        if (end > start)
            rewrite_word(how, map, (ty_span){text.data + start, end - start}, out);
        else
            ty_text_add_char(out, text.data[end++]);
    }
}

static bool is_cut(ty_axis_change how, int at) {
    return at >= how.cut_at && at < how.cut_at + how.cut_count;
}

static bool reshape_map(ty_reshaping how, ty_sheet *sheet) {
    const ty_grid *old = &sheet->map;
    const int width = old->width - how.x.cut_count, height = old->height - how.y.cut_count;
    ty_grid map;
    if (!ty_grid_init(&map, how.swap ? height : width, how.swap ? width : height, ' '))
        return false;
    for (int i = 0; i < ty_grid_area(old); i++) {
        const ty_point at = ty_grid_point(old, i);
        if (!is_cut(how.x, at.x) && !is_cut(how.y, at.y))
            map.tiles[ty_grid_index(&map, move_square(how, old, at))] = old->tiles[i];
    }
    const bool ok = ty_sheet_set_map(sheet, &map);
    ty_grid_free(&map);
    return ok;
}

bool ty_reshape(ty_reshaping how, ty_sheet *sheet, ty_span script, ty_text *new_script) {
    if (ty_grid_area(&sheet->map) == 0) {
        ty_text_add_bytes(new_script, script.data, script.length);
        return true;
    }
    rewrite(how, &sheet->map, script, new_script);
    for (ty_entry *entry = sheet->entries; entry < sheet->entries + sheet->count; entry++) {
        ty_text value = {0};
        rewrite(how, &sheet->map, ty_span_of(entry->value), &value);
        free(entry->value);
        entry->value = ty_span_duplicate(ty_span_of(ty_text_string(&value)));
        ty_text_free(&value);
        if (!entry->value)
            return false;
    }
    return reshape_map(how, sheet);
}
