/* Text as shapes, fitted to its box. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "scene/glyphs.h"
#include "scene/storage.h"
#include "scene/wrap.h"

/* In multiples of the font's size, but for the last. */
static const float LINE_HEIGHT = 1.2F, LINE_SPACING = 1.4F, WIDEST_BYTE = 1.1F, LEAST_SHRINK = 0.8F;
static const float SMALLEST_SIZE = 4;
static const char ELLIPSIS[] = "\xe2\x80\xa6";

enum { LONGEST_LINE = 1024 };

typedef struct ruler {
    const ty_scene *scene;
    ty_font font;
} ruler;

/* Roughly Inter's widths, erring on the wide side. */
static float estimate(ty_span text, ty_font font) {
    float width = 0;
    for (const char *at = text.data, *end = at + text.length; at < end;) {
        const uint32_t glyph = ty_utf8_next(&at, end);
        if (glyph > '~')
            width += glyph == TY_ELLIPSIS ? 0.9F : 0.6F * (float)ty_glyph_cells(glyph);
        else if (strchr(" .,:;'!|ijlI", (int)glyph))
            width += 0.29F;
        else if (strchr("mwMW@%", (int)glyph))
            width += 0.92F;
        else
            width += glyph >= 'a' ? 0.57F : 0.68F;
    }
    return width * font.size * (font.bold ? 1.06F : 1);
}

static float width_of(const void *context, ty_span text) {
    const ruler *with = context;
    if (!with->scene->measure)
        return estimate(text, with->font);
    char line[LONGEST_LINE];
    if (!ty_span_copy(text, line, sizeof line))
        return INFINITY;
    return with->scene->measure(with->scene->measure_context, line, with->font.size,
                                with->font.bold);
}

float ty_text_width(const ty_scene *scene, ty_font font, const char *text) {
    const ruler with = {scene, font};
    const float width = width_of(&with, ty_span_of(text));
    return isinf(width) ? estimate(ty_span_of(text), font) : width;
}

static void add_line(ty_scene *scene, ty_box box, ty_font font, ty_span text, const char *ending) {
    if (text.length > 0 || *ending)
        ty_scene_add(scene, (ty_shape){.kind = TY_SHAPE_TEXT,
                                       .box = box,
                                       .colour = font.colour,
                                       .bold = font.bold,
                                       .align = font.align,
                                       .size = font.size,
                                       .text = ty_scene_keep(scene, text, ending)});
}

static void add_cut_line(ty_scene *scene, ty_box box, ty_font font, ty_span text) {
    const ruler with = {scene, font};
    /* The spare point allows for kerning between the last letter and the ellipsis. */
    const float room = box.width - width_of(&with, ty_span_of(ELLIPSIS)) - 1;
    const ty_wrapper wrapper = {.width = room, .measure = width_of, .context = &with};
    if (room >= 0)
        add_line(scene, box, font, ty_span_trim(ty_wrap_cut(&wrapper, text)), ELLIPSIS);
}

void ty_draw_text(ty_scene *scene, ty_box box, ty_font font, const char *text) {
    /* Whole sizes let a painter reuse its fonts. */
    font.size = fminf(font.size, floorf(box.height / LINE_HEIGHT));
    if (!(font.size >= SMALLEST_SIZE && box.width > 0) || !(font.colour & 0xffU))
        return;
    const ty_span span = ty_span_of(text);
    if ((float)span.length * font.size * WIDEST_BYTE <= box.width) {
        add_line(scene, box, font, span, "");
        return;
    }
    const float least = fminf(font.size, fmaxf(SMALLEST_SIZE, ceilf(font.size * LEAST_SHRINK)));
    for (;;) {
        const ruler with = {scene, font};
        const float width = width_of(&with, span);
        if (width <= box.width) {
            add_line(scene, box, font, span, "");
            return;
        }
        if (font.size <= least)
            break;
        font.size =
            fmaxf(least, fminf(ceilf(font.size) - 1, floorf(font.size * box.width / width)));
    }
    add_cut_line(scene, box, font, span);
}

void ty_draw_textf(ty_scene *scene, ty_box box, ty_font font, const char *format, ...) {
    char text[TY_LONGEST_FORMATTED];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ty_draw_text(scene, box, font, text);
}

float ty_paragraph_height(const ty_scene *scene, float width, ty_font font, const char *text) {
    const ruler with = {scene, font};
    ty_wrapper wrapper = {ty_span_of(text), width, width_of, &with};
    int lines = 0;
    for (ty_span line; ty_wrap_line(&wrapper, &line);)
        lines++;
    return (float)lines * font.size * LINE_SPACING;
}

float ty_draw_paragraph(ty_scene *scene, ty_box box, ty_font font, const char *text) {
    const ruler with = {scene, font};
    ty_wrapper wrapper = {ty_span_of(text), box.width, width_of, &with};
    const float pitch = font.size * LINE_SPACING, rounding = 0.01F;
    const float room = box.width >= font.size * WIDEST_BYTE ? box.height / pitch + rounding : 0;
    int lines = 0;
    for (ty_span line; ty_wrap_line(&wrapper, &line); lines++) {
        const ty_box row = {box.x, box.y + (float)lines * pitch, box.width, pitch};
        if ((float)lines + 1 > room)
            continue;
        if ((float)lines + 2 > room && wrapper.rest.length > 0)
            add_cut_line(scene, row, font, line);
        else
            add_line(scene, row, font, line, "");
    }
    return (float)lines * pitch;
}
