// Colors, vectors and points in Lua, and the language's arithmetic on any values.
#include "api/collections.h"
#include "api/entities.h"
#include "api/modules.h"
#include "api/operators.h"
#include "api/tables.h"
#include "model/records.h"

static wf_value operand(lua_State *L, int index, int other, wf_operator op) {
    wf_value value = wf_check_value(L, index, wf_type_of(WF_ANY), "operand");
    if (value.kind != WF_ENTITY) return value;
    // Beside a string, an entity is its name.
    if (lua_type(L, other) == LUA_TSTRING && (op == WF_ADD || op >= WF_EQUAL))
        return WF_STRING_VALUE(wf_entity_text(L, value.entity));
    return value;
}

int wf_push_calculation(lua_State *L, wf_operator op, int left, int right) {
    wf_value a = operand(L, left, right, op), b = operand(L, right, left, op), result;
    if (!wf_calculate(op, a, b, &wf_simulation_of(L)->scratch.text, &result))
        return luaL_error(L, "\"%s\" cannot take %s and %s", wf_operator_symbols[op],
                          wf_type_phrase(wf_type_of(a.kind)).text,
                          wf_type_phrase(wf_type_of(b.kind)).text);
    wf_push_value(L, result);
    return 1;
}

static int l_operator(lua_State *L) {
    return wf_push_calculation(L, (wf_operator)lua_tointeger(L, lua_upvalueindex(1)), 1, 2);
}

static int l_negate(lua_State *L) {
    lua_settop(L, 1);
    lua_pushinteger(L, -1);
    return wf_push_calculation(L, WF_MULTIPLY, 1, 2);
}

static int l_equal(lua_State *L) {
    if (wf_to_parts(L, 1) && wf_to_parts(L, 2)) return wf_push_calculation(L, WF_EQUAL, 1, 2);
    lua_pushboolean(L, false);
    return 1;
}

static int l_index(lua_State *L) {
    const wf_value *value = lua_touserdata(L, 1);
    lua_Integer part = lua_type(L, 2) == LUA_TSTRING
                           ? wf_part_named(value->kind, lua_tostring(L, 2)) + 1
                           : lua_tointeger(L, 2);
    if (part < 1 || part > wf_part_count(value->kind)) return 0;
    lua_pushnumber(L, value->parts[part - 1]);
    return 1;
}

static int l_newindex(lua_State *L) {
    const char *type = wf_type_name(wf_type_of(((const wf_value *)lua_touserdata(L, 1))->kind));
    return luaL_error(L, "a %s is a value and cannot be changed; make a new one with weft.%s", type,
                      type);
}

static int l_length(lua_State *L) {
    lua_pushinteger(L, wf_part_count(((const wf_value *)lua_touserdata(L, 1))->kind));
    return 1;
}

static int l_tostring(lua_State *L) {
    wf_push_value(L, wf_check_value(L, 1, wf_type_of(WF_STRING), "value"));
    return 1;
}

static int l_concat(lua_State *L) {
    wf_check_value(L, 1, wf_type_of(WF_STRING), "operand");
    return wf_push_calculation(L, WF_ADD, 1, 2);
}

// Of the function in the upvalue, on the arguments from `first` on.
static wf_value pure_result(lua_State *L, int first) {
    const wf_pure_function *function = &wf_pure_functions[lua_tointeger(L, lua_upvalueindex(1))];
    int count = lua_gettop(L) - first + 1;
    wf_value arguments[WF_MOST_ARGUMENTS], result = {.kind = WF_NONE};
    for (int i = 0; i < count && count <= function->most; i++) {
        arguments[i] = wf_check_value(L, first + i, wf_type_of(WF_ANY), function->name);
        if (!function->takes_places || arguments[i].kind != WF_ENTITY) continue;
        wf_transform at = wf_entity_world_transform(wf_lua_home(L, arguments[i].entity)->world,
                                                    arguments[i].entity);
        arguments[i] = WF_POINT_VALUE(at.x, at.y);
    }
    if (count >= function->fewest && count <= function->most)
        result = function->call(arguments, count);
    if (result.kind == WF_NONE) luaL_error(L, "wrong arguments; write %s", function->usage);
    return result;
}

static int l_pure_function(lua_State *L) {
    wf_push_value(L, pure_result(L, 1));
    return 1;
}

void wf_push_pure_function(lua_State *L, const wf_pure_function *function) {
    lua_pushinteger(L, function - wf_pure_functions);
    lua_pushcclosure(L, l_pure_function, 1);
}

static int l_converter(lua_State *L) {
    wf_type_kind kind = (wf_type_kind)lua_tointeger(L, lua_upvalueindex(1));
    if (kind == WF_ANY) {
        lua_settop(L, 1);
        wf_convert(L, 1, wf_type_of(kind), "value");
    } else {
        wf_push_value(L, wf_check_value(L, 1, wf_type_of(kind), "value"));
    }
    return 1;
}

