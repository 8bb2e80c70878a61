#include "app/screens/menu/demo.h"

#include "tileyard/registry.h"

static int team_count(const ty_demo *demo) { return ty_is_solo(demo->level->game) ? 1 : 2; }

void ty_demo_start(ty_demo *demo, ty_app *app, const ty_game *game) {
    const uint64_t seed = ty_app_fresh_seed(app);
    const ty_strategy *rookie =
        ty_strategy_at(game, 1) ? ty_strategy_at(game, 1) : ty_strategy_at(game, 0);
    demo->tried = true;
    demo->ranking = ty_ranking_rng(seed);
    demo->level = ty_shipped_load(game, NULL, NULL, NULL);
    demo->state = demo->level ? ty_state_new(demo->level, seed) : NULL;
    if (!demo->state)
        return;
    for (int team = 0; team < team_count(demo); team++) {
        demo->bots[team] = ty_bot_new(demo->level, rookie, ty_bot_seed(seed, team));
        if (!demo->bots[team])
            return;
    }
    demo->display = ty_display_new(app, demo->level, demo->state);
    if (demo->display)
        demo->display->frame.miniature = true;
}

bool ty_demo_think(ty_demo *demo) {
    bool ready = true;
    for (int team = 0; demo->display && team < team_count(demo); team++) {
        const ty_seats seats =
            ty_acting(demo->level, demo->state) & ty_level_team_seats(demo->level, team);
        if (seats && !demo->asked)
            ty_bot_ask(demo->bots[team], demo->state, seats);
        if (seats)
            ready &= ty_bot_work(demo->bots[team]);
    }
    demo->asked = true;
    return ready;
}

void ty_demo_step(ty_demo *demo) {
    const ty_level *level = demo->level;
    demo->asked = false;
    if (!demo->display)
        return;
    if (demo->state->result != TY_PLAYING) {
        ty_state_start(level, demo->state, ty_rng_next(&demo->ranking));
        ty_display_show(demo->display, demo->state, NULL);
        return;
    }
    ty_turn turn = {0};
    ty_events events;
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_has_seat(ty_acting(level, demo->state), seat))
            ty_turn_add(&turn, seat, ty_bot_answer(demo->bots[level->seats[seat].team], seat));
    ty_turn_shuffle(&turn, &demo->ranking);
    ty_step(level, demo->state, &turn, &events);
    ty_display_show(demo->display, demo->state, &events);
}

void ty_demo_free(ty_demo *demo) {
    ty_display_free(demo->display);
    ty_bot_free(demo->bots[0]);
    ty_bot_free(demo->bots[1]);
    free(demo->state);
    ty_level_free(demo->level);
}
