#include "cli/commands/bot_run.h"

#include "system/files.h"

enum { LARGEST_MESSAGE = 16 << 20 };

typedef struct weights_bot {
    const char *path;
    ty_text weights, start_line, out;
    ty_json *start;
    const ty_game *game;
    ty_policy *policy;
    uint64_t seed;
    ty_level *level; /* from the first observation */
    ty_state *state;
    ty_bot *bot;
} weights_bot;

static bool get_ready(weights_bot *self, ty_span line, ty_error *error) {
    ty_text_add_bytes(&self->start_line, line.data, line.length);
    self->start = ty_json_parse(ty_text_string(&self->start_line), self->start_line.length, NULL);
    const char *game = ty_json_get_string(self->start, "game");
    const ty_json *seed = ty_json_get(self->start, "bot_seed");
    if (!game || !seed)
        return ty_reject(error, 0,
                         "this expects a referee's start message; to see the weights play, name "
                         "them in \"tileyard match\"");
    self->seed = (uint64_t)seed->integer;
    if (!(self->game = ty_find_game(game, error)))
        return false;
    self->policy = ty_policy_read(self->game, self->weights.data, self->weights.length, error);
    ty_text_add(&self->out, "{\"type\":\"ready\",\"map\":false}\n");
    return self->policy || ty_error_in_file(error, self->path);
}

static bool learn_level(weights_bot *self, const ty_json *message, ty_error *error) {
    self->level = ty_level_recall(self->game, ty_json_get(self->start, "options"), message, error);
    if (!self->level)
        return false;
    self->state = malloc(self->level->state_size);
    self->bot = ty_bot_new(self->level, &self->policy->strategy, self->seed);
    return (self->state && self->bot) || ty_out_of_memory(error);
}

static void write_answer(weights_bot *self, const ty_json *legal) {
    const ty_level *level = self->level;
    ty_seats seats = 0;
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_json_get(legal, level->seats[seat].name))
            seats |= ty_seat_bit(seat);
    ty_turn turn = {0};
    ty_bot_decide(self->bot, self->state, seats, &turn);

    ty_text action = {0};
    ty_text_printf(&self->out, "{\"step\":%d,\"actions\":{", (int)self->state->step);
    for (int i = 0; i < turn.count; i++) {
        ty_text_clear(&action);
        ty_action_format(level, turn.orders[i].action, &action);
        ty_json_string(&self->out, level->seats[turn.orders[i].seat].name, ty_text_string(&action));
    }
    ty_text_add(&self->out, "}}\n");
    ty_text_free(&action);
}

static bool answer(weights_bot *self, ty_span line, ty_error *error) {
    ty_json *message = ty_json_parse(line.data, line.length, error);
    const ty_json *legal = ty_json_get(message, "legal");
    bool ok = message != NULL;
    if (ty_json_first(legal)) {
        ok = (self->level || learn_level(self, message, error)) &&
             ty_state_recall(self->level, self->state, message, self->seed, error);
        if (ok)
            write_answer(self, legal);
    }
    ty_json_free(message);
    return ok;
}

static bool answer_every_line(weights_bot *self, ty_reader *input, ty_error *error) {
    ty_text unread = {0};
    bool ok = true;
    while (ok && !input->ended) {
        ok = ty_reader_more(input, &unread, error) &&
             (unread.length < LARGEST_MESSAGE ||
              ty_reject(error, 0, "that is no referee's message"));
        for (const char *end; ok && (end = strchr(ty_text_string(&unread), '\n'));) {
            const ty_span line = {unread.data, (size_t)(end - unread.data)};
            ok = (self->policy ? answer : get_ready)(self, line, error) &&
                 ty_cli_print(&self->out, error);
            memmove(unread.data, end + 1, unread.length - line.length);
            ty_text_truncate(&unread, unread.length - line.length - 1);
        }
    }
    ty_text_free(&unread);
    return ok;
}

bool ty_cli_run_weights(const char *path, ty_error *error) {
    weights_bot self = {.path = path};
    ty_reader input = {0};
    const bool ok = ty_file_read(path, TY_LARGEST_WEIGHTS_FILE, &self.weights, error) &&
                    ty_reader_open(&input, "-", error) && answer_every_line(&self, &input, error);
    ty_reader_close(&input);
    ty_bot_free(self.bot);
    free(self.state);
    ty_level_free(self.level);
    ty_policy_free(self.policy);
    ty_json_free(self.start);
    ty_text_free(&self.weights);
    ty_text_free(&self.start_line);
    ty_text_free(&self.out);
    return ok;
}
