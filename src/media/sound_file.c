#include "media/sound_file.h"

#include <string.h>

#include "base/files.h"
#include "base/limits.h"

typedef struct span {
    const uint8_t *bytes;
    size_t length;
} span;

static bool starts_with(span s, const char *mark) {
    return s.length >= strlen(mark) && memcmp(s.bytes, mark, strlen(mark)) == 0;
}

static span after(span s, size_t skipped) {
    if (skipped > s.length) skipped = s.length;
    return (span){s.bytes + skipped, s.length - skipped};
}

// Bytes past the end count as zero.
static uint64_t big_endian(span s, size_t at, size_t size) {
    uint64_t number = 0;
    for (size_t i = at; i < at + size; i++) number = number << 8 | (i < s.length ? s.bytes[i] : 0);
    return number;
}

static uint64_t little_endian(span s, size_t at, size_t size) {
    uint64_t number = 0;
    for (size_t i = at + size; i > at; i--) number = number << 8 | big_endian(s, i - 1, 1);
    return number;
}

// Each format's function gives the length in seconds, or one of these.
enum { DAMAGED = -1, UNKNOWN = -2 };

static double wav_seconds(span s, bool *is_adpcm) {
    enum { PCM = 1, MS_ADPCM, FLOAT, A_LAW = 6, MU_LAW, IMA_ADPCM = 17, EXTENSIBLE = 0xFFFE };
    uint64_t bytes_a_second = 0;
    if (s.length >= 12 && !starts_with(after(s, 8), "WAVE")) return UNKNOWN;
    for (s = after(s, 12); s.length >= 8;) {
        uint64_t size = little_endian(s, 4, 4);
        // A program that writes to a pipe cannot go back and fill the size in, and puts a vast one.
        if (size >= 0x7FFFF000) size = s.length - 8;
        if (size > s.length - 8) break;
        if (starts_with(s, "data"))
            return bytes_a_second ? (double)size / (double)bytes_a_second : DAMAGED;
        if (starts_with(s, "fmt ")) {
            uint64_t code = little_endian(s, little_endian(s, 8, 2) == EXTENSIBLE ? 32 : 8, 2);
            uint64_t channels = little_endian(s, 10, 2), rate = little_endian(s, 12, 4);
            *is_adpcm = code == MS_ADPCM || code == IMA_ADPCM;
            if (code != PCM && code != FLOAT && code != A_LAW && code != MU_LAW && !*is_adpcm)
                return UNKNOWN;
            bytes_a_second = channels * rate * little_endian(s, 22, 2) / 8;
        }
        s = after(s, 8 + size + size % 2);
    }
    return DAMAGED;
}

static double ogg_seconds(span s) {
    enum { HEADER = 27, LAST_PAGE = 4, OPUS_RATE = 48000 };
    span packet = after(s, HEADER + big_endian(s, HEADER - 1, 1));
    uint64_t rate = starts_with(packet, "OpusHead")     ? OPUS_RATE
                    : starts_with(packet, "\001vorbis") ? little_endian(packet, 12, 4)
                                                        : 0;
    if (!rate) return packet.length < 16 ? DAMAGED : UNKNOWN;
    double seconds = 0;
    bool ended = false;
    while (starts_with(s, "OggS")) {
        size_t segments = big_endian(s, HEADER - 1, 1), size = HEADER + segments;
        for (size_t i = 0; i < segments; i++) size += big_endian(s, HEADER + i, 1);
        if (size > s.length) return DAMAGED;
        ended = s.bytes[5] & LAST_PAGE;
        if (ended) seconds += (double)little_endian(s, 6, 8) / (double)rate;
        s = after(s, size);
    }
    return ended ? seconds : DAMAGED;
}

// Each frame ends with its own checksum, so that of any run of whole frames is zero.
static bool are_whole_flac_frames(span s) {
    uint16_t table[256], sum = 0;
    for (unsigned byte = 0; byte < 256; byte++) {
        unsigned entry = byte << 8;
        for (int bit = 0; bit < 8; bit++) entry = entry << 1 ^ (entry & 0x8000 ? 0x8005 : 0);
        table[byte] = (uint16_t)entry;
    }
    for (size_t i = 0; i < s.length; i++) sum = (uint16_t)(sum << 8 ^ table[sum >> 8 ^ s.bytes[i]]);
    return s.length && !sum;
}

