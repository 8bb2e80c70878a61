/* SDL's keyboard, mouse and drop events as the app's inputs. */
#ifndef TY_WINDOW_EVENTS_H
#define TY_WINDOW_EVENTS_H

#include <SDL.h>

#include "platform/native/host.h"

/* Ignores an event that means nothing to the app. */
void ty_pass_on_event(const SDL_Event *event, ty_host *host);

#endif
