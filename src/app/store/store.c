/* The store's life. */
#include "app/store/state.h"
#include "app/store/trained.h"

bool ty_store_open(ty_app *app) {
    app->store = calloc(1, sizeof *app->store);
    if (!app->store)
        return false;
    ty_settings_start(app);
    ty_progress_start(app);
    ty_trained_start(app);
    ty_store_refresh(app);
    return true;
}

void ty_store_refresh(ty_app *app) {
    ty_shared_file_sync(&app->store->settings_file);
    ty_shared_file_sync(&app->store->progress_file);
    ty_saves_refresh(app);
    ty_library_refresh(app);
}

void ty_store_close(ty_app *app) {
    ty_store *store = app->store;
    if (!store)
        return;
    while (store->jobs)
        ty_store_job_free(store->jobs);
    free(store->saves.listed.items);
    free(store->saves.coming.items);
    free(store->progress.scores);
    ty_user_levels_free(&store->library.own);
    ty_user_levels_free(&store->library.coming);
    for (int i = 0; i < TY_MOST_GAMES; i++)
        ty_text_free(&store->trained[i]);
    free(store);
}

bool ty_store_is_ready(const ty_app *app) {
    const ty_store *store = app->store;
    return store->settings_file.access != TY_FILE_UNREAD &&
           store->progress_file.access != TY_FILE_UNREAD && store->library.awaited == 0 &&
           store->saves.awaited == 0;
}
