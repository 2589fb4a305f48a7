// How a panel lays out its children: in a row, in a column or in a grid.
#include "engine/widgets/internal.h"

// What it takes in its panel. A figure is scaled by its entity, where a widget has a width.
static wf_xy outer_size(const wf_widget *child) {
    if (child->kind != WF_STAND_IN) return child->at.size;
    const wf_transform *t = wf_entity_data(child->world, child->entity, &wf_transform_component);
    return (wf_xy){child->at.size.x * fabs(t->scale_x), child->at.size.y * fabs(t->scale_y)};
}

static wf_widget *in_flow(wf_widget *child) {
    for (; child; child = child->at.next_sibling)
        if (child->visible && child->anchor == WF_ANCHOR_NONE &&
            !(wf_is_picture(child) && child->at.size.x == 0))
            break;
    return child;
}

static wf_widget *next_in_flow(const wf_widget *child) { return in_flow(child->at.next_sibling); }

#define EACH_CHILD(child, panel)                                                                   \
    for (wf_widget * (child) = in_flow((panel)->at.first_child); (child);                          \
         (child) = next_in_flow(child))

static bool stretches(const wf_widget *child) { return child->width == 0 && !wf_is_picture(child); }

static bool grows(const wf_widget *child) {
    int layout = child->at.parent->layout;
    return child->grow && wf_is_laid_out(child) &&
           (layout == WF_LAYOUT_ROW ? child->width == 0
                                    : layout == WF_LAYOUT_COLUMN && child->height == 0);
}

static double cell_width(const wf_widget *grid, double width) {
    return (width - 2 * grid->padding - (grid->columns - 1) * grid->spacing) / grid->columns;
}

double wf_room_in_panel(const wf_widget *child) {
    const wf_widget *panel = child->at.parent;
    if (panel->at.room == 0) return 0;
    if (panel->layout == WF_LAYOUT_COLUMN) return fmax(panel->at.room - 2 * panel->padding, 1);
    if (panel->layout == WF_LAYOUT_GRID) return fmax(cell_width(panel, panel->at.room), 1);
    if (!grows(child) || !panel->at.growers) return 0;
    return fmax((panel->at.room - panel->at.rigid) / panel->at.growers, 1);
}

// Of the row of a grid that begins with `child`.
static double row_height(const wf_widget *grid, const wf_widget *child) {
    double height = 0;
    for (int i = 0; child && i < grid->columns; i++, child = next_in_flow(child))
        height = fmax(height, outer_size(child).y);
    return height;
}

static wf_xy size_of_grid(const wf_widget *grid) {
    wf_xy size = {0, 0};
    int count = 0;
    EACH_CHILD (child, grid) {
        size.x = fmax(size.x, outer_size(child).x);
        if (count % grid->columns == 0)
            size.y += (count ? grid->spacing : 0) + row_height(grid, child);
        count++;
    }
    return (wf_xy){count ? (size.x + grid->spacing) * grid->columns - grid->spacing : 0, size.y};
}

void wf_panel_measure(wf_widget *panel) {
    wf_placement *at = &panel->at;
    wf_xy size = {0, 0};
    double gap = 0, grown = 0;
    bool row = panel->layout == WF_LAYOUT_ROW;
    at->growers = 0;
    EACH_CHILD (child, panel) {
        wf_xy own = outer_size(child);
        if (panel->layout == WF_LAYOUT_NONE && !wf_same(child->entity, panel->entity)) {
            const wf_transform *t =
                wf_entity_data(child->world, child->entity, &wf_transform_component);
            own = (wf_xy){own.x + 2 * fabs(t->x + child->figure_centre.x * t->scale_x),
                          own.y + 2 * fabs(t->y + child->figure_centre.y * t->scale_y)};
        }
        size.x = row ? size.x + gap + own.x : fmax(size.x, own.x);
        size.y = panel->layout == WF_LAYOUT_COLUMN ? size.y + gap + own.y : fmax(size.y, own.y);
        gap = panel->spacing;
        at->growers += grows(child);
        if (grows(child)) grown += row ? own.x : own.y;
    }
    if (panel->layout == WF_LAYOUT_GRID) size = size_of_grid(panel);
    at->need = (wf_xy){size.x + 2 * panel->padding, size.y + 2 * panel->padding};
    at->rigid = (row ? at->need.x : at->need.y) - grown;
}

