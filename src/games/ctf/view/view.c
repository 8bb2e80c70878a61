/* Capture the Flag in a window, and its presentation table. */
#include <math.h>

#include "games/ctf/view/view.h"
#include "tileyard/edit.h"

/* In points at scale 1. */
enum { PANEL_WIDTH = 204, STRIP_TOP = 68, STRIP_ROW = 21, BUTTON_ROW = 40, GAP = 8 };
enum { THUMB_SIDE = 190, TALLEST_TEAM_PANEL = 220 };

extern const ty_editing ty_ctf_editing;

/* The read-outs, the field and the controls. With two thumbs at the sides, the read-outs are split
 * between them: red's go in `layout.panel`, and blue's in `blue_panel`. */
typedef struct ctf_layout {
    ty_view_layout layout;
    ty_box stick, buttons, blue_panel;
} ctf_layout;

static ctf_layout lay_out_for_thumbs_at_the_sides(const ty_easel *easel, ty_box box) {
    const float gap = GAP * easel->scale;
    ctf_layout places = {.layout.world = ty_inset(box, gap, gap)};
    ty_box *world = &places.layout.world;
    const float side =
        fminf(THUMB_SIDE * easel->scale, fminf(world->width / 4, world->height * 0.56F));
    ty_box left = ty_cut_left(world, side), right = ty_cut_right(world, side);
    *world = ty_inset(*world, gap, 0);
    places.stick = ty_cut_bottom(&left, side);
    places.buttons = ty_cut_bottom(&right, side);
    const float height = fminf(left.height - gap, TALLEST_TEAM_PANEL * easel->scale);
    places.layout.panel = ty_cut_top(&left, height);
    places.blue_panel = ty_cut_top(&right, height);
    return places;
}

static ctf_layout lay_out(const ty_easel *easel, ty_box box) {
    const ty_frame *frame = easel->frame;
    const float row = BUTTON_ROW * easel->scale, gap = GAP * easel->scale;
    const bool has_controls = frame->people && !frame->miniature;
    if (has_controls && frame->touch && box.width > box.height)
        return lay_out_for_thumbs_at_the_sides(easel, box);
    const int strip = STRIP_TOP + STRIP_ROW * ctf_level_of(frame->level)->team_size;
    ctf_layout places = {ty_lay_out(easel, box, PANEL_WIDTH, (float)strip, false)};
    ty_view_layout *layout = &places.layout;
    if (!has_controls)
        return places;
    ty_box *spare = layout->beside ? &layout->panel : &layout->world;
    const float height = frame->touch ? THUMB_SIDE * easel->scale : layout->beside ? 3 * row : row;
    places.buttons = ty_cut_bottom(spare, fminf(height, spare->height * 0.4F));
    ty_cut_bottom(spare, gap);
    if (frame->touch) {
        places.stick = ty_cut_left(&places.buttons, places.buttons.width / 2 - gap);
        ty_cut_left(&places.buttons, 2 * gap);
    }
    return places;
}

/* One person gets a camera. Two at a keyboard, or a spectator, need the whole field. */
static ty_board fit_board(const ty_easel *easel, ty_view_layout *layout) {
    const ty_frame *frame = easel->frame;
    const int seat = ty_ctf_seat_to_follow(frame);
    const ty_spot follow = ctf_alive(ctf_state_of(frame->state), seat)
                               ? ty_ctf_spot_of(frame, seat)
                               : ty_spot_of(ctf_level_of(frame->level)->spawns[seat]);
    const ty_board board = ty_board_in(easel, layout, follow);
    if (!board.scrolls || frame->miniature || frame->people == ty_seat_bit(seat))
        return board;
    return ty_board_fit(layout->world, &frame->level->map, 2, follow);
}

static void draw_guides(const ty_easel *easel, const ty_board *board) {
    const ty_frame *frame = easel->frame;
    const ctf_level *level = ctf_level_of(frame->level);
    const ctf_state *state = ctf_state_of(frame->state);
    const int seat = ty_first_seat(frame->people);
    for (int team = 0; team < CTF_TEAMS; team++)
        ty_board_point_to(easel, board, state->flags[team].at, ty_ctf_flag_sprites[team]);
    ty_board_marks(easel, board);
    if (seat < 0 || !ty_person_acts(frame, seat))
        return;
    if (ctf_carries(level, state, seat))
        ty_board_point_to(easel, board, level->spawns[seat], "ui/star");
    ty_board_arms(
        easel, board, state->players[seat].at,
        (ty_region){.id = CTF_ARM_IDS, .seat = seat, .slot = CTF_WALK, .move = CTF_FIRST_WALK});
    ty_ctf_offer_targets(frame, easel->scene, board, seat);
}

