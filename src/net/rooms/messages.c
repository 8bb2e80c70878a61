/* What the server says. No seed, generator or state hash leaves here before a game is over. */
#include "net/rooms/room.h"

/* A peer that reads nothing loses its answers past this many bytes. */
enum { MOST_REPLY_BYTES = 16 << 10, MESSAGES_EARNED_BY_A_STEP = 2 };

void ty_peer_notify(ty_rooms *rooms, ty_peer *peer, unsigned news) {
    peer->news |= news;
    if (ty_peer_has_output(peer))
        rooms->platform.wake(rooms->platform.context, peer->socket);
}

void ty_room_announce(ty_room *room, unsigned news) {
    for (int i = 0; i < room->member_count; i++)
        if (room->members[i]->peer)
            ty_peer_notify(room->rooms, room->members[i]->peer, news);
}

void ty_peer_reply(ty_rooms *rooms, ty_peer *peer, ty_text *message) {
    ty_json_close(message, '}');
    if (!message->failed && (peer->dismissed || peer->replies.length < MOST_REPLY_BYTES))
        ty_text_printf(&peer->replies, "%s\n", ty_text_string(message));
    if (peer->replies.failed)
        ty_text_free(&peer->replies);
    ty_text_free(message);
    rooms->platform.wake(rooms->platform.context, peer->socket);
}

void ty_peer_refuse(ty_rooms *rooms, ty_peer *peer, const char *code, const char *reason,
                    bool fatal) {
    ty_text message = ty_message("error");
    ty_json_string(&message, "code", code);
    ty_json_string(&message, "message", reason);
    ty_json_bool(&message, "fatal", fatal);
    ty_peer_reply(rooms, peer, &message);
}

void ty_room_describe_step(ty_room *room, const ty_events *events) {
    const ty_level *level = room->setup.level;
    ty_text *out = &room->step_message;
    if (out->failed)
        ty_text_free(out);
    ty_text_clear(out);
    ty_json_int(out, "match", room->match_number);
    ty_json_open(out, "observation", '{');
    const ty_seats everyone = ty_level_team_seats(level, 0) | ty_level_team_seats(level, 1);
    ty_observe_members(level, ty_match_state(room->match), everyone, false, out);
    ty_json_close(out, '}');
    ty_events_write(events, "events", out);
}

static void write_step(const ty_room *room, double now_ms, ty_text *out) {
    ty_text_add_char(out, ',');
    ty_text_add_bytes(out, room->step_message.data, room->step_message.length);
    if (room->clock_ms != TY_NEVER && ty_room_phase_of(room) == TY_ROOM_PLAYING)
        ty_json_int(out, "clock_ms",
                    room->clock_ms > now_ms ? (int64_t)(room->clock_ms - now_ms) : 0);
}

static void write_members(const ty_room *room, ty_text *out) {
    ty_json_open(out, "members", '[');
    for (int i = 0; i < room->member_count; i++) {
        const ty_member *member = room->members[i];
        if (!member->peer && member != room->host && !ty_room_seats_of(room, member))
            continue;
        ty_json_open(out, NULL, '{');
        ty_json_int(out, "id", member->id);
        ty_json_string(out, "name", member->name);
        ty_json_bool(out, "here", member->peer != NULL);
        ty_json_bool(out, "is_bot", member->is_bot);
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
}

void ty_room_write_wins(const ty_room *room, ty_text *out) {
    ty_json_open(out, "wins", '{');
    for (int team = 0; team < 2; team++)
        ty_json_int(out, room->setup.level->game->teams[team], room->wins[team]);
    ty_json_close(out, '}');
}

static void write_room(const ty_room *room, ty_text *out) {
    const ty_level *level = room->setup.level;
    const ty_result result = room->match ? ty_match_result(room->match) : TY_PLAYING;
    ty_json_string(out, "phase", ty_room_phase_names[ty_room_phase_of(room)]);
    ty_json_int(out, "match", room->match_number);
    ty_json_string(out, "result", ty_result_name(level->game, result));
    ty_json_string(out, "verdict", room->match ? ty_match_verdict(room->match) : NULL);
    ty_room_write_wins(room, out);
    ty_json_int(out, "last_finished", room->last_finished);
    ty_json_int(out, "host", room->host ? room->host->id : 0);
    write_members(room, out);
    ty_json_open(out, "seats", '{');
    for (int seat = 0; seat < level->seat_count; seat++) {
        const ty_room_seat *place = &room->seats[seat];
        ty_json_open(out, level->seats[seat].name, '{');
        ty_json_int(out, "member", place->member ? place->member->id : 0);
        ty_json_string(out, "bot", ty_strategy_at(level->game, place->strategy)->name);
        ty_json_bool(out, "covered", place->member && ty_has_seat(room->bot_seats, seat));
        ty_json_close(out, '}');
    }
    ty_json_close(out, '}');
}

static unsigned news_to_send(const ty_peer *peer) {
    if (!peer->room)
        return 0;
    unsigned news = peer->news;
    if (!peer->room->match || (peer->paced && peer->unseen_steps >= TY_STEP_WINDOW))
        news &= ~(unsigned)TY_NEWS_STEP;
    /* It was the present game's that was asked for, and a rematch may have begun since. */
    if (ty_room_phase_of(peer->room) != TY_ROOM_OVER)
        news &= ~(unsigned)TY_NEWS_REPLAY;
    return news;
}

bool ty_peer_has_output(const ty_peer *peer) {
    return peer->replies.length > 0 || news_to_send(peer) != 0;
}

static void take_reply(ty_text *replies, ty_text *out) {
    const size_t length = strcspn(replies->data, "\n"), rest = replies->length - length - 1;
    ty_text_add_bytes(out, replies->data, length);
    memmove(replies->data, replies->data + length + 1, rest);
    ty_text_truncate(replies, rest);
}

static void take_news(ty_peer *peer, unsigned news, double now_ms, ty_text *out) {
    ty_json_open(out, NULL, '{');
    if (news & TY_NEWS_LEVEL) {
        peer->news &= ~(unsigned)TY_NEWS_LEVEL;
        ty_json_string(out, "type", "setup");
        ty_setup_write(&peer->room->setup, out);
    } else if (news & TY_NEWS_ROOM) {
        peer->news &= ~(unsigned)TY_NEWS_ROOM;
        ty_json_string(out, "type", "room");
        write_room(peer->room, out);
    } else if (news & TY_NEWS_STEP) {
        peer->news &= ~(unsigned)TY_NEWS_STEP;
        peer->unseen_steps += peer->paced;
        peer->allowance += MESSAGES_EARNED_BY_A_STEP;
        ty_json_string(out, "type", "step");
        write_step(peer->room, now_ms, out);
    } else {
        peer->news &= ~(unsigned)(TY_NEWS_REPLAY | TY_NEWS_LAST_REPLAY);
        ty_json_string(out, "type", "replay");
        ty_json_int(out, "match", peer->room->last_finished);
        ty_json_string(out, "text", ty_text_string(&peer->room->last_replay));
    }
    ty_json_close(out, '}');
}

bool ty_peer_output(ty_peer *peer, ty_text *message, double now_ms) {
    if (message->failed)
        ty_text_free(message);
    ty_text_clear(message);
    if (peer->replies.length > 0)
        take_reply(&peer->replies, message);
    else if (news_to_send(peer))
        take_news(peer, news_to_send(peer), now_ms, message);
    return message->length > 0 && !message->failed;
}
