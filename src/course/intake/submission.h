/* What one student or team handed in. */
#ifndef TY_COURSE_INTAKE_SUBMISSION_H
#define TY_COURSE_INTAKE_SUBMISSION_H

#include "runner/program.h"

enum { TY_SUBMISSION_NAME_SIZE = 272, TY_SITE_ID_SIZE = 128 };

/* Start it as {0}. */
typedef struct ty_submission {
    /* The same in every download, and different for every student or team: the site and its id,
     * as in "canvas/1204", or in a plain folder the name. */
    char identity[TY_SUBMISSION_NAME_SIZE];
    char name[TY_SUBMISSION_NAME_SIZE]; /* printable UTF-8, and unique within the class */
    char site_id[TY_SITE_ID_SIZE];      /* "" in a plain folder */
    /* Who is behind it, as far as the site says: a line "NAME\tID\tEMAIL" for each person. */
    ty_text authors;
    bool late;
    char file_name[TY_SUBMISSION_NAME_SIZE]; /* of its program in a site's download, less the ending
                                              */
    ty_text path; /* a file, folder or archive for ty_bundle_read, while the class is open */

    /* These are filled in by ty_submission_build. */
    char hash[TY_DIGEST_SIZE]; /* of its files; "" if they can't be read */
    ty_program program;
    ty_text problem, detail; /* why it can't run, in a few words and in full; empty if it can */
} ty_submission;

/* Builds it in the cache. Whatever is wrong with the submission becomes its `problem`, so false
 * means a fault of this machine, such as a full disk. Threads may each build their own. */
bool ty_submission_build(ty_submission *submission, const ty_sandbox *sandbox, ty_error *error);
void ty_submission_free(ty_submission *submission);

#endif
