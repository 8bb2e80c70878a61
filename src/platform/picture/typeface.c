#include "platform/picture/typeface.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "platform/picture/image_cache.h"

extern const ty_embedded ty_font_files[];

enum {
    MEASURING_SIZE = 1000, /* so large that whole pixels lose nothing */
    REMEMBERED_GLYPHS = 1024,
    LARGEST_DOUBLED = 40 /* in pixels; see ty_typeface_draw */
};

struct ty_typeface {
    TTF_Font *font;
    int size; /* what `font` is set to */
    struct {
        uint32_t codepoint;
        int advance;
    } glyphs[REMEMBERED_GLYPHS];
};

ty_typeface *ty_typeface_new(bool bold, ty_error *error) {
    ty_typeface *face = calloc(1, sizeof *face);
    if (!face || TTF_Init() != 0) {
        free(face);
        ty_fail(error, "SDL2_ttf did not start: %s", SDL_GetError());
        return NULL;
    }
    const ty_embedded *file = ty_embedded_find(ty_font_files, bold ? "bold" : "regular");
    face->size = MEASURING_SIZE;
    face->font = TTF_OpenFontRW(SDL_RWFromConstMem(file->bytes, (int)file->length), 1, face->size);
    if (!face->font) {
        ty_fail(error, "the built-in font can't be read: %s", SDL_GetError());
        ty_typeface_free(face);
        return NULL;
    }
    /* Without hinting, a line's width is in proportion to its size. */
    TTF_SetFontHinting(face->font, TTF_HINTING_NONE);
    return face;
}

void ty_typeface_free(ty_typeface *face) {
    if (!face)
        return;
    if (face->font)
        TTF_CloseFont(face->font);
    TTF_Quit();
    free(face);
}

static void set_size(ty_typeface *face, int size) {
    if (face->size != size)
        TTF_SetFontSize(face->font, size);
    face->size = size;
}

static int advance_of(ty_typeface *face, uint32_t codepoint) {
    const uint32_t slot = codepoint % REMEMBERED_GLYPHS;
    if (face->glyphs[slot].codepoint != codepoint) {
        int advance = MEASURING_SIZE;
        set_size(face, MEASURING_SIZE);
        TTF_GlyphMetrics32(face->font, codepoint, NULL, NULL, NULL, NULL, &advance);
        face->glyphs[slot].codepoint = codepoint;
        face->glyphs[slot].advance = advance;
    }
    return face->glyphs[slot].advance;
}

float ty_typeface_width(ty_typeface *face, const char *text, float size) {
    int64_t total = 0;
    for (const char *end = text + strlen(text); text < end;)
        total += advance_of(face, ty_utf8_next(&text, end));
    return (float)total * size / MEASURING_SIZE;
}

static unsigned alpha_at(const SDL_Surface *surface, int x, int y) {
    const bool inside = x < surface->w && y >= 0 && y < surface->h;
    return inside ? ty_pixel_alpha(ty_surface_row(surface, y)[x]) : 0;
}

/* Half the size, as if there were `padding` more rows on top. */
static SDL_Surface *halved(const SDL_Surface *large, int padding) {
    SDL_Surface *small = ty_surface_new((large->w + 1) / 2, (large->h + padding + 1) / 2);
    for (int y = 0; small && y < small->h; y++)
        for (int x = 0; x < small->w; x++) {
            const int left = 2 * x, top = 2 * y - padding;
            const unsigned sum = alpha_at(large, left, top) + alpha_at(large, left + 1, top) +
                                 alpha_at(large, left, top + 1) +
                                 alpha_at(large, left + 1, top + 1);
            ty_surface_row(small, y)[x] = ty_white_pixel(sum / 4);
        }
    return small;
}

/* SDL2_ttf puts letters on whole pixels, which spaces small text unevenly. So small text is drawn
 * at twice its size and halved, with the baseline kept on the edge of a pixel. */
SDL_Surface *ty_typeface_draw(ty_typeface *face, const char *text, float size, int *baseline) {
    const bool doubled = size <= LARGEST_DOUBLED;
    const SDL_Color white = {255, 255, 255, SDL_ALPHA_OPAQUE};
    set_size(face, SDL_max((int)(doubled ? 2 * size : size), 1));
    SDL_Surface *drawn = TTF_RenderUTF8_Blended(face->font, text, white);
    *baseline = TTF_FontAscent(face->font);
    if (!drawn || !doubled)
        return drawn;
    const int padding = *baseline % 2;
    *baseline = (*baseline + padding) / 2;
    SDL_Surface *result = halved(drawn, padding);
    SDL_FreeSurface(drawn);
    return result;
}
