// The sound device.
#pragma once

#include "media/sound_file.h"
#include "model/sound.h"

typedef struct wf_audio wf_audio;

wf_audio *wf_audio_open(wf_sound_files *files, wf_error *error); // NULL if there is no device.
void wf_audio_close(wf_audio *audio);

bool wf_audio_cue(wf_audio *audio, const wf_cue *given, wf_error *error); // False for a bad file.

typedef enum wf_owner_state { WF_OWNER_RUNNING, WF_OWNER_PAUSED, WF_OWNER_GONE } wf_owner_state;
typedef wf_owner_state wf_ask_owner(void *user, wf_entity owner);

// Call it often. It decodes the effects that have been checked since, starts the music that waited
// for a fade, and makes each looping sound follow its owner.
void wf_audio_update(wf_audio *audio, wf_ask_owner *ask, void *user);
