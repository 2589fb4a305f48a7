// The built-in font: follows the paths of font_letters.c, and inks them at any size.
#include "base/utf8.h"
#include "media/font_face.h"
#include "media/font_letters.h"

#include <string.h>

enum { UNITS = 100, LINE_HEIGHT = 125, ASCENT = 98, CURVE_STEPS = 12 };
#define PEN_RADIUS 5.0
#define DOT_RADIUS 6.6
#define ACCENT_WEIGHT 0.85
#define OVAL_PULL 0.57 // A little squarer than an ellipse.

typedef struct stroke {
    wf_xy from, to;
    double radius;
} stroke;

typedef WF_ARRAY(stroke) strokes;

typedef struct glyph {
    uint32_t code;
    const wf_letter *letter;
    const wf_accent *accent; // May be NULL.
    double width;            // Of the letter's path.
} glyph;

typedef struct stroke_font {
    wf_font font;
    WF_ARRAY(glyph) glyphs; // By code.
} stroke_font;

typedef struct pen {
    strokes *out;
    double scale, weight;
    wf_xy shift;
} pen;

static const wf_letter *find_letter(uint32_t code) {
    const wf_letter *letter = wf_letters;
    while (letter[1].code && letter->code != code) letter++;
    return letter;
}

static double read_number(const char **at) {
    char *end = NULL;
    long value = strtol(*at, &end, 10);
    *at = end;
    return (double)value;
}

static wf_xy read_point(const pen *p, const char **at) {
    double x = read_number(at);
    return (wf_xy){p->shift.x + p->scale * x, p->shift.y + p->scale * read_number(at)};
}

