// Mixes sounds over music, each with its pitch, and with volumes that change without a click.
#pragma once

#include "model/sound.h"

enum { WF_VOICE_COUNT = 32 };

// Frames of two samples, left first, at the rate of the output.
typedef struct wf_samples {
    const int16_t *frames;
    int count;
} wf_samples;

// A gain on its way to a target.
typedef struct wf_ramp {
    double now, target, step;
} wf_ramp;

typedef struct wf_voice {
    wf_samples samples; // With no frames, the voice is free.
    double position, pitch, pan;
    wf_ramp volume, presence; // Presence fades it out for a pause or for good.
    bool loop, stopping;
    wf_entity owner;
} wf_voice;

typedef struct wf_voices {
    int rate;
    wf_voice all[WF_VOICE_COUNT];
    wf_ramp buses[WF_BUS_COUNT];
    wf_ramp music;
} wf_voices;

void wf_voices_init(wf_voices *voices, int rate);
// However short the time, it takes a few milliseconds, so as not to click.
void wf_voices_fade(const wf_voices *voices, wf_ramp *ramp, double target, double seconds);
void wf_voices_play(wf_voices *voices, wf_samples samples, const wf_cue *cue);
void wf_voices_stop(const wf_voices *voices, wf_voice *voice, double seconds);
// `stream` holds the music, and gets the whole mix.
void wf_voices_mix(wf_voices *voices, int16_t *stream, int frames);
