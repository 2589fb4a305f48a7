// Reading a world, or travellers into one. As at a spawn, entities are all made, then joined to
// each other, then started; and those that are new in a changed game come after, in the usual way.
#include "base/limits.h"
#include "world/level/spawn.h"
#include "world/physics/physics.h"
#include "world/save/internal.h"

#define LAST_SERIAL (UINT64_C(1) << 39) // A figure's order has room for this many.

typedef struct saved_entity {
    wf_transfer t;
    const wf_saved_origin *origin; // NULL for a bare one.
    wf_blueprint *blueprint;
    const struct saved_entity *owner;
    const char *name;
    bool is_lost, is_placed, is_destroyed;
    bool has_moved;
    wf_slot *slot; // NULL if it is lost.
} saved_entity;

typedef struct reading {
    wf_transfer_context context;
    wf_transfer t;
    wf_world *world;
    wf_level *level;
    wf_save_numbers *numbers;
    const wf_arrival_desc *arrival; // NULL for a whole world.
    wf_origins origins;
    WF_ARRAY(saved_entity) entities;
    int first_number, first_birth;
} reading;

#define EACH_KEPT(saved, r)                                                                        \
    WF_EACH (saved, &(r)->entities)                                                                \
        if ((saved)->slot)

static const char *description_of(reading *r, const wf_saved_origin *origin) {
    if (origin->kind == WF_ORIGIN_TEMPLATE)
        return wf_arena_format(&r->context.scratch, "the template \"%.100s\"", origin->name);
    return origin->name ? wf_arena_format(&r->context.scratch, "\"%.100s\"", origin->name)
                        : "an entity with no name";
}

// An owner's own blueprint knows best what its child of this name now is.
static void find_blueprint(reading *r, saved_entity *saved) {
    const saved_entity *owner = saved->owner;
    if (!saved->origin) return;
    saved->blueprint = saved->origin->blueprint;
    const wf_map *members =
        owner && owner->blueprint ? owner->blueprint->makeup->member_names : NULL;
    if (members && saved->origin->name) saved->blueprint = wf_map_get(members, saved->origin->name);
    saved->is_lost = !saved->blueprint || (owner && owner->is_lost);
    bool has_left_its_level = saved->is_placed && !saved->origin->home;
    if (saved->is_lost && saved->origin->kind != WF_ORIGIN_CHILD && !has_left_its_level)
        wf_transfer_note(&saved->t,
                         "the game no longer has %s, so what was made from it is dropped",
                         description_of(r, saved->origin));
}

static void list_entity(reading *r, wf_transfer t) {
    saved_entity *saved = &r->entities.items[r->entities.count];
    int origin = wf_take_index(&t, "origin"), owner = -1;
    wf_transfer_int(&t, "owner", &owner, -1, INT32_MAX);
    owner -= r->first_number;
    *saved = (saved_entity){t, .name = wf_take_string(&t, "name"),
                            .is_placed = wf_take_flag(&t, "placed"),
                            .is_destroyed = wf_take_flag(&t, "destroyed")};
    if (origin && origin <= r->origins.all.count) saved->origin = &r->origins.all.items[origin - 1];
    if (owner >= 0 && owner < r->entities.count) saved->owner = &r->entities.items[owner];
    find_blueprint(r, saved);
    const wf_blueprint *made = saved->blueprint;
    if ((origin && !saved->origin) || (saved->is_destroyed && r->arrival) ||
        (saved->is_placed && !saved->is_lost && (!made || made->owner || made->is_template)))
        wf_transfer_damaged(&t);
    else if (saved->is_placed && made)
        saved->name = made->name;
    r->entities.count++;
}

static int64_t size_of(const wf_blueprints *blueprints) {
    int64_t size = 0;
    WF_EACH (blueprint, blueprints) size += (*blueprint)->makeup->size;
    return size;
}

