/* The network as it stands: water, leaks, directions and tanks. */
#include <math.h>

#include "games/pipes/view/view.h"

enum { WATER_MS = 500, DROPS = 5, IMPELLER_POSES = 3 };

static const ty_colour LEAKY = 0xc9332fffU, TANK = 0x39405cffU, CARRIED = 0xff8a1fffU;
static const ty_colour DEEP_WATER = 0x1787c4ffU, FOAM = 0xd9f6ffffU;
/* In radii: how far from an element's middle its pipes' signs are. */
static const float SIGN_REACH = 1.65F;

/* A level on its way from what it was before the step. */
static float eased(const ty_frame *frame, int before, int now, int most) {
    const float phase = ty_ease(ty_phase(frame, 0, WATER_MS));
    return ((float)before + (float)(now - before) * phase) / (float)ty_max(1, most);
}

static const pipes_state *state_before(const ty_frame *frame) {
    return pipes_state_of(frame->before ? frame->before : frame->state);
}

static void draw_water(const ty_easel *easel, const pipes_diagram *diagram, int index, bool runs) {
    const ty_frame *frame = easel->frame;
    const pipes_state *state = pipes_state_of(frame->state), *before = state_before(frame);
    const pipes_pipe *pipe = &pipes_in(state)[index];
    const pipes_route *route = &diagram->routes[index];
    const int current = ty_pipes_current(state, index);
    const int earlier = index < before->pipe_count ? pipes_in(before)[index].water : 0;
    float filled = eased(frame, earlier, pipe->water, pipe->capacity);
    if (pipe->leaking && current) /* it gets no further than the hole */
        filled *= current > 0 ? route->station : 1 - route->station;
    const float from = current > 0 ? 0 : current < 0 ? 1 - filled : (1 - filled) / 2;
    ty_pipes_draw_stretch(easel->scene, route, from, from + filled,
                          fmaxf(1, diagram->radius * 0.34F), PIPES_WATER_COLOUR);
    if (!runs || !current || diagram->radius < 8)
        return;
    const float pitch = diagram->radius * 1.1F / route->length;
    const float start = ty_cycle(frame, 700, 0) * pitch;
    for (int i = 0; start + (float)i * pitch < filled; i++) {
        const float part = start + (float)i * pitch;
        ty_draw_disc(easel->scene, ty_pipes_along(route, current > 0 ? part : 1 - part),
                     diagram->radius * 0.09F, FOAM);
    }
}

float ty_pipes_port_part(const pipes_diagram *diagram, int pipe, int end) {
    const float reach = fminf(0.42F, diagram->radius * SIGN_REACH / diagram->routes[pipe].length);
    return end ? 1 - reach : reach;
}

ty_spot ty_pipes_coat_spot(const pipes_diagram *diagram, int pipe, bool is_coat) {
    const pipes_route *route = &diagram->routes[pipe];
    const float aside = fminf(0.2F, diagram->radius * 1.1F / route->length);
    return ty_pipes_along(route, route->station + (is_coat ? aside : -aside));
}

ty_spot ty_pipes_stock_spot(const pipes_diagram *diagram, int cistern) {
    return ty_shifted(diagram->places[cistern], diagram->radius * 1.3F, diagram->radius * 0.8F);
}

/* At a pump, an arrow for its input or output, or a bar across a closed pipe. */
static void draw_port(const ty_easel *easel, const pipes_diagram *diagram, int index, int end) {
    const pipes_state *state = pipes_state_of(easel->frame->state);
    const pipes_route *route = &diagram->routes[index];
    const int element = pipes_in(state)[index].ends[end], outwards = end ? -1 : 1;
    if (element == PIPES_NONE || state->elements[element].kind != PIPES_PUMP)
        return;
    const pipes_element *pump = &state->elements[element];
    const float part = ty_pipes_port_part(diagram, index, end);
    if (pump->in == index || pump->out == index) {
        ty_pipes_draw_arrow(easel->scene, route, part, pump->out == index ? outwards : -outwards,
                            diagram->radius * 0.38F);
        return;
    }
    const ty_spot centre = diagram->places[element];
    const ty_spot at = ty_between(centre, ty_pipes_along(route, part), 0.82F);
    const float scale = diagram->radius * 0.36F / fmaxf(1, ty_spot_distance(centre, at));
    const ty_spot across = {(centre.y - at.y) * scale, (at.x - centre.x) * scale};
    ty_draw_stroke(easel->scene, ty_shifted(at, across.x, across.y),
                   ty_shifted(at, -across.x, -across.y), diagram->radius * 0.24F, TY_OUTLINE);
}

