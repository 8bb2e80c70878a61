/* A game with its history: undo, redo and scrubbing, and the replay file that stores it. */
#ifndef TILEYARD_MATCH_H
#define TILEYARD_MATCH_H

#include "tileyard/state.h"

/* The size is for those who must bound what they read: the longest solo game on the largest map
 * fits in it. ty_replay_read itself has no limit. */
enum { TY_REPLAY_FORMAT = 1, TY_MAX_REPLAY_BYTES = 2047 << 20 };

typedef struct ty_match ty_match;

/* The level must outlive the match. NULL if memory ran out. */
ty_match *ty_match_new(const ty_level *level, uint64_t seed);
void ty_match_free(ty_match *match);

const ty_level *ty_match_level(const ty_match *match);
uint64_t ty_match_seed(const ty_match *match);
/* The state at the current position, which is its `step`. */
const ty_state *ty_match_state(const ty_match *match);
/* The number of recorded steps, undone ones included. */
int ty_match_length(const ty_match *match);
/* The turn that led from position `index` to the next. */
void ty_match_turn(const ty_match *match, int index, ty_turn *turn);

/* Checks and plays a turn, forgetting any undone steps. A refused turn changes nothing. */
bool ty_match_play(ty_match *match, const ty_turn *turn, ty_events *events, ty_error *error);
/* Goes to a position, clamped to 0..length. `events`, if given, gets those of the step that led
 * there. The cost is bounded however long the match is. */
void ty_match_seek(ty_match *match, int position, ty_events *events);

/* Who sits in a seat: a bot's name, a person's, or "human", which is the default. */
void ty_match_set_player(ty_match *match, int seat, const char *name);
const char *ty_match_player(const ty_match *match, int seat);

/* A referee's decision at the last step, such as a forfeit, in a game without a result. */
void ty_match_set_verdict(ty_match *match, ty_result result, const char *reason);
/* The rules' result at the current position, else the verdict if this is the last one. */
ty_result ty_match_result(const ty_match *match);
/* The verdict's reason, or NULL. */
const char *ty_match_verdict(const ty_match *match);

/* A bot's remarks on the current position: a JSON object with "note" and "marks", on one line.
 * Add it before playing the turn that it explains. */
bool ty_match_add_note(ty_match *match, int seat, const char *json);
const char *ty_match_note(const ty_match *match, int position, int seat);

/* Facts for the program that keeps the file, such as a save's place in a campaign. A key is in
 * lower_case, and a value one line. */
bool ty_match_set_tag(ty_match *match, const char *key, const char *value);
const char *ty_match_tag(const ty_match *match, const char *key);

/* The replay up to the current position. */
void ty_replay_write(const ty_match *match, ty_text *out);
/* The lines for the step just played. Appended to an earlier ty_replay_write, they keep a save
 * up to date. */
void ty_replay_write_step(const ty_match *match, ty_text *out);

/* Reads a replay, playing every step and checking every hash. The match owns its level and stands
 * at the last step. A last line that a crash cut short is dropped, and `torn` (which may be NULL)
 * says so: write such a file afresh before appending to it. The error is TY_FAILED if the file is
 * well formed but the game went differently. */
ty_match *ty_replay_read(ty_game_finder *find, const void *bytes, size_t length, bool *torn,
                         ty_error *error);
/* Whether a file starts like a replay. */
bool ty_is_replay(const void *bytes, size_t length);

/* The referee ends a solo game as lost after this many steps; team games end by themselves. */
int ty_step_limit(const ty_level *level);

#endif
