#include "cli/commands/join_bot.h"

#include <stdio.h>

#include "app/room/bot.h"
#include "cli/cli.h"
#include "platform/native/links.h"
#include "platform/native/storage.h"
#include "system/clock.h"
#include "system/files.h"

#ifdef TY_HAVE_RUNNER
#include "runner/bot_process.h"
#endif

/* It looks for news this often: quickly in a game, where the first order to arrive wins. */
enum { PLAYING_POLL_MS = 1, WAITING_POLL_MS = 20, FAULTS_SHOWN = 10 };

/* A request that waits until the links are no longer being polled. */
typedef struct queued_request {
    struct queued_request *next;
    ty_request request;
    ty_text name, data;
} queued_request;

typedef struct bot_member {
    const ty_bot_entry *entry;
    ty_room_client client;
    ty_room_bot bot;
    ty_links links;
    queued_request *queued_requests;
    int last_id;
    bool asked_for_seats;
    ty_seats seats;
    int started_match, games_played, faults;
    bool done;
    ty_error *error;
} bot_member;

bool ty_join_prepare_bot(const char *bot, const ty_game *game, ty_error *error) {
    for (int i = 0; ty_game_at(i); i++)
        if (ty_strategy_find(ty_game_at(i), bot, NULL))
            return true;
#ifdef TY_HAVE_RUNNER
    return ty_bot_process_prepare(bot, game ? game->name : NULL, error);
#else
    (void)game;
    return ty_fail(error, "this build can only seat built-in bots");
#endif
}

static void tell(void *context, ty_request request) {
    bot_member *self = context;
    queued_request **end = &self->queued_requests;
    while (*end)
        end = &(*end)->next;
    *end = calloc(1, sizeof **end);
    if (!*end) {
        ty_out_of_memory(self->error);
        return;
    }
    (*end)->request = request;
    ty_text_add(&(*end)->name, request.name);
    if (request.data.length > 0)
        ty_text_add_bytes(&(*end)->data, request.data.data, request.data.length);
}

static int ask(void *context, ty_request request) {
    request.id = ++((bot_member *)context)->last_id;
    tell(context, request);
    return request.id;
}

static ty_seats wanted_seats(const bot_member *self) {
    const ty_room_state *state = &self->client.state;
    const ty_level *level = state->level;
    const ty_seats yours = ty_room_state_seats_of(state, state->you);
    const int fairest = ty_room_state_fairest_seat(state);
    ty_seats seats = 0;
    for (const char *const *name = self->entry->seats; *name; name++) {
        const int seat = ty_level_find_seat(level, ty_span_of(*name));
        const int team =
            ty_span_find(ty_span_of(*name),
                         (const char *const[]){level->game->teams[0], level->game->teams[1], NULL});
        if (seat < 0 && team < 0)
            return ty_reject(self->error, 0,
                             "this room has no seat \"%.*s\"; use one like %s, or a team like %s",
                             TY_SPAN(ty_span_of(*name)), level->seats[0].name,
                             level->game->teams[1]);
        seats |= seat >= 0 ? ty_seat_bit(seat)
                           : ty_level_team_seats(level, team) &
                                 (yours | ty_room_state_seats_of(state, 0));
    }
    if (!self->entry->seats[0])
        seats = yours || fairest < 0 ? yours : ty_seat_bit(fairest);
    if (!seats)
        ty_fail(self->error, "no seat is free; ask the room's host to free one");
    return seats;
}

static void follow_seats(bot_member *self) {
    const ty_room_state *state = &self->client.state;
    const ty_seats seats = ty_room_state_seats_of(state, state->you);
    if (!self->asked_for_seats) {
        if (!ty_join_prepare_bot(self->entry->bot, state->level->game, self->error))
            return;

        const ty_seats wanted = wanted_seats(self);
        self->asked_for_seats = true;
        if (wanted && wanted != seats)
            ty_room_client_sit(&self->client, wanted);
    }
    if (seats == self->seats)
        return;
    self->seats = seats;
    if (!seats) {
        ty_fail(self->error, "the room's host has freed the bot's seat");
        return;
    }
    fputs("Seated as", stderr);
    for (int seat = 0; seat < state->level->seat_count; seat++)
        if (ty_has_seat(seats, seat))
            fprintf(stderr, " %s", state->level->seats[seat].name);
    fprintf(stderr, " in %s.%s Ctrl-C leaves.\n", state->level->game->title,
            state->phase == TY_ROOM_PLAYING ? "" : " Waiting for the host to start.");
}

static void follow_game(bot_member *self) {
    const ty_room_state *state = &self->client.state;
    if (state->phase == TY_ROOM_PLAYING && self->started_match != state->match) {
        self->started_match = state->match;
        self->faults = 0;
        fprintf(stderr, "Game %d is on.\n", state->match);
    } else if (state->phase == TY_ROOM_OVER && self->started_match == state->match) {
        ty_text line = {0};
        ty_text_printf(&line, "Game %d, step %d. ", state->match, state->current->step);
        ty_room_state_write_result(state, &line);
        ty_text_add_char(&line, '\n');
        ty_cli_print(&line, self->error);
        ty_text_free(&line);
        self->started_match = 0;
        self->done = ++self->games_played == self->entry->games;
    }
}

