/* The replays of finished games. */
#ifndef TY_APP_STORE_REPLAYS_H
#define TY_APP_STORE_REPLAYS_H

#include "app/store/replay_facts.h"
#include "app/store/saves.h"
#include "tileyard/match.h"

#define TY_REPLAY_FOLDER "data:replays"
#define TY_REPLAY_ENDING ".replay"

/* Dates a finished match and keeps it, unless that very game is kept already. `score` is a few
 * words for the list. Once the replay is safe, the `save` goes, if one is given. */
void ty_replay_keep(ty_app *app, ty_match *match, const char *score, const ty_save_version *save);
/* A file name for the match at its position, without an ending: GAME_LEVEL_RESULT. */
void ty_replay_name(const ty_match *match, char name[TY_NAME_SIZE]);
void ty_match_set_number_tag(ty_match *match, const char *key, int64_t number);

#endif
