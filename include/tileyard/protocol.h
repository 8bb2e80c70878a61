/* The lines that a referee and an outside bot exchange (docs/reference/protocol.md). Nothing here
 * touches a process or a clock, and no message has a line end. */
#ifndef TILEYARD_PROTOCOL_H
#define TILEYARD_PROTOCOL_H

#include "tileyard/state.h"

enum {
    TY_PROTOCOL = 1,
    TY_USUAL_STEP_MS = 100,
    TY_USUAL_START_MS = 10000,
    TY_USUAL_MAX_FAULTS = 10, /* the fault that forfeits a game */
    TY_MAX_NOTE_BYTES = 8192, /* of one answer's note and marks, as JSON */
    TY_REASON_SIZE = 320
};

/* The `bot_seed` for the bot whose lowest seat is `seat`: 31 bits of a one-way hash. */
uint32_t ty_protocol_bot_seed(uint64_t match_seed, int seat);

/* Each appends one message for the bot that plays `seats`, which are all on one team. */
void ty_protocol_start(const ty_level *level, ty_seats seats, int step_ms, uint32_t bot_seed,
                       ty_text *out);
/* `with_map` is true for a bot's first observation, and later if its ready line `wants_map`. */
void ty_protocol_step(const ty_level *level, const ty_state *state, ty_seats seats, bool with_map,
                      ty_text *out);
/* `result` is the match's, which may be a referee's verdict and not the state's own. */
void ty_protocol_end(const ty_level *level, const ty_state *state, ty_result result, bool with_map,
                     ty_text *out);

typedef enum ty_reply_kind {
    TY_REPLY_LOG,       /* a stray print: keep waiting */
    TY_REPLY_READY,     /* see `wants_map` */
    TY_REPLY_STALE,     /* an answer for an earlier step: keep waiting */
    TY_REPLY_WHAT_IF,   /* send it ty_protocol_would, and keep waiting */
    TY_REPLY_ACTIONS,   /* the answer, and all of it legal */
    TY_REPLY_MALFORMED, /* the answer, and a fault: see `reason` */
    TY_REPLY_ILLEGAL    /* likewise; the other seats' actions stand */
} ty_reply_kind;

/* A bot may print what it likes, so some lines that look like messages may be only log. */
typedef enum ty_doubt {
    TY_NO_DOUBT,
    TY_AMONG_PRINTS, /* a message shares its line with other text, so it may be a quotation */
    TY_MISSHAPEN     /* it has only some of an answer's members, as a debugging object might */
} ty_doubt;

typedef struct ty_reply {
    ty_reply_kind kind;
    ty_doubt doubt;
    bool wants_map;
    ty_seats answered;               /* the seats that have a legal action in `actions` */
    ty_action actions[TY_MAX_SEATS]; /* by seat */
    char reason[TY_REASON_SIZE];     /* it may quote the bot, so print it with care */
} ty_reply;

/* Judges a line from the bot that plays `seats` against the state that it was last sent; before
 * the first step, `state` may be NULL. An answer's sound "note" and "marks" are appended to `note`
 * (which may be NULL) in the form that ty_match_add_note takes. */
void ty_protocol_read(const ty_level *level, const ty_state *state, ty_seats seats, ty_span line,
                      ty_reply *reply, ty_text *note);

/* Appends the answer to a what-if `line`, playing its steps on `state`. Pass a copy that has been
 * through ty_state_redact, or NULL before the first step. */
void ty_protocol_would(const ty_level *level, ty_state *state, ty_span line, ty_text *out);

/* Adds an order for each of `seats` that may act: its answer, or else the nearest thing to waiting.
 * `reply` is NULL for a bot that was late. A solo game has no waiting, so without an answer this
 * adds nothing and returns false: ask again. */
bool ty_protocol_orders(const ty_level *level, const ty_state *state, ty_seats seats,
                        const ty_reply *reply, ty_turn *turn);

#endif