// False if they are damaged, or too many. The world is still untouched.
static bool list_entities(reading *r) {
    r->origins = wf_origins_read(&r->t, r->level);
    if (r->arrival) r->origins.new_entities.count = 0;
    wf_transfer_int(&r->t, "first_entity", &r->first_number, 1, INT32_MAX / 2);
    wf_transfer all = wf_transfer_array(&r->t, "entities");
    r->entities.items = WF_NEW(&r->context.scratch, saved_entity, cJSON_GetArraySize(all.json));
    while (all.next) list_entity(r, wf_transfer_object(&all, NULL));
    int64_t total = r->entities.count + size_of(&r->origins.new_entities);
    WF_EACH (saved, &r->entities)
        if (saved->origin) total += size_of(&saved->origin->new_children);
    wf_error error;
    if (wf_slots_available(r->world, total, &error)) return !r->context.damage;
    wf_fault(r->context.site, NULL, "%s", error.text);
    return false;
}

static wf_slot *namesake_of(const reading *r, const saved_entity *saved) {
    const wf_world *world = r->world;
    if (saved->owner)
        return saved->owner->slot && saved->name
                   ? wf_slot_member(world, saved->owner->slot, saved->name)
                   : NULL;
    if (saved->name) return wf_slot_of(world, wf_world_find(world, saved->name));
    bool is_home = saved->is_placed && saved->blueprint->level == r->level;
    return is_home ? wf_slot_of(world, saved->blueprint->makeup->spawned) : NULL;
}

static void add_leaver(wf_slots *leavers, wf_slot *slot) {
    if (!slot->marked) WF_PUSH(leavers, slot);
    slot->marked = true;
}

// Gives each traveller the slot of its namesake, emptied, and removes the others that go.
static void displace(reading *r) {
    wf_world *world = r->world;
    wf_slots leavers = {0}, departed = r->arrival->is_return ? wf_travelling_slots(world) : leavers;
    WF_EACH (saved, &r->entities) {
        wf_slot *slot = saved->is_lost ? NULL : namesake_of(r, saved);
        if (slot && slot->alive && !slot->marked) add_leaver(&leavers, saved->slot = slot);
    }
    int heirs = leavers.count;
    WF_EACH (slot, &departed) add_leaver(&leavers, *slot);
    WF_EACH_LINK (link, &world->living_slots) {
        wf_slot *slot = WF_OWNER(link, wf_slot, order);
        const wf_slot *owner = slot->relations ? wf_slot_of(world, slot->relations->owner) : NULL;
        if (owner && owner->marked && !slot->reparented) add_leaver(&leavers, slot);
    }
    WF_EACH (slot, &leavers) (*slot)->marked = false;
    for (int i = 0; r->arrival->displace && i < leavers.count; i++)
        r->arrival->displace(r->arrival->user, leavers.items[i]->handle, i < heirs);
    wf_slots_vacate(world, &leavers);
    for (int i = heirs; i < leavers.count; i++) wf_slot_end_life(world, leavers.items[i]);
    for (int i = heirs; i < leavers.count; i++) wf_entity_remove(world, leavers.items[i]->handle);
    WF_FREE(&leavers);
    WF_FREE(&departed);
}

// A destroyed entity's name still hides the same one further out.
static void reserve_names(const reading *r) {
    WF_EACH (entity, &r->level->entities) {
        wf_slot nobody = {0};
        (*entity)->makeup->spawned = nobody.handle;
        if ((*entity)->name)
            wf_slot_set_name(r->world, &nobody, (*entity)->name, (*entity)->makeup->scope);
    }
}

static void give_name(const reading *r, const saved_entity *saved) {
    wf_slot *slot = saved->slot;
    if (!saved->name) return;
    if (slot->relations && slot->relations->owner.generation)
        slot->name = wf_intern(r->world->names, saved->name);
    else
        wf_slot_set_name(r->world, slot, saved->name, saved->is_placed ? slot->scope : NULL);
}

