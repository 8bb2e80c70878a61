/* Drawing a pipe network: the tools, and what each does to the level's lines. */
#include "games/pipes/tools/edit.h"

#include <stdio.h>

enum { LEAST_WIDTH = 13, LEAST_HEIGHT = 9, MARGIN = 2 };

static const char blank[] = "spring: S1 at 1,4\n"
                            "pump: P1 at 6,2 in w1 out w3\n"
                            "pump: P2 at 6,6 in w2 out w4\n"
                            "cistern: C1 at 10,4\n"
                            "pipe: w1 S1 P1\n"
                            "pipe: w2 S1 P2\n"
                            "pipe: w3 P1 C1\n"
                            "pipe: w4 P2 C1\n"
                            "plumbers: S1 S1\n"
                            "saboteurs: C1 C1\n";

static const ty_tool tools[] = {
    [PIPES_SPRING] = {"Spring", "Fills all its pipes.", TY_TOOL_PLACE, .sprite = "pipes/spring",
                      .token = {"S ", "S ", {TY_INK_BLACK, TY_INK_CYAN}}},
    [PIPES_PUMP] = {"Pump", "Moves water from its input to its output.", TY_TOOL_PLACE,
                    .sprite = "pipes/pump", .token = {"P ", "P ", {TY_INK_BLACK, TY_INK_YELLOW}}},
    [PIPES_CISTERN] = {"Cistern", "Where the plumbers score.", TY_TOOL_PLACE,
                       .sprite = "pipes/cistern",
                       .token = {"C ", "C ", {TY_INK_BLACK, TY_INK_GREEN}}},
    [PIPES_PIPE_TOOL] =
        {"Pipe", "Join two things, the way the water should run. Join them again to part them.",
         TY_TOOL_LINK, .sprite = "icons/pipe", .token = {"──", "--"}},
    [PIPES_PLUMBER_TOOL] = {"Plumber", "Starts on a spring, pump or cistern.", TY_TOOL_PLACE,
                            .sprite = "pipes/plumber",
                            .token = {"@", "@", {TY_INK_WHITE, TY_INK_RED, .bold = true}}},
    [PIPES_SABOTEUR_TOOL] = {"Saboteur", "Starts on a spring, pump or cistern.", TY_TOOL_PLACE,
                             .sprite = "pipes/saboteur",
                             .token = {"&", "&", {TY_INK_WHITE, TY_INK_BLUE, .bold = true}}},
    [PIPES_MOVE_TOOL] = {"Move", "Take something to another square, pipes and all.", TY_TOOL_LINK,
                         .sprite = "icons/move", .token = {"↔ ", "<>"}},
    [PIPES_DETAILS_TOOL] = {"Details", "Ports, tank, input, output and capacities.",
                            TY_TOOL_INSPECT, .sprite = "icons/settings", .token = {"… ", ".."}},
    {0}};

static const char no_element[] = "There is no spring, pump or cistern there";
static const char occupied[] = "Something is there already";

static void find_bounds(const pipes_lines *lines, ty_point *low, ty_point *high) {
    *low = *high = lines->element_count > 0 ? lines->elements[0].at : ty_at(0, 0);
    for (int i = 0; i < lines->element_count; i++) {
        const ty_point at = lines->elements[i].at;
        *low = ty_at(ty_min(low->x, at.x), ty_min(low->y, at.y));
        *high = ty_at(ty_max(high->x, at.x), ty_max(high->y, at.y));
    }
}

/* Positions only place things on the screen, so a network may be shifted onto the canvas. */
static const char *tidy(ty_draft *draft) {
    pipes_lines lines;
    ty_point low, high;
    ty_pipes_read_lines(draft, &lines);
    find_bounds(&lines, &low, &high);
    for (int i = 0; i < lines.element_count && (low.x < 0 || low.y < 0); i++) {
        ty_point *at = &lines.elements[i].at;
        *at = ty_at(at->x - ty_min(low.x, 0), at->y - ty_min(low.y, 0));
        if (ty_pipes_store_element(draft, &lines.elements[i]))
            return ty_no_memory;
    }
    return NULL;
}

