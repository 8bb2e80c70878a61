/* data:saves/GAME-DATE-NUMBER.replay and .draft */
#include <stdio.h>

#include "app/store/state.h"
#include "base/array.h"
#include "tileyard/registry.h"

#define FOLDER "data:saves"

ty_save_version ty_save_version_of(const char *name, ty_span bytes) {
    ty_save_version version = {.hash = ty_hash_bytes(0, bytes.data, bytes.length)};
    ty_span_copy(ty_span_of(name), version.name, sizeof version.name);
    return version;
}

static void on_read_for_removal(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_store_job *job = context;
    if (input->status == TY_ANSWER_OK && ty_save_version_of("", input->data).hash == job->save.hash)
        ty_app_tell(job->app, (ty_request){TY_REQUEST_REMOVE, .name = job->save.name});
    ty_saves_refresh(job->app);
    ty_store_job_free(job);
}

void ty_save_remove(ty_app *app, const ty_save_version *version) {
    ty_store_job *job = version->name[0] ? ty_store_job_new(app) : NULL;
    if (!job)
        return;
    job->save = *version;
    ty_app_ask(app, (ty_request){TY_REQUEST_READ, .name = version->name}, on_read_for_removal, job,
               0);
}

static void on_written(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_save *save = context;
    save->is_behind = !ty_store_note_write(save->app, input);
    save->is_gone = input->status == TY_ANSWER_MISSING;
    if (!save->is_behind) {
        ty_save_remove(save->app, &save->replaces);
        save->replaces = (ty_save_version){0};
    }
}

void ty_save_write(ty_save *save, const ty_game *game, const char *ending, ty_span bytes) {
    ty_app *app = save->app;
    if (!save->file.name[0])
        snprintf(save->file.name, sizeof save->file.name, FOLDER "/%s-%lld-%llu%s", game->name,
                 (long long)ty_app_date(app), (unsigned long long)ty_app_fresh_seed(app), ending);
    save->file = ty_save_version_of(save->file.name, bytes);
    save->is_gone = false;
    const ty_request request = {TY_REQUEST_WRITE, .name = save->file.name, .data = bytes};
    save->is_behind = !ty_app_ask(app, request, on_written, save, 0);
}

void ty_save_append(ty_save *save, ty_span bytes) {
    const ty_request request = {TY_REQUEST_APPEND, .name = save->file.name, .data = bytes,
                                .value = 1};
    save->is_behind = !ty_app_ask(save->app, request, on_written, save, 0);
}

static bool describe_game(ty_span bytes, ty_saved *saved) {
    ty_replay_facts facts;
    if (!ty_replay_facts_read(bytes, &facts))
        return false;
    saved->game = facts.game;
    saved->date = facts.date;
    if (facts.standing[0])
        snprintf(saved->description, sizeof saved->description, "%s", facts.standing);
    else
        snprintf(saved->description, sizeof saved->description, "%s, step %d", facts.level,
                 facts.steps);
    return true;
}

static bool describe_draft(ty_span bytes, ty_saved *saved) {
    ty_json *root = ty_json_parse(bytes.data, bytes.length, NULL);
    const char *game = ty_json_get_string(root, "game"), *name = ty_json_get_string(root, "name");
    const char *origin = ty_json_get_string(root, "origin");
    const ty_json *date = ty_json_get(root, "date");
    const bool whole =
        game && name && date && origin && ty_span_to_unsigned(ty_span_of(origin), &saved->origin);
    if (whole) {
        char title[TY_NAME_SIZE];
        ty_span_copy(ty_span_of(*name ? name : "a new level"), title, sizeof title);
        saved->game = ty_find_game(game, NULL);
        saved->date = date->integer;
        snprintf(saved->description, sizeof saved->description, "editing %s", title);
    }
    ty_json_free(root);
    return whole;
}

static int newer_first(const void *first, const void *second) {
    const ty_saved *a = first, *b = second;
    return a->date != b->date ? (a->date < b->date) - (a->date > b->date)
                              : strcmp(a->version.name, b->version.name);
}

static void count_answer(ty_app *app) {
    ty_saves *saves = &app->store->saves;
    if (--saves->awaited > 0)
        return;
    free(saves->listed.items);
    saves->listed = saves->coming;
    saves->coming = (ty_saved_list){0};
    ty_saved *items = saves->listed.items;
    int kept = 0;
    for (int i = 0; i < saves->listed.count; i++)
        if (items[i].game)
            items[kept++] = items[i];
    saves->listed.count = kept;
    if (kept > 1)
        qsort(items, (size_t)kept, sizeof *items, newer_first);
    /* Undated saves come last, but the progress file knows which of those was the latest. */
    for (int i = kept - 1; i > 0 && items[i - 1].date == 0; i--) {
        if (items[i].game == app->store->progress.latest) {
            const ty_saved latest = items[i];
            items[i] = items[i - 1];
            items[i - 1] = latest;
        }
    }
}

static void on_set_aside(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_app *app = context;
    ty_store_note_damage(app, "saved game", "it doesn't start like one", input);
    app->store->saves.left_damaged = input->status == TY_ANSWER_FAILED;
}

static void on_file(void *context, int index, const ty_input *input) {
    ty_saves *saves = context;
    ty_saved *saved = &saves->coming.items[index];
    if (input->status == TY_ANSWER_OK) {
        saved->version = ty_save_version_of(saved->version.name, input->data);
        const bool readable = saved->is_draft ? describe_draft(input->data, saved)
                                              : describe_game(input->data, saved);
        if (!readable && !saves->left_damaged)
            ty_app_ask(saves->app, (ty_request){TY_REQUEST_SET_ASIDE, .name = saved->version.name},
                       on_set_aside, saves->app, 0);
    }
    count_answer(saves->app);
}

static void ask_for_file(ty_saves *saves, ty_span file) {
    ty_saved_list *list = &saves->coming;
    ty_saved saved = {.is_draft = ty_span_ends_with(file, TY_DRAFT_ENDING)};
    const int length = snprintf(saved.version.name, sizeof saved.version.name, FOLDER "/%.*s",
                                (int)file.length, file.data);
    if (length >= TY_NAME_SIZE ||
        !(saved.is_draft || ty_span_ends_with(file, TY_SAVED_GAME_ENDING)))
        return;
    if (!TY_RESERVE(list->items, list->room, list->count + 1))
        return;
    list->items[list->count] = saved;
    const ty_request request = {TY_REQUEST_READ, .name = saved.version.name};
    saves->awaited += ty_app_ask(saves->app, request, on_file, saves, list->count++) != 0;
}

static void on_folder(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_saves *saves = context;
    ty_span rest = input->data, file;
    while (input->status == TY_ANSWER_OK && ty_span_split(&rest, '\n', &file))
        ask_for_file(saves, file);
    count_answer(saves->app);
}

void ty_saves_refresh(ty_app *app) {
    ty_saves *saves = &app->store->saves;
    ty_app_forget(app, saves);
    saves->app = app;
    saves->coming.count = 0;
    saves->awaited =
        ty_app_ask(app, (ty_request){TY_REQUEST_LIST, .name = FOLDER}, on_folder, saves, 0) != 0;
}

const ty_saved *ty_saved_at(const ty_app *app, const ty_game *game, int index) {
    const ty_saved_list *list = &app->store->saves.listed;
    if (!game)
        return index < list->count ? &list->items[index] : NULL;
    for (int i = 0; i < list->count; i++)
        if (list->items[i].game == game && index-- == 0)
            return &list->items[i];
    return NULL;
}
