/* Where elements and pipes go on the screen. Each thing makes way only for those before it, so a
 * new pump or pipe doesn't move the old ones. */
#include <math.h>

#include "games/pipes/view/view.h"

/* In radii. */
static const float MARGIN = 2.2F, ELEMENT_GAP = 2.9F, SPREAD_GAP = 4, ROOMY_GAP = 4.3F,
                   PIPE_CLEARANCE = 1.45F, LANE = 1.7F;
static const float STATION_GAP = 1.6F, STUB = 3.8F, SHORT_OF_HOLDER = 2.8F;
static const float EDGE = 1.1F; /* leaves room for someone on a pipe that bends outwards */
/* How much more one axis may be stretched than the other, to fill the box. */
static const float MOST_STRETCH = 2.2F;

/* A radius this small, as in a terminal, shrinks no further. */
enum { SMALL_RADIUS = 3 };
enum { SPIRAL_STEPS = 600, LANES = 9, STUB_DIRECTIONS = 12 };

ty_spot ty_pipes_kept_in(ty_box box, ty_spot at) {
    return (ty_spot){fmaxf(box.x, fminf(at.x, box.x + box.width)),
                     fmaxf(box.y, fminf(at.y, box.y + box.height))};
}

static ty_spot turned(ty_spot way, float cosine, float sine) {
    return (ty_spot){way.x * cosine - way.y * sine, way.x * sine + way.y * cosine};
}

static float distance_to_nearest(const ty_spot *spots, int count, ty_spot at) {
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        const float x = spots[i].x - at.x, y = spots[i].y - at.y;
        least = x * x + y * y < least ? x * x + y * y : least;
    }
    return sqrtf(least);
}

/* Scales the level's own positions to the box; a wide network stands upright in a tall box. */
static void scale_elements(pipes_diagram *diagram, const pipes_state *state) {
    ty_spot low = ty_spot_of(state->elements[0].at), high = low;
    for (int i = 1; i < state->element_count; i++) {
        const ty_spot at = ty_spot_of(state->elements[i].at);
        low = (ty_spot){fminf(low.x, at.x), fminf(low.y, at.y)};
        high = (ty_spot){fmaxf(high.x, at.x), fmaxf(high.y, at.y)};
    }
    const ty_box inner = ty_inset(diagram->box, diagram->radius * MARGIN, diagram->radius * MARGIN);
    const ty_spot span = {fmaxf(1, high.x - low.x), fmaxf(1, high.y - low.y)};
    const bool upright =
        diagram->box.height > diagram->box.width * 1.15F && span.x > span.y * 1.15F;
    const float across = inner.width / (upright ? span.y : span.x);
    const float down = inner.height / (upright ? span.x : span.y);
    const ty_spot scale = {fminf(across, down * MOST_STRETCH), fminf(down, across * MOST_STRETCH)};
    const ty_spot middle = ty_between(low, high, 0.5F);
    for (int i = 0; i < state->element_count; i++) {
        const float x = state->elements[i].at.x - middle.x, y = state->elements[i].at.y - middle.y;
        diagram->places[i] =
            ty_shifted(ty_middle(inner), (upright ? y : x) * scale.x, (upright ? x : y) * scale.y);
    }
}

/* As large as the starting elements' spacing allows, though a crowded corner doesn't make
 * everything tiny. */
static float radius_for(const pipes_diagram *diagram, int starting_count, float most) {
    float spacing = INFINITY;
    for (int i = 1; i < starting_count; i++)
        spacing = fminf(spacing, distance_to_nearest(diagram->places, i, diagram->places[i]));
    const float unspread = spacing / ELEMENT_GAP; /* keeps the level's own shape */
    const float least = unspread >= most * 0.55F ? fminf(unspread, most * 0.8F) : most * 0.8F;
    return fminf(most, fmaxf(least, spacing / ROOMY_GAP));
}

