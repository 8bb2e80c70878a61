/* The network in a terminal. It uses the window's diagram, on a sheet where a row is two units
 * high.
 */
#include <math.h>
#include <stdio.h>

#include "games/pipes/view/view.h"

enum {
    ROW_UNITS = 2,
    RADIUS = 2,
    PERSON_WIDTH = 2,
    LONGEST_NAME = 7,
    LEAST_COLUMNS = 36,
    LEAST_ROWS = 14
};
/* For placing words: each cell of others that they hide or touch, and being off their own pipe. */
enum { HIDING_COST = 8, TOUCHING_COST = 1, ASIDE_COST = 3 };

typedef struct choice {
    ty_point at;
    int cost;
} choice;

typedef struct sheet {
    const ty_frame *frame;
    ty_scene *scene;
    ty_box box;    /* what shows */
    ty_spot shift; /* from the diagram to the cells, once rows are halved */
    int chosen;    /* the place that the menu's choice leads to, or -1 */
    pipes_diagram diagram;
    int taken_count;
    ty_box taken[PIPES_PLACES + 2 * PIPES_MAX_TEAM]; /* by names and people */
} sheet;

/* A place's words, and their colour. */
typedef struct tag {
    char text[32];
    ty_ink ink;
} tag;

ty_point ty_pipes_network_size(const ty_frame *frame) {
    const float side = sqrtf(pipes_level_of(frame->level)->element_count);
    return ty_at(ty_max(LEAST_COLUMNS, (int)(side * 13)), ty_max(LEAST_ROWS, (int)(side * 4.5F)));
}

static ty_point cell_of(const sheet *on, ty_spot at) {
    return ty_at((int)floorf(at.x + on->shift.x), (int)floorf(at.y / ROW_UNITS + on->shift.y));
}

static void put(const sheet *on, ty_point at, uint32_t glyph, char fallback, ty_pen pen) {
    if (ty_box_holds(on->box, at.x, at.y))
        ty_cells_put(on->scene, at.x, at.y, glyph, fallback, pen);
}

/* The cells for a text about a cell, nudged to stay whole; none if that cell is out of sight. */
static ty_box cells_about(const sheet *on, ty_point at, int width) {
    if (!ty_box_holds(on->box, at.x, at.y))
        return (ty_box){0};
    const int right = (int)(on->box.x + on->box.width);
    const int x = ty_max((int)on->box.x, ty_min(at.x - width / 2, right - width));
    return ty_overlap((ty_box){(float)x, at.y, (float)width, 1}, on->box);
}

static float clash(const sheet *on, ty_box cells) {
    float total = 0;
    for (int i = 0; i < on->taken_count; i++)
        if (on->taken[i].y == cells.y)
            total += HIDING_COST * ty_overlap(cells, on->taken[i]).width +
                     TOUCHING_COST * ty_overlap(ty_inset(cells, -1, 0), on->taken[i]).width;
    return total;
}

/* Takes the cells about the choice that costs least; none if the first is out of sight. */
static ty_box take_room(sheet *on, const choice *choices, int count, int width) {
    ty_box best = cells_about(on, choices[0].at, width);
    float least = best.width > 0 ? clash(on, best) : 0;
    for (int i = 1; i < count && least > 0; i++) {
        const ty_box cells = cells_about(on, choices[i].at, width);
        const float cost = (float)choices[i].cost + clash(on, cells);
        if (cells.width > 0 && cost < least) {
            best = cells;
            least = cost;
        }
    }
    on->taken[on->taken_count++] = best;
    return best;
}

/* Prints at the left of `rest`, and takes that part off it. */
static void print_part(const sheet *on, ty_box *rest, ty_pen pen, const char *text) {
    ty_cut_left(rest, (float)ty_cells_print(on->scene, (int)rest->x, (int)rest->y, (int)rest->width,
                                            pen, text));
}

static void print_person(const sheet *on, ty_box *rest, int seat) {
    char name[3];
    const ty_token token = ty_pipes_seat_token(on->frame, seat, name);
    print_part(on, rest, token.pen, name);
}

static ty_pen pen_of(const sheet *on, int place, ty_ink ink) {
    const bool reachable = ty_pipes_can_walk_to(on->frame, place);
    return (ty_pen){ink, .bold = reachable || !pipes_is_pipe(place), .underline = reachable,
                    .reverse = place == on->chosen};
}

