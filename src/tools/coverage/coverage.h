// Which of a game's nodes and fibers its scenarios reached.
#pragma once

#include "engine/project.h"
#include "tools/diagram/diagram.h"

// {0} is empty.
typedef struct wf_tally {
    wf_map counts; // Of int64_t, by the key of a node or a fiber.
    wf_arena arena;
} wf_tally;

int64_t *wf_tally_add(wf_tally *tally, const char *key, int64_t count);
// Counts a node again, under the state that its run belongs to.
void wf_tally_add_in_state(wf_tally *tally, const char *key, const char *state);
void wf_tally_free(wf_tally *tally);

typedef struct wf_share {
    int reached, total;
} wf_share;

typedef struct wf_shares {
    wf_share nodes, fibers, transitions;
} wf_shares;

typedef struct wf_covered_file {
    const char *path;
    wf_diagrams scripts; // Counted, and in the order of the file.
    wf_shares shares;
} wf_covered_file;

typedef struct wf_coverage {
    const char *title, *root;
    WF_ARRAY(wf_covered_file) files; // By path.
    wf_shares shares;
} wf_coverage;

// A node, a fiber or a transition that was never reached.
typedef struct wf_gap {
    int line, column;
    const char *what; // `node "pause" (wait)`
} wf_gap;

typedef WF_ARRAY(wf_gap) wf_gaps;

// Covers every script of the game, each once. It lives in the project's arena.
wf_coverage wf_coverage_of(wf_project *project, const wf_tally *tally);
wf_shares wf_shares_of(const wf_diagram *script);
// Rounded down, so that only all is 100. A share of nothing is whole.
double wf_share_percent(wf_share share);
const char *wf_script_title(const wf_diagram *script, wf_arena *arena); // Its owner too.
wf_gaps wf_gaps_of(const wf_diagram *script, wf_arena *arena);          // In the order of the file.

void wf_coverage_write_lcov(const wf_coverage *coverage, wf_text *lcov);
void wf_coverage_write_html(const wf_coverage *coverage, wf_text *html);

typedef struct wf_coverage_options {
    bool summarises, lists_gaps;
    const char *lcov, *html; // Files to write. Either may be NULL.
    uint64_t least;          // The share that must be reached, in hundredths of a percent.
} wf_coverage_options;

// Prints the table, writes the files, and reports a share that is too low.
void wf_coverage_report(wf_project *project, const wf_coverage *coverage,
                        const wf_coverage_options *options);
