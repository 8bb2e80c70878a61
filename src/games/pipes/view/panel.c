/* The score, whose turn it is, and a key to the signs. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "games/pipes/view/view.h"

/* In points at scale 1. */
static const float MARGIN = 12, SCORE_HEIGHT = 72, TURN_HEIGHT = 50;
static const float LEAST_ROW = 27, LEGEND_ROW = 54, NOTE_HEIGHT = 140;

static void draw_team_score(const ty_easel *easel, ty_box box, int team, int64_t score,
                            int64_t next) {
    const ty_align align = team ? TY_ALIGN_RIGHT : TY_ALIGN_LEFT;
    const ty_font title = ty_bold(ty_font_of(easel, TY_SMALL, easel->theme->teams[team]));
    const ty_font figure = ty_font_of(easel, TY_HEADING, easel->theme->text);
    ty_box top = ty_cut_top(&box, box.height * 0.38F);
    const float sign = top.height * 0.85F;
    const ty_box emblem = team ? ty_cut_right(&top, sign) : ty_cut_left(&top, sign);
    ty_draw_emblem(easel, ty_inset(emblem, sign * 0.12F, 0), team, "");
    ty_draw_text(easel->scene, ty_inset(top, 2, 0), ty_aligned(title, align),
                 ty_pipes_team_titles[team]);
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, score);
    const float width = ty_text_width(easel->scene, figure, text) + 5 * easel->scale;
    ty_draw_text(easel->scene, team ? ty_cut_right(&box, width) : ty_cut_left(&box, width),
                 ty_aligned(figure, align), text);
    if (next > 0 && box.width > 50 * easel->scale)
        ty_draw_textf(easel->scene, box,
                      ty_aligned(ty_font_of(easel, TY_SMALL, easel->theme->muted), align),
                      "+%" PRId64 " next", next);
}

static void draw_score(const ty_easel *easel, ty_box box) {
    const pipes_state *state = pipes_state_of(easel->frame->state);
    const pipes_flow next =
        state->base.result == TY_PLAYING ? ty_pipes_next_flow(easel->frame) : (pipes_flow){0};
    const float total = (float)(state->delivered + state->spilled);
    const float share = total > 0 ? (float)state->delivered / total : 0.5F;
    ty_box bar = ty_inset(ty_cut_bottom(&box, box.height * 0.28F), 0, 6 * easel->scale);
    const ty_box half_way = ty_centred(bar, 2, bar.height * 2);
    ty_draw_rect(easel->scene, ty_cut_left(&bar, bar.width * share), bar.height,
                 easel->theme->teams[PIPES_PLUMBERS]);
    ty_draw_rect(easel->scene, bar, bar.height, easel->theme->teams[PIPES_SABOTEURS]);
    ty_draw_rect(easel->scene, half_way, 0, easel->theme->text);
    draw_team_score(easel, ty_cut_left(&box, box.width / 2), PIPES_PLUMBERS, state->delivered,
                    next.delivered);
    draw_team_score(easel, box, PIPES_SABOTEURS, state->spilled, next.spilled);
}

static void draw_turn(const ty_easel *easel, ty_box box) {
    const ty_frame *frame = easel->frame;
    const pipes_state *state = pipes_state_of(frame->state);
    const ty_font small = ty_font_of(easel, TY_SMALL, easel->theme->muted);
    const ty_font strong = ty_bold(ty_font_of(easel, TY_BODY, easel->theme->text));
    const bool over = state->base.result != TY_PLAYING;
    box = ty_centred(box, box.width, fminf(box.height, 42 * easel->scale));
    if (!over)
        ty_pipes_draw_face(easel, &box, state->seat);
    ty_draw_textf(easel->scene, ty_cut_bottom(&box, box.height * 0.46F), small, "Round %d of %d",
                  state->round, frame->level->options[PIPES_ROUNDS]);
    if (over) {
        ty_draw_text(easel->scene, box, strong, "Game over");
        return;
    }
    ty_draw_textf(
        easel->scene, ty_cut_right(&box, box.width * 0.3F),
        ty_aligned(ty_bold(ty_font_of(easel, TY_SMALL, easel->theme->accent)), TY_ALIGN_RIGHT),
        "%d left", state->actions_left);
    ty_draw_text(easel->scene, box, strong, ty_title_of_seat(frame->level, state->seat).text);
}

/* Takes its place off the bottom of `rest`, if the menu can spare it. */
static void draw_legend(const ty_easel *easel, ty_box *rest, int entries) {
    enum { USUAL_SIGNS = 6, COLUMNS = 3 };
    static const char *const signs[][2] = {
        {"pipes/spring", "Spring"}, {"pipes/pump", "Pump"},      {"pipes/cistern", "Cistern"},
        {"pipes/hole", "Leak"},     {"pipes/warning", "Broken"}, {"pipes/hose", "In hand"},
        {"pipes/patch", "Patched"}, {"pipes/grease", "Greased"}, {"pipes/glue", "Glued"}};
    const int count = easel->frame->level->options[PIPES_EXTENDED] ? TY_COUNT(signs) : USUAL_SIGNS;
    const int rows = count / COLUMNS;
    const float pitch = LEGEND_ROW * easel->scale;
    if (rest->height - pitch * (float)rows <
        (NOTE_HEIGHT + LEAST_ROW * (float)entries) * easel->scale)
        return;
    const ty_box box = ty_cut_bottom(rest, pitch * (float)rows);
    const ty_font font =
        ty_aligned(ty_font_of(easel, TY_SMALL, easel->theme->muted), TY_ALIGN_CENTRE);
    for (int i = 0; i < count; i++) {
        const int row = i / COLUMNS;
        ty_box cell = ty_part(box, (float)(i % COLUMNS) / COLUMNS, (float)row / (float)rows,
                              1.0F / COLUMNS, 1 / (float)rows);
        ty_cut_top(&cell, pitch * 0.1F);
        ty_draw_text(easel->scene, ty_cut_bottom(&cell, pitch * 0.36F), font, signs[i][1]);
        ty_draw_disc(easel->scene, ty_middle(cell), cell.height / 2, PIPES_SAND_COLOUR);
        ty_draw_sprite(easel->scene, signs[i][0], ty_around(ty_middle(cell), cell.height * 0.76F));
    }
}

void ty_pipes_draw_panel(const ty_easel *easel, const ty_view_layout *layout, ty_box actions,
                         const pipes_menu *menu) {
    const float margin = MARGIN * easel->scale;
    ty_draw_panel(easel, layout->panel);
    ty_box rest = ty_inset(layout->panel, margin, margin * 0.7F);
    if (layout->beside) {
        draw_score(easel, ty_cut_top(&rest, SCORE_HEIGHT * easel->scale));
        draw_turn(easel, ty_cut_top(&rest, TURN_HEIGHT * easel->scale));
        ty_cut_top(&rest, margin / 2);
        if (!ty_chosen_proposal(easel->frame))
            draw_legend(easel, &rest, ty_max(menu->count, easel->frame->level->seat_count));
        ty_pipes_draw_actions(easel, menu, rest, 1);
        return;
    }
    draw_turn(easel, ty_cut_right(&rest, rest.width * 0.43F));
    ty_cut_right(&rest, margin);
    draw_score(easel, rest);
    if (actions.height > 0) {
        ty_draw_panel(easel, actions);
        ty_pipes_draw_actions(easel, menu, ty_inset(actions, margin * 0.7F, margin / 2), 2);
    }
}
