#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <lauxlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/handles.h"
#include "driver/sandbox.h"

typedef struct fixture {
    char root[32];
    wf_random random;
    wf_sandbox *sandbox;
    lua_State *L;
    wf_arena arena;
    wf_strings files;
    wf_heap *heap;
} fixture;

static int set_up(void **state) {
    fixture *f = *state = wf_allocate(sizeof(fixture));
    snprintf(f->root, sizeof f->root, "/tmp/weft-sandbox-XXXXXX");
    assert_non_null(mkdtemp(f->root));
    f->heap = wf_heap_new();
    wf_heap_use(f->heap);
    f->sandbox = wf_sandbox_new(
        &(wf_sandbox_desc){.root = f->root, .random = &f->random, .memory_bytes = 32 << 20});
    wf_heap_use(NULL);
    f->L = wf_sandbox_lua(f->sandbox);
    return 0;
}

static int tear_down(void **state) {
    fixture *f = *state;
    wf_sandbox_free(f->sandbox);
    wf_heap_free(f->heap);
    WF_EACH (path, &f->files) remove(*path);
    rmdir(wf_arena_format(&f->arena, "%s/lib", f->root));
    rmdir(f->root);
    wf_arena_free(&f->arena);
    wf_free(f);
    return 0;
}

static void add_file(fixture *f, const char *name, const char *text) {
    const char *path = wf_arena_format(&f->arena, "%s/%s", f->root, name);
    wf_error error;
    assert_true(wf_file_replace(path, text, strlen(text), &error));
    WF_PUSH_IN(&f->arena, &f->files, path);
}

static void load(lua_State *L, const char *code) {
    if (luaL_loadbuffer(L, code, strlen(code), "@code.lua") != LUA_OK)
        fail_msg("%s", lua_tostring(L, -1));
}

static void expect_text(lua_State *L, const char *part) {
    const char *text = lua_tostring(L, -1);
    if (!text || !strstr(text, part)) fail_msg("\"%s\" lacks \"%s\"", text ? text : "", part);
}

static void gives(fixture *f, const char *code, const char *expected) {
    load(f->L, code);
    int status = wf_sandbox_call(f->sandbox, f->L, 0, 1, 0);
    assert_string_equal(luaL_tolstring(f->L, -1, NULL), expected);
    assert_int_equal(status, LUA_OK);
    lua_settop(f->L, 0);
}

static void fails(fixture *f, const char *code, const char *part) {
    load(f->L, code);
    assert_int_not_equal(wf_sandbox_call(f->sandbox, f->L, 0, 1, 0), LUA_OK);
    assert_int_equal(lua_gettop(f->L), 1);
    expect_text(f->L, part);
    lua_settop(f->L, 0);
}

static void unsafe_parts_are_absent(void **state) {
    fixture *f = *state;
    gives(f, "return io or os or debug or package or dofile or loadfile or string.dump", "nil");
    gives(f, "return select(2, load('\\27Lua', 'x', 'b'))",
          "attempt to load a binary chunk (mode is 't')");
    gives(f, "return load('return x', 'x', 't', {x = 2})() + load('return #_VERSION')()", "9");
    fails(f, "setmetatable({}, {__gc = false})", "code.lua:1: __gc is not available");
    fails(f, "collectgarbage('stop')", "invalid option 'stop'");
    fails(f, "collectgarbage('generational')", "invalid option");
}

static void addresses_stay_hidden(void **state) {
    fixture *f = *state;
    gives(f, "local t = {} return tostring(t) .. ('|%d%%|%5s|%s'):format(1, print, t)",
          "table: #1|1%|function: #2|table: #1");
    gives(f, "return tostring(setmetatable({}, {__tostring = function() return 'x' end}))", "x");
    fails(f, "return ('%10p'):format({})", "%p is not available");
    fails(f, "return ('%'):format(1)", "invalid conversion");
}

