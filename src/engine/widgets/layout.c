// Layout is a few passes along the widgets, parents before children or the reverse. Nothing
// recurses, so panels may nest to any depth.
#include "engine/widgets/layout.h"

#include <string.h>

#include "base/platform.h"
#include "world/core/game.h"

// In ems.
#define CONTROL_HEIGHT 2.2
#define ROW_HEIGHT 1.8
#define CONTROL_MARGIN 0.7
#define CAPTION_SHARE 0.4 // Of a slider's width.
#define NUMBER_WIDTH 2.8
#define KNOB_RADIUS 0.45
enum { MENU_TEXT_SIZE = 16 };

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

size_t wf_field_caret(const wf_widget *field) {
    size_t caret = wf_length_within(field->text, field->caret);
    while (caret && (field->text[caret] & 0xC0) == 0x80) caret--;
    return caret;
}

double wf_field_text_start(const wf_widget *field, const wf_text_style *style) {
    wf_box inside = wf_control_inside(field);
    if (!field->focused) return inside.left;
    return fmin(inside.left,
                inside.right - wf_text_offset(style, field->text, wf_field_caret(field)));
}

static wf_widget *member(wf_link *link) { return WF_OWNER(link, wf_widget, member); }

static wf_widget *find_parent(const wf_widget *widget) {
    wf_widget *found = wf_entity_widget(widget->world, widget->entity);
    if (found != widget && found->space == WF_SPACE_WINDOW) return found;
    wf_entity above = widget->entity;
    while ((above = wf_entity_parent(widget->world, above)).generation) {
        found = wf_entity_widget(widget->world, above);
        if (found && found->space == WF_SPACE_WINDOW) return found;
    }
    return NULL;
}

static bool comes_after(const wf_widget *a, const wf_widget *b) {
    int32_t a_layer = a->at.parent ? 0 : a->layer, b_layer = b->at.parent ? 0 : b->layer;
    if (a_layer != b_layer) return a_layer > b_layer;
    return wf_entity_serial(a->world, a->entity) > wf_entity_serial(b->world, b->entity);
}

// By insertion, since the list is nearly always in order already.
static void sort(wf_link *list) {
    WF_EACH_LINK (link, list) {
        wf_link *before = link->previous;
        while (before != list && comes_after(member(before), member(link)))
            before = before->previous;
        wf_list_remove(link);
        wf_list_prepend(before, link);
    }
}

static void adopt(wf_widget *parent, wf_widget *child) {
    child->at.parent = parent;
    *(parent->at.last_child ? &parent->at.last_child->at.next_sibling : &parent->at.first_child) =
        child;
    parent->at.last_child = child;
}

static void build_tree(wf_widget *window, wf_link *list) {
    WF_EACH_LINK (link, list) {
        wf_widget *widget = member(link);
        widget->at = (wf_placement){.parent = find_parent(widget)};
        if (widget->menu)
            WF_EACH (row, &widget->menu->rows) {
                row->at = (wf_placement){0};
                adopt(widget, row);
            }
    }
    sort(list);
    WF_EACH_LINK (link, list)
        if (member(link)->space == WF_SPACE_WINDOW)
            adopt(member(link)->at.parent ? member(link)->at.parent : window, member(link));
}

// Gives the last.
static wf_widget *thread(wf_widget *window) {
    for (wf_widget *widget = window;; widget = widget->at.next) {
        const wf_widget *done = widget;
        while (done->at.parent && !done->at.next_sibling) done = done->at.parent;
        widget->at.next = widget->at.first_child ? widget->at.first_child : done->at.next_sibling;
        if (!widget->at.next) return widget;
        widget->at.next->at.previous = widget;
    }
}

static void inherit(wf_widget *widget) {
    const wf_widget *parent = widget->at.parent;
    wf_placement *at = &widget->at;
    at->font = *widget->font ? widget->font : parent->at.font;
    at->font_size = widget->size > 0 ? widget->size : parent->at.font_size;
    if (widget->kind == WF_TWEAKABLES && at->font_size == 0) at->font_size = MENU_TEXT_SIZE;
    at->em = at->font_size > 0 ? at->font_size : WF_USUAL_FONT_SIZE;
    at->shown = widget->visible && parent->at.shown;
    at->enabled = wf_entity_enabled(widget->world, widget->entity) &&
                  (!widget->tweak || widget->tweak->type.kind != WF_NONE);
    at->room = widget->width;
    if (at->room == 0 && parent->layout == WF_LAYOUT_COLUMN && parent->at.room > 0)
        at->room = fmax(parent->at.room - 2 * parent->padding, 1);
}

static wf_xy size_of_children(const wf_widget *panel) {
    wf_xy size = {0, 0};
    double gap = 0;
    for (const wf_widget *child = panel->at.first_child; child; child = child->at.next_sibling) {
        wf_xy own = child->at.size;
        if (!child->visible || child->anchor != WF_ANCHOR_NONE) continue;
        if (panel->layout == WF_LAYOUT_NONE && !wf_same(child->entity, panel->entity)) {
            const wf_transform *t =
                wf_entity_data(child->world, child->entity, &wf_transform_component);
            own = (wf_xy){own.x + 2 * fabs(t->x), own.y + 2 * fabs(t->y)};
        }
        size.x = panel->layout == WF_LAYOUT_ROW ? size.x + gap + own.x : fmax(size.x, own.x);
        size.y = panel->layout == WF_LAYOUT_COLUMN ? size.y + gap + own.y : fmax(size.y, own.y);
        gap = panel->spacing;
    }
    return (wf_xy){size.x + 2 * panel->padding, size.y + 2 * panel->padding};
}

