#include "course/report/exercise.h"

#include <inttypes.h>

#include "course/exercise/judge.h"
#include "course/report/class_notes.h"
#include "course/report/html.h"

enum { MOST_MISTAKES = TY_MAX_RULES + TY_MISTAKE_KINDS, SHADES = 4 };

static const char *stage_name(const ty_marking *marking, int stage) {
    return marking->assignment->exercise->stages[stage].name;
}

static void open_page(const ty_marking *marking, const char *title, const char *home,
                      ty_text *out) {
    char subject[TY_NAME_SIZE];
    snprintf(subject, sizeof subject, "%s exercise", marking->assignment->game->title);
    ty_page_open(subject, title, home, out);
}

/* A rule has its code between backticks. */
static void add_sentence(ty_text *out, const char *sentence) {
    ty_span rest = ty_span_of(sentence), part;
    for (bool is_code = false; ty_span_split(&rest, '`', &part); is_code = !is_code) {
        char *text = ty_span_duplicate(part);
        ty_html(out, is_code ? "<code>$t</code>" : "$t", text ? text : "");
        free(text);
    }
}

static void add_share(ty_text *out, int part, int whole) {
    const int missing = (SHADES * (whole - part) + whole - 1) / whole;
    ty_html(out, "<td class=\"$t$i\">$i/$i", missing ? "down" : "up", missing ? missing : 2, part,
            whole);
}

/* ---- What the class got wrong. */

typedef struct mistake {
    const char *text;
    bool is_rule;
    int students, last_student;
} mistake;

static int count_mistakes(const ty_marking *marking, mistake *mistakes) {
    int count = 0;
    for (int student = 0; student < marking->submissions.count; student++) {
        for (int stage = 0; stage < marking->assignment->stage_count; stage++) {
            const ty_json *failure = marking->students[student].failures[stage];
            const char *rule = ty_json_get_string(failure, "rule");
            const bool is_rule = rule && ty_json_get_string(failure, "field");
            const char *text = is_rule ? rule : ty_json_get_string(failure, "problem");
            int at = 0;
            while (text && at < count && strcmp(mistakes[at].text, text) != 0)
                at++;
            if (!text || at == MOST_MISTAKES)
                continue;
            if (at == count)
                mistakes[count++] = (mistake){text, is_rule, 0, -1};
            mistakes[at].students += mistakes[at].last_student != student;
            mistakes[at].last_student = student;
        }
    }
    return count;
}

static int by_students(const void *a, const void *b) {
    const mistake *first = a, *second = b;
    if (first->is_rule != second->is_rule)
        return second->is_rule - first->is_rule;
    return first->students != second->students ? second->students - first->students
                                               : strcmp(first->text, second->text);
}

static void add_mistakes(const ty_marking *marking, ty_text *out) {
    mistake mistakes[MOST_MISTAKES];
    const int count = count_mistakes(marking, mistakes);
    if (count == 0)
        return;
    qsort(mistakes, (size_t)count, sizeof *mistakes, by_students);
    ty_text_add(out, "<h2>What the class got wrong most</h2>\n<div class=\"card\"><table>\n"
                     "<thead><tr><th>Students<th class=\"left\">Rule\n<tbody>\n");
    for (int i = 0; i < count; i++) {
        ty_html(out, "<tr><td class=\"strong\">$i<td class=\"left wrap$t\">$t",
                mistakes[i].students, mistakes[i].is_rule ? "" : " faint",
                mistakes[i].is_rule ? "" : "Not a rule: ");
        add_sentence(out, mistakes[i].text);
        ty_text_add_char(out, '\n');
    }
    ty_text_add(out, "</table></div>\n<p class=\"note\">Each stage that a student failed counts "
                     "towards one rule: the one that the last line of its smallest failing case "
                     "is about.</p>\n");
}

