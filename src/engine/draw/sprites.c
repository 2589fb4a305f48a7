// Drawing sprites.
#include "engine/draw/painters.h"

// Copies of a repeating picture along one side of the view. Past it they are too small to see.
enum { MOST_REPEATS = 512 };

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

// From a frame's top left to the entity. A flip mirrors the offset too, so the entity stays put
// in the picture.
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
    extent->everywhere = !image || sprite->repeat_x || sprite->repeat_y;
    if (!image) return true;
    wf_box frame = frame_of(sprite, image);
    wf_xy size = wf_box_size(frame);
    extent->bounds = wf_affine_bounds(placement_of(sprite, size), (wf_box){0, 0, size.x, size.y});
    return !wf_box_empty(frame);
}

typedef struct span {
    double first;
    int count;
} span;

static span copies_over(double low, double high, double size, bool repeats) {
    if (!repeats) return (span){0, low < size && high > 0};
    double count = ceil(high / size) - floor(low / size);
    if (count <= MOST_REPEATS) return (span){floor(low / size), count > 0 ? (int)count : 0};
    return (span){floor((low + high) / 2 / size - MOST_REPEATS / 2.0), MOST_REPEATS};
}

static void draw_repeated(wf_canvas *canvas, const wf_sprite *sprite, const wf_paint *paint,
                          wf_box frame) {
    wf_affine from_canvas;
    if (!wf_affine_invert(canvas->transform, &from_canvas)) return;
    wf_box shown = wf_affine_bounds(from_canvas, canvas->clip);
    wf_xy size = wf_box_size(frame);
    span across = copies_over(shown.left, shown.right, size.x, sprite->repeat_x),
         down = copies_over(shown.top, shown.bottom, size.y, sprite->repeat_y);
    for (int y = 0; y < down.count; y++)
        for (int x = 0; x < across.count; x++)
            wf_canvas_picture(
                canvas, paint, frame,
                wf_affine_shift((across.first + x) * size.x, (down.first + y) * size.y));
}

static void draw(const wf_view *view, const wf_piece *piece) {
    const wf_sprite *sprite = piece->figure->data;
    wf_canvas *canvas = view->drawing->canvas;
    wf_paint paint = {piece->figure->picture, wf_rgba_of(sprite->tint),
                      (wf_blend)sprite->look.blend, sprite->smooth};
    if (!paint.image) {
        wf_piece_lacks_image(view, piece, sprite->image);
        return;
    }
    wf_box frame = frame_of(sprite, paint.image);
    wf_affine placement = placement_of(sprite, wf_box_size(frame));
    if (sprite->smooth)
        canvas->transform = wf_affine_compose(canvas->transform, placement);
    else
        wf_place_sharply(canvas, placement);
    if (sprite->repeat_x || sprite->repeat_y)
        draw_repeated(canvas, sprite, &paint, frame);
    else
        wf_canvas_picture(canvas, &paint, frame, wf_affine_shift(0, 0));
}

const wf_painter wf_sprite_painter = {
    .component = &wf_sprite_component, .measure = measure, .draw = draw};
