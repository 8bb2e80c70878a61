/* Our side of the bot protocol, with one outside bot for one game. The referee, live play and rooms
 * all drive a bot through this. It touches no process and no clock: the caller hands it the bot's
 * lines and the time, and after each call sends the bot whatever is in `message`. */
#ifndef TY_ENGINE_CONVERSATION_H
#define TY_ENGINE_CONVERSATION_H

#include "tileyard/protocol.h"

typedef enum ty_awaiting { TY_AWAITING_READY, TY_AWAITING_ANSWER, TY_AWAITING_NOTHING } ty_awaiting;

typedef enum ty_heard {
    TY_HEARD_NOTHING,
    TY_HEARD_LOG, /* the line belongs in the bot's log */
    TY_HEARD_READY,
    TY_HEARD_WHAT_IF, /* the answer to it is in `message` */
    TY_HEARD_STALE,   /* an answer for an earlier step */
    TY_HEARD_ANSWER,  /* see `reply` and `note`; it may be a faulty one */
    TY_HEARD_SILENCE  /* the time is up */
} ty_heard;

typedef struct ty_conversation {
    ty_text message; /* without a line end; the caller sends and clears it */
    ty_awaiting awaiting;
    ty_state *asked; /* the state of the latest question, if `has_asked`, with its future hidden */
    bool has_asked;
    ty_reply reply;
    ty_text note;

    /* A line in doubt (see ty_doubt). It counts only if no clearer one follows. */
    ty_text held;
    ty_doubt held_doubt;
    double asked_ms, held_ms;

    const ty_level *level;
    ty_seats seats;
    bool wants_map;
    ty_text map;     /* its member of an observation, written once */
    ty_state *trial; /* where a what-if is played */
    ty_rng chance;   /* made up for what-ifs */
} ty_conversation;

/* Writes the start message. False if memory ran out. Free it either way; {0} may be freed too. */
bool ty_conversation_start(ty_conversation *talk, const ty_level *level, ty_seats seats,
                           int step_ms, uint32_t bot_seed);
void ty_conversation_free(ty_conversation *talk);

/* Writes a step message. `pieces` is NULL, or what the game's `observe` writes for this state, if
 * the caller has written that once for several bots. */
void ty_conversation_ask(ty_conversation *talk, const ty_state *state, const ty_text *pieces,
                         double now_ms);
/* Writes the end message, if the bot ever became ready. */
void ty_conversation_end(ty_conversation *talk, const ty_state *state, ty_result result);

ty_heard ty_conversation_hear(ty_conversation *talk, ty_span line, double now_ms);
/* Whether a sound message is held. Once the bot has fallen silent, accept it. */
static inline bool ty_conversation_holds(const ty_conversation *talk) {
    return talk->held_doubt == TY_AMONG_PRINTS;
}
ty_heard ty_conversation_accept(ty_conversation *talk);
/* Stops waiting. Any held answer counts now, even a misshapen one; without one, it is silence. */
ty_heard ty_conversation_give_up(ty_conversation *talk);

/* For a caller with only a wall clock: accepts a held message after a pause, and gives up on an
 * answer after `patience_ms`, or on a start after twice the usual time. Call it again by the wake
 * time, which is negative for never. */
ty_heard ty_conversation_advance(ty_conversation *talk, double now_ms, double patience_ms);
double ty_conversation_wake_time(const ty_conversation *talk, double patience_ms);

#endif
