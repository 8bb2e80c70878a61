#include "course/store/submissions.h"

static bool is_known(ty_database *store, const ty_submission *one) {
    return ty_sql(store, "SELECT 1 FROM bots WHERE identity = ? LIMIT 1", "s", one->identity);
}

static bool is_in_class(const ty_class *students, const char *identity) {
    for (int i = 0; i < students->count; i++)
        if (strcmp(students->submissions[i].identity, identity) == 0)
            return true;
    return false;
}

/* Students join, leave and rename their files, so it is the same class if at least half of the
 * smaller list is known, by identity or by files. One submission alone was only a try. */
static bool check_same_class(ty_database *store, const ty_class *students, ty_error *error) {
    const int64_t stored = ty_sql(store,
                                  "SELECT count(DISTINCT identity) FROM bots WHERE NOT fixed AND"
                                  " (entered OR id IN (SELECT bot FROM history))",
                                  "");
    int known = 0;
    for (int i = 0; i < students->count; i++) {
        const ty_submission *one = &students->submissions[i];
        known +=
            is_known(store, one) ||
            ty_sql(store, "SELECT 1 FROM bots WHERE hash = nullif(?, '') AND NOT fixed LIMIT 1",
                   "s", one->hash);
    }
    if (stored < 2 || 2 * (int64_t)known >= (stored < students->count ? stored : students->count))
        return true;
    ty_reject(error, 0,
              "these results are another class's: they know only %d of the %d submissions. Give "
              "--db a new name for each class",
              known, students->count);
    return ty_error_in_file(error, store->path);
}

/* Moodle numbers its participants afresh for each assignment. When most of a download's numbers are
 * new, a name that only one student has, there and in the file, is still that student. */
static void keep_moodle_identities(ty_database *store, ty_class *students) {
    int unknown = 0;
    for (int i = 0; i < students->count; i++)
        unknown += !is_known(store, &students->submissions[i]);
    for (int i = 0; 2 * unknown > students->count && i < students->count; i++) {
        ty_submission *one = &students->submissions[i];
        if (strncmp(one->identity, "moodle/", strlen("moodle/")) != 0 || is_known(store, one))
            continue;
        sqlite3_stmt *query =
            ty_query(store,
                     "SELECT identity FROM bots WHERE name = ? AND identity LIKE 'moodle/%' GROUP "
                     "BY name HAVING count(DISTINCT identity) = 1",
                     "s", one->name);
        while (ty_next_row(store, query))
            if (!is_in_class(students, ty_column_text(query, 0)))
                ty_span_copy(ty_column_span(query, 0), one->identity, sizeof one->identity);
    }
}

bool ty_class_store(ty_database *store, ty_class *students, int64_t *ids, ty_error *error) {
    keep_moodle_identities(store, students);
    if (!check_same_class(store, students, error))
        return false;
    ty_sql(store, "BEGIN IMMEDIATE", "");
    const int64_t arrival = ty_sql(store, "SELECT coalesce(max(arrival) + 1, 0) FROM bots", "");
    for (int i = 0; i < students->count; i++) {
        const ty_submission *one = &students->submissions[i];
        /* Format 1 knew a site's submission only by its file's name. */
        ty_sql(store,
               "UPDATE OR IGNORE bots SET identity = ? WHERE identity = ? AND site_id IS NULL",
               "ss", one->identity, one->file_name);
        ids[i] = ty_sql(store,
                        "INSERT INTO bots (identity, hash, name, arrival) VALUES (?, ?, ?, ?)"
                        " ON CONFLICT DO UPDATE SET arrival = arrival RETURNING id",
                        "sssl", one->identity, one->hash, one->name, arrival);
    }
    ty_database_set(store, "set_aside", ty_text_string(&students->set_aside));
    ty_sql(store, "COMMIT", "");
    return ty_database_check(store, error);
}

void ty_stored_set_aside(ty_database *store, ty_text *list) {
    ty_sql_text(store, list, "SELECT value FROM facts WHERE key = 'set_aside'", "");
}

void ty_class_withdraw(ty_database *store) {
    ty_sql(store, "UPDATE bots SET entered = 0 WHERE entered", "");
}

void ty_submission_enter(ty_database *store, int64_t id, const ty_submission *submission) {
    ty_sql(store,
           "UPDATE bots SET entered = 1, name = ?, site_id = ?, authors = ?, late = ?,"
           " problem = nullif(?, ''), detail = ?, newer_problem = NULL WHERE id = ?",
           "sssissl", submission->name, submission->site_id, ty_text_string(&submission->authors),
           submission->late, ty_text_string(&submission->problem),
           ty_text_string(&submission->detail), id);
}
