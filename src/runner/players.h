/* All the bots of one contest, built-in and outside, thinking at the same time. */
#ifndef TY_RUNNER_PLAYERS_H
#define TY_RUNNER_PLAYERS_H

#include "runner/contest.h"

typedef struct ty_players ty_players;

/* What a bot does wrong goes into its conduct. These fail only if the machine does, or if the user
 * interrupts. */

/* Starts them, and waits until each is ready or has forfeited. */
ty_players *ty_players_start(ty_contest *contest, ty_error *error);
/* Asks those that may act, and waits until each has answered or is late. */
bool ty_players_ask(ty_players *players, const ty_state *state, ty_error *error);
/* Sends the end message unless `result` is TY_PLAYING, gives them a moment to exit, and completes
 * their conduct. */
bool ty_players_dismiss(ty_players *players, const ty_state *state, ty_result result,
                        ty_error *error);
/* NULL is fine. */
void ty_players_free(ty_players *players);

/* Their answers to the last question, in the participants' order. A seat without one waits. False
 * if there is no waiting, as in a solo game. */
bool ty_players_orders(const ty_players *players, const ty_state *state, ty_turn *turn);
/* The note and marks that came with a participant's last answer, or NULL. */
const ty_text *ty_players_note(const ty_players *players, int index);

#endif
