/* Files that the user hands to the app: dropped, picked, linked to or named. */
#include "app/navigation/navigation.h"
#include "app/store/trained.h"
#include "tileyard/network.h"

/* A level that doesn't name its game needs the same help as a foreign grid. */
static bool needs_importing(ty_span bytes) {
    if (ty_is_foreign(bytes))
        return true;
    ty_sheet sheet = {0};
    const bool nameless = bytes.length > 0 &&
                          ty_sheet_parse(&sheet, bytes.data, bytes.length, NULL) &&
                          !ty_sheet_find(&sheet, "game");
    ty_sheet_free(&sheet);
    return nameless;
}

static bool play_level(ty_app *app, ty_plan *plan, const char *title, ty_span bytes,
                       ty_error *error) {
    if (bytes.length == 0)
        return ty_reject(error, 0, "the file is empty");
    ty_level *level = ty_plan_read_level(plan, bytes, error);
    if (!level)
        return false;
    plan->game = level->game;
    ty_name_untitled(level, title);
    return ty_launch_level(app, plan, level, error);
}

static bool seat_trained_agent(ty_app *app, ty_span weights, ty_error *error) {
    const ty_game *game = ty_trained_keep(app, weights, error);
    if (game)
        ty_go(app)->to_setup(app, game, true);
    return game != NULL;
}

void ty_open_file(ty_app *app, const char *name, ty_span bytes) {
    ty_screen_close_for(app, TY_SCREEN_FINDS_FILE);
    const ty_short_text file_name = ty_last_name_in_path(ty_span_of(name));
    ty_plan plan = {.seed = ty_app_fresh_seed(app)};
    ty_plan_watch(&plan, ty_is_on_disk(name) ? name : NULL);
    if (!bytes.data)
        bytes = ty_span_of("");
    const bool is_replay = ty_is_replay(bytes.data, bytes.length);
    const char *ending = strrchr(file_name.text, '.');
    const bool is_weights = ty_is_weights_file(bytes.data, bytes.length) ||
                            (ending && ty_span_is(ty_span_of(ending), ".weights"));
    if (!is_replay && !is_weights && needs_importing(bytes)) {
        ty_go(app)->to_import(app, &plan, file_name.text, bytes);
        return;
    }
    ty_error error = {0};
    if (!is_weights &&
        ty_screen_offer(app, &(ty_input){TY_INPUT_OPEN, .name = name, .data = bytes}))
        return;
    if (is_weights  ? seat_trained_agent(app, bytes, &error)
        : is_replay ? ty_go(app)->to_viewer(app, bytes, &error)
                    : play_level(app, &plan, file_name.text, bytes, &error))
        return;
    ty_error_in_file(&error, file_name.text);
    ty_error_notice_open(app, "That file can't be opened", &error);
}
