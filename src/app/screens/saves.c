/* The list of everything in progress, newest first. */
#include "app/play/game_widgets.h"
#include "app/screens/screens.h"
#include "app/store/store.h"

typedef struct saves {
    ty_screen screen;
    ty_save_version asked_about;
} saves;

static void draw_row(saves *self, ty_ui *ui, int id, const ty_saved *saved) {
    char label[TY_DESCRIPTION_SIZE];
    memcpy(label, saved->description, sizeof label);
    ty_capitalise(label);
    ty_text detail = {0};
    ty_text_add(&detail, saved->game->title);
    ty_app_add_date(ui->app, saved->date, &detail);
    const ty_item_choice choice = ty_draw_item(ui, id, label, ty_text_string(&detail), false);
    if (choice == TY_ITEM_OPEN)
        ty_go(ui->app)->to_save(ui->app, saved);
    if (choice == TY_ITEM_DELETE) {
        self->asked_about = saved->version;
        ty_ask_to_delete(&self->screen, 0, saved->is_draft ? "This unsaved work" : "This game");
    }
    ty_text_free(&detail);
}

static void draw(ty_screen *screen, ty_ui *ui) {
    saves *self = (saves *)screen;
    ty_ui_list_begin(ui, &screen->list, ty_ui_page(ui, screen->title, TY_PAGE_NARROW));
    if (!ty_saved_at(ui->app, NULL, 0))
        ty_ui_next_paragraph(
            ui, TY_STYLE_MUTED,
            "Every game and level that you leave unfinished waits here. There are none now.");
    for (int i = 0; ty_saved_at(ui->app, NULL, i) && (i + 1) * TY_ITEM_IDS < TY_MAX_WIDGET; i++)
        draw_row(self, ui, 1 + i * TY_ITEM_IDS, ty_saved_at(ui->app, NULL, i));
    ty_ui_list_end(ui);
}

static void chosen(ty_screen *screen, int tag, int button, const char *text) {
    (void)tag, (void)text;
    if (button == TY_CONFIRMED)
        ty_save_remove(screen->app, &((saves *)screen)->asked_about);
}

static void resume(ty_screen *screen) { ty_store_refresh(screen->app); }

void ty_saves_open(ty_app *app) {
    static const ty_screen_kind kind = {
        .name = "saves", .size = sizeof(saves), .draw = draw, .resume = resume, .chosen = chosen};
    ty_screen *screen = ty_screen_push(app, &kind);
    if (!screen)
        return;
    screen->title = "Saves";
    resume(screen);
}
