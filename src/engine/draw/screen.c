#include "engine/draw/drawing.h"

void wf_draw_screen(const wf_drawing *drawing) {
    wf_canvas *canvas = drawing->canvas;
    if (drawing->is_bottom)
        wf_canvas_box(canvas, &(wf_paint){.color = {0, 0, 0, 255}}, wf_canvas_whole(canvas));
}
