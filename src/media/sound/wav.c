// WAV files. SDL expands the compressed ones. Plain samples are read where they lie, since SDL
// would copy them all, and takes neither 64-bit ones nor RF64.
#include <SDL.h>
#include <math.h>

#include "media/sound/decoder.h"

enum {
    PCM = 1,
    MS_ADPCM,
    FLOAT,
    A_LAW = 6,
    MU_LAW,
    IMA_ADPCM = 17,
    GSM = 49,
    MP3 = 85,
    EXTENSIBLE = 0xFFFE
};

typedef struct wav_decoder {
    wf_decoder decoder;
    wf_bytes format, samples, length; // The chunks "fmt ", "data" and "fact".
    Uint8 *expanded;
    int channels;
    size_t sample_size;
    bool is_float;
    int64_t position;
    wf_downmix downmix;
} wav_decoder;

static void read_loop(wf_decoder *decoder, wf_bytes sampler) {
    enum { LOOP_COUNT = 28, TYPE = 40, FIRST = 44, LAST = 48, FORWARD = 0 };
    if (!wf_little_endian(sampler, LOOP_COUNT, 4) || wf_little_endian(sampler, TYPE, 4) != FORWARD)
        return;
    decoder->loop_start = (int64_t)wf_little_endian(sampler, FIRST, 4);
    decoder->loop_end = (int64_t)wf_little_endian(sampler, LAST, 4) + 1;
}

// A program that writes to a pipe cannot go back to fill sizes in, and leaves them vast or zero.
static uint64_t size_of_samples(wf_bytes file, wf_bytes chunk) {
    uint64_t size = wf_little_endian(chunk, 4, 4);
    if (wf_bytes_hold(file, 12, "ds64")) size = wf_little_endian(file, 28, 8);
    bool is_unfinished = !size && wf_little_endian(file, 4, 4) + 8 != file.length;
    return size >= 0x7FFF0000 || is_unfinished ? chunk.length - 8 : size;
}

static bool find_chunks(wav_decoder *self) {
    wf_bytes file = self->decoder.file;
    for (wf_bytes rest = wf_bytes_after(file, 12); rest.length >= 8;) {
        bool is_samples = wf_bytes_hold(rest, 0, "data");
        uint64_t size = is_samples ? size_of_samples(file, rest) : wf_little_endian(rest, 4, 4);
        if (size > rest.length - 8) break;
        wf_bytes body = {rest.start + 8, (size_t)size};
        if (is_samples && !self->samples.start) self->samples = body;
        if (wf_bytes_hold(rest, 0, "fmt ")) self->format = body;
        if (wf_bytes_hold(rest, 0, "fact")) self->length = body;
        if (wf_bytes_hold(rest, 0, "smpl")) read_loop(&self->decoder, body);
        rest = wf_bytes_after(rest, 8 + size + size % 2);
    }
    return self->format.length >= 16 && self->samples.start;
}

static void add_number(wf_text *file, uint64_t number, int size) {
    for (; size; size--, number >>= 8) wf_text_add_bytes(file, &(char){(char)number}, 1);
}

// SDL is given a file with true sizes and the plain form of "fmt ", since programs disagree on what
// the extensible one means for ADPCM.
static bool expand(wav_decoder *self, uint64_t code, bool is_extensible) {
    enum { COMMON = 16 };
    wf_bytes extra = wf_bytes_after(self->format, is_extensible ? 40 : COMMON + 2);
    extra.length -= extra.length % 2;
    wf_text file = {0};
    wf_text_add_bytes(&file, "RIFF\0\0\0\0WAVEfmt ", 16);
    add_number(&file, COMMON + 2 + extra.length, 4);
    add_number(&file, code, 2);
    wf_text_add_bytes(&file, (const char *)self->format.start + 2, COMMON - 2);
    add_number(&file, extra.length, 2);
    wf_text_add_bytes(&file, (const char *)extra.start, extra.length);
    wf_text_add(&file, "data");
    add_number(&file, self->samples.length, 4);
    wf_text_add_bytes(&file, (const char *)self->samples.start, self->samples.length);
    SDL_AudioSpec spec;
    Uint32 length = 0;
    bool expanded = SDL_LoadWAV_RW(SDL_RWFromConstMem(file.bytes, (int)file.length), true, &spec,
                                   &self->expanded, &length);
    wf_text_free(&file);
    self->sample_size = sizeof(int16_t);
    // The last block is padded, which would put a gap in a loop.
    uint64_t stated =
        wf_little_endian(self->length, 0, 4) * self->sample_size * (size_t)self->channels;
    self->samples = (wf_bytes){self->expanded, stated && stated < length ? (size_t)stated : length};
    return expanded;
}

