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

bool ty_libraries_load(ty_libraries *libraries, ty_error *error) {
    libraries->image = open_library("libSDL2_image-2.0.so.0", TY_IMAGE_LIBRARY);
    if (!libraries->image)
        return ty_fail(error, "drawing needs SDL2_image: %s", dlerror());
    libraries->fonts = open_library("libSDL2_ttf-2.0.so.0", TY_FONT_LIBRARY);
    if (!libraries->fonts)
        return ty_fail(error, "drawing needs SDL2_ttf: %s", dlerror());

    bool found = true;
#define IMAGE(name) found &= find_function(libraries->image, #name, &libraries->name, error);
#define FONT(name) found &= find_function(libraries->fonts, #name, &libraries->name, error);
    TY_IMAGE_FUNCTIONS(IMAGE)
    TY_FONT_FUNCTIONS(FONT)
    return found;
}
