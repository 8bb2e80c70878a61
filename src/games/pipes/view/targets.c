/* What a pointer finds on the network: places, pipes' ends, and the arrows of a pump. */
#include <math.h>

#include "games/pipes/view/view.h"

/* In points at scale 1: what a fingertip needs. */
static const float FINGER = 50;

ty_spot ty_pipes_handle_spot(const pipes_state *state, const pipes_diagram *diagram, int pipe,
                             int end) {
    const int element = pipes_in(state)[pipe].ends[end];
    const pipes_route *route = &diagram->routes[pipe];
    if (element == PIPES_NONE)
        return ty_pipes_along(route, (float)end);
    if (state->elements[element].kind == PIPES_PUMP)
        return ty_pipes_along(route, ty_pipes_port_part(diagram, pipe, end));
    /* Springs and cisterns are larger, and their pipes lie closer together. */
    const float part = fmaxf(0.28F, fminf(0.33F, diagram->radius * 3.2F / route->length));
    return ty_pipes_along(route, end ? 1 - part : part);
}

/* While the pump is being turned, its arrows stand further out and are large enough for a finger.
 */
ty_box ty_pipes_arrow_box(const ty_easel *easel, const pipes_diagram *diagram, int port) {
    const pipes_state *state = pipes_state_of(easel->frame->state);
    const int place = state->players[state->seat].place, pipe = state->elements[place].pipes[port];
    const int end = pipes_in(state)[pipe].ends[1] == place;
    if (!ty_pipes_is_turning(easel->frame))
        return ty_around(ty_pipes_handle_spot(state, diagram, pipe, end), diagram->radius * 1.1F);
    const float side = fmaxf(diagram->radius * 1.4F, FINGER * 0.8F * easel->scale);
    const float part = fminf(0.8F, (diagram->radius + side) / diagram->routes[pipe].length);
    return ty_around(ty_pipes_along(&diagram->routes[pipe], end ? 1 - part : part), side);
}

static void offer(const ty_easel *easel, ty_box visible, ty_region region, const char *label) {
    region.box = ty_overlap(region.box, visible);
    region.role = TY_ROLE_SPOT;
    if (region.box.width > 0 && region.box.height > 0)
        ty_add_region(easel->scene, region, label);
}

static void offer_place(const ty_easel *easel, const pipes_diagram *diagram, ty_box visible,
                        int place) {
    const float length = pipes_is_pipe(place) ? diagram->routes[pipes_pipe_at(place)].length : 0;
    const float side = fmaxf(fmaxf(diagram->radius * 3, length * 0.45F), FINGER * easel->scale);
    offer(easel, visible,
          (ty_region){ty_around(diagram->places[place], side), PIPES_PLACE_IDS + place,
                      .touch = TY_TOUCH_TARGET},
          pipes_name_of(easel->frame, place));
}

static void offer_handles(const ty_easel *easel, const pipes_diagram *diagram, ty_box visible) {
    const pipes_state *state = pipes_state_of(easel->frame->state);
    const float side = fmaxf(diagram->radius * 1.6F, FINGER * 0.8F * easel->scale);
    ty_text label = {0};
    for (int pipe = 0; pipe < state->pipe_count; pipe++)
        for (int end = 0; end < 2 && !pipes_is_carried_whole(&pipes_in(state)[pipe]); end++) {
            const int element = pipes_in(state)[pipe].ends[end];
            ty_text_printf(
                &label, "End of %s at %s", pipes_name_of(easel->frame, pipes_place_of(pipe)),
                element == PIPES_NONE ? "nothing" : pipes_name_of(easel->frame, element));
            offer(easel, visible,
                  (ty_region){ty_around(ty_pipes_handle_spot(state, diagram, pipe, end), side),
                              PIPES_HANDLE_IDS + 2 * pipe + end, .touch = TY_TOUCH_HANDLE},
                  ty_text_string(&label));
            ty_text_clear(&label);
        }
    ty_text_free(&label);
}

static void offer_arrows(const ty_easel *easel, const pipes_diagram *diagram, ty_box visible) {
    const pipes_element *pump = ty_pipes_own_pump(easel->frame);
    const float margin = ty_pipes_is_turning(easel->frame) ? -FINGER / 4 * easel->scale : 0;
    ty_text label = {0};
    for (int port = 0; pump && port < pump->pipe_count; port++) {
        ty_text_printf(&label, "Arrow on %s",
                       pipes_name_of(easel->frame, pipes_place_of(pump->pipes[port])));
        offer(easel, visible,
              (ty_region){ty_inset(ty_pipes_arrow_box(easel, diagram, port), margin, margin),
                          ty_pipes_arrow_id(easel->frame, port), .touch = TY_TOUCH_TARGET},
              ty_text_string(&label));
        ty_text_clear(&label);
    }
    ty_text_free(&label);
}

void ty_pipes_offer_network(const ty_easel *easel, const pipes_diagram *diagram, ty_box box) {
    const ty_frame *frame = easel->frame;
    const pipes_state *state = pipes_state_of(frame->state);
    const bool dragging = frame->proposal && frame->proposal->stage == TY_DRAGGED;
    const bool turning = ty_pipes_is_turning(frame);
    offer(easel, box,
          (ty_region){box, PIPES_DESERT_ID, .touch = TY_TOUCH_PAN, .whole = diagram->box},
          "Desert");
    for (int i = 0; i < state->element_count && !turning; i++)
        offer_place(easel, diagram, box, i);
    if (dragging)
        return;
    for (int i = 0; i < state->pipe_count && !turning; i++)
        if (!pipes_is_carried_whole(&pipes_in(state)[i]))
            offer_place(easel, diagram, box, pipes_place_of(i));
    offer_arrows(easel, diagram, box);
    if (ty_person_acts(frame, state->seat) && !turning &&
        frame->level->seats[state->seat].team == PIPES_PLUMBERS)
        offer_handles(easel, diagram, box);
}
