// Layout is a few passes along the widgets, parents before children or the reverse. Nothing
// recurses, so panels may nest to any depth.
#include "engine/widgets/layout.h"

#include <string.h>

#include "base/platform.h"
#include "base/unicode/graphemes.h"
#include "engine/widgets/internal.h"
#include "world/core/game.h"

// In ems.
#define CONTROL_HEIGHT 2.2
#define ROW_HEIGHT 1.8
#define CONTROL_MARGIN 0.7
#define BUTTON_MARGINS 2.4 // Both sides of its text.
#define CAPTION_SHARE 0.4  // Of a slider's width.
#define NUMBER_WIDTH 2.8
#define KNOB_RADIUS 0.45
#define BAR_WIDTH 10
#define BAR_HEIGHT 0.8
#define ICON_MARGIN 0.3
enum { MENU_TEXT_SIZE = 16 };

wf_box wf_bar_world_box(const wf_widget *bar) {
    double em = bar->size > 0 ? bar->size : WF_USUAL_FONT_SIZE;
    return wf_box_centred(bar->width > 0 ? bar->width : BAR_WIDTH * em,
                          bar->height > 0 ? bar->height : BAR_HEIGHT * em);
}

wf_box wf_control_inside(const wf_widget *control) {
    wf_box box = wf_widget_box(control);
    double margin = fmin(CONTROL_MARGIN * control->at.em, box.right / 2);
    return (wf_box){box.left + margin, box.top, box.right - margin, box.bottom};
}

wf_box wf_slider_track(const wf_widget *slider) {
    wf_box track = wf_control_inside(slider);
    if (!*slider->text) return track;
    double width = track.right - track.left;
    track.left += width * CAPTION_SHARE;
    track.right -= fmin((NUMBER_WIDTH + KNOB_RADIUS) * slider->at.em, width / 4);
    return track;
}

wf_text_style wf_widget_text_style(wf_font *font, double size, const wf_widget *widget) {
    return (wf_text_style){font, size, wf_rgba_of(widget->color), .align = (wf_align)widget->align,
                           .all_tags = wf_widget_has_all_tags(widget)};
}

static wf_text_style style_of(const wf_widget *widget) {
    return wf_widget_text_style(widget->at.font, widget->at.em, widget);
}

wf_field_line wf_field_line_of(const wf_widget *field) {
    wf_field_line line = {style_of(field),
                          *field->text ? field->text : wf_widget_placeholder(field),
                          .index = wf_length_within(field->text, field->caret)};
    if (field->text[line.index]) line.index = wf_grapheme_before(field->text, line.index + 1);
    line.style.align = WF_ALIGN_LEFT;
    line.measure = wf_text_measure_of(&line.style, line.text);
    wf_box inside = wf_control_inside(field);
    double offset = wf_text_offset(&line.style, line.text, line.index);
    line.left = line.measure.from_right ? inside.right - line.measure.size.x : inside.left;
    if (field->focused)
        line.left = fmax(inside.left - offset, fmin(line.left, inside.right - offset));
    line.caret = line.left + offset;
    return line;
}

static void inherit(wf_widget *widget, const wf_rulers *rulers) {
    const wf_widget *parent = widget->at.parent;
    wf_placement *at = &widget->at;
    wf_error reported_when_drawn;
    at->font = *widget->font && !rulers->ignores_fonts
                   ? wf_fonts_get_or_default(rulers->fonts, widget->font, &reported_when_drawn)
                   : parent->at.font;
    at->font_size = widget->size > 0 ? widget->size : parent->at.font_size;
    if (widget->kind == WF_TWEAKABLES && at->font_size == 0) at->font_size = MENU_TEXT_SIZE;
    at->em = wf_text_size(&(wf_text_style){at->font, .size = at->font_size});
    at->shown = widget->visible && parent->at.shown;
    at->enabled = wf_entity_enabled(widget->world, widget->entity) &&
                  (!widget->tweak || widget->tweak->type.kind != WF_NONE);
    at->room = widget->width > 0 ? widget->width : wf_room_in_panel(widget);
}

static wf_xy scaled(wf_xy size, double by) { return (wf_xy){size.x * by, size.y * by}; }

// One side that is given decides the other.
static wf_xy size_of_image(const wf_widget *widget, const wf_rulers *rulers) {
    if (!*widget->image) return (wf_xy){0, 0};
    wf_xy own = rulers->picture_size(rulers->user, widget->image);
    if (own.x == 0 || (widget->width > 0 && widget->height > 0))
        return (wf_xy){widget->width, widget->height};
    return scaled(own, widget->width > 0    ? widget->width / own.x
                       : widget->height > 0 ? widget->height / own.y
                                            : 1);
}

