#include "course/roster/replacing.h"

#include "course/roster/directory.h"
#include "course/roster/read.h"
#include "system/encoding.h"
#include "system/files.h"

/* Empty, or with the headings that `tournament` and `exercise mark` write without a roster. */
static bool is_own_table(const char *path) {
    ty_text text = {0};
    const bool is_text = ty_file_read_text(path, NULL, (size_t)TY_MAX_ROSTER_MB << 20, &text, NULL);
    const char *start = ty_text_string(&text);
    const bool is_own =
        is_text &&
        (text.length == 0 || strncmp(start, "rank,name,elo,", strlen("rank,name,elo,")) == 0 ||
         (strncmp(start, "name,score,", strlen("name,score,")) == 0 &&
          strstr(start, ",problem,id,late")));
    ty_text_free(&text);
    return is_own;
}

static bool has_heading(const ty_roster *roster, const char *heading) {
    for (int column = 0; column < roster->width; column++)
        if (strcmp(ty_csv_value(&roster->table, roster->header, column), heading) == 0)
            return true;
    return strcmp(ty_text_string(&roster->mark_heading), heading) == 0;
}

static bool has_columns_of(const ty_roster *roster, const ty_roster *old) {
    for (int column = 0; old->header >= 0 && column < old->width; column++)
        if (!has_heading(roster, ty_csv_value(&old->table, old->header, column)))
            return false;
    return old->width <= roster->width + 1;
}

/* A few students may have left the class since. */
static bool has_most_students_of(const ty_roster *roster, const ty_roster *old) {
    ty_directory directory = {0};
    ty_text name = {0};
    int found = 0;
    const bool ok = ty_directory_make(&directory, roster);
    for (int i = 0; ok && i < old->student_count; i++) {
        const char *id = ty_roster_id(old, old->students[i], ty_roster_column(old, TY_ID_COLUMN));
        ty_text_clear(&name);
        ty_roster_name(old, old->students[i], &name);
        found +=
            (name.length > 0 ? ty_directory_find(&directory, TY_BY_NAME, ty_span_of_text(&name))
                             : ty_directory_find(&directory, TY_BY_ANY_ID, ty_span_of(id)))
                .count > 0;
    }
    ty_text_free(&name);
    ty_directory_free(&directory);
    return found * 2 >= old->student_count;
}

bool ty_check_gradebook_replaceable(const char *path, const ty_roster *roster, ty_error *error) {
    if (!ty_is_plain_file(path) || is_own_table(path))
        return true;
    ty_roster *old = roster ? ty_roster_read_list(path) : NULL;
    const bool is_earlier_copy =
        old && has_columns_of(roster, old) && has_most_students_of(roster, old);
    ty_roster_free(old);
    if (is_earlier_copy)
        return true;
    return ty_reject(error, 0,
                     roster ? "this has other columns or students than the roster, and --csv would "
                              "replace it; give --csv a new name, or delete the file first"
                            : "this is not a table of Tileyard's own, and --csv would replace it; "
                              "to fill it in, give it to --roster, and give --csv a new name") ||
           ty_error_in_file(error, path);
}
