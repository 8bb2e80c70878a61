#include "engine/conversation.h"

#include <stdlib.h>

/* A bot that says nothing for this long after a held message has finished. */
enum { PAUSE_MS = 50 };
enum { START_PATIENCE_MS = 2 * TY_USUAL_START_MS };

static void hold_nothing(ty_conversation *talk) { talk->held_doubt = TY_NO_DOUBT; }

bool ty_conversation_start(ty_conversation *talk, const ty_level *level, ty_seats seats,
                           int step_ms, uint32_t bot_seed) {
    /* The made-up chance follows from what the bot already knows, and so games repeat. */
    *talk = (ty_conversation){.level = level,
                              .seats = seats,
                              .asked = malloc(level->state_size),
                              .trial = malloc(level->state_size),
                              .chance = ty_rng_seeded(bot_seed),
                              .asked_ms = -1};
    if (level->game->tiles)
        ty_json_grid(&talk->map, "map", &level->map);
    ty_protocol_start(level, seats, step_ms, bot_seed, &talk->message);
    return talk->asked && talk->trial && !talk->map.failed && !talk->message.failed;
}

void ty_conversation_free(ty_conversation *talk) {
    free(talk->asked);
    free(talk->trial);
    ty_text_free(&talk->message);
    ty_text_free(&talk->note);
    ty_text_free(&talk->held);
    ty_text_free(&talk->map);
    *talk = (ty_conversation){0};
}

static bool needs_map(const ty_conversation *talk) { return talk->wants_map || !talk->has_asked; }

static void add_members(ty_text *message, const ty_text *members) {
    if (members->length == 0)
        return;
    ty_text_add_char(message, ',');
    ty_text_add_bytes(message, members->data, members->length);
}

void ty_conversation_ask(ty_conversation *talk, const ty_state *state, const ty_text *pieces,
                         double now_ms) {
    ty_text *message = &talk->message;
    ty_text_add(message, "{\"type\":\"step\"");
    ty_observe_head(talk->level, state, talk->seats, message);
    if (needs_map(talk))
        add_members(message, &talk->map);
    if (pieces)
        add_members(message, pieces);
    else
        talk->level->game->observe(talk->level, state, message);
    ty_text_add_char(message, '}');

    ty_state_copy(talk->level, talk->asked, state);
    ty_state_redact(talk->asked, 0);
    talk->has_asked = true;
    talk->asked_ms = now_ms;
    talk->awaiting = TY_AWAITING_ANSWER;
    hold_nothing(talk);
}

void ty_conversation_end(ty_conversation *talk, const ty_state *state, ty_result result) {
    if (talk->awaiting != TY_AWAITING_READY)
        ty_protocol_end(talk->level, state, result, needs_map(talk), &talk->message);
}

static void read_line(ty_conversation *talk, ty_span line) {
    ty_text_clear(&talk->note);
    ty_protocol_read(talk->level, talk->has_asked ? talk->asked : NULL, talk->seats, line,
                     &talk->reply, &talk->note);
}

static void answer_what_if(ty_conversation *talk, ty_span line) {
    if (talk->has_asked) {
        ty_state_copy(talk->level, talk->trial, talk->asked);
        ty_state_redact(talk->trial, ty_rng_next(&talk->chance));
    }
    ty_protocol_would(talk->level, talk->has_asked ? talk->trial : NULL, line, &talk->message);
}

/* Whether the line that was just read is one to act on now. */
static bool is_wanted(const ty_conversation *talk) {
    const ty_reply_kind kind = talk->reply.kind;
    if (kind == TY_REPLY_READY)
        return talk->awaiting == TY_AWAITING_READY;
    return kind == TY_REPLY_WHAT_IF ||
           (kind >= TY_REPLY_ACTIONS && talk->awaiting != TY_AWAITING_NOTHING);
}

static ty_heard act_on(ty_conversation *talk, ty_span line) {
    hold_nothing(talk);
    if (talk->reply.kind == TY_REPLY_WHAT_IF) {
        answer_what_if(talk, line);
        return TY_HEARD_WHAT_IF;
    }
    talk->awaiting = TY_AWAITING_NOTHING;
    if (talk->reply.kind != TY_REPLY_READY)
        return TY_HEARD_ANSWER;
    talk->wants_map = talk->reply.wants_map;
    return TY_HEARD_READY;
}

ty_heard ty_conversation_hear(ty_conversation *talk, ty_span line, double now_ms) {
    read_line(talk, line);
    const ty_reply *reply = &talk->reply;
    if (reply->kind == TY_REPLY_LOG)
        return TY_HEARD_LOG;
    if (reply->doubt == TY_NO_DOUBT && is_wanted(talk))
        return act_on(talk, line);
    if (reply->doubt == TY_NO_DOUBT)
        return reply->kind == TY_REPLY_STALE ? TY_HEARD_STALE : TY_HEARD_NOTHING;
    if (is_wanted(talk) && (reply->doubt == TY_AMONG_PRINTS || !ty_conversation_holds(talk))) {
        ty_text_clear(&talk->held);
        ty_text_add_bytes(&talk->held, line.data, line.length);
        talk->held_doubt = reply->doubt;
        talk->held_ms = now_ms;
    }
    return TY_HEARD_LOG;
}

static ty_span read_held(ty_conversation *talk) {
    const ty_span line = {ty_text_string(&talk->held), talk->held.length};
    read_line(talk, line);
    return line;
}

ty_heard ty_conversation_accept(ty_conversation *talk) { return act_on(talk, read_held(talk)); }

ty_heard ty_conversation_give_up(ty_conversation *talk) {
    if (talk->held_doubt != TY_NO_DOUBT) {
        const ty_span line = read_held(talk);
        if (talk->reply.kind != TY_REPLY_WHAT_IF)
            return act_on(talk, line);
    }
    hold_nothing(talk);
    if (talk->awaiting == TY_AWAITING_ANSWER)
        talk->awaiting = TY_AWAITING_NOTHING;
    return TY_HEARD_SILENCE;
}

double ty_conversation_wake_time(const ty_conversation *talk, double patience_ms) {
    const double deadline =
        talk->asked_ms + (talk->awaiting == TY_AWAITING_READY ? START_PATIENCE_MS : patience_ms);
    if (talk->awaiting == TY_AWAITING_NOTHING)
        return -1;
    return ty_conversation_holds(talk) && talk->held_ms + PAUSE_MS < deadline
               ? talk->held_ms + PAUSE_MS
               : deadline;
}

ty_heard ty_conversation_advance(ty_conversation *talk, double now_ms, double patience_ms) {
    if (talk->asked_ms < 0)
        talk->asked_ms = now_ms;
    const double wake_ms = ty_conversation_wake_time(talk, patience_ms);
    if (wake_ms < 0 || now_ms < wake_ms)
        return TY_HEARD_NOTHING;
    return ty_conversation_holds(talk) ? ty_conversation_accept(talk)
                                       : ty_conversation_give_up(talk);
}
