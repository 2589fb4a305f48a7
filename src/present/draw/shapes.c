// Drawing shapes and lines.
#include "media/shapes.h"

#include "present/draw/painters.h"

static wf_paint plain(const double color[4], const wf_look *look) {
    return (wf_paint){.color = wf_rgba_of(color), .blend = (wf_blend)look->blend};
}

static void draw_polygon(wf_canvas *canvas, const wf_world *world, wf_figure *figure,
                         const wf_paint *fill, const wf_paint *outline) {
    const wf_shape *shape = figure->data;
    if (fill->color.a) {
        wf_figure_triangulate(world, figure, shape->points);
        wf_canvas_triangles(canvas, fill, shape->points, figure->triangles.items,
                            figure->triangles.count);
    }
    wf_canvas_stroke(canvas, outline, shape->points, shape->outline_width, true);
}

static void draw_shape(const wf_view *view, const wf_draw_item *item) {
    const wf_shape *shape = item->figure->data;
    wf_canvas *canvas = view->drawing->canvas;
    wf_paint fill = plain(shape->color, &shape->look),
             outline = plain(shape->outline_color, &shape->look);
    if (shape->type == WF_POLYGON) {
        draw_polygon(canvas, view->drawing->screen->world, item->figure, &fill, &outline);
        return;
    }
    double radius = shape->type == WF_CIRCLE ? shape->radius : shape->corner_radius,
           half = shape->outline_width / 2;
    if (fill.color.a) wf_canvas_rounded_box(canvas, &fill, wf_shape_box(shape), radius);
    wf_canvas_border(canvas, &outline, wf_box_grown(wf_shape_box(shape), half),
                     radius > 0 ? radius + half : 0, shape->outline_width);
}

const wf_painter wf_shape_painter = {.component = &wf_shape_component, .draw = draw_shape};

static void draw_line(const wf_view *view, const wf_draw_item *item) {
    const wf_line *line = item->figure->data;
    wf_paint paint = plain(line->color, &line->look);
    wf_canvas_stroke(view->drawing->canvas, &paint, line->points, line->width, line->closed);
}

const wf_painter wf_line_painter = {.component = &wf_line_component, .draw = draw_line};
