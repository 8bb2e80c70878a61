/* Reading and rewriting the lines of a network. */
#include "games/pipes/tools/edit.h"
#include "games/pipes/view/view.h"

static void take_name(ty_span *rest, pipes_name name) {
    ty_span_copy(ty_span_word(rest), name, PIPES_NAME_SIZE);
}

static int take_number(ty_span *rest) {
    int64_t number = 0;
    const bool fits =
        ty_span_to_int(ty_span_word(rest), &number) && number > 0 && number <= PIPES_MAX_VOLUME;
    return fits ? (int)number : 0;
}

static pipes_element_line read_element(int entry, int kind, ty_span rest) {
    pipes_element_line element = {entry, kind};
    take_name(&rest, element.name);
    for (ty_span word; (word = ty_span_word(&rest)).length > 0;) {
        if (ty_span_is(word, "at"))
            ty_span_point(&rest, &element.at);
        else if (ty_span_is(word, "ports"))
            element.ports = take_number(&rest);
        else if (ty_span_is(word, "tank"))
            element.tank = take_number(&rest);
        else if (ty_span_is(word, "in") || ty_span_is(word, "out"))
            take_name(&rest, ty_span_is(word, "in") ? element.in : element.out);
    }
    element.at = ty_at(ty_clamp(element.at.x, -PIPES_MAX_POSITION, PIPES_MAX_POSITION),
                       ty_clamp(element.at.y, -PIPES_MAX_POSITION, PIPES_MAX_POSITION));
    return element;
}

static pipes_pipe_line read_pipe(int entry, ty_span rest) {
    pipes_pipe_line pipe = {entry};
    take_name(&rest, pipe.name);
    take_name(&rest, pipe.ends[0]);
    take_name(&rest, pipe.ends[1]);
    if (ty_span_is(ty_span_word(&rest), "capacity"))
        pipe.capacity = take_number(&rest);
    return pipe;
}

static void read_team(const ty_entry *entry, pipes_team_line *team) {
    ty_span parts = ty_span_of(entry ? entry->value : ""), rest;
    team->count = 0;
    while (ty_span_split(&parts, ',', &rest))
        while (ty_span_trim(rest).length > 0 && team->count < PIPES_MAX_TEAM)
            take_name(&rest, team->starts[team->count++]);
}

void ty_pipes_read_lines(const ty_draft *draft, pipes_lines *lines) {
    lines->element_count = lines->pipe_count = 0;
    for (int i = 0; i < draft->sheet.count; i++) {
        const ty_entry *entry = &draft->sheet.entries[i];
        const ty_span key = ty_span_of(entry->key ? entry->key : "");
        const int kind = ty_span_find(key, ty_pipes_kind_names);
        if (kind >= 0 && lines->element_count < PIPES_MAX_ELEMENTS)
            lines->elements[lines->element_count++] =
                read_element(i, kind, ty_span_of(entry->value));
        else if (ty_span_equals(key, "pipe") && lines->pipe_count < PIPES_MAX_PIPES)
            lines->pipes[lines->pipe_count++] = read_pipe(i, ty_span_of(entry->value));
    }
    for (int team = 0; team < PIPES_TEAMS; team++)
        read_team(ty_sheet_find(&draft->sheet, draft->game->teams[team]), &lines->teams[team]);
}

/* A new line goes after the last of its kind, which keeps the file in order. Frees the text. */
static const char *store(ty_draft *draft, int entry, const char *key, ty_text *value) {
    ty_sheet *sheet = &draft->sheet;
    int place = entry == PIPES_NO_LINE ? sheet->count : entry;
    for (int i = 0; entry == PIPES_NO_LINE && i < sheet->count; i++)
        if (sheet->entries[i].key && strcmp(sheet->entries[i].key, key) == 0)
            place = i + 1;
    const bool ok = !value->failed && ty_draft_insert(draft, place, key, ty_text_string(value));
    if (ok && entry != PIPES_NO_LINE)
        ty_sheet_remove(sheet, entry + 1);
    ty_text_free(value);
    return ok ? NULL : ty_no_memory;
}

const char *ty_pipes_store_element(ty_draft *draft, const pipes_element_line *element) {
    ty_text value = {0};
    ty_text_printf(&value, "%s at %d,%d", element->name, element->at.x, element->at.y);
    if (element->ports)
        ty_text_printf(&value, " ports %d", element->ports);
    if (element->tank)
        ty_text_printf(&value, " tank %d", element->tank);
    if (element->in[0])
        ty_text_printf(&value, " in %s", element->in);
    if (element->out[0])
        ty_text_printf(&value, " out %s", element->out);
    return store(draft, element->entry, ty_pipes_kind_names[element->kind], &value);
}

const char *ty_pipes_store_pipe(ty_draft *draft, const pipes_pipe_line *pipe) {
    ty_text value = {0};
    ty_text_printf(&value, "%s %s %s", pipe->name, pipe->ends[0], pipe->ends[1]);
    if (pipe->capacity)
        ty_text_printf(&value, " capacity %d", pipe->capacity);
    return store(draft, pipe->entry, "pipe", &value);
}

const char *ty_pipes_store_team(ty_draft *draft, int team, const pipes_team_line *line) {
    ty_text value = {0};
    for (int i = 0; i < line->count; i++)
        ty_text_printf(&value, "%s ", line->starts[i]);
    const bool ok = !value.failed &&
                    ty_sheet_set(&draft->sheet, draft->game->teams[team], ty_text_string(&value));
    ty_text_free(&value);
    return ok ? NULL : ty_no_memory;
}

int ty_pipes_element_line_at(const pipes_lines *lines, ty_point at) {
    for (int i = lines->element_count - 1; i >= 0; i--)
        if (ty_same(lines->elements[i].at, at))
            return i;
    return -1;
}

int ty_pipes_element_line_named(const pipes_lines *lines, const char *name) {
    for (int i = 0; i < lines->element_count; i++)
        if (pipes_same_name(lines->elements[i].name, name))
            return i;
    return -1;
}

static bool feeds(const pipes_element_line *element, const pipes_pipe_line *pipe) {
    return element->kind == PIPES_SPRING || pipes_same_name(element->out, pipe->name);
}

bool ty_pipes_line_course(const pipes_lines *lines, const pipes_pipe_line *pipe, ty_spot course[2],
                          bool *directed) {
    const int first = ty_pipes_element_line_named(lines, pipe->ends[0]);
    const int second = ty_pipes_element_line_named(lines, pipe->ends[1]);
    if (first < 0)
        return false;
    const bool forwards = feeds(&lines->elements[first], pipe);
    const bool backwards = second >= 0 && feeds(&lines->elements[second], pipe);
    const bool reversed = backwards && !forwards;
    const ty_spot from = ty_spot_of(lines->elements[first].at);
    course[reversed] = from;
    course[!reversed] =
        second >= 0 ? ty_spot_of(lines->elements[second].at) : ty_shifted(from, 1, 1);
    *directed = forwards != backwards;
    return true;
}

int ty_pipes_pipe_line_at(const pipes_lines *lines, ty_point at) {
    float nearest = 0.5F;
    int found = -1;
    for (int i = 0; i < lines->pipe_count; i++) {
        ty_spot course[2];
        bool directed;
        if (!ty_pipes_line_course(lines, &lines->pipes[i], course, &directed))
            continue;
        const pipes_route route = ty_pipes_straight_route(course[0], course[1]);
        const float distance = ty_pipes_distance(&route, ty_spot_of(at));
        if (distance < nearest) {
            nearest = distance;
            found = i;
        }
    }
    return found;
}
