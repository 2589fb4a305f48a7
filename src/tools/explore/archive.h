// The states that are worth going back to, in the manner of Go-Explore.
// States that are alike share a *cell*, which keeps the best route to any of them. No one measure
// of likeness suits every game, so each level has several *views*, and all are fed by the same
// play.
#pragma once

#include "tools/explore/chart.h"
#include "tools/explore/gauges.h"

typedef enum wf_archive_view {
    WF_BY_PLACE,       // Pushes outward.
    WF_BY_FACT,        // Follows any one gauge to its new values.
    WF_BY_GAIN,        // Drives one as high as it goes, as in wearing an enemy down.
    WF_BY_STEADY_FACT, // And by place. It goes back over old ground with a key in hand.
    WF_BY_PROGRESS,    // And by place. It gathers all the jewels, in whatever order.
    WF_BY_SITUATION, // And by place. The same for all of them at once, as a row of switches needs.
    WF_BY_HISTORY,   // And by place. The same, where only a fiber tells of what was done.
    WF_ARCHIVE_VIEWS
} wf_archive_view;

typedef struct wf_archive wf_archive;

// `moves_alive` is as wf_route_extend has it. With `presses_on`, later levels get far more play.
// `title` is the hash of the level that the game begins with. To come to that is to start again.
wf_archive *wf_archive_new(int64_t *moves_alive, bool presses_on, uint64_t title);
void wf_archive_free(wf_archive *archive);

// Where a job is to begin.
typedef struct wf_departure {
    int cell; // -1 if there is none.
    wf_route *route;
    int square;       // In the chart, or -1.
    uint64_t present; // As a look has it.
    uint64_t style;   // Of the job that came there.
    wf_archive_view view;
    bool may_ride; // The level has solids that scripts move.
    bool is_fresh; // Few jobs have begun in a state like it.
    // Shared by the cells that are like this one but for their place. It holds until the next look.
    unsigned *turn;
    const wf_sight
        *lure; // The cell was chosen for being near this, or it is NULL. It holds as long.
} wf_departure;

wf_departure wf_archive_choose(wf_archive *archive, const wf_chart *chart, wf_random *random);

// Comes before the looks of each job. `cell` is where it began, or -1.
void wf_archive_begin(wf_archive *archive, int cell, uint64_t style);
// Whether it has a new steady fact.
bool wf_archive_add(wf_archive *archive, const wf_game_look *look, const wf_situation *situation,
                    wf_route *route, int square);
