/* The rules table: all that the engine knows about a game. */
#ifndef TILEYARD_GAME_H
#define TILEYARD_GAME_H

#include "tileyard/json.h"
#include "tileyard/random.h"
#include "tileyard/sheet.h"

enum {
    TY_MAX_SEATS = 16,
    TY_MAX_SLOTS = 4,
    TY_MAX_OPTIONS = 24,
    TY_MAX_CHOICES = 128 * 128 + 2, /* in one slot */
    TY_MAX_EVENTS = 512,
    TY_NAME_SIZE = 128,
    TY_SEAT_NAME_SIZE = 16
};

/* Declared once, for level files, --set, menus, bots, Python and the docs. */
typedef struct ty_option {
    const char *key;
    int initial, low, high;
    const char *help;
    bool is_switch;
} ty_option;

/* A level file's key that is not an option. */
typedef struct ty_key {
    const char *key;
    const char *help;
    bool repeats;
} ty_key;

typedef struct ty_seat {
    char name[TY_SEAT_NAME_SIZE];
    int team; /* 0 or 1; always 0 in a solo game */
} ty_seat;

/* A set of seats, one bit each. */
typedef uint32_t ty_seats;
static inline ty_seats ty_seat_bit(int seat) { return 1U << seat; }
static inline bool ty_has_seat(ty_seats seats, int seat) { return (seats >> seat) & 1U; }

/* The first member of every game's own level. It never changes, so threads may share it. */
typedef struct ty_level {
    const struct ty_game *game;
    char name[TY_NAME_SIZE];
    int options[TY_MAX_OPTIONS]; /* in the order of the game's table */
    uint32_t options_given;      /* a bit for each that the file or an override set */
    ty_grid map;                 /* 0 by 0 in a game without one */
    int seat_count;
    ty_seat seats[TY_MAX_SEATS];
    size_t state_size;
} ty_level;

typedef enum ty_result {
    TY_PLAYING,
    TY_WON,
    TY_LOST,
    TY_DRAW,
    TY_FIRST_TEAM_WON,
    TY_SECOND_TEAM_WON
} ty_result;

static inline ty_result ty_win_for(int team) { return (ty_result)(TY_FIRST_TEAM_WON + team); }

/* The first member of every game's own state. A state is `state_size` bytes with no pointers, so
 * memcpy copies it. Nothing in it but `rng` may tell the future. */
typedef struct ty_state {
    ty_rng rng;
    int32_t step;
    ty_result result;
} ty_state;

static inline uint64_t ty_hash_point(uint64_t hash, ty_point at) {
    return ty_hash(ty_hash(hash, at.x), at.y);
}

/* One pick in one slot; its meaning is the game's. In a simultaneous game 0 is "wait". */
typedef int32_t ty_move;

typedef struct ty_action {
    ty_move slots[TY_MAX_SLOTS];
} ty_action;

typedef struct ty_order {
    int seat;
    ty_action action;
} ty_order;

/* The input of one step, ranked by who asked first. Unless the game is simultaneous it holds
 * exactly one order. */
typedef struct ty_turn {
    int count;
    ty_order orders[TY_MAX_SEATS];
} ty_turn;

/* Something that happened in a step. The game's header explains each kind's fields. */
typedef struct ty_event {
    int16_t kind;
    int16_t seat; /* -1 for nobody */
    ty_point from, to;
    int32_t subject, amount;
} ty_event;

/* Events past the limit are dropped: they only feed animation, sound and the log. */
typedef struct ty_events {
    int count;
    ty_event items[TY_MAX_EVENTS];
} ty_events;

/* Adds an event to the list. A caller with no screen passes NULL for `events`. */
static inline void ty_report(ty_events *events, ty_event event) {
    if (events && events->count < TY_MAX_EVENTS)
        events->items[events->count++] = event;
}

