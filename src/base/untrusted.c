#include "base/untrusted.h"

void ty_copy_printable(const char *string, char *out, size_t size) {
    ty_text text = {0};
    ty_text_add_printable(&text, string);
    ty_span_copy(ty_span_trim(ty_span_of(ty_text_string(&text))), out, size);
    ty_text_free(&text);
}

bool ty_read_rgb(const char *string, uint32_t *rgb) {
    uint64_t value = 0;
    if (!string || string[0] != '#' || strlen(string) != strlen("#rrggbb") ||
        !ty_span_to_hex(ty_span_of(string + 1), &value))
        return false;
    *rgb = (uint32_t)value;
    return true;
}
