#include "engine/draw/drawing.h"

void wf_draw_widgets(const wf_drawing *drawing) { (void)drawing; }
