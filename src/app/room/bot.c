#include "app/room/bot.h"

/* In a game of turns a bot is told to answer within a second, and is given up on much later. */
enum { TURN_STEP_MS = 1000, PATIENCE_MS = 5000 };

static void send_message(ty_room_bot *bot) {
    const ty_requester *requester = &bot->client->requester;
    ty_text *message = &bot->talk.message;
    if (message->length > 0)
        requester->tell(
            requester->context,
            (ty_request){TY_REQUEST_SEND, bot->outside_id, "", {message->data, message->length}});
    ty_text_clear(message);
}

void ty_room_bot_init(ty_room_bot *bot, ty_room_client *client, uint64_t seed) {
    *bot = (ty_room_bot){.client = client, .rng = ty_rng_seeded(seed)};
}

static void stop(ty_room_bot *bot) {
    const ty_requester *requester = &bot->client->requester;
    if (bot->outside_id)
        requester->tell(requester->context, (ty_request){TY_REQUEST_HANG_UP, bot->outside_id, ""});
    ty_bot_free(bot->built_in);
    ty_policy_free(bot->policy);
    ty_conversation_free(&bot->talk);
    bot->built_in = NULL;
    bot->policy = NULL;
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
    bot->weights = NULL;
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
        bot->policy ? &bot->policy->strategy
                    : ty_strategy_find(state->level->game, ty_text_string(&bot->name), NULL);
    bot->match = state->match;
    bot->seats = seats;
    bot->asked_step = -1;
    if (strategy) {
        bot->built_in = ty_bot_new(state->level, strategy, seed);
        bot->ready = bot->built_in != NULL;
        return;
    }
    /* Half of a tick is left for the network. */
    const int tick_ms = ty_room_tick_ms(state->level);
    if (!ty_conversation_start(&bot->talk, state->level, seats,
                               tick_ms ? (tick_ms + 1) / 2 : TURN_STEP_MS,
                               ty_protocol_bot_seed(seed, ty_first_seat(seats))))
        return;
    const ty_requester *requester = &bot->client->requester;
    bot->outside_id = requester->ask(
        requester->context, (ty_request){TY_REQUEST_START_BOT, .name = ty_text_string(&bot->name),
                                         .data = ty_span_of(ty_text_string(&bot->talk.message))});
    ty_text_clear(&bot->talk.message);
}

static void ask(ty_room_bot *bot, double now_ms) {
    const ty_state *state = bot->client->state.current;
    bot->asked_step = state->step;
    bot->waiting = true;
    if (bot->built_in) {
        ty_bot_ask(bot->built_in, state, bot->seats);
    } else {
        ty_conversation_ask(&bot->talk, state, NULL, now_ms);
        send_message(bot);
    }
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
    ty_text_add_bytes(&bot->problem, problem.data, problem.length);
    if (news == TY_ROOM_BOT_GONE)
        ty_room_bot_choose(bot, NULL);
    return news;
}

static ty_room_bot_news act_on(ty_room_bot *bot, ty_heard heard) {
    const ty_reply *reply = &bot->talk.reply;
    send_message(bot);
    bot->ready |= heard == TY_HEARD_READY;
    if (heard != TY_HEARD_ANSWER && heard != TY_HEARD_SILENCE)
        return TY_ROOM_BOT_QUIET;
    if (!bot->ready)
        return complain(bot, TY_ROOM_BOT_GONE, ty_span_of("it never became ready"));
    const char *fault = heard == TY_HEARD_SILENCE ? "it gave no answer in five seconds"
                        : bot->asked_step != bot->client->state.current->step
                            ? "its answer came too late"
                            : reply->reason;
    answer(bot, heard == TY_HEARD_ANSWER ? reply : NULL);
    return fault[0] ? complain(bot, TY_ROOM_BOT_FAULT, ty_span_of(fault)) : TY_ROOM_BOT_QUIET;
}

static void say_goodbye(ty_room_bot *bot) {
    const ty_room_state *state = &bot->client->state;
    if (bot->outside_id) {
        ty_conversation_end(&bot->talk, state->current, state->result);
        send_message(bot);
    }
    stop(bot);
}

ty_room_bot_news ty_room_bot_input(ty_room_bot *bot, const ty_input *input, unsigned news,
                                   double now_ms) {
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
    if (input->kind == TY_INPUT_ENDED || input->status != TY_ANSWER_OK)
        return complain(bot, TY_ROOM_BOT_GONE, input->data);
    return act_on(bot, ty_conversation_hear(&bot->talk, input->data, now_ms));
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
        const bool starts = seats && state->phase == TY_ROOM_PLAYING;
        ty_error error;
        if (starts && bot->weights &&
            !(bot->policy = ty_policy_read(state->level->game, bot->weights->data,
                                           bot->weights->length, &error)))
            return complain(bot, TY_ROOM_BOT_GONE, ty_span_of(error.message));
        if (starts)
            start(bot, seats);
    }

    ty_room_bot_news news = TY_ROOM_BOT_QUIET;
    if (bot->waiting && bot->built_in)
        think(bot);
    else if (bot->outside_id)
        news = act_on(bot, ty_conversation_advance(&bot->talk, now_ms, PATIENCE_MS));
    if (has_a_question(bot))
        ask(bot, now_ms);
    return news;
}

double ty_room_bot_wake_time(const ty_room_bot *bot) {
    if (bot->outside_id)
        return ty_conversation_wake_time(&bot->talk, PATIENCE_MS);
    return bot->waiting ? 0 : -1;
}
