// An entity's links and named children in a save. A link that play has not set is saved with the
// names that its blueprint gave it, and is looked up again if those have changed.
#include "world/save/internal.h"

static void write_names(wf_transfer *t, const wf_slot *slot, const char *link) {
    wf_transfer_has(t, "written", true);
    wf_transfer names = wf_transfer_array(t, "written");
    WF_EACH (reference, &slot->blueprint->makeup->links)
        if (reference->link == link) wf_put_string(&names, NULL, reference->name);
    wf_transfer_end(&names);
}

// Gives the first tie of the next link.
static const wf_tie *write_link(wf_transfer *all, const wf_slot *slot, const wf_tie *first,
                                const wf_tie *end) {
    wf_transfer link = wf_transfer_object(all, NULL);
    wf_put_string(&link, "name", first->name);
    if (!first->by_play) write_names(&link, slot, first->name);
    wf_transfer targets = wf_transfer_array(&link, "to");
    const wf_tie *tie = first;
    for (; tie < end && tie->name == first->name; tie++) wf_put_entity(&targets, NULL, tie->target);
    wf_transfer_end(&targets);
    wf_transfer_end(&link);
    return tie;
}

void wf_ties_write(wf_transfer *t, const wf_slot *slot) {
    if (!slot->relations || !slot->relations->ties.count) return;
    const wf_tie *tie = slot->relations->ties.items, *end = tie + slot->relations->ties.count;
    wf_transfer members = wf_transfer_array(t, "members");
    for (; tie < end && tie->is_member; tie++) {
        wf_put_string(&members, NULL, tie->name);
        wf_put_entity(&members, NULL, tie->target);
    }
    wf_transfer_end(&members);
    wf_transfer links = wf_transfer_array(t, "links");
    while (tie < end) tie = write_link(&links, slot, tie, end);
    wf_transfer_end(&links);
}

void wf_members_read(wf_transfer *t, wf_slot *slot) {
    const wf_map *known = slot->blueprint ? slot->blueprint->makeup->member_names : NULL;
    for (wf_transfer members = wf_transfer_array(t, "members"); members.next;) {
        const char *name = wf_take_string(&members, NULL);
        wf_entity child = wf_take_entity(&members, NULL);
        const wf_blueprint *member = name && known ? wf_map_get(known, name) : NULL;
        if (member)
            wf_slot_tie(t->context->world, slot, (wf_tie){member->name, child, .is_member = true});
    }
}

static void tie_saved(wf_transfer *link, wf_slot *slot, const char *name, bool by_play) {
    for (wf_transfer targets = wf_transfer_array(link, "to"); targets.next;)
        wf_slot_tie(link->context->world, slot,
                    (wf_tie){name, wf_take_entity(&targets, NULL), .by_play = by_play});
}

static bool has_same_names(wf_transfer *link, const wf_reference *first, const wf_reference *end) {
    wf_transfer names = wf_transfer_array(link, "written");
    for (; first < end && names.next; first++)
        if (!wf_equal(first->name, wf_take_string(&names, NULL))) return false;
    return first == end && !names.next;
}

static bool is_left_behind(wf_transfer *link) {
    if (!link->context->arrives) return false;
    for (wf_transfer targets = wf_transfer_array(link, "to"); targets.next;)
        if (wf_slot_of(link->context->world, wf_take_entity(&targets, NULL))) return false;
    return true;
}

// The references from `first` to `end` are those of one link.
static void read_written(wf_world *world, wf_transfer *link, wf_slot *slot,
                         const wf_reference *first, const wf_reference *end) {
    if (link && !wf_transfer_has(link, "written", false)) return;
    if (link && has_same_names(link, first, end) && !is_left_behind(link))
        tie_saved(link, slot, first->link, false);
    else
        for (; first < end; first++) wf_slot_join_link(world, slot, first);
}

void wf_links_read(wf_transfer *t, wf_slot *slot) {
    wf_world *world = t->context->world;
    wf_map saved = {.arena = &t->context->scratch};
    for (wf_transfer all = wf_transfer_array(t, "links"); all.next;) {
        wf_transfer *link = WF_NEW(saved.arena, wf_transfer, 1);
        *link = wf_transfer_object(&all, NULL);
        const char *name = wf_take_string(link, "name");
        if (name) wf_map_set(&saved, name, link);
    }
    wf_references written = slot->blueprint ? slot->blueprint->makeup->links : (wf_references){0};
    for (int first = 0, end = 0; first < written.count; first = end) {
        const char *name = written.items[first].link;
        while (end < written.count && written.items[end].link == name) end++;
        read_written(world, wf_map_get(&saved, name), slot, written.items + first,
                     written.items + end);
    }
    WF_EACH (entry, &saved.entries)
        if (!wf_transfer_has(entry->value, "written", false))
            tie_saved(entry->value, slot, wf_intern(world->names, entry->key), true);
}
