#include "games/pipes/rules.h"

#include <stdio.h>

/* A line of the file being read: "NAME at X,Y ..." or "NAME END END ...". */
typedef struct reader {
    pipes_level *level;
    ty_span rest;
    int line;
    ty_error *error;
    int lines[PIPES_PLACES];
    ty_span directions[PIPES_MAX_ELEMENTS][2]; /* the pumps' pipes, which may be listed later */
} reader;

static const char *const direction_words[] = {"in", "out"};

static void name_future_things(pipes_level *level, const char *stem, int first_place,
                               int past_last) {
    int number = 0;
    for (int place = first_place; place < past_last; place++) {
        char name[PIPES_NAME_SIZE];
        do
            snprintf(name, sizeof name, "%s%d", stem, ++number);
        while (ty_pipes_find(level, ty_span_of(name)) >= 0);
        memcpy(level->names[place], name, strlen(name) + 1);
    }
}

static int times_due(const ty_level *base, int option) {
    return base->options[option] ? base->options[PIPES_ROUNDS] / base->options[option] : 0;
}

void ty_pipes_lay_out(pipes_level *level, const int team_sizes[2],
                      uint8_t starts[2][PIPES_MAX_TEAM]) {
    static const char *const stems[] = {"plumber", "saboteur"};
    ty_level *base = &level->base;
    for (int i = 0; i < PIPES_MAX_TEAM; i++) {
        for (int team = 0; team < 2; team++) {
            if (i >= team_sizes[team])
                continue;
            level->starts[base->seat_count] = starts[team][i];
            ty_level_add_seat(base, stems[team], i + 1, team);
        }
    }
    int cisterns = 0;
    for (int i = 0; i < level->element_count; i++)
        cisterns += level->elements[i].kind == PIPES_CISTERN;
    const int new_pumps = cisterns * times_due(base, PIPES_PUMP_EVERY);
    const int new_pipes = cisterns * times_due(base, PIPES_PIPE_EVERY) + new_pumps;
    level->element_room = ty_min(level->element_count + new_pumps, PIPES_MAX_ELEMENTS);
    level->pipe_room = ty_min(level->pipe_count + new_pipes, PIPES_MAX_PIPES);
    name_future_things(level, "pump", level->element_count, level->element_room);
    name_future_things(level, "pipe", pipes_place_of(level->pipe_count),
                       pipes_place_of(level->pipe_room));
    const size_t size = sizeof(pipes_state) + (size_t)level->element_room * sizeof(pipes_element) +
                        (size_t)level->pipe_room * sizeof(pipes_pipe);
    base->state_size = (size + 7) / 8 * 8;
}

static bool read_name(reader *r, int place) {
    const ty_span name = ty_span_word(&r->rest);
    if (!ty_pipes_is_name(name))
        return ty_reject(r->error, r->line,
                         "\"%.*s\" can't be a name; use one word of up to %d letters and digits",
                         TY_SPAN(name), PIPES_NAME_SIZE - 1);
    const int other = ty_pipes_find(r->level, name);
    if (other >= 0)
        return ty_reject(
            r->error, ty_max(r->line, r->lines[other]),
            "the name \"%.*s\" is repeated, as on line %d; every pipe and element needs its own",
            TY_SPAN(name), ty_min(r->line, r->lines[other]));
    r->lines[place] = r->line;
    return ty_span_copy(name, r->level->names[place], PIPES_NAME_SIZE);
}

/* A number with the same range as the option that gives its default. */
static bool read_number(reader *r, int option, int16_t *number) {
    int value = 0;
    if (!ty_option_parse(&r->level->base.game->options[option], ty_span_word(&r->rest), &value,
                         r->error))
        return ty_error_on_line(r->error, r->line);
    *number = value;
    return true;
}

enum detail { AT, PORTS, TANK, IN, OUT };

static bool read_detail(reader *r, int index, enum detail detail) {
    pipes_element *element = &r->level->elements[index];
    int16_t ports = 0;
    switch (detail) {
    case AT:
        return (ty_span_point(&r->rest, &element->at) &&
                ty_max(abs(element->at.x), abs(element->at.y)) <= PIPES_MAX_POSITION) ||
               ty_reject(r->error, r->line,
                         "\"at\" needs a position such as 3,1, with numbers up to %d",
                         PIPES_MAX_POSITION);
    case PORTS:
        if (!read_number(r, PIPES_PORTS, &ports))
            return false;
        element->ports = ports;
        return true;
    case TANK:
        return read_number(r, PIPES_TANK, &element->tank);
    default:
        r->directions[index][detail - IN] = ty_span_word(&r->rest);
        return r->directions[index][detail - IN].length > 0 ||
               ty_reject(r->error, r->line, "\"%s\" needs the name of a pipe",
                         direction_words[detail - IN]);
    }
}

