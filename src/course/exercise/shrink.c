/* Making a failing case as small as it will go, in its script and in its level. */
/* Each pass proposes smaller cases, and one is kept if the program fails on it too. Most proposals
 * are no fair case at all, and those cost no launch. */
#include "course/exercise/judge.h"

#include "course/exercise/reshape.h"

enum { MOST_REMEMBERED = 512, COST_OF_STOPPING = 75, SLIDING_LINES = 4, WHOLE_ENTRY = -1 };

typedef struct shrinker {
    ty_case *best;
    ty_judgement *judgement;
    const ty_tested_program *program;
    int launches_left, improvements;
    uint64_t tried[MOST_REMEMBERED]; /* hashes of inputs */
    int tried_count;
    ty_error *error;
    bool failed; /* the machine did */
} shrinker;

static bool is_spent(const shrinker *s) { return s->failed || s->launches_left <= 0; }

/* True if the program goes wrong on the case. */
static bool fails_on(shrinker *s, const ty_case *one, ty_judgement *judgement) {
    s->failed = s->failed || !ty_case_run(one, s->program, judgement, s->error);
    s->launches_left -= ty_had_to_be_stopped(judgement->mistake) ? COST_OF_STOPPING : 1;
    return !s->failed && judgement->mistake != TY_NO_MISTAKE;
}

static void swap_in(shrinker *s, ty_case *one, ty_judgement *judgement) {
    const ty_case old_case = *s->best;
    const ty_judgement old_judgement = *s->judgement;
    *s->best = *one;
    *s->judgement = *judgement;
    *one = old_case;
    *judgement = old_judgement;
    s->improvements++;
}

static bool keep_start(shrinker *s, int length) {
    ty_case start = {0};
    ty_judgement judgement = {0};
    const bool kept = ty_case_copy(&start, s->best, length) && fails_on(s, &start, &judgement);
    if (kept)
        swap_in(s, &start, &judgement);
    ty_case_free(&start);
    ty_judgement_free(&judgement);
    return kept;
}

/* Drops the lines after the one at fault. A crash may have taken right answers with it, unflushed,
 * so if the program gets through the suspect line, the real one is found by halving. */
static void cut_after_fault(shrinker *s) {
    int passes = 0; /* the longest start that is known to pass */
    while (!s->failed && ty_max(passes, s->judgement->line) + 1 < s->best->length) {
        const int length =
            s->judgement->line >= passes ? s->judgement->line + 1 : (passes + s->best->length) / 2;
        if (!keep_start(s, length))
            passes = length;
    }
    ty_blame_last_line(s->best, s->judgement);
}

static bool is_new(shrinker *s, const ty_case *one) {
    ty_text input = {0};
    ty_case_write_input(one, &input);
    const uint64_t hash = ty_hash_bytes(0, input.data, input.length);
    ty_text_free(&input);
    for (int i = 0; i < s->tried_count; i++)
        if (s->tried[i] == hash)
            return false;
    if (s->tried_count < MOST_REMEMBERED)
        s->tried[s->tried_count++] = hash;
    return true;
}

/* Squeezing a case can bring a more special rule onto its last line, which would take the blame. */
static bool is_no_worse(const ty_judgement *smaller, const ty_judgement *best) {
    if (smaller->mistake == TY_WRONG_VALUE && best->mistake == TY_WRONG_VALUE)
        return smaller->rule <= best->rule;
    return !ty_had_to_be_stopped(smaller->mistake) || ty_had_to_be_stopped(best->mistake);
}

typedef enum outcome { REFUSED, PASSED_OVER, KEPT } outcome;

