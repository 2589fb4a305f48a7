// A decoder's sound as the device takes it: at its rate, in 16 bits, once or over and over.
#pragma once

#include "media/sound/decoder.h"

typedef struct wf_sound_stream wf_sound_stream;

// It owns the decoder. A loop keeps to the part that the file marks, if any, once it gets there.
wf_sound_stream *wf_sound_stream_new(wf_decoder *decoder, int rate, bool loop);
void wf_sound_stream_free(wf_sound_stream *stream);
// Frames of two samples, left first. Gives how many: fewer than `count` once it has ended.
int wf_sound_stream_read(wf_sound_stream *stream, int16_t *frames, int count);