static ty_motion draw(const ty_frame *frame, ty_scene *scene, ty_box box) {
    const ty_easel easel = ty_easel_for(frame, scene);
    ctf_layout places = lay_out(&easel, box);
    const ty_board board = fit_board(&easel, &places.layout);

    ty_ctf_draw_map(scene, easel.theme, &board, &frame->level->map);
    const ty_box outer = ty_board_clip(&easel, &board, box);
    ty_ctf_draw_previews(&easel, &board);
    ty_ctf_draw_pieces(&easel, &board);
    ty_ctf_draw_orders(&easel, &board);
    ty_ctf_draw_lives(&easel, &board);
    ty_ctf_draw_effects(&easel, &board);
    ty_ctf_draw_prompts(&easel, &board);
    draw_guides(&easel, &board);
    ty_draw_clip(scene, outer);

    if (places.blue_panel.width > 0) {
        ty_ctf_draw_team_panel(&easel, places.layout.panel, CTF_RED);
        ty_ctf_draw_team_panel(&easel, places.blue_panel, CTF_BLUE);
    } else if (!frame->miniature) {
        ty_ctf_draw_panel(&easel, places.layout.panel, places.layout.beside);
    }
    if (places.layout.beside) /* the panel has closed up to the board */
        places.buttons.x = places.layout.panel.x;
    if (places.buttons.width > 0)
        ty_ctf_draw_buttons(&easel, places.buttons);
    ty_draw_stick(&easel, places.stick, CTF_STICK_ID);
    return ty_motion_after(frame, ty_pace(frame, CTF_EFFECT_MS));
}

static const ty_phrase OPTION_TITLES[] = {{"lives", "Lives"},
                                          {"gun_charge", "Ticks to charge the gun"},
                                          {"mine_charge", "Ticks to charge a mine"},
                                          {"gun_range", "Range of the gun"},
                                          {"respawn", "Ticks out of play"},
                                          {"food_min", "Shortest wait for food"},
                                          {"food_max", "Longest wait for food"},
                                          {"max_ticks", "Ticks until a draw"},
                                          {"tick_ms", "Milliseconds a tick"},
                                          {"chain_mines", "Mines set off mines"},
                                          {"walls_block_shots", "Walls stop shots"},
                                          {0}};

const ty_view ty_ctf_view = {
    .accent = 0xff7566ffU,
    .rules = "Take the enemy's flag, carry it to your own base and drop it there. Everyone moves "
             "at once, and the clock waits for nobody. You can't enter the enemy's base.\n"
             "In one tick you can move, use a weapon, handle the flag and charge. The outline "
             "around you is your gun's range, and the sight shows whom it will hit, for 1 life.\n"
             "A mine goes off when anyone steps on it or shoots it: 2 lives on its square and 1 on "
             "the four beside it, friend or foe. An apple gives a life.\n"
             "Without lives you drop the flag, and return at your base after a while.",
    .button_labels = {"Move up", "Move down", "Move left", "Move right", "Shoot (aims itself)",
                      "Lay a mine", "Take or drop the flag", "Charge the gun", "Charge a mine"},
    .touch_help =
        (const ty_phrase[]){{"Left thumb on the stick", "Run that way for as long as you hold it."},
                            {"Hold Shoot", "Fire at the best target in range, while you run."},
                            {"Tap a target", "Shoot that one instead."},
                            {"Lay mine", "Leave a mine where you stand."},
                            {"Take flag, Drop flag", "Pick up the enemy's flag, or put it down."},
                            {0}},
    .mouse_help = (const ty_phrase[]){{"Click in your row or column", "Move that way."},
                                      {"Click a target", "Shoot it."},
                                      {0}},
    .option_titles = OPTION_TITLES,
    .tick_option = "tick_ms",
    .draw = draw,
    .print = ty_ctf_print,
    .print_size = ty_ctf_print_size,
    .press = ty_ctf_press,
    .describe = ty_ctf_describe_action,
    .assist = ty_ctf_assist,
    .assist_label = "Charge weapons automatically",
    .tell = ty_ctf_tell,
    .can_show = ty_ctf_can_show,
    .summarise = ty_ctf_summarise,
    .tutorial = &ty_ctf_tutorial,
    .editing = &ty_ctf_editing,
};
