/* The folder that a report is written to. A new report is drafted beside the old one and then moved
 * into place, and it removes only what an earlier report wrote: a page that ends with our footer,
 * the replays that such a page links to, and the player beside it. */
#ifndef TY_COURSE_REPORT_FOLDER_H
#define TY_COURSE_REPORT_FOLDER_H

#include "runner/paths.h"
#include "system/locks.h"

#define TY_PLAYER_FILE "tileyard.html"
#define TY_PAGE_FOOTER "<footer>Refereed by Tileyard "

typedef struct ty_report_folder {
    const char *path;
    ty_lock lock;
    void *old_files; /* the earlier report's, as a tsearch tree of names within the folder */
    ty_text drafted; /* the new one's, each ended by a NUL */
} ty_report_folder;

/* Refuses a folder where a report would replace anything but an earlier report. */
bool ty_report_folder_check(const char *path, ty_error *error);
/* Whether `file` lies in the part of the folder that is meant to be published. */
bool ty_report_publishes(const char *path, const char *file);
/* Whether a report might write to `file`. Neither needs to exist yet. */
bool ty_report_needs(const char *path, const char *file);

/* The name of a student's own folder within private/students. */
ty_path ty_student_folder(const char *student);

/* Close it either way. */
bool ty_report_folder_open(ty_report_folder *folder, const char *path, ty_error *error);
/* Each `name` is a path within the folder, and its parents are made. Of two files under one name
 * the first is kept. */
bool ty_report_folder_write(ty_report_folder *folder, const char *name, ty_span bytes,
                            ty_error *error);
/* Writes the player as `name`. The first must be TY_PLAYER_FILE, whose bytes the rest share. */
bool ty_report_folder_write_player(ty_report_folder *folder, const char *name, ty_span player,
                                   ty_error *error);
/* Whether somebody else's file has this name. */
bool ty_report_folder_is_taken(const ty_report_folder *folder, const char *name);
/* If the draft is `complete` it replaces the old report. Otherwise it is dropped, and this returns
 * false and leaves `error` as it is. */
bool ty_report_folder_close(ty_report_folder *folder, bool complete, ty_error *error);

#endif
