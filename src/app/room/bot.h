/* A bot on the player's own computer that plays their seats in a room: a built-in one, or an
 * outside one that speaks the usual bot protocol. */
#ifndef TY_APP_ROOM_BOT_H
#define TY_APP_ROOM_BOT_H

#include "app/room/client.h"
#include "tileyard/bot.h"

typedef struct ty_pilot {
    ty_visit *visit;
    ty_text bot;     /* its name; empty while a person plays */
    ty_text problem; /* its latest fault, or why it ended */
    ty_rng rng;

    int match;      /* the game that it was started for */
    ty_seats seats; /* and the seats; none if it isn't running */
    ty_bot *built_in;
    int guest; /* an outside bot's request id, or 0 */
    bool ready, has_map, wants_map;
    int asked_step; /* -1 before the first question */
    bool waiting;   /* for the answer */
    double asked_ms;
} ty_pilot;

typedef enum ty_pilot_news {
    TY_PILOT_QUIET,
    TY_PILOT_FAULT, /* see `problem`; the bot plays on */
    TY_PILOT_GONE   /* likewise, and it has been taken off the seats */
} ty_pilot_news;

void ty_pilot_init(ty_pilot *pilot, ty_visit *visit, uint64_t seed);
void ty_pilot_free(ty_pilot *pilot);
/* Hands your seats to a bot, or with NULL takes them back. */
void ty_pilot_choose(ty_pilot *pilot, const char *bot);

/* Give it every input just after the visit has had it, with the visit's news. */
ty_pilot_news ty_pilot_input(ty_pilot *pilot, const ty_input *input, unsigned news);
/* Starts, asks and stops the bot as the game goes. Call it after any input too. */
ty_pilot_news ty_pilot_advance(ty_pilot *pilot, double now_ms);
/* Negative for never. */
double ty_pilot_wake_time(const ty_pilot *pilot);

#endif
