#include "course/roster/mark_column.h"

#include <ctype.h>

enum { GROUP_DIGITS = 3, MOST_LISTED = 8 };

/* The last point or comma, unless three digits follow it as they do in a thousand; else NULL. */
static const char *decimal_point_in(ty_span text) {
    for (size_t digits = 0; digits < text.length; digits++) {
        const char *at = text.data + text.length - 1 - digits;
        if (*at == '.' || *at == ',')
            return digits == GROUP_DIGITS ? NULL : at;
    }
    return NULL;
}

bool ty_read_mark(ty_span text, double *value) {
    const char *point = decimal_point_in(text);
    double digits = 0, scale = 1;
    for (const char *at = text.data; at < text.data + text.length; at++) {
        if (*at == '.' || *at == ',')
            continue;
        if (!isdigit((unsigned char)*at))
            return false;
        digits = digits * 10 + (*at - '0');
        scale *= point && at > point ? 10 : 1;
    }
    *value = digits / scale;
    return text.length > 0;
}

/* As the file's own numbers have it. Semicolons are a spreadsheet's sign of decimal commas. */
static char find_decimal_point(const ty_roster *roster) {
    for (int row = roster->header + 1; row < roster->table.row_count; row++)
        for (int column = 0; column < roster->width; column++) {
            const ty_span text = ty_span_of(ty_csv_value(&roster->table, row, column));
            const ty_column_kind kind = roster->kinds[column];
            double number;
            if ((kind == TY_MARK_COLUMN || kind == TY_ASSIGNMENT_COLUMN ||
                 kind == TY_FULL_MARK_COLUMN) &&
                ty_read_mark(text, &number) && decimal_point_in(text))
                return *decimal_point_in(text);
        }
    return roster->table.delimiter == ';' ? ',' : '.';
}

static const char *heading_of(const ty_roster *roster, int column) {
    return ty_csv_value(&roster->table, roster->header, column);
}

static bool is_for_marks(const ty_roster *roster, int column) {
    /* In Moodle's worksheet, in any language, the grade comes just before the full mark. */
    const int full_mark = ty_roster_column(roster, TY_FULL_MARK_COLUMN);
    if (full_mark > 0 && roster->kinds[full_mark - 1] == TY_OTHER_COLUMN &&
        ty_roster_column(roster, TY_MARK_COLUMN) < 0)
        return column == full_mark - 1;
    const bool has_assignments = ty_roster_column(roster, TY_ASSIGNMENT_COLUMN) >= 0;
    return roster->kinds[column] == (has_assignments ? TY_ASSIGNMENT_COLUMN : TY_MARK_COLUMN);
}

static bool is_candidate(const ty_roster *roster, int column, const char *wanted) {
    const char *heading = heading_of(roster, column);
    return wanted ? ty_span_is(ty_span_of(heading), wanted) ||
                        ty_span_is(ty_heading_title(heading), wanted)
                  : is_for_marks(roster, column);
}

static bool reject_with_choices(const ty_roster *roster, const char *problem, const char *wanted,
                                ty_error *error) {
    ty_text list = {0};
    int count = 0;
    for (int column = 0; column < roster->width; column++)
        if (is_candidate(roster, column, wanted) && count++ < MOST_LISTED)
            ty_text_printf(&list, "%s\"%.60s\"", count > 1 ? ", " : "", heading_of(roster, column));
    ty_reject(error, roster->table.rows[roster->header].line, "%s; name one with --column: %s%s",
              problem, ty_text_string(&list), count > MOST_LISTED ? " and so on" : "");
    ty_text_free(&list);
    return false;
}

static bool find_column(ty_roster *roster, const char *wanted, ty_error *error) {
    int count = 0, for_marks = 0;
    roster->mark_column = roster->width;
    for (int column = 0; column < roster->width; column++) {
        for_marks += is_for_marks(roster, column);
        if (is_candidate(roster, column, wanted) && count++ == 0)
            roster->mark_column = column;
    }
    if (count > 1)
        return reject_with_choices(roster, "several columns could take the marks", wanted, error);
    if (count == 0 && roster->is_from_site && for_marks > 0)
        return reject_with_choices(roster, "it has no column of that name", NULL, error);
    const ty_column_kind kind = roster->kinds[roster->mark_column];
    if (count == 1 && kind != TY_OTHER_COLUMN && kind != TY_MARK_COLUMN &&
        kind != TY_ASSIGNMENT_COLUMN)
        return ty_reject(error, 0, "the column \"%s\" is not for marks; name another with --column",
                         wanted);
    ty_text_add(&roster->mark_heading, count    ? heading_of(roster, roster->mark_column)
                                       : wanted ? wanted
                                                : "mark");
    return true;
}

static bool find_full_mark(ty_roster *roster, double out_of, ty_error *error) {
    const ty_csv *table = &roster->table;
    int row = roster->full_marks_row, column = roster->mark_column;
    if (row < 0) {
        row = roster->students[0];
        column = ty_roster_column(roster, TY_FULL_MARK_COLUMN);
        for (int i = 1; i < roster->student_count && !ty_csv_value(table, row, column)[0]; i++)
            row = roster->students[i];
    }
    ty_span text = ty_heading_full_mark(ty_text_string(&roster->mark_heading));
    if (text.length == 0)
        text = ty_span_of(ty_csv_value(table, row, column));
    if (text.length > 0 && !ty_read_mark(text, &roster->full_mark))
        return ty_reject(error, table->rows[row].line,
                         "the full mark of \"%.60s\" should be a number, not \"%.*s\"",
                         ty_text_string(&roster->mark_heading), TY_SPAN(text));
    if (roster->full_mark == 0)
        roster->full_mark = out_of;
    return true;
}

bool ty_choose_mark_column(ty_roster *roster, const char *wanted, double out_of, ty_error *error) {
    if (ty_roster_column(roster, TY_SCALE_COLUMN) >= 0)
        return ty_reject(error, 0,
                         "this assignment is graded on a scale of words; set its grade's "
                         "type to points, and download the worksheet again");
    roster->is_from_site = roster->full_marks_row >= 0 ||
                           ty_roster_column(roster, TY_FULL_MARK_COLUMN) >= 0 ||
                           ty_roster_column(roster, TY_ASSIGNMENT_COLUMN) >= 0;
    roster->decimal_point = find_decimal_point(roster);
    return find_column(roster, wanted, error) && find_full_mark(roster, out_of, error);
}
