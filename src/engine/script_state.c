#include "engine/script_state.h"

#include "api/collections.h"
#include "api/convert.h"
#include "api/lua_json.h"
#include "api/tables.h"
#include "engine/entities.h"
#include "world/motion/motions.h"
#include "world/save/save.h"

// The two values on top of the stack. A map's order counts, and NaN is itself.
static bool are_identical(lua_State *L) {
    if (lua_rawequal(L, -1, -2)) return true;
    if (wf_collection_type(L, -1) && wf_collection_type(L, -2))
        return wf_collection_hash(L, -1) == wf_collection_hash(L, -2);
    wf_value a, b;
    return wf_to_value(L, -1, &a) && wf_to_value(L, -2, &b) && wf_part_count(a.kind) &&
           wf_value_identical(a, b);
}

static void push_initial(lua_State *L, wf_entity self, const wf_variable *variable) {
    wf_push_declared(L, self, variable->type, variable->initial);
}

static bool is_initial(lua_State *L, wf_entity self, const wf_variable *variable) {
    push_initial(L, self, variable);
    bool same = are_identical(L);
    lua_pop(L, 1);
    return same;
}

static wf_value to_value(lua_State *L, int index) {
    wf_value value = {0};
    if (wf_collection_type(L, index)) return wf_hold_collection(L, index);
    return wf_to_value(L, index, &value) ? value : (wf_value){0};
}

static bool exists(void *user, wf_entity entity, bool living) {
    const wf_world *world = ((const wf_porting *)user)->sim->world;
    return living ? wf_entity_alive(world, entity) : wf_entity_exists(world, entity);
}

static wf_program *graph(void *user, wf_entity owner, const char *file) {
    const wf_shared_scripts *shared_scripts =
        wf_entity_scripting(((const wf_porting *)user)->sim->world, owner);
    if (shared_scripts)
        WF_EACH (entry, &shared_scripts->graphs.entries)
            if (entry->value && wf_equal(wf_program_plan(entry->value)->file, file))
                return entry->value;
    return NULL;
}

static void stop_motion(void *user, wf_motion motion) {
    wf_motion_stop(wf_world_motions(((const wf_porting *)user)->sim->world), motion);
}

static void note(void *user, wf_entity entity, const char *script, const char *message) {
    const wf_porting *porting = user;
    if (!porting->file) return;
    wf_error about = wf_entity_mention(porting->sim->world, entity);
    wf_report_add(porting->sim->report, WF_WARNING, (wf_position){porting->file, 1, 1},
                  entity.generation ? about.text : NULL, "%s%s%s", script ? script : "",
                  script ? ": " : "", message);
}

static void find_targets(void *user, wf_entity entity, const wf_start *start, wf_targets *found) {
    wf_find_start_targets(((wf_porting *)user)->sim, entity, (wf_entity){0}, start, found);
}

void wf_porting_init(wf_porting *porting, wf_simulation *sim, const char *file) {
    *porting = (wf_porting){sim, file,
                            .porter = {porting, wf_push_value, to_value, is_initial,
                                       wf_try_converting, push_initial, exists, graph, stop_motion,
                                       note, .find_targets = find_targets}};
}

static bool has_changed_before(lua_State *L, const wf_variable *variable) {
    return variable->scope == WF_SCOPE_GAME &&
           wf_history_of(wf_simulation_of(L), variable)->changed;
}

// Gives those of a scope that differ from what the table at `baseline` has, or with 0 from their
// declarations.
static void describe_changed(wf_outlet *out, const char *key, const wf_map *variables,
                             wf_scope scope, int reference, int baseline, wf_entity self) {
    lua_State *L = out->L;
    int values = lua_gettop(L) + 1;
    wf_outlet_open(out, key, false);
    if (!key) wf_outlet_keep(out);
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, reference) == LUA_TTABLE)
        WF_EACH (entry, &variables->entries) {
            const wf_variable *variable = entry->value;
            lua_settop(L, values);
            if (variable->scope != scope || variable->keep) continue;
            // An Object variable has no value until an entity has had it.
            if (lua_getfield(L, values, variable->name) == LUA_TNIL &&
                variable->type.kind != WF_ENTITY)
                continue;
            if (baseline)
                lua_getfield(L, baseline, variable->name);
            else
                push_initial(L, self, variable);
            if (are_identical(L) && !has_changed_before(L, variable)) continue;
            lua_pop(L, 1);
            if (lua_isnil(L, -1)) lua_pushboolean(L, false);
            wf_outlet_value(out, variable->name);
        }
    wf_outlet_close(out);
    lua_settop(L, values - 1);
}

