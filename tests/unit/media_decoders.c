// Each file of tests/sounds must sound as the tones that it was made from.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

#include "base/files.h"
#include "base/random.h"
#include "media/sound/stream.h"
#include "model/value.h"

enum { RATE = 44100, LENGTH = RATE / 8, EDGE = 400, MOST = 4 * LENGTH };

static const struct {
    const char *name;
    double noise; // The most, as a share of the tones.
} files[] = {
    {"u8.wav", 0.03},
    {"s16le.wav", 0.001},
    {"s24le.wav", 0.001},
    {"s32le.wav", 0.001},
    {"f32le.wav", 0.001},
    {"f64le.wav", 0.001},
    {"alaw.wav", 0.03},
    {"mulaw.wav", 0.03},
    {"odd_rate.wav", 0.001},
    {"rf64.wav", 0.001},
    {"piped.wav", 0.001},
    {"adpcm_ms.wav", 0.03},
    {"adpcm_ima_wav.wav", 0.03},
    {"adpcm_ms_extensible.wav", 0.03},
    {"adpcm_ima_wav_extensible.wav", 0.03},
    {"u8.flac", 0.03},
    {"s16le.flac", 0.001},
    {"s24le.flac", 0.001},
    {"s32le.flac", 0.001},
    {"piped.flac", 0.001},
    {"flac.oga", 0.001},
    {"loop.flac", 0.001},
    {"loop.ogg", 0.05},
    {"loop.opus", 0.05},
    {"48000.mp3", 0.08},
    {"22050.mp3", 0.08},
};

static wf_text read_sound(const char *name) {
    wf_text bytes = {0};
    wf_error error;
    if (!wf_file_read("tests/sounds", name, &bytes, &error)) fail_msg("%s", error.text);
    return bytes;
}

typedef struct recording {
    int16_t frames[MOST][2];
    int count;
} recording;

// In pieces of an odd size, as a device might ask for them. Frees the bytes.
static const recording *record(wf_text bytes, bool loop) {
    static recording heard;
    wf_error error;
    double seconds = 0;
    if (!wf_sound_measure(&bytes, "it", &seconds, &error)) fail_msg("%s", error.text);
    wf_sound_stream *stream =
        wf_sound_stream_new(wf_decoder_open(&bytes, "it", &error), RATE, loop);
    heard.count = 0;
    for (int given = 1; given && heard.count + 333 <= MOST; heard.count += given)
        given = wf_sound_stream_read(stream, heard.frames[heard.count], 333);
    wf_sound_stream_free(stream);
    wf_text_free(&bytes);
    return &heard;
}

// How far these frames are from the tones that began at `start`, as a share of the tones.
static double noise_in(const recording *heard, double start, int first, int end, double volume) {
    double noise = 0, tones = 0;
    assert_true(end <= heard->count);
    for (int i = first; i < end; i++)
        for (int side = 0; side < 2; side++) {
            double right = volume * 16384 / (1 + side) *
                           sin(2 * WF_PI * 400 * (1 + side) * (i - start) / RATE);
            noise += pow(heard->frames[i][side] - right, 2);
            tones += right * right;
        }
    return sqrt(noise / tones);
}

static void each_format_plays_once_as_it_was_made(void **state) {
    (void)state;
    for (int i = 0; i < WF_COUNT(files); i++) {
        const recording *heard = record(read_sound(files[i].name), false);
        double noise = noise_in(heard, 0, EDGE, LENGTH - EDGE, 1);
        // ADPCM comes in blocks, and these files count the padding of the last.
        int padding = strstr(files[i].name, "adpcm") ? RATE / 16 : 12;
        if (noise > files[i].noise || heard->count < LENGTH - 12 || heard->count > LENGTH + padding)
            fail_msg("%s has %d frames, and noise of %g", files[i].name, heard->count, noise);
    }
}

// The tones fit the files a whole number of times, so a frame lost or added puts them out of step.
static void a_loop_has_no_gap(void **state) {
    (void)state;
    static const char *const names[] = {"s16le.wav", "s32le.flac", "piped.flac", "flac.oga",
                                        "48000.mp3"};
    for (int i = 0; i < WF_COUNT(names); i++) {
        double noise = noise_in(record(read_sound(names[i]), true), 0, EDGE, 3 * LENGTH, 1);
        if (noise > (strstr(names[i], "mp3") ? 0.08 : 0.001)) fail_msg("%s: %g", names[i], noise);
    }
}

static void assert_loop(wf_text bytes, int64_t start, int64_t end, double most_noise) {
    wf_error error;
    wf_decoder *decoder = wf_decoder_open(&bytes, "it", &error);
    assert_int_equal(decoder->loop_start, start);
    assert_int_equal(decoder->loop_length ? start + decoder->loop_length : decoder->loop_end, end);
    wf_decoder_close(decoder);
    assert_true(noise_in(record(bytes, true), 0, EDGE, 3 * LENGTH, 1) < most_noise);
}

