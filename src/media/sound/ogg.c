// Ogg files of Vorbis and of Opus, through vorbisfile and opusfile.
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <opusfile.h>
#include <vorbis/vorbisfile.h>

#include "base/limits.h"
#include "media/sound/decoder.h"

// Both libraries play a damaged file as far as they can without a word. Its pages have checksums,
// which are far quicker to compare than the sound is to decode.
static bool verify_pages(wf_decoder *decoder) {
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    long length = (long)decoder->file.length, size = 0;
    memcpy(ogg_sync_buffer(&sync, length), decoder->file.start, decoder->file.length);
    ogg_sync_wrote(&sync, length);
    int open_streams = 0;
    wf_bytes rest = decoder->file;
    for (ogg_page page; (size = ogg_sync_pageseek(&sync, &page)) > 0;) {
        open_streams += !!ogg_page_bos(&page) - !!ogg_page_eos(&page);
        rest = wf_bytes_after(rest, (uint64_t)size);
    }
    ogg_sync_clear(&sync);
    return open_streams <= 0 && !wf_bytes_hold(rest, 0, "OggS");
}

typedef struct vorbis_decoder {
    wf_decoder decoder;
    OggVorbis_File library;
} vorbis_decoder;

static size_t take_for_vorbis(void *into, size_t size, size_t count, void *decoder) {
    return wf_decoder_take(decoder, into, size * count) / size;
}

static long tell_vorbis(void *decoder) { return (long)((wf_decoder *)decoder)->offset; }

static bool open_vorbis(wf_decoder *decoder) {
    OggVorbis_File *library = &((vorbis_decoder *)decoder)->library;
    ov_callbacks callbacks = {take_for_vorbis, wf_decoder_move, NULL, tell_vorbis};
    int status = ov_open_callbacks(decoder, library, NULL, 0, callbacks);
    if (status == OV_ENOTVORBIS && verify_pages(decoder))
        decoder->unsupported = "an Ogg file of neither Vorbis, Opus nor FLAC";
    if (status != 0) return false;
    for (int link = 0; link < ov_streams(library); link++)
        if (ov_info(library, link)->rate > WF_MAX_SAMPLE_RATE) return false;
    decoder->rate = ov_info(library, 0)->rate;
    decoder->frames = ov_pcm_total(library, -1);
    const vorbis_comment *tags = ov_comment(library, 0);
    for (int i = 0; i < tags->comments; i++) wf_decoder_read_tag(decoder, tags->user_comments[i]);
    // Left alone, the library would pass over the first file of a chain if that is very short.
    return ov_streams(library) == 1 || ov_pcm_seek(library, 0) == 0;
}

static int read_vorbis(wf_decoder *decoder, wf_stereo *frames, int most) {
    static const char *const orders[] = {"C",     "LR",     "LCR",     "LRlr",
                                         "LCRlr", "LCRlrE", "LCRlrcE", "LCRlrlrE"};
    OggVorbis_File *library = &((vorbis_decoder *)decoder)->library;
    float **channels = NULL;
    long count = OV_HOLE;
    while (count == OV_HOLE) count = ov_read_float(library, &channels, most, NULL);
    if (count <= 0) return 0;
    const vorbis_info *info = ov_info(library, -1);
    decoder->rate = info->rate;
    wf_downmix downmix;
    wf_downmix_init(&downmix, info->channels,
                    info->channels <= WF_COUNT(orders) ? orders[info->channels - 1] : NULL);
    for (int i = 0; i < count; i++) {
        frames[i] = (wf_stereo){0};
        for (int channel = 0; channel < info->channels; channel++)
            wf_downmix_add(&downmix, channel, channels[channel][i], &frames[i]);
    }
    return (int)count;
}

static bool seek_vorbis(wf_decoder *decoder, int64_t frame) {
    return ov_pcm_seek(&((vorbis_decoder *)decoder)->library, frame) == 0;
}

static void close_vorbis(wf_decoder *decoder) { ov_clear(&((vorbis_decoder *)decoder)->library); }

const wf_decoder_kind wf_vorbis_decoder = {
    sizeof(vorbis_decoder), open_vorbis, verify_pages, read_vorbis, seek_vorbis, close_vorbis};

typedef struct opus_decoder {
    wf_decoder decoder;
    OggOpusFile *library;
} opus_decoder;

static bool open_opus(wf_decoder *decoder) {
    int status = 0;
    OggOpusFile *library = ((opus_decoder *)decoder)->library =
        op_open_memory(decoder->file.start, decoder->file.length, &status);
    if (status == OP_EIMPL) decoder->unsupported = "an Opus sound whose channels have no speakers";
    if (!library) return false;
    decoder->rate = 48000;
    decoder->frames = op_pcm_total(library, -1);
    const OpusTags *tags = op_tags(library, 0);
    for (int i = 0; i < tags->comments; i++) wf_decoder_read_tag(decoder, tags->user_comments[i]);
    return true;
}

static int read_opus(wf_decoder *decoder, wf_stereo *frames, int most) {
    float samples[2 * WF_DECODED_FRAMES];
    int count = OP_HOLE;
    while (count == OP_HOLE)
        count = op_read_float_stereo(((opus_decoder *)decoder)->library, samples, 2 * most);
    if (count <= 0) return 0;
    memcpy(frames, samples, sizeof *frames * (size_t)count);
    return count;
}

static bool seek_opus(wf_decoder *decoder, int64_t frame) {
    return op_pcm_seek(((opus_decoder *)decoder)->library, frame) == 0;
}

static void close_opus(wf_decoder *decoder) { op_free(((opus_decoder *)decoder)->library); }

const wf_decoder_kind wf_opus_decoder = {
    sizeof(opus_decoder), open_opus, verify_pages, read_opus, seek_opus, close_opus};
