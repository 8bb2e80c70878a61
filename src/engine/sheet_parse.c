/* Reading a level file into a sheet. */
#include "tileyard/sheet.h"

#include "base/tidy.h"
#include "engine/key_value_lines.h"

typedef struct parser {
    ty_sheet *sheet;
    ty_text tiles;
    int line;
    bool in_map;
    int widths[TY_MAX_SIDE];
    ty_error *error;
} parser;

/* A row pasted from a spreadsheet has a gap after each of its squares. */
static bool is_spaced_out(ty_span row) {
    while (row.length > 0)
        if (ty_span_word(&row).length != 1)
            return false;
    return true;
}

static bool add_row(parser *p, ty_span row) {
    ty_sheet *sheet = p->sheet;
    const size_t start = p->tiles.length;
    const bool spaced_out = is_spaced_out(row);
    for (size_t i = 0; i < row.length; i++) {
        if ((uint8_t)row.data[i] >= 0x80) {
            const char *end = row.data + i;
            ty_utf8_next(&end, row.data + row.length);
            return ty_reject(p->error, p->line,
                             "\"%.*s\" can't be part of a map; use plain letters and signs",
                             (int)(end - row.data - (ptrdiff_t)i), row.data + i);
        }
        if (!spaced_out || row.data[i] > ' ')
            ty_text_add_char(&p->tiles, row.data[i]);
    }
    if (p->tiles.length - start > TY_MAX_SIDE || sheet->map.height == TY_MAX_SIDE)
        return ty_reject(p->error, p->line, "the map is too large; the limit is %d by %d squares",
                         TY_MAX_SIDE, TY_MAX_SIDE);
    p->widths[sheet->map.height] = (int)(p->tiles.length - start);
    sheet->row_lines[sheet->map.height++] = p->line;
    return true;
}

static bool begin_map(parser *p, ty_span rest_of_line) {
    ty_sheet *sheet = p->sheet;
    if (sheet->map_line)
        return ty_reject(p->error, p->line, "\"map\" is repeated; it was first given on line %d",
                         sheet->map_line);
    sheet->map_line = p->line;
    sheet->row_lines = calloc(TY_MAX_SIDE, sizeof *sheet->row_lines);
    if (!sheet->row_lines)
        return ty_out_of_memory(p->error);
    p->in_map = true;
    return rest_of_line.length == 0 || add_row(p, rest_of_line);
}

static bool reject_line(const parser *p, ty_span line) {
    /* A key with nothing after it, and then a row: that key was meant to be "map". */
    const ty_entry *last = p->sheet->count > 0 ? &p->sheet->entries[p->sheet->count - 1] : NULL;
    if (last && last->key && !last->value[0])
        return ty_reject(p->error, last->line, "\"%.40s\" has rows below it; did you mean \"map\"?",
                         last->key);
    return ty_reject(p->error, p->line,
                     "can't read \"%.*s\"; write \"key: value\", start a comment with \";\", "
                     "and put \"map:\" above a map's rows",
                     TY_SPAN(line));
}

static bool read_line(parser *p, ty_span line) {
    ty_span key = {0}, value = line;
    if (line.data[0] != ';') {
        if (!ty_split_entry(line, &key, &value))
            return p->in_map ? add_row(p, line) : reject_line(p, line);
        if (ty_span_is(key, "map"))
            return begin_map(p, value);
        p->in_map = false;
    }
    if (p->sheet->count == TY_MAX_SHEET_LINES)
        return ty_reject(p->error, p->line, "too many lines; the limit is %d besides the map",
                         TY_MAX_SHEET_LINES);
    return ty_sheet_append(p->sheet, key, value, p->line) || ty_out_of_memory(p->error);
}

/* The odd row is the one to blame, even if it comes first. */
static int commonest_width(const parser *p) {
    int rows_with[TY_MAX_SIDE + 1] = {0};
    int best = p->widths[0];
    for (int y = 0; y < p->sheet->map.height; y++)
        if (++rows_with[p->widths[y]] > rows_with[best])
            best = p->widths[y];
    return best;
}

static bool finish_map(parser *p) {
    ty_sheet *sheet = p->sheet;
    if (sheet->map.height == 0)
        return !sheet->map_line || ty_reject(p->error, sheet->map_line,
                                             "the map is empty; put its rows below \"map:\"");
    const int width = commonest_width(p);
    for (int y = 0; y < sheet->map.height; y++)
        if (p->widths[y] != width)
            return ty_reject(
                p->error, sheet->row_lines[y],
                "this row is too %s: it has %d squares, and should have %d like the others",
                p->widths[y] < width ? "short" : "long", p->widths[y], width);
    if (p->tiles.failed)
        return ty_out_of_memory(p->error);
    sheet->map.width = width;
    sheet->map.tiles = p->tiles.data;
    p->tiles = (ty_text){0};
    return true;
}

bool ty_sheet_parse(ty_sheet *sheet, const void *bytes, size_t length, ty_error *error) {
    if (length > TY_MAX_LEVEL_BYTES)
        return ty_reject(error, 0, "too large for a level; the limit is %d MB",
                         TY_MAX_LEVEL_BYTES >> 20);
    ty_text text = {0};
    parser p = {.sheet = sheet, .error = error};
    bool ok = ty_text_tidy(&text, (ty_span){bytes, length}, error);
    ty_span rest = {text.data, text.length}, line;
    while (ok && ty_span_split(&rest, '\n', &line)) {
        p.line++;
        line = ty_span_trim(line);
        ok = line.length == 0 || read_line(&p, line);
    }
    ok = ok && finish_map(&p);
    if (!ok)
        ty_grid_free(&sheet->map);
    ty_text_free(&p.tiles);
    ty_text_free(&text);
    return ok;
}
