#include "system/files.h"

#include <dirent.h>
#include <errno.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool ty_path_exists(const char *path) { return access(path, F_OK) == 0; }

bool ty_is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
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

const char *ty_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *ty_path_ending(const char *path) {
    const char *name = ty_path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

static const char *home_folder(void) {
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
        [TY_CONFIG_HOME] = {"XDG_CONFIG_HOME", ".config"},
        [TY_DATA_HOME] = {"XDG_DATA_HOME", ".local/share"},
        [TY_STATE_HOME] = {"XDG_STATE_HOME", ".local/state"},
        [TY_CACHE_HOME] = {"XDG_CACHE_HOME", ".cache"},
    };
    /* The XDG specification says to ignore a relative path. */
    const char *chosen = getenv(places[folder].variable);
    if (chosen && chosen[0] == '/')
        ty_text_printf(out, "%s/tileyard", chosen);
    else
        ty_text_printf(out, "%s/%s/tileyard", home_folder(), places[folder].usual);
}