/* Walks a sunflower spiral out from each crowded element until there is room. */
static void spread_elements(pipes_diagram *diagram, int count) {
    const float golden_cosine = -0.73737F, golden_sine = 0.67549F;
    const ty_box inner = ty_inset(diagram->box, diagram->radius * MARGIN, diagram->radius * MARGIN);
    for (int i = 1; i < count; i++) {
        const ty_spot wanted = diagram->places[i];
        float best = distance_to_nearest(diagram->places, i, wanted);
        /* One that has to move goes far enough for a pipe to show between. */
        const float gap = best < diagram->radius * ELEMENT_GAP ? diagram->radius * SPREAD_GAP : 0;
        ty_spot way = {0, 1};
        for (int step = 1; step < SPIRAL_STEPS && best < gap; step++) {
            const float reach =
                diagram->radius * sqrtf((float)step) * (1 + (float)step / SPIRAL_STEPS);
            const ty_spot at =
                ty_pipes_kept_in(inner, ty_shifted(wanted, way.x * reach, way.y * reach));
            const float room = distance_to_nearest(diagram->places, i, at);
            if (room > best) {
                best = room;
                diagram->places[i] = at;
            }
            way = turned(way, golden_cosine, golden_sine);
        }
    }
}

/* A route whose middle part runs `offset` to one side. */
static pipes_route bent_route(ty_spot from, ty_spot to, float offset, const ty_box *bounds) {
    const float length = fmaxf(1e-3F, ty_spot_distance(from, to));
    const float shoulder = offset == 0 ? 0.3F : fminf(0.3F, fabsf(offset) * 1.5F / length);
    const ty_spot aside = {(from.y - to.y) / length * offset, (to.x - from.x) / length * offset};
    pipes_route route = {{from, ty_shifted(ty_between(from, to, shoulder), aside.x, aside.y),
                          ty_shifted(ty_between(from, to, 1 - shoulder), aside.x, aside.y), to},
                         .station = 0.5F};
    for (int i = 1; i < PIPES_ROUTE_POINTS; i++) {
        if (bounds && offset != 0 && i < PIPES_ROUTE_POINTS - 1)
            route.points[i] = ty_pipes_kept_in(*bounds, route.points[i]);
        route.length += ty_spot_distance(route.points[i - 1], route.points[i]);
    }
    route.length = fmaxf(route.length, 1e-3F);
    return route;
}

pipes_route ty_pipes_straight_route(ty_spot from, ty_spot to) {
    return bent_route(from, to, 0, NULL);
}

ty_spot ty_pipes_along(const pipes_route *route, float part) {
    float left = route->length * fmaxf(0, part);
    for (int i = 1; i < PIPES_ROUTE_POINTS; i++) {
        const float length = ty_spot_distance(route->points[i - 1], route->points[i]);
        if (left < length)
            return ty_between(route->points[i - 1], route->points[i], left / length);
        left -= length;
    }
    return route->points[PIPES_ROUTE_POINTS - 1];
}

float ty_pipes_distance(const pipes_route *route, ty_spot at) {
    ty_spot nearest[PIPES_ROUTE_POINTS - 1];
    for (int i = 0; i < PIPES_ROUTE_POINTS - 1; i++) {
        const ty_spot a = route->points[i], b = route->points[i + 1];
        const float x = b.x - a.x, y = b.y - a.y;
        const float part = ((at.x - a.x) * x + (at.y - a.y) * y) / (x * x + y * y + 1e-6F);
        nearest[i] = ty_between(a, b, part < 0 ? 0 : part > 1 ? 1 : part);
    }
    return distance_to_nearest(nearest, TY_COUNT(nearest), at);
}

typedef struct routing {
    pipes_diagram *diagram;
    const pipes_state *state;
    ty_box bounds;
    int laid_count;
    uint8_t laid[PIPES_MAX_PIPES];
    ty_spot stations[PIPES_MAX_PIPES]; /* of those laid */
} routing;

