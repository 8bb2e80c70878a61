/* Turning, mirroring and cutting a level's map, with all that refers to its squares. */
#ifndef TY_COURSE_EXERCISE_RESHAPE_H
#define TY_COURSE_EXERCISE_RESHAPE_H

#include "tileyard/sheet.h"

/* What is done to one axis, in this order. */
typedef struct ty_axis_change {
    int cut_at, cut_count; /* rows or columns to take out; what stood there moves to the next */
    bool mirror;
} ty_axis_change;

typedef struct ty_reshaping {
    ty_axis_change x, y;
    bool swap; /* last of all, x becomes y */
} ty_reshaping;

/* Changes the sheet's map and the squares in its values, and appends the script with its squares
 * and directions changed to match. A sheet without a map stays as it is. */
bool ty_reshape(ty_reshaping how, ty_sheet *sheet, ty_span script, ty_text *new_script);

#endif
