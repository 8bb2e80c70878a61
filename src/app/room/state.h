/* A client's copy of a room, kept up to date from the server's messages. */
#ifndef TY_APP_ROOM_STATE_H
#define TY_APP_ROOM_STATE_H

#include "app/room/wire.h"

typedef struct ty_mirror_member {
    int id;
    char name[TY_MEMBER_NAME_SIZE];
    bool here, is_bot;
} ty_mirror_member;

typedef struct ty_mirror_seat {
    int member; /* an id, or 0 if it is the bot's */
    char bot[TY_SEAT_NAME_SIZE * 2];
} ty_mirror_seat;

/* Start it as {0}. */
typedef struct ty_mirror {
    ty_level *level;
    int turn_seconds, bot_pause_ms;
    uint64_t setup_hash; /* of the message that these came from */

    bool has_room; /* this group has been told */
    ty_room_phase phase;
    int match, you, host;
    ty_result result;
    char verdict[TY_NAME_SIZE];
    ty_mirror_member members[TY_MAX_MEMBERS];
    int member_count;
    ty_mirror_seat seats[TY_MAX_SEATS];

    bool has_step; /* else `state` only shows how the level starts */
    bool follows;  /* `before` and `events` are of the step just before `state` */
    ty_state *state, *before;
    ty_events events;
    double clock_ms; /* when the tick falls or the turn's time is up; 0 without a clock */

    int orders_step;
    ty_action pending[TY_MAX_SEATS]; /* your orders for that step */
    ty_seats sent, confirmed;        /* the seats that have one, and those that the server has */
} ty_mirror;

void ty_mirror_free(ty_mirror *mirror);
/* For a new connection, on which earlier orders count for nothing. If it is to another room, or as
 * someone else, all that was told is forgotten too. */
void ty_mirror_reconnect(ty_mirror *mirror, bool same_place);
/* Whether a `setup` message says nothing new. */
bool ty_mirror_knows_setup(const ty_mirror *mirror, const ty_json *message);
/* Each takes the message of that type, and returns false if it doesn't fit. A new setup frees the
 * old level and states. */
bool ty_mirror_setup(ty_mirror *mirror, const ty_json *message);
bool ty_mirror_room(ty_mirror *mirror, const ty_json *message);
bool ty_mirror_step(ty_mirror *mirror, const ty_json *message, double now_ms);
bool ty_mirror_ack(ty_mirror *mirror, const ty_json *message);

/* NULL if there is no member with that id. */
const ty_mirror_member *ty_mirror_find(const ty_mirror *mirror, int id);
/* The seats of a member, or with 0 those that are free. */
ty_seats ty_mirror_seats_of(const ty_mirror *mirror, int member);
/* Your seats that may be given an order now. */
ty_seats ty_mirror_to_act(const ty_mirror *mirror);
/* A free seat on the team with the fewest members, or -1. */
int ty_mirror_fairest_seat(const ty_mirror *mirror);
/* Appends how the game ended, as a sentence. */
void ty_mirror_write_result(const ty_mirror *mirror, ty_text *out);

#endif
