/* A class in the results file. Each version of each submission has a row in `bots`. */
#ifndef TY_COURSE_STORE_SUBMISSIONS_H
#define TY_COURSE_STORE_SUBMISSIONS_H

#include "course/intake/class.h"
#include "course/store/database.h"

/* Puts the id of each built submission's row in `ids`, and refuses a file that holds another class.
 * Versions that are new to the file get an `arrival` above all earlier ones. Seeds that follow from
 * it were unused when that version was written, so its author can't have seen them. */
bool ty_class_store(ty_database *store, ty_class *students, int64_t *ids, ty_error *error);

/* These say who counts now. Call them within one transaction: first to withdraw everyone, and then
 * for each submission. */
void ty_class_withdraw(ty_database *store);
void ty_submission_enter(ty_database *store, int64_t id, const ty_submission *submission);
/* Appends what the last download held besides submissions, as in ty_class. */
void ty_stored_set_aside(ty_database *store, ty_text *list);

#endif
