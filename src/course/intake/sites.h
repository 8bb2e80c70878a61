/* How each course site names the things in its download (docs/teachers/submissions.md). Each
 * reader says whether the download is that site's, and if so marks the items that it knows. */
#ifndef TY_COURSE_INTAKE_SITES_H
#define TY_COURSE_INTAKE_SITES_H

#include "course/intake/download.h"

bool ty_read_canvas(ty_download *download);
bool ty_read_moodle(ty_download *download);
bool ty_read_blackboard(ty_download *download);
/* Gradescope's download has a list of its submissions, which may be unreadable. */
bool ty_is_gradescope(const ty_download *download);
bool ty_read_gradescope(ty_download *download, ty_error *error);

#endif