static void draw_spurt(const ty_easel *easel, ty_spot from, float radius, int seed) {
    for (int i = 0; i < DROPS; i++) {
        const float flight = ty_cycle(easel->frame, 800, ((float)i + 0.5F) / DROPS);
        const float spread = ((float)(i * 2 % DROPS) / (DROPS - 1) - 0.5F) * 3;
        const float height = 1.3F + 0.6F * ty_scatter(seed, i, 0);
        const ty_spot at = ty_shifted(from, spread * radius * flight,
                                      radius * (flight * 0.6F - height * ty_arch(flight)));
        ty_draw_disc(easel->scene, at, radius * 0.17F, i % 2 ? DEEP_WATER : PIPES_WATER_COLOUR);
    }
}

/* Where the pipe loses water: its hole, else its free end. */
static ty_spot spill_of(const pipes_diagram *diagram, const pipes_pipe *pipe, int index) {
    if (pipe->leaking)
        return diagram->places[pipes_place_of(index)];
    return ty_pipes_along(&diagram->routes[index], pipe->ends[0] != PIPES_NONE);
}

static void draw_condition(const ty_easel *easel, const pipes_diagram *diagram, int index) {
    const pipes_pipe *pipe = &pipes_in(pipes_state_of(easel->frame->state))[index];
    const pipes_route *route = &diagram->routes[index];
    const float radius = diagram->radius;
    if (pipes_has_free_end(pipe)) {
        const ty_spot tip = ty_pipes_along(route, pipe->ends[0] != PIPES_NONE);
        ty_draw_disc(easel->scene, tip, radius * 0.42F, TY_OUTLINE);
        ty_draw_ring(easel->scene, tip, radius * 0.32F, radius * 0.12F, 0xe9eef8ffU);
    }
    if (pipe->leaking)
        ty_draw_sprite(easel->scene, "pipes/hole",
                       ty_around(spill_of(diagram, pipe, index), radius * 1.4F));
    if (pipe->patched)
        ty_draw_sprite(easel->scene, "pipes/patch",
                       ty_around(ty_pipes_coat_spot(diagram, index, false), radius * 1.1F));
    if (pipe->greased || pipe->glued)
        ty_draw_sprite(easel->scene, pipe->greased ? "pipes/grease" : "pipes/glue",
                       ty_around(ty_pipes_coat_spot(diagram, index, true), radius * 1.2F));
    if (pipe->water > 0 && pipes_spills(pipe))
        draw_spurt(easel, spill_of(diagram, pipe, index), radius, index);
}

/* It turns while water passes through. */
static void draw_impeller(const ty_easel *easel, ty_spot centre, float radius, bool runs) {
    const int turn = runs ? (int)(ty_cycle(easel->frame, 360, 0) * IMPELLER_POSES) : 0;
    static const char *const poses[IMPELLER_POSES] = {"pipes/impeller-1", "pipes/impeller-2",
                                                      "pipes/impeller-3"};
    ty_draw_tinted(easel->scene, poses[turn % IMPELLER_POSES], ty_around(centre, radius * 1.15F),
                   runs ? FOAM : 0x8790adffU);
}

