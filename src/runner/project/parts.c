#include "runner/project/parts.h"

#include <stdlib.h>

#include "runner/project/file_names.h"
#include "runner/project/tokens.h"
#include "system/files.h"

enum { MAX_SEARCHES = 100 }; /* each one reads the whole program */

void ty_shell_path(ty_text *command, const char *path) {
    ty_shell_word(command, ty_path_join(".", path).text);
}

/* The length of the folders that both paths begin with. */
static size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/')
            length = i + 1;
    return length;
}

/* Whether a folder beside the main file's holds a file just like it, as v1/ does beside v2/. */
static bool is_other_version(const ty_bundle *bundle, const char *path, const char *main_path) {
    const size_t shared = shared_length(path, main_path);
    const char *slash = strchr(path + shared, '/'), *main_slash = strchr(main_path + shared, '/');
    if (!slash)
        return false;
    const ty_path folder = ty_path_of((ty_span){path, (size_t)(slash - path)});
    const char *within = main_slash ? main_slash + 1 : main_path + shared;
    return ty_bundle_find(bundle, ty_path_join(folder.text, within).text) != NULL;
}

static bool is_spare(const ty_bundle *bundle, const char *path, const char *main_path) {
    return ty_is_set_apart(path + shared_length(path, main_path)) ||
           is_other_version(bundle, path, main_path);
}

/* As a word, like a Java class, or as the file that a string names, like a header. */
static bool names(const ty_bundle_file *file, ty_span stem) {
    ty_scanner scanner = ty_scanner_for(file);
    for (ty_source_token token; ty_next_token(&scanner, &token);) {
        ty_path string;
        if (token.kind == TY_STRING_TOKEN) {
            string = ty_path_of(token.text);
            token.text =
                ty_path_ending(string.text)[0] ? ty_file_stem(string.text) : ty_span_of("");
        }
        if (token.text.length == stem.length &&
            memcmp(token.text.data, stem.data, stem.length) == 0)
            return true;
    }
    return false;
}

static bool is_needed(const ty_bundle *bundle, const bool *parts, const ty_bundle_file *spare) {
    bool is_named = false;
    for (int i = 0; i < bundle->count; i++) {
        const ty_bundle_file *file = &bundle->files[i];
        if (parts[i] && strcmp(ty_path_name(file->path), ty_path_name(spare->path)) == 0)
            return false;
        is_named = is_named ||
                   (parts[i] && ty_is_source(file->path) && names(file, ty_file_stem(spare->path)));
    }
    return is_named;
}

bool *ty_program_parts(const ty_bundle *bundle, const ty_bundle_file *main_file) {
    bool *parts = calloc(bundle->count, sizeof *parts);
    for (int i = 0; parts && i < bundle->count; i++)
        parts[i] = &bundle->files[i] == main_file ||
                   !is_spare(bundle, bundle->files[i].path, main_file->path);
    int searches = 0;
    for (bool changed = parts != NULL; changed;) {
        changed = false;
        for (int i = 0; i < bundle->count && searches < MAX_SEARCHES; i++) {
            if (parts[i] || !ty_is_source(bundle->files[i].path))
                continue;
            searches++;
            parts[i] = is_needed(bundle, parts, &bundle->files[i]);
            changed = changed || parts[i];
        }
    }
    return parts;
}

/* Where a student keeps sources, and doesn't run them from. */
static bool is_source_folder(const ty_bundle *bundle, const char *path, size_t start, size_t end) {
    static const char *const folders[] = {"src", "source", "sources", NULL};
    const ty_path folder = ty_path_of((ty_span){path, end});
    return ty_span_find((ty_span){path + start, end - start}, folders) >= 0 ||
           ty_bundle_find(bundle, ty_path_join(folder.text, "__init__.py").text);
}

static bool is_unneeded(const ty_bundle *bundle, const char *path,
                        const ty_bundle_file *main_file) {
    return (ty_is_document(path) && !ty_is_data(path)) ||
           is_other_version(bundle, path, main_file->path);
}

size_t ty_project_folder_length(const ty_bundle *bundle, const ty_bundle_file *main_file) {
    const char *path = main_file->path;
    size_t length = 0;
    for (const char *slash; (slash = strchr(path + length, '/'));) {
        const size_t end = (size_t)(slash - path);
        if (is_source_folder(bundle, path, length, end))
            break;
        for (int i = 0; i < bundle->count; i++)
            if (strncmp(bundle->files[i].path, path, end + 1) != 0 &&
                !is_unneeded(bundle, bundle->files[i].path, main_file))
                return length;
        length = end + 1;
    }
    return length;
}
