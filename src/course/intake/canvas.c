/* Canvas puts every file in one folder, as NAME[_LATE]_USER_UPLOAD_ORIGINAL. NAME is the student's
 * or the group's, in lower case and without spaces. */
#include "course/intake/sites.h"
#include "runner/project/file_names.h"

typedef struct file_name {
    ty_span name, user, original;
    int64_t upload;
    bool late, is_text_entry;
} file_name;

static bool is_number(ty_span text) {
    return text.length > 0 && strspn(text.data, "0123456789") >= text.length;
}

/* What follows the user's id: an upload's number and name, or a page made of what they typed. */
static bool read_after_user(ty_span rest, file_name *parts) {
    parts->is_text_entry = ty_span_equals(rest, "text.html") || ty_span_equals(rest, "link.html");
    ty_span upload;
    if (parts->is_text_entry)
        return true;
    if (!ty_span_split(&rest, '_', &upload) || !is_number(upload) || rest.length == 0)
        return false;
    parts->original = rest;
    return ty_span_to_int(upload, &parts->upload);
}

static bool read_file_name(const ty_item *item, file_name *parts) {
    const char *whole = ty_text_string(&item->file);
    ty_span rest = ty_span_of(whole), word, before = {whole, 0};
    for (; !item->is_folder && ty_span_split(&rest, '_', &word) && rest.length > 0; before = word) {
        const bool late = ty_span_is(before, "LATE");
        const char *name_end = late ? before.data : word.data;
        *parts = (file_name){
            {whole, name_end > whole ? (size_t)(name_end - whole - 1) : 0}, word, .late = late};
        ty_span after = rest, code;
        /* With anonymous grading there is no name, and the id is "anon_" and a code. */
        if (name_end == whole && ty_span_equals(word, "anon") &&
            ty_span_split(&after, '_', &code)) {
            parts->user.length += 1 + code.length;
            parts->name = parts->user;
            return after.length > 0 && read_after_user(after, parts);
        }
        if (parts->name.length > 0 && is_number(word) && read_after_user(rest, parts))
            return !memchr(whole, ' ', parts->name.length);
    }
    return false;
}

static bool same(ty_span a, ty_span b) {
    return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

/* Plain names with a date, like ana_2026_10_bot.py, look the same, but give everyone one id. */
static bool is_canvas(const ty_download *download) {
    int matches = 0, others = 0, shared_ids = 0;
    file_name last = {0}, parts;
    for (int i = 0; i < download->count; i++) {
        const ty_item *item = &download->items[i];
        if (!read_file_name(item, &parts)) {
            others += !item->aside && !ty_is_document(ty_text_string(&item->file));
            continue;
        }
        shared_ids += matches++ > 0 && same(parts.user, last.user) && !same(parts.name, last.name);
        last = parts;
    }
    return matches > others && shared_ids * 4 < matches;
}

bool ty_read_canvas(ty_download *download) {
    if (!is_canvas(download))
        return false;
    for (ty_item *item = download->items; item < download->items + download->count; item++) {
        file_name parts;
        if (item->aside || !read_file_name(item, &parts))
            continue;
        ty_item_assign(download, item, "canvas", parts.name, parts.user);
        item->late = parts.late;
        item->upload = parts.upload;
        if (parts.is_text_entry)
            item->aside = "it is text that was typed into the site";
        else
            ty_text_add_bytes(&item->own_name, parts.original.data, parts.original.length);
    }
    return true;
}
