// The component that makes a level a dialogue box. engine/dialogue.h works it.
#pragma once

#include "world/core/entities.h"

typedef struct wf_dialogue {
    wf_entity text, speaker, portrait, options, more;
    const char *option, *sound, *skip;
    double speed;
    bool choosing, skipping;
} wf_dialogue;

extern const wf_component wf_dialogue_component;
