#include "app/navigation/navigation.h"

#include "app/app_state.h"
#include "tileyard/registry.h"

const ty_navigation *ty_go(const ty_app *app) { return app->navigation; }

ty_screen *ty_start_menu_below(const ty_screen *screen) {
    ty_screen *below = screen->below;
    while (below && below->closed)
        below = below->below;
    return below &&
                   (below->purpose == TY_SCREEN_GAME_MENU || below->purpose == TY_SCREEN_LEVEL_MENU)
               ? below
               : NULL;
}

bool ty_launch_level(ty_app *app, const ty_plan *plan, ty_level *level, ty_error *error) {
    if (!ty_plan_needs_workshop(plan))
        return ty_go(app)->to_new_game(app, plan, level, error);
    ty_go(app)->to_level_menu(app, plan, level, false);
    return true;
}

bool ty_try_to_launch(ty_app *app, ty_plan *plan, int attempt) {
    ty_error error = {0};
    ty_level *level = NULL;
    const bool sound = ty_plan_make_level(app, plan, attempt, &level, &error);
    if (sound && !level)
        return false;
    if (!sound || !ty_launch_level(app, plan, level, &error))
        ty_error_notice_open(app, "That level can't be played", &error);
    return true;
}

void ty_launch_game(ty_app *app, const ty_plan *plan) {
    ty_plan own = *plan;
    if (!ty_try_to_launch(app, &own, 0))
        ty_go(app)->to_generator(app, &own);
}

void ty_launch_tutorial(ty_app *app, const ty_game *game) {
    const ty_plan plan = {game, TY_PLAY_TUTORIAL, .seed = 1};
    ty_error error = {0};
    ty_level *level =
        ty_plan_read_level(&plan, ty_span_of(ty_view_of(game)->tutorial->level), &error);
    if (!level || !ty_go(app)->to_new_game(app, &plan, level, &error))
        ty_toast_error(app, &error);
}

bool ty_play_test(ty_app *app, const ty_game *game, ty_span text, ty_error *error) {
    const ty_plan plan = {game, TY_PLAY_TEST, .seed = ty_app_fresh_seed(app)};
    ty_level *level = ty_plan_read_level(&plan, text, error);
    return level && ty_launch_level(app, &plan, level, error);
}
