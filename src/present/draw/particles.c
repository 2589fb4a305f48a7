// Drawing clouds of particles.
#include "media/shapes.h"
#include "present/draw/painters.h"

static double size_at(const wf_particles *style, double share) {
    return style->end_size < 0 ? style->size : wf_mix(style->size, style->end_size, share);
}

static wf_rgba color_at(const wf_particles *style, double share) {
    const double *end = style->end_color;
    bool only_fades = end[0] == 0 && end[1] == 0 && end[2] == 0 && end[3] == 0;
    double color[4];
    for (int i = 0; i < 4; i++)
        color[i] = only_fades && i < 3 ? style->color[i] : wf_mix(style->color[i], end[i], share);
    return wf_rgba_of(color);
}

// The canvas's transform takes a particle that is one wide.
static void draw_one(wf_canvas *canvas, const wf_particles *style, const wf_paint *paint,
                     const wf_picture *picture) {
    if (picture->image) {
        double scale = 1 / picture->size.x;
        wf_canvas_piece(canvas, *paint, picture, wf_picture_box(picture),
                        (wf_affine){{scale, 0}, {0, scale}, {-0.5, -picture->size.y * scale / 2}});
    } else if (style->shape == WF_CIRCLE) {
        wf_canvas_circle(canvas, paint, (wf_xy){0, 0}, 0.5);
    } else {
        wf_canvas_box(canvas, paint, wf_box_centred(1, 1));
    }
}

static void draw(const wf_view *view, const wf_draw_item *item) {
    const wf_cloud *cloud = item->figure->data;
    const wf_particles *style = cloud->style;
    wf_canvas *canvas = view->drawing->canvas;
    wf_paint paint = {NULL, WF_WHITE, (wf_blend)style->look.blend, style->smooth};
    wf_picture picture = {0};
    wf_error error;
    if (*style->image && !wf_picture_named(view->drawing->assets, style->image, &picture, &error)) {
        wf_draw_item_complain(view, item, &error);
        return;
    }
    double blend = view->drawing->blend;
    WF_EACH (p, &cloud->particles) {
        double age = fmax(p->age - 1 + blend, 0), size = size_at(style, age / p->life) * p->scale;
        double angle = (picture.image ? p->angle : 0) + style->spin * age * WF_TICK_SECONDS;
        paint.color = color_at(style, age / p->life);
        canvas->transform = wf_affine_compose(
            view->to_canvas,
            wf_affine_place(wf_mix_points(p->from, p->now, blend), angle, (wf_xy){size, size}));
        draw_one(canvas, style, &paint, &picture);
    }
}

const wf_painter wf_particles_painter = {.component = &wf_particles_component, .draw = draw};
