/* A layer's tile numbers: a list, CSV, or base64 with or without compression. */
#define ZLIB_CONST
#include <zlib.h>

#include "base/base64.h"
#include "formats/tiled/reader.h"

enum { GID_BYTES = 4, ZLIB_OR_GZIP = MAX_WBITS + 32 };

/* Those past `needed` are only counted. */
typedef struct numbers {
    uint32_t *gids;
    int count, needed;
} numbers;

static void add(numbers *found, uint32_t gid) {
    if (found->count < found->needed)
        found->gids[found->count] = gid;
    found->count++;
}

static bool add_written(numbers *found, ty_span text, ty_error *error) {
    uint64_t gid = 0;
    if (!ty_span_to_unsigned(text, &gid) || gid > UINT32_MAX)
        return ty_reject(error, 0, "\"%.*s\" in a layer is not a tile's number", TY_SPAN(text));
    add(found, (uint32_t)gid);
    return true;
}

static bool add_csv(numbers *found, ty_span text, ty_error *error) {
    for (ty_span part; ty_span_split(&text, ',', &part);)
        for (ty_span word; (word = ty_span_word(&part)).length > 0;)
            if (!add_written(found, word, error))
                return false;
    return true;
}

/* The layer's size says how much must come out, so no more than that and a tile is unpacked. */
static bool unpack(ty_text *bytes, int needed, ty_error *error) {
    ty_text packed = *bytes;
    *bytes = (ty_text){0};
    const size_t room = (size_t)(needed + 1) * GID_BYTES;
    z_stream stream = {.next_in = (const Bytef *)packed.data,
                       .avail_in = (uInt)packed.length,
                       .avail_out = (uInt)room};
    bool ok = (ty_text_reserve(bytes, room) && inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK) ||
              ty_out_of_memory(error);
    if (ok) {
        stream.next_out = (Bytef *)bytes->data;
        ok = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0 ||
             ty_reject(error, 0, "a layer's compressed data is damaged");
        bytes->length = stream.total_out;
        inflateEnd(&stream);
    }
    ty_text_free(&packed);
    return ok;
}

static bool add_base64(numbers *found, ty_span text, ty_span compression, ty_error *error) {
    const bool is_packed = ty_span_is(compression, "zlib") || ty_span_is(compression, "gzip");
    if (compression.length > 0 && !is_packed)
        return ty_reject(
            error, 0,
            "can't read a layer compressed with %.*s; in Tiled's map properties, set the "
            "tile layer format to CSV, or to Base64 with zlib or gzip",
            TY_SPAN(compression));
    ty_text bytes = {0};
    const bool ok = (ty_base64_decode(&bytes, text) ||
                     ty_reject(error, 0, "a layer's data is not valid base64")) &&
                    (!is_packed || unpack(&bytes, found->needed, error));
    for (size_t i = 0; ok && i + GID_BYTES <= bytes.length; i += GID_BYTES) {
        const uint8_t *low_first = (const uint8_t *)bytes.data + i;
        add(found,
            low_first[0] | low_first[1] << 8 | low_first[2] << 16 | (uint32_t)low_first[3] << 24);
    }
    ty_text_free(&bytes);
    return ok;
}

bool ty_tiled_decode(const ty_json *format, const ty_json *data, int width, int height,
                     uint32_t *gids, ty_error *error) {
    numbers found = {.needed = width * height};
    found.gids = gids;
    const ty_span text = ty_scalar_text(data);
    bool ok = text.length > 0 && ty_span_is(text_of(format, "encoding"), "base64")
                  ? add_base64(&found, text, text_of(format, "compression"), error)
                  : add_csv(&found, text, error);
    TY_JSON_EACH (gid, data)
        ok = ok && add_written(&found, gid->source, error);
    if (ok && found.count > found.needed)
        return ty_reject(error, 0, "a layer of %d by %d holds more than its %d tiles", width,
                         height, found.needed);
    return ok && (found.count == found.needed ||
                  ty_reject(error, 0, "a layer of %d by %d holds only %d of its %d tiles", width,
                            height, found.count, found.needed));
}
