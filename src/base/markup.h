// Users' text inside XML, SVG and HTML.
#pragma once

#include "base/text.h"

// Appends any bytes so that they stay text, in an element or between double quotes. What XML cannot
// hold becomes U+FFFD.
void wf_markup_add(wf_text *markup, const char *text);
