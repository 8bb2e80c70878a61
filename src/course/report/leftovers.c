#include "course/report/leftovers.h"

#include "course/report/folder.h"
#include "course/roster/read.h"
#include "formats/kinds.h"
#include "system/files.h"

enum { DEEPEST_FOLDER = 4 }; /* a link may lead back to its own folder */

static bool holds_names(const char *path) {
    static const char *const tables[] = {".csv", ".tsv", NULL};
    static const char *const databases[] = {".sqlite", ".db", NULL};
    const ty_span ending = ty_span_of(ty_path_ending(path));
    if (ty_span_find(ending, databases) >= 0)
        return ty_check_replaceable(path, &ty_sqlite_file, NULL);
    ty_roster *list = ty_span_find(ending, tables) >= 0 ? ty_roster_read_list(path) : NULL;
    const bool is_list = list && list->header >= 0;
    ty_roster_free(list);
    return is_list;
}

static bool search(const char *report, const char *folder, int depth, ty_path *found) {
    ty_text names = {0};
    bool is_found = false;
    ty_folder_list(folder, &names, NULL);
    for (ty_span rest = ty_span_of_text(&names), part;
         !is_found && ty_span_split(&rest, '\n', &part) && part.length;) {
        ty_path name;
        ty_span_copy(part, name.text, sizeof name.text);
        const ty_path path = *found = ty_path_join(folder, name.text);
        if (ty_is_folder(path.text))
            is_found = depth < DEEPEST_FOLDER && ty_report_publishes(report, path.text) &&
                       search(report, path.text, depth + 1, found);
        else
            is_found = ty_is_plain_file(path.text) && holds_names(path.text);
    }
    ty_text_free(&names);
    return is_found;
}

bool ty_report_find_names(const char *report, ty_path *found) {
    return search(report, report, 0, found);
}
