/* Players, flags, mines and food, and what a tick did to them. */
#include <math.h>
#include <stdio.h>

#include "games/ctf/view/view.h"

enum { MOST_HEARTS = 4, LEAST_NUMBERED_SIDE = 26 };

const char *const ty_ctf_flag_sprites[CTF_TEAMS] = {"ctf/flag-red", "ctf/flag-blue"};
static const char *const SOLDIERS[CTF_TEAMS] = {"ctf/red", "ctf/blue"};
static const ty_colour FIRE = 0xff7a1fffU, TRACER = 0xfff3c4ffU;

static float walk_ms(const ty_frame *frame) { return ty_pace(frame, CTF_WALK_MS); }

/* A live tick is shorter than an effect would like, so effects shrink to fit it. */
static float effect_phase(const ty_frame *frame, float delay) {
    const float length = ty_pace(frame, CTF_EFFECT_MS);
    return ty_phase(frame, length * delay, length * (1 - delay));
}

ty_spot ty_ctf_spot_of(const ty_frame *frame, int seat) {
    const ty_point at = ctf_state_of(frame->state)->players[seat].at;
    const ty_event *moved = ty_find_event(frame, CTF_MOVED, seat);
    const ty_event *blocked = ty_find_event(frame, CTF_BLOCKED, seat);
    if (moved)
        return ty_glide(frame, moved->from, at, walk_ms(frame));
    if (blocked)
        return ty_between(ty_spot_of(at), ty_spot_of(blocked->to),
                          0.22F * ty_arch(ty_phase(frame, 0, walk_ms(frame))));
    return ty_spot_of(at);
}

/* Towards a shot, else along a step, else towards the flag that they want. */
static bool faces_left(const ty_frame *frame, int seat) {
    const ctf_level *level = ctf_level_of(frame->level);
    const ctf_state *state = ctf_state_of(frame->state);
    const ty_event *act = ty_find_event(frame, CTF_SHOT, seat);
    if (!act || act->to.x == act->from.x)
        act = ty_find_event(frame, CTF_MOVED, seat);
    if (act && act->to.x != act->from.x)
        return act->to.x < act->from.x;
    const ty_point goal = ctf_carries(level, state, seat)
                              ? level->spawns[seat]
                              : state->flags[!ctf_team_of(level, seat)].at;
    return goal.x < state->players[seat].at.x;
}

static void draw_lives(const ty_easel *easel, ty_box square, int lives) {
    const float side = fmaxf(8, square.width * 0.3F), pitch = side * 0.82F;
    const int hearts = lives > MOST_HEARTS ? 1 : lives;
    ty_spot at = {square.x + square.width / 2 - pitch * (float)(hearts - 1) / 2,
                  square.y + square.height * 0.9F};
    for (int i = 0; i < hearts; i++, at.x += pitch)
        ty_draw_sprite(easel->scene, "ui/heart", ty_around(at, side));
    if (hearts < lives) {
        char text[16];
        snprintf(text, sizeof text, "%d", lives);
        ty_draw_badge(easel->scene, at, side * 1.15F, TY_OUTLINE, TY_WHITE, text);
    }
}

static void draw_player(const ty_easel *easel, const ty_board *board, int seat, float opacity) {
    const ty_frame *frame = easel->frame;
    const ctf_level *level = ctf_level_of(frame->level);
    const ctf_state *state = ctf_state_of(frame->state);
    const int team = ctf_team_of(level, seat);
    const ty_box square = ty_board_box(board, ty_ctf_spot_of(frame, seat));
    const bool left = faces_left(frame, seat), walked = ty_find_event(frame, CTF_MOVED, seat);
    const float hop = walked ? 0.07F * ty_arch(ty_phase(frame, 0, walk_ms(frame))) : 0;
    if (ty_board_is_tiny(board)) {
        ty_draw_emblem(easel, ty_part(square, -0.4F, -0.4F, 1.8F, 1.8F), team, "");
    } else {
        if (ty_has_seat(frame->people, seat)) {
            ty_draw_disc(easel->scene, ty_middle(square), board->side * 0.58F,
                         ty_fade(easel->theme->accent, opacity));
            ty_draw_ring(easel->scene, ty_middle(square), board->side * 0.58F, board->side * 0.05F,
                         ty_fade(TY_OUTLINE, opacity));
        }
        ty_draw_figure(easel->scene, SOLDIERS[team],
                       ty_part(square, -0.06F, -0.2F - hop, 1.12F, 1.12F), left, opacity);
    }
    if (ctf_carries(level, state, seat))
        ty_draw_figure(easel->scene, ty_ctf_flag_sprites[!team],
                       ty_part(square, left ? 0.62F : -0.42F, -0.42F - hop, 0.8F, 0.8F), !left, 1);
}

