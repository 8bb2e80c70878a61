/* The on-screen buttons for the weapons and the flag. */
#include <stdio.h>

#include "games/ctf/view/view.h"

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
                              .selected = ordered || advised || frame->held[button],
                              /* Held, it would drop the flag that it has just taken. */
                              .touch = button == CTF_FLAG_BUTTON ? TY_TOUCH_BUTTON : TY_TOUCH_HOLD,
                              .button = button},
                  label);
    char keys[64] = "";
    if (!frame->touch)
        name_keys(frame, button, keys, sizeof keys);
    const ty_theme *theme = easel->theme;
    ty_font font = ty_aligned(
        ty_font_of(easel, frame->touch && button == CTF_SHOOT_BUTTON ? TY_HEADING : TY_SMALL,
                   theme->muted),
        TY_ALIGN_CENTRE);
    box = ty_inset(box, 3 * easel->scale, 2 * easel->scale);
    if (*keys)
        ty_draw_text(easel->scene, ty_cut_bottom(&box, box.height * 0.46F), font, keys);
    font.colour = usable ? theme->text : ty_fade(theme->muted, theme->high_contrast ? 1 : 0.65F);
    font.bold = usable;
    ty_draw_text(easel->scene, box, font, label);
}

typedef struct button_place {
    int button;
    ty_box part; /* of the whole box */
} button_place;

static const button_place IN_A_BLOCK[] = {{CTF_SHOOT_BUTTON, {0, 0.62F, 1, 0.38F}},
                                          {CTF_MINE_BUTTON, {0, 0.31F, 0.5F, 0.31F}},
                                          {CTF_FLAG_BUTTON, {0.5F, 0.31F, 0.5F, 0.31F}},
                                          {CTF_CHARGE_GUN_BUTTON, {0, 0, 0.5F, 0.31F}},
                                          {CTF_CHARGE_MINE_BUTTON, {0.5F, 0, 0.5F, 0.31F}}};

/* While the weapons charge by themselves, a thumb gets three large buttons. */
static const button_place FOR_A_THUMB[] = {{CTF_SHOOT_BUTTON, {0, 0.42F, 1, 0.58F}},
                                           {CTF_MINE_BUTTON, {0, 0, 0.5F, 0.42F}},
                                           {CTF_FLAG_BUTTON, {0.5F, 0, 0.5F, 0.42F}}};

void ty_ctf_draw_buttons(const ty_easel *easel, ty_box box) {
    const int seat = ty_first_seat(easel->frame->people);
    const bool few = easel->frame->touch && easel->frame->assisted,
               in_a_row = box.width > 5 * box.height;
    const button_place *places = few ? FOR_A_THUMB : IN_A_BLOCK;
    const int count = few ? TY_COUNT(FOR_A_THUMB) : TY_COUNT(IN_A_BLOCK);
    const float gap = 2 * easel->scale, share = 1 / (float)count;
    box = ty_inset(box, -gap, -gap);
    for (int i = 0; i < count; i++) {
        const ty_box part = in_a_row ? (ty_box){(float)i * share, 0, share, 1} : places[i].part;
        draw_button(easel,
                    ty_inset(ty_part(box, part.x, part.y, part.width, part.height), gap, gap), seat,
                    places[i].button);
    }
}
