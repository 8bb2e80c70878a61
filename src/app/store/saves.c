/* data:saves/GAME.replay, and data:replays/NUMBER_GAME_LEVEL_RESULT.replay */
#include <stdio.h>

#include "app/store/state.h"
#include "tileyard/registry.h"

enum { LONGEST_LEVEL_WORD = 40, LAST_NUMBER = 999999 };

static ty_save *save_of(const ty_app *app, const ty_game *game) {
    return &app->store->saves[ty_game_index(game)];
}

/* Playing it through can take a while, so that waits until the first frame is up. */
static bool read_save(ty_kept_file *file, ty_span bytes, ty_error *error) {
    ty_save *save = (ty_save *)file;
    ty_text_add_bytes(&save->unchecked, bytes.data, bytes.length);
    file->held = true;
    (void)error;
    return true;
}

static void write_save(ty_kept_file *file, ty_text *out) {
    const ty_save *save = (ty_save *)file;
    ty_text_add_bytes(out, ty_text_string(&save->text), save->text.length);
    out->failed |= save->text.failed;
}

void ty_saves_load(ty_app *app) {
    for (int i = 0; i < TY_MOST_GAMES && ty_game_at(i); i++) {
        ty_save *save = &app->store->saves[i];
        save->game = ty_game_at(i);
        save->file =
            (ty_kept_file){app, .what = "saved game", .read = read_save, .write = write_save};
        snprintf(save->file.name, sizeof save->file.name, "data:saves/%s.replay", save->game->name);
        ty_kept_load(&save->file);
    }
}

static void describe(ty_save *save, const ty_match *match) {
    snprintf(save->description, sizeof save->description, "%s, step %d",
             ty_match_level(match)->name, ty_match_state(match)->step);
}

static void check(ty_save *save) {
    ty_error error = {0};
    ty_match *match = ty_replay_read(ty_find_game, ty_text_string(&save->unchecked),
                                     save->unchecked.length, NULL, &error);
    const bool replaced = save->text.length > 0;
    save->file.held = false;
    if (!match || ty_match_level(match)->game != save->game) {
        ty_kept_set_aside(&save->file, match ? "it is of another game" : error.message);
    } else {
        ty_kept_accept(&save->file);
        if (!replaced) {
            ty_text_add_bytes(&save->text, save->unchecked.data, save->unchecked.length);
            describe(save, match);
            /* The program stopped between the last step and filing the replay. */
            if (ty_match_result(match) != TY_PLAYING) {
                save->match = match;
                ty_save_finish(save->file.app, match);
            }
        }
    }
    ty_match_free(match);
    ty_text_free(&save->unchecked);
}

void ty_saves_check_one(ty_app *app) {
    for (int i = 0; i < TY_MOST_GAMES; i++) {
        if (app->store->saves[i].file.held) {
            check(&app->store->saves[i]);
            ty_app_redraw(app);
            ty_app_wake_at(app, 0);
            return;
        }
    }
}

void ty_save_match(ty_app *app, const ty_match *match) {
    const ty_game *game = ty_match_level(match)->game;
    ty_save *save = save_of(app, game);
    const int position = ty_match_state(match)->step;
    const size_t length = save->text.length;
    if (save->match == match && position == save->position + 1 && !save->text.failed) {
        ty_replay_write_step(match, &save->text);
        if (!save->text.failed)
            ty_kept_append(&save->file,
                           (ty_span){save->text.data + length, save->text.length - length});
    } else {
        ty_text_free(&save->text);
        ty_replay_write(match, &save->text);
        ty_kept_write(&save->file);
    }
    save->match = match;
    save->position = position;
    describe(save, match);
    if (app->store->progress.latest != game) {
        app->store->progress.latest = game;
        ty_progress_changed(app);
    }
}

void ty_save_detach(ty_app *app, const ty_match *match) {
    ty_save *save = save_of(app, ty_match_level(match)->game);
    if (save->match == match)
        save->position = INT32_MIN;
}

void ty_save_forget(ty_app *app, const ty_match *match) {
    ty_save *save = save_of(app, ty_match_level(match)->game);
    if (save->match == match)
        save->match = NULL;
}

static void on_filed(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_save *save = context;
    if (input->status == TY_ANSWER_FAILED)
        ty_toast(save->file.app, TY_TOAST_PROBLEM, "Can't keep the replay: %.*s",
                 TY_ANSWER_TEXT(input));
    else if (save->spent && save->text.length == 0)
        ty_kept_write(&save->file);
    save->spent = false;
}

/* The folder is listed each time, because another window may have added to it. */
static void on_listed(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_save *save = context;
    if (save->finished.length == 0)
        return;
    int64_t last = 0, number;
    ty_span rest = input->data, line, word;
    while (input->status == TY_ANSWER_OK && ty_span_split(&rest, '\n', &line))
        if (ty_span_split(&line, '_', &word) && ty_span_to_int(word, &number) && number > last &&
            number < LAST_NUMBER)
            last = number;
    char name[TY_FILE_NAME_SIZE];
    snprintf(name, sizeof name, TY_REPLAY_FOLDER "/%06d_%s.replay", (int)last + 1,
             save->replay_name);
    const ty_request request = {TY_REQUEST_WRITE, .name = name,
                                .data = {save->finished.data, save->finished.length}};
    ty_app_ask(save->file.app, request, on_filed, save, 0);
    ty_text_free(&save->finished);
}

void ty_replay_name(const ty_match *match, char name[TY_NAME_SIZE]) {
    const ty_level *level = ty_match_level(match);
    char word[LONGEST_LEVEL_WORD + 1];
    ty_span_copy(ty_span_of(level->name), word, sizeof word);
    for (char *letter = word; *letter; letter++)
        if ((unsigned char)*letter <= ' ' || strchr("/\\:*?\"<>|_.\x7f", *letter))
            *letter = '-';
    const char *result = ty_result_name(level->game, ty_match_result(match));
    snprintf(name, TY_NAME_SIZE, "%s_%s_%s", level->game->name, word,
             result ? result : "unfinished");
}

void ty_save_finish(ty_app *app, const ty_match *match) {
    ty_save *save = save_of(app, ty_match_level(match)->game);
    if (save->match == match) {
        ty_text_free(&save->text);
        save->description[0] = '\0';
        save->match = NULL;
        save->spent = true;
    }
    ty_replay_name(match, save->replay_name);
    ty_text_free(&save->finished);
    ty_replay_write(match, &save->finished);
    if (save->finished.failed)
        ty_text_free(&save->finished);
    ty_app_ask(app, (ty_request){TY_REQUEST_LIST, .name = TY_REPLAY_FOLDER}, on_listed, save, 0);
}

const char *ty_save_description(const ty_app *app, const ty_game *game) {
    const ty_save *save = save_of(app, game);
    return save->description[0] ? save->description : NULL;
}

const ty_game *ty_save_latest(const ty_app *app) {
    const ty_game *latest = app->store->progress.latest;
    if (latest && ty_save_description(app, latest))
        return latest;
    for (int i = 0; ty_game_at(i); i++)
        if (ty_save_description(app, ty_game_at(i)))
            return ty_game_at(i);
    return NULL;
}

ty_match *ty_save_read(const ty_app *app, const ty_game *game, ty_error *error) {
    const ty_text *text = &save_of(app, game)->text;
    return ty_replay_read(ty_find_game, ty_text_string(text), text->length, NULL, error);
}
