/* A room, its members and their connections: what the files behind net/rooms.h share. */
#ifndef TY_NET_ROOMS_ROOM_H
#define TY_NET_ROOMS_ROOM_H

#include <float.h>

#include "net/rooms.h"
#include "tileyard/bot.h"
#include "tileyard/registry.h"

#define TY_NEVER DBL_MAX

enum { TY_MAX_STRATEGIES = 8, TY_MAX_SERVER_BOTS = 2 * TY_MAX_STRATEGIES };
enum { TY_USUAL_BOT_PAUSE_MS = 500, TY_MAX_BOT_PAUSE_MS = 5000 };

/* What a peer has yet to be told, in the order that it is sent. */
typedef enum ty_news {
    TY_NEWS_LEVEL = 1 << 0,
    TY_NEWS_ROOM = 1 << 1,
    TY_NEWS_STEP = 1 << 2,
    TY_NEWS_REPLAY = 1 << 3,
    TY_NEWS_LAST_REPLAY = 1 << 4
} ty_news;

/* One connection. */
struct ty_peer {
    struct ty_peer *next, *previous;
    void *socket;
    char address[TY_ADDRESS_SIZE];
    struct ty_room *room;     /* NULL until it creates or joins one */
    struct ty_member *member; /* likewise */
    unsigned news;
    ty_text replies; /* answers meant for it alone, a line each */
    double connected_ms;
    double allowance, allowance_ms; /* the messages that it may send, as of that time */
    bool paced;
    int unseen_steps;
    bool dismissed, left;
};

/* Someone in a room. They outlast their connection, and come back with their token. */
typedef struct ty_member {
    int id;
    char token[TY_TOKEN_SIZE];
    char name[TY_MEMBER_NAME_SIZE];
    bool is_bot, assisted;
    bool has_person; /* someone is at its screen, even while their bot plays */
    ty_peer *peer;   /* NULL while away */
    double left_ms;
} ty_member;

typedef struct ty_room_seat {
    ty_member *member; /* NULL if it is the bot's */
    int strategy;      /* the bot that fills or covers it */
} ty_room_seat;

/* One built-in bot, with the seats that it was asked about at this step. */
typedef struct ty_server_bot {
    ty_bot *bot;
    ty_seats seats;
    bool done;
} ty_server_bot;

typedef struct ty_room_setup {
    ty_level *level;
    int turn_seconds; /* 0 for no turn clock */
    int bot_pause_ms; /* before a bot's step in a turn game, so that people can follow it */
    int first_to;     /* the wins that take a series; 0 to go on counting */
} ty_room_setup;

typedef struct ty_room {
    struct ty_room *next;
    ty_rooms *rooms;
    char token[TY_TOKEN_SIZE];
    char address[TY_ADDRESS_SIZE]; /* its maker's */
    ty_room_setup setup;

    ty_member *members[TY_MAX_MEMBERS]; /* oldest first */
    int member_count, last_id, present;
    ty_member *host; /* who is in charge now */
    ty_room_seat seats[TY_MAX_SEATS];
    ty_seats bot_seats; /* empty seats, and those whose member is away */

    ty_match *match; /* NULL in the lobby */
    int match_number;
    int wins[2];         /* each team's running score */
    ty_text last_replay; /* of the last game to finish, so that a rematch doesn't destroy it */
    int last_finished;   /* that game's number, or 0 */
    ty_turn orders;      /* the members' for the coming step, in order of arrival */
    ty_server_bot bots[TY_MAX_SERVER_BOTS]; /* by team, then by strategy */
    int last_bot;
    ty_rng ranking;
    ty_text step_message; /* less its clock and its closing bracket */
    int tick_ms;          /* 0 in a turn game */

    double clock_ms; /* when the tick falls, or the turn's time is up */
    double stepped_ms, active_ms;
    double wake_ms; /* the earliest time at which anything is due */
    bool thinking;
    uint64_t thought_at; /* the server's count of slices when this room last had one */

    int journal_clutter;     /* outdated records */
    double journal_retry_ms; /* TY_NEVER while the journal is whole */
} ty_room;

struct ty_rooms {
    ty_rooms_platform platform;
    ty_rooms_limits limits;
    double now_ms, sweep_ms;
    ty_room *first;
    ty_peer *peers;
    uint64_t slices;
    bool thought_put_off;
    unsigned crowd; /* live games that started close behind one another */
    double last_start_ms;
    ty_events events;
};

