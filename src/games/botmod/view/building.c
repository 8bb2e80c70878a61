/* The first step, played by hand: the workshop's tables and a button that builds. Outside the
 * tutorial the app plays this step itself. The cursor holds the parts chosen so far. */
#include <math.h>

#include "games/botmod/view/view.h"

static ty_move chosen_build(const ty_frame *frame) {
    return frame->cursor[0] >= BOTMOD_FIRST_BUILD ? frame->cursor[0] : BOTMOD_FIRST_BUILD;
}

bool ty_botmod_is_building(const ty_frame *frame) {
    return !botmod_state_of(frame->state)->built && ty_person_acts(frame, 0) && !frame->miniature;
}

void ty_botmod_draw_building(const ty_frame *frame, ty_scene *scene, ty_box box) {
    const ty_easel easel = ty_easel_for(frame, scene);
    const char *label = "Build the robot";
    const int first_row = scene->region_count;
    box = scene->in_cells ? box : ty_inset(box, 10 * easel.scale, 6 * easel.scale);
    ty_region button = {ty_cut_bottom(&box, scene->in_cells ? 1 : 44 * easel.scale),
                        BOTMOD_BUILD_ID, .selected = true, .has_move = true,
                        .move = chosen_build(frame)};
    if (scene->in_cells)
        ty_botmod_print_workshop(frame, button.move, scene, box);
    else
        ty_botmod_draw_workshop(frame, button.move, scene, ty_inset(box, 0, 2 * easel.scale));
    for (int i = first_row; i < scene->region_count; i++)
        scene->regions[i].has_move = false; /* a row only changes the cursor */
    if (button.box.height < 1)
        return;
    if (scene->in_cells) {
        ty_add_region(scene, button, label);
        ty_print_row(scene, &button.box, NULL,
                     (ty_pen){.bold = true, .reverse = frame->focus == button.id}, "[%s]", label);
        return;
    }
    button.box =
        ty_centred(button.box, fminf(button.box.width, 1000 * easel.scale), button.box.height);
    ty_draw_plate(&easel, button, label);
    ty_draw_text(
        scene, button.box,
        ty_aligned(ty_bold(ty_font_of(&easel, TY_BODY, easel.theme->text)), TY_ALIGN_CENTRE),
        label);
}

ty_intent ty_botmod_press(const ty_frame *frame, int seat, ty_button button) {
    if (botmod_state_of(frame->state)->built)
        return ty_press_direction(frame, seat, button);
    return (ty_intent){.cursor = frame->cursor[seat]};
}

ty_intent ty_botmod_click(const ty_frame *frame, int seat, int region) {
    (void)seat;
    const int traction = region - BOTMOD_TRACTION_IDS, bay = region - BOTMOD_BAY_IDS;
    ty_move build = chosen_build(frame);
    if (traction >= 0 && traction < BOTMOD_TRACTIONS)
        build = botmod_build(traction, botmod_bay_of(build));
    else if (bay >= 0 && bay < BOTMOD_BAYS)
        build = botmod_build(botmod_traction_of(build), bay);
    return (ty_intent){TY_INTENT_HANDLED, .cursor = build};
}