static void add_overview(const ty_marking *marking, ty_text *out) {
    const int count = marking->submissions.count;
    double total = 0;
    int full = 0;
    for (int i = 0; i < count; i++) {
        total += marking->students[i].score;
        full += marking->students[i].score == 100;
    }
    ty_text_add(out, "<dl>");
    ty_page_figure(out, "Submissions", "%d", count);
    ty_page_figure(out, "Mean score", "%.1f", total / count);
    ty_page_figure(out, "Full marks", "%d", full);
    ty_page_figure(out, "Cases", "%d", marking->suite.count);
    ty_text_add(out, "</dl>\n");
}

static void add_stages(const ty_marking *marking, ty_text *out) {
    ty_text_add(
        out, "<h2>Stages</h2>\n<div class=\"card\"><table>\n<thead><tr><th>#"
             "<th class=\"left\">Stage<th class=\"left\">Task<th>Weight<th>Passed by\n<tbody>\n");
    for (int stage = 0; stage < marking->assignment->stage_count; stage++) {
        int passed = 0;
        for (int i = 0; i < marking->submissions.count; i++)
            passed += marking->students[i].passed[stage] == marking->suite.counts[stage];
        ty_html(out, "<tr><td class=\"rank\">$i<th scope=\"row\">$t<td class=\"left wrap\">",
                stage + 1, stage_name(marking, stage));
        add_sentence(out, marking->assignment->exercise->stages[stage].goal);
        ty_html(out, "<td>$i", marking->assignment->weights[stage]);
        add_share(out, passed, marking->submissions.count);
        ty_text_add_char(out, '\n');
    }
    ty_text_add(out, "</table></div>\n");
}

static bool write_front_page(const ty_marking *marking, ty_report_folder *folder, ty_error *error) {
    ty_text page = {0};
    open_page(marking, "How the class did", NULL, &page);
    add_overview(marking, &page);
    add_mistakes(marking, &page);
    add_stages(marking, &page);
    return ty_page_close(&page, folder, "index.html", error);
}

/* ---- The teacher's page. */

static void add_student_row(const ty_marking *marking, const ty_marked_student *student,
                            ty_text *out) {
    const ty_submission *submission = student->submission;
    ty_html(out, "<tr><th scope=\"row\"><a href=\"students/$u/index.html\"><bdi>$t</bdi></a>",
            ty_student_folder(submission->name).text, submission->name);
    ty_text_add(out, submission->late ? " <span class=\"tag\">late</span>" : "");
    ty_text_printf(out, "<td class=\"strong\">%g", student->score);
    for (int stage = 0; student->result && stage < marking->assignment->stage_count; stage++)
        add_share(out, student->passed[stage], marking->suite.counts[stage]);
    if (!student->result)
        ty_html(out, "<td class=\"left bad\" colspan=\"$i\">$t", marking->assignment->stage_count,
                ty_text_string(&submission->problem));
    ty_text_add_char(out, '\n');
}

static void add_how_to_repeat(const ty_marking *marking, ty_text *out) {
    ty_text command = {0};
    ty_text_printf(&command, "tileyard exercise check %s SUBMISSION --seed %" PRIu64 "%s",
                   marking->assignment->game->name, marking->suite.seed,
                   ty_is_confined(marking->intake.sandbox) ? " --sandbox" : "");
    ty_assignment_write_settings(marking->assignment, &command);
    ty_assignment_write_weights(marking->assignment, &command);
    ty_html(out, "<p class=\"note\">To run these same cases again: <code>$t</code></p>\n",
            ty_text_string(&command));
    ty_text_free(&command);
}

