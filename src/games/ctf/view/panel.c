/* The clock, each player's lives, charges and respawn timer, and the action buttons. */
#include <math.h>
#include <stdio.h>

#include "games/ctf/view/view.h"

/* In points at scale 1. */
static const float TALL_ROW = 44, LEAST_TALL_ROW = 34, HEADER = 24, MARGIN = 12;

static void draw_clock(const ty_easel *easel, ty_box box) {
    const ty_frame *frame = easel->frame;
    const int ticks = frame->level->options[CTF_MAX_TICKS];
    const int left = ty_max(0, ticks - frame->state->step);
    const int seconds = (int)(((int64_t)left * frame->level->options[CTF_TICK_MS] + 999) / 1000);
    const ty_font small = ty_font_of(easel, TY_SMALL, easel->theme->muted);
    ty_draw_meter(easel, ty_cut_bottom(&box, 4 * easel->scale),
                  (float)left / (float)ty_max(1, ticks), easel->theme->muted);
    ty_draw_textf(easel->scene, ty_cut_left(&box, box.width * 0.42F),
                  ty_font_of(easel, TY_HEADING, easel->theme->text), "%d:%02d", seconds / 60,
                  seconds % 60);
    ty_draw_textf(easel->scene, box, ty_aligned(small, TY_ALIGN_RIGHT), "Tick %d / %d",
                  frame->state->step, ticks);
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
            frame->players[seat] ? frame->players[seat] : level->base.seats[seat].name);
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

/* The keys of the first two people, such as "F / Enter". */
static void name_keys(const ty_frame *frame, int button, char *out, size_t size) {
    const int first = ty_first_seat(frame->people);
    const int second = ty_first_seat(frame->people & ~ty_seat_bit(first));
    const char *one = frame->key_names[first][button];
    const char *other = second >= 0 ? frame->key_names[second][button] : NULL;
    snprintf(out, size, "%s%s%s", one ? one : "", one && other ? " / " : "", other ? other : "");
}

static void draw_button(const ty_easel *easel, ty_box box, int seat, int button) {
    static const char *const labels[] = {"Shoot", "Lay mine", "Flag", "Charge gun", "Charge mine"};
    const ty_frame *frame = easel->frame;
    const bool acts = ty_person_acts(frame, seat);
    const ty_intent intent = acts ? ty_ctf_press(frame, seat, (ty_button)button) : (ty_intent){0};
    const bool usable =
        intent.kind == TY_INTENT_MOVE &&
        !frame->level->game->refusal(frame->level, frame->state, seat, intent.slot, intent.move);
    const char *label = labels[button - TY_BUTTON_A];
    if (button == CTF_FLAG_BUTTON)
        label = intent.move == CTF_DROP ? "Drop flag" : "Take flag";
    const bool ordered = usable && frame->pending[seat].slots[intent.slot] == intent.move;
    const bool advised = usable && ty_hinted_move(frame, seat, intent.slot) == intent.move;
    ty_draw_plate(easel,
                  (ty_region){.box = box,
                              .id = CTF_BUTTON_IDS + button,
                              .role = TY_ROLE_SPOT,
                              .selected = ordered || advised,
                              .seat = seat},
                  label);
    char keys[64] = "";
    if (!frame->touch)
        name_keys(frame, button, keys, sizeof keys);
    const ty_theme *theme = easel->theme;
    ty_font font = ty_aligned(ty_font_of(easel, TY_SMALL, theme->muted), TY_ALIGN_CENTRE);
    box = ty_inset(box, 3 * easel->scale, 2 * easel->scale);
    if (*keys)
        ty_draw_text(easel->scene, ty_cut_bottom(&box, box.height * 0.46F), font, keys);
    font.colour = usable ? theme->text : ty_fade(theme->muted, theme->high_contrast ? 1 : 0.65F);
    font.bold = usable;
    ty_draw_text(easel->scene, box, font, label);
}

/* With two columns, the flag's button has the middle row to itself. */
void ty_ctf_draw_buttons(const ty_easel *easel, ty_box box, int columns) {
    static const ty_box in_two_columns[] = {
        {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 2, 1}, {0, 2, 1, 1}, {1, 2, 1, 1}};
    const int seat = ty_first_seat(easel->frame->people);
    const float gap = 2 * easel->scale, rows = columns == 2 ? 3 : 1;
    box = ty_inset(box, -gap, -gap);
    for (int i = 0; seat >= 0 && i < TY_COUNT(in_two_columns); i++) {
        const ty_box cell = columns == 2 ? in_two_columns[i] : (ty_box){(float)i, 0, 1, 1};
        const ty_box place = ty_part(box, cell.x / (float)columns, cell.y / rows,
                                     cell.width / (float)columns, 1 / rows);
        draw_button(easel, ty_inset(place, gap, gap), seat, TY_BUTTON_A + i);
    }
}
