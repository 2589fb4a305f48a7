// Diagrams as SVG. Each card paints its own background, so it reads the same on any page.
#include <inttypes.h>
#include <math.h>

#include "base/markup.h"
#include "tools/diagram/diagram.h"

enum { CARD_PADDING = 20, CARD_GAP = 16, CARD_TITLE = 36, NOTE_HEIGHT = 17, NARROWEST_CARD = 280 };
enum { RADIUS = 6 };

static const wf_palette *const palette = &wf_diagram_palette;

// To a tenth of a pixel, and never as -0.
static double tidy(double number) { return round(number * 10) / 10 + 0.0; }

static void add_point(wf_text *svg, const char *command, wf_xy point) {
    wf_text_format(svg, "%s%.12g,%.12g", command, tidy(point.x), tidy(point.y));
}

static void add_rectangle(wf_text *svg, wf_rectangle frame, int radius, uint32_t fill,
                          uint32_t stroke) {
    wf_text_format(svg,
                   "<rect x=\"%.12g\" y=\"%.12g\" width=\"%.12g\" height=\"%.12g\" rx=\"%d\" "
                   "fill=\"#%06x\" stroke=\"#%06x\"/>",
                   tidy(frame.x), tidy(frame.y), tidy(frame.width), tidy(frame.height), radius,
                   fill, stroke);
}

static void begin_text(wf_text *svg, double x, double y, int size, uint32_t color,
                       const char *attributes) {
    wf_text_format(svg, "<text x=\"%.12g\" y=\"%.12g\" font-size=\"%d\" fill=\"#%06x\"%s>", tidy(x),
                   tidy(y), size, color, attributes);
}

static void end_text(wf_text *svg, const char *text) {
    wf_markup_add(svg, text);
    wf_text_add(svg, "</text>");
}

static void add_span(wf_text *svg, uint32_t color, const char *before, const char *text,
                     const char *after) {
    if (!text) return;
    wf_text_format(svg, "<tspan fill=\"#%06x\" font-weight=\"normal\">%s", color, before);
    wf_markup_add(svg, text);
    wf_text_format(svg, "%s</tspan>", after);
}

static const char *class_of(const wf_origin *origin, bool counted) {
    return !counted ? "" : origin->count ? " reached" : " unreached";
}

static void add_tooltip(wf_text *svg, const wf_origin *origin) {
    wf_text_format(svg, "<title>line %d: ", origin->line);
    if (origin->count)
        wf_text_format(svg, "reached %" PRId64 " time%s</title>", origin->count,
                       origin->count == 1 ? "" : "s");
    else
        wf_text_add(svg, "never reached</title>");
}

static uint32_t color_of(const wf_drawn_fiber *fiber, bool counted) {
    if (!counted) return palette->fibers[fiber->kind];
    return fiber->origin.count ? palette->reached : palette->unreached;
}

static void add_box_frame(wf_text *svg, const wf_node_box *box, bool counted) {
    wf_box_kind kind = !counted ? box->kind : box->origin.count ? WF_BOX_ROOT : WF_BOX_DEAD;
    add_rectangle(svg, box->frame, RADIUS, palette->boxes[kind].header,
                  palette->boxes[kind].border);
    if (!box->details.count) return;
    wf_text_add(svg, "<path d=\"");
    add_point(svg, "M", (wf_xy){box->frame.x + 0.5, box->frame.y + WF_BOX_HEADER});
    double radius = RADIUS - 0.5, drop = box->frame.height - WF_BOX_HEADER - RADIUS;
    wf_text_format(svg, "v%ga%g,%g 0 0 0 %g,%gh%ga%g,%g 0 0 0 %g,%gv%gz\" fill=\"#%06x\"/>", drop,
                   radius, radius, radius, radius, box->frame.width - 2 * RADIUS, radius, radius,
                   radius, -radius, -drop, palette->boxes[kind].body);
}

