// Users' text inside XML, SVG, HTML and JSON that other programs read.
#pragma once

#include "base/text.h"

// Appends any bytes so that they stay text, in an element or between double quotes. What XML cannot
// hold becomes U+FFFD.
void wf_markup_add(wf_text *markup, const char *text);
// Appends any bytes as a JSON string, with U+FFFD for those that are not UTF-8.
void wf_markup_add_json(wf_text *json, const char *text);
