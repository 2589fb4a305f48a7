// A reader gives all that a node wants to know of entities, in one call from Lua. It is made when a
// script loads, from a table for each entity:
//
//   reader({ "health.current" }, { find = "hero", "position", { "gold", 0 } }, { from = 2, "alive"
//   })
//
// The entity is the reader's first argument or that of `from`, or else what `find` means to that.
// A pair is a Controller variable and its zero. A position is two numbers, and any other vector,
// point or color is all of its parts.
#include "api/entities.h"
#include "api/modules.h"

typedef enum step_kind {
    TAKE_ARGUMENT,
    FIND_NAME,
    TAKE_COMPONENT,
    GIVE_FLOAT,
    GIVE_INTEGER,
    GIVE_BOOLEAN,
    GIVE_POSITION,
    GIVE_ENTITY,
    GIVE_ALIVE,
    GIVE_ENABLED,
    GIVE_VARIABLE,
    END
} step_kind;

typedef struct step {
    step_kind kind;
    int number; // Of an argument, of bytes into a component, or of the upvalue with a name.
    union {
        const wf_component *component;
        wf_sought_name sought;
        const wf_shared_scripts *declaring;
    };
} step;

enum { MOST_STEPS = 200 };

// Between ticks, the screen follows the first argument.
static __attribute__((noinline)) wf_screen *home_of(lua_State *L, wf_entity entity) {
    wf_push_entity(L, entity);
    lua_insert(L, 1);
    wf_screen *home = wf_lua_home(L, entity);
    lua_remove(L, 1);
    return home;
}

int wf_table_with_variable(lua_State *L, const wf_screen *home, wf_entity entity, int name,
                           wf_type_kind kind, const wf_shared_scripts **declaring) {
    const wf_shared_scripts *scripts = wf_entity_scripting(home->world, entity);
    if (!scripts) return LUA_NOREF;
    if (scripts != *declaring) {
        const wf_variable *variable = wf_map_get(&scripts->variables, lua_tostring(L, name));
        if (!variable || variable->scope != WF_SCOPE_CONTROLLER) return LUA_NOREF;
        if (kind != WF_ANY && variable->type.kind != kind) return LUA_NOREF;
        // Only a script's own screen is sure to last as long as it does.
        if (home == wf_simulation_of(L)->screen && !wf_simulation_of(L)->at_rest)
            *declaring = scripts;
    }
    return wf_driver_variables(home->driver, entity);
}

static void give_float(lua_State *L, const char *data, const step *s) {
    lua_pushnumber(L, data ? *(const double *)(data + s->number) : 0);
}

static void give_variable(lua_State *L, const wf_screen *home, wf_entity entity, step *s) {
    int table =
        wf_table_with_variable(L, home, entity, lua_upvalueindex(s->number), WF_ANY, &s->declaring);
    if (table == LUA_NOREF) {
        lua_pushvalue(L, lua_upvalueindex(s->number + 1));
        return;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, table);
    lua_pushvalue(L, lua_upvalueindex(s->number));
    lua_gettable(L, -2);
    lua_replace(L, -2);
}

static wf_entity find(const wf_simulation *sim, const wf_world *world, wf_entity from, step *s) {
    return sim->has_no_self && !wf_entity_exists(world, from)
               ? wf_world_find(world, s->sought.name)
               : wf_entity_find(world, from, &s->sought);
}

typedef struct reader {
    int results;
    step steps[];
} reader;

static int l_read(lua_State *L) {
    reader *r = lua_touserdata(L, lua_upvalueindex(1));
    const wf_simulation *sim = wf_simulation_of(L);
    if (r->results > LUA_MINSTACK - 2) luaL_checkstack(L, r->results + 2, NULL);
    bool may_be_elsewhere = sim->at_rest || sim->screen->reads_beneath;
    const wf_screen *home = sim->screen;
    wf_entity argument = {0}, entity = {0};
    const char *data = NULL;
    for (step *s = r->steps;; s++) {
        switch (s->kind) {
        case TAKE_ARGUMENT:
            entity = argument = wf_to_handle(L, s->number);
            if (may_be_elsewhere) home = home_of(L, entity);
            break;
        case FIND_NAME:
            if (may_be_elsewhere) home = home_of(L, argument);
            entity = find(sim, home->world, argument, s);
            if (may_be_elsewhere) home = home_of(L, entity);
            break;
        case TAKE_COMPONENT:
            data = wf_entity_data(home->world, entity, s->component);
            // Most fields are floats, which need not go round the switch.
            while (s[1].kind == GIVE_FLOAT) give_float(L, data, ++s);
            break;
        case GIVE_FLOAT: give_float(L, data, s); break;
        case GIVE_INTEGER:
            lua_pushinteger(L, data ? *(const int32_t *)(data + s->number) : 0);
            break;
        case GIVE_BOOLEAN: lua_pushboolean(L, data && *(const bool *)(data + s->number)); break;
        case GIVE_POSITION: {
            wf_xy at = wf_entity_position(home->world, entity);
            lua_pushnumber(L, at.x);
            lua_pushnumber(L, at.y);
            break;
        }
        case GIVE_ENTITY: wf_push_entity(L, entity); break;
        case GIVE_ALIVE: lua_pushboolean(L, wf_entity_alive(home->world, entity)); break;
        case GIVE_ENABLED: lua_pushboolean(L, wf_entity_enabled(home->world, entity)); break;
        case GIVE_VARIABLE: give_variable(L, home, entity, s); break;
        case END: return r->results;
        }
    }
}