static bool hits_an_element(const routing *work, const pipes_route *route) {
    const float clearance = work->diagram->radius * PIPE_CLEARANCE;
    const ty_spot from = route->points[0], to = route->points[PIPES_ROUTE_POINTS - 1];
    for (int i = 0; i < work->state->element_count; i++) {
        const ty_spot at = work->diagram->places[i];
        const float before = ty_spot_distance(from, at), after = ty_spot_distance(at, to);
        const bool is_near = before + after < route->length + 2 * clearance;
        if (is_near && before > clearance && after > clearance &&
            ty_pipes_distance(route, at) < clearance)
            return true;
    }
    return false;
}

static bool middle_lies_on(const pipes_route *route, const pipes_route *other, float within) {
    return ty_pipes_distance(other, route->points[1]) < within &&
           ty_pipes_distance(other, route->points[2]) < within;
}

/* Whether the route would hide a pipe already laid, or be hidden by one. */
static bool shadows_a_pipe(const routing *work, const pipes_route *route) {
    const float within = work->diagram->radius / 2;
    const ty_spot middle = ty_between(route->points[1], route->points[2], 0.5F);
    for (int i = 0; i < work->laid_count; i++) {
        const pipes_route *other = &work->diagram->routes[work->laid[i]];
        const float reach =
            (route->length > other->length ? route->length : other->length) / 2 + within;
        if (ty_spot_distance(middle, ty_between(other->points[1], other->points[2], 0.5F)) <
                reach &&
            (middle_lies_on(route, other, within) || middle_lies_on(other, route, within)))
            return true;
    }
    return false;
}

/* Whether one of the route's two bends lies on a pipe already laid, so that they seem to merge. */
static bool bends_on_a_pipe(const routing *work, const pipes_route *route) {
    for (int i = 0; i < work->laid_count; i++)
        for (int bend = 1; bend < PIPES_ROUTE_POINTS - 1; bend++)
            if (ty_pipes_distance(&work->diagram->routes[work->laid[i]], route->points[bend]) <
                work->diagram->radius * 0.6F)
                return true;
    return false;
}

/* Lane 0 is straight, and the others lie further and further out, on each side by turns. */
static pipes_route lane_route(const routing *work, ty_spot from, ty_spot to, int lane) {
    const int out = (lane + 1) / 2;
    const float offset = (float)(lane % 2 ? out : -out) * LANE * work->diagram->radius;
    return bent_route(from, to, offset, &work->bounds);
}

/* The lane on the other side if only that one keeps clear of the neighbouring pipes. */
static pipes_route clearer_side(const routing *work, const pipes_route *one) {
    const pipes_route other =
        lane_route(work, one->points[0], one->points[PIPES_ROUTE_POINTS - 1], 2);
    return bends_on_a_pipe(work, one) && !bends_on_a_pipe(work, &other) &&
                   !shadows_a_pipe(work, &other) && !hits_an_element(work, &other)
               ? other
               : *one;
}

static pipes_route find_lane(const routing *work, ty_spot from, ty_spot to, int first_lane) {
    pipes_route fallback = ty_pipes_straight_route(from, to);
    bool has_fallback = false;
    for (int lane = first_lane; lane < LANES; lane++) {
        const pipes_route route = lane_route(work, from, to, lane);
        if (shadows_a_pipe(work, &route))
            continue;
        if (!hits_an_element(work, &route))
            return lane == 1 ? clearer_side(work, &route) : route;
        fallback = has_fallback ? fallback : route;
        has_fallback = true;
    }
    return fallback;
}

