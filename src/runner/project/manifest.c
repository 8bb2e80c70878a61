#include "runner/project/manifest.h"

#include "system/encoding.h"
#include "system/files.h"
#include "tileyard/sheet.h"

enum { MANIFEST_FORMAT = 1 };

bool ty_is_manifest(const char *path) {
    /* Windows adds the second ending, and hides it. */
    static const char *const names[] = {TY_MANIFEST, (TY_MANIFEST ".txt"), NULL};
    return ty_span_find(ty_span_of(ty_path_name(path)), names) >= 0;
}

static bool read_entry(ty_manifest *manifest, const ty_entry *entry, ty_error *error) {
    static const char *const keys[] = {"main", "build", "run", "format", NULL};
    ty_text *const values[] = {&manifest->main, &manifest->build, &manifest->run, NULL};
    const int key = ty_span_find(ty_span_of(entry->key), keys);
    if (key < 0)
        return ty_reject_unknown(error, entry->line, "key", ty_span_of(entry->key), keys);
    int64_t format;
    if (!values[key])
        return (ty_span_to_int(ty_span_of(entry->value), &format) && format == MANIFEST_FORMAT) ||
               ty_reject(error, entry->line, "this Tileyard reads format %d, not \"%s\"",
                         MANIFEST_FORMAT, entry->value);
    if (values[key]->length)
        return ty_reject(error, entry->line, "%s: is given twice; %s", entry->key,
                         key == 0 ? "keep one" : "join the commands with &&");
    ty_text_add(values[key], entry->value);
    return true;
}

static bool check_whole(ty_manifest *manifest, ty_error *error) {
    if (manifest->main.length && (manifest->run.length || manifest->build.length))
        return ty_reject(error, 1, "it has main: as well as commands; keep one or the other");
    for (size_t i = 0; i < manifest->main.length; i++)
        if (manifest->main.data[i] == '\\')
            manifest->main.data[i] = '/';
    return manifest->main.length || manifest->run.length ||
           ty_reject(error, 1,
                     "it needs a line such as \"main: bot.py\" or \"run: python3 bot.py\"");
}

bool ty_manifest_read(ty_manifest *manifest, const ty_text *bytes, ty_error *error) {
    ty_text text = {0};
    ty_sheet sheet = {0};
    bool ok =
        ty_text_convert((ty_span){ty_text_string(bytes), bytes->length}, NULL, &text, error) &&
        ty_sheet_parse(&sheet, ty_text_string(&text), text.length, error);
    for (int i = 0; ok && i < sheet.count; i++)
        ok = !sheet.entries[i].key || read_entry(manifest, &sheet.entries[i], error);
    ty_sheet_free(&sheet);
    ty_text_free(&text);
    return (ok && check_whole(manifest, error)) || ty_error_in_file(error, TY_MANIFEST);
}

void ty_manifest_free(ty_manifest *manifest) {
    ty_text_free(&manifest->main);
    ty_text_free(&manifest->build);
    ty_text_free(&manifest->run);
}

bool ty_reject_rivals(const char *const *paths, int count, ty_error *error) {
    ty_text list = {0};
    for (int i = 0; i < count; i++)
        ty_text_printf(&list, "%s%.80s", i == 0 ? "" : i < count - 1 ? ", " : " and ", paths[i]);
    ty_reject(error, 0,
              "%s %s could be the program: to choose, add a file " TY_MANIFEST
              " with a line such as \"main: %.80s\"",
              count == 2 ? "both" : "each of", ty_text_string(&list), paths[count - 1]);
    ty_text_free(&list);
    return false;
}
