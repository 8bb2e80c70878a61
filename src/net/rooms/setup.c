/* What a room plays: the game, the level, its options and the clocks. */
#include <stdio.h>

#include "net/rooms/room.h"

void ty_setup_write(const ty_room_setup *setup, ty_text *out) {
    ty_text level = {0};
    ty_level_write(setup->level, true, &level);
    ty_json_string(out, "game", setup->level->game->name);
    ty_json_string(out, "level_text", ty_text_string(&level));
    ty_json_int(out, "turn_seconds", setup->turn_seconds);
    ty_json_int(out, "bot_pause_ms", setup->bot_pause_ms);
    ty_json_int(out, "first_to", setup->first_to);
    out->failed = out->failed || level.failed;
    ty_text_free(&level);
}

/* The "options" object as the list of KEY=VALUE that levels take. */
typedef struct overrides {
    char texts[TY_MAX_OPTIONS][TY_NAME_SIZE];
    const char *list[TY_MAX_OPTIONS + 1];
} overrides;

static bool read_options(const ty_game *game, const ty_json *options, overrides *out,
                         ty_error *error) {
    if (options && (options->type != TY_JSON_OBJECT || options->count > TY_MAX_OPTIONS))
        return ty_reject(error, 0, "\"options\" must be an object with the game's options");
    int count = 0;
    TY_JSON_EACH (option, options) {
        if (ty_option_find(game, option->key) < 0)
            return ty_reject(error, 0, "%s has no option \"%.*s\"", game->name,
                             TY_SPAN(ty_span_of(option->key)));
        if (option->type != TY_JSON_BOOL && !option->is_integer)
            return ty_reject(error, 0, "%s must be a whole number, true or false", option->key);
        snprintf(out->texts[count], sizeof out->texts[count], "%s=%.*s", option->key,
                 TY_SPAN(option->source));
        out->list[count] = out->texts[count];
        count++;
    }
    out->list[count] = NULL;
    return true;
}

static bool read_number(const ty_json *object, const char *key, int high, int *value,
                        ty_error *error) {
    if (!ty_json_get(object, key) || ty_json_get_int(object, key, 0, high, value))
        return true;
    return ty_reject(error, 0, "\"%s\" must be a whole number from 0 to %d", key, high);
}

bool ty_setup_read(const ty_json *object, ty_room_setup *setup, ty_error *error) {
    *setup = (ty_room_setup){.bot_pause_ms = TY_USUAL_BOT_PAUSE_MS};
    const char *name = ty_json_get_string(object, "game");
    if (!name)
        return ty_reject(error, 0, "\"game\" must name the game to play");
    const ty_game *game = ty_find_game(name, error);
    if (!game)
        return false;
    if (!ty_rooms_can_host(game))
        return ty_reject(error, 0, "%s can't be played in a room; choose a team game", game->title);

    overrides options;
    if (!read_options(game, ty_json_get(object, "options"), &options, error) ||
        !read_number(object, "first_to", TY_LONGEST_SERIES, &setup->first_to, error) ||
        !read_number(object, "turn_seconds", TY_MAX_TURN_SECONDS, &setup->turn_seconds, error) ||
        !read_number(object, "bot_pause_ms", TY_MAX_BOT_PAUSE_MS, &setup->bot_pause_ms, error))
        return false;

    /* A name only ever means a shipped level: nothing that a client says reaches the disk. */
    const char *text = ty_json_get_string(object, "level_text");
    setup->level =
        text ? ty_level_parse(game, text, strlen(text), options.list, error)
             : ty_shipped_load(game, ty_json_get_string(object, "level"), options.list, error);
    return setup->level != NULL;
}
