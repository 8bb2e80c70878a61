/* Plumbers and saboteurs, and what they just did. */
#include <math.h>
#include <stdio.h>

#include "games/pipes/view/view.h"

const char *const ty_pipes_team_sprites[2] = {"pipes/plumber", "pipes/saboteur"};

/* On an element, each team fills its own side, outwards from the top. */
ty_spot ty_pipes_stand(const ty_frame *frame, const pipes_state *state,
                       const pipes_diagram *diagram, int seat) {
    static const ty_spot stands[PIPES_MAX_TEAM] = {
        {1.1F, -0.85F}, {1.55F, 0.3F}, {0.5F, -1.6F}, {1.6F, -1.6F}};
    const int place = state->players[seat].place, team = frame->level->seats[seat].team;
    if (pipes_is_pipe(place))
        return ty_shifted(diagram->places[place], 0, -diagram->radius * 0.3F);
    int rank = 0;
    for (int other = 0; other < seat; other++)
        rank += state->players[other].place == place && frame->level->seats[other].team == team;
    const float side = team == PIPES_PLUMBERS ? -diagram->radius : diagram->radius;
    return ty_shifted(diagram->places[place], stands[rank].x * side,
                      stands[rank].y * diagram->radius);
}

static ty_spot spot_of(const ty_frame *frame, const pipes_diagram *diagram, int seat) {
    const ty_spot to = ty_pipes_stand(frame, pipes_state_of(frame->state), diagram, seat);
    const float phase = ty_phase(frame, 0, ty_pace(frame, PIPES_WALK_MS));
    if (phase >= 1 || frame->before->step >= frame->state->step)
        return to;
    const ty_spot from = ty_pipes_stand(frame, pipes_state_of(frame->before), diagram, seat);
    const ty_event *slid = ty_find_event(frame, PIPES_SLID, seat);
    if (!slid)
        return ty_between(from, to, ty_ease(phase));
    const ty_spot grease = diagram->places[slid->subject];
    return phase < 0.5F ? ty_between(from, grease, 2 * phase)
                        : ty_between(grease, to, 2 * phase - 1);
}

/* A thin line from the open end of a carried pipe to the one who carries it. */
static void draw_tow_line(const ty_easel *easel, const pipes_diagram *diagram, int index,
                          ty_spot hand) {
    const pipes_pipe *pipe = &pipes_in(pipes_state_of(easel->frame->state))[index];
    if (!pipes_is_carried_whole(pipe))
        ty_draw_stroke(easel->scene,
                       ty_pipes_along(&diagram->routes[index], pipe->ends[0] != PIPES_NONE), hand,
                       fmaxf(1, diagram->radius * 0.08F), TY_OUTLINE);
}

static void draw_person(const ty_easel *easel, const pipes_diagram *diagram, int seat, bool acts) {
    const ty_frame *frame = easel->frame;
    const pipes_player *player = &pipes_state_of(frame->state)->players[seat];
    const float side = fmaxf(diagram->radius * 1.35F, frame->miniature ? 0 : 18);
    const ty_box box = ty_around(spot_of(frame, diagram, seat), side);
    if (player->end != PIPES_NONE)
        draw_tow_line(easel, diagram, player->end, ty_middle(box));
    if (acts && !frame->miniature) {
        const float halo = side * (0.68F + 0.03F * ty_wave(frame, 1100, 0));
        ty_draw_disc(easel->scene, ty_middle(box), halo, TY_WHITE);
        ty_draw_ring(easel->scene, ty_middle(box), halo, side * 0.09F, PIPES_PREVIEW_COLOUR);
    }
    ty_draw_sprite(easel->scene, ty_pipes_team_sprites[frame->level->seats[seat].team], box);
    if (player->pump)
        ty_draw_sprite(easel->scene, "pipes/pump", ty_part(box, -0.3F, 0.45F, 0.6F, 0.6F));
    if (player->end != PIPES_NONE)
        ty_draw_sprite(easel->scene, "pipes/hose", ty_part(box, -0.35F, -0.2F, 0.65F, 0.65F));
    if (player->stuck)
        ty_draw_sprite(easel->scene, "pipes/glue", ty_part(box, 0.05F, 0.6F, 0.9F, 0.9F));
    if (!frame->miniature) {
        const char number[] = {pipes_digit_of(frame->level, seat), '\0'};
        ty_draw_badge(easel->scene, ty_middle(ty_part(box, 0.65F, 0.65F, 0.4F, 0.4F)),
                      fmaxf(11, roundf(side * 0.42F)), TY_OUTLINE, TY_WHITE, number);
    }
}

void ty_pipes_draw_people(const ty_easel *easel, const pipes_diagram *diagram) {
    const pipes_state *state = pipes_state_of(easel->frame->state);
    for (int seat = 0; seat < easel->frame->level->seat_count; seat++)
        if (seat != state->seat)
            draw_person(easel, diagram, seat, false);
    draw_person(easel, diagram, state->seat, state->base.result == TY_PLAYING);
}

/* Deliveries are added up by cistern, so that their figures don't pile on each other. */
static void draw_gains(const ty_easel *easel, const pipes_diagram *diagram, float phase) {
    const ty_frame *frame = easel->frame;
    const pipes_state *state = pipes_state_of(frame->state);
    int gains[PIPES_PLACES] = {0};
    for (int i = 0; i < ty_event_count(frame); i++) {
        const ty_event *event = &frame->events->items[i];
        if (event->kind == PIPES_SPILLED)
            gains[event->subject] += event->amount;
        if (event->kind != PIPES_DELIVERED)
            continue;
        const uint8_t *ends = pipes_in(state)[pipes_pipe_at(event->subject)].ends;
        gains[ends[state->elements[ends[0]].kind != PIPES_CISTERN]] += event->amount;
    }
    for (int place = 0; place < PIPES_PLACES; place++) {
        if (gains[place] == 0)
            continue;
        char text[16];
        snprintf(text, sizeof text, "+%d", gains[place]);
        ty_draw_rising(easel->scene, ty_shifted(diagram->places[place], 0, -diagram->radius * 0.6F),
                       roundf(diagram->radius * 0.8F), phase,
                       easel->theme->teams[pipes_is_pipe(place) ? PIPES_SABOTEURS : PIPES_PLUMBERS],
                       text);
    }
}

void ty_pipes_draw_effects(const ty_easel *easel, const pipes_diagram *diagram) {
    const ty_frame *frame = easel->frame;
    const float phase = ty_phase(frame, 0, PIPES_EFFECT_MS);
    if (!ty_under_way(phase))
        return;
    for (int i = 0; i < ty_event_count(frame); i++) {
        const ty_event *event = &frame->events->items[i];
        const int verb = event->kind == PIPES_ACTED ? pipes_verb_of(event->amount) : PIPES_END;
        const bool harms = verb == PIPES_PUNCTURE || event->kind == PIPES_BROKE;
        const bool is_new = event->kind == PIPES_PIPE_MADE || event->kind == PIPES_PUMP_MADE;
        if (harms || is_new || verb > PIPES_MOVE)
            ty_draw_burst(easel->scene, diagram->places[event->subject], diagram->radius * 2.4F,
                          phase, harms ? 0xc9332fffU : TY_WHITE);
    }
    if (!frame->miniature)
        draw_gains(easel, diagram, phase);
}
