// Boxes with smooth corners. The corners are the quarters of discs, kept as glyphs are.
#include "media/font_face.h"
#include "media/text.h"

enum { LARGEST_RADIUS = 128 };

// `pixels` is the radius, and `glyph` the thickness of a ring, or 0.
static wf_glyph_coverage rasterise(wf_font *font, wf_raster_request request) {
    (void)font;
    int side = 2 * request.pixels;
    wf_glyph_coverage c = {0, 0, side, side, wf_allocate((size_t)side * (size_t)side)};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            double depth =
                request.pixels + 0.5 - hypot(x + 0.5 - request.pixels, y + 0.5 - request.pixels);
            if (request.glyph) depth = fmin(depth, request.glyph + 1 - depth);
            c.values[y * side + x] = (uint8_t)lround(255 * fmax(0, fmin(depth, 1)));
        }
    return c;
}

static wf_glyph disc(wf_fonts *fonts, double radius, double thickness) {
    double shrink = fmin(1, LARGEST_RADIUS / radius);
    return wf_atlas_glyph(&fonts->discs, rasterise, NULL,
                          (wf_raster_request){(uint32_t)ceil(thickness * shrink - 0.01),
                                              (int)lround(radius * shrink), 0});
}

static double snapped(double at, double origin, double zoom) {
    return (floor(origin + at * zoom + 0.5) - origin) / zoom;
}

static void fill_sides(wf_canvas *canvas, const wf_paint *paint, wf_box b, double radius,
                       double edge) {
    double deep = edge > 0 ? edge : radius;
    wf_box in = {b.left + radius, b.top + radius, b.right - radius, b.bottom - radius};
    wf_box sides[] = {{in.left, b.top, in.right, b.top + deep},
                      {in.left, b.bottom - deep, in.right, b.bottom},
                      {b.left, in.top, b.left + deep, in.bottom},
                      {b.right - deep, in.top, b.right, in.bottom},
                      in};
    for (int i = 0; i < WF_COUNT(sides) - (edge > 0); i++)
        if (!wf_box_empty(sides[i])) wf_canvas_box(canvas, paint, sides[i]);
}

void wf_canvas_plate(wf_canvas *canvas, wf_fonts *fonts, const wf_plate *plate) {
    wf_affine map = canvas->transform;
    wf_box b = plate->box;
    double zoom = canvas->density * hypot(map.across.x, map.across.y);
    if (!plate->color.a || wf_box_empty(b) || !(zoom > 1e-6 && zoom < 1e6)) return;
    bool upright = wf_is_upright(map);
    wf_xy origin = {map.origin.x * canvas->density, map.origin.y * canvas->density};
    if (upright)
        b = (wf_box){snapped(b.left, origin.x, zoom), snapped(b.top, origin.y, zoom),
                     snapped(b.right, origin.x, zoom), snapped(b.bottom, origin.y, zoom)};
    double radius = fmin(round(plate->radius * zoom),
                         floor(fmin(b.right - b.left, b.bottom - b.top) * zoom / 2 + 1e-6)),
           edge = plate->edge > 0 ? fmax(1, round(plate->edge * zoom)) : 0;
    fill_sides(canvas, &(wf_paint){.color = plate->color}, b, radius / zoom, edge / zoom);
    if (radius < 1) return;
    wf_glyph whole = disc(fonts, radius, fmin(edge, radius));
    double half = (whole.part.right - whole.part.left) / 2, scale = radius / zoom / half;
    for (int i = 0; i < 4; i++) {
        double left = whole.part.left + (i & 1 ? half : 0),
               top = whole.part.top + (i & 2 ? half : 0);
        wf_xy at = {i & 1 ? b.right - radius / zoom : b.left,
                    i & 2 ? b.bottom - radius / zoom : b.top};
        wf_canvas_picture(canvas, &(wf_paint){whole.image, plate->color, .smooth = !upright},
                          (wf_box){left, top, left + half, top + half},
                          (wf_affine){{scale, 0}, {0, scale}, at});
    }
}
