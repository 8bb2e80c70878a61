/* A layer's tile numbers: a list, CSV, or base64 with or without compression. */
#define ZLIB_CONST
#include <zlib.h>

#include "base/base64.h"
#include "formats/tiled/reader.h"

enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };

static bool add_written(ty_text *gids, ty_span text, ty_error *error) {
    for (ty_span part; ty_span_split(&text, ',', &part);)
        for (ty_span word; (word = ty_span_word(&part)).length > 0;) {
            uint64_t gid = 0;
            if (!ty_span_to_unsigned(word, &gid) || gid > UINT32_MAX)
                return ty_reject(error, 0, "\"%.*s\" in a layer is not a tile's number",
                                 TY_SPAN(word));
            for (int i = 0; i < GID_BYTES; i++)
                ty_text_add_char(gids, (char)(gid >> 8 * i));
        }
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

bool ty_tiled_decode(const ty_json *format, const ty_json *holder, int count, ty_text *gids,
                     ty_error *error) {
    const ty_span text = text_of(holder, "data"), compression = text_of(format, "compression");
    ty_text_clear(gids);
    if (text.length == 0 || !ty_span_is(text_of(format, "encoding"), "base64")) {
        bool ok = add_written(gids, text, error);
        TILED_EACH (item, holder, "data", "tile") {
            const ty_span gid = item->key ? text_of(item, "gid") : item->source;
            ok = ok && add_written(gids, gid.length > 0 ? gid : ty_span_of("0"), error);
        }
        return ok;
    }
    if (!ty_base64_decode(gids, text))
        return ty_reject(error, 0, "a layer's data is not valid base64");
    if (ty_span_is(compression, "zlib") || ty_span_is(compression, "gzip"))
        return unpack(gids, count, error);
    return compression.length == 0 ||
           ty_reject(error, 0,
                     "can't read a layer compressed with %.*s; in Tiled's map properties, set the "
                     "tile layer format to CSV, or to Base64 with zlib or gzip",
                     TY_SPAN(compression));
}
