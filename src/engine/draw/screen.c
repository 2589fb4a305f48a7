#include "engine/draw/view.h"

void wf_draw_screen(const wf_drawing *drawing) {
    wf_canvas *canvas = drawing->canvas;
    if (drawing->is_bottom)
        wf_canvas_box(canvas, &(wf_paint){.color = {0, 0, 0, 255}}, wf_canvas_whole(canvas));
    wf_draw_view(&(wf_view){.drawing = drawing,
                            .to_canvas = canvas->transform,
                            .visible = wf_canvas_whole(canvas),
                            .lowest_layer = INT32_MIN,
                            .highest_layer = INT32_MAX});
    wf_draw_widgets(drawing);
}