static inline double ty_earlier(double a_ms, double b_ms) { return a_ms < b_ms ? a_ms : b_ms; }

/* Takes as long whichever letter differs, so that timing gives nothing away. */
static inline bool ty_tokens_match(const char *token, const char *offered) {
    if (!offered || strlen(offered) != TY_TOKEN_LENGTH)
        return false;
    int difference = 0;
    for (int i = 0; i < TY_TOKEN_LENGTH; i++)
        difference |= token[i] ^ offered[i];
    return difference == 0;
}

/* room.c */
ty_room *ty_rooms_find(const ty_rooms *rooms, const char *token);
void ty_rooms_make_token(ty_rooms *rooms, char token[TY_TOKEN_SIZE]);
ty_room_phase ty_room_phase_of(const ty_room *room);
/* NULL if the room is full. */
ty_member *ty_room_add_member(ty_room *room, const char *name);
void ty_room_remove_member(ty_room *room, ty_member *member);
void ty_member_rename(ty_member *member, const char *name);
ty_seats ty_room_seats_of(const ty_room *room, const ty_member *member);
/* The index of a game's bot, or -1. */
int ty_strategy_index(const ty_game *game, const char *name);

/* presence.c */
/* Binds a connection to a member who has none, and undoes that. */
void ty_room_attach(ty_room *room, ty_member *member, ty_peer *peer);
void ty_room_detach(ty_room *room, ty_peer *peer);
/* Works out who is host, which seats the bots play, and when to wake. Call it after any change. */
void ty_room_review(ty_room *room);

/* lifetime.c. A new room takes over the setup's level, and has no journal yet. */
ty_room *ty_room_new(ty_rooms *rooms, const char *token, ty_room_setup setup);
void ty_room_free(ty_rooms *rooms, ty_room *room);
/* Dismisses its members, removes its journal and frees it. */
void ty_room_close(ty_rooms *rooms, ty_room *room);
/* Goes back to the lobby with another level. People keep a seat, on the same side if they can. */
void ty_room_set_up(ty_room *room, ty_room_setup setup);
/* Whether the address may have another room. Abandoned ones give way. */
bool ty_rooms_make_space(ty_rooms *rooms, const char *address, ty_error *error);

/* play.c */
bool ty_play_start(ty_room *room, ty_error *error);
/* Takes over a match that is new or was restored. */
void ty_play_adopt(ty_room *room, ty_match *match);
void ty_play_stop(ty_room *room);
/* Starts the clock at the start, and when somebody returns to an empty room. */
void ty_play_resume(ty_room *room);
/* Puts the names of those now seated into the replay. */
void ty_play_name_players(ty_room *room);
/* Brings the bots' questions in line with the seats that they play now. */
void ty_play_ask_bots(ty_room *room);
/* Records a member's order, or says why not. If it `adds` to the seat's earlier one, `action`
 * becomes the whole order. */
const char *ty_play_order(ty_room *room, int seat, bool adds, ty_action *action);
void ty_play_think(ty_room *room);
double ty_play_due_ms(const ty_room *room);
void ty_play_step(ty_room *room);

/* requests.c */
void ty_request_handle(ty_rooms *rooms, ty_peer *peer, ty_span message);

/* messages.c */
void ty_room_announce(ty_room *room, unsigned news);
void ty_peer_notify(ty_rooms *rooms, ty_peer *peer, unsigned news);
/* Closes, queues and frees what ty_message opened. */
void ty_peer_reply(ty_rooms *rooms, ty_peer *peer, ty_text *message);
void ty_peer_refuse(ty_rooms *rooms, ty_peer *peer, const char *code, const char *reason,
                    bool fatal);
/* The running score as a member of an object, in messages and journals alike. */
void ty_room_write_wins(const ty_room *room, ty_text *out);
/* Renews `step_message`. `events` may be NULL. */
void ty_room_describe_step(ty_room *room, const ty_events *events);

/* setup.c: the setup as members of an object, in messages and journals alike. */
void ty_setup_write(const ty_room_setup *setup, ty_text *out);
bool ty_setup_read(const ty_json *object, ty_room_setup *setup, ty_error *error);

/* journal.c */
void ty_journal_rewrite(ty_room *room);
void ty_journal_members(ty_room *room);
void ty_journal_step(ty_room *room);

#endif
