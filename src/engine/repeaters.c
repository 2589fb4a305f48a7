// Reading a repeater's collection, and giving each copy its item. The repeater holds a share of the
// collection, so whatever changes that must put another in its place: one comparison tells that
// nothing has happened.
#include "api/collections.h"
#include "api/convert.h"
#include "api/modules.h"
#include "engine/bindings.h"
#include "world/widgets/repeater.h"

typedef struct following {
    wf_simulation *sim;
    lua_State *L;
    wf_entity entity;
    const wf_program *formula;
} following;

static void blame(const following *f, const char *message) {
    wf_driver_blame(f->sim->driver, f->entity, f->formula, message);
}

// Of the item on top of the stack. An entity has another handle once a save is loaded.
static uint64_t mark_of(const following *f, const char *key) {
    wf_hash hash = {0};
    wf_value value = {0};
    if (!key && wf_collection_type(f->L, -1)) return wf_collection_hash(f->L, -1);
    wf_to_value(f->L, -1, &value);
    if (key)
        wf_hash_string(&hash, key);
    else if (value.kind == WF_ENTITY)
        wf_hash_add(&hash, (int64_t)wf_entity_serial(f->sim->world, value.entity));
    else
        wf_hash_value(&hash, value);
    return hash.bits;
}

static int l_convert(lua_State *L) {
    const wf_variable *variable = lua_touserdata(L, 2);
    wf_convert(L, 1, variable->type, variable->name);
    lua_settop(L, 1);
    return 1;
}

// Pops the value, whose type is `type`, into the copy's variable if it has that.
static void give(const following *f, wf_entity copy, const char *name, wf_type type) {
    lua_State *L = f->L;
    int value = lua_gettop(L);
    const wf_variable *variable = wf_push_own_table(L, f->sim->screen, copy, name);
    if (variable && variable->scope == WF_SCOPE_CONTROLLER) {
        bool fits = wf_type_equal(type, variable->type);
        if (!fits) lua_pushcfunction(L, l_convert);
        lua_pushvalue(L, value);
        if (!fits) lua_pushlightuserdata(L, (void *)variable);
        if (fits || lua_pcall(L, 2, 1, 0) == LUA_OK)
            lua_setfield(L, -2, name);
        else
            blame(f, lua_tostring(L, -1));
    }
    lua_settop(L, value - 1);
}

static void fill_in(const following *f, wf_entity copy, const wf_items *items, int index) {
    lua_State *L = f->L;
    const char *key = wf_push_item(L, items, index);
    wf_type type = *items->type.element;
    wf_share(L, -1);
    if (type.kind == WF_ENTITY && !lua_toboolean(L, -1)) {
        lua_pop(L, 1);
        lua_pushnil(L);
    }
    give(f, copy, "item", type);
    lua_pushinteger(L, index);
    give(f, copy, "index", wf_type_of(WF_INTEGER));
    if (!key) return;
    lua_pushstring(L, key);
    give(f, copy, "key", wf_type_of(WF_STRING));
}

static void follow(void *user) {
    const following *f = user;
    lua_State *L = f->L;
    wf_repeater *repeater = wf_entity_data(f->sim->world, f->entity, &wf_repeater_component);
    int top = lua_gettop(L);
    wf_repeater_forget(repeater);
    repeater->followed = wf_value_retain(wf_hold_collection(L, top));
    wf_items items = wf_open_items(L, top);
    wf_error error;
    if (items.count > WF_MAX_COPIES) {
        wf_fail(&error, "a repeater has a limit of %d items, and this has %d", WF_MAX_COPIES,
                items.count);
        blame(f, error.text);
        items.count = WF_MAX_COPIES;
    }
    uint64_t *marks = wf_allocate(sizeof *marks * ((size_t)items.count + 1));
    for (int i = 0; i < items.count; i++, lua_pop(L, 1))
        marks[i] = mark_of(f, wf_push_item(L, &items, i));
    if (!wf_repeater_match(f->sim->world, f->entity, marks, items.count, items.type.kind == WF_MAP,
                           &error))
        blame(f, error.text);
    wf_free(marks);
    for (int i = 0; i < repeater->copies.count; i++)
        fill_in(f, repeater->copies.items[i].entity, &items, i);
    lua_settop(L, top);
}

static bool has_followed(lua_State *L, const wf_repeater *repeater) {
    if (repeater->followed.kind != WF_HELD) return false;
    wf_push_held(L, repeater->followed.held);
    bool same = lua_rawequal(L, -1, -2);
    lua_pop(L, 1);
    return same;
}

void wf_repeater_follow(wf_simulation *sim, wf_entity entity, const wf_program *formula) {
    lua_State *L = wf_sandbox_lua(sim->sandbox);
    following f = {sim, L, entity, formula};
    const wf_repeater *repeater = wf_entity_data(sim->world, entity, &wf_repeater_component);
    if (!repeater || (has_followed(L, repeater) && wf_repeater_is_whole(sim->world, repeater)))
        return;
    const wf_type *type = wf_collection_type(L, -1);
    if (type && type->element)
        wf_sandbox_exempt(follow, &f);
    else if (!lua_isnil(L, -1))
        blame(&f, "\"items\" must be a list or a map");
}
