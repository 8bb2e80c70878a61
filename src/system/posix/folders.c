#include "system/files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/posix/flavour.h"

bool ty_separates_folders(char c) { return c == '/'; }

bool ty_path_is_absolute(const char *path) { return path[0] == '/'; }

void ty_make_usable_name(char *name) {
    for (char *c = name; *c; c++)
        if (*c == '/' || (*c == '.' && c == name))
            *c = '_';
}

bool ty_is_program(const char *path) { return access(path, X_OK) == 0 && !ty_is_folder(path); }

bool ty_path_exists(const char *path) { return access(path, F_OK) == 0; }

bool ty_path_is_missing(const char *path) {
    return access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

bool ty_is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool ty_is_plain_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

bool ty_is_stream(const char *path) {
    /* These may lead to a plain file, but one that its owner has open and wants added to. */
    static const char *const standard[] = {"-", "/dev/stdout", "/dev/stderr", NULL};
    return ty_span_find(ty_span_of(path), standard) >= 0 ||
           (ty_path_exists(path) && !ty_is_plain_file(path) && !ty_is_folder(path));
}

static void drop_last_part(ty_text *path) {
    const char *slash = strrchr(ty_text_string(path), '/');
    ty_text_truncate(path, slash ? (size_t)(slash - path->data) : 0);
}

/* Walks on from `so_far`, in which the root is "". Links in a ring use up `links_left`. */
static void walk(const char *path, ty_text *so_far, int *links_left) {
    if (path[0] == '/')
        ty_text_clear(so_far);
    ty_span rest = ty_span_of(path), part;
    while (ty_span_split(&rest, '/', &part)) {
        if (ty_span_equals(part, "..")) {
            drop_last_part(so_far);
        } else if (part.length > 0 && !ty_span_equals(part, ".")) {
            char target[PATH_MAX] = {0};
            ty_text_printf(so_far, "/%.*s", (int)part.length, part.data);
            if (readlink(ty_text_string(so_far), target, sizeof target - 1) > 0 &&
                --*links_left > 0) {
                drop_last_part(so_far);
                walk(target, so_far, links_left);
            }
        }
    }
}

void ty_path_resolve(const char *path, ty_text *out) {
    enum { MOST_LINKS = 40 };
    char here[PATH_MAX];
    ty_text so_far = {0};
    int links_left = MOST_LINKS;
    walk(getcwd(here, sizeof here) ? here : "/", &so_far, &links_left);
    walk(path, &so_far, &links_left);
    ty_text_add(out, so_far.length > 0 ? so_far.data : "/");
    ty_text_free(&so_far);
}

bool ty_same_file(const char *a, const char *b) {
    ty_text first = {0}, second = {0};
    ty_path_resolve(a, &first);
    ty_path_resolve(b, &second);
    struct stat one, other;
    const bool same =
        strcmp(ty_text_string(&first), ty_text_string(&second)) == 0 ||
        (stat(ty_text_string(&first), &one) == 0 && stat(ty_text_string(&second), &other) == 0 &&
         one.st_dev == other.st_dev && one.st_ino == other.st_ino);
    ty_text_free(&first);
    ty_text_free(&second);
    return same;
}

bool ty_check_writable(const char *path, ty_error *error) {
    ty_text folder = {0};
    ty_path_resolve(path, &folder);
    drop_last_part(&folder);
    ty_text_add(&folder, "/.");
    const bool ok = ((access(path, W_OK) == 0 || errno == ENOENT) &&
                     access(ty_text_string(&folder), W_OK) == 0) ||
                    ty_file_fault(error, path, "write");
    ty_text_free(&folder);
    return ok;
}

bool ty_folder_make(const char *path, ty_error *error) {
    ty_text part = {0};
    bool ok = true;
    for (const char *c = path; ok && *c; c++) {
        ty_text_add_char(&part, *c);
        const char *so_far = ty_text_string(&part);
        if ((c[1] == '/' || c[1] == '\0') && !ty_is_folder(so_far) && mkdir(so_far, 0777) != 0) {
            const int cause = errno;
            /* Another process may just have made it. */
            ok = ty_is_folder(so_far);
            errno = cause;
        }
    }
    if (!ok)
        ty_file_fault(error, ty_text_string(&part), "make a folder of");
    ty_text_free(&part);
    return ok;
}

void ty_folder_remove_if_empty(const char *path) { rmdir(path); }

bool ty_folder_close_to_others(const char *path) { return chmod(path, S_IRWXU) == 0; }

static int is_listed(const struct dirent *entry) {
    return entry->d_name[0] != '.' && !strchr(entry->d_name, '\n');
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool ty_folder_list(const char *path, ty_text *out, ty_error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_listed, by_name);
    if (count < 0)
        return ty_file_fault(error, path, "list");
    for (int i = 0; i < count; i++) {
        ty_text_printf(out, "%s\n", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return true;
}

const char *ty_home_folder(void) {
    const char *home = getenv("HOME");
    if (home && home[0])
        return home;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : ".";
}

void ty_user_path(ty_user_folder folder, ty_text *out) {
    static const struct {
        const char *variable, *usual;
    } places[] = {
        [TY_CONFIG_HOME] = {"XDG_CONFIG_HOME", TY_CONFIG_FOLDER},
        [TY_DATA_HOME] = {"XDG_DATA_HOME", TY_DATA_FOLDER},
        [TY_STATE_HOME] = {"XDG_STATE_HOME", TY_STATE_FOLDER},
        [TY_CACHE_HOME] = {"XDG_CACHE_HOME", TY_CACHE_FOLDER},
    };
    /* The XDG specification says to ignore a relative path. */
    const char *chosen = getenv(places[folder].variable);
    if (chosen && chosen[0] == '/')
        ty_text_printf(out, "%s/tileyard", chosen);
    else
        ty_text_printf(out, "%s/%s/tileyard", ty_home_folder(), places[folder].usual);
}
