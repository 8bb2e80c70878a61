/* The network in a terminal. It uses the window's plan, on a sheet where a row is two units high.
 */
#include <math.h>
#include <stdio.h>

#include "games/pipes/look.h"

enum { ROW_UNITS = 2, RADIUS = 2, LONGEST_NAME = 7, LEAST_COLUMNS = 36, LEAST_ROWS = 14 };

typedef struct sheet {
    const ty_frame *frame;
    ty_scene *scene;
    ty_box box;    /* what shows */
    ty_spot shift; /* from the plan to the cells, once rows are halved */
    int chosen;    /* the place that the menu's choice leads to, or -1 */
    pipes_plan plan;
} sheet;

ty_point ty_pipes_network_size(const ty_frame *frame) {
    const float side = sqrtf(pipes_level_of(frame->level)->element_count);
    return ty_at(ty_max(LEAST_COLUMNS, (int)(side * 13)), ty_max(LEAST_ROWS, (int)(side * 5)));
}

static ty_point cell_of(const sheet *on, ty_spot at) {
    return ty_at((int)floorf(at.x + on->shift.x), (int)floorf(at.y / ROW_UNITS + on->shift.y));
}

static void put(const sheet *on, ty_point at, uint32_t glyph, char fallback, ty_pen pen) {
    if (ty_box_holds(on->box, at.x, at.y))
        ty_cells_put(on->scene, at.x, at.y, glyph, fallback, pen);
}

/* Prints the text about a cell, nudged to stay whole, and returns the cells that it took. */
static ty_box label(const sheet *on, ty_point at, ty_pen pen, const char *text) {
    const int width = ty_cells_width(on->scene, text), right = (int)(on->box.x + on->box.width);
    if (!ty_box_holds(on->box, at.x, at.y))
        return (ty_box){0};
    const int x = ty_max((int)on->box.x, ty_min(at.x - width / 2, right - width));
    return (ty_box){(float)x, at.y, (float)ty_cells_print(on->scene, x, at.y, right - x, pen, text),
                    1};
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
    const pipes_route *route = &on->plan.routes[index];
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
static void print_pipe_name(const sheet *on, int index) {
    const pipes_state *state = pipes_state_of(on->frame->state);
    const pipes_pipe *pipe = &pipes_in(state)[index];
    const ty_spot *points = on->plan.routes[index].points;
    const float current = (float)ty_pipes_current(state, index);
    const ty_spot way = {(points[3].x - points[0].x) * current,
                         (points[3].y - points[0].y) * current};
    const bool level = fabsf(way.x) * 2 > fabsf(way.y);
    const char *arrow = current == 0 ? "" : !level ? (way.y < 0 ? "↑" : "↓") : way.x > 0 ? "→" : "";
    const int place = pipes_place_of(index);
    char name[LONGEST_NAME + 1], text[32];
    ty_span_copy(ty_span_of(pipes_name_of(on->frame, place)), name, sizeof name);
    snprintf(text, sizeof text, "%s%s%s%s%s", level && way.x < 0 ? "←" : "",
             pipe->leaking ? "!" : "", name,
             pipe->greased   ? "~"
             : pipe->glued   ? "%"
             : pipe->patched ? "+"
                             : "",
             arrow);
    const ty_ink ink = ink_of(pipe) == TY_INK_GREY ? TY_INK_DEFAULT : ink_of(pipe);
    ty_pipes_offer_place(
        on->frame, on->scene, place,
        label(on, cell_of(on, on->plan.places[place]), pen_of(on, place, ink), text));
}

static void print_element(const sheet *on, int index) {
    const pipes_element *element = &pipes_state_of(on->frame->state)->elements[index];
    char name[LONGEST_NAME + 1], text[32];
    ty_span_copy(ty_span_of(pipes_name_of(on->frame, index)), name, sizeof name);
    ty_ink ink = element->broken ? TY_INK_RED : TY_INK_DEFAULT;
    if (element->kind == PIPES_PUMP) {
        snprintf(text, sizeof text, "(%s%s %d)", element->broken ? "!" : "", name, element->water);
    } else if (element->kind == PIPES_SPRING) {
        snprintf(text, sizeof text, "/%s\\", name);
        ink = TY_INK_MAGENTA;
    } else {
        snprintf(text, sizeof text, "[%s%s]", name, element->stocked ? "+" : "");
        ink = TY_INK_GREEN;
    }
    ty_pipes_offer_place(
        on->frame, on->scene, index,
        label(on, cell_of(on, on->plan.places[index]), pen_of(on, index, ink), text));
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

/* People stand in a row above their place. */
static void print_people(const sheet *on) {
    const pipes_state *state = pipes_state_of(on->frame->state);
    for (int seat = 0; seat < on->frame->level->seat_count; seat++) {
        const int place = state->players[seat].place;
        int rank = 0, crowd = 0;
        for (int other = 0; other < on->frame->level->seat_count; other++) {
            crowd += state->players[other].place == place;
            rank += state->players[other].place == place && other < seat;
        }
        const ty_point at = cell_of(on, on->plan.places[place]);
        const int first =
            ty_clamp(at.x - crowd, (int)on->box.x, (int)(on->box.x + on->box.width) - 2 * crowd);
        char name[3];
        const ty_token token = ty_pipes_seat_token(on->frame, seat, name);
        if (ty_box_holds(on->box, at.x, at.y))
            label(on, ty_at(first + 2 * rank + 1, at.y > on->box.y ? at.y - 1 : at.y + 1),
                  token.pen, name);
    }
}

static bool locate_cell(const void *context, const ty_json *place, ty_spot *spot) {
    const sheet *on = context;
    const pipes_located located = {on->frame, &on->plan};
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
    /* The plan's margin suits pictures; rows need less. */
    ty_pipes_plan(&on.plan, frame, (ty_box){0, -1, columns, rows * ROW_UNITS + 4}, RADIUS);
    const ty_spot follow = on.plan.places[state->players[state->seat].place];
    on.shift.x = box.x - floorf(fmaxf(0, fminf(follow.x - box.width / 2, columns - box.width)));
    on.shift.y =
        box.y - floorf(fmaxf(0, fminf(follow.y / ROW_UNITS - box.height / 2, rows - box.height)));

    for (int i = 0; i < state->pipe_count; i++)
        print_pipe(&on, i);
    for (int i = 0; i < state->pipe_count; i++)
        if (pipes_in(state)[i].ends[0] != pipes_in(state)[i].ends[1])
            print_pipe_name(&on, i);
    for (int i = 0; i < state->element_count; i++)
        print_element(&on, i);
    print_people(&on);
    const ty_easel easel = ty_easel_for(frame, scene);
    ty_draw_marks(&easel, box, 4, locate_cell, &on);
}