static void draw_lives_and_number(const ty_easel *easel, const ty_board *board, int seat) {
    const ty_frame *frame = easel->frame;
    const ctf_level *level = ctf_level_of(frame->level);
    const ty_box square = ty_board_box(board, ty_ctf_spot_of(frame, seat));
    const bool left = faces_left(frame, seat);
    draw_lives(easel, square, ctf_state_of(frame->state)->players[seat].lives);
    const char number[] = {(char)('1' + seat % level->team_size), '\0'};
    if (board->side >= LEAST_NUMBERED_SIDE || ty_has_seat(frame->people, seat))
        ty_draw_badge(easel->scene,
                      ty_middle(ty_part(square, left ? 0.78F : -0.08F, 0.42F, 0.3F, 0.3F)),
                      fmaxf(11, board->side * 0.28F), TY_OUTLINE, TY_WHITE, number);
}

/* A headstone on the spawn counts down to the return. */
static void draw_grave(const ty_easel *easel, const ty_board *board, int seat) {
    const ty_box square = ty_board_square(board, ctf_level_of(easel->frame->level)->spawns[seat]);
    char text[16];
    snprintf(text, sizeof text, "%d", ctf_state_of(easel->frame->state)->players[seat].respawn_in);
    ty_draw_figure(easel->scene, "ctf/grave", ty_part(square, 0.12F, 0, 0.76F, 0.76F), false, 0.8F);
    if (!easel->frame->miniature)
        ty_draw_badge(easel->scene, ty_middle(ty_part(square, 0, 0.6F, 1, 0.36F)),
                      fmaxf(13, board->side * 0.36F), TY_OUTLINE, TY_WHITE, text);
}

static void draw_litter(const ty_easel *easel, const ty_board *board) {
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++) {
            const ctf_square square = ctf_square_at(easel->frame, ty_at(x, y));
            if (!square.has_mine && !square.has_food)
                continue;
            const ty_box box = ty_board_square(board, ty_at(x, y));
            const float bob = 0.025F * ty_wave(easel->frame, 1600, ty_scatter(x, y, 0));
            if (square.has_mine)
                ty_draw_sprite(easel->scene, "ctf/mine", ty_part(box, 0.06F, 0.1F, 0.88F, 0.88F));
            if (square.has_food)
                ty_draw_sprite(easel->scene, "ctf/food",
                               ty_part(box, 0.14F, 0.1F + bob, 0.72F, 0.72F));
        }
}

static void draw_flag_glow(const ty_easel *easel, const ty_board *board, int team) {
    const ctf_flag *flag = &ctf_state_of(easel->frame->state)->flags[team];
    if (ctf_occupant(ctf_square_at(easel->frame, flag->at)) == CTF_NOBODY)
        ty_draw_disc(easel->scene, ty_board_centre(board, flag->at),
                     board->side * (0.5F + 0.03F * ty_wave(easel->frame, 1600, 0)),
                     ty_fade(easel->theme->teams[team], 0.6F));
}

/* A flag that shares its square stands smaller and to one side, so that both can be seen. */
static void draw_flag(const ty_easel *easel, const ty_board *board, int team, bool shares) {
    const ctf_flag *flag = &ctf_state_of(easel->frame->state)->flags[team];
    const bool has_company = !ctf_is_empty(ctf_square_at(easel->frame, flag->at));
    if (flag->carrier != CTF_NOBODY || has_company != shares)
        return;
    const ty_box square = ty_board_square(board, flag->at);
    if (easel->frame->state->result == ty_win_for(!team)) { /* the winner holds it high */
        ty_draw_sprite(easel->scene, ty_ctf_flag_sprites[team], ty_part(square, 0.3F, -0.5F, 1, 1));
        return;
    }
    const float side = fmaxf(board->side * (shares ? 0.75F : 1), 12);
    ty_draw_sprite(easel->scene, ty_ctf_flag_sprites[team],
                   ty_around(ty_middle(ty_part(square, shares ? -0.22F : 0.06F,
                                               shares ? -0.26F : -0.08F, 1, 1)),
                             side));
}

void ty_ctf_draw_pieces(const ty_easel *easel, const ty_board *board) {
    const ty_frame *frame = easel->frame;
    const ctf_state *state = ctf_state_of(frame->state);
    for (int team = 0; team < CTF_TEAMS; team++)
        draw_flag_glow(easel, board, team);
    draw_litter(easel, board);
    for (int seat = 0; seat < frame->level->seat_count; seat++)
        if (!ctf_alive(state, seat))
            draw_grave(easel, board, seat);
    for (int team = 0; team < CTF_TEAMS; team++)
        draw_flag(easel, board, team, false);
    for (int seat = 0; seat < frame->level->seat_count; seat++) {
        const float phase = effect_phase(frame, 0.3F);
        if (ctf_alive(state, seat))
            draw_player(easel, board, seat, ty_find_event(frame, CTF_RESPAWNED, seat) ? phase : 1);
        else if (phase < 1 && ty_find_event(frame, CTF_DIED, seat))
            draw_player(easel, board, seat, 1 - phase);
    }
    for (int team = 0; team < CTF_TEAMS; team++)
        draw_flag(easel, board, team, true);
}

