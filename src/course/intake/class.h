/* Taking in a class: from a course site's download, or a plain folder of programs, to a submission
 * for each student or team (docs/teachers/submissions.md). */
#ifndef TY_COURSE_INTAKE_CLASS_H
#define TY_COURSE_INTAKE_CLASS_H

#include "course/intake/submission.h"

enum { TY_MAX_SUBMISSIONS = 1000 };

/* A file that marks a folder as one of Tileyard's reports, which is therefore no submission. */
#define TY_REPORT_MARK ".tileyard-report"

typedef struct ty_intake {
    const char *path; /* a folder or an archive */
    /* Optional and NULL-ended: the command's other files, such as its results, its roster and its
     * gradebook. They may lie among the submissions, and are passed over. */
    const char *const *own_files;
    const char *encoding; /* of an archive's file names that aren't UTF-8; NULL for none */
    int64_t due; /* work handed in after this is late, in seconds since 1970; 0 for no deadline */
    /* Whether a single submission is enough to work with. If so, a lone folder that holds one
     * program is that submission, and not a wrapper around the class. */
    bool one_is_enough;
    const ty_sandbox *sandbox; /* these four are for ty_class_build */
    int jobs;
    /* Optional. It is called from any thread, but only from one at a time. */
    void (*progress)(void *context, const char *task, double done, double total);
    void *context;
} ty_intake;

/* Start it as {0}, and free it whether or not it could be read. */
typedef struct ty_class {
    ty_submission *submissions; /* sorted by name */
    int count;
    ty_text set_aside; /* what is no submission: a line "FILE\tREASON" for each, all printable */
    ty_path scratch;   /* where the download is unpacked until the class is freed; or "" */
} ty_class;

/* Finds the submissions. A class with none is refused. */
bool ty_class_read(ty_class *students, const ty_intake *intake, ty_error *error);
/* Builds them all, as ty_submission_build does. */
bool ty_class_build(ty_class *students, const ty_intake *intake, ty_error *error);
void ty_class_free(ty_class *students);

#endif
