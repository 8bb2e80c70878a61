/* Another program's file: how it reads, with rows for its game, its legend and its options. */
#include <math.h>

#include "app/play/game_widgets.h"
#include "app/screens/screens.h"
#include "app/store/store.h"
#include "app/ui/paint.h"
#include "base/tidy.h"
#include "tileyard/registry.h"

enum { OPEN = 1, GUESS, GAME, LEGEND, OPTIONS };

typedef struct importer {
    ty_screen screen;
    char title[TY_NAME_SIZE];
    ty_text bytes, source; /* the second is decoded */
    size_t longest_line;
    ty_plan plan;
    int game; /* from 1 in the registry; 0 leaves it to the file */
    char options[TY_PLAYER_SIZE];

    ty_preview preview;         /* empty if the file can't be read like this */
    ty_text report;             /* what was assumed, or else what is wrong */
    char guess[TY_PLAYER_SIZE]; /* a legend that the report suggests, or empty */
} importer;

/* An importer's message ends with its guess, quoted for a shell. */
static void find_guess(const char *message, char guess[TY_PLAYER_SIZE]) {
    static const char opening[] = "--legend '", escaped_quote[] = "'\\''";
    const char *at = strstr(message, opening);
    size_t length = 0;
    for (at = at ? at + strlen(opening) : ""; *at && length + 1 < TY_PLAYER_SIZE;) {
        const bool escaped = strncmp(at, escaped_quote, strlen(escaped_quote)) == 0;
        if (*at == '\'' && !escaped)
            break;
        guess[length++] = *at;
        at += escaped ? strlen(escaped_quote) : 1;
    }
    guess[length] = '\0';
}

static void take_options(importer *self) {
    ty_span rest = ty_span_of(self->options), option;
    self->plan.overrides[0] = '\0';
    while (ty_span_split(&rest, ';', &option)) {
        char assignment[sizeof self->options];
        ty_span_copy(ty_span_trim(option), assignment, sizeof assignment);
        if (*assignment)
            ty_plan_override(&self->plan, assignment);
    }
}

static void read_file(importer *self) {
    ty_error error = {0};
    self->plan.game = self->game > 0 ? ty_game_at(self->game - 1) : NULL;
    take_options(self);
    ty_text_clear(&self->report);
    ty_level *level = ty_plan_read_file(self->screen.app, &self->plan,
                                        ty_span_of_text(&self->bytes), &self->report, &error);
    if (level) {
        ty_name_untitled(level, self->title);
    } else {
        ty_text_clear(&self->report);
        ty_error_write(&error, &self->report);
    }
    ty_replace_flags(&self->report);
    find_guess(level ? "" : error.message, self->guess);
    ty_preview_set(&self->preview, level, self->plan.seed);
}

/* The screen below may want the level, as the editor and a room's lobby do. Else it is played. */
static void pass_on(importer *self) {
    ty_app *app = self->screen.app;
    ty_text text = {0};
    ty_error error = {0};
    ty_level_write(self->preview.level, false, &text);
    const ty_span clean = {ty_text_string(&text), text.length};
    self->plan.game = self->preview.level->game;
    ty_screen_close(&self->screen);
    /* Under no name, so that the editor never saves over the original. */
    if (!ty_screen_offer(app, &(ty_input){TY_INPUT_OPEN, .name = "", .data = clean})) {
        ty_level *level = ty_plan_read_level(&self->plan, clean, &error);
        if (!level || !ty_launch_level(app, &self->plan, level, &error))
            ty_error_notice_open(app, "That level can't be played", &error);
    }
    ty_text_free(&text);
}

static bool draw_game(importer *self, ty_ui *ui) {
    const char *names[TY_MOST_GAMES + 1] = {"Work it out"};
    int count = 1;
    for (; count < TY_COUNT(names) && ty_game_at(count - 1); count++)
        names[count] = ty_game_at(count - 1)->title;
    return ty_ui_choice(ui, GAME, ty_ui_next(ui, ui->row), "Game", names, count, &self->game);
}

static void draw_report(const importer *self, ty_ui *ui) {
    const bool good = self->preview.level != NULL;
    ty_span rest = {ty_text_string(&self->report), self->report.length}, line;
    ty_ui_next_heading(ui, good ? "How it was read" : "It can't be read like this");
    if (rest.length == 0)
        ty_ui_next_paragraph(ui, TY_STYLE_GOOD, "Nothing had to be assumed.");
    while (ty_span_split(&rest, '\n', &line) && line.length > 0) {
        char sentence[TY_STORE_NAME_SIZE];
        ty_span_copy(line, sentence, sizeof sentence);
        if (good)
            ty_capitalise(sentence);
        ty_ui_next_paragraph(ui, good ? TY_STYLE_BODY : TY_STYLE_WARNING, sentence);
    }
}

static const char *explanation(const importer *self) {
    switch (ty_screen_pointed(&self->screen)) {
    case GAME:
        return "which game the file is for";
    case LEGEND:
        return "what the file's characters stand for, such as wall=#, start=S";
    case OPTIONS:
        return "anything that the file leaves unsaid, such as power=60";
    default:
        return "the file itself is never changed";
    }
}

