#include "base/paragraph.h"

void ty_add_wrapped(ty_text *out, const char *first, const char *indent, ty_span words) {
    size_t line_start = out->length;
    const char *before = first;
    for (ty_span word; (word = ty_span_word(&words)).length > 0; before = " ") {
        if (out->length > line_start &&
            out->length - line_start + 1 + word.length > TY_PAGE_COLUMNS) {
            ty_text_add_char(out, '\n');
            line_start = out->length;
            before = indent;
        }
        ty_text_add(out, before);
        ty_text_add_bytes(out, word.data, word.length);
    }
    ty_text_add_char(out, '\n');
}
