/* Blackboard puts every file in one folder, as ASSIGNMENT_USER_attempt_TIME_ORIGINAL, with a
 * receipt ASSIGNMENT_USER_attempt_TIME.txt for each attempt. "attempt" is in the site's language.
 */
#include <ctype.h>

#include "course/intake/sites.h"
#include "system/dates.h"
#include "system/files.h"

enum { MAX_RECEIPT_BYTES = 1 << 20 };

static const char time_pattern[] = "_0000-00-00-00-00-00";

typedef struct file_name {
    ty_span owner; /* ASSIGNMENT_USER */
    ty_span time;
    const char *rest;
} file_name;

static bool is_time(const char *text) {
    for (const char *wanted = time_pattern; *wanted; wanted++, text++)
        if (*wanted == '0' ? !isdigit((unsigned char)*text) : *text != *wanted)
            return false;
    return *text == '_' || strcmp(text, ".txt") == 0;
}

static bool read_file_name(const ty_item *item, file_name *parts) {
    const char *whole = ty_text_string(&item->file), *before = NULL;
    int underscores = 0;
    for (const char *at = whole; !item->is_folder && (at = strchr(at, '_')); before = at++)
        if (underscores++ >= 2 && is_time(at)) {
            *parts = (file_name){{whole, (size_t)(before - whole)},
                                 {at, strlen(time_pattern)},
                                 at + strlen(time_pattern)};
            return true;
        }
    return false;
}

/* Either may have underscores, so the assignment's name is what all of the files begin with. */
static size_t assignment_length(const ty_download *download) {
    file_name first = {0}, parts;
    size_t length = 0;
    for (int i = 0; i < download->count; i++) {
        if (!read_file_name(&download->items[i], &parts))
            continue;
        if (!first.rest) {
            first = parts;
            length = parts.owner.length;
        }
        while (length > 0 && (length >= parts.owner.length || parts.owner.data[length - 1] != '_' ||
                              memcmp(parts.owner.data, first.owner.data, length) != 0))
            length--;
    }
    return length;
}

static ty_span after_label(ty_span line) {
    const char *colon = memchr(line.data, ':', line.length);
    const size_t start = colon ? (size_t)(colon - line.data) + 1 : line.length;
    return ty_span_trim((ty_span){line.data + start, line.length - start});
}

/* A receipt begins "Name: Ana Silva (asilva)", or for a group "Name: Team One". */
static void read_student(ty_span receipt, ty_span owner, ty_span *name, ty_span *user) {
    ty_span line;
    if (!ty_span_split(&receipt, '\n', &line) || after_label(line).length == 0)
        return;
    *name = after_label(line);
    size_t open = name->length - 1;
    while (open > 0 && name->data[open] != '(')
        open--;
    if (open == 0 || name->data[name->length - 1] != ')')
        return;
    const ty_span inside = {name->data + open + 1, name->length - open - 2};
    *name = ty_span_trim((ty_span){name->data, open});
    if (inside.length > 0 && inside.length < owner.length &&
        memcmp(owner.data + owner.length - inside.length, inside.data, inside.length) == 0)
        *user = inside;
}

/* It lists each file as the student named it, and on the next line as the site did. */
static ty_span original_name(ty_span receipt, const char *file, ty_span fallback) {
    ty_span before = {""};
    for (ty_span line; ty_span_split(&receipt, '\n', &line); before = after_label(line))
        if (ty_span_equals(after_label(line), file) && before.length > 0 && before.data[0] != '.' &&
            !memchr(before.data, '/', before.length) && !memchr(before.data, '\\', before.length))
            return before;
    return fallback;
}

static ty_path receipt_path(const ty_download *download, const file_name *parts) {
    ty_text name = {0};
    ty_text_printf(&name, "%.*s.txt", (int)(parts->rest - parts->owner.data), parts->owner.data);
    const ty_path path = ty_path_join(download->folder.text, ty_text_string(&name));
    ty_text_free(&name);
    return path;
}

static void read_item(const ty_download *download, ty_item *item, const file_name *parts,
                      size_t assignment) {
    ty_text bytes = {0};
    ty_file_read(receipt_path(download, parts).text, MAX_RECEIPT_BYTES, &bytes, NULL);
    const ty_span receipt = ty_span_of(ty_text_string(&bytes));
    ty_span user = {parts->owner.data + assignment, parts->owner.length - assignment}, name = user;
    read_student(receipt, parts->owner, &name, &user);
    ty_item_assign(download, item, "blackboard", name, user);
    ty_text_add_bytes(&item->attempt, parts->time.data, parts->time.length);
    ty_read_date((ty_span){parts->time.data + 1, parts->time.length - 1}, &item->handed_in);
    if (*parts->rest == '_') {
        const ty_span own = original_name(receipt, item->file.data, ty_span_of(parts->rest + 1));
        ty_text_add_bytes(&item->own_name, own.data, own.length);
    } else {
        item->aside = "it is the site's receipt";
    }
    ty_text_free(&bytes);
}

bool ty_read_blackboard(ty_download *download) {
    file_name parts;
    bool found = false;
    for (int i = 0; i < download->count && !found; i++)
        found = read_file_name(&download->items[i], &parts) &&
                (strstr(parts.owner.data, "_attempt_") ||
                 ty_path_exists(receipt_path(download, &parts).text));
    const size_t assignment = found ? assignment_length(download) : 0;
    for (int i = 0; found && i < download->count; i++)
        if (!download->items[i].aside && read_file_name(&download->items[i], &parts))
            read_item(download, &download->items[i], &parts, assignment);
    return found;
}
