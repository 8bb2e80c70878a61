/* The list of finished games, newest first, to watch, rename or delete. */
#include <stdio.h>

#include "app/play/game_widgets.h"
#include "app/screens/screens.h"
#include "app/store/replays.h"
#include "base/array.h"

enum { MORE = 1, DELETE_ALL, FIRST_ROW };
enum { ASKED_FOR_TITLE, ASKED_TO_DELETE, ASKED_TO_DELETE_ALL };
enum { ROWS_A_PAGE = 50 };

typedef struct row {
    char file[2 * TY_NAME_SIZE];
    ty_replay_facts facts; /* zeroed until the file has been read */
} row;

typedef struct replays {
    ty_screen screen;
    bool listed;
    row *rows; /* newest first */
    int count, room;
    int shown; /* only these rows' files are read */
    int asked_about;
    char title[TY_NAME_SIZE]; /* on its way to that row's file */
} replays;

static void ask_about(replays *self, int index, ty_request request, ty_answer_handler *handler) {
    char name[TY_STORE_NAME_SIZE];
    snprintf(name, sizeof name, TY_REPLAY_FOLDER "/%s", self->rows[index].file);
    request.name = name;
    ty_app_ask(self->screen.app, request, handler, self, index);
}

static void on_facts(void *context, int index, const ty_input *input) {
    if (input->status == TY_ANSWER_OK)
        ty_replay_facts_read(input->data, &((replays *)context)->rows[index].facts);
}

static void show_more(replays *self, int more) {
    for (; more > 0 && self->shown < self->count &&
           FIRST_ROW + (self->shown + 1) * TY_ITEM_IDS < TY_MAX_WIDGET;
         more--)
        ask_about(self, self->shown++, (ty_request){TY_REQUEST_READ}, on_facts);
}

static int newer_first(const void *a, const void *b) {
    return strcmp(((const row *)b)->file, ((const row *)a)->file);
}

static void on_listed(void *context, int wanted, const ty_input *input) {
    replays *self = context;
    if (input->status == TY_ANSWER_FAILED)
        ty_toast(self->screen.app, TY_TOAST_PROBLEM, "Can't list the replays: %.*s",
                 TY_ANSWER_TEXT(input));
    self->count = self->shown = 0;
    ty_span rest = input->data, file;
    while (input->status == TY_ANSWER_OK && ty_span_split(&rest, '\n', &file)) {
        row entry = {0};
        if (ty_span_ends_with(file, TY_REPLAY_ENDING) &&
            ty_span_copy(file, entry.file, sizeof entry.file))
            (void)TY_APPEND(self->rows, self->count, self->room, entry);
    }
    if (self->count > 1)
        qsort(self->rows, (size_t)self->count, sizeof *self->rows, newer_first);
    show_more(self, wanted);
    if (!self->listed)
        ty_screen_focus(&self->screen, FIRST_ROW);
    self->listed = true;
}

static void list_folder(replays *self) {
    ty_app_ask(self->screen.app, (ty_request){TY_REQUEST_LIST, .name = TY_REPLAY_FOLDER}, on_listed,
               self, ty_max(self->shown, ROWS_A_PAGE));
}

static bool was_done(const replays *self, const ty_input *input, const char *title) {
    ty_error error = {0};
    if (input->status == TY_ANSWER_OK)
        return true;
    if (input->status == TY_ANSWER_MISSING)
        ty_fail(&error, "It is gone.");
    else
        ty_fail(&error, "%.*s", TY_ANSWER_TEXT(input));
    ty_error_notice_open(self->screen.app, title, &error);
    return false;
}

static void on_read_to_watch(void *context, int index, const ty_input *input) {
    (void)index;
    ty_app *app = ((replays *)context)->screen.app;
    ty_error error = {0};
    if (was_done(context, input, "That replay can't be shown") &&
        !ty_go(app)->to_viewer(app, input->data, &error))
        ty_error_notice_open(app, "That replay can't be shown", &error);
}

static void on_renamed(void *context, int index, const ty_input *input) {
    if (was_done(context, input, "That replay can't be renamed"))
        ask_about(context, index, (ty_request){TY_REQUEST_READ}, on_facts);
}

static void on_read_to_rename(void *context, int index, const ty_input *input) {
    replays *self = context;
    ty_text text = {0};
    if (!was_done(self, input, "That replay can't be renamed"))
        return;
    ty_replay_retitle(input->data, self->title, &text);
    if (!text.failed)
        ask_about(self, index, (ty_request){TY_REQUEST_WRITE, .data = ty_span_of_text(&text)},
                  on_renamed);
    ty_text_free(&text);
}

static void on_deleted(void *context, int index, const ty_input *input) {
    (void)index;
    if (input->status == TY_ANSWER_FAILED)
        ty_toast(((replays *)context)->screen.app, TY_TOAST_PROBLEM, "%.*s", TY_ANSWER_TEXT(input));
}

