#include "system/letters.h"

#include <ctype.h>

#include "system/windows/wide.h"

enum { LAST_ASCII = 0x7F, LAST_IN_ONE_UNIT = 0xFFFF, MOST_PARTS = 32 };

/* The program's manifest has made UTF-8 its code page. */
void *ty_locale_use_utf8(void) { return NULL; }
void ty_locale_restore(void *former) { (void)former; }

static bool is_accent(uint32_t letter) { return letter >= 0x300 && letter <= 0x36F; }

/* The letters that Unicode doesn't take apart, or NULL. */
static const char *spelled_out(wchar_t letter) {
    static const wchar_t letters[] = L"ßæœøłđðþıħ";
    static const char *const spellings[] = {"ss", "ae", "oe", "o", "l", "d", "d", "th", "i", "h"};
    const wchar_t *found = wcschr(letters, letter);
    return found ? spellings[found - letters] : NULL;
}

/* A letter of another alphabet stays as it is. */
static void add_without_accent(ty_text *out, wchar_t letter) {
    wchar_t parts[MOST_PARTS];
    WORD kind = 0;
    CharLowerBuffW(&letter, 1);
    const int count = FoldStringW(MAP_COMPOSITE | MAP_FOLDCZONE, &letter, 1, parts, MOST_PARTS);
    GetStringTypeW(CT_CTYPE1, &letter, 1, &kind);
    if (spelled_out(letter))
        ty_text_add(out, spelled_out(letter));
    else if (count == 0 || parts[0] > LAST_ASCII)
        ty_add_wide(out, &letter, kind & (C1_PUNCT | C1_SPACE) ? 0 : 1);
    else
        for (int i = 0; i < count; i++)
            if (parts[i] <= LAST_ASCII && isalnum(parts[i]))
                ty_text_add_char(out, ty_lower((char)parts[i]));
}

void ty_add_plain_letters(ty_text *out, ty_span text) {
    for (const char *at = text.data, *end = at + text.length; at < end;) {
        const uint32_t letter = ty_utf8_next(&at, end);
        if (letter > LAST_IN_ONE_UNIT)
            ty_text_add_codepoint(out, letter);
        else if (letter > LAST_ASCII && !is_accent(letter))
            add_without_accent(out, (wchar_t)letter);
        else if (letter <= LAST_ASCII && isalnum((int)letter))
            ty_text_add_char(out, ty_lower((char)letter));
    }
}

/* Windows has no wcwidth. These are the blocks of East Asian letters and of emoji. */
static bool is_wide(uint32_t letter) {
    static const uint32_t blocks[][2] = {{0x1100, 0x115F},  {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},
                                         {0xF900, 0xFAFF},  {0xFF00, 0xFF60}, {0x1F300, 0x1FAFF},
                                         {0x20000, 0x3FFFF}};
    for (int i = 0; i < TY_COUNT(blocks); i++)
        if (letter >= blocks[i][0] && letter <= blocks[i][1])
            return true;
    return false;
}

int ty_terminal_width(const char *text) {
    int width = 0;
    for (const char *end = text + strlen(text); text < end;) {
        const uint32_t letter = ty_utf8_next(&text, end);
        width += is_accent(letter) ? 0 : is_wide(letter) ? 2 : 1;
    }
    return width;
}
