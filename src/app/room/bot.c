#include "app/room/bot.h"

#include "tileyard/protocol.h"

/* In a game of turns a bot is told to answer within a second, and is given up on much later. */
enum { TURN_STEP_MS = 1000, PATIENCE_MS = 5000 };

/* Frees the message. */
static void send_to_guest(const ty_pilot *pilot, ty_text *message) {
    const ty_outlet *outlet = &pilot->visit->outlet;
    outlet->tell(outlet->context, (ty_request){TY_REQUEST_SEND, pilot->guest, "",
                                               ty_span_of(ty_text_string(message))});
    ty_text_free(message);
}

void ty_pilot_init(ty_pilot *pilot, ty_visit *visit, uint64_t seed) {
    *pilot = (ty_pilot){.visit = visit, .rng = ty_rng_seeded(seed)};
}

static void stop(ty_pilot *pilot) {
    const ty_outlet *outlet = &pilot->visit->outlet;
    if (pilot->guest)
        outlet->tell(outlet->context, (ty_request){TY_REQUEST_HANG_UP, pilot->guest, ""});
    ty_bot_free(pilot->built_in);
    pilot->built_in = NULL;
    pilot->guest = 0;
    pilot->seats = 0;
    pilot->ready = pilot->waiting = false;
}

void ty_pilot_free(ty_pilot *pilot) {
    stop(pilot);
    ty_text_free(&pilot->bot);
    ty_text_free(&pilot->problem);
}

void ty_pilot_choose(ty_pilot *pilot, const char *bot) {
    stop(pilot);
    ty_text_clear(&pilot->bot);
    ty_text_add(&pilot->bot, bot ? bot : "");
    pilot->visit->is_bot = bot != NULL;
    if (pilot->visit->stage == TY_VISIT_INSIDE)
        ty_visit_send_profile(pilot->visit);
}

static void start(ty_pilot *pilot, ty_seats seats) {
    const ty_mirror *mirror = &pilot->visit->mirror;
    const uint64_t seed = ty_rng_next(&pilot->rng);
    const ty_strategy *strategy =
        ty_strategy_find(mirror->level->game, ty_text_string(&pilot->bot), NULL);
    pilot->match = mirror->match;
    pilot->seats = seats;
    pilot->asked_step = -1;
    pilot->has_map = false;
    if (strategy) {
        pilot->built_in = ty_bot_new(mirror->level, strategy, seed);
        pilot->ready = pilot->built_in != NULL;
        return;
    }
    /* Half of a tick is left for the network. */
    const int tick_ms = ty_room_tick_ms(mirror->level);
    ty_text message = {0};
    ty_protocol_start(mirror->level, seats, tick_ms ? (tick_ms + 1) / 2 : TURN_STEP_MS,
                      ty_protocol_bot_seed(seed, ty_first_seat(seats)), &message);
    const ty_outlet *outlet = &pilot->visit->outlet;
    pilot->guest = outlet->ask(
        outlet->context, (ty_request){TY_REQUEST_START_BOT, .name = ty_text_string(&pilot->bot),
                                      .data = ty_span_of(ty_text_string(&message))});
    ty_text_free(&message);
}

static void ask(ty_pilot *pilot, double now_ms) {
    const ty_mirror *mirror = &pilot->visit->mirror;
    pilot->asked_step = mirror->state->step;
    pilot->asked_ms = now_ms;
    pilot->waiting = true;
    if (pilot->built_in) {
        ty_bot_ask(pilot->built_in, mirror->state, pilot->seats);
        return;
    }
    ty_text message = {0};
    ty_protocol_step(mirror->level, mirror->state, pilot->seats,
                     pilot->wants_map || !pilot->has_map, &message);
    send_to_guest(pilot, &message);
    pilot->has_map = true;
}

/* Without a reply, the seats wait. */
static void answer(ty_pilot *pilot, const ty_reply *reply) {
    const ty_mirror *mirror = &pilot->visit->mirror;
    ty_turn orders = {0};
    pilot->waiting = false;
    if (pilot->asked_step != mirror->state->step)
        return;
    ty_protocol_orders(mirror->level, mirror->state, pilot->seats & ty_mirror_to_act(mirror), reply,
                       &orders);
    ty_visit_order(pilot->visit, &orders, true);
}

static void think(ty_pilot *pilot) {
    const ty_mirror *mirror = &pilot->visit->mirror;
    if (pilot->asked_step != mirror->state->step) {
        pilot->waiting = false;
    } else if (ty_bot_work(pilot->built_in)) {
        ty_reply reply = {.answered = pilot->seats & ty_acting(mirror->level, mirror->state)};
        for (int seat = 0; seat < TY_MAX_SEATS; seat++)
            if (ty_has_seat(reply.answered, seat))
                reply.actions[seat] = ty_bot_answer(pilot->built_in, seat);
        answer(pilot, &reply);
    }
}

