#include "system/recode.h"

#include <errno.h>
#include <iconv.h>

enum { CHUNK_BYTES = 1 << 14 };

ty_recoded ty_recode(ty_span bytes, const char *from, const char *to, ty_text *out) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return TY_UNKNOWN_ENCODING;
    char *rest = (char *)bytes.data;
    size_t left = bytes.length;
    bool valid = true;
    for (bool ended = left == 0; valid && !ended;) {
        char chunk[CHUNK_BYTES], *end = chunk;
        size_t room = sizeof chunk;
        /* A last call with no input gives up a letter that was waiting for its accent. */
        ended = left == 0;
        valid = iconv(converter, ended ? NULL : &rest, &left, &end, &room) != (size_t)-1 ||
                errno == E2BIG;
        ty_text_add_bytes(out, chunk, (size_t)(end - chunk));
    }
    iconv_close(converter);
    return valid ? TY_RECODED : TY_INVALID_TEXT;
}
