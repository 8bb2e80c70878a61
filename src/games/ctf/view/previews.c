/* Consequences before the action: gun range, blast squares, the aim and this tick's orders. */
#include <math.h>
#include <stdio.h>

#include "games/ctf/view/view.h"

/* A mine this close could catch someone after one step. */
enum { NEAR = 2 };

/* The ground is light in every theme, so these are dark. */
static const ty_colour SCORCH = 0xff7a1fffU, LOCKED_ON = 0xd41f2fffU, ADVISED = 0xa86a00ffU;

static void draw_blast_square(const ty_easel *easel, const ty_board *board, ty_point at,
                              int damage) {
    const char tile = ty_grid_tile(&easel->frame->level->map, at);
    if (!tile || tile == CTF_WALL)
        return;
    const ty_box square = ty_part(ty_board_square(board, at), 0.06F, 0.06F, 0.88F, 0.88F);
    const ty_font font = {roundf(board->side * 0.3F), ty_mix(SCORCH, TY_OUTLINE, 0.65F),
                          TY_ALIGN_CENTRE, true};
    ty_draw_rect(easel->scene, square, board->side * 0.14F, ty_fade(SCORCH, 0.3F * (float)damage));
    if (damage == CTF_BLAST_BESIDE)
        ty_draw_textf(easel->scene, square, font, "−%d", damage);
}

static void draw_blast_squares(const ty_easel *easel, const ty_board *board, ty_point mine) {
    draw_blast_square(easel, board, mine, CTF_BLAST_ON);
    for (int way = 0; way < TY_DIRECTIONS; way++)
        draw_blast_square(easel, board, ty_beside(mine, way), CTF_BLAST_BESIDE);
}

/* The mines out of range that the shot in the sight would set off. */
static void draw_chain(const ty_easel *easel, const ty_board *board, int seat,
                       const ctf_reach *reach) {
    ty_point target = {0}, mines[CTF_LONGEST_CHAIN];
    if (!easel->frame->level->options[CTF_CHAIN_MINES] || !ty_ctf_aim(easel->frame, seat, &target))
        return;
    const int count = ty_ctf_find_chain(easel->frame, target, mines);
    for (int i = 0; i < count; i++)
        if (!ctf_reaches(reach, mines[i]))
            draw_blast_squares(easel, board, mines[i]);
}

/* The blast of each mine that the seat could shoot or be hurt by. */
static void draw_dangers(const ty_easel *easel, const ty_board *board, int seat,
                         const ctf_reach *reach) {
    const ty_point from = ctf_state_of(easel->frame->state)->players[seat].at;
    draw_chain(easel, board, seat, reach);
    for (int y = ty_max(board->top, reach->top - NEAR);
         y < ty_min(board->bottom, reach->bottom + NEAR); y++)
        for (int x = ty_max(board->left, reach->left - NEAR);
             x < ty_min(board->right, reach->right + NEAR); x++) {
            const ty_point at = ty_at(x, y);
            if (ctf_square_at(easel->frame, at).has_mine &&
                (ctf_reaches(reach, at) || ty_distance(from, at) <= NEAR))
                draw_blast_squares(easel, board, at);
        }
}

/* Walls that shots fly over are inside the outline, which so keeps its plain diamond shape. */
static bool is_outlined(const ty_level *level, const ctf_reach *reach, ty_point from, ty_point at) {
    if (level->options[CTF_WALLS_BLOCK_SHOTS])
        return ctf_reaches(reach, at);
    return ty_distance(from, at) <= level->options[CTF_GUN_RANGE] && ty_grid_holds(&level->map, at);
}

