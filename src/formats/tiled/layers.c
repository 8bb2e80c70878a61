/* A layer's tile numbers, as CSV or as base64 with or without compression. */
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/array.h"
#include "base/base64.h"
#include "formats/tiled/map.h"

enum {
    MOST_TILES = 8 * TY_MAX_SIDE * TY_MAX_SIDE, /* in all layers together */
    MOST_CHUNKS = 1 << 16,
    FURTHEST_CHUNK = 1 << 20,
    GID_BYTES = 4,
    ZLIB_OR_GZIP = MAX_WBITS + 32
};

static const ty_tiled_chunk *last_chunk(const ty_tiled *map) {
    return &map->chunks[map->chunk_count - 1];
}

static int tiles_so_far(const ty_tiled *map) { return map->gid_count - last_chunk(map)->first; }

static int tiles_needed(const ty_tiled *map) {
    return last_chunk(map)->width * last_chunk(map)->height;
}

bool ty_tiled_begin_chunk(ty_tiled *map, ty_tiled_chunk chunk, ty_error *error) {
    if (ty_min(chunk.width, chunk.height) < 1 || ty_max(chunk.width, chunk.height) > TY_MAX_SIDE)
        return ty_reject(error, map->line, "a layer is %d by %d tiles; a side is from 1 to %d",
                         chunk.width, chunk.height, TY_MAX_SIDE);
    if (abs(chunk.x) > FURTHEST_CHUNK || abs(chunk.y) > FURTHEST_CHUNK)
        return ty_reject(error, map->line, "part of a layer lies too far from the origin");
    chunk.first = map->gid_count;
    if (chunk.first + chunk.width * chunk.height > MOST_TILES || map->chunk_count == MOST_CHUNKS)
        return ty_reject(error, map->line, "the layers hold more than %d tiles in all; merge some",
                         MOST_TILES);
    ty_tiled_chunk *chunks =
        ty_array_grow(map->chunks, &map->chunk_room, map->chunk_count + 1, sizeof *chunks);
    if (!chunks)
        return ty_out_of_memory(error);
    map->chunks = chunks;
    chunks[map->chunk_count++] = chunk;
    return true;
}

bool ty_tiled_add_gid(ty_tiled *map, uint32_t gid, ty_error *error) {
    if (tiles_so_far(map) == tiles_needed(map))
        return ty_reject(error, map->line, "a layer of %d by %d holds more than its %d tiles",
                         last_chunk(map)->width, last_chunk(map)->height, tiles_needed(map));
    uint32_t *gids = ty_array_grow(map->gids, &map->gid_room, map->gid_count + 1, sizeof *gids);
    if (!gids)
        return ty_out_of_memory(error);
    map->gids = gids;
    gids[map->gid_count++] = gid;
    return true;
}

bool ty_tiled_end_chunk(const ty_tiled *map, ty_error *error) {
    return tiles_so_far(map) == tiles_needed(map) ||
           ty_reject(error, map->line, "a layer of %d by %d holds only %d of its %d tiles",
                     last_chunk(map)->width, last_chunk(map)->height, tiles_so_far(map),
                     tiles_needed(map));
}

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

static bool add_csv(ty_tiled *map, ty_span text, ty_error *error) {
    for (size_t start = 0, end = 0; start < text.length; start = ++end) {
        while (end < text.length && text.data[end] != ',' && !is_blank(text.data[end]))
            end++;
        const ty_span cell = {text.data + start, end - start};
        uint64_t gid;
        if (cell.length == 0)
            continue;
        if (!ty_span_to_unsigned(cell, &gid) || gid > UINT32_MAX)
            return ty_reject(error, map->line, "\"%.*s\" in a layer is not a tile's number",
                             TY_SPAN(cell));
        if (!ty_tiled_add_gid(map, (uint32_t)gid, error))
            return false;
    }
    return true;
}

static bool add_little_endian(ty_tiled *map, const uint8_t *bytes, size_t length, ty_error *error) {
    for (size_t i = 0; i + GID_BYTES <= length; i += GID_BYTES) {
        uint32_t gid = 0;
        for (int byte = GID_BYTES - 1; byte >= 0; byte--)
            gid = gid << 8 | bytes[i + (size_t)byte];
        if (!ty_tiled_add_gid(map, gid, error))
            return false;
    }
    return true;
}

/* The layer's size says how much must come out, so a bomb gets no further than that. */
static bool add_inflated(ty_tiled *map, const ty_text *packed, ty_error *error) {
    const size_t room = (size_t)(tiles_needed(map) + 1) * GID_BYTES;
    uint8_t *bytes = malloc(room);
    z_stream stream = {.next_in = (const Bytef *)ty_text_string(packed),
                       .avail_in = (uInt)packed->length,
                       .next_out = bytes,
                       .avail_out = (uInt)room};
    if (!bytes || inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        free(bytes);
        return ty_out_of_memory(error);
    }
    const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    const bool ok = whole ? add_little_endian(map, bytes, stream.total_out, error)
                          : ty_reject(error, map->line, "a layer's compressed data is damaged");
    inflateEnd(&stream);
    free(bytes);
    return ok;
}

bool ty_tiled_add_encoded(ty_tiled *map, ty_span text, const char *encoding,
                          const char *compression, ty_error *error) {
    if (strcmp(encoding, "csv") == 0)
        return add_csv(map, text, error);
    const bool packed = strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0;
    if (strcmp(encoding, "base64") != 0 || (compression[0] && !packed))
        return ty_reject(error, map->line,
                         "can't read a layer in %.20s %.20s; in Tiled's map properties, set the "
                         "tile layer format to CSV, or to Base64 with zlib or gzip",
                         encoding, compression);
    ty_text bytes = {0};
    bool ok = ty_base64_decode(&bytes, text) ||
              ty_reject(error, map->line, "a layer's data is not valid base64");
    if (ok && bytes.failed)
        ok = ty_out_of_memory(error);
    else if (ok && packed)
        ok = add_inflated(map, &bytes, error);
    else if (ok)
        ok = add_little_endian(map, (const uint8_t *)bytes.data, bytes.length, error);
    ty_text_free(&bytes);
    return ok;
}