// A small one is enlarged by a whole number, so that pixel art stays even.
static wf_xy size_of_icon(const wf_widget *button, const wf_rulers *rulers) {
    wf_xy own = rulers->picture_size(rulers->user, button->icon);
    double side = fmax(own.x, own.y), em = button->at.em;
    if (side == 0 || button->icon_size > 0) return scaled(own, button->icon_size / fmax(side, 1));
    double room = button->height > 0 ? button->height : CONTROL_HEIGHT * em;
    if (button->width > 0) room = fmin(room, button->width);
    double scale = fmax(room - 2 * ICON_MARGIN * em, 1) / side + 1e-9;
    return scaled(own, scale > 1 ? floor(scale) : scale);
}

static wf_xy with_icon(const wf_widget *button, wf_xy size, double text_width) {
    double em = button->at.em, height = fmax(size.y, button->at.icon.y + 2 * ICON_MARGIN * em);
    if (!*button->text)
        return (wf_xy){fmax(height, button->at.icon.x + 2 * ICON_MARGIN * em), height};
    return (wf_xy){
        fmax(size.x, text_width + button->at.icon.x + (WF_ICON_GAP + BUTTON_MARGINS) * em), height};
}

static double wrap_width(const wf_widget *widget) {
    const wf_placement *at = &widget->at;
    if (widget->kind == WF_LABEL) return at->room;
    if (!widget->wrap || at->room == 0) return 0;
    double icon = at->icon.x > 0 ? at->icon.x + WF_ICON_GAP * at->em : 0;
    return fmax(at->room - BUTTON_MARGINS * at->em - icon, 1);
}

static wf_xy needed_size(const wf_widget *widget) {
    static const struct {
        double least, beside_text;
    } widths[] = {[WF_BUTTON] = {8, BUTTON_MARGINS},
                  [WF_CHECKBOX] = {0, 3.2},
                  [WF_SLIDER] = {12, 12},
                  [WF_TEXT_FIELD] = {12, 0}};
    if (wf_is_panel(widget)) return widget->at.need;
    double em = widget->at.em;
    wf_text_style style = style_of(widget);
    style.wrap = widget->at.wrap;
    wf_text_measure measured =
        wf_text_measure_of(&style, widget->kind == WF_TEXT_FIELD ? "" : wf_widget_text(widget));
    wf_xy text = measured.size;
    if (widget->kind == WF_LABEL) return text;
    if (widget->kind == WF_BAR)
        return (wf_xy){fmax(BAR_WIDTH * em, text.x + em),
                       *widget->text ? text.y + 0.2 * em : BAR_HEIGHT * em};
    double width =
        fmax(widths[widget->kind].least * em, text.x + widths[widget->kind].beside_text * em);
    if (widget->kind == WF_CHECKBOX && !*widget->text) width = 2.5 * em;
    if (widget->kind == WF_SLIDER && *widget->text)
        width = fmax(width, (text.x + em) / CAPTION_SHARE + 2 * CONTROL_MARGIN * em);
    // Controls of one line are equally high, whichever fonts their letters come from.
    double first_line = (widget->tweak ? ROW_HEIGHT : CONTROL_HEIGHT) * em;
    wf_xy size = {width, first_line + text.y - fmin(text.y / measured.lines, first_line)};
    return widget->at.icon.x > 0 ? with_icon(widget, size, text.x) : size;
}

static void measure(wf_widget *widget, const wf_rulers *rulers, wf_xy window) {
    if (wf_is_picture(widget)) {
        widget->at.scale = 1;
        widget->at.size =
            widget->figure ? (wf_xy){widget->width, widget->height} : size_of_image(widget, rulers);
        return;
    }
    if (wf_is_panel(widget)) wf_panel_measure(widget);
    if (widget->kind == WF_BUTTON) widget->at.icon = size_of_icon(widget, rulers);
    widget->at.wrap = wrap_width(widget);
    wf_xy need = needed_size(widget);
    wf_xy size = {ceil(need.x - 1e-6), ceil(need.y - 1e-6)};
    bool is_outermost = !widget->at.parent->at.parent;
    bool shrinks = is_outermost && widget->kind == WF_TWEAKABLES && widget->width == 0;
    widget->at.scale = shrinks ? fmin(1, window.x / size.x) : 1;
    if (wf_scrolls(widget) && is_outermost) size.y = fmin(size.y, window.y / widget->at.scale);
    widget->at.size = (wf_xy){widget->width > 0 ? widget->width : size.x,
                              widget->height > 0 ? widget->height : size.y};
}

