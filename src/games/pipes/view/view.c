/* Pipes in the Desert in a window, and its presentation table. */
#include <math.h>

#include "games/pipes/view/view.h"
#include "tileyard/edit.h"

/* In points at scale 1. */
enum {
    PANEL_WIDTH = 232,
    STRIP_HEIGHT = 86,
    MENU_HEIGHT = 210,
    TOUCH_MENU_HEIGHT = 140,
    MOST_RADIUS = 30,
    GAP = 10
};
enum { LEAST_RADIUS = 13, ZOOMED_RADIUS = 20 };

extern const ty_editing ty_pipes_editing;

/* Where the seat in turn stands, gliding there from the one before. */
static ty_spot spot_to_follow(const ty_frame *frame, const pipes_diagram *diagram) {
    const pipes_state *state = pipes_state_of(frame->state);
    const ty_spot now = diagram->places[state->players[state->seat].place];
    if (!frame->before || frame->before->step >= frame->state->step)
        return now;
    const pipes_state *before = pipes_state_of(frame->before);
    return ty_between(diagram->places[before->players[before->seat].place], now,
                      ty_ease(ty_phase(frame, 0, PIPES_WALK_MS)));
}

/* As the person has zoomed; or else, for a network too fine to play on, enough to play. */
static void aim_camera(const ty_easel *easel, pipes_diagram *diagram) {
    const ty_frame *frame = easel->frame;
    const ty_box box = diagram->box;
    ty_box camera = frame->camera;
    if (camera.width == 0 && frame->people && diagram->radius < LEAST_RADIUS * easel->scale)
        camera.width = fminf(3, ZOOMED_RADIUS * easel->scale / diagram->radius);
    if (frame->miniature || camera.width <= 1 || box.width < 1 || box.height < 1)
        return;
    if (frame->camera_follows || frame->camera.width == 0) {
        const ty_spot at = spot_to_follow(frame, diagram);
        const float zoom = camera.width;
        camera.x = fmaxf(1 - zoom, fminf(0, 0.5F - (at.x - box.x) / box.width * zoom));
        camera.y = fmaxf(1 - zoom, fminf(0, 0.5F - (at.y - box.y) / box.height * zoom));
    }
    ty_pipes_enlarge(diagram, pipes_state_of(frame->state),
                     ty_part(box, camera.x, camera.y, camera.width, camera.width));
}

static ty_motion draw(const ty_frame *frame, ty_scene *scene, ty_box box) {
    const ty_easel easel = ty_easel_for(frame, scene);
    ty_view_layout layout = ty_lay_out(&easel, box, PANEL_WIDTH, STRIP_HEIGHT, false);
    ty_box actions = {0};
    if (!layout.beside && !frame->miniature && frame->people) {
        actions = ty_cut_bottom(
            &layout.world, fminf((frame->touch ? TOUCH_MENU_HEIGHT : MENU_HEIGHT) * easel.scale,
                                 layout.world.height * 0.4F));
        ty_cut_bottom(&layout.world, GAP * easel.scale);
    }
    const pipes_menu menu = ty_pipes_menu(frame);
    pipes_diagram diagram;
    ty_pipes_make_diagram(&diagram, frame, layout.world, MOST_RADIUS * easel.scale);
    aim_camera(&easel, &diagram);

    if (frame->miniature && !easel.theme->high_contrast) /* square corners, like the others */
        ty_draw_rect(scene, box, 0, PIPES_SAND_COLOUR);
    ty_pipes_draw_desert(scene, easel.theme, layout.world);
    const ty_box outer = ty_narrow_clip(scene, layout.world);
    ty_pipes_draw_preview(&easel, &diagram, &menu, false);
    ty_pipes_draw_network(&easel, &diagram);
    if (!frame->miniature) {
        ty_pipes_offer_network(&easel, &diagram, layout.world);
        ty_pipes_draw_names(&easel, &diagram);
    }
    /* Whatever is about to be confirmed matters more than the people under it. */
    if (!frame->proposal)
        ty_pipes_draw_preview(&easel, &diagram, &menu, true);
    ty_pipes_draw_people(&easel, &diagram);
    if (frame->proposal)
        ty_pipes_draw_preview(&easel, &diagram, &menu, true);
    ty_pipes_draw_effects(&easel, &diagram);
    const pipes_located located = {frame, &diagram};
    ty_draw_marks(&easel, layout.world, diagram.radius * 2.4F, ty_pipes_locate, &located);
    ty_draw_clip(scene, outer);

    if (!frame->miniature)
        ty_pipes_draw_panel(&easel, &layout, actions, &menu);
    return ty_motion_after(frame, PIPES_EFFECT_MS);
}