static bool read_element(reader *r, int kind) {
    static const char *const pump_words[] = {"at", "ports", "tank", "in", "out", NULL};
    static const char *const other_words[] = {"at", "ports", NULL};
    const char *const *words = kind == PIPES_PUMP ? pump_words : other_words;
    pipes_level *level = r->level;
    if (level->element_count == PIPES_MAX_ELEMENTS)
        return ty_reject(r->error, r->line, "too many springs, pumps and cisterns; the limit is %d",
                         PIPES_MAX_ELEMENTS);
    const int index = level->element_count++;
    level->elements[index] = pipes_new_element(&level->base, kind, ty_at(0, 0));
    if (!read_name(r, index))
        return false;
    bool given[TY_COUNT(pump_words)] = {false};
    while (r->rest.length > 0) {
        const ty_span word = ty_span_word(&r->rest);
        const int detail = ty_span_find(word, words);
        if (detail < 0)
            return ty_reject_unknown(r->error, r->line, "word", word, words);
        if (given[detail])
            return ty_reject(r->error, r->line, "\"%s\" is repeated; give it once", words[detail]);
        given[detail] = true;
        if (!read_detail(r, index, (enum detail)detail))
            return false;
    }
    return given[AT] || ty_reject(r->error, r->line, "%s has no position; write \"%s at 3,1\"",
                                  level->names[index], level->names[index]);
}

static int find_element(const reader *r, ty_span name) {
    const int place = ty_pipes_find(r->level, name);
    if (place >= 0 && place < r->level->element_count)
        return place;
    const char *names[PIPES_MAX_ELEMENTS + 1] = {0};
    for (int i = 0; i < r->level->element_count; i++)
        names[i] = r->level->names[i];
    ty_reject_unknown(r->error, r->line, "spring, pump or cistern", name, names);
    return -1;
}

static bool read_end(reader *r, int pipe, int end) {
    pipes_level *level = r->level;
    const ty_span name = ty_span_word(&r->rest);
    if (name.length == 0 || (end == 0 && ty_span_equals(name, "-")))
        return ty_reject(
            r->error, r->line,
            "a pipe needs two ends, as in \"pipe: NAME FROM TO\"; only the second may be \"-\"");
    if (ty_span_equals(name, "-"))
        return true;
    const int index = find_element(r, name);
    if (index < 0)
        return false;
    pipes_element *element = &level->elements[index];
    if (pipes_joins(&level->pipes[pipe], index))
        return ty_reject_at(r->error, r->line, element->at,
                            "both ends are on %s; a pipe joins two different elements",
                            level->names[index]);
    if (element->pipe_count == element->ports)
        return ty_reject_at(r->error, r->line, element->at,
                            "%s has only %d ports; give it more, or fewer pipes",
                            level->names[index], element->ports);
    level->pipes[pipe].ends[end] = index;
    ty_pipes_plug(element, pipe);
    return true;
}

static bool read_pipe(reader *r) {
    pipes_level *level = r->level;
    if (level->pipe_count == PIPES_MAX_PIPES)
        return ty_reject(r->error, r->line, "too many pipes; the limit is %d", PIPES_MAX_PIPES);
    const int index = level->pipe_count++;
    level->pipes[index] = pipes_new_pipe(level->base.options[PIPES_CAPACITY]);
    if (!read_name(r, pipes_place_of(index)) || !read_end(r, index, 0) || !read_end(r, index, 1))
        return false;
    ty_span extra = r->rest;
    if (ty_span_is(ty_span_word(&r->rest), "capacity")) {
        if (!read_number(r, PIPES_CAPACITY, &level->pipes[index].capacity))
            return false;
        extra = r->rest;
    }
    return extra.length == 0 ||
           ty_reject(r->error, r->line,
                     "can't read \"%.*s\"; only \"capacity N\" may follow a pipe's ends",
                     TY_SPAN(extra));
}

/* Elements first and pipes second, so that the lines may come in any order. */
static bool read_network(reader *r, const ty_sheet *sheet) {
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < sheet->count; i++) {
            const ty_entry *entry = &sheet->entries[i];
            const ty_span key = ty_span_of(entry->key ? entry->key : "");
            const int kind = ty_span_find(key, ty_pipes_kind_names);
            r->rest = ty_span_of(entry->value);
            r->line = entry->line;
            if (pass == 0 ? kind >= 0 && !read_element(r, kind)
                          : ty_span_equals(key, "pipe") && !read_pipe(r))
                return false;
        }
    }
    return true;
}

static bool direct_pump(const reader *r, int index) {
    pipes_level *level = r->level;
    pipes_element *pump = &level->elements[index];
    uint8_t *pipes[2] = {&pump->in, &pump->out};
    for (int i = 0; i < 2; i++) {
        const ty_span name = r->directions[index][i];
        if (name.length == 0 || ty_span_equals(name, "-"))
            continue;
        const int place = ty_pipes_find(level, name);
        if (!pipes_is_pipe(place) || !pipes_joins(&level->pipes[pipes_pipe_at(place)], index))
            return ty_reject_at(r->error, r->lines[index], pump->at,
                                "\"%s %.*s\" must name a pipe attached to %s", direction_words[i],
                                TY_SPAN(name), level->names[index]);
        *pipes[i] = pipes_pipe_at(place);
    }
    return pump->in == PIPES_NONE || pump->in != pump->out ||
           ty_reject_at(r->error, r->lines[index], pump->at,
                        "%s has one pipe as input and output; use two different ones",
                        level->names[index]);
}

