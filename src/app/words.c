#include "app/words.h"

ty_leaf ty_file_leaf(ty_span path) {
    size_t start = path.length;
    while (start > 0 && path.data[start - 1] != '/' && path.data[start - 1] != ':')
        start--;
    ty_leaf leaf;
    ty_span_copy((ty_span){path.data + start, path.length - start}, leaf.text, sizeof leaf.text);
    return leaf;
}

void ty_capitalise(char *text) {
    if (*text >= 'a' && *text <= 'z')
        *text = (char)(*text - 'a' + 'A');
}

void ty_add_as_one_line(ty_text *out, const char *text) {
    ty_text joined = {0};
    for (; *text; text++)
        ty_text_add_char(&joined, *text == '\n' ? ' ' : *text);
    ty_text_add_printable(out, ty_text_string(&joined));
    ty_text_free(&joined);
}
