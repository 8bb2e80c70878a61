/* The workshop: the two price tables, whose rows are the choices. */
#include <math.h>
#include <stdio.h>

#include "games/botmod/view/view.h"

/* Each table has a header and three rows, and its figures take this much of its width. */
static const float HEADER_ROWS = 0.62F, FIGURES = 0.52F;

ty_region ty_botmod_traction_region(const botmod_level *level, ty_move chosen, int traction,
                                    char label[TY_NAME_SIZE]) {
    snprintf(label, TY_NAME_SIZE, "%s: grass %d, rocks %d, ice %d",
             ty_botmod_traction_titles[traction],
             botmod_traction_price(level, traction, BOTMOD_GRASS),
             botmod_traction_price(level, traction, BOTMOD_ROCKS),
             botmod_traction_price(level, traction, BOTMOD_ICE));
    return (ty_region){.id = BOTMOD_TRACTION_IDS + traction,
                       .selected = traction == botmod_traction_of(chosen),
                       .has_move = true,
                       .move = botmod_build(traction, botmod_bay_of(chosen))};
}

ty_region ty_botmod_bay_region(const botmod_level *level, ty_move chosen, int bay,
                               char label[TY_NAME_SIZE]) {
    snprintf(label, TY_NAME_SIZE, "%s bay: seats %d, adds %d a move", ty_botmod_bay_titles[bay],
             botmod_seats(bay), botmod_bay_price(level, bay));
    return (ty_region){.id = BOTMOD_BAY_IDS + bay,
                       .selected = bay == botmod_bay_of(chosen),
                       .has_move = true,
                       .move = botmod_build(botmod_traction_of(chosen), bay)};
}

/* One of a row's `count` columns of figures. */
static ty_box column_of(ty_box row, int column, int count) {
    const float width = (FIGURES - 0.02F) / (float)count;
    return ty_part(row, 1 - FIGURES + width * (float)column, 0, width, 1);
}

static void draw_header(const ty_easel *easel, ty_box row, const char *title,
                        const char *const *columns, int count) {
    const ty_font small = ty_font_of(easel, TY_SMALL, easel->theme->muted);
    ty_draw_text(easel->scene, ty_part(row, 0.01F, 0, 0.98F - FIGURES, 1),
                 ty_bold(ty_font_of(easel, TY_BODY, easel->theme->text)), title);
    for (int i = 0; i < count; i++)
        ty_draw_text(easel->scene, column_of(row, i, count), ty_aligned(small, TY_ALIGN_CENTRE),
                     columns[i]);
}

/* `middle` is where the part lies within its sprite. */
static void draw_choice(const ty_easel *easel, ty_region region, const char *label,
                        const char *title, const char *sprite, ty_spot middle) {
    ty_draw_plate(easel, region, label);
    ty_box rest = ty_part(region.box, 0.02F, 0, 0.98F - FIGURES, 1);
    const float side = fminf(rest.height * 1.1F, rest.width * 0.32F);
    const ty_box tick = ty_cut_left(&rest, side * 0.45F);
    if (region.selected)
        ty_draw_tinted(easel->scene, "ui/tick", ty_centred(tick, tick.width, tick.width),
                       easel->theme->accent);
    const ty_box chip = ty_centred(ty_cut_left(&rest, side * 1.1F), side * 1.1F, side * 0.55F);
    const ty_spot centre = ty_middle(chip);
    ty_cut_left(&rest, side * 0.18F);
    ty_draw_rect(easel->scene, chip, 6 * easel->scale, BOTMOD_STAGE_COLOUR);
    ty_draw_sprite(easel->scene, sprite,
                   (ty_box){centre.x - side * middle.x, centre.y - side * middle.y, side, side});
    ty_font font = ty_font_of(easel, TY_BODY, easel->theme->text);
    font.bold = region.selected;
    ty_draw_text(easel->scene, rest, font, title);
}

