/* config:settings.json */
#include <stddef.h>

#include "app/store/state.h"

enum { USUAL_VOLUME = 70 };

static const struct {
    const char *key;
    size_t offset;
} switches[] = {
    {"muted", offsetof(ty_settings, muted)},
    {"high_contrast", offsetof(ty_settings, high_contrast)},
    {"reduced_motion", offsetof(ty_settings, reduced_motion)},
    {"assist", offsetof(ty_settings, assist)},
    {"warnings", offsetof(ty_settings, warnings)},
};

static bool *switch_at(ty_settings *settings, int index) {
    return (bool *)((char *)settings + switches[index].offset);
}

ty_settings ty_default_settings(void) {
    return (ty_settings){
        .volume = USUAL_VOLUME, .assist = true, .warnings = true, .keys = ty_default_bindings()};
}

static void apply(ty_app *app) {
    if (app->settings.fullscreen != app->store->fullscreen) {
        app->store->fullscreen = app->store->next_fullscreen = app->settings.fullscreen;
        ty_app_tell(app, (ty_request){TY_REQUEST_FULLSCREEN, .value = app->settings.fullscreen});
    }
    ty_app_redraw(app);
}

static ty_settings read_settings(const ty_json *root) {
    ty_settings settings = ty_default_settings();
    ty_json_get_int(root, "volume", 0, TY_LOUDEST, &settings.volume);
    for (int i = 0; i < TY_COUNT(switches); i++)
        if (ty_json_get(root, switches[i].key))
            *switch_at(&settings, i) = ty_json_is_true(root, switches[i].key);
    const char *name = ty_json_get_string(root, "name");
    ty_span_copy(ty_span_of(name ? name : ""), settings.name, sizeof settings.name);
    for (int binding = 0; binding < TY_BINDINGS; binding++) {
        const char *key =
            ty_json_get_string(ty_json_get(root, "keys"), ty_binding_id(binding).text);
        if (key)
            ty_bind(&settings.keys, binding, ty_key_named(key));
    }
    return settings;
}

/* Does to `merged` whatever was done to `before` to give `mine`. */
static void repeat_changes(ty_settings before, ty_settings mine, ty_settings *merged) {
    if (mine.volume != before.volume)
        merged->volume = mine.volume;
    for (int i = 0; i < TY_COUNT(switches); i++)
        if (*switch_at(&mine, i) != *switch_at(&before, i))
            *switch_at(merged, i) = *switch_at(&mine, i);
    if (strcmp(mine.name, before.name) != 0)
        memcpy(merged->name, mine.name, sizeof mine.name);
    for (int binding = 0; binding < TY_BINDINGS; binding++)
        if (mine.keys.keys[binding] != before.keys.keys[binding])
            ty_bind(&merged->keys, binding, mine.keys.keys[binding]);
}

static void merge(ty_app *app, const ty_json *root) {
    ty_store *store = app->store;
    ty_settings stored = read_settings(root);
    /* Full screen is each window's own once it is open, and a browser allows it only on a click. */
    const bool is_opening = store->settings_file.access == TY_FILE_UNREAD;
    const bool was_toggled = app->settings.fullscreen != store->settings_before.fullscreen;
    store->next_fullscreen =
        was_toggled ? app->settings.fullscreen : ty_json_is_true(root, "fullscreen");
    stored.fullscreen = is_opening && !app->platform.in_browser ? store->next_fullscreen
                                                                : store->settings_before.fullscreen;
    ty_settings merged = stored;
    repeat_changes(store->settings_before, app->settings, &merged);
    if (was_toggled)
        merged.fullscreen = app->settings.fullscreen;
    store->settings_before = stored;
    app->settings = merged;
    apply(app);
}

static void write_settings(ty_app *app, ty_text *out) {
    ty_settings *settings = &app->settings;
    ty_json_int(out, "volume", settings->volume);
    ty_json_bool(out, "fullscreen", app->store->next_fullscreen);
    for (int i = 0; i < TY_COUNT(switches); i++)
        ty_json_bool(out, switches[i].key, *switch_at(settings, i));
    ty_json_string(out, "name", settings->name);
    ty_json_open(out, "keys", '{');
    for (int binding = 0; binding < TY_BINDINGS; binding++)
        ty_json_string(out, ty_binding_id(binding).text,
                       ty_name_of_key(settings->keys.keys[binding]).text);
    ty_json_close(out, '}');
}

static void written(ty_app *app) { app->store->settings_before = app->settings; }

void ty_settings_start(ty_app *app) {
    app->store->settings_before = app->settings;
    app->store->settings_file = (ty_shared_file){"config:settings.json", "settings file", merge,
                                                 write_settings,         written,         app};
}

void ty_settings_changed(ty_app *app) {
    apply(app);
    app->store->settings_file.changed = true;
    ty_shared_file_sync(&app->store->settings_file);
}
