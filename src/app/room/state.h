/* A client's copy of a room, kept up to date from the server's messages. */
#ifndef TY_APP_ROOM_STATE_H
#define TY_APP_ROOM_STATE_H

#include "app/room/protocol.h"

typedef struct ty_room_state_member {
    int id;
    char name[TY_MEMBER_NAME_SIZE];
    bool here, is_bot;
} ty_room_state_member;

typedef struct ty_room_state_seat {
    int member; /* an id, or 0 if it is the bot's */
    char bot[TY_SEAT_NAME_SIZE * 2];
} ty_room_state_seat;

/* Start it as {0}. */
typedef struct ty_room_state {
    ty_level *level;
    int turn_seconds, bot_pause_ms;
    uint64_t setup_hash; /* of the message that these came from */

    bool has_room; /* this group has been told */
    ty_room_phase phase;
    int match, you, host;
    ty_series_score series;
    int last_finished; /* the latest game whose replay the server has, or 0 */
    ty_result result;
    char verdict[TY_NAME_SIZE];
    ty_room_state_member members[TY_MAX_MEMBERS];
    int member_count;
    ty_room_state_seat seats[TY_MAX_SEATS];

    bool has_step; /* else `current` only shows how the level starts */
    bool follows;  /* `before` and `events` are of the step just before `current` */
    ty_state *current, *before;
    ty_events events;
    double clock_ms; /* when the tick falls or the turn's time is up; 0 without a clock */

    int orders_step;
    ty_action pending[TY_MAX_SEATS]; /* your orders for that step */
    ty_seats sent, confirmed;        /* the seats that have one, and those that the server has */
} ty_room_state;

void ty_room_state_free(ty_room_state *state);
/* For a new connection, on which earlier orders count for nothing. If it is to another room, or as
 * someone else, all that was told is forgotten too. */
void ty_room_state_reconnect(ty_room_state *state, bool same_place);
/* Whether a `setup` message says nothing new. */
bool ty_room_state_knows_setup(const ty_room_state *state, const ty_json *message);
/* Each takes the message of that type, and returns false if it doesn't fit. A new setup frees the
 * old level and states. */
bool ty_room_state_setup(ty_room_state *state, const ty_json *message);
bool ty_room_state_room(ty_room_state *state, const ty_json *message);
bool ty_room_state_step(ty_room_state *state, const ty_json *message, double now_ms);
bool ty_room_state_ack(ty_room_state *state, const ty_json *message);

/* NULL if there is no member with that id. */
const ty_room_state_member *ty_room_state_find(const ty_room_state *state, int id);
/* The seats of a member, or with 0 those that are free. */
ty_seats ty_room_state_seats_of(const ty_room_state *state, int member);
/* Your team, or -1 if you are watching. */
int ty_room_state_side(const ty_room_state *state);
/* Your seats that may be given an order now. */
ty_seats ty_room_state_to_act(const ty_room_state *state);
/* A free seat on the team with the fewest members, or -1. */
int ty_room_state_fairest_seat(const ty_room_state *state);
/* Appends how the game ended, as a sentence. */
void ty_room_state_write_result(const ty_room_state *state, ty_text *out);

#endif
