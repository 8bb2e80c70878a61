/* Putting one student's items together again, as they handed them in. */
#include "course/intake/download.h"

#include <stdio.h>

#include "runner/bundle.h"
#include "runner/project/file_names.h"
#include "runner/project/manifest.h"
#include "system/files.h"

/* Canvas calls a second upload of bot.py "bot-1.py". */
static ty_path first_name_of(const ty_item *item) {
    const char *name = ty_text_string(&item->own_name);
    ty_span stem = ty_file_stem(name);
    const char *ending = stem.data + stem.length;
    if (item->upload && stem.length > 0 && stem.data[stem.length - 1] != ')')
        ty_take_copy_number(&stem);
    ty_path path;
    snprintf(path.text, sizeof path.text, "%.*s%s", (int)stem.length, stem.data, ending);
    return path;
}

/* One that can't be read may well be a program, and its student is told the reason. */
static bool is_or_holds_program(const ty_download *download, const ty_item *item) {
    const char *name = item->own_name.length ? item->own_name.data : item->file.data;
    if (!item->is_folder && !ty_is_archive(name))
        return !ty_is_document(name) || ty_is_manifest(first_name_of(item).text);
    ty_bundle bundle = {0};
    bool found = !ty_bundle_read(&bundle, ty_item_path(download, item).text, NULL);
    for (int i = 0; i < bundle.count && !found; i++)
        found = !ty_is_document(bundle.files[i].path) || ty_is_manifest(bundle.files[i].path);
    ty_bundle_free(&bundle);
    return found;
}

static bool is_replaced(ty_item_run run, const ty_item *item) {
    const ty_path name = first_name_of(item);
    const bool is_code = ty_is_source(name.text) || ty_is_archive(name.text) ||
                         ty_span_is(ty_span_of(ty_path_ending(name.text)), ".weights");
    for (const ty_item *later = item + 1; is_code && later < run.items + run.count; later++)
        if (!later->aside && later->upload > item->upload &&
            strcmp(first_name_of(later).text, name.text) == 0)
            return true;
    return false;
}

const ty_item *ty_sift_items(const ty_download *download, ty_item_run run) {
    const ty_item *program = NULL;
    for (int i = run.count - 1; i >= 0 && !program; i--)
        if (!run.items[i].aside && is_or_holds_program(download, &run.items[i]))
            program = &run.items[i];
    for (ty_item *item = run.items; item < run.items + run.count; item++) {
        if (item->aside || item == program)
            continue;
        const bool is_paper =
            !item->is_folder && ty_is_document(item->file.data) && !ty_is_data(item->file.data);
        if (!program || is_paper)
            item->aside = item->is_folder || ty_is_archive(item->file.data) ? "it holds no program"
                                                                            : "it is no program";
        else if (!item->own_name.length ||
                 strcmp(ty_text_string(&item->attempt), ty_text_string(&program->attempt)) != 0)
            item->aside = "it is from another attempt than the last one with a program";
        else if (is_replaced(run, item))
            item->aside = "a later upload replaced it";
    }
    return program;
}

/* "bot-1.py" must become bot.py, but "level-1.txt" may be right as it is, so data gets both names.
 */
static bool copy_item(const ty_download *download, const ty_item *item, const char *folder,
                      ty_error *error) {
    const ty_path path = ty_item_path(download, item), name = first_name_of(item);
    const bool needs_both = ty_is_data(name.text) && strcmp(name.text, item->own_name.data) != 0;
    return ty_tree_copy(folder, name.text, path.text, error) &&
           (!needs_both || ty_tree_copy(folder, item->own_name.data, path.text, error));
}

bool ty_gather_items(const ty_download *download, ty_item_run run, ty_path *scratch, ty_path *path,
                     ty_error *error) {
    for (const ty_item *item = run.items; item < run.items + run.count; item++)
        if (!item->aside && !item->own_name.length) {
            *path = ty_item_path(download, item);
            return true;
        }
    bool ok = ty_scratch_folder(scratch, path, error);
    for (ty_item *item = run.items; ok && item < run.items + run.count; item++) {
        ty_error cause = {0};
        if (item->aside || copy_item(download, item, path->text, &cause))
            continue;
        item->aside = "its name can't be used on this computer";
        ok = cause.kind == TY_BAD_INPUT;
        if (!ok)
            *error = cause;
    }
    return ok;
}
