/* Windows has code pages in place of iconv. Text goes from one to another by way of UTF-16. */
#include "system/recode.h"

#include <ctype.h>
#include <stdlib.h>
#include <wchar.h>

#include "system/windows/wide.h"

/* Windows numbers these four, but doesn't convert them. */
enum { UTF16_LE = 1200, UTF16_BE, UTF32_LE = 12000, UTF32_BE };
enum { ISO_8859_PAGES = 28590, LAST_LETTER = 0x10FFFF, NAME_SIZE = 32 };

/* 0 for an unknown name. */
static UINT code_page_of(const char *name) {
    static const struct {
        const char *name;
        UINT page;
    } pages[] = {{"utf8", CP_UTF8},     {"utf16", UTF16_LE}, {"utf16le", UTF16_LE},
                 {"utf16be", UTF16_BE}, {"utf32", UTF32_LE}, {"utf32le", UTF32_LE},
                 {"utf32be", UTF32_BE}, {"ascii", 20127},    {"usascii", 20127},
                 {"latin1", 28591},     {"latin2", 28592},   {"latin9", 28605},
                 {"shiftjis", 932},     {"sjis", 932},       {"eucjp", 20932},
                 {"gbk", 936},          {"gb2312", 936},     {"gb18030", 54936},
                 {"big5", 950},         {"euckr", 949},      {"koi8r", 20866},
                 {"koi8u", 21866},      {"macintosh", 10000}},
      families[] = {{"windows", 0}, {"cp", 0}, {"ibm", 0}, {"iso8859", ISO_8859_PAGES}};
    char plain[NAME_SIZE] = "";
    for (size_t length = 0; *name && length < sizeof plain - 1; name++)
        if (isalnum((unsigned char)*name))
            plain[length++] = ty_lower(*name);
    for (int i = 0; i < TY_COUNT(pages); i++)
        if (strcmp(plain, pages[i].name) == 0)
            return pages[i].page;
    for (int i = 0; i < TY_COUNT(families); i++) {
        const size_t length = strlen(families[i].name);
        const UINT page = families[i].page + strtoul(plain + length, NULL, 10);
        if (strncmp(plain, families[i].name, length) == 0 && IsValidCodePage(page))
            return page;
    }
    return 0;
}

/* 0 for a code page that Windows converts. */
static size_t unit_of(UINT page) {
    return page == UTF16_LE || page == UTF16_BE ? 2 : page == UTF32_LE || page == UTF32_BE ? 4 : 0;
}

static int shift_of(UINT page, size_t byte) {
    return 8 * (int)(page == UTF16_BE || page == UTF32_BE ? unit_of(page) - 1 - byte : byte);
}

static bool take_unit(ty_span *rest, UINT page, uint32_t *unit) {
    const size_t size = unit_of(page);
    if (rest->length < size)
        return false;
    *unit = 0;
    for (size_t i = 0; i < size; i++)
        *unit |= (uint32_t)(uint8_t)rest->data[i] << shift_of(page, i);
    *rest = (ty_span){rest->data + size, rest->length - size};
    return true;
}

static bool decode_units(ty_span rest, UINT page, ty_text *utf8) {
    for (uint32_t letter, low; rest.length > 0; ty_text_add_codepoint(utf8, letter)) {
        if (!take_unit(&rest, page, &letter) || letter > LAST_LETTER || IS_LOW_SURROGATE(letter))
            return false;
        if (!IS_HIGH_SURROGATE(letter))
            continue;
        if (unit_of(page) != 2 || !take_unit(&rest, page, &low) || !IS_LOW_SURROGATE(low))
            return false;
        letter = 0x10000 + ((letter - HIGH_SURROGATE_START) << 10) + (low - LOW_SURROGATE_START);
    }
    return true;
}

/* A line at a time, so that it stops at the one with a fault. */
static bool decode_lines(ty_span bytes, UINT page, ty_text *utf8) {
    wchar_t *wide = malloc((bytes.length + 1) * sizeof *wide);
    bool valid = true;
    utf8->failed |= !wide;
    for (size_t start = 0, end = 0; wide && valid && start < bytes.length; start = end) {
        while (++end < bytes.length && bytes.data[end - 1] != '\n' && bytes.data[end - 1] != '\r')
            continue;
        const int count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data + start,
                                              (int)(end - start), wide, (int)bytes.length);
        ty_add_wide(utf8, wide, (size_t)count);
        valid = count > 0;
    }
    free(wide);
    return valid;
}

static void add_unit(ty_text *out, UINT page, uint32_t unit) {
    for (size_t i = 0; i < unit_of(page); i++)
        ty_text_add_bytes(out, &(char){(char)(unit >> shift_of(page, i))}, 1);
}

static bool encode_letter(uint32_t letter, UINT page, ty_text *out) {
    char bytes[2 * TY_UTF8_MAX];
    wchar_t units[2], again[2];
    const int count =
        MultiByteToWideChar(CP_UTF8, 0, bytes, (int)ty_utf8_encode(letter, bytes), units, 2);
    if (unit_of(page) == 4)
        add_unit(out, page, letter);
    for (int i = 0; i < count && unit_of(page) == 2; i++)
        add_unit(out, page, units[i]);
    if (unit_of(page) > 0)
        return true;
    /* Windows puts a look-alike for a letter that the code page lacks. */
    const int length = WideCharToMultiByte(page, 0, units, count, bytes, sizeof bytes, NULL, NULL);
    ty_text_add_bytes(out, bytes, (size_t)length);
    return MultiByteToWideChar(page, 0, bytes, length, again, 2) == count &&
           wmemcmp(units, again, (size_t)count) == 0;
}

ty_recoded ty_recode(ty_span bytes, const char *from, const char *to, ty_text *out) {
    const UINT source = code_page_of(from), target = code_page_of(to);
    if (!source || !target)
        return TY_UNKNOWN_ENCODING;
    ty_text between = {0};
    bool valid = (unit_of(source) ? decode_units : decode_lines)(
        bytes, source, target == CP_UTF8 ? out : &between);
    for (const char *at = ty_text_string(&between), *end = at + between.length; valid && at < end;)
        valid = encode_letter(ty_utf8_next(&at, end), target, out);
    out->failed |= between.failed;
    ty_text_free(&between);
    return valid ? TY_RECODED : TY_INVALID_TEXT;
}
