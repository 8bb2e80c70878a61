#define ZLIB_CONST
#include "runner/packing.h"

#include <zlib.h>

enum { GZIP_BITS = 16 + MAX_WBITS, MEMORY_LEVEL = 8, MAX_UNPACKED_BYTES = 256 << 20 };

static bool pump(z_stream *stream, int (*work)(z_stream *, int), int flush, size_t limit,
                 ty_text *out) {
    int status = Z_OK;
    while (status == Z_OK && stream->total_out <= limit) {
        Bytef chunk[1 << 15];
        stream->next_out = chunk;
        stream->avail_out = sizeof chunk;
        status = work(stream, flush);
        ty_text_add_bytes(out, chunk, sizeof chunk - stream->avail_out);
    }
    stream->next_out = NULL;
    return status == Z_STREAM_END && !out->failed;
}

bool ty_gzip(ty_span bytes, ty_text *out) {
    z_stream stream = {.next_in = (const Bytef *)bytes.data, .avail_in = (uInt)bytes.length};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    const bool ok = pump(&stream, deflate, Z_FINISH, SIZE_MAX, out);
    deflateEnd(&stream);
    return ok;
}

bool ty_gunzip(ty_span bytes, ty_text *out) {
    z_stream stream = {.next_in = (const Bytef *)bytes.data, .avail_in = (uInt)bytes.length};
    if (inflateInit2(&stream, GZIP_BITS) != Z_OK)
        return false;
    const bool ok = pump(&stream, inflate, Z_NO_FLUSH, MAX_UNPACKED_BYTES, out);
    inflateEnd(&stream);
    return ok;
}
