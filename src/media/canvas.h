// A draw list: one frame as triangles, in batches that share a picture. A window shows it, and
// wf_canvas_render turns it into pixels with no display.
#pragma once

#include "base/geometry.h"
#include "media/image.h"

typedef enum wf_blend { WF_BLEND_OVER, WF_BLEND_ADD } wf_blend;

typedef struct wf_paint {
    wf_image *image; // NULL: plain color.
    wf_rgba color;   // Multiplies the image.
    wf_blend blend;
    bool smooth; // Blends neighbouring pixels of the image, where pixel art takes the nearest.
} wf_paint;

#define WF_WHITE ((wf_rgba){255, 255, 255, 255})

typedef struct wf_vertex {
    float x, y;
    wf_rgba color;
    float u, v; // From 0 to 1 across the image.
} wf_vertex;

typedef struct wf_batch {
    wf_image *image;
    wf_blend blend;
    bool smooth;
    wf_box clip;
    int first_vertex, vertex_count;
    int first_index, index_count; // Its indices count from its first vertex.
} wf_batch;

// See sketches.h.
typedef struct wf_sketch {
    wf_image *image;
    uint64_t key;
    int age; // Frames since it was used.
} wf_sketch;

typedef struct wf_canvas {
    int width, height;
    double density; // Real pixels to one of its own, so that text and curves can be drawn finer.
    // These apply to whatever is drawn next. The clip is not transformed.
    wf_affine transform;
    wf_box clip;
    double opacity;

    WF_ARRAY(wf_vertex) vertices;
    wf_integers indices;
    WF_ARRAY(wf_batch) batches;
    WF_ARRAY(wf_sketch) sketches;
    double sketched_pixels; // In this frame.

    // Room for the shape that is being drawn.
    WF_ARRAY(wf_xy) corners;
    wf_integers triangles;
} wf_canvas;

// Empties a canvas, which starts as {0}, and keeps its memory.
void wf_canvas_begin(wf_canvas *canvas, int width, int height);
void wf_canvas_free(wf_canvas *canvas);

static inline wf_box wf_canvas_whole(const wf_canvas *canvas) {
    return (wf_box){0, 0, (double)canvas->width, (double)canvas->height};
}

// A renderer draws all this many real pixels further up and left. So an edge, or a line between two
// pixels of an image, that passes through a pixel's centre leaves it to what lies right or below,
// whichever way the last bits of its place were rounded.
#define WF_TIE_BREAK 0.001

// From the canvas to an area that it is stretched over.
static inline wf_affine wf_canvas_stretch(const wf_canvas *canvas, wf_box area) {
    wf_xy size = wf_box_size(area);
    return (wf_affine){
        {size.x / canvas->width, 0}, {0, size.y / canvas->height}, {area.left, area.top}};
}

wf_rgba wf_rgba_of(const double color[4]); // From parts of 0 to 1.

// A part of the paint's image, in its pixels. `placement` takes that part's top left as (0, 0).
void wf_canvas_picture(wf_canvas *canvas, const wf_paint *paint, wf_box part, wf_affine placement);
// The same for a frame of a sheet: smoothing does not reach the pixels around it.
void wf_canvas_frame(wf_canvas *canvas, const wf_paint *paint, wf_box part, wf_affine placement);
void wf_canvas_box(wf_canvas *canvas, const wf_paint *paint, wf_box box); // Fills it.
// Plain triangles, three indices each.
void wf_canvas_triangles(wf_canvas *canvas, const wf_paint *paint, wf_points corners,
                         const int *indices, int index_count);

// Draws the list over an image of the canvas's size, with the same result on every machine.
void wf_canvas_render(const wf_canvas *canvas, wf_image *target);
bool wf_canvas_save(const wf_canvas *canvas, const char *file, wf_error *error); // That, as a PNG.
