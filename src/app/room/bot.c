#include "app/room/bot.h"

#include "tileyard/protocol.h"

/* In a game of turns a bot is told to answer within a second, and is given up on much later. */
enum { TURN_STEP_MS = 1000, PATIENCE_MS = 5000 };

/* Frees the message. */
static void send_to_bot(const ty_room_bot *bot, ty_text *message) {
    const ty_requester *requester = &bot->client->requester;
    requester->tell(requester->context, (ty_request){TY_REQUEST_SEND, bot->outside_id, "",
                                                     ty_span_of(ty_text_string(message))});
    ty_text_free(message);
}

void ty_room_bot_init(ty_room_bot *bot, ty_room_client *client, uint64_t seed) {
    *bot = (ty_room_bot){.client = client, .rng = ty_rng_seeded(seed)};
}

static void stop(ty_room_bot *bot) {
    const ty_requester *requester = &bot->client->requester;
    if (bot->outside_id)
        requester->tell(requester->context, (ty_request){TY_REQUEST_HANG_UP, bot->outside_id, ""});
    ty_bot_free(bot->built_in);
    bot->built_in = NULL;
    bot->outside_id = 0;
    bot->seats = 0;
    bot->ready = bot->waiting = false;
}

void ty_room_bot_free(ty_room_bot *bot) {
    stop(bot);
    ty_text_free(&bot->name);
    ty_text_free(&bot->problem);
}

void ty_room_bot_choose(ty_room_bot *bot, const char *name) {
    stop(bot);
    ty_text_clear(&bot->name);
    ty_text_add(&bot->name, name ? name : "");
    bot->client->is_bot = name != NULL;
    if (bot->client->status == TY_CLIENT_INSIDE)
        ty_room_client_send_profile(bot->client);
}

static void start(ty_room_bot *bot, ty_seats seats) {
    const ty_room_state *state = &bot->client->state;
    const uint64_t seed = ty_rng_next(&bot->rng);
    const ty_strategy *strategy =
        ty_strategy_find(state->level->game, ty_text_string(&bot->name), NULL);
    bot->match = state->match;
    bot->seats = seats;
    bot->asked_step = -1;
    bot->has_map = false;
    if (strategy) {
        bot->built_in = ty_bot_new(state->level, strategy, seed);
        bot->ready = bot->built_in != NULL;
        return;
    }
    /* Half of a tick is left for the network. */
    const int tick_ms = ty_room_tick_ms(state->level);
    ty_text message = {0};
    ty_protocol_start(state->level, seats, tick_ms ? (tick_ms + 1) / 2 : TURN_STEP_MS,
                      ty_protocol_bot_seed(seed, ty_first_seat(seats)), &message);
    const ty_requester *requester = &bot->client->requester;
    bot->outside_id = requester->ask(
        requester->context, (ty_request){TY_REQUEST_START_BOT, .name = ty_text_string(&bot->name),
                                         .data = ty_span_of(ty_text_string(&message))});
    ty_text_free(&message);
}

static void ask(ty_room_bot *bot, double now_ms) {
    const ty_room_state *state = &bot->client->state;
    bot->asked_step = state->current->step;
    bot->asked_ms = now_ms;
    bot->waiting = true;
    if (bot->built_in) {
        ty_bot_ask(bot->built_in, state->current, bot->seats);
        return;
    }
    ty_text message = {0};
    ty_protocol_step(state->level, state->current, bot->seats, bot->wants_map || !bot->has_map,
                     &message);
    send_to_bot(bot, &message);
    bot->has_map = true;
}

/* Without a reply, the seats wait. */
static void answer(ty_room_bot *bot, const ty_reply *reply) {
    const ty_room_state *state = &bot->client->state;
    ty_turn orders = {0};
    bot->waiting = false;
    if (bot->asked_step != state->current->step)
        return;
    ty_protocol_orders(state->level, state->current, bot->seats & ty_room_state_to_act(state),
                       reply, &orders);
    ty_room_client_order(bot->client, &orders, true);
}

static void think(ty_room_bot *bot) {
    const ty_room_state *state = &bot->client->state;
    if (bot->asked_step != state->current->step) {
        bot->waiting = false;
    } else if (ty_bot_work(bot->built_in)) {
        ty_reply reply = {.answered = bot->seats & ty_acting(state->level, state->current)};
        for (int seat = 0; seat < TY_MAX_SEATS; seat++)
            if (ty_has_seat(reply.answered, seat))
                reply.actions[seat] = ty_bot_answer(bot->built_in, seat);
        answer(bot, &reply);
    }
}

