/* Pipes in the Desert in a window, and its presentation table. */
#include <math.h>

#include "games/pipes/view/view.h"
#include "tileyard/edit.h"

/* In points at scale 1. */
enum { PANEL_WIDTH = 232, STRIP_HEIGHT = 86, MENU_HEIGHT = 210, MOST_RADIUS = 30, GAP = 10 };

extern const ty_editing ty_pipes_editing;

static ty_motion draw(const ty_frame *frame, ty_scene *scene, ty_box box) {
    const ty_easel easel = ty_easel_for(frame, scene);
    ty_layout layout = ty_lay_out(&easel, box, PANEL_WIDTH, STRIP_HEIGHT, false);
    ty_box actions = {0};
    if (!layout.beside && !frame->miniature && frame->people) {
        actions = ty_cut_bottom(&layout.world,
                                fminf(MENU_HEIGHT * easel.scale, layout.world.height * 0.4F));
        ty_cut_bottom(&layout.world, GAP * easel.scale);
    }
    const pipes_menu menu = ty_pipes_menu(frame);
    pipes_diagram diagram;
    ty_pipes_make_diagram(&diagram, frame, layout.world, MOST_RADIUS * easel.scale);

    if (frame->miniature && !easel.theme->high_contrast) /* square corners, like the others */
        ty_draw_rect(scene, box, 0, PIPES_SAND_COLOUR);
    ty_pipes_draw_desert(scene, easel.theme, layout.world);
    const ty_box outer = ty_narrow_clip(scene, layout.world);
    ty_pipes_draw_preview(&easel, &diagram, &menu);
    ty_pipes_draw_network(&easel, &diagram);
    ty_pipes_offer_places(&easel, &diagram);
    if (!frame->miniature)
        ty_pipes_draw_names(&easel, &diagram);
    ty_pipes_draw_people(&easel, &diagram);
    ty_pipes_draw_effects(&easel, &diagram);
    const pipes_located located = {frame, &diagram};
    ty_draw_marks(&easel, layout.world, diagram.radius * 2.4F, ty_pipes_locate, &located);
    ty_draw_clip(scene, outer);

    if (!frame->miniature)
        ty_pipes_draw_panel(&easel, &layout, actions, &menu);
    return ty_motion_after(frame, PIPES_EFFECT_MS);
}

const ty_view ty_pipes_view = {
    .accent = PIPES_WATER_COLOUR,
    .rules = "Water runs from mountain springs through pumps to the city's cisterns. Plumbers "
             "score each unit that arrives, and saboteurs each one that spills.\n"
             "Seats take turns of a few actions, and then the water moves. Walk along the network; "
             "a pipe holds one person, who must leave it during their next turn.\n"
             "Saboteurs puncture pipes. Plumbers repair them and broken pumps, move pipe ends, and "
             "lay the pipes and pumps that cisterns make. Anyone may redirect a pump: arrows show "
             "its input and output, and a bar a closed pipe.\n"
             "With the extended rules, a fresh patch resists punctures, grease sends a walker to a "
             "random end, and glue holds them fast.",
    .button_labels = {"Previous action", "Next action", "Previous place", "Next place",
                      "Do the action", "Back", "Repair or puncture", "End the turn"},
    .draw = draw,
    .print = ty_pipes_print,
    .print_size = ty_pipes_print_size,
    .press = ty_pipes_press,
    .click = ty_pipes_click,
    .tell = ty_pipes_tell,
    .can_show = ty_pipes_can_show,
    .summarise = ty_pipes_summarise,
    .tutorial = &ty_pipes_tutorial,
    .editing = &ty_pipes_editing,
};