/* Keeps the route, with a station clear of those on the pipes that cross it. */
static void lay(routing *work, int pipe, pipes_route route) {
    static const float shifts[] = {0, -0.14F, 0.14F, -0.24F, 0.24F};
    const float usual = route.station;
    for (int i = 0; i < TY_COUNT(shifts); i++) {
        const ty_spot at = ty_pipes_along(&route, usual + shifts[i]);
        if (distance_to_nearest(work->stations, work->laid_count, at) >=
            work->diagram->radius * STATION_GAP) {
            route.station = usual + shifts[i];
            break;
        }
    }
    work->diagram->routes[pipe] = route;
    work->diagram->places[pipes_place_of(pipe)] = ty_pipes_along(&route, route.station);
    work->stations[work->laid_count] = work->diagram->places[pipes_place_of(pipe)];
    work->laid[work->laid_count++] = (uint8_t)pipe;
}

/* The emptiest direction for a loose end to lie in. */
static ty_spot stub_tip(const routing *work, int anchor) {
    const pipes_diagram *diagram = work->diagram;
    const float cosine = 0.86603F, sine = 0.5F, length = diagram->radius * STUB;
    ty_spot way = {0, 1}, best = diagram->places[anchor];
    float most_room = -INFINITY;
    for (int i = 0; i < STUB_DIRECTIONS; i++, way = turned(way, cosine, sine)) {
        const ty_spot tip = ty_pipes_kept_in(
            work->bounds, ty_shifted(diagram->places[anchor], way.x * length, way.y * length));
        float room = distance_to_nearest(diagram->places, work->state->element_count, tip) * 0.7F;
        room = fminf(room, distance_to_nearest(work->stations, work->laid_count, tip));
        for (int j = 0; j < work->laid_count; j++) {
            const pipes_pipe *laid = &pipes_in(work->state)[work->laid[j]];
            if (laid->ends[0] == anchor || laid->ends[1] == anchor || pipes_has_free_end(laid))
                room = fminf(room, ty_pipes_distance(&diagram->routes[work->laid[j]], tip));
        }
        if (room > most_room + 0.01F) {
            most_room = room;
            best = tip;
        }
    }
    return best;
}

/* A pipe in hand stretches towards its holder, and stops well short of where they stand; else it is
 * a stub. One with no end attached is carried whole, and has no length. */
static void lay_free_pipe(routing *work, int index) {
    const pipes_diagram *diagram = work->diagram;
    const pipes_pipe *pipe = &pipes_in(work->state)[index];
    const int fixed = pipe->ends[0] == PIPES_NONE, anchor = pipe->ends[fixed];
    const int held_at =
        pipe->holder == PIPES_NONE ? anchor : work->state->players[pipe->holder].place;
    const ty_spot hand = held_at == PIPES_NONE ? ty_middle(diagram->box) : diagram->places[held_at];
    if (anchor == PIPES_NONE) {
        lay(work, index, ty_pipes_straight_route(hand, hand));
        return;
    }
    const float distance = ty_spot_distance(hand, diagram->places[anchor]);
    const bool stretches = distance > diagram->radius * (STUB + SHORT_OF_HOLDER);
    const float reached = 1 - diagram->radius * SHORT_OF_HOLDER / fmaxf(1, distance);
    ty_spot ends[2];
    ends[fixed] = diagram->places[anchor];
    ends[!fixed] = stretches ? ty_between(ends[fixed], hand, reached) : stub_tip(work, anchor);
    pipes_route route = stretches ? find_lane(work, ends[0], ends[1], pipes_is_pipe(held_at))
                                  : ty_pipes_straight_route(ends[0], ends[1]);
    if (!stretches)
        route.station = fixed ? 0.34F : 0.66F;
    lay(work, index, route);
}

static void lay_pipes(pipes_diagram *diagram, const pipes_state *state) {
    routing work = {diagram, state,
                    ty_inset(diagram->box, diagram->radius * EDGE, diagram->radius * EDGE)};
    const pipes_pipe *pipes = pipes_in(state);
    for (int i = 0; i < state->pipe_count; i++) {
        const uint8_t *ends = pipes[i].ends;
        const int anchor = ends[ends[0] == PIPES_NONE];
        /* Until it is laid, someone on a free pipe counts as being where it is attached. */
        diagram->places[pipes_place_of(i)] = diagram->places[anchor == PIPES_NONE ? 0 : anchor];
        if (!pipes_has_free_end(&pipes[i]))
            lay(&work, i, find_lane(&work, diagram->places[ends[0]], diagram->places[ends[1]], 0));
    }
    for (int held = 0; held < 2; held++)
        for (int i = 0; i < state->pipe_count; i++)
            if (pipes_has_free_end(&pipes[i]) && (pipes[i].holder != PIPES_NONE) == held)
                lay_free_pipe(&work, i);
}

