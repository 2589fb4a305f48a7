// A picture: a whole image, or one frame of a sheet, which may lie there trimmed and turned. Its
// own coordinates run from (0, 0) to `size`, upright and as if nothing had been trimmed.
#pragma once

#include "media/canvas.h"

typedef struct wf_picture {
    wf_image *image;
    wf_box part;  // Of the image, as it lies there.
    bool rotated; // It lies a quarter turn clockwise.
    wf_xy size;
    wf_xy trim;  // Where the part begins, in its own coordinates. All around that is clear.
    wf_xy pivot; // The point that a sprite puts on its entity. Usually the middle.
} wf_picture;

wf_picture wf_picture_of_image(wf_image *image);

static inline wf_box wf_picture_box(const wf_picture *picture) {
    return (wf_box){0, 0, picture->size.x, picture->size.y};
}

// A piece of a picture, in its own coordinates. `placement` takes the piece's top left as (0, 0).
// The paint's image is not used.
void wf_canvas_piece(wf_canvas *canvas, wf_paint paint, const wf_picture *picture, wf_box piece,
                     wf_affine placement);
// The same, stretched over an area.
void wf_canvas_piece_over(wf_canvas *canvas, wf_paint paint, const wf_picture *picture,
                          wf_box piece, wf_box area);
