/* The settings, and the keys. */
#include <stdio.h>

#include "app/play/game_widgets.h"
#include "app/screens/screens.h"
#include "app/store/store.h"
#include "app/ui/paint.h"
#include "tileyard/registry.h"

enum { VOLUME = 1, MUTE, FULLSCREEN, CONTRAST, MOTION, WARNINGS, ASSIST, KEYS };
enum { RESET = 1, FIRST_BINDING };

typedef struct page {
    ty_screen screen;
    int awaited; /* the binding that takes the next key, or -1 */
} page;

static const char *assist_label(void) {
    for (int i = 0; ty_game_at(i); i++)
        if (ty_view_of(ty_game_at(i))->assist)
            return ty_view_of(ty_game_at(i))->assist_label;
    return NULL;
}

static void toggle(ty_ui *ui, int id, const char *label, bool *value) {
    if (ty_ui_switch(ui, id, ty_ui_next(ui, ui->row), label, value))
        ty_settings_changed(ui->app);
}

static void draw_settings(ty_screen *screen, ty_ui *ui) {
    ty_settings *settings = ty_app_settings(ui->app);
    ty_ui_list_begin(ui, &screen->list, ty_ui_page(ui, screen->title, TY_PAGE_NARROW));
    if (!ui->cells) {
        ty_ui_next_heading(ui, "Sound");
        if (ty_ui_slider(ui, VOLUME, ty_ui_next(ui, ui->row), "Volume", 0, TY_LOUDEST,
                         &settings->volume)) {
            ty_settings_changed(ui->app);
            ty_app_sound(ui->app, TY_SOUND_FOCUS);
        }
        toggle(ui, MUTE, "Mute", &settings->muted);
    }
    ty_ui_next_heading(ui, "Picture");
    if (!ui->cells)
        toggle(ui, FULLSCREEN, "Full screen", &settings->fullscreen);
    toggle(ui, CONTRAST, "High contrast", &settings->high_contrast);
    toggle(ui, MOTION, "Reduced motion", &settings->reduced_motion);
    ty_ui_next_heading(ui, "Play");
    toggle(ui, WARNINGS, "Warn when a game can't be won", &settings->warnings);
    if (assist_label())
        toggle(ui, ASSIST, assist_label(), &settings->assist);
    if (ty_ui_button_as(ui, KEYS, ty_ui_next(ui, ui->row), (ty_button_look){"Keys", "change them"}))
        ty_go(ui->app)->to_keys(ui->app);
    ty_ui_list_end(ui);
}

void ty_settings_open(ty_app *app) {
    static const ty_screen_kind kind = {
        .name = "settings", .size = sizeof(page), .draw = draw_settings};
    ty_screen *screen = ty_screen_push(app, &kind);
    if (screen)
        screen->title = "Settings";
}

/* An action button is named by what the games do with it. */
static void write_button_label(ty_button button, ty_text *out) {
    for (int i = 0; ty_game_at(i) && button >= TY_BUTTON_A; i++) {
        const char *label = ty_view_of(ty_game_at(i))->button_labels[button];
        if (label && !strstr(ty_text_string(out), label))
            ty_text_printf(out, "%s%.*s", out->length ? " / " : "", TY_SPAN(ty_short_label(label)));
    }
    if (button < TY_BUTTON_A)
        ty_text_add(out, ty_name_of_key(TY_KEY_UP + (int)button).text);
}

static void draw_binding(page *self, ty_ui *ui, ty_box box, int binding, const char *label) {
    const bool awaited = self->awaited == binding;
    const ty_key_name key = ty_name_of_key(ty_app_settings(ui->app)->keys.keys[binding]);
    char spoken[TY_LABEL_SIZE];
    snprintf(spoken, sizeof spoken, "%s: %s", label, key.text);
    const ty_button_look look = {awaited ? "Press a key" : key.text, .spoken = spoken,
                                 .selected = awaited};
    if (ty_ui_button_as(ui, FIRST_BINDING + binding, box, look))
        self->awaited = awaited ? -1 : binding;
}