// Where the middle of something of this length lies in a larger one, from the middle of that.
static double kept_to(double side, double length, double room) {
    return side * (room - length) / 2;
}

// With none that grow, those with no width of their own share it out.
static void lay_out_row(const wf_widget *panel, wf_xy side) {
    wf_xy size = panel->at.size;
    int sharers = 0;
    if (!panel->at.growers)
        EACH_CHILD (child, panel) sharers += stretches(child);
    double used = sharers || panel->at.growers ? size.x : panel->at.need.x,
           along = kept_to(side.x, used, size.x) - used / 2 + panel->padding;
    EACH_CHILD (child, panel) {
        wf_placement *at = &child->at;
        if (grows(child))
            at->size.x = fmax(0, (size.x - panel->at.rigid) / panel->at.growers);
        else if (sharers && stretches(child))
            at->size.x = fmax(0, at->size.x + (size.x - panel->at.need.x) / sharers);
        wf_xy own = outer_size(child);
        at->slot = (wf_xy){along + own.x / 2, kept_to(side.y, own.y, size.y - 2 * panel->padding)};
        along += own.x + panel->spacing;
    }
}

// Where the first child of a column or a grid begins.
static double top_of(const wf_widget *panel, double side) {
    double height = panel->at.size.y,
           used = panel->at.growers ? height : fmin(height, panel->at.need.y);
    return kept_to(side, used, height) - used / 2 + panel->padding -
           fmin(panel->scroll, panel->at.overflow);
}

static void lay_out_column(const wf_widget *panel, wf_xy side) {
    double along = top_of(panel, side.y), width = fmax(0, panel->at.size.x - 2 * panel->padding);
    EACH_CHILD (child, panel) {
        wf_placement *at = &child->at;
        if (stretches(child)) at->size.x = width;
        if (grows(child))
            at->size.y = fmax(0, (panel->at.size.y - panel->at.rigid) / panel->at.growers);
        wf_xy own = outer_size(child);
        at->slot = (wf_xy){kept_to(side.x, own.x, width), along + own.y / 2};
        along += own.y + panel->spacing;
    }
}

static void lay_out_grid(const wf_widget *grid, wf_xy side) {
    double top = top_of(grid, grid->gathers == WF_ANCHOR_NONE ? -1 : side.y), height = 0,
           width = fmax(0, cell_width(grid, grid->at.size.x)),
           left = grid->padding - grid->at.size.x / 2;
    int column = 0;
    EACH_CHILD (child, grid) {
        wf_placement *at = &child->at;
        if (column == 0) height = row_height(grid, child);
        if (stretches(child)) at->size.x = width;
        if (child->height == 0 && !wf_is_picture(child)) at->size.y = height;
        wf_xy own = outer_size(child);
        at->slot = (wf_xy){left + column * (width + grid->spacing) + width / 2 +
                               kept_to(side.x, own.x, width),
                           top + height / 2 + kept_to(side.y, own.y, height)};
        column = (column + 1) % grid->columns;
        if (column == 0) top += height + grid->spacing;
    }
}

void wf_panel_lay_out(wf_widget *panel) {
    wf_xy side = wf_anchor_side(panel->gathers);
    if (wf_scrolls(panel)) panel->at.overflow = fmax(floor(panel->at.rigid - panel->at.size.y), 0);
    if (panel->layout == WF_LAYOUT_ROW) lay_out_row(panel, side);
    if (panel->layout == WF_LAYOUT_COLUMN) lay_out_column(panel, side);
    if (panel->layout == WF_LAYOUT_GRID) lay_out_grid(panel, side);
}
