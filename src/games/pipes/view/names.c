/* The names of elements and pipes. Each has a few spots to choose from, and takes the first where
 * it hides nothing, or else the one where it hides least. */
#include <math.h>

#include "games/pipes/view/view.h"

enum { LONGEST_SHOWN = 14, SIGNS_A_PIPE = 4, SIGNS_AN_ELEMENT = 2 };
enum {
    MOST_TAKEN = PIPES_PLACES + SIGNS_AN_ELEMENT * PIPES_MAX_ELEMENTS +
                 SIGNS_A_PIPE * PIPES_MAX_PIPES + 2 * PIPES_MAX_TEAM
};

/* Radii below which only the names that matter just now are shown. */
static const float LEAST_FOR_PIPES = 15, LEAST_FOR_ELEMENTS = 11;
/* In shares of a name's own area: what lying on a pipe counts as, and the most that a pipe's name
 * may hide before it is left out. */
static const float PIPE_COST = 0.3F, MOST_HIDDEN = 0.45F;

typedef struct labeller {
    const ty_easel *easel;
    const pipes_diagram *diagram;
    const pipes_state *state;
    int count;
    ty_box taken[MOST_TAKEN];
} labeller;

/* The best spot so far for one name. */
typedef struct placing {
    int place;
    ty_box box;
    float cost;
} placing;

static void reserve(labeller *work, ty_spot centre, float radii) {
    work->taken[work->count++] = ty_around(centre, radii * work->diagram->radius);
}

static void reserve_pipe_signs(labeller *work, int index) {
    const pipes_pipe *pipe = &pipes_in(work->state)[index];
    const pipes_route *route = &work->diagram->routes[index];
    for (int end = 0; end < 2; end++) {
        if (pipe->ends[end] == PIPES_NONE)
            reserve(work, ty_pipes_along(route, (float)end), 0.8F);
        else if (work->state->elements[pipe->ends[end]].kind == PIPES_PUMP)
            reserve(work, ty_pipes_along(route, ty_pipes_port_part(work->diagram, index, end)),
                    0.6F);
    }
    if (pipe->leaking)
        reserve(work, work->diagram->places[pipes_place_of(index)], 0.95F);
    if (pipe->patched || pipe->greased || pipe->glued)
        reserve(work, ty_pipes_coat_spot(work->diagram, index, pipe->greased || pipe->glued), 0.8F);
}

static void reserve_pieces(labeller *work) {
    const pipes_diagram *diagram = work->diagram;
    const ty_frame *frame = work->easel->frame;
    for (int i = 0; i < work->state->element_count; i++) {
        const pipes_element *element = &work->state->elements[i];
        if (element->kind == PIPES_PUMP)
            reserve(work, diagram->places[i], 1.6F);
        else
            reserve(work, ty_shifted(diagram->places[i], 0, -diagram->radius * 0.4F), 2.4F);
        if (element->stocked)
            reserve(work, ty_pipes_stock_spot(diagram, i), 0.9F);
    }
    for (int i = 0; i < work->state->pipe_count; i++)
        reserve_pipe_signs(work, i);
    for (int seat = 0; seat < frame->level->seat_count; seat++)
        reserve(work, ty_pipes_stand(frame, work->state, diagram, seat), 1.35F);
}

static float shared_area(ty_box a, ty_box b) {
    if (a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height ||
        b.y >= a.y + a.height)
        return 0;
    const ty_box both = ty_overlap(a, b);
    return both.width * both.height;
}

/* Whether a spot is on one of an element's pipes, other than the place being named. */
static bool is_on_a_pipe(const labeller *work, int index, int place, ty_spot at) {
    for (int i = 0; index != PIPES_NONE && i < work->state->elements[index].pipe_count; i++) {
        const int pipe = work->state->elements[index].pipes[i];
        if (pipes_place_of(pipe) != place &&
            ty_pipes_distance(&work->diagram->routes[pipe], at) < work->diagram->radius * 0.5F)
            return true;
    }
    return false;
}

static bool lies_on_a_neighbour(const labeller *work, int place, ty_spot at) {
    if (!pipes_is_pipe(place))
        return is_on_a_pipe(work, place, place, at);
    const uint8_t *ends = pipes_in(work->state)[pipes_pipe_at(place)].ends;
    return is_on_a_pipe(work, ends[0], place, at) || is_on_a_pipe(work, ends[1], place, at);
}