static void draw_tractions(const ty_easel *easel, ty_move chosen, ty_box box) {
    const botmod_level *level = botmod_level_of(easel->frame->level);
    const float pitch = box.height / (BOTMOD_TRACTIONS + HEADER_ROWS);
    draw_header(easel, ty_cut_top(&box, pitch * HEADER_ROWS), "Traction", ty_botmod_terrain_titles,
                BOTMOD_TERRAINS);
    for (int traction = 0; traction < BOTMOD_TRACTIONS; traction++) {
        char label[TY_NAME_SIZE];
        ty_region region = ty_botmod_traction_region(level, chosen, traction, label);
        region.box = ty_inset(ty_cut_top(&box, pitch), 0, pitch * 0.05F);
        draw_choice(easel, region, label, ty_botmod_traction_titles[traction],
                    ty_botmod_traction_sprites[traction], (ty_spot){0.5F, 0.82F});
        for (int terrain = 0; terrain < BOTMOD_TERRAINS; terrain++) {
            const ty_box cell = column_of(region.box, terrain, BOTMOD_TERRAINS);
            ty_botmod_draw_price(easel, ty_inset(cell, cell.width * 0.14F, cell.height * 0.18F),
                                 terrain, botmod_traction_price(level, traction, terrain));
        }
    }
}

static void draw_bays(const ty_easel *easel, ty_move chosen, ty_box box) {
    static const char *const columns[] = {"Seats", "Extra a move"};
    const botmod_level *level = botmod_level_of(easel->frame->level);
    const ty_font font =
        ty_aligned(ty_bold(ty_font_of(easel, TY_BODY, easel->theme->text)), TY_ALIGN_CENTRE);
    const float pitch = box.height / (BOTMOD_BAYS + HEADER_ROWS);
    draw_header(easel, ty_cut_top(&box, pitch * HEADER_ROWS), "Passenger bay", columns,
                TY_COUNT(columns));
    for (int bay = 0; bay < BOTMOD_BAYS; bay++) {
        char label[TY_NAME_SIZE];
        ty_region region = ty_botmod_bay_region(level, chosen, bay, label);
        region.box = ty_inset(ty_cut_top(&box, pitch), 0, pitch * 0.05F);
        draw_choice(easel, region, label, ty_botmod_bay_titles[bay], ty_botmod_bay_sprites[bay],
                    (ty_spot){0.49F - 0.09F * (float)bay, 0.5F});
        ty_draw_textf(easel->scene, column_of(region.box, 0, TY_COUNT(columns)), font, "%d",
                      botmod_seats(bay));
        ty_draw_textf(easel->scene, column_of(region.box, 1, TY_COUNT(columns)), font, "+%d",
                      botmod_bay_price(level, bay));
    }
}

static void draw_portrait(const ty_easel *easel, ty_move chosen, ty_box box) {
    const ty_font font =
        ty_aligned(ty_font_of(easel, TY_BODY, easel->theme->text), TY_ALIGN_CENTRE);
    const int bay = botmod_bay_of(chosen);
    const float caption = font.size * 1.8F;
    const float side = fminf(box.width, box.height - caption) * 0.9F;
    if (side <= 0)
        return;
    box = ty_centred(box, box.width, side + caption);
    const ty_box stage = ty_centred(ty_cut_top(&box, side), side, side);
    ty_botmod_draw_portrait(easel, stage, chosen, botmod_seats(bay));
    ty_draw_textf(easel->scene, box, font, "%s, %s bay",
                  ty_botmod_traction_titles[botmod_traction_of(chosen)], ty_botmod_bay_names[bay]);
}

ty_motion ty_botmod_draw_workshop(const ty_frame *frame, ty_move chosen, ty_scene *scene,
                                  ty_box box) {
    const ty_easel easel = ty_easel_for(frame, scene);
    if (frame->miniature) {
        draw_portrait(&easel, chosen, box);
        return ty_motion_after(frame, 0);
    }
    const bool wide = box.width > box.height;
    const float gap = 14 * easel.scale;
    box =
        ty_centred(box, fminf(box.width, 1000 * easel.scale), fminf(box.height, 720 * easel.scale));
    ty_box land =
        wide ? ty_cut_left(&box, box.width * 0.48F) : ty_cut_top(&box, box.height * 0.47F);
    ty_draw_panel(&easel, land);
    ty_botmod_draw_workshop_map(&easel, ty_inset(land, gap / 2, gap / 2), chosen);
    ty_cut_left(&box, wide ? gap : 0);
    draw_tractions(&easel, chosen, ty_cut_top(&box, box.height / 2));
    draw_bays(&easel, chosen, box);
    return ty_motion_after(frame, 0);
}