static double flac_seconds(span s) {
    uint64_t stream = big_endian(s, 18, 8), rate = stream >> 44, samples = stream & 0xFFFFFFFFF;
    s = after(s, 4);
    for (bool is_last = false; !is_last && s.length; s = after(s, 4 + big_endian(s, 1, 3)))
        is_last = s.bytes[0] & 0x80;
    return rate && are_whole_flac_frames(s) ? (double)samples / (double)rate : DAMAGED;
}

// 0 if no frame of layer III starts here.
static size_t mp3_frame_size(span s, double *seconds) {
    static const int kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}};
    static const int rates[4] = {44100, 48000, 32000}, divisors[4] = {4, 0, 2, 1};
    uint64_t header = big_endian(s, 0, 4);
    int divisor = divisors[header >> 19 & 3], samples = divisor == 1 ? 1152 : 576;
    int bits = kilobits[divisor == 1][header >> 12 & 15] * 1000, rate = rates[header >> 10 & 3];
    if ((header & 0xFFE60000) != 0xFFE20000 || !divisor || !bits || !rate) return 0;
    rate /= divisor;
    *seconds += (double)samples / rate;
    return (size_t)(samples / 8 * bits / rate) + (header >> 9 & 1);
}

static double mp3_seconds(span s) {
    double seconds = 0;
    while (s.length && !s.bytes[0]) s = after(s, 1); // Some programs pad their tags.
    for (size_t size = 0; (size = mp3_frame_size(s, &seconds)); s = after(s, size))
        if (size > s.length) return DAMAGED;
    return seconds > 0 ? seconds : UNKNOWN;
}

// ID3 tags may stand before and after a FLAC or MP3 stream.
static span without_tags(span s) {
    enum { HEADER = 10, TRAILER = 128 };
    while (starts_with(s, "ID3")) {
        size_t size = 0;
        for (size_t i = 6; i < HEADER; i++) size = size << 7 | (big_endian(s, i, 1) & 0x7F);
        s = after(s, HEADER + size);
    }
    if (s.length >= TRAILER && starts_with(after(s, s.length - TRAILER), "TAG"))
        s.length -= TRAILER;
    return s;
}

static double seconds_of(span s, bool *is_adpcm) {
    if (starts_with(s, "RIFF")) return wav_seconds(s, is_adpcm);
    if (starts_with(s, "OggS")) return ogg_seconds(s);
    s = without_tags(s);
    if (!s.length) return DAMAGED;
    return starts_with(s, "fLaC") ? flac_seconds(s) : mp3_seconds(s);
}

bool wf_sound_measure(const wf_text *bytes, const char *path, wf_sound_file *file,
                      wf_error *error) {
    file->seconds =
        seconds_of((span){(const uint8_t *)wf_text_string(bytes), bytes->length}, &file->is_adpcm);
    if (file->seconds == UNKNOWN)
        return wf_fail(error, "\"%s\" is not a WAV, Ogg Vorbis, Opus, FLAC or MP3 sound", path);
    return file->seconds != DAMAGED || wf_fail(error, "\"%s\" is truncated or damaged", path);
}

static const wf_sound_file *look_up(wf_sound_files *files, const char *path) {
    wf_sound_file *file = wf_map_get(&files->checked, path);
    if (file) return file;
    file = WF_NEW(&files->arena, wf_sound_file, 1);
    wf_text bytes = {0};
    wf_error error;
    if (!wf_file_read(files->root, path, &bytes, &error) ||
        !wf_sound_measure(&bytes, path, file, &error))
        file->failure = wf_arena_copy(&files->arena, error.text);
    wf_text_free(&bytes);
    wf_map_set(&files->checked, wf_arena_copy(&files->arena, path), file);
    return file;
}

bool wf_sound_files_check(wf_sound_files *files, const char *path, bool is_music, wf_error *error) {
    const wf_sound_file *file = look_up(files, path);
    if (file->failure) return wf_fail(error, "%s", file->failure);
    if (is_music)
        return !file->is_adpcm ||
               wf_fail(error, "\"%s\" is an ADPCM WAV, which cannot be music; save it as Ogg",
                       path);
    if (file->seconds > WF_MAX_SOUND_SECONDS)
        return wf_fail(
            error, "\"%s\" lasts %.0f seconds, past the limit of %d for a sound; play it as music",
            path, file->seconds, WF_MAX_SOUND_SECONDS);
    if (wf_strings_find(&files->effects, path) < 0)
        WF_PUSH_IN(&files->arena, &files->effects, wf_arena_copy(&files->arena, path));
    return true;
}

void wf_sound_files_free(wf_sound_files *files) {
    wf_map_free(&files->checked);
    wf_arena_free(&files->arena);
}