/* Moves the name to a spot if that is clearly better than the best so far. */
static void consider(const labeller *work, placing *best, ty_spot at) {
    const float clearly = 0.05F;
    if (best->cost < clearly)
        return;
    const ty_box room =
        ty_inset(work->diagram->box, best->box.width / 2 + 2, best->box.height / 2 + 2);
    at = ty_pipes_kept_in(room, at);
    const ty_box box = ty_centred(ty_around(at, 0), best->box.width, best->box.height);
    const float area = box.width * box.height;
    float hidden = 0;
    for (int i = 0; i < work->count; i++)
        hidden += shared_area(box, work->taken[i]);
    const float cost = hidden / area + (lies_on_a_neighbour(work, best->place, at) ? PIPE_COST : 0);
    if (cost < best->cost - clearly)
        *best = (placing){best->place, box, cost};
}

/* Below the element, at a lower corner, beside it, or above. */
static void place_element_name(const labeller *work, placing *best) {
    const float radius = work->diagram->radius;
    const bool is_pump = work->state->elements[best->place].kind == PIPES_PUMP;
    const float across = best->box.width / 2, down = best->box.height / 2 + radius * 0.82F;
    const float corner = across + radius * 0.55F, side = across + radius * (is_pump ? 1 : 1.4F);
    const ty_spot offsets[] = {{0, down},  {-corner, down}, {corner, down},
                               {-side, 0}, {side, 0},       {0, -down}};
    for (int i = 0; i < TY_COUNT(offsets); i++)
        consider(work, best,
                 ty_shifted(work->diagram->places[best->place], offsets[i].x, offsets[i].y));
}

/* On the pipe's station, next to whoever or whatever is there, or further along. */
static void place_pipe_name(const labeller *work, placing *best) {
    static const float shifts[] = {-0.15F, 0.15F, -0.28F, 0.28F};
    const pipes_route *route = &work->diagram->routes[pipes_pipe_at(best->place)];
    const float radius = work->diagram->radius, down = best->box.height / 2;
    const float side = best->box.width / 2 + radius * 0.72F;
    const ty_spot offsets[] = {{0, 0},
                               {0, down + radius * 0.5F},
                               {side, 0},
                               {-side, 0},
                               {0, -down - radius * 0.7F},
                               {-side / 2, down + radius * 0.8F},
                               {side / 2, down + radius * 0.8F}};
    for (int i = 0; i < TY_COUNT(offsets); i++)
        consider(work, best,
                 ty_shifted(work->diagram->places[best->place], offsets[i].x, offsets[i].y));
    for (int i = 0; i < TY_COUNT(shifts); i++)
        consider(work, best, ty_pipes_along(route, route->station + shifts[i]));
}

static void draw_name(labeller *work, int place) {
    const ty_easel *easel = work->easel;
    const bool is_pipe = pipes_is_pipe(place),
               reachable = ty_pipes_can_walk_to(easel->frame, place);
    const bool matters = reachable || place == pipes_hovered_place(easel->frame);
    const float radius = work->diagram->radius;
    if (radius < (is_pipe ? LEAST_FOR_PIPES : LEAST_FOR_ELEMENTS) && !matters)
        return;
    char name[LONGEST_SHOWN + 1];
    ty_span_copy(ty_span_of(pipes_name_of(easel->frame, place)), name, sizeof name);
    const float height = roundf(fmaxf(14, fminf(radius * 0.66F, 20 * easel->scale)));
    placing best = {place, {0, 0, ty_badge_width(easel->scene, height, name), height}, INFINITY};
    (is_pipe ? place_pipe_name : place_element_name)(work, &best);
    if (is_pipe && best.cost > MOST_HIDDEN && !matters)
        return;
    work->taken[work->count++] = best.box;
    const bool dark = !is_pipe && !reachable;
    const ty_colour paper = reachable ? TY_WHITE : dark ? TY_OUTLINE : 0xfbf0d5ffU;
    if (reachable || easel->theme->high_contrast)
        ty_draw_rect(easel->scene, ty_inset(best.box, -1, -1), height, TY_OUTLINE);
    ty_draw_badge(easel->scene, ty_middle(best.box), height, paper, dark ? TY_WHITE : TY_OUTLINE,
                  name);
}

void ty_pipes_draw_names(const ty_easel *easel, const pipes_diagram *diagram) {
    const pipes_state *state = pipes_state_of(easel->frame->state);
    labeller work = {easel, diagram, state};
    reserve_pieces(&work);
    for (int i = 0; i < state->element_count; i++)
        draw_name(&work, i);
    for (int i = 0; i < state->pipe_count; i++)
        if (!pipes_is_carried_whole(&pipes_in(state)[i]))
            draw_name(&work, pipes_place_of(i));
}
