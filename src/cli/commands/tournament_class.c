#include "cli/commands/tournament_class.h"

#include <stdio.h>

#include "course/roster/mark_column.h"
#include "course/roster/read.h"

enum { USUAL_FULL_MARK = 100, MOST_FULL_MARK = 100000 };

bool ty_cli_roster(const ty_arguments *arguments, ty_roster **roster, ty_error *error) {
    const char *out_of = ty_flag_value(arguments, "--out-of");
    ty_roster_request request = {.path = ty_flag_value(arguments, "--roster"),
                                 .encoding = ty_flag_value(arguments, "--encoding"),
                                 .column = ty_flag_value(arguments, "--column"),
                                 .out_of = USUAL_FULL_MARK};
    *roster = NULL;
    if (!request.path)
        return !(out_of || request.column) ||
               ty_reject(error, 0, "%s needs --roster FILE", out_of ? "--out-of" : "--column");
    if (out_of && !(ty_read_mark(ty_span_of(out_of), &request.out_of) && request.out_of > 0 &&
                    request.out_of <= MOST_FULL_MARK))
        return ty_reject(error, 0, "--out-of takes a full mark such as 20 or 12.5, not \"%s\"",
                         out_of);
    *roster = ty_roster_read(&request, error);
    return *roster != NULL;
}

void ty_cli_class_notes(const ty_arguments *arguments, ty_database *store, const ty_gradebook *book,
                        ty_text *out) {
    if (ty_flag_given(arguments, "--anonymous")) {
        ty_text notes = {0};
        ty_class_notes_write_text(store, book, &notes);
        fputs(ty_text_string(&notes), stderr);
        ty_text_free(&notes);
    } else if (ty_flag_given(arguments, "--json")) {
        ty_class_notes_write_json(store, book, out);
    } else {
        ty_class_notes_write_text(store, book, out);
    }
}
