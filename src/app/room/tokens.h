/* What a player's computer remembers between runs: the tokens of their latest
 * rooms. It is a file of lines that only grows at its end, because several windows share it. */
#ifndef TY_APP_ROOM_TOKENS_H
#define TY_APP_ROOM_TOKENS_H

#include "app/room/link.h"

enum { TY_MAX_TOKENS = 32 };

typedef struct ty_room_token {
    ty_room_link link;
    char token[TY_TOKEN_SIZE];
} ty_room_token;

/* Start it as {0}. */
typedef struct ty_room_tokens {
    ty_room_token items[TY_MAX_TOKENS]; /* oldest first */
    int count;
    int lines;  /* in the file; 0 if there is none yet */
    bool newer; /* the file is from a newer Tileyard, and must be left alone */
} ty_room_tokens;

/* Takes in a file, or lines just added to it. Lines that make no sense are passed over. */
void ty_room_tokens_read(ty_room_tokens *tokens, ty_span text);
/* The whole file, without what is outdated. */
void ty_room_tokens_write(const ty_room_tokens *tokens, ty_text *out);
/* Each appends the line that records one change. */
void ty_room_tokens_note_entry(const ty_room_link *link, const char *token, ty_text *out);
void ty_room_tokens_note_exit(const char *token, ty_text *out);

#endif
