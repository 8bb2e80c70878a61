/* A replay being watched: its position, its notable steps, and what the bots said. */
#ifndef TY_APP_SCREENS_VIEWER_CURSOR_H
#define TY_APP_SCREENS_VIEWER_CURSOR_H

#include "app/ui/display.h"
#include "tileyard/match.h"

typedef struct ty_replay_cursor {
    ty_match *match;
    ty_display *display;
    char name[TY_NAME_SIZE]; /* for a copy of its file */
    int length;
    bool *notable; /* by position, as far as `scanned` */
    int scanned;
    bool has_notes;
    ty_text notes; /* on the current position */

    ty_state *scan_state, *scan_before;
    ty_text marks_text;
    ty_json *marks;
} ty_replay_cursor;

/* Reads a replay into a zeroed cursor, and goes to its start. Free the cursor either way. */
bool ty_replay_cursor_open(ty_replay_cursor *cursor, ty_app *app, ty_span replay, ty_error *error);
void ty_replay_cursor_free(ty_replay_cursor *cursor);
int ty_replay_cursor_position(const ty_replay_cursor *cursor);
/* One step forward is animated; any other move jumps. */
void ty_replay_cursor_seek(ty_replay_cursor *cursor, int position);
/* One slice of looking for notable steps. True once it has seen them all. */
bool ty_replay_cursor_scan(ty_replay_cursor *cursor);
/* The nearest notable position in a direction (-1 or 1), or else that end. */
int ty_replay_cursor_next_notable(const ty_replay_cursor *cursor, int direction);

#endif
