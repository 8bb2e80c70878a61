/* Capture the Flag's entries in the rules table. game.h states their contracts. */
#ifndef TY_GAMES_CTF_RULES_H
#define TY_GAMES_CTF_RULES_H

#include "games/ctf/ctf.h"

bool ty_ctf_read(ty_level *base, const ty_sheet *sheet, ty_error *error);
void ty_ctf_write(const ty_level *base, ty_text *out);
void ty_ctf_release(ty_level *base);

void ty_ctf_start(const ty_level *any_level, ty_state *any_state);
ty_seats ty_ctf_acting(const ty_level *base, const ty_state *any_state);
int ty_ctf_choices(const ty_level *base, const ty_state *any_state, int seat, int slot,
                   ty_move *moves);
const char *ty_ctf_refusal(const ty_level *any_level, const ty_state *any_state, int seat, int slot,
                           ty_move move);
void ty_ctf_step(const ty_level *any_level, ty_state *any_state, const ty_turn *turn,
                 ty_events *events);

bool ty_ctf_parse(const ty_level *base, ty_span text, int *slot, ty_move *move, ty_error *error);
void ty_ctf_format(const ty_level *base, int slot, ty_move move, ty_text *out);

void ty_ctf_observe(const ty_level *base, const ty_state *any_state, ty_text *out);
bool ty_ctf_level_from_json(ty_level *base, const ty_json *observation);
bool ty_ctf_state_from_json(const ty_level *base, ty_state *any_state, const ty_json *observation);

/* A tick while it is being played. */
typedef struct ctf_tick {
    const ctf_level *level;
    ctf_state *state;
    const ty_turn *turn; /* the orders, by rank */
    ty_events *events;
    bool dying[TY_MAX_SEATS]; /* out of lives, but on the map until this phase ends */
    bool died[TY_MAX_SEATS], moved[TY_MAX_SEATS]; /* in this tick */
} ctf_tick;

/* The phases that training/ runs as they are. */
void ty_ctf_use_weapons(ctf_tick *tick);
void ty_ctf_take_and_drop_flags(ctf_tick *tick);
void ty_ctf_set_off_entered_mines(ctf_tick *tick);
void ty_ctf_eat_food(ctf_tick *tick);
void ty_ctf_respawn(ctf_tick *tick);
bool ty_ctf_is_food_due(ctf_tick *tick);

/* Level files and observations list the squares with mines, and those with food, in the same way.
 */
typedef enum ctf_thing { CTF_MINES, CTF_FOOD } ctf_thing;

static inline bool ctf_has_thing(ctf_square square, ctf_thing thing) {
    return thing == CTF_MINES ? square.has_mine : square.has_food;
}

static inline void ctf_add_thing(ctf_square *square, ctf_thing thing) {
    if (thing == CTF_MINES)
        square->has_mine = true;
    else
        square->has_food = true;
}

/* Sets up a level's seats and sizes, with no mines or food. False if memory ran out. */
bool ty_ctf_lay_out(ctf_level *level, int team_size);

#endif
