// Finding the nearest entity. A tag gets an index when it is first asked about, and so does the
// whole world. A move only marks an entity as stale there. While many are, a question is answered
// by a scan, until scans have cost about as much as bringing the tree up to date will.
#include "world/core/point_tree.h"
#include "world/core/store.h"

enum { UPDATE_COST = 16 }; // Of one stale entity, in entities scanned.

typedef struct wf_nearest_index {
    wf_point_tree tree;
    wf_link spots, stale;
    int count, stale_count;
    int scanned; // Since the last update.
} wf_nearest_index;

// An entity's place in one index.
typedef struct wf_nearest_spot {
    wf_tree_point point; // Where it was when the tree last heard.
    wf_link in_index, stale;
    wf_slot *slot;
    wf_nearest_index *index;
    struct wf_nearest_spot *next; // Of its entity.
} wf_nearest_spot;

static void outdate(wf_nearest_spot *spot) {
    if (spot->stale.next) return;
    wf_list_append(&spot->index->stale, &spot->stale);
    spot->index->stale_count++;
}

void wf_spots_outdate(wf_nearest_spot *first) {
    for (wf_nearest_spot *spot = first; spot; spot = spot->next) outdate(spot);
}

void wf_nearest_add(wf_world *world, wf_nearest_index *index, wf_slot *slot) {
    wf_relations *relations = wf_slot_relations(world, slot);
    wf_nearest_spot *spot = wf_allocate(sizeof *spot);
    *spot = (wf_nearest_spot){.slot = slot, .index = index, .next = relations->spots};
    relations->spots = spot;
    wf_list_append(&index->spots, &spot->in_index);
    index->count++;
    outdate(spot);
}

void wf_nearest_remove(wf_nearest_index *index, wf_slot *slot) {
    wf_nearest_spot **place = &slot->relations->spots;
    while ((*place)->index != index) place = &(*place)->next;
    wf_nearest_spot *spot = *place;
    *place = spot->next;
    index->count--;
    index->stale_count -= spot->stale.next != NULL;
    wf_list_remove(&spot->in_index);
    wf_list_remove(&spot->stale);
    wf_point_tree_remove(&index->tree, &spot->point);
    wf_free(spot);
}

static wf_nearest_index *new_index(wf_world *world, const char *tag) {
    wf_nearest_index *index = WF_NEW(&world->level_arena, wf_nearest_index, 1);
    wf_list_init(&index->spots);
    wf_list_init(&index->stale);
    wf_entities members = {0};
    wf_world_tagged(world, tag, &members);
    WF_EACH (member, &members) wf_nearest_add(world, index, wf_slot_at(world, member->index));
    WF_FREE(&members);
    return index;
}

static wf_tree_point point_now(wf_slot *slot) {
    wf_transform at = wf_slot_world_transform(slot);
    return (wf_tree_point){.at = {at.x, at.y}, .rank = slot->serial};
}

static void update(wf_nearest_index *index) {
    WF_EACH_LINK (link, &index->stale) {
        wf_nearest_spot *spot = WF_OWNER(link, wf_nearest_spot, stale);
        wf_list_remove(link);
        wf_tree_point now = point_now(spot->slot);
        spot->point.rank = now.rank;
        if (spot->slot->dormant)
            wf_point_tree_remove(&index->tree, &spot->point);
        else
            wf_point_tree_move(&index->tree, &spot->point, now.at);
    }
    index->scanned = index->stale_count = 0;
}

static const wf_slot *scan(const wf_nearest_index *index, wf_point_search *search) {
    const wf_slot *nearest = NULL;
    wf_tree_point points[2], *point = points; // The best so far, and the one on offer.
    WF_EACH_LINK (link, &index->spots) {
        wf_slot *slot = WF_OWNER(link, wf_nearest_spot, in_index)->slot;
        if (slot->dormant) continue;
        *point = point_now(slot);
        wf_point_search_offer(search, point);
        if (search->nearest != point) continue;
        nearest = slot;
        point = &points[point == points];
    }
    search->nearest = NULL;
    return nearest;
}

wf_entity wf_world_nearest(wf_world *world, wf_xy from, const char *tag, wf_entity ignored,
                           double *distance) {
    *distance = INFINITY;
    wf_nearest_index **kept = tag ? wf_tag_nearest_index(world, tag) : &world->nearest_index;
    if (!kept) return (wf_entity){0};
    if (!*kept) *kept = new_index(world, tag);
    wf_nearest_index *index = *kept;
    wf_point_search search = wf_point_search_begin(from, wf_entity_serial(world, ignored));
    const wf_slot *nearest = NULL;
    if (index->scanned + index->count < index->stale_count * UPDATE_COST) {
        index->scanned += index->count;
        nearest = scan(index, &search);
    } else {
        update(index);
        wf_point_tree_search(&index->tree, &search);
        if (search.nearest) nearest = WF_OWNER(search.nearest, wf_nearest_spot, point)->slot;
    }
    *distance = search.distance;
    return nearest ? nearest->handle : (wf_entity){0};
}