static void random_follows_the_stream(void **state) {
    fixture *f = *state;
    wf_random same = f->random = (wf_random){7};
    load(f->L, "return math.random()");
    assert_int_equal(wf_sandbox_call(f->sandbox, f->L, 0, 1, 0), LUA_OK);
    assert_true(lua_tonumber(f->L, -1) == wf_random_unit(&same));
    gives(f,
          "math.randomseed(3) local a = math.random(0) math.randomseed(3) "
          "return a == math.random(0) and a ~= math.random(0)",
          "true");
    gives(f,
          "local seen = {} for _ = 1, 200 do seen[math.random(-1, 3)] = true end "
          "local keys = {} for k in pairs(seen) do keys[#keys + 1] = k end "
          "return table.concat(keys, ' ')",
          "1 2 3 -1 0");
    fails(f, "math.random(2, 1)", "interval is empty");
}

static void traversal_has_a_fixed_order(void **state) {
    fixture *f = *state;
    gives(f,
          "function keys(...) local r = {} for k in ... do r[#r + 1] = tostring(k) end "
          "return table.concat(r, ' ') end "
          "t = {1, 1, b = 1, ab = 1, a = 1, [true] = 1, [false] = 1, [0.5] = 1, [0] = 1, [9] = 1} "
          "return keys(pairs(t))",
          "1 2 9 0 0.5 a ab b false true");
    gives(f, "return keys(next, t)", "1 2 9 0 0.5 a ab b false true");
    gives(f, "return keys(next, t, 'a')", "ab b false true");
    gives(f, "return next({})", "nil");
    gives(f,
          "return keys(pairs(setmetatable({}, {__pairs = function() return next, {z = 1} end})))",
          "z");
    gives(f, "local u = {a = 1, b = 1, d = 1} next(u, 'a') u.c = 1 return keys(next, u)",
          "a b c d");

    lua_newtable(f->L);
    for (uint32_t index = 3; index > 0; index--) {
        wf_push_handle(f->L, (wf_handle){index, 1}, WF_TAG_ENTITY);
        lua_pushinteger(f->L, index);
        lua_rawset(f->L, -3);
    }
    lua_setglobal(f->L, "entities");
    gives(f, "local s = '' for _, v in pairs(entities) do s = s .. v end return s", "123");
}

static void fields_may_be_cleared_during_traversal(void **state) {
    fixture *f = *state;
    gives(f,
          "function clear(t, skipped, ...) local s = '' for k in ... do s = s .. k "
          "t[k], t[skipped] = nil, nil collectgarbage() next(t) end return s end "
          "local t = {a = 1, b = 1, c = 1} return clear(t, 'b', pairs(t))",
          "ac");
    gives(f, "local t = {a = 1, b = 1, c = 1, d = 1} return clear(t, 'c', next, t)", "abd");
    gives(f, "local t = {1, 1, 1} return clear(t, 2, pairs(t))", "13");
    // Quadratic work here would meet the watchdog.
    gives(f,
          "local t, n = {}, 0 for i = 1, 50000 do t['k' .. i] = 1 end "
          "for k in next, t do t[k], n = nil, n + 1 end return n",
          "50000");
}

static void sort_is_stable(void **state) {
    fixture *f = *state;
    gives(f,
          "for n = 0, 300, 7 do local t = {} for i = 1, n do t[i] = {math.random(5), i} end "
          "table.sort(t, function(a, b) return a[1] < b[1] end) assert(#t == n) "
          "for i = 2, n do local a, b = t[i - 1], t[i] "
          "assert(a[1] < b[1] or a[1] == b[1] and a[2] < b[2]) end end "
          "local t = {3, 1, 2} table.sort(t) return table.concat(t)",
          "123");
    fails(f, "table.sort({1, 'a'})", "attempt to compare");
}

static void require_stays_in_the_game(void **state) {
    fixture *f = *state;
    add_file(f, "lib/util.lua", "\xEF\xBB\xBFloads = (loads or 0) + 1\r\nreturn {}\r\n");
    add_file(f, "a.lua", "require 'b'");
    add_file(f, "b.lua", "require 'a'");
    add_file(f, "bad.lua", "\r\nerror('oh')");
    gives(f, "return require 'lib.util' == require 'lib/util' and loads", "1");
    fails(f, "require 'a'", "cycle: a.lua > b.lua > a.lua");
    fails(f, "pcall(require, 'bad') require 'bad'", "bad.lua:2: oh");
    fails(f, "require 'lib.utl'", "did you mean \"lib/util.lua\"?");
    fails(f, "require '../a'", "leaves the game's folder");
    fails(f, "require 'weft.nothing'", "the engine has no such library");
}

