/* The timing of animation, and what views' controls share. */
#include <math.h>
#include <stdio.h>

#include "tileyard/easel.h"

static const float PI = 3.14159265F;

float ty_spot_distance(ty_spot a, ty_spot b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static bool animates(const ty_frame *frame) { return frame->before && !frame->reduced_motion; }

float ty_phase(const ty_frame *frame, float start_ms, float length_ms) {
    if (!animates(frame) || frame->since_step_ms >= start_ms + length_ms)
        return 1;
    return frame->since_step_ms <= start_ms ? 0 : (frame->since_step_ms - start_ms) / length_ms;
}

float ty_ease(float phase) { return sinf(phase * PI / 2); }
float ty_arch(float phase) { return 4 * phase * (1 - phase); }

float ty_pace(const ty_frame *frame, float usual_ms) {
    return frame->step_ms > 0 ? fminf(frame->step_ms, usual_ms) : usual_ms;
}

float ty_cycle(const ty_frame *frame, float period_ms, float offset) {
    const double periods = (frame->reduced_motion ? 0 : frame->clock_ms / period_ms) + offset;
    return (float)(periods - floor(periods));
}

float ty_wave(const ty_frame *frame, float period_ms, float offset) {
    return frame->reduced_motion ? 0 : sinf(2 * PI * ty_cycle(frame, period_ms, offset));
}

ty_motion ty_motion_after(const ty_frame *frame, float length_ms) {
    if (frame->reduced_motion)
        return TY_STILL;
    return ty_phase(frame, 0, length_ms) < 1 ? TY_MOVING : TY_AMBIENT;
}

const ty_event *ty_find_event(const ty_frame *frame, int kind, int seat) {
    for (int i = 0; i < ty_event_count(frame); i++) {
        const ty_event *event = &frame->events->items[i];
        if (event->kind == kind && (seat < 0 || event->seat == seat))
            return event;
    }
    return NULL;
}

float ty_scatter(int x, int y, int purpose) {
    const uint64_t key = (uint64_t)(uint16_t)x << 32 | (uint64_t)(uint16_t)y << 16;
    return (float)(ty_hash(key, purpose) >> 48) / (UINT16_MAX + 1);
}

bool ty_person_acts(const ty_frame *frame, int seat) {
    return !frame->miniature &&
           ty_has_seat(frame->people & ty_acting(frame->level, frame->state), seat);
}

ty_move ty_hinted_move(const ty_frame *frame, int seat, int slot) {
    for (int i = 0; frame->hint && i < frame->hint->count; i++)
        if (frame->hint->orders[i].seat == seat)
            return frame->hint->orders[i].action.slots[slot];
    return -1;
}

ty_intent ty_intend(int slot, ty_move move, int cursor) {
    return (ty_intent){.kind = TY_INTENT_MOVE, .slot = slot, .move = move, .cursor = cursor};
}

ty_intent ty_refuse(const char *reason, int cursor) {
    return (ty_intent){.kind = TY_INTENT_REFUSED, .reason = reason, .cursor = cursor};
}

ty_intent ty_press_direction(const ty_frame *frame, int seat, ty_button button) {
    if (button > TY_BUTTON_RIGHT)
        return (ty_intent){.cursor = frame->cursor[seat]};
    return ty_intend(0, (ty_move)button,
                     button >= TY_BUTTON_LEFT ? (int)button : frame->cursor[seat]);
}

bool ty_faces_left(const ty_frame *frame, ty_point from, ty_point to) {
    return to.x != from.x ? to.x < from.x : frame->cursor[0] == TY_BUTTON_LEFT;
}

void ty_tell(ty_telling *telling, ty_sound sound, bool notable, const char *format, ...) {
    telling->sound = sound;
    telling->notable = notable;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(telling->text, sizeof telling->text, format, arguments);
    va_end(arguments);
}
