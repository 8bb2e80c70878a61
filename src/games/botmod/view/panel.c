/* BotMod's read-outs: power, passengers, the rescued and what a move costs. */
#include <math.h>

#include "games/botmod/view/view.h"

enum { DRAIN_MS = 260 };

static const float LOW_POWER = 0.2F, HALF_POWER = 0.4F;

/* Takes a caption and its figure off the top of `rest`. */
static void draw_figure(const ty_easel *easel, ty_box *rest, const char *caption, ty_colour colour,
                        int value, int most) {
    const ty_font small = ty_font_of(easel, TY_SMALL, easel->theme->muted);
    const ty_font large = ty_font_of(easel, TY_HEADING, colour);
    ty_draw_text(easel->scene, ty_cut_top(rest, small.size * 1.35F), small, caption);
    ty_draw_textf(easel->scene, ty_cut_top(rest, large.size * 1.35F), large, "%d / %d", value,
                  most);
}

static void draw_power(const ty_easel *easel, ty_box box) {
    const ty_frame *frame = easel->frame;
    const ty_theme *theme = easel->theme;
    const int power = botmod_state_of(frame->state)->power;
    const int full = frame->level->options[BOTMOD_POWER];
    const int before = frame->before ? botmod_state_of(frame->before)->power : power;
    const float shown = (float)before + (float)(power - before) * ty_phase(frame, 0, DRAIN_MS);
    const float part = shown / (float)ty_max(1, full);
    const ty_colour colour = part < LOW_POWER    ? theme->danger
                             : part < HALF_POWER ? theme->warning
                                                 : theme->good;
    draw_figure(easel, &box, "Power", part < HALF_POWER ? colour : theme->text, power, full);
    ty_box bar = ty_cut_top(&box, 22 * easel->scale);
    const ty_box bolt = ty_cut_left(&bar, bar.height);
    ty_draw_tinted(easel->scene, "ui/bolt", ty_around(ty_middle(bolt), bolt.height * 0.8F), colour);
    ty_draw_meter(easel, ty_inset(bar, 1, bar.height * 0.25F), part, colour);
}

/* A face for each of `count` out of `most`, and an empty place for the others. */
static void draw_people(const ty_easel *easel, ty_box box, const char *caption, int count,
                        int most) {
    draw_figure(easel, &box, caption, easel->theme->text, count, most);
    ty_box row = ty_cut_top(&box, 22 * easel->scale);
    const float side = row.height;
    if ((float)most * side > row.width) {
        ty_draw_meter(easel, ty_inset(row, 0, side * 0.25F), (float)count / (float)most,
                      easel->theme->accent);
        return;
    }
    for (int i = 0; i < most; i++) {
        const ty_box place = ty_cut_left(&row, side);
        if (i < count)
            ty_draw_sprite(easel->scene, "botmod/rider", place);
        else
            ty_draw_ring(easel->scene, ty_middle(place), side * 0.36F, side * 0.09F,
                         easel->theme->edge);
    }
}

void ty_botmod_draw_price(const ty_easel *easel, ty_box box, int terrain, int price) {
    const ty_font font =
        ty_aligned(ty_bold(ty_font_of(easel, TY_BODY, TY_OUTLINE)), TY_ALIGN_CENTRE);
    ty_draw_rect(easel->scene, box, 6 * easel->scale,
                 ty_mix(ty_botmod_terrain_colour(terrain), TY_WHITE, 0.1F));
    ty_draw_textf(easel->scene, box, font, "%d", price);
}

void ty_botmod_draw_portrait(const ty_easel *easel, ty_box box, ty_move build, int passengers) {
    const float idle = 0.005F * ty_wave(easel->frame, 900, 0);
    ty_draw_disc(easel->scene, ty_middle(box), box.width / 2, BOTMOD_STAGE_COLOUR);
    ty_botmod_draw_robot(easel->scene, ty_part(box, 0.15F, 0.12F + idle, 0.68F, 0.68F), build,
                         passengers, false);
}

static void draw_build(const ty_easel *easel, ty_box box) {
    const botmod_state *state = botmod_state_of(easel->frame->state);
    const ty_font small = ty_font_of(easel, TY_SMALL, easel->theme->muted);
    const float line = small.size * 1.5F, scale = easel->scale;
    if (box.height < 2 * line + 28 * scale)
        return;
    ty_draw_text(easel->scene, ty_cut_top(&box, line), small, "Price of a move");
    ty_box prices = ty_cut_top(&box, 28 * scale), names = ty_cut_top(&box, line);
    const float width = (prices.width + 6 * scale) / BOTMOD_TERRAINS;
    for (int terrain = 0; terrain < BOTMOD_TERRAINS; terrain++) {
        ty_botmod_draw_price(easel, ty_cut_left(&prices, width - 6 * scale), terrain,
                             botmod_price_now(easel->frame, terrain));
        ty_draw_text(easel->scene, ty_cut_left(&names, width - 6 * scale),
                     ty_aligned(small, TY_ALIGN_CENTRE), ty_botmod_terrain_titles[terrain]);
        ty_cut_left(&prices, 6 * scale);
        ty_cut_left(&names, 6 * scale);
    }
    ty_draw_textf(easel->scene, ty_cut_bottom(&box, line), ty_aligned(small, TY_ALIGN_CENTRE),
                  "%s, %s bay", ty_botmod_traction_titles[state->traction],
                  ty_botmod_bay_names[state->bay]);
    const float side = fminf(fminf(box.width, box.height) * 0.85F, 150 * scale);
    if (side > 40 * scale)
        ty_botmod_draw_portrait(easel, ty_centred(ty_cut_bottom(&box, side * 1.1F), side, side),
                                botmod_build(state->traction, state->bay), state->passengers);
}

void ty_botmod_draw_panel(const ty_easel *easel, const ty_view_layout *layout) {
    const botmod_state *state = botmod_state_of(easel->frame->state);
    const float scale = easel->scale;
    ty_draw_panel(easel, layout->panel);
    ty_box rest = ty_inset(layout->panel, 14 * scale, (layout->beside ? 14 : 8) * scale);
    ty_box parts[3];
    const float width = rest.width, height = fminf(88 * scale, rest.height / TY_COUNT(parts));
    for (int i = 0; i < TY_COUNT(parts); i++) {
        parts[i] = layout->beside ? ty_cut_top(&rest, height)
                                  : ty_cut_left(&rest, width * (i == 0 ? 0.36F : 0.27F));
        if (!layout->beside)
            ty_cut_left(&rest, width * 0.05F);
    }
    draw_power(easel, parts[0]);
    draw_people(easel, parts[1], "Passengers", state->passengers,
                state->built ? botmod_seats(state->bay) : 0);
    draw_people(easel, parts[2], "Rescued", state->rescued,
                botmod_level_of(easel->frame->level)->people_count);
    if (layout->beside && state->built)
        draw_build(easel, rest);
}
