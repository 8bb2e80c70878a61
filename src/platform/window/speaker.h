/* Plays sound effects, several at once, on the default audio device. */
#ifndef TY_WINDOW_SPEAKER_H
#define TY_WINDOW_SPEAKER_H

#include "tileyard/scene.h"

typedef struct ty_speaker ty_speaker;

/* NULL, without a word, if there is no audio device. The other functions accept NULL. */
ty_speaker *ty_speaker_open(void);
/* The volume is from 0 to 100. */
void ty_speaker_play(ty_speaker *speaker, ty_sound sound, int volume);
void ty_speaker_close(ty_speaker *speaker);

#endif
