/* Questions, prompts and notices. */

#include "app/ui/paint.h"

enum { FIELD = 1, FIRST_BUTTON, BUTTON_SIZE = 48 };

typedef struct dialog {
    ty_screen screen;
    int tag;
    char title[TY_NAME_SIZE];
    ty_text text;
    int button_count;
    char buttons[TY_DIALOG_BUTTONS][BUTTON_SIZE];
    bool prompts;
    char typed[TY_PROMPT_SIZE];
} dialog;

static void finish(dialog *self, int button) {
    ty_screen *owner = self->screen.owner;
    ty_screen_close(&self->screen);
    if (owner && owner->kind->chosen)
        owner->kind->chosen(owner, self->tag, self->prompts && button ? TY_CANCELLED : button,
                            self->typed);
}

static bool buttons_fit_in_a_row(const dialog *self, const ty_ui *ui, float width) {
    for (int i = 0; i < self->button_count; i++)
        if (ty_ui_button_width(ui, (ty_button_look){.label = self->buttons[i]}) >
            ty_ui_column(ui, (ty_box){.width = width}, i, self->button_count).width)
            return false;
    return true;
}

static void draw(ty_screen *screen, ty_ui *ui) {
    dialog *self = (dialog *)screen;
    const char *text = ty_text_string(&self->text);
    const float width = ty_ui_panel_width(ui, TY_PANEL_WIDE), space = ui->cells ? 1 : ui->gap;
    const bool in_a_row = buttons_fit_in_a_row(self, ui, width);
    const int rows = in_a_row ? 1 : self->button_count;
    const float height = ty_ui_paragraph_height(ui, width, TY_STYLE_BODY, text) + space +
                         2 * ui->gap + ty_ui_rows(ui, rows + self->prompts);
    ty_box rest = ty_ui_panel(ui, self->title, TY_PANEL_WIDE, height);
    const ty_box buttons = ty_ui_take_bottom(ui, &rest, ty_ui_rows(ui, rows));
    const ty_box field = self->prompts ? ty_ui_take_bottom(ui, &rest, ui->row) : rest;
    ty_ui_list_begin(ui, &screen->list, rest);
    ty_ui_next_paragraph(ui, TY_STYLE_BODY, text);
    ty_ui_list_end(ui);
    if (self->prompts &&
        ty_ui_field(ui, FIELD, field, "", self->typed, sizeof self->typed) == TY_FIELD_ENTERED)
        finish(self, 0);
    for (int i = 0; i < self->button_count; i++) {
        const ty_box box = in_a_row ? ty_ui_column(ui, buttons, i, self->button_count)
                                    : ty_ui_band(ui, buttons, i, self->button_count);
        if (ty_ui_button_as(ui, FIRST_BUTTON + i, box,
                            (ty_button_look){.label = self->buttons[i], .primary = i == 0}))
            finish(self, i);
    }
}

static void cancel(ty_screen *screen) { finish((dialog *)screen, TY_CANCELLED); }
static void release(ty_screen *screen) { ty_text_free(&((dialog *)screen)->text); }

static dialog *push(ty_app *app, const char *title, const char *text, const char *const *buttons) {
    static const ty_screen_kind kind = {.name = "dialog",
                                        .size = sizeof(dialog),
                                        .overlay = true,
                                        .draw = draw,
                                        .back = cancel,
                                        .release = release};
    dialog *self = ty_screen_push(app, &kind);
    if (!self)
        return NULL;
    ty_span_copy(ty_span_of(title), self->title, sizeof self->title);
    self->screen.title = self->title;
    ty_text_add(&self->text, text ? text : "");
    for (; self->button_count < TY_DIALOG_BUTTONS && *buttons; buttons++)
        ty_span_copy(ty_span_of(*buttons), self->buttons[self->button_count++], BUTTON_SIZE);
    return self;
}

void ty_dialog_open(ty_screen *owner, int tag, const char *title, const char *text,
                    const char *const *buttons) {
    dialog *self = push(owner->app, title, text, buttons);
    if (self) {
        self->screen.owner = owner;
        self->tag = tag;
    }
}

void ty_prompt_open(ty_screen *owner, int tag, const char *title, const char *text,
                    const char *initial) {
    dialog *self = push(owner->app, title, text, (const char *const[]){"OK", "Cancel", NULL});
    if (self) {
        self->screen.owner = owner;
        self->tag = tag;
        self->prompts = true;
        ty_span_copy(ty_span_of(initial ? initial : ""), self->typed, sizeof self->typed);
    }
}

void ty_notice_open(ty_app *app, const char *title, const char *text) {
    push(app, title, text, (const char *const[]){"OK", NULL});
}

void ty_error_notice_open(ty_app *app, const char *title, const ty_error *error) {
    ty_text text = {0};
    ty_error_write(error, &text);
    ty_notice_open(app, title, ty_text_string(&text));
    ty_text_free(&text);
}
