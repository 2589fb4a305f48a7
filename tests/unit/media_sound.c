#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>

#include "media/voices.h"

enum { RATE = 200 }; // So the shortest fade is one frame.

static const int16_t rising[] = {100, -100, 200, -200, 300, -300, 400, -400};
static const wf_samples RISING = {rising, 4};

// The next frames of one side, over silent music.
static const char *heard(wf_voices *voices, int side, int frames) {
    static char text[128];
    int16_t stream[32] = {0};
    wf_voices_mix(voices, stream, frames);
    size_t length = 0;
    for (int i = 0; i < frames; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%d", i ? " " : "",
                                   stream[2 * i + side]);
    return text;
}

static void a_sound_has_volume_pitch_and_pan(void **state) {
    (void)state;
    wf_voices voices;
    wf_voices_init(&voices, RATE);
    wf_voices_play(&voices, RISING, &(wf_cue){.volume = 0.5, .pitch = 1});
    assert_string_equal(heard(&voices, 1, 5), "-50 -100 -150 -200 0");
    wf_voices_play(&voices, RISING, &(wf_cue){.volume = 1, .pitch = 0.5, .pan = 0.5});
    assert_string_equal(heard(&voices, 0, 9), "50 75 100 125 150 175 200 200 0");
    wf_voices_play(&voices, RISING, &(wf_cue){.volume = 1, .pitch = 8, .pan = 0.5});
    assert_string_equal(heard(&voices, 1, 2), "-100 0");
}

static void a_loop_fades_in_and_out_and_never_doubles(void **state) {
    (void)state;
    wf_voices voices;
    wf_voices_init(&voices, RATE);
    wf_cue cue = {.volume = 1, .pitch = 1, .loop = true, .fade_seconds = 4.0 / RATE};
    wf_voices_play(&voices, RISING, &cue);
    assert_string_equal(heard(&voices, 0, 6), "25 100 225 400 100 200");
    wf_voices_play(&voices, RISING, &cue);
    assert_string_equal(heard(&voices, 0, 2), "300 400");
    wf_voices_stop(&voices, &voices.all[0], 4.0 / RATE);
    assert_string_equal(heard(&voices, 0, 6), "75 100 75 0 0 0");
    assert_null(voices.all[0].samples.frames);
}

static void a_crowd_of_sounds_neither_wraps_nor_ends_a_loop(void **state) {
    (void)state;
    static const int16_t loud[] = {30000, 30000};
    wf_voices voices;
    wf_voices_init(&voices, RATE);
    for (int i = 0; i < 3; i++) wf_voices_play(&voices, RISING, &(wf_cue){.volume = 1, .pitch = 1});
    assert_string_equal(heard(&voices, 0, 4), "100 200 300 400");
    wf_voices_play(&voices, RISING, &(wf_cue){.volume = 1, .pitch = 1, .loop = true});
    for (int i = 0; i < 100; i++)
        wf_voices_play(&voices, (wf_samples){loud, 1},
                       &(wf_cue){.volume = 1, .pitch = 1 + i / 99.0});
    assert_string_equal(heard(&voices, 0, 2), "32767 200");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_has_volume_pitch_and_pan),
        cmocka_unit_test(a_loop_fades_in_and_out_and_never_doubles),
        cmocka_unit_test(a_crowd_of_sounds_neither_wraps_nor_ends_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
