/* A stay in a room, without a screen: it connects, proves who you are, comes back after a lost
 * connection, and keeps a mirror. Like the app, it only makes requests and takes inputs. */
#ifndef TY_APP_ROOM_CLIENT_H
#define TY_APP_ROOM_CLIENT_H

#include "app/app.h"
#include "app/room/state.h"
#include "app/room/tickets.h"

/* Where requests go. Their answers must come later, and not from within these calls. */
typedef struct ty_outlet {
    void *context;
    int (*ask)(void *context, ty_request request); /* under a new id, which it returns */
    void (*tell)(void *context, ty_request request);
} ty_outlet;

typedef enum ty_visit_stage {
    TY_VISIT_REMEMBERING, /* reading the tickets */
    TY_VISIT_OUTSIDE,     /* `notice` says why, if a visit failed or ended */
    TY_VISIT_ENTERING,
    TY_VISIT_INSIDE,
    TY_VISIT_RETURNING /* the connection was lost */
} ty_visit_stage;

/* What an input changed. */
typedef enum ty_visit_news {
    TY_VISIT_STAGE = 1 << 0,
    TY_VISIT_LEVEL = 1 << 1, /* the mirror's old level and states are gone */
    TY_VISIT_ROOM = 1 << 2,
    TY_VISIT_STEP = 1 << 3,
    TY_VISIT_ORDERS = 1 << 4,
    TY_VISIT_NOTICE = 1 << 5,
    TY_VISIT_REPLAY = 1 << 6
} ty_visit_news;

typedef struct ty_visit {
    ty_outlet outlet;
    ty_visit_stage stage;
    ty_link link;
    ty_tickets tickets;
    ty_mirror mirror;
    char name[TY_MEMBER_NAME_SIZE];
    bool is_bot, assisted;

    char token[TY_TOKEN_SIZE];
    char elsewhere[TY_TOKEN_SIZE]; /* a token of yours that another window is using, or empty */
    ty_url public_address;         /* with an empty host if the server named none */
    char code[32];                 /* of the last error */
    ty_text notice;                /* its words, or why the visit ended */
    ty_text replay;

    ty_text setup;           /* for the room to be made, until there is one */
    int reading, connection; /* request ids, or 0 */
    const char *tickets_file;
    int unseen_steps, wait_ms;
    double retry_ms, lost_ms;
} ty_visit;

/* Starts by reading the tickets, from a file whose name must outlive it. */
void ty_visit_init(ty_visit *visit, ty_outlet outlet, const char *tickets_file);
/* Hangs up, which keeps your seat for a later visit. */
void ty_visit_free(ty_visit *visit);

/* From outside: enters the link's room, or makes one. `setup` is the members of a JSON object, as
 * the protocol's `setup` message has them. */
void ty_visit_join(ty_visit *visit, const ty_link *link);
void ty_visit_create(ty_visit *visit, const ty_link *link, const char *setup);
/* Takes your place over from the other window. */
void ty_visit_take_over(ty_visit *visit);
/* Gives up your place. */
void ty_visit_leave(ty_visit *visit);

/* Returns the ty_visit_news, or 0 if the input was not for it. */
unsigned ty_visit_input(ty_visit *visit, const ty_input *input, double now_ms);
void ty_visit_advance(ty_visit *visit, double now_ms);
/* Negative for never. */
double ty_visit_wake_time(const ty_visit *visit);

/* Closes, sends and frees what ty_message opened. Nothing is sent unless you are inside. */
void ty_visit_send(ty_visit *visit, ty_text *message);
/* A message that has only its type. */
void ty_visit_say(ty_visit *visit, const char *type);
void ty_visit_sit(ty_visit *visit, ty_seats seats);
/* Tells the server `name`, `is_bot` and `assisted`. */
void ty_visit_send_profile(ty_visit *visit);
/* Sends orders, which the mirror shows at once. With `this_step_only` each is the seat's whole
 * order. Without, it adds to the seat's order, and if it just misses a tick, counts for the next.
 */
void ty_visit_order(ty_visit *visit, const ty_turn *orders, bool this_step_only);
/* Appends the room's link, in the form that works on other computers. */
void ty_visit_write_link(const ty_visit *visit, ty_text *out);

#endif
