/* MacGyver's Escape in a window, and its presentation table. */
#include <math.h>

#include "games/maze/view/view.h"
#include "tileyard/edit.h"

enum { MEETING_MS = 300, BURST_MS = 420 };

extern const ty_editing ty_maze_editing;

/* Red where a step would be fatal, and green once the syringe is ready. */
static void draw_reach(const ty_easel *easel, const ty_board *board) {
    const maze_level *level = maze_level_of(easel->frame->level);
    const bool armed = maze_state_of(easel->frame->state)->held_count == MAZE_ITEMS;
    const ty_colour colour = armed ? easel->theme->good : easel->theme->danger;
    const float margin = board->side * 0.07F, corner = board->side * 0.16F;
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++) {
            const ty_point at = ty_at(x, y);
            if (!maze_in_reach(level, at) || ty_grid_tile(&level->base.map, at) != MAZE_FLOOR)
                continue;
            const ty_box square = ty_inset(ty_board_square(board, at), margin, margin);
            ty_draw_rect(easel->scene, square, corner, ty_fade(colour, 0.22F));
            ty_draw_outline(easel->scene, square, corner, margin / 2, ty_fade(colour, 0.8F));
            ty_draw_tinted(easel->scene, armed ? "ui/tick" : "ui/cross",
                           ty_around(ty_middle(square), board->side * 0.45F), colour);
        }
}

static void draw_items(const ty_easel *easel, const ty_board *board) {
    const maze_state *state = maze_state_of(easel->frame->state);
    for (int item = 0; item < MAZE_ITEMS; item++) {
        if (state->held[item] || !ty_board_shows(board, state->items[item]))
            continue;
        const ty_box square = ty_board_square(board, state->items[item]);
        const float bob = 0.035F * ty_wave(easel->frame, 1800, (float)item / MAZE_ITEMS);
        ty_draw_disc(easel->scene, ty_middle(square), board->side * 0.42F, 0xffe9b030U);
        ty_draw_sprite(easel->scene, ty_maze_item_sprites[item],
                       ty_part(square, 0.06F, 0.05F + bob, 0.88F, 0.88F));
    }
}

static void draw_guard(const ty_easel *easel, const ty_board *board, bool asleep) {
    const ty_frame *frame = easel->frame;
    const maze_level *level = maze_level_of(frame->level);
    const ty_box square = ty_board_square(board, level->guard);
    ty_draw_sprite(easel->scene, asleep ? "maze/exit" : "maze/exit-shut",
                   ty_part(ty_board_square(board, level->exit), -0.04F, -0.08F, 1.08F, 1.08F));
    if (!asleep) {
        const float breath = 0.012F * ty_wave(frame, 2400, 0);
        ty_draw_figure(easel->scene, "maze/guard",
                       ty_part(square, -0.05F, breath - 0.12F, 1.1F, 1.1F),
                       maze_state_of(frame->state)->player.x < level->guard.x, 1);
        return;
    }
    ty_draw_sprite(easel->scene, "maze/guard-asleep", ty_part(square, -0.05F, -0.1F, 1.1F, 1.1F));
    for (int i = 0; i < 2; i++) {
        const float drift = ty_cycle(frame, 2200, 0.25F + (float)i / 2);
        ty_draw_figure(easel->scene, "maze/snore",
                       ty_part(square, 0.6F + drift * 0.25F, 0.1F - drift * 0.55F, 0.32F, 0.32F),
                       false, 1.5F * ty_arch(drift));
    }
}

static void draw_hero(const ty_easel *easel, const ty_board *board, ty_spot at, float walk_ms) {
    const ty_frame *frame = easel->frame;
    const maze_state *state = maze_state_of(frame->state);
    const ty_point from = frame->before ? maze_state_of(frame->before)->player : state->player;
    const bool down = state->base.result == TY_LOST && ty_phase(frame, walk_ms, MEETING_MS) > 0.3F;
    const bool left = ty_faces_left(frame, from, state->player);
    const float hop = 0.08F * ty_arch(ty_phase(frame, 0, walk_ms));
    const ty_box square = ty_board_box(board, at);
    ty_draw_figure(easel->scene, down ? "maze/hero-down" : "maze/hero",
                   ty_part(square, -0.05F, -0.14F - hop, 1.1F, 1.1F), left, 1);
    const bool assembling = ty_find_event(frame, MAZE_COLLECTED, -1) &&
                            ty_phase(frame, MAZE_FLIGHT_MS, MAZE_ASSEMBLY_MS) < 1;
    if (state->held_count == MAZE_ITEMS && !state->asleep && !assembling)
        ty_draw_figure(easel->scene, "maze/syringe",
                       ty_part(square, left ? -0.15F : 0.6F, 0.22F - hop, 0.55F, 0.55F), left, 1);
}

static void draw_events(const ty_easel *easel, const ty_board *board, float walk_ms) {
    const ty_frame *frame = easel->frame;
    const float burst = ty_phase(frame, walk_ms / 2, BURST_MS);
    const float thrust = ty_phase(frame, walk_ms, MEETING_MS);
    for (int i = 0; i < ty_event_count(frame); i++) {
        const ty_event *event = &frame->events->items[i];
        const ty_spot from = ty_board_centre(board, event->from);
        const ty_spot to = ty_board_centre(board, event->to);
        if (event->kind == MAZE_COLLECTED || event->kind == MAZE_ESCAPED)
            ty_draw_burst(easel->scene, to, board->side, burst, easel->theme->accent);
        if (event->kind == MAZE_CAUGHT)
            ty_draw_burst(easel->scene, from, board->side * 1.3F, thrust, easel->theme->danger);
        if (event->kind != MAZE_SEDATED)
            continue;
        if (thrust < 1)
            ty_draw_figure(easel->scene, "maze/syringe",
                           ty_around(ty_between(from, to, thrust * thrust), board->side * 0.8F),
                           to.x < from.x, 1);
        ty_draw_burst(easel->scene, to, board->side,
                      ty_phase(frame, walk_ms + MEETING_MS, BURST_MS), easel->theme->good);
    }
}

