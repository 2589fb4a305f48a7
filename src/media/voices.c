#include "media/voices.h"

#include <math.h>

static const double SHORTEST_FADE = 0.005;
static const wf_ramp FULL = {1, 1, 0};

void wf_voices_init(wf_voices *voices, int rate) {
    *voices = (wf_voices){.rate = rate};
    for (int bus = 0; bus < WF_BUS_COUNT; bus++) voices->buses[bus] = FULL;
}

void wf_voices_fade(const wf_voices *voices, wf_ramp *ramp, double target, double seconds) {
    ramp->target = target;
    ramp->step = fabs(target - ramp->now) / (fmax(seconds, SHORTEST_FADE) * voices->rate);
}

static double advance(wf_ramp *ramp) {
    double left = ramp->target - ramp->now;
    ramp->now = fabs(left) <= ramp->step ? ramp->target : ramp->now + copysign(ramp->step, left);
    return ramp->now;
}

// A loop that its owner plays again is adjusted. Copies of a sound that start together would only
// be louder, so they share a voice.
static wf_voice *find_twin(wf_voices *voices, wf_samples samples, const wf_cue *cue) {
    for (wf_voice *voice = voices->all; voice < voices->all + WF_VOICE_COUNT; voice++) {
        if (voice->samples.frames != samples.frames || voice->stopping || voice->loop != cue->loop)
            continue;
        if (cue->loop
                ? wf_same(voice->owner, cue->owner)
                : voice->position == 0 && voice->pitch == cue->pitch && voice->pan == cue->pan)
            return voice;
    }
    return NULL;
}

// A free voice, else the one that will be missed least: loops last, and before them what has the
// most left to play.
static wf_voice *take_voice(wf_voices *voices) {
    wf_voice *best = voices->all;
    double least = INFINITY;
    for (wf_voice *voice = voices->all; voice < voices->all + WF_VOICE_COUNT; voice++) {
        if (!voice->samples.frames) return voice;
        double left = (voice->samples.count - voice->position) / voice->pitch;
        if (voice->loop || left >= least) continue;
        best = voice;
        least = left;
    }
    return best;
}

void wf_voices_play(wf_voices *voices, wf_samples samples, const wf_cue *cue) {
    if (!samples.count) return;
    wf_voice *voice = find_twin(voices, samples, cue);
    double volume = voice && !cue->loop ? fmax(cue->volume, voice->volume.target) : cue->volume;
    if (!voice) {
        voice = take_voice(voices);
        *voice = (wf_voice){samples, .presence = FULL, .loop = cue->loop, .owner = cue->owner};
    }
    voice->pitch = cue->pitch;
    voice->pan = cue->pan;
    if (voice->position == 0 && cue->fade_seconds == 0) voice->volume.now = volume;
    wf_voices_fade(voices, &voice->volume, volume, cue->fade_seconds);
}

void wf_voices_stop(const wf_voices *voices, wf_voice *voice, double seconds) {
    voice->stopping = true;
    wf_voices_fade(voices, &voice->presence, 0, seconds);
}

// Adds the voice's next frame to `sum`. False once it has no more, or is paused.
static bool add_frame(wf_voice *voice, double sum[2]) {
    if (voice->presence.now == 0 && voice->presence.target == 0) {
        if (voice->stopping) *voice = (wf_voice){0};
        return false;
    }
    wf_samples samples = voice->samples;
    int index = (int)voice->position, next = index + 1;
    if (next == samples.count) next = voice->loop ? 0 : index;
    double between = voice->position - index,
           gain = advance(&voice->volume) * advance(&voice->presence);
    for (int side = 0; side < 2; side++) {
        double from = samples.frames[2 * index + side], to = samples.frames[2 * next + side];
        double away = side ? -voice->pan : voice->pan;
        sum[side] += (from + (to - from) * between) * gain * (away > 0 ? 1 - away : 1);
    }
    voice->position += voice->pitch;
    if (voice->position < samples.count) return true;
    voice->position = fmod(voice->position, samples.count);
    if (!voice->loop) *voice = (wf_voice){0};
    return voice->loop;
}

enum { BLOCK = 256 };

static void mix_block(wf_voices *voices, int16_t *stream, int frames) {
    double sums[BLOCK][2] = {0};
    for (wf_voice *voice = voices->all; voice < voices->all + WF_VOICE_COUNT; voice++)
        for (int i = 0; voice->samples.frames && i < frames; i++)
            if (!add_frame(voice, sums[i])) break;
    for (int i = 0; i < frames; i++) {
        double master = advance(&voices->buses[WF_BUS_MASTER]),
               sound = advance(&voices->buses[WF_BUS_SOUND]);
        double music = advance(&voices->buses[WF_BUS_MUSIC]) * advance(&voices->music);
        for (int side = 0; side < 2; side++) {
            double sample = (stream[2 * i + side] * music + sums[i][side] * sound) * master;
            stream[2 * i + side] = (int16_t)lrint(fmax(INT16_MIN, fmin(INT16_MAX, sample)));
        }
    }
}

void wf_voices_mix(wf_voices *voices, int16_t *stream, int frames) {
    for (int done = 0; done < frames; done += BLOCK)
        mix_block(voices, stream + 2 * done, frames - done < BLOCK ? frames - done : BLOCK);
}