static wf_affine own_map(const wf_widget *widget, wf_entity parent) {
    wf_affine map = wf_affine_shift(0, 0);
    for (wf_entity e = widget->entity; e.generation && !wf_same(e, parent);
         e = wf_entity_parent(widget->world, e)) {
        const wf_transform *t = wf_entity_data(widget->world, e, &wf_transform_component);
        map = wf_affine_compose(
            wf_affine_place((wf_xy){t->x, t->y}, t->angle, (wf_xy){t->scale_x, t->scale_y}), map);
    }
    return map;
}

// -1 if its lines keep to the left, and 1 to the right.
static double side_of_label(const wf_widget *label) {
    wf_text_style style = style_of(label);
    bool from_right = style.align >= WF_ALIGN_START &&
                      wf_text_measure_of(&style, wf_widget_text(label)).from_right;
    return 2 * wf_align_share(style.align, from_right) - 1;
}

static void place(wf_widget *widget) {
    const wf_widget *parent = widget->at.parent;
    wf_placement *at = &widget->at;
    if (widget->anchor != WF_ANCHOR_NONE) {
        at->pivot = wf_anchor_side(widget->anchor);
        at->slot = (wf_xy){at->pivot.x * (parent->at.size.x / 2 - parent->padding),
                           at->pivot.y * (parent->at.size.y / 2 - parent->padding)};
    } else if (!wf_is_laid_out(widget)) {
        at->slot =
            parent->at.parent ? scaled(parent->figure_centre, -1) : scaled(parent->at.size, -0.5);
        if (widget->kind == WF_LABEL && widget->width == 0) at->pivot.x = side_of_label(widget);
    }
    wf_affine map = wf_affine_compose(parent->at.map, wf_affine_shift(at->slot.x, at->slot.y));
    map = wf_affine_compose(map, own_map(widget, parent->entity));
    if (widget->figure && !wf_is_laid_out(widget))
        map.origin = wf_affine_apply(map, widget->figure_centre);
    if (at->scale < 1)
        map = wf_affine_compose(map,
                                wf_affine_place((wf_xy){0, 0}, 0, (wf_xy){at->scale, at->scale}));
    at->map = wf_affine_compose(
        map, wf_affine_shift(-at->pivot.x * at->size.x / 2, -at->pivot.y * at->size.y / 2));
    at->clip = parent->at.clip;
    if (parent->at.overflow > 0) {
        wf_box inside = wf_widget_box(parent);
        inside.top += parent->padding / 2;
        inside.bottom -= parent->padding / 2;
        at->clip = wf_box_intersection(at->clip, wf_affine_bounds(parent->at.map, inside));
    }
    if (widget->layout != WF_LAYOUT_NONE) wf_panel_lay_out(widget);
}

// Gives whether a row has children that grow, whose room is only now known.
static bool measure_all(wf_widget *window, wf_widget *last, const wf_rulers *rulers) {
    bool has_growers = false;
    for (wf_widget *w = window->at.next; w; w = w->at.next) inherit(w, rulers);
    for (wf_widget *w = last; w != window; w = w->at.previous) {
        measure(w, rulers, window->at.size);
        has_growers |= w->layout == WF_LAYOUT_ROW && w->at.growers;
    }
    return has_growers;
}

static wf_widget *arrange(wf_world *world, wf_rulers rulers) {
    const wf_game *game = wf_world_game(world);
    wf_xy size = {game->window_width, game->window_height};
    wf_widget window = {.at = {.font = wf_fonts_default(rulers.fonts),
                               .shown = true,
                               .size = size,
                               .map = wf_affine_shift(size.x / 2, size.y / 2),
                               .clip = {0, 0, size.x, size.y}}};
    wf_widget *last = wf_widgets_link(world, &window);
    if (measure_all(&window, last, &rulers)) measure_all(&window, last, &rulers);
    for (wf_widget *w = window.at.next; w; w = w->at.next) place(w);
    for (wf_widget *w = window.at.first_child; w; w = w->at.next_sibling) w->at.parent = NULL;
    if (window.at.next) window.at.next->at.previous = NULL;
    return window.at.next;
}

wf_widget *wf_widgets_arrange(wf_world *world, wf_rulers rulers) {
    if (wf_list_empty(wf_world_widgets(world))) return NULL;
    wf_widget *first = wf_widgets_as_arranged(world);
    return first ? first : arrange(world, rulers);
}
