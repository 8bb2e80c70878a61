/* Pipes in the Desert: plumbers against saboteurs on a water network. */
#ifndef TY_GAMES_PIPES_H
#define TY_GAMES_PIPES_H

#include "tileyard/state.h"

enum {
    PIPES_MAX_ELEMENTS = 64,
    PIPES_MAX_PIPES = 128,
    PIPES_MIN_PORTS = 2,
    PIPES_MAX_PORTS = 8,
    PIPES_MIN_TEAM = 2,
    PIPES_MAX_TEAM = 4,
    PIPES_MAX_VOLUME = 10000,
    PIPES_MAX_POSITION = 9999,
    PIPES_NAME_SIZE = 48,
    PIPES_MAX_CHOICES = 128,
    PIPES_NONE = 255 /* no element, pipe or seat */
};

enum { PIPES_PLUMBERS, PIPES_SABOTEURS };
enum pipes_kind { PIPES_SPRING, PIPES_PUMP, PIPES_CISTERN, PIPES_KINDS };

enum pipes_option {
    PIPES_ROUNDS,
    PIPES_ACTIONS,
    PIPES_NO_CAMPING,
    PIPES_KEEP_CONNECTED,
    PIPES_CAPACITY,
    PIPES_TANK,
    PIPES_PORTS,
    PIPES_BREAK_PERCENT,
    PIPES_PIPE_EVERY,
    PIPES_PUMP_EVERY,
    PIPES_EXTENDED,
    PIPES_PATCH_ROUNDS,
    PIPES_COAT_ROUNDS,
    PIPES_STUCK_TURNS
};

/* A place is an element's index, or PIPES_FIRST_PIPE plus a pipe's. */
enum { PIPES_FIRST_PIPE = PIPES_MAX_ELEMENTS, PIPES_PLACES = PIPES_FIRST_PIPE + PIPES_MAX_PIPES };
static inline bool pipes_is_pipe(int place) { return place >= PIPES_FIRST_PIPE; }
static inline int pipes_place_of(int pipe) { return PIPES_FIRST_PIPE + pipe; }
static inline int pipes_pipe_at(int place) { return place - PIPES_FIRST_PIPE; }

/* A move is a verb and up to two operands; unused ones are 0. */
enum pipes_verb {
    PIPES_END,
    PIPES_MOVE,   /* a place */
    PIPES_DIRECT, /* two pipes */
    PIPES_PUNCTURE,
    PIPES_REPAIR,
    PIPES_DETACH, /* a pipe */
    PIPES_GRAB,   /* a pipe */
    PIPES_ATTACH,
    PIPES_DROP,
    PIPES_TAKE,
    PIPES_INSERT,
    PIPES_GREASE,
    PIPES_GLUE,
    PIPES_VERBS
};

/* A move holds the three as the digits of one number, in this base. */
enum { PIPES_DIGIT = 256 };

static inline ty_move pipes_move(int verb, int first, int second) {
    return verb + PIPES_DIGIT * (first + PIPES_DIGIT * second);
}

static inline int pipes_verb_of(uint32_t move) { return move % PIPES_DIGIT; }
static inline int pipes_first_of(uint32_t move) { return move / PIPES_DIGIT % PIPES_DIGIT; }
static inline int pipes_second_of(uint32_t move) {
    return move / PIPES_DIGIT / PIPES_DIGIT % PIPES_DIGIT;
}

static inline int pipes_operand_count(int verb) {
    if (verb == PIPES_MOVE || verb == PIPES_DETACH || verb == PIPES_GRAB)
        return 1;
    return verb == PIPES_DIRECT ? 2 : 0;
}

/* Whether a number is a verb with just the operands that it takes. */
static inline bool pipes_is_move(ty_move move) {
    const int verb = pipes_verb_of(move);
    const int first = pipes_operand_count(verb) >= 1 ? pipes_first_of(move) : 0;
    const int second = pipes_operand_count(verb) == 2 ? pipes_second_of(move) : 0;
    return verb < PIPES_VERBS && move == pipes_move(verb, first, second);
}

typedef struct pipes_element {
    ty_point at;
    int16_t tank, water; /* a pump's */
    uint8_t kind, ports;
    uint8_t in, out; /* a pump's pipes, or PIPES_NONE */
    bool broken;
    bool stocked; /* a cistern has a pump to take */
    uint8_t pipe_count;
    uint8_t pipes[PIPES_MAX_PORTS]; /* those attached, in rising order */
} pipes_element;

/* The three timers belong to the extended rules, and count turns. */
typedef struct pipes_pipe {
    int16_t capacity, water;
    int16_t patched, greased, glued;
    uint8_t ends[2]; /* elements; PIPES_NONE is a free end */
    uint8_t holder;  /* the seat with its free end in hand, or PIPES_NONE */
    uint8_t walker;  /* the seat standing on it, or PIPES_NONE */
    bool leaking;
} pipes_pipe;

typedef struct pipes_player {
    uint8_t place;
    uint8_t end;   /* the pipe in hand, or PIPES_NONE */
    bool pump;     /* in hand */
    uint8_t stuck; /* own turns that glue still holds them for, the current one included */
} pipes_player;