static void add_box(wf_text *svg, const wf_node_box *box, bool counted) {
    static const char *const classes[] = {"", " root", " dead", " unknown"};
    wf_text_format(svg, "<g class=\"node%s%s\" data-id=\"", classes[box->kind],
                   class_of(&box->origin, counted));
    wf_markup_add(svg, box->id);
    wf_text_add(svg, "\">");
    if (counted) add_tooltip(svg, &box->origin);
    // Weight says it too, for those who cannot tell red from green.
    bool heavy = counted && !box->origin.count;
    if (heavy) wf_text_add(svg, "<g stroke-width=\"4\">");
    add_box_frame(svg, box, counted);
    if (heavy) wf_text_add(svg, "</g>");
    double left = box->frame.x + WF_BOX_PADDING, baseline = box->frame.y + 17.5;
    begin_text(svg, left, baseline, WF_TITLE_FONT, palette->text, " font-weight=\"bold\"");
    add_span(svg, palette->variable, "", box->store, " = ");
    wf_markup_add(svg, box->type);
    add_span(svg, palette->target, " (", box->target, ")");
    end_text(svg, "");
    begin_text(svg, box->frame.x + box->frame.width - WF_BOX_PADDING, baseline, WF_SMALL_FONT,
               palette->faint_text, " text-anchor=\"end\" font-style=\"italic\"");
    end_text(svg, box->short_id);
    baseline = box->frame.y + WF_BOX_HEADER + 1;
    WF_EACH (detail, &box->details) {
        baseline += WF_DETAIL_HEIGHT;
        begin_text(svg, left, baseline, WF_DETAIL_FONT,
                   detail->computed ? palette->variable : palette->setting, "");
        add_span(svg, palette->faint_text, "", detail->name, ": ");
        end_text(svg, detail->value);
    }
    wf_text_add(svg, "</g>\n");
}

// It is see-through, so that one inside another shows.
static void add_section(wf_text *svg, const wf_section *section) {
    wf_rectangle frame = section->frame, header = frame;
    header.height = WF_SECTION_HEADER;
    wf_text_add(svg, "<g class=\"section\"><g fill-opacity=\"0.1\" stroke-opacity=\"0.4\">");
    add_rectangle(svg, frame, 0, palette->faint_text, palette->faint_text);
    add_rectangle(svg, header, 0, palette->faint_text, palette->faint_text);
    wf_text_add(svg, "</g>");
    begin_text(svg, frame.x + WF_BOX_PADDING, frame.y + 18.5, WF_TITLE_FONT, palette->text, "");
    end_text(svg, section->title);
    wf_text_add(svg, "</g>\n");
}

static bool same_point(wf_xy a, wf_xy b) { return a.x == b.x && a.y == b.y; }

// A fiber that starts a node ends in an arrow, and one that enters a side input in a ring.
static void add_tip(wf_text *svg, const wf_drawn_fiber *fiber, uint32_t color) {
    wf_xy tip = fiber->to.at, base = fiber->curve.items[fiber->curve.count - 1];
    wf_xy half = {(tip.x - base.x) / 2, (tip.y - base.y) / 2};
    if (fiber->enters_input) {
        wf_text_format(svg,
                       "<circle cx=\"%.12g\" cy=\"%.12g\" r=\"3.5\" fill=\"none\" "
                       "stroke=\"#%06x\" stroke-width=\"1.6\"/>",
                       tidy(base.x + half.x), tidy(base.y + half.y), color);
        return;
    }
    add_point(svg, "<path d=\"M", tip);
    add_point(svg, "L", (wf_xy){base.x + half.y, base.y - half.x});
    add_point(svg, "L", (wf_xy){base.x - half.y, base.y + half.x});
    wf_text_format(svg, "z\" fill=\"#%06x\"/>", color);
}

static void add_fiber(wf_text *svg, const wf_drawn_fiber *fiber, bool counted) {
    static const char *const classes[] = {"", " true", " false", " output"};
    uint32_t color = color_of(fiber, counted);
    wf_text_format(svg, "<g class=\"fiber%s%s%s\">", classes[fiber->kind],
                   fiber->looping ? " looping" : "", class_of(&fiber->origin, counted));
    if (counted) add_tooltip(svg, &fiber->origin);
    add_point(svg, "<path d=\"M", fiber->curve.items[0]);
    for (int i = 0; i + 3 < fiber->curve.count; i += 3) {
        const wf_xy *piece = &fiber->curve.items[i];
        bool straight = same_point(piece[0], piece[1]) && same_point(piece[2], piece[3]);
        if (!straight) {
            add_point(svg, "C", piece[1]);
            add_point(svg, " ", piece[2]);
        }
        add_point(svg, straight ? "L" : " ", piece[3]);
    }
    wf_text_format(svg, "\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%g\"%s/>", color,
                   counted && !fiber->origin.count ? 3 : 1.6,
                   fiber->looping ? " stroke-dasharray=\"6 4\"" : "");
    add_tip(svg, fiber, color);
    wf_text_add(svg, "</g>\n");
}