static void draw_pump(const ty_easel *easel, const pipes_diagram *diagram, int index, bool runs) {
    const ty_frame *frame = easel->frame;
    const pipes_element *pump = &pipes_state_of(frame->state)->elements[index];
    const pipes_state *before = state_before(frame);
    const int earlier = index < before->element_count ? before->elements[index].water : 0;
    const float radius = diagram->radius, level = eased(frame, earlier, pump->water, pump->tank);
    const ty_spot centre = diagram->places[index];
    /* The casing's ring hides the corners of the square tank. */
    ty_box tank = ty_around(centre, radius * 1.3F);
    ty_draw_rect(easel->scene, tank, 0, TANK);
    ty_draw_rect(easel->scene, ty_cut_bottom(&tank, tank.height * level), 0, PIPES_WATER_COLOUR);
    ty_draw_sprite(easel->scene, pump->broken ? "pipes/casing-broken" : "pipes/casing",
                   ty_around(centre, radius * 2.1F));
    if (pump->broken) {
        const float bob = radius * 0.06F * ty_wave(frame, 900, 0);
        ty_draw_sprite(easel->scene, "pipes/warning",
                       ty_around(ty_shifted(centre, 0, bob - radius * 0.08F), radius * 1.15F));
    } else if (pump->water == 0 || frame->miniature || radius < 16) {
        draw_impeller(easel, centre, radius, runs);
    } else {
        const ty_font font = {roundf(radius * 0.6F), level > 0.6F ? TY_OUTLINE : TY_WHITE,
                              TY_ALIGN_CENTRE, true};
        ty_draw_textf(easel->scene, ty_around(centre, radius * 1.25F), font, "%d", pump->water);
    }
}

static void draw_elements(const ty_easel *easel, const pipes_diagram *diagram,
                          const pipes_flow *flow) {
    const pipes_state *state = pipes_state_of(easel->frame->state);
    const float radius = diagram->radius;
    for (int i = 0; i < state->element_count; i++) {
        const pipes_element *element = &state->elements[i];
        if (element->kind == PIPES_PUMP)
            draw_pump(easel, diagram, i,
                      element->in != PIPES_NONE && flow->runs[element->in] &&
                          !pipes_in(state)[element->in].leaking);
        else
            ty_pipes_draw_element(easel->scene, element->kind, diagram->places[i], radius);
        if (element->stocked)
            ty_draw_sprite(easel->scene, "pipes/pump",
                           ty_around(ty_pipes_stock_spot(diagram, i), radius));
    }
}

/* In pieces and in another colour, so that nobody takes it for a working pipe. */
static void draw_carried_pipe(const ty_easel *easel, const pipes_route *route, float radius) {
    ty_pipes_draw_dashes(easel->scene, route, radius * 0.55F, fmaxf(2, radius * 0.5F), TY_OUTLINE);
    ty_pipes_draw_dashes(easel->scene, route, radius * 0.55F, fmaxf(1, radius * 0.3F), CARRIED);
}

void ty_pipes_draw_network(const ty_easel *easel, const pipes_diagram *diagram) {
    const pipes_state *state = pipes_state_of(easel->frame->state);
    const pipes_pipe *pipes = pipes_in(state);
    const pipes_flow flow = ty_pipes_next_flow(easel->frame);
    const float radius = diagram->radius;
    for (int i = 0; i < state->pipe_count; i++) {
        if (pipes[i].water == 0 || !pipes_spills(&pipes[i]))
            continue;
        const ty_box ground =
            ty_around(ty_shifted(spill_of(diagram, &pipes[i], i), 0, radius * 0.5F), 0);
        ty_draw_sprite(easel->scene, "pipes/puddle", ty_centred(ground, radius * 3, radius * 1.5F));
    }
    for (int i = 0; i < state->pipe_count; i++) {
        if (pipes[i].holder != PIPES_NONE) {
            draw_carried_pipe(easel, &diagram->routes[i], radius);
        } else {
            ty_pipes_draw_tube(easel->scene, &diagram->routes[i], radius,
                               pipes[i].leaking ? LEAKY : 0);
            draw_water(easel, diagram, i, flow.runs[i]);
        }
        draw_port(easel, diagram, i, 0);
        draw_port(easel, diagram, i, 1);
    }
    draw_elements(easel, diagram, &flow);
    for (int i = 0; i < state->pipe_count; i++)
        if (!pipes_is_carried_whole(&pipes[i]))
            draw_condition(easel, diagram, i);
}