/* Seats are numbered in turn order. */
typedef struct pipes_level {
    ty_level base;
    int element_count, pipe_count; /* at the start */
    int element_room, pipe_room;   /* the most that a game on it can come to */
    pipes_element elements[PIPES_MAX_ELEMENTS];
    pipes_pipe pipes[PIPES_MAX_PIPES];
    uint8_t starts[2 * PIPES_MAX_TEAM];
    /* By place. Nothing is ever removed, so the names of things yet to be made are known too. */
    char names[PIPES_PLACES][PIPES_NAME_SIZE];
} pipes_level;

typedef struct pipes_state {
    ty_state base;
    int64_t produced, delivered, spilled;
    int32_t round;
    uint8_t seat; /* whose turn it is */
    uint8_t actions_left;
    uint8_t must_leave; /* the pipe that `no_camping` makes that seat leave, or PIPES_NONE */
    uint8_t element_count, pipe_count, element_room;
    pipes_player players[2 * PIPES_MAX_TEAM];
    pipes_element elements[]; /* `element_room` of them, and then the pipes */
} pipes_state;

/* `subject` is a place. Water events have no seat, and `amount` units. */
enum pipes_event {
    PIPES_ACTED,     /* seat; subject: where they stood; amount: the move */
    PIPES_SLID,      /* seat; subject: the greased pipe; amount: the element reached */
    PIPES_GOT_STUCK, /* seat; the pipe */
    PIPES_SPILLED,   /* the pipe */
    PIPES_DELIVERED, /* the pipe */
    PIPES_DRAWN,     /* the pump, from its input */
    PIPES_PUMPED,    /* the pump, into its output */
    PIPES_SPRUNG,    /* the pipe that a spring filled */
    PIPES_BROKE,     /* the pump */
    PIPES_PIPE_MADE, /* the new pipe */
    PIPES_PUMP_MADE, /* the cistern */
    PIPES_TURN_BEGAN /* seat; amount: the round */
};

static inline const pipes_level *pipes_level_of(const ty_level *level) {
    return (const pipes_level *)level;
}

static inline const pipes_state *pipes_state_of(const ty_state *state) {
    return (const pipes_state *)state;
}

/* A state's array of pipes, to read and to change. */
static inline const pipes_pipe *pipes_in(const pipes_state *state) {
    return (const pipes_pipe *)(state->elements + state->element_room);
}

static inline pipes_pipe *pipes_to_change(pipes_state *state) {
    return (pipes_pipe *)(state->elements + state->element_room);
}

static inline bool pipes_has_free_end(const pipes_pipe *pipe) {
    return pipe->ends[0] == PIPES_NONE || pipe->ends[1] == PIPES_NONE;
}

static inline bool pipes_spills(const pipes_pipe *pipe) {
    return pipe->leaking || pipes_has_free_end(pipe);
}

/* Under the extended rules a plumber may carry a pipe with neither end attached. */
static inline bool pipes_is_carried_whole(const pipes_pipe *pipe) {
    return pipe->ends[0] == pipe->ends[1];
}

/* Whether a number is the place of something that has been made. */
static inline bool pipes_exists(const pipes_state *state, int place) {
    return pipes_is_pipe(place) ? pipes_pipe_at(place) < state->pipe_count
                                : place >= 0 && place < state->element_count;
}

/* The end that isn't `element`: an element, or PIPES_NONE. */
static inline int pipes_other_end(const pipes_pipe *pipe, int element) {
    return pipe->ends[pipe->ends[0] == element ? 1 : 0];
}

/* Whether an element sends water into one of its pipes, or would if it weren't broken. */
static inline bool pipes_feeds(const pipes_element *element, int pipe) {
    return element->kind == PIPES_SPRING || element->out == pipe;
}

static inline bool pipes_joins(const pipes_pipe *pipe, int element) {
    return pipe->ends[0] == element || pipe->ends[1] == element;
}

/* Lists the places next to one, at most PIPES_MAX_PORTS, and returns how many. */
static inline int pipes_neighbours(const pipes_element *elements, const pipes_pipe *pipes,
                                   int place, uint8_t *places) {
    int count = 0;
    if (pipes_is_pipe(place)) {
        for (int end = 0; end < 2; end++)
            if (pipes[pipes_pipe_at(place)].ends[end] != PIPES_NONE)
                places[count++] = pipes[pipes_pipe_at(place)].ends[end];
    } else {
        for (int port = 0; port < elements[place].pipe_count && port < PIPES_MAX_PORTS; port++)
            places[count++] = pipes_place_of(elements[place].pipes[port]);
    }
    return count;
}

/* Lists a pipe among an element's, which must have a free port. */
void ty_pipes_plug(pipes_element *element, int pipe);
/* The reverse. The pipe also stops being a pump's input or output. */
void ty_pipes_unplug(pipes_element *element, int pipe);

enum { PIPES_NO_ROUTE = 255 };

/* Fills `steps` with the moves from one place to each of the others, or PIPES_NO_ROUTE. It never
 * enters the place `avoided`, which may be PIPES_NONE. */
void ty_pipes_flood(const pipes_element *elements, const pipes_pipe *pipes, int from, int avoided,
                    uint8_t steps[PIPES_PLACES]);

/* Moves the water as after a turn, for looking ahead. */
void ty_pipes_flow(pipes_state *state, ty_events *events);

extern const ty_game ty_pipes_game;
extern const char *const ty_pipes_kind_names[PIPES_KINDS + 1];
extern const char *const ty_pipes_verb_names[PIPES_VERBS + 1];

#endif
