#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "media/sound_file.h"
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

// The whole has this length, and is refused wherever it is cut.
static void assert_measures(const void *bytes, size_t length, double expected) {
    for (size_t kept = 0; kept <= length; kept++) {
        wf_text text = {0};
        wf_text_add_bytes(&text, bytes, kept);
        wf_sound_file file = {0};
        wf_error error;
        assert_int_equal(wf_sound_measure(&text, "a", &file, &error), kept == length);
        if (kept == length) assert_true(file.seconds == expected);
        wf_text_free(&text);
    }
}

static void each_format_is_measured_and_refused_when_cut(void **state) {
    (void)state;
    // Eight samples of a byte, at 16 a second, after a chunk of an odd size.
    static const char wav[] = "RIFF\0\0\0\0WAVEnote\1\0\0\0x\0"
                              "fmt \20\0\0\0\1\0\1\0\20\0\0\0\20\0\0\0\1\0\10\0"
                              "data\10\0\0\0abcdefgh";
    assert_measures(wav, sizeof wav - 1, 0.5);
    // At 32 samples a second, and the last page ends on sample 8.
    static const char ogg[] =
        "OggS\0\2\0\0\0\0\0\0\0\0IDID\0\0\0\0SUMS\1\20\1vorbis\0\0\0\0\1\40\0\0\0"
        "OggS\0\4\10\0\0\0\0\0\0\0IDID\1\0\0\0SUMS\1\3abc";
    assert_measures(ogg, sizeof ogg - 1, 0.25);
    // 32 samples at 16 a second. The frame is the usual check of CRC-16, with its sum.
    static const char flac[] = "fLaC\x80\0\0\x22"
                               "\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\40sixteen bytes..."
                               "123456789\xFE\xE8";
    assert_measures(flac, sizeof flac - 1, 2);
    // A tag of two bytes, and one frame at 32 kilobits and 48,000 samples a second.
    static const char mp3[12 + 96] = "ID3\4\0\0\0\0\0\2xx\xFF\xFB\x14";
    assert_measures(mp3, sizeof mp3, 1152.0 / 48000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_has_volume_pitch_and_pan),
        cmocka_unit_test(a_loop_fades_in_and_out_and_never_doubles),
        cmocka_unit_test(a_crowd_of_sounds_neither_wraps_nor_ends_a_loop),
        cmocka_unit_test(each_format_is_measured_and_refused_when_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
