// The tree of widgets, which follows that of their entities. Nothing recurses, so panels may nest
// to any depth.
#include "world/core/store.h"
#include "world/scene/internal.h"
#include "world/widgets/widget.h"

static wf_widget *member(wf_link *link) { return WF_OWNER(link, wf_widget, member); }

// What an entity's other widgets and its children go in, or NULL.
static wf_widget *holder_of(const wf_world *world, const wf_slot *slot) {
    wf_widget *found = wf_entity_widget(world, slot->handle);
    if (found && found->space == WF_SPACE_WINDOW) return found;
    for (const wf_instance *each = slot->instances; each; each = each->next) {
        found = each->figure ? each->figure->stand_in : NULL;
        if (found && found->arrangement == world->arrangements) return found;
    }
    return NULL;
}

static void adopt(wf_widget *parent, wf_widget *child) {
    child->at.parent = parent;
    child->at.next_sibling = NULL;
    *(parent->at.last_child ? &parent->at.last_child->at.next_sibling : &parent->at.first_child) =
        child;
    parent->at.last_child = child;
}

static void find_parent(wf_widget *widget, wf_widget *window) {
    for (const wf_slot *slot = wf_slot_of(widget->world, widget->entity); slot;
         slot = wf_slot_parent(slot)) {
        wf_widget *holder = holder_of(widget->world, slot);
        if (holder && holder != widget) {
            adopt(holder, widget);
            return;
        }
        if (slot->relations && slot->relations->rank) widget->at.rank = slot->relations->rank;
    }
    widget->at.rank = widget->layer;
    adopt(window, widget);
}

static wf_widget *stand_in_for(wf_world *world, const wf_instance *instance) {
    wf_figure *figure = instance->figure;
    if (!figure->stand_in) figure->stand_in = wf_allocate(sizeof *figure->stand_in);
    wf_widget *self = figure->stand_in;
    const wf_field *visible = wf_fields_find(figure->component->schema.fields, "visible", NULL);
    wf_extent extent;
    bool shows = wf_figure_measure(world, figure, &extent);
    wf_box bounds = shows ? extent.bounds : (wf_box){0};
    *self = (wf_widget){.kind = WF_STAND_IN,
                        .text = "",
                        .font = "",
                        .width = bounds.right - bounds.left,
                        .height = bounds.bottom - bounds.top,
                        .visible = !visible || *((const bool *)figure->data + visible->offset),
                        .world = world,
                        .entity = figure->entity,
                        .was = self->was,
                        .was_at = self->was_at,
                        .part = instance->kind->id,
                        .figure = figure,
                        .figure_centre = wf_box_centre(bounds),
                        .figure_shows = shows,
                        .arrangement = world->arrangements};
    return self;
}

// Parents come before their children. Those of an inner panel are left to it.
static void link_figures(wf_widget *panel, wf_widget *window) {
    wf_world *world = panel->world;
    int first = world->work.count;
    wf_slot_push_children(world, wf_slot_of(world, panel->entity));
    for (int i = first; i < world->work.count; i++) {
        const wf_slot *slot = world->work.items[i];
        for (const wf_instance *each = slot->instances; each; each = each->next)
            if (each->figure && !each->kind->component->stays_in_world)
                find_parent(stand_in_for(world, each), window);
        if (!wf_instance_find(slot, &wf_panel_component)) wf_slot_push_children(world, slot);
    }
    world->work.count = first;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_siblings(const void *first, const void *second) {
    const wf_widget *a = *(wf_widget *const *)first, *b = *(wf_widget *const *)second;
    if (a->at.rank != b->at.rank) return ORDER(a->at.rank, b->at.rank);
    uint64_t a_serial = wf_entity_serial(a->world, a->entity),
             b_serial = wf_entity_serial(b->world, b->entity);
    if (a_serial != b_serial) return ORDER(a_serial, b_serial);
    return a->kind != b->kind ? ORDER(a->kind, b->kind) : ORDER(a->part, b->part);
}

static void sort_children(wf_widget *parent) {
    wf_widget *child = parent->at.first_child;
    while (child && child->at.next_sibling && compare_siblings(&child, &child->at.next_sibling) < 0)
        child = child->at.next_sibling;
    if (!child || !child->at.next_sibling) return;
    WF_ARRAY(wf_widget *) children = {0};
    for (child = parent->at.first_child; child; child = child->at.next_sibling)
        WF_PUSH(&children, child);
    qsort(children.items, (size_t)children.count, sizeof(wf_widget *), compare_siblings);
    parent->at.last_child = NULL;
    WF_EACH (each, &children) adopt(parent, *each);
    WF_FREE(&children);
}

// Gives the last.
static wf_widget *thread(wf_widget *window) {
    for (wf_widget *widget = window;; widget = widget->at.next) {
        sort_children(widget);
        const wf_widget *done = widget;
        while (done->at.parent && !done->at.next_sibling) done = done->at.parent;
        widget->at.next = widget->at.first_child ? widget->at.first_child : done->at.next_sibling;
        if (!widget->at.next) return widget;
        widget->at.next->at.previous = widget;
    }
}

wf_widget *wf_widgets_as_arranged(const wf_world *world) {
    return world->arranged_for == world->eldest->content_changes + 1 ? world->first_widget : NULL;
}

wf_widget *wf_widgets_link(wf_world *world, wf_widget *window) {
    wf_heap *outer = wf_heap_use(world->heap);
    world->arrangements++;
    WF_EACH_LINK (link, &world->widgets) {
        wf_widget *widget = member(link);
        widget->at = (wf_placement){0};
        if (!widget->menu) continue;
        WF_EACH (row, &widget->menu->rows) {
            row->at =
                (wf_placement){.rank = row - widget->menu->rows.items - widget->menu->rows.count};
            adopt(widget, row);
        }
    }
    WF_EACH_LINK (link, &world->widgets)
        if (member(link)->kind == WF_PANEL) link_figures(member(link), window);
    WF_EACH_LINK (link, &world->widgets)
        if (member(link)->space == WF_SPACE_WINDOW) find_parent(member(link), window);
    wf_widget *last = thread(window);
    world->first_widget = window->at.next;
    world->arranged_for = world->eldest->content_changes + 1;
    wf_heap_use(outer);
    return last;
}
