/* data:progress.json */
#include "app/store/state.h"
#include "tileyard/registry.h"

enum { MOST_SCORES = 4096 };

static ty_score *find_score(const ty_user_progress *all, const ty_game *game, const char *level) {
    for (int i = 0; i < all->score_count; i++)
        if (all->scores[i].game == game && strcmp(all->scores[i].level, level) == 0)
            return &all->scores[i];
    return NULL;
}

/* Where each game has a layout of its own, a cost only means something beside that game's par. */
static bool has_better_cost(const ty_score *score, const ty_score *other) {
    if (score->best == 0 || other->best == 0)
        return score->best > 0;
    if (score->par == 0 || other->par == 0)
        return score->par > 0 || (other->par == 0 && score->best < other->best);
    return (int64_t)score->best * other->par < (int64_t)other->best * score->par;
}

static void merge_score(ty_user_progress *all, const ty_score *other) {
    ty_score *score = find_score(all, other->game, other->level);
    if (!score) {
        const size_t size = ((size_t)all->score_count + 1) * sizeof *score;
        ty_score *scores = all->score_count < MOST_SCORES ? realloc(all->scores, size) : NULL;
        if (!scores)
            return;
        all->scores = scores;
        scores[all->score_count++] = *other;
    } else if (other->level_date > score->level_date) {
        *score = *other;
    } else if (other->level_date == score->level_date) {
        score->won |= other->won;
        score->stars = ty_max(score->stars, other->stars);
        if (has_better_cost(other, score)) {
            score->best = other->best;
            score->par = other->par;
        }
    }
}

static void read_name(const ty_json *object, const char *key, char name[TY_NAME_SIZE]) {
    const char *text = ty_json_get_string(object, key);
    ty_span_copy(ty_span_of(text ? text : ""), name, TY_NAME_SIZE);
}

static int read_number(const ty_json *object, const char *key, int most) {
    int value;
    return ty_json_get_int(object, key, 0, most, &value) ? value : 0;
}

static void merge_level(ty_user_progress *all, const ty_game *game, const ty_json *entry,
                        const char *name) {
    const ty_json *won = ty_json_get(ty_json_get(entry, "won"), name);
    const ty_json *date = ty_json_get(ty_json_get(entry, "level_dates"), name);
    ty_score score = {game,
                      .won = won != NULL,
                      .stars = read_number(won, "stars", TY_MOST_STARS),
                      .best = read_number(won, "best", INT32_MAX),
                      .par = read_number(won, "par", INT32_MAX),
                      .level_date = date && date->is_integer ? date->integer : 0};
    ty_span_copy(ty_span_of(name), score.level, sizeof score.level);
    merge_score(all, &score);
}

/* If two windows have both moved the campaign, the one that got further counts. */
static void merge_place(ty_app *app, const ty_game *game, const ty_json *entry) {
    ty_game_progress *mine = ty_progress_of(app, game);
    ty_game_progress *before = &app->store->progress.before[ty_game_index(game)], stored;
    read_name(entry, "level", stored.level);
    read_name(entry, "choice", stored.choice);
    const bool is_further =
        strcmp(stored.level, before->level) != 0 &&
        ty_library_find(app, game, stored.level) > ty_library_find(app, game, mine->level);
    if (strcmp(mine->level, before->level) == 0 || is_further)
        memcpy(mine->level, stored.level, sizeof mine->level);
    if (strcmp(mine->choice, before->choice) == 0)
        memcpy(mine->choice, stored.choice, sizeof mine->choice);
    memcpy(before->level, stored.level, sizeof before->level);
    memcpy(before->choice, stored.choice, sizeof before->choice);
}

static void merge(ty_app *app, const ty_json *root) {
    ty_user_progress *all = &app->store->progress;
    const char *latest = ty_json_get_string(root, "latest");
    all->latest = latest ? ty_find_game(latest, NULL) : NULL;
    for (int i = 0; i < TY_MOST_GAMES && ty_game_at(i); i++) {
        const ty_game *game = ty_game_at(i);
        const ty_json *entry = ty_json_get(ty_json_get(root, "games"), game->name);
        ty_game_progress *progress = &all->games[i];
        merge_place(app, game, entry);
        progress->tutored |= ty_json_is_true(entry, "tutored");
        progress->endless_best =
            ty_max(progress->endless_best, read_number(entry, "endless_best", INT32_MAX));
        TY_JSON_EACH (level, ty_json_get(entry, "won")) {
            if (level->key)
                merge_level(all, game, entry, level->key);
        }
        TY_JSON_EACH (level, ty_json_get(entry, "level_dates")) {
            if (level->key)
                merge_level(all, game, entry, level->key);
        }
    }
}

