#include "course/roster/read.h"

#include <stdlib.h>

#include "course/roster/mark_column.h"
#include "system/encoding.h"
#include "system/files.h"

enum { MAX_TITLE_ROWS = 20, HEADING_WORTH = 1000000 };

static bool read_text(ty_roster *roster, const ty_roster_request *request, ty_error *error) {
    ty_text bytes = {0};
    bool ok = ty_file_read(request->path, (size_t)TY_MAX_ROSTER_MB << 20, &bytes, error);
    const ty_span all = {ty_text_string(&bytes), bytes.length};
    if (ok &&
        (strncmp(all.data, "PK\3\4", 4) == 0 || strncmp(all.data, "\xD0\xCF\x11\xE0", 4) == 0))
        ok = ty_reject(error, 0, "this is a spreadsheet or an archive; save the list as CSV");
    ok = ok && ty_text_convert(all, request->encoding, &roster->text, error);
    /* The sites take UTF-8, which a spreadsheet recognises by the mark. */
    roster->needs_byte_order_mark = ok && (roster->text.length != all.length);
    ty_text_free(&bytes);
    return ok;
}

static bool names_people(ty_column_kind kind) {
    return kind == TY_NAME_COLUMN || kind == TY_ID_COLUMN;
}

/* The row with the most headings that Tileyard knows, and how many; -1 for a bare list. */
static int find_header(const ty_csv *table, const char *wanted, int *best_count) {
    int best = -1;
    *best_count = 0;
    for (int row = 0; row < table->row_count && row < MAX_TITLE_ROWS; row++) {
        int count = 0;
        bool is_data = false;
        for (int column = 0; column < table->rows[row].width; column++) {
            const char *value = ty_csv_value(table, row, column);
            count += names_people(ty_column_kind_of(value)) ||
                     (wanted && ty_span_is(ty_span_of(value), wanted));
            is_data =
                is_data || strchr(value, '@') || (value[0] && !value[strspn(value, "0123456789")]);
        }
        /* A title may have a heading's word too, but it is narrower. */
        const bool is_better =
            count > *best_count || (best >= 0 && count == *best_count &&
                                    table->rows[best].width == 1 && table->rows[row].width > 1);
        if (is_better && (!is_data || count > 1)) {
            best = row;
            *best_count = count;
        }
    }
    return best;
}

/* How well the text reads with one delimiter: by its headings, or else by its rows that split. */
static int64_t fitness(const ty_csv *table, const char *wanted) {
    int headings;
    const int header = find_header(table, wanted, &headings);
    if (header >= 0)
        return (int64_t)headings * HEADING_WORTH + table->rows[header].width;
    int split = 0;
    for (int row = 0; row < table->row_count; row++)
        split += table->rows[row].width > 1;
    return split;
}

static bool parse(ty_roster *roster, const char *wanted, ty_error *error) {
    /* Names such as "Silva, Ana" have commas, so on a tie the comma loses. */
    static const char delimiters[] = "\t;|,";
    const ty_span text = {ty_text_string(&roster->text), roster->text.length};
    int64_t best_fitness = -1;
    char best = ',';
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        ty_csv table = {0};
        if (!strchr(text.data, *delimiter) && *delimiter != ';')
            continue;
        ty_csv_parse(&table, text, *delimiter, NULL);
        const int64_t fit = fitness(&table, wanted);
        if (fit > best_fitness) {
            best = *delimiter;
            best_fitness = fit;
        }
        ty_csv_free(&table);
    }
    if (!strpbrk(text.data, delimiters)) /* one column, to which the marks will be added */
        best = ',';
    return ty_csv_parse(&roster->table, text, best, error);
}

/* Where no heading says so, a column with digits or addresses holds ids, and the others names. */
static ty_column_kind kind_by_contents(const ty_roster *roster, int column) {
    int ids = 0, words = 0;
    for (int row = roster->header + 1; row < roster->table.row_count; row++) {
        const char *value = ty_csv_value(&roster->table, row, column);
        ids += strpbrk(value, "0123456789@") != NULL;
        words += value[0] && !strpbrk(value, "0123456789@");
    }
    return ids > words ? TY_ID_COLUMN : words > 0 ? TY_NAME_COLUMN : TY_OTHER_COLUMN;
}