static wf_xy needed_size(const wf_widget *widget, wf_font *font) {
    static const struct {
        double least, beside_text;
    } widths[] = {[WF_BUTTON] = {8, 2.4},
                  [WF_CHECKBOX] = {0, 3.2},
                  [WF_SLIDER] = {12, 12},
                  [WF_TEXT_FIELD] = {12, 0}};
    if (widget->kind < WF_LABEL) return size_of_children(widget);
    double em = widget->at.em;
    wf_text_style style = {font, em, .wrap = widget->kind == WF_LABEL ? widget->at.room : 0};
    wf_xy text =
        wf_measure_text(&style, widget->kind == WF_TEXT_FIELD ? "" : wf_widget_text(widget));
    if (widget->kind == WF_LABEL) return text;
    double width =
        fmax(widths[widget->kind].least * em, text.x + widths[widget->kind].beside_text * em);
    if (widget->kind == WF_CHECKBOX && !*widget->text) width = 2.5 * em;
    if (widget->kind == WF_SLIDER && *widget->text)
        width = fmax(width, (text.x + em) / CAPTION_SHARE + 2 * CONTROL_MARGIN * em);
    return (wf_xy){width, text.y + ((widget->tweak ? ROW_HEIGHT : CONTROL_HEIGHT) - 1.25) * em};
}

static void measure(wf_widget *widget, wf_font *font, wf_xy window) {
    wf_xy need = needed_size(widget, font);
    bool scrolls = widget->layout == WF_LAYOUT_COLUMN;
    wf_xy size = {ceil(need.x - 1e-6), ceil(need.y - 1e-6)};
    bool is_outermost = !widget->at.parent->at.parent;
    bool shrinks = is_outermost && widget->kind == WF_TWEAKABLES && widget->width == 0;
    widget->at.scale = shrinks ? fmin(1, window.x / size.x) : 1;
    if (scrolls && is_outermost) size.y = fmin(size.y, window.y / widget->at.scale);
    widget->at.size = (wf_xy){widget->width > 0 ? widget->width : size.x,
                              widget->height > 0 ? widget->height : size.y};
    widget->at.overflow = scrolls ? fmax(floor(need.y - widget->at.size.y), 0) : 0;
}

// Children with no width of their own fill a column, and share out a row.
static void lay_out_children(const wf_widget *panel) {
    bool row = panel->layout == WF_LAYOUT_ROW;
    wf_xy need = size_of_children(panel), size = panel->at.size;
    int sharers = 0;
    for (const wf_widget *child = panel->at.first_child; child; child = child->at.next_sibling)
        sharers += child->visible && wf_is_laid_out(child) && child->width == 0;
    double along = panel->padding - (row ? sharers ? size.x : need.x : fmin(size.y, need.y)) / 2 -
                   fmin(panel->scroll, panel->at.overflow);
    for (wf_widget *child = panel->at.first_child; child; child = child->at.next_sibling) {
        wf_placement *at = &child->at;
        if (!child->visible || !wf_is_laid_out(child)) continue;
        if (child->width == 0)
            at->size.x = fmax(0, row ? at->size.x + (size.x - need.x) / fmax(sharers, 1)
                                     : size.x - 2 * panel->padding);
        double length = row ? at->size.x : at->size.y;
        at->slot = row ? (wf_xy){along + length / 2, 0} : (wf_xy){0, along + length / 2};
        along += length + panel->spacing;
    }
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

static void place(wf_widget *widget) {
    const wf_widget *parent = widget->at.parent;
    wf_placement *at = &widget->at;
    if (widget->anchor != WF_ANCHOR_NONE) {
        div_t cell = div(widget->anchor - 1, 3);
        at->pivot = (wf_xy){cell.rem - 1, cell.quot - 1};
        at->slot = (wf_xy){at->pivot.x * (parent->at.size.x / 2 - parent->padding),
                           at->pivot.y * (parent->at.size.y / 2 - parent->padding)};
    } else if (!wf_is_laid_out(widget)) {
        if (!parent->at.parent) at->slot = (wf_xy){-parent->at.size.x / 2, -parent->at.size.y / 2};
        if (widget->kind == WF_LABEL && widget->width == 0) at->pivot.x = widget->align - 1;
    }
    wf_affine map = wf_affine_compose(parent->at.map, wf_affine_shift(at->slot.x, at->slot.y));
    map = wf_affine_compose(map, own_map(widget, parent->entity));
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
    if (widget->layout != WF_LAYOUT_NONE) lay_out_children(widget);
}

wf_widget *wf_widgets_arrange(wf_world *world, wf_fonts *fonts) {
    if (wf_list_empty(wf_world_widgets(world))) return NULL;
    const wf_game *game = wf_world_game(world);
    wf_xy size = {game->window_width, game->window_height};
    wf_widget window = {.at = {.font = "",
                               .shown = true,
                               .size = size,
                               .map = wf_affine_shift(size.x / 2, size.y / 2),
                               .clip = {0, 0, size.x, size.y}}};
    build_tree(&window, wf_world_widgets(world));
    wf_widget *last = thread(&window);
    for (wf_widget *w = window.at.next; w; w = w->at.next) inherit(w);
    for (wf_widget *w = last; w != &window; w = w->at.previous)
        measure(w, wf_fonts_built_in(fonts), size);
    for (wf_widget *w = window.at.next; w; w = w->at.next) place(w);
    for (wf_widget *w = window.at.first_child; w; w = w->at.next_sibling) w->at.parent = NULL;
    if (window.at.next) window.at.next->at.previous = NULL;
    return window.at.next;
}