static void loop_tags_mark_what_repeats(void **state) {
    (void)state;
    assert_loop(read_sound("loop.flac"), 100, 400, 0.001);
    assert_loop(read_sound("loop.opus"), 1200, 4800, 0.05);
    assert_loop(read_sound("loop.ogg"), 551, 2205, 0.1);
}

// Five samples, of which the third and the fourth are marked to repeat for ever.
static wf_text sampler_wav(void) {
    static const char wav[] = "RIFF\0\0\0\0WAVEnote\1\0\0\0x\0"
                              "fmt \20\0\0\0\1\0\1\0\x44\xAC\0\0\0\0\0\0\2\0\20\0"
                              "data\12\0\0\0\1\0\2\0\3\0\4\0\5\0smpl\74\0\0\0";
    static const char sampler[60] = {[28] = 1, [44] = 2, [48] = 3};
    wf_text bytes = {0};
    wf_text_add_bytes(&bytes, wav, sizeof wav - 1);
    wf_text_add_bytes(&bytes, sampler, sizeof sampler);
    return bytes;
}

static void a_sampler_chunk_counts_only_in_a_loop(void **state) {
    (void)state;
    static const int16_t once[][2] = {{1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}},
                         looped[][2] = {{1, 1}, {2, 2}, {3, 3}, {4, 4}, {3, 3}, {4, 4}, {3, 3}};
    const recording *heard = record(sampler_wav(), false);
    assert_int_equal(heard->count, 5);
    assert_memory_equal(heard->frames, once, sizeof once);
    assert_memory_equal(record(sampler_wav(), true)->frames, looped, sizeof looped);
}

static void channels_go_to_their_own_sides(void **state) {
    (void)state;
    static const char *const names[] = {"six.wav", "six.flac", "six.ogg"};
    double share = sqrt(0.5) / (1.5 + 2 * sqrt(0.5));
    for (int i = 0; i < WF_COUNT(names); i++)
        assert_true(noise_in(record(read_sound(names[i]), false), 0, EDGE, LENGTH - EDGE, share) <
                    0.05);
}

static void the_parts_of_a_chain_keep_their_own_rates(void **state) {
    (void)state;
    const recording *heard = record(read_sound("chained.ogg"), false);
    assert_in_range(heard->count, 2 * LENGTH - 30, 2 * LENGTH + 30);
    assert_true(noise_in(heard, 0, EDGE, LENGTH - EDGE, 1) < 0.05);
    assert_true(noise_in(heard, heard->count - LENGTH - 1, LENGTH + EDGE, 2 * LENGTH - EDGE, 1) <
                0.1);
}

// A piped file does not state its length, and an MP3 may end after any frame.
static void a_file_that_is_cut_is_refused(void **state) {
    (void)state;
    for (int i = 0; i < WF_COUNT(files); i++) {
        if (strstr(files[i].name, "piped")) continue;
        wf_text bytes = read_sound(files[i].name);
        int passed = 0;
        while (bytes.length > 60) {
            bytes.bytes[bytes.length -= 7] = '\0';
            wf_error error;
            double seconds = 0;
            if (wf_sound_measure(&bytes, "it", &seconds, &error))
                passed++;
            else if (!strstr(error.text, "truncated"))
                fail_msg("%zu bytes of %s: %s", bytes.length, files[i].name, error.text);
        }
        if (passed > (strstr(files[i].name, "mp3") ? 2 : 0))
            fail_msg("%d cuts of %s passed", passed, files[i].name);
        wf_text_free(&bytes);
    }
}

static void whatever_passes_the_check_plays(void **state) {
    (void)state;
    wf_random random = {1};
    int passed = 0;
    for (int trial = 0; trial < 600; trial++) {
        wf_text bytes = read_sound(files[trial % WF_COUNT(files)].name);
        for (int i = 0; i < 2; i++)
            bytes.bytes[wf_random_bits(&random) % (trial % 3 ? 80 : bytes.length)] =
                (char)wf_random_bits(&random);
        wf_error error;
        double seconds = 0;
        if (wf_sound_measure(&bytes, "it", &seconds, &error) && seconds > 0) {
            assert_true(record(bytes, trial % 5 == 0)->count > 0);
            passed++;
        } else {
            wf_text_free(&bytes);
        }
    }
    assert_true(passed > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_plays_once_as_it_was_made),
        cmocka_unit_test(a_loop_has_no_gap),
        cmocka_unit_test(loop_tags_mark_what_repeats),
        cmocka_unit_test(a_sampler_chunk_counts_only_in_a_loop),
        cmocka_unit_test(channels_go_to_their_own_sides),
        cmocka_unit_test(the_parts_of_a_chain_keep_their_own_rates),
        cmocka_unit_test(a_file_that_is_cut_is_refused),
        cmocka_unit_test(whatever_passes_the_check_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
