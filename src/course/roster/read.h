/* Reading a roster, however a site or a spreadsheet saved it. */
#ifndef TY_COURSE_ROSTER_READ_H
#define TY_COURSE_ROSTER_READ_H

#include "course/roster/roster.h"

enum { TY_MAX_ROSTER_MB = 16 };

typedef struct ty_roster_request {
    const char *path;
    const char *encoding, *column; /* each may be NULL */
    double out_of;                 /* the full mark, if the roster gives none */
} ty_roster_request;

/* NULL, with the reason, unless it has students and settles which column is to be filled. */
ty_roster *ty_roster_read(const ty_roster_request *request, ty_error *error);
/* The headings and the students alone, with no column chosen; or NULL if the file has none. */
ty_roster *ty_roster_read_list(const char *path);

#endif
