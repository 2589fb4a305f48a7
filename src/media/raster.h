// A draw list into pixels. SDL's software renderer would not do: it rounds corners to whole
// pixels, and darkens what it blends onto a transparent target.
#pragma once

#include "media/canvas.h"

// Stretches a canvas over an area of the target, but changes only the rows from `top` to before
// `bottom`. How the rows are shared among calls has no effect on the result.
void wf_raster_draw(const wf_canvas *canvas, wf_box area, wf_image *target, int top, int bottom);