/* There is always room to the right and below, so the canvas grows with the network. */
static ty_point size(const ty_draft *draft) {
    pipes_lines lines;
    ty_point low, high;
    ty_pipes_read_lines(draft, &lines);
    find_bounds(&lines, &low, &high);
    return ty_at(ty_clamp(high.x + 1 + MARGIN, LEAST_WIDTH, PIPES_MAX_POSITION + 1),
                 ty_clamp(high.y + 1 + MARGIN, LEAST_HEIGHT, PIPES_MAX_POSITION + 1));
}

static void find_free_name(const pipes_lines *lines, const char *stem, pipes_name name) {
    bool taken = true;
    for (int number = 1; taken; number++) {
        snprintf(name, PIPES_NAME_SIZE, "%s%d", stem, number);
        taken = ty_pipes_element_line_named(lines, name) >= 0;
        for (int i = 0; i < lines->pipe_count; i++)
            taken |= pipes_same_name(lines->pipes[i].name, name);
    }
}

static const char *add_element(ty_draft *draft, const pipes_lines *lines, int kind, ty_point at) {
    if (ty_pipes_element_line_at(lines, at) >= 0)
        return occupied;
    if (lines->element_count == PIPES_MAX_ELEMENTS)
        return "The network has as many springs, pumps and cisterns as it can hold";
    pipes_element_line element = {PIPES_NO_LINE, kind, .at = at};
    find_free_name(lines, (const char[]){tools[kind].name[0], '\0'}, element.name);
    return ty_pipes_store_element(draft, &element);
}

static const char *remove_pipe(ty_draft *draft, pipes_lines *lines, int index) {
    const pipes_pipe_line *pipe = &lines->pipes[index];
    for (int i = 0; i < lines->element_count; i++) {
        pipes_element_line *pump = &lines->elements[i];
        char *side = pipes_same_name(pump->in, pipe->name) ? pump->in : pump->out;
        if (!pipes_same_name(side, pipe->name))
            continue;
        side[0] = '\0';
        if (ty_pipes_store_element(draft, pump))
            return ty_no_memory;
    }
    ty_sheet_remove(&draft->sheet, pipe->entry);
    ty_pipes_read_lines(draft, lines);
    return NULL;
}

static int count_pipes(const pipes_lines *lines, const pipes_element_line *element) {
    int count = 0;
    for (int i = 0; i < lines->pipe_count; i++)
        count += pipes_line_joins(&lines->pipes[i], element->name);
    return count;
}

/* A pump that has no input or output yet takes the new pipe as one, and gains a port if need be. */
static const char *join(ty_draft *draft, pipes_lines *lines, pipes_element_line *ends[2]) {
    for (int i = 0; i < lines->pipe_count; i++)
        if (pipes_line_joins(&lines->pipes[i], ends[0]->name) &&
            pipes_line_joins(&lines->pipes[i], ends[1]->name))
            return remove_pipe(draft, lines, i);
    if (lines->pipe_count == PIPES_MAX_PIPES)
        return "The network has as many pipes as it can hold";
    if (ty_max(count_pipes(lines, ends[0]), count_pipes(lines, ends[1])) >= PIPES_MAX_PORTS)
        return "There is no port left for another pipe";
    pipes_pipe_line pipe = {PIPES_NO_LINE};
    find_free_name(lines, "w", pipe.name);
    for (int end = 0; end < 2; end++) {
        pipes_element_line *element = ends[end];
        const int needed = count_pipes(lines, element) + 1;
        char *side = end == 0 ? element->out : element->in;
        if (needed > (element->ports ? element->ports : ty_draft_option(draft, PIPES_PORTS)))
            element->ports = needed;
        if (element->kind == PIPES_PUMP && (!side[0] || pipes_same_name(side, "-")))
            memcpy(side, pipe.name, sizeof pipe.name);
        memcpy(pipe.ends[end], element->name, sizeof element->name);
        if (ty_pipes_store_element(draft, element))
            return ty_no_memory;
    }
    return ty_pipes_store_pipe(draft, &pipe);
}

static void drop_member(pipes_team_line *team, int index) {
    team->count--;
    memmove(team->starts[index], team->starts + index + 1,
            (size_t)(team->count - index) * sizeof(pipes_name));
}

static const char *add_member(ty_draft *draft, pipes_lines *lines, int side,
                              const pipes_name start) {
    pipes_team_line *team = &lines->teams[side];
    if (team->count == PIPES_MAX_TEAM)
        drop_member(team, 0);
    memcpy(team->starts[team->count++], start, sizeof(pipes_name));
    return ty_pipes_store_team(draft, side, team);
}

