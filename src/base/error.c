#include "tileyard/error.h"

#include <stdio.h>

TY_PRINTF(4, 0)
static void describe(ty_error *error, ty_error_kind kind, int line, const char *format,
                     va_list arguments) {
    if (!error)
        return;
    /* The arguments may point into the error's old message. */
    ty_error fresh = {.kind = kind, .line = line};
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    *error = fresh;
}

bool ty_reject(ty_error *error, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, TY_BAD_INPUT, line, format, arguments);
    va_end(arguments);
    return false;
}

bool ty_reject_at(ty_error *error, int line, ty_point square, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, TY_BAD_INPUT, line, format, arguments);
    va_end(arguments);
    if (error) {
        error->has_square = true;
        error->square = square;
    }
    return false;
}

bool ty_fail(ty_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, TY_FAILED, 0, format, arguments);
    va_end(arguments);
    return false;
}

bool ty_out_of_memory(ty_error *error) { return ty_fail(error, "out of memory"); }

bool ty_error_in_file(ty_error *error, const char *file) {
    if (error && !error->file[0])
        ty_span_copy(ty_span_of(file), error->file, sizeof error->file);
    return false;
}

bool ty_error_on_line(ty_error *error, int line) {
    if (error && error->line == 0)
        error->line = line;
    return false;
}

void ty_error_write(const ty_error *error, ty_text *out) {
    if (error->file[0]) {
        ty_text_add_printable(out, error->file);
        if (error->line > 0)
            ty_text_printf(out, ":%d", error->line);
        ty_text_add(out, ": ");
    } else if (error->line > 0) {
        ty_text_printf(out, "line %d: ", error->line);
    }
    ty_text_add_printable(out, error->message);
}

bool ty_reject_unknown(ty_error *error, int line, const char *what, ty_span word,
                       const char *const *known) {
    ty_text advice = {0};
    ty_text_add_advice(&advice, word, known);
    ty_reject(error, line, "unknown %s \"%.*s\"; %s", what, TY_SPAN(word), ty_text_string(&advice));
    ty_text_free(&advice);
    return false;
}
