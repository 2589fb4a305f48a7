// Replaying a recording in order to write it down as a scenario.
#pragma once

#include "present/recording_files.h"

typedef struct wf_transcript {
    wf_text body;    // The scenario's lines.
    wf_text outcome; // All that was logged, and the last checks: what the input brought about.
    wf_report report;
    const wf_recording_entry *refused; // One that no scenario can do.
    bool loaded;
} wf_transcript;

wf_transcript wf_transcribe(const char *root, const wf_recording *recording);
void wf_transcript_free(wf_transcript *transcript);
