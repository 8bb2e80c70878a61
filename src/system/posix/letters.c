#include "system/letters.h"

#include <ctype.h>
#include <locale.h>
#include <wchar.h>
#include <wctype.h>

#include "system/encoding.h"
#include "system/posix/flavour.h"

enum { LAST_ASCII = 0x7F, FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36F };

void *ty_locale_use_utf8(void) {
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, TY_UTF8_LOCALE, (locale_t)0);
    return utf8 ? uselocale(utf8) : NULL;
}

void ty_locale_restore(void *former) {
    if (former)
        freelocale(uselocale(former));
}

/* A letter of another alphabet stays as it is. */
static void add_without_accent(ty_text *out, uint32_t letter) {
    void *former = ty_locale_use_utf8();
    char bytes[TY_UTF8_MAX];
    const ty_span lower = {bytes, ty_utf8_encode(towlower(letter), bytes)};
    ty_text ascii = {0};
    if (ty_text_recode(lower, "UTF-8", "ASCII//TRANSLIT", &ascii, NULL) &&
        !strchr(ty_text_string(&ascii), '?'))
        ty_add_plain_letters(out, ty_span_of(ty_text_string(&ascii)));
    else
        ty_text_add_bytes(out, lower.data, lower.length);
    ty_text_free(&ascii);
    ty_locale_restore(former);
}

void ty_add_plain_letters(ty_text *out, ty_span text) {
    for (const char *at = text.data, *end = at + text.length; at < end;) {
        const uint32_t letter = ty_utf8_next(&at, end);
        if (letter <= LAST_ASCII && isalnum((int)letter))
            ty_text_add_char(out, ty_lower((char)letter));
        else if (letter > LAST_ASCII && (letter < FIRST_ACCENT || letter > LAST_ACCENT))
            add_without_accent(out, letter);
    }
}

int ty_terminal_width(const char *text) {
    void *former = ty_locale_use_utf8();
    int width = 0;
    for (const char *end = text + strlen(text); text < end;) {
        const int columns = wcwidth((wchar_t)ty_utf8_next(&text, end));
        width += columns < 0 ? 1 : columns;
    }
    ty_locale_restore(former);
    return width;
}
