// Makes a finding's input shorter and plainer, by leaving things out while it still happens.
#pragma once

#include "tools/explore/exploration.h"

// It plays about `ticks` at the most, and stops by the clock's `deadline` unless that is 0.
void wf_shorten(wf_exploration *exploration, wf_finding *finding, int64_t ticks, double deadline);