static ty_room_bot_news complain(ty_room_bot *bot, ty_room_bot_news news, ty_span problem) {
    ty_text_clear(&bot->problem);
    if (problem.length > 0)
        ty_text_add_bytes(&bot->problem, problem.data, problem.length);
    if (news == TY_ROOM_BOT_GONE)
        ty_room_bot_choose(bot, NULL);
    return news;
}

static void say_goodbye(ty_room_bot *bot) {
    const ty_room_state *state = &bot->client->state;
    ty_text message = {0};
    if (bot->outside_id && bot->ready) {
        ty_protocol_end(state->level, state->current, state->result,
                        bot->wants_map || !bot->has_map, &message);
        send_to_bot(bot, &message);
    }
    stop(bot);
}

ty_room_bot_news ty_room_bot_input(ty_room_bot *bot, const ty_input *input, unsigned news) {
    const ty_room_state *state = &bot->client->state;
    if ((news & TY_CLIENT_LEVEL) || (bot->seats && bot->match != state->match))
        stop(bot);
    /* An answer may have been lost with the connection. */
    if ((news & TY_CLIENT_STATUS) && !bot->waiting)
        bot->asked_step = -1;
    /* The last step comes just after the room says that the game is over. */
    if ((news & TY_CLIENT_STEP) && state->phase == TY_ROOM_OVER)
        say_goodbye(bot);
    if (!bot->outside_id || input->id != bot->outside_id)
        return TY_ROOM_BOT_QUIET;
    const bool is_answer = input->kind == TY_INPUT_ANSWER;
    if (input->kind == TY_INPUT_ENDED || (is_answer && input->status != TY_ANSWER_OK))
        return complain(bot, TY_ROOM_BOT_GONE, input->data);
    if (!is_answer && !(input->kind == TY_INPUT_MESSAGE && bot->waiting))
        return TY_ROOM_BOT_QUIET;

    ty_reply reply;
    ty_protocol_read(state->level, is_answer ? NULL : state->current, bot->seats, input->data,
                     &reply, NULL);
    if (is_answer) {
        bot->ready = true;
        bot->wants_map = reply.kind != TY_REPLY_READY || reply.wants_map;
    } else if (reply.kind == TY_REPLY_STALE) {
        bot->waiting = bot->asked_step == state->current->step;
        return complain(bot, TY_ROOM_BOT_FAULT, ty_span_of("its answer came too late"));
    } else if (reply.kind >= TY_REPLY_ACTIONS) {
        answer(bot, &reply);
        if (reply.kind != TY_REPLY_ACTIONS)
            return complain(bot, TY_ROOM_BOT_FAULT, ty_span_of(reply.reason));
    }
    return TY_ROOM_BOT_QUIET;
}

/* A slow bot gets one question at a time, so that it never falls further and further behind. */
static bool has_a_question(const ty_room_bot *bot) {
    const ty_room_state *state = &bot->client->state;
    return bot->ready && !bot->waiting && bot->client->status == TY_CLIENT_INSIDE &&
           ty_room_state_to_act(state) && bot->asked_step != state->current->step;
}

ty_room_bot_news ty_room_bot_advance(ty_room_bot *bot, double now_ms) {
    const ty_room_client *client = bot->client;
    const ty_room_state *state = &client->state;
    const bool in_a_game =
        bot->name.length > 0 && client->status >= TY_CLIENT_INSIDE && state->has_step;
    const ty_seats seats = in_a_game ? ty_room_state_seats_of(state, state->you) : 0;
    if (seats != bot->seats) {
        stop(bot);
        if (seats && state->phase == TY_ROOM_PLAYING)
            start(bot, seats);
    }

    ty_room_bot_news news = TY_ROOM_BOT_QUIET;
    if (bot->waiting && bot->built_in) {
        think(bot);
    } else if (bot->waiting && now_ms >= bot->asked_ms + PATIENCE_MS) {
        answer(bot, NULL);
        news = complain(bot, TY_ROOM_BOT_FAULT, ty_span_of("it gave no answer in five seconds"));
    }
    if (has_a_question(bot))
        ask(bot, now_ms);
    return news;
}

double ty_room_bot_wake_time(const ty_room_bot *bot) {
    if (!bot->waiting)
        return -1;
    return bot->asked_ms + (bot->built_in ? 0 : PATIENCE_MS);
}
