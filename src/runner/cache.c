#include "runner/cache.h"

#include <stdlib.h>

#include "system/files.h"

enum {
    DAY_SECONDS = 24 * 60 * 60,
    KEPT_DAYS = 30,
    FULL_BYTES = 64 << 10,
    PROBE_BYTES = 32 << 20,
    AMPLE_BYTES = 1 << 30
};

bool ty_cache_folder(ty_path *folder, ty_error *error) {
    ty_text path = {0};
    ty_user_path(TY_CACHE_HOME, &path);
    ty_folder_make(ty_text_string(&path), NULL);
    ty_text_add(&path, "/bots");
    if (!ty_private_folder(ty_text_string(&path))) { /* a cluster's workers often have no home */
        ty_text_clear(&path);
        ty_temporary_path("tileyard-bots", &path);
    }
    const bool made = ty_private_folder(ty_text_string(&path));
    *folder = ty_path_real(ty_text_string(&path));
    ty_text_free(&path);
    return made || ty_fail(error, "there is no folder to build bots in; set XDG_CACHE_HOME to one "
                                  "that you may write in");
}

bool ty_cache_has(const char *entry) { return ty_path_touch(entry); }

static bool is_older(const char *path, int days) {
    ty_path_facts facts;
    return !ty_path_examine(path, &facts, NULL) || facts.age_seconds > (double)days * DAY_SECONDS;
}

/* Looking at every entry before each build would make a large class quadratic. */
static void prune_daily(const char *cache) {
    if (!is_older(ty_path_join(cache, ".pruned").text, 1))
        return;
    ty_tree_write(cache, ".pruned", ty_span_of("\n"), false, NULL);
    ty_text names = {0};
    ty_folder_list(cache, &names, NULL);
    for (ty_span rest = ty_span_of(ty_text_string(&names)), name;
         ty_span_split(&rest, '\n', &name) && name.length > 0;) {
        const ty_path entry = ty_path_join(cache, ty_path_of(name).text);
        if (is_older(entry.text, KEPT_DAYS))
            ty_tree_remove(entry.text);
    }
    ty_text_free(&names);
}

bool ty_cache_draft(ty_path *draft, ty_error *error) {
    ty_path cache;
    if (!ty_cache_folder(&cache, error))
        return false;
    prune_daily(cache.text);
    ty_text path = {0};
    const bool ok = ty_tree_new(cache.text, &path, error);
    *draft = ty_path_of(ty_span_of(ok ? path.data : ""));
    ty_text_free(&path);
    return ok;
}

bool ty_cache_publish(const char *draft, const char *entry, ty_error *error) {
    ty_error cause = {0};
    if (ty_path_rename(draft, entry, &cause))
        return true;
    ty_tree_remove(draft);
    return ty_is_folder(entry) || ty_fail(error, "%s", cause.message);
}

/* A quota doesn't show in the disk's free space. */
static bool takes_a_file(const char *draft) {
    char *bytes = calloc(PROBE_BYTES, 1);
    const ty_path probe = ty_path_join(ty_path_parent(draft).text, ".probe");
    const bool ok = bytes && ty_file_write(probe.text, bytes, PROBE_BYTES, NULL);
    ty_tree_remove(probe.text);
    free(bytes);
    return ok;
}

/* A compiler deletes its unfinished output, so the disk needn't still be quite full. But a build
 * can print anything, so its complaint is believed only while space is short. */
bool ty_cache_check_space(const char *draft, const char *log, ty_error *error) {
    const uint64_t space = ty_free_space(draft);
    const bool is_full = space < FULL_BYTES ||
                         (strstr(log, "Disk quota exceeded") && !takes_a_file(draft)) ||
                         (space < AMPLE_BYTES && strstr(log, "No space left on device"));
    return !is_full || ty_fail(error,
                               "the disk that holds the build cache, %s, is full; make room there, "
                               "or set XDG_CACHE_HOME to a folder on another disk",
                               ty_path_parent(draft).text);
}
