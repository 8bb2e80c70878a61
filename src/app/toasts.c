/* Passing messages. One shows at a time; problems queue, so that none is missed. */
#include "app/app_state.h"

enum { REFUSAL_MS = 1600, NEWS_MS = 2200, PROBLEM_MS = 5000, READING_MS_A_LETTER = 30 };

static void drop_first(ty_app *app) {
    app->toast_count--;
    memmove(app->toasts, app->toasts + 1, (size_t)app->toast_count * sizeof app->toasts[0]);
    app->toast_ends_ms = 0;
    ty_app_redraw(app);
}

void ty_toast(ty_app *app, ty_toast_kind kind, const char *format, ...) {
    ty_text text = {0}, safe = {0};
    va_list arguments;
    va_start(arguments, format);
    ty_text_vprintf(&text, format, arguments);
    va_end(arguments);
    ty_add_as_one_line(&safe, ty_text_string(&text));
    ty_shown_toast toast = {kind};
    ty_span_copy(ty_span_of(ty_text_string(&safe)), toast.text, sizeof toast.text);
    ty_text_free(&text);
    ty_text_free(&safe);

    if (kind == TY_TOAST_REFUSAL) {
        ty_capitalise(toast.text);
        ty_app_sound(app, TY_SOUND_REFUSE);
    }
    if (app->toast_count > 0 && app->toasts[0].kind != TY_TOAST_PROBLEM)
        drop_first(app);
    bool wanted = app->toast_count == 0 || kind == TY_TOAST_PROBLEM;
    for (int i = 0; i < app->toast_count; i++)
        wanted &= strcmp(app->toasts[i].text, toast.text) != 0;
    if (wanted && app->toast_count < TY_MAX_TOASTS)
        app->toasts[app->toast_count++] = toast;
    ty_app_redraw(app);
    ty_app_wake_at(app, 0);
}

void ty_toast_error(ty_app *app, const ty_error *error) {
    ty_text text = {0};
    ty_error_write(error, &text);
    ty_toast(app, TY_TOAST_PROBLEM, "%s", ty_text_string(&text));
    ty_text_free(&text);
}

void ty_toasts_drop_refusal(ty_app *app) {
    if (app->toast_count > 0 &&
        (app->toasts[0].kind == TY_TOAST_REFUSAL || app->toasts[0].kind == TY_TOAST_TIP))
        drop_first(app);
}

void ty_toasts_advance(ty_app *app) {
    static const int times[] = {[TY_TOAST_NEWS] = NEWS_MS,
                                [TY_TOAST_TIP] = REFUSAL_MS,
                                [TY_TOAST_REFUSAL] = REFUSAL_MS,
                                [TY_TOAST_PROBLEM] = PROBLEM_MS};
    if (app->toast_count > 0 && app->toast_ends_ms > 0 && app->now_ms >= app->toast_ends_ms)
        drop_first(app);
    if (app->toast_count == 0)
        return;
    if (app->toast_ends_ms == 0)
        app->toast_ends_ms = app->now_ms + times[app->toasts[0].kind] +
                             (double)strlen(app->toasts[0].text) * READING_MS_A_LETTER;
    ty_app_wake_at(app, app->toast_ends_ms);
}
