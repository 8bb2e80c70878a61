/* What a player's computer remembers between visits: the tokens of their latest
 * rooms. It is a file of lines that only grows at its end, because several windows share it. */
#ifndef TY_APP_ROOM_TICKETS_H
#define TY_APP_ROOM_TICKETS_H

#include "app/room/link.h"

enum { TY_MAX_TICKETS = 32 };

typedef struct ty_ticket {
    ty_link link;
    char token[TY_TOKEN_SIZE];
} ty_ticket;

/* Start it as {0}. */
typedef struct ty_tickets {
    ty_ticket items[TY_MAX_TICKETS]; /* oldest first */
    int count;
    int lines;  /* in the file; 0 if there is none yet */
    bool newer; /* the file is from a newer Tileyard, and must be left alone */
} ty_tickets;

/* Takes in a file, or lines just added to it. Lines that make no sense are passed over. */
void ty_tickets_read(ty_tickets *tickets, ty_span text);
/* The whole file, without what is outdated. */
void ty_tickets_write(const ty_tickets *tickets, ty_text *out);
/* Each appends the line that records one change. */
void ty_tickets_note_entry(const ty_link *link, const char *token, ty_text *out);
void ty_tickets_note_exit(const char *token, ty_text *out);

#endif
