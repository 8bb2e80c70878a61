/* Changing, querying and writing a sheet. */
#include "tileyard/sheet.h"

#include <string.h>

#include "base/array.h"
#include "engine/key_value_lines.h"

/* "Guard Reach" and "guard-reach" are both guard_reach. */
static char *clean_key(ty_span typed) {
    char *key = ty_span_duplicate(ty_span_trim(typed));
    for (char *c = key; c && *c; c++)
        *c = *c == ' ' || *c == '-' ? '_' : ty_lower(*c);
    return key;
}

bool ty_sheet_append(ty_sheet *sheet, ty_span key, ty_span value, int line) {
    if (!TY_RESERVE(sheet->entries, sheet->room, sheet->count + 1))
        return false;
    const ty_entry entry = {key.data ? clean_key(key) : NULL,
                            ty_span_duplicate(ty_span_trim(value)), line};
    if ((key.data && !entry.key) || !entry.value) {
        free(entry.key);
        free(entry.value);
        return false;
    }
    sheet->entries[sheet->count++] = entry;
    return true;
}

bool ty_split_entry(ty_span line, ty_span *key, ty_span *value) {
    for (size_t i = 0; i < line.length; i++) {
        if (line.data[i] == ':' || line.data[i] == '=') {
            *key = ty_span_trim((ty_span){line.data, i});
            *value = ty_span_trim((ty_span){line.data + i + 1, line.length - i - 1});
            return key->length > 0;
        }
    }
    return false;
}

void ty_sheet_free(ty_sheet *sheet) {
    while (sheet->count > 0)
        ty_sheet_remove(sheet, sheet->count - 1);
    free(sheet->entries);
    free(sheet->row_lines);
    ty_grid_free(&sheet->map);
    *sheet = (ty_sheet){0};
}

const ty_entry *ty_sheet_find(const ty_sheet *sheet, const char *key) {
    for (int i = 0; i < sheet->count; i++)
        if (sheet->entries[i].key && strcmp(sheet->entries[i].key, key) == 0)
            return &sheet->entries[i];
    return NULL;
}

bool ty_sheet_add(ty_sheet *sheet, const char *key, const char *value) {
    return ty_sheet_append(sheet, key ? ty_span_of(key) : (ty_span){0}, ty_span_of(value), 0);
}

static bool set_entry(ty_sheet *sheet, ty_span key, ty_span value) {
    if (!ty_sheet_append(sheet, key, value, 0))
        return false;
    ty_entry *added = &sheet->entries[sheet->count - 1];
    ty_entry *first = &sheet->entries[ty_sheet_find(sheet, added->key) - sheet->entries];
    if (first != added) {
        const ty_entry replaced = *first;
        *first = *added;
        *added = replaced;
        ty_sheet_remove(sheet, sheet->count - 1);
    }
    return true;
}

bool ty_sheet_set(ty_sheet *sheet, const char *key, const char *value) {
    return set_entry(sheet, ty_span_of(key), ty_span_of(value));
}

bool ty_sheet_set_map(ty_sheet *sheet, const ty_grid *map) {
    ty_grid copy;
    if (!ty_grid_copy(&copy, map))
        return false;
    free(sheet->row_lines);
    sheet->row_lines = NULL;
    ty_grid_free(&sheet->map);
    sheet->map = copy;
    return true;
}

bool ty_sheet_add_square(ty_sheet *sheet, const char *key, ty_point square) {
    const ty_entry *entry = ty_sheet_find(sheet, key);
    ty_text value = {0};
    ty_text_add(&value, entry ? entry->value : "");
    ty_text_printf(&value, " %d,%d", square.x, square.y);
    const bool ok = !value.failed && ty_sheet_set(sheet, key, value.data);
    ty_text_free(&value);
    return ok;
}

void ty_sheet_remove(ty_sheet *sheet, int index) {
    ty_entry *entry = &sheet->entries[index];
    free(entry->key);
    free(entry->value);
    sheet->count--;
    memmove(entry, entry + 1, (size_t)(sheet->count - index) * sizeof *entry);
}

bool ty_sheet_override(ty_sheet *sheet, const char *assignment, ty_error *error) {
    ty_span key, value;
    if (!ty_split_entry(ty_span_of(assignment), &key, &value) || strpbrk(assignment, "\r\n"))
        return ty_reject(error, 0, "can't read the setting \"%.*s\"; write it as KEY=VALUE",
                         TY_SPAN(ty_span_of(assignment)));
    return set_entry(sheet, key, value) || ty_out_of_memory(error);
}

int ty_sheet_line_of(const ty_sheet *sheet, ty_point square) {
    return sheet->row_lines && ty_grid_holds(&sheet->map, square) ? sheet->row_lines[square.y] : 0;
}