/* A line on the border between a square and its neighbour. */
static void draw_border(const ty_easel *easel, ty_box square, int way, ty_colour colour) {
    const ty_spot from = {square.x + (way == TY_RIGHT ? square.width : 0),
                          square.y + (way == TY_DOWN ? square.height : 0)};
    const ty_box line = {from.x, from.y, way < TY_LEFT ? square.width : 0,
                         way < TY_LEFT ? 0 : square.height};
    const float half = fmaxf(1, roundf(square.width * 0.03F));
    ty_draw_rect(easel->scene, ty_inset(line, -half, -half), 0, colour);
}

/* In the team's colour, and pale while the gun isn't charged. */
static void draw_range(const ty_easel *easel, const ty_board *board, int seat,
                       const ctf_reach *reach) {
    const ty_level *level = easel->frame->level;
    const ctf_player *player = &ctf_state_of(easel->frame->state)->players[seat];
    const bool ready = player->gun >= level->options[CTF_GUN_CHARGE];
    const ty_colour team = easel->theme->teams[level->seats[seat].team];
    const ty_colour line = ty_mix(ty_mix(team, TY_OUTLINE, 0.4F), TY_WHITE, ready ? 0 : 0.45F);
    const ty_colour fill =
        ty_fade(easel->theme->high_contrast ? team : TY_WHITE, ready ? 0.4F : 0.16F);
    /* The outline travels with the player instead of jumping ahead. */
    const ty_spot spot = ty_ctf_spot_of(easel->frame, seat);
    const ty_spot lag = ty_shifted(spot, -(float)player->at.x, -(float)player->at.y);
    for (int y = ty_max(board->top, reach->top); y < ty_min(board->bottom, reach->bottom); y++)
        for (int x = ty_max(board->left, reach->left); x < ty_min(board->right, reach->right);
             x++) {
            const ty_point at = ty_at(x, y);
            const ty_box square = ty_board_box(board, ty_shifted(lag, (float)x, (float)y));
            if (!is_outlined(level, reach, player->at, at))
                continue;
            if (ctf_reaches(reach, at))
                ty_draw_rect(easel->scene, square, 0, fill);
            for (int way = 0; way < TY_DIRECTIONS; way++)
                if (!is_outlined(level, reach, player->at, ty_beside(at, way)))
                    draw_border(easel, square, way, line);
        }
}

void ty_ctf_draw_previews(const ty_easel *easel, const ty_board *board) {
    const ty_frame *frame = easel->frame;
    if (ty_board_is_tiny(board))
        return;
    const ty_box outer = ty_narrow_clip(easel->scene, board->box);
    for (int seat = 0; seat < frame->level->seat_count; seat++) {
        if (!ty_person_acts(frame, seat))
            continue;
        ctf_reach reach;
        ty_ctf_find_reach(frame, seat, &reach);
        draw_range(easel, board, seat, &reach);
        draw_dangers(easel, board, seat, &reach);
        if (frame->pending[seat].slots[CTF_WEAPON] == CTF_LAY_MINE ||
            (frame->hover == CTF_BUTTON_IDS + CTF_MINE_BUTTON &&
             seat == ty_first_seat(frame->people)))
            draw_blast_squares(easel, board, ctf_state_of(frame->state)->players[seat].at);
    }
    ty_draw_clip(easel->scene, outer);
}

static void draw_sight(const ty_easel *easel, const ty_board *board, ty_point at,
                       ty_colour colour) {
    const ty_box box = ty_around(ty_board_centre(board, at), board->side * 1.3F);
    ty_draw_sprite(easel->scene, "ctf/sight-rim", box);
    ty_draw_tinted(easel->scene, "ctf/sight", box, colour);
}

/* Above a player, or below at the top of the field. */
static void draw_label(const ty_easel *easel, const ty_board *board, int seat, const char *text) {
    const float height = 22 * easel->scale;
    const ty_box inner =
        ty_inset(board->box, ty_badge_width(easel->scene, height, text) / 2, height);
    ty_spot at = ty_board_centre(board, ctf_state_of(easel->frame->state)->players[seat].at);
    at.x = fmaxf(inner.x, fminf(at.x, inner.x + inner.width));
    at.y += (board->side * 0.7F + height / 2) * (at.y - board->side < inner.y ? 1.0F : -1.0F);
    ty_draw_badge(easel->scene, at, height, easel->theme->accent, easel->theme->on_accent, text);
}

