// A clip: frames of a sheet in the order that they play. A sheet brings some, and a sprite's
// `animations` adds to those.
#pragma once

#include "model/value.h"

// Its pointers are borrowed.
typedef struct wf_clip {
    const char *name;
    int32_t first, last;  // Unless it has `frames`. It may run backwards.
    wf_collection frames; // Each a frame's number, or its name.
    wf_collection events; // Their names, by the place in the clip.
    double fps;           // 0: it has no rate of its own.
    bool pingpong;
    int passes; // 0: it loops. Each way of a ping-pong is one.
} wf_clip;

static inline int32_t wf_clip_length(const wf_clip *clip) {
    return clip->frames.count ? clip->frames.count : abs(clip->last - clip->first) + 1;
}