static void write_scores(const ty_user_progress *all, const ty_game *game, ty_text *out) {
    ty_json_open(out, "won", '{');
    for (int i = 0; i < all->score_count; i++) {
        const ty_score *score = &all->scores[i];
        if (score->game != game || !score->won)
            continue;
        ty_json_open(out, score->level, '{');
        ty_json_int(out, "stars", score->stars);
        ty_json_int(out, "best", score->best);
        if (score->par)
            ty_json_int(out, "par", score->par);
        ty_json_close(out, '}');
    }
    ty_json_close(out, '}');
    ty_json_open(out, "level_dates", '{');
    for (int i = 0; i < all->score_count; i++)
        if (all->scores[i].game == game && all->scores[i].level_date)
            ty_json_int(out, all->scores[i].level, all->scores[i].level_date);
    ty_json_close(out, '}');
}

static void write_progress(ty_app *app, ty_text *out) {
    const ty_user_progress *all = &app->store->progress;
    ty_json_string(out, "latest", all->latest ? all->latest->name : NULL);
    ty_json_open(out, "games", '{');
    for (int i = 0; i < TY_MOST_GAMES && ty_game_at(i); i++) {
        const ty_game_progress *progress = &all->games[i];
        ty_json_open(out, ty_game_at(i)->name, '{');
        ty_json_string(out, "level", progress->level);
        ty_json_string(out, "choice", progress->choice);
        ty_json_bool(out, "tutored", progress->tutored);
        ty_json_int(out, "endless_best", progress->endless_best);
        write_scores(all, ty_game_at(i), out);
        ty_json_close(out, '}');
    }
    ty_json_close(out, '}');
}

static void written(ty_app *app) {
    ty_user_progress *all = &app->store->progress;
    memcpy(all->before, all->games, sizeof all->before);
}

void ty_progress_start(ty_app *app) {
    app->store->progress_file = (ty_shared_file){"data:progress.json", "progress file", merge,
                                                 write_progress,       written,         app};
}

ty_game_progress *ty_progress_of(ty_app *app, const ty_game *game) {
    return &app->store->progress.games[ty_game_index(game)];
}

void ty_progress_changed(ty_app *app) {
    app->store->progress_file.changed = true;
    ty_shared_file_sync(&app->store->progress_file);
}

const ty_score *ty_score_of(ty_app *app, const ty_game *game, const char *level) {
    const ty_score *score = find_score(&app->store->progress, game, level);
    return score && score->won ? score : NULL;
}

int64_t ty_level_date(ty_app *app, const ty_game *game, const char *level) {
    const ty_score *score = find_score(&app->store->progress, game, level);
    return score ? score->level_date : 0;
}

bool ty_score_record(ty_app *app, const ty_score *score) {
    const ty_score *earlier = ty_score_of(app, score->game, score->level);
    const bool is_new_best = earlier && earlier->best && (earlier->par > 0) == (score->par > 0) &&
                             has_better_cost(score, earlier);
    merge_score(&app->store->progress, score);
    ty_progress_changed(app);
    return is_new_best;
}

int ty_campaign_place(ty_app *app, const ty_game *game) {
    return ty_max(0, ty_library_find(app, game, ty_progress_of(app, game)->level));
}

void ty_campaign_move_on(ty_app *app, const ty_game *game, int won) {
    ty_shipped_level next;
    if (won >= ty_campaign_place(app, game) &&
        ty_shipped_at(game, (won + 1) % ty_campaign_length(game), &next))
        ty_span_copy(ty_span_of(next.name), ty_progress_of(app, game)->level, TY_NAME_SIZE);
    ty_progress_changed(app);
}

bool ty_level_is_locked(ty_app *app, const ty_game *game, int index) {
    ty_shipped_level level, previous;
    return (ty_view_of(game)->workshop || !ty_is_solo(game)) && index > 0 &&
           ty_shipped_at(game, index, &level) && ty_shipped_at(game, index - 1, &previous) &&
           !ty_score_of(app, game, previous.name) && !ty_score_of(app, game, level.name) &&
           index != ty_campaign_place(app, game);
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
