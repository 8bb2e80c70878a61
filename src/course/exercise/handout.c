/* The templates are in starters/exercise/. A mark such as @TITLE@ stands for a part written here.
 */
#include "course/exercise/handout.h"

#include <stdio.h>

#include "base/embedded.h"
#include "base/paragraph.h"
#include "course/exercise/suite.h"

extern const ty_embedded ty_starter_files[];

enum { EXAMPLE_LINES = 12 };

static const char *const languages[] = {"python", "javascript", "c", "java", NULL};
static const char *const short_names[] = {"py", "js", NULL};
static const struct {
    const char *file, *run;
} starters[] = {{"main.py", "python3 main.py"},
                {"main.js", "node main.js"},
                {"main.c", "cc main.c -o game && ./game"},
                {"Main.java", "java Main.java"}};

typedef struct writer {
    const ty_assignment *assignment;
    int language;
    ty_case examples[TY_MAX_STAGES];
    ty_text *out;
} writer;

/* The first aimed case that the course's options let through, or else the start of any case. */
static bool make_example(ty_case *example, const ty_suite *suite, int stage) {
    const ty_aimed_case *aimed = suite->assignment->exercise->stages[stage].cases;
    for (; aimed && aimed->level; aimed++) {
        if (ty_aimed_case_make(example, suite->assignment, stage, aimed, 0, NULL) &&
            ty_case_changes(example))
            return true;
        ty_case_free(example);
    }
    const ty_case *any = &suite->cases[suite->first[stage]];
    return ty_case_copy(example, any, ty_min(any->length, EXAMPLE_LINES));
}

static void add_block(ty_text *out, ty_span lines) {
    lines = ty_span_trim(lines);
    ty_text_add(out, "```\n");
    ty_text_add_bytes(out, lines.data, lines.length);
    ty_text_add(out, "\n```");
}

static bool has_word(ty_span text, ty_span word) {
    for (ty_span other; (other = ty_span_word(&text)).length > 0;)
        if (other.length == word.length && memcmp(other.data, word.data, word.length) == 0)
            return true;
    return false;
}

/* After the first line, only what has changed. */
static void add_worked_lines(const ty_case *one, ty_text *out) {
    ty_text before = {0}, now = {0};
    ty_text_add(out, "| line | the fields after it |\n|---|---|\n");
    for (int i = 0; i < one->length; i++) {
        ty_text_add(out, "| `");
        const ty_span line = ty_line_at(&one->script, i);
        for (const char *c = line.data; c < line.data + line.length; c++)
            ty_text_printf(out, "%s%c", *c == '|' ? "\\" : "", *c);
        ty_text_add(out, "` |");
        ty_text_clear(&now);
        ty_fields_of_stage(one->assignment->exercise, one->stage, ty_line_at(&one->answers, i),
                           &now);
        const size_t start = out->length;
        for (ty_span rest = ty_span_of_text(&now), field; (field = ty_span_word(&rest)).length > 0;)
            if (!has_word(ty_span_of_text(&before), field))
                ty_text_printf(out, " `%.*s`", (int)field.length, field.data);
        ty_text_add(out, out->length == start ? " no change |\n" : " |\n");
        ty_text_clear(&before);
        ty_text_add(&before, ty_text_string(&now));
    }
    ty_text_free(&before);
    ty_text_free(&now);
}

static void add_worked_request(const ty_case *one, ty_text *out) {
    ty_text allowed = {0};
    ty_case_stage(one)->allowed(one->level, &allowed);
    ty_text_printf(out, "One right answer to `%s` is `state", ty_case_stage(one)->request);
    ty_span rest = ty_span_of_text(&allowed), value;
    for (const ty_exercise_field *field = one->assignment->exercise->fields; field->name; field++)
        if (field->stage == one->stage && ty_span_split(&rest, ';', &value))
            ty_text_printf(out, " %s=%.*s", field->name, TY_SPAN(value));
    ty_text_add(out, "`.\n");
    ty_text_free(&allowed);
}

static void add_worked_case(const ty_case *one, ty_text *out) {
    ty_text level = {0};
    ty_case_write_short_level(one, &level);
    ty_text_add(out, "\nHere is a worked case. Its level is shown without the options that have "
                     "their usual values.\n\n");
    add_block(out, ty_span_of_text(&level));
    ty_text_add(out, "\n\n");
    ty_text_free(&level);
    if (ty_case_stage(one)->request) {
        add_worked_request(one, out);
        return;
    }
    ty_text_add(out, "After the first line, the table has only the fields that changed. Your "
                     "program prints all of them every time.\n\n");
    add_worked_lines(one, out);
}

static void add_stage(const writer *w, int stage) {
    const ty_exercise *exercise = w->assignment->exercise;
    ty_text_printf(w->out, "## Stage %d: %s\n\n%s\n\n", stage + 1, exercise->stages[stage].name,
                   exercise->stages[stage].goal);
    for (const ty_exercise_rule *rule = exercise->rules; rule->sentence; rule++)
        if (rule->stage == stage)
            ty_text_printf(w->out, "- %s\n", rule->sentence);
    const char *heading = "\n| new field | its value |\n|---|---|\n";
    for (const ty_exercise_field *field = exercise->fields; field->name; field++) {
        if (field->stage != stage)
            continue;
        ty_text_printf(w->out, "%s| `%s` | %s |\n", heading, field->name, field->help);
        heading = "";
    }
    add_worked_case(&w->examples[stage], w->out);
}

static void add_stages(const writer *w) {
    for (int stage = 0; stage < w->assignment->stage_count; stage++) {
        add_stage(w, stage);
        ty_text_add_char(w->out, '\n');
    }
}

