/* The timing of animation. */
#include <math.h>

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