static void add_label(wf_text *svg, const wf_drawn_fiber *fiber, bool counted) {
    wf_rectangle frame = fiber->label_frame;
    uint32_t color = color_of(fiber, counted);
    wf_text_add(svg, "<g class=\"label\">");
    add_rectangle(svg, frame, WF_LABEL_HEIGHT / 2, palette->canvas, color);
    begin_text(svg, frame.x + frame.width / 2, frame.y + 13, WF_SMALL_FONT, color,
               " text-anchor=\"middle\" font-weight=\"bold\"");
    end_text(svg, fiber->label);
    wf_text_add(svg, "</g>\n");
}

static double heading_height(const wf_diagram *diagram) {
    return CARD_TITLE + diagram->notes.count * NOTE_HEIGHT;
}

static double card_height(const wf_diagram *diagram) {
    return heading_height(diagram) + ceil(diagram->bounds.height) + 2 * CARD_PADDING;
}

static double card_width(const wf_diagram *diagram) {
    double width = fmax(ceil(diagram->bounds.width), wf_text_width(diagram->title, WF_TITLE_FONT));
    WF_EACH (note, &diagram->notes) width = fmax(width, wf_text_width(*note, WF_DETAIL_FONT));
    return width + 2 * CARD_PADDING;
}

static void add_card(wf_text *svg, const wf_diagram *diagram, double top, double width) {
    wf_text_add(svg, "<g class=\"script\">");
    add_rectangle(svg, (wf_rectangle){0.5, top + 0.5, width - 1, card_height(diagram) - 1}, 10,
                  palette->canvas, palette->border);
    double baseline = top + 23, rule = top + heading_height(diagram);
    begin_text(svg, CARD_PADDING, baseline, WF_TITLE_FONT, palette->text, " font-weight=\"bold\"");
    end_text(svg, diagram->title);
    WF_EACH (note, &diagram->notes) {
        baseline += NOTE_HEIGHT;
        begin_text(svg, CARD_PADDING, baseline, WF_DETAIL_FONT, palette->faint_text, "");
        end_text(svg, *note);
    }
    add_point(svg, "<path d=\"M", (wf_xy){1, rule + 0.5});
    wf_text_format(svg, "h%.12g\" stroke=\"#%06x\"/>\n", width - 2, palette->border);
    const wf_rectangle *bounds = &diagram->bounds;
    add_point(svg, "<g transform=\"translate(",
              (wf_xy){round((width - bounds->width) / 2 - bounds->x) + 0.5,
                      round(rule + CARD_PADDING - bounds->y) + 0.5});
    wf_text_add(svg, ")\">\n");
    WF_EACH (section, &diagram->sections) add_section(svg, section);
    WF_EACH (fiber, &diagram->fibers) add_fiber(svg, fiber, diagram->counted);
    WF_EACH (box, &diagram->boxes) add_box(svg, box, diagram->counted);
    WF_EACH (fiber, &diagram->fibers)
        if (fiber->label) add_label(svg, fiber, diagram->counted);
    wf_text_add(svg, "</g></g>\n");
}

void wf_diagrams_write_svg(const wf_diagrams *diagrams, wf_text *svg) {
    wf_diagram nothing = {.title = "No scripts"};
    wf_diagrams cards = diagrams->count ? *diagrams : (wf_diagrams){&nothing, 1, 1};
    double width = NARROWEST_CARD, height = -CARD_GAP, top = 0;
    WF_EACH (diagram, &cards) {
        width = fmax(width, card_width(diagram));
        height += card_height(diagram) + CARD_GAP;
    }
    wf_text_format(svg,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.12g\" height=\"%.12g\" "
                   "viewBox=\"0 0 %.12g %.12g\" xml:space=\"preserve\" font-family=\"'DejaVu Sans "
                   "Mono', Menlo, Consolas, monospace\">\n",
                   width, height, width, height);
    WF_EACH (diagram, &cards) {
        add_card(svg, diagram, top, width);
        top += card_height(diagram) + CARD_GAP;
    }
    wf_text_add(svg, "</svg>\n");
}