static void add_options(const writer *w) {
    const ty_assignment *assignment = w->assignment;
    ty_text_add(w->out, "| option | usual value | meaning |\n|---|---|---|");
    for (int i = 0; i < ty_option_count(assignment->game); i++) {
        const ty_option *option = &assignment->game->options[i];
        if (ty_option_is_fixed(assignment->exercise, option->key))
            continue;
        ty_text_printf(w->out, "\n| `%s` | ", option->key);
        ty_option_format(option, ty_assignment_usual(assignment, i), w->out);
        ty_text_printf(w->out, " | %s |", option->help);
    }
}

static void add_example(const writer *w) {
    ty_text input = {0};
    ty_case_write_input(&w->examples[0], &input);
    add_block(w->out, ty_span_of_text(&input));
    ty_text_free(&input);
}

static void add_answer(const writer *w) {
    ty_text answer = {0};
    ty_case_write_output(&w->examples[0], &answer);
    add_block(w->out, ty_span_of_text(&answer));
    ty_text_free(&answer);
}

static void add_first_fields(const writer *w) {
    ty_text fields = {0};
    ty_fields_of_stage(w->assignment->exercise, 0, ty_line_at(&w->examples[0].answers, 0), &fields);
    const char *before = "";
    for (ty_span rest = ty_span_of_text(&fields), name, value;
         ty_field_next(&rest, &name, &value);) {
        ty_text_printf(w->out, "%s%.*s=?", before, TY_SPAN(name));
        before = " ";
    }
    ty_text_free(&fields);
}

static void add_check(const writer *w) {
    ty_text_printf(w->out, "tileyard exercise check %s .", w->assignment->game->name);
    ty_assignment_write_settings(w->assignment, w->out);
    ty_assignment_write_weights(w->assignment, w->out);
}

static void add_title(const writer *w) { ty_text_add(w->out, w->assignment->game->title); }
static void add_game(const writer *w) { ty_text_add(w->out, w->assignment->exercise->input); }
static void add_file(const writer *w) { ty_text_add(w->out, starters[w->language].file); }
static void add_run(const writer *w) { ty_text_add(w->out, starters[w->language].run); }

static const struct {
    const char *mark;
    void (*add)(const writer *w);
} parts[] = {{"@TITLE@", add_title},     {"@GAME@", add_game},
             {"@FILE@", add_file},       {"@RUN@", add_run},
             {"@CHECK@", add_check},     {"@OPTIONS@", add_options},
             {"@EXAMPLE@", add_example}, {"@ANSWER@", add_answer},
             {"@STAGES@", add_stages},   {"@FIELDS@", add_first_fields}};

static void fill_in(writer *w, const char *file, ty_text *out) {
    char path[TY_NAME_SIZE];
    snprintf(path, sizeof path, "exercise/%s.in", file);
    w->out = out;
    for (const char *rest = ty_embedded_find(ty_starter_files, path)->bytes; *rest;) {
        int i = 0;
        while (i < TY_COUNT(parts) && strncmp(rest, parts[i].mark, strlen(parts[i].mark)) != 0)
            i++;
        if (i == TY_COUNT(parts)) {
            ty_text_add_char(out, *rest++);
        } else {
            parts[i].add(w);
            rest += strlen(parts[i].mark);
        }
    }
    w->out = NULL;
}

/* A student may well read it as plain text. Tables and code keep their lines. */
static void write_handout(writer *w, const char *file, ty_text *out) {
    ty_text draft = {0};
    fill_in(w, file, &draft);
    bool in_code = false;
    for (ty_span rest = ty_span_trim(ty_span_of_text(&draft)), line;
         ty_span_split(&rest, '\n', &line);) {
        in_code ^= ty_span_equals(line, "```");
        if (in_code || line.length == 0 || strchr("| ", line.data[0]))
            ty_text_printf(out, "%.*s\n", (int)line.length, line.data);
        else
            ty_add_wrapped(out, "", line.data[0] == '-' ? "  " : "", line);
    }
    out->failed |= draft.failed;
    ty_text_free(&draft);
}

bool ty_handout_make(ty_handout *handout, const ty_assignment *assignment, const char *language,
                     ty_error *error) {
    writer w = {assignment, ty_span_find(ty_span_of(language), languages)};
    if (w.language < 0 && (w.language = ty_span_find(ty_span_of(language), short_names)) < 0)
        return ty_reject_unknown(error, 0, "language", ty_span_of(language), languages);
    *handout = (ty_handout){{starters[w.language].file, "HANDOUT.md", "example.in"}};
    ty_suite suite = {0};
    bool ok = ty_suite_make(&suite, assignment, 0, TY_EVERY_STAGE, error);
    for (int stage = 0; ok && stage < assignment->stage_count; stage++)
        ok = make_example(&w.examples[stage], &suite, stage) || ty_out_of_memory(error);
    if (ok) {
        fill_in(&w, handout->names[TY_STARTER_FILE], &handout->texts[TY_STARTER_FILE]);
        write_handout(&w, handout->names[TY_HANDOUT_FILE], &handout->texts[TY_HANDOUT_FILE]);
        ty_case_write_input(&w.examples[0], &handout->texts[TY_EXAMPLE_FILE]);
    }
    for (int stage = 0; stage < assignment->stage_count; stage++)
        ty_case_free(&w.examples[stage]);
    ty_suite_free(&suite);
    return ok;
}

void ty_handout_free(ty_handout *handout) {
    for (int i = 0; i < TY_HANDOUT_FILES; i++)
        ty_text_free(&handout->texts[i]);
}
