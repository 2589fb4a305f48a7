// Telling a file's format by its contents, so that one which Weft does not read, or which is given
// in the wrong place, is named as what it is.
#pragma once

#include "base/bytes.h"
#include "base/report.h"

typedef enum wf_file_use {
    WF_USE_IMAGE = 1,
    WF_USE_SOUND,
    WF_USE_FONT,
    WF_USE_MAP, // Or a tileset or an object template.
    WF_USE_TABLE
} wf_file_use;

typedef enum wf_file_format {
    WF_FORMAT_UNSUITABLE, // It is known, and is not read for this use.
    WF_FORMAT_UNKNOWN,
    WF_FORMAT_PNG,
    WF_FORMAT_OTHER_IMAGE,
    WF_FORMAT_WAV,
    WF_FORMAT_VORBIS,
    WF_FORMAT_OPUS,
    WF_FORMAT_FLAC,
    WF_FORMAT_MP3,
    WF_FORMAT_TRUETYPE,
    WF_FORMAT_BMFONT,
    WF_FORMAT_TILED
} wf_file_format;

// For the first two answers, `error` says what the file is, or is not, and what to do. Formats in
// text are told by a search, so ask about one only after its own reader has failed.
wf_file_format wf_file_format_of(const wf_text *contents, const char *path, wf_file_use use,
                                 wf_error *error);

wf_bytes wf_without_id3_tags(wf_bytes bytes); // They may stand before and after FLAC and MP3.
bool wf_starts_mp3_frame(wf_bytes bytes);