// NULL if it is read.
static const char *name_if_unsupported(uint64_t code, int channels, uint64_t bits) {
    if (channels > WF_MAX_CHANNELS) return "a WAV of more than 255 channels";
    switch (code) {
    case PCM:
    case A_LAW:
    case MU_LAW: return NULL;
    case FLOAT: return bits == 32 || bits == 64 ? NULL : "a WAV of floats of an unusual size";
    case MS_ADPCM: return channels <= 2 ? NULL : "a WAV of over two channels of Microsoft ADPCM";
    case IMA_ADPCM: return bits == 4 ? NULL : "a WAV of IMA ADPCM that is not of 4 bits";
    case GSM: return "a WAV compressed as GSM";
    case MP3: return "a WAV compressed as MP3";
    default: return "a WAV with a rare kind of compression";
    }
}

// An extensible WAV has a bit for each of its speakers.
static void place_speakers(wav_decoder *self, uint64_t mask) {
    static const char by_bit[] = "LRCElrLRclrclcrlcr";
    char speakers[sizeof by_bit] = "";
    for (size_t bit = 0, count = 0; by_bit[bit]; bit++)
        if (mask >> bit & 1) speakers[count++] = by_bit[bit];
    wf_downmix_init(&self->downmix, self->channels, *speakers ? speakers : NULL);
}

static bool open_wav(wf_decoder *decoder) {
    wav_decoder *self = (wav_decoder *)decoder;
    if (!find_chunks(self)) return false;
    bool is_extensible = wf_little_endian(self->format, 0, 2) == EXTENSIBLE;
    uint64_t code = wf_little_endian(self->format, is_extensible ? 24 : 0, 2);
    self->channels = (int)wf_little_endian(self->format, 2, 2);
    decoder->rate = (int64_t)wf_little_endian(self->format, 4, 4);
    uint64_t bits = wf_little_endian(self->format, 14, 2);
    self->sample_size = (size_t)(bits + 7) / 8;
    self->is_float = code == FLOAT;
    decoder->unsupported = name_if_unsupported(code, self->channels, bits);
    if (decoder->unsupported || !self->channels || !bits || bits > 64) return false;
    if (code != PCM && code != FLOAT && !expand(self, code, is_extensible)) return false;
    decoder->frames = (int64_t)(self->samples.length / self->sample_size) / self->channels;
    place_speakers(self, is_extensible ? wf_little_endian(self->format, 20, 4) : 0);
    return true;
}

static float sample_at(const wav_decoder *self, size_t index) {
    size_t size = self->sample_size;
    uint64_t bits = wf_little_endian(self->samples, index * size, size);
    if (size == 1) return (float)bits / 128 - 1; // Only these have no sign.
    if (!self->is_float) return (float)(int64_t)(bits << (64 - 8 * size)) * 0x1p-63F;
    float single = 0;
    double sample = 0;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&sample, &bits, sizeof sample);
    if (size == sizeof single) sample = single;
    return isnan(sample) ? 0 : (float)fmax(-1, fmin(1, sample));
}

static int read_wav(wf_decoder *decoder, wf_stereo *frames, int most) {
    wav_decoder *self = (wav_decoder *)decoder;
    int count = 0;
    for (; count < most && self->position < decoder->frames; count++, self->position++) {
        frames[count] = (wf_stereo){0};
        for (int channel = 0; channel < self->channels; channel++)
            wf_downmix_add(&self->downmix, channel,
                           sample_at(self, (size_t)(self->position * self->channels + channel)),
                           &frames[count]);
    }
    return count;
}

static bool seek_wav(wf_decoder *decoder, int64_t frame) {
    ((wav_decoder *)decoder)->position = frame;
    return true;
}

static void close_wav(wf_decoder *decoder) { SDL_FreeWAV(((wav_decoder *)decoder)->expanded); }

const wf_decoder_kind wf_wav_decoder = {
    sizeof(wav_decoder), open_wav, NULL, read_wav, seek_wav, close_wav};
