#include "course/report/folder.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#include "course/intake/class.h"
#include "system/files.h"

#define PRIVATE "private/"
#define DRAFT ".tileyard-draft"

/* In a pattern, * stands for one name and # for a number. */
static bool matches(const char *name, const char *pattern) {
    for (; *pattern; pattern++) {
        const size_t length = *pattern == '*'   ? strcspn(name, "/")
                              : *pattern == '#' ? strspn(name, "0123456789")
                                                : *name == *pattern;
        if (length == 0)
            return false;
        name += length;
    }
    return *name == '\0';
}

static bool matches_any(const char *name, const char *const *patterns) {
    while (*patterns && !matches(name, *patterns))
        patterns++;
    return *patterns != NULL;
}

/* Replays aren't among the names that a report needs, since they can take another. */
static bool is_needed(const char *name) {
    static const char *const patterns[] = {"index.html",
                                           "final.html",
                                           "tileyard.html",
                                           "bots/#.html",
                                           "private/index.html",
                                           "private/students/*/index.html",
                                           "private/students/*/tileyard.html",
                                           NULL};
    return matches_any(name, patterns);
}

static bool is_private(const char *name) { return strncmp(name, PRIVATE, strlen(PRIVATE)) == 0; }

/* Where `file` lies within the folder; "" if it is outside. */
static ty_path name_within(const char *path, const char *file) {
    ty_text folder = {0}, resolved = {0};
    ty_path name = {""};
    ty_path_resolve(path, &folder);
    ty_path_resolve(file, &resolved);
    if (resolved.length > folder.length && ty_path_within(resolved.data, ty_text_string(&folder)))
        ty_span_copy(ty_span_of(resolved.data + folder.length + 1), name.text, sizeof name.text);
    ty_text_free(&folder);
    ty_text_free(&resolved);
    return name;
}

ty_path ty_student_folder(const char *student) {
    ty_path name;
    ty_span_copy(ty_span_of(student[0] ? student : "_"), name.text, TY_FILE_NAME_SIZE);
    ty_make_usable_name(name.text);
    return name;
}

bool ty_report_publishes(const char *path, const char *file) {
    const ty_path name = name_within(path, file);
    return name.text[0] && !is_private(name.text) && strcmp(name.text, "private") != 0;
}

bool ty_report_needs(const char *path, const char *file) {
    static const char *const others[] = {"bots",         "replays", "private", "private/students",
                                         TY_REPORT_MARK, NULL};
    const ty_path name = name_within(path, file);
    return is_needed(name.text) || ty_span_find(ty_span_of(name.text), others) >= 0;
}

static int compare_names(const void *a, const void *b) { return strcmp(a, b); }

static bool is_old(const ty_report_folder *folder, const char *name) {
    return tfind(name, &folder->old_files, compare_names) != NULL;
}

static bool note_old(ty_report_folder *folder, const char *name, ty_error *error) {
    if (is_old(folder, name))
        return true;
    char *copy = strdup(name);
    if (copy && tsearch(copy, &folder->old_files, compare_names))
        return true;
    free(copy);
    return ty_out_of_memory(error);
}

static void forget_old(ty_report_folder *folder, const char *name) {
    char **old = tfind(name, &folder->old_files, compare_names);
    if (old) {
        char *copy = *old;
        tdelete(copy, &folder->old_files, compare_names);
        free(copy);
    }
}

/* NULL once there is none. */
static const char *any_old(const ty_report_folder *folder) {
    return folder->old_files ? *(char **)folder->old_files : NULL;
}

/* Users' text can't pass for such a link, because a page escapes its quotes. */
static bool note_linked_replays(ty_report_folder *folder, const char *name, const char *page,
                                ty_error *error) {
    static const char ending[] = ".replay\" download>";
    const ty_path root = is_private(name) ? ty_path_parent(name) : (ty_path){""};
    bool ok = true;
    for (const char *end = page; ok && (end = strstr(end, ending)); end++) {
        const char *start = end;
        while (start > page && strchr("0123456789-", start[-1]))
            start--;
        ty_path replay;
        snprintf(replay.text, sizeof replay.text, "%.1024s%sreplays/%.*s.replay", root.text,
                 root.text[0] ? "/" : "", (int)(end - start), start);
        ok = note_old(folder, replay.text, error);
    }
    return ok;
}

static bool refuse(const char *path, ty_error *error) {
    return ty_reject(error, 0,
                     "a report would replace %s, which no report wrote; move it, or give --report "
                     "a folder of its own",
                     path);
}

static bool examine_file(ty_report_folder *folder, const char *name, ty_error *error) {
    const ty_path path = ty_path_join(folder->path, name);
    if (!ty_is_plain_file(path.text))
        return refuse(path.text, error);
    const bool is_player = strcmp(ty_path_name(name), TY_PLAYER_FILE) == 0;
    ty_text bytes = {0};
    bool ok = ty_file_read(path.text, SIZE_MAX, &bytes, error);
    const char *text = ty_text_string(&bytes);
    if (ok && bytes.length && !strstr(text, is_player ? "<title>Tileyard</title>" : TY_PAGE_FOOTER))
        ok = refuse(path.text, error);
    ok = ok && note_old(folder, name, error) &&
         (is_player || note_linked_replays(folder, name, text, error));
    ty_text_free(&bytes);
    return ok;
}

static bool holds_pages(const char *name) {
    static const char *const patterns[] = {"bots", "private", "private/students",
                                           "private/students/*", NULL};
    return matches_any(name, patterns);
}

