// Measuring and drawing a text, once it is laid out.
#include <string.h>

#include "media/text_passage.h"

// As parts of the size.
#define STAND_IN_HEIGHT 0.7
#define UNDERLINE_DROP 0.1
#define STRIKEOUT_RISE 0.3
enum { LARGEST_PHASED = 40 };

double wf_text_size(const wf_text_style *style) {
    return style->size > 0 ? style->size : style->font->size;
}

// From a passage's units.
static double in_pixels(const wf_text_style *style, double length) {
    return length * wf_text_size(style) / style->font->units;
}

wf_text_measure wf_text_measure_of(const wf_text_style *style, const char *text) {
    const wf_passage *passage = wf_passage_of(style, text);
    return (wf_text_measure){{in_pixels(style, passage->width),
                              in_pixels(style, passage->line_height) * passage->lines.count},
                             passage->lines.count,
                             passage->lines.items[0].from_right,
                             passage->fault};
}

wf_xy wf_measure_text(const wf_text_style *style, const char *text) {
    return wf_text_measure_of(style, text).size;
}

double wf_align_share(wf_align align, bool from_right) {
    return align <= WF_ALIGN_RIGHT ? (int)align / 2.0 : (align == WF_ALIGN_END) != from_right;
}

// Where two directions meet, a place in the text is at two on the line. The caret keeps to the
// character before it, which has just been typed.
double wf_text_offset(const wf_text_style *style, const char *text, size_t index) {
    const wf_passage *passage = wf_passage_of(style, text);
    double offset = passage->clusters.count ? passage->clusters.items[0].start : 0;
    WF_EACH (cluster, &passage->clusters)
        if (cluster->byte < index) offset = cluster->end;
    return in_pixels(style, offset);
}

size_t wf_text_index(const wf_text_style *style, const char *text, double offset) {
    const wf_passage *passage = wf_passage_of(style, text);
    const wf_cluster *clusters = passage->clusters.items;
    if (!passage->clusters.count) return 0;
    size_t index = 0;
    double nearest = fabs(in_pixels(style, clusters[0].start) - offset);
    for (int i = 0; i < passage->clusters.count; i++) {
        double distance = fabs(in_pixels(style, clusters[i].end) - offset);
        if (distance > nearest) continue;
        nearest = distance;
        index = i + 1 < passage->clusters.count ? clusters[i + 1].byte : strlen(text);
    }
    return index;
}

// How one call's glyphs reach the canvas.
typedef struct press {
    wf_canvas *canvas;
    const wf_text_style *style;
    const char *text;
    const wf_passage *passage;
    double size;
    double unit; // Pixels to one of the passage's.
    double zoom; // Real pixels to one of the text's.
    int pixels;  // The size at which outlines are rasterised.
    bool upright;
    wf_box visible;
    int revealed; // So many clusters.
} press;

// Few enough sizes that text which grows does not flood the atlas.
static int raster_size(double pixels) {
    double grain = pixels > 128 ? 4 : pixels > 64 ? 2 : 1;
    return (int)fmax(1, fmin(round(pixels / grain) * grain, WF_LARGEST_RASTER));
}

static bool begin_press(press *p, wf_canvas *canvas, const wf_text_style *style, const char *text) {
    wf_affine map = canvas->transform, inverse;
    if (!wf_affine_invert(map, &inverse)) return false;
    double size = wf_text_size(style),
           zoom = canvas->density *
                  fmax(hypot(map.across.x, map.across.y), hypot(map.down.x, map.down.y));
    const wf_passage *passage = wf_passage_of(style, text);
    *p = (press){canvas,
                 style,
                 text,
                 passage,
                 size,
                 in_pixels(style, 1),
                 zoom,
                 raster_size(size * zoom),
                 wf_is_upright(map),
                 wf_box_grown(wf_affine_bounds(inverse, canvas->clip), 4 * size),
                 (int)(passage->clusters.count * (1 - style->hidden) + 1e-6)};
    return true;
}

// Moves the pen onto a real pixel, and gives what is left over, in phases.
static int align_pen(const press *p, wf_xy *pen, int phases) {
    wf_xy at = wf_affine_apply(p->canvas->transform, *pen);
    double x = at.x * p->canvas->density, y = at.y * p->canvas->density,
           fine = floor(x * phases + 0.5) / phases;
    pen->x += (floor(fine) - x) / p->zoom;
    pen->y += (floor(y + 0.5) - y) / p->zoom;
    return (int)((fine - floor(fine)) * phases);
}

