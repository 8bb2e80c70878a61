/* A game that plays itself in miniature, over and over. */
#ifndef TY_APP_SCREENS_MENU_DEMO_H
#define TY_APP_SCREENS_MENU_DEMO_H

#include "app/ui/display.h"
#include "tileyard/bot.h"

/* Start it as {0}. */
typedef struct ty_demo {
    ty_level *level;
    ty_state *state;
    ty_display *display; /* NULL until it has started */
    ty_bot *bots[2];
    bool tried, asked;
    ty_rng ranking;
} ty_demo;

void ty_demo_start(ty_demo *demo, ty_app *app, const ty_game *game);
/* A slice of the bots' thought. True once they are ready for ty_demo_step. */
bool ty_demo_think(ty_demo *demo);
/* Plays the step, or after a result starts afresh. */
void ty_demo_step(ty_demo *demo);
void ty_demo_free(ty_demo *demo);

#endif
