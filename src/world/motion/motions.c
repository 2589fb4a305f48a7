#include "world/motion/internal.h"

enum { MAX_MOTIONS = 4000000 };
_Static_assert(MAX_MOTIONS <= 1 << WF_INDEX_BITS, "a motion's index must fit in a handle");

// An ended motion rests for two steps before its slot is reused, so that both script phases of a
// tick can read its status.
struct wf_motions {
    wf_world *world;
    wf_arena arena;
    wf_motion_records slots;
    wf_motion_records by_entity;   // Each entity's first running motion, by its index.
    WF_ARRAY(wf_motion) unsettled; // Those of this step whose end waits for physics.
    wf_link running, ended, resting, spare;
};

static wf_motion_record *record_of(wf_link *link) { return WF_OWNER(link, wf_motion_record, link); }

// A crowd's records do not fit in the cache. The link may be a list's head, and is never read.
static inline __attribute__((always_inline)) void prefetch_record(const wf_link *link) {
    enum { LINE = 64 };
    uintptr_t record = (uintptr_t)link - offsetof(wf_motion_record, link);
    for (size_t at = 0; at < sizeof(wf_motion_record); at += LINE)
        __builtin_prefetch((const void *)(record + at)); // NOLINT(performance-no-int-to-ptr)
}

wf_motions *wf_motions_new(wf_world *world) {
    wf_motions *motions = wf_allocate(sizeof *motions);
    motions->world = world;
    wf_list_init(&motions->running);
    wf_list_init(&motions->ended);
    wf_list_init(&motions->resting);
    wf_list_init(&motions->spare);
    return motions;
}

void wf_motions_free(wf_motions *motions) {
    if (!motions) return;
    WF_EACH (slot, &motions->slots) WF_FREE(&(*slot)->route);
    WF_FREE(&motions->slots);
    WF_FREE(&motions->by_entity);
    WF_FREE(&motions->unsettled);
    wf_arena_free(&motions->arena);
    wf_free(motions);
}

static void recycle(wf_motions *motions, wf_link *list) {
    WF_EACH_LINK (link, list) {
        wf_motion *handle = &record_of(link)->handle;
        if (!++handle->generation) handle->generation = 1;
    }
    wf_list_splice(&motions->spare, list);
}

void wf_motions_clear(wf_motions *motions) {
    recycle(motions, &motions->running);
    recycle(motions, &motions->ended);
    recycle(motions, &motions->resting);
    motions->by_entity.count = 0;
}

bool wf_motions_idle(const wf_motions *motions) {
    return wf_list_empty(&motions->running) && wf_list_empty(&motions->ended) &&
           wf_list_empty(&motions->resting);
}

static wf_motion_record *find(const wf_motions *motions, wf_motion handle) {
    if (handle.index >= (uint32_t)motions->slots.count) return NULL;
    wf_motion_record *motion = motions->slots.items[handle.index];
    return wf_same(motion->handle, handle) ? motion : NULL;
}

wf_motion_state wf_motion_status(const wf_motions *motions, wf_motion motion) {
    const wf_motion_record *record = find(motions, motion);
    return record ? record->state : WF_MOTION_ARRIVED;
}

bool wf_motion_hit_wall(const wf_motions *motions, wf_motion motion) {
    const wf_motion_record *record = find(motions, motion);
    return record && record->hit_wall;
}

wf_entity wf_motion_entity(const wf_motions *motions, wf_motion motion) {
    const wf_motion_record *record = find(motions, motion);
    return record ? record->entity : (wf_entity){0};
}

static wf_motion_record *first_of(const wf_motions *motions, wf_entity entity) {
    if (entity.index >= (uint32_t)motions->by_entity.count) return NULL;
    wf_motion_record *first = motions->by_entity.items[entity.index];
    return first && wf_same(first->entity, entity) ? first : NULL;
}

// Where the entity's chain of motions points to `motion`. NULL gives the end of the chain.
static wf_motion_record **place_of(wf_motions *motions, wf_entity entity,
                                   const wf_motion_record *motion) {
    while ((uint32_t)motions->by_entity.count <= entity.index) WF_PUSH(&motions->by_entity, NULL);
    wf_motion_record **place = &motions->by_entity.items[entity.index];
    while (*place != motion) place = &(*place)->sibling;
    return place;
}

static void report_end(wf_motions *motions, wf_motion_record *motion, wf_motion_state state) {
    motion->state = state;
    wf_list_append(&motions->ended, &motion->link);
    wf_world_raise(motions->world,
                   (wf_event){.kind = WF_EVENT_MOTION,
                              .target = motion->entity,
                              .trigger = motion->handle,
                              .value = WF_BOOLEAN_VALUE(state == WF_MOTION_ARRIVED)});
}

