#include "runner/bundle.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "runner/cache.h"
#include "runner/project/file_names.h"
#include "runner/project/manifest.h"
#include "system/files.h"

bool ty_bundle_count_bytes(ty_bundle *bundle, uint64_t size, ty_error *error) {
    const uint64_t room = ((uint64_t)TY_MAX_BUNDLE_MB << 20) - bundle->size;
    bundle->is_too_big = bundle->count > TY_MAX_BUNDLE_FILES || size > room;
    if (bundle->is_too_big)
        return ty_reject(error, 0, "it is too big: the limits are %d MB and %d files",
                         TY_MAX_BUNDLE_MB, TY_MAX_BUNDLE_FILES);
    bundle->size += size;
    return true;
}

ty_bundle_file *ty_bundle_add(ty_bundle *bundle, const char *path, uint64_t size, ty_error *error) {
    char *copy = TY_RESERVE(bundle->files, bundle->room, bundle->count + 1)
                     ? ty_span_duplicate(ty_span_of(path))
                     : NULL;
    if (!copy) {
        ty_out_of_memory(error);
        return NULL;
    }
    ty_bundle_file *file = &bundle->files[bundle->count];
    *file = (ty_bundle_file){.path = copy, .order = bundle->count++};
    return ty_bundle_count_bytes(bundle, size, error) ? file : NULL;
}

static void free_file(ty_bundle_file *file) {
    free(file->path);
    ty_text_free(&file->bytes);
}

void ty_bundle_free(ty_bundle *bundle) {
    for (int i = 0; i < bundle->count; i++)
        free_file(&bundle->files[i]);
    free(bundle->files);
    *bundle = (ty_bundle){0};
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const ty_bundle_file *)a)->path, ((const ty_bundle_file *)b)->path);
}

static int by_path_and_order(const void *a, const void *b) {
    const int by_name = by_path(a, b);
    return by_name ? by_name
                   : ((const ty_bundle_file *)a)->order - ((const ty_bundle_file *)b)->order;
}

void ty_bundle_sort(ty_bundle *bundle) {
    if (bundle->count > 1)
        qsort(bundle->files, bundle->count, sizeof *bundle->files, by_path_and_order);
    int kept = 0;
    for (int i = 0; i < bundle->count; i++) {
        if (i + 1 < bundle->count && by_path(&bundle->files[i], &bundle->files[i + 1]) == 0)
            free_file(&bundle->files[i]);
        else
            bundle->files[kept++] = bundle->files[i];
    }
    bundle->count = kept;
}

ty_bundle_file *ty_bundle_find(const ty_bundle *bundle, const char *path) {
    const ty_bundle_file key = {.path = (char *)path};
    return bundle->count ? bsearch(&key, bundle->files, bundle->count, sizeof key, by_path) : NULL;
}

static size_t folder_length(const char *path) { return (size_t)(ty_path_name(path) - path); }

/* Whether all that lies outside the file's folder is documents, tests and old versions. */
static bool is_at_top_of_project(const ty_bundle *bundle, const char *path) {
    const size_t length = folder_length(path);
    for (int i = 0; i < bundle->count; i++) {
        const char *other = bundle->files[i].path;
        if (strncmp(other, path, length) != 0 && !ty_is_document(other) && !ty_is_set_apart(other))
            return false;
    }
    return true;
}

const ty_bundle_file *ty_bundle_manifest(const ty_bundle *bundle) {
    const ty_bundle_file *found = NULL;
    for (const ty_bundle_file *file = bundle->files; file < bundle->files + bundle->count; file++)
        if (ty_is_manifest(file->path) && !ty_is_set_apart(file->path) &&
            (!found || folder_length(file->path) < folder_length(found->path)))
            found = file;
    return found && is_at_top_of_project(bundle, found->path) ? found : NULL;
}

static bool set_path(ty_bundle_file *file, const ty_path path) {
    char *copy = ty_span_duplicate(ty_span_of(path.text));
    if (copy) {
        free(file->path);
        file->path = copy;
    }
    return copy != NULL;
}

bool ty_bundle_rename(ty_bundle_file *file, const char *name) {
    return set_path(file, strchr(file->path, '/')
                              ? ty_path_join(ty_path_parent(file->path).text, name)
                              : ty_path_of(ty_span_of(name)));
}

bool ty_bundle_wrap(ty_bundle *bundle, const char *folder) {
    for (int i = 0; i < bundle->count; i++)
        if (!set_path(&bundle->files[i], ty_path_join(folder, bundle->files[i].path)))
            return false;
    return true;
}

void ty_bundle_narrow(ty_bundle *bundle, ty_span folder) {
    if (folder.length == 0)
        return;
    const ty_path prefix = ty_path_of(folder);
    if (bundle->origin.text[0])
        bundle->origin = ty_path_real(ty_path_join(bundle->origin.text, prefix.text).text);
    int kept = 0;
    for (int i = 0; i < bundle->count; i++) {
        ty_bundle_file file = bundle->files[i];
        if (strncmp(file.path, prefix.text, folder.length) != 0) {
            free_file(&file);
            continue;
        }
        memmove(file.path, file.path + folder.length, strlen(file.path + folder.length) + 1);
        bundle->files[kept++] = file;
    }
    bundle->count = kept;
}

void ty_bundle_hash(const ty_bundle *bundle, char digest[TY_DIGEST_SIZE]) {
    ty_sha256 hash = ty_sha256_start();
    for (int i = 0; i < bundle->count; i++) {
        const ty_bundle_file *file = &bundle->files[i];
        /* A lone file's name is the student's, and no part of the program. */
        const char *name = bundle->count == 1 ? ty_path_ending(file->path) : file->path;
        char size[32];
        snprintf(size, sizeof size, "%zu", file->bytes.length);
        ty_sha256_add(&hash, name, strlen(name) + 1);
        ty_sha256_add(&hash, size, strlen(size) + 1);
        ty_sha256_add(&hash, ty_text_string(&file->bytes), file->bytes.length);
    }
    ty_sha256_finish(&hash, digest);
}

bool ty_bundle_draft(const ty_bundle *bundle, ty_path *draft, ty_error *error) {
    if (!ty_cache_draft(draft, error))
        return false;
    for (const ty_bundle_file *file = bundle->files; file < bundle->files + bundle->count; file++) {
        const ty_span bytes = {ty_text_string(&file->bytes), file->bytes.length};
        if (!ty_tree_write(draft->text, file->path, bytes, file->executable, error)) {
            ty_cache_check_space(draft->text, "", error);
            ty_tree_remove(draft->text);
            return false;
        }
    }
    return true;
}

bool ty_bundle_snapshot(const ty_bundle *bundle, ty_path *folder, ty_error *error) {
    char digest[TY_DIGEST_SIZE];
    ty_bundle_hash(bundle, digest);
    ty_path cache, draft;
    if (!ty_cache_folder(&cache, error))
        return false;
    *folder = ty_path_join(cache.text, digest);
    return ty_cache_has(folder->text) || (ty_bundle_draft(bundle, &draft, error) &&
                                          ty_cache_publish(draft.text, folder->text, error));
}
