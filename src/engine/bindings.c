#include "engine/bindings.h"

#include <string.h>

#include "api/convert.h"
#include "world/core/field.h"
#include "world/physics/body.h"
#include "world/scene/scene.h"
#include "world/widgets/draggable.h"
#include "world/widgets/repeater.h"
#include "world/widgets/widget.h"

// The fields of one component whose expressions have left them behind.
typedef struct change {
    wf_simulation *sim;
    wf_entity entity;
    const wf_component *component;
    bool is_first; // The entity has not acted yet.
    int count;
    wf_assignment assignments[WF_MAX_FIELDS]; // Their values are retained.
    const wf_bound_field *bound[WF_MAX_FIELDS];
} change;

static int l_read_table(lua_State *L) {
    *(wf_value *)lua_touserdata(L, 2) = wf_check_field(L, 1, lua_touserdata(L, 3));
    return 0;
}

// From the top of the stack.
static bool read_value(const change *c, lua_State *L, const wf_bound_field *bound,
                       wf_value *value) {
    wf_type type = bound->field->type;
    if (type.kind != WF_POINTS && !wf_is_collection(type.kind)) {
        wf_to_value(L, -1, value);
        if (value->kind != type.kind)
            *value = wf_value_convert(*value, type, &c->sim->scratch.text);
        return true;
    }
    lua_pushcfunction(L, l_read_table);
    lua_pushvalue(L, -2);
    lua_pushlightuserdata(L, value);
    lua_pushlightuserdata(L, (void *)bound->field);
    if (lua_pcall(L, 3, 0, 0) == LUA_OK) return true;
    wf_driver_blame(c->sim->driver, c->entity, bound->program, lua_tostring(L, -1));
    lua_pop(L, 1);
    return false;
}

static void evaluate(change *c, const wf_bound_field *bound) {
    wf_simulation *sim = c->sim;
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    bool is_position = c->component == &wf_transform_component &&
                       bound->field->offset <= offsetof(wf_transform, y);
    if (is_position && wf_entity_is_carried(sim->world, c->entity)) return;
    if (!wf_driver_evaluate(sim->driver, c->entity, bound->program)) return;
    // A screen that is played alone reads zeros, so a share such as current / max is no number.
    bool lacks_level = sim->screen->reads_beneath && !sim->screen->beneath;
    wf_value value;
    if (bound->field->binding == WF_ALWAYS_BOUND) {
        wf_repeater_follow(sim, c->entity, bound->program);
    } else if (read_value(c, L, bound, &value) && (!lacks_level || wf_value_finite(value)) &&
               !wf_entity_holds(sim->world, c->entity, c->component, bound->field, value)) {
        c->bound[c->count] = bound;
        c->assignments[c->count++] = (wf_assignment){bound->field, wf_value_retain(value)};
    }
    lua_pop(L, 1);
}

// A component may have filled in fields from the defaults of those that are bound, as `health` does
// its `current`. It now does so from their values.
static void derive_again(change *c) {
    const wf_component *component = c->component;
    wf_world *world = c->sim->world;
    wf_arena scratch = {0};
    const void *written = c->bound[0]->written;
    void *before = memcpy(wf_arena_allocate(&scratch, component->size), written, component->size),
         *after = memcpy(wf_arena_allocate(&scratch, component->size), written, component->size);
    uint64_t assigned = 0;
    for (int i = 0; i < c->count; i++) {
        wf_field_write(c->assignments[i].field, after, c->assignments[i].value);
        assigned |= UINT64_C(1) << (c->assignments[i].field - component->schema.fields.items);
    }
    component->derive(world, before);
    component->derive(world, after);
    WF_EACH (field, &component->schema.fields) {
        wf_value was = wf_field_read(field, before), now = wf_field_read(field, after);
        if (assigned >> (field - component->schema.fields.items) & 1 ||
            wf_value_identical(was, now) ||
            !wf_value_identical(was, wf_entity_get(world, c->entity, component, field)))
            continue;
        c->bound[c->count] = c->bound[0];
        c->assignments[c->count++] = (wf_assignment){field, wf_value_retain(now)};
    }
    wf_arena_free(&scratch);
}

// Setting a transform is a jump, which is not blended between ticks. This is travel.
static bool glide(const change *c) {
    wf_world *world = c->sim->world;
    if (c->component != &wf_transform_component || c->is_first ||
        wf_entity_data(world, c->entity, &wf_body_component))
        return false;
    for (int i = 0; i < c->count; i++)
        if (!wf_field_accepts(c->assignments[i].field, c->assignments[i].value, &(wf_error){0}))
            return false;
    void *transform = wf_entity_data(world, c->entity, c->component);
    for (int i = 0; i < c->count; i++)
        wf_field_write(c->assignments[i].field, transform, c->assignments[i].value);
    wf_entity_moved(world, c->entity, false);
    return true;
}

