/* config:settings.json */
#include <stddef.h>

#include "app/store/state.h"

enum { SETTINGS_FORMAT = 1, USUAL_VOLUME = 70 };

static const struct {
    const char *key;
    size_t offset;
} switches[] = {
    {"muted", offsetof(ty_settings, muted)},
    {"high_contrast", offsetof(ty_settings, high_contrast)},
    {"reduced_motion", offsetof(ty_settings, reduced_motion)},
    {"fullscreen", offsetof(ty_settings, fullscreen)},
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
        app->store->fullscreen = app->settings.fullscreen;
        ty_app_tell(app, (ty_request){TY_REQUEST_FULLSCREEN, .value = app->settings.fullscreen});
    }
    ty_app_redraw(app);
}

static bool read_settings(ty_kept_file *file, ty_span bytes, ty_error *error) {
    ty_json *root = ty_kept_parse(file, bytes, SETTINGS_FORMAT, error);
    if (!root)
        return error->kind == TY_OK;
    ty_settings *settings = &file->app->settings;
    int volume;
    if (ty_json_get_int(root, "volume", 0, TY_LOUDEST, &volume))
        settings->volume = volume;
    for (int i = 0; i < TY_COUNT(switches); i++)
        if (ty_json_get(root, switches[i].key))
            *switch_at(settings, i) = ty_json_is_true(root, switches[i].key);
    if (ty_json_get_string(root, "name"))
        ty_span_copy(ty_span_of(ty_json_get_string(root, "name")), settings->name,
                     sizeof settings->name);
    for (int binding = 0; binding < TY_BINDINGS; binding++) {
        const char *name =
            ty_json_get_string(ty_json_get(root, "keys"), ty_binding_id(binding).text);
        if (name)
            ty_bind(&settings->keys, binding, ty_key_named(name));
    }
    ty_json_free(root);
    /* A browser goes full screen only in answer to a click. */
    if (file->app->platform.in_browser)
        settings->fullscreen = false;
    apply(file->app);
    return true;
}

static void write_settings(ty_kept_file *file, ty_text *out) {
    ty_settings *settings = &file->app->settings;
    ty_json_open(out, NULL, '{');
    ty_json_int(out, "format", SETTINGS_FORMAT);
    ty_json_int(out, "volume", settings->volume);
    for (int i = 0; i < TY_COUNT(switches); i++)
        ty_json_bool(out, switches[i].key, *switch_at(settings, i));
    ty_json_string(out, "name", settings->name);
    ty_json_open(out, "keys", '{');
    for (int binding = 0; binding < TY_BINDINGS; binding++)
        ty_json_string(out, ty_binding_id(binding).text,
                       ty_name_of_key(settings->keys.keys[binding]).text);
    ty_json_close(out, '}');
    ty_json_close(out, '}');
    ty_text_add_char(out, '\n');
}

void ty_settings_load(ty_app *app) {
    app->store->settings_file = (ty_kept_file){app, "config:settings.json", "settings file",
                                               .read = read_settings, .write = write_settings};
    ty_kept_load(&app->store->settings_file);
}

void ty_settings_changed(ty_app *app) {
    apply(app);
    ty_kept_write(&app->store->settings_file);
}
