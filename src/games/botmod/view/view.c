/* BotMod in a window, and its presentation table. */
#include <math.h>
#include <stdio.h>

#include "games/botmod/view/view.h"
#include "tileyard/edit.h"

enum { DRIVE_MS = 150, EFFECT_MS = 650, PANEL_WIDTH = 200, PANEL_HEIGHT = 88 };

extern const ty_editing ty_botmod_editing;

static void draw_landmarks(const ty_easel *easel, const ty_board *board, float arrival) {
    const botmod_level *level = botmod_level_of(easel->frame->level);
    const botmod_state *state = botmod_state_of(easel->frame->state);
    const ty_event *lifted = ty_find_event(easel->frame, BOTMOD_PICKED_UP, -1);
    const ty_box camp = ty_board_square(board, level->camp);
    if (state->passengers > 0)
        ty_draw_ring(easel->scene, ty_middle(camp),
                     board->side * (0.62F + 0.03F * ty_wave(easel->frame, 1400, 0)),
                     board->side * 0.07F, easel->theme->accent);
    ty_draw_sprite(easel->scene, "botmod/camp", ty_part(camp, -0.02F, -0.08F, 1.04F, 1.04F));
    for (int i = 0; i < level->people_count; i++) {
        const bool still_there = lifted && lifted->subject == i && arrival < 1;
        if (!(state->waiting[i] || still_there) || !ty_board_shows(board, level->people[i]))
            continue;
        const bool waves = ty_cycle(easel->frame, 700, (float)i * 0.37F) > 0.5F;
        ty_draw_figure(easel->scene, waves ? "botmod/person-waving" : "botmod/person",
                       ty_part(ty_board_square(board, level->people[i]), 0.05F, 0.02F, 0.9F, 0.9F),
                       state->robot.x < level->people[i].x, 1);
    }
}

static float badge_height(const ty_easel *easel, const ty_board *board) {
    if (easel->frame->miniature)
        return 0;
    return roundf(fminf(fmaxf(board->side * 0.4F, 13), 26 * easel->scale));
}

/* The price of each neighbouring square, in red if it would use up the power. It moves to the
 * corner of a square that has something else to show. */
static void draw_prices(const ty_easel *easel, const ty_board *board, float opacity) {
    const ty_frame *frame = easel->frame;
    const ty_grid *map = &frame->level->map;
    const botmod_state *state = botmod_state_of(frame->state);
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point to = ty_beside(state->robot, direction);
        if (!ty_grid_holds(map, to))
            continue;
        const int price =
            botmod_price_now(frame, botmod_terrain_at(botmod_level_of(frame->level), to));
        const bool drains = price >= state->power;
        char text[16];
        snprintf(text, sizeof text, drains ? "%d!" : "%d", price);
        const float across =
            botmod_is_occupied(frame, to) || ty_hinted_move(frame, 0, 0) == direction ? 0.78F
                                                                                      : 0.5F;
        const ty_spot place = ty_middle(ty_part(ty_board_square(board, to), across, across, 0, 0));
        ty_draw_badge(easel->scene, place, badge_height(easel, board),
                      ty_fade(drains ? easel->theme->danger : TY_OUTLINE, opacity),
                      ty_fade(drains ? TY_OUTLINE : TY_WHITE, opacity), text);
    }
}

static void draw_event(const ty_easel *easel, const ty_board *board, const ty_event *event,
                       float phase) {
    const ty_theme *theme = easel->theme;
    const ty_spot at = ty_board_centre(board, event->to);
    const ty_spot above = ty_shifted(at, 0, -board->side * 0.4F);
    const float height = badge_height(easel, board);
    char text[32];
    switch ((enum botmod_event)event->kind) {
    case BOTMOD_PICKED_UP:
        ty_draw_burst(easel->scene, at, board->side, phase, theme->accent);
        break;
    case BOTMOD_NO_SEAT:
        ty_draw_rising(easel->scene, above, height, phase, theme->warning, "No free seat");
        break;
    case BOTMOD_UNLOADED:
        snprintf(text, sizeof text, "+%d rescued", event->amount);
        ty_draw_burst(easel->scene, at, board->side * 1.3F, phase, TY_WHITE);
        ty_draw_rising(easel->scene, above, height, phase, theme->good, text);
        break;
    case BOTMOD_DRAINED:
        ty_draw_burst(easel->scene, at, board->side, phase, theme->danger);
        break;
    case BOTMOD_BUILT:
    case BOTMOD_MOVED:
        break;
    }
}

