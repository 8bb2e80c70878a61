/* A bot on the player's own computer that plays their seats in a room: a built-in one, or an
 * outside one that speaks the usual bot protocol. */
#ifndef TY_APP_ROOM_BOT_H
#define TY_APP_ROOM_BOT_H

#include "app/room/client.h"
#include "engine/conversation.h"
#include "tileyard/policy.h"

typedef struct ty_room_bot {
    ty_room_client *client;
    ty_text name;           /* empty while a person plays */
    const ty_text *weights; /* set it after choosing a name, for a trained agent */
    ty_text problem;        /* its latest fault, or why it ended */
    ty_rng rng;

    int match;      /* the game that it was started for */
    ty_seats seats; /* and the seats; none if it isn't running */
    ty_bot *built_in;
    ty_policy *policy; /* which that one follows, if there are weights */
    int outside_id;    /* an outside bot's request id, or 0 */
    ty_conversation talk;
    bool ready;
    int asked_step; /* -1 before the first question */
    bool waiting;   /* for the answer */
} ty_room_bot;

typedef enum ty_room_bot_news {
    TY_ROOM_BOT_QUIET,
    TY_ROOM_BOT_FAULT, /* see `problem`; the bot plays on */
    TY_ROOM_BOT_GONE   /* likewise, and it has been taken off the seats */
} ty_room_bot_news;

void ty_room_bot_init(ty_room_bot *bot, ty_room_client *client, uint64_t seed);
void ty_room_bot_free(ty_room_bot *bot);
/* Hands your seats to a bot, or with NULL takes them back. */
void ty_room_bot_choose(ty_room_bot *bot, const char *name);

/* Give it every input just after the client has had it, with the client's news. */
ty_room_bot_news ty_room_bot_input(ty_room_bot *bot, const ty_input *input, unsigned news,
                                   double now_ms);
/* Starts, asks and stops the bot as the game goes. Call it after any input too. */
ty_room_bot_news ty_room_bot_advance(ty_room_bot *bot, double now_ms);
/* Negative for never. */
double ty_room_bot_wake_time(const ty_room_bot *bot);

#endif
