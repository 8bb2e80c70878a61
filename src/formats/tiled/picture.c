/* The picture to draw with in Tiled: a coloured square for each terrain, and a lettered disc for
 * each object. It is made here so that exporting needs no graphics library. */
#include <math.h>
#include <zlib.h>

#include "formats/tiled/tiled.h"

enum { SIDE = TY_TILED_TILE, DISC_RADIUS = 14 };
enum { LETTER_WIDTH = 3, LETTER_HEIGHT = 5, LETTER_SCALE = 3 };

/* A to Z: each octal digit is one row of three dots. */
static const uint16_t letters[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553,
                                   055755, 072227, 011152, 055655, 044447, 057755, 065555,
                                   025552, 065644, 025563, 065655, 034216, 072222, 055557,
                                   055552, 055775, 055255, 055222, 071247};

static bool in_letter(char letter, int x, int y) {
    x -= (SIDE - LETTER_WIDTH * LETTER_SCALE) / 2;
    y -= (SIDE - LETTER_HEIGHT * LETTER_SCALE) / 2;
    const int column = x / LETTER_SCALE, row = y / LETTER_SCALE;
    if (x < 0 || y < 0 || column >= LETTER_WIDTH || row >= LETTER_HEIGHT || letter < 'a' ||
        letter > 'z')
        return false;
    return letters[letter - 'a'] >> (LETTER_WIDTH * (LETTER_HEIGHT - row) - 1 - column) & 1;
}

/* 0xRRGGBBAA. */
static uint32_t pixel_of(const ty_meaning *meaning, int x, int y) {
    if (!meaning->is_object) {
        const uint32_t darker = meaning->colour - (meaning->colour >> 3 & 0x1F1F1F);
        return (x == SIDE - 1 || y == SIDE - 1 ? darker : meaning->colour) << 8 | 0xFF;
    }
    const char *last_word = strrchr(meaning->name, '_');
    if (in_letter(last_word ? last_word[1] : meaning->name[0], x, y))
        return 0xFFFFFFFF;
    const double inside = DISC_RADIUS + 0.5 - hypot(x + 0.5 - SIDE / 2.0, y + 0.5 - SIDE / 2.0);
    return meaning->colour << 8 | (uint32_t)ty_clamp((int)(inside * 255), 0, 255);
}

static void add_big_endian(ty_text *out, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8)
        ty_text_add_char(out, (char)(value >> shift & 0xFF));
}

static void add_png_chunk(ty_text *out, const char *type, const void *data, size_t length) {
    add_big_endian(out, (uint32_t)length);
    ty_text_add(out, type);
    ty_text_add_bytes(out, data, length);
    add_big_endian(out, (uint32_t)crc32(crc32(0, (const Bytef *)type, 4), data, (uInt)length));
}

bool ty_write_tileset(const ty_importer *importer, ty_text *out, ty_error *error) {
    int count = 0;
    while (importer->meanings[count].name)
        count++;
    ty_text header = {0}, rows = {0};
    add_big_endian(&header, (uint32_t)(count * SIDE));
    add_big_endian(&header, SIDE);
    ty_text_add_bytes(&header, "\x08\x06\0\0\0", 5); /* eight bits each of RGBA, not interlaced */
    for (int y = 0; y < SIDE; y++) {
        ty_text_add_char(&rows, 0); /* no filter */
        for (int x = 0; x < count * SIDE; x++)
            add_big_endian(&rows, pixel_of(&importer->meanings[x / SIDE], x % SIDE, y));
    }
    uLongf length = compressBound(rows.length);
    Bytef *packed = malloc(length);
    const bool ok = packed && !rows.failed && !header.failed &&
                    compress(packed, &length, (const Bytef *)rows.data, rows.length) == Z_OK;
    if (ok) {
        ty_text_add(out, "\x89PNG\r\n\x1a\n");
        add_png_chunk(out, "IHDR", header.data, header.length);
        add_png_chunk(out, "IDAT", packed, length);
        add_png_chunk(out, "IEND", "", 0);
    }
    free(packed);
    ty_text_free(&rows);
    ty_text_free(&header);
    return (ok && !out->failed) || ty_out_of_memory(error);
}
