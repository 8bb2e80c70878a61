#include "course/roster/gradebook.h"

#include <stdio.h>
#include <stdlib.h>

#include "course/roster/directory.h"

static void add_remark(ty_text *list, ty_span name, ty_span id, const char *reason) {
    ty_text_printf(list, "%.*s\t%.*s\t%s\n", (int)name.length, name.data, (int)id.length, id.data,
                   reason);
}

static void remark_on_unmatched(void *context, ty_span name, ty_span id, const char *reason) {
    add_remark(&((ty_gradebook *)context)->remarks[TY_MATCHES_NOBODY], name, id, reason);
}

static void remark_on_row(ty_gradebook *book, ty_remark kind, int row, const char *reason) {
    ty_text name = {0}, id = {0};
    ty_roster_name(book->roster, row, &name);
    ty_text_add_printable(
        &id, ty_roster_id(book->roster, row, ty_roster_column(book->roster, TY_ID_COLUMN)));
    add_remark(&book->remarks[kind], ty_span_of(ty_text_string(&name)),
               ty_span_of(ty_text_string(&id)), reason);
    ty_text_free(&name);
    ty_text_free(&id);
}

/* Why a student who has a submission gets no mark; or NULL. */
static const char *obstacle(const ty_roster *roster, int row, const ty_mark *marks, int owner) {
    static const char *const exemptions[] = {"EX", "N/A", NULL}; /* Canvas's */
    if (owner == TY_SEVERAL_SUBMISSIONS)
        return "several submissions could be theirs";
    if (owner == TY_THEIRS_OR_A_NAMESAKES)
        return "a submission could be theirs, or another's of the same name";
    if (ty_span_find(ty_span_of(ty_csv_value(&roster->table, row, roster->mark_column)),
                     exemptions) >= 0)
        return "the roster excuses them";
    return marks[owner].missing ? "their mark isn't final yet" : NULL;
}

static void remark_on_shared(ty_gradebook *book, int row, const ty_mark *mark) {
    ty_text reason = {0};
    ty_text_add(&reason, "from ");
    ty_text_add_printable(&reason, mark->name);
    ty_text_add(&reason, ", in the team ");
    ty_text_add_printable(&reason, ty_team_of(book->roster, row));
    remark_on_row(book, TY_SHARES_A_MARK, row, ty_text_string(&reason));
    ty_text_free(&reason);
}

static void fill_row(ty_gradebook *book, ty_csv_copy *copy, int row, const ty_mark *marks,
                     int owner, bool is_shared) {
    const ty_roster *roster = book->roster;
    char text[64] = "";
    if (owner == TY_NO_SUBMISSION) {
        remark_on_row(book, TY_HANDED_IN_NOTHING, row, "");
    } else if (obstacle(roster, row, marks, owner)) {
        remark_on_row(book, TY_NOT_MARKED, row, obstacle(roster, row, marks, owner));
    } else {
        snprintf(text, sizeof text, "%.2f", marks[owner].percent / 100 * roster->full_mark);
        text[strcspn(text, ".")] = roster->decimal_point;
        book->filled++;
        if (is_shared)
            remark_on_shared(book, row, &marks[owner]);
    }
    if (text[0] || roster->mark_column == roster->width)
        ty_csv_replace(copy, row, roster->mark_column, text);
    if (strstr(ty_csv_value(&roster->table, row, ty_roster_column(roster, TY_STATUS_COLUMN)),
               " late"))
        remark_on_row(book, TY_HANDED_IN_LATE, row, "");
}

bool ty_gradebook_fill(ty_gradebook *book, const ty_roster *roster, const ty_mark *marks, int count,
                       ty_error *error) {
    book->roster = roster;
    bool *is_shared = calloc(roster->student_count, sizeof *is_shared);
    int *owners =
        is_shared ? ty_match_students(roster, marks, count, is_shared, remark_on_unmatched, book)
                  : NULL;
    if (!owners) {
        free(is_shared);
        return ty_out_of_memory(error);
    }
    ty_csv_copy copy = {
        &roster->table, {roster->text.data, roster->text.length}, .out = &book->csv};
    ty_text_add(&book->csv, roster->needs_byte_order_mark ? "\xEF\xBB\xBF" : "");
    if (roster->header >= 0 && roster->mark_column == roster->width)
        ty_csv_replace(&copy, roster->header, roster->mark_column,
                       ty_text_string(&roster->mark_heading));
    for (int student = 0; student < roster->student_count; student++)
        fill_row(book, &copy, roster->students[student], marks, owners[student],
                 is_shared[student]);
    ty_csv_finish(&copy);
    free(owners);
    free(is_shared);
    return !book->csv.failed || ty_out_of_memory(error);
}

void ty_gradebook_free(ty_gradebook *book) {
    ty_text_free(&book->csv);
    for (int kind = 0; kind < TY_REMARK_KINDS; kind++)
        ty_text_free(&book->remarks[kind]);
}
