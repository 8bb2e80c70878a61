/* A shrunk failure, put into words for the student. */
#include "course/exercise/judge.h"

#include "base/paragraph.h"
#include "tileyard/registry.h"
#include "tileyard/view.h"

enum { SHOWN_LOG_LINES = 12, SHOWN_BYTES = 200 };

static const struct {
    const char *name, *advice;
} mistakes[TY_MISTAKE_KINDS] = {
    [TY_WRONG_VALUE] = {"a wrong value", NULL},
    [TY_NEVER_VARIES] = {"the same answer at every launch",
                         "Draw the answer at random, and don't give the random numbers a fixed "
                         "seed. In C, call srand(time(NULL)) once at the start."},
    [TY_MISSING_FIELD] = {"a missing field",
                          "Add it to the state line as name=value. Spell the name exactly so, put "
                          "no spaces around the = or within the value, and put a space between "
                          "one field and the next."},
    [TY_MISSING_LINE] = {"too few state lines",
                         "Every line after \"play\" needs a state line of its own. That includes "
                         "an illegal action, which changes nothing, and the line that ends the "
                         "game."},
    [TY_EXTRA_LINE] = {"too many state lines",
                       "Print exactly one state line for each line after \"play\". Print none "
                       "before the first of them, and none for the empty text after the last. In "
                       "your own log, don't put a field after the word state."},
    [TY_MISSPELT_STATE] = {"a misspelt \"state\"",
                           "The fields must follow the word state, in small letters and with a "
                           "space after it. Any other line counts as your own log."},
    [TY_STATE_ON_STDERR] = {"state lines on standard error",
                            "Standard error is only your own log. Print the state lines on "
                            "standard output."},
    [TY_NO_OUTPUT] = {"no output",
                      "The program ended without printing a state line. Read the level and the "
                      "lines from standard input, not from a file, and print a line that starts "
                      "with the word state for each line after \"play\"."},
    [TY_CRASH] = {"a crash",
                  "Read its error message, if there is one, and run it on this case under a "
                  "debugger. Reading outside the map is a common cause."},
    [TY_HANG] = {"a hang",
                 "Look for a loop that never ends, or a pause. The program must stop by itself "
                 "when its input ends, and must not wait for a key or a window."},
    [TY_FLOOD] = {"a flood of output",
                  "This is usually a loop that prints and never ends. Check that the program "
                  "stops at the end of its input."},
    [TY_TOO_GREEDY] = {"too much memory, or too many processes",
                       "Look for a list that grows without end, such as the queue of a search "
                       "that doesn't mark where it has been."},
};

static const char *advice_for(const ty_judgement *judgement) {
    const ty_text *got = &judgement->got;
    if (judgement->mistake == TY_WRONG_VALUE && got->length > 0 &&
        strchr(",;", got->data[got->length - 1]))
        return "Check how the value is written. It ends at the first space, so write a square as "
               "1,0, with no space or brackets, and put nothing after a value but a space.";
    return mistakes[judgement->mistake].advice;
}

/* What a student printed may be of any length, and may hold anything. */
static void add_quoted(ty_text *out, ty_span text) {
    char shown[SHOWN_BYTES];
    const bool is_whole = ty_span_copy(text, shown, sizeof shown);
    ty_text_add_printable(out, shown);
    ty_text_add(out, is_whole ? "" : "...");
}

static void add_indented(ty_text *out, ty_span lines) {
    for (ty_span line; ty_span_split(&lines, '\n', &line) && (line.length > 0 || lines.data);) {
        ty_text_add(out, line.length > 0 ? "    " : "");
        add_quoted(out, line);
        ty_text_add_char(out, '\n');
    }
}

/* Python puts the place of a crash last, and Java and Node put it first, so both ends are shown. */
static void add_log(ty_text *out, const char *stream, const ty_text *log) {
    const ty_span all = ty_span_trim(ty_span_of_text(log));
    if (all.length == 0)
        return;
    size_t head = 0, tail = all.length;
    for (int lines = 0; head < all.length && lines < SHOWN_LOG_LINES; head++)
        lines += all.data[head] == '\n';
    for (int lines = 0; tail > head && (all.data[tail - 1] != '\n' || ++lines < SHOWN_LOG_LINES);)
        tail--;
    ty_text_printf(out, "\nYour %s:\n", stream);
    add_indented(out, (ty_span){all.data, head});
    ty_text_add(out, tail > head ? "    ...\n" : "");
    add_indented(out, (ty_span){all.data + tail, all.length - tail});
}

