// Drawing sprites.
#include "present/draw/painters.h"

// Copies of a repeating picture along each side of the view, or more along one if the other has
// fewer. Past it they are too small to see.
#define MOST_REPEATS 512.0

// Along one axis: a stretch of the frame, and where it is drawn.
typedef struct strip {
    double from, length, at, room;
} strip;

// Along one axis, a sprite is copies of the middle of its frame between two borders.
typedef struct axis {
    strip middle; // The first copy.
    double rim;   // Of each border, as far as there is room for it.
    double frame_start, frame_end, size;
    bool endless;
    double first, count; // The copies in view.
} axis;

static axis axis_of(double start, double end, double size, bool repeats, double border) {
    border = fmin(border, floor((end - start - 1) / 2));
    axis a = {.frame_start = start, .frame_end = end, .endless = repeats && size == 0};
    a.size = size > 0 ? size : end - start;
    a.rim = a.endless ? 0 : fmin(border, a.size / 2);
    double length = end - start - 2 * border;
    a.middle = (strip){start + border, length, a.rim, repeats ? length : a.size - 2 * a.rim};
    return a;
}

static void find_copies(axis *a, double low, double high) {
    if (!a->endless) low = fmax(low, a->rim), high = fmin(high, a->size - a->rim);
    if (!(low < high)) return;
    a->first = floor((low - a->rim) / a->middle.room);
    a->count = ceil((high - a->rim) / a->middle.room) - a->first;
}

static void limit_copies(axis *a, const axis *other) {
    double most = floor(MOST_REPEATS * MOST_REPEATS / fmin(other->count + 2, MOST_REPEATS));
    if (a->count <= most) return;
    a->first += floor((a->count - most) / 2);
    a->count = most;
}

// The borders are strips -1 and `count`. The last copy is cut short where the border begins.
static strip strip_of(const axis *a, int index) {
    if (index < 0) return (strip){a->frame_start, a->rim, 0, a->rim};
    if (index >= a->count) return (strip){a->frame_end - a->rim, a->rim, a->size - a->rim, a->rim};
    strip copy = a->middle;
    copy.at += (a->first + index) * copy.room;
    if (!a->endless) copy.room = fmin(copy.room, a->size - a->rim - copy.at);
    copy.length *= copy.room / a->middle.room;
    return copy;
}

static void draw_in_strips(wf_canvas *canvas, const wf_sprite *sprite, wf_paint paint,
                           const wf_sprite_frame *shows) {
    wf_box frame = shows->piece;
    if (wf_box_empty(frame)) return;
    wf_affine from_canvas;
    if (!wf_affine_invert(canvas->transform, &from_canvas)) return;
    wf_box shown = wf_affine_bounds(from_canvas, canvas->clip);
    axis across = axis_of(frame.left, frame.right, sprite->width, sprite->repeat_x, sprite->border),
         down = axis_of(frame.top, frame.bottom, sprite->height, sprite->repeat_y, sprite->border);
    find_copies(&across, shown.left, shown.right);
    find_copies(&down, shown.top, shown.bottom);
    limit_copies(&across, &down);
    limit_copies(&down, &across);
    for (int row = -1; row <= (int)down.count; row++) {
        strip y = strip_of(&down, row);
        for (int column = -1; y.room > 0 && column <= (int)across.count; column++) {
            strip x = strip_of(&across, column);
            if (x.room > 0)
                wf_canvas_piece(
                    canvas, paint, &shows->picture,
                    (wf_box){x.from, y.from, x.from + x.length, y.from + y.length},
                    (wf_affine){{x.room / x.length, 0}, {0, y.room / y.length}, {x.at, y.at}});
        }
    }
}

static void draw(const wf_view *view, const wf_draw_item *item) {
    const wf_sprite *sprite = item->figure->data;
    wf_canvas *canvas = view->drawing->canvas;
    wf_paint paint = {NULL, wf_rgba_of(sprite->tint), (wf_blend)sprite->look.blend, sprite->smooth};
    wf_sprite_frame frame;
    wf_error error;
    if (!wf_sprite_frame_of(view->drawing->assets, item->figure, &frame, &error)) {
        wf_draw_item_complain(view, item, &error);
        return;
    }
    wf_affine placement = wf_sprite_placement(sprite, &frame);
    if (sprite->repeat_x || sprite->repeat_y || sprite->width > 0 || sprite->height > 0) {
        canvas->transform = wf_affine_compose(canvas->transform, placement);
        draw_in_strips(canvas, sprite, paint, &frame);
    } else if (item->figure->picture && !*sprite->sheet) {
        paint.image = frame.picture.image;
        wf_canvas_frame(canvas, &paint, frame.piece, placement);
    } else {
        wf_canvas_piece(canvas, paint, &frame.picture, frame.piece, placement);
    }
}

const wf_painter wf_sprite_painter = {.component = &wf_sprite_component, .draw = draw};
