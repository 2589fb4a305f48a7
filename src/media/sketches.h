// A sketch is an image that is drawn for a frame, and that its canvas keeps for the next few, in
// case they want the same.
#pragma once

#include "media/canvas.h"

// The share of the canvas's density that a sketch of this size may have. It is 1 until the frame's
// sketches have grown too large.
double wf_sketch_allowance(const wf_canvas *canvas, wf_xy size);
// An image of at least this many pixels, or NULL if no image can be so large. Unless `is_drawn`, it
// is the caller's to draw what the key stands for. It lasts until the canvas begins again.
wf_image *wf_canvas_sketch(wf_canvas *canvas, uint64_t key, wf_xy size, bool *is_drawn);
void wf_sketches_age(wf_canvas *canvas); // As a frame begins.
