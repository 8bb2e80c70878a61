/* What some moves would do, shown before they are made: the way, the work, and the water. */
#include <math.h>
#include <stdio.h>

#include "games/pipes/view/view.h"

static const ty_colour DRYING = 0xd23b2fffU, LATER = 0xc9a8f5ffU;

typedef struct preview {
    const ty_easel *easel;
    const pipes_diagram *diagram;
    const pipes_state *state;
    const ty_move *moves;
    int count, playable;
    pipes_forecast water;
} preview;

static void highlight(const ty_easel *easel, const pipes_diagram *diagram, int place,
                      ty_colour colour) {
    const float radius = diagram->radius;
    if (pipes_is_pipe(place))
        ty_pipes_draw_stretch(easel->scene, &diagram->routes[pipes_pipe_at(place)], 0, 1,
                              fmaxf(6, radius * 1.0F), colour);
    else if (pipes_state_of(easel->frame->state)->elements[place].kind == PIPES_PUMP)
        ty_draw_disc(easel->scene, diagram->places[place], radius * 1.28F, colour);
    else
        ty_draw_ring(easel->scene, ty_shifted(diagram->places[place], 0, -radius * 0.15F),
                     radius * 1.95F, radius * 0.24F, colour);
}

/* The place that a move is about, for someone who stands on `here`. */
static int place_concerned(ty_move move, int here) {
    const int verb = pipes_verb_of(move), first = pipes_first_of(move);
    if (verb == PIPES_MOVE)
        return first;
    return verb == PIPES_DETACH || verb == PIPES_GRAB ? pipes_place_of(first) : here;
}

static void draw_way(const preview *shown) {
    int here = shown->state->players[shown->state->seat].place;
    for (int i = 0; i < shown->count; i++) {
        const ty_move move = shown->moves[i];
        const ty_colour colour =
            i < shown->playable ? ty_mix(PIPES_PREVIEW_COLOUR, TY_WHITE, 0.2F) : LATER;
        if (move != PIPES_END)
            highlight(shown->easel, shown->diagram, place_concerned(move, here), colour);
        if (pipes_verb_of(move) == PIPES_MOVE)
            here = pipes_first_of(move);
    }
}

/* A broad band under each pipe that would start to run, and under each that would stop. */
static void draw_changing_pipes(const preview *shown) {
    for (int i = 0; i < shown->state->pipe_count; i++)
        if (shown->water.with.runs[i] != shown->water.without.runs[i])
            ty_pipes_draw_stretch(shown->easel->scene, &shown->diagram->routes[i], 0, 1,
                                  fmaxf(9, shown->diagram->radius * 1.45F),
                                  shown->water.with.runs[i]
                                      ? PIPES_WATER_COLOUR
                                      : ty_mix(DRYING, PIPES_SAND_COLOUR, 0.55F));
}

static void draw_label(const preview *shown, ty_spot at, ty_colour paper, ty_colour ink,
                       const char *text) {
    const float height = roundf(21 * shown->easel->scale);
    const float width = ty_badge_width(shown->easel->scene, height, text);
    at = ty_pipes_kept_in(ty_inset(shown->diagram->box, width / 2 + 2, height / 2 + 2), at);
    ty_draw_rect(shown->easel->scene, ty_centred(ty_around(at, 0), width + 3, height + 3), height,
                 TY_OUTLINE);
    ty_draw_badge(shown->easel->scene, at, height, paper, ink, text);
}

static void draw_water_labels(const preview *shown) {
    const float lift = shown->diagram->radius * 1.3F;
    for (int place = 0; place < pipes_place_of(shown->state->pipe_count); place++) {
        const int change = shown->water.with.gains[place] - shown->water.without.gains[place];
        const int pipe = pipes_pipe_at(place);
        char text[32];
        if (!pipes_exists(shown->state, place))
            continue;
        snprintf(text, sizeof text, "%+d %s", change,
                 pipes_is_pipe(place) ? "spilled" : "delivered");
        if (change != 0)
            draw_label(shown,
                       ty_shifted(shown->diagram->places[place], 0,
                                  pipes_is_pipe(place) ? lift : -1.7F * lift),
                       (change > 0) == pipes_is_pipe(place) ? 0xffb3abffU : 0xb5ecffffU, TY_OUTLINE,
                       text);
        else if (pipes_is_pipe(place) && shown->water.without.runs[pipe] &&
                 !shown->water.with.runs[pipe])
            draw_label(shown, shown->diagram->places[place], DRYING, TY_WHITE, "stops");
    }
}

/* The pipe as it would lie, from its fixed end to the finger or to the element under it. */
static void draw_dragged_pipe(const preview *shown) {
    const ty_proposal *proposal = shown->easel->frame->proposal;
    const pipes_diagram *diagram = shown->diagram;
    int end = 0;
    const int pipe = ty_pipes_dragged_pipe(shown->easel->frame, &end);
    if (pipe == PIPES_NONE || (proposal->stage != TY_DRAGGED && proposal->count == 0))
        return;
    const ty_spot tip =
        proposal->count > 0 ? diagram->places[proposal->to - PIPES_PLACE_IDS] : proposal->pointer;
    const pipes_route route =
        ty_pipes_straight_route(ty_pipes_along(&diagram->routes[pipe], (float)!end), tip);
    ty_pipes_draw_dashes(shown->easel->scene, &route, diagram->radius * 0.6F,
                         diagram->radius * 0.6F, TY_WHITE);
    ty_pipes_draw_dashes(shown->easel->scene, &route, diagram->radius * 0.6F,
                         diagram->radius * 0.4F, PIPES_PREVIEW_COLOUR);
    ty_draw_ring(shown->easel->scene, tip, diagram->radius * 0.7F, diagram->radius * 0.22F,
                 PIPES_PREVIEW_COLOUR);
}

