/* data:levels/GAME/NAME.level and data:levels/NAME.level, laid over the shipped levels. */
#include <stdio.h>

#include "app/store/state.h"
#include "base/tidy.h"
#include "tileyard/registry.h"

#define FOLDER "data:levels"
#define ENDING ".level"

enum { LONGEST_FILE_NAME = 48, LOOSE_FOLDER = -1 };

int ty_game_index(const ty_game *game) {
    int index = 0;
    while (index < TY_MOST_GAMES - 1 && ty_game_at(index) && ty_game_at(index) != game)
        index++;
    return index;
}

void ty_user_levels_free(ty_user_levels *own) {
    for (int i = 0; i < own->count; i++)
        ty_text_free(&own->levels[i].text);
    free(own->levels);
    *own = (ty_user_levels){0};
}

/* A broken file is listed all the same: choosing it says what is wrong. */
static void read_heading(ty_span text, const ty_game **game, char title[TY_NAME_SIZE]) {
    ty_sheet sheet = {0};
    ty_sheet_parse(&sheet, text.data, text.length, NULL);
    const ty_entry *name = ty_sheet_find(&sheet, "name"), *stated = ty_sheet_find(&sheet, "game");
    if (name && *name->value)
        ty_span_copy(ty_span_of(name->value), title, TY_NAME_SIZE);
    if (stated && !*game)
        *game = ty_find_game(stated->value, NULL);
    ty_sheet_free(&sheet);
}

/* Of two with one name, the one in the game's own folder counts. */
static const ty_user_level *user_level(const ty_user_levels *own, const ty_game *game,
                                       const char *name) {
    const ty_user_level *found = NULL;
    for (int i = 0; i < own->count; i++) {
        const ty_user_level *level = &own->levels[i];
        if (level->game == game && strcmp(level->name, name) == 0 &&
            (!found || level->in_game_folder))
            found = level;
    }
    return found;
}

static void count_answer(ty_library *library) {
    if (--library->awaited > 0)
        return;
    ty_user_levels_free(&library->own);
    library->own = library->coming;
    library->coming = (ty_user_levels){0};
    library->edition++;
    for (int i = 0; i < library->own.count; i++) {
        ty_user_level *level = &library->own.levels[i];
        ty_shipped_level shipped;
        level->is_extra = level->game && !ty_shipped_find(level->game, level->name, &shipped) &&
                          user_level(&library->own, level->game, level->name) == level;
    }
}

static void on_level(void *context, int index, const ty_input *input) {
    ty_library *library = context;
    ty_user_level *level = &library->coming.levels[index];
    if (input->status == TY_ANSWER_OK) {
        ty_text_add_bytes(&level->text, input->data.data, input->data.length);
        read_heading(input->data, &level->game, level->title);
    } else {
        level->game = NULL;
    }
    count_answer(library);
}

static void ask_for_level(ty_library *library, const ty_game *game, ty_span file) {
    const size_t ending = strlen(ENDING);
    ty_user_levels *own = &library->coming;
    if (!ty_span_ends_with(file, ENDING) || file.length - ending >= TY_NAME_SIZE)
        return;
    ty_user_level *levels = realloc(own->levels, ((size_t)own->count + 1) * sizeof *levels);
    if (!levels)
        return;
    own->levels = levels;
    ty_user_level *level = &levels[own->count++];
    *level = (ty_user_level){game, .in_game_folder = game != NULL};
    ty_span_copy((ty_span){file.data, file.length - ending}, level->name, sizeof level->name);
    memcpy(level->title, level->name, sizeof level->title);
    snprintf(level->path, sizeof level->path, FOLDER "/%s%s%s" ENDING, game ? game->name : "",
             game ? "/" : "", level->name);
    library->awaited += ty_app_ask(library->app, (ty_request){TY_REQUEST_READ, .name = level->path},
                                   on_level, library, own->count - 1) != 0;
}

static void on_folder(void *context, int folder, const ty_input *input) {
    ty_library *library = context;
    ty_span rest = input->data, file;
    while (input->status == TY_ANSWER_OK && ty_span_split(&rest, '\n', &file))
        ask_for_level(library, folder == LOOSE_FOLDER ? NULL : ty_game_at(folder), file);
    count_answer(library);
}

static void ask_for_folder(ty_library *library, int folder) {
    char name[TY_STORE_NAME_SIZE] = FOLDER;
    if (folder != LOOSE_FOLDER)
        snprintf(name, sizeof name, FOLDER "/%s", ty_game_at(folder)->name);
    library->awaited += ty_app_ask(library->app, (ty_request){TY_REQUEST_LIST, .name = name},
                                   on_folder, library, folder) != 0;
}

void ty_library_refresh(ty_app *app) {
    ty_library *library = &app->store->library;
    ty_app_forget(app, library);
    ty_user_levels_free(&library->coming);
    library->app = app;
    library->awaited = 0;
    for (int folder = 0; ty_game_at(folder); folder++)
        ask_for_folder(library, folder);
    ask_for_folder(library, LOOSE_FOLDER);
}

