/* What the Pipes bots share. The veteran prices every task on the network and goes for the one that
 * pays best for the walk. The master tries each way to play its turn, has simpler bots play on from
 * there, and keeps the best. The champion searches some turns ahead, and judges what it finds with
 * trained networks. */
#ifndef TY_GAMES_PIPES_BOTS_BOTS_H
#define TY_GAMES_PIPES_BOTS_BOTS_H

#include "games/pipes/bots/analysis.h"
#include "tileyard/bot.h"

/* How keen plumbers are to lay pipes and pumps. */
typedef enum pipes_building { PIPES_NEVER_BUILD, PIPES_BUILD, PIPES_BUILD_FIRST } pipes_building;

/* A position, seen by the seat whose turn it is. */
typedef struct pipes_position {
    const ty_level *level;
    const pipes_state *state;
    pipes_analysis *analysis;
    ty_rng *rng;
    pipes_building building;
} pipes_position;

static inline bool pipes_may(const pipes_position *position, ty_move move) {
    return !position->level->game->refusal(position->level, &position->state->base,
                                           position->state->seat, 0, move);
}

/* The turns still to be played, this one included. */
static inline int pipes_turns_left(const ty_level *level, const pipes_state *state) {
    return (level->options[PIPES_ROUNDS] - state->round + 1) * level->seat_count - state->seat;
}

/* Plays a legal move for the seat whose turn it is. */
static inline void pipes_play(const ty_level *level, pipes_state *state, ty_move move) {
    ty_turn turn;
    ty_turn_of(&turn, state->seat, move);
    ty_step(level, &state->base, &turn, NULL);
}

/* Lists the legal moves that are worth searching, at most PIPES_MAX_CHOICES. */
int ty_pipes_sensible_moves(const ty_level *level, const pipes_state *state,
                            pipes_building building, ty_move *moves);
/* Whether the second of two moves only takes back the first. */
bool ty_pipes_undoes(const pipes_state *before, ty_move first, ty_move second);

enum { NO_MOVE = -1 };

/* The second of two planned moves, or NO_MOVE, and a hash of the position that it is meant for. */
typedef struct pipes_follow_up {
    ty_move move;
    uint64_t position;
} pipes_follow_up;

/* Answers with the first move, and plays it on `copy`. That is a copy of the question's state with
 * the same imagined chance as when the pair was planned, so that grease slides the same way. */
pipes_follow_up ty_pipes_commit(const ty_question *question, const ty_move moves[2],
                                pipes_state *copy, ty_action *answers);
/* Answers with the second move and returns true, if the position is the one that was expected. */
bool ty_pipes_follow_up(const pipes_follow_up *follow_up, const ty_question *question,
                        ty_action *answers);

/* A legal step towards a place; if there is none, the nearest thing to waiting. */
ty_move ty_pipes_walk_to(const pipes_position *position, int place);
/* The rookie's legal move. It misjudges each distance by up to `guesswork` - 1 moves. */
ty_move ty_pipes_nearest_work(const pipes_position *position, int guesswork);
/* The veteran's legal move. */
ty_move ty_pipes_veteran_move(const pipes_position *position);

/* The master's guess at the plumbers' final lead, in hundredths of a unit. */
int64_t ty_pipes_guess_lead(const pipes_position *position);
/* A master's memory. One with more trials in a round thinks for longer. */
enum { PIPES_MASTERS_ROUND = 14 };
void *ty_pipes_new_master(const ty_level *level, pipes_building building, int round_size);

extern const ty_strategy ty_pipes_master, ty_pipes_champion;
/* A master who never lays a pipe or a pump, for measuring what those are worth on a level. */
extern const ty_strategy ty_pipes_repairer;

#endif