// Pops a table of values into the variables of a scope.
static void assign(const wf_porting *porting, const wf_map *variables, wf_scope scope,
                   int reference, wf_entity self) {
    lua_State *L = wf_sandbox_lua(porting->sim->sandbox);
    int saved = lua_gettop(L);
    if (lua_istable(L, saved) && lua_rawgeti(L, LUA_REGISTRYINDEX, reference) == LUA_TTABLE)
        WF_EACH (entry, &variables->entries) {
            const wf_variable *variable = entry->value;
            lua_settop(L, saved + 1);
            // A save has a kept one only from before it was kept, and the player may have set it
            // since.
            if (variable->scope != scope || (variable->keep && has_changed_before(L, variable)) ||
                lua_getfield(L, saved, variable->name) == LUA_TNIL)
                continue;
            if (!wf_try_converting(L, variable->type)) {
                note((void *)porting, self, NULL,
                     lua_pushfstring(L,
                                     "\"%s\" takes its starting value: the game has it as %s, and "
                                     "the saved value is not one",
                                     variable->name, wf_type_phrase(variable->type).text));
                continue;
            }
            if (scope == WF_SCOPE_GAME) wf_history_of(porting->sim, variable)->changed = true;
            if (scope == WF_SCOPE_OBJECT) wf_mark_shared_started(L, saved + 1, variable);
            lua_setfield(L, saved + 1, variable->name);
        }
    lua_settop(L, saved - 1);
}

static wf_scope scope_of(const wf_porting *porting, const wf_globals *globals) {
    return globals == &porting->sim->game_variables ? WF_SCOPE_GAME : WF_SCOPE_LEVEL;
}

void wf_describe_globals(const wf_porting *porting, const wf_globals *globals, const char *key,
                         wf_outlet *out) {
    describe_changed(out, key, &globals->variables, scope_of(porting, globals), globals->table, 0,
                     (wf_entity){0});
}

void wf_restore_globals(const wf_porting *porting, const wf_globals *globals) {
    assign(porting, &globals->variables, scope_of(porting, globals), globals->table,
           (wf_entity){0});
}

static const wf_shared_scripts *scripts_of(const wf_blueprint *blueprint) {
    return ((const wf_linked_blueprint *)blueprint->scripting)->shared_scripts;
}

// Many entities share these, so the first has them. But travellers may not share them in the next
// level, so each of those has them.
static void describe_shared(wf_porting *porting, const wf_shared_scripts *shared_scripts,
                            const char *key, wf_entity entity, wf_outlet *out) {
    uint64_t address = (uintptr_t)shared_scripts / sizeof(void *);
    if (wf_index_get(&porting->described, address) >= 0) return;
    if (entity.generation && !porting->of_travellers) wf_index_set(&porting->described, address, 0);
    describe_changed(out, key, &shared_scripts->variables, WF_SCOPE_OBJECT, shared_scripts->shared,
                     0, entity);
}

static void describe_variables(void *user, wf_entity entity, wf_outlet *out) {
    const wf_simulation *sim = ((wf_porting *)user)->sim;
    const wf_shared_scripts *shared_scripts = wf_entity_scripting(sim->world, entity);
    if (!shared_scripts || !shared_scripts->variables.entries.count) return;
    int own = wf_driver_variables(sim->driver, entity);
    if (own != LUA_NOREF) {
        wf_push_starting_variables(sim, entity, wf_entity_blueprint(sim->world, entity));
        describe_changed(out, "variables", &shared_scripts->variables, WF_SCOPE_CONTROLLER, own,
                         lua_gettop(out->L), entity);
        lua_pop(out->L, 1);
    }
    describe_shared(user, shared_scripts, "shared", entity, out);
}

