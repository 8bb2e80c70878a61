/* `join --bot` without a screen. */
#ifndef TY_CLI_COMMANDS_JOIN_BOT_H
#define TY_CLI_COMMANDS_JOIN_BOT_H

#include "app/room/link.h"
#include "tileyard/registry.h"

typedef struct ty_bot_entry {
    ty_room_link link;
    const char *bot;
    const char *name;         /* NULL to name it after the bot */
    const char *const *seats; /* NULL-ended seats or teams; if empty, the fairest free seat */
    int games;                /* how many to play; 0 for as long as the room lasts */
} ty_bot_entry;

/* Builds the bot if need be. `game` is NULL until the room's is known. */
bool ty_join_prepare_bot(const char *bot, const ty_game *game, ty_error *error);
/* Plays, printing each result, until its games are done or it is interrupted. */
bool ty_join_with_bot(const ty_bot_entry *entry, ty_error *error);

#endif