typedef struct ty_game {
    const char *name;    /* as on the command line */
    const char *title;   /* as on the menu */
    const char *summary; /* one sentence */
    int rules_version;
    const char *teams[2]; /* both NULL in a solo game */
    bool simultaneous;
    int slot_count;
    const ty_option *options; /* ends with a NULL key, or is NULL */
    const ty_key *keys;       /* likewise */
    const char *tiles;        /* the map's characters, or NULL without a map */
    const char *tiles_help;   /* what they mean, for error messages */
    int max_side;
    size_t level_size, state_size;

    /* Fills in the rest of a zeroed level whose name, options and map are set, and refuses one
     * that can't be played. A solo game's seat and the fixed `state_size` are already there. */
    bool (*read)(ty_level *level, const ty_sheet *sheet, ty_error *error);
    /* Writes the game's own keys and its map. */
    void (*write)(const ty_level *level, ty_text *out);
    /* Optional: frees what `read` allocated, even if it then failed. */
    void (*release)(ty_level *level);

    /* Sets up a state that is zeroed but for its generator. */
    void (*start)(const ty_level *level, ty_state *state);
    /* Optional in a solo game: the seats that may act in an unfinished game. */
    ty_seats (*acting)(const ty_level *level, const ty_state *state);
    /* Lists an acting seat's legal moves in a slot, at least one, and returns how many. */
    int (*choices)(const ty_level *level, const ty_state *state, int seat, int slot,
                   ty_move *moves);
    /* NULL if an acting seat may make the move, else why not, in a few words. Any number may be
     * passed as the move. */
    const char *(*refusal)(const ty_level *level, const ty_state *state, int seat, int slot,
                           ty_move move);
    /* Plays a legal turn, with integers only and no allocation. `step` is already counted. */
    void (*step)(const ty_level *level, ty_state *state, const ty_turn *turn, ty_events *events);
    /* Optional: the legal move that comes nearest to doing nothing, for a seat that is late. */
    ty_move (*idle)(const ty_level *level, const ty_state *state);
    /* Folds the game's own fields into `hash`, one by one in an order that never changes. */
    uint64_t (*hash)(const ty_level *level, const ty_state *state, uint64_t hash);

    /* One slot's move from and to text. The engine deals with "wait", ";" and seat names.
     * A move's text has no control characters, quotes, backslashes, ';' or '|'. `format` may be
     * given any number. */
    bool (*parse)(const ty_level *level, ty_span text, int *slot, ty_move *move, ty_error *error);
    void (*format)(const ty_level *level, int slot, ty_move move, ty_text *out);

    /* Writes the game's own members of the observation; the engine writes "map". */
    void (*observe)(const ty_level *level, const ty_state *state, ty_text *out);
    /* Optional, as a pair: the reverse of `observe`. `recall_level` stands in for `read`.
     * `recall_state` gets a zeroed state. Both return false for anything that doesn't fit. */
    bool (*recall_level)(ty_level *level, const ty_json *observation);
    bool (*recall_state)(const ty_level *level, ty_state *state, const ty_json *observation);
    /* Optional, for tests and states from JSON: NULL if the state is sound, else what is wrong.
     * `before` is the state one step earlier, or NULL. */
    const char *(*audit)(const ty_level *level, const ty_state *state, const ty_state *before);

    /* Optional: how well a team is doing, counted in `score_unit`. It need not decide the game. */
    int (*score)(const ty_level *level, const ty_state *state, int team);
    const char *score_unit;

    /* Optional parts. Every game gets the `random` bot from the engine. */
    const struct ty_strategy *const *bots; /* bot.h; weakest first, NULL-ended */
    const struct ty_solver *solver;        /* solve.h */
    const struct ty_generator *generator;  /* generate.h */
    const struct ty_importer *importer;    /* import.h */
    const struct ty_encoder *encoder;      /* batch.h */
    const struct ty_exercise *exercise;    /* exercise.h */
    const struct ty_features *features;    /* policy.h */
} ty_game;

static inline bool ty_is_solo(const ty_game *game) { return game->teams[0] == NULL; }

/* Finds a game by name, or answers NULL with the reason. ty_find_game is one. */
typedef const ty_game *ty_game_finder(const char *name, ty_error *error);

#endif
