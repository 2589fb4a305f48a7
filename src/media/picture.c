#include "media/picture.h"

wf_picture wf_picture_of_image(wf_image *image) {
    wf_xy size = {image->width, image->height};
    return (wf_picture){
        image, {0, 0, size.x, size.y}, .size = size, .pivot = {size.x / 2, size.y / 2}};
}

void wf_canvas_piece(wf_canvas *canvas, wf_paint paint, const wf_picture *picture, wf_box piece,
                     wf_affine placement) {
    wf_box part = picture->part;
    wf_xy kept = wf_box_size(part), trim = picture->trim;
    if (picture->rotated) kept = (wf_xy){kept.y, kept.x};
    wf_box wanted = wf_box_shifted(piece, (wf_xy){-trim.x, -trim.y}),
           shown = {wf_greater(wanted.left, 0), wf_greater(wanted.top, 0),
                    wf_lesser(wanted.right, kept.x), wf_lesser(wanted.bottom, kept.y)};
    if (wf_box_empty(shown)) return;
    placement.origin =
        wf_affine_apply(placement, (wf_xy){shown.left - wanted.left, shown.top - wanted.top});
    if (picture->rotated) {
        placement = wf_affine_compose(placement,
                                      (wf_affine){{0, -1}, {1, 0}, {0, shown.bottom - shown.top}});
        shown = (wf_box){kept.y - shown.bottom, shown.left, kept.y - shown.top, shown.right};
    }
    paint.image = picture->image;
    wf_canvas_frame(canvas, &paint, wf_box_shifted(shown, (wf_xy){part.left, part.top}), placement);
}

void wf_canvas_piece_over(wf_canvas *canvas, wf_paint paint, const wf_picture *picture,
                          wf_box piece, wf_box area) {
    wf_xy own = wf_box_size(piece), room = wf_box_size(area);
    if (!wf_box_empty(piece) && !wf_box_empty(area))
        wf_canvas_piece(
            canvas, paint, picture, piece,
            (wf_affine){{room.x / own.x, 0}, {0, room.y / own.y}, {area.left, area.top}});
}
