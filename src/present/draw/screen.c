#include "engine/stage.h"
#include "present/draw/view.h"

void wf_draw_screen(const wf_drawing *drawing) {
    wf_canvas *canvas = drawing->canvas;
    wf_paint background = {.color = wf_rgba_of(drawing->screen->stage->level->background)};
    if (drawing->is_bottom && background.color.a < 255)
        wf_canvas_box(canvas, &(wf_paint){.color = {0, 0, 0, 255}}, wf_canvas_whole(canvas));
    if (background.color.a) wf_canvas_box(canvas, &background, wf_canvas_whole(canvas));
    wf_look_through_cameras(drawing, drawing->outlines ? wf_draw_outlined_view : wf_draw_view);
    wf_draw_widgets(drawing);
}
