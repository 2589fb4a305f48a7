// Where the player has been able to go, from square to square, and what there is to go to. Random
// play finds a way once; with the chart, it can be taken again on purpose, as when a key has been
// found and each door should be tried.
#pragma once

#include "tools/explore/worker.h"

typedef struct wf_chart wf_chart;

wf_chart *wf_chart_new(void);
void wf_chart_free(wf_chart *chart);

void wf_chart_learn(wf_chart *chart, const wf_play_job *job, const wf_job_result *result);
int wf_chart_square(const wf_chart *chart, const wf_game_look *look); // -1 if it is not charted.
// How much of its courses a pilot has got through around that square, from 0 to 1.
double wf_chart_trust(const wf_chart *chart, int square);
// One of the sights around a square, at random. NULL if there is none.
const wf_sight *wf_chart_sight(const wf_chart *chart, int square, wf_random *random);
// As the crow flies. Infinite if the square is -1, or the sight is in another layout.
double wf_chart_distance(const wf_chart *chart, int square, const wf_sight *sight);
// The way from a square to the sight whose turn it is, among those that a look has as `present`.
wf_pilot_course wf_chart_errand(wf_chart *chart, int square, uint64_t present, unsigned *turn,
                                wf_random *random);
// Straight there. For a character that makes a far better jump than chance does.
wf_pilot_course wf_chart_dash(wf_xy to, wf_random *random);
// A dash to some point nearby.
wf_pilot_course wf_chart_venture(const wf_chart *chart, int square, wf_random *random);
