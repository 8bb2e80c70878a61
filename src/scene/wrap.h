/* Breaking text into lines, for shapes and cells alike. */
#ifndef TY_SCENE_WRAP_H
#define TY_SCENE_WRAP_H

#include "tileyard/text.h"

typedef struct ty_wrapper {
    ty_span rest;
    float width;
    float (*measure)(const void *context, ty_span text);
    const void *context;
} ty_wrapper;

/* Takes the next line off `rest`. False once there is none. */
bool ty_wrap_line(ty_wrapper *wrapper, ty_span *line);
/* The longest start of `text`, in whole characters, that is no wider than the wrapper. */
ty_span ty_wrap_cut(const ty_wrapper *wrapper, ty_span text);

#endif
