/* How characters behave in a terminal. The C library's wcwidth depends on the locale and is not
 * part of C, so the common ranges are listed here. */
#include "scene/glyphs.h"

typedef struct range {
    uint32_t first, last;
} range;

/* Combining marks, joiners and direction controls, in rising order. */
static const range WIDTHLESS[] = {
    {0x0300, 0x036f},  {0x0483, 0x0489}, {0x0591, 0x05bd}, {0x0610, 0x061a}, {0x061c, 0x061c},
    {0x064b, 0x065f},  {0x0e31, 0x0e31}, {0x0e34, 0x0e3a}, {0x0e47, 0x0e4e}, {0x1160, 0x11ff},
    {0x1ab0, 0x1aff},  {0x1dc0, 0x1dff}, {0x200b, 0x200f}, {0x2028, 0x202e}, {0x2060, 0x206f},
    {0x20d0, 0x20ff},  {0x3099, 0x309a}, {0xfe00, 0xfe0f}, {0xfe20, 0xfe2f}, {0xfeff, 0xfeff},
    {0xe0000, 0xe0fff}};

/* East Asian scripts and emoji, in rising order. */
static const range WIDE[] = {
    {0x1100, 0x115f},   {0x231a, 0x231b},   {0x23e9, 0x23ec},   {0x23f0, 0x23f0},
    {0x23f3, 0x23f3},   {0x25fd, 0x25fe},   {0x2614, 0x2615},   {0x2648, 0x2653},
    {0x2693, 0x2693},   {0x26a1, 0x26a1},   {0x26aa, 0x26ab},   {0x26bd, 0x26be},
    {0x26c4, 0x26c5},   {0x26d4, 0x26d4},   {0x26f2, 0x26f3},   {0x2705, 0x2705},
    {0x270a, 0x270b},   {0x2728, 0x2728},   {0x274c, 0x274c},   {0x2753, 0x2755},
    {0x2757, 0x2757},   {0x2795, 0x2797},   {0x2b1b, 0x2b1c},   {0x2b50, 0x2b50},
    {0x2b55, 0x2b55},   {0x2e80, 0x303e},   {0x3041, 0xa4cf},   {0xac00, 0xd7a3},
    {0xf900, 0xfaff},   {0xfe30, 0xfe6f},   {0xff00, 0xff60},   {0xffe0, 0xffe6},
    {0x1f300, 0x1f64f}, {0x1f680, 0x1f6ff}, {0x1f7e0, 0x1f7f0}, {0x1f900, 0x1f9ff},
    {0x1fa70, 0x1faff}, {0x20000, 0x3fffd}};

static bool listed(const range *ranges, int count, uint32_t glyph) {
    for (int i = 0; i < count && glyph >= ranges[i].first; i++)
        if (glyph <= ranges[i].last)
            return true;
    return false;
}

int ty_glyph_cells(uint32_t glyph) {
    if (listed(WIDTHLESS, TY_COUNT(WIDTHLESS), glyph))
        return 0;
    return listed(WIDE, TY_COUNT(WIDE), glyph) ? 2 : 1;
}

char ty_glyph_in_ascii(uint32_t glyph) {
    enum { FIRST_ACCENTED = 0xc0, LAST_ACCENTED = 0xff };
    static const char unaccented[] =
        "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    static const struct {
        uint32_t glyph;
        char ascii;
    } likenesses[] = {{0x00a0, ' '},  {0x00b7, '-'}, {0x2013, '-'}, {0x2014, '-'}, {0x2018, '\''},
                      {0x2019, '\''}, {0x201c, '"'}, {0x201d, '"'}, {0x2022, '*'}, {0x2026, '~'},
                      {0x2039, '<'},  {0x203a, '>'}, {0x2190, '<'}, {0x2191, '^'}, {0x2192, '>'},
                      {0x2193, 'v'},  {0x2212, '-'}, {0x2500, '-'}, {0x2502, '|'}, {0x2588, '#'},
                      {0x2591, '.'},  {0x25b2, '^'}, {0x25b6, '>'}, {0x25bc, 'v'}, {0x25c0, '<'},
                      {0x25cb, 'o'},  {0x25cf, '*'}, {0x2605, '*'}, {0x2606, '.'}, {0x2665, '*'},
                      {0x2713, 'x'}};
    if (glyph <= '~')
        return (char)glyph;
    if (glyph >= FIRST_ACCENTED && glyph <= LAST_ACCENTED)
        return unaccented[glyph - FIRST_ACCENTED];
    for (int i = 0; i < TY_COUNT(likenesses); i++)
        if (likenesses[i].glyph == glyph)
            return likenesses[i].ascii;
    return '?';
}
