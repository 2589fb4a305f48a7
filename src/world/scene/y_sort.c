// In a level with `y_sort`, what stands lower is in front. A figure stands where the outermost of
// its owners does, so that a sword stays with its bearer.
#include <string.h>

#include "world/core/store.h"
#include "world/scene/internal.h"
#include "world/scene/looks.h"

static bool is_upright(const wf_figure *figure) {
    return figure->component != &wf_tilemap_component && !figure->extent.everywhere;
}

// The one that gives an entity its feet in a layer. Or NULL.
static const wf_figure *figure_in(const wf_slot *slot, int32_t layer) {
    for (const wf_instance *each = slot->instances; each; each = each->next) {
        const wf_figure *figure = each->figure;
        if (figure && is_upright(figure) && figure->extent.layer == layer &&
            !wf_box_empty(figure->extent.bounds))
            return figure;
    }
    return NULL;
}

// An entity that only gathers others, such as a room, has none.
static const wf_body *body_that_walks(const wf_slot *slot) {
    const wf_instance *instance = wf_instance_find(slot, &wf_body_component);
    const wf_body *body = instance ? (const void *)instance->data : NULL;
    return body && body->type != WF_STATIC && !body->sensor ? body : NULL;
}

// Turning does not move them, so that what spins keeps its place.
static double feet_of(const wf_figure *figure) {
    const wf_extent *extent = &figure->extent;
    double scale = figure->now.scale_y;
    return figure->now.y + fmax(extent->bounds.top * scale, extent->bounds.bottom * scale) +
           extent->sort_offset * fabs(scale);
}

// They compare as the numbers do.
static uint64_t bits_of(double number) {
    uint64_t bits;
    number += 0.0; // -0 is 0.
    memcpy(&bits, &number, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

static wf_footing footing_of(wf_world *world, wf_sighting sighting) {
    const wf_figure *figure = sighting.figure;
    wf_footing footing = {.sighting = sighting};
    uint64_t *key = footing.key;
    key[WF_BY_LAYER] = (uint32_t)sighting.layer ^ 0x80000000U;
    if (sighting.piece)
        key[WF_BY_FEET] = bits_of(world->scenery->pieces.items[sighting.piece - 1].feet);
    if (sighting.piece || !is_upright(figure)) return footing;

    const wf_slot *own = wf_slot_of(world, figure->entity), *owner = NULL;
    const wf_figure *anchor = NULL;
    for (const wf_slot *at = own; at; at = wf_slot_parent(at)) {
        const wf_figure *found = figure_in(at, sighting.layer);
        if (!found && at != own && !body_that_walks(at)) continue;
        owner = at;
        anchor = found;
    }
    double feet = figure->extent.bounds.bottom; // Of particles, which lie in the world.
    if (anchor)
        feet = feet_of(anchor);
    else if (owner)
        feet = wf_entity_world_transform(world, owner->handle).y;
    const wf_body *body = owner && !anchor ? body_that_walks(owner) : NULL;
    if (body) feet += body->shape == WF_CIRCLE ? body->radius : body->height / 2;
    bool follows = owner != own || (anchor && anchor != figure);
    if (!anchor && !follows) feet += figure->extent.sort_offset;
    key[WF_BY_FEET] = bits_of(feet);
    key[WF_BY_OWNER] = owner ? (uint64_t)owner->serial : 0;
    key[WF_BY_OFFSET] = bits_of(follows ? figure->extent.sort_offset : 0);
    return footing;
}

static void sort_by_byte(const wf_footings *from, wf_footings *to, int word, int shift) {
    int starts[257] = {0};
    WF_EACH (each, from) starts[(uint8_t)(each->key[word] >> shift) + 1]++;
    for (int i = 1; i < 256; i++) starts[i] += starts[i - 1];
    WF_EACH (each, from) to->items[starts[(uint8_t)(each->key[word] >> shift)]++] = *each;
}

// A radix sort too, so what stands level keeps the order that it has.
void wf_scene_sort_by_y(wf_world *world) {
    wf_scenery *scenery = world->scenery;
    wf_footings *all = &scenery->footings[0], *spare = &scenery->footings[1];
    uint64_t differences[WF_KEY_WORDS] = {0};
    all->count = spare->count = 0;
    WF_EACH (sighting, &scenery->seen) {
        wf_footing footing = footing_of(world, *sighting);
        WF_PUSH(all, footing);
        WF_PUSH(spare, footing);
        for (int i = 0; i < WF_KEY_WORDS; i++)
            differences[i] |= footing.key[i] ^ all->items[0].key[i];
    }
    for (int word = 0; word < WF_KEY_WORDS; word++)
        for (int shift = 0; shift < 64; shift += 8) {
            if (!(uint8_t)(differences[word] >> shift)) continue;
            sort_by_byte(all, spare, word, shift);
            wf_footings *sorted = spare;
            spare = all;
            all = sorted;
        }
    for (int i = 0; i < all->count; i++) scenery->seen.items[i] = all->items[i].sighting;
}

void wf_scene_add_piece(wf_world *world, wf_sighting part, int number, double feet) {
    wf_scenery *scenery = world->scenery;
    wf_heap *outer = wf_heap_use(world->heap);
    WF_PUSH(&scenery->pieces, (wf_figure_piece){number, feet});
    part.piece = scenery->pieces.count;
    WF_PUSH(&scenery->seen, part);
    wf_heap_use(outer);
}

int wf_sighting_piece(const wf_world *world, const wf_sighting *sighting) {
    return world->scenery->pieces.items[sighting->piece - 1].number;
}

bool wf_scene_sorts_by_y(const wf_world *world) { return world->y_sort; }