static void draw_flag_prompt(const ty_easel *easel, const ty_board *board, int seat) {
    const ty_frame *frame = easel->frame;
    const ctf_state *state = ctf_state_of(frame->state);
    const char *key = frame->touch ? NULL : frame->key_names[seat][CTF_FLAG_BUTTON];
    const bool carries = ctf_carries(ctf_level_of(frame->level), state, seat);
    char text[64];
    snprintf(text, sizeof text, "%s%s%s", key ? key : "", key ? ": " : "",
             carries ? "drop it to win" : "take the flag");
    draw_label(easel, board, seat, text);
}

static void draw_order(const ty_easel *easel, const ty_board *board, int seat) {
    const ty_frame *frame = easel->frame;
    const ctf_player *player = &ctf_state_of(frame->state)->players[seat];
    const ty_move *order = frame->pending[seat].slots;
    const ty_spot centre = ty_board_centre(board, player->at);
    ty_point target = {0};
    if (order[CTF_WALK] != CTF_WAIT) {
        const ty_spot next =
            ty_board_centre(board, ty_beside(player->at, (order[CTF_WALK] - CTF_FIRST_WALK) & 3));
        ty_draw_chevron(easel->scene, centre, ty_between(centre, next, 0.92F), board->side * 0.16F,
                        TY_OUTLINE);
    }
    if (order[CTF_WEAPON] >= CTF_FIRST_SHOT)
        draw_sight(easel, board, ctf_shot_target(order[CTF_WEAPON]), LOCKED_ON);
    else if (player->gun >= frame->level->options[CTF_GUN_CHARGE] &&
             ty_ctf_aim(frame, seat, &target))
        draw_sight(easel, board, target, TY_OUTLINE);
}

void ty_ctf_draw_orders(const ty_easel *easel, const ty_board *board) {
    const ty_frame *frame = easel->frame;
    for (int seat = 0; seat < frame->level->seat_count; seat++) {
        const ty_move shot = ty_hinted_move(frame, seat, CTF_WEAPON);
        ty_board_hint(easel, board, ctf_state_of(frame->state)->players[seat].at,
                      ty_hinted_move(frame, seat, CTF_WALK) - CTF_FIRST_WALK);
        if (ty_person_acts(frame, seat))
            draw_order(easel, board, seat);
        if (shot >= CTF_FIRST_SHOT)
            draw_sight(easel, board, ctf_shot_target(shot), ADVISED);
    }
    if (frame->hover >= CTF_TARGET_IDS + CTF_FIRST_SHOT &&
        frame->hover < CTF_TARGET_IDS + TY_MAX_CHOICES)
        draw_sight(easel, board, ctf_shot_target(frame->hover - CTF_TARGET_IDS), LOCKED_ON);
}

void ty_ctf_draw_prompts(const ty_easel *easel, const ty_board *board) {
    const ty_frame *frame = easel->frame;
    for (int seat = 0; seat < frame->level->seat_count; seat++)
        if (ty_person_acts(frame, seat) && frame->pending[seat].slots[CTF_FLAG] == CTF_WAIT &&
            ty_ctf_flag_move(ctf_level_of(frame->level), ctf_state_of(frame->state), seat) !=
                CTF_WAIT)
            draw_flag_prompt(easel, board, seat);
    /* Team-mates start side by side, so a lone person is shown which one they are. */
    const int own = ty_first_seat(frame->people);
    if (own >= 0 && frame->people == ty_seat_bit(own) && ty_person_acts(frame, own) &&
        (frame->state->step == 0 || ty_find_event(frame, CTF_RESPAWNED, own)))
        draw_label(easel, board, own, "You");
}