static void chosen(ty_screen *screen, int tag, int button, const char *text) {
    replays *self = (replays *)screen;
    if (tag == ASKED_FOR_TITLE && button == 0) {
        ty_span_copy(ty_span_trim(ty_span_of(text)), self->title, sizeof self->title);
        ask_about(self, self->asked_about, (ty_request){TY_REQUEST_READ}, on_read_to_rename);
    } else if (tag != ASKED_FOR_TITLE && button == TY_CONFIRMED) {
        for (int i = 0; i < self->count; i++)
            if (tag == ASKED_TO_DELETE_ALL || i == self->asked_about)
                ask_about(self, i, (ty_request){TY_REQUEST_REMOVE}, on_deleted);
        list_folder(self);
    }
}

/* Ours are called NUMBER_GAME_LEVEL_RESULT; any other shows under its file's name. */
static void describe(const row *entry, const ty_ui *ui, ty_text *label, ty_text *detail) {
    const ty_game *game = entry->facts.game;
    const ty_span stem = {entry->file, strlen(entry->file) - strlen(TY_REPLAY_ENDING)};
    ty_span rest = stem, number, word;
    int64_t place;
    const bool is_ours = game && ty_span_split(&rest, '_', &number) &&
                         ty_span_to_int(number, &place) && ty_span_split(&rest, '_', &word) &&
                         ty_span_split(&rest, '_', &word) && rest.length > 0;
    if (entry->facts.title[0])
        ty_text_add(label, entry->facts.title);
    else if (is_ours)
        ty_text_printf(label, "%lld. %s%s%s", (long long)place, ui->narrow ? "" : game->title,
                       ui->narrow ? "" : ": ", entry->facts.level);
    else
        ty_text_add_printable(label, entry->file);
    if (is_ours) {
        const bool team_won = !ty_is_solo(game) && !ty_span_equals(rest, "draw");
        ty_text_printf(detail, "%.*s%s", TY_SPAN(rest), team_won ? " won" : "");
    }
    ty_app_add_date(ui->app, entry->facts.date, detail);
    if (entry->facts.score[0])
        ty_text_printf(detail, "%s%s", detail->length ? ", " : "", entry->facts.score);
    else if (game)
        ty_text_printf(detail, "%s%d steps", detail->length ? ", " : "", entry->facts.steps);
}

static void draw_row(replays *self, ty_ui *ui, int index) {
    const row *entry = &self->rows[index];
    ty_text label = {0}, detail = {0};
    describe(entry, ui, &label, &detail);
    const ty_item_choice choice =
        ty_draw_item(ui, FIRST_ROW + index * TY_ITEM_IDS, ty_text_string(&label),
                     ty_text_string(&detail), entry->facts.game != NULL);
    if (choice != TY_ITEM_LEFT_ALONE)
        self->asked_about = index;
    if (choice == TY_ITEM_OPEN)
        ask_about(self, index, (ty_request){TY_REQUEST_READ}, on_read_to_watch);
    else if (choice == TY_ITEM_RENAME)
        ty_prompt_open(&self->screen, ASKED_FOR_TITLE, "Rename the replay",
                       "What should it be called?", entry->facts.title);
    else if (choice == TY_ITEM_DELETE)
        ty_ask_to_delete(&self->screen, ASKED_TO_DELETE, ty_text_string(&label));
    ty_text_free(&label);
    ty_text_free(&detail);
}

static void draw(ty_screen *screen, ty_ui *ui) {
    replays *self = (replays *)screen;
    ty_ui_list_begin(ui, &screen->list, ty_ui_page(ui, screen->title, TY_PAGE_NARROW));
    if (self->listed && self->count == 0)
        ty_ui_next_paragraph(
            ui, TY_STYLE_MUTED,
            "Every game that you finish is kept here, to watch again. There are none yet.");
    for (int i = 0; i < self->shown; i++)
        draw_row(self, ui, i);
    if (self->shown < self->count &&
        ty_ui_button(ui, MORE, ty_ui_next(ui, ui->row), "Show older ones"))
        show_more(self, ROWS_A_PAGE);
    if (self->count > 1 &&
        ty_ui_button_as(ui, DELETE_ALL, ty_ui_next(ui, ui->row),
                        (ty_button_look){"Delete all", .icon = "bin", .quiet = !ui->cells}))
        ty_ask_to_delete(screen, ASKED_TO_DELETE_ALL, "Every replay, named or not,");
    ty_ui_list_end(ui);
}

static void release(ty_screen *screen) { free(((replays *)screen)->rows); }

void ty_replays_open(ty_app *app) {
    static const ty_screen_kind kind = {.name = "replays",
                                        .size = sizeof(replays),
                                        .draw = draw,
                                        .chosen = chosen,
                                        .release = release};
    replays *self = ty_screen_push(app, &kind);
    if (!self)
        return;
    self->screen.title = "Replays";
    list_folder(self);
}
