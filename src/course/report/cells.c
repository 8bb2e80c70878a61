#include "course/report/cells.h"

#include <locale.h>
#include <wchar.h>

/* Our text is UTF-8 whatever the user's locale, which under cron is plain ASCII. */
int ty_terminal_width(const char *text) {
    const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(unicode);
    int width = 0;
    for (const char *end = text + strlen(text); text < end;) {
        const int columns = wcwidth((wchar_t)ty_utf8_next(&text, end));
        width += columns < 0 ? 1 : columns;
    }
    uselocale(before);
    if (unicode)
        freelocale(unicode);
    return width;
}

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
