#include "course/report/exercise.h"

#include "course/exercise/check.h"
#include "course/report/cells.h"

static const char *stage_name(const ty_marking *marking, int stage) {
    return marking->assignment->exercise->stages[stage].name;
}

static int column_width(const ty_marking *marking, int stage) {
    return ty_max((int)strlen("00/00"), (int)strlen(stage_name(marking, stage)));
}

void ty_marking_write_table(const ty_marking *marking, ty_text *out) {
    const int stages = marking->assignment->stage_count, count = marking->submissions.count;
    int width = (int)strlen("name");
    for (int i = 0; i < count; i++)
        width = ty_max(width, ty_terminal_width(marking->students[i].submission->name));
    ty_add_padded(out, "name", width);
    ty_text_add(out, "   score");
    for (int stage = 0; stage < stages; stage++)
        ty_text_printf(out, "  %*s", column_width(marking, stage), stage_name(marking, stage));
    ty_text_add_char(out, '\n');
    for (const ty_marked_student *one = marking->students; one < marking->students + count; one++) {
        ty_add_padded(out, one->submission->name, width);
        ty_text_printf(out, "  %6.2f%s", one->score, one->result ? "" : "  ");
        ty_text_add_printable(out, ty_text_string(&one->submission->problem));
        for (int stage = 0; one->result && stage < stages; stage++) {
            char cell[32];
            snprintf(cell, sizeof cell, "%d/%d", one->passed[stage], marking->suite.counts[stage]);
            ty_text_printf(out, "  %*s", column_width(marking, stage), cell);
        }
        ty_text_add(out, one->submission->late ? "  late\n" : "\n");
    }
}

static void write_student(const ty_marked_student *student, ty_text *out) {
    const ty_submission *submission = student->submission;
    ty_json_open(out, NULL, '{');
    ty_json_string(out, "name", submission->name);
    ty_json_score(out, student->score);
    if (submission->site_id[0])
        ty_json_string(out, "id", submission->site_id);
    ty_json_bool(out, "late", submission->late);
    if (student->result)
        ty_json_copy(out, "stages", ty_json_get(student->result, "stages"));
    else
        ty_json_string(out, "problem", ty_text_string(&submission->problem));
    ty_json_close(out, '}');
}

void ty_marking_write_json(const ty_marking *marking, ty_text *out) {
    for (int broken = 0; broken <= 1; broken++) {
        ty_json_open(out, broken ? "broken" : "students", '[');
        for (int i = 0; i < marking->submissions.count; i++)
            if ((marking->students[i].result == NULL) == broken)
                write_student(&marking->students[i], out);
        ty_json_close(out, ']');
    }
    ty_json_int(out, "checked", marking->checked_now);
}

static void write_csv_row(const ty_marking *marking, const ty_marked_student *student,
                          ty_text *out) {
    ty_text name = {0};
    ty_add_csv_cell(&name, student->submission->name);
    ty_text_add(out, ty_text_string(&name) + (name.length > 0)); /* less its comma */
    ty_text_free(&name);
    ty_text_printf(out, ",%.2f", student->score);
    for (int stage = 0; stage < marking->assignment->stage_count; stage++)
        ty_text_printf(out, ",%.1f", 100.0 * student->passed[stage] / marking->suite.counts[stage]);
    ty_add_csv_cell(out, ty_text_string(&student->submission->problem));
    ty_add_csv_cell(out, student->submission->site_id);
    ty_text_add(out, student->submission->late ? ",late\r\n" : ",\r\n");
}

static bool write_csv(const ty_marking *marking, ty_text *out) {
    /* Without the byte order mark, Excel garbles accents. */
    ty_text_add(out, "\xEF\xBB\xBFname,score");
    for (int stage = 0; stage < marking->assignment->stage_count; stage++)
        ty_text_printf(out, ",%s", stage_name(marking, stage));
    ty_text_add(out, ",problem,id,late\r\n");
    for (int i = 0; i < marking->submissions.count; i++)
        write_csv_row(marking, &marking->students[i], out);
    return !out->failed;
}

bool ty_marking_fill_gradebook(const ty_marking *marking, const ty_roster *roster,
                               ty_gradebook *book, ty_error *error) {
    if (!roster)
        return write_csv(marking, &book->csv) || ty_out_of_memory(error);
    const int count = marking->submissions.count;
    ty_mark *marks = calloc((size_t)count, sizeof *marks);
    if (!marks)
        return ty_out_of_memory(error);
    for (int i = 0; i < count; i++) {
        const ty_submission *one = marking->students[i].submission;
        marks[i] = (ty_mark){one->name, one->site_id, ty_text_string(&one->authors),
                             .percent = marking->students[i].score};
    }
    const bool ok = ty_gradebook_fill(book, roster, marks, count, error);
    free(marks);
    return ok;
}