// Together, since they may fit only each other. Otherwise each that is sound by itself.
static void apply(change *c) {
    wf_simulation *sim = c->sim;
    wf_error error;
    if (c->is_first && c->bound[0]->written) derive_again(c);
    if (!glide(c) &&
        !wf_entity_set(sim->world, c->entity, c->component, c->assignments, c->count, &error))
        for (int i = 0; i < c->count; i++)
            if (!wf_entity_set(sim->world, c->entity, c->component, &c->assignments[i], 1, &error))
                wf_driver_blame(sim->driver, c->entity, c->bound[i]->program, error.text);
    while (c->count) wf_value_release(&c->assignments[--c->count].value);
}

static bool is_shown_only(const wf_component *component) {
    return component->widget || component == &wf_repeater_component;
}

// Gives whether it changed anything in the world.
static bool refresh(wf_simulation *sim, wf_entity entity, bool is_first, bool with_widgets) {
    const wf_shared_scripts *scripts = wf_entity_scripting(sim->world, entity);
    bool changed = false;
    change c; // Its arrays are too large to clear for each entity.
    c.sim = sim, c.entity = entity, c.is_first = is_first, c.count = 0;
    for (int i = 0, count = scripts ? scripts->bound.count : 0; i < count;) {
        c.component = scripts->bound.items[i].component;
        bool is_wanted = (with_widgets || !is_shown_only(c.component)) &&
                         wf_entity_alive(sim->world, entity) &&
                         wf_entity_data(sim->world, entity, c.component);
        for (; i < count && scripts->bound.items[i].component == c.component; i++)
            if (is_wanted) evaluate(&c, &scripts->bound.items[i]);
        if (!c.count) continue;
        changed |= !is_shown_only(c.component);
        apply(&c);
    }
    return changed;
}

typedef struct aged {
    uint64_t serial;
    wf_entity entity;
} aged;

static int compare_ages(const void *first, const void *second) {
    const aged *a = first, *b = second;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

// A reload, a save or a traveller may list them in another order, or twice.
static void sort_by_age(wf_screen *screen) {
    int count = screen->bound.count;
    aged *all = wf_allocate(sizeof *all * (size_t)count);
    for (int i = 0; i < count; i++)
        all[i] =
            (aged){wf_entity_serial(screen->world, screen->bound.items[i]), screen->bound.items[i]};
    qsort(all, (size_t)count, sizeof *all, compare_ages);
    screen->bound.count = 0;
    for (int i = 0; i < count; i++)
        if (!i || all[i].serial != all[i - 1].serial) WF_PUSH(&screen->bound, all[i].entity);
    wf_free(all);
}

static void tidy(wf_screen *screen) {
    int kept = 0;
    uint64_t last = 0;
    bool is_sorted = true;
    WF_EACH (entity, &screen->bound) {
        if (!wf_entity_alive(screen->world, *entity)) continue;
        uint64_t serial = wf_entity_serial(screen->world, *entity);
        is_sorted &= !kept || serial > last;
        last = serial;
        screen->bound.items[kept++] = *entity;
    }
    screen->bound.count = kept;
    if (!is_sorted) sort_by_age(screen);
}

void wf_bindings_refresh(wf_simulation *sim) {
    WF_EACH (each, &sim->screens) {
        wf_screen *screen = *each;
        if (!screen->bound.count) continue;
        wf_simulation_enter(sim, screen);
        tidy(screen);
        // Repeaters add to them meanwhile.
        int known = wf_driver_now(screen->driver) == 0 ? 0 : screen->bound.count;
        bool changed = false;
        for (int i = 0; i < screen->bound.count; i++)
            changed |= refresh(sim, screen->bound.items[i], i >= known, true);
        if (changed) wf_cameras_revise(screen->world);
    }
}

void wf_bindings_begin(wf_simulation *sim, wf_entity entity) {
    if (sim->screen->bound.count) refresh(sim, entity, true, false);
}

void wf_bindings_renew(const wf_screen *screen) {
    WF_EACH (entity, &screen->bound) {
        wf_repeater *repeater = wf_entity_data(screen->world, *entity, &wf_repeater_component);
        if (repeater) wf_repeater_forget(repeater);
    }
}