void wf_push_converter(lua_State *L, wf_type_kind kind) {
    lua_pushinteger(L, kind);
    lua_pushcclosure(L, l_converter, 1);
}

// weft.convert(value, type)
static int l_convert(lua_State *L) {
    static const wf_type any = {.kind = WF_ANY};
    wf_spelling name = {.wanted = luaL_checkstring(L, 2)};
    wf_type type = wf_variable_type_named(&wf_simulation_of(L)->game.records, &name);
    if (wf_equal(name.wanted, "list")) type = (wf_type){WF_LIST, .element = &any};
    if (wf_equal(name.wanted, "map")) type = (wf_type){WF_MAP, .element = &any};
    luaL_argcheck(L, type.kind != WF_NONE, 2, "not the name of a variable's type");
    lua_settop(L, 1);
    if (!wf_is_collection(type.kind)) {
        wf_push_value(L, wf_check_value(L, 1, type, "value"));
        return 1;
    }
    wf_convert(L, 1, type, "value");
    wf_export(L);
    return 1;
}

// weft.type(value)
static int l_type(lua_State *L) {
    wf_value value;
    bool known = wf_to_value(L, 1, &value) && value.kind != WF_NONE;
    lua_pushstring(L, known ? wf_type_name(wf_type_of(value.kind)) : wf_plain_type_name(L, 1));
    return 1;
}

static void set_numbered(lua_State *L, const char *key, lua_CFunction function, int number) {
    lua_pushinteger(L, number);
    lua_pushcclosure(L, function, 1);
    lua_setfield(L, -2, key);
}

static void make_metatable(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", l_index},   {"__newindex", l_newindex},
                                           {"__len", l_length},    {"__unm", l_negate},
                                           {"__eq", l_equal},      {"__tostring", l_tostring},
                                           {"__concat", l_concat}, {NULL, NULL}};
    static const char *const operators[] = {"__add", "__sub", "__mul", "__div", "__mod"};
    wf_simulation_of(L)->parts_metatable = wf_new_metatable(L, "weft.Parts");
    luaL_setfuncs(L, metamethods, 0);
    for (int op = WF_ADD; op <= WF_REMAINDER; op++) set_numbered(L, operators[op], l_operator, op);
    wf_set_flag(L, "__metatable", false);
    lua_pop(L, 1);
}

void wf_open_values(lua_State *L) {
    static const char *const offered[] = {"vector",    "point", "color",     "length", "distance",
                                          "normalize", "angle", "direction", "lerp",   NULL};
    make_metatable(L);
    for (const wf_pure_function *function = wf_pure_functions; function->name; function++) {
        if (wf_choice_index(offered, function->name) < 0) continue;
        wf_push_pure_function(L, function);
        lua_setfield(L, -2, function->name);
    }
    luaL_setfuncs(L, (const luaL_Reg[]){{"convert", l_convert}, {"type", l_type}, {NULL, NULL}}, 0);
}

// A spare is a value that generated code writes again and again, and shows to no other Lua.
static int filled_spare(lua_State *L) {
    lua_pushvalue(L, 1);
    return 1;
}

// into.lerp(spare, from, to, fraction)
static int l_function_into(lua_State *L) {
    *(wf_value *)lua_touserdata(L, 1) = pure_result(L, 2);
    return filled_spare(L);
}

static const wf_value *parts_or_number(lua_State *L, int index, wf_value *number) {
    const wf_value *parts = lua_touserdata(L, index);
    if (!parts) *number = WF_FLOAT_VALUE(lua_tonumber(L, index));
    return parts ? parts : number;
}

// into.add(spare, left, right). At most one of the two is a number.
static int l_operator_into(lua_State *L) {
    wf_value number;
    wf_calculate_parts((wf_operator)lua_tointeger(L, lua_upvalueindex(1)),
                       parts_or_number(L, 2, &number), parts_or_number(L, 3, &number),
                       lua_touserdata(L, 1));
    return filled_spare(L);
}

// spares(count)
static int l_spares(lua_State *L) {
    lua_newtable(L);
    for (lua_Integer i = 1; i <= lua_tointeger(L, 1); i++) {
        wf_push_value(L, wf_value_zero(wf_type_of(WF_VECTOR)));
        lua_rawseti(L, -2, i);
    }
    return 1;
}

void wf_open_spares(lua_State *L) {
    lua_newtable(L);
    for (int i = 0; wf_pure_functions[i].name; i++)
        set_numbered(L, wf_pure_functions[i].name, l_function_into, i);
    for (int op = WF_ADD; op <= WF_REMAINDER; op++)
        set_numbered(L, wf_arithmetic_names[op], l_operator_into, op);
    lua_setfield(L, -2, "into");
    lua_pushcfunction(L, l_spares);
    lua_setfield(L, -2, "spares");
}
