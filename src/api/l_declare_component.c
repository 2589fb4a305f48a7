// weft.component: its fields, its handlers and its functions.
#include "api/declarations.h"
#include "api/entities.h"
#include "api/modules.h"

// Pushes a copy of `on`, or false if there is no handler.
static void push_handlers(lua_State *L, const char *owner) {
    int on = lua_gettop(L) + 1;
    if (!wf_declared_member(L, 1, "on", LUA_TTABLE, owner)) {
        lua_pop(L, 1);
        lua_newtable(L);
    }
    wf_strings events = wf_check_keys(L, on, lua_pushfstring(L, "\"on\" of %s", owner));
    lua_newtable(L);
    WF_EACH (event, &events) {
        wf_declared_member(L, on, *event, LUA_TFUNCTION, owner);
        // The driver drops an event whose name it does not know.
        lua_setfield(L, -2, wf_intern(&wf_simulation_of(L)->names, *event));
    }
    if (!events.count) lua_pushboolean(L, false);
    lua_replace(L, on);
    lua_settop(L, on);
}

// Replaces the entry on top of the stack with its `run`. `name` is its key, if it has one.
static wf_function read_function(lua_State *L, const char *name, const char *parent) {
    int entry = lua_gettop(L);
    if (name && lua_isfunction(L, entry))
        return (wf_function){name, "", .value.kind = WF_ANY, .is_bare = true};
    if (!lua_istable(L, entry))
        luaL_error(L, "%s: each of \"functions\" must be a table, or a function by name", parent);
    if (!name) name = wf_declared_name(L, entry, lua_pushfstring(L, "%s: each function", parent));
    const char *owner = lua_pushfstring(L, "%s, function \"%s\"", parent, name);
    wf_declared_keys(L, entry, wf_function_keys, owner);
    wf_function function = wf_declared_function(L, entry, name, owner);
    lua_replace(L, entry);
    lua_settop(L, entry);
    return function;
}

static void check_function_name(lua_State *L, const wf_schema *schema, const char *name,
                                const char *owner) {
    if (!wf_is_identifier(name))
        luaL_error(L, "%s: \"%s\" cannot name a function: use letters, digits and _", owner, name);
    if (wf_schema_function(schema, name, NULL))
        luaL_error(L, "%s: the function \"%s\" is declared twice", owner, name);
    if (wf_fields_find(schema->fields, name, NULL))
        luaL_error(L, "%s: \"%s\" is both a field and a function", owner, name);
}

// Adds them to the schema, and pushes a table of their `run`s, or false if there is none.
static void push_functions(lua_State *L, wf_schema *schema, const char *owner) {
    wf_arena *arena = &wf_simulation_of(L)->arena;
    int given = lua_gettop(L) + 1;
    bool has_any = wf_declared_member(L, 1, "functions", LUA_TTABLE, owner);
    int count = has_any ? (int)lua_rawlen(L, given) : 0;
    wf_strings names = {0};
    if (has_any && !count) {
        names = wf_check_keys(L, given, lua_pushfstring(L, "\"functions\" of %s", owner));
        count = names.count;
    }
    int entries = 0;
    if (has_any)
        for (lua_pushnil(L); lua_next(L, given); lua_pop(L, 1)) entries++;
    if (entries != count)
        luaL_error(L, "%s: \"functions\" must be an array, or a table by name, but not both",
                   owner);
    wf_function *functions = WF_NEW(arena, wf_function, count);
    schema->functions = functions;
    lua_newtable(L);
    for (int i = 0; i < count; i++) {
        const char *name = names.count ? wf_arena_copy(arena, names.items[i]) : NULL;
        name ? lua_getfield(L, given, name) : lua_rawgeti(L, given, i + 1);
        functions[i] = read_function(L, name, owner);
        check_function_name(L, schema, functions[i].name, owner);
        lua_setfield(L, -2, functions[i].name);
        schema->function_count++;
    }
    if (!count) lua_pushboolean(L, false);
    lua_replace(L, given);
    lua_settop(L, given);
}

static void start_listening(wf_simulation *sim, const wf_component *component) {
    if (component->listens) return;
    wf_component_listen(component);
    WF_PUSH_IN(&sim->arena, &sim->listening, component);
}

int wf_l_declare_component(lua_State *L) {
    static const char *const keys[] = {"name", "doc",       "fields", "settings",
                                       "on",   "functions", NULL};
    wf_simulation *sim = wf_simulation_of(L);
    wf_schema schema = {.name = wf_begin_declaration(L, "component", keys),
                        .position = wf_declaration_position(L)};
    const char *owner = lua_tostring(L, 2);
    schema.doc = wf_declared_string(L, 1, "doc", "", owner);
    schema.fields = wf_declared_fields(L, 1, wf_declared_either(L, 1, "fields", "settings"), owner);
    push_functions(L, &schema, owner);
    push_handlers(L, owner);

    const wf_component *component = wf_world_component(wf_lua_world(L), schema.name);
    bool is_the_games = component && component->schema.position.file;
    wf_error error;
    if (is_the_games && !wf_claim_name(sim, "component", schema.name, schema.position,
                                       component->schema.position, &error))
        return *error.text ? wf_raise(L, &error) : 0;
    // Entities hold its data, so a running game takes only its Lua.
    if (sim->redeclaring && !is_the_games) return 0;
    if (!sim->redeclaring && !(component = wf_world_declare(wf_lua_world(L), &schema, &error)))
        return wf_raise(L, &error);
    if (lua_istable(L, -1)) start_listening(sim, component);
    wf_register(L, WF_COMPONENT_HANDLERS, schema.name);
    wf_register(L, WF_COMPONENT_FUNCTIONS, schema.name);
    return 0;
}
