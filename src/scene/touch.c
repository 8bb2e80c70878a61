/* The controls that fingers use, and the words and buttons that go with a proposal. */
#include <math.h>

#include "tileyard/easel.h"

/* In points at scale 1. */
static const float MARGIN = 10, BUTTON_HEIGHT = 52, MOST_WIDTH = 520;

void ty_draw_stick(const ty_easel *easel, ty_box box, int id) {
    const ty_theme *theme = easel->theme;
    const float radius = fminf(box.width, box.height) / 2;
    const ty_spot centre = ty_middle(box);
    ty_spot knob = centre;
    if (radius < 1)
        return;
    ty_draw_disc(easel->scene, centre, radius, theme->panel);
    ty_draw_ring(easel->scene, centre, radius, 2 * easel->scale, theme->edge);
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point way = ty_beside(ty_at(0, 0), direction);
        const ty_spot rim = ty_shifted(centre, way.x * radius, way.y * radius);
        const bool held = easel->frame->held[direction];
        ty_draw_chevron(easel->scene, centre, ty_between(centre, rim, 0.86F), radius * 0.11F,
                        held ? theme->accent : theme->text);
        if (held)
            knob = ty_between(centre, rim, 0.36F);
    }
    ty_draw_disc(easel->scene, knob, radius * 0.36F, ty_mix(theme->raised, theme->text, 0.25F));
    ty_add_region(easel->scene, (ty_region){box, id, TY_ROLE_SPOT, .touch = TY_TOUCH_STICK},
                  "Stick");
}

void ty_offer_swipes(const ty_easel *easel, ty_box box, int id) {
    if (easel->frame->people && !easel->frame->miniature)
        ty_add_region(easel->scene, (ty_region){box, id, TY_ROLE_SPOT, .touch = TY_TOUCH_SWIPE},
                      "Swipe");
}

static void draw_button(const ty_easel *easel, ty_box box, int id, ty_colour paper, ty_colour ink,
                        const char *label) {
    const ty_font font = ty_aligned(ty_bold(ty_font_of(easel, TY_BODY, ink)), TY_ALIGN_CENTRE);
    if (easel->frame->hover == id)
        paper = ty_mix(paper, TY_WHITE, 0.15F);
    ty_draw_rect(easel->scene, box, 7 * easel->scale, paper);
    ty_draw_text(easel->scene, ty_inset(box, 2 * easel->scale, 0), font, label);
    ty_add_region(easel->scene, (ty_region){box, id, TY_ROLE_SPOT}, label);
}

void ty_draw_confirm_buttons(const ty_easel *easel, ty_box row, const char *label) {
    const ty_proposal *proposal = ty_chosen_proposal(easel->frame);
    const ty_theme *theme = easel->theme;
    if (!proposal)
        return;
    if (proposal->playable > 0) {
        draw_button(easel, ty_cut_right(&row, row.width * 0.54F), TY_CONFIRM_ID,
                    proposal->harmful ? theme->danger : theme->accent, theme->on_accent, label);
        ty_cut_right(&row, MARGIN / 2 * easel->scale);
    }
    draw_button(easel, row, TY_CANCEL_ID, theme->raised, theme->text, "Cancel");
}

void ty_draw_proposal_panel(const ty_easel *easel, ty_box box, const char *advice) {
    const ty_proposal *proposal = ty_chosen_proposal(easel->frame);
    const ty_theme *theme = easel->theme;
    const float margin = MARGIN * easel->scale;
    if (box.width < 1 || box.height < 1)
        return;
    box = ty_centred(box, fminf(box.width, MOST_WIDTH * easel->scale), box.height);
    ty_draw_panel(easel, box);
    box = ty_inset(box, margin, margin);
    if (!proposal) {
        ty_draw_paragraph(easel->scene, box, ty_font_of(easel, TY_BODY, theme->muted), advice);
        return;
    }
    ty_draw_confirm_buttons(easel, ty_cut_bottom(&box, BUTTON_HEIGHT * easel->scale), "Go");
    ty_draw_paragraph(easel->scene, box,
                      ty_font_of(easel, TY_BODY, proposal->harmful ? theme->danger : theme->text),
                      proposal->text);
}
