/* Pipes in a terminal: the score, the menu of actions or a list of the network, and the map. */
#include <inttypes.h>
#include <math.h>

#include "games/pipes/view/view.h"

enum { PANEL_WIDTH = 28, LIST_WIDTH = 48, SCORE_ROWS = 6, NOTE_ROWS = 2, WIDEST_NETWORK = 110 };

/* With nobody to choose actions, there is room to list every place. */
static int panel_width(const ty_frame *frame) { return frame->people ? PANEL_WIDTH : LIST_WIDTH; }

ty_point ty_pipes_print_size(const ty_frame *frame) {
    const pipes_state *state = pipes_state_of(frame->state);
    const int listed = frame->people ? 0 : 1 + state->element_count + state->pipe_count;
    const ty_point network = ty_pipes_network_size(frame);
    return ty_cells_needed(frame, ty_at(network.x, network.y + NOTE_ROWS), panel_width(frame),
                           SCORE_ROWS + frame->level->seat_count + listed);
}

static void print_score(const ty_frame *frame, ty_scene *scene, ty_box *rest) {
    const pipes_state *state = pipes_state_of(frame->state);
    const ty_pen strong = {.bold = true};
    ty_print_row(scene, rest, &(ty_token){"@ ", "@ ", {TY_INK_WHITE, TY_INK_RED}}, strong,
                 "Plumbers  %4" PRId64 " delivered", state->delivered);
    ty_print_row(scene, rest, &(ty_token){"& ", "& ", {TY_INK_WHITE, TY_INK_BLUE}}, strong,
                 "Saboteurs %4" PRId64 " spilled", state->spilled);
    ty_print_row(scene, rest, NULL, (ty_pen){0}, "Round %d/%d", state->round,
                 frame->level->options[PIPES_ROUNDS]);
    char name[3];
    const ty_token token = ty_pipes_seat_token(frame, state->seat, name);
    if (state->base.result == TY_PLAYING)
        ty_print_row(scene, rest, &token, strong, "%s: %d action%s left",
                     ty_title_of_seat(frame->level, state->seat).text, state->actions_left,
                     state->actions_left == 1 ? "" : "s");
    else if (state->base.result == TY_DRAW)
        ty_print_row(scene, rest, NULL, strong, "A draw");
    else
        ty_print_row(scene, rest, NULL, strong, "The %s win",
                     ty_result_name(frame->level->game, state->base.result));
    ty_cut_top(rest, 1);
}

static void print_menu(const ty_frame *frame, ty_scene *scene, ty_box *rest,
                       const pipes_menu *menu) {
    const pipes_menu_part part = ty_pipes_menu_part(menu, (int)rest->height);
    for (int i = part.first; i < part.first + part.count; i++) {
        const pipes_text label = ty_pipes_label(frame, menu->entries[i]);
        const ty_box row = {rest->x, rest->y, rest->width, 1};
        const bool chosen = i == menu->chosen, hinted = menu->entries[i].hinted;
        ty_add_region(scene, ty_pipes_entry_region(frame, menu, i, row), label.text);
        ty_print_row(scene, rest, NULL,
                     (ty_pen){hinted ? TY_INK_YELLOW : TY_INK_DEFAULT, .reverse = chosen},
                     "%s %s %s", chosen ? "▶" : " ", label.text, hinted ? "★" : "");
    }
    if (part.next >= 0) {
        const ty_region more = {{rest->x, rest->y, rest->width, 1}, PIPES_MORE_IDS + part.next};
        ty_add_region(scene, more, "More");
        ty_print_row(scene, rest, NULL, (ty_pen){.reverse = frame->focus == more.id}, "  More…");
    }
    ty_cut_top(rest, 1);
}

static void print_seats(const ty_frame *frame, ty_scene *scene, ty_box *rest) {
    for (int seat = 0; seat < frame->level->seat_count; seat++) {
        const pipes_player *player = &pipes_state_of(frame->state)->players[seat];
        const bool holds = player->end != PIPES_NONE;
        char name[3];
        const ty_token token = ty_pipes_seat_token(frame, seat, name);
        ty_print_row(scene, rest, &token, (ty_pen){0}, "%s on %s%s%s%s%s",
                     ty_title_of_seat(frame->level, seat).text, pipes_name_of(frame, player->place),
                     holds ? " +" : "",
                     holds ? pipes_name_of(frame, pipes_place_of(player->end)) : "",
                     player->pump ? " +pump" : "", player->stuck ? " stuck" : "");
    }
    ty_cut_top(rest, 1);
}

static void print_legend(const ty_frame *frame, ty_scene *scene, ty_box *rest) {
    static const char *const rows[] = {"/spring\\ (pump) [cistern]", "! leaking or broken",
                                       "+ patch  ~ grease  % glue"};
    const int count = TY_COUNT(rows) - !frame->level->options[PIPES_EXTENDED];
    if (rest->height < (float)count)
        return;
    for (int i = 0; i < count; i++)
        ty_print_row(scene, rest, NULL, (ty_pen){TY_INK_GREY}, "%s", rows[i]);
}

static void print_places(const ty_frame *frame, ty_scene *scene, ty_box *rest) {
    const pipes_state *state = pipes_state_of(frame->state);
    if (rest->height < (float)(state->element_count + state->pipe_count))
        return;
    for (int i = 0; i < state->element_count; i++)
        ty_print_row(scene, rest, NULL, (ty_pen){0}, "%s", ty_pipes_describe(frame, i).text);
    for (int i = 0; i < state->pipe_count; i++)
        ty_print_row(scene, rest, NULL, (ty_pen){0}, "%s",
                     ty_pipes_describe(frame, pipes_place_of(i)).text);
}

void ty_pipes_print(const ty_frame *frame, ty_scene *scene, ty_box box) {
    const pipes_menu menu = ty_pipes_menu(frame);
    const ty_point needed = ty_pipes_print_size(frame);
    const bool lists = !frame->people && needed.x <= box.width && needed.y <= box.height;
    const ty_point size = ty_at(ty_max(WIDEST_NETWORK, ty_pipes_network_size(frame).x), 0);
    ty_view_layout layout =
        ty_lay_out_cells(frame, box, size, lists ? LIST_WIDTH : PANEL_WIDTH, (int)box.height / 2);
    if (frame->people && !frame->miniature) {
        ty_box note = ty_cut_bottom(&layout.world, NOTE_ROWS);
        ty_cut_left(&note, 1);
        if (menu.count > 0)
            ty_cells_wrap(scene, note, (ty_pen){0},
                          ty_pipes_explain(frame, menu.entries[menu.chosen]).text);
    }
    layout.world.height = fminf(layout.world.height, floorf(layout.world.width * 0.6F));
    ty_pipes_print_network(frame, scene, layout.world, &menu);
    print_score(frame, scene, &layout.panel);
    if (menu.count > 0)
        print_menu(frame, scene, &layout.panel, &menu);
    print_seats(frame, scene, &layout.panel);
    if (lists)
        print_places(frame, scene, &layout.panel);
    else
        print_legend(frame, scene, &layout.panel);
}
