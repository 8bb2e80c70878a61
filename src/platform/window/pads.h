/* Gamepads, which may come and go, as the app's keys. */
#ifndef TY_WINDOW_PADS_H
#define TY_WINDOW_PADS_H

#include <SDL.h>

#include "platform/native/host.h"

enum { TY_MAX_PADS = 8 };

/* Start it as {0}. A pad's number is its place here, and a new one takes the first free place. */
typedef struct ty_pads {
    struct ty_pad {
        SDL_GameController *controller;
        unsigned buttons, stick; /* a bit for each key held, from TY_KEY_PAD_UP */
    } places[TY_MAX_PADS];
} ty_pads;

/* Ignores an event that is not a gamepad's. */
void ty_pads_handle(ty_pads *pads, const SDL_Event *event, ty_host *host);
void ty_pads_close(ty_pads *pads);

#endif
