/* What lies at the top of a class's download, and who handed in each thing. */
#ifndef TY_COURSE_INTAKE_DOWNLOAD_H
#define TY_COURSE_INTAKE_DOWNLOAD_H

#include "runner/paths.h"

/* One file or folder. Each text is empty until a site's reader knows it. */
typedef struct ty_item {
    ty_text file; /* its name in the download's folder */
    bool is_folder;
    ty_text identity; /* of its student or team, as in ty_submission */
    ty_text name, site_id, authors;
    bool late;         /* by the site's own word */
    int64_t handed_in; /* in seconds since 1970, or 0 if the site doesn't say */
    ty_text own_name;  /* what the student called it; empty if it is the whole submission */
    ty_text attempt;   /* sorts by time, if the site keeps earlier attempts */
    int64_t upload;    /* rises with time, if the site numbers its files */
    const char *aside; /* why it is no submission, "" if that goes without saying, or NULL */
} ty_item;

/* Start it as {0}, and free it whether or not it could be read. */
typedef struct ty_download {
    ty_path folder;
    const char *encoding;
    ty_item *items;
    int count, room;
} ty_download;

/* Lists a folder, less its litter. */
bool ty_download_list(ty_download *download, const char *folder, ty_error *error);
void ty_download_free(ty_download *download);
ty_path ty_item_path(const ty_download *download, const ty_item *item);
/* Makes a new folder within `scratch`, which is itself made in the build cache if it is "". */
bool ty_scratch_folder(ty_path *scratch, ty_path *folder, ty_error *error);

/* Says that an item is from one person, with this name and this id on that site. */
void ty_item_assign(const ty_download *download, ty_item *item, const char *site, ty_span name,
                    ty_span id);
/* Appends a line for ty_submission's `authors`. */
void ty_add_author(ty_text *authors, const char *name, const char *id, const char *email);
/* Appends a line for ty_class's `set_aside`, unless the reason is "". */
void ty_set_aside(ty_text *list, const char *file, const char *reason);
/* Appends a name as printable UTF-8. A byte that can't be decoded is shown as in "\x8b". */
void ty_add_name(ty_text *out, ty_span name, const char *encoding);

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
