/* SDL2_image and SDL2_ttf, loaded when the first picture is wanted. Linking them, with the codecs
 * that they bring along, would slow the start of every command that draws nothing. */
#ifndef TY_WINDOW_LIBRARIES_H
#define TY_WINDOW_LIBRARIES_H

#include <SDL_image.h>
#include <SDL_ttf.h>

#include "tileyard/error.h"

#define TY_FONT_FUNCTIONS(X)                                                                       \
    X(TTF_Init)                                                                                    \
    X(TTF_Quit)                                                                                    \
    X(TTF_OpenFontRW)                                                                              \
    X(TTF_CloseFont)                                                                               \
    X(TTF_SetFontSize)                                                                             \
    X(TTF_SetFontHinting)                                                                          \
    X(TTF_FontAscent)                                                                              \
    X(TTF_GlyphMetrics32)                                                                          \
    X(TTF_RenderUTF8_Blended)

/* Each function is a member of the same name and type. */
typedef struct ty_libraries {

#define TY_MEMBER(name) __typeof__(name) *(name);
    TY_MEMBER(IMG_LoadSVG_RW)
    TY_FONT_FUNCTIONS(TY_MEMBER)
#undef TY_MEMBER
} ty_libraries;

/* What is loaded stays in memory until the program ends. */
bool ty_libraries_load(ty_libraries *libraries, ty_error *error);
/* IMG_SavePNG_RW, loading it first. */
bool ty_write_png(SDL_Surface *surface, SDL_RWops *stream, ty_error *error);

#endif