/* Box-drawing characters by the sides that they reach, a bit for each direction. */
static const struct {
    uint32_t dry, wet;
    char ascii;
} JOINTS[1 << TY_DIRECTIONS] = {
    [0x3] = {0x2502, 0x2551, '|'}, [0xc] = {0x2500, 0x2550, '-'},  [0xa] = {0x250c, 0x2554, '.'},
    [0x6] = {0x2510, 0x2557, '.'}, [0x9] = {0x2514, 0x255a, '\''}, [0x5] = {0x2518, 0x255d, '\''},
    [0xb] = {0x251c, 0x2560, '+'}, [0x7] = {0x2524, 0x2563, '+'},  [0xe] = {0x252c, 0x2566, '+'},
    [0xd] = {0x2534, 0x2569, '+'}, [0xf] = {0x253c, 0x256c, '+'}};

/* Joins the two sides of a cell by which a pipe comes and goes, and any pipe already there. */
static void put_joint(const sheet *on, ty_point at, int one, int other, ty_pen pen, bool wet) {
    const ty_scene *scene = on->scene;
    if (!ty_box_holds((ty_box){0, 0, scene->width, scene->height}, at.x, at.y))
        return;
    const uint32_t there = scene->cells[at.y * (int)scene->width + at.x].glyph;
    int sides = one == other ? 1 << one | 1 << (one ^ 1) : 1 << one | 1 << other;
    for (int i = 0; there && i < TY_COUNT(JOINTS); i++)
        sides |= there == JOINTS[i].dry || there == JOINTS[i].wet ? i : 0;
    const char ascii = JOINTS[sides].ascii;
    put(on, at, wet ? JOINTS[sides].wet : JOINTS[sides].dry, wet && ascii == '-' ? '=' : ascii,
        pen);
}

/* A staircase that keeps close to the straight line. `heading` is that of the last step. */
static void print_segment(const sheet *on, ty_point from, ty_point to, int *heading, ty_pen pen,
                          bool wet) {
    const int across = abs(to.x - from.x), down = abs(to.y - from.y);
    for (ty_point at = from; !ty_same(at, to); at = ty_beside(at, *heading)) {
        const bool sideways =
            (2 * abs(at.x - from.x) + 1) * down < (2 * abs(at.y - from.y) + 1) * across;
        const int next =
            sideways ? (to.x < from.x ? TY_LEFT : TY_RIGHT) : (to.y < from.y ? TY_UP : TY_DOWN);
        put_joint(on, at, *heading ^ 1, next, pen, wet);
        *heading = next;
    }
}

static ty_ink ink_of(const pipes_pipe *pipe) {
    return pipes_spills(pipe) ? TY_INK_RED : pipe->water > 0 ? TY_INK_CYAN : TY_INK_GREY;
}

static void print_pipe(const sheet *on, int index) {
    const pipes_pipe *pipe = &pipes_in(pipes_state_of(on->frame->state))[index];
    const pipes_route *route = &on->diagram.routes[index];
    const ty_pen pen = {pipes_place_of(index) == on->chosen ? TY_INK_YELLOW : ink_of(pipe)};
    const ty_spot *points = route->points;
    const int stride = route->length < ty_spot_distance(points[0], points[3]) + 0.01F ? 3 : 1;
    int heading = TY_RIGHT;
    for (int i = stride; i < PIPES_ROUTE_POINTS; i += stride)
        print_segment(on, cell_of(on, points[i - stride]), cell_of(on, points[i]), &heading, pen,
                      pipe->water > 0);
    if (pipes_has_free_end(pipe))
        put(on, cell_of(on, ty_pipes_along(route, pipe->ends[0] != PIPES_NONE)), 0x25cb, 'o', pen);
}