static void add_level(ty_text *out, const ty_case *one) {
    ty_text text = {0};
    ty_case_write_short_level(one, &text);
    ty_text_add(out, "The level, less the options that have their usual values:\n");
    add_indented(out, ty_span_of_text(&text));
    ty_text_free(&text);
}

static void add_board(ty_text *out, const ty_case *one) {
    ty_case before = {0};
    ty_text board = {0};
    if (ty_case_copy(&before, one, one->length - 1))
        ty_view_write(ty_view_of(one->level->game), before.level, before.state, &board);
    ty_text_add(out, "\nThe board before the last line:\n");
    for (ty_span rest = ty_span_of_text(&board), line;
         ty_span_split(&rest, '\n', &line) && rest.data;) {
        ty_text_add(out, line.length > 0 ? "    " : "");
        ty_text_add_bytes(out, line.data, line.length);
        ty_text_add_char(out, '\n');
    }
    ty_text_free(&board);
    ty_case_free(&before);
}

static void add_row(ty_text *out, const char *label, ty_span value) {
    ty_text_printf(out, "    %-10s", label);
    add_quoted(out, value);
    ty_text_add_char(out, '\n');
}

static void add_what_went_wrong(ty_text *out, const ty_case *one, const ty_judgement *judgement) {
    const ty_mistake mistake = judgement->mistake;
    ty_text_printf(out, "\nThe problem is %s.\n", mistakes[mistake].name);
    add_row(out, "line", ty_line_at(&one->script, one->length - 1));
    if (judgement->field.length > 0) {
        add_row(out, "field", ty_span_of_text(&judgement->field));
        add_row(out, "expected", ty_span_of_text(&judgement->expected));
        add_row(out, "got",
                judgement->got.length > 0 ? ty_span_of_text(&judgement->got)
                                          : ty_span_of("nothing"));
    } else if (mistake == TY_MISSPELT_STATE || mistake == TY_STATE_ON_STDERR) {
        add_row(out, "got", ty_span_of_text(&judgement->got));
    } else if (mistake == TY_MISSING_LINE || mistake == TY_EXTRA_LINE) {
        ty_text_printf(out, "    expected  %d state line%s\n    got       %d\n", one->length,
                       one->length == 1 ? "" : "s", judgement->answered);
    } else if (judgement->ending.length > 0) {
        add_row(out, "program", ty_span_of_text(&judgement->ending));
    }
}

void ty_failure_explain(const ty_case *one, const ty_judgement *judgement, ty_text *out) {
    add_level(out, one);
    ty_text_add(out, "\nThe lines after \"play\":\n");
    add_indented(out, ty_span_of_text(&one->script));
    if (!ty_case_stage(one)->request)
        add_board(out, one);
    add_what_went_wrong(out, one, judgement);
    if (judgement->rule >= 0) {
        ty_text_add(out, "\nThe rule:\n");
        ty_add_wrapped(out, "    ", "    ",
                       ty_span_of(one->assignment->exercise->rules[judgement->rule].sentence));
    }
    if (advice_for(judgement)) {
        ty_text_add_char(out, '\n');
        ty_add_wrapped(out, "", "", ty_span_of(advice_for(judgement)));
    }
    add_log(out, judgement->mistake == TY_EXTRA_LINE ? "output" : "log", &judgement->log);
    add_log(out, "standard error", &judgement->errors);
}

static void write_unless_empty(ty_text *out, const char *key, const ty_text *value) {
    ty_text shown = {0};
    add_quoted(&shown, ty_span_of_text(value));
    ty_json_string(out, key, value->length > 0 ? ty_text_string(&shown) : NULL);
    ty_text_free(&shown);
}

void ty_failure_write_json(const ty_case *one, const ty_judgement *judgement, ty_text *out) {
    const ty_exercise_rule *rules = one->assignment->exercise->rules;
    ty_text text = {0};
    ty_json_open(out, "failure", '{');
    ty_case_write_input(one, &text);
    ty_json_string(out, "input", ty_text_string(&text));
    write_unless_empty(out, "field", &judgement->field);
    ty_json_string(out, "expected", judgement->field.length ? judgement->expected.data : NULL);
    write_unless_empty(out, "got", &judgement->got);
    ty_json_string(out, "problem", mistakes[judgement->mistake].name);
    ty_json_string(out, "rule", judgement->rule >= 0 ? rules[judgement->rule].sentence : NULL);
    ty_json_string(out, "advice", advice_for(judgement));
    ty_text_clear(&text);
    ty_failure_explain(one, judgement, &text);
    ty_json_string(out, "explanation", ty_text_string(&text));
    ty_json_close(out, '}');
    out->failed |= text.failed;
    ty_text_free(&text);
}
