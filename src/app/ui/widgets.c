/* Buttons, switches, choices, numbers and sliders. */
#include <math.h>
#include <stdio.h>

#include "app/app_state.h"
#include "app/ui/paint.h"
#include "tileyard/registry.h"

enum { CHOICE_EMS = 28, NUMBER_EMS = 16, SLIDER_EMS = 28, SWITCH_EMS = 5, SLIDER_STEPS = 20 };

float ty_ui_button_width(const ty_ui *ui, ty_button_look look) {
    if (look.icon_only && !ui->cells)
        return ui->row;
    float width = ty_ui_text_width(ui, TY_STYLE_STRONG, look.label);
    if (look.detail)
        width += ty_ui_text_width(ui, TY_STYLE_BODY, look.detail) + 2 * ui->em;
    if (ui->cells)
        return width + 4;
    return ceilf(width + 3 * ui->gap + (look.icon ? ui->line + ui->gap : 0));
}

static void draw_button_words(ty_ui *ui, ty_box box, ty_button_look look, ty_font font,
                              ty_pen pen) {
    if (look.detail) {
        ty_font muted = ty_ui_font(ui, TY_STYLE_MUTED, TY_ALIGN_RIGHT);
        ty_pen grey = {.ink = pen.reverse ? pen.ink : TY_INK_GREY, .reverse = pen.reverse};
        const float spare = box.width - ty_ui_text_width(ui, TY_STYLE_STRONG, look.label) - ui->em;
        const float width = fminf(ty_ui_text_width(ui, TY_STYLE_MUTED, look.detail),
                                  fmaxf(spare, box.width * 0.4F));
        if (look.primary || look.selected)
            muted.colour = font.colour;
        ty_ui_print(ui, ty_ui_take_right(ui, &box, width), muted, grey, look.detail);
        font.align = TY_ALIGN_LEFT;
    }
    if (look.icon && !ui->cells) {
        const float whole = ty_text_width(ui->scene, font, look.label) + ui->line + ui->gap + 2;
        /* The padding gives way before the letters shrink. */
        if (!look.detail)
            box = ty_ui_centre(ty_inset(box, -ui->gap * 0.75F, 0), whole, box.height);
        ty_ui_icon(ui, ty_ui_take_left(ui, &box, ui->line), look.icon, font.colour);
        font.align = TY_ALIGN_LEFT;
    }
    ty_ui_print(ui, box, font, pen, look.label);
}

static void draw_button(ty_ui *ui, int id, ty_box box, ty_button_look look) {
    const ty_pen pen = ty_ui_surface(ui, id, box, look);
    ty_font font = ty_ui_font(ui, look.primary ? TY_STYLE_STRONG : TY_STYLE_BODY, TY_ALIGN_CENTRE);
    if (look.disabled)
        font.colour = ty_mix(ui->theme->muted, ui->theme->backdrop, 0.35F);
    else if (look.primary)
        font.colour = ui->theme->on_accent;
    if (ui->cells && !look.detail && !look.quiet) {
        ty_ui_print(ui, box, (ty_font){.align = TY_ALIGN_LEFT}, pen, pen.reverse ? ">" : "[");
        ty_ui_print(ui, box, (ty_font){.align = TY_ALIGN_RIGHT}, pen, pen.reverse ? "<" : "]");
    }
    const bool cramped = box.width < 2 * ui->row;
    if (look.icon_only && !ui->cells)
        ty_ui_icon(ui, box, look.icon, font.colour);
    else if (ui->cells)
        draw_button_words(ui, ty_inset(box, 1, 0), look, font, pen);
    else
        draw_button_words(ui, ty_inset(box, roundf(ui->gap * (cramped ? 0.25F : 1.25F)), 0), look,
                          font, pen);
}

static bool press(ty_ui *ui, int id, ty_region region, const char *label) {
    if (ty_ui_claim(ui, id, region, label).kind != TY_GESTURE_PRESS)
        return false;
    ty_app_sound(ui->app, TY_SOUND_CONFIRM);
    return true;
}

bool ty_ui_button_as(ty_ui *ui, int id, ty_box box, ty_button_look look) {
    char label[TY_LABEL_SIZE];
    const bool detailed = look.detail && *look.detail;
    snprintf(label, sizeof label, "%s%s%s", look.label, detailed ? ", " : "",
             detailed ? look.detail : "");
    if (ty_ui_shows(ui, box))
        draw_button(ui, id, box, look);
    return press(ui, id, (ty_region){box, .disabled = look.disabled, .selected = look.selected},
                 look.spoken ? look.spoken : label);
}