static void make_entity(reading *r, saved_entity *saved) {
    wf_world *world = r->world;
    if (!r->arrival) {
        uint64_t serial = 0;
        wf_transfer_count(&saved->t, "serial", &serial);
        if (serial <= world->last_serial || serial > LAST_SERIAL)
            wf_transfer_damaged(&saved->t);
        else
            world->last_serial = serial - 1;
    }
    wf_slot *slot = saved->slot ? saved->slot : wf_slot_new(world);
    wf_blueprint *blueprint = saved->blueprint;
    saved->slot = slot;
    wf_slot_fill(world, slot, blueprint);
    slot->is_placed = saved->is_placed;
    slot->reparented = wf_take_flag(&saved->t, "reparented");
    if (saved->is_placed) blueprint->makeup->spawned = slot->handle;
    slot->scope = saved->is_placed ? blueprint->makeup->scope
                  : saved->owner   ? saved->owner->slot->scope
                                   : wf_scope_read(&saved->t, r->level, blueprint);
    if (wf_transfer_has(&saved->t, "owner", false))
        wf_slot_relations(world, slot)->owner =
            saved->owner ? saved->owner->slot->handle : WF_STALE_ENTITY;
    give_name(r, saved);
}

static void make_entities(reading *r) {
    wf_number_range *range = wf_number_range_begin(&r->numbers->entities, r->world);
    range->first = r->first_number;
    WF_EACH (saved, &r->entities) {
        saved->is_lost |= saved->owner && saved->owner->is_lost;
        if (!saved->is_lost) make_entity(r, saved);
        WF_PUSH(&range->handles, saved->slot ? saved->slot->handle : (wf_entity){0});
    }
    EACH_KEPT(saved, r) {
        wf_members_read(&saved->t, saved->slot);
        if (saved->is_destroyed) wf_slot_end_life(r->world, saved->slot);
    }
    if (r->arrival) return;
    uint64_t last_serial = 0;
    wf_transfer_count(&r->t, "last_serial", &last_serial);
    if (last_serial < r->world->last_serial || last_serial > LAST_SERIAL)
        wf_transfer_damaged(&r->t);
    else
        r->world->last_serial = last_serial;
}

// False if its blueprint has no say in that. The parent is NULL if it is none, or is destroyed.
static bool find_usual_parent(const reading *r, const wf_slot *slot, wf_slot **parent) {
    const wf_makeup *makeup = slot->blueprint ? slot->blueprint->makeup : NULL;
    wf_slot *owner = slot->relations ? wf_slot_of(r->world, slot->relations->owner) : NULL;
    if (!makeup || slot->reparented || !slot->alive) return false;
    if (slot->is_placed && slot->blueprint->level == r->level)
        *parent = makeup->parent
                      ? wf_slot_of(r->world, wf_world_find(r->world, makeup->parent->name))
                      : NULL;
    else if (owner && slot->name)
        *parent =
            makeup->parent_name ? wf_slot_member(r->world, owner, makeup->parent_name) : owner;
    else
        return false;
    return true;
}

static void attach(const reading *r, wf_slot *slot, wf_slot *parent) {
    wf_slot_attach(r->world, slot, parent && (parent->alive || !slot->alive) ? parent : NULL);
}

static void build_new_children(const reading *r, const saved_entity *saved, wf_slots *built) {
    if (!saved->origin || saved->origin->blueprint != saved->blueprint || !saved->slot->alive)
        return;
    WF_EACH (member, &saved->origin->new_children) {
        wf_slot *child = wf_build_member(r->world, saved->slot, *member);
        WF_PUSH(built, child);
    }
}

static void build_newcomers(reading *r) {
    wf_slots built = {0};
    r->first_birth = r->world->births.count;
    WF_EACH (entity, &r->origins.new_entities) {
        wf_slot *slot = wf_build_placed(r->world, *entity);
        WF_PUSH(&built, slot);
    }
    EACH_KEPT(saved, r) build_new_children(r, saved, &built);
    WF_EACH (slot, &built) {
        wf_slot *parent =
            wf_slot_of(r->world, (*slot)->relations ? (*slot)->relations->owner : (wf_entity){0});
        find_usual_parent(r, *slot, &parent);
        attach(r, *slot, parent);
    }
    WF_FREE(&built);
}

