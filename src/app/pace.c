#include "app/pace.h"

#include <math.h>

#include "tileyard/registry.h"

/* A turn in a team game changes more than a step of a walk does, so it needs longer to take in. */
enum { SOLO_STEP_MS = 180, TEAM_STEP_MS = 420, USUAL_TICK_MS = 300 };

int ty_tick_ms(const ty_level *level) {
    const char *option = ty_view_of(level->game)->tick_option;
    if (!level->game->simultaneous)
        return 0;
    return option ? ty_max(1, ty_level_option(level, option, USUAL_TICK_MS)) : USUAL_TICK_MS;
}

double ty_pace_ms(const ty_level *level, int speed) {
    const int turn_ms = ty_is_solo(level->game) ? SOLO_STEP_MS : TEAM_STEP_MS;
    return ldexp(level->game->simultaneous ? ty_tick_ms(level) : turn_ms, -speed);
}

const char *ty_speed_name(int speed) {
    static const char *const names[] = {"0.25x", "0.5x", "1x", "2x", "4x", "8x", "16x", "32x"};
    return names[ty_clamp(speed, TY_SLOWEST, TY_FASTEST) - TY_SLOWEST];
}
