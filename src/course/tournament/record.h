/* One tournament game: what is to be played, and what came of it. As lines of JSON, both can go to
 * a worker on another machine and back (docs/reference/distributed.md). */
#ifndef TY_COURSE_TOURNAMENT_RECORD_H
#define TY_COURSE_TOURNAMENT_RECORD_H

#include "course/store/database.h"
#include "runner/referee.h"

enum { TY_DISTRIBUTED_FORMAT = 1, TY_IDENTITY_SIZE = 24 };

/* A game's place in a results file. */
typedef struct ty_ticket {
    char identity[TY_IDENTITY_SIZE]; /* of the file */
    int64_t board, bots[2];          /* a solo game's second bot is 0 */
} ty_ticket;

typedef struct ty_team_result {
    int outcome; /* 2 for a win, 1 for a draw, else 0 */
    int faults;
    bool forfeited;
    ty_trouble trouble;
    ty_text fault_lines, log;
} ty_team_result;

/* Start it as {0}. */
typedef struct ty_record {
    ty_ticket ticket;
    int steps, cost;
    ty_team_result sides[2];
    ty_text replay;
} ty_record;

/* Referees a contest of whole teams into a record whose ticket is set, and frees the contest. */
bool ty_record_play(ty_record *record, ty_contest *contest, ty_error *error);
void ty_record_free(ty_record *record);

/* The games that are known to be still to play: those planned, or the rest of a budget. */
int64_t ty_games_left(ty_database *store);
/* Commits a record, unless its game is already there, which `added` tells. */
bool ty_record_store(ty_database *store, const ty_record *record, bool *added, ty_error *error);

/* The "ticket" member of an object. */
void ty_ticket_write(const ty_ticket *ticket, ty_text *out);
bool ty_ticket_read(const ty_json *object, ty_ticket *ticket);
/* Parses a line of the given type and of a format that this version knows. */
ty_json *ty_distributed_parse(ty_span line, const char *type, ty_error *error);

/* A result line, with its line end. */
void ty_record_write(const ty_record *record, ty_text *out);
/* Reads a result line, checks that it belongs in this file, and stores it. */
bool ty_record_accept(ty_database *store, ty_span line, bool *added, ty_error *error);

#endif
