/* What the page asks of the module besides running the app. */
#include <stdio.h>
#include <stdlib.h>

#include "platform/synth.h"
#include "platform/web/bridge.h"
#include "tileyard/bot.h"
#include "tileyard/registry.h"

void *ty_web_allocate(size_t size) { return malloc(size); }
void ty_web_release(void *memory) { free(memory); }

static void reply_and_free(ty_text *text) {
    ty_page_reply(ty_text_string(text), text->length);
    ty_text_free(text);
}

void ty_web_sprite(int sprite) {
    const ty_span svg = ty_sprite_svg(sprite);
    ty_page_reply(svg.data, svg.length);
}

void ty_web_sound(int sound) {
    int count = 0;
    float *samples = ty_synthesise((ty_sound)sound, &count);
    ty_page_reply(samples, (size_t)count * sizeof *samples);
    free(samples);
}

int ty_web_sample_rate(void) { return TY_SAMPLE_RATE; }
float ty_web_loudness(int volume) { return ty_loudness(volume); }

static void write_game(const ty_game *game, ty_text *out) {
    ty_json_open(out, NULL, '{');
    ty_json_string(out, "name", game->name);
    ty_json_string(out, "title", game->title);
    ty_json_open(out, "teams", '[');
    for (int team = 0; team < 2 && !ty_is_solo(game); team++)
        ty_json_string(out, NULL, game->teams[team]);
    ty_json_close(out, ']');
    ty_json_open(out, "bots", '[');
    for (int i = 0; ty_strategy_at(game, i); i++)
        ty_json_string(out, NULL, ty_strategy_at(game, i)->name);
    ty_json_close(out, ']');
    ty_json_close(out, '}');
}

void ty_web_games(void) {
    ty_text out = {0};
    ty_json_open(&out, NULL, '[');
    for (int i = 0; ty_game_at(i); i++)
        write_game(ty_game_at(i), &out);
    ty_json_close(&out, ']');
    reply_and_free(&out);
}

void ty_web_verify(const char *bytes, size_t length) {
    ty_error error = {0};
    ty_match *match = ty_replay_read(ty_find_game, bytes, length, NULL, &error);
    ty_text out = {0};
    ty_json_open(&out, NULL, '{');
    ty_json_int(&out, "code", match ? TY_OK : error.kind);
    if (match) {
        const ty_level *level = ty_match_level(match);
        char hash[sizeof "0123456789abcdef"];
        snprintf(hash, sizeof hash, "%016llx",
                 (unsigned long long)ty_state_hash(level, ty_match_state(match)));
        ty_json_int(&out, "steps", ty_match_length(match));
        ty_json_string(&out, "result", ty_result_name(level->game, ty_match_result(match)));
        ty_json_string(&out, "hash", hash);
    } else {
        ty_json_int(&out, "line", error.line);
        ty_json_string(&out, "error", error.message);
    }
    ty_json_close(&out, '}');
    reply_and_free(&out);
    ty_match_free(match);
}
