/* Pipe networks. Lines run side by side from springs to cisterns, and neighbouring lines
 * share springs and cisterns and are joined by spare pipes. No pipe crosses another, or comes near
 * an element that it doesn't end on. balance.c then evens out the sides. */
#include "tileyard/generate.h"
#include "games/pipes/tools/balance.h"

enum { SMALLEST_SIDE = 9, LARGEST_SIDE = 200, LINES_A_SEAT = 3, BREADTH_A_SEAT = 8 };
enum { MOST_LINES = LINES_A_SEAT * PIPES_MAX_TEAM, LONGEST_LINE = 2 /* pumps */ };
enum { USUAL_CAPACITY = 2, WIDE_CAPACITY = 3, USUAL_PORTS = 4, SPARE_TRIES = 30 };
enum { CLEARANCE_TENTHS = 6, ROUNDS = 20, BASIN_PERCENT = 35 };

typedef struct draft_element {
    enum pipes_kind kind;
    ty_point at;
    int number; /* within its kind, from 1 */
    int pipe_count;
    int in, out;
} draft_element;

typedef struct draft_pipe {
    int ends[2];
    int capacity;
} draft_pipe;

typedef struct network {
    const ty_recipe *recipe;
    ty_rng *rng;
    int length, breadth; /* along and across the lines */
    int team_size;
    bool is_basin;
    draft_element elements[PIPES_MAX_ELEMENTS];
    draft_pipe pipes[PIPES_MAX_PIPES];
    int element_count, pipe_count;
    int kind_counts[PIPES_KINDS];
} network;

/* The lines on one side of the cisterns. */
typedef struct line_group {
    int line_count;
    int top, bottom; /* where the springs and the cisterns stand, along the lines */
} line_group;

/* What each difficulty adds: longer lines and uneven widths. */
static const struct grade {
    int long_line_percent, wide_line_percent;
} grades[TY_HARDEST] = {{0, 0}, {0, 20}, {15, 25}, {35, 30}, {60, 35}};

static const struct grade *grade_of(const network *net) {
    return &grades[net->recipe->difficulty - TY_EASIEST];
}

static int add_element(network *net, enum pipes_kind kind, int along, int across) {
    net->elements[net->element_count] =
        (draft_element){kind, ty_at(along, across), ++net->kind_counts[kind]};
    return net->element_count++;
}

/* Twice the signed area of a triangle: its sign says which side of a-b the point is on. */
static int64_t turn_of(ty_point a, ty_point b, ty_point point) {
    return (int64_t)(b.x - a.x) * (point.y - a.y) - (int64_t)(b.y - a.y) * (point.x - a.x);
}

static bool straddles(ty_point a, ty_point b, ty_point c, ty_point d) {
    return turn_of(a, b, c) * turn_of(a, b, d) < 0;
}

static bool passes_near(ty_point a, ty_point b, ty_point point) {
    const int64_t dx = b.x - a.x, dy = b.y - a.y, length_squared = dx * dx + dy * dy;
    const int64_t along = dx * (point.x - a.x) + dy * (point.y - a.y), side = turn_of(a, b, point);
    return along >= 0 && along <= length_squared &&
           100 * side * side < length_squared * CLEARANCE_TENTHS * CLEARANCE_TENTHS;
}

static bool has_clear_run(const network *net, int from, int to) {
    const ty_point a = net->elements[from].at, b = net->elements[to].at;
    for (int i = 0; i < net->element_count; i++)
        if (i != from && i != to && passes_near(a, b, net->elements[i].at))
            return false;
    for (int i = 0; i < net->pipe_count; i++) {
        const int *ends = net->pipes[i].ends;
        const ty_point c = net->elements[ends[0]].at, d = net->elements[ends[1]].at;
        if ((ends[0] == from && ends[1] == to) || (ends[0] == to && ends[1] == from) ||
            (straddles(a, b, c, d) && straddles(c, d, a, b)))
            return false;
    }
    return true;
}

static int add_pipe(network *net, int from, int to, int capacity) {
    net->elements[from].pipe_count++;
    net->elements[to].pipe_count++;
    net->pipes[net->pipe_count] = (draft_pipe){{from, to}, capacity};
    return net->pipe_count++;
}

/* The middle of one of some equal strips across the lines. */
static int strip_middle(const network *net, int strip, int strips) {
    return (2 * strip + 1) * net->breadth / (2 * strips);
}

/* A place near `usual`, by less than half the `room` between it and its neighbours. */
static int nudged(network *net, int usual, int room, int limit) {
    const int play = abs(room) / 4;
    return ty_clamp(usual + ty_rng_between(net->rng, -play, play), 0, limit - 1);
}

