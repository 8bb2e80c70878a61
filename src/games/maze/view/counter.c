/* The counter of what MacGyver holds, where the syringe comes together. */
#include <math.h>

#include "games/maze/view/view.h"

const char *const ty_maze_item_sprites[MAZE_ITEMS] = {"maze/needle", "maze/tube", "maze/ether"};
const char *const ty_maze_item_titles[MAZE_ITEMS] = {"Needle", "Tube", "Ether"};

/* In multiples of the counter's height. */
static const float COUNT_WIDTH = 1.5F, SLOT_WIDTH = 2.75F, MOVES_WIDTH = 2.5F, END_WIDTH = 0.2F,
                   MARGIN = 0.125F;

static float shape(void) { return COUNT_WIDTH + MAZE_ITEMS * SLOT_WIDTH + MOVES_WIDTH + END_WIDTH; }

static float height_for(const ty_easel *easel, const ty_board *board, ty_box box) {
    const bool has_room_above = box.height > 1.2F * box.width;
    const float least = (has_room_above ? 38.0F : 30.0F) * easel->scale;
    const float wanted = fminf(fmaxf(board->side * 0.8F, least), 38 * easel->scale);
    return floorf(fminf(wanted, fminf(box.width / shape(), box.height / 4)));
}

static bool top_row_is_wall(const ty_grid *map) {
    for (int x = 0; x < map->width; x++)
        if (ty_grid_tile(map, ty_at(x, 0)) != MAZE_WALL)
            return false;
    return true;
}

ty_board ty_maze_board_for(const ty_easel *easel, ty_box box, ty_spot follow) {
    const ty_board full = ty_board_for(easel, box, follow);
    const float height = height_for(easel, &full, box), strip = ceilf(height * (1 + 2 * MARGIN));
    const bool fits_on_wall = !full.scrolls && height * (1 + MARGIN) <= full.side &&
                              top_row_is_wall(&easel->frame->level->map);
    if (easel->frame->miniature || fits_on_wall || full.box.y - box.y >= strip)
        return full;
    ty_cut_top(&box, strip);
    return ty_board_for(easel, box, follow);
}

/* Above the board if there is room, else on its top wall. */
static ty_box place_counter(const ty_easel *easel, const ty_board *board, ty_box box) {
    const float height = height_for(easel, board, box), width = height * shape();
    const float margin = height * MARGIN, x = ty_middle(board->box).x - width / 2;
    const bool fits_above = board->box.y - height - 2 * margin >= box.y;
    return (ty_box){x, board->box.y + (fits_above ? -height - margin : margin), width, height};
}

static ty_box slot_of(ty_box counter, int item) {
    return (ty_box){counter.x + counter.height * (COUNT_WIDTH + (float)item * SLOT_WIDTH),
                    counter.y, counter.height * SLOT_WIDTH, counter.height};
}

static ty_box icon_in(ty_box slot) {
    return ty_inset(ty_cut_left(&slot, slot.height), slot.height * 0.1F, slot.height * 0.1F);
}

static ty_font font_for(ty_box counter, ty_colour colour, bool bold) {
    return (ty_font){roundf(counter.height * 0.42F), colour, TY_ALIGN_LEFT, bold};
}

static void draw_slot(const ty_easel *easel, ty_box counter, int item, bool held) {
    const ty_theme *theme = easel->theme;
    ty_box slot = slot_of(counter, item);
    const ty_box icon = icon_in(slot);
    if (held)
        ty_draw_rect(easel->scene, ty_inset(slot, 1, slot.height * 0.1F), slot.height,
                     ty_mix(theme->panel, theme->good, 0.25F));
    ty_draw_figure(easel->scene, ty_maze_item_sprites[item], icon, false, held ? 1 : 0.55F);
    if (held)
        ty_draw_tinted(easel->scene, "ui/tick", ty_part(icon, 0.5F, 0.45F, 0.6F, 0.6F),
                       theme->good);
    ty_cut_left(&slot, slot.height);
    ty_draw_text(easel->scene, slot, font_for(counter, held ? theme->text : theme->muted, held),
                 ty_maze_item_titles[item]);
}

