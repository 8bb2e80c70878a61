#include "platform/native/storage.h"

#include "system/clock.h"
#include "system/files.h"
#include "system/trees.h"
#include "tileyard/match.h"

bool ty_storage_path(const char *name, ty_text *path, ty_error *error) {
    static const char *const places[] = {
        [TY_CONFIG_HOME] = "config", [TY_DATA_HOME] = "data", [TY_STATE_HOME] = "state", NULL};
    const char *colon = strchr(name, ':');
    const ty_span place = {name, colon ? (size_t)(colon - name) : 0};
    const int folder = ty_span_find(place, places);
    if (!colon || (folder < 0 && !ty_span_equals(place, "file")))
        return ty_fail(error, "\"%s\" names no place to keep files", name);
    const char *rest = colon + 1, *home = ty_home_folder();
    if (folder >= 0) {
        ty_user_path((ty_user_folder)folder, path);
        ty_text_add_char(path, '/');
    } else if (strncmp(rest, "~/", 2) == 0) { /* typed into the app, past any shell */
        ty_text_add(path, home);
        rest++;
    }
    ty_text_add(path, rest);
    return !path->failed || ty_out_of_memory(error);
}

static bool make_parent(const char *path, ty_error *error) {
    ty_text folder = {0};
    ty_text_add_bytes(&folder, path, (size_t)(ty_path_name(path) - path));
    const bool ok = folder.length == 0 || ty_is_folder(ty_text_string(&folder)) ||
                    ty_folder_make(ty_text_string(&folder), error);
    ty_text_free(&folder);
    return ok;
}

/* Ends `path` with `ending`, after "-2", "-3" and so on if a file has that name already. */
static void finish_unused(ty_text *path, const char *ending) {
    const size_t stem = path->length;
    ty_text_add(path, ending);
    for (int number = 2; !path->failed && ty_path_exists(ty_text_string(path)); number++) {
        ty_text_truncate(path, stem);
        ty_text_printf(path, "-%d%s", number, ending);
    }
}

static bool set_aside(const char *path, ty_text *reply, ty_error *error) {
    ty_text_add(reply, path);
    finish_unused(reply, ".damaged");
    if (reply->failed)
        return ty_out_of_memory(error);
    return ty_path_rename(path, reply->data, error);
}

/* Into ~/Downloads where there is one, else the current folder; never over another file. */
static bool download(const ty_request *request, ty_text *reply, ty_error *error) {
    const char *home = ty_home_folder();
    const char *name = ty_path_name(request->name), *ending = ty_path_ending(name);
    ty_text_printf(reply, "%s/Downloads/", home);
    if (!ty_is_folder(ty_text_string(reply)))
        ty_text_clear(reply);
    ty_text_add_bytes(reply, name, strlen(name) - strlen(ending));
    finish_unused(reply, ending);
    if (reply->failed)
        return ty_out_of_memory(error);
    return ty_file_write(reply->data, request->data.data, request->data.length, error);
}

static bool perform_on(const char *path, const ty_request *request, ty_text *reply,
                       ty_error *error) {
    const ty_span data = request->data;
    switch (request->kind) {
    case TY_REQUEST_READ:
        return ty_file_read(path, TY_MAX_REPLAY_BYTES, reply, error);
    case TY_REQUEST_LIST:
        return ty_folder_list(path, reply, error);
    case TY_REQUEST_WRITE:
        return make_parent(path, error) && ty_file_write(path, data.data, data.length, error);
    case TY_REQUEST_APPEND:
        return make_parent(path, error) && ty_file_append(path, data.data, data.length, error);
    case TY_REQUEST_SET_ASIDE:
        return set_aside(path, reply, error);
    case TY_REQUEST_REMOVE:
        return ty_file_remove(path, error);
    default:
        return ty_fail(error, "that is not a request for a file");
    }
}

ty_answer_status ty_storage_perform(const ty_request *request, ty_text *reply) {
    const ty_request_kind kind = request->kind;
    ty_error error = {0};
    ty_text path = {0};
    bool ok = false, missing = false;
    if (kind == TY_REQUEST_DOWNLOAD) {
        ok = download(request, reply, &error);
    } else if (kind == TY_REQUEST_PICK_FILE || kind == TY_REQUEST_SHARE) {
        ty_fail(&error, "only the web page can do that");
    } else if (ty_storage_path(request->name, &path, &error)) {
        const bool needs_file = kind == TY_REQUEST_READ || kind == TY_REQUEST_LIST ||
                                kind == TY_REQUEST_SET_ASIDE ||
                                (kind == TY_REQUEST_APPEND && request->value);
        missing = needs_file && ty_path_is_missing(ty_text_string(&path));
        ok = !missing && perform_on(ty_text_string(&path), request, reply, &error);
    }
    ty_text_free(&path);
    if (ok || missing)
        return ok ? TY_ANSWER_OK : TY_ANSWER_MISSING;
    ty_text_free(reply);
    ty_error_write(&error, reply);
    return TY_ANSWER_FAILED;
}

void ty_storage_lock(ty_lock *lock) {
    enum { TRIES = 200, PAUSE_MS = 5 };
    if (lock->is_open)
        return;
    ty_text path = {0};
    ty_user_path(TY_DATA_HOME, &path);
    const char *folder = ty_text_string(&path);
    if (ty_is_folder(folder) || ty_folder_make(folder, NULL))
        for (int i = 0; i < TRIES && ty_lock_take(lock, folder, false) == TY_LOCK_IS_BUSY; i++)
            ty_sleep_ms(PAUSE_MS);
    ty_text_free(&path);
}

void ty_watch_start(ty_watch *watch, const char *name, int id) {
    ty_watch_stop(watch);
    if (!name || !ty_storage_path(name, &watch->path, NULL))
        return;
    watch->id = id;
    watch->reported = watch->seen = ty_file_fingerprint(ty_text_string(&watch->path));
}

bool ty_watch_changed(ty_watch *watch, ty_text *bytes) {
    if (watch->path.length == 0)
        return false;
    const char *path = ty_text_string(&watch->path);
    const uint64_t now = ty_file_fingerprint(path);
    const bool settled = now == watch->seen;
    watch->seen = now;
    if (!settled || now == 0 || now == watch->reported)
        return false;
    watch->reported = now;
    return ty_file_read(path, TY_MAX_REPLAY_BYTES, bytes, NULL);
}

void ty_watch_stop(ty_watch *watch) {
    ty_text_free(&watch->path);
    *watch = (ty_watch){0};
}