static bool write_teachers_page(const ty_marking *marking, const ty_gradebook *book,
                                ty_report_folder *folder, ty_error *error) {
    ty_text page = {0};
    open_page(marking, "For the teacher", "../index.html", &page);
    add_overview(marking, &page);
    add_mistakes(marking, &page);
    ty_text_add(&page,
                "<h2>Marks</h2>\n<p>Keep this folder to yourself. Each name leads to that "
                "student's own page, which you can send as it is.</p>\n"
                "<div class=\"card\"><table>\n<thead><tr><th class=\"left\">Submission<th>Score");
    for (int stage = 0; stage < marking->assignment->stage_count; stage++)
        ty_html(&page, "<th>$t", stage_name(marking, stage));
    ty_text_add(&page, "\n<tbody>\n");
    for (int i = 0; i < marking->submissions.count; i++)
        add_student_row(marking, &marking->students[i], &page);
    ty_text_add(&page, "</table></div>\n");
    add_how_to_repeat(marking, &page);
    ty_class_notes_write_html(marking->store, book, &page);
    return ty_page_close(&page, folder, "private/index.html", error);
}

/* ---- A student's page. */

static const char *text_of(const ty_json *failure, const char *key) {
    const char *text = ty_json_get_string(failure, key);
    return text ? text : "";
}

static void add_failure(const ty_marking *marking, const ty_marked_student *student, int stage,
                        ty_text *out) {
    const ty_json *failure = student->failures[stage];
    ty_html(out, "<h2>Stage $i: $t</h2>\n", stage + 1, stage_name(marking, stage));
    for (int earlier = 0; earlier < stage; earlier++) {
        if (strcmp(text_of(student->failures[earlier], "explanation"),
                   text_of(failure, "explanation")) == 0) {
            ty_html(out, "<p>It goes wrong in the same way as stage $i.</p>\n", earlier + 1);
            return;
        }
    }
    ty_html(out,
            "<pre class=\"card whole\">$t</pre>\n<details><summary>The whole case, to save and "
            "give to your program</summary><pre class=\"card\">$t</pre></details>\n",
            text_of(failure, "explanation"), text_of(failure, "input"));
}

static void add_student_stages(const ty_marking *marking, const ty_marked_student *student,
                               ty_text *out) {
    ty_text_add(out, "<div class=\"card fit\"><table>\n<thead><tr><th>#<th class=\"left\">Stage"
                     "<th>Weight<th>Cases passed\n<tbody>\n");
    for (int stage = 0; stage < marking->assignment->stage_count; stage++) {
        ty_html(out, "<tr><td class=\"rank\">$i<th scope=\"row\">$t<td>$i", stage + 1,
                stage_name(marking, stage), marking->assignment->weights[stage]);
        add_share(out, student->passed[stage], marking->suite.counts[stage]);
        ty_text_add_char(out, '\n');
    }
    ty_text_add(out, "</table></div>\n");
    for (int stage = 0; stage < marking->assignment->stage_count; stage++)
        if (student->failures[stage])
            add_failure(marking, student, stage, out);
}

static bool write_students_page(const ty_marking *marking, const ty_marked_student *student,
                                ty_report_folder *folder, ty_error *error) {
    const ty_submission *submission = student->submission;
    ty_text page = {0};
    open_page(marking, submission->name, NULL, &page);
    ty_text_add(&page, "<dl>");
    ty_page_figure(&page, "Score", "%g of 100", student->score);
    ty_text_add(&page, "</dl>\n");
    if (student->result)
        add_student_stages(marking, student, &page);
    else
        ty_html(&page,
                "<p class=\"warning\">It could not be run: $t.</p>\n<pre class=\"card\">$t</pre>\n",
                ty_text_string(&submission->problem), ty_text_string(&submission->detail));
    const ty_path own = ty_path_join("private/students", ty_student_folder(submission->name).text);
    return ty_page_close(&page, folder, ty_path_join(own.text, "index.html").text, error);
}

bool ty_marking_write_pages(const ty_marking *marking, const ty_gradebook *book,
                            ty_report_folder *folder, ty_error *error) {
    bool ok = write_front_page(marking, folder, error) &&
              write_teachers_page(marking, book, folder, error);
    for (int i = 0; ok && i < marking->submissions.count; i++)
        ok = write_students_page(marking, &marking->students[i], folder, error);
    return ok;
}