static bool check_network(const reader *r, const ty_sheet *sheet) {
    const pipes_level *level = r->level;
    bool has_kind[PIPES_KINDS] = {false};
    for (int i = 0; i < level->element_count; i++) {
        has_kind[level->elements[i].kind] = true;
        if (!direct_pump(r, i))
            return false;
    }
    if (!has_kind[PIPES_SPRING])
        return ty_sheet_missing(sheet, "spring", "S at 0,1", r->error);
    if (!has_kind[PIPES_CISTERN])
        return ty_sheet_missing(sheet, "cistern", "C at 6,1", r->error);
    uint8_t steps[PIPES_PLACES];
    ty_pipes_flood(level->elements, level->pipes, 0, PIPES_NONE, steps);
    for (int i = 0; i < level->element_count; i++)
        if (steps[i] == PIPES_NO_ROUTE)
            return ty_reject_at(
                r->error, r->lines[i], level->elements[i].at,
                "%s is not connected to %s; add a pipe, so that the network is in one piece",
                level->names[i], level->names[0]);
    return true;
}

static bool read_team(reader *r, const ty_sheet *sheet, const char *key, uint8_t *starts,
                      int *size) {
    const ty_entry *entry = ty_sheet_find(sheet, key);
    if (!entry)
        return ty_sheet_missing(sheet, key, "ELEMENT ELEMENT", r->error);
    r->line = entry->line;
    ty_span parts = ty_span_of(entry->value);
    while (ty_span_split(&parts, ',', &r->rest)) {
        for (ty_span name = ty_span_word(&r->rest); name.length > 0;
             name = ty_span_word(&r->rest)) {
            const int element = find_element(r, name);
            if (element < 0)
                return false;
            if (*size < PIPES_MAX_TEAM)
                starts[*size] = element;
            ++*size;
        }
    }
    return (*size >= PIPES_MIN_TEAM && *size <= PIPES_MAX_TEAM) ||
           ty_reject(
               r->error, r->line,
               "%s: found %d; a team has %d to %d, each given by the element that they start on",
               key, *size, PIPES_MIN_TEAM, PIPES_MAX_TEAM);
}

bool ty_pipes_read(ty_level *base, const ty_sheet *sheet, ty_error *error) {
    reader r = {.level = (pipes_level *)base, .error = error};
    uint8_t starts[2][PIPES_MAX_TEAM] = {{0}};
    int sizes[2] = {0, 0};
    if (!read_network(&r, sheet) || !check_network(&r, sheet))
        return false;
    for (int team = 0; team < 2; team++)
        if (!read_team(&r, sheet, base->game->teams[team], starts[team], &sizes[team]))
            return false;
    ty_pipes_lay_out(r.level, sizes, starts);
    return true;
}

static void write_element(const pipes_level *level, int index, ty_text *out) {
    const pipes_element *element = &level->elements[index];
    ty_text_printf(out, "%s: %s at %d,%d", ty_pipes_kind_names[element->kind], level->names[index],
                   element->at.x, element->at.y);
    if (element->ports != level->base.options[PIPES_PORTS])
        ty_text_printf(out, " ports %d", element->ports);
    if (element->kind == PIPES_PUMP && element->tank != level->base.options[PIPES_TANK])
        ty_text_printf(out, " tank %d", element->tank);
    if (element->in != PIPES_NONE)
        ty_text_printf(out, " in %s", level->names[pipes_place_of(element->in)]);
    if (element->out != PIPES_NONE)
        ty_text_printf(out, " out %s", level->names[pipes_place_of(element->out)]);
    ty_text_add_char(out, '\n');
}

void ty_pipes_write(const ty_level *base, ty_text *out) {
    const pipes_level *level = pipes_level_of(base);
    for (int i = 0; i < level->element_count; i++)
        write_element(level, i, out);
    for (int i = 0; i < level->pipe_count; i++) {
        const pipes_pipe *pipe = &level->pipes[i];
        ty_text_printf(out, "pipe: %s", level->names[pipes_place_of(i)]);
        for (int end = 0; end < 2; end++)
            ty_text_printf(out, " %s",
                           pipe->ends[end] == PIPES_NONE ? "-" : level->names[pipe->ends[end]]);
        if (pipe->capacity != base->options[PIPES_CAPACITY])
            ty_text_printf(out, " capacity %d", pipe->capacity);
        ty_text_add_char(out, '\n');
    }
    for (int team = 0; team < 2; team++) {
        ty_text_printf(out, "%s:", base->game->teams[team]);
        for (int seat = 0; seat < base->seat_count; seat++)
            if (base->seats[seat].team == team)
                ty_text_printf(out, " %s", level->names[level->starts[seat]]);
        ty_text_add_char(out, '\n');
    }
}
