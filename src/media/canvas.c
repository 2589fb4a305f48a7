#include "media/canvas.h"

#include "media/sketches.h"

void wf_canvas_begin(wf_canvas *canvas, int width, int height) {
    canvas->width = width;
    canvas->height = height;
    canvas->transform = wf_affine_shift(0, 0);
    canvas->clip = wf_canvas_whole(canvas);
    canvas->density = canvas->opacity = 1;
    canvas->vertices.count = canvas->indices.count = canvas->batches.count = 0;
    wf_sketches_age(canvas);
}

void wf_canvas_free(wf_canvas *canvas) {
    WF_EACH (sketch, &canvas->sketches) wf_image_free(sketch->image);
    WF_FREE(&canvas->sketches);
    WF_FREE(&canvas->vertices);
    WF_FREE(&canvas->indices);
    WF_FREE(&canvas->batches);
    WF_FREE(&canvas->corners);
    WF_FREE(&canvas->triangles);
}

static uint8_t to_byte(double part) {
    return part > 0 ? part < 1 ? (uint8_t)lround(part * 255) : 255 : 0;
}

wf_rgba wf_rgba_of(const double color[4]) {
    return (wf_rgba){to_byte(color[0]), to_byte(color[1]), to_byte(color[2]), to_byte(color[3])};
}

static bool same_box(wf_box a, wf_box b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static wf_batch *batch_for(wf_canvas *canvas, const wf_paint *paint) {
    if (canvas->batches.count) {
        wf_batch *last = &canvas->batches.items[canvas->batches.count - 1];
        if (last->image == paint->image && last->blend == paint->blend &&
            last->smooth == paint->smooth && same_box(last->clip, canvas->clip))
            return last;
    }
    WF_PUSH(&canvas->batches, (wf_batch){.image = paint->image,
                                         .blend = paint->blend,
                                         .smooth = paint->smooth,
                                         .clip = canvas->clip,
                                         .first_vertex = canvas->vertices.count,
                                         .first_index = canvas->indices.count});
    return &canvas->batches.items[canvas->batches.count - 1];
}

// Far beyond any window, and still safe as an int.
static float bounded(double coordinate) {
    return fabs(coordinate) < 1e8 ? (float)coordinate : coordinate > 0 ? 1e8F : -1e8F;
}

// Gives the vertices, for the caller to set where they lie in the image.
static wf_vertex *add(wf_canvas *canvas, const wf_paint *paint, wf_affine map, wf_points corners,
                      const int *indices, int index_count) {
    wf_batch *batch = batch_for(canvas, paint);
    wf_rgba color = paint->color;
    if (canvas->opacity < 1) color.a = to_byte(color.a / 255.0 * canvas->opacity);
    for (int i = 0; i < index_count; i++)
        WF_PUSH(&canvas->indices, batch->vertex_count + indices[i]);
    for (int i = 0; i < corners.count; i++) {
        wf_xy at = wf_affine_apply(map, corners.items[i]);
        WF_PUSH(&canvas->vertices, (wf_vertex){bounded(at.x), bounded(at.y), color, 0, 0});
    }
    batch->vertex_count += corners.count;
    batch->index_count += index_count;
    return &canvas->vertices.items[canvas->vertices.count - corners.count];
}

static wf_vertex *add_box(wf_canvas *canvas, const wf_paint *paint, wf_affine map, wf_box box) {
    static const int halves[] = {0, 1, 2, 2, 1, 3};
    wf_xy corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.left, box.bottom}, {box.right, box.bottom}};
    return add(canvas, paint, map, (wf_points){corners, 4}, halves, WF_COUNT(halves));
}

static void add_picture(wf_canvas *canvas, const wf_paint *paint, wf_affine map, wf_box box,
                        wf_box part) {
    wf_vertex *corners = add_box(canvas, paint, map, box);
    corners[0].u = corners[2].u = (float)(part.left / paint->image->width);
    corners[1].u = corners[3].u = (float)(part.right / paint->image->width);
    corners[0].v = corners[1].v = (float)(part.top / paint->image->height);
    corners[2].v = corners[3].v = (float)(part.bottom / paint->image->height);
}

void wf_canvas_picture(wf_canvas *canvas, const wf_paint *paint, wf_box part, wf_affine placement) {
    add_picture(canvas, paint, wf_affine_compose(canvas->transform, placement),
                (wf_box){0, 0, part.right - part.left, part.bottom - part.top}, part);
}

// Along one axis, a frame in three slices: where each starts and ends, and what it shows there.
typedef struct slices {
    double at[4], shown[4];
} slices;

// A GPU smooths across a whole image. So the outer half of each pixel at the frame's edge is a
// slice of its own, which shows only that pixel's middle. An edge of the image needs none.
static slices slices_of(double start, double end, int image_size) {
    static const double HALF = 0.5 + 0x1p-9; // With room for a float's error.
    double middle = (start + ceil(end)) / 2,
           first = start > 0 ? wf_lesser(start + HALF, wf_lesser(middle, end)) : start,
           last = end < image_size ? wf_lesser(wf_greater(ceil(end) - HALF, middle), end) : end;
    return (slices){{0, first - start, last - start, end - start}, {first, first, last, last}};
}

void wf_canvas_frame(wf_canvas *canvas, const wf_paint *paint, wf_box part, wf_affine placement) {
    if (!paint->smooth) {
        wf_canvas_picture(canvas, paint, part, placement);
        return;
    }
    wf_affine map = wf_affine_compose(canvas->transform, placement);
    slices x = slices_of(part.left, part.right, paint->image->width),
           y = slices_of(part.top, part.bottom, paint->image->height);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            wf_box box = {x.at[column], y.at[row], x.at[column + 1], y.at[row + 1]};
            if (!wf_box_empty(box))
                add_picture(
                    canvas, paint, map, box,
                    (wf_box){x.shown[column], y.shown[row], x.shown[column + 1], y.shown[row + 1]});
        }
}

void wf_canvas_box(wf_canvas *canvas, const wf_paint *paint, wf_box box) {
    add_box(canvas, paint, canvas->transform, box);
}

void wf_canvas_triangles(wf_canvas *canvas, const wf_paint *paint, wf_points corners,
                         const int *indices, int index_count) {
    if (corners.count) add(canvas, paint, canvas->transform, corners, indices, index_count);
}
