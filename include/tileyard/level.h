/* Levels and their options. */
#ifndef TILEYARD_LEVEL_H
#define TILEYARD_LEVEL_H

#include "tileyard/game.h"

enum { TY_LEVEL_FORMAT = 1 };

/* Checks a sheet and makes a level of it, or answers NULL with the reason. */
ty_level *ty_level_from_sheet(const ty_game *game, const ty_sheet *sheet, ty_error *error);
/* The same from a file's bytes. `overrides` is a NULL-ended list of "KEY=VALUE", or NULL. */
ty_level *ty_level_parse(const ty_game *game, const void *bytes, size_t length,
                         const char *const *overrides, ty_error *error);
/* The level that a bot's observation shows, for use with ty_state_recall. It needs the "map", and
 * the "options" object of the start message, or NULL for the defaults. It can be played on from
 * that observation, but not started afresh. */
ty_level *ty_level_recall(const ty_game *game, const ty_json *options, const ty_json *observation,
                          ty_error *error);
void ty_level_free(ty_level *level);

/* The clean form, with the options that were given, or with `every_option` all of them. */
void ty_level_write(const ty_level *level, bool every_option, ty_text *out);

int ty_option_count(const ty_game *game);
/* The option's index, or -1. */
int ty_option_find(const ty_game *game, const char *key);
/* The option's value, or `otherwise` if the game has none of that name. */
int ty_level_option(const ty_level *level, const char *key, int otherwise);
/* Reads a value and checks its range. */
bool ty_option_parse(const ty_option *option, ty_span text, int *value, ty_error *error);
/* Appends a value as a level file spells it. */
void ty_option_format(const ty_option *option, int value, ty_text *out);
/* Every option as a JSON object; switches are booleans. */
void ty_level_write_options(const ty_level *level, const char *key, ty_text *out);

/* For a game's `read`: adds a seat named like "red2". */
void ty_level_add_seat(ty_level *level, const char *stem, int number, int team);
/* The seat's index, in any letter case, or -1. */
int ty_level_find_seat(const ty_level *level, ty_span name);
/* Rejects a name that is no seat's, with advice. */
bool ty_reject_seat(const ty_level *level, ty_span name, ty_error *error);
ty_seats ty_level_team_seats(const ty_level *level, int team);
/* The team's name; in a solo game, the seat's. */
const char *ty_level_team_name(const ty_level *level, int team);

#endif
