// Boxes, which hold handles where pointers have 32 bits.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <lauxlib.h>
#include <lualib.h>

#include "driver/handles.h"

enum { LIVING = 7 };

static bool exists(lua_State *L, wf_packed_handle packed) {
    (void)L;
    return wf_handle_unpack(packed).generation == LIVING;
}

// box(index, generation [, tag])
static int l_box(lua_State *L) {
    wf_handle handle = {(uint32_t)lua_tointeger(L, 1), (uint32_t)lua_tointeger(L, 2)};
    wf_push_handle_box(L, wf_handle_pack(handle, (int)lua_tointeger(L, 3)));
    return 1;
}

static int l_unbox(lua_State *L) {
    const wf_packed_handle *packed = wf_to_handle_box(L, 1);
    if (!packed) return 0;
    lua_pushinteger(L, wf_handle_unpack(*packed).index);
    lua_pushinteger(L, wf_handle_unpack(*packed).generation);
    lua_pushinteger(L, wf_handle_tag(*packed));
    return 3;
}

static void passes(const char *code) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    lua_register(L, "box", l_box);
    lua_register(L, "unbox", l_unbox);
    lua_pushlightuserdata(L, NULL);
    lua_setglobal(L, "light");
    wf_keep_handle_boxes(L, exists);
    if (luaL_dostring(L, code)) fail_msg("%s", lua_tostring(L, -1));
    lua_close(L);
}

#define CHURN "for i = 100, 100000 do box(1, i) end collectgarbage() "

static void a_box_has_every_bit(void **state) {
    (void)state;
    passes("local index, generation, tag = unbox(box(0xFFFFFF, 0xFFFFFFFF, 255)) "
           "assert(index == 0xFFFFFF and generation == 0xFFFFFFFF and tag == 255) "
           "assert(not unbox(io.stdout) and not unbox(light) and not unbox(('x'):rep(16)))");
}

static void equal_handles_are_one_key(void **state) {
    (void)state;
    passes("local t = { [box(1, 2)] = 'stale' } " CHURN
           "assert(t[box(1, 2)] == 'stale' and not t[box(1, 2, 1)] and not t[box(2, 2)]) "
           "for bit = 2, 31 do assert(box(1, 2) ~= box(1, 2 | 1 << bit)) end");
}

static void a_box_has_the_methods_of_handles(void **state) {
    (void)state;
    passes("debug.setmetatable(light, { __index = { index = unbox } }) "
           "assert(box(5, 2):index() == 5)");
}

static void a_weak_table_keeps_what_exists(void **state) {
    (void)state;
    passes("local t = setmetatable({ [box(1, 7)] = 1, [box(1, 8)] = 2 }, { __mode = 'k' }) " CHURN
           "assert(t[box(1, 7)] == 1 and not t[box(1, 8)])");
}

static void stale_boxes_are_freed(void **state) {
    (void)state;
    passes(CHURN "assert(collectgarbage('count') < 2000)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_has_every_bit),
        cmocka_unit_test(equal_handles_are_one_key),
        cmocka_unit_test(a_box_has_the_methods_of_handles),
        cmocka_unit_test(a_weak_table_keeps_what_exists),
        cmocka_unit_test(stale_boxes_are_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