static ty_pilot_news complain(ty_pilot *pilot, ty_pilot_news news, ty_span problem) {
    ty_text_clear(&pilot->problem);
    if (problem.length > 0)
        ty_text_add_bytes(&pilot->problem, problem.data, problem.length);
    if (news == TY_PILOT_GONE)
        ty_pilot_choose(pilot, NULL);
    return news;
}

static void say_goodbye(ty_pilot *pilot) {
    const ty_mirror *mirror = &pilot->visit->mirror;
    ty_text message = {0};
    if (pilot->guest && pilot->ready) {
        ty_protocol_end(mirror->level, mirror->state, mirror->result,
                        pilot->wants_map || !pilot->has_map, &message);
        send_to_guest(pilot, &message);
    }
    stop(pilot);
}

ty_pilot_news ty_pilot_input(ty_pilot *pilot, const ty_input *input, unsigned news) {
    const ty_mirror *mirror = &pilot->visit->mirror;
    if ((news & TY_VISIT_LEVEL) || (pilot->seats && pilot->match != mirror->match))
        stop(pilot);
    /* An answer may have been lost with the connection. */
    if ((news & TY_VISIT_STAGE) && !pilot->waiting)
        pilot->asked_step = -1;
    /* The last step comes just after the room says that the game is over. */
    if ((news & TY_VISIT_STEP) && mirror->phase == TY_ROOM_OVER)
        say_goodbye(pilot);
    if (!pilot->guest || input->id != pilot->guest)
        return TY_PILOT_QUIET;
    const bool is_answer = input->kind == TY_INPUT_ANSWER;
    if (input->kind == TY_INPUT_ENDED || (is_answer && input->status != TY_ANSWER_OK))
        return complain(pilot, TY_PILOT_GONE, input->data);
    if (!is_answer && !(input->kind == TY_INPUT_MESSAGE && pilot->waiting))
        return TY_PILOT_QUIET;

    ty_reply reply;
    ty_protocol_read(mirror->level, is_answer ? NULL : mirror->state, pilot->seats, input->data,
                     &reply, NULL);
    if (is_answer) {
        pilot->ready = true;
        pilot->wants_map = reply.kind != TY_REPLY_READY || reply.wants_map;
    } else if (reply.kind == TY_REPLY_STALE) {
        pilot->waiting = pilot->asked_step == mirror->state->step;
        return complain(pilot, TY_PILOT_FAULT, ty_span_of("its answer came too late"));
    } else if (reply.kind >= TY_REPLY_ACTIONS) {
        answer(pilot, &reply);
        if (reply.kind != TY_REPLY_ACTIONS)
            return complain(pilot, TY_PILOT_FAULT, ty_span_of(reply.reason));
    }
    return TY_PILOT_QUIET;
}

/* A slow bot gets one question at a time, so that it never falls further and further behind. */
static bool has_a_question(const ty_pilot *pilot) {
    const ty_mirror *mirror = &pilot->visit->mirror;
    return pilot->ready && !pilot->waiting && pilot->visit->stage == TY_VISIT_INSIDE &&
           ty_mirror_to_act(mirror) && pilot->asked_step != mirror->state->step;
}

ty_pilot_news ty_pilot_advance(ty_pilot *pilot, double now_ms) {
    const ty_visit *visit = pilot->visit;
    const ty_mirror *mirror = &visit->mirror;
    const bool in_a_game =
        pilot->bot.length > 0 && visit->stage >= TY_VISIT_INSIDE && mirror->has_step;
    const ty_seats seats = in_a_game ? ty_mirror_seats_of(mirror, mirror->you) : 0;
    if (seats != pilot->seats) {
        stop(pilot);
        if (seats && mirror->phase == TY_ROOM_PLAYING)
            start(pilot, seats);
    }

    ty_pilot_news news = TY_PILOT_QUIET;
    if (pilot->waiting && pilot->built_in) {
        think(pilot);
    } else if (pilot->waiting && now_ms >= pilot->asked_ms + PATIENCE_MS) {
        answer(pilot, NULL);
        news = complain(pilot, TY_PILOT_FAULT, ty_span_of("it gave no answer in five seconds"));
    }
    if (has_a_question(pilot))
        ask(pilot, now_ms);
    return news;
}

double ty_pilot_wake_time(const ty_pilot *pilot) {
    if (!pilot->waiting)
        return -1;
    return pilot->asked_ms + (pilot->built_in ? 0 : PATIENCE_MS);
}
