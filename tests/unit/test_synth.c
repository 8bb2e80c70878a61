/* The synthesised sound effects. */
#include <math.h>
#include <stdlib.h>

#include "platform/synth.h"
#include "support/testing.h"

TEST(every_sound_is_audible_and_neither_clips_nor_clicks) {
    for (int sound = TY_SOUND_NONE + 1; sound < TY_SOUND_COUNT; sound++) {
        int count = 0;
        float *samples = ty_synthesise((ty_sound)sound, &count);
        assert_in_range(count, TY_SAMPLE_RATE / 50, TY_SAMPLE_RATE * 2);
        float peak = 0;
        for (int i = 0; i < count; i++)
            peak = fmaxf(peak, fabsf(samples[i]));
        assert_true(peak > 0.1F && peak < 1);
        assert_true(fabsf(samples[0]) < 0.001F && fabsf(samples[count - 1]) < 0.001F);
        free(samples);
    }
}

TEST(the_focus_tone_has_its_pitch) {
    int count = 0, cycles = 0;
    float *samples = ty_synthesise(TY_SOUND_FOCUS, &count);
    for (int i = 1; i < count; i++)
        cycles += samples[i - 1] < 0 && samples[i] >= 0;
    assert_in_range(cycles * TY_SAMPLE_RATE / count, 630, 690);
    free(samples);
}

TEST(what_is_no_sound_has_no_samples) {
    int count = 1;
    assert_null(ty_synthesise(TY_SOUND_NONE, &count));
    assert_null(ty_synthesise(TY_SOUND_COUNT, &count));
    assert_int_equal(count, 0);
    assert_true(ty_loudness(0) == 0 && ty_loudness(100) == 1 && ty_loudness(500) == 1);
}
