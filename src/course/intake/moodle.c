/* Moodle makes a folder NAME_ID_assignsubmission_KIND for each student or group and each kind of
 * submission. If it is asked not to, it puts that and a "_" in front of each file's name. */
#include <stdlib.h>

#include "course/intake/sites.h"
#include "runner/bundle.h"

static bool read_item(const ty_download *download, ty_item *item) {
    static const char middle[] = "_assignsubmission_";
    const char *whole = ty_text_string(&item->file), *found = strstr(whole, middle);
    if (!found || found == whole || item->aside)
        return false;
    const char *id = found;
    while (id > whole && id[-1] >= '0' && id[-1] <= '9')
        id--;
    const bool has_id =
        id < found && id > whole + 1 && id[-1] == '_'; /* the default group has none */
    const ty_span name = {whole, (size_t)((has_id ? id - 1 : found) - whole)};
    ty_item_assign(download, item, "moodle", name,
                   has_id ? (ty_span){id, (size_t)(found - id)} : name);
    ty_span rest = ty_span_of(found + strlen(middle)), kind;
    ty_span_split(&rest, '_', &kind);
    if (ty_span_equals(kind, "onlinetext") || ty_span_equals(kind, "comments"))
        item->aside = "it is text that was typed into the site";
    else if (!item->is_folder)
        ty_text_add_bytes(&item->own_name, rest.data, rest.length);
    return true;
}

/* Up to version 4.0, each member of a group got a copy of its files, under "GROUP-NAME". */
typedef struct member {
    ty_item *item;
    ty_span group;
    char hash[TY_DIGEST_SIZE];
} member;

static int by_group_and_files(const void *a, const void *b) {
    const member *first = a, *second = b;
    const int order = strcmp(ty_path_of(first->group).text, ty_path_of(second->group).text);
    return order ? order : strcmp(first->hash, second->hash);
}

static int by_group_files_and_name(const void *a, const void *b) {
    const int order = by_group_and_files(a, b);
    return order
               ? order
               : strcmp(((const member *)a)->item->file.data, ((const member *)b)->item->file.data);
}

/* 0 unless every folder has a group's name in front. */
static int list_members(const ty_download *download, member *members) {
    int count = 0;
    for (ty_item *item = download->items; item < download->items + download->count; item++) {
        if (item->aside || !item->identity.length)
            continue;
        const char *name = ty_text_string(&item->name), *dash = strrchr(name, '-');
        if (!dash || !item->is_folder)
            return 0;
        members[count++] = (member){item, {name, (size_t)(dash - name)}};
    }
    for (int i = 0; i < count; i++) {
        ty_bundle bundle = {0};
        if (ty_bundle_read(&bundle, ty_item_path(download, members[i].item).text, NULL))
            ty_bundle_hash(&bundle, members[i].hash);
        ty_bundle_free(&bundle);
    }
    return count;
}

static void join_group(const member *members, int count) {
    ty_item *first = members[0].item;
    ty_text_clear(&first->authors);
    for (int i = 0; i < count; i++) {
        ty_item *item = members[i].item;
        ty_add_author(&first->authors, members[i].group.data + members[i].group.length + 1,
                      ty_text_string(&item->site_id), "");
        if (i > 0) {
            ty_text_printf(&first->site_id, "+%s", ty_text_string(&item->site_id));
            item->aside = "it is another member's copy of their group's files";
        }
    }
    ty_text_truncate(&first->name, members[0].group.length);
    ty_text_clear(&first->identity);
    ty_text_printf(&first->identity, "moodle/%s", ty_text_string(&first->site_id));
}

/* Members that aren't joined play by themselves, and still each get their mark. */
static void join_groups(const ty_download *download) {
    member *members = calloc(download->count, sizeof *members);
    const int count = members ? list_members(download, members) : 0;
    if (count > 1)
        qsort(members, count, sizeof *members, by_group_files_and_name);
    for (int start = 0, end = 1; start < count; start = end++) {
        while (end < count && by_group_and_files(&members[start], &members[end]) == 0)
            end++;
        if (end - start > 1 && members[start].hash[0])
            join_group(members + start, end - start);
    }
    free(members);
}

bool ty_read_moodle(ty_download *download) {
    bool found = false;
    for (int i = 0; i < download->count; i++)
        found = read_item(download, &download->items[i]) || found;
    if (found)
        join_groups(download);
    return found;
}
