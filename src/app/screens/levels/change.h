/* Renaming or deleting one of the user's own levels. */
#ifndef TY_APP_SCREENS_LEVELS_CHANGE_H
#define TY_APP_SCREENS_LEVELS_CHANGE_H

#include "app/play/game_widgets.h"
#include "app/store/library.h"

/* Call ty_app_forget before it goes. */
typedef struct ty_level_change {
    ty_screen *screen;
    const ty_game *game;
    ty_listed_level from, to; /* without their texts */
} ty_level_change;

/* Opens the question. The screen's `chosen` then gets `choice` as its tag, and passes it on. */
void ty_level_change_ask(ty_level_change *change, ty_screen *screen, const ty_game *game, int index,
                         ty_item_choice choice);
void ty_level_change_answer(ty_level_change *change, ty_item_choice choice, int button,
                            const char *text);

#endif
