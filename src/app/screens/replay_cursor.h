/* A replay being watched: its position, its notable steps, and what the bots said. */
#ifndef TY_APP_SCREENS_REPLAY_CURSOR_H
#define TY_APP_SCREENS_REPLAY_CURSOR_H

#include "app/stage.h"
#include "tileyard/match.h"

typedef struct ty_reel {
    ty_match *match;
    ty_stage *stage;
    char name[TY_NAME_SIZE]; /* for a copy of its file */
    int length;
    bool *notable; /* by position, as far as `scanned` */
    int scanned;
    bool has_notes;
    ty_text notes; /* on the current position */

    ty_state *scan_state, *scan_before;
    ty_text marks_text;
    ty_json *marks;
} ty_reel;

/* Reads a replay into a zeroed reel, and goes to its start. Free the reel either way. */
bool ty_reel_open(ty_reel *reel, ty_app *app, ty_span replay, ty_error *error);
void ty_reel_free(ty_reel *reel);
int ty_reel_position(const ty_reel *reel);
/* One step forward is animated; any other move jumps. */
void ty_reel_seek(ty_reel *reel, int position);
/* One slice of looking for notable steps. True once it has seen them all. */
bool ty_reel_scan(ty_reel *reel);
/* The nearest notable position in a direction (-1 or 1), or else that end. */
int ty_reel_next_notable(const ty_reel *reel, int direction);

#endif
