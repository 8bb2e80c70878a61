/* A walk through every screen of the app. */
#ifndef TY_SUPPORT_TOUR_H
#define TY_SUPPORT_TOUR_H

#include "support/fake_platform.h"

/* Called at each stop, with the frame drawn. */
typedef void ty_screen_visitor(ty_fake *fake, const char *stop);

/* Starts the app at its menu, and fails the test if a step leads to the wrong screen. */
void ty_tour(ty_fake *fake, ty_screen_visitor *visit);

#endif