// While a reader is made, the stack has the tables, its block, and its other upvalues so far.
typedef struct maker {
    lua_State *L;
    int block, count, results;
    int argument;                  // That was taken last.
    bool has_found;                // Since then.
    const wf_component *component; // That was taken last, of the present entity.
    step steps[MOST_STEPS];
} maker;

static void add_step(maker *m, step added, int results) {
    if (m->count == MOST_STEPS) luaL_error(m->L, "too much for one reader");
    m->steps[m->count++] = added;
    m->results += results;
}

static void add_field(maker *m, const char *path) {
    const wf_component *component = NULL;
    const wf_field *field = wf_check_field_path(m->L, path, &component);
    if (component != m->component) add_step(m, (step){TAKE_COMPONENT, .component = component}, 0);
    m->component = component;
    wf_type_kind kind = field->type.kind;
    step_kind gives = kind == WF_BOOLEAN   ? GIVE_BOOLEAN
                      : kind == WF_INTEGER ? GIVE_INTEGER
                                           : GIVE_FLOAT;
    for (int i = 0; i == 0 || i < wf_part_count(kind); i++)
        add_step(m, (step){gives, .number = (int)field->offset + i * (int)sizeof(double)}, 1);
}

// Pops one entry of an entity's table.
static void add_entry(maker *m) {
    lua_State *L = m->L;
    int entry = lua_gettop(L);
    const char *path = lua_tostring(L, entry);
    if (!path) {
        add_step(m, (step){GIVE_VARIABLE, entry - m->block + 1, .declaring = NULL}, 1);
        lua_rawgeti(L, entry, 1);
        lua_rawgeti(L, entry, 2);
    } else if (wf_equal(path, "position")) {
        add_step(m, (step){.kind = GIVE_POSITION}, 2);
    } else if (wf_equal(path, "entity")) {
        add_step(m, (step){.kind = GIVE_ENTITY}, 1);
    } else if (wf_equal(path, "alive") || wf_equal(path, "enabled")) {
        add_step(m, (step){.kind = *path == 'a' ? GIVE_ALIVE : GIVE_ENABLED}, 1);
    } else {
        add_field(m, path);
    }
    lua_remove(L, entry);
}

static void add_entity(maker *m, int table) {
    lua_State *L = m->L;
    int argument = lua_getfield(L, table, "from") == LUA_TNIL ? 1 : (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    bool finds = lua_getfield(L, table, "find") != LUA_TNIL;
    if (argument != m->argument || (m->has_found && !finds))
        add_step(m, (step){TAKE_ARGUMENT, .number = argument}, 0);
    if (finds) // The name stays, as an upvalue.
        add_step(m, (step){FIND_NAME, .sought = {.name = lua_tostring(L, -1)}}, 0);
    else
        lua_pop(L, 1);
    m->argument = argument;
    m->has_found = finds;
    m->component = NULL;
    for (int i = 1; i <= (int)lua_rawlen(L, table); i++) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        lua_rawgeti(L, table, i);
        add_entry(m);
    }
}

static int l_reader(lua_State *L) {
    maker m = {L, .block = lua_gettop(L) + 1};
    lua_pushnil(L);
    for (int table = 1; table < m.block; table++) add_entity(&m, table);
    add_step(&m, (step){.kind = END}, 0);
    reader *r = lua_newuserdatauv(L, sizeof *r + (size_t)m.count * sizeof(step), 0);
    r->results = m.results;
    for (int i = 0; i < m.count; i++) r->steps[i] = m.steps[i];
    lua_replace(L, m.block);
    lua_pushcclosure(L, l_read, lua_gettop(L) - m.block + 1);
    return 1;
}

void wf_open_readers(lua_State *L) {
    lua_pushcfunction(L, l_reader);
    lua_setfield(L, -2, "reader");
}
