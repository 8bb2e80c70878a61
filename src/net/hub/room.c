/* A room's members and seats. */
#include <stdio.h>

#include "net/hub/inside.h"

/* Long enough to reload a page without losing a turn, or the charge of the room. */
enum { TURN_GRACE_MS = 4000, HOST_GRACE_MS = 15000 };

int ty_strategy_index(const ty_game *game, const char *name) {
    for (int i = 0; name && i < TY_MAX_STRATEGIES && ty_strategy_at(game, i); i++)
        if (strcmp(ty_strategy_at(game, i)->name, name) == 0)
            return i;
    return -1;
}

/* The second strongest: a fair opponent, and the strongest may think for long. */
static int usual_strategy(const ty_game *game) {
    const int strongest = ty_strategy_index(game, ty_strategy_strongest(game)->name);
    return strongest > 1 ? strongest - 1 : ty_max(strongest, 0);
}

ty_room *ty_room_new(ty_hub *hub, const char *token, ty_room_setup setup) {
    ty_room *room = calloc(1, sizeof *room);
    if (!room) {
        ty_level_free(setup.level);
        return NULL;
    }
    room->hub = hub;
    room->next = hub->rooms;
    hub->rooms = room;
    memcpy(room->token, token, TY_TOKEN_SIZE);
    room->active_ms = hub->now_ms;
    room->journal_retry_ms = TY_NEVER;
    ty_room_set_up(room, setup);
    return room;
}

void ty_room_free(ty_room *room) {
    ty_room **link = &room->hub->rooms;
    while (*link != room)
        link = &(*link)->next;
    *link = room->next;
    ty_play_stop(room);
    for (int i = 0; i < room->member_count; i++)
        free(room->members[i]);
    ty_level_free(room->setup.level);
    free(room);
}

ty_room_phase ty_room_phase_of(const ty_room *room) {
    if (!room->match)
        return TY_ROOM_LOBBY;
    return ty_match_result(room->match) == TY_PLAYING ? TY_ROOM_PLAYING : TY_ROOM_OVER;
}

void ty_room_set_up(ty_room *room, ty_room_setup setup) {
    ty_play_stop(room);
    ty_level *before = room->setup.level;
    const ty_level *level = setup.level;
    const bool same_game = before && before->game == level->game;
    ty_chair chairs[TY_MAX_SEATS] = {0};
    for (int seat = 0; seat < level->seat_count; seat++) {
        const int old =
            same_game ? ty_level_find_seat(before, ty_span_of(level->seats[seat].name)) : -1;
        chairs[seat] = old >= 0 ? room->chairs[old] : (ty_chair){NULL, usual_strategy(level->game)};
    }
    memcpy(room->chairs, chairs, sizeof chairs);
    ty_level_free(before);
    room->setup = setup;
    room->tick_ms = ty_room_tick_ms(level);
    ty_room_announce(room, TY_NEWS_LEVEL | TY_NEWS_ROOM);
}

/* Control characters, and the marks that hide text or turn it round. */
static bool is_unfit_for_a_name(uint32_t c) {
    return c < ' ' || (c >= 0x7f && c <= 0x9f) || c == 0x61c || c == 0x200b || c == 0x200e ||
           c == 0x200f || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2060 && c <= 0x2069) ||
           c == 0xfeff;
}

void ty_member_rename(ty_member *member, const char *name) {
    const ty_span given = ty_span_trim(ty_span_of(name ? name : ""));
    const char *cursor = given.data, *end = given.data + given.length;
    ty_text clean = {0};
    for (int letters = 0; cursor < end && letters < TY_MEMBER_NAME_LETTERS;) {
        const uint32_t c = ty_utf8_next(&cursor, end);
        if (!is_unfit_for_a_name(c)) {
            ty_text_add_codepoint(&clean, c);
            letters++;
        }
    }
    ty_span_copy(ty_span_trim(ty_span_of(ty_text_string(&clean))), member->name,
                 sizeof member->name);
    ty_text_free(&clean);
    if (!member->name[0])
        snprintf(member->name, sizeof member->name, "Guest %d", member->id);
}

