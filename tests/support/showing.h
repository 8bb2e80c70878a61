/* A game in progress with the frame that shows it, and the largest levels, for testing views. */
#ifndef TY_SUPPORT_SHOWING_H
#define TY_SUPPORT_SHOWING_H

#include "tileyard/view.h"

typedef struct ty_showing {
    ty_level *level;
    ty_state *state, *before;
    const ty_view *view;
    ty_events events;
    ty_frame frame; /* every seat is a person's */
    ty_scene scene;
} ty_showing;

/* From the text of a level file, with at most one "KEY=VALUE". A bad level fails the test. */
ty_showing *ty_showing_new(const ty_game *game, const char *text, const char *override);
void ty_showing_free(ty_showing *showing);

/* An illegal turn or script line fails the test. */
void ty_showing_step(ty_showing *showing, const ty_turn *turn);
void ty_showing_play(ty_showing *showing, const char *line);

/* Each fills `scene` with the whole view. */
ty_motion ty_showing_draw(ty_showing *showing, float width, float height);
void ty_showing_print(ty_showing *showing, int columns, int rows);
/* Whether the scene has a text shape that is exactly this, or cells that contain it. */
bool ty_showing_says(const ty_showing *showing, const char *text);
int ty_showing_count_sprites(const ty_showing *showing, const char *file);

/* Appends a level at the game's size limits. */
void ty_write_largest_level(const ty_game *game, ty_text *out);

#endif