static void end(wf_motions *motions, wf_motion_record *motion, wf_motion_state state) {
    *place_of(motions, motion->entity, motion) = motion->sibling;
    wf_list_remove(&motion->link);
    if (motion->kind->end) motion->kind->end(motions->world, motion);
    report_end(motions, motion, state);
}

void wf_motion_stop(wf_motions *motions, wf_motion motion) {
    wf_motion_record *record = find(motions, motion);
    if (record && record->state == WF_MOTION_RUNNING) end(motions, record, WF_MOTION_STOPPED);
}

void wf_motions_stop_entity(wf_motions *motions, wf_entity entity) {
    for (wf_motion_record *motion = first_of(motions, entity); motion; motion = motion->sibling)
        end(motions, motion, WF_MOTION_STOPPED);
}

void wf_motions_interrupt(wf_world *world, wf_entity entity, unsigned channels,
                          const wf_field *field) {
    wf_motions *motions = wf_world_motions(world);
    for (wf_motion_record *motion = first_of(motions, entity); motion; motion = motion->sibling)
        if ((motion->channels & channels) || (field && motion->field == field))
            end(motions, motion, WF_MOTION_STOPPED);
}

const wf_motion_record *wf_entity_first_motion(wf_world *world, wf_entity entity,
                                               unsigned channels) {
    const wf_motion_record *motion = first_of(wf_world_motions(world), entity);
    while (motion && !(motion->channels & channels)) motion = motion->sibling;
    return motion;
}

static bool add_slot(wf_motions *motions, wf_error *error) {
    if (motions->slots.count == MAX_MOTIONS)
        return wf_fail(error, "there are more motions than the limit of 4000000");
    wf_motion_record *motion = WF_NEW(&motions->arena, wf_motion_record, 1);
    motion->handle = (wf_motion){(uint32_t)motions->slots.count, 1};
    WF_PUSH(&motions->slots, motion);
    wf_list_append(&motions->spare, &motion->link);
    return true;
}

static wf_motion_record *take(wf_motions *motions, wf_entity entity, wf_value *value,
                              wf_error *error) {
    if (wf_list_empty(&motions->spare) && !add_slot(motions, error)) return NULL;
    wf_motion_record *motion = record_of(motions->spare.next);
    wf_list_remove(&motion->link);
    prefetch_record(motions->spare.next);
    *motion = (wf_motion_record){.handle = motion->handle,
                                 .entity = entity,
                                 .route = {motion->route.items, 0, motion->route.capacity}};
    *value = (wf_value){.kind = WF_MOTION, .entity = motion->handle};
    return motion;
}

bool wf_motion_skip(wf_world *world, wf_entity entity, wf_motion_state state, wf_value *value,
                    wf_error *error) {
    wf_motions *motions = wf_world_motions(world);
    wf_motion_record *motion = take(motions, entity, value, error);
    if (motion) report_end(motions, motion, state);
    return motion != NULL;
}

static void run(wf_motions *motions, wf_motion_record *motion) {
    motion->transform = wf_entity_data(motions->world, motion->entity, &wf_transform_component);
    *place_of(motions, motion->entity, NULL) = motion;
    wf_list_append(&motions->running, &motion->link);
}

wf_motion_record *wf_motion_begin(wf_world *world, wf_entity entity, const wf_motion_kind *kind,
                                  unsigned channels, const wf_field *field, wf_value *value,
                                  wf_error *error) {
    wf_motions *motions = wf_world_motions(world);
    wf_motion_record *motion = take(motions, entity, value, error);
    if (!motion) return NULL;
    wf_motions_interrupt(world, entity, channels, field);
    motion->kind = kind;
    motion->channels = channels;
    motion->field = field;
    run(motions, motion);
    return motion;
}

void wf_motions_list(const wf_motions *motions, wf_motion_records *found) {
    const wf_link *lists[] = {&motions->running, &motions->ended, &motions->resting};
    for (int i = 0; i < WF_COUNT(lists); i++)
        WF_EACH_LINK (link, lists[i]) WF_PUSH(found, record_of(link));
}

int wf_motions_resting(const wf_motions *motions) {
    int count = 0;
    WF_EACH_LINK (link, &motions->resting) count++;
    return count;
}

wf_motion wf_motion_restore(wf_world *world, const wf_motion_record *saved, bool is_resting) {
    wf_motions *motions = wf_world_motions(world);
    wf_value handle = {0};
    wf_motion_record *motion = take(motions, saved->entity, &handle, &(wf_error){0});
    wf_free(motion ? motion->route.items : saved->route.items);
    if (!motion) return (wf_motion){0};
    *motion = *saved;
    motion->handle = handle.entity;
    if (motion->kind)
        run(motions, motion);
    else
        wf_list_append(is_resting ? &motions->resting : &motions->ended, &motion->link);
    return motion->handle;
}

