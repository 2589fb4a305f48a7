// How generated code reaches components with no look-up by name: their fields, and the functions
// that nodes are made of. The compiler has checked the arguments' types.
#include <string.h>

#include "api/entities.h"
#include "api/modules.h"
#include "base/limits.h"

#define DIRECT_CALLS "weft direct calls"

typedef struct member {
    const wf_component *component;
    const wf_field *field;
    const wf_function *function;
} member;

static void push_closure(lua_State *L, lua_CFunction function, member about) {
    *(member *)lua_newuserdatauv(L, sizeof about, 0) = about;
    lua_pushcclosure(L, function, 1);
}

static const member *own_member(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

// nil gives the null entity.
static wf_entity subject(lua_State *L) { return wf_to_handle(L, 1); }

static wf_world *world_of_subject(lua_State *L) { return wf_lua_home(L, subject(L))->world; }

// A field is read as field["health.current"](entity [, spare]).
static int give(lua_State *L, wf_value value) {
    wf_value *spare = wf_part_count(value.kind) ? lua_touserdata(L, 2) : NULL;
    if (spare)
        *spare = value;
    else
        wf_push_value(L, value);
    return 1;
}

static int l_field(lua_State *L) {
    const member *m = own_member(L);
    return give(L, wf_entity_get(world_of_subject(L), subject(L), m->component, m->field));
}

static int l_collection_field(lua_State *L) {
    const member *m = own_member(L);
    wf_push_declared(L, subject(L), m->field->type,
                     wf_entity_get(world_of_subject(L), subject(L), m->component, m->field));
    return 1;
}

static int l_float_field(lua_State *L) {
    const member *m = own_member(L);
    const char *data = wf_entity_data(world_of_subject(L), subject(L), m->component);
    lua_pushnumber(L, data ? *(const double *)(data + m->field->offset) : 0);
    return 1;
}

static int l_position(lua_State *L) {
    wf_xy at = wf_entity_position(world_of_subject(L), subject(L));
    return give(L, WF_POINT_VALUE(at.x, at.y));
}

static int l_enabled(lua_State *L) {
    return wf_return_boolean(L, wf_entity_enabled(world_of_subject(L), subject(L)));
}

static int l_parent(lua_State *L) {
    return give(L, WF_ENTITY_VALUE(wf_entity_parent(world_of_subject(L), subject(L))));
}

static int l_name(lua_State *L) {
    const char *name = wf_entity_name(world_of_subject(L), subject(L));
    return give(L, WF_STRING_VALUE(name ? name : ""));
}

const wf_field *wf_check_field_path(lua_State *L, const char *path,
                                    const wf_component **component) {
    const char *dot = strchr(path, '.'), *name = lua_pushlstring(L, path, (size_t)(dot - path));
    *component = wf_world_component(wf_simulation_of(L)->world, name);
    if (!*component) *component = wf_check_component(L, name);
    lua_pop(L, 1);
    return wf_check_component_field(L, *component, dot + 1);
}

// __index of `field`: a reader is made when it is first wanted.
static int l_make_reader(lua_State *L) {
    const char *path = lua_tostring(L, 2);
    const wf_component *component = NULL;
    const wf_field *field = wf_check_field_path(L, path, &component);
    push_closure(L,
                 field->type.kind == WF_FLOAT         ? l_float_field
                 : wf_is_collection(field->type.kind) ? l_collection_field
                                                      : l_field,
                 (member){component, .field = field});
    lua_pushvalue(L, -1);
    lua_setfield(L, 1, path);
    return 1;
}

bool wf_misses_aim(lua_State *L, int index, const wf_function *function) {
    const wf_field *first = function->parameters.items;
    return function->parameters.count && first->required &&
           (first->type.kind == WF_ENTITY || first->type.kind == WF_PLACE) &&
           !lua_toboolean(L, index);
}

// run(ctx, target, ...), for a node that is not compiled to a direct call.
static int l_run(lua_State *L) {
    const member *m = own_member(L);
    luaL_checkany(L, 1);
    lua_remove(L, 1);
    if (wf_misses_aim(L, 2, m->function)) return wf_return_boolean(L, false);
    if (!wf_call_component(L, m->component, m->function)) lua_pushnil(L);
    lua_pushboolean(L, !lua_isboolean(L, -1) || lua_toboolean(L, -1));
    lua_insert(L, -2);
    return 2;
}

// A color, vector or point comes whole, or as its numbers. Gives how many places it took.
static __attribute__((noinline)) int read_argument(lua_State *L, int index,
                                                   const wf_field *parameter, wf_value *argument) {
    wf_type_kind kind = parameter->type.kind == WF_PLACE ? WF_POINT : parameter->type.kind;
    int parts = wf_part_count(kind), found = wf_lua_type(L, index), taken = 1;
    if (!parts || (found != LUA_TNUMBER && found != LUA_TUSERDATA)) {
        *argument = wf_check_field(L, index, parameter);
        return 1;
    }
    if (found == LUA_TUSERDATA) {
        *argument = *(const wf_value *)lua_touserdata(L, index);
    } else {
        argument->parts[3] = 0;
        for (taken = 0; taken < parts; taken++)
            argument->parts[taken] = lua_tonumber(L, index + taken);
    }
    argument->kind = kind;
    argument->written = 0;
    wf_error error;
    if (!wf_field_accepts(parameter, *argument, &error)) wf_raise(L, &error);
    return taken;
}

// The same for the most common arguments. 0 for any other, and for one that may be refused.
static inline int read_usual_argument(lua_State *L, int index, const wf_field *parameter,
                                      wf_value *argument) {
    wf_type_kind kind = parameter->type.kind;
    if (kind == WF_BOOLEAN) {
        *argument = WF_BOOLEAN_VALUE(lua_toboolean(L, index));
        return 1;
    }
    int is_number = 0;
    double x = lua_tonumberx(L, index, &is_number);
    if (!is_number || !wf_is_within(parameter, x)) return 0;
    if (kind == WF_FLOAT) {
        *argument = WF_FLOAT_VALUE(x);
        return 1;
    }
    // In a place, a string is a name.
    if (kind != WF_VECTOR && kind != WF_POINT &&
        (kind != WF_PLACE || lua_type(L, index) != LUA_TNUMBER))
        return 0;
    double y = lua_tonumber(L, index + 1), z = lua_tonumber(L, index + 2);
    *argument = (wf_value){.kind = kind == WF_PLACE ? WF_POINT : kind, .parts = {x, y, z}};
    return wf_is_within(parameter, y) && wf_is_within(parameter, z) ? 3 : 0;
}

// direct["transform.teleport"](target, ...) does what l_run does.
static int l_direct(lua_State *L) {
    const member *m = own_member(L);
    const wf_function *function = m->function;
    wf_world *world = wf_lua_world(L);
    wf_entity target = subject(L);
    if (!wf_entity_data(world, target, m->component)) {
        wf_refuse_entity_beneath(L, target);
        return wf_return_boolean(L, false);
    }
    wf_value arguments[WF_MAX_SETTINGS], value = {.kind = function->value.kind};
    if (value.kind > WF_FLOAT) value = wf_value_zero(function->value);
    for (int i = 0, index = 2; i < function->parameters.count; i++) {
        const wf_field *parameter = &function->parameters.items[i];
        int taken = read_usual_argument(L, index, parameter, &arguments[i]);
        if (!taken && !i && wf_misses_aim(L, 2, function)) return wf_return_boolean(L, false);
        index += taken ? taken : read_argument(L, index, parameter, &arguments[i]);
    }
    wf_error error;
    if (!function->call(world, target, arguments, &value, &error)) return wf_raise(L, &error);
    lua_pushboolean(L, value.kind != WF_BOOLEAN || value.boolean);
    if (value.kind == WF_BOOLEAN)
        lua_pushboolean(L, value.boolean);
    else
        wf_push_value(L, value);
    return 2;
}

// aim(call, self, target, ...) does what `act` does, for a direct call or a setter, and needs no
// run. The target is an entity, nil, or a name to look up.
enum { CALL = 1, SELF, TARGET };

// Leaves the call's two results.
static void call_on(lua_State *L, wf_entity target, int last_argument) {
    if (!wf_entity_alive(wf_lua_world(L), target) && !wf_same(target, wf_to_handle(L, SELF))) {
        wf_refuse_entity_beneath(L, target);
        lua_pushboolean(L, false);
        lua_pushnil(L);
        return;
    }
    luaL_checkstack(L, last_argument, NULL);
    lua_pushvalue(L, CALL);
    wf_push_entity(L, target);
    for (int i = TARGET + 1; i <= last_argument; i++) lua_pushvalue(L, i);
    lua_call(L, last_argument - TARGET + 1, 2);
}

static int l_aim(lua_State *L) {
    int last = lua_gettop(L);
    if (lua_type(L, TARGET) != LUA_TSTRING) {
        call_on(L, wf_to_handle(L, TARGET), last);
        return 2;
    }
    wf_entities *found = wf_lua_found(L);
    wf_entity_resolve(wf_lua_world(L), wf_to_handle(L, SELF), lua_tostring(L, TARGET), found);
    int count = found->count;
    if (count < 2) {
        call_on(L, count ? found->items[0] : (wf_entity){0}, last);
        return 2;
    }
    wf_push_entities(L, found);
    bool all_well = true;
    for (int i = 1; i <= count; i++) {
        lua_settop(L, last + 1);
        lua_rawgeti(L, last + 1, i);
        call_on(L, wf_to_handle(L, -1), last);
        all_well &= lua_toboolean(L, -2);
    }
    lua_pushboolean(L, all_well);
    lua_insert(L, -2);
    return 2;
}

void wf_push_function_run(lua_State *L, const wf_component *component,
                          const wf_function *function) {
    push_closure(L, l_run, (member){component, .function = function});
}

// Whether the function's own check of an argument leaves nothing for the node to check.
static bool is_checked_alike(const wf_field *setting, const wf_field *parameter) {
    if (!wf_type_equal(setting->type, parameter->type) || setting->minimum != parameter->minimum ||
        setting->maximum != parameter->maximum)
        return false;
    return !setting->choices && (wf_type_is_basic(setting->type) || setting->type.kind == WF_PLACE);
}

static bool adds_nothing(const wf_node_type *type, const member *m) {
    const char *needed = type->target ? type->target : wf_transform_component.schema.name;
    wf_fields parameters = m->function->parameters;
    if (!wf_equal(needed, m->component->schema.name) || type->waits || type->cases.count ||
        type->settings.count != parameters.count)
        return false;
    for (int i = 0; i < parameters.count; i++)
        if (!is_checked_alike(&type->settings.items[i], &parameters.items[i])) return false;
    return true;
}

const char *wf_offer_direct_call(lua_State *L, int run, const wf_node_type *type) {
    if (lua_tocfunction(L, run) != l_run) return NULL;
    lua_getupvalue(L, run, 1);
    member m = *(const member *)lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!m.function->call || !adds_nothing(type, &m)) return NULL;
    const char *path = wf_arena_format(&wf_simulation_of(L)->arena, "%s.%s",
                                       m.component->schema.name, m.function->name);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, DIRECT_CALLS);
    push_closure(L, l_direct, m);
    lua_setfield(L, -2, path);
    lua_pop(L, 1);
    return path;
}

void wf_open_direct(lua_State *L) {
    static const luaL_Reg readers[] = {{"position", l_position},
                                       {"enabled", l_enabled},
                                       {"parent", l_parent},
                                       {"name", l_name},
                                       {NULL, NULL}};
    luaL_newlib(L, readers);
    lua_newtable(L);
    lua_pushcfunction(L, l_make_reader);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "field");
    luaL_getsubtable(L, LUA_REGISTRYINDEX, DIRECT_CALLS);
    lua_setfield(L, -2, "direct");
    lua_pushcfunction(L, l_aim);
    lua_setfield(L, -2, "aim");
}
