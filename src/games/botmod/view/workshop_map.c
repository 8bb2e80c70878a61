/* The workshop's map: what a build would pay for each square, and how far its best route gets. */
#include <math.h>

#include "games/botmod/view/view.h"

void ty_botmod_write_verdict(const ty_frame *frame, ty_text *out) {
    const ty_proposal *route = frame->proposal;
    const int power = frame->level->options[BOTMOD_POWER];
    if (!route)
        ty_text_printf(out, "%d to rescue, %d power", botmod_level_of(frame->level)->people_count,
                       power);
    else
        ty_text_printf(out, "%s, %s bay: the best route takes %s, %s you have %s%d.",
                       ty_botmod_traction_titles[botmod_traction_of(route->to)],
                       ty_botmod_bay_names[botmod_bay_of(route->to)], route->price,
                       route->harmful ? "but" : "and", route->harmful ? "only " : "", power);
}

static int price_at(const botmod_level *level, ty_move build, ty_point at) {
    return ty_botmod_price(level, botmod_traction_of(build), botmod_bay_of(build), at);
}

static void draw_prices(const ty_easel *easel, const ty_board *board, ty_move build) {
    const ty_font font = {fminf(floorf(board->side * 0.42F), 13 * easel->scale), TY_OUTLINE,
                          TY_ALIGN_CENTRE, true};
    for (int y = board->top; y < board->bottom && font.size >= 8; y++)
        for (int x = board->left; x < board->right; x++)
            ty_draw_textf(easel->scene,
                          ty_part(ty_board_square(board, ty_at(x, y)), 0.45F, 0, 0.55F, 0.5F), font,
                          "%d", price_at(botmod_level_of(easel->frame->level), build, ty_at(x, y)));
}

/* Gold as far as the power lasts, and red from there on. Returns where it runs out. */
static ty_point draw_route(const ty_easel *easel, const ty_board *board, const ty_proposal *route) {
    const botmod_level *level = botmod_level_of(easel->frame->level);
    ty_point at = level->robot;
    int reached = 0;
    for (int power = level->base.options[BOTMOD_POWER]; power > 0 && reached < route->count;) {
        at = ty_beside(at, route->moves[reached++]);
        power -= price_at(level, route->to, at);
    }
    ty_board_path(easel->scene, board, level->robot, route->moves, reached, easel->theme->accent);
    ty_board_path(easel->scene, board, at, route->moves + reached, route->count - reached,
                  easel->theme->danger);
    return at;
}

void ty_botmod_draw_workshop_map(const ty_easel *easel, ty_box box, ty_move chosen) {
    const botmod_level *level = botmod_level_of(easel->frame->level);
    const ty_proposal *route = easel->frame->proposal;
    const ty_move build = route ? route->to : chosen;
    const ty_theme *theme = easel->theme;
    const ty_font font = ty_font_of(easel, TY_SMALL,
                                    !route           ? theme->muted
                                    : route->harmful ? theme->danger
                                                     : theme->good);
    ty_box caption = ty_cut_bottom(&box, font.size * 3.6F);
    ty_botmod_draw_portrait(easel, ty_inset(ty_cut_left(&caption, caption.height), 2, 2), build,
                            botmod_seats(botmod_bay_of(build)));
    ty_text verdict = {0};
    ty_botmod_write_verdict(easel->frame, &verdict);
    ty_draw_paragraph(easel->scene, ty_inset(caption, font.size / 2, font.size / 3), font,
                      ty_text_string(&verdict));
    if (route)
        ty_add_region(easel->scene, (ty_region){caption, BOTMOD_VERDICT_ID, TY_ROLE_STATUS},
                      ty_text_string(&verdict));
    ty_text_free(&verdict);

    const ty_board board = ty_board_fit(box, &level->base.map, 1, ty_spot_of(level->robot));
    const float side = fmaxf(board.side * 0.9F, 12);
    const ty_box outer = ty_narrow_clip(easel->scene, board.box);
    ty_botmod_draw_map(easel->scene, theme, &board, &level->base.map);
    draw_prices(easel, &board, build);
    const ty_point end = route ? draw_route(easel, &board, route) : level->robot;
    for (int i = 0; i < level->people_count; i++)
        ty_draw_sprite(easel->scene, "botmod/person",
                       ty_around(ty_board_centre(&board, level->people[i]), side));
    ty_draw_sprite(easel->scene, "botmod/camp",
                   ty_around(ty_board_centre(&board, level->camp), side));
    ty_botmod_draw_robot(easel->scene, ty_around(ty_board_centre(&board, level->robot), side),
                         build, 0, false);
    if (route && route->harmful && route->count < TY_LONGEST_PROPOSAL)
        ty_draw_badge(easel->scene, ty_board_centre(&board, end), roundf(18 * easel->scale),
                      theme->danger, TY_OUTLINE, "Flat");
    ty_draw_clip(easel->scene, outer);
}
