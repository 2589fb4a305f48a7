// The letters of the built-in font, as paths for a round pen.
#pragma once

#include <stdint.h>

// A size is 100 units, with y up. These are heights of the pen's centre, which rests on 0.
enum { WF_X_HEIGHT = 44, WF_CAP_HEIGHT = 62 };

// A path is letters and numbers:
//   M x y            lifts the pen and puts it there
//   L x y            a line
//   H x y, V x y     a quarter of an oval that sets off horizontally, or vertically
//   C x y x y x y    a cubic curve
//   D x y            a dot
//   Gc percent x y   the ASCII letter c, scaled and shifted; a negative scale turns it over
typedef struct wf_letter {
    uint32_t code;
    int before, after; // From the pen's centre to the edges of the letter's room.
    const char *path;
} wf_letter;

typedef struct wf_accent {
    const char *letters, *bases; // In step.
    const char *path;            // About the middle of a lower-case base.
    int capital_lift;
} wf_accent;

typedef struct wf_kerning_class {
    const char *firsts, *seconds;
    int amount;
} wf_kerning_class;

// Each ends with a zeroed item.
extern const wf_letter wf_letters[];
extern const wf_accent wf_accents[];
extern const wf_kerning_class wf_kerning_classes[];
