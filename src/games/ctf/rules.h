/* Capture the Flag's entries in the rules table. game.h states their contracts. */
#ifndef TY_GAMES_CTF_RULES_H
#define TY_GAMES_CTF_RULES_H

#include "games/ctf/ctf.h"

bool ty_ctf_read(ty_level *base, const ty_sheet *sheet, ty_error *error);
void ty_ctf_write(const ty_level *base, ty_text *out);
void ty_ctf_release(ty_level *base);

void ty_ctf_start(const ty_level *base, ty_state *game);
ty_seats ty_ctf_acting(const ty_level *base, const ty_state *game);
int ty_ctf_choices(const ty_level *base, const ty_state *game, int seat, int slot, ty_move *moves);
const char *ty_ctf_refusal(const ty_level *base, const ty_state *game, int seat, int slot,
                           ty_move move);
void ty_ctf_step(const ty_level *base, ty_state *game, const ty_turn *turn, ty_events *events);

bool ty_ctf_parse(const ty_level *base, ty_span text, int *slot, ty_move *move, ty_error *error);
void ty_ctf_format(const ty_level *base, int slot, ty_move move, ty_text *out);

void ty_ctf_observe(const ty_level *base, const ty_state *game, ty_text *out);
bool ty_ctf_level_from_json(ty_level *base, const ty_json *observation);
bool ty_ctf_state_from_json(const ty_level *base, ty_state *game, const ty_json *observation);

/* Sets up a level's seats and sizes, with no mines or food. False if memory ran out. */
bool ty_ctf_lay_out(ctf_level *level, int team_size);

#endif
