// Setters write fields that are known when a script loads, with no table and no look-up by name.
// Each takes an entity and then the values, where a vector, point or color may come as its numbers.
//
//   setter("transform.angle", "sprite.tint") does what a `change_settings` node does.
//   storer("health.current") or storer("position") does what a `store` does.
//
// A float's path may end in " +=", and its value is then added to what the field holds.
#include <math.h>
#include <string.h>

#include "api/entities.h"
#include "api/modules.h"

typedef struct target {
    const wf_component *component;
    const wf_field *field;
    bool adds;
    int place; // Among the fields in order of their names, which is how they are checked and set.
} target;

typedef struct setter {
    int count;
    target targets[];
} setter;

enum { MOST_TARGETS = 32 };

static int read_parts(lua_State *L, int index, wf_type_kind kind, wf_value *value) {
    const wf_value *whole = lua_touserdata(L, index);
    *value = whole ? *whole : (wf_value){0};
    value->kind = kind;
    for (int i = 0; !whole && i < wf_part_count(kind); i++)
        value->parts[i] = lua_tonumber(L, index + i);
    return whole ? 1 : wf_part_count(kind);
}

// Gives how many places it took. The compiler has checked its type.
static int read_value(lua_State *L, int index, const wf_field *field, wf_value *value) {
    switch (field->type.kind) {
    case WF_BOOLEAN: *value = WF_BOOLEAN_VALUE(lua_toboolean(L, index)); return 1;
    case WF_INTEGER: *value = WF_INTEGER_VALUE((int32_t)lua_tointeger(L, index)); return 1;
    case WF_FLOAT: *value = WF_FLOAT_VALUE(lua_tonumber(L, index)); return 1;
    case WF_STRING: *value = WF_STRING_VALUE(lua_tostring(L, index)); return 1;
    default: return read_parts(L, index, field->type.kind, value);
    }
}

// With no component it is 0, as in an expression.
static double number_in(const char *data, const target *t) {
    return data ? *(const double *)(data + t->field->offset) : 0;
}

static void check_value(lua_State *L, const wf_assignment *assignment) {
    wf_error error;
    if (!wf_field_accepts(assignment->field, assignment->value, &error)) wf_raise(L, &error);
}

static __attribute__((noinline)) void set_checked(lua_State *L, wf_world *world, wf_entity entity,
                                                  const target *t) {
    wf_assignment assignment = {.field = t->field};
    read_value(L, 2, t->field, &assignment.value);
    if (t->adds)
        assignment.value.number += number_in(wf_entity_data(world, entity, t->component), t);
    wf_error error;
    if (!wf_entity_set(world, entity, t->component, &assignment, 1, &error)) wf_raise(L, &error);
}

// False if the entity has no such component.
static inline bool set_one(lua_State *L, wf_world *world, wf_entity entity, const target *t) {
    char *data = wf_entity_data(world, entity, t->component);
    if (!data) return false;
    double number = t->component == &wf_transform_component ? lua_tonumber(L, 2) : NAN;
    if (t->adds) number += number_in(data, t);
    if (number >= t->field->minimum && number <= t->field->maximum) {
        *(double *)(data + t->field->offset) = number;
        wf_entity_moved(world, entity, true);
    } else {
        set_checked(L, world, entity, t);
    }
    return true;
}

static int l_set_one(lua_State *L) {
    const setter *s = lua_touserdata(L, lua_upvalueindex(1));
    return wf_return_boolean(L, set_one(L, wf_lua_world(L), wf_to_handle(L, 1), s->targets));
}

static int l_set_several(lua_State *L) {
    const setter *s = lua_touserdata(L, lua_upvalueindex(1));
    wf_world *world = wf_lua_world(L);
    wf_entity entity = wf_to_handle(L, 1);
    wf_assignment assignments[MOST_TARGETS];
    const wf_component *components[MOST_TARGETS];
    for (int i = 0, index = 2; i < s->count; i++) {
        const target *t = &s->targets[i];
        components[t->place] = t->component;
        assignments[t->place].field = t->field;
        index += read_value(L, index, t->field, &assignments[t->place].value);
        if (t->adds)
            assignments[t->place].value.number +=
                number_in(wf_entity_data(world, entity, t->component), t);
    }
    wf_override changes[MOST_TARGETS];
    int count = 0;
    for (int i = 0; i < s->count; i++) {
        check_value(L, &assignments[i]);
        if (i && components[i] == components[i - 1])
            changes[count - 1].count++;
        else
            changes[count++] = (wf_override){components[i], &assignments[i], 1};
    }
    return wf_return_changed(L, world, entity, changes, count);
}

static int l_store(lua_State *L) {
    const setter *s = lua_touserdata(L, lua_upvalueindex(1));
    wf_world *world = wf_lua_world(L);
    wf_entity entity = wf_to_handle(L, 1);
    if (set_one(L, world, entity, s->targets)) return 0;
    wf_refuse_entity_beneath(L, entity);
    if (!wf_entity_exists(world, entity)) return 0;
    return luaL_error(L, "%s has no \"%s\" component", wf_entity_mention(world, entity).text,
                      s->targets->component->schema.name);
}

static int l_store_position(lua_State *L) {
    wf_world *world = wf_lua_world(L);
    wf_entity entity = wf_to_handle(L, 1);
    if (!wf_entity_exists(world, entity)) {
        wf_refuse_entity_beneath(L, entity);
        return 0;
    }
    wf_value point;
    read_parts(L, 2, WF_POINT, &point);
    wf_set_position(L, entity, (wf_xy){point.parts[0], point.parts[1]});
    return 0;
}

static bool comes_before(const target *a, const target *b) {
    int order = strcmp(a->component->schema.name, b->component->schema.name);
    return (order ? order : strcmp(a->field->name, b->field->name)) < 0;
}

static int push_setter(lua_State *L, lua_CFunction function) {
    int count = lua_gettop(L);
    if (count > MOST_TARGETS) return luaL_error(L, "too many fields for one setter");
    setter *s = lua_newuserdatauv(L, sizeof *s + (size_t)count * sizeof(target), 0);
    s->count = count;
    for (int i = 0; i < count; i++) {
        target *t = &s->targets[i];
        const char *path = lua_tostring(L, i + 1), *sign = strstr(path, " +=");
        t->adds = sign != NULL;
        lua_pushlstring(L, path, sign ? (size_t)(sign - path) : strlen(path));
        t->field = wf_check_field_path(L, lua_tostring(L, -1), &t->component);
        lua_pop(L, 1);
        t->place = 0;
        for (target *other = s->targets; other < t; other++)
            (comes_before(t, other) ? other : t)->place++;
    }
    lua_pushcclosure(L, function, 1);
    return 1;
}

static int l_setter(lua_State *L) {
    return push_setter(L, lua_gettop(L) == 1 ? l_set_one : l_set_several);
}

static int l_storer(lua_State *L) {
    if (!wf_equal(lua_tostring(L, 1), "position")) return push_setter(L, l_store);
    lua_pushcfunction(L, l_store_position);
    return 1;
}

void wf_open_setters(lua_State *L) {
    luaL_setfuncs(L, (const luaL_Reg[]){{"setter", l_setter}, {"storer", l_storer}, {0}}, 0);
}