/* Tries a level, which it frees, with as much of a script as may be sent on it. */
static outcome propose(shrinker *s, ty_sheet *sheet, ty_span script) {
    ty_case one = {0};
    ty_judgement judgement = {0};
    outcome result = REFUSED;
    if (!is_spent(s) && ty_case_begin(&one, s->best->assignment, s->best->stage, sheet)) {
        ty_case_add_lines(&one, script, '\n');
        const bool fails = one.length > 0 && is_new(s, &one) && fails_on(s, &one, &judgement);
        result = fails && is_no_worse(&judgement, s->judgement) ? KEPT : PASSED_OVER;
    }
    if (result == KEPT) {
        swap_in(s, &one, &judgement);
        cut_after_fault(s);
    }
    ty_case_free(&one);
    ty_judgement_free(&judgement);
    ty_sheet_free(sheet);
    return result;
}

static ty_sheet present_level(const shrinker *s) {
    ty_sheet sheet = {0};
    ty_case_sheet(s->best, &sheet);
    return sheet;
}

static outcome propose_level(shrinker *s, ty_sheet *sheet) {
    return propose(s, sheet, ty_span_of_text(&s->best->script));
}

/* ---- The script. */

static bool drop_from_script(shrinker *s, const char *from, const char *to) {
    ty_text script = {0};
    ty_text_add_bytes(&script, s->best->script.data, (size_t)(from - s->best->script.data));
    ty_text_add(&script, to);
    ty_sheet sheet = present_level(s);
    const bool kept = propose(s, &sheet, ty_span_of_text(&script)) == KEPT;
    ty_text_free(&script);
    return kept;
}

/* Long runs of lines first. Short ones are tried at every place, since a step there and one back
 * can only go together. */
static void drop_lines(shrinker *s) {
    for (int size = s->best->length - 1; size > 0 && !is_spent(s);
         size = size > SLIDING_LINES ? ty_max(size / 2, SLIDING_LINES) : size - 1) {
        for (int first = 0; first + size < s->best->length && !is_spent(s);)
            if (!drop_from_script(s, ty_line_at(&s->best->script, first).data,
                                  ty_line_at(&s->best->script, first + size).data))
                first += size > SLIDING_LINES ? size : 1;
    }
}

/* Drops one order of a line, or with ';' one pick of an order. */
static void drop_parts(shrinker *s, char separator) {
    for (size_t at = 0; at < s->best->script.length && !is_spent(s); at++) {
        const char *script = s->best->script.data, *mark = script + at, *start = mark;
        if (*mark != separator)
            continue;
        const char *end = mark + 1 + strcspn(mark + 1, separator == '|' ? "|\n" : ";|\n");
        while (start > script && !strchr(separator == '|' ? "|\n" : ";|\n", start[-1]))
            start--;
        const bool is_first = start == script || start[-1] != separator;
        if (separator == ';') { /* the seat's name stays */
            start += strspn(start, " ");
            start += strcspn(start, " ");
            end -= *end == '|';
        }
        if (drop_from_script(s, mark, end) || (is_first && drop_from_script(s, start, mark + 1)))
            at = 0;
    }
}

/* ---- The level. */

static bool cut_map(shrinker *s, bool is_column, ty_axis_change cut) {
    const ty_reshaping how = is_column ? (ty_reshaping){.x = cut} : (ty_reshaping){.y = cut};
    ty_sheet sheet = present_level(s);
    ty_text script = {0};
    const bool kept = ty_reshape(how, &sheet, ty_span_of_text(&s->best->script), &script) &&
                      propose(s, &sheet, ty_span_of_text(&script)) == KEPT;
    ty_sheet_free(&sheet);
    ty_text_free(&script);
    return kept;
}

static void drop_rows(shrinker *s, bool is_column) {
    const ty_grid *map = &s->best->level->map;
    for (int size = ty_max(1, (is_column ? map->width : map->height) / 2); size > 0; size /= 2) {
        for (int at = 0; !is_spent(s);) {
            map = &s->best->level->map;
            const int side = is_column ? map->width : map->height;
            if (at + size > side || size == side)
                break;
            if (!cut_map(s, is_column, (ty_axis_change){at, size}))
                at += size;
        }
    }
}

