/* A new file doesn't say which game it is for, so the editor asks. */
#include "app/screens/editor/editor.h"
#include "tileyard/registry.h"

typedef struct chooser {
    ty_screen screen;
    ty_text path;
} chooser;

static void choose(chooser *self, const ty_game *game) {
    ty_error error = {0};
    const char *path = self->path.length > 0 ? self->path.data : NULL;
    if (ty_go(self->screen.app)->to_editor(self->screen.app, game, path, ty_span_of(""), &error))
        ty_screen_close(&self->screen);
    else
        ty_toast_error(self->screen.app, &error);
}

static void draw(ty_screen *screen, ty_ui *ui) {
    chooser *self = (chooser *)screen;
    const ty_game *game;
    ty_ui_list_begin(ui, &screen->list,
                     ty_ui_page(ui, "A new level for which game?", TY_PAGE_NARROW));
    for (int i = 0; (game = ty_game_at(i)) != NULL; i++)
        if (ty_view_of(game)->editing &&
            ty_ui_button(ui, i + 1, ty_ui_next(ui, ui->row), game->title))
            choose(self, game);
    ty_ui_list_end(ui);
}

static void release(ty_screen *screen) { ty_text_free(&((chooser *)screen)->path); }

bool ty_editor_choose_game(ty_app *app, const char *path, ty_error *error) {
    static const ty_screen_kind kind = {
        .name = "choose a game", .size = sizeof(chooser), .draw = draw, .release = release};
    chooser *self = ty_screen_push(app, &kind);
    if (!self)
        return ty_out_of_memory(error);
    self->screen.title = "Level editor";
    ty_text_add(&self->path, path ? path : "");
    return true;
}
