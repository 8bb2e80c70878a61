/* Widgets that several screens show: stars, a series' score, list rows and level previews. */
#ifndef TY_APP_PLAY_GAME_WIDGETS_H
#define TY_APP_PLAY_GAME_WIDGETS_H

#include "app/pace.h"
#include "app/ui/ui.h"

/* Three stars, `stars` of them lit, as tall as the box. */
void ty_draw_stars(ty_ui *ui, ty_box box, int stars, ty_align align);
/* The same, centred, while they light up in turn: `arrived` counts up to 3. */
void ty_draw_stars_coming(ty_ui *ui, ty_box box, int stars, float arrived);
/* "3 of 12 won, 7 stars", or nothing before the first win. */
void ty_describe_progress(ty_app *app, const ty_game *game, char text[TY_NAME_SIZE]);

/* A running score in words, with the user's team first; `side` is -1 if they have none. */
void ty_write_series(const ty_game *game, ty_series_score series, int side, ty_text *out);
/* "You won!" or "Blue won the series", for a game with this result and the score after it. */
void ty_write_headline(const ty_game *game, ty_result result, ty_series_score series, int side,
                       char text[TY_NAME_SIZE]);
/* The score as a scoreboard, in a box of ty_series_height. */
void ty_draw_series(ty_ui *ui, ty_box box, const ty_game *game, ty_series_score series, int side);
float ty_series_height(const ty_ui *ui);

typedef enum ty_item_choice {
    TY_ITEM_LEFT_ALONE,
    TY_ITEM_OPEN,
    TY_ITEM_RENAME,
    TY_ITEM_DELETE
} ty_item_choice;

/* Something that the user keeps, as the open list's next row. It takes TY_ITEM_IDS ids from `id`.
 */
enum { TY_ITEM_IDS = 3 };
ty_item_choice ty_draw_item(ty_ui *ui, int id, const char *label, const char *detail,
                            bool can_rename);
/* Asks whether to delete it; `chosen` gets TY_CONFIRMED if so. */
enum { TY_CONFIRMED = 1 };
void ty_ask_to_delete(ty_screen *owner, int tag, const char *what);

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
