#include "platform/window/speaker.h"

#include <SDL.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "platform/synth.h"

enum { BUFFER_SAMPLES = 1024, VOICES = 8 };

typedef struct voice {
    const float *samples;
    int left;
    float loudness;
} voice;

struct ty_speaker {
    SDL_AudioDeviceID device;
    float *sounds[TY_SOUND_COUNT]; /* each made when it is first played */
    int lengths[TY_SOUND_COUNT];
    voice voices[VOICES]; /* shared with SDL's audio thread, under the device's lock */
};

static void SDLCALL mix(void *context, Uint8 *bytes, int length) {
    ty_speaker *speaker = context;
    float *out = (float *)(void *)bytes;
    const int count = length / (int)sizeof *out;
    SDL_memset(bytes, 0, (size_t)length);
    for (voice *v = speaker->voices; v < speaker->voices + VOICES; v++)
        for (int i = 0; i < count && v->left > 0; i++, v->left--) {
            const float sum = out[i] + *v->samples++ * v->loudness;
            out[i] = SDL_clamp(sum, -1.0F, 1.0F);
        }
}

/* With no sound card, ALSA prints a page of complaints; standard error is shut meanwhile. */
static SDL_AudioDeviceID open_quietly(const SDL_AudioSpec *wanted) {
    const int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (kept >= 0 && nowhere >= 0)
        dup2(nowhere, STDERR_FILENO);
    const SDL_AudioDeviceID device =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, wanted, NULL, 0) : 0;
    if (device == 0)
        SDL_QuitSubSystem(SDL_INIT_AUDIO); /* or its search for devices would go on complaining */
    if (kept >= 0) {
        dup2(kept, STDERR_FILENO);
        close(kept);
    }
    if (nowhere >= 0)
        close(nowhere);
    return device;
}

ty_speaker *ty_speaker_open(void) {
    ty_speaker *speaker = calloc(1, sizeof *speaker);
    if (!speaker)
        return NULL;
    speaker->device = open_quietly(&(SDL_AudioSpec){.freq = TY_SAMPLE_RATE,
                                                    .format = AUDIO_F32SYS,
                                                    .channels = 1,
                                                    .samples = BUFFER_SAMPLES,
                                                    .callback = mix,
                                                    .userdata = speaker});
    if (speaker->device == 0) {
        free(speaker);
        return NULL;
    }
    SDL_PauseAudioDevice(speaker->device, 0);
    return speaker;
}

void ty_speaker_play(ty_speaker *speaker, ty_sound sound, int volume) {
    if (!speaker || volume <= 0 || sound >= TY_SOUND_COUNT)
        return;
    if (!speaker->sounds[sound])
        speaker->sounds[sound] = ty_synthesise(sound, &speaker->lengths[sound]);
    SDL_LockAudioDevice(speaker->device);
    voice *nearest_its_end = speaker->voices;
    for (voice *v = speaker->voices; v < speaker->voices + VOICES; v++)
        if (v->left < nearest_its_end->left)
            nearest_its_end = v;
    *nearest_its_end =
        (voice){speaker->sounds[sound], speaker->lengths[sound], ty_loudness(volume)};
    SDL_UnlockAudioDevice(speaker->device);
}

void ty_speaker_close(ty_speaker *speaker) {
    if (!speaker)
        return;
    SDL_CloseAudioDevice(speaker->device);
    for (int i = 0; i < TY_SOUND_COUNT; i++)
        free(speaker->sounds[i]);
    free(speaker);
}
