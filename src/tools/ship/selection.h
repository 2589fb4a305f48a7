// Which files of a game's folder are shipped, and why the others are not.
#pragma once

#include "engine/project.h"

typedef enum wf_verdict {
    WF_SHIPS,
    WF_SHIPS_BY_NAME, // It is of no kind that games use, but this one names it.
    WF_LEFT_UNUSED,
    WF_LEFT_IGNORED,
    WF_LEFT_EXCLUDED,
    WF_LEFT_HIDDEN,
    WF_LEFT_OUTPUT,
    WF_LEFT_SECRET,
    WF_LEFT_OUTSIDE, // A link that leads out of the folder.
    WF_LEFT_TEST,    // Only ever said of an executable, by wf_selection_describe.
    WF_VERDICT_COUNT
} wf_verdict;

typedef struct wf_choice {
    const char *path;
    wf_verdict verdict;
} wf_choice;

typedef WF_ARRAY(wf_choice) wf_selection; // The hidden files come last; the rest are sorted.

static inline bool wf_ships(const wf_choice *choice) { return choice->verdict < WF_LEFT_UNUSED; }

// `output` is what is about to be written. Faults go to the project's report.
wf_selection wf_select_files(wf_project *project, const wf_game *game, const char *output);
// A line for each reason, of bounded length.
void wf_selection_describe(const wf_selection *selection, bool is_executable, FILE *stream);
