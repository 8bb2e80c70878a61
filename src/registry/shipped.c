/* The files of levels/, which are built in. GAME/order.txt lists a game's levels. */
#include "tileyard/registry.h"

#include <stdio.h>

#include "base/embedded.h"

extern const ty_embedded ty_level_files[];

enum { MOST_ADVISED = 64 };

static const ty_embedded *find_file(const ty_game *game, const char *name, const char *ending) {
    char path[2 * TY_NAME_SIZE];
    snprintf(path, sizeof path, "%s/%s%s", game->name, name, ending);
    return ty_embedded_find(ty_level_files, path);
}

int ty_shipped_count(const ty_game *game) {
    int count = 0;
    for (ty_shipped_level shipped; ty_shipped_at(game, count, &shipped);)
        count++;
    return count;
}

bool ty_shipped_find(const ty_game *game, const char *name, ty_shipped_level *level) {
    char lower[sizeof level->name];
    if (!ty_span_copy(ty_span_of(name), lower, sizeof lower))
        return false;
    for (char *c = lower; *c; c++)
        *c = ty_lower(*c);
    const ty_embedded *file = find_file(game, lower, ".level");
    if (!file)
        return false;
    *level = (ty_shipped_level){.text = file->bytes, .length = file->length};
    return ty_span_copy(ty_span_of(lower), level->name, sizeof level->name);
}

bool ty_shipped_at(const ty_game *game, int index, ty_shipped_level *level) {
    const ty_embedded *order = find_file(game, "order", ".txt");
    if (!order || index < 0)
        return false;
    ty_span rest = {order->bytes, order->length}, word = ty_span_word(&rest);
    for (int i = 0; i < index; i++)
        word = ty_span_word(&rest);
    char name[sizeof level->name];
    return ty_span_copy(word, name, sizeof name) && ty_shipped_find(game, name, level);
}

static void reject_name(const ty_game *game, const char *name, ty_error *error) {
    ty_shipped_level levels[MOST_ADVISED];
    const char *names[MOST_ADVISED + 1] = {0};
    for (int i = 0; i < MOST_ADVISED && ty_shipped_at(game, i, &levels[i]); i++)
        names[i] = levels[i].name;
    ty_reject_unknown(error, 0, "level", ty_span_of(name), names);
}

ty_level *ty_shipped_load(const ty_game *game, const char *name, const char *const *overrides,
                          ty_error *error) {
    ty_shipped_level level;
    if (name ? ty_shipped_find(game, name, &level) : ty_shipped_at(game, 0, &level))
        return ty_level_parse(game, level.text, level.length, overrides, error);
    reject_name(game, name ? name : "", error);
    return NULL;
}