/* The name, after "!" for a leak, and with an arrow on the side that the water runs to. */
static tag pipe_tag(const sheet *on, int index) {
    const pipes_state *state = pipes_state_of(on->frame->state);
    const pipes_pipe *pipe = &pipes_in(state)[index];
    const ty_spot *points = on->diagram.routes[index].points;
    const float current = (float)ty_pipes_current(state, index);
    const ty_spot way = {(points[3].x - points[0].x) * current,
                         (points[3].y - points[0].y) * current};
    const bool level = fabsf(way.x) * 2 > fabsf(way.y);
    const char *arrow = current == 0 ? "" : !level ? (way.y < 0 ? "↑" : "↓") : way.x > 0 ? "→" : "";
    const char *coat = pipe->greased ? "~" : pipe->glued ? "%" : pipe->patched ? "+" : "";
    char name[LONGEST_NAME + 1];
    ty_span_copy(ty_span_of(pipes_name_of(on->frame, pipes_place_of(index))), name, sizeof name);
    tag words = {.ink = ink_of(pipe) == TY_INK_GREY ? TY_INK_DEFAULT : ink_of(pipe)};
    snprintf(words.text, sizeof words.text, "%s%s%s%s%s%s", pipe->walker == PIPES_NONE ? "" : ":",
             level && way.x < 0 ? "←" : "", pipe->leaking ? "!" : "", name, coat, arrow);
    return words;
}

/* Whoever is on a pipe is joined to its name, as the row above may belong to another pipe. */
static void print_pipe_name(sheet *on, int index) {
    static const float shifts[] = {0, -0.08F, 0.08F, -0.16F, 0.16F, -0.24F, 0.24F};
    const pipes_route *route = &on->diagram.routes[index];
    const int place = pipes_place_of(index);
    const int walker = pipes_in(pipes_state_of(on->frame->state))[index].walker;
    const tag words = pipe_tag(on, index);
    const ty_point station = cell_of(on, on->diagram.places[place]);
    choice choices[TY_COUNT(shifts) + 2];
    for (int i = 0; i < TY_COUNT(shifts); i++)
        choices[i] = (choice){cell_of(on, ty_pipes_along(route, route->station + shifts[i]))};
    choices[TY_COUNT(shifts)] = (choice){ty_beside(station, TY_UP), ASIDE_COST};
    choices[TY_COUNT(shifts) + 1] = (choice){ty_beside(station, TY_DOWN), ASIDE_COST};
    const int width =
        ty_cells_width(on->scene, words.text) + (walker == PIPES_NONE ? 0 : PERSON_WIDTH);
    ty_box cells = take_room(on, choices, TY_COUNT(choices), width);
    ty_pipes_offer_place(on->frame, on->scene, place, cells);
    if (walker != PIPES_NONE)
        print_person(on, &cells, walker);
    print_part(on, &cells, pen_of(on, place, words.ink), words.text);
}

static tag element_tag(const sheet *on, int index) {
    const pipes_element *element = &pipes_state_of(on->frame->state)->elements[index];
    char name[LONGEST_NAME + 1];
    ty_span_copy(ty_span_of(pipes_name_of(on->frame, index)), name, sizeof name);
    tag words = {.ink = element->broken ? TY_INK_RED : TY_INK_DEFAULT};
    if (element->kind == PIPES_PUMP) {
        snprintf(words.text, sizeof words.text, "(%s%s %d)", element->broken ? "!" : "", name,
                 element->water);
    } else if (element->kind == PIPES_SPRING) {
        snprintf(words.text, sizeof words.text, "/%s\\", name);
        words.ink = TY_INK_MAGENTA;
    } else {
        snprintf(words.text, sizeof words.text, "[%s%s]", name, element->stocked ? "+" : "");
        words.ink = TY_INK_GREEN;
    }
    return words;
}

ty_token ty_pipes_seat_token(const ty_frame *frame, int seat, char name[3]) {
    const pipes_state *state = pipes_state_of(frame->state);
    const bool is_plumber = frame->level->seats[seat].team == PIPES_PLUMBERS;
    const bool acts = seat == state->seat && state->base.result == TY_PLAYING;
    const ty_ink team = is_plumber ? TY_INK_RED : TY_INK_BLUE;
    name[0] = is_plumber ? '@' : '&';
    name[1] = pipes_digit_of(frame->level, seat);
    name[2] = '\0';
    return (ty_token){
        name,
        name,
        {acts ? team : TY_INK_WHITE, acts ? TY_INK_WHITE : team, .bold = true, .underline = acts}};
}

