/* Text fields, and the on-screen keyboard for those who have no real one. */
#include <stdio.h>

#include "app/app_state.h"
#include "app/ui/paint.h"

enum { FIELD_EMS = 40 };

typedef struct keyboard {
    ty_screen screen;
    char title[TY_NAME_SIZE];
    char *text;
    size_t size;
    bool capitals;
} keyboard;

static void draw_keyboard(ty_screen *screen, ty_ui *ui);
static void open_keyboard(ty_screen *owner, int field, const char *label, char *text, size_t size);

static const ty_screen_kind keyboard_kind = {
    .name = "keyboard", .size = sizeof(keyboard), .overlay = true, .draw = draw_keyboard};

typedef struct line {
    char *text;
    size_t size, length, caret;
} line;

static bool is_continuation(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

static line line_of(char *text, size_t size, int from_end) {
    line edited = {text, size, strlen(text)};
    edited.caret = (size_t)from_end < edited.length ? edited.length - (size_t)from_end : 0;
    while (edited.caret > 0 && is_continuation(text[edited.caret]))
        edited.caret--;
    return edited;
}

static size_t before(const line *edited, size_t at) {
    while (at > 0 && is_continuation(edited->text[--at]))
        continue;
    return at;
}

static size_t after(const line *edited, size_t at) {
    while (at < edited->length && is_continuation(edited->text[++at]))
        continue;
    return at;
}

static void cut(line *edited, size_t from, size_t to) {
    memmove(edited->text + from, edited->text + to, edited->length - to + 1);
    edited->length -= to - from;
    edited->caret = from;
}

static void insert(line *edited, ty_span typed) {
    enum { BROKEN = 0xfffd };
    const char *end = typed.data + typed.length;
    for (const char *next = typed.data; next < end;) {
        const char *first = next;
        const uint32_t letter = ty_utf8_next(&next, end);
        const size_t bytes = (size_t)(next - first);
        if (edited->length + bytes >= edited->size)
            return;
        if (letter < ' ' || letter == TY_KEY_DELETE || letter == BROKEN)
            continue;
        char *place = edited->text + edited->caret;
        memmove(place + bytes, place, edited->length - edited->caret + 1);
        memcpy(place, first, bytes);
        edited->length += bytes;
        edited->caret += bytes;
    }
}

static void edit(line *edited, const ty_input *input) {
    if (input->kind == TY_INPUT_TEXT)
        insert(edited, input->data);
    else if (input->control && input->key == 'u')
        cut(edited, 0, edited->length);
    else if (input->key == TY_KEY_BACKSPACE)
        cut(edited, before(edited, edited->caret), edited->caret);
    else if (input->key == TY_KEY_DELETE)
        cut(edited, edited->caret, after(edited, edited->caret));
    else if (input->key == TY_KEY_LEFT)
        edited->caret = before(edited, edited->caret);
    else if (input->key == TY_KEY_RIGHT)
        edited->caret = after(edited, edited->caret);
    else if (input->key == TY_KEY_HOME)
        edited->caret = 0;
    else if (input->key == TY_KEY_END)
        edited->caret = edited->length;
}

static float width_between(const ty_ui *ui, const line *edited, size_t from, size_t to) {
    char part[TY_LABEL_SIZE];
    ty_span_copy((ty_span){edited->text + from, to - from}, part, sizeof part);
    return ty_ui_text_width(ui, TY_STYLE_BODY, part);
}

/* Shows as much around the caret as fits. */
static void draw_line(ty_ui *ui, ty_box box, const line *edited, bool focused) {
    ty_pen pen = {.underline = true};
    if (ui->cells) {
        ty_cells_fill(ui->scene, box, pen);
    } else {
        box = ty_inset(box, 0, ui->gap * 0.6F);
        ty_draw_rect(ui->scene, box, ty_ui_radius(ui) / 2, ui->theme->backdrop);
        box = ty_inset(box, ui->gap, 0);
    }
    const size_t caret = focused ? edited->caret : 0;
    size_t from = caret;
    while (from > 0 && width_between(ui, edited, before(edited, from), caret) <= box.width - ui->em)
        from = before(edited, from);
    size_t to = caret;
    while (to < edited->length && width_between(ui, edited, from, after(edited, to)) <= box.width)
        to = after(edited, to);
    char part[TY_LABEL_SIZE];
    ty_span_copy((ty_span){edited->text + from, to - from}, part, sizeof part);
    ty_ui_print(ui, box, ty_ui_font(ui, TY_STYLE_BODY, TY_ALIGN_LEFT), pen, part);
    if (!focused)
        return;
    const float x = box.x + width_between(ui, edited, from, caret);
    ty_span_copy((ty_span){edited->text + caret, after(edited, caret) - caret}, part, sizeof part);
    if (ui->cells)
        ty_cells_print(ui->scene, (int)x, (int)box.y, 2, (ty_pen){.reverse = true},
                       *part ? part : " ");
    else
        ty_draw_rect(ui->scene, (ty_box){x - 1, box.y + ui->gap / 2, 2, box.height - ui->gap}, 0,
                     ui->theme->accent);
}

/* On a touch screen a browser brings up a keyboard of its own, and a window does not. */
static bool lacks_keyboard(const ty_app *app) {
    return app->platform.touch && !app->platform.in_browser;
}

ty_field_news ty_ui_field(ty_ui *ui, int id, ty_box box, const char *label, char *text,
                          size_t size) {
    ty_screen *screen = ui->screen;
    char spoken[TY_LABEL_SIZE];
    snprintf(spoken, sizeof spoken, "%s: %s", *label ? label : "Text", text);
    const ty_gesture gesture = ty_ui_claim(ui, id, (ty_region){box, .role = TY_ROLE_FIELD}, spoken);
    const bool focused = ty_ui_has_focus(ui, id);
    line edited = line_of(text, size, focused ? screen->caret : 0);
    const size_t length = edited.length;
    ty_field_news news = TY_FIELD_SAME;
    if (gesture.input) {
        edit(&edited, gesture.input);
        screen->caret = (int)(edited.length - edited.caret);
        if (gesture.kind == TY_GESTURE_KEY && gesture.input->key == TY_KEY_ENTER)
            news = TY_FIELD_ENTERED;
    } else if (gesture.kind == TY_GESTURE_PRESS && screen->kind != &keyboard_kind &&
               (gesture.by_pad || (gesture.by_pointer && lacks_keyboard(ui->app)))) {
        open_keyboard(screen, id, label, text, size);
    }
    if (edited.length != length || (screen->edited_field == id && ty_screen_is_top(screen))) {
        screen->edited_field = 0;
        news = TY_FIELD_CHANGED;
    }
    ty_pen pen;
    const ty_box place = ty_ui_labelled_row(ui, id, box, label, FIELD_EMS, &pen);
    if (ty_ui_shows(ui, box))
        draw_line(ui, place, &edited, focused);
    return news;
}

enum { KEY_ROWS = 4, KEYS_A_ROW = 11 };
enum { TEXT = 1, SHIFT, SPACE, ERASE, DONE, FIRST_KEY };

static void strike(keyboard *self, ty_input input) {
    line edited = line_of(self->text, self->size, 0);
    edit(&edited, &input);
}

static void draw_keyboard(ty_screen *screen, ty_ui *ui) {
    static const char *const keys[2] = {"1234567890-qwertyuiop/asdfghjkl:'zxcvbnm,._#",
                                        "!?@$%&*()=+QWERTYUIOP/ASDFGHJKL;\"ZXCVBNM<>_~"};
    keyboard *self = (keyboard *)screen;
    ty_box rest = ty_ui_panel(ui, self->title, TY_PANEL_WIDE, ty_ui_rows(ui, KEY_ROWS + 2));
    bool done = ty_ui_field(ui, TEXT, ty_ui_take_rows(ui, &rest, 1), "", self->text, self->size) ==
                TY_FIELD_ENTERED;
    for (int row = 0; row < KEY_ROWS; row++) {
        const ty_box box = ty_ui_take_rows(ui, &rest, 1);
        for (int column = 0; column < KEYS_A_ROW; column++) {
            const int key = row * KEYS_A_ROW + column;
            const char letter[2] = {keys[self->capitals][key]};
            const ty_button_look look = {.label = letter, .quiet = ui->cells};
            if (ty_ui_button_as(ui, FIRST_KEY + key, ty_ui_column(ui, box, column, KEYS_A_ROW),
                                look))
                strike(self, (ty_input){TY_INPUT_TEXT, .data = ty_span_of(letter)});
        }
    }
    const ty_box box = ty_ui_take_rows(ui, &rest, 1);
    const ty_button_look shift = {.label = "Shift", .selected = self->capitals};
    self->capitals ^= ty_ui_button_as(ui, SHIFT, ty_ui_column(ui, box, 0, 4), shift);
    if (ty_ui_button(ui, SPACE, ty_ui_column(ui, box, 1, 4), "Space"))
        strike(self, (ty_input){TY_INPUT_TEXT, .data = ty_span_of(" ")});
    if (ty_ui_button(ui, ERASE, ty_ui_column(ui, box, 2, 4), "Erase"))
        strike(self, (ty_input){TY_INPUT_KEY_DOWN, TY_KEY_BACKSPACE});
    done |= ty_ui_button_as(ui, DONE, ty_ui_column(ui, box, 3, 4),
                            (ty_button_look){.label = "Done", .primary = true});
    if (done)
        ty_screen_close(screen);
}

static void open_keyboard(ty_screen *owner, int field, const char *label, char *text, size_t size) {
    keyboard *self = ty_screen_push(owner->app, &keyboard_kind);
    if (!self)
        return;
    snprintf(self->title, sizeof self->title, "%s",
             *label         ? label
             : owner->title ? owner->title
                            : "Text");
    self->screen.owner = owner;
    self->text = text;
    self->size = size;
    owner->edited_field = field;
    ty_screen_focus(&self->screen, owner->app->using_pad ? FIRST_KEY : TEXT);
}
