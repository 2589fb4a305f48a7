// What becomes of the focus as a repeater's copies come and go.
#include "world/core/store.h"
#include "world/widgets/repeater.h"
#include "world/widgets/widget.h"

typedef WF_ARRAY(wf_widget *) controls;

// Replaces `found` with the controls in a copy, in an order that is the same in each.
static void find_controls(wf_world *world, wf_entity copy, controls *found) {
    wf_slot *root = wf_slot_of(world, copy);
    int first = world->work.count;
    found->count = 0;
    if (root && root->alive) wf_slot_push_tree(world, root);
    for (int i = first; i < world->work.count; i++)
        for (wf_instance *each = world->work.items[i]->instances; each; each = each->next)
            if (each->kind->component->widget && wf_is_control((void *)each->data))
                WF_PUSH(found, (wf_widget *)each->data);
    world->work.count = first;
}

// Gives the place of the one that had it, or -1.
static int take_focus(const controls *all) {
    WF_EACH (control, all) {
        if (!(*control)->focused) continue;
        (*control)->focused = false;
        return (int)(control - all->items);
    }
    return -1;
}

static bool stays(const wf_world *world, wf_entity copy) {
    return wf_entity_alive(world, copy) && wf_slot_of(world, copy)->relations->rank;
}

// The next that stays, else the one that now stands in its place, else the last.
static wf_entity heir_of(const wf_world *world, wf_entities before, int index, wf_entities now) {
    for (int i = index + 1; i < before.count; i++)
        if (stays(world, before.items[i])) return before.items[i];
    return now.items[index < now.count ? index : now.count - 1];
}

static void hand_down(wf_world *world, wf_entities before, wf_entities now, controls *found) {
    for (int i = 0; i < before.count; i++) {
        if (stays(world, before.items[i])) continue;
        find_controls(world, before.items[i], found);
        int place = take_focus(found);
        if (place < 0) continue;
        find_controls(world, heir_of(world, before, i, now), found);
        WF_EACH (control, found) (*control)->focused = control - found->items == place;
    }
}

static bool has_focus(wf_world *world) {
    WF_EACH_LINK (link, &world->widgets) {
        const wf_widget *widget = WF_OWNER(link, wf_widget, member);
        if (widget->focused || widget->lent_focus || widget->hovered) return true;
    }
    return false;
}

// A template may ask for the focus. Only the first new copy gets it, and only if nothing has it.
void wf_copies_pass_focus(wf_world *world, wf_entities before, wf_entities now) {
    if (!now.count) return;
    uint64_t youngest = 0;
    WF_EACH (copy, &before)
        if (wf_entity_serial(world, *copy) > youngest) youngest = wf_entity_serial(world, *copy);
    controls found = {0};
    wf_widget *asking = NULL;
    WF_EACH (copy, &now) {
        if (wf_entity_serial(world, *copy) <= youngest) continue;
        find_controls(world, *copy, &found);
        WF_EACH (control, &found) {
            if (!asking && (*control)->focused) asking = *control;
            (*control)->focused = false;
        }
    }
    hand_down(world, before, now, &found);
    if (asking && !has_focus(world)) asking->focused = true;
    WF_FREE(&found);
}
