/* The store's life. */
#include "app/store/state.h"
#include "tileyard/registry.h"

bool ty_store_open(ty_app *app) {
    app->store = calloc(1, sizeof *app->store);
    if (!app->store)
        return false;
    ty_settings_load(app);
    ty_progress_load(app);
    ty_saves_load(app);
    ty_library_refresh(app);
    return true;
}

void ty_store_advance(ty_app *app) {
    if (app->drawn)
        ty_saves_check_one(app);
}

void ty_store_close(ty_app *app) {
    ty_store *store = app->store;
    if (!store)
        return;
    for (int i = 0; i < TY_MOST_GAMES; i++) {
        ty_text_free(&store->saves[i].unchecked);
        ty_text_free(&store->saves[i].text);
        ty_text_free(&store->saves[i].finished);
    }
    free(store->progress.scores);
    ty_user_levels_free(&store->library.own);
    ty_user_levels_free(&store->library.coming);
    free(store);
}

bool ty_store_is_ready(const ty_app *app) {
    const ty_store *store = app->store;
    return store->settings_file.access != TY_FILE_AWAITED &&
           store->progress_file.access != TY_FILE_AWAITED && store->library.awaited == 0;
}
