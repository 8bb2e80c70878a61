#include "base/tidy.h"

enum {
    REPLACEMENT = 0xfffd,
    BYTE_ORDER_MARK = 0xfeff,
    NO_BREAK_SPACE = 0xa0,
    DOS_END_OF_FILE = 0x1a
};

static bool reject_bytes(uint32_t c, int line, ty_error *error) {
    if (c == 0)
        return ty_reject(error, line,
                         "this is not text, as it holds a zero byte; if it is UTF-16, save it as "
                         "UTF-8, or add --encoding utf-16le to the command");
    return ty_reject(error, line,
                     "this line is not UTF-8 text; save the file as UTF-8, or name its encoding, "
                     "as in --encoding windows-1252");
}

bool ty_text_tidy(ty_text *out, ty_span text, ty_error *error) {
    if (text.length == 0)
        return true;
    const char *cursor = text.data, *end = cursor + text.length;
    for (int line = 1; cursor < end;) {
        const char *start = cursor;
        const uint32_t c = ty_utf8_next(&cursor, end);
        if (c == 0 || (c == REPLACEMENT && cursor - start == 1))
            return reject_bytes(c, line, error);
        if (c == '\r' && cursor < end && *cursor == '\n')
            cursor++;
        if (c == '\r' || c == '\n') {
            ty_text_add_char(out, '\n');
            line++;
        } else if (c == NO_BREAK_SPACE) {
            ty_text_add_char(out, ' ');
        } else if (c != BYTE_ORDER_MARK && !(c == DOS_END_OF_FILE && cursor == end)) {
            ty_text_add_bytes(out, start, (size_t)(cursor - start));
        }
    }
    return !out->failed || ty_out_of_memory(error);
}

bool ty_span_line(ty_span *rest, ty_span *line) {
    if (!rest->data)
        return false;
    *line = (ty_span){rest->data, 0};
    while (line->length < rest->length && line->data[line->length] != '\n' &&
           line->data[line->length] != '\r')
        line->length++;
    const char *ending = line->data + line->length;
    const size_t left = rest->length - line->length;
    const size_t skipped = left >= 2 && ending[0] == '\r' && ending[1] == '\n' ? 2 : 1;
    *rest = left > 0 ? (ty_span){ending + skipped, left - skipped} : (ty_span){0};
    return true;
}