// Play's parents and a changed game's may form a cycle together. Each climb marks its way, and
// stops where an earlier one has been; it has found a cycle if it comes upon itself.
static void break_cycles(const reading *r) {
    wf_slots climbed = {0};
    WF_EACH_LINK (link, &r->world->living_slots) WF_PUSH(&climbed, WF_OWNER(link, wf_slot, order));
    EACH_KEPT(saved, r) WF_PUSH(&climbed, saved->slot);
    WF_EACH (start, &climbed) {
        wf_slot *at = *start, *last = NULL;
        for (; at && !at->marked && wf_slot_parent(at); last = at, at = wf_slot_parent(at)) {
            at->marked = true;
            at->relations->scratch = *start;
        }
        if (last && at && at->marked && at->relations->scratch == *start) wf_slot_detach(last);
    }
    WF_EACH (slot, &climbed) (*slot)->marked = false;
    WF_FREE(&climbed);
}

static wf_slot *saved_parent(const reading *r, saved_entity *saved) {
    return wf_slot_of(r->world, wf_take_entity(&saved->t, "parent"));
}

static void attach_entities(reading *r) {
    EACH_KEPT(saved, r) {
        wf_slot *parent = saved_parent(r, saved);
        // One that leaves its parent behind must not be put under it again by a later save.
        if (r->arrival && !parent)
            saved->slot->reparented |= wf_transfer_has(&saved->t, "parent", false);
        find_usual_parent(r, saved->slot, &parent);
        attach(r, saved->slot, parent);
    }
    break_cycles(r);
    EACH_KEPT(saved, r)
    for (wf_transfer children = wf_transfer_array(&saved->t, "children"); children.next;) {
        wf_slot *child = wf_slot_of(r->world, wf_take_entity(&children, NULL));
        if (child && wf_slot_parent(child) == saved->slot) attach(r, child, saved->slot);
    }
}

// One that play has put somewhere stays there, though it now has another parent.
static void keep_place(const reading *r, saved_entity *saved) {
    wf_slot *slot = saved->slot, *parent = saved_parent(r, saved);
    bool had_parent = wf_transfer_has(&saved->t, "parent", false);
    if (wf_slot_parent(slot) == parent && (parent || !had_parent)) return;
    if (!saved->has_moved && !slot->reparented && slot->is_placed && !r->arrival) return;
    if (!saved->has_moved && saved->owner) return;
    wf_transform at = slot->transform;
    if (had_parent) WF_TRANSFER_NUMBERS(&saved->t, "in_world", &at, WF_MAX_COORDINATE);
    wf_entity_put(r->world, slot->handle, (wf_xy){at.x, at.y}, at.angle);
    if (wf_slot_parent(slot)) return;
    slot->transform.scale_x = wf_bounded(at.scale_x, WF_MAX_SCALE);
    slot->transform.scale_y = wf_bounded(at.scale_y, WF_MAX_SCALE);
}

static void fill_entities(reading *r) {
    EACH_KEPT(saved, r) {
        r->context.entity = saved->slot->handle;
        wf_links_read(&saved->t, saved->slot);
        if (saved->blueprint) wf_slot_join_fields(r->world, saved->slot);
        saved->has_moved = wf_contents_read(&saved->t, saved->slot);
    }
    r->context.entity = (wf_entity){0};
    EACH_KEPT(saved, r) keep_place(r, saved);
    wf_births_join(r->world, r->first_birth);
}

// A component that a changed game has added is told that it has started.
static void finish_resuming(wf_world *world, wf_slot *slot) {
    bool has_new = false;
    for (wf_instance *each = slot->instances; each; each = each->next) {
        has_new |= each->is_new && !each->resumes;
        each->resumes = false;
    }
    if (has_new)
        wf_world_raise(world, (wf_event){.kind = WF_EVENT_STARTED, .target = slot->handle});
}

