/* BotMod's entries in the rules table. game.h states their contracts. */
#ifndef TY_GAMES_BOTMOD_RULES_H
#define TY_GAMES_BOTMOD_RULES_H

#include "games/botmod/botmod.h"

bool ty_botmod_read(ty_level *base, const ty_sheet *sheet, ty_error *error);
void ty_botmod_write(const ty_level *base, ty_text *out);

void ty_botmod_start(const ty_level *any_level, ty_state *any_state);
const char *ty_botmod_refusal(const ty_level *any_level, const ty_state *any_state, int seat,
                              int slot, ty_move move);
void ty_botmod_step(const ty_level *any_level, ty_state *any_state, const ty_turn *turn,
                    ty_events *events);

bool ty_botmod_parse(const ty_level *base, ty_span text, int *slot, ty_move *move, ty_error *error);
void ty_botmod_format(const ty_level *base, int slot, ty_move move, ty_text *out);

void ty_botmod_observe(const ty_level *base, const ty_state *any_state, ty_text *out);
bool ty_botmod_level_from_json(ty_level *base, const ty_json *observation);
bool ty_botmod_state_from_json(const ty_level *base, ty_state *any_state,
                               const ty_json *observation);

#endif