void ty_ctf_draw_lives(const ty_easel *easel, const ty_board *board) {
    const ty_frame *frame = easel->frame;
    if (frame->miniature || ty_board_is_tiny(board))
        return;
    for (int seat = 0; seat < frame->level->seat_count; seat++)
        if (ctf_alive(ctf_state_of(frame->state), seat))
            draw_lives_and_number(easel, board, seat);
}

/* What happens to a player goes with them, as they may walk on in the same tick. */
static ty_spot centre_of(const ty_frame *frame, const ty_board *board, int seat, ty_point square) {
    return ty_middle(
        ty_board_box(board, seat == CTF_NOBODY ? ty_spot_of(square) : ty_ctf_spot_of(frame, seat)));
}

/* With reduced motion the trace is a still line, so that who shot whom can still be seen. */
static void draw_shot(const ty_easel *easel, const ty_board *board, const ty_event *shot) {
    const ty_frame *frame = easel->frame;
    const ctf_square *squares = ctf_state_of(frame->before ? frame->before : frame->state)->squares;
    const int victim = ctf_occupant(squares[ty_grid_index(&frame->level->map, shot->to)]);
    const ty_spot from = centre_of(frame, board, shot->seat, shot->from);
    const ty_spot to =
        centre_of(frame, board, victim == shot->seat ? CTF_NOBODY : victim, shot->to);
    const ty_colour team =
        ty_mix(easel->theme->teams[frame->level->seats[shot->seat].team], TY_OUTLINE, 0.3F);
    const float phase = effect_phase(easel->frame, 0), stroke = fmaxf(2, board->side * 0.07F);
    if (easel->frame->reduced_motion)
        ty_draw_stroke(easel->scene, ty_between(from, to, 0.25F), to, stroke, team);
    if (phase >= 1)
        return;
    const ty_spot head = ty_between(from, to, fminf(1, 0.3F + phase * 3));
    const ty_spot tail = ty_between(from, to, 0.2F + 0.8F * phase * phase);
    ty_draw_stroke(easel->scene, tail, head, stroke * 2.4F, ty_fade(team, 1.6F * (1 - phase)));
    ty_draw_stroke(easel->scene, tail, head, stroke, TRACER);
    ty_draw_burst(easel->scene, to, board->side * 0.6F, effect_phase(easel->frame, 0.22F), FIRE);
}

static void draw_blast(const ty_easel *easel, const ty_board *board, ty_point at, float phase) {
    const ty_box square = ty_board_square(board, at);
    const float opacity = fminf(1, 2.5F * (1 - phase));
    if (phase <= 0 && !easel->frame->reduced_motion)
        ty_draw_sprite(easel->scene, "ctf/mine", ty_part(square, 0.06F, 0.1F, 0.88F, 0.88F));
    if (!ty_under_way(phase))
        return;
    for (int way = 0; way < TY_DIRECTIONS; way++)
        ty_draw_rect(easel->scene,
                     ty_overlap(ty_board_square(board, ty_beside(at, way)), board->box),
                     board->side * 0.2F, ty_fade(FIRE, 0.7F * (1 - phase)));
    /* Two sizes only, since each size of a sprite has to be rasterised. */
    ty_draw_figure(easel->scene, "ctf/blast",
                   ty_around(ty_middle(square), board->side * (phase < 0.2F ? 1.2F : 1.9F)),
                   phase > 0.55F, opacity);
    ty_draw_burst(easel->scene, ty_middle(square), board->side * 1.8F, phase, FIRE);
}

void ty_ctf_draw_effects(const ty_easel *easel, const ty_board *board) {
    const ty_frame *frame = easel->frame;
    const ty_theme *theme = easel->theme;
    float delay = 0.15F;
    for (int i = 0; i < ty_event_count(frame); i++) {
        const ty_event *event = &frame->events->items[i];
        const ty_spot at = centre_of(frame, board, event->seat, event->to);
        const float phase = effect_phase(frame, delay),
                    height = frame->miniature ? 0 : fmaxf(15, board->side * 0.4F);
        const ty_spot above = ty_shifted(at, 0, -board->side * 0.3F);
        char text[16];
        switch (event->kind) {
        case CTF_SHOT:
            draw_shot(easel, board, event);
            break;
        case CTF_MOVED:
            delay = 0.35F; /* what follows a move waits for the arrival */
            break;
        case CTF_BLAST:
            draw_blast(easel, board, event->to, phase);
            break;
        case CTF_HURT:
            snprintf(text, sizeof text, "−%d", event->amount);
            ty_draw_rising(easel->scene, above, height, phase, theme->danger, text);
            break;
        case CTF_ATE:
            ty_draw_rising(easel->scene, above, height, phase, theme->good, "+1");
            break;
        case CTF_FLAG_TAKEN:
        case CTF_CAPTURED:
            ty_draw_burst(easel->scene, at, board->side * 1.6F, phase, FIRE);
            break;
        case CTF_RESPAWNED:
        case CTF_FOOD_GREW:
            ty_draw_burst(easel->scene, at, board->side * 0.8F, phase,
                          ty_mix(theme->good, TY_OUTLINE, 0.3F));
            break;
        default:
            break;
        }
    }
}
