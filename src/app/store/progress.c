/* data:progress.json */
#include "app/store/state.h"
#include "tileyard/registry.h"

enum { PROGRESS_FORMAT = 1, MOST_SCORES = 4096 };

static ty_score *find_score(const ty_progress *all, const ty_game *game, const char *level) {
    for (int i = 0; i < all->score_count; i++)
        if (all->scores[i].game == game && strcmp(all->scores[i].level, level) == 0)
            return &all->scores[i];
    return NULL;
}

static void merge_score(ty_progress *all, const ty_game *game, const char *level, int stars,
                        int cost) {
    ty_score *score = find_score(all, game, level);
    if (!score) {
        const size_t size = ((size_t)all->score_count + 1) * sizeof *score;
        ty_score *scores = all->score_count < MOST_SCORES ? realloc(all->scores, size) : NULL;
        if (!scores)
            return;
        all->scores = scores;
        score = &scores[all->score_count++];
        *score = (ty_score){game};
        ty_span_copy(ty_span_of(level), score->level, sizeof score->level);
    }
    score->stars = ty_max(score->stars, stars);
    if (cost > 0 && (score->best == 0 || cost < score->best))
        score->best = cost;
}

static void read_name(const ty_json *object, const char *key, char name[TY_NAME_SIZE]) {
    const char *text = ty_json_get_string(object, key);
    ty_span_copy(ty_span_of(text ? text : ""), name, TY_NAME_SIZE);
}

static int read_number(const ty_json *object, const char *key, int most) {
    int value;
    return ty_json_get_int(object, key, 0, most, &value) ? value : 0;
}

/* Adds a file's achievements to those in memory. */
static void merge_achievements(ty_progress *all, const ty_json *root) {
    for (int i = 0; i < TY_MOST_GAMES && ty_game_at(i); i++) {
        const ty_json *entry = ty_json_get(ty_json_get(root, "games"), ty_game_at(i)->name);
        ty_game_progress *progress = &all->games[i];
        progress->tutored |= ty_json_is_true(entry, "tutored");
        progress->endless_best =
            ty_max(progress->endless_best, read_number(entry, "endless_best", INT32_MAX));
        TY_JSON_EACH (score, ty_json_get(entry, "won")) {
            if (score->key)
                merge_score(all, ty_game_at(i), score->key,
                            read_number(score, "stars", TY_MOST_STARS),
                            read_number(score, "best", INT32_MAX));
        }
    }
}

static bool read_progress(ty_kept_file *file, ty_span bytes, ty_error *error) {
    ty_json *root = ty_kept_parse(file, bytes, PROGRESS_FORMAT, error);
    if (!root)
        return error->kind == TY_OK;
    ty_progress *all = &file->app->store->progress;
    const char *latest = ty_json_get_string(root, "latest");
    all->latest = latest ? ty_find_game(latest, NULL) : NULL;
    for (int i = 0; i < TY_MOST_GAMES && ty_game_at(i); i++) {
        const ty_json *entry = ty_json_get(ty_json_get(root, "games"), ty_game_at(i)->name);
        read_name(entry, "level", all->games[i].level);
        read_name(entry, "choice", all->games[i].choice);
    }
    merge_achievements(all, root);
    ty_json_free(root);
    return true;
}

static void write_game(const ty_progress *all, int index, ty_text *out) {
    const ty_game_progress *progress = &all->games[index];
    ty_json_open(out, ty_game_at(index)->name, '{');
    ty_json_string(out, "level", progress->level);
    ty_json_string(out, "choice", progress->choice);
    ty_json_bool(out, "tutored", progress->tutored);
    ty_json_int(out, "endless_best", progress->endless_best);
    ty_json_open(out, "won", '{');
    for (int i = 0; i < all->score_count; i++) {
        const ty_score *score = &all->scores[i];
        if (score->game != ty_game_at(index))
            continue;
        ty_json_open(out, score->level, '{');
        ty_json_int(out, "stars", score->stars);
        ty_json_int(out, "best", score->best);
        ty_json_close(out, '}');
    }
    ty_json_close(out, '}');
    ty_json_close(out, '}');
}

static void write_progress(ty_kept_file *file, ty_text *out) {
    const ty_progress *all = &file->app->store->progress;
    ty_json_open(out, NULL, '{');
    ty_json_int(out, "format", PROGRESS_FORMAT);
    ty_json_string(out, "latest", all->latest ? all->latest->name : NULL);
    ty_json_open(out, "games", '{');
    for (int i = 0; i < TY_MOST_GAMES && ty_game_at(i); i++)
        write_game(all, i, out);
    ty_json_close(out, '}');
    ty_json_close(out, '}');
    ty_text_add_char(out, '\n');
}

void ty_progress_load(ty_app *app) {
    app->store->progress_file = (ty_kept_file){app, "data:progress.json", "progress file",
                                               .read = read_progress, .write = write_progress};
    ty_kept_load(&app->store->progress_file);
}

ty_game_progress *ty_progress_of(ty_app *app, const ty_game *game) {
    return &app->store->progress.games[ty_game_index(game)];
}

static void on_read_again(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_kept_file *file = context;
    ty_json *root = input->status == TY_ANSWER_OK && file->access == TY_FILE_USABLE
                        ? ty_kept_parse(file, input->data, PROGRESS_FORMAT, NULL)
                        : NULL;
    merge_achievements(&file->app->store->progress, root);
    ty_json_free(root);
    ty_kept_write(file);
}

/* Another window or tab may have won something since the file was read. */
void ty_progress_changed(ty_app *app) {
    ty_kept_file *file = &app->store->progress_file;
    ty_app_ask(app, (ty_request){TY_REQUEST_READ, .name = file->name}, on_read_again, file, 0);
}

const ty_score *ty_score_of(ty_app *app, const ty_game *game, const char *level) {
    return find_score(&app->store->progress, game, level);
}

void ty_score_record(ty_app *app, const ty_game *game, const char *level, int stars, int cost) {
    merge_score(&app->store->progress, game, level, stars, cost);
    ty_progress_changed(app);
}

int ty_campaign_stars(ty_app *app, const ty_game *game, int *won) {
    int stars = 0;
    *won = 0;
    ty_shipped_level level;
    for (int i = 0; ty_shipped_at(game, i, &level); i++) {
        const ty_score *score = ty_score_of(app, game, level.name);
        stars += score ? score->stars : 0;
        *won += score != NULL;
    }
    return stars;
}

ty_move ty_kept_choice(ty_app *app, const ty_level *level, const ty_state *start) {
    const char *text = ty_progress_of(app, level->game)->choice;
    ty_action action;
    if (*text && ty_action_parse(level, ty_span_of(text), &action, NULL) &&
        !ty_refusal(level, start, 0, action))
        return action.slots[0];
    return ty_view_of(level->game)->workshop->initial;
}

void ty_keep_choice(ty_app *app, const ty_level *level, ty_move move) {
    ty_text text = {0};
    ty_move_format(level, 0, move, &text);
    ty_span_copy(ty_span_of(ty_text_string(&text)), ty_progress_of(app, level->game)->choice,
                 TY_NAME_SIZE);
    ty_text_free(&text);
    ty_progress_changed(app);
}
