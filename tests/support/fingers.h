/* Fingers on the fake platform's screen. Finger 0 is the mouse. */
#ifndef TY_SUPPORT_FINGERS_H
#define TY_SUPPORT_FINGERS_H

#include "support/fake_platform.h"

/* A point within the region with exactly this label, given in fractions of it. */
ty_spot ty_fake_spot(const ty_fake *fake, const char *label, float across, float down);
ty_spot ty_fake_middle(const ty_fake *fake, const char *label);
/* The middle of a square of the board. */
ty_spot ty_fake_square(const ty_fake *fake, int x, int y);
/* Whether some text on the screen holds these words. */
bool ty_fake_shows(const ty_fake *fake, const char *words);

void ty_finger_down(ty_fake *fake, int finger, ty_spot at);
void ty_finger_move(ty_fake *fake, int finger, ty_spot at);
void ty_finger_up(ty_fake *fake, int finger, ty_spot at);
/* Each of these is followed by a pause, after which the next tap is no double tap. */
void ty_finger_tap(ty_fake *fake, ty_spot at);
void ty_finger_drag(ty_fake *fake, ty_spot from, ty_spot to);

#endif
