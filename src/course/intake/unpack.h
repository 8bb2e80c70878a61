/* Finding the class within what the teacher named: through archives and wrapping folders. */
#ifndef TY_COURSE_INTAKE_UNPACK_H
#define TY_COURSE_INTAKE_UNPACK_H

#include "course/intake/class.h"
#include "course/intake/download.h"

/* Lists the folder that holds the submissions, and has their course site's reader mark them. What
 * it passes on the way is set aside, and archives are unpacked in the class's scratch folder. */
bool ty_find_download(ty_download *download, ty_class *students, const ty_intake *intake,
                      ty_error *error);

#endif