static ty_box take_key_columns(const ty_ui *ui, ty_box *row) {
    return ty_ui_take_right(ui, row, row->width * (ui->narrow ? 0.44F : 0.36F));
}

static void draw_button_label(ty_ui *ui, ty_box box, const char *label) {
    const float height = ty_ui_paragraph_height(ui, box.width, TY_STYLE_SMALL, label);
    if (ui->cells || ty_ui_text_width(ui, TY_STYLE_BODY, label) <= box.width)
        ty_ui_label(ui, box, TY_STYLE_BODY, TY_ALIGN_LEFT, label);
    else
        ty_ui_paragraph(ui, ty_ui_centre(box, box.width, height), TY_STYLE_SMALL, label);
}

static void draw_keys(ty_screen *screen, ty_ui *ui) {
    page *self = (page *)screen;
    ty_ui_list_begin(ui, &screen->list, ty_ui_page(ui, screen->title, TY_PAGE_NARROW));
    ty_ui_next_paragraph(ui, TY_STYLE_MUTED,
                         "Alone, you can use both sets. Two people take one each.");
    ty_box row = ty_ui_next(ui, ui->line), keys = take_key_columns(ui, &row);
    ty_ui_label(ui, ty_ui_column(ui, keys, 0, TY_KEY_SETS), TY_STYLE_ACCENT, TY_ALIGN_CENTRE,
                "Set 1");
    ty_ui_label(ui, ty_ui_column(ui, keys, 1, TY_KEY_SETS), TY_STYLE_ACCENT, TY_ALIGN_CENTRE,
                "Set 2");
    for (int button = 0; button < TY_BUTTON_COUNT; button++) {
        ty_text label = {0};
        write_button_label((ty_button)button, &label);
        if (label.length > 0) {
            row = ty_ui_next(ui, ui->row);
            keys = take_key_columns(ui, &row);
            draw_button_label(ui, row, label.data);
            for (int set = 0; set < TY_KEY_SETS; set++)
                draw_binding(self, ui, ty_ui_column(ui, keys, set, TY_KEY_SETS),
                             set * TY_BUTTON_COUNT + button, label.data);
        }
        ty_text_free(&label);
    }
    ty_ui_next_heading(ui, "Shortcuts");
    for (int shortcut = 0; shortcut < TY_SHORTCUT_COUNT; shortcut++) {
        const char *label = ty_shortcut_label((ty_shortcut)shortcut);
        row = ty_ui_next(ui, ui->row);
        keys = take_key_columns(ui, &row);
        ty_ui_label(ui, row, TY_STYLE_BODY, TY_ALIGN_LEFT, label);
        draw_binding(self, ui, keys, TY_FIRST_SHORTCUT + shortcut, label);
    }
    if (ty_ui_button(ui, RESET, ty_ui_next(ui, ui->row), "Reset all keys")) {
        ty_app_settings(ui->app)->keys = ty_default_bindings();
        ty_settings_changed(ui->app);
    }
    ty_ui_list_end(ui);
}

static bool take_key(ty_screen *screen, const ty_input *input) {
    page *self = (page *)screen;
    if (self->awaited < 0 || input->kind != TY_INPUT_KEY_DOWN)
        return false;
    const bool cancels = input->key == TY_KEY_ESCAPE || input->key >= TY_KEY_PAD_UP;
    if (!cancels && (input->control || !ty_bind(&ty_app_settings(screen->app)->keys, self->awaited,
                                                ty_key_of(input)))) {
        ty_toast(screen->app, TY_TOAST_REFUSAL, "that key has a fixed use");
        return true;
    }
    self->awaited = -1;
    if (!cancels)
        ty_settings_changed(screen->app);
    return true;
}

void ty_keys_open(ty_app *app) {
    static const ty_screen_kind kind = {
        .name = "keys", .size = sizeof(page), .draw = draw_keys, .input = take_key};
    page *self = ty_screen_push(app, &kind);
    if (self) {
        self->awaited = -1;
        self->screen.title = "Keys";
    }
}
