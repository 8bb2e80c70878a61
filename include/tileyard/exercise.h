/* The exercise table: what Tileyard needs in order to check a student's own version of a game.
 * The game says what its stages, rules and fields are. Making cases of them, running and judging
 * the program, shrinking a failure, the handout and marking are the same for every game. */
#ifndef TILEYARD_EXERCISE_H
#define TILEYARD_EXERCISE_H

#include "tileyard/state.h"

enum { TY_MAX_STAGES = 16, TY_MAX_RULES = 64 };

/* A case that is aimed at one corner of the rules. In both texts "{a b c}" stands for one of those
 * words, picked afresh for each run. A stage's maps are also turned and mirrored at random, all
 * in the same way, so cases that between them try every direction still do. */
typedef struct ty_aimed_case {
    const char *level;  /* as in a level file */
    const char *script; /* lines, split by '/' */
} ty_aimed_case;

/* Stages come in the order in which one would build the game. */
typedef struct ty_exercise_stage {
    const char *name;           /* one word */
    const char *goal;           /* what to write now, for the handout */
    const ty_aimed_case *cases; /* ends with a NULL level; the first is the handout's example */

    /* Only for a stage that asks for something random. Its cases have no script, but this one
     * line. Each of the stage's own fields must answer it with a different one of the values that
     * `allowed` appends, each ended by ';'. The stage's first rule says that, and its last one that
     * the answer differs from launch to launch. */
    const char *request;
    void (*allowed)(const ty_level *level, ty_text *out);
} ty_exercise_stage;

/* A field of the state line. It is compared from its stage on. */
typedef struct ty_exercise_field {
    int stage;
    const char *name; /* "power"; or with an owner, as "SEAT.at" stands for "red1.at" and others */
    const char *help;
} ty_exercise_field;

/* A wrong field is put down to the last rule in the table that its line used and that names the
 * field, so list the general rules before the special ones. */
typedef struct ty_exercise_rule {
    int stage;
    const char *fields; /* those that it decides, less their owners, split by spaces */
    const char *sentence;
} ty_exercise_rule;

/* A set of rules, one bit each. */
typedef uint64_t ty_rule_set;
static inline ty_rule_set ty_rule_if(bool used, int rule) { return (ty_rule_set)used << rule; }
static inline bool ty_has_rule(ty_rule_set rules, int rule) { return (rules >> rule) & 1U; }

/* One line of a case, as the rules played it. */
typedef struct ty_exercise_step {
    int stage;
    const ty_level *level;
    const ty_state *before, *after;
    const ty_turn *asked;  /* NULL for a line of chance */
    const ty_turn *played; /* what was legal of that; no orders if nothing was */
    const ty_events *events;
} ty_exercise_step;

typedef struct ty_exercise {
    const char *input; /* the handout's account of the level and the lines, in Markdown */
    const ty_exercise_stage *stages; /* each of these three ends with a zeroed row */
    const ty_exercise_field *fields;
    const ty_exercise_rule *rules;
    /* Optional: the "KEY=VALUE" settings, NULL-ended, that every case has and no course may
     * change, such as those that turn chance off. */
    const char *const *fixed;
    char plain_tile; /* what shrinking turns the map's other tiles into; '\0' without a map */

    /* Appends every field as " name=value". The engine adds `result`. */
    void (*describe)(const ty_level *level, const ty_state *state, ty_text *out);
    /* The rules that a program must know in order to get the stage's fields right on this line.
     * A line that needs a later stage's rule is never sent. */
    ty_rule_set (*rules_used)(const ty_exercise_step *step);
    /* Appends a small random level for a stage. One that the game refuses is tried again. */
    void (*invent_level)(int stage, ty_rng *rng, ty_text *out);
    /* Optional where the moves are the four directions: appends a random line, legal or not. */
    void (*invent_line)(int stage, const ty_level *level, const ty_state *state, ty_rng *rng,
                        ty_text *out);
    /* Optional: plays a line of chance, such as "food 2,3". False if the line is not one, or if
     * chance could not do that now. */
    bool (*play_chance)(const ty_level *level, ty_state *state, ty_span line);
    /* Optional: whether all that a move names exists yet. */
    bool (*exists)(const ty_state *state, ty_move move);
} ty_exercise;

static inline const char *ty_yes_no(bool value) { return value ? "yes" : "no"; }

/* Whether a step reported an event of that kind. */
bool ty_step_reported(const ty_exercise_step *step, int kind);
/* For `invent_level`: fills a new grid with tiles drawn from `tiles`, where a tile that is there
 * twice is twice as likely. Its sides differ more often than not. False if memory ran out. */
bool ty_invent_map(ty_grid *map, int least_area, const char *tiles, ty_rng *rng);
/* Draws `count` different squares of the grid, which must have that many. */
void ty_invent_squares(const ty_grid *map, int count, ty_point *squares, ty_rng *rng);

#endif