/* Adds a row of springs or cisterns, and returns the first. */
static int add_row(network *net, enum pipes_kind kind, int count, int along) {
    const int first = net->element_count;
    for (int i = 0; i < count; i++)
        add_element(net, kind, along,
                    nudged(net, strip_middle(net, i, count), net->breadth / count, net->breadth));
    return first;
}

static void add_line(network *net, const line_group *group, int line, int spring, int cistern) {
    /* A basin's lines are half as long, and have no room for a second pump. */
    const bool is_long =
        !net->is_basin && ty_rng_percent(net->rng, grade_of(net)->long_line_percent);
    const int pumps = is_long ? LONGEST_LINE : 1;
    const int capacity =
        ty_rng_percent(net->rng, grade_of(net)->wide_line_percent) ? WIDE_CAPACITY : USUAL_CAPACITY;
    const int drop = group->bottom - group->top;
    int from = spring;
    for (int i = 0; i <= pumps; i++) {
        int to = cistern;
        if (i < pumps) {
            const int along = nudged(net, group->top + drop * (i + 1) / (pumps + 1),
                                     drop / (pumps + 1), net->length);
            const int across = nudged(net, strip_middle(net, line, group->line_count),
                                      net->breadth / group->line_count, net->breadth);
            to = add_element(net, PIPES_PUMP, along, across);
        }
        net->elements[from].out = net->elements[to].in = add_pipe(net, from, to, capacity);
        from = to;
    }
}

/* Two or three lines start at each spring. */
static void add_line_group(network *net, line_group group, int first_cistern, int cisterns) {
    const int springs = ty_rng_between(net->rng, (group.line_count + 2) / 3, group.line_count / 2);
    const int first_spring = add_row(net, PIPES_SPRING, springs, group.top);
    for (int line = 0; line < group.line_count; line++)
        add_line(net, &group, line, first_spring + line * springs / group.line_count,
                 first_cistern + line * cisterns / group.line_count);
}

/* A valley has springs at one end and cisterns at the other; a basin has them in the middle. With
 * two a side, a basin's short walks favour the plumbers too much. */
static void add_lines(network *net) {
    const int lines = LINES_A_SEAT * net->team_size, far = net->length - 1;
    net->is_basin = net->team_size > PIPES_MIN_TEAM && net->length > net->breadth &&
                    ty_rng_percent(net->rng, BASIN_PERCENT);
    if (net->is_basin) {
        const int cisterns = net->team_size, middle = far / 2;
        const int first = add_row(net, PIPES_CISTERN, cisterns, middle);
        add_line_group(net, (line_group){lines / 2, 0, middle}, first, cisterns);
        add_line_group(net, (line_group){lines - lines / 2, far, middle}, first, cisterns);
        return;
    }
    const int cisterns = ty_rng_between(net->rng, lines / 3, lines / 2);
    const int first = add_row(net, PIPES_CISTERN, cisterns, far);
    add_line_group(net, (line_group){lines, 0, far}, first, cisterns);
}

/* Gives every element the lowest index of those that it is joined to. */
static void label_parts(const network *net, int *parts) {
    for (int i = 0; i < net->element_count; i++)
        parts[i] = i;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < net->pipe_count; i++) {
            int *a = &parts[net->pipes[i].ends[0]], *b = &parts[net->pipes[i].ends[1]];
            changed |= *a != *b;
            *a = *b = ty_min(*a, *b);
        }
    }
}

static bool may_join(const network *net, int a, int b) {
    return a != b && net->elements[a].kind == PIPES_PUMP && net->elements[b].kind == PIPES_PUMP &&
           net->elements[a].pipe_count < USUAL_PORTS && net->elements[b].pipe_count < USUAL_PORTS &&
           has_clear_run(net, a, b);
}

/* Lays the shortest pipe that joins two parts of the network. False if there is none to lay. */
static bool join_parts(network *net, const int *parts) {
    int from = 0, to = 0, least = INT32_MAX;
    for (int a = 0; a < net->element_count; a++)
        for (int b = 0; b < a; b++) {
            const int gap = ty_distance(net->elements[a].at, net->elements[b].at);
            if (parts[a] != parts[b] && gap < least && may_join(net, a, b)) {
                from = b;
                to = a;
                least = gap;
            }
        }
    if (least < INT32_MAX)
        add_pipe(net, from, to, USUAL_CAPACITY);
    return least < INT32_MAX;
}

static bool connect(network *net) {
    int parts[PIPES_MAX_ELEMENTS];
    do
        label_parts(net, parts);
    while (join_parts(net, parts));
    for (int i = 0; i < net->element_count; i++)
        if (parts[i] != 0)
            return false;
    return true;
}

