/* What the teacher should know about a download and a roster, beside the results. */
#ifndef TY_COURSE_REPORT_CLASS_NOTES_H
#define TY_COURSE_REPORT_CLASS_NOTES_H

#include "course/roster/gradebook.h"
#include "course/store/database.h"

/* Each appends what was set aside and, unless `book` is NULL, the remarks on the roster: for a
 * terminal, as members of an open JSON object, and for a private page. They show real names. */
void ty_class_notes_write_text(ty_database *store, const ty_gradebook *book, ty_text *out);
void ty_class_notes_write_json(ty_database *store, const ty_gradebook *book, ty_text *out);
void ty_class_notes_write_html(ty_database *store, const ty_gradebook *book, ty_text *out);

#endif
