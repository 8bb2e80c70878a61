#include "course/exercise/gradescope.h"

#include <archive.h>
#include <archive_entry.h>

#include "base/embedded.h"
#include "course/exercise/check.h"

extern const ty_embedded ty_gradescope_files[];

#define CASES_FILE "tileyard-cases.json"

enum { CASES_FORMAT = 1, FIRST_NAME_AT = 30 /* in a zip */, YEAR_2000 = 946728000 };

static bool is_autograder(const char *path, ty_span opening) {
    (void)path;
    return opening.length >= FIRST_NAME_AT + strlen(CASES_FILE) &&
           memcmp(opening.data + FIRST_NAME_AT, CASES_FILE, strlen(CASES_FILE)) == 0;
}

const ty_file_kind ty_autograder_file = {"one of Tileyard's autograders", .matches = is_autograder};

static void write_line(const ty_case *one, int index, ty_text *out) {
    const ty_exercise *exercise = one->assignment->exercise;
    ty_text fields = {0};
    ty_fields_of_stage(exercise, one->stage, ty_line_at(&one->answers, index), &fields);
    ty_json_open(out, NULL, '{');
    ty_json_span(out, "line", ty_line_at(&one->script, index));
    ty_json_span(out, "fields", ty_span_trim(ty_span_of_text(&fields)));
    ty_json_open(out, "rules", '[');
    for (int rule = 0; exercise->rules[rule].sentence; rule++)
        if (ty_has_rule(one->rules[index], rule))
            ty_json_int(out, NULL, rule);
    ty_json_close(out, ']');
    ty_json_close(out, '}');
    ty_text_free(&fields);
}

static void write_case(const ty_case *one, ty_text *out) {
    ty_text text = {0};
    ty_json_open(out, NULL, '{');
    ty_level_write(one->level, true, &text);
    ty_json_string(out, "level", ty_text_string(&text));
    if (ty_case_stage(one)->request) {
        ty_text_clear(&text);
        ty_case_stage(one)->allowed(one->level, &text);
        ty_json_string(out, "allowed", ty_text_string(&text));
    }
    ty_json_int(out, "aimed", one->aimed_length);
    ty_json_open(out, "lines", '[');
    for (int i = 0; i < one->length; i++)
        write_line(one, i, out);
    ty_json_close(out, ']');
    ty_json_close(out, '}');
    ty_text_free(&text);
}

static void write_stage(const ty_suite *suite, int stage, ty_text *out) {
    const ty_exercise *exercise = suite->assignment->exercise;
    ty_json_open(out, NULL, '{');
    ty_json_string(out, "name", exercise->stages[stage].name);
    ty_json_int(out, "weight", suite->assignment->weights[stage]);
    ty_json_open(out, "fields", '[');
    for (const ty_exercise_field *field = exercise->fields; field->name; field++)
        if (field->stage == stage)
            ty_json_span(out, NULL, ty_field_key(ty_span_of(field->name)));
    ty_json_close(out, ']');
    ty_json_open(out, "cases", '[');
    for (int i = 0; i < suite->counts[stage]; i++)
        write_case(&suite->cases[suite->first[stage] + i], out);
    ty_json_close(out, ']');
    ty_json_close(out, '}');
}

static void write_cases(const ty_suite *suite, int points, int limit_ms, ty_text *out) {
    const struct {
        const char *key;
        int value;
    } numbers[] = {{"format", CASES_FORMAT},
                   {"points", points},
                   {"limit_ms", limit_ms},
                   {"output_mb", TY_CASE_OUTPUT_MB},
                   {"stops_in_stage", TY_STOPS_IN_STAGE},
                   {"stops_in_all", TY_STOPS_IN_ALL},
                   {"launches", TY_LAUNCHES},
                   {"further_launches", TY_FURTHER_LAUNCHES},
                   {"pause_ms", TY_PAUSE_MS},
                   {"values_for_variety", TY_VALUES_FOR_VARIETY}};
    ty_json_open(out, NULL, '{');
    for (int i = 0; i < TY_COUNT(numbers); i++)
        ty_json_int(out, numbers[i].key, numbers[i].value);
    ty_json_open(out, "rules", '[');
    for (const ty_exercise_rule *rule = suite->assignment->exercise->rules; rule->sentence;
         rule++) {
        ty_json_open(out, NULL, '{');
        ty_json_string(out, "fields", rule->fields);
        ty_json_string(out, "sentence", rule->sentence);
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
    ty_json_open(out, "stages", '[');
    for (int stage = 0; stage < suite->assignment->stage_count; stage++)
        write_stage(suite, stage, out);
    ty_json_close(out, ']');
    ty_json_close(out, '}');
}

static la_ssize_t append_bytes(struct archive *zip, void *out, const void *bytes, size_t length) {
    (void)zip;
    ty_text_add_bytes(out, bytes, length);
    return (la_ssize_t)length;
}

static bool add_file(struct archive *zip, const char *name, int permissions, ty_span bytes) {
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        return false;
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, permissions);
    archive_entry_set_mtime(entry, YEAR_2000, 0);
    archive_entry_set_size(entry, (la_int64_t)bytes.length);
    const bool ok = archive_write_header(zip, entry) == ARCHIVE_OK &&
                    archive_write_data(zip, bytes.data, bytes.length) == (la_ssize_t)bytes.length;
    archive_entry_free(entry);
    return ok;
}

bool ty_autograder_write(const ty_suite *suite, int points, int limit_ms, ty_text *out,
                         ty_error *error) {
    ty_text cases = {0};
    write_cases(suite, points, limit_ms, &cases);
    struct archive *zip = archive_write_new();
    bool ok = zip && !cases.failed && archive_write_set_format_zip(zip) == ARCHIVE_OK &&
              archive_write_set_bytes_in_last_block(zip, 1) == ARCHIVE_OK &&
              archive_write_open(zip, out, NULL, append_bytes, NULL) == ARCHIVE_OK &&
              add_file(zip, CASES_FILE, 0600, ty_span_of_text(&cases));
    for (const ty_embedded *file = ty_gradescope_files; ok && file->name; file++)
        ok = add_file(zip, file->name, 0755, (ty_span){file->bytes, file->length});
    ok = ok && archive_write_close(zip) == ARCHIVE_OK && !out->failed;
    archive_write_free(zip);
    ty_text_free(&cases);
    return ok || ty_out_of_memory(error);
}
