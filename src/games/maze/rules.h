/* The maze's entries in the rules table. game.h states their contracts. */
#ifndef TY_GAMES_MAZE_RULES_H
#define TY_GAMES_MAZE_RULES_H

#include "games/maze/maze.h"

bool ty_maze_read(ty_level *base, const ty_sheet *sheet, ty_error *error);
void ty_maze_write(const ty_level *base, ty_text *out);
void ty_maze_release(ty_level *base);

void ty_maze_start(const ty_level *any_level, ty_state *any_state);
const char *ty_maze_refusal(const ty_level *any_level, const ty_state *any_state, int seat,
                            int slot, ty_move move);
void ty_maze_step(const ty_level *any_level, ty_state *any_state, const ty_turn *turn,
                  ty_events *events);

void ty_maze_observe(const ty_level *base, const ty_state *any_state, ty_text *out);
bool ty_maze_level_from_json(ty_level *base, const ty_json *observation);
bool ty_maze_state_from_json(const ty_level *base, ty_state *any_state, const ty_json *observation);

enum { MAZE_WATCHED = '!' };

/* The tiles that a flood may walk onto. */
#define MAZE_OPEN "."

/* A copy of the map in which the floor within the guard's reach is MAZE_WATCHED. False if memory
 * ran out. */
bool ty_maze_watched_map(const maze_level *level, ty_grid *watched);

#endif