static void draw_glyph(const press *p, const wf_placed_glyph *placed, wf_rgba color, wf_xy pen) {
    wf_font *font = placed->font;
    uint32_t id =
        wf_glyph_shown(placed, p->text + p->passage->clusters.items[placed->cluster].byte);
    bool has_pictures = font->kind->picture;
    double scale = p->size / (has_pictures ? font->units : p->pixels);
    // A glyph whose pixels cover whole real ones is put exactly on them.
    bool aligned = p->upright && (has_pictures ? fabs(remainder(scale * p->zoom, 1)) < 1e-6
                                               : p->size * p->zoom <= WF_LARGEST_RASTER);
    if (aligned && !has_pictures) scale = 1 / p->zoom;
    bool phased = !has_pictures && p->pixels <= LARGEST_PHASED;
    int phase = aligned ? align_pen(p, &pen, phased ? WF_PHASES : 1) : 0;
    wf_glyph glyph = has_pictures ? font->kind->picture(font, id)
                                  : wf_atlas_glyph(&font->atlas, font->kind->rasterise, font,
                                                   (wf_raster_request){id, p->pixels, phase});
    if (!glyph.image) return;
    double lean = -p->style->slant * scale;
    wf_paint paint = {glyph.image, color, .smooth = (!aligned || lean != 0) && !font->blocky};
    wf_canvas_picture(p->canvas, &paint, glyph.part,
                      (wf_affine){{scale, 0},
                                  {lean, scale},
                                  {pen.x + glyph.offset.x * scale + glyph.offset.y * lean,
                                   pen.y + glyph.offset.y * scale}});
}

// One that is enlarged is taken for pixel art.
static void draw_icon(const press *p, const wf_picture *icon, wf_rgba color, wf_xy corner) {
    double scale = p->passage->icon_height * p->unit / icon->size.y;
    if (p->upright) align_pen(p, &corner, 1);
    wf_canvas_piece(p->canvas, (wf_paint){.color = color, .smooth = scale * p->zoom < 1}, icon,
                    wf_picture_box(icon), (wf_affine){{scale, 0}, {0, scale}, corner});
}

static double thin_stroke(const press *p) {
    return fmax(1, round(p->size * p->zoom / 16)) / p->zoom;
}

static void draw_rule(const press *p, const wf_text_line *line, wf_xy pen, double drop) {
    double top = pen.y + drop * p->size;
    wf_canvas_box(p->canvas, &(wf_paint){.color = p->style->color},
                  (wf_box){pen.x, top, pen.x + line->width * p->unit, top + thin_stroke(p)});
}

// A hollow box.
static void draw_stand_in(const press *p, wf_rgba color, wf_xy pen) {
    double size = p->size, edge = thin_stroke(p);
    wf_box b = {pen.x + size / 12, pen.y - size * STAND_IN_HEIGHT,
                pen.x + size * WF_STAND_IN_WIDTH - size / 12, pen.y};
    wf_box sides[] = {{b.left, b.top, b.right, b.top + edge},
                      {b.left, b.bottom - edge, b.right, b.bottom},
                      {b.left, b.top + edge, b.left + edge, b.bottom - edge},
                      {b.right - edge, b.top + edge, b.right, b.bottom - edge}};
    for (int i = 0; i < WF_COUNT(sides); i++)
        wf_canvas_box(p->canvas, &(wf_paint){.color = color}, sides[i]);
}

// All of a text fades together.
static wf_rgba color_of(const press *p, const wf_cluster *cluster) {
    if (p->style->silhouette || (!cluster->colored && !cluster->icon)) return p->style->color;
    wf_rgba color = cluster->colored ? cluster->color : WF_WHITE;
    color.a = (uint8_t)(color.a * p->style->color.a / 255);
    return color;
}

static void draw_line(const press *p, const wf_text_line *line, wf_xy pen) {
    for (int i = line->first_glyph; i < line->end_glyph; i++) {
        const wf_placed_glyph *glyph = &p->passage->glyphs.items[i];
        const wf_cluster *cluster = &p->passage->clusters.items[glyph->cluster];
        wf_xy at = {pen.x + glyph->at.x * p->unit, pen.y + glyph->at.y * p->unit};
        if (at.x > p->visible.right) break;
        if (glyph->cluster >= p->revealed) continue;
        if (cluster->icon && !glyph->font)
            draw_icon(p, cluster->icon, color_of(p, cluster), at);
        else if (at.x < p->visible.left)
            continue;
        else if (glyph->font)
            draw_glyph(p, glyph, color_of(p, cluster), at);
        else
            draw_stand_in(p, color_of(p, cluster), at);
    }
    if (p->style->underline) draw_rule(p, line, pen, UNDERLINE_DROP);
    if (p->style->strikeout) draw_rule(p, line, pen, -STRIKEOUT_RISE);
}

void wf_canvas_text(wf_canvas *canvas, const wf_text_style *style, wf_xy at, const char *text) {
    press p;
    if (!begin_press(&p, canvas, style, text)) return;
    double baseline = at.y + in_pixels(style, p.passage->ascent);
    WF_EACH (line, &p.passage->lines) {
        if (baseline > p.visible.bottom) break;
        double spare = style->room - in_pixels(style, line->width);
        if (baseline > p.visible.top)
            draw_line(
                &p, line,
                (wf_xy){at.x + spare * wf_align_share(style->align, line->from_right), baseline});
        baseline += in_pixels(style, p.passage->line_height);
    }
}