int ty_sheet_key_line(const ty_sheet *sheet, const char *key) {
    const ty_entry *entry = ty_sheet_find(sheet, key);
    return entry ? entry->line : 0;
}

bool ty_sheet_missing(const ty_sheet *sheet, const char *key, const char *example,
                      ty_error *error) {
    /* Keys belong just above the map, so point there. */
    const int last_line = sheet->count > 0 ? sheet->entries[sheet->count - 1].line : 0;
    return ty_reject(error, sheet->map_line ? sheet->map_line : last_line,
                     "\"%s\" is missing; add a line such as \"%s: %s\"", key, key, example);
}

/* Squares may stand between commas or semicolons as well as blanks. */
static ty_span skip_separator(ty_span rest) {
    const bool found = rest.length > 0 && (rest.data[0] == ',' || rest.data[0] == ';');
    return found ? ty_span_trim((ty_span){rest.data + 1, rest.length - 1}) : rest;
}

static bool read_squares(const ty_grid *map, const ty_entry *entry, int most, bool *seen,
                         ty_point *squares, int *count, ty_error *error) {
    for (ty_span rest = ty_span_of(entry->value); rest.length > 0; rest = skip_separator(rest)) {
        ty_point at;
        if (!ty_span_point(&rest, &at))
            return ty_reject(error, entry->line,
                             "%s: can't read \"%.*s\"; write a square as x,y, such as 3,1",
                             entry->key, TY_SPAN(rest));
        if (!ty_grid_holds(map, at))
            return ty_reject(error, entry->line,
                             "%s: %d,%d is off the map, which runs from 0,0 to %d,%d", entry->key,
                             at.x, at.y, map->width - 1, map->height - 1);
        if (seen[ty_grid_index(map, at)])
            return ty_reject_at(error, entry->line, at,
                                "%s: %d,%d is listed twice; each needs its own square", entry->key,
                                at.x, at.y);
        if (*count == most)
            return ty_reject_at(error, entry->line, at, "%s: too many squares; the limit is %d",
                                entry->key, most);
        seen[ty_grid_index(map, at)] = true;
        squares[(*count)++] = at;
    }
    return true;
}

int ty_sheet_squares(const ty_sheet *sheet, const char *key, int least, int most, ty_point *squares,
                     ty_error *error) {
    const ty_entry *entry = ty_sheet_find(sheet, key);
    if (!entry)
        return least == 0 || ty_sheet_missing(sheet, key, most == 1 ? "3,1" : "3,1 0,2", error)
                   ? 0
                   : -1;
    bool *seen = calloc((size_t)ty_grid_area(&sheet->map) + 1, sizeof *seen);
    int count = 0;
    bool ok = seen ? read_squares(&sheet->map, entry, most, seen, squares, &count, error)
                   : ty_out_of_memory(error);
    free(seen);
    if (ok && count < least)
        ok = ty_reject(error, entry->line, "%s: found %d square%s; list %s%d, each as x,y", key,
                       count, count == 1 ? "" : "s", least < most ? "at least " : "", least);
    return ok ? count : -1;
}

void ty_write_squares(ty_text *out, const char *key, const ty_point *squares, int count) {
    if (count == 0)
        return;
    ty_text_printf(out, "%s:", key);
    for (int i = 0; i < count; i++)
        ty_text_printf(out, " %d,%d", squares[i].x, squares[i].y);
    ty_text_add_char(out, '\n');
}

void ty_write_map(ty_text *out, const ty_grid *map) {
    ty_text_add(out, "map:\n");
    for (int y = 0; y < map->height; y++) {
        ty_text_add_bytes(out, map->tiles + y * map->width, (size_t)map->width);
        ty_text_add_char(out, '\n');
    }
}

static bool follows_map(const ty_sheet *sheet, const ty_entry *entry) {
    return !entry->key && sheet->map_line > 0 && entry->line > sheet->map_line;
}

void ty_sheet_write(const ty_sheet *sheet, ty_text *out) {
    for (int i = 0; i < sheet->count; i++) {
        const ty_entry *entry = &sheet->entries[i];
        if (entry->key)
            ty_text_printf(out, "%s: %s\n", entry->key, entry->value);
        else if (!follows_map(sheet, entry))
            ty_text_printf(out, "%s\n", entry->value);
    }
    if (sheet->map.height > 0)
        ty_write_map(out, &sheet->map);
    for (int i = 0; i < sheet->count; i++)
        if (follows_map(sheet, &sheet->entries[i]))
            ty_text_printf(out, "%s\n", sheet->entries[i].value);
}
