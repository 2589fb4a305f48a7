// Animating any field that is made of numbers.
#include <string.h>

#include "world/motion/internal.h"

enum { LONGEST_NAME = 256 };

static double held_in_range(const wf_field *field, double number) {
    if (field->minimum == field->maximum) return number;
    return fmin(fmax(number, field->minimum), field->maximum);
}

static wf_value current_value(const wf_motion_record *motion) {
    const wf_field *field = motion->field;
    wf_value value = {.kind = field->type.kind};
    double first = held_in_range(field, wf_tween_part(motion, 0));
    if (field->type.kind == WF_FLOAT) return WF_FLOAT_VALUE(first);
    if (field->type.kind == WF_INTEGER)
        return WF_INTEGER_VALUE((int32_t)fmin(fmax(round(first), INT32_MIN), INT32_MAX));
    for (int i = 0; i < wf_part_count(field->type.kind); i++) {
        value.parts[i] = held_in_range(field, wf_tween_part(motion, i));
        if (field->type.kind == WF_COLOR && motion->tick < motion->ticks)
            value.parts[i] = fmin(fmax(value.parts[i], 0), 1);
    }
    return value;
}

static wf_motion_state step_field(wf_world *world, wf_motion_record *motion) {
    wf_assignment assignment = {motion->field, current_value(motion)};
    const wf_component *component = motion->component;
    wf_error error;
    if (!wf_entity_data(world, motion->entity, component) ||
        !wf_entity_set(world, motion->entity, component, &assignment, 1, &error))
        return WF_MOTION_STOPPED;
    return wf_motion_progress(motion);
}

// Setting a transform is a jump, and this is travel.
static wf_motion_state step_transform(wf_world *world, wf_motion_record *motion) {
    double number = current_value(motion).number;
    memcpy((char *)motion->transform + motion->field->offset, &number, sizeof number);
    wf_motion_moved(world, motion);
    return wf_motion_progress(motion);
}

static bool is_numeric(const wf_field *field) {
    return field->type.kind == WF_FLOAT || field->type.kind == WF_INTEGER ||
           wf_part_count(field->type.kind);
}

static bool transfer_field(wf_transfer *t, wf_motion_record *motion) {
    bool travels = motion->component == &wf_transform_component;
    return wf_tween_transfer(t, motion) && motion->field && is_numeric(motion->field) &&
           travels == (motion->kind == &wf_transform_motion);
}

const wf_motion_kind wf_field_motion = {"field", step_field, NULL, transfer_field};

const wf_motion_kind wf_transform_motion = {"transform", step_transform, NULL, transfer_field};

static unsigned channel_of(const wf_field *field) {
    switch (field->offset) {
    case offsetof(wf_transform, x): return WF_MOVES_X;
    case offsetof(wf_transform, y): return WF_MOVES_Y;
    case offsetof(wf_transform, angle): return WF_TURNS;
    default: return 0;
    }
}

static const wf_component *find_component(const wf_world *world, const char *path, const char *dot,
                                          wf_error *error) {
    char name[LONGEST_NAME];
    size_t length = dot ? (size_t)(dot - path) : sizeof name;
    if (length >= sizeof name) {
        wf_fail(error, "\"%.60s\" must be a component and its field, like \"transform.x\"", path);
        return NULL;
    }
    memcpy(name, path, length);
    name[length] = '\0';
    const wf_component *component = wf_world_component(world, name);
    if (component) return component;
    wf_spelling spelling = {.wanted = name};
    wf_schemas_find(wf_world_schemas(world), name, &spelling);
    wf_fail(error, "unknown component \"%.60s\"%s", name, wf_spelling_hint(&spelling));
    return NULL;
}

static const wf_field *find_field(const wf_component *component, const char *name,
                                  wf_error *error) {
    const wf_field *field = wf_fields_find(component->schema.fields, name, NULL);
    if (field && !field->read_only && is_numeric(field)) return field;
    wf_spelling spelling = {.wanted = name};
    wf_fields_find(component->schema.fields, name, &spelling);
    const char *owner = component->schema.name;
    if (!field)
        wf_fail(error, "\"%s\" has no field \"%.60s\"%s", owner, name, wf_spelling_hint(&spelling));
    else if (field->read_only)
        wf_fail(error, "\"%s.%s\" is read-only", owner, name);
    else
        wf_fail(error, "\"%s.%s\" is %s; only numbers, colors and vectors can be animated", owner,
                name, wf_type_phrase(field->type).text);
    return NULL;
}

static bool convert_goal(const wf_field *field, wf_value *goal, wf_error *error) {
    if (goal->kind == WF_FLOAT && field->type.kind == WF_FLOAT)
        return wf_field_accepts(field, *goal, error);
    wf_value color;
    if (field->type.kind == WF_COLOR && goal->kind == WF_STRING &&
        wf_color_parse(goal->string, &color))
        *goal = color;
    if (!wf_type_converts(wf_type_of(goal->kind), field->type))
        return wf_fail(error, "\"to\" must be %s, like \"%s\", not %s",
                       wf_type_phrase(field->type).text, field->name,
                       wf_type_phrase(wf_type_of(goal->kind)).text);
    *goal = wf_value_convert(*goal, field->type, NULL);
    return wf_field_accepts(field, *goal, error);
}

static void spread(wf_value value, double *parts) {
    parts[0] = value.kind == WF_FLOAT ? value.number : wf_value_number(value);
    for (int i = 0; i < wf_part_count(value.kind); i++) parts[i] = value.parts[i];
}

bool wf_animate(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                wf_error *error) {
    const char *path = arguments[0].string, *dot = strchr(path, '.');
    const wf_component *component = find_component(world, path, dot, error);
    const wf_field *field = component ? find_field(component, dot + 1, error) : NULL;
    wf_value goal = arguments[1];
    if (!field || !convert_goal(field, &goal, error)) return false;
    if (!wf_entity_alive(world, entity) || !wf_entity_data(world, entity, component))
        return wf_motion_skip(world, entity, WF_MOTION_STOPPED, value, error);

    bool travels = component == &wf_transform_component;
    wf_motion_record *motion =
        wf_motion_begin(world, entity, travels ? &wf_transform_motion : &wf_field_motion,
                        travels ? channel_of(field) : 0, field, value, error);
    if (!motion) return false;
    motion->ticks = wf_seconds_to_ticks(arguments[2].number);
    motion->easing = wf_choice_index(wf_easings, arguments[3].string);
    motion->through_walls = arguments[4].boolean;
    motion->component = component;
    spread(wf_entity_get(world, entity, component, field), motion->tween.from);
    spread(goal, motion->tween.to);
    return true;
}
