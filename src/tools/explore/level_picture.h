// A level in SVG, with where the player got to and what was found there.
#pragma once

#include "tools/explore/exploration.h"

// Appends a heading, and the picture.
void wf_add_level_picture(wf_text *html, const wf_exploration *exploration,
                          const wf_reached_layout *layout);