bool ty_ui_button(ty_ui *ui, int id, ty_box box, const char *label) {
    return ty_ui_button_as(ui, id, box, (ty_button_look){.label = label});
}

bool ty_ui_area(ty_ui *ui, int id, ty_box box, const char *label) {
    return press(ui, id, (ty_region){box}, label);
}

bool ty_ui_switch(ty_ui *ui, int id, ty_box box, const char *label, bool *value) {
    const bool pressed =
        press(ui, id, (ty_region){box, .role = TY_ROLE_SWITCH, .selected = *value}, label);
    *value = *value != pressed;
    ty_pen pen;
    const ty_box place = ty_ui_labelled_row(ui, id, box, label, SWITCH_EMS, &pen);
    if (ui->cells) {
        ty_ui_print(ui, place, (ty_font){.align = TY_ALIGN_RIGHT}, pen, *value ? "[on]" : "[off]");
    } else if (ty_ui_shows(ui, box)) {
        const ty_theme *theme = ui->theme;
        const ty_box track = ty_ui_centre(place, place.width, 22 * ui->scale);
        const float left = *value ? track.x + track.width - track.height : track.x;
        const ty_box knob = ty_inset((ty_box){left, track.y, track.height, track.height},
                                     3 * ui->scale, 3 * ui->scale);
        ty_draw_rect(ui->scene, track, track.height / 2, *value ? theme->accent : theme->backdrop);
        ty_draw_outline(ui->scene, track, track.height / 2, ui->scale,
                        *value ? theme->accent : theme->edge);
        ty_draw_rect(ui->scene, knob, knob.height / 2, *value ? theme->on_accent : theme->muted);
    }
    return pressed;
}

/* Draws a value between two arrows. A press comes back as an adjustment. */
static ty_gesture arrows(ty_ui *ui, int id, ty_box box, const char *label, const char *value,
                         float ems) {
    char spoken[TY_LABEL_SIZE];
    snprintf(spoken, sizeof spoken, "%s%s%s", label, *label ? ": " : "", value);
    ty_gesture gesture = ty_ui_claim(ui, id, (ty_region){box, .role = TY_ROLE_CHOICE}, spoken);
    ty_pen pen;
    ty_box place = ty_ui_labelled_row(ui, id, box, label, ems, &pen);
    if (gesture.kind == TY_GESTURE_PRESS) {
        const bool on_label = gesture.x < place.x - 2 * ui->em;
        const bool on_left = gesture.by_pointer && gesture.x < place.x + place.width / 2;
        gesture.kind = gesture.by_pointer && on_label ? TY_GESTURE_NONE : TY_GESTURE_ADJUST;
        gesture.amount = on_left ? -1 : 1;
    }
    const ty_box left = ty_ui_take_left(ui, &place, ui->cells ? 1 : 2 * ui->em);
    const ty_box right = ty_ui_take_right(ui, &place, left.width);
    const ty_colour colour = ty_ui_has_focus(ui, id) ? ui->theme->accent : ui->theme->muted;
    if (ui->cells) {
        ty_ui_print(ui, left, (ty_font){0}, pen, "<");
        ty_ui_print(ui, right, (ty_font){0}, pen, ">");
    }
    ty_ui_icon(ui, left, "left", colour);
    ty_ui_icon(ui, right, "right", colour);
    ty_ui_print(ui, place, ty_ui_font(ui, TY_STYLE_STRONG, TY_ALIGN_CENTRE), pen, value);
    if (gesture.kind == TY_GESTURE_ADJUST)
        ty_app_sound(ui->app, TY_SOUND_FOCUS);
    return gesture;
}

int ty_ui_stepper(ty_ui *ui, int id, ty_box box, const char *label, const char *value) {
    const ty_gesture gesture = arrows(ui, id, box, label, value, CHOICE_EMS);
    return gesture.kind == TY_GESTURE_ADJUST ? ty_clamp(gesture.amount, -1, 1) : 0;
}

bool ty_ui_choice(ty_ui *ui, int id, ty_box box, const char *label, const char *const *names,
                  int count, int *index) {
    const bool known = *index >= 0 && *index < count;
    const int step = ty_ui_stepper(ui, id, box, label, known ? names[*index] : "");
    if (!step || count < 1)
        return false;
    *index = known ? (*index + step + count) % count : 0;
    return true;
}

static bool set_within(int *value, int64_t wanted, int low, int high) {
    const int before = *value;
    *value = wanted < low ? low : wanted > high ? high : (int)wanted;
    return *value != before;
}

