/* The app's life and its clocks. */
#include "app/app_state.h"
#include "app/screens/screens.h"
#include "app/store/store.h"

/* Assumed until the first frame, for any input that comes sooner. */
enum { USUAL_WIDTH = 800, USUAL_HEIGHT = 600, USUAL_COLUMNS = 80, USUAL_ROWS = 24 };

static const ty_navigation navigation = {
    .to_menu = ty_menu_open,
    .to_start_menu = ty_start_menu_open,
    .to_level_menu = ty_start_menu_open_for,
    .to_new_game = ty_session_open,
    .to_saved_game = ty_session_resume,
    .to_generator = ty_generator_open,
    .to_levels = ty_levels_open,
    .to_summary = ty_summary_open,
    .to_setup = ty_setup_open,
    .to_workshop = ty_workshop_open,
    .to_help = ty_help_open,
    .to_settings = ty_settings_open,
    .to_keys = ty_keys_open,
    .to_saves = ty_saves_open,
    .to_save = ty_continue_open,
    .to_draft = ty_editor_open_draft,
    .to_replays = ty_replays_open,
    .to_viewer = ty_viewer_open,
    .to_editor = ty_editor_open,
    .to_room = ty_room_open,
    .to_file_chooser = ty_choose_file,
    .to_import = ty_import_open,
};

static ty_app_config abilities_of(const ty_app_config *config) {
    ty_app_config platform = *config;
    platform.text = (ty_span){0};
    platform.path = platform.level_name = platform.legend = platform.url = NULL;
    platform.overrides = NULL;
    memset(platform.players, 0, sizeof platform.players);
    return platform;
}

/* A page can't end, so there the main menu takes the last screen's place. */
static void tidy_screens(ty_app *app) {
    ty_screens_free_closed(app);
    if (!app->stack && !app->quitting) {
        if (app->platform.in_browser)
            ty_menu_open(app);
        else
            ty_app_quit(app);
    }
    ty_app_update_window(app);
}

ty_app *ty_app_new(const ty_app_config *config, ty_error *error) {
    ty_app *app = calloc(1, sizeof *app);
    if (!app) {
        ty_out_of_memory(error);
        return NULL;
    }
    app->platform = abilities_of(config);
    app->navigation = &navigation;
    app->settings = ty_default_settings();
    app->entropy = ty_rng_seeded(config->entropy);
    app->width = config->in_cells ? USUAL_COLUMNS : USUAL_WIDTH;
    app->height = config->in_cells ? USUAL_ROWS : USUAL_HEIGHT;
    app->frame_due_ms = app->depth = -1;
    ty_app_redraw(app);
    const bool started =
        ty_store_open(app) ? ty_open_first_screen(app, config, error) : ty_out_of_memory(error);
    if (!started) {
        ty_app_free(app);
        return NULL;
    }
    tidy_screens(app);
    return app;
}

void ty_app_free(ty_app *app) {
    if (!app)
        return;
    app->quitting = true;
    ty_screen_close_all(app);
    tidy_screens(app);
    ty_store_close(app);
    ty_request_queue_free(&app->requests);
    ty_scene_free(&app->shown);
    ty_scene_free(&app->unseen);
    free(app->layout.places);
    free(app->layout.under_list);
    free(app);
}

static void set_clock(ty_app *app, double now_ms) {
    const double before = app->now_ms;
    const bool was_lively = ty_app_is_lively(app);
    app->now_ms = now_ms;
    if (was_lively && ty_app_is_lively(app))
        app->ambient_ms += now_ms - before;
}

/* While the user was away, another window or tab may have changed what is stored. */
static void notice_return(ty_app *app) {
    enum { AWAY_MS = 2000 };
    const ty_screen *top = ty_app_top(app);
    if (app->drawn && app->now_ms - app->input_ms > AWAY_MS && top && !top->kind->free_focus)
        ty_store_refresh(app);
    app->input_ms = app->now_ms;
}

static void go_back(ty_screen *top) {
    if (top && top->kind->leave)
        top->kind->leave(top);
    else if (top)
        ty_screen_back(top);
}

void ty_app_input(ty_app *app, const ty_input *input, double now_ms) {
    set_clock(app, now_ms);
    switch (input->kind) {
    case TY_INPUT_ANSWER:
    case TY_INPUT_CHANGED:
    case TY_INPUT_MESSAGE:
    case TY_INPUT_ENDED:
        ty_app_deliver(app, input);
        break;
    case TY_INPUT_BACK:
        go_back(ty_app_top(app));
        break;
    case TY_INPUT_REDRAW:
        notice_return(app);
        ty_app_redraw(app);
        break;
    case TY_INPUT_CLOSE:
        ty_app_try_to_quit(app);
        break;
    default:
        notice_return(app);
        if (ty_app_top(app))
            ty_app_take_input(app, input);
        break;
    }
    tidy_screens(app);
    ty_app_wake_at(app, 0);
}

void ty_app_advance(ty_app *app, double now_ms) {
    set_clock(app, now_ms);
    app->wake_ms = -1;
    ty_app_repeat_keys(app);
    for (ty_screen *screen = app->stack; screen; screen = screen->below)
        if (!screen->closed && screen->kind->advance)
            screen->kind->advance(screen);
    ty_toasts_advance(app);
    if (app->frame_due_ms >= 0 && now_ms >= app->frame_due_ms) {
        app->frame_due_ms = -1;
        ty_app_redraw(app);
    }
    tidy_screens(app);
}

double ty_app_wake_time(const ty_app *app) {
    if (app->wake_ms < 0 || (app->frame_due_ms >= 0 && app->frame_due_ms < app->wake_ms))
        return app->frame_due_ms;
    return app->wake_ms;
}
