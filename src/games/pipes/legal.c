/* What the seat in turn may do. */
#include "games/pipes/legal.h"

const char *ty_pipes_refusal(const ty_level *base, const ty_state *game, int seat, int slot,
                             ty_move move) {
    (void)seat, (void)slot;
    stance s = stance_of(base, game);
    return pipes_is_move(move) ? refuse(&s, move) : "there is no such move";
}

static void offer(stance *s, ty_move move, ty_move *moves, int *count) {
    if (!refuse(s, move))
        moves[(*count)++] = move;
}

int ty_pipes_choices(const ty_level *base, const ty_state *game, int seat, int slot,
                     ty_move *moves) {
    (void)seat, (void)slot;
    stance s = stance_of(base, game);
    const int pipe_count = s.element ? s.element->pipe_count : 0;
    int count = 0;
    for (int end = 0; s.pipe && end < 2; end++)
        if (s.pipe->ends[end] != PIPES_NONE)
            offer(&s, pipes_move(PIPES_MOVE, s.pipe->ends[end], 0), moves, &count);
    for (int i = 0; i < pipe_count; i++)
        offer(&s, pipes_move(PIPES_MOVE, pipes_place_of(s.element->pipes[i]), 0), moves, &count);
    for (int verb = PIPES_PUNCTURE; verb < PIPES_VERBS; verb++) {
        if (pipes_operand_count(verb) == 0)
            offer(&s, verb, moves, &count);
        else
            for (int i = 0; i < pipe_count; i++)
                offer(&s, pipes_move(verb, s.element->pipes[i], 0), moves, &count);
    }
    for (int in = 0; in < pipe_count && s.element->kind == PIPES_PUMP; in++)
        for (int out = 0; out < pipe_count; out++)
            offer(&s, pipes_move(PIPES_DIRECT, s.element->pipes[in], s.element->pipes[out]), moves,
                  &count);
    offer(&s, PIPES_END, moves, &count);
    return count;
}

ty_seats ty_pipes_acting(const ty_level *base, const ty_state *game) {
    (void)base;
    return ty_seat_bit(pipes_state_of(game)->seat);
}

/* Whoever may not end the turn is on a pipe, and the first choice there is a step off it. */
ty_move ty_pipes_idle(const ty_level *base, const ty_state *game) {
    ty_move moves[PIPES_MAX_CHOICES] = {PIPES_END};
    if (ty_pipes_refusal(base, game, 0, 0, PIPES_END))
        ty_pipes_choices(base, game, 0, 0, moves);
    return moves[0];
}