/* Digits typed in quick succession make one number. */
static bool type_digit(ty_app *app, int key, int low, int high, int *value) {
    enum { TYPING_MS = 1200 };
    if (key == TY_KEY_BACKSPACE)
        return set_within(value, *value / 10, low, high);
    if (key < '0' || key > '9')
        return false;
    if (app->now_ms - app->typed_ms > TYPING_MS || app->typed_number > high)
        app->typed_number = 0;
    app->typed_number = app->typed_number * 10 + (key - '0');
    app->typed_ms = app->now_ms;
    return set_within(value, app->typed_number, low, high);
}

bool ty_ui_number(ty_ui *ui, int id, ty_box box, const char *label, int low, int high, int *value) {
    char text[TY_NAME_SIZE];
    snprintf(text, sizeof text, "%d", *value);
    const ty_gesture gesture = arrows(ui, id, box, label, text, NUMBER_EMS);
    if (gesture.kind == TY_GESTURE_KEY)
        return type_digit(ui->app, gesture.input->key, low, high, value);
    return gesture.kind == TY_GESTURE_ADJUST &&
           set_within(value, (int64_t)*value + gesture.amount, low, high);
}

const char *ty_option_title(const ty_game *game, const ty_option *option) {
    for (const ty_phrase *title = ty_view_of(game)->option_titles; title && title->subject; title++)
        if (strcmp(title->subject, option->key) == 0)
            return title->text;
    return option->help;
}

bool ty_ui_option(ty_ui *ui, int id, ty_box box, const ty_game *game, const ty_option *option,
                  int *value) {
    char label[TY_NAME_SIZE];
    snprintf(label, sizeof label, "%s", ty_option_title(game, option));
    ty_capitalise(label);
    if (!option->is_switch)
        return ty_ui_number(ui, id, box, label, option->low, option->high, value);
    bool on = *value != 0;
    const bool changed = ty_ui_switch(ui, id, box, label, &on);
    *value = on;
    return changed;
}

void ty_ui_track(ty_ui *ui, ty_box box, float share, ty_pen pen) {
    if (!ty_ui_shows(ui, box))
        return;
    if (ui->cells) {
        const int knob = (int)lroundf(share * (box.width - 1));
        for (int x = 0; x < (int)box.width; x++)
            ty_cells_put(ui->scene, (int)box.x + x, (int)box.y,
                         x == knob  ? U'●'
                         : x < knob ? U'━'
                                    : U'─',
                         x == knob  ? 'O'
                         : x < knob ? '='
                                    : '-',
                         pen);
        return;
    }
    const float side = 16 * ui->scale;
    ty_box track = ty_ui_centre(box, box.width, 6 * ui->scale);
    ty_draw_rect(ui->scene, track, track.height / 2, ui->theme->edge);
    track.width *= share;
    ty_draw_rect(ui->scene, track, track.height / 2, ui->theme->accent);
    const ty_box knob = {track.x + track.width - side / 2, track.y + (track.height - side) / 2,
                         side, side};
    ty_draw_rect(ui->scene, knob, side / 2, ui->theme->text);
}

bool ty_ui_slide(const ty_ui *ui, ty_gesture gesture, ty_box track, ty_slider_range range,
                 int *value) {
    if (gesture.kind == TY_GESTURE_ADJUST)
        return set_within(value, *value + (int64_t)gesture.amount * range.step, range.low,
                          range.high);
    if (gesture.kind != TY_GESTURE_DRAG || gesture.x < track.x - 3 * ui->em)
        return false;
    const float share = (gesture.x - track.x) / fmaxf(1, track.width - (ui->cells ? 1.0F : 0.0F));
    return set_within(value, range.low + llroundf(share * (float)(range.high - range.low)),
                      range.low, range.high);
}

bool ty_ui_slider(ty_ui *ui, int id, ty_box box, const char *label, int low, int high, int *value) {
    char text[TY_LABEL_SIZE];
    snprintf(text, sizeof text, "%s: %d", label, *value);
    const ty_gesture gesture = ty_ui_claim(ui, id, (ty_region){box, .role = TY_ROLE_SLIDER}, text);
    ty_pen pen;
    ty_box track = ty_ui_labelled_row(ui, id, box, label, SLIDER_EMS, &pen);
    snprintf(text, sizeof text, "%d", *value);
    ty_ui_print(ui, ty_ui_take_right(ui, &track, 4 * ui->em),
                ty_ui_font(ui, TY_STYLE_STRONG, TY_ALIGN_RIGHT), pen, text);
    ty_ui_track(ui, track, (float)(*value - low) / (float)ty_max(1, high - low), pen);
    const ty_slider_range range = {low, high, ty_max(1, (high - low) / SLIDER_STEPS)};
    return ty_ui_slide(ui, gesture, track, range, value);
}
