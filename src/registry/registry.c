#include "tileyard/registry.h"

#include "tileyard/view.h"

#define GAME(name)                                                                                 \
    extern const ty_game ty_##name##_game;                                                         \
    extern const ty_view ty_##name##_view;
#include "registry/games.def"
#undef GAME

static const struct {
    const ty_game *game;
    const ty_view *view;
} entries[] = {
#define GAME(name) {&ty_##name##_game, &ty_##name##_view},
#include "registry/games.def"
#undef GAME
};

const char *ty_version(void) { return TY_VERSION; }

const ty_game *ty_game_at(int index) {
    return index >= 0 && index < TY_COUNT(entries) ? entries[index].game : NULL;
}

const ty_game *ty_find_game(const char *name, ty_error *error) {
    const char *names[TY_COUNT(entries) + 1] = {0};
    for (int i = 0; i < TY_COUNT(entries); i++)
        names[i] = entries[i].game->name;
    const int index = ty_span_find(ty_span_of(name), names);
    if (index < 0)
        ty_reject_unknown(error, 0, "game", ty_span_of(name), names);
    return ty_game_at(index);
}

const ty_view *ty_view_of(const ty_game *game) {
    for (int i = 0; i < TY_COUNT(entries); i++)
        if (entries[i].game == game)
            return entries[i].view;
    return NULL;
}
