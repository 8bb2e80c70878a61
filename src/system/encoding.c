#include "system/encoding.h"

#include "system/files.h"
#include "system/recode.h"

static const char utf8_mark[] = "\xef\xbb\xbf";

bool ty_encoding_check(const char *name, ty_error *error) {
    return ty_text_recode(ty_span_of(""), name, "UTF-8", &(ty_text){0}, error);
}

const char *ty_encoding_declared(ty_span bytes, const char *named) {
    /* UTF-32LE's mark starts with UTF-16LE's, so it comes first. */
    static const struct {
        ty_span mark;
        const char *encoding;
    } marks[] = {{{utf8_mark, 3}, "UTF-8"},
                 {{"\xff\xfe\0\0", 4}, "UTF-32LE"},
                 {{"\0\0\xfe\xff", 4}, "UTF-32BE"},
                 {{"\xff\xfe", 2}, "UTF-16LE"},
                 {{"\xfe\xff", 2}, "UTF-16BE"}};
    for (int i = 0; i < TY_COUNT(marks); i++)
        if (bytes.length >= marks[i].mark.length &&
            memcmp(bytes.data, marks[i].mark.data, marks[i].mark.length) == 0)
            return marks[i].encoding;
    return named;
}

/* The line on which the text from `start` onwards ends. */
static int last_line(const ty_text *text, size_t start) {
    int line = 1;
    for (size_t i = start; i < text->length; i++)
        line += text->data[i] == '\n' || (text->data[i] == '\r' && text->data[i + 1] != '\n');
    return line;
}

bool ty_text_recode(ty_span bytes, const char *from, const char *to, ty_text *out,
                    ty_error *error) {
    const size_t start = out->length;
    /* After a slash, iconv takes orders to drop or replace what it can't convert. */
    const ty_recoded outcome =
        strchr(from, '/') ? TY_UNKNOWN_ENCODING : ty_recode(bytes, from, to, out);
    if (outcome == TY_UNKNOWN_ENCODING)
        return ty_reject(error, 0,
                         "unknown encoding \"%.40s\"; use a name such as utf-8, windows-1252, "
                         "windows-1250, shift_jis or utf-16le",
                         from);
    if (out->failed)
        return ty_out_of_memory(error);
    return outcome == TY_RECODED ||
           ty_reject(error, last_line(out, start),
                     "this line is not %.40s text; save the file as UTF-8, or name its "
                     "encoding, as in --encoding windows-1252",
                     from);
}

bool ty_text_convert(ty_span bytes, const char *encoding, ty_text *out, ty_error *error) {
    const size_t start = out->length, mark = strlen(utf8_mark);
    const char *from = ty_encoding_declared(bytes, encoding ? encoding : "UTF-8");
    if (!ty_text_recode(bytes, from, "UTF-8", out, error))
        return false;
    if (strncmp(ty_text_string(out) + start, utf8_mark, mark) == 0) {
        memmove(out->data + start, out->data + start + mark, out->length - start - mark);
        ty_text_truncate(out, out->length - mark);
    }
    return true;
}

bool ty_text_convert_declared(ty_text *text, const char *encoding, ty_error *error) {
    ty_text bytes = *text;
    if (!ty_encoding_declared((ty_span){bytes.data, bytes.length}, encoding))
        return true;
    *text = (ty_text){0};
    const bool ok = ty_text_convert((ty_span){bytes.data, bytes.length}, encoding, text, error);
    ty_text_free(&bytes);
    return ok;
}

bool ty_file_read_text(const char *path, const char *encoding, size_t limit, ty_text *out,
                       ty_error *error) {
    ty_text bytes = {0};
    const bool ok = ty_file_read(path, limit, &bytes, error) &&
                    ty_text_convert((ty_span){bytes.data, bytes.length}, encoding, out, error);
    ty_text_free(&bytes);
    return ok || ty_error_in_file(error, path);
}
