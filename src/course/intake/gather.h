/* Putting one student's items together again, as they handed them in. */
#ifndef TY_COURSE_INTAKE_GATHER_H
#define TY_COURSE_INTAKE_GATHER_H

#include "course/intake/download.h"

/* The items of one student or team, with the earlier attempts and uploads first. */
typedef struct ty_item_run {
    ty_item *items;
    int count;
} ty_item_run;

/* Marks as aside what is no part of their latest program. Returns an item that is, or NULL. */
const ty_item *ty_sift_items(const ty_download *download, ty_item_run run);
/* Gives the file or folder that holds what is left. Files that a site renamed are copied into a new
 * folder within `scratch`, under their own names. */
bool ty_gather_items(const ty_download *download, ty_item_run run, ty_path *scratch, ty_path *path,
                     ty_error *error);

#endif
