/* A contest is one game for the referee to run: who plays, under which limits, and afterwards how
 * they behaved. */
#ifndef TY_RUNNER_CONTEST_H
#define TY_RUNNER_CONTEST_H

#include "runner/program.h"
#include "tileyard/bot.h"
#include "tileyard/protocol.h"

enum { TY_MAX_OUTPUT_MB = 8 /* between two questions */ };

typedef struct ty_limits {
    int step_ms, start_ms;
    int max_faults; /* the fault that forfeits */
    int memory_mb;  /* 0 for no limit */
    bool cpu_only;  /* a bot may sleep for a while in each game without being charged */
    bool debug;     /* no clock runs */
} ty_limits;

static inline ty_limits ty_usual_limits(void) {
    return (ty_limits){.step_ms = TY_USUAL_STEP_MS,
                       .start_ms = TY_USUAL_START_MS,
                       .max_faults = TY_USUAL_MAX_FAULTS};
}

/* A built-in bot if it has a strategy, else an outside one. */
typedef struct ty_contender {
    const char *name;
    const ty_strategy *strategy;
    ty_program program;
} ty_contender;

/* Takes a built-in bot's name, or whatever ty_program_open does. Free its program either way. */
bool ty_contender_open(ty_contender *contender, const ty_game *game, const char *bot,
                       const ty_sandbox *sandbox, ty_error *error);

typedef enum ty_trouble {
    TY_NO_TROUBLE,
    TY_DIDNT_START,
    TY_CRASHED,
    TY_TOO_SLOW,
    TY_DIDNT_FLUSH,
    TY_MALFORMED,
    TY_ILLEGAL,
    TY_OVER_LIMIT,
    TY_TROUBLE_KINDS
} ty_trouble;

/* In a few plain words, such as "forgot to flush"; "" for none. Results files store these. */
const char *ty_trouble_name(ty_trouble trouble);

/* How an outside bot behaved in one game. Start it as {0}. */
typedef struct ty_conduct {
    int faults;
    ty_trouble trouble; /* what forfeited the game, else the commonest fault */
    bool forfeited, started;
    int answers, what_ifs;
    double start_ms, slowest_ms, total_ms; /* as charged */
    ty_text fault_lines;                   /* what went wrong, a line or more for each fault */
    ty_text log;
} ty_conduct;

void ty_conduct_free(ty_conduct *conduct);

/* A bot in its seats. */
typedef struct ty_participant {
    const ty_contender *contender;
    ty_seats seats; /* all on one team */
    ty_conduct conduct;
} ty_participant;

typedef struct ty_contest {
    const ty_level *level;
    uint64_t seed;
    ty_limits limits;
    int count;
    ty_participant participants[TY_MAX_SEATS]; /* for a referee, they hold every seat */
    int last_step;                             /* if not 0, the game is left unfinished there */
    /* Optional: gets each outside bot's log as it comes, and under `debug` its process id. */
    void (*listener)(const ty_contender *contender, ty_span text);
} ty_contest;

/* A contest with a contender for each team; a solo game has no `second`. */
ty_contest ty_contest_of(const ty_level *level, uint64_t seed, ty_limits limits,
                         const ty_contender *first, const ty_contender *second);
void ty_contest_free(ty_contest *contest);

#endif
