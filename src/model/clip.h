// A clip: frames of a sheet in the order that they play. A sheet brings some, and a sprite's
// `animations` adds to those.
#pragma once

#include "base/report.h"
#include "model/value.h"

// Its pointers are borrowed.
typedef struct wf_clip {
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

// Steps count the frames that have shown. A loop has this many before it repeats itself, and any
// other playing before it ends.
int64_t wf_clip_steps(const wf_clip *clip, bool loops);
int32_t wf_clip_place(const wf_clip *clip, int64_t step);      // From 0 to its length less 1.
const char *wf_clip_event(const wf_clip *clip, int32_t place); // NULL if there is none.

// All the clips that a sprite has.
typedef struct wf_clips {
    const struct wf_sheet *sheet; // May be NULL.
    wf_collection written;        // Records of wf_clip_record, by name.
} wf_clips;

extern const struct wf_record_type wf_clip_record;

// One that is written with no frames changes the sheet's clip of its name.
bool wf_clips_find(wf_clips clips, const char *name, wf_clip *clip);
int32_t wf_clips_frame(wf_clips clips, const wf_clip *clip, int32_t place);
// Whether a name is these two words, whatever its case and whatever parts them.
bool wf_clip_is_like(const char *name, const char *word, const char *ending);
const char *wf_clips_like(wf_clips clips, const char *word, const char *ending); // Or NULL.
bool wf_clips_exist(wf_clips clips);
bool wf_clips_refuse(wf_clips clips, const char *unknown, wf_error *error); // Always false.
// Whether the written ones make sense. With no sheet, what depends on one is let pass.
bool wf_clips_check(wf_clips clips, wf_error *error);
bool wf_clip_names_direction(const char *name); // As "attack_down" does, and "pickup" does not.
// Of "attack_down", the length of "attack". 0 if it ends in no direction.
size_t wf_clip_action_length(const char *name);
