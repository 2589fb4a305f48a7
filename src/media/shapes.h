// Plain shapes on a canvas. Curves are as fine as its transform and density call for.
#pragma once

#include "base/polygon.h"
#include "media/canvas.h"

void wf_canvas_rounded_box(wf_canvas *canvas, const wf_paint *paint, wf_box box, double radius);
// A border of this width, just inside the same box.
void wf_canvas_border(wf_canvas *canvas, const wf_paint *paint, wf_box box, double radius,
                      double width);
void wf_canvas_circle(wf_canvas *canvas, const wf_paint *paint, wf_xy centre, double radius);
// A line centred on the points, with square ends and mitred corners.
void wf_canvas_stroke(wf_canvas *canvas, const wf_paint *paint, wf_points points, double width,
                      bool closed);
wf_box wf_stroke_bounds(wf_points points, double width, bool closed);

// It may be concave, and wind either way, but must not cross itself.
void wf_canvas_polygon(wf_canvas *canvas, const wf_paint *paint, wf_points corners);