/* Those on an element stand in a row above its name, or else below or beside it. */
static void print_crowd(sheet *on, int index, ty_box name) {
    const pipes_player *players = pipes_state_of(on->frame->state)->players;
    int width = 0;
    for (int seat = 0; seat < on->frame->level->seat_count; seat++)
        width += players[seat].place == index ? PERSON_WIDTH : 0;
    if (width == 0 || name.width == 0)
        return;
    const ty_point at = cell_of(on, on->diagram.places[index]);
    const choice choices[] = {{ty_beside(at, at.y > on->box.y ? TY_UP : TY_DOWN)},
                              {ty_beside(at, TY_DOWN)},
                              {ty_at((int)name.x - width / 2, at.y)},
                              {ty_at((int)(name.x + name.width) + width / 2, at.y)}};
    ty_box cells = take_room(on, choices, TY_COUNT(choices), width);
    for (int seat = 0; seat < on->frame->level->seat_count; seat++)
        if (players[seat].place == index)
            print_person(on, &cells, seat);
}

/* Elements take their room first, so that of element N is `taken[N]`, but are printed on top. */
static void print_names(sheet *on) {
    const pipes_state *state = pipes_state_of(on->frame->state);
    for (int i = 0; i < state->element_count; i++) {
        const choice only = {cell_of(on, on->diagram.places[i])};
        take_room(on, &only, 1, ty_cells_width(on->scene, element_tag(on, i).text));
    }
    for (int i = 0; i < state->pipe_count; i++)
        if (!pipes_is_carried_whole(&pipes_in(state)[i]))
            print_pipe_name(on, i);
    for (int i = 0; i < state->element_count; i++) {
        const tag words = element_tag(on, i);
        ty_box cells = on->taken[i];
        ty_pipes_offer_place(on->frame, on->scene, i, cells);
        print_part(on, &cells, pen_of(on, i, words.ink), words.text);
    }
    for (int i = 0; i < state->element_count; i++)
        print_crowd(on, i, on->taken[i]);
}

static bool locate_cell(const void *context, const ty_json *place, ty_spot *spot) {
    const sheet *on = context;
    const pipes_located located = {on->frame, &on->diagram};
    if (!ty_pipes_locate(&located, place, spot))
        return false;
    const ty_point cell = cell_of(on, *spot);
    *spot = (ty_spot){cell.x - 1.0F, cell.y + 1.0F};
    return true;
}

static int chosen_place(const pipes_menu *menu) {
    const pipes_entry entry = menu->count ? menu->entries[menu->chosen] : (pipes_entry){0};
    const int verb = pipes_verb_of(entry.move), first = pipes_first_of(entry.move);
    if (verb == PIPES_DETACH || verb == PIPES_GRAB || entry.kind == PIPES_ENTRY_INPUT)
        return pipes_place_of(first);
    if (verb == PIPES_DIRECT && entry.kind == PIPES_ENTRY_MOVE)
        return pipes_place_of(pipes_second_of(entry.move));
    return verb == PIPES_MOVE ? first : -1;
}

void ty_pipes_print_network(const ty_frame *frame, ty_scene *scene, ty_box box,
                            const pipes_menu *menu) {
    const pipes_state *state = pipes_state_of(frame->state);
    const ty_point least = ty_pipes_network_size(frame);
    const float columns = fmaxf(box.width, least.x), rows = fmaxf(box.height, least.y);
    sheet on = {frame, scene, box, .chosen = chosen_place(menu)};
    /* The diagram's margin suits pictures; rows need less. */
    ty_pipes_make_diagram(&on.diagram, frame, (ty_box){0, -1, columns, rows * ROW_UNITS + 2},
                          RADIUS);
    const ty_spot follow = on.diagram.places[state->players[state->seat].place];
    on.shift.x = box.x - floorf(fmaxf(0, fminf(follow.x - box.width / 2, columns - box.width)));
    on.shift.y =
        box.y - floorf(fmaxf(0, fminf(follow.y / ROW_UNITS - box.height / 2, rows - box.height)));

    for (int i = 0; i < state->pipe_count; i++)
        print_pipe(&on, i);
    print_names(&on);
    const ty_easel easel = ty_easel_for(frame, scene);
    ty_draw_marks(&easel, box, 4, locate_cell, &on);
}
