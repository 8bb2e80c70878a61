/* A terminal's picture: a grid of characters. */

#include "scene/glyphs.h"
#include "scene/wrap.h"
#include "tileyard/scene.h"

static ty_cell *cell_at(const ty_scene *scene, int x, int y) {
    const int columns = (int)scene->width;
    if (!scene->in_cells || x < 0 || y < 0 || x >= columns || y >= (int)scene->height)
        return NULL;
    return &scene->cells[y * columns + x];
}

/* Blanks the other half of a wide character that is about to be overwritten. */
static void vacate(ty_scene *scene, int x, int y) {
    ty_cell *left = cell_at(scene, x - 1, y), *right = cell_at(scene, x + 1, y);
    const ty_cell *cell = cell_at(scene, x, y);
    if (left && cell && cell->glyph == 0)
        left->glyph = ' ';
    if (right && right->glyph == 0)
        right->glyph = ' ';
}

/* Control characters must never reach a terminal. */
static uint32_t harmless(uint32_t glyph) {
    if (glyph == '\t' || glyph == '\n')
        return ' ';
    return ty_glyph_is_control(glyph) ? '?' : glyph;
}

void ty_cells_put(ty_scene *scene, int x, int y, uint32_t glyph, char fallback, ty_pen pen) {
    ty_cell *cell = cell_at(scene, x, y), *next = cell_at(scene, x + 1, y);
    if (!cell)
        return;
    glyph = harmless(scene->ascii && glyph > '~' ? (uint32_t)(fallback & 0x7f) : glyph);
    const int width = ty_glyph_cells(glyph);
    vacate(scene, x, y);
    if (width == 2 && next) {
        vacate(scene, x + 1, y);
        *next = (ty_cell){0, pen};
    } else if (width != 1) {
        glyph = ' ';
    }
    *cell = (ty_cell){glyph, pen};
}

static int cells_for(const ty_scene *scene, uint32_t glyph) {
    const int width = ty_glyph_cells(glyph);
    return scene->ascii ? ty_min(width, 1) : width;
}

static float span_width(const void *scene, ty_span text) {
    int width = 0;
    for (const char *at = text.data, *end = at + text.length; at < end;)
        width += cells_for(scene, ty_utf8_next(&at, end));
    return (float)width;
}

int ty_cells_width(const ty_scene *scene, const char *text) {
    return (int)span_width(scene, ty_span_of(text));
}

static int print_span(ty_scene *scene, int x, int y, int width, ty_pen pen, ty_span text) {
    int used = 0;
    for (const char *at = text.data, *end = at + text.length; at < end;) {
        const uint32_t glyph = ty_utf8_next(&at, end);
        const int needed = cells_for(scene, glyph);
        if (used + needed > width)
            break;
        if (needed > 0)
            ty_cells_put(scene, x + used, y, glyph, ty_glyph_in_ascii(glyph), pen);
        used += needed;
    }
    return used;
}

int ty_cells_print(ty_scene *scene, int x, int y, int width, ty_pen pen, const char *text) {
    return print_span(scene, x, y, width, pen, ty_span_of(text));
}

int ty_cells_wrap(ty_scene *scene, ty_box box, ty_pen pen, const char *text) {
    ty_wrapper wrapper = {ty_span_of(text), box.width, span_width, scene};
    int rows = 0;
    for (ty_span line; ty_wrap_line(&wrapper, &line); rows++)
        if (rows < (int)box.height)
            print_span(scene, (int)box.x, (int)box.y + rows, (int)box.width, pen, line);
    return rows;
}

void ty_cells_fill(ty_scene *scene, ty_box box, ty_pen pen) {
    for (int y = (int)box.y; y < (int)(box.y + box.height); y++)
        for (int x = (int)box.x; x < (int)(box.x + box.width); x++)
            ty_cells_put(scene, x, y, ' ', ' ', pen);
}

void ty_cells_write(const ty_scene *scene, ty_text *out) {
    for (int y = 0; scene->in_cells && y < (int)scene->height; y++) {
        const ty_cell *row = scene->cells + y * (int)scene->width;
        int length = (int)scene->width;
        while (length > 0 && row[length - 1].glyph == ' ')
            length--;
        for (int x = 0; x < length; x++)
            if (row[x].glyph)
                ty_text_add_codepoint(out, row[x].glyph);
        ty_text_add_char(out, '\n');
    }
}