static void draw_robot(const ty_easel *easel, const ty_board *board, ty_spot at, float arrival) {
    const ty_frame *frame = easel->frame;
    const botmod_state *state = botmod_state_of(frame->state);
    const botmod_state *before = frame->before ? botmod_state_of(frame->before) : state;
    const ty_box square = ty_board_box(board, at);
    const float bump = 0.04F * ty_arch(arrival);
    const ty_box box = ty_part(square, -0.06F, -0.17F - bump, 1.12F, 1.12F);
    ty_draw_rect(easel->scene, ty_part(square, 0, 0.8F, 1, 0.16F), board->side,
                 ty_fade(TY_OUTLINE, 0.25F));
    if (state->built)
        ty_botmod_draw_robot(easel->scene, box, botmod_build(state->traction, state->bay),
                             (arrival < 1 ? before : state)->passengers,
                             ty_faces_left(frame, before->robot, state->robot));
    else
        ty_draw_sprite(easel->scene, "botmod/robot", box);
    if (state->base.result == TY_LOST && state->power == 0 && arrival >= 1)
        ty_draw_badge(easel->scene, ty_middle(ty_part(square, 0, 0.7F, 1, 0.3F)),
                      badge_height(easel, board), easel->theme->danger, TY_OUTLINE, "Flat");
}

static void draw_guides(const ty_easel *easel, const ty_board *board, float arrival) {
    const ty_frame *frame = easel->frame;
    const botmod_level *level = botmod_level_of(frame->level);
    const botmod_state *state = botmod_state_of(frame->state);
    for (int i = 0; i < level->people_count; i++)
        if (state->waiting[i])
            ty_board_point_to(easel, board, level->people[i], "botmod/rider");
    ty_board_point_to(easel, board, level->camp, "botmod/camp");
    ty_board_hint(easel, board, state->robot, ty_hinted_move(frame, 0, 0));
    if (state->built && ty_person_acts(frame, 0)) {
        ty_board_offer_squares(easel, board, BOTMOD_SQUARE_IDS);
        ty_board_proposal(easel, board, state->robot);
        if (!frame->proposal)
            draw_prices(easel, board, arrival);
    }
    ty_board_marks(easel, board);
}

static ty_motion draw_mission(const ty_frame *frame, ty_scene *scene, ty_box box) {
    const ty_easel easel = ty_easel_for(frame, scene);
    const botmod_state *state = botmod_state_of(frame->state);
    const float drive_ms = ty_pace(frame, DRIVE_MS), arrival = ty_phase(frame, 0, drive_ms);
    const ty_point from = frame->before ? botmod_state_of(frame->before)->robot : state->robot;
    const ty_spot robot = ty_glide(frame, from, state->robot, drive_ms);
    ty_view_layout layout = ty_lay_out(&easel, box, PANEL_WIDTH, PANEL_HEIGHT, true);
    const ty_board board = ty_board_in(&easel, &layout, robot);

    ty_offer_swipes(&easel, box, BOTMOD_SWIPE_ID);
    ty_botmod_draw_map(scene, easel.theme, &board, &frame->level->map);
    const ty_box outer = ty_board_clip(&easel, &board, box);
    draw_landmarks(&easel, &board, arrival);
    draw_robot(&easel, &board, robot, arrival);
    draw_guides(&easel, &board, arrival);
    for (int i = 0; i < ty_event_count(frame); i++)
        draw_event(&easel, &board, &frame->events->items[i],
                   ty_phase(frame, drive_ms * 0.7F, EFFECT_MS));
    ty_draw_clip(scene, outer);

    if (!frame->miniature)
        ty_botmod_draw_panel(&easel, &layout);
    ty_draw_proposal_panel(
        &easel, layout.pad,
        "Swipe to drive one square. Tap a square to see the cheapest way there.");
    return ty_motion_after(frame, ty_event_count(frame) > 1 ? drive_ms + EFFECT_MS : 2 * DRIVE_MS);
}