static const ty_phrase OPTION_TITLES[] = {{"rounds", "Rounds"},
                                          {"actions", "Actions a turn"},
                                          {"no_camping", "No staying on a pipe"},
                                          {"keep_connected", "No cutting the network"},
                                          {"capacity", "What a pipe holds"},
                                          {"tank", "What a pump holds"},
                                          {"ports", "Pipes at one place"},
                                          {"break_percent", "Chance of a breakdown, %"},
                                          {"pipe_every", "Rounds to a new pipe"},
                                          {"pump_every", "Rounds to a new pump"},
                                          {"extended", "Patches, grease and glue"},
                                          {"patch_rounds", "Rounds a patch holds"},
                                          {"coat_rounds", "Rounds grease or glue lasts"},
                                          {"stuck_turns", "Turns stuck in glue"},
                                          {0}};

const ty_view ty_pipes_view = {
    .accent = PIPES_WATER_COLOUR,
    .rules =
        "Water runs from mountain springs through pumps to the city's cisterns. Plumbers "
        "score each unit that arrives, and saboteurs each one that spills.\n"
        "Players take turns of a few actions, and then the water moves. Walk along the network; "
        "a pipe holds one person, who must leave it during their next turn.\n"
        "Saboteurs puncture pipes. Plumbers repair them and broken pumps, move pipe ends, and "
        "lay the pipes and pumps that cisterns make. Anyone may turn a pump: arrows show "
        "its input and output, and a bar a closed pipe.\n"
        "With the extended rules, a fresh patch resists punctures, grease sends a walker to a "
        "random end, and glue holds them fast.",
    .button_labels = {"Previous action", "Next action", "Previous place", "Next place",
                      "Do the action", "Back", "Repair or puncture", "End the turn"},
    .touch_help =
        (const ty_phrase[]){
            {"Tap a place", "See the way there. Tap it again, or Confirm, to walk."},
            {"Drag a pipe's end", "Carry it to another spring, pump or cistern."},
            {"Tap the pump that you stand on",
             "Its arrows grow. Tap them to choose the way in and the way out."},
            {"The buttons",
             "Work where you stand. You see what the water would do before you confirm."},
            {"Pinch, or drag the sand", "Zoom and move the picture."},
            {0}},
    .mouse_help =
        (const ty_phrase[]){{"Point at a place", "See the way there, and click to walk."},
                            {"Drag a pipe's end", "Carry it to another spring, pump or cistern."},
                            {"Click your pump's arrows", "Choose the way in and the way out."},
                            {"Wheel, or drag the sand", "Zoom and move the picture."},
                            {0}},
    .option_titles = OPTION_TITLES,
    .draw = draw,
    .print = ty_pipes_print,
    .print_size = ty_pipes_print_size,
    .press = ty_pipes_press,
    .click = ty_pipes_click,
    .propose = ty_pipes_propose,
    .describe = ty_pipes_describe_action,
    .tell = ty_pipes_tell,
    .can_show = ty_pipes_can_show,
    .summarise = ty_pipes_summarise,
    .tutorial = &ty_pipes_tutorial,
    .editing = &ty_pipes_editing,
};