/* Finds the earlier report's files below `prefix`, which is "" or ends in a slash. */
static bool find_old_files(ty_report_folder *folder, const char *prefix, ty_error *error) {
    ty_text names = {0}, name = {0};
    bool ok = ty_folder_list(ty_path_join(folder->path, prefix).text, &names, error);
    for (ty_span rest = ty_span_of(ty_text_string(&names)), part;
         ok && ty_span_split(&rest, '\n', &part) && part.length;) {
        ty_text_clear(&name);
        ty_text_add(&name, prefix);
        ty_text_add_bytes(&name, part.data, part.length);
        const ty_path path = ty_path_join(folder->path, ty_text_string(&name));
        if (is_needed(ty_text_string(&name))) {
            ok = examine_file(folder, ty_text_string(&name), error);
        } else if (holds_pages(ty_text_string(&name)) && ty_is_folder(path.text)) {
            ty_text_add_char(&name, '/');
            ok = find_old_files(folder, ty_text_string(&name), error);
        } else if (ty_report_needs(folder->path, path.text) && name.data[0] != '.' &&
                   !ty_is_folder(path.text)) {
            ok = refuse(path.text, error);
        }
    }
    ty_text_free(&names);
    ty_text_free(&name);
    return ok;
}

bool ty_report_folder_check(const char *path, ty_error *error) {
    if (!ty_path_exists(path))
        return true;
    if (!ty_is_folder(path))
        return ty_reject(error, 0, "%s is a file; --report needs a folder", path);
    ty_report_folder folder = {.path = path};
    const bool ok = find_old_files(&folder, "", error) &&
                    ty_check_writable(ty_path_join(path, "index.html").text, error);
    while (any_old(&folder))
        forget_old(&folder, any_old(&folder));
    return ok;
}

/* Private pages have their own draft, so that no kill can leave them in the published part. */
static ty_path draft_of(const ty_report_folder *folder, const char *name) {
    return ty_path_join(ty_path_join(folder->path, is_private(name) ? PRIVATE DRAFT : DRAFT).text,
                        name);
}

static void remove_drafts(const ty_report_folder *folder) {
    ty_tree_remove(ty_path_join(folder->path, DRAFT).text);
    ty_tree_remove(ty_path_join(folder->path, PRIVATE DRAFT).text);
}

bool ty_report_folder_open(ty_report_folder *folder, const char *path, ty_error *error) {
    static const char mark[] = "format: 1\n";
    *folder = (ty_report_folder){.path = path};
    const ty_path private_part = ty_path_join(path, PRIVATE);
    if (!ty_folder_make(private_part.text, error))
        return false;
    ty_folder_close_to_others(private_part.text); /* a web server among them */
    ty_lock_take(&folder->lock, path, true);      /* of two reports at once, the second waits */
    remove_drafts(folder);
    return find_old_files(folder, "", error) &&
           ty_file_write(ty_path_join(path, TY_REPORT_MARK).text, mark, strlen(mark), error);
}

static bool begin_draft(ty_report_folder *folder, const char *name, ty_error *error) {
    ty_text_add_bytes(&folder->drafted, name, strlen(name) + 1);
    return (!folder->drafted.failed || ty_out_of_memory(error)) &&
           ty_folder_make(ty_path_parent(draft_of(folder, name).text).text, error);
}

bool ty_report_folder_write(ty_report_folder *folder, const char *name, ty_span bytes,
                            ty_error *error) {
    const ty_path draft = draft_of(folder, name);
    return ty_path_exists(draft.text) ||
           (begin_draft(folder, name, error) &&
            ty_file_append(draft.text, bytes.data, bytes.length, error));
}

/* A link where the file system has them, so that a hundred bundles share one copy. */
bool ty_report_folder_write_player(ty_report_folder *folder, const char *name, ty_span player,
                                   ty_error *error) {
    const ty_path draft = draft_of(folder, name);
    return begin_draft(folder, name, error) &&
           (ty_file_link(draft_of(folder, TY_PLAYER_FILE).text, draft.text) ||
            ty_file_append(draft.text, player.data, player.length, error));
}

bool ty_report_folder_is_taken(const ty_report_folder *folder, const char *name) {
    return !is_old(folder, name) && ty_path_exists(ty_path_join(folder->path, name).text);
}

static bool move_into_place(ty_report_folder *folder, const char *name, ty_error *error) {
    const ty_path path = ty_path_join(folder->path, name);
    if (!ty_folder_make(ty_path_parent(path.text).text, error))
        return false;
    if (!ty_file_move(draft_of(folder, name).text, path.text))
        return ty_file_fault(error, path.text, "write");
    forget_old(folder, name);
    return true;
}

/* A folder that this leaves empty goes too, since its name may be a student's. */
static void remove_stale_file(const char *root, ty_path name) {
    ty_file_remove(ty_path_join(root, name.text).text, NULL);
    while (strchr(name.text, '/')) {
        name = ty_path_parent(name.text);
        ty_folder_remove_if_empty(ty_path_join(root, name.text).text);
    }
}

bool ty_report_folder_close(ty_report_folder *folder, bool complete, ty_error *error) {
    const ty_text *drafted = &folder->drafted;
    bool ok = complete;
    for (size_t at = 0; ok && at < drafted->length; at += strlen(drafted->data + at) + 1)
        ok = move_into_place(folder, drafted->data + at, error);
    for (const char *stale; (stale = any_old(folder)); forget_old(folder, stale))
        if (ok)
            remove_stale_file(folder->path, ty_path_of(ty_span_of(stale)));
    if (folder->lock.is_open)
        remove_drafts(folder);
    ty_lock_release(&folder->lock);
    ty_text_free(&folder->drafted);
    return ok;
}
