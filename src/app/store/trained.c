/* data:bots/GAME.weights */
#include "app/store/trained.h"

#include <stdio.h>

#include "app/store/state.h"
#include "app/words.h"
#include "tileyard/policy.h"
#include "tileyard/registry.h"

static ty_short_text file_of(const ty_game *game) {
    ty_short_text name;
    snprintf(name.text, sizeof name.text, "data:bots/%s.weights", game->name);
    return name;
}

static void remember(ty_app *app, int game, ty_span weights) {
    ty_text_clear(&app->store->trained[game]);
    ty_text_add_bytes(&app->store->trained[game], weights.data, weights.length);
}

static void on_read(void *app, int game, const ty_input *answer) {
    if (answer->status == TY_ANSWER_OK)
        remember(app, game, answer->data);
}

static void on_written(void *app, int tag, const ty_input *answer) {
    (void)tag;
    ty_store_note_write(app, answer);
}

void ty_trained_start(ty_app *app) {
    for (int i = 0; i < TY_MOST_GAMES && ty_game_at(i); i++) {
        const ty_short_text file = file_of(ty_game_at(i));
        if (ty_game_at(i)->features)
            ty_app_ask(app, (ty_request){TY_REQUEST_READ, .name = file.text}, on_read, app, i);
    }
}

const ty_game *ty_trained_keep(ty_app *app, ty_span weights, ty_error *error) {
    ty_network *network = ty_network_read(weights.data, weights.length, error);
    const ty_game *game = network ? ty_find_game(network->game, error) : NULL;
    ty_network_free(network);
    ty_policy *policy = game ? ty_policy_read(game, weights.data, weights.length, error) : NULL;
    if (!policy)
        return NULL;
    ty_policy_free(policy);
    remember(app, ty_game_index(game), weights);
    const ty_short_text file = file_of(game);
    ty_app_ask(app, (ty_request){TY_REQUEST_WRITE, .name = file.text, .data = weights}, on_written,
               app, 0);
    return game;
}

const ty_text *ty_trained_weights(const ty_app *app, const ty_game *game) {
    return &app->store->trained[ty_game_index(game)];
}