/* Every tile of a kind at once, and then one by one. */
static void clear_tiles(shrinker *s) {
    const char *tiles = s->best->level->game->tiles,
               plain = s->best->assignment->exercise->plain_tile;
    for (const char *kind = tiles; plain && *kind; kind++) {
        ty_sheet sheet = present_level(s);
        for (int i = 0; i < ty_grid_area(&sheet.map); i++)
            if (sheet.map.tiles[i] == *kind)
                sheet.map.tiles[i] = plain;
        propose_level(s, &sheet);
    }
    for (int i = 0; plain && i < ty_grid_area(&s->best->level->map) && !is_spent(s); i++) {
        ty_sheet sheet = present_level(s);
        sheet.map.tiles[i] = plain;
        propose_level(s, &sheet);
    }
}

/* Takes `count` words out of an entry, from the one numbered `first`, or else the WHOLE_ENTRY.
 * False if it hasn't that many, or would be left with none. */
static bool drop_words(ty_sheet *sheet, int entry, int first, int count) {
    if (entry >= sheet->count)
        return false;
    if (count == WHOLE_ENTRY) {
        ty_sheet_remove(sheet, entry);
        return true;
    }
    char *value = sheet->entries[entry].value;
    ty_span rest = ty_span_of(value);
    for (int i = 0; i < first; i++)
        ty_span_word(&rest);
    char *start = value + (rest.data - value);
    for (int i = 0; i < count; i++)
        if (ty_span_word(&rest).length == 0)
            return false;
    memmove(start, rest.data, rest.length + 1);
    return value[0] != '\0';
}

/* Some things only go in pairs, as a player from each team, or a pump with its pipe. */
static outcome drop_with_partner(shrinker *s, int entry, int first, int count) {
    for (int partner = entry + 1; !is_spent(s); partner++) {
        ty_sheet sheet = present_level(s);
        const bool is_past_end = partner >= sheet.count;
        const bool kept = drop_words(&sheet, partner, first, count) &&
                          drop_words(&sheet, entry, first, count) &&
                          propose_level(s, &sheet) == KEPT;
        ty_sheet_free(&sheet);
        if (kept || is_past_end)
            return kept ? KEPT : PASSED_OVER;
    }
    return PASSED_OVER;
}

/* Without its line, an option has its usual value. */
static void drop_from_entries(shrinker *s, int count) {
    int entry = 0, first = 0;
    while (!is_spent(s)) {
        ty_sheet sheet = present_level(s);
        const bool is_past_end = entry >= sheet.count,
                   has_words = drop_words(&sheet, entry, first, count);
        outcome result = has_words ? propose_level(s, &sheet) : PASSED_OVER;
        ty_sheet_free(&sheet);
        if (is_past_end)
            return;
        if (result == REFUSED)
            result = drop_with_partner(s, entry, first, count);
        if (result == KEPT)
            continue;
        first = has_words && count != WHOLE_ENTRY ? first + 1 : 0;
        entry += first == 0;
    }
}

bool ty_shrink(ty_case *one, ty_judgement *judgement, const ty_tested_program *program,
               int launches, ty_error *error) {
    if (ty_case_stage(one)->request)
        return true; /* its answers are random, so a smaller case would prove nothing */
    shrinker s = {one, judgement, program, launches, .error = error};
    cut_after_fault(&s);
    for (int before = -1; before != s.improvements && !is_spent(&s);) {
        before = s.improvements;
        is_new(&s, one);
        drop_lines(&s);
        drop_parts(&s, '|');
        drop_parts(&s, ';');
        drop_rows(&s, false);
        drop_rows(&s, true);
        drop_from_entries(&s, WHOLE_ENTRY);
        drop_from_entries(&s, 1);
        drop_from_entries(&s, 2);
        clear_tiles(&s);
    }
    return !s.failed;
}
