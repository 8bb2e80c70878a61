/* A roster with the marks filled in, and what the teacher must look at before uploading it. */
#ifndef TY_COURSE_ROSTER_GRADEBOOK_H
#define TY_COURSE_ROSTER_GRADEBOOK_H

#include "course/roster/matching.h"

typedef enum ty_remark {
    TY_HANDED_IN_NOTHING,
    TY_MATCHES_NOBODY,
    TY_NOT_MARKED,
    TY_HANDED_IN_LATE, /* as Moodle's worksheet says */
    TY_SHARES_A_MARK,
    TY_REMARK_KINDS
} ty_remark;

/* Start it as {0}, and free it whether or not it could be filled. */
typedef struct ty_gradebook {
    const ty_roster *roster;
    ty_text csv;
    int filled;
    ty_text remarks[TY_REMARK_KINDS]; /* printable lines "NAME\tID\tREASON" */
} ty_gradebook;

bool ty_gradebook_fill(ty_gradebook *book, const ty_roster *roster, const ty_mark *marks, int count,
                       ty_error *error);
void ty_gradebook_free(ty_gradebook *book);

#endif