static void add_spare_pipes(network *net) {
    int wanted = ty_rng_between(net->rng, 1, net->team_size);
    for (int tries = 0; wanted > 0 && tries < SPARE_TRIES; tries++) {
        const int a = ty_rng_below(net->rng, net->element_count);
        const int b = ty_rng_below(net->rng, net->element_count);
        if (ty_distance(net->elements[a].at, net->elements[b].at) <= net->length / 2 &&
            may_join(net, a, b)) {
            add_pipe(net, a, b, USUAL_CAPACITY);
            wanted--;
        }
    }
}

/* Lines are laid without looking, so they are checked afterwards, one pipe after another. */
static bool lines_are_clear(network *net) {
    for (int a = 0; a < net->element_count; a++)
        for (int b = 0; b < a; b++)
            if (ty_same(net->elements[a].at, net->elements[b].at))
                return false;
    const int count = net->pipe_count;
    for (net->pipe_count = 0; net->pipe_count < count; net->pipe_count++)
        if (!has_clear_run(net, net->pipes[net->pipe_count].ends[0],
                           net->pipes[net->pipe_count].ends[1]))
            return false;
    return true;
}

static void write_name(ty_text *out, enum pipes_kind kind, int number) {
    static const char initials[PIPES_KINDS] = {'S', 'P', 'C'};
    ty_text_printf(out, " %c%d", initials[kind], number);
}

static void write_element(const network *net, const draft_element *element, ty_text *out) {
    const bool upright = net->recipe->height > net->recipe->width;
    ty_text_printf(out, "%s:", ty_pipes_kind_names[element->kind]);
    write_name(out, element->kind, element->number);
    ty_text_printf(out, " at %d,%d", upright ? element->at.y : element->at.x,
                   upright ? element->at.x : element->at.y);
    if (element->pipe_count > USUAL_PORTS)
        ty_text_printf(out, " ports %d", element->pipe_count);
    if (element->kind == PIPES_PUMP)
        ty_text_printf(out, " in w%d out w%d", element->in + 1, element->out + 1);
    ty_text_add_char(out, '\n');
}

static void write_team(const network *net, const char *key, enum pipes_kind kind, ty_text *out) {
    ty_text_printf(out, "%s:", key);
    for (int seat = 0; seat < net->team_size; seat++)
        write_name(out, kind, 1 + seat * (net->kind_counts[kind] - 1) / (net->team_size - 1));
    ty_text_add_char(out, '\n');
}

static void write_network(const network *net, ty_text *out) {
    ty_text_printf(out, "rounds: %d\n", ROUNDS);
    for (int kind = 0; kind < PIPES_KINDS; kind++)
        for (int i = 0; i < net->element_count; i++)
            if ((int)net->elements[i].kind == kind)
                write_element(net, &net->elements[i], out);
    for (int i = 0; i < net->pipe_count; i++) {
        ty_text_printf(out, "pipe: w%d", i + 1);
        for (int end = 0; end < 2; end++) {
            const draft_element *element = &net->elements[net->pipes[i].ends[end]];
            write_name(out, element->kind, element->number);
        }
        if (net->pipes[i].capacity != USUAL_CAPACITY)
            ty_text_printf(out, " capacity %d", net->pipes[i].capacity);
        ty_text_add_char(out, '\n');
    }
    write_team(net, "plumbers", PIPES_SPRING, out);
    write_team(net, "saboteurs", PIPES_CISTERN, out);
}

static bool attempt(const ty_recipe *recipe, ty_rng *rng, ty_text *out) {
    network net = {recipe, rng, ty_max(recipe->width, recipe->height),
                   ty_min(recipe->width, recipe->height)};
    net.team_size = ty_clamp(net.breadth / BREADTH_A_SEAT, PIPES_MIN_TEAM, PIPES_MAX_TEAM);
    add_lines(&net);
    if (!lines_are_clear(&net) || !connect(&net))
        return false;
    add_spare_pipes(&net);
    write_network(&net, out);
    ty_level *level = ty_level_parse(recipe->game, ty_text_string(out), out->length, NULL, NULL);
    const int break_percent = level ? ty_pipes_fair_break_percent(pipes_level_of(level)) : -1;
    ty_level_free(level);
    ty_text_printf(out, "break_percent: %d\n", break_percent);
    return break_percent >= 0;
}

const ty_generator ty_pipes_generator = {.width = 17,
                                         .height = 12,
                                         .min_side = SMALLEST_SIDE,
                                         .max_side = LARGEST_SIDE,
                                         .attempt = attempt};
