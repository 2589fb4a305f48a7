// FLAC files, plain or in Ogg, through libFLAC.
#include <FLAC/stream_decoder.h>
#include <math.h>

#include "media/sound/decoder.h"

typedef struct flac_decoder {
    wf_decoder decoder;
    FLAC__StreamDecoder *library;
    WF_ARRAY(wf_stereo) block; // The last that was decoded.
    int taken;                 // Of its frames.
    int64_t decoded;
    bool is_verifying, is_damaged;
} flac_decoder;

static FLAC__StreamDecoderReadStatus on_read(const FLAC__StreamDecoder *library, FLAC__byte *into,
                                             size_t *count, void *user) {
    (void)library;
    *count = wf_decoder_take(user, into, *count);
    return *count ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                  : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
}

static FLAC__StreamDecoderSeekStatus on_seek(const FLAC__StreamDecoder *library,
                                             FLAC__uint64 offset, void *user) {
    (void)library;
    return wf_decoder_move(user, (int64_t)offset, SEEK_SET) == 0
               ? FLAC__STREAM_DECODER_SEEK_STATUS_OK
               : FLAC__STREAM_DECODER_SEEK_STATUS_ERROR;
}

static FLAC__StreamDecoderTellStatus on_tell(const FLAC__StreamDecoder *library,
                                             FLAC__uint64 *offset, void *user) {
    (void)library;
    *offset = ((wf_decoder *)user)->offset;
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
}

static FLAC__StreamDecoderLengthStatus on_length(const FLAC__StreamDecoder *library,
                                                 FLAC__uint64 *length, void *user) {
    (void)library;
    *length = ((wf_decoder *)user)->file.length;
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
}

static FLAC__bool on_end(const FLAC__StreamDecoder *library, void *user) {
    (void)library;
    const wf_decoder *decoder = user;
    return decoder->offset == decoder->file.length;
}

static FLAC__StreamDecoderWriteStatus on_block(const FLAC__StreamDecoder *library,
                                               const FLAC__Frame *block,
                                               const FLAC__int32 *const channels[], void *user) {
    (void)library;
    flac_decoder *self = user;
    self->decoded += block->header.blocksize;
    if (self->is_verifying) return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
    wf_downmix downmix;
    wf_downmix_init(&downmix, (int)block->header.channels, NULL);
    float scale = ldexpf(1, 1 - (int)block->header.bits_per_sample);
    self->block.count = self->taken = 0;
    for (uint32_t i = 0; i < block->header.blocksize; i++) {
        wf_stereo frame = {0};
        for (int channel = 0; channel < (int)block->header.channels; channel++)
            wf_downmix_add(&downmix, channel, (float)channels[channel][i] * scale, &frame);
        WF_PUSH(&self->block, frame);
    }
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void on_metadata(const FLAC__StreamDecoder *library, const FLAC__StreamMetadata *metadata,
                        void *user) {
    (void)library;
    wf_decoder *decoder = user;
    if (metadata->type == FLAC__METADATA_TYPE_STREAMINFO) {
        decoder->rate = metadata->data.stream_info.sample_rate;
        decoder->frames = (int64_t)metadata->data.stream_info.total_samples; // 0: not stated.
        return;
    }
    for (uint32_t i = 0; i < metadata->data.vorbis_comment.num_comments; i++)
        wf_decoder_read_tag(decoder, (const char *)metadata->data.vorbis_comment.comments[i].entry);
}

static void on_error(const FLAC__StreamDecoder *library, FLAC__StreamDecoderErrorStatus status,
                     void *user) {
    (void)library, (void)status;
    ((flac_decoder *)user)->is_damaged = true;
}

static bool open_flac(wf_decoder *decoder) {
    flac_decoder *self = (flac_decoder *)decoder;
    bool in_ogg = wf_bytes_hold(decoder->file, 0, "OggS");
    if (!in_ogg) decoder->file = wf_without_id3_tags(decoder->file);
    self->library = FLAC__stream_decoder_new();
    FLAC__stream_decoder_set_metadata_respond(self->library, FLAC__METADATA_TYPE_VORBIS_COMMENT);
    return (in_ogg ? FLAC__stream_decoder_init_ogg_stream : FLAC__stream_decoder_init_stream)(
               self->library, on_read, on_seek, on_tell, on_length, on_end, on_block, on_metadata,
               on_error, self) == FLAC__STREAM_DECODER_INIT_STATUS_OK &&
           FLAC__stream_decoder_process_until_end_of_metadata(self->library);
}

static bool decode_block(flac_decoder *self) {
    return FLAC__stream_decoder_get_state(self->library) != FLAC__STREAM_DECODER_END_OF_STREAM &&
           FLAC__stream_decoder_process_single(self->library);
}

// What follows the stated frames, such as another program's tag, is no damage.
static bool verify_flac(wf_decoder *decoder) {
    flac_decoder *self = (flac_decoder *)decoder;
    int64_t stated = decoder->frames;
    self->is_verifying = true;
    while (!self->is_damaged && (!stated || self->decoded < stated))
        if (!decode_block(self)) break;
    decoder->frames = self->decoded;
    return !self->is_damaged && self->decoded && self->decoded >= stated;
}

static int read_flac(wf_decoder *decoder, wf_stereo *frames, int most) {
    flac_decoder *self = (flac_decoder *)decoder;
    while (self->taken == self->block.count)
        if (!decode_block(self)) return 0;
    int count = 0;
    while (count < most && self->taken < self->block.count)
        frames[count++] = self->block.items[self->taken++];
    return count;
}

// Going back to the start needs no search, which could fail in a file of no stated length.
static bool seek_flac(wf_decoder *decoder, int64_t frame) {
    flac_decoder *self = (flac_decoder *)decoder;
    self->block.count = self->taken = 0;
    return frame ? FLAC__stream_decoder_seek_absolute(self->library, (FLAC__uint64)frame)
                 : FLAC__stream_decoder_reset(self->library);
}

static void close_flac(wf_decoder *decoder) {
    flac_decoder *self = (flac_decoder *)decoder;
    FLAC__stream_decoder_delete(self->library);
    WF_FREE(&self->block);
}

const wf_decoder_kind wf_flac_decoder = {
    sizeof(flac_decoder), open_flac, verify_flac, read_flac, seek_flac, close_flac};
