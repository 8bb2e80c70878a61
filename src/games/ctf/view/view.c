/* Capture the Flag in a window, and its presentation table. */
#include <math.h>

#include "games/ctf/view/view.h"
#include "tileyard/edit.h"

/* In points at scale 1. */
enum { PANEL_WIDTH = 204, STRIP_TOP = 68, STRIP_ROW = 21, BUTTON_ROW = 40, GAP = 8 };

extern const ty_editing ty_ctf_editing;

/* Where the action buttons go, and in how many columns. */
typedef struct button_place {
    ty_box box;
    int columns;
} button_place;

static button_place place_buttons(const ty_easel *easel, ty_layout *layout) {
    const float row = BUTTON_ROW * easel->scale, gap = GAP * easel->scale;
    button_place place = {.columns = 2};
    if (easel->frame->miniature || !easel->frame->people)
        return place;
    if (layout->beside) {
        place.box = ty_cut_bottom(&layout->panel, fminf(3 * row, layout->panel.height * 0.36F));
        ty_cut_bottom(&layout->panel, gap);
    } else if (easel->frame->touch) {
        place.box = ty_cut_right(&layout->pad, layout->pad.width / 2);
        ty_cut_right(&layout->pad, gap);
    } else {
        place = (button_place){ty_cut_bottom(&layout->world, row), TY_BUTTON_COUNT - TY_BUTTON_A};
        ty_cut_bottom(&layout->world, gap);
    }
    return place;
}

/* One person gets a camera. Two at a keyboard, or a spectator, need the whole field. */
static ty_board fit_board(const ty_easel *easel, ty_layout *layout) {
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
    const int strip = STRIP_TOP + STRIP_ROW * ctf_level_of(frame->level)->team_size;
    ty_layout layout = ty_lay_out(&easel, box, PANEL_WIDTH, (float)strip, true);
    button_place buttons = place_buttons(&easel, &layout);
    const ty_board board = fit_board(&easel, &layout);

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

    if (!frame->miniature)
        ty_ctf_draw_panel(&easel, layout.panel, layout.beside);
    if (frame->people && !frame->miniature) {
        if (layout.beside)
            buttons.box.x = layout.panel.x;
        ty_ctf_draw_buttons(&easel, buttons.box, buttons.columns);
        ty_draw_touch_pad(&easel, (ty_region){.box = layout.pad,
                                              .id = CTF_PAD_IDS,
                                              .seat = ty_first_seat(frame->people),
                                              .slot = CTF_WALK,
                                              .move = CTF_FIRST_WALK});
    }
    return ty_motion_after(frame, ty_pace(frame, CTF_EFFECT_MS));
}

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
    .tick_option = "tick_ms",
    .draw = draw,
    .print = ty_ctf_print,
    .print_size = ty_ctf_print_size,
    .press = ty_ctf_press,
    .click = ty_ctf_click,
    .assist = ty_ctf_assist,
    .assist_label = "Charge weapons automatically",
    .tell = ty_ctf_tell,
    .can_show = ty_ctf_can_show,
    .summarise = ty_ctf_summarise,
    .tutorial = &ty_ctf_tutorial,
    .editing = &ty_ctf_editing,
};
