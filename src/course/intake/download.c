#include "course/intake/download.h"

#include <stdlib.h>

#include "base/array.h"
#include "runner/cache.h"
#include "runner/project/archive.h"
#include "runner/project/file_names.h"
#include "system/files.h"

static bool add_item(ty_download *download, ty_span name) {
    if (!TY_RESERVE(download->items, download->room, download->count + 1))
        return false;
    ty_item *item = &download->items[download->count++];
    *item = (ty_item){0};
    ty_text_add_bytes(&item->file, name.data, name.length);
    item->is_folder = ty_is_folder(ty_item_path(download, item).text);
    return !item->file.failed;
}

bool ty_download_list(ty_download *download, const char *folder, ty_error *error) {
    download->folder = ty_path_of(ty_span_of(folder));
    const bool is_environment = ty_path_exists(ty_path_join(folder, TY_ENVIRONMENT_MARK).text);
    ty_text names = {0};
    bool ok = ty_folder_list(folder, &names, error);
    for (ty_span rest = ty_span_of(ty_text_string(&names)), name;
         ok && ty_span_split(&rest, '\n', &name) && name.length > 0;)
        if (!ty_is_litter(name) && !(is_environment && ty_is_environment_part(name)))
            ok = add_item(download, name) || ty_out_of_memory(error);
    ty_text_free(&names);
    return ok;
}

void ty_download_free(ty_download *download) {
    for (ty_item *item = download->items; download->count > 0; download->count--, item++) {
        ty_text *texts[] = {&item->file,    &item->identity, &item->name,   &item->site_id,
                            &item->authors, &item->own_name, &item->attempt};
        for (int i = 0; i < TY_COUNT(texts); i++)
            ty_text_free(texts[i]);
    }
    free(download->items);
    download->items = NULL;
    download->room = 0;
}

ty_path ty_item_path(const ty_download *download, const ty_item *item) {
    return ty_path_join(download->folder.text, ty_text_string(&item->file));
}

bool ty_scratch_folder(ty_path *scratch, ty_path *folder, ty_error *error) {
    ty_text path = {0};
    const bool ok = (scratch->text[0] || ty_cache_draft(scratch, error)) &&
                    ty_tree_new(scratch->text, &path, error);
    *folder = ty_path_of(ty_span_of(ty_text_string(&path)));
    ty_text_free(&path);
    return ok;
}

void ty_add_name(ty_text *out, ty_span name, const char *encoding) {
    enum { REPLACEMENT = 0xFFFD, DELETE = 0x7F, LAST_CONTROL = 0x9F };
    ty_text text = {0};
    ty_name_recode(ty_path_of(name).text, encoding, &text);
    for (const char *at = ty_text_string(&text), *end = at + text.length; at < end;) {
        const char *start = at;
        const uint32_t character = ty_utf8_next(&at, end);
        if (character < ' ' || (character >= DELETE && character <= LAST_CONTROL))
            ty_text_add_char(out, '?');
        else if (character != REPLACEMENT)
            ty_text_add_codepoint(out, character);
        else
            for (; start < at; start++)
                ty_text_printf(out, "\\x%02x", (unsigned char)*start);
    }
    ty_text_free(&text);
}

void ty_add_author(ty_text *authors, const char *name, const char *id, const char *email) {
    const char *const fields[] = {name, id, email};
    for (int i = 0; i < TY_COUNT(fields); i++) {
        ty_add_name(authors, ty_span_of(fields[i]), NULL);
        ty_text_add_char(authors, i < TY_COUNT(fields) - 1 ? '\t' : '\n');
    }
}

void ty_item_assign(const ty_download *download, ty_item *item, const char *site, ty_span name,
                    ty_span id) {
    ty_add_name(&item->name, name, download->encoding);
    ty_add_name(&item->site_id, id, NULL);
    ty_text_printf(&item->identity, "%s/%s", site, ty_text_string(&item->site_id));
    ty_add_author(&item->authors, ty_text_string(&item->name), ty_text_string(&item->site_id), "");
}

void ty_set_aside(ty_text *list, const char *file, const char *reason) {
    if (!reason[0])
        return;
    ty_add_name(list, ty_span_of(file), NULL);
    ty_text_printf(list, "\t%s\n", reason);
}
