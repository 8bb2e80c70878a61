/* Reading whole files, which is the same on every system once there is a reader. */
#include "system/files.h"
#include "system/trees.h"

bool ty_reader_past(ty_reader *reader, size_t length, ty_text *out, ty_error *error) {
    while (!reader->ended && out->length <= length)
        if (!ty_reader_more(reader, out, error))
            return false;
    return true;
}

static bool reject_size(const char *path, size_t limit, ty_error *error) {
    const bool in_megabytes = limit >= 1 << 20;
    ty_reject(error, 0, "the file is too large; the limit is %zu %s",
              in_megabytes ? limit >> 20 : limit, in_megabytes ? "MB" : "bytes");
    return ty_error_in_file(error, path);
}

bool ty_file_read(const char *path, size_t limit, ty_text *out, ty_error *error) {
    ty_path_facts facts;
    if (ty_path_examine(path, &facts, NULL) && facts.is_file && facts.size > limit)
        return reject_size(path, limit, error);
    const size_t most = limit < SIZE_MAX - out->length ? out->length + limit : SIZE_MAX;
    ty_reader reader;
    const bool ok = ty_reader_open(&reader, path, error) &&
                    ty_reader_past(&reader, most, out, error) &&
                    (out->length <= most || reject_size(path, limit, error));
    ty_reader_close(&reader);
    return ok;
}

bool ty_tree_copy(const char *tree, const char *name, const char *from, ty_error *error) {
    ty_reader reader;
    ty_text path = {0}, piece = {0};
    ty_text_printf(&path, "%s/%s", tree, name);
    bool ok = ty_reader_open(&reader, from, error) &&
              ty_tree_write(tree, name, ty_span_of(""), false, error);
    for (; ok && !reader.ended; ty_text_clear(&piece))
        ok = ty_reader_more(&reader, &piece, error) &&
             ty_file_append(ty_text_string(&path), piece.data, piece.length, error);
    ty_reader_close(&reader);
    ty_text_free(&path);
    ty_text_free(&piece);
    return ok;
}
