// Decoding a sound file in memory, a piece at a time and with no device. `check` and play use the
// same decoders, so that what passes the one is heard in the other.
#pragma once

#include "base/file_format.h"

enum { WF_MAX_CHANNELS = 255, WF_DECODED_FRAMES = 1024 };

typedef struct wf_stereo {
    float left, right; // From -1 to 1.
} wf_stereo;

typedef struct wf_decoder wf_decoder;

typedef struct wf_decoder_kind {
    size_t size; // Of the struct that starts with the wf_decoder.
    // These two give false for a damaged file, or set `unsupported` for a valid one.
    bool (*open)(wf_decoder *self);
    bool (*verify)(wf_decoder *self); // Optional. It looks at the whole, and sets `frames`.
    // Gives up to `most` frames, itself at most WF_DECODED_FRAMES, and 0 at the end.
    int (*read)(wf_decoder *self, wf_stereo *frames, int most);
    bool (*seek)(wf_decoder *self, int64_t frame);
    void (*close)(wf_decoder *self); // Even if it failed to open.
} wf_decoder_kind;

struct wf_decoder {
    const wf_decoder_kind *kind;
    wf_bytes file;
    size_t offset;           // How far a library has read the file.
    const char *unsupported; // What it is, such as "a WAV of GSM sound".
    int64_t frames, rate; // In files joined end to end, the rate is that of the frames last read.
    // What the file marks as its loop, in frames. 0: not marked.
    int64_t loop_start, loop_end, loop_length;
};

extern const wf_decoder_kind wf_wav_decoder, wf_flac_decoder, wf_vorbis_decoder, wf_opus_decoder,
    wf_mp3_decoder;

// NULL on failure. `contents` outlive it, and `path` is for the message.
wf_decoder *wf_decoder_open(const wf_text *contents, const char *path, wf_error *error);
void wf_decoder_close(wf_decoder *decoder);
// False unless the file is a whole sound that can be decoded.
bool wf_sound_measure(const wf_text *contents, const char *path, double *seconds, wf_error *error);

// For the decoders.

// The file as a stream, in the manner of fread, fseek and ftell.
size_t wf_decoder_take(wf_decoder *self, void *into, size_t most);
int wf_decoder_move(void *decoder, int64_t offset, int whence);
// Notes a tag such as "LOOPSTART=44100", once the rate is known.
void wf_decoder_read_tag(wf_decoder *self, const char *tag);

// How much of each channel goes to each side.
typedef struct wf_downmix {
    wf_stereo gains[WF_MAX_CHANNELS];
} wf_downmix;

// `speakers` has a letter for each channel: L, R and C in front, l, r and c elsewhere, and E for
// low effects. NULL stands for the usual order of WAV and FLAC.
void wf_downmix_init(wf_downmix *downmix, int channels, const char *speakers);

static inline void wf_downmix_add(const wf_downmix *downmix, int channel, float sample,
                                  wf_stereo *frame) {
    frame->left += sample * downmix->gains[channel].left;
    frame->right += sample * downmix->gains[channel].right;
}
