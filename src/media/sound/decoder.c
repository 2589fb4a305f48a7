#include "media/sound/decoder.h"

#include <math.h>

#include "base/limits.h"
#include "base/platform.h"

static bool fail_as_damaged(const char *path, wf_error *error) {
    return wf_fail(error, "\"%s\" is truncated or damaged", path);
}

wf_decoder *wf_decoder_open(const wf_text *contents, const char *path, wf_error *error) {
    static const wf_decoder_kind *const kinds[] = {[WF_FORMAT_WAV] = &wf_wav_decoder,
                                                   [WF_FORMAT_VORBIS] = &wf_vorbis_decoder,
                                                   [WF_FORMAT_OPUS] = &wf_opus_decoder,
                                                   [WF_FORMAT_FLAC] = &wf_flac_decoder,
                                                   [WF_FORMAT_MP3] = &wf_mp3_decoder};
    wf_file_format format = wf_file_format_of(contents, path, WF_USE_SOUND, error);
    if (format <= WF_FORMAT_UNKNOWN) return NULL;
    wf_decoder *self = wf_allocate(kinds[format]->size);
    *self = (wf_decoder){.kind = kinds[format], .file = wf_bytes_of(contents)};
    bool opened = self->kind->open(self) && self->rate > 0;
    if (self->unsupported)
        wf_fail(error,
                "\"%s\" is %s, which Weft does not read; convert it to Ogg Vorbis or to "
                "16-bit WAV",
                path, self->unsupported);
    else if (!opened)
        fail_as_damaged(path, error);
    else if (self->rate > WF_MAX_SAMPLE_RATE)
        wf_fail(error, "\"%s\" has %lld samples a second, past the limit of %d", path,
                (long long)self->rate, WF_MAX_SAMPLE_RATE);
    else
        return self;
    wf_decoder_close(self);
    return NULL;
}

void wf_decoder_close(wf_decoder *decoder) {
    if (decoder) decoder->kind->close(decoder);
    wf_free(decoder);
}

bool wf_sound_measure(const wf_text *contents, const char *path, double *seconds, wf_error *error) {
    wf_decoder *decoder = wf_decoder_open(contents, path, error);
    if (!decoder) return false;
    bool is_whole = !decoder->kind->verify || decoder->kind->verify(decoder);
    *seconds = (double)decoder->frames / (double)decoder->rate;
    wf_decoder_close(decoder);
    return is_whole || fail_as_damaged(path, error);
}

size_t wf_decoder_take(wf_decoder *self, void *into, size_t most) {
    wf_bytes rest = wf_bytes_after(self->file, self->offset);
    size_t taken = most < rest.length ? most : rest.length;
    memcpy(into, rest.start, taken);
    self->offset += taken;
    return taken;
}

int wf_decoder_move(void *decoder, int64_t offset, int whence) {
    wf_decoder *self = decoder;
    if (whence != SEEK_SET)
        offset += (int64_t)(whence == SEEK_CUR ? self->offset : self->file.length);
    if (offset < 0 || offset > (int64_t)self->file.length) return -1;
    self->offset = (size_t)offset;
    return 0;
}

// A number of frames, or a time such as "1:02.5".
static int64_t parse_position(const char *text, int64_t rate) {
    char *end = NULL;
    double position = strtod(text, &end);
    bool is_time = *end == ':';
    while (*end == ':') position = position * 60 + strtod(end + 1, &end);
    if (is_time) position *= (double)rate;
    return position > 0 && position < 1e15 ? llround(position) : 0;
}

void wf_decoder_read_tag(wf_decoder *self, const char *tag) {
    static const char *const names[] = {"START=", "END=", "LENGTH="};
    int64_t *const marks[] = {&self->loop_start, &self->loop_end, &self->loop_length};
    if (!tag || wf_compare_caseless_n(tag, "LOOP", 4) != 0) return;
    tag += 4 + (tag[4] == '_' || tag[4] == '-');
    for (int i = 0; i < WF_COUNT(names); i++)
        if (wf_compare_caseless_n(tag, names[i], strlen(names[i])) == 0)
            *marks[i] = parse_position(tag + strlen(names[i]), self->rate);
}

static wf_stereo gain_of(char speaker) {
    static const float HALF_POWER = 0.70710678F;
    switch (speaker) {
    case 'L': return (wf_stereo){1, 0};
    case 'R': return (wf_stereo){0, 1};
    case 'C': return (wf_stereo){HALF_POWER, HALF_POWER};
    case 'l': return (wf_stereo){HALF_POWER, 0};
    case 'r': return (wf_stereo){0, HALF_POWER};
    default: return (wf_stereo){0.5F, 0.5F};
    }
}

void wf_downmix_init(wf_downmix *downmix, int channels, const char *speakers) {
    static const char *const usual[] = {"C",     "LR",     "LRC",     "LRlr",
                                        "LRClr", "LRCElr", "LRCEclr", "LRCElrlr"};
    if (!speakers || channels <= 2) speakers = usual[channels < 8 ? channels - 1 : 7];
    wf_stereo sum = {0};
    for (int i = 0; i < channels; i++) {
        downmix->gains[i] = gain_of(*speakers);
        if (*speakers) speakers++;
        wf_downmix_add(downmix, i, 1, &sum);
    }
    // So that it cannot clip, however loud the channels are together.
    float most = fmaxf(sum.left, sum.right);
    for (wf_stereo *gain = downmix->gains; gain < downmix->gains + channels; gain++)
        *gain = (wf_stereo){gain->left / most, gain->right / most};
}
