#include "platform/synth.h"

#include <math.h>
#include <stdlib.h>

typedef enum wave { SINE, BELL, REED, NOISE } wave;

/* The pitch glides from one frequency to the other. For noise it is the filter's cut-off. */
typedef struct tone {
    wave wave;
    int start_ms, length_ms;
    float from_hz, to_hz, gain;
} tone;

enum { MOST_TONES = 5, ATTACK_MS = 4 };
enum { C4 = 262, E_FLAT4 = 311, G4 = 392, C5 = 523, E5 = 659, G5 = 784, C6 = 1047, E6 = 1319 };

static const tone recipes[TY_SOUND_COUNT][MOST_TONES] = {
    [TY_SOUND_FOCUS] = {{SINE, 0, 45, E5, E5, 0.14F}},
    [TY_SOUND_CONFIRM] = {{BELL, 0, 90, C5, C5, 0.24F}, {BELL, 55, 150, G5, G5, 0.24F}},
    [TY_SOUND_REFUSE] = {{REED, 0, 70, 165, 150, 0.24F}, {REED, 80, 110, 140, 120, 0.24F}},
    [TY_SOUND_STEP] = {{NOISE, 0, 55, 900, 300, 0.30F}, {SINE, 0, 60, 130, 80, 0.20F}},
    [TY_SOUND_MOTOR] = {{REED, 0, 150, 85, 125, 0.18F}, {NOISE, 0, 120, 500, 700, 0.12F}},
    [TY_SOUND_PICK_UP] = {{BELL, 0, 110, G5, G5, 0.26F}, {BELL, 70, 240, C6, C6, 0.26F}},
    [TY_SOUND_PUT_DOWN] = {{BELL, 0, 100, C5, C5, 0.26F}, {BELL, 70, 190, G4, G4, 0.26F}},
    [TY_SOUND_CHIME] = {{BELL, 0, 380, G5, G5, 0.20F},
                        {BELL, 80, 420, C6, C6, 0.20F},
                        {BELL, 160, 560, E6, E6, 0.18F}},
    [TY_SOUND_SHOT] = {{REED, 0, 130, 1100, 180, 0.20F}, {NOISE, 0, 70, 5000, 1200, 0.25F}},
    [TY_SOUND_BLAST] = {{NOISE, 0, 560, 2200, 90, 0.42F}, {SINE, 0, 380, 110, 35, 0.34F}},
    [TY_SOUND_HURT] = {{REED, 0, 210, 330, 110, 0.30F}, {NOISE, 0, 90, 1800, 500, 0.22F}},
    [TY_SOUND_TOOL] = {{BELL, 0, 70, 1480, 1440, 0.20F},
                       {NOISE, 0, 25, 6000, 3000, 0.22F},
                       {BELL, 110, 110, 1760, 1720, 0.20F},
                       {NOISE, 110, 25, 6000, 3000, 0.22F}},
    [TY_SOUND_HISS] = {{NOISE, 0, 480, 9000, 4500, 0.24F}},
    [TY_SOUND_SPLASH] = {{NOISE, 0, 280, 3200, 600, 0.26F},
                         {SINE, 30, 70, 420, 900, 0.16F},
                         {SINE, 130, 70, 560, 1150, 0.13F}},
    [TY_SOUND_WIN] = {{BELL, 0, 220, C5, C5, 0.24F},
                      {BELL, 120, 220, E5, E5, 0.24F},
                      {BELL, 240, 260, G5, G5, 0.24F},
                      {BELL, 380, 800, C6, C6, 0.26F},
                      {SINE, 380, 800, E5, E5, 0.16F}},
    [TY_SOUND_LOSE] = {{REED, 0, 260, G4, G4, 0.20F},
                       {REED, 220, 260, E_FLAT4, E_FLAT4, 0.20F},
                       {REED, 440, 720, C4, 247, 0.22F}}};

static int samples_in(int ms) { return ms * TY_SAMPLE_RATE / 1000; }

/* A few harmonics, rather than square waves, keep the sounds soft and free of aliasing. */
static float pitched(wave shape, float angle) {
    if (shape == BELL)
        return 0.75F * sinf(angle) + 0.18F * sinf(2 * angle) + 0.07F * sinf(4 * angle);
    if (shape == REED)
        return 0.7F * sinf(angle) + 0.25F * sinf(3 * angle) + 0.13F * sinf(5 * angle);
    return sinf(angle);
}

static void add_tone(const tone *t, float *samples) {
    const float turn = 6.2831853F;
    const int count = samples_in(t->length_ms);
    const float glide = powf(t->to_hz / t->from_hz, 1.0F / count);
    ty_rng rng = ty_rng_seeded((uint64_t)t->start_ms);
    float hertz = t->from_hz, angle = 0, filtered = 0;
    for (int i = 0; i < count; i++) {
        const float step = turn * hertz / TY_SAMPLE_RATE;
        const float white = ty_rng_between(&rng, -1000, 1000) / 1000.0F;
        filtered += (white - filtered) * step / (1 + step);
        angle = fmodf(angle + step, turn);
        hertz *= glide;
        const float rising = fminf((float)i / samples_in(ATTACK_MS), 1);
        const float left = 1 - (float)i / count;
        const float value = t->wave == NOISE ? 2 * filtered : pitched(t->wave, angle);
        samples[i] += value * t->gain * rising * left * left;
    }
}

float *ty_synthesise(ty_sound sound, int *count) {
    *count = 0;
    if (sound <= TY_SOUND_NONE || sound >= TY_SOUND_COUNT)
        return NULL;
    const tone *tones = recipes[sound];
    int length = 1;
    for (int i = 0; i < MOST_TONES; i++) {
        const int end = samples_in(tones[i].start_ms) + samples_in(tones[i].length_ms);
        length = end > length ? end : length;
    }
    float *samples = calloc((size_t)length, sizeof *samples);
    if (!samples)
        return NULL;
    for (int i = 0; i < MOST_TONES && tones[i].length_ms > 0; i++)
        add_tone(&tones[i], samples + samples_in(tones[i].start_ms));
    *count = length;
    return samples;
}

/* Squaring makes equal steps of the setting sound about equal. */
float ty_loudness(int volume) {
    const float share = fminf(fmaxf(volume / 100.0F, 0), 1);
    return share * share;
}
