/* Starting the app, and taking its requests and frames to the page. */
#include <string.h>

#include "platform/page_words.h"
#include "platform/seating.h"
#include "platform/web/bridge.h"
#include "tileyard/bot.h"
#include "tileyard/registry.h"

enum { MOST_WISHES = 32 };

static float measure(void *context, const char *text, float size, bool bold) {
    (void)context;
    return ty_page_measure(text, size, bold);
}

/* An array's strings as a NULL-ended list with room for MOST_WISHES. */
static void list_strings(const ty_json *array, const char **list) {
    int count = 0;
    TY_JSON_EACH (item, array) {
        if (item->text && count < MOST_WISHES - 1)
            list[count++] = item->text;
    }
    list[count] = NULL;
}

static bool read_seed(const ty_json *options, const char *key, uint64_t *seed, ty_error *error) {
    const char *digits = ty_json_get_string(options, key);
    return !digits || ty_span_to_unsigned(ty_span_of(digits), seed) ||
           ty_reject(error, 0, "a seed is a whole number, not \"%s\"", digits);
}

/* The page has no outside bots but its own. */
static bool check_players(const ty_app_config *config, ty_error *error) {
    for (int seat = 0; seat < TY_MAX_SEATS; seat++) {
        const char *player = config->players[seat];
        if (player && strcmp(player, "human") != 0 && strcmp(player, "page") != 0 &&
            !ty_strategy_find(config->game, player, error))
            return false;
    }
    return true;
}

static ty_app *start_game(ty_app_config config, const ty_json *options, ty_error *error) {
    const char *overrides[MOST_WISHES], *wishes[MOST_WISHES];
    list_strings(ty_json_get(options, "set"), overrides);
    list_strings(ty_json_get(options, "seats"), wishes);
    config.mode = TY_START_PLAY;
    config.overrides = overrides;
    config.seed = ty_seed_for(config.entropy, "first game", 0) >> 32;
    config.game = ty_find_game(ty_json_get_string(options, "game"), error);
    if (!config.game || !read_seed(options, "seed", &config.seed, error))
        return NULL;
    config.level_name = ty_json_get_string(options, "level");
    config.default_level = !config.level_name;
    ty_shipped_level usual;
    if (!config.level_name && ty_shipped_at(config.game, 0, &usual))
        config.level_name = usual.name;
    ty_level *level = ty_shipped_load(config.game, config.level_name, overrides, error);
    ty_app *app = NULL;
    if (level && ty_seat_players(level, wishes, config.players, error) &&
        check_players(&config, error)) {
        ty_text text = {0};
        ty_level_write(level, false, &text);
        config.text = ty_span_of(ty_text_string(&text));
        app = ty_app_new(&config, error);
        ty_text_free(&text);
    }
    ty_level_free(level);
    return app;
}

ty_app *ty_web_start(const char *options) {
    ty_error error = {0};
    ty_json *json = ty_json_parse(options, strlen(options), &error);
    ty_app_config config = {.url = ty_json_get_string(json, "room"),
                            .touch = ty_json_is_true(json, "touch"),
                            .reports_key_up = true,
                            .in_browser = true,
                            .can_connect = true,
                            .can_run_bots = true,
                            .date_ms = ty_page_date_ms,
                            .describe_date = ty_page_describe_date,
                            .measure = measure};
    config.mode = config.url ? TY_START_JOIN : TY_START_MENU;
    ty_app *app = NULL;
    if (json && read_seed(json, "entropy", &config.entropy, &error))
        app = ty_json_get_string(json, "game") ? start_game(config, json, &error)
                                               : ty_app_new(&config, &error);
    if (!app)
        ty_page_reply(error.message, strlen(error.message));
    ty_json_free(json);
    return app;
}

void ty_web_stop(ty_app *app) { ty_app_free(app); }
void ty_web_advance(ty_app *app, double now_ms) { ty_app_advance(app, now_ms); }
double ty_web_wake_time(const ty_app *app) { return ty_app_wake_time(app); }
bool ty_web_needs_drawing(const ty_app *app) { return ty_app_needs_drawing(app); }

void ty_web_input(ty_app *app, const char *input, const char *data, size_t length, double now_ms) {
    ty_json *json = ty_json_parse(input, strlen(input), NULL);
    ty_input read;
    if (ty_page_input(json, (ty_span){data, length}, &read))
        ty_app_input(app, &read, now_ms);
    ty_json_free(json);
}

bool ty_web_next_request(ty_app *app) {
    ty_request request;
    if (!ty_app_next_request(app, &request))
        return false;
    ty_page_request(ty_page_request_name(request.kind), request.id,
                    request.name ? request.name : "", request.data.data, request.data.length,
                    request.value, request.amount);
    return true;
}

static void hand_over_shape(const ty_scene *scene, const ty_shape *shape) {
    switch (shape->kind) {
    case TY_SHAPE_RECT:
        ty_page_rect(&shape->box, shape->colour, shape->radius, shape->stroke);
        break;
    case TY_SHAPE_LINE:
        ty_page_line(&shape->box, shape->colour, shape->stroke);
        break;
    case TY_SHAPE_SPRITE:
        ty_page_sprite(&shape->box, shape->colour, shape->sprite, shape->angle, shape->flip);
        break;
    case TY_SHAPE_TEXT:
        ty_page_text(&shape->box, shape->colour, ty_scene_string(scene, shape->text), shape->size,
                     shape->bold, ty_page_align_name(shape->align));
        break;
    case TY_SHAPE_CLIP:
        ty_page_clip(&shape->box);
        break;
    }
}

int ty_web_draw(ty_app *app, float width, float height, double now_ms) {
    const ty_scene *scene = ty_app_draw(app, width, height, now_ms);
    ty_page_rect(&(ty_box){0, 0, width, height}, ty_theme_for(false)->backdrop, 0, 0);
    for (int i = 0; i < scene->shape_count; i++)
        hand_over_shape(scene, &scene->shapes[i]);
    for (int i = 0; i < scene->region_count; i++) {
        const ty_region *region = &scene->regions[i];
        ty_page_region(&region->box, region->id, ty_page_role_name(region->role),
                       ty_scene_string(scene, region->label), region->disabled, region->selected);
    }
    return ty_app_focus(app);
}
