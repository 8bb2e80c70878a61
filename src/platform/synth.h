/* The sound effects, computed from a few tones each. The window and the browser both use it. */
#ifndef TY_PLATFORM_SYNTH_H
#define TY_PLATFORM_SYNTH_H

#include "tileyard/scene.h"

enum { TY_SAMPLE_RATE = 44100 };

/* A sound's mono samples, from -1 to 1, to release with free(). NULL for no sound or no memory. */
float *ty_synthesise(ty_sound sound, int *count);
/* What to multiply them by for a volume from 0 to 100. */
float ty_loudness(int volume);

#endif