static wf_xy between(wf_xy a, wf_xy b, double t) {
    return (wf_xy){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static void curve(const pen *p, wf_xy a, wf_xy b, wf_xy c, wf_xy d) {
    wf_xy last = a;
    for (int i = 1; i <= CURVE_STEPS; i++) {
        double t = (double)i / CURVE_STEPS;
        wf_xy middle = between(b, c, t), next = between(between(between(a, b, t), middle, t),
                                                        between(middle, between(c, d, t), t), t);
        WF_PUSH(p->out, (stroke){last, next, PEN_RADIUS * p->weight});
        last = next;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): a letter that is borrowed borrows no further.
static void trace(const pen *p, const char *path) {
    for (wf_xy at = {0, 0}; *path; path += strspn(path, " ")) {
        char command = *path++;
        if (command == 'G') {
            const wf_letter *other = find_letter((uint8_t)*path++);
            double scale = read_number(&path) / 100;
            trace(&(pen){p->out, p->scale * scale, p->weight * sqrt(fabs(scale)),
                         read_point(p, &path)},
                  other->path);
            continue;
        }
        wf_xy to = read_point(p, &path);
        if (command == 'L') WF_PUSH(p->out, (stroke){at, to, PEN_RADIUS * p->weight});
        if (command == 'D') WF_PUSH(p->out, (stroke){to, to, DOT_RADIUS * p->weight});
        if (command == 'H' || command == 'V') {
            wf_xy corner = command == 'H' ? (wf_xy){to.x, at.y} : (wf_xy){at.x, to.y};
            curve(p, at, between(at, corner, OVAL_PULL), between(to, corner, OVAL_PULL), to);
        }
        if (command == 'C') {
            wf_xy first = to, second = read_point(p, &path);
            to = read_point(p, &path);
            curve(p, at, first, second, to);
        }
        at = to;
    }
}

static int compare_glyphs(const void *a, const void *b) {
    return (int)((const glyph *)a)->code - (int)((const glyph *)b)->code;
}

static const glyph *find_glyph(const wf_font *font, uint32_t code) {
    const stroke_font *self = (const stroke_font *)font;
    return bsearch(&(glyph){.code = code}, self->glyphs.items, (size_t)self->glyphs.count,
                   sizeof(glyph), compare_glyphs);
}

static bool advance_of(const wf_font *font, uint32_t code, double *advance) {
    const glyph *g = find_glyph(font, code);
    *advance = g ? g->letter->before + g->width + g->letter->after : 0;
    return g != NULL;
}

static double kerning_of(const wf_font *font, uint32_t first, uint32_t second) {
    const glyph *a = find_glyph(font, first);
    // An accent on the second letter would run into an overhang of the first.
    if (!a || a->letter->code > '~' || second > '~') return 0;
    for (const wf_kerning_class *k = wf_kerning_classes; k->amount; k++)
        if (strchr(k->firsts, (int)a->letter->code) && strchr(k->seconds, (int)second))
            return k->amount;
    return 0;
}

// Into pixels, y down. The baseline and the tops of letters fall on whole pixels, to stay sharp.
static wf_xy fitted(wf_xy at, double scale, double shift) {
    double radius = PEN_RADIUS * scale,
           lower = round((WF_X_HEIGHT + 2 * PEN_RADIUS) * scale + 0.1) - radius,
           upper = round((WF_CAP_HEIGHT + 2 * PEN_RADIUS) * scale + 0.1) - radius;
    double y = at.y <= 0             ? radius + at.y * scale
               : at.y <= WF_X_HEIGHT ? radius + (lower - radius) * at.y / WF_X_HEIGHT
               : at.y <= WF_CAP_HEIGHT
                   ? lower + (upper - lower) * (at.y - WF_X_HEIGHT) / (WF_CAP_HEIGHT - WF_X_HEIGHT)
                   : upper + (at.y - WF_CAP_HEIGHT) * scale;
    return (wf_xy){at.x * scale + shift, -y};
}

static wf_box reach_of(const stroke *s) {
    double reach = s->radius + 0.5;
    return (wf_box){floor(fmin(s->from.x, s->to.x) - reach),
                    floor(fmin(s->from.y, s->to.y) - reach), ceil(fmax(s->from.x, s->to.x) + reach),
                    ceil(fmax(s->from.y, s->to.y) + reach)};
}

static double distance_to(const stroke *s, wf_xy p) {
    wf_xy along = {s->to.x - s->from.x, s->to.y - s->from.y};
    double square = along.x * along.x + along.y * along.y,
           t = square > 0 ? ((p.x - s->from.x) * along.x + (p.y - s->from.y) * along.y) / square
                          : 0;
    wf_xy nearest = between(s->from, s->to, fmax(0, fmin(t, 1)));
    return hypot(p.x - nearest.x, p.y - nearest.y);
}

static void ink(const wf_glyph_coverage *c, const stroke *s) {
    wf_box reach = reach_of(s);
    for (int y = (int)reach.top; y < (int)reach.bottom; y++)
        for (int x = (int)reach.left; x < (int)reach.right; x++) {
            double covered = s->radius + 0.5 - distance_to(s, (wf_xy){x + 0.5, y + 0.5});
            uint8_t *value = &c->values[(y - c->top) * c->width + x - c->left];
            *value = (uint8_t)fmax(*value, round(255 * fmin(covered, fmin(2 * s->radius, 1))));
        }
}

static wf_glyph_coverage rasterise(const wf_font *font, wf_raster_request request) {
    const glyph *g = find_glyph(font, request.code);
    strokes all = {0};
    if (g) trace(&(pen){&all, 1, 1, {g->letter->before, 0}}, g->letter->path);
    if (g && g->accent) {
        wf_xy middle = {g->letter->before + g->width / 2,
                        g->letter->code <= 'Z' ? g->accent->capital_lift : 0};
        trace(&(pen){&all, 1, ACCENT_WEIGHT, middle}, g->accent->path);
    }
    if (!all.count) return (wf_glyph_coverage){0};
    double scale = (double)request.pixels / UNITS, shift = (double)request.phase / WF_PHASES;
    wf_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    WF_EACH (s, &all) {
        *s =
            (stroke){fitted(s->from, scale, shift), fitted(s->to, scale, shift), s->radius * scale};
        box = wf_box_union(box, reach_of(s));
    }
    wf_glyph_coverage c = {(int)box.left, (int)box.top, (int)(box.right - box.left),
                           (int)(box.bottom - box.top), NULL};
    c.values = wf_allocate((size_t)c.width * (size_t)c.height);
    WF_EACH (s, &all) ink(&c, s);
    WF_FREE(&all);
    return c;
}

static void add_glyph(stroke_font *self, glyph g, strokes *scratch) {
    scratch->count = 0;
    trace(&(pen){scratch, 1, 1, {0, 0}}, g.letter->path);
    WF_EACH (s, scratch) g.width = fmax(g.width, round(fmax(s->from.x, s->to.x)));
    WF_PUSH(&self->glyphs, g);
}

static void release(wf_font *font) { WF_FREE(&((stroke_font *)font)->glyphs); }

wf_font *wf_stroke_font_new(void) {
    static const wf_font_kind kind = {advance_of, kerning_of, NULL, rasterise, release};
    stroke_font *self = wf_allocate(sizeof *self);
    self->font = (wf_font){.kind = &kind,
                           .size = WF_USUAL_FONT_SIZE,
                           .units = UNITS,
                           .line_height = LINE_HEIGHT,
                           .ascent = ASCENT};
    strokes scratch = {0};
    for (const wf_letter *letter = wf_letters; letter->code; letter++)
        add_glyph(self, (glyph){.code = letter->code, .letter = letter}, &scratch);
    for (const wf_accent *accent = wf_accents; accent->path; accent++)
        for (const char *letters = accent->letters, *bases = accent->bases; *letters;)
            add_glyph(self,
                      (glyph){wf_utf8_next(&letters), find_letter(wf_utf8_next(&bases)), accent, 0},
                      &scratch);
    WF_FREE(&scratch);
    if (self->glyphs.items)
        qsort(self->glyphs.items, (size_t)self->glyphs.count, sizeof(glyph), compare_glyphs);
    return &self->font;
}