/* The arrows of the pump underfoot, as buttons. */
static void draw_arrows(const preview *shown) {
    const ty_frame *frame = shown->easel->frame;
    const pipes_element *pump = ty_pipes_own_pump(frame);
    if (!pump)
        return;
    pipes_setting setting = ty_pipes_shown_setting(frame);
    if (shown->count == 1 && pipes_verb_of(shown->moves[0]) == PIPES_DIRECT)
        setting =
            (pipes_setting){pipes_first_of(shown->moves[0]), pipes_second_of(shown->moves[0])};
    const ty_spot centre = shown->diagram->places[shown->state->players[shown->state->seat].place];
    for (int port = 0; port < pump->pipe_count; port++) {
        const ty_box box = ty_pipes_arrow_box(shown->easel, shown->diagram, port);
        const ty_spot at = ty_middle(box);
        const int pipe = pump->pipes[port];
        const bool is_open = pipe == setting.in || pipe == setting.out;
        const float nudge = box.width * 0.13F / fmaxf(1, ty_spot_distance(centre, at)) *
                            (pipe == setting.out ? 1.0F : -1.0F);
        ty_draw_disc(shown->easel->scene, at, box.width / 2,
                     is_open ? PIPES_PREVIEW_COLOUR : TY_WHITE);
        ty_draw_ring(shown->easel->scene, at, box.width / 2, box.width * 0.07F,
                     is_open ? TY_WHITE : TY_OUTLINE);
        if (is_open)
            ty_draw_chevron(shown->easel->scene, at, ty_between(centre, at, 1 + nudge),
                            box.width * 0.2F, TY_WHITE);
        else
            ty_draw_tinted(shown->easel->scene, "ui/cross", ty_around(at, box.width * 0.5F),
                           TY_OUTLINE);
    }
}

/* A grip on each loose end, and on the ends at the spring or cistern underfoot. */
static void draw_grips(const preview *shown) {
    const pipes_state *state = shown->state;
    const float radius = shown->diagram->radius;
    if (shown->easel->frame->level->seats[state->seat].team != PIPES_PLUMBERS)
        return;
    for (int pipe = 0; pipe < state->pipe_count; pipe++)
        for (int end = 0; end < 2 && !pipes_is_carried_whole(&pipes_in(state)[pipe]); end++) {
            const int element = pipes_in(state)[pipe].ends[end];
            const bool is_here = element == state->players[state->seat].place &&
                                 !ty_pipes_own_pump(shown->easel->frame);
            if (element == PIPES_NONE || is_here)
                ty_draw_ring(
                    shown->easel->scene, ty_pipes_handle_spot(state, shown->diagram, pipe, end),
                    radius * (is_here ? 0.42F : 0.62F), radius * 0.16F, PIPES_PREVIEW_COLOUR);
        }
}

static void draw_over(const preview *shown) {
    const ty_proposal *proposal = shown->easel->frame->proposal;
    const ty_move last = shown->count > 0 ? shown->moves[shown->count - 1] : PIPES_END;
    draw_grips(shown);
    draw_dragged_pipe(shown);
    if (last == PIPES_INSERT)
        ty_draw_figure(
            shown->easel->scene, "pipes/pump",
            ty_around(shown->diagram->places[shown->state->players[shown->state->seat].place],
                      shown->diagram->radius * 2.1F),
            false, 0.7F);
    draw_water_labels(shown);
    draw_arrows(shown);
    if (proposal && proposal->stage != TY_UNDER_WAY && pipes_verb_of(last) == PIPES_MOVE)
        draw_label(shown,
                   ty_shifted(shown->diagram->places[pipes_first_of(last)], 0,
                              -shown->diagram->radius * 1.5F),
                   PIPES_PREVIEW_COLOUR, TY_WHITE, proposal->price);
}

/* White for every place that is one step away. */
static void draw_reach(const preview *shown, const pipes_menu *menu) {
    const ty_colour reach = shown->easel->theme->high_contrast ? 0xffd400ffU : TY_WHITE;
    for (int i = 0; i < menu->count; i++)
        if (pipes_verb_of(menu->entries[i].move) == PIPES_MOVE)
            highlight(shown->easel, shown->diagram, pipes_first_of(menu->entries[i].move), reach);
}

void ty_pipes_draw_preview(const ty_easel *easel, const pipes_diagram *diagram,
                           const pipes_menu *menu, bool over) {
    const ty_frame *frame = easel->frame;
    if (menu->count == 0 || frame->miniature)
        return;
    preview shown = {easel, diagram, pipes_state_of(frame->state)};
    const pipes_entry *entry = &menu->entries[menu->shown];
    const bool shows_entry = !frame->proposal && (!frame->touch || menu->opened || entry->hinted);
    if (frame->proposal) {
        shown.moves = frame->proposal->moves;
        shown.count = frame->proposal->count;
        shown.playable = frame->proposal->playable;
    } else if (shows_entry && entry->kind == PIPES_ENTRY_MOVE) {
        shown.moves = &entry->move;
        shown.count = shown.playable = 1;
    }
    if (shown.count > 0)
        shown.water = ty_pipes_forecast(frame, shown.moves, shown.count);
    if (over) {
        draw_over(&shown);
        return;
    }
    draw_changing_pipes(&shown);
    if (!frame->proposal)
        draw_reach(&shown, menu);
    draw_way(&shown);
    if (shows_entry && entry->kind == PIPES_ENTRY_INPUT)
        highlight(easel, diagram, pipes_place_of(pipes_first_of(entry->move)),
                  PIPES_PREVIEW_COLOUR);
}