static bool classify_columns(ty_roster *roster, ty_error *error) {
    const ty_csv *table = &roster->table;
    for (int row = 0; row < table->row_count; row++)
        if ((roster->header < 0 || row == roster->header) && table->rows[row].width > roster->width)
            roster->width = table->rows[row].width;
    if (!(roster->kinds = calloc(roster->width + 1, sizeof *roster->kinds)))
        return ty_out_of_memory(error);
    for (int column = 0; column < roster->width; column++)
        roster->kinds[column] =
            roster->header < 0 ? kind_by_contents(roster, column)
                               : ty_column_kind_of(ty_csv_value(table, roster->header, column));
    /* Moodle's worksheet begins with the id and the name, whatever its language calls them. */
    for (int column = 0; column < 2 && column < roster->width; column++)
        if (roster->kinds[column] == TY_OTHER_COLUMN &&
            (ty_roster_column(roster, TY_NAME_COLUMN) < 0))
            roster->kinds[column] = kind_by_contents(roster, column);
    return true;
}

/* As a spreadsheet shortens a long number: 1.23457E+11. */
static bool is_rounded(const char *id) {
    const char *rest = id + strspn(id, "0123456789.,");
    return rest > id && (strncmp(rest, "E+", 2) == 0 || strncmp(rest, "e+", 2) == 0);
}

/* Canvas has it before the students, with numbers under the assignments and no id. */
static bool is_full_marks_row(const ty_roster *roster, int row) {
    bool has_number = false;
    for (int column = 0; column < roster->width; column++) {
        const ty_span value = ty_span_of(ty_csv_value(&roster->table, row, column));
        double number;
        if (ty_span_is(value, "Points Possible"))
            return true;
        has_number = has_number || (roster->kinds[column] == TY_ASSIGNMENT_COLUMN &&
                                    ty_read_mark(value, &number));
    }
    return has_number && roster->student_count == 0 &&
           ty_roster_column(roster, TY_ID_COLUMN) >= 0 && !ty_roster_has_id(roster, row);
}

/* Not a total, Canvas's dummy student, or the headings once more. */
static bool is_student(const ty_roster *roster, int row) {
    static const char *const nobodies[] = {"total", "average", "Student, Test", NULL};
    bool is_named = false;
    for (int column = 0; column < roster->width; column++) {
        const char *value = ty_csv_value(&roster->table, row, column);
        if (!value[strspn(value, "-=`*# ")] || !names_people(roster->kinds[column]))
            continue;
        if (!is_named && (ty_span_find(ty_span_of(value), nobodies) >= 0 ||
                          strcmp(value, ty_csv_value(&roster->table, roster->header, column)) == 0))
            return false;
        is_named = true;
    }
    return is_named;
}

static bool check_row(const ty_roster *roster, int row, ty_error *error) {
    const ty_csv *table = &roster->table;
    for (int column = 0; column < roster->width; column++)
        if (roster->kinds[column] == TY_ID_COLUMN && is_rounded(ty_csv_value(table, row, column)))
            return ty_reject(
                error, table->rows[row].line,
                "a spreadsheet has rounded the id %.40s; use the file as it was downloaded",
                ty_csv_value(table, row, column));
    return table->rows[row].width <= roster->width ||
           ty_reject(error, table->rows[row].line,
                     "this row has more cells than there are headings; put a cell with a \"%c\" in "
                     "quotation marks",
                     table->delimiter);
}

static bool find_students(ty_roster *roster, ty_error *error) {
    const ty_csv *table = &roster->table;
    if (!(roster->students = calloc(table->row_count + 1, sizeof *roster->students)))
        return ty_out_of_memory(error);
    roster->full_marks_row = -1;
    for (int row = roster->header + 1; row < table->row_count; row++) {
        if (is_full_marks_row(roster, row)) {
            roster->full_marks_row = row;
        } else if (is_student(roster, row)) {
            if (!check_row(roster, row, error))
                return false;
            roster->students[roster->student_count++] = row;
        }
    }
    return roster->student_count > 0 ||
           ty_reject(
               error, 0,
               "it lists no students; it needs a row for each, under headings such as \"name,id\"");
}

static bool read_columns(ty_roster *roster, const ty_roster_request *request, ty_error *error) {
    int headings;
    if (!read_text(roster, request, error) || !parse(roster, request->column, error))
        return false;
    roster->header = find_header(&roster->table, request->column, &headings);
    return classify_columns(roster, error);
}

ty_roster *ty_roster_read(const ty_roster_request *request, ty_error *error) {
    ty_roster *roster = calloc(1, sizeof *roster);
    if (!roster) {
        ty_out_of_memory(error);
        return NULL;
    }
    if (read_columns(roster, request, error) && find_students(roster, error) &&
        ty_choose_mark_column(roster, request->column, request->out_of, error))
        return roster;
    ty_error_in_file(error, request->path);
    ty_roster_free(roster);
    return NULL;
}

ty_roster *ty_roster_read_list(const char *path) {
    ty_roster *roster = calloc(1, sizeof *roster);
    if (roster && read_columns(roster, &(ty_roster_request){path}, NULL) &&
        find_students(roster, NULL))
        return roster;
    ty_roster_free(roster);
    return NULL;
}
