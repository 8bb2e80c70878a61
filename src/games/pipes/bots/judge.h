/* The champion's learned judgement of a position. One network prices each line and another each
 * player, and their sum is the lead that the plumbers have yet to gain. recipes/pipes trains them.
 */
#ifndef TY_GAMES_PIPES_BOTS_JUDGE_H
#define TY_GAMES_PIPES_BOTS_JUDGE_H

#include "games/pipes/bots/features.h"
#include "tileyard/network.h"

/* A network gives two numbers for a row: a gain in each of the next few turns, and a gain in every
 * fourth turn of the rest of the game. Both are in pipefuls. */
enum { SOON, LATER, JUDGE_OUTPUTS };
enum { SOON_TURNS = 8, LATER_TURNS = 128, TURNS_A_LATER_GAIN = 4 };

/* Most moves leave every pipe's ends alone, so the distances of a few networks are kept. */
enum { KEPT_ANALYSES = 8 };

typedef struct pipes_judge {
    const ty_level *level;
    const ty_network *of_lines, *of_players;
    int usual_capacity;
    pipes_features features; /* of the last position that was described */
    uint64_t shapes[KEPT_ANALYSES];
    pipes_analysis analyses[KEPT_ANALYSES];
} pipes_judge;

void ty_pipes_judge_start(pipes_judge *judge, const ty_level *level, const ty_network *of_lines,
                          const ty_network *of_players);

/* Fills in `judge->features`, for a game that is still going on. */
void ty_pipes_judge_describe(pipes_judge *judge, const pipes_state *state);

/* The plumbers' expected final lead, in units of 1 / TY_NETWORK_ONE. `memory` is a pipes_judge. */
int64_t ty_pipes_judge(void *memory, const pipes_state *state);

#endif
