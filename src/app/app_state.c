/* What the app knows of its platform, its clock and its picture. */
#include "app/app_state.h"

enum { LIVELY_MS = 3000, FIRST_REPEAT_MS = 700 };

const ty_app_config *ty_app_platform(const ty_app *app) { return &app->platform; }
ty_settings *ty_app_settings(ty_app *app) { return &app->settings; }
double ty_app_now(const ty_app *app) { return app->now_ms; }
double ty_app_idle_ms(const ty_app *app) { return app->drawn ? app->now_ms - app->active_ms : 0; }
bool ty_app_has_drawn(const ty_app *app) { return app->drawn; }
bool ty_app_has_pad(const ty_app *app) { return app->has_used_pad; }
bool ty_app_is_repeat(const ty_app *app) { return app->repeating; }
bool ty_app_is_lively(const ty_app *app) { return app->now_ms - app->active_ms < LIVELY_MS; }

void ty_app_ignore_held_keys(ty_app *app) {
    app->held_count = 0;
    /* A terminal reports a held key as more presses, of which the first takes a while to come. */
    if (!app->platform.reports_key_up && app->last_key != TY_KEY_ESCAPE)
        app->ignore_last_key_until_ms = app->last_key_ms + FIRST_REPEAT_MS;
}

int64_t ty_app_date(const ty_app *app) {
    return (int64_t)(app->platform.date_ms ? app->platform.date_ms() : app->now_ms);
}

void ty_app_add_date(const ty_app *app, int64_t date, ty_text *out) {
    char words[TY_NAME_SIZE] = "";
    if (date > 0 && app->platform.describe_date)
        app->platform.describe_date((double)date, words, sizeof words);
    ty_text_printf(out, "%s%s", *words && out->length ? ", " : "", words);
}

ty_key_name ty_shortcut_key(const ty_app *app, ty_shortcut shortcut) {
    if (app->using_pad)
        return ty_pad_shortcut(shortcut) ? ty_name_of_key(ty_pad_shortcut(shortcut))
                                         : (ty_key_name){""};
    return app->platform.touch
               ? (ty_key_name){""}
               : ty_name_of_key(app->settings.keys.keys[TY_FIRST_SHORTCUT + shortcut]);
}

uint64_t ty_app_fresh_seed(ty_app *app) {
    /* Short enough to read out to a friend. */
    enum { SEEDS = 1000000000 };
    return (uint64_t)ty_rng_below(&app->entropy, SEEDS);
}

void ty_app_wake_at(ty_app *app, double when_ms) {
    if (when_ms < 0)
        when_ms = 0;
    if (app->wake_ms < 0 || when_ms < app->wake_ms)
        app->wake_ms = when_ms;
}

void ty_app_redraw(ty_app *app) {
    app->dirty = true;
    app->layout.stale = true;
}
