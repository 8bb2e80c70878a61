/* Breaking text into lines, whatever it is measured in. */
#include <string.h>

#include "scene/wrap.h"

static bool fits(const ty_wrapper *wrapper, const char *start, size_t length) {
    return wrapper->measure(wrapper->context, (ty_span){start, length}) <= wrapper->width;
}

static size_t character_start(ty_span text, size_t at) {
    while (at > 0 && at < text.length && ((unsigned char)text.data[at] & 0xc0U) == 0x80U)
        at--;
    return at;
}

ty_span ty_wrap_cut(const ty_wrapper *wrapper, ty_span text) {
    /* Doubling first keeps the cost in step with the line, not with the whole text. */
    size_t low = 0, high = 32;
    while (high < text.length && fits(wrapper, text.data, character_start(text, high))) {
        low = high;
        high *= 2;
    }
    if (high >= text.length) {
        if (fits(wrapper, text.data, text.length))
            return text;
        high = text.length;
    }
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (fits(wrapper, text.data, character_start(text, middle)))
            low = middle;
        else
            high = middle;
    }
    return (ty_span){text.data, character_start(text, low)};
}

/* Where to end a line of which only `fitting` bytes fit: at a space, else within the word. */
static size_t break_point(ty_span line, size_t fitting) {
    for (size_t at = fitting; at > 0; at--)
        if (line.data[at] == ' ')
            return at;
    if (fitting > 0)
        return fitting;
    const char *next = line.data;
    ty_utf8_next(&next, line.data + line.length);
    return (size_t)(next - line.data);
}

bool ty_wrap_line(ty_wrapper *wrapper, ty_span *line) {
    ty_span *rest = &wrapper->rest;
    if (rest->length == 0)
        return false;
    const char *newline = memchr(rest->data, '\n', rest->length);
    const ty_span whole = {rest->data, newline ? (size_t)(newline - rest->data) : rest->length};
    *line = ty_wrap_cut(wrapper, whole);
    if (line->length < whole.length)
        line->length = break_point(whole, line->length);

    size_t taken = line->length;
    while (taken < whole.length && whole.data[taken] == ' ')
        taken++;
    taken += taken == whole.length && newline;
    *rest = (ty_span){rest->data + taken, rest->length - taken};
    return true;
}
