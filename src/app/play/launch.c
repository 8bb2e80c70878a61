#include "app/play/launch.h"

#include "app/screens/screens.h"
#include "app/store/saves.h"
#include "app/ui/ui.h"
#include "tileyard/registry.h"

/* What shows while a generator needs more than one try. */
typedef struct maker {
    ty_screen screen;
    ty_plan plan;
    int attempt;
} maker;

bool ty_launch_level(ty_app *app, const ty_plan *plan, ty_level *level, ty_error *error) {
    if (!ty_plan_needs_workshop(plan))
        return ty_session_open(app, plan, level, error);
    ty_start_menu_open_for(app, plan, level, false);
    return true;
}

static void draw_maker(ty_screen *screen, ty_ui *ui) {
    const ty_box middle = ty_ui_centre(ui->box, TY_PANEL_SLIM * ui->em, ty_ui_rows(ui, 2));
    ty_ui_label(ui, ty_ui_band(ui, middle, 0, 2), TY_STYLE_STRONG, TY_ALIGN_CENTRE,
                "Making a level…");
    if (ty_ui_button(ui, 1, ty_ui_band(ui, middle, 1, 2), "Cancel"))
        ty_screen_close(screen);
}

/* False if it needs another attempt. */
static bool try_to_launch(ty_app *app, ty_plan *plan, int attempt) {
    ty_error error = {0};
    ty_level *level = NULL;
    const bool sound = ty_plan_make_level(app, plan, attempt, &level, &error);
    if (sound && !level)
        return false;
    if (!sound || !ty_launch_level(app, plan, level, &error))
        ty_error_notice_open(app, "That level can't be played", &error);
    return true;
}

static void advance_maker(ty_screen *screen) {
    maker *self = (maker *)screen;
    if (try_to_launch(screen->app, &self->plan, ++self->attempt))
        ty_screen_close(screen);
    ty_app_wake_at(screen->app, 0);
}

void ty_launch(ty_app *app, const ty_plan *plan) {
    static const ty_screen_kind kind = {
        .name = "maker", .size = sizeof(maker), .draw = draw_maker, .advance = advance_maker};
    ty_plan own = *plan;
    maker *self = try_to_launch(app, &own, 0) ? NULL : ty_screen_push(app, &kind);
    if (self)
        self->plan = own;
}

void ty_launch_tutorial(ty_app *app, const ty_game *game) {
    const ty_plan plan = {game, TY_PLAY_TUTORIAL, .seed = 1};
    ty_error error = {0};
    ty_level *level =
        ty_plan_read_level(&plan, ty_span_of(ty_view_of(game)->tutorial->level), &error);
    if (!level || !ty_session_open(app, &plan, level, &error))
        ty_toast_error(app, &error);
}

void ty_launch_save(ty_app *app, const ty_game *game) {
    ty_error error = {0};
    ty_match *match = ty_save_read(app, game, &error);
    ty_plan plan;
    ty_listed_level listed;
    if (match)
        ty_plan_read_tags(&plan, match);
    if (match && ty_library_at(app, game, ty_library_find(app, game, plan.level_name), &listed))
        memcpy(plan.path, listed.path, sizeof plan.path);
    if (!match || !ty_session_resume(app, &plan, match, &error))
        ty_toast_error(app, &error);
}

bool ty_play_test(ty_app *app, const ty_game *game, ty_span text, ty_error *error) {
    const ty_plan plan = {game, TY_PLAY_TEST, .seed = ty_app_fresh_seed(app)};
    ty_level *level = ty_plan_read_level(&plan, text, error);
    return level && ty_launch_level(app, &plan, level, error);
}
