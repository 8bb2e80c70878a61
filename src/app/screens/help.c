/* The help overlay: a game's rules, and the controls that the person has. */
#include <math.h>
#include <stdio.h>

#include "app/screens/screens.h"
#include "app/ui/paint.h"
#include "tileyard/registry.h"

enum { CLOSE = 1, CHANGE_KEYS, COLUMNS = 3 };
enum { PANEL_EMS = 72, SIDE_BY_SIDE_EMS = 80, WIDE_EMS = 100 };

typedef struct help {
    ty_screen screen;
    const ty_game *game;
    ty_list keys;
} help;

static void draw_row(ty_ui *ui, ty_style style, const char *label,
                     const char *const keys[COLUMNS]) {
    ty_box row = ty_ui_next(ui, ui->line);
    ty_ui_next_closer(ui);
    const int columns = ty_app_has_pad(ui->app) ? COLUMNS : COLUMNS - 1;
    const ty_box right =
        ty_ui_take_right(ui, &row, row.width * (columns < COLUMNS ? 0.44F : 0.56F));
    char spoken[TY_LABEL_SIZE];
    snprintf(spoken, sizeof spoken, "%s: %s %s %s", label, keys[0], keys[1],
             columns == COLUMNS ? keys[2] : "");
    ty_ui_status(ui, row, spoken);
    ty_ui_print(ui, row, ty_ui_font(ui, style, TY_ALIGN_LEFT), ty_ui_pen(style), label);
    style = style == TY_STYLE_BODY ? TY_STYLE_STRONG : style;
    for (int i = 0; i < columns; i++)
        ty_ui_print(ui, ty_ui_column(ui, right, i, columns), ty_ui_font(ui, style, TY_ALIGN_LEFT),
                    ty_ui_pen(style), keys[i]);
}

static void draw_keys(const help *self, ty_ui *ui) {
    const ty_view *view = ty_view_of(self->game);
    const int *keys = ty_app_settings(ui->app)->keys.keys;
    const bool shared = self->game->simultaneous;
    draw_row(ui, TY_STYLE_ACCENT, shared ? "Player" : "Keys",
             (const char *const[]){shared ? "First" : "", shared ? "Second" : "", "Pad"});
    for (int button = 0; button < TY_BUTTON_COUNT; button++) {
        const ty_key_name first = ty_name_of_key(keys[button]),
                          second = ty_name_of_key(keys[TY_BUTTON_COUNT + button]);
        const ty_key_name pad = ty_name_of_key(ty_pad_key((ty_button)button));
        if (view->button_labels[button])
            draw_row(ui, TY_STYLE_BODY, view->button_labels[button],
                     (const char *const[]){first.text, second.text, pad.text});
    }
    for (int shortcut = 0; shortcut < TY_SHORTCUT_COUNT; shortcut++) {
        static const char *const others[TY_SHORTCUT_COUNT] = {[TY_SHORTCUT_UNDO] = "Ctrl+Z",
                                                              [TY_SHORTCUT_REDO] = "Ctrl+Y",
                                                              [TY_SHORTCUT_HELP] = "F1",
                                                              [TY_SHORTCUT_PAUSE] = "Esc"};
        const int pad_key = ty_pad_shortcut((ty_shortcut)shortcut);
        const ty_key_name key = ty_name_of_key(keys[TY_FIRST_SHORTCUT + shortcut]),
                          pad = ty_name_of_key(pad_key);
        /* In a terminal Ctrl+Z suspends the program. */
        const bool has_other = others[shortcut] && (shortcut > TY_SHORTCUT_REDO || !ui->cells);
        if (shortcut > TY_SHORTCUT_REDO || !shared)
            draw_row(ui, TY_STYLE_BODY, ty_shortcut_label((ty_shortcut)shortcut),
                     (const char *const[]){key.text, has_other ? others[shortcut] : "",
                                           pad_key ? pad.text : ""});
    }
}

