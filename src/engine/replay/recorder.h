// Stands between an engine and the world outside it, to record what passes, to replay that, or
// both at once. The engine is WF_DEBUGGABLE, so that the editor's hashes hold elsewhere.
#pragma once

#include "engine/replay/recording.h"

// Where a replay first differed from its recording.
typedef struct wf_divergence {
    const wf_recording_entry *entry; // The hash that showed it. NULL: there has been no difference.
    int64_t first, last;             // It was on one of these ticks.
    unsigned parts; // A bit for each that differs at the entry's tick, if the game got there.
} wf_divergence;

// Start with the first member and any of the next three, and call wf_recorder_start.
typedef struct wf_recorder {
    wf_engine *engine;
    const wf_recording *source; // What is replayed. It may be taken away at any time.
    wf_recording *sink;         // Gets the entries.
    FILE *stream;               // Gets their lines, each before the game can act on it.
    int64_t hurry_until;        // Ticks before this one are hashed only as their second ends.

    wf_divergence divergence;
    int write_error; // The errno with which the stream failed.
    int first, next; // The source's entries of this tick.
    int nodes;       // That have started in this tick, or are about to.
    bool ticking, costly, source_has_trails;
    int64_t agreed; // So many ticks are known to have gone as in the source.
    char trail[WF_TRAIL_LENGTH + 1];
    WF_ARRAY(double) strengths; // Of the actions, as last recorded.
    wf_xy written_pointer;      // Where the source last put it.
    wf_text lines;
    wf_observer other; // The one whose place it has taken.
} wf_recorder;

// Before the first tick. The recorder must not move after this.
void wf_recorder_start(wf_recorder *recorder);
void wf_recorder_free(wf_recorder *recorder);
// Follows the source from where a restore has put the engine: at the start of a second, with no
// input waiting. `divergence` is what the recorder had then.
void wf_recorder_resume(wf_recorder *recorder, wf_divergence divergence);

// Around each tick.
void wf_recorder_begin_tick(wf_recorder *recorder);
void wf_recorder_end_tick(wf_recorder *recorder);
// Must be told of each step, for the variables that were set in the middle of a tick. It makes
// itself the engine's observer if the source has any.
void wf_recorder_observe(void *recorder, const wf_step *step);
// Sets a variable now, and records that. The entry has all but its tick and its node.
bool wf_recorder_edit_variable(wf_recorder *recorder, wf_recording_entry entry, wf_error *error);

bool wf_recorder_has_more(const wf_recorder *recorder); // The source goes on past this point.
// For a replay that stops here: looks for a difference in the ticks since the last hash.
void wf_recorder_compare_trail(wf_recorder *recorder);
void wf_recorder_write_ending(wf_recorder *recorder,
                              wf_text *text); // The lines that finish it here.
void wf_divergence_write(const wf_divergence *divergence, wf_text *text); // "at tick 73; ..."
