#include "course/exercise/output.h"

#define STATE_WORD "state"

enum { MOST_TRIES_A_LINE = 8 }; /* each reads the rest of the line, which may be megabytes long */

static bool has_field(const ty_exercise *exercise, ty_span text) {
    ty_span name, value;
    while (ty_field_next(&text, &name, &value))
        if (ty_field_find(exercise, name))
            return true;
    return false;
}

/* What must go with the word "state" to make a state line, the strictest first. */
typedef enum strictness { FIELD_COMES_NEXT, FIELD_COMES_LATER, BEGINS_THE_LINE } strictness;

static bool is_state_line(const ty_exercise *exercise, strictness rule, ty_span before,
                          ty_span after) {
    if (rule == BEGINS_THE_LINE)
        return ty_span_trim(before).length == 0;
    ty_span rest = after;
    const ty_span next = ty_span_word(&rest);
    return (rule == FIELD_COMES_LATER || memchr(next.data, '=', next.length)) &&
           has_field(exercise, after);
}

/* Splits a line at the first "state" that makes it a state line. */
static bool split_at_state(const ty_exercise *exercise, strictness rule, ty_span line,
                           ty_span *before, ty_span *after) {
    const size_t size = strlen(STATE_WORD);
    int tries = 0;
    for (size_t at = 0; at + size <= line.length && tries < MOST_TRIES_A_LINE; at++) {
        *before = (ty_span){line.data, at};
        *after = (ty_span){line.data + at + size, line.length - at - size};
        if (memcmp(line.data + at, STATE_WORD, size) != 0 ||
            (after->length > 0 && after->data[0] != ' ' && after->data[0] != '\t'))
            continue;
        if (is_state_line(exercise, rule, *before, *after))
            return true;
        tries++;
    }
    return false;
}

static void add_line(ty_text *text, ty_span line) {
    ty_text_add_bytes(text, line.data, line.length);
    ty_text_add_char(text, '\n');
}

static void sort_lines(ty_output *output, const ty_exercise *exercise, ty_span printed,
                       strictness rule) {
    ty_text_clear(&output->log);
    ty_span line, before, after;
    while (ty_span_split(&printed, '\n', &line)) {
        if (line.length > 0 && line.data[line.length - 1] == '\r')
            line.length--;
        if (split_at_state(exercise, rule, line, &before, &after)) {
            add_line(&output->states, after);
            output->count++;
            line = before;
        }
        if (ty_span_trim(line).length > 0)
            add_line(&output->log, line);
    }
}

/* A log may well speak of "the state of the game", or say "state before: power=3". So a looser rule
 * applies only where the stricter one finds no state line at all. */
void ty_output_read(ty_output *output, const ty_exercise *exercise, ty_span printed) {
    for (int rule = FIELD_COMES_NEXT; output->count == 0 && rule <= BEGINS_THE_LINE; rule++)
        sort_lines(output, exercise, printed, (strictness)rule);
}

void ty_output_free(ty_output *output) {
    ty_text_free(&output->states);
    ty_text_free(&output->log);
}

ty_span ty_line_with_fields(const ty_exercise *exercise, ty_span text) {
    ty_span line;
    while (ty_span_split(&text, '\n', &line))
        if (has_field(exercise, line))
            return ty_span_trim(line);
    return ty_span_of("");
}

static bool same_bytes(ty_span a, ty_span b) {
    return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

bool ty_field_value(ty_span fields, ty_span name, ty_span *value) {
    ty_span other, its_value;
    bool found = false;
    while (ty_field_next(&fields, &other, &its_value)) {
        if (same_bytes(other, name)) {
            *value = its_value;
            found = true;
        }
    }
    return found;
}

int ty_list_count(ty_span list, ty_span item) {
    int count = 0;
    for (ty_span other; ty_span_split(&list, ';', &other);)
        count += same_bytes(other, item);
    return count;
}

bool ty_same_value(ty_span a, ty_span b) {
    if (a.length != b.length)
        return false;
    for (ty_span rest = a, item; ty_span_split(&rest, ';', &item);)
        if (ty_list_count(a, item) != ty_list_count(b, item))
            return false;
    return true;
}
