#include "course/report/class_notes.h"

#include <limits.h>
#include <stdio.h>

#include "course/report/html.h"
#include "course/store/submissions.h"
#include "tileyard/json.h"

enum { MOST_SET_ASIDE_PRINTED = 20 };

static const struct {
    const char *key, *title;
} remark_names[TY_REMARK_KINDS] = {
    [TY_HANDED_IN_NOTHING] = {"no_submission", "Handed in no program"},
    [TY_MATCHES_NOBODY] = {"unmatched", "Submissions that match nobody on the roster"},
    [TY_NOT_MARKED] = {"unmarked", "Left without a mark"},
    [TY_HANDED_IN_LATE] = {"late", "Late, according to the roster"},
    [TY_SHARES_A_MARK] = {"shared", "Given the mark of someone in their team"},
};
static const char set_aside_title[] = "Set aside, with no mark";

/* A line "NAME\tID\tREASON", or "FILE\tREASON". */
typedef struct note {
    ty_span name, id, reason;
} note;

static bool next_note(ty_span *list, note *one) {
    *one = (note){.id = {""}};
    if (!ty_span_split(list, '\n', &one->reason) || one->reason.length == 0)
        return false;
    ty_span_split(&one->reason, '\t', &one->name);
    if (one->reason.length > 0 && memchr(one->reason.data, '\t', one->reason.length))
        ty_span_split(&one->reason, '\t', &one->id);
    return true;
}

static ty_span lines_of(const ty_text *list) { return ty_span_of(ty_text_string(list)); }

static void add_note(note one, ty_text *out) {
    ty_text_add_bytes(out, one.name.data, one.name.length);
    if (one.id.length > 0)
        ty_text_printf(out, " (%.*s)", (int)one.id.length, one.id.data);
    if (one.reason.length > 0)
        ty_text_printf(out, ": %.*s", (int)one.reason.length, one.reason.data);
}

static void add_text_list(const char *title, const ty_text *list, int most, ty_text *out) {
    int count = 0;
    note one;
    for (ty_span rest = lines_of(list); next_note(&rest, &one); count++) {
        if (count == 0)
            ty_text_printf(out, "\n%s:\n", title);
        if (count >= most)
            continue;
        ty_text_add(out, "  ");
        add_note(one, out);
        ty_text_add_char(out, '\n');
    }
    if (count > most)
        ty_text_printf(out, "  and %d more, which --json and --report list\n", count - most);
}

static void add_roster_summary(const ty_gradebook *book, ty_text *out) {
    const ty_roster *roster = book->roster;
    ty_text_printf(out, "On the roster, %d of %d students have a mark out of %g in the column \"",
                   book->filled, roster->student_count, roster->full_mark);
    ty_text_add_printable(out, ty_text_string(&roster->mark_heading));
    ty_text_add(out, "\".");
    if (roster->is_from_site && roster->header > 0)
        ty_text_add(out, " Delete the title above its headings before you upload it.");
}

void ty_class_notes_write_text(ty_database *store, const ty_gradebook *book, ty_text *out) {
    ty_text list = {0};
    ty_stored_set_aside(store, &list);
    add_text_list(set_aside_title, &list, MOST_SET_ASIDE_PRINTED, out);
    ty_text_free(&list);
    if (!book)
        return;
    ty_text_add_char(out, '\n');
    add_roster_summary(book, out);
    ty_text_add_char(out, '\n');
    for (int kind = 0; kind < TY_REMARK_KINDS; kind++)
        add_text_list(remark_names[kind].title, &book->remarks[kind], INT_MAX, out);
}

static void add_json_list(const char *key, const char *name_key, const ty_text *list,
                          ty_text *out) {
    note one;
    ty_json_open(out, key, '[');
    for (ty_span rest = lines_of(list); next_note(&rest, &one);) {
        ty_json_open(out, NULL, '{');
        ty_json_span(out, name_key, one.name);
        if (one.id.length > 0)
            ty_json_span(out, "id", one.id);
        if (one.reason.length > 0)
            ty_json_span(out, "reason", one.reason);
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
}

void ty_class_notes_write_json(ty_database *store, const ty_gradebook *book, ty_text *out) {
    ty_text list = {0};
    ty_stored_set_aside(store, &list);
    add_json_list("set_aside", "file", &list, out);
    ty_text_free(&list);
    if (!book)
        return;
    char full_mark[32];
    snprintf(full_mark, sizeof full_mark, "%g", book->roster->full_mark);
    ty_json_open(out, "roster", '{');
    ty_json_string(out, "column", ty_text_string(&book->roster->mark_heading));
    ty_json_raw(out, "out_of", full_mark);
    ty_json_int(out, "filled", book->filled);
    for (int kind = 0; kind < TY_REMARK_KINDS; kind++)
        add_json_list(remark_names[kind].key, "name", &book->remarks[kind], out);
    ty_json_close(out, '}');
}

static void add_html_list(const char *title, const ty_text *list, ty_text *out) {
    if (list->length == 0)
        return;
    ty_text line = {0};
    note one;
    ty_html(out, "<h2>$t</h2>\n<ul>\n", title);
    for (ty_span rest = lines_of(list); next_note(&rest, &one); ty_text_clear(&line)) {
        add_note(one, &line);
        ty_html(out, "<li><bdi>$t</bdi>\n", ty_text_string(&line));
    }
    ty_text_add(out, "</ul>\n");
    ty_text_free(&line);
}

void ty_class_notes_write_html(ty_database *store, const ty_gradebook *book, ty_text *out) {
    ty_text text = {0};
    if (book) {
        add_roster_summary(book, &text);
        ty_html(out, "<p>$t</p>\n", ty_text_string(&text));
        ty_text_clear(&text);
    }
    for (int kind = 0; book && kind < TY_REMARK_KINDS; kind++)
        add_html_list(remark_names[kind].title, &book->remarks[kind], out);
    ty_stored_set_aside(store, &text);
    add_html_list(set_aside_title, &text, out);
    ty_text_free(&text);
}