/* Two bots that arrive together may both go for the same free seat; the loser tries again. */
static void follow_refusal(bot_member *self) {
    const char *code = self->client.code, *words = ty_text_string(&self->client.notice);
    if (strcmp(code, "taken") == 0 && !self->entry->seats[0])
        self->asked_for_seats = false;
    else if (strcmp(code, "taken") == 0)
        ty_fail(self->error, "%s; choose another seat", words);
    else if (strcmp(code, "invalid") == 0)
        ty_reject(self->error, 0, "%s", words);
    else if (strcmp(code, "late") == 0 && self->faults++ < FAULTS_SHOWN)
        fputs("An order reached the server after its tick.\n", stderr);
}

static void follow_bot(bot_member *self, ty_room_bot_news news) {
    const char *problem = ty_text_string(&self->bot.problem);
    /* A message is one line, and the problem may end with several of the bot's own. */
    for (char *end = self->bot.problem.data; end && (end = strchr(end, '\n')) != NULL;)
        *end = ' ';
    if (news == TY_ROOM_BOT_GONE)
        ty_fail(self->error, "the bot stopped: %s", problem);
    if (news != TY_ROOM_BOT_FAULT || self->faults++ >= FAULTS_SHOWN)
        return;

    fprintf(stderr, "Step %d: the bot's fault: %s%s\n", self->bot.asked_step,
            ty_printable_of(problem).text,
            self->faults == FAULTS_SHOWN ? " (no more are shown for this game)" : "");
}

static void on_input(void *context, const ty_input *input) {
    bot_member *self = context;
    ty_room_client *client = &self->client;
    const ty_room_client_status before = client->status;
    const unsigned news = ty_room_client_input(client, input, ty_now_ms());
    follow_bot(self, ty_room_bot_input(&self->bot, input, news, ty_now_ms()));
    if (before == TY_CLIENT_STARTING)
        ty_room_client_join(client, &self->entry->link);
    else if ((news & TY_CLIENT_STATUS) && client->status == TY_CLIENT_OUTSIDE)
        ty_fail(self->error, "%s", ty_text_string(&client->notice));
    else if (before != client->status && client->status == TY_CLIENT_RETURNING)
        fputs("Connection lost. Reconnecting...\n", stderr);

    if (news & TY_CLIENT_LEVEL) {
        self->asked_for_seats = false;
        self->seats = 0;
    }
    if (news & TY_CLIENT_NOTICE)
        follow_refusal(self);
    if (client->state.has_room && (news & (TY_CLIENT_ROOM | TY_CLIENT_NOTICE)))
        follow_seats(self);
    if (news & TY_CLIENT_STEP)
        follow_game(self);
}

static void run_queued_requests(bot_member *self) {
    while (self->queued_requests) {
        queued_request *next = self->queued_requests;
        self->queued_requests = next->next;
        ty_request request = next->request;
        request.name = ty_text_string(&next->name);
        request.data = (ty_span){ty_text_string(&next->data), next->data.length};
        if (request.kind == TY_REQUEST_READ || request.kind == TY_REQUEST_WRITE ||
            request.kind == TY_REQUEST_APPEND) {
            ty_text reply = {0};
            const ty_answer_status status = ty_storage_perform(&request, &reply);
            if (request.id)
                on_input(self, &(ty_input){TY_INPUT_ANSWER, .id = request.id, .status = status,
                                           .data = ty_span_of(ty_text_string(&reply))});
            ty_text_free(&reply);
        } else {
            ty_links_perform(&self->links, &request);
        }
        ty_text_free(&next->name);
        ty_text_free(&next->data);
        free(next);
    }
}

static void play(bot_member *self) {
    while (!self->done && self->error->kind == TY_OK && !ty_interrupted()) {
        ty_links_poll(&self->links);
        ty_room_client_advance(&self->client, ty_now_ms());
        follow_bot(self, ty_room_bot_advance(&self->bot, ty_now_ms()));
        run_queued_requests(self);
        const double wake_ms = ty_room_bot_wake_time(&self->bot);
        if (!self->links.bot_spoke && (wake_ms < 0 || wake_ms > ty_now_ms()))
            ty_sleep_ms(self->client.state.phase == TY_ROOM_PLAYING ? PLAYING_POLL_MS
                                                                    : WAITING_POLL_MS);
    }
}

bool ty_join_with_bot(const ty_bot_entry *entry, ty_error *error) {
    bot_member *self = calloc(1, sizeof *self);
    if (!self)
        return ty_out_of_memory(error);
    *error = (ty_error){0};
    self->entry = entry;
    self->error = error;
    self->links = (ty_links){.listener = on_input, .context = self};
    /* Not the file that people's tokens are in, so that a bot never takes its owner's place. */
    ty_room_client_init(&self->client, (ty_requester){self, ask, tell}, "state:room-bots.txt");
    ty_span_copy(ty_span_of(entry->name ? entry->name : ty_path_name(entry->bot)),
                 self->client.name, sizeof self->client.name);
    ty_room_bot_init(&self->bot, &self->client, ty_fresh_seed());
    ty_room_bot_choose(&self->bot, entry->bot);

    ty_catch_interrupts();
    play(self);

    ty_room_bot_free(&self->bot);
    ty_room_client_leave(&self->client);
    run_queued_requests(self);
    ty_room_client_free(&self->client);
    ty_links_close(&self->links);
    free(self);
    return error->kind == TY_OK;
}
