#include "course/intake/set_aside.h"

#include "course/intake/download.h"
#include "tileyard/json.h"

enum { MOST_SHOWN = 20 };

void ty_set_aside(ty_text *list, const char *file, const char *reason) {
    if (!reason[0])
        return;
    ty_add_name(list, ty_span_of(file), NULL);
    ty_text_add_char(list, '\t');
    ty_add_name(list, ty_span_of(reason), NULL);
    ty_text_add_char(list, '\n');
}

bool ty_next_set_aside(ty_span *list, ty_span *file, ty_span *reason) {
    return ty_span_split(list, '\n', reason) && reason->length > 0 &&
           ty_span_split(reason, '\t', file);
}

void ty_set_aside_write_text(const char *list, ty_text *out) {
    int count = 0;
    for (ty_span rest = ty_span_of(list), file, reason; ty_next_set_aside(&rest, &file, &reason);) {
        if (count == 0)
            ty_text_add(out, "\nSet aside, with no mark:\n");
        if (count++ < MOST_SHOWN)
            ty_text_printf(out, "  %.*s: %.*s\n", (int)file.length, file.data, (int)reason.length,
                           reason.data);
    }
    if (count > MOST_SHOWN)
        ty_text_printf(out, "  and %d more, which --json and --report list\n", count - MOST_SHOWN);
}

void ty_set_aside_write_json(const char *list, ty_text *out) {
    ty_json_open(out, "set_aside", '[');
    for (ty_span rest = ty_span_of(list), file, reason; ty_next_set_aside(&rest, &file, &reason);) {
        ty_json_open(out, NULL, '{');
        ty_json_span(out, "file", file);
        ty_json_span(out, "reason", reason);
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
}