static void draw_guides(const ty_easel *easel, const ty_board *board) {
    const maze_level *level = maze_level_of(easel->frame->level);
    const maze_state *state = maze_state_of(easel->frame->state);
    for (int item = 0; item < MAZE_ITEMS; item++)
        if (!state->held[item])
            ty_board_point_to(easel, board, state->items[item], ty_maze_item_sprites[item]);
    if (state->held_count == MAZE_ITEMS)
        ty_board_point_to(easel, board, state->asleep ? level->exit : level->guard,
                          state->asleep ? "maze/exit" : "maze/guard");
    ty_board_hint(easel, board, state->player, ty_hinted_move(easel->frame, 0, 0));
    if (ty_person_acts(easel->frame, 0))
        ty_board_offer_squares(easel, board, MAZE_SQUARE_IDS);
    ty_board_proposal(easel, board, state->player);
    ty_board_marks(easel, board);
}

/* On a touch screen, a walk is confirmed in whatever the square board leaves of the box. */
static ty_box cut_panel(const ty_easel *easel, ty_box *box) {
    const float scale = easel->scale, margin = 10 * scale;
    if (!easel->frame->touch || !easel->frame->people || easel->frame->miniature)
        return (ty_box){0};
    return ty_inset(box->width > box->height
                        ? ty_cut_right(box, fminf(290 * scale, box->width / 3))
                        : ty_cut_bottom(box, fminf(170 * scale, box->height / 3)),
                    margin, margin);
}

static ty_motion draw(const ty_frame *frame, ty_scene *scene, ty_box box) {
    const ty_easel easel = ty_easel_for(frame, scene);
    const maze_state *state = maze_state_of(frame->state);
    const ty_grid *map = &frame->level->map;
    const float walk_ms = ty_pace(frame, MAZE_WALK_MS);
    const ty_point from = frame->before ? maze_state_of(frame->before)->player : state->player;
    const ty_spot hero = ty_glide(frame, from, state->player, walk_ms);
    const bool asleep = state->asleep && (!ty_find_event(frame, MAZE_SEDATED, -1) ||
                                          ty_phase(frame, walk_ms, MEETING_MS) >= 1);
    ty_offer_swipes(&easel, box, MAZE_SWIPE_ID);
    const ty_box panel = cut_panel(&easel, &box);
    const ty_board board = ty_maze_board_for(&easel, box, hero);

    const ty_box outer = ty_narrow_clip(scene, board.box);
    ty_maze_draw_floor(&easel, &board, map);
    if (!easel.theme->high_contrast)
        ty_draw_sprite(scene, "maze/glow", ty_part(ty_board_box(&board, hero), -1, -1, 3, 3));
    ty_maze_draw_walls(&easel, &board, map);
    if (!asleep)
        draw_reach(&easel, &board);
    draw_items(&easel, &board);
    draw_guard(&easel, &board, asleep);
    draw_hero(&easel, &board, hero, walk_ms);
    draw_events(&easel, &board, walk_ms);
    draw_guides(&easel, &board);
    ty_draw_clip(scene, outer);

    if (!frame->miniature)
        ty_maze_draw_counter(&easel, &board, box);
    ty_draw_proposal_panel(&easel, panel,
                           "Swipe to take a step. Tap a square to see the way there.");
    const bool only_walked = ty_event_count(frame) <= 1;
    return ty_motion_after(frame, walk_ms + (only_walked ? 0 : MAZE_FLIGHT_MS + MAZE_ASSEMBLY_MS));
}

const ty_view ty_maze_view = {
    .accent = 0xffb454ffU,
    .rules = "MacGyver is locked in a labyrinth, and a guard watches the exit.\n"
             "Walk onto the needle, the tube and the ether. Together they make a syringe. The "
             "counter shows what is still missing.\n"
             "Step onto a marked square by the guard with the syringe, and he falls asleep. Do it "
             "without, and MacGyver dies.\n"
             "Reach the exit while the guard sleeps to win. Fewer moves earn more stars.",
    .button_labels = {"Walk up", "Walk down", "Walk left", "Walk right"},
    .touch_help = (const ty_phrase[]){{"Swipe", "Take one step."},
                                      {"Tap a square", "See the way there, and what would happen."},
                                      {"Tap it again, or Go", "Walk there. A tap stops you."},
                                      {0}},
    .mouse_help = (const ty_phrase[]){{"Point at a square", "See the way there."},
                                      {"Click", "Walk there."},
                                      {0}},
    .option_titles = (const ty_phrase[]){{"guard_reach", "How far the guard reaches"}, {0}},
    .fills_window = true,
    .draw = draw,
    .print = ty_maze_print,
    .print_size = ty_maze_print_size,
    .press = ty_press_direction,
    .propose = ty_maze_propose,
    .tell = ty_maze_tell,
    .summarise = ty_maze_summarise,
    .tutorial = &ty_maze_tutorial,
    .editing = &ty_maze_editing,
};