// What their components raise as they start, they raised when they first did.
static void start_entities(reading *r) {
    wf_world *world = r->world;
    int events = world->events.count;
    for (int i = r->first_birth; i < world->births.count; i++)
        wf_slot_refresh(world, world->births.items[i].slot, false);
    EACH_KEPT(saved, r) wf_slot_refresh(world, saved->slot, false);
    EACH_KEPT(saved, r)
    if (world->observer)
        world->observer(world->observer_user, saved->slot->handle, saved->blueprint,
                        (wf_entity){0});
    EACH_KEPT(saved, r) wf_slot_sync(world, saved->slot);
    world->events.count = events;
    EACH_KEPT(saved, r) finish_resuming(world, saved->slot);
}

// What was attached to a namesake goes where the traveller is, and wakes or rests with it.
static void bring_attached_along(const reading *r) {
    wf_world *world = r->world;
    EACH_KEPT(saved, r) {
        if (wf_slot_parent(saved->slot)) continue;
        int first = world->work.count;
        wf_slot_push_tree(world, saved->slot);
        for (int i = first; i < world->work.count; i++) wf_slot_sync(world, world->work.items[i]);
        world->work.count = first;
        wf_entity_moved(world, saved->slot->handle, true);
    }
}

static void read_motions(reading *r) {
    wf_number_range *range = wf_number_range_begin(&r->numbers->motions, r->world);
    wf_transfer_int(&r->t, "first_motion", &range->first, 1, INT32_MAX / 2);
    wf_motions_read(&r->t, range);
}

static void read_systems(reading *r) {
    wf_transfer scene = wf_transfer_object(&r->t, "scene"),
                physics = wf_transfer_object(&r->t, "physics");
    wf_events_transfer(&r->t);
    wf_orders_transfer(&r->t);
    wf_scenery_transfer(&scene);
    wf_physics_transfer(r->world->physics, &physics);
}

static bool read_entities(reading *r) {
    if (!list_entities(r)) return false;
    if (r->arrival)
        displace(r);
    else
        reserve_names(r);
    make_entities(r);
    build_newcomers(r);
    attach_entities(r);
    fill_entities(r);
    if (r->context.damage) return false;
    start_entities(r);
    read_motions(r);
    if (r->arrival)
        bring_attached_along(r);
    else
        read_systems(r);
    wf_births_finish(r->world, r->first_birth, (wf_entity){0});
    return !r->context.damage;
}

static void begin(reading *r, const wf_site *site, const cJSON *json) {
    r->context = wf_save_context(r->world, r->numbers);
    r->context.site = site;
    r->context.arrives = r->arrival != NULL;
    r->t = wf_transfer_begin(&r->context, json);
}

static bool finish(reading *r) {
    bool is_read = r->t.json && read_entities(r);
    const cJSON *damage = r->context.damage;
    if (damage || !r->t.json)
        wf_fault(r->context.site, damage, "the save is damaged: this is no part of a saved level");
    wf_arena_free(&r->context.scratch);
    return is_read;
}

bool wf_world_read(wf_world *world, wf_level *level, const wf_site *site, const cJSON *json,
                   wf_save_numbers *numbers) {
    reading r = {.world = world, .level = level, .numbers = numbers};
    begin(&r, site, json);
    wf_world_replace_level(world, world->spawned_level = level);
    world->last_serial = 0;
    wf_xy gravity = level->gravity;
    if (wf_transfer_has(&r.t, "gravity", false))
        WF_TRANSFER_NUMBERS(&r.t, "gravity", &gravity, WF_MAX_SPEED);
    wf_physics_set_gravity(world->physics, gravity);
    return finish(&r);
}

bool wf_travellers_read(wf_world *world, const wf_arrival_desc *desc) {
    reading r = {
        .world = world, .level = world->spawned_level, .numbers = desc->numbers, .arrival = desc};
    begin(&r, desc->site, desc->json);
    return finish(&r);
}