static void memory_is_capped_inside_entries(void **state) {
    fixture *f = *state;
    fails(f, "local t = {} for i = 1, 100 do t[i] = ('x'):rep(1 << 20) end", "limit is 32 MB");
    gives(f, "collectgarbage() return #('x'):rep(1 << 20)", "1048576");
    assert_non_null(lua_newuserdatauv(f->L, 40 << 20, 0));
}

static void coroutines_work_as_in_lua(void **state) {
    fixture *f = *state;
    gives(f,
          "local co = coroutine.create(function(a) return coroutine.yield(a + 1) * 2 end) "
          "local _, b = coroutine.resume(co, 1) local _, c = coroutine.resume(co, 5) "
          "return b .. c .. select(2, coroutine.resume(co))",
          "210cannot resume dead coroutine");
    gives(f,
          "local closed local f = coroutine.wrap(function() local _ <close> = setmetatable({}, "
          "{__close = function() closed = '!' end}) xpcall(coroutine.yield, print) error('x', 0) "
          "end) f() return select(2, pcall(f)) .. closed",
          "x!");
    fails(f, "coroutine.close((coroutine.running()))", "belongs to the engine");
    fails(f,
          "local last for _ = 1, 1000 do local before = last last = coroutine.create(function() "
          "local _ <close> = setmetatable({}, {__close = function() "
          "assert(coroutine.close(before)) end}) coroutine.yield() end) coroutine.resume(last) end "
          "assert(coroutine.close(last))",
          "close each other more than 16 deep");
}

static int l_nested_hang(lua_State *L) {
    load(L, "spin()");
    lua_pushinteger(L, wf_sandbox_call(lua_touserdata(L, lua_upvalueindex(1)), L, 0, 0, 0));
    return 1;
}

static void stops_thread(fixture *f, const char *code) {
    lua_State *thread = lua_newthread(f->L);
    load(thread, code);
    int results = 0;
    assert_int_equal(wf_sandbox_resume(f->sandbox, thread, 0, &results), LUA_ERRRUN);
    expect_text(thread, "code.lua:1: stopped by the watchdog");
    wf_sandbox_close(f->sandbox, thread);
    lua_settop(f->L, 0);
}

static void watchdog_cannot_be_swallowed(void **state) {
    fixture *f = *state;
    gives(f, "function spin() while true do end end", "nil");
    assert_null(lua_gethook(f->L));
    lua_pushlightuserdata(f->L, f->sandbox);
    lua_pushcclosure(f->L, l_nested_hang, 1);
    lua_setglobal(f->L, "nested_hang");
    gives(f, "local status = nested_hang() for _ = 1, 1000 do end return status", "2");

    static const char *const hangs[] = {
        "while true do pcall(spin) end",
        "return pcall(spin)",
        "while true do xpcall(spin, spin) end",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        "local _ <close> = setmetatable({}, {__close = spin}) spin()",
    };
    for (int i = 0; i < WF_COUNT(hangs); i++) {
        fails(f, hangs[i], "code.lua:1: stopped by the watchdog");
        stops_thread(f, hangs[i]);
    }
    gives(f, "for _ = 1, 1000 do end return 1", "1");
    assert_null(lua_gethook(f->L));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(unsafe_parts_are_absent),
        TEST(addresses_stay_hidden),
        TEST(random_follows_the_stream),
        TEST(traversal_has_a_fixed_order),
        TEST(fields_may_be_cleared_during_traversal),
        TEST(sort_is_stable),
        TEST(require_stays_in_the_game),
        TEST(memory_is_capped_inside_entries),
        TEST(coroutines_work_as_in_lua),
        TEST(watchdog_cannot_be_swallowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