int ty_library_edition(const ty_app *app) { return app->store->library.edition; }

static void list_user_level(const ty_user_level *from, ty_listed_level *level) {
    memcpy(level->name, from->name, sizeof level->name);
    memcpy(level->title, from->title, sizeof level->title);
    memcpy(level->path, from->path, sizeof level->path);
    level->text = ty_span_of_text(&from->text);
}

int ty_campaign_length(const ty_game *game) {
    ty_shipped_level shipped;
    int length = 0;
    while (ty_shipped_at(game, length, &shipped))
        length++;
    return length;
}

static bool is_extra(const ty_user_level *level, const ty_game *game) {
    return level->game == game && level->is_extra;
}

bool ty_library_at(ty_app *app, const ty_game *game, int index, ty_listed_level *level) {
    const ty_user_levels *own = &app->store->library.own;
    ty_shipped_level shipped;
    *level = (ty_listed_level){0};
    if (index >= 0 && ty_shipped_at(game, index, &shipped)) {
        const ty_user_level *replacement = user_level(own, game, shipped.name);
        level->in_campaign = true;
        if (replacement) {
            list_user_level(replacement, level);
            return true;
        }
        ty_span_copy(ty_span_of(shipped.name), level->name, sizeof level->name);
        memcpy(level->title, level->name, sizeof level->title);
        level->text = (ty_span){shipped.text, shipped.length};
        read_heading(level->text, &game, level->title);
        return true;
    }
    index -= ty_campaign_length(game);
    for (int i = 0; i < own->count; i++) {
        if (is_extra(&own->levels[i], game) && index-- == 0) {
            list_user_level(&own->levels[i], level);
            return true;
        }
    }
    return false;
}

int ty_library_count(ty_app *app, const ty_game *game) {
    const ty_user_levels *own = &app->store->library.own;
    int count = ty_campaign_length(game);
    for (int i = 0; i < own->count; i++)
        count += is_extra(&own->levels[i], game);
    return count;
}

int ty_library_find(ty_app *app, const ty_game *game, const char *name) {
    const ty_user_levels *own = &app->store->library.own;
    ty_shipped_level shipped;
    int index = 0;
    for (; ty_shipped_at(game, index, &shipped); index++)
        if (strcmp(shipped.name, name) == 0)
            return index;
    for (int i = 0; i < own->count; i++) {
        if (is_extra(&own->levels[i], game) && strcmp(own->levels[i].name, name) == 0)
            return index;
        index += is_extra(&own->levels[i], game);
    }
    return -1;
}

/* "The Pit (2)" is kept as the-pit-2. Letters of other alphabets stay as they are. */
void ty_add_file_name(ty_text *out, const char *title) {
    char cut[LONGEST_FILE_NAME];
    const size_t start = out->length;
    bool gap = false;
    ty_span_copy(ty_span_of(title), cut, sizeof cut);
    for (const char *c = cut; *c; c++) {
        const char letter = ty_lower(*c);
        const bool kept =
            (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || (letter & 0x80);
        if (kept && gap && out->length > start)
            ty_text_add_char(out, '-');
        if (kept)
            ty_text_add_char(out, letter);
        gap = !kept;
    }
    ty_text_add(out, out->length > start ? "" : "untitled");
}

void ty_name_own_level(const ty_game *game, const char *title, ty_listed_level *level) {
    ty_text name = {0};
    ty_shipped_level shipped;
    ty_add_file_name(&name, title);
    /* A file with a campaign level's name would take that level's place. */
    if (ty_shipped_find(game, ty_text_string(&name), &shipped))
        ty_text_add(&name, "-mine");
    ty_span_copy(ty_span_of_text(&name), level->name, sizeof level->name);
    snprintf(level->path, sizeof level->path, FOLDER "/%s/%s" ENDING, game->name,
             ty_text_string(&name));
    ty_text_free(&name);
}

bool ty_is_on_disk(const char *name) { return strncmp(name, "file:", strlen("file:")) == 0; }

bool ty_is_foreign(ty_span bytes) {
    ty_text decoded = {0};
    const bool foreign = bytes.length > 0 && bytes.length <= TY_MAX_LEVEL_BYTES &&
                         ty_text_tidy(&decoded, bytes, NULL) &&
                         !ty_is_level_text(ty_span_of_text(&decoded));
    ty_text_free(&decoded);
    return foreign;
}

ty_level *ty_read_level_file(const ty_app *app, const ty_import *import, const char *name,
                             ty_span bytes, ty_error *error) {
    ty_level_reader *read_level = ty_app_platform(app)->read_level;
    return read_level ? read_level(import, name, bytes, error)
                      : ty_import_level(import, bytes.data, bytes.length, error);
}
