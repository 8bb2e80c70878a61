/* Pieces that several screens show. */
#ifndef TY_APP_PLAY_PARTS_H
#define TY_APP_PLAY_PARTS_H

#include "app/ui/ui.h"

/* Three stars, `stars` of them lit, as tall as the box. */
void ty_draw_stars(ty_ui *ui, ty_box box, int stars, ty_align align);
/* "3 of 12 won, 7 stars", or nothing before the first win. */
void ty_describe_progress(ty_app *app, const ty_game *game, char text[TY_NAME_SIZE]);

/* A button's label without what follows in brackets. */
ty_span ty_short_label(const char *label);

/* A level with its starting state. Start it as {0}. */
typedef struct ty_preview {
    ty_level *level;
    ty_state *start;
} ty_preview;

/* Takes the level, and frees the one before; NULL only frees. */
void ty_preview_set(ty_preview *preview, ty_level *level, uint64_t seed);
/* The level in miniature on a card, which stays empty while there is none. */
void ty_draw_preview(ty_ui *ui, ty_box box, const ty_preview *preview);

#endif
