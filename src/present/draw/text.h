// The text of widgets.
#pragma once

#include "engine/widgets/layout.h"
#include "present/draw/view.h"

extern const wf_painter wf_label_painter; // For those in the world.

// A font or an icon that does not load is reported.
wf_text_style wf_widget_style(const wf_drawing *drawing, const wf_widget *widget);
// In the middle of the box's height, and made smaller if it would be too wide.
void wf_draw_fitted_text(wf_canvas *canvas, wf_text_style style, wf_box box, const char *text);
void wf_draw_label(const wf_drawing *drawing, const wf_widget *label); // One in the window.