/* The three items slide together, flash, and are a syringe. */
static void draw_syringe(const ty_easel *easel, ty_box counter, float phase) {
    const float meeting = 0.55F;
    const ty_box icon = icon_in(slot_of(counter, 0));
    const ty_spot centre = ty_middle(icon);
    if (phase < meeting) {
        for (int item = 0; item < MAZE_ITEMS; item++) {
            const ty_spot from = ty_middle(icon_in(slot_of(counter, item)));
            const ty_spot at = ty_between(from, centre, phase * phase / (meeting * meeting));
            ty_draw_sprite(easel->scene, ty_maze_item_sprites[item], ty_around(at, icon.width));
        }
        return;
    }
    ty_draw_sprite(easel->scene, "maze/syringe", ty_around(centre, icon.width * 1.2F));
    ty_draw_burst(easel->scene, centre, counter.height, (phase - meeting) / (1 - meeting),
                  easel->theme->good);
    const ty_state *state = easel->frame->state;
    const char *next = state->result == TY_WON        ? "MacGyver has escaped"
                       : maze_state_of(state)->asleep ? "He's asleep. Get to the exit"
                                                      : "Syringe ready. Find the guard";
    ty_box words = ty_inset(counter, counter.height * END_WIDTH, 0);
    ty_cut_left(&words, counter.height * (COUNT_WIDTH + 0.85F));
    ty_cut_right(&words, counter.height * MOVES_WIDTH);
    ty_draw_text(easel->scene, words, font_for(counter, easel->theme->text, true), next);
}

static void draw_moves(const ty_easel *easel, ty_box counter) {
    const int moves = easel->frame->state->step, par = easel->frame->par;
    ty_font font =
        font_for(counter, par && moves > par ? easel->theme->warning : easel->theme->text, true);
    font.align = TY_ALIGN_CENTRE;
    ty_cut_right(&counter, counter.height * END_WIDTH);
    ty_box box =
        ty_inset(ty_cut_right(&counter, counter.height * MOVES_WIDTH), 0, counter.height * 0.06F);
    ty_draw_textf(easel->scene, par ? ty_cut_top(&box, box.height * 0.55F) : box, font, "%d move%s",
                  moves, moves == 1 ? "" : "s");
    font = (ty_font){roundf(font.size * 0.85F), easel->theme->muted, TY_ALIGN_CENTRE};
    if (par)
        ty_draw_textf(easel->scene, box, font, "par %d", par);
}

void ty_maze_draw_counter(const ty_easel *easel, const ty_board *board, ty_box box) {
    const ty_frame *frame = easel->frame;
    const maze_state *state = maze_state_of(frame->state);
    const ty_theme *theme = easel->theme;
    const ty_box counter = place_counter(easel, board, box);
    const bool complete = state->held_count == MAZE_ITEMS;
    const ty_event *found = ty_find_event(frame, MAZE_COLLECTED, -1);
    const float flight = ty_phase(frame, 0, MAZE_FLIGHT_MS);
    const bool flying = found && flight < 1;

    ty_draw_rect(easel->scene, counter, counter.height, theme->panel);
    ty_draw_outline(easel->scene, counter, counter.height, counter.height / 20,
                    complete ? theme->good : theme->edge);
    ty_font count = font_for(counter, complete ? theme->good : theme->accent, true);
    count.size = roundf(counter.height * 0.5F);
    ty_draw_textf(easel->scene,
                  (ty_box){counter.x, counter.y, counter.height * COUNT_WIDTH, counter.height},
                  ty_aligned(count, TY_ALIGN_CENTRE), "%d/%d", state->held_count, MAZE_ITEMS);
    draw_moves(easel, counter);
    if (complete && !flying)
        draw_syringe(easel, counter, found ? ty_phase(frame, MAZE_FLIGHT_MS, MAZE_ASSEMBLY_MS) : 1);
    else
        for (int item = 0; item < MAZE_ITEMS; item++)
            draw_slot(easel, counter, item,
                      state->held[item] && !(flying && found->subject == item));
    if (flying) {
        const ty_box icon = icon_in(slot_of(counter, found->subject));
        const ty_spot at =
            ty_between(ty_board_centre(board, found->to), ty_middle(icon), flight * flight);
        ty_draw_sprite(easel->scene, ty_maze_item_sprites[found->subject],
                       ty_around(at, icon.width));
    }
}
