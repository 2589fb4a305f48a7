// Drawing sprites.
#include "engine/draw/painters.h"

// Copies of a repeating picture along each side of the view, or more along one if the other has
// fewer. Past it they are too small to see.
#define MOST_REPEATS 512.0

static int frames_along(int length, int frame, const wf_sprite *sprite) {
    int count = (length - 2 * sprite->margin + sprite->spacing) / (frame + sprite->spacing);
    return count > 1 ? count : 1;
}

// Frames count along each row, and start again past the last.
static wf_box frame_of(const wf_sprite *sprite, const wf_image *image) {
    int width = sprite->frame_width, height = sprite->frame_height;
    if (!width && !height) return (wf_box){0, 0, image->width, image->height};
    if (!width) width = image->width - 2 * sprite->margin;
    if (!height) height = image->height - 2 * sprite->margin;
    if (width <= 0 || height <= 0) return (wf_box){0};
    int columns = frames_along(image->width, width, sprite),
        row = sprite->frame / columns % frames_along(image->height, height, sprite);
    double left = sprite->margin + sprite->frame % columns * (width + sprite->spacing),
           top = sprite->margin + row * (height + sprite->spacing);
    return (wf_box){left, top, fmin(left + width, image->width), fmin(top + height, image->height)};
}

static wf_xy size_of(const wf_sprite *sprite, wf_box frame) {
    return (wf_xy){sprite->width > 0 ? sprite->width : frame.right - frame.left,
                   sprite->height > 0 ? sprite->height : frame.bottom - frame.top};
}

// From its top left to the entity. A flip mirrors the offset too, so the entity stays put in the
// picture.
static wf_affine placement_of(const wf_sprite *sprite, wf_xy size) {
    double x = sprite->flip_x ? -1 : 1, y = sprite->flip_y ? -1 : 1;
    return (wf_affine){
        {x, 0}, {0, y}, {x * (sprite->offset_x - size.x / 2), y * (sprite->offset_y - size.y / 2)}};
}

static bool measure(wf_assets *assets, wf_world *world, wf_figure *figure, wf_extent *extent) {
    (void)world;
    const wf_sprite *sprite = figure->data;
    if (!wf_measure_look(&sprite->look, extent) || !*sprite->image) return false;
    wf_error error;
    wf_image *image = wf_images_get(&assets->images, sprite->image, &error);
    figure->picture = image;
    // One that failed is drawn wherever it is, to be reported.
    extent->everywhere = !image || (sprite->repeat_x && sprite->width == 0) ||
                         (sprite->repeat_y && sprite->height == 0);
    if (!image) return true;
    wf_box frame = frame_of(sprite, image);
    wf_xy size = size_of(sprite, frame);
    extent->bounds = wf_affine_bounds(placement_of(sprite, size), (wf_box){0, 0, size.x, size.y});
    return !wf_box_empty(frame);
}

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

static void draw_in_strips(wf_canvas *canvas, const wf_sprite *sprite, const wf_paint *paint,
                           wf_box frame) {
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
                wf_canvas_frame(
                    canvas, paint, (wf_box){x.from, y.from, x.from + x.length, y.from + y.length},
                    (wf_affine){{x.room / x.length, 0}, {0, y.room / y.length}, {x.at, y.at}});
        }
    }
}

static void draw(const wf_view *view, const wf_draw_item *item) {
    const wf_sprite *sprite = item->figure->data;
    wf_canvas *canvas = view->drawing->canvas;
    wf_paint paint = {item->figure->picture, wf_rgba_of(sprite->tint), (wf_blend)sprite->look.blend,
                      sprite->smooth};
    if (!paint.image) {
        wf_draw_item_lacks_image(view, item, sprite->image);
        return;
    }
    wf_box frame = frame_of(sprite, paint.image);
    wf_affine placement = placement_of(sprite, size_of(sprite, frame));
    canvas->transform = wf_affine_compose(canvas->transform, placement);
    if (sprite->repeat_x || sprite->repeat_y || sprite->width > 0 || sprite->height > 0)
        draw_in_strips(canvas, sprite, &paint, frame);
    else
        wf_canvas_frame(canvas, &paint, frame, wf_affine_shift(0, 0));
}

const wf_painter wf_sprite_painter = {
    .component = &wf_sprite_component, .measure = measure, .draw = draw};
