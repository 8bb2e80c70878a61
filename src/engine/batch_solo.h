/* The loop of batch_loop.h, for a solo game on a map whose picks are its moves. An encoder that
 * includes this defines only `remember`, `list_legal`, `apply` and `show`. */
#ifndef TY_ENGINE_BATCH_SOLO_H
#define TY_ENGINE_BATCH_SOLO_H

#define ENCODER_STYLE TY_SOLO
#define ENCODER_SLOTS 1

#include "engine/batch_lanes.h"
#include "engine/batch_loop.h"
#include "engine/batch_view.h"

static inline int seat_to_act(const ty_env *env) {
    (void)env;
    return 0;
}

static inline ty_move move_of(const ty_env *env, int seat, int slot, int pick) {
    (void)env, (void)seat, (void)slot;
    return pick;
}

#endif
