/* What the app opens first. */
#include "app/screens/screens.h"
#include "app/store/library.h"
#include "app/store/store.h"
#include "app/ui/ui.h"

static void draw(ty_screen *screen, ty_ui *ui) {
    (void)screen;
    ty_ui_page(ui, "Tileyard", TY_PAGE_NARROW);
}

void ty_menu_open(ty_app *app) {
    static const ty_screen_kind kind = {.name = "menu", .size = sizeof(ty_screen), .draw = draw};
    ty_screen_push(app, &kind);
}

bool ty_open_first_screen(ty_app *app, const ty_app_config *config, ty_error *error) {
    (void)config, (void)error;
    ty_menu_open(app);
    return true;
}
void ty_open_file(ty_app *app, const char *name, ty_span bytes) {
    (void)app, (void)name, (void)bytes;
}
bool ty_store_open(ty_app *app) { return app != NULL; }
void ty_store_advance(ty_app *app) { (void)app; }
void ty_store_close(ty_app *app) { (void)app; }
ty_settings ty_default_settings(void) {
    return (ty_settings){.volume = 70, .assist = true, .keys = ty_default_bindings()};
}
void ty_settings_changed(ty_app *app) { (void)app; }
void ty_settings_open(ty_app *app) { (void)app; }
void ty_help_open(ty_app *app, const ty_game *game) { (void)app, (void)game; }
bool ty_play_test(ty_app *app, const ty_game *game, ty_span text, ty_error *error) {
    (void)app, (void)game, (void)text;
    return ty_fail(error, "not available");
}
bool ty_viewer_open(ty_app *app, ty_span replay, ty_error *error) {
    (void)app, (void)replay;
    return ty_fail(error, "not available");
}
bool ty_library_at(ty_app *app, const ty_game *game, int index, ty_listed_level *level) {
    (void)app, (void)game, (void)index, (void)level;
    return false;
}
int ty_library_count(ty_app *app, const ty_game *game) {
    (void)app, (void)game;
    return 0;
}
int ty_library_find(ty_app *app, const ty_game *game, const char *name) {
    (void)app, (void)game, (void)name;
    return -1;
}
void ty_library_refresh(ty_app *app) { (void)app; }
