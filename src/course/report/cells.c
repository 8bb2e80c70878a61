#include "course/report/cells.h"

void ty_add_padded(ty_text *out, const char *text, int width) {
    ty_text_add_printable(out, text);
    for (int i = ty_terminal_width(text); i < width; i++)
        ty_text_add_char(out, ' ');
}

/* A spreadsheet would take some openings for a formula, unless an apostrophe comes first. */
void ty_add_csv_cell(ty_text *out, const char *text) {
    ty_text plain = {0};
    ty_text_add_printable(&plain, text);
    const char *rest = ty_text_string(&plain), first = rest[strspn(rest, " ")];
    ty_text_add(out, first && strchr("=+-@", first) ? ",\"'" : ",\"");
    for (; *rest; rest++) {
        if (*rest == '"')
            ty_text_add_char(out, '"');
        ty_text_add_char(out, *rest);
    }
    ty_text_add_char(out, '"');
    ty_text_free(&plain);
}
