/* A lesson's words, with the controls that the person has filled in. */
#include <math.h>
#include <stdio.h>

#include "app/play/game_widgets.h"
#include "app/screens/play/lesson.h"
#include "app/ui/paint.h"

enum { KEYS, MOUSE, TOUCH };

static bool has_control(const ty_app *app, int control) {
    const ty_app_config *platform = ty_app_platform(app);
    if (control == MOUSE)
        return !platform->touch && !platform->in_cells;
    return (control == TOUCH) == platform->touch;
}

static void write_button(const ty_session *play, ty_button button, ty_text *out) {
    const char *label = play->view->button_labels[button];
    if (has_control(play->screen.app, TOUCH) && label)
        ty_text_printf(out, "\"%.*s\"", TY_SPAN(ty_short_label(label)));
    else
        ty_text_add(out, ty_display_key(play->display, ty_first_seat(play->people), button).text);
}

static void write_lesson(const ty_session *play, const char *text, ty_text *out) {
    static const char *const buttons[] = {"up", "down", "left", "right", "a",
                                          "b",  "c",    "d",    "e",     NULL};
    static const char *const controls[] = {
        [KEYS] = "keys", [MOUSE] = "mouse", [TOUCH] = "touch", NULL};
    for (bool shown = true; *text; text++) {
        const ty_span name = {text + 1, *text == '{' ? strcspn(text + 1, ":}") : 0};
        const int button = ty_span_find(name, buttons), control = ty_span_find(name, controls);
        if (control >= 0)
            shown = has_control(play->screen.app, control);
        else if (button >= 0 && shown)
            write_button(play, (ty_button)button, out);
        else if (*text == '}')
            shown = true;
        else if (shown)
            ty_text_add_char(out, *text);
        if ((button >= 0 || control >= 0) && name.data[name.length])
            text += name.length + 1;
    }
}

static const char *words_now(const ty_session *play) {
    if (play->lesson_break == TY_LESSON_FAILED)
        return "That didn't work out. Try it again.";
    if (ty_match_result(play->match) == TY_LOST)
        return "That is how a game is lost.";
    const ty_lesson *lesson = play->lesson_break ? NULL : ty_session_lesson(play);
    return lesson ? lesson->text : "Well done!";
}

/* It is as tall as the longest lesson needs, so that the board stays put. */
void ty_lesson_draw(const ty_session *play, ty_ui *ui, ty_box *rest) {
    enum { COUNT_EMS = 6 };
    const ty_lesson *lessons = play->view->tutorial->lessons;
    const float padding = ui->cells ? 1 : ui->gap;
    const float width = floorf(rest->width - 2 * padding - 2 * ui->gap - COUNT_EMS * ui->em);
    ty_text text = {0};
    float height = ui->line;
    int count = 0;
    for (; lessons[count].text; count++) {
        write_lesson(play, lessons[count].text, &text);
        height =
            fmaxf(height, ty_ui_paragraph_height(ui, width, TY_STYLE_BODY, ty_text_string(&text)));
        ty_text_clear(&text);
    }
    ty_box box = ty_inset(ty_cut_top(rest, height + ui->gap), ui->gap, 0);
    if (!ui->cells) {
        ty_draw_rect(ui->scene, box, ty_ui_radius(ui),
                     ty_mix(ui->theme->panel, ui->theme->accent, 0.1F));
        ty_draw_outline(ui->scene, box, ty_ui_radius(ui), ui->scale, ui->theme->accent);
    }
    box = ty_inset(box, padding, ui->gap / 2);
    char number[TY_NAME_SIZE];
    snprintf(number, sizeof number, "%d/%d",
             ty_min(play->lesson + (play->lesson_break != TY_LESSON_PASSED), count), count);
    ty_ui_label(ui, (ty_box){box.x, box.y, box.width - width, ui->line}, TY_STYLE_ACCENT,
                TY_ALIGN_LEFT, number);
    write_lesson(play, words_now(play), &text);
    ty_ui_paragraph(ui, ty_cut_right(&box, width), TY_STYLE_BODY, ty_text_string(&text));
    ty_text_free(&text);
}