static wf_targets entities_of(const wf_simulation *sim, const wf_entities *travellers) {
    wf_targets all = {0};
    if (travellers) {
        WF_EACH (entity, travellers) WF_PUSH(&all, *entity);
        return all;
    }
    wf_save_numbers numbers = {0};
    wf_world_number(&numbers, sim->world);
    WF_EACH (entity, &numbers.entities.items[0].handles) WF_PUSH(&all, *entity);
    wf_save_numbers_free(&numbers);
    return all;
}

void wf_describe_scripts(wf_porting *porting, const wf_entities *travellers, wf_outlet *out) {
    wf_simulation *sim = porting->sim;
    luaL_checkstack(out->L, LUA_MINSTACK, NULL);
    wf_targets entities = entities_of(sim, travellers);
    porting->of_travellers = travellers;
    porting->porter.describe_variables = describe_variables;
    wf_outlet_open(out, NULL, false);
    wf_driver_describe_events(sim->driver, &porting->porter, travellers ? &entities : NULL, out);
    wf_driver_describe_actors(sim->driver, &porting->porter, &entities, false, out);
    if (!travellers) {
        // The Object variables of a template outlast its entities.
        wf_outlet_open(out, "templates", false);
        WF_EACH (template, &sim->screen->stage->level->templates)
            describe_shared(porting, scripts_of(*template), (*template)->about, (wf_entity){0},
                            out);
        wf_outlet_close(out);
        wf_describe_globals(porting, &sim->screen->variables, "variables", out);
    }
    wf_outlet_close(out);
    wf_index_free(&porting->described);
    WF_FREE(&entities);
}

static void restore_variables(const wf_porting *porting, int actors) {
    const wf_simulation *sim = porting->sim;
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    for (int i = 1; lua_rawgeti(L, actors, i) == LUA_TTABLE; i++, lua_settop(L, actors)) {
        lua_getfield(L, actors + 1, "entity");
        wf_entity entity =
            wf_is_handle(L, -1, WF_TAG_ENTITY) ? wf_to_handle(L, -1) : (wf_entity){0};
        const wf_shared_scripts *shared_scripts = wf_entity_scripting(sim->world, entity);
        if (!shared_scripts) continue;
        lua_getfield(L, actors + 1, "variables");
        assign(porting, &shared_scripts->variables, WF_SCOPE_CONTROLLER,
               wf_driver_variables(sim->driver, entity), entity);
        lua_getfield(L, actors + 1, "shared");
        assign(porting, &shared_scripts->variables, WF_SCOPE_OBJECT, shared_scripts->shared,
               entity);
    }
    lua_settop(L, actors);
}

static void restore_templates(const wf_porting *porting, int table) {
    lua_State *L = wf_sandbox_lua(porting->sim->sandbox);
    if (lua_getfield(L, table, "templates") == LUA_TTABLE)
        WF_EACH (template, &porting->sim->screen->stage->level->templates) {
            const wf_shared_scripts *shared_scripts = scripts_of(*template);
            lua_getfield(L, -1, (*template)->about);
            assign(porting, &shared_scripts->variables, WF_SCOPE_OBJECT, shared_scripts->shared,
                   (wf_entity){0});
        }
    lua_pop(L, 1);
}

void wf_restore_scripts(wf_porting *porting, const wf_entities *travellers) {
    wf_simulation *sim = porting->sim;
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int table = lua_gettop(L);
    if (!lua_istable(L, table)) {
        lua_pop(L, 1);
        return;
    }
    lua_getfield(L, table, "tick");
    int64_t tick = lua_tointeger(L, -1);
    lua_pushvalue(L, table);
    wf_driver_restore_events(sim->driver, &porting->porter, !travellers);
    if (!travellers) {
        restore_templates(porting, table);
        lua_getfield(L, table, "variables");
        wf_restore_globals(porting, &sim->screen->variables);
    }
    if (lua_getfield(L, table, "entities") == LUA_TTABLE) {
        restore_variables(porting, lua_gettop(L));
        wf_targets entities = entities_of(sim, travellers);
        wf_driver_restore_actors(sim->driver, &porting->porter, &entities,
                                 travellers ? wf_driver_now(sim->driver) - tick : 0);
        WF_FREE(&entities);
    }
    lua_settop(L, table - 1);
}
