/* Pipes' entries in the rules table. game.h states their contracts. */
#ifndef TY_GAMES_PIPES_RULES_H
#define TY_GAMES_PIPES_RULES_H

#include "games/pipes/pipes.h"

bool ty_pipes_read(ty_level *base, const ty_sheet *sheet, ty_error *error);
void ty_pipes_write(const ty_level *base, ty_text *out);

void ty_pipes_start(const ty_level *any_level, ty_state *any_state);
ty_seats ty_pipes_acting(const ty_level *base, const ty_state *any_state);
int ty_pipes_choices(const ty_level *base, const ty_state *any_state, int seat, int slot,
                     ty_move *moves);
const char *ty_pipes_refusal(const ty_level *any_level, const ty_state *any_state, int seat,
                             int slot, ty_move move);
void ty_pipes_step(const ty_level *any_level, ty_state *any_state, const ty_turn *turn,
                   ty_events *events);

bool ty_pipes_parse(const ty_level *base, ty_span text, int *slot, ty_move *move, ty_error *error);
void ty_pipes_format(const ty_level *base, int slot, ty_move move, ty_text *out);

void ty_pipes_observe(const ty_level *base, const ty_state *any_state, ty_text *out);
bool ty_pipes_level_from_json(ty_level *base, const ty_json *observation);
bool ty_pipes_state_from_json(const ty_level *base, ty_state *any_state,
                              const ty_json *observation);

ty_move ty_pipes_idle(const ty_level *base, const ty_state *any_state);
const char *ty_pipes_audit(const ty_level *base, const ty_state *any_state, const ty_state *before);

/* What a step does before and after ty_pipes_flow. training/ runs these as they are. */
void ty_pipes_act(const ty_level *level, pipes_state *state, ty_move move, ty_events *events);
void ty_pipes_pass_turn(const ty_level *level, pipes_state *state, ty_events *events);

/* Once a level's network and its names are there: adds the seats, names what may yet be made, and
 * works out the state's size. `starts` has each team's starting elements. */
void ty_pipes_lay_out(pipes_level *level, const int team_sizes[2],
                      uint8_t starts[2][PIPES_MAX_TEAM]);
/* The place with exactly that name, or -1. */
int ty_pipes_find(const pipes_level *level, ty_span name);
/* Whether a name is one word that scripts and JSON can hold as it is. */
bool ty_pipes_is_name(ty_span name);

static inline pipes_element pipes_new_element(const ty_level *level, int kind, ty_point at) {
    return (pipes_element){.at = at,
                           .kind = kind,
                           .ports = level->options[PIPES_PORTS],
                           .tank = kind == PIPES_PUMP ? level->options[PIPES_TANK] : 0,
                           .in = PIPES_NONE,
                           .out = PIPES_NONE};
}

static inline pipes_pipe pipes_new_pipe(int capacity) {
    return (pipes_pipe){.capacity = capacity,
                        .ends = {PIPES_NONE, PIPES_NONE},
                        .holder = PIPES_NONE,
                        .walker = PIPES_NONE};
}

#endif
