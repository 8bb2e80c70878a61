/* The list of finished games, newest first. */
#include <stdio.h>

#include "app/screens/screens.h"
#include "app/store/library.h"
#include "app/store/saves.h"
#include "app/ui/paint.h"
#include "tileyard/registry.h"

#define ENDING ".replay"

enum { MOST_SHOWN = 500 };

typedef struct replays {
    ty_screen screen;
    bool listed;
    ty_text names; /* a line each */
    ty_span files[MOST_SHOWN];
    int count, total;
    ty_list list;
} replays;

static void on_listed(void *context, int tag, const ty_input *input) {
    (void)tag;
    replays *self = context;
    self->listed = true;
    if (input->status == TY_ANSWER_FAILED)
        ty_toast(self->screen.app, TY_TOAST_PROBLEM, "Can't list the replays: %.*s",
                 TY_ANSWER_TEXT(input));
    if (input->status != TY_ANSWER_OK)
        return;
    ty_text_add_bytes(&self->names, input->data.data, input->data.length);
    ty_span rest = {ty_text_string(&self->names), self->names.length}, file;
    const size_t ending = strlen(ENDING);
    /* The array is a ring, so that it ends up with the newest. */
    while (ty_span_split(&rest, '\n', &file))
        if (file.length > ending &&
            ty_span_equals((ty_span){file.data + file.length - ending, ending}, ENDING))
            self->files[self->total++ % MOST_SHOWN] = (ty_span){file.data, file.length - ending};
    self->count = ty_min(self->total, MOST_SHOWN);
    ty_screen_focus(&self->screen, 1);
}

static void on_read(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_app *app = ((replays *)context)->screen.app;
    ty_error error = {0};
    if (input->status == TY_ANSWER_OK && ty_go(app)->to_viewer(app, input->data, &error))
        return;
    if (input->status == TY_ANSWER_MISSING)
        ty_fail(&error, "It is gone.");
    else if (input->status == TY_ANSWER_FAILED)
        ty_fail(&error, "%.*s", TY_ANSWER_TEXT(input));
    ty_error_notice_open(app, "That replay can't be shown", &error);
}

/* Ours are called NUMBER_GAME_LEVEL_RESULT; any other shows as it is. */
static void describe(ty_span file, bool brief, char label[TY_LABEL_SIZE],
                     char result[TY_NAME_SIZE]) {
    ty_span rest = file, number, name, level;
    int64_t place;
    char game_name[TY_NAME_SIZE] = "", level_name[TY_NAME_SIZE];
    if (ty_span_split(&rest, '_', &number) && ty_span_to_int(number, &place) &&
        ty_span_split(&rest, '_', &name) && ty_span_split(&rest, '_', &level) && rest.length > 0)
        ty_span_copy(name, game_name, sizeof game_name);
    const ty_game *game = *game_name ? ty_find_game(game_name, NULL) : NULL;
    *result = '\0';
    if (!game) {
        ty_span_copy(file, label, TY_LABEL_SIZE);
        return;
    }
    ty_span_copy(level, level_name, sizeof level_name);
    for (char *dash = strchr(level_name, '-'); dash; dash = strchr(dash, '-'))
        *dash = ' ';
    snprintf(label, TY_LABEL_SIZE, "%lld. %s%s%s", (long long)place, brief ? "" : game->title,
             brief ? "" : ": ", level_name);
    const bool team_won = !ty_is_solo(game) && (ty_span_equals(rest, game->teams[0]) ||
                                                ty_span_equals(rest, game->teams[1]));
    snprintf(result, TY_NAME_SIZE, "%.*s%s", TY_SPAN(rest), team_won ? " won" : "");
}

static void draw(ty_screen *screen, ty_ui *ui) {
    replays *self = (replays *)screen;
    ty_ui_list_begin(ui, &self->list, ty_ui_page(ui, screen->title, TY_PAGE_NARROW));
    if (self->listed && self->count == 0)
        ty_ui_next_paragraph(
            ui, TY_STYLE_MUTED,
            "Every game that you finish is kept here, to watch again. There are none yet.");
    for (int i = 0; i < self->count; i++) {
        const ty_span file = self->files[(self->total - 1 - i) % MOST_SHOWN];
        char label[TY_LABEL_SIZE], result[TY_NAME_SIZE], name[TY_FILE_NAME_SIZE];
        describe(file, ui->narrow, label, result);
        if (ty_ui_button_as(ui, i + 1, ty_ui_next(ui, ui->row), (ty_look){label, result, "film"})) {
            snprintf(name, sizeof name, TY_REPLAY_FOLDER "/%.*s" ENDING, (int)file.length,
                     file.data);
            ty_app_ask(ui->app, (ty_request){TY_REQUEST_READ, .name = name}, on_read, self, 0);
        }
    }
    if (self->total > self->count)
        ty_ui_next_paragraph(ui, TY_STYLE_MUTED, "Older ones are still in the replays folder.");
    ty_ui_list_end(ui);
}

static void release(ty_screen *screen) { ty_text_free(&((replays *)screen)->names); }

void ty_replays_open(ty_app *app) {
    static const ty_screen_kind kind = {
        .name = "replays", .size = sizeof(replays), .draw = draw, .release = release};
    replays *self = ty_screen_push(app, &kind);
    if (!self)
        return;
    self->screen.title = "Replays";
    ty_app_ask(app, (ty_request){TY_REQUEST_LIST, .name = TY_REPLAY_FOLDER}, on_listed, self, 0);
}
