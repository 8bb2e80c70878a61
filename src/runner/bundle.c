#include "runner/bundle.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/files.h"

enum { MAX_NESTED_ZIPS = 3, PLAIN_MODE = 0644, RUNNABLE_MODE = 0755 };
static const size_t max_bytes = (size_t)TY_MAX_BUNDLE_MB << 20;

bool ty_is_litter(ty_span name) {
    static const char *const litter[] = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini",
                                         NULL};
    return (name.length > 0 && name.data[0] == '.') || ty_span_find(name, litter) >= 0;
}

ty_bundle_file *ty_bundle_add(ty_bundle *bundle, const char *path, size_t size, ty_error *error) {
    if (bundle->count == TY_MAX_BUNDLE_FILES || size > max_bytes - bundle->size) {
        ty_reject(error, 0, "it is too big: the limits are %d MB and %d files", TY_MAX_BUNDLE_MB,
                  TY_MAX_BUNDLE_FILES);
        return NULL;
    }
    ty_bundle_file *files = realloc(bundle->files, (bundle->count + 1) * sizeof *files);
    if (files)
        bundle->files = files;
    char *copy = files ? strdup(path) : NULL;
    if (!copy) {
        ty_out_of_memory(error);
        return NULL;
    }
    bundle->size += size;
    files[bundle->count] = (ty_bundle_file){.path = copy};
    return &files[bundle->count++];
}

bool ty_bundle_rename(ty_bundle_file *file, const char *name) {
    char *path;
    if (asprintf(&path, "%.*s%s", (int)(ty_path_name(file->path) - file->path), file->path, name) <
        0)
        return false;
    free(file->path);
    file->path = path;
    return true;
}

void ty_bundle_free(ty_bundle *bundle) {
    for (int i = 0; i < bundle->count; i++) {
        free(bundle->files[i].path);
        ty_text_free(&bundle->files[i].bytes);
    }
    free(bundle->files);
    *bundle = (ty_bundle){0};
}

/* Reads origin/relative, which is a file or a folder. */
static bool read_tree(ty_bundle *bundle, const char *relative, int depth, ty_error *error) {
    const ty_path path = ty_path_join(bundle->origin.text, relative);
    struct stat status;
    if (lstat(path.text, &status) != 0)
        return ty_reject(error, 0, "can't read %s: %s", relative, strerror(errno));
    if (S_ISREG(status.st_mode)) {
        ty_bundle_file *file = ty_bundle_add(bundle, relative, (size_t)status.st_size, error);
        if (!file)
            return false;
        file->executable = status.st_mode & S_IXUSR;
        return ty_file_read(path.text, max_bytes, &file->bytes, error);
    }
    if (!S_ISDIR(status.st_mode) || ty_path_exists(ty_path_join(path.text, TY_VENV_MARK).text))
        return true;
    if (depth == TY_MAX_BUNDLE_DEPTH)
        return ty_reject(error, 0, "its folders are nested more than %d deep", TY_MAX_BUNDLE_DEPTH);
    DIR *folder = opendir(path.text);
    if (!folder)
        return ty_reject(error, 0, "can't read the folder %s: %s", relative, strerror(errno));
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));)
        if (!ty_is_litter(ty_span_of(entry->d_name)))
            ok = read_tree(bundle,
                           depth ? ty_path_join(relative, entry->d_name).text : entry->d_name,
                           depth + 1, error);
    closedir(folder);
    return ok;
}

/* Takes off a folder that holds every file. */
static bool unwrap(ty_bundle *bundle) {
    const char *first = bundle->files[0].path, *slash = strchr(first, '/');
    if (!slash)
        return false;
    const size_t length = (size_t)(slash - first) + 1;
    for (int i = 1; i < bundle->count; i++)
        if (strncmp(bundle->files[i].path, first, length) != 0)
            return false;
    ty_path wrapper;
    ty_span_copy((ty_span){first, length - 1}, wrapper.text, sizeof wrapper.text);
    if (bundle->origin.text[0])
        bundle->origin = ty_path_join(bundle->origin.text, wrapper.text);
    for (int i = 0; i < bundle->count; i++) {
        char *path = bundle->files[i].path;
        memmove(path, path + length, strlen(path + length) + 1);
    }
    return true;
}

bool ty_is_zip(const char *path) { return ty_span_is(ty_span_of(ty_path_ending(path)), ".zip"); }