ty_seats ty_room_seats_of(const ty_room *room, const ty_member *member) {
    ty_seats seats = 0;
    for (int seat = 0; seat < room->setup.level->seat_count; seat++)
        if (room->chairs[seat].member == member)
            seats |= ty_seat_bit(seat);
    return seats;
}

void ty_room_remove_member(ty_room *room, ty_member *member) {
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        if (room->chairs[seat].member == member)
            room->chairs[seat].member = NULL;
    int kept = 0;
    for (int i = 0; i < room->member_count; i++)
        if (room->members[i] != member)
            room->members[kept++] = room->members[i];
    room->member_count = kept;
    if (room->host == member)
        room->host = NULL;
    free(member);
}

/* The oldest member keeps their place, because the room is theirs. */
static void forget_an_absent_watcher(ty_room *room) {
    for (int i = 1; i < room->member_count; i++) {
        if (!room->members[i]->peer && !ty_room_seats_of(room, room->members[i])) {
            ty_room_remove_member(room, room->members[i]);
            return;
        }
    }
}

ty_member *ty_room_add_member(ty_room *room, const char *name) {
    if (room->member_count == TY_MAX_MEMBERS)
        forget_an_absent_watcher(room);
    const bool has_space = room->member_count < TY_MAX_MEMBERS && room->last_id < INT32_MAX;
    ty_member *member = has_space ? calloc(1, sizeof *member) : NULL;
    if (!member)
        return NULL;
    member->id = ++room->last_id;
    member->left_ms = room->hub->now_ms;
    ty_hub_make_token(room->hub, member->token);
    ty_member_rename(member, name);
    room->members[room->member_count++] = member;
    return member;
}

void ty_room_attach(ty_room *room, ty_member *member, ty_peer *peer) {
    member->peer = peer;
    peer->room = room;
    peer->member = member;
    if (room->present++ == 0) {
        /* After a restart or a network's hiccup, the others are about to come back too. */
        for (int i = 0; i < room->member_count; i++)
            room->members[i]->left_ms = room->hub->now_ms;
        ty_play_resume(room);
    }
    ty_peer_notify(room->hub, peer, TY_NEWS_LEVEL | TY_NEWS_STEP);
    ty_room_announce(room, TY_NEWS_ROOM);
}

void ty_room_detach(ty_room *room, ty_peer *peer) {
    peer->member->peer = NULL;
    peer->member->left_ms = room->hub->now_ms;
    peer->member = NULL;
    peer->room = NULL;
    peer->news = 0;
    room->present--;
    room->active_ms = room->hub->now_ms;
    ty_room_announce(room, TY_NEWS_ROOM);
    ty_room_review(room);
}

/* Whether a member is here, or left so lately that the room waits; if so, it wakes afterwards. */
static bool is_awaited(ty_room *room, const ty_member *member, int grace_ms) {
    if (member->peer)
        return true;
    if (room->hub->now_ms >= member->left_ms + grace_ms)
        return false;
    room->wake_ms = ty_earlier(room->wake_ms, member->left_ms + grace_ms);
    return true;
}

/* The oldest member who is here. A bot only counts if no person does. */
static ty_member *choose_host(ty_room *room) {
    ty_member *bot = NULL;
    for (int i = 0; i < room->member_count; i++) {
        ty_member *member = room->members[i];
        if (!is_awaited(room, member, HOST_GRACE_MS))
            continue;
        if (!member->is_bot)
            return member;
        bot = bot ? bot : member;
    }
    return bot;
}

void ty_room_review(ty_room *room) {
    room->wake_ms = TY_NEVER;
    ty_member *host = choose_host(room);
    ty_seats bot_seats = 0;
    for (int seat = 0; seat < room->setup.level->seat_count; seat++) {
        const ty_member *member = room->chairs[seat].member;
        if (!member || !is_awaited(room, member, room->tick_ms ? 0 : TURN_GRACE_MS))
            bot_seats |= ty_seat_bit(seat);
    }
    if (host != room->host || bot_seats != room->bot_seats)
        ty_room_announce(room, TY_NEWS_ROOM);
    room->host = host;
    room->bot_seats = bot_seats;
    ty_play_ask_bots(room);
    room->wake_ms = ty_earlier(room->wake_ms, ty_play_due_ms(room));
}
