// The pictures of widgets. One that does not load is reported, and draws nothing.
#pragma once

#include "present/draw/drawing.h"
#include "world/widgets/widget.h"

// As large as fits, in the middle of the box. `paint` needs no image.
void wf_draw_fitted_picture(const wf_drawing *drawing, const wf_widget *widget, const char *name,
                            wf_paint paint, wf_box box);
// In nine slices, by the widget's `border` and `skin_scale`.
void wf_draw_skin(const wf_drawing *drawing, const wf_widget *widget, const char *name,
                  wf_paint paint, wf_box box);