static ty_motion draw(const ty_frame *frame, ty_scene *scene, ty_box box) {
    if (!ty_botmod_is_building(frame))
        return draw_mission(frame, scene, box);
    ty_botmod_draw_building(frame, scene, box);
    return ty_motion_after(frame, 0);
}

static void print(const ty_frame *frame, ty_scene *scene, ty_box box) {
    (ty_botmod_is_building(frame) ? ty_botmod_draw_building : ty_botmod_print)(frame, scene, box);
}

static ty_motion draw_workshop(const ty_frame *frame, ty_move chosen, ty_scene *scene, ty_box box) {
    if (chosen < BOTMOD_FIRST_BUILD || chosen >= BOTMOD_MOVES)
        chosen = BOTMOD_FIRST_BUILD;
    if (!scene->in_cells)
        return ty_botmod_draw_workshop(frame, chosen, scene, box);
    ty_botmod_print_workshop(frame, chosen, scene, box);
    return TY_STILL;
}

static const ty_workshop WORKSHOP = {.title = "Workshop",
                                     .label = "Modify the robot",
                                     .initial = BOTMOD_FIRST_BUILD,
                                     .draw = draw_workshop};

static const ty_phrase OPTION_TITLES[] = {
    {"power", "Power at the start"},          {"wheels_grass", "Wheels on grass"},
    {"wheels_rocks", "Wheels on rocks"},      {"wheels_ice", "Wheels on ice"},
    {"tracks_grass", "Tracks on grass"},      {"tracks_rocks", "Tracks on rocks"},
    {"tracks_ice", "Tracks on ice"},          {"skis_grass", "Skis on grass"},
    {"skis_rocks", "Skis on rocks"},          {"skis_ice", "Skis on ice"},
    {"small_bay", "Small bay's extra price"}, {"medium_bay", "Medium bay's extra price"},
    {"large_bay", "Large bay's extra price"}, {0}};

const ty_view ty_botmod_view = {
    .accent = 0x7fd66bffU,
    .rules = "Carry every stranded person to base camp before the robot's power runs out.\n"
             "Each move costs power: the traction's price for the ground that you enter, plus the "
             "bay's price. The numbers around the robot show what each move would cost.\n"
             "Drive onto a person to pick them up, if a seat is free. Drive into the camp to "
             "unload everyone. Running out of power on the winning move is still a win.\n"
             "Choose the traction and the bay in the workshop, to suit the land ahead. Each level "
             "gives less power than the last.",
    .button_labels = {"Drive up", "Drive down", "Drive left", "Drive right"},
    .touch_help =
        (const ty_phrase[]){{"Swipe", "Drive one square."},
                            {"Tap a square", "See the cheapest way there, and its price."},
                            {"Tap it again, or Go", "Drive there. A tap stops you."},
                            {0}},
    .mouse_help =
        (const ty_phrase[]){{"Point at a square", "See the cheapest way there, and its price."},
                            {"Click", "Drive there."},
                            {0}},
    .option_titles = OPTION_TITLES,
    .draw = draw,
    .print = print,
    .print_size = ty_botmod_print_size,
    .press = ty_botmod_press,
    .click = ty_botmod_click,
    .propose = ty_botmod_propose,
    .tell = ty_botmod_tell,
    .summarise = ty_botmod_summarise,
    .tutorial = &ty_botmod_tutorial,
    .workshop = &WORKSHOP,
    .editing = &ty_botmod_editing,
};
