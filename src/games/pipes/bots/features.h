/* A position as the champion's networks see it: one row of bytes for each line, and one for each
 * player. No row names a place, so the same networks serve on every level. The weights were
 * trained on exactly these fields: after changing any, change PIPES_FEATURES and train again. */
#ifndef TY_GAMES_PIPES_BOTS_FEATURES_H
#define TY_GAMES_PIPES_BOTS_FEATURES_H

#include "games/pipes/bots/analysis.h"

#define PIPES_FEATURES "pipes-rows-1"

/* A yes, or a whole share, is PIPES_ROW_ONE. Distances and delays are given as nearness, which
 * falls from 127 towards 0. Amounts of water are relative to the level's usual pipe. */
enum { PIPES_ROW_ONE = 64, FEATURES_A_ROW = 64, DISTANCE_BANDS = 7 };

/* Every row ends with these facts about the whole game. */
typedef struct game_features {
    int8_t turns_left, end_is_near, plumbers_move, round_ends_soon;
    int8_t break_percent, extended, actions, team_sizes[2];
    int8_t lines, water, leaks, faulty_pumps;
} game_features;

/* How soon one team could work at a place. */
typedef struct reach_features {
    int8_t moves, turns; /* for whoever is quickest */
    int8_t second_turns; /* for the next quickest */
    int8_t is_there;
} reach_features;

typedef struct pipe_features {
    int8_t leaking, loose, water, patched, greased, glued;
    reach_features reach[2];
} pipe_features;

typedef struct pump_features {
    int8_t broken, misdirected, water, beside_a_spill, spare_pipes;
    reach_features reach[2];
} pump_features;

/* A line may be long, so only three of its stops are described: the spring's pipe, and the pump and
 * the later pipe that most need work. */
typedef struct line_features {
    pipe_features first_pipe, later_pipe;
    pump_features pump;
    int8_t capacity, complete, rate, delivering, spilling, pumps, leaks, faulty_pumps;
    int8_t held_by_a_plumber, free_port_at_spring;
    game_features game;
} line_features;

/* How near a plumber is to finishing a new line, and how much it would carry. */
typedef struct project_features {
    int8_t moves, rate;
} project_features;

enum { RUNNING_PIPES, IDLE_PIPES, LEAKING_PIPES, FAULTY_PUMPS, WORK_KINDS };

typedef struct player_features {
    int8_t work[WORK_KINDS][DISTANCE_BANDS]; /* the water at stake, by its distance */
    int8_t is_plumber, turns_to_wait, stuck, on_pipe, on_kind[PIPES_KINDS], exits;
    int8_t friend_moves, rival_moves, rival_moves_first, second_rival_moves;
    int8_t holds_end, holds_pump, held_from_source, held_from_sink, held_leaking;
    project_features joining, tapping; /* with a pipe alone, and with an inserted pump */
    int8_t loose_end_moves, stock_moves;
    game_features game;
} player_features;

_Static_assert(sizeof(line_features) == FEATURES_A_ROW, "a network's inputs are one row");
_Static_assert(sizeof(player_features) == FEATURES_A_ROW, "a network's inputs are one row");

typedef struct pipes_features {
    int line_count;
    line_features lines[PIPES_MAX_PIPES];
    int capacities[PIPES_MAX_PIPES]; /* of each line's first pipe */
    player_features players[2 * PIPES_MAX_TEAM];
} pipes_features;

/* The mean capacity of the springs' pipes at the start, rounded, and at least 1. */
int ty_pipes_usual_capacity(const ty_level *level);

/* The analysis must be of this state, in which the game is still going on. */
void ty_pipes_find_features(const ty_level *level, const pipes_state *state,
                            pipes_analysis *analysis, int usual_capacity, pipes_features *features);

#endif
