#include "runner/project/file_names.h"

#include <ctype.h>

#include "system/files.h"

enum { MAX_COPY_DIGITS = 2 }; /* a longer number is a year or an id */

bool ty_is_litter(ty_span name) {
    static const char *const litter[] = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini",
                                         NULL};
    return (name.length > 0 && name.data[0] == '.') || ty_span_find(name, litter) >= 0;
}

bool ty_is_environment_part(ty_span name) {
    static const char *const parts[] = {
        TY_ENVIRONMENT_MARK, "bin", "Scripts", "lib", "lib64", "include", "share", "etc", "man",
        "CACHEDIR.TAG",      NULL};
    return ty_span_find(name, parts) >= 0;
}

bool ty_has_ending(const char *path, const char *const *endings) {
    return ty_span_find(ty_span_of(ty_path_ending(path)), endings) >= 0;
}

static bool has_tar_before_ending(const char *path) {
    const char *ending = ty_path_ending(path);
    const size_t length = strlen(".tar");
    return (size_t)(ending - ty_path_name(path)) > length &&
           ty_span_is((ty_span){ending - length, length}, ".tar");
}

bool ty_is_archive(const char *path) {
    static const char *const whole[] = {".zip", ".7z",   ".rar", ".tar",
                                        ".tgz", ".tbz2", ".txz", NULL};
    static const char *const packed[] = {".gz", ".bz2", ".xz", ".zst", NULL};
    /* A second bot.tar.gz becomes "bot.tar-1.gz" or "bot.tar (1).gz". */
    return ty_has_ending(path, whole) ||
           (ty_has_ending(path, packed) && strstr(ty_path_name(path), ".tar"));
}

bool ty_is_source(const char *path) {
    static const char *const endings[] = {".py", ".js",  ".mjs", ".cjs",  ".c",  ".h", ".cpp",
                                          ".cc", ".cxx", ".hpp", ".java", ".sh", NULL};
    return ty_has_ending(path, endings);
}

bool ty_is_data(const char *path) {
    static const char *const endings[] = {".txt", ".csv",  ".tsv",    ".json",  ".xml",
                                          ".yml", ".yaml", ".sqlite", ".level", NULL};
    return ty_has_ending(path, endings);
}

bool ty_is_document(const char *path) {
    static const char *const endings[] = {
        ".pdf", ".doc",     ".docx", ".odt",  ".rtf", ".pages", ".md",     ".tex", ".html", ".htm",
        ".png", ".jpg",     ".jpeg", ".gif",  ".svg", ".heic",  ".mp4",    ".mov", ".xls",  ".xlsx",
        ".ods", ".numbers", ".ppt",  ".pptx", ".odp", ".log",   ".replay", NULL};
    static const char *const names[] = {"README", "LICENSE", "LICENCE", NULL};
    return ty_is_data(path) || ty_has_ending(path, endings) ||
           ty_span_find(ty_span_of(ty_path_name(path)), names) >= 0;
}

ty_span ty_file_stem(const char *path) {
    const char *name = ty_path_name(path);
    const size_t length = (size_t)(ty_path_ending(name) - name);
    return (ty_span){name, has_tar_before_ending(name) ? length - strlen(".tar") : length};
}

int ty_take_copy_number(ty_span *stem) {
    const bool in_brackets = stem->length > 0 && stem->data[stem->length - 1] == ')';
    const size_t end = stem->length - in_brackets;
    size_t start = end;
    while (start > 0 && isdigit((unsigned char)stem->data[start - 1]))
        start--;
    int64_t number;
    if (start < 2 || end - start > MAX_COPY_DIGITS ||
        stem->data[start - 1] != (in_brackets ? '(' : '-') ||
        !ty_span_to_int((ty_span){stem->data + start, end - start}, &number))
        return 0;
    *stem = ty_span_trim((ty_span){stem->data, start - 1});
    return (int)number;
}

/* The words of "OldBot_v2.java" are Old, Bot, v and java. */
static bool has_word(const char *path, const char *const *words) {
    for (const char *start = path; *start;) {
        const char *end = start + 1;
        if (isalpha((unsigned char)*start))
            while (islower((unsigned char)*end) ||
                   (isupper((unsigned char)*end) && isupper((unsigned char)end[-1])))
                end++;
        if (ty_span_find((ty_span){start, (size_t)(end - start)}, words) >= 0)
            return true;
        start = end;
    }
    return false;
}

bool ty_lies_in(const char *path, const char *const *folders) {
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1)
        if (ty_span_find((ty_span){path, (size_t)(slash - path)}, folders) >= 0)
            return true;
    return false;
}

bool ty_is_set_apart(const char *path) {
    static const char *const words[] = {
        "old",     "older",    "previous", "backup",     "backups", "bak",   "copy", "orig",
        "archive", "archived", "unused",   "deprecated", "test",    "tests", "spec", NULL};
    static const char *const folders[] = {TY_PACKAGES_FOLDER, "target",  "build",    "out", "dist",
                                          "CMakeFiles",       "example", "examples", NULL};
    ty_span stem = ty_file_stem(path);
    const bool is_numbered_copy =
        ty_is_source(path) && stem.data[stem.length - 1] == ')' && ty_take_copy_number(&stem) > 0;
    return is_numbered_copy || has_word(path, words) || ty_lies_in(path, folders);
}

bool ty_is_marked_newer(const char *path) {
    static const char *const words[] = {"new", "newer", "latest", "current", "final", NULL};
    return has_word(path, words);
}