static void draw_gestures(ty_ui *ui, const char *title, const ty_phrase *gestures) {
    if (!gestures)
        return;
    ty_ui_next(ui, ui->gap / 2);
    ty_ui_next_paragraph(ui, TY_STYLE_ACCENT, title);
    for (; gestures->subject; gestures++) {
        ty_ui_next_paragraph(ui, TY_STYLE_STRONG, gestures->subject);
        ty_ui_next_closer(ui);
        ty_ui_next_paragraph(ui, TY_STYLE_BODY, gestures->text);
    }
}

static bool has_only_fingers(const ty_app *app) {
    return ty_app_platform(app)->touch && !ty_app_has_pad(app);
}

static void draw_controls(const help *self, ty_ui *ui) {
    static const ty_phrase plain_taps[] = {{"Tap the board", "Move there."}, {0}};
    const ty_view *view = ty_view_of(self->game);
    if (ty_app_platform(ui->app)->touch)
        draw_gestures(ui, "Touch", view->touch_help ? view->touch_help : plain_taps);
    if (!has_only_fingers(ui->app))
        draw_keys(self, ui);
    if (!ty_app_platform(ui->app)->touch && !ui->cells)
        draw_gestures(ui, "Mouse", view->mouse_help);
}

static void draw_rules(const help *self, ty_ui *ui) {
    ty_span rules = ty_span_of(ty_view_of(self->game)->rules), paragraph;
    while (ty_span_split(&rules, '\n', &paragraph)) {
        ty_text text = {0};
        ty_text_add_bytes(&text, paragraph.data, paragraph.length);
        if (text.length > 0)
            ty_ui_next_paragraph(ui, TY_STYLE_BODY, text.data);
        if (text.length > 0 && ui->cells)
            ty_ui_next(ui, 1);
        ty_text_free(&text);
    }
}

static void draw(ty_screen *screen, ty_ui *ui) {
    help *self = (help *)screen;
    const bool side_by_side = ty_ui_panel_width(ui, WIDE_EMS) >= SIDE_BY_SIDE_EMS * ui->em;
    const float height = fmaxf(screen->list.height, side_by_side ? self->keys.height : 0);
    ty_box rest = ty_ui_panel(ui, self->game->title, side_by_side ? WIDE_EMS : PANEL_EMS,
                              height + ui->row + 3 * ui->gap + 1);
    const ty_box buttons = ty_ui_take_bottom(ui, &rest, ui->row);
    if (side_by_side) {
        ty_ui_list_begin(ui, &screen->list, ty_ui_take_left(ui, &rest, rest.width * 0.45F));
        ty_ui_take_left(ui, &rest, ui->gap);
        draw_rules(self, ui);
        ty_ui_list_end(ui);
    }
    ty_ui_list_begin(ui, side_by_side ? &self->keys : &screen->list, rest);
    if (!side_by_side)
        draw_rules(self, ui);
    draw_controls(self, ui);
    ty_ui_next(ui, 0);
    ty_ui_list_end(ui);
    const bool has_keys = !has_only_fingers(ui->app);
    if (ty_ui_button_as(ui, CLOSE, ty_ui_column(ui, buttons, 0, 1 + has_keys),
                        (ty_button_look){"Close", .primary = true}))
        ty_screen_close(screen);
    if (has_keys && ty_ui_button(ui, CHANGE_KEYS, ty_ui_column(ui, buttons, 1, 2), "Change keys"))
        ty_go(ui->app)->to_keys(ui->app);
}

static bool take_input(ty_screen *screen, const ty_input *input) {
    const bool closes =
        input->kind == TY_INPUT_KEY_DOWN &&
        ty_key_shortcut(&ty_app_settings(screen->app)->keys, input) == TY_SHORTCUT_HELP;
    if (closes)
        ty_screen_close(screen);
    return closes;
}

void ty_help_open(ty_app *app, const ty_game *game) {
    static const ty_screen_kind kind = {
        .name = "help", .size = sizeof(help), .overlay = true, .draw = draw, .input = take_input};
    help *self = ty_screen_push(app, &kind);
    if (self) {
        self->game = game;
        self->screen.title = "Help";
    }
}
