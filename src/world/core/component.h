// A component is declared once, as a schema and a few hooks. Its data is a struct in which each
// field has the C type of its wf_type: bool, int32_t, double, const char * (the world owns it),
// double[4] for a color, double[3] for a vector or point, wf_entity, wf_points, or for a list or a
// map a const wf_collection *, which may be NULL (the world owns both). A string with `choices` is
// held as an int, its index. Other members start as zero, in a clone too, and are the component's
// own.
#pragma once

#include "model/hash.h"
#include "model/schema.h"

typedef struct wf_world wf_world;
struct wf_transfer;

// Every hook is optional.
typedef struct wf_component {
    wf_schema schema; // A function's `call` gets the wf_world, and arguments already checked. One
                      // that takes time gives its wf_motion in `value->entity`.
    size_t size;
    bool drawn;          // It has a figure in the scene while its entity lives, enabled or not.
    bool widget;         // Its data is a wf_widget.
    bool panel;          // What is drawn under its entity is drawn in the window.
    bool stays_in_world; // Even under a panel.
    bool listens;        // A game's that has handlers for events.
    // Refuses fields that are each valid but do not fit together. It runs on templates as they
    // load, and before any change takes effect.
    bool (*validate)(const void *data, wf_error *error);
    // Refuses the written fields if they do not fit the files that they name. A save is let off.
    bool (*fits_files)(const wf_world *world, const void *data, uint64_t written, wf_error *error);
    // The component starts or stops acting: it was added to or removed from a living, enabled
    // entity, or its entity was spawned, enabled, disabled or destroyed. At a spawn, `start` runs
    // once the whole level or template has its components, parents and links.
    void (*start)(wf_world *world, wf_entity entity, void *data);
    void (*stop)(wf_world *world, wf_entity entity, void *data);
    // At a spawn, once every component of the level or template has started.
    void (*spawned)(wf_world *world, wf_entity entity, void *data);
    // Whether it is on a living entity, enabled or not. It may be told the same thing twice.
    void (*live)(wf_world *world, wf_entity entity, void *data, bool living);
    // Fields of a started component were set. Bit n of `fields` stands for field n.
    void (*changed)(wf_world *world, wf_entity entity, void *data, uint64_t fields);
    // The world transform of a started component's entity was changed by wf_entity_moved, its
    // own or an ancestor's. `jumped`: it was put there, and did not travel.
    void (*moved)(wf_world *world, wf_entity entity, void *data, bool jumped);
    // Once a tick for each started component, in the order they started.
    void (*before_physics)(wf_world *world, wf_entity entity, void *data);
    void (*after_physics)(wf_world *world, wf_entity entity, void *data);
    // Frees what the component keeps while it is stopped, just before its data goes.
    void (*release)(void *data);
    // Adds to the state hash what later ticks depend on and no field shows. Never an address.
    void (*hash)(const void *data, wf_hash *hash);
    // Writes that same state into a save, or reads it back once the fields are set and before the
    // component starts. See transfer.h.
    void (*transfer)(struct wf_transfer *t, void *data);
    // In place of `start`, for one that was started when it was saved.
    void (*resume)(wf_world *world, wf_entity entity, void *data);
    // Fills in the fields that the first `start` does, so a save does not take them for play's
    // work.
    void (*derive)(const wf_world *world, void *data);
} wf_component;

// For the tables of fields. A field has the name of its member.
#define WF_MEMBER(owner, member, value_kind)                                                       \
    .name = #member, .type.kind = (value_kind), .offset = offsetof(owner, member)
#define WF_DEFAULT(value) .initial = {.kind = WF_FLOAT, .number = (value)}
#define WF_DEFAULT_TRUE .initial = {.kind = WF_BOOLEAN, .boolean = true}
#define WF_DEFAULT_TEXT(text) .initial = {.kind = WF_STRING, .string = (text)}
#define WF_WITHIN(limit) .minimum = -(limit), .maximum = (limit)
#define WF_MAX_SECONDS 1e12

// Transforms stay within these, in the world too, so that arithmetic on them stays finite.
#define WF_MAX_COORDINATE 1e9
#define WF_MAX_SCALE 1e6

// Every entity has a transform.
typedef struct wf_transform {
    double x, y, angle, scale_x, scale_y;
} wf_transform;

extern const wf_component wf_transform_component, wf_sprite_component, wf_tilemap_component;
// The engine's own components, `transform` first, ending with NULL.
extern const wf_component *const wf_built_in_components[];
