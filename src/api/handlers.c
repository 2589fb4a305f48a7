#include "api/handlers.h"

#include "api/collections.h"
#include "api/entities.h"
#include "api/modules.h"

// Pushes the component's handler, if it has one.
static bool push_handler(lua_State *L, const wf_component *component, const char *event) {
    int top = lua_gettop(L);
    lua_getfield(L, LUA_REGISTRYINDEX, WF_COMPONENT_HANDLERS);
    bool found = lua_getfield(L, -1, component->schema.name) == LUA_TTABLE &&
                 lua_getfield(L, -1, event) == LUA_TFUNCTION;
    if (found) lua_replace(L, top + 1);
    lua_settop(L, top + found);
    return found;
}

static void push_event(lua_State *L, const wf_event *event) {
    lua_createtable(L, 0, 4);
    lua_pushstring(L, event->name);
    lua_setfield(L, -2, "name");
    wf_push_value(L, event->value);
    wf_export(L);
    lua_setfield(L, -2, "value");
    wf_push_entity(L, event->initiator);
    lua_setfield(L, -2, "initiator");
    wf_push_entity(L, event->trigger);
    lua_setfield(L, -2, "trigger");
}

static void report_failure(const wf_simulation *sim, lua_State *L, const wf_component *component,
                           wf_entity entity, const char *event) {
    wf_error about;
    wf_fail(&about, "%.130s, component \"%.60s\", on \"%.60s\"",
            wf_entity_mention(sim->world, entity).text, component->schema.name, event);
    wf_report_lua_error_at(sim->report, component->schema.position, about.text,
                           lua_isstring(L, -1) ? lua_tostring(L, -1)
                                               : "an error was raised with no text");
    lua_pop(L, 1);
}

// The handler and the event's table are on top of the stack, and stay there.
static void call(wf_simulation *sim, lua_State *L, const wf_component *component, wf_entity entity,
                 const wf_event *event) {
    lua_pushvalue(L, -2);
    wf_push_entity(L, entity);
    lua_pushvalue(L, -3);
    sim->scratch.handler_calls++;
    sim->running_for = (wf_running_for){entity, event->initiator};
    int status = wf_sandbox_call(sim->sandbox, L, 2, 0, 0);
    sim->running_for = (wf_running_for){0};
    if (status != LUA_OK) report_failure(sim, L, component, entity, event->name);
}

static void tell_target(wf_simulation *sim, const wf_component *component, const wf_event *event) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    if (!push_handler(L, component, event->name)) return;
    push_event(L, event);
    call(sim, L, component, event->target, event);
    lua_pop(L, 2);
}

// Whatever a component hears first, it hears `spawn` before that, and only once.
static void handle_own(wf_simulation *sim, const wf_component *component, const wf_event *event) {
    wf_world *world = sim->world;
    wf_entity entity = event->target;
    bool is_spawn = event->kind == WF_EVENT_SPAWN;
    if (wf_entity_listens(world, entity, component) && wf_entity_take_new(world, entity, component))
        tell_target(sim, component,
                    is_spawn ? event : &(wf_event){.name = "spawn", .target = entity});
    bool hears = event->kind == WF_EVENT_DESTROY ? wf_entity_data(world, entity, component) != NULL
                                                 : wf_entity_listens(world, entity, component);
    if (hears && event->name && !is_spawn) tell_target(sim, component, event);
}

static void handle_broadcast(wf_simulation *sim, const wf_component *component,
                             const wf_event *event) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    wf_world *world = sim->world;
    if (!wf_world_has_started(world, component) || !push_handler(L, component, event->name)) return;
    push_event(L, event);
    // A handler may add or remove the component, on any entity.
    wf_entities *listeners = &sim->scratch.listeners;
    listeners->count = 0;
    wf_world_listeners(world, component, listeners);
    WF_EACH (entity, listeners)
        if (wf_entity_alive(world, *entity) && wf_entity_listens(world, *entity, component))
            call(sim, L, component, *entity, event);
    lua_pop(L, 2);
}

bool wf_handle_event(void *user, const wf_event *event) {
    wf_simulation *sim = user;
    sim->scratch.handler_calls = 0;
    WF_EACH (component, &sim->listening)
        (event->kind == WF_EVENT_BROADCAST ? handle_broadcast : handle_own)(sim, *component, event);
    return sim->scratch.handler_calls > 0;
}

bool wf_handlers_listen(const wf_simulation *sim, const wf_world *world, wf_entity entity,
                        const char *event) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    WF_EACH (component, &sim->listening) {
        if (!wf_entity_listens(world, entity, *component) || !push_handler(L, *component, event))
            continue;
        lua_pop(L, 1);
        return true;
    }
    return false;
}

bool wf_handlers_tick(const wf_simulation *sim, const wf_world *world) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    WF_EACH (component, &sim->listening) {
        if (!wf_world_has_started(world, *component) || !push_handler(L, *component, "tick"))
            continue;
        lua_pop(L, 1);
        return true;
    }
    return false;
}

void wf_handlers_visit(const wf_simulation *sim, wf_handler_visitor *visit, void *user) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    lua_getfield(L, LUA_REGISTRYINDEX, WF_COMPONENT_HANDLERS);
    WF_EACH (component, &sim->listening) {
        const wf_schema *schema = &(*component)->schema;
        if (lua_getfield(L, -1, schema->name) == LUA_TTABLE)
            for (lua_pushnil(L); lua_next(L, -2);) {
                lua_Debug function;
                lua_getinfo(L, ">S", &function); // Pops it.
                wf_position position = schema->position;
                if (wf_equal(function.source + 1, position.file))
                    position.line = function.linedefined;
                visit(user, schema, lua_tostring(L, -1), position);
            }
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}