static void draw_form(importer *self, ty_ui *ui) {
    bool changed = draw_game(self, ui);
    changed |= ty_ui_field(ui, LEGEND, ty_ui_next(ui, ui->row), "Legend", self->plan.legend,
                           sizeof self->plan.legend) != TY_FIELD_SAME;
    changed |= ty_ui_field(ui, OPTIONS, ty_ui_next(ui, ui->row), "Options", self->options,
                           sizeof self->options) != TY_FIELD_SAME;
    if (changed)
        read_file(self);
    draw_report(self, ui);
}

static void draw_button(importer *self, ty_ui *ui, ty_box box) {
    const ty_button_look open = {"Open", .icon = "play", .primary = true,
                                 .disabled = !self->preview.level};
    if (!self->guess[0]) {
        if (ty_ui_button_as(ui, OPEN, box, open))
            pass_on(self);
    } else if (ty_ui_button_as(
                   ui, GUESS, box,
                   (ty_button_look){"Try the guess", .icon = "hint", .primary = true})) {
        memcpy(self->plan.legend, self->guess, sizeof self->guess);
        read_file(self);
        ty_screen_focus(&self->screen, self->preview.level ? OPEN : LEGEND);
    }
}

/* As large as lets the file's longest line fit, within reason. */
static ty_font source_font(const importer *self, const ty_ui *ui, float width) {
    ty_font font = ty_ui_font(ui, TY_STYLE_MUTED, TY_ALIGN_CENTRE);
    const float fitting = width / (float)(self->longest_line + 1);
    font.size = floorf(fmaxf(0.7F * font.size, fminf(fitting, 1.2F * font.size)));
    return font;
}

/* A character a square, so that a legend can be checked against it. */
static void draw_source(const importer *self, ty_ui *ui, ty_box box) {
    box = ty_inset(box, ui->gap, ui->gap);
    const ty_font font = source_font(self, ui, box.width);
    const float across = ui->cells ? 1 : font.size, down = ui->cells ? 1 : font.size * 1.2F;
    ty_span rest = ty_span_of(ty_text_string(&self->source)), line;
    while (box.height >= down && ty_span_split(&rest, '\n', &line)) {
        ty_box row = ty_cut_top(&box, down);
        const char *end = line.data + line.length;
        for (const char *next = line.data; next < end && row.width >= across;) {
            const char *first = next;
            char letter[8] = " ";
            if (ty_utf8_next(&next, end) > ' ')
                ty_span_copy((ty_span){first, (size_t)(next - first)}, letter, sizeof letter);
            ty_ui_print(ui, ty_cut_left(&row, across), font, (ty_pen){0}, letter);
        }
    }
}

static void draw(ty_screen *screen, ty_ui *ui) {
    importer *self = (importer *)screen;
    ty_box rest = ty_ui_page(ui, self->title, TY_PAGE_WIDE);
    const ty_box button = ty_ui_take_bottom(ui, &rest, ui->row);
    ty_ui_explain(ui, ty_ui_take_bottom(ui, &rest, ui->line * (ui->narrow ? 2 : 1)),
                  explanation(self));
    const ty_box side = ui->narrow ? ty_ui_take_top(ui, &rest, rest.height * 0.35F)
                                   : ty_ui_take_right(ui, &rest, rest.width * 0.42F);
    if (self->preview.level)
        ty_draw_preview(ui, side, &self->preview);
    else
        draw_source(self, ui, ty_ui_card(ui, side));
    ty_ui_take_right(ui, &rest, ui->narrow ? 0 : ui->gap);
    ty_ui_list_begin(ui, &screen->list, rest);
    draw_form(self, ui);
    ty_ui_list_end(ui);
    draw_button(self, ui, button);
}

static void release(ty_screen *screen) {
    importer *self = (importer *)screen;
    ty_preview_set(&self->preview, NULL, 0);
    ty_text_free(&self->bytes);
    ty_text_free(&self->source);
    ty_text_free(&self->report);
}

static const ty_screen_kind kind = {
    .name = "import", .size = sizeof(importer), .draw = draw, .release = release};

void ty_import_open(ty_app *app, const ty_plan *plan, const char *title, ty_span bytes) {
    importer *self = ty_screen_push(app, &kind);
    if (!self)
        return;
    self->screen.title = "Import";
    self->screen.purpose = TY_SCREEN_FINDS_FILE;
    self->plan = *plan;
    ty_span_copy(ty_span_of(title), self->title, sizeof self->title);
    ty_text_add_bytes(&self->bytes, bytes.data, bytes.length);
    ty_text_tidy(&self->source, bytes, NULL);
    ty_span rest = ty_span_of(ty_text_string(&self->source)), line;
    while (ty_span_split(&rest, '\n', &line))
        if (line.length > self->longest_line)
            self->longest_line = line.length;
    read_file(self);
    if (self->preview.level && self->report.length == 0)
        pass_on(self);
    else
        ty_screen_focus(&self->screen, self->preview.level ? OPEN : self->guess[0] ? GUESS : GAME);
}
