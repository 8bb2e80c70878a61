/* The panel's actions: a list for keys and screen readers, and for fingers a few large buttons. */
#include <math.h>

#include "games/pipes/view/view.h"

/* In points at scale 1. */
static const float ROW = 33, TOUCH_ROW = 50, LEAST_ROW = 27, GAP = 6;

void ty_pipes_draw_face(const ty_easel *easel, ty_box *row, int seat) {
    const float side = row->height * 0.82F;
    ty_draw_sprite(easel->scene, ty_pipes_team_sprites[easel->frame->level->seats[seat].team],
                   ty_centred(ty_cut_left(row, side), side, side));
    ty_cut_left(row, 8 * easel->scale);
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
        ty_pipes_draw_face(easel, &row, seat);
        ty_draw_textf(easel->scene, row,
                      ty_font_of(easel, TY_SMALL, acts ? easel->theme->text : easel->theme->muted),
                      "%s%s%s", ty_title_of_seat(frame->level, seat).text,
                      frame->players[seat] ? " · " : "",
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

/* While the list is hidden, a screen reader still finds its entries. */
static void offer_hidden_list(const ty_easel *easel, const pipes_menu *menu, ty_box box) {
    for (int i = 0; i < menu->count; i++)
        ty_add_region(easel->scene,
                      ty_pipes_entry_region(easel->frame, menu, i, (ty_box){box.x, box.y, 0, 0}),
                      ty_pipes_label(easel->frame, menu->entries[i]).text);
}

static void draw_button(const ty_easel *easel, ty_region region, const char *label) {
    const ty_font font =
        ty_aligned(ty_bold(ty_font_of(easel, TY_SMALL, easel->theme->text)), TY_ALIGN_CENTRE);
    region.role = TY_ROLE_SPOT;
    ty_draw_plate(easel, region, label);
    ty_draw_text(easel->scene, ty_inset(region.box, 2, 0), font, label);
}

/* Takes their place off the bottom of `rest`. The last button opens the list. */
static void draw_buttons(const ty_easel *easel, const pipes_menu *menu, ty_box *rest,
                         int most_columns) {
    static const char *const labels[PIPES_VERBS] = {
        [PIPES_END] = "End turn",   [PIPES_DIRECT] = "Turn pump",   [PIPES_PUNCTURE] = "Puncture",
        [PIPES_REPAIR] = "Repair",  [PIPES_ATTACH] = "Attach",      [PIPES_DROP] = "Drop pipe",
        [PIPES_TAKE] = "Take pump", [PIPES_INSERT] = "Insert pump", [PIPES_GREASE] = "Grease",
        [PIPES_GLUE] = "Glue"};
    const pipes_entry *entries[PIPES_MOST_ENTRIES];
    int count = 0;
    for (int i = 0; i < menu->count; i++)
        if (labels[pipes_verb_of(menu->entries[i].move)])
            entries[count++] = &menu->entries[i];
    const int rows = count / most_columns + 1, columns = (count + rows) / rows;
    const float gap = 2 * easel->scale,
                height = fminf(TOUCH_ROW * easel->scale * (float)rows, rest->height * 0.7F);
    const ty_box box = ty_inset(ty_cut_bottom(rest, height), -gap, 0);
    for (int i = 0; i <= count; i++) {
        const int row = i / columns;
        const ty_box cell =
            ty_inset(ty_part(box, (float)(i % columns) / (float)columns, (float)row / (float)rows,
                             1 / (float)columns, 1 / (float)rows),
                     gap, gap);
        if (i == count) {
            draw_button(easel, (ty_region){cell, PIPES_MORE_IDS}, "All actions");
            break;
        }
        const int verb = pipes_verb_of(entries[i]->move);
        draw_button(easel,
                    (ty_region){cell, PIPES_VERB_IDS + verb, .selected = entries[i]->hinted,
                                .touch = TY_TOUCH_TARGET},
                    labels[verb]);
    }
}

static void draw_note(const ty_easel *easel, const pipes_menu *menu, ty_box box, bool has_list) {
    const ty_frame *frame = easel->frame;
    const int hovered = pipes_hovered_place(frame), seat = pipes_state_of(frame->state)->seat;
    ty_font font = ty_font_of(easel, TY_SMALL, easel->theme->text);
    font.size = roundf(font.size * (frame->touch ? 1.15F : 1));
    box = ty_inset(box, 3 * easel->scale, 0);
    if (frame->proposal)
        ty_draw_paragraph(easel->scene, box, font, frame->proposal->text);
    else if (hovered >= 0)
        ty_draw_paragraph(easel->scene, box, font, ty_pipes_describe(frame, hovered).text);
    else if (menu->count > 0 && has_list)
        ty_draw_paragraph(easel->scene, box, font,
                          ty_pipes_explain(frame, menu->entries[menu->shown]).text);
    else if (menu->count > 0)
        ty_draw_paragraph(easel->scene, box, (ty_font){font.size, easel->theme->muted},
                          frame->level->seats[seat].team == PIPES_PLUMBERS
                              ? "Tap where to go, or drag the end of a pipe."
                              : "Tap where to go.");
}

void ty_pipes_draw_actions(const ty_easel *easel, const pipes_menu *menu, ty_box box, int columns) {
    const ty_frame *frame = easel->frame;
    const bool chosen = ty_chosen_proposal(frame),
               has_list = !frame->touch || (menu->opened && !chosen);
    const float gap = GAP * easel->scale, line = ty_font_of(easel, TY_SMALL, 0).size * 1.4F;
    const float button_height = fminf(TOUCH_ROW * easel->scale, box.height / 2);
    if (menu->count > 0 && !has_list) {
        offer_hidden_list(easel, menu, box);
        if (chosen)
            ty_draw_confirm_buttons(easel, ty_cut_bottom(&box, button_height), "Confirm");
        else if (!frame->proposal)
            draw_buttons(easel, menu, &box, 2 * columns);
        draw_note(easel, menu, box, false);
        return;
    }
    if (chosen)
        ty_draw_confirm_buttons(easel, ty_cut_bottom(&box, button_height), "Confirm");
    ty_box note = ty_cut_bottom(
        &box, frame->touch ? 0 : fminf(box.height * 0.4F, line * (columns > 1 ? 2 : 5) + 1));
    ty_cut_bottom(&box, frame->touch ? 0 : gap);
    if (menu->count > 0)
        note.y = box.y + draw_menu(easel, menu, box, columns) + gap;
    else
        draw_seats(easel, box, columns);
    if (!frame->touch)
        draw_note(easel, menu, note, true);
}
