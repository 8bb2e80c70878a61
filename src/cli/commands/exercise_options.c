#include "cli/commands/exercise.h"

#include "base/paragraph.h"
#include "cli/commands/bot_options.h"
#include "course/exercise/judge.h"
#include "system/files.h"

enum { AN_HOUR_MS = 3600000 };

static bool is_case_input(const char *path, ty_span opening) {
    (void)path;
    return strncmp(opening.data, "format: ", strlen("format: ")) == 0 &&
           strstr(opening.data, "\nplay\n");
}

static bool is_case_output(const char *path, ty_span opening) {
    (void)path;
    return strncmp(opening.data, "state ", strlen("state ")) == 0;
}

const ty_file_kind ty_case_input_file = {"an exercise's case", .matches = is_case_input};
const ty_file_kind ty_case_output_file = {"the answer to an exercise's case",
                                          .matches = is_case_output};

bool ty_cli_make_cases_folder(ty_text *path, ty_error *error) {
    ty_user_path(TY_CACHE_HOME, path);
    ty_text_add(path, "/cases");
    return ty_folder_make(ty_text_string(path), error);
}

bool ty_cli_case_limit(const ty_arguments *arguments, int *limit_ms, ty_error *error) {
    *limit_ms = TY_USUAL_CASE_MS;
    return ty_flag_int(arguments, "--case-ms", 1, AN_HOUR_MS, limit_ms, error);
}

void ty_cli_warn_of_unchecked(const ty_suite *suite) {
    const ty_exercise_rule *rules = suite->assignment->exercise->rules;
    ty_text text = {0};
    if (suite->unchecked)
        ty_text_add(&text, "With these options, no case uses the following rules.\n");
    for (int i = 0; rules[i].sentence; i++)
        if (ty_has_rule(suite->unchecked, i))
            ty_add_wrapped(&text, "  - ", "    ", ty_span_of(rules[i].sentence));
    ty_cli_tell(&text);
}

void ty_cli_add_check_command(ty_text *out, const ty_assignment *assignment, const char *program) {
    ty_text_printf(out, "  tileyard exercise check %s", assignment->game->name);
    ty_cli_add_word(out, program);
    ty_assignment_write_settings(assignment, out);
    ty_assignment_write_weights(assignment, out);
}
