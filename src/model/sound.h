// What a game asks to be heard. Nothing comes back, so no tick can depend on the mixer.
#pragma once

#include "base/array.h"
#include "model/handle.h"

typedef enum wf_bus { WF_BUS_MASTER, WF_BUS_SOUND, WF_BUS_MUSIC, WF_BUS_COUNT } wf_bus;

typedef enum wf_cue_kind {
    WF_CUE_PLAY_SOUND,
    WF_CUE_STOP_SOUND, // With no file, all of them.
    WF_CUE_PLAY_MUSIC, // Looping music that is playing already only takes the volume.
    WF_CUE_STOP_MUSIC,
    WF_CUE_SET_VOLUME
} wf_cue_kind;

typedef struct wf_cue {
    wf_cue_kind kind;
    const char *file; // Interned.
    double volume, fade_seconds;
    double pitch, pan;
    bool loop;
    wf_entity owner; // Who asked. A looping sound ends with it. May be null.
    wf_bus bus;
} wf_cue;

typedef WF_ARRAY(wf_cue) wf_cues;
