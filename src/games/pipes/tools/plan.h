/* The plan of a generated network: all that matters to play, without the positions. Lines run side
 * by side from springs to cisterns. Neighbouring lines share springs and cisterns, and some are
 * joined by spare pipes. */
#ifndef TY_GAMES_PIPES_TOOLS_PLAN_H
#define TY_GAMES_PIPES_TOOLS_PLAN_H

#include "games/pipes/pipes.h"
#include "tileyard/generate.h"

enum { PLAN_USUAL_CAPACITY = 2, PLAN_USUAL_PORTS = 4 };

typedef struct plan_element {
    enum pipes_kind kind;
    int number;        /* within its kind, from 1 */
    int side;          /* of the cisterns; 1 only in a basin */
    int stage, stages; /* how far it is along its line: 0 at a spring, and `stages` at a cistern */
    int strip, strips; /* which of some equal strips across the lines it stands in */
    int pipe_count;
    int in, out; /* a pump's pipes */
} plan_element;

typedef struct plan_pipe {
    int ends[2];
    int capacity;
} plan_pipe;

/* A valley has springs at one end and cisterns at the other. A basin has cisterns in the middle. */
typedef struct pipes_plan {
    int team_size, break_percent;
    bool is_basin;
    plan_element elements[PIPES_MAX_ELEMENTS];
    plan_pipe pipes[PIPES_MAX_PIPES];
    int element_count, pipe_count;
    int kind_counts[PIPES_KINDS];
} pipes_plan;

/* Names a plan, which follows from the first three numbers, and says how often its pumps break. */
typedef struct plan_entry {
    int team_size, difficulty, number;
    int break_percent;
} plan_entry;

void ty_pipes_draw_plan(plan_entry entry, pipes_plan *plan);

/* Spreads a plan over an area at random, and appends it as a level's options and keys. False if
 * pipes crossed, or came near an element that they don't end on. */
bool ty_pipes_write_plan(const pipes_plan *plan, int width, int height, ty_rng *rng, ty_text *out);

/* The plans that games between masters have shown to be fair. A team size of 0 ends the list. */
extern const plan_entry ty_pipes_fair_plans[];

#endif
