/* A bot on libtileyard, for any game. It rebuilds the state from each observation, which is where a
 * search of your own would start, and then only asks a built-in bot. The report flags it for that.
 */
#include <stdio.h>
#include <stdlib.h>

#include <tileyard/tileyard.h>

static char start_line[1 << 16], line[1 << 22];

static void answer(const ty_level *level, const ty_state *state, ty_bot *adviser,
                   const ty_json *legal) {
    ty_seats seats = 0;
    TY_JSON_EACH (seat, legal) {
        seats |= ty_seat_bit(ty_level_find_seat(level, ty_span_of(seat->key)));
    }
    ty_turn turn = {0};
    ty_bot_decide(adviser, state, seats, &turn);

    ty_text out = {0}, action = {0};
    ty_text_printf(&out, "{\"step\":%d,\"actions\":{", (int)state->step);
    for (int i = 0; i < turn.count; i++) {
        ty_text_clear(&action);
        ty_action_format(level, turn.orders[i].action, &action);
        ty_json_string(&out, level->seats[turn.orders[i].seat].name, ty_text_string(&action));
    }
    printf("%s}}\n", ty_text_string(&out));
    fflush(stdout);
    ty_text_free(&out);
    ty_text_free(&action);
}

static void play(const ty_game *game, const ty_json *start) {
    const uint64_t seed = (uint64_t)ty_json_get(start, "bot_seed")->integer;
    ty_level *level = NULL;
    ty_state *state = NULL;
    ty_bot *adviser = NULL;
    while (fgets(line, sizeof line, stdin)) {
        ty_json *seen = ty_json_parse(line, strlen(line), NULL);
        if (!level && (level = ty_level_recall(game, ty_json_get(start, "options"), seen, NULL))) {
            state = malloc(level->state_size);
            adviser = ty_bot_new(level, ty_strategy_find(game, "rookie", NULL), seed);
        }
        const ty_json *legal = ty_json_get(seen, "legal");
        if (state && ty_json_first(legal) && ty_state_recall(level, state, seen, seed, NULL))
            answer(level, state, adviser, legal);
        ty_json_free(seen);
    }
    ty_bot_free(adviser);
    free(state);
    ty_level_free(level);
}

int main(void) {
    if (!fgets(start_line, sizeof start_line, stdin))
        return EXIT_FAILURE;
    ty_json *start = ty_json_parse(start_line, strlen(start_line), NULL);
    puts("{\"type\":\"ready\"}");
    fflush(stdout);
    play(ty_find_game(ty_json_get_string(start, "game"), NULL), start);
    ty_json_free(start);
    return EXIT_SUCCESS;
}
