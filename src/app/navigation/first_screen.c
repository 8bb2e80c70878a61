/* What the app opens first. */
#include "app/navigation/navigation.h"

static bool plan_from(const ty_app_config *config, ty_plan *plan, ty_error *error) {
    *plan = (ty_plan){config->game, config->default_level ? TY_PLAY_CAMPAIGN : TY_PLAY_SINGLE,
                      .seed = config->seed};
    if (!config->legend ||
        ty_span_copy(ty_span_of(config->legend), plan->legend, sizeof plan->legend))
        ty_plan_watch(plan, config->path);
    ty_span_copy(ty_span_of(config->level_name ? config->level_name : ""), plan->level_name,
                 TY_NAME_SIZE);
    for (const char *const *override = config->overrides; override && *override; override++)
        if (!ty_plan_override(plan, *override))
            return ty_reject(error, 0, "the settings are too long; put them in a level file");
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        if (config->players[seat] &&
            !ty_span_copy(ty_span_of(config->players[seat]), plan->players[seat], TY_PLAYER_SIZE))
            return ty_reject(error, 0, "a bot's command may have at most %d bytes",
                             TY_PLAYER_SIZE - 1);
    return true;
}

static bool start_playing(ty_app *app, const ty_app_config *config, ty_error *error) {
    ty_plan plan;
    if (!plan_from(config, &plan, error))
        return false;
    if (ty_plan_needs_workshop(&plan) && config->default_level) {
        ty_go(app)->to_start_menu(app, plan.game, &plan);
        return true;
    }
    ty_level *level =
        ty_level_parse(plan.game, config->text.data, config->text.length, NULL, error);
    if (!level)
        return false;
    if (!ty_plan_needs_workshop(&plan))
        return ty_go(app)->to_new_game(app, &plan, level, error);
    ty_go(app)->to_level_menu(app, &plan, level, true);
    return true;
}

bool ty_open_first_screen(ty_app *app, const ty_app_config *config, ty_error *error) {
    switch (config->mode) {
    case TY_START_PLAY:
        return start_playing(app, config, error);
    case TY_START_REPLAY:
        return ty_go(app)->to_viewer(app, config->text, error);
    case TY_START_EDIT:
        return ty_go(app)->to_editor(app, config->game, config->path, config->text, error) ||
               ty_error_in_file(error, config->level_name ? config->level_name : "");
    case TY_START_JOIN:
        ty_go(app)->to_room(app, config->url, config->players[0]);
        return true;
    default:
        ty_go(app)->to_menu(app);
        return true;
    }
}
