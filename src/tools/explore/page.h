// An exploration as one page that needs no other file, and no script.
#pragma once

#include "tools/coverage/coverage.h"
#include "tools/explore/exploration.h"

void wf_write_exploration_page(const wf_exploration *exploration, const wf_coverage *coverage,
                               wf_text *html);