static bool is_document(const char *path) {
    static const char *const endings[] = {".pdf",   ".doc",  ".docx", ".odt",  ".rtf",
                                          ".pages", ".txt",  ".md",   ".html", ".png",
                                          ".jpg",   ".jpeg", NULL};
    return ty_span_find(ty_span_of(ty_path_ending(path)), endings) >= 0;
}

/* The zip that is the whole submission, but for a report that was handed in beside it; or NULL. */
static const ty_bundle_file *lone_zip(const ty_bundle *bundle) {
    const ty_bundle_file *zip = NULL;
    for (int i = 0; i < bundle->count; i++) {
        if (!zip && ty_is_zip(bundle->files[i].path))
            zip = &bundle->files[i];
        else if (!is_document(bundle->files[i].path))
            return NULL;
    }
    return zip;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const ty_bundle_file *)a)->path, ((const ty_bundle_file *)b)->path);
}

static bool unpack(ty_bundle *bundle, ty_error *error) {
    const ty_bundle_file *zip;
    for (int nested = 0; (zip = lone_zip(bundle)) && nested < MAX_NESTED_ZIPS; nested++) {
        ty_bundle packed = *bundle;
        *bundle = (ty_bundle){0};
        const bool ok = ty_zip_read(bundle, &zip->bytes, error);
        ty_bundle_free(&packed);
        if (!ok)
            return false;
    }
    if (bundle->count == 0)
        return ty_reject(error, 0, "it holds no files");
    while (unwrap(bundle))
        ;
    qsort(bundle->files, bundle->count, sizeof *bundle->files, by_path);
    return true;
}

bool ty_bundle_read(ty_bundle *bundle, const char *path, ty_error *error) {
    ty_path real;
    if (!realpath(path, real.text))
        return ty_reject(error, 0, "can't read it: %s", strerror(errno));
    const bool is_folder = ty_is_folder(real.text);
    bundle->origin = is_folder ? real : ty_path_parent(real.text);
    return read_tree(bundle, is_folder ? "." : ty_path_name(real.text), 0, error) &&
           unpack(bundle, error);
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

static bool write_file(const ty_bundle_file *file, const char *folder) {
    ty_path path = ty_path_join(folder, file->path);
    if (!path.text[0])
        return false;
    for (char *slash = path.text + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path.text, RUNNABLE_MODE) == 0)
            chmod(path.text, RUNNABLE_MODE); /* whatever the umask */
        *slash = '/';
    }
    FILE *stream = fopen(path.text, "wbe");
    if (!stream)
        return false;
    const size_t length = file->bytes.length;
    const bool ok = fwrite(ty_text_string(&file->bytes), 1, length, stream) == length &&
                    fchmod(fileno(stream), file->executable ? RUNNABLE_MODE : PLAIN_MODE) == 0;
    return fclose(stream) == 0 && ok;
}

static bool write_files(const ty_bundle *bundle, const char *folder, ty_error *error) {
    for (int i = 0; i < bundle->count; i++) {
        if (write_file(&bundle->files[i], folder))
            continue;
        if (errno == ENOSPC || errno == EDQUOT || errno == EIO)
            return ty_fail(error, "can't write in %s: %s", folder, strerror(errno));
        return ty_reject(error, 0, "can't unpack %s: %s", bundle->files[i].path, strerror(errno));
    }
    return chmod(folder, RUNNABLE_MODE) == 0 ||
           ty_fail(error, "can't open up %s: %s", folder, strerror(errno));
}

bool ty_bundle_draft(const ty_bundle *bundle, const char *folder, ty_path *draft, ty_error *error) {
    *draft = ty_path_join(ty_path_parent(folder).text, "draft-XXXXXX");
    if (!mkdtemp(draft->text))
        return ty_fail(error, "can't make a folder beside %s: %s", folder, strerror(errno));
    if (write_files(bundle, draft->text, error))
        return true;
    ty_tree_remove(draft->text);
    return false;
}

bool ty_bundle_snapshot(const ty_bundle *bundle, ty_path *folder, ty_error *error) {
    char digest[TY_DIGEST_SIZE];
    ty_bundle_hash(bundle, digest);
    ty_path cache, draft;
    if (!ty_cache_folder(&cache, error))
        return false;
    *folder = ty_path_join(cache.text, digest);
    return ty_cache_has(folder->text) || (ty_bundle_draft(bundle, folder->text, &draft, error) &&
                                          ty_cache_publish(draft.text, folder->text, error));
}
