#include "formats/replay_file.h"

#include "system/encoding.h"
#include "system/files.h"
#include "tileyard/match.h"

static bool starts_as_replay(const ty_text *bytes, const char *encoding) {
    ty_text opening = {0};
    ty_text_convert((ty_span){bytes->data, bytes->length}, encoding, &opening, NULL);
    const bool found = ty_is_replay(opening.data, opening.length);
    ty_text_free(&opening);
    return found;
}

bool ty_load_replay_text(const char *path, const char *encoding, ty_text *text, ty_error *error) {
    ty_reader reader;
    bool ok = ty_reader_open(&reader, path, error) &&
              ty_reader_past(&reader, TY_MAX_LEVEL_BYTES, text, error);
    if (ok && !reader.ended)
        ok = starts_as_replay(text, encoding)
                 ? ty_reader_past(&reader, SIZE_MAX, text, error)
                 : ty_reject(
                       error, 0,
                       "this is not a replay, and is too large for a level; the limit is %d MB",
                       TY_MAX_LEVEL_BYTES >> 20);
    ty_reader_close(&reader);
    return (ok && ty_text_convert_declared(text, encoding, error)) || ty_error_in_file(error, path);
}
