// Each frame that is given out is a weighted sum of the file's frames around its moment, by a
// windowed sinc. SDL 2's own resampler would not do: it starts afresh with each piece it is given,
// which clicks, and folds what is too high for the device back into hearing.
#include "media/sound/stream.h"

#include <math.h>

#include "base/geometry.h"

// The kernel's reach to each side, in frames of the lower rate, and its entries for each of those.
enum { REACH = 16, STEPS = 128 };

struct wf_sound_stream {
    wf_decoder *decoder;
    int rate;
    bool loops, has_ended;
    int64_t loop_start, loop_end;
    int64_t decoded;            // The decoder's place in its file.
    WF_ARRAY(wf_stereo) recent; // What it has given that is still within reach.
    double position;            // Among those.
    float kernel[REACH * STEPS + 2];
};

static void make_kernel(float *kernel) {
    kernel[0] = 1;
    for (int i = 1; i < REACH * STEPS; i++) {
        double angle = WF_PI * i / STEPS,
               window = 0.42 + 0.5 * cos(angle / REACH) + 0.08 * cos(2 * angle / REACH);
        kernel[i] = (float)(sin(angle) / angle * window);
    }
}

wf_sound_stream *wf_sound_stream_new(wf_decoder *decoder, int rate, bool loop) {
    wf_sound_stream *self = wf_allocate(sizeof *self);
    *self = (wf_sound_stream){decoder, rate, loop, .loop_end = INT64_MAX};
    int64_t start = decoder->loop_start,
            end = decoder->loop_length ? start + decoder->loop_length : decoder->loop_end;
    if (loop && (!end || start < end) && (!decoder->frames || start < decoder->frames)) {
        self->loop_start = start;
        if (end) self->loop_end = end;
    }
    make_kernel(self->kernel);
    return self;
}

void wf_sound_stream_free(wf_sound_stream *stream) {
    if (!stream) return;
    wf_decoder_close(stream->decoder);
    WF_FREE(&stream->recent);
    wf_free(stream);
}

static bool decode_more(wf_sound_stream *self) {
    wf_stereo frames[WF_DECODED_FRAMES];
    int64_t left = self->loop_end - self->decoded;
    int most = left < WF_DECODED_FRAMES ? (int)left : WF_DECODED_FRAMES,
        count = most ? self->decoder->kind->read(self->decoder, frames, most) : 0;
    for (int i = 0; i < count; i++) WF_PUSH(&self->recent, frames[i]);
    self->decoded += count;
    return count > 0;
}

static bool go_round(wf_sound_stream *self) {
    self->decoded = self->loop_start;
    return self->loops && self->decoder->kind->seek(self->decoder, self->loop_start) &&
           decode_more(self);
}

static void cover(wf_sound_stream *self, double reach) {
    while (!self->has_ended && self->position + reach >= self->recent.count) {
        int passed = (int)(self->position - reach);
        if (passed > 0) {
            self->recent.count -= passed;
            self->position -= passed;
            memmove(self->recent.items, self->recent.items + passed,
                    sizeof(wf_stereo) * (size_t)self->recent.count);
        }
        self->has_ended = !decode_more(self) && !go_round(self);
    }
}

// `stretch` widens the kernel, so that it cuts off what the lower rate cannot carry.
static wf_stereo resampled(const wf_sound_stream *self, double stretch) {
    int first = (int)wf_greater(self->position - REACH * stretch + 1, 0),
        last = (int)wf_lesser(self->position + REACH * stretch, self->recent.count - 1);
    double scale = STEPS / stretch;
    wf_stereo sum = {0};
    for (int i = first; i <= last; i++) {
        float place = (float)(fabs(i - self->position) * scale);
        const float *entry = &self->kernel[(int)place];
        float weight = entry[0] + (entry[1] - entry[0]) * (place - (float)(int)place);
        sum.left += self->recent.items[i].left * weight;
        sum.right += self->recent.items[i].right * weight;
    }
    return (wf_stereo){sum.left / (float)stretch, sum.right / (float)stretch};
}

static int16_t to_16_bits(float sample) {
    return (int16_t)lrint(wf_lesser(wf_greater(sample * 32768.0, INT16_MIN), INT16_MAX));
}

int wf_sound_stream_read(wf_sound_stream *stream, int16_t *frames, int count) {
    for (int i = 0; i < count; i++) {
        double step = (double)stream->decoder->rate / stream->rate, stretch = wf_greater(step, 1);
        cover(stream, REACH * stretch);
        if (stream->position >= stream->recent.count) return i;
        wf_stereo frame =
            step == 1 ? stream->recent.items[(int)stream->position] : resampled(stream, stretch);
        frames[2 * i] = to_16_bits(frame.left);
        frames[2 * i + 1] = to_16_bits(frame.right);
        stream->position += step;
    }
    return count;
}
