#include "present/draw/widget_pictures.h"

#include "engine/pictures.h"
#include "present/draw/painters.h"

static bool load(const wf_drawing *drawing, const wf_widget *widget, const char *name,
                 wf_picture *picture) {
    wf_error error;
    if (wf_picture_named(drawing->assets, name, picture, &error)) return true;
    wf_figure figure = {.component = wf_widget_components[widget->kind], .entity = widget->entity};
    wf_draw_item_complain(&(wf_view){.drawing = drawing}, &(wf_draw_item){.figure = &figure},
                          &error);
    return false;
}

void wf_draw_fitted_picture(const wf_drawing *drawing, const wf_widget *widget, const char *name,
                            wf_paint paint, wf_box box) {
    wf_picture picture;
    if (!load(drawing, widget, name, &picture)) return;
    wf_xy own = picture.size, room = wf_box_size(box);
    double scale = fmin(room.x / own.x, room.y / own.y);
    // Taking the nearest pixel would drop whole lines of a picture that is made smaller.
    paint.smooth |= scale < 1 - 1e-6;
    wf_canvas_piece_over(
        drawing->canvas, paint, &picture, wf_picture_box(&picture),
        wf_box_shifted(wf_box_centred(own.x * scale, own.y * scale), wf_box_centre(box)));
}

// Along one axis: where the three slices begin and end, in the picture and as drawn.
typedef struct cuts {
    double from[4], to[4];
} cuts;

// In a box that is too small, each border loses its inner part.
static cuts cuts_of(const wf_widget *widget, double length, double start, double end) {
    double border = fmin(widget->border, floor((length - 1) / 2)),
           rim = fmin(border * widget->skin_scale, (end - start) / 2);
    border = rim / widget->skin_scale;
    return (cuts){{0, border, length - border, length}, {start, start + rim, end - rim, end}};
}

void wf_draw_skin(const wf_drawing *drawing, const wf_widget *widget, const char *name,
                  wf_paint paint, wf_box box) {
    wf_picture picture;
    if (!load(drawing, widget, name, &picture)) return;
    paint.smooth = widget->skin_scale < 1;
    cuts x = cuts_of(widget, picture.size.x, box.left, box.right),
         y = cuts_of(widget, picture.size.y, box.top, box.bottom);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            wf_canvas_piece_over(
                drawing->canvas, paint, &picture,
                (wf_box){x.from[column], y.from[row], x.from[column + 1], y.from[row + 1]},
                (wf_box){x.to[column], y.to[row], x.to[column + 1], y.to[row + 1]});
}
