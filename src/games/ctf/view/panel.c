/* The clock, each player's lives, charges and respawn timer. */
#include <math.h>

#include "games/ctf/view/view.h"

/* In points at scale 1. */
static const float TALL_ROW = 44, LEAST_TALL_ROW = 34, HEADER = 24, MARGIN = 12;

static void draw_clock(const ty_easel *easel, ty_box box) {
    const ty_frame *frame = easel->frame;
    const int ticks = frame->level->options[CTF_MAX_TICKS];
    const int left = ty_max(0, ticks - frame->state->step);
    const int seconds = ctf_seconds_in(frame->level, left);
    const ty_font small = ty_font_of(easel, TY_SMALL, easel->theme->muted);
    ty_draw_meter(easel, ty_cut_bottom(&box, 4 * easel->scale),
                  (float)left / (float)ty_max(1, ticks), easel->theme->muted);
    ty_draw_textf(easel->scene, ty_cut_left(&box, box.width * 0.42F),
                  ty_font_of(easel, TY_HEADING, easel->theme->text), "%d:%02d", seconds / 60,
                  seconds % 60);
    ty_draw_text(easel->scene, box, ty_aligned(small, TY_ALIGN_RIGHT), "until a draw");
}

static void draw_charge(const ty_easel *easel, ty_box box, const char *sign, int charge, int full) {
    const ty_colour colour = charge >= full ? easel->theme->accent : easel->theme->muted;
    const float side = fminf(box.height * 0.8F, 14 * easel->scale);
    ty_draw_tinted(easel->scene, sign, ty_centred(ty_cut_left(&box, side * 1.25F), side, side),
                   colour);
    ty_draw_meter(easel, ty_centred(box, box.width * 0.86F, side * 0.4F),
                  full > 0 ? (float)charge / (float)full : 1, colour);
}

static void draw_vitals(const ty_easel *easel, ty_box box, int seat) {
    const ctf_player *player = &ctf_state_of(easel->frame->state)->players[seat];
    const int *options = easel->frame->level->options;
    const ty_font font = ty_bold(ty_font_of(easel, TY_SMALL, easel->theme->text));
    if (player->lives <= 0) {
        ty_draw_textf(easel->scene, box, ty_font_of(easel, TY_SMALL, easel->theme->warning),
                      "Back in %d", player->respawn_in);
        return;
    }
    ty_box lives = ty_cut_left(&box, box.width * 0.28F);
    const float side = fminf(box.height * 0.9F, 16 * easel->scale);
    ty_draw_sprite(easel->scene, "ui/heart",
                   ty_centred(ty_cut_left(&lives, side * 1.1F), side, side));
    ty_draw_textf(easel->scene, lives, font, "%d", player->lives);
    draw_charge(easel, ty_cut_left(&box, box.width / 2), "ctf/gun-sign", player->gun,
                options[CTF_GUN_CHARGE]);
    draw_charge(easel, box, "ctf/mine-sign", player->mine, options[CTF_MINE_CHARGE]);
}

static void draw_row(const ty_easel *easel, ty_box row, int seat) {
    const ty_frame *frame = easel->frame;
    const ctf_level *level = ctf_level_of(frame->level);
    const int team = ctf_team_of(level, seat);
    const bool person = ty_has_seat(frame->people, seat);
    const char number[] = {(char)('1' + seat % level->team_size), '\0'};
    const float side = fminf(row.height * 0.9F, 26 * easel->scale);
    if (person)
        ty_draw_rect(easel->scene, ty_inset(row, -4 * easel->scale, 1), 6 * easel->scale,
                     easel->theme->raised);
    ty_draw_emblem(easel, ty_centred(ty_cut_left(&row, side), side, side), team, number);
    ty_cut_left(&row, side * 0.3F);
    if (row.height >= LEAST_TALL_ROW * easel->scale) {
        row = ty_inset(row, 0, row.height * 0.06F);
        ty_box title = ty_cut_top(&row, row.height / 2);
        if (ctf_carries(level, ctf_state_of(frame->state), seat))
            ty_draw_sprite(easel->scene, ty_ctf_flag_sprites[!team],
                           ty_cut_right(&title, title.height));
        ty_draw_text(
            easel->scene, title,
            ty_font_of(easel, TY_SMALL, person ? easel->theme->accent : easel->theme->muted),
            frame->players[seat] ? frame->players[seat]
                                 : ty_title_of_seat(frame->level, seat).text);
    }
    draw_vitals(easel, row, seat);
}

static void draw_team(const ty_easel *easel, ty_box box, int team) {
    const ctf_level *level = ctf_level_of(easel->frame->level);
    const ctf_flag *flag = &ctf_state_of(easel->frame->state)->flags[team];
    const bool taken = flag->carrier != CTF_NOBODY, moved = !ty_same(flag->at, level->flags[team]);
    ty_box header = ty_cut_top(&box, fminf(HEADER * easel->scale, box.height / 3));
    ty_draw_text(easel->scene, ty_cut_left(&header, header.width * 0.35F),
                 ty_bold(ty_font_of(easel, TY_BODY, easel->theme->teams[team])),
                 ty_ctf_team_titles[team]);
    const ty_font status =
        ty_font_of(easel, TY_SMALL, taken || moved ? easel->theme->warning : easel->theme->muted);
    ty_draw_text(easel->scene, header, ty_aligned(status, TY_ALIGN_RIGHT),
                 easel->frame->state->result == ty_win_for(!team) ? "Flag captured"
                 : taken                                          ? "Flag taken"
                 : moved                                          ? "Flag dropped"
                                                                  : "Flag safe");
    const float pitch = fminf(TALL_ROW * easel->scale, box.height / (float)level->team_size);
    for (int i = 0; i < level->team_size; i++)
        draw_row(easel, ty_cut_top(&box, pitch), team * level->team_size + i);
}

void ty_ctf_draw_panel(const ty_easel *easel, ty_box box, bool beside) {
    const float margin = MARGIN * easel->scale;
    ty_draw_panel(easel, box);
    box = ty_inset(box, margin, margin / 2);
    draw_clock(easel, ty_cut_top(&box, (beside ? 38 : 28) * easel->scale));
    if (beside) {
        const float needed =
            HEADER + MARGIN + TALL_ROW * ctf_level_of(easel->frame->level)->team_size;
        const float height = fminf(box.height / 2, needed * easel->scale);
        for (int team = 0; team < CTF_TEAMS; team++) {
            ty_box part = ty_cut_top(&box, height);
            ty_cut_top(&part, margin / 2);
            draw_team(easel, part, team);
        }
    } else {
        const float width = box.width / 2 - margin / 2;
        draw_team(easel, ty_cut_left(&box, width), CTF_RED);
        draw_team(easel, ty_cut_right(&box, width), CTF_BLUE);
    }
}

void ty_ctf_draw_team_panel(const ty_easel *easel, ty_box box, int team) {
    const float margin = MARGIN * easel->scale;
    ty_draw_panel(easel, box);
    box = ty_inset(box, margin, margin / 2);
    if (team == CTF_RED)
        draw_clock(easel, ty_cut_top(&box, 28 * easel->scale));
    draw_team(easel, box, team);
}