void ty_pipes_make_diagram(pipes_diagram *diagram, const ty_frame *frame, ty_box box,
                           float most_radius) {
    const pipes_state *state = pipes_state_of(frame->state);
    /* Counting in eights keeps the size steady while a few pumps are added. */
    const int crowd = (state->element_count + 7) / 8 * 8;
    const float share = sqrtf(box.width * box.height / (float)crowd);
    most_radius = fminf(most_radius, fminf(share * 0.21F, fminf(box.width, box.height) / 7));
    diagram->box = box;
    diagram->radius = most_radius;
    scale_elements(diagram, state);
    const int starting = ty_min(state->element_count, pipes_level_of(frame->level)->element_count);
    const float radius = radius_for(diagram, starting, most_radius);
    diagram->radius = radius > SMALL_RADIUS ? floorf(radius) : fmaxf(0.5F, most_radius);
    scale_elements(diagram, state);
    spread_elements(diagram, state->element_count);
    lay_pipes(diagram, state);
}

static ty_spot enlarged(ty_spot at, ty_box box, ty_box whole) {
    const float zoom = whole.width / box.width;
    return (ty_spot){whole.x + (at.x - box.x) * zoom, whole.y + (at.y - box.y) * zoom};
}

void ty_pipes_enlarge(pipes_diagram *diagram, const pipes_state *state, ty_box whole) {
    const ty_box box = diagram->box;
    for (int place = 0; place < pipes_place_of(state->pipe_count); place++)
        if (pipes_exists(state, place))
            diagram->places[place] = enlarged(diagram->places[place], box, whole);
    for (int pipe = 0; pipe < state->pipe_count; pipe++) {
        pipes_route *route = &diagram->routes[pipe];
        for (int i = 0; i < PIPES_ROUTE_POINTS; i++)
            route->points[i] = enlarged(route->points[i], box, whole);
        route->length *= whole.width / box.width;
    }
    diagram->radius = fmaxf(1, roundf(diagram->radius * whole.width / box.width));
    diagram->box = whole;
}

int ty_pipes_current(const pipes_state *state, int pipe) {
    int pushes = 0, pulls = 0;
    for (int end = 0; end < 2; end++) {
        const int index = pipes_in(state)[pipe].ends[end], outwards = end ? -1 : 1;
        if (index == PIPES_NONE)
            continue;
        const pipes_element *element = &state->elements[index];
        pushes += pipes_feeds(element, pipe) ? outwards : 0;
        pulls -= element->in == pipe || element->kind == PIPES_CISTERN ? outwards : 0;
    }
    return pushes || pipes_has_free_end(&pipes_in(state)[pipe]) ? pushes : pulls;
}

bool ty_pipes_locate(const void *context, const ty_json *place, ty_spot *spot) {
    const pipes_located *in = context;
    const pipes_state *state = pipes_state_of(in->frame->state);
    ty_point at;
    const bool is_point = ty_json_to_point(place, &at), is_name = place->type == TY_JSON_STRING;
    for (int i = 0; i < pipes_place_of(state->pipe_count); i++) {
        if (!pipes_exists(state, i))
            continue;
        if ((is_name && strcmp(place->text, pipes_name_of(in->frame, i)) == 0) ||
            (is_point && !pipes_is_pipe(i) && ty_same(at, state->elements[i].at))) {
            *spot = in->diagram->places[i];
            return true;
        }
    }
    return false;
}
