#include "platform/picture/picture.h"

#include <SDL_image.h>
#include <stdlib.h>

#include "platform/picture/painter.h"
#include "system/files.h"

struct ty_picture {
    ty_painter *painter;
    SDL_Surface *surface;
    SDL_Renderer *renderer;
};

ty_picture *ty_picture_new(int width, int height, ty_error *error) {
    ty_picture *picture = calloc(1, sizeof *picture);
    if (!picture) {
        ty_out_of_memory(error);
        return NULL;
    }
    picture->surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    picture->renderer = picture->surface ? SDL_CreateSoftwareRenderer(picture->surface) : NULL;
    if (picture->renderer)
        picture->painter = ty_painter_new(error);
    else
        ty_fail(error, "can't make a picture of %dx%d: %s", width, height, SDL_GetError());
    if (picture->painter)
        return picture;
    ty_picture_free(picture);
    return NULL;
}

void ty_picture_free(ty_picture *picture) {
    if (!picture)
        return;
    ty_painter_free(picture->painter);
    if (picture->renderer)
        SDL_DestroyRenderer(picture->renderer);
    SDL_FreeSurface(picture->surface);
    free(picture);
}

float ty_picture_measure(void *picture, const char *text, float size, bool bold) {
    return ty_painter_measure(((ty_picture *)picture)->painter, text, size, bold);
}

void ty_picture_paint(ty_picture *picture, const ty_scene *scene) {
    ty_painter_paint(picture->painter, (ty_target){picture->renderer, picture->surface}, scene,
                     (float)picture->surface->w / scene->width);
    SDL_RenderFlush(picture->renderer);
}

const uint32_t *ty_picture_pixels(const ty_picture *picture) { return picture->surface->pixels; }

static size_t SDLCALL append_to_text(SDL_RWops *stream, const void *bytes, size_t size,
                                     size_t count) {
    ty_text *text = stream->hidden.unknown.data1;
    ty_text_add_bytes(text, bytes, size * count);
    return text->failed ? 0 : count;
}

bool ty_picture_save(const ty_picture *picture, const char *path, ty_error *error) {
    ty_text png = {0};
    SDL_RWops stream = {.write = append_to_text, .hidden.unknown.data1 = &png};
    SDL_Surface *rgb = SDL_ConvertSurfaceFormat(picture->surface, SDL_PIXELFORMAT_RGB24, 0);
    bool ok = (rgb && IMG_SavePNG_RW(rgb, &stream, 0) == 0) ||
              ty_fail(error, "can't make a PNG: %s", SDL_GetError());
    if (ok)
        ok =
            png.failed ? ty_out_of_memory(error) : ty_file_write(path, png.data, png.length, error);
    SDL_FreeSurface(rgb);
    ty_text_free(&png);
    return ok;
}