static const char *use(ty_draft *draft, const ty_tool *tool, ty_point from, ty_point to) {
    const int which = (int)(tool - tools);
    pipes_lines lines;
    ty_pipes_read_lines(draft, &lines);
    if (which < PIPES_KINDS)
        return add_element(draft, &lines, which, to);
    const int first = ty_pipes_element_line_at(&lines, from),
              second = ty_pipes_element_line_at(&lines, to);
    if (first < 0)
        return no_element;
    if (tool->kind == TY_TOOL_LINK && ty_same(from, to))
        return NULL;
    pipes_element_line *element = &lines.elements[first];
    switch (which) {
    case PIPES_PIPE_TOOL:
        if (second < 0)
            return "A pipe ends on another spring, pump or cistern";
        return join(draft, &lines, (pipes_element_line *[]){element, &lines.elements[second]});
    case PIPES_MOVE_TOOL:
        element->at = to;
        return second >= 0 ? occupied : ty_pipes_store_element(draft, element);
    case PIPES_PLUMBER_TOOL:
    case PIPES_SABOTEUR_TOOL:
        return add_member(draft, &lines, which - PIPES_PLUMBER_TOOL, element->name);
    default:
        return NULL;
    }
}

/* Whoever stands there goes first, one at a time, and then the element with its pipes. */
static const char *erase(ty_draft *draft, ty_point at) {
    pipes_lines lines;
    ty_pipes_read_lines(draft, &lines);
    const int index = ty_pipes_element_line_at(&lines, at),
              pipe = ty_pipes_pipe_line_at(&lines, at);
    if (index < 0)
        return pipe < 0 ? NULL : remove_pipe(draft, &lines, pipe);
    const pipes_element_line *element = &lines.elements[index];
    for (int side = 0; side < PIPES_TEAMS; side++)
        for (int i = lines.teams[side].count - 1; i >= 0; i--)
            if (pipes_same_name(lines.teams[side].starts[i], element->name)) {
                drop_member(&lines.teams[side], i);
                return ty_pipes_store_team(draft, side, &lines.teams[side]);
            }
    for (int i = lines.pipe_count - 1; i >= 0; i--)
        if (pipes_line_joins(&lines.pipes[i], element->name) && remove_pipe(draft, &lines, i))
            return ty_no_memory;
    ty_sheet_remove(&draft->sheet, element->entry);
    return NULL;
}

static const char *mirror(ty_draft *draft, ty_mirror how) {
    pipes_lines lines;
    ty_point low, high;
    ty_pipes_read_lines(draft, &lines);
    find_bounds(&lines, &low, &high);
    for (int i = 0; i < lines.element_count; i++) {
        ty_point *at = &lines.elements[i].at;
        *at = how == TY_FLIP_ACROSS ? ty_at(low.x + high.x - at->x, at->y)
                                    : ty_at(at->x, low.y + high.y - at->y);
        if (ty_pipes_store_element(draft, &lines.elements[i]))
            return ty_no_memory;
    }
    return NULL;
}

static const ty_tool *missing(const ty_draft *draft) {
    pipes_lines lines;
    ty_pipes_read_lines(draft, &lines);
    for (int kind = 0; kind < PIPES_KINDS; kind++)
        if (kind != PIPES_PUMP && !ty_sheet_find(&draft->sheet, ty_pipes_kind_names[kind]))
            return &tools[kind];
    for (int side = 0; side < PIPES_TEAMS; side++)
        if (lines.teams[side].count < PIPES_MIN_TEAM)
            return &tools[PIPES_PLUMBER_TOOL + side];
    return NULL;
}

static const ty_editor_grid network_grid = {.tidy = tidy,
                                            .size = size,
                                            .use = use,
                                            .erase = erase,
                                            .mirror = mirror,
                                            .mirror_count = TY_FLIP_DOWN + 1,
                                            .missing = missing,
                                            .draw = ty_pipes_draw_draft,
                                            .describe = ty_pipes_describe_draft,
                                            .details = ty_pipes_draft_details,
                                            .adjust = ty_pipes_adjust_draft};

const ty_editing ty_pipes_editing = {blank, tools, &network_grid, .cell_width = 4};
