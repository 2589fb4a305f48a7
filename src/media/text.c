#include "media/text.h"

#include "base/utf8.h"
#include "media/font_face.h"

// As parts of the size.
#define SPACE_WIDTH 0.3
#define STAND_IN_WIDTH 0.6
#define STAND_IN_HEIGHT 0.7
#define UNDERLINE_DROP 0.1
#define STRIKEOUT_RISE 0.3
enum { SPACES_IN_TAB = 4, NO_BREAK_SPACE = 0xA0, LARGEST_PHASED = 40 };

// Walks along a line, in pixels.
typedef struct cursor {
    const wf_font *font;
    double scale;
    const char *next;
    uint32_t code; // The character just passed,
    bool missing;
    double left, right; // and where its room begins and ends.
} cursor;

typedef struct line {
    const char *start, *end;
    const char *next; // NULL after the last line.
    double width;
} line;

double wf_text_size(const wf_text_style *style) {
    return style->size > 0 ? style->size : style->font->size;
}

static cursor cursor_at(const wf_text_style *style, const char *text) {
    return (cursor){
        .font = style->font, .scale = wf_text_size(style) / style->font->units, .next = text};
}

// Control characters, the soft hyphen, joiners, variation selectors and the byte order mark.
static bool is_invisible(uint32_t code) {
    return (code < ' ' && code != '\t') || code == 0xAD || (code >= 0x200B && code <= 0x200F) ||
           (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF;
}

static void step(cursor *c) {
    const wf_font *font = c->font;
    uint32_t before = c->missing ? 0 : c->code, code = wf_utf8_next(&c->next);
    double advance = 0;
    c->code = is_invisible(code) ? 0 : code == '\t' || code == NO_BREAK_SPACE ? ' ' : code;
    c->missing = c->code && !font->kind->advance(font, c->code, &advance);
    if (c->missing) advance = font->units * (c->code == ' ' ? SPACE_WIDTH : STAND_IN_WIDTH);
    c->left = c->right;
    if (before && c->code && !c->missing)
        c->left += font->kind->kerning(font, before, c->code) * c->scale;
    c->right = c->left + advance * c->scale * (code == '\t' ? SPACES_IN_TAB : 1);
}

// Breaks after spaces or a hyphen, and inside a word only if it is wider than the whole line.
static line line_at(const wf_text_style *style, const char *start) {
    line broken = {0};
    cursor c = cursor_at(style, start);
    while (*c.next && *c.next != '\n') {
        line so_far = {start, c.next, c.next, c.right};
        bool after_word = c.code != ' ' && c.next > start;
        step(&c);
        if (*so_far.end == ' ') {
            if (after_word) broken = so_far;
            if (broken.start) broken.next = c.next;
        } else if (style->wrap > 0 && c.right > style->wrap + 1e-6 && so_far.end > start) {
            return broken.start ? broken : so_far;
        } else if (c.code == '-' && after_word) {
            broken = (line){start, c.next, c.next, c.right};
        }
    }
    return (line){start, c.next, *c.next ? c.next + 1 : NULL, c.right};
}

static double line_height(const wf_text_style *style) {
    return style->font->line_height * wf_text_size(style) / style->font->units;
}

wf_xy wf_measure_text(const wf_text_style *style, const char *text) {
    wf_xy size = {0, 0};
    while (text) {
        line l = line_at(style, text);
        size = (wf_xy){fmax(size.x, l.width), size.y + line_height(style)};
        text = l.next;
    }
    return size;
}

double wf_text_offset(const wf_text_style *style, const char *text, size_t index) {
    cursor c = cursor_at(style, text);
    while (*c.next && c.next < text + index) step(&c);
    return c.right;
}

size_t wf_text_index(const wf_text_style *style, const char *text, double offset) {
    cursor c = cursor_at(style, text);
    while (*c.next) {
        const char *before = c.next;
        step(&c);
        if (offset < (c.left + c.right) / 2) return (size_t)(before - text);
    }
    return (size_t)(c.next - text);
}

// How one call's glyphs reach the canvas.
typedef struct press {
    wf_canvas *canvas;
    const wf_text_style *style;
    double zoom; // Real pixels to one of the text's.
    int pixels;  // The size at which outlines are rasterised.
    // A glyph's pixels cover whole real ones, so it is put exactly on them.
    bool aligned;
    double glyph_scale;
    wf_box visible;
    const char *end; // Of the characters that are revealed.
} press;

// Few enough sizes that text which grows does not flood the atlas.
static int raster_size(double pixels) {
    double grain = pixels > 128 ? 4 : pixels > 64 ? 2 : 1;
    return (int)fmax(1, fmin(round(pixels / grain) * grain, WF_LARGEST_RASTER));
}

static bool begin_press(press *p, wf_canvas *canvas, const wf_text_style *style) {
    wf_affine map = canvas->transform, inverse;
    if (!wf_affine_invert(map, &inverse)) return false;
    double size = wf_text_size(style),
           zoom = canvas->density *
                  fmax(hypot(map.across.x, map.across.y), hypot(map.down.x, map.down.y));
    bool upright = wf_is_upright(map);
    *p = (press){canvas, style, zoom, raster_size(size * zoom),
                 .visible = wf_affine_bounds(inverse, canvas->clip)};
    if (style->font->kind->picture) {
        p->glyph_scale = size / style->font->units;
        p->aligned = upright && fabs(remainder(p->glyph_scale * zoom, 1)) < 1e-6;
    } else {
        p->aligned = upright && size * zoom <= WF_LARGEST_RASTER;
        p->glyph_scale = p->aligned ? 1 / zoom : size / p->pixels;
    }
    p->visible = wf_box_grown(p->visible, 2 * size);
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

static void draw_glyph(const press *p, uint32_t code, wf_xy pen) {
    wf_font *font = p->style->font;
    bool phased = font->kind->rasterise && p->pixels <= LARGEST_PHASED;
    int phase = p->aligned ? align_pen(p, &pen, phased ? WF_PHASES : 1) : 0;
    wf_glyph glyph = font->kind->picture
                         ? font->kind->picture(font, code)
                         : wf_atlas_glyph(font, (wf_raster_request){code, p->pixels, phase});
    if (!glyph.image) return;
    double scale = p->glyph_scale, lean = -p->style->slant * scale;
    wf_paint paint = {glyph.image, p->style->color,
                      .smooth = (!p->aligned || lean != 0) && !font->blocky};
    wf_canvas_picture(p->canvas, &paint, glyph.part,
                      (wf_affine){{scale, 0},
                                  {lean, scale},
                                  {pen.x + glyph.offset.x * scale + glyph.offset.y * lean,
                                   pen.y + glyph.offset.y * scale}});
}

static double thin_stroke(const press *p) {
    return fmax(1, round(wf_text_size(p->style) * p->zoom / 16)) / p->zoom;
}

static void draw_rule(const press *p, const line *l, wf_xy pen, double drop) {
    double top = pen.y + drop * wf_text_size(p->style);
    wf_canvas_box(p->canvas, &(wf_paint){.color = p->style->color},
                  (wf_box){pen.x, top, pen.x + l->width, top + thin_stroke(p)});
}

// A hollow box.
static void draw_stand_in(const press *p, wf_xy pen) {
    double size = wf_text_size(p->style), edge = thin_stroke(p);
    wf_box b = {pen.x + size / 12, pen.y - size * STAND_IN_HEIGHT,
                pen.x + size * STAND_IN_WIDTH - size / 12, pen.y};
    wf_box sides[] = {{b.left, b.top, b.right, b.top + edge},
                      {b.left, b.bottom - edge, b.right, b.bottom},
                      {b.left, b.top + edge, b.left + edge, b.bottom - edge},
                      {b.right - edge, b.top + edge, b.right, b.bottom - edge}};
    for (int i = 0; i < WF_COUNT(sides); i++)
        wf_canvas_box(p->canvas, &(wf_paint){.color = p->style->color}, sides[i]);
}

static void draw_line(const press *p, const line *l, wf_xy pen) {
    for (cursor c = cursor_at(p->style, l->start);
         c.next < l->end && c.next < p->end && pen.x + c.right < p->visible.right;) {
        step(&c);
        if (c.code <= ' ' || pen.x + c.right < p->visible.left) continue;
        if (c.missing)
            draw_stand_in(p, (wf_xy){pen.x + c.left, pen.y});
        else
            draw_glyph(p, c.code, (wf_xy){pen.x + c.left, pen.y});
    }
    if (p->style->underline) draw_rule(p, l, pen, UNDERLINE_DROP);
    if (p->style->strikeout) draw_rule(p, l, pen, -STRIKEOUT_RISE);
}

static const char *revealed_end(const char *text, double hidden) {
    size_t count = 0;
    for (const char *at = text; *at; count++) wf_utf8_next(&at);
    for (count = (size_t)((double)count * (1 - hidden) + 1e-6); count; count--) wf_utf8_next(&text);
    return text;
}

void wf_canvas_text(wf_canvas *canvas, const wf_text_style *style, wf_xy at, const char *text) {
    press p;
    if (!begin_press(&p, canvas, style)) return;
    p.end = revealed_end(text, style->hidden);
    double baseline = at.y + style->font->ascent * wf_text_size(style) / style->font->units;
    while (text && baseline < p.visible.bottom) {
        line l = line_at(style, text);
        if (baseline > p.visible.top)
            draw_line(&p, &l, (wf_xy){at.x - l.width * (int)style->align / 2, baseline});
        baseline += line_height(style);
        text = l.next;
    }
}
