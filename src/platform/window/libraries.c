#include "platform/window/libraries.h"

#include <dlfcn.h>
#include <string.h>

/* Tries the name that the system knows it by, then the file that the build found. */
static void *open_library(const char *name, const char *built_with) {
    void *library = dlopen(name, RTLD_LAZY);
    return library ? library : dlopen(built_with, RTLD_LAZY);
}

static bool find_function(void *library, const char *name, void *member, ty_error *error) {
    void *function = dlsym(library, name);
    memcpy(member, &function, sizeof function); /* ISO C has no cast for this */
    return function || ty_fail(error, "the installed SDL2 libraries are too old for %s", name);
}

static bool find_image_function(const char *name, void *member, ty_error *error) {
    void *library = open_library("libSDL2_image-2.0.so.0", TY_IMAGE_LIBRARY);
    return library ? find_function(library, name, member, error)
                   : ty_fail(error, "drawing needs SDL2_image: %s", dlerror());
}

bool ty_libraries_load(ty_libraries *libraries, ty_error *error) {
    void *fonts = open_library("libSDL2_ttf-2.0.so.0", TY_FONT_LIBRARY);
    if (!fonts)
        return ty_fail(error, "drawing needs SDL2_ttf: %s", dlerror());
    bool found = true;
#define FIND(name) found &= find_function(fonts, #name, &libraries->name, error);
    TY_FONT_FUNCTIONS(FIND)
#ifdef TY_SVG_IS_LINKED /* taken alone from the static library, so that a window loads no codec */
    libraries->IMG_LoadSVG_RW = IMG_LoadSVG_RW;
#else
    found &= find_image_function("IMG_LoadSVG_RW", &libraries->IMG_LoadSVG_RW, error);
#endif
    return found;
}

bool ty_write_png(SDL_Surface *surface, SDL_RWops *stream, ty_error *error) {
    __typeof__(IMG_SavePNG_RW) *save = NULL;
    if (!find_image_function("IMG_SavePNG_RW", &save, error) || !save)
        return false;
    return save(surface, stream, 0) == 0 || ty_fail(error, "can't make a PNG: %s", SDL_GetError());
}
