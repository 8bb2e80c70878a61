/* The score, whose turn it is, and the menu of actions. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "games/pipes/view/view.h"

/* In points at scale 1. */
static const float MARGIN = 12, SCORE_HEIGHT = 72, TURN_HEIGHT = 50, ROW = 33, TOUCH_ROW = 42;
static const float LEAST_ROW = 27, LEGEND_ROW = 54, NOTE_HEIGHT = 84;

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

static void draw_face(const ty_easel *easel, ty_box *row, int seat) {
    const float side = row->height * 0.82F;
    ty_draw_sprite(easel->scene, ty_pipes_team_sprites[easel->frame->level->seats[seat].team],
                   ty_centred(ty_cut_left(row, side), side, side));
    ty_cut_left(row, 8 * easel->scale);
}

static void draw_turn(const ty_easel *easel, ty_box box) {
    const ty_frame *frame = easel->frame;
    const pipes_state *state = pipes_state_of(frame->state);
    const ty_font small = ty_font_of(easel, TY_SMALL, easel->theme->muted);
    const ty_font strong = ty_bold(ty_font_of(easel, TY_BODY, easel->theme->text));
    const bool over = state->base.result != TY_PLAYING;
    box = ty_centred(box, box.width, fminf(box.height, 42 * easel->scale));
    if (!over)
        draw_face(easel, &box, state->seat);
    ty_draw_textf(easel->scene, ty_cut_bottom(&box, box.height * 0.46F), small, "Round %d of %d",
                  state->round, frame->level->options[PIPES_ROUNDS]);
    if (over) {
        ty_draw_text(easel->scene, box, strong, "Game over");
        return;
    }
    ty_draw_textf(
        easel->scene, ty_cut_right(&box, box.width * 0.34F),
        ty_aligned(ty_bold(ty_font_of(easel, TY_SMALL, easel->theme->accent)), TY_ALIGN_RIGHT),
        "%d left", state->actions_left);
    ty_draw_text(easel->scene, box, strong, frame->level->seats[state->seat].name);
}

/* Shown while no person here is in turn. */
static void draw_seats(const ty_easel *easel, ty_box box, int columns) {
    const ty_frame *frame = easel->frame;
    const pipes_state *state = pipes_state_of(frame->state);
    const int rows = (frame->level->seat_count + columns - 1) / columns;
    const float pitch = fminf(ROW * easel->scale, box.height / (float)rows);
    const float width = box.width / (float)columns;
    for (int seat = 0; seat < frame->level->seat_count; seat++) {
        const int line = seat / columns;
        const bool acts = seat == state->seat && state->base.result == TY_PLAYING;
        ty_box row = {box.x + width * (float)(seat % columns), box.y + pitch * (float)line, width,
                      pitch};
        if (acts)
            ty_draw_rect(easel->scene, row, 7 * easel->scale, easel->theme->raised);
        row = ty_inset(row, 5 * easel->scale, pitch * 0.08F);
        draw_face(easel, &row, seat);
        ty_draw_textf(easel->scene, row,
                      ty_font_of(easel, TY_SMALL, acts ? easel->theme->text : easel->theme->muted),
                      "%s%s%s", frame->level->seats[seat].name, frame->players[seat] ? " · " : "",
                      frame->players[seat] ? frame->players[seat] : "");
    }
}

static void draw_entry(const ty_easel *easel, ty_region region, const char *label, bool hinted) {
    ty_font font = ty_font_of(easel, TY_SMALL, easel->theme->text);
    font.size = roundf(font.size * 1.1F);
    font.bold = region.selected;
    ty_draw_plate(easel, region, label);
    ty_box row = ty_inset(region.box, 9 * easel->scale, 0);
    if (hinted)
        ty_draw_tinted(easel->scene, "ui/star",
                       ty_around(ty_middle(ty_cut_right(&row, font.size * 1.2F)), font.size * 1.2F),
                       easel->theme->accent);
    ty_draw_text(easel->scene, row, font, label);
}

/* Returns the height used. */
static float draw_menu(const ty_easel *easel, const pipes_menu *menu, ty_box box, int columns) {
    const int wanted = (menu->count + columns - 1) / columns;
    const float tallest = (easel->frame->touch ? TOUCH_ROW : ROW) * easel->scale;
    const float least = easel->frame->touch ? ROW * easel->scale : LEAST_ROW * easel->scale;
    const int rows = ty_clamp((int)(box.height / least), 1, wanted);
    const float pitch = fminf(tallest, box.height / (float)rows), gap = 2 * easel->scale;
    const float width = (box.width + 2 * gap) / (float)columns;
    const pipes_menu_part part = ty_pipes_menu_part(menu, rows * columns);
    for (int i = 0; i < part.count + (part.next >= 0); i++) {
        const int column = i / rows, index = part.first + i;
        const ty_box cell = ty_inset((ty_box){box.x - gap + width * (float)column,
                                              box.y + pitch * (float)(i % rows), width, pitch},
                                     gap, gap);
        if (i < part.count)
            draw_entry(easel, ty_pipes_entry_region(easel->frame, menu, index, cell),
                       ty_pipes_label(easel->frame, menu->entries[index]).text,
                       menu->entries[index].hinted);
        else
            draw_entry(easel, (ty_region){.box = cell, .id = PIPES_MORE_IDS + part.next}, "More…",
                       false);
    }
    return pitch * (float)rows;
}

static void draw_actions(const ty_easel *easel, const pipes_menu *menu, ty_box box, int columns) {
    const ty_frame *frame = easel->frame;
    const ty_font font = ty_font_of(easel, TY_SMALL, easel->theme->text);
    const int hovered = pipes_hovered_place(frame);
    const float lines = columns > 1 ? 2 : 4, gap = 6 * easel->scale;
    ty_box note = ty_cut_bottom(&box, fminf(box.height * 0.36F, font.size * 1.4F * lines + 1));
    ty_cut_bottom(&box, gap);
    if (menu->count > 0)
        note.y = box.y + draw_menu(easel, menu, box, columns) + gap;
    else
        draw_seats(easel, box, columns);
    note = ty_inset(note, 3 * easel->scale, 0);
    if (hovered >= 0 && !ty_pipes_can_walk_to(frame, hovered))
        ty_draw_paragraph(easel->scene, note, font, ty_pipes_describe(frame, hovered).text);
    else if (menu->count > 0)
        ty_draw_paragraph(easel->scene, note, font,
                          ty_pipes_explain(frame, menu->entries[menu->shown]).text);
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

void ty_pipes_draw_panel(const ty_easel *easel, const ty_layout *layout, ty_box actions,
                         const pipes_menu *menu) {
    const float margin = MARGIN * easel->scale;
    ty_draw_panel(easel, layout->panel);
    ty_box rest = ty_inset(layout->panel, margin, margin * 0.7F);
    if (layout->beside) {
        draw_score(easel, ty_cut_top(&rest, SCORE_HEIGHT * easel->scale));
        draw_turn(easel, ty_cut_top(&rest, TURN_HEIGHT * easel->scale));
        ty_cut_top(&rest, margin / 2);
        draw_legend(easel, &rest, ty_max(menu->count, easel->frame->level->seat_count));
        draw_actions(easel, menu, rest, 1);
        return;
    }
    draw_turn(easel, ty_cut_right(&rest, rest.width * 0.43F));
    ty_cut_right(&rest, margin);
    draw_score(easel, rest);
    if (actions.height > 0) {
        ty_draw_panel(easel, actions);
        draw_actions(easel, menu, ty_inset(actions, margin * 0.7F, margin / 2), 2);
    }
}