void wf_motions_step(wf_motions *motions) {
    recycle(motions, &motions->resting);
    wf_list_splice(&motions->resting, &motions->ended);
    // A step ends no motion but its own, since the hooks that it sets off only raise events.
    WF_EACH_LINK (link, &motions->running) {
        wf_motion_record *motion = record_of(link);
        prefetch_record(link->next->next);
        if (link->next != &motions->running) {
            __builtin_prefetch(record_of(link->next)->transform);
            __builtin_prefetch(record_of(link->next)->route.items);
        }
        if (!wf_entity_enabled(motions->world, motion->entity)) continue;
        motion->tick++;
        motion->outcome = motion->kind->step(motions->world, motion);
        // A chase or a flight ends before its step, and the rest after their last.
        bool has_moved =
            motion->channels && (motion->ticks || !motion->kind->end || motion->through_walls);
        if (has_moved && wf_body_to_steer(motions->world, motion->entity))
            WF_PUSH(&motions->unsettled, motion->handle);
        else if (motion->outcome != WF_MOTION_RUNNING)
            end(motions, motion, motion->outcome);
    }
}

void wf_motions_settle(wf_motions *motions) {
    WF_EACH (handle, &motions->unsettled) {
        wf_motion_record *motion = find(motions, *handle);
        if (motion->state != WF_MOTION_RUNNING) continue;
        const wf_body *body = wf_entity_body(motions->world, motion->entity);
        // One that only faces its way goes on, though it has no room to turn.
        bool moves = motion->channels & WF_MOVES;
        motion->hit_wall |= body && !motion->through_walls && wf_body_blocked(body, moves, !moves);
        if (motion->hit_wall) motion->outcome = WF_MOTION_STOPPED;
        if (motion->outcome != WF_MOTION_RUNNING) end(motions, motion, motion->outcome);
    }
    motions->unsettled.count = 0;
}

void wf_motion_moved(wf_world *world, const wf_motion_record *motion) {
    wf_body *body = wf_entity_body(world, motion->entity);
    if (body)
        wf_body_hold(body, motion->channels & WF_MOVES, motion->channels & WF_TURNS,
                     motion->through_walls);
    wf_entity_moved(world, motion->entity, false);
}

void wf_motion_set_world_position(wf_world *world, wf_entity entity, wf_transform *transform,
                                  wf_xy position) {
    double angle = transform->angle;
    wf_entity_put(world, entity, position, 0);
    transform->angle = angle;
}

void wf_motion_set_world_angle(wf_world *world, wf_entity entity, wf_transform *transform,
                               double angle) {
    wf_xy kept = {transform->x, transform->y};
    wf_entity_put(world, entity, kept, angle);
    transform->x = kept.x;
    transform->y = kept.y;
}

wf_xy wf_motion_position(const wf_world *world, wf_entity entity) {
    wf_transform at = wf_entity_world_transform(world, entity);
    return (wf_xy){wf_bounded(at.x, WF_MAX_COORDINATE), wf_bounded(at.y, WF_MAX_COORDINATE)};
}

bool wf_place_position(const wf_world *world, wf_value place, wf_xy *position) {
    wf_transform at = {.x = place.parts[0], .y = place.parts[1]};
    if (place.kind == WF_ENTITY) at = wf_entity_world_transform(world, place.entity);
    *position = (wf_xy){wf_bounded(at.x, WF_MAX_COORDINATE), wf_bounded(at.y, WF_MAX_COORDINATE)};
    return place.kind == WF_ENTITY ? wf_entity_alive(world, place.entity) : place.kind != WF_NONE;
}

bool wf_motion_duration(double distance, double speed, double seconds, int64_t *ticks,
                        wf_error *error) {
    if (seconds <= 0 && speed <= 0)
        return wf_fail(error, "\"speed\" or \"seconds\" must be above 0");
    *ticks = wf_seconds_to_ticks(seconds > 0 ? seconds : fmin(distance / speed, WF_MAX_SECONDS));
    return true;
}

// The rest of a record depends on its kind, and shows in what it moves.
void wf_motions_hash(const wf_motions *motions, wf_hash *hash) {
    WF_EACH_LINK (link, &motions->running) {
        const wf_motion_record *motion = record_of(link);
        wf_hash_handle(hash, motion->entity);
        wf_hash_string(hash, motion->field ? motion->field->name : NULL);
        WF_HASH_INTEGERS(hash, motion->channels, motion->tick, motion->ticks, motion->easing);
    }
}
