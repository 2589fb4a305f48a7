// How Lua holds a handle. Where pointers have 64 bits, it is a light userdata: nothing to allocate,
// and equal handles are equal keys. Where they are narrower, it is a *box*, a full userdata with
// the same 64 bits and the same metatable. A state has one box for a handle at a time, so equality,
// order as keys and the state hash are the same on every system.
#pragma once

#include <lua.h>

#include "model/handle.h"

// Define it as 1 to try boxes on a 64-bit system.
#ifndef WF_BOXED_HANDLES
#define WF_BOXED_HANDLES (UINTPTR_MAX < UINT64_MAX)
#endif

void wf_push_handle_box(lua_State *L, wf_packed_handle packed);
const wf_packed_handle *wf_to_handle_box(lua_State *L, int index); // NULL for any other value.
// A box is kept for as long as `exists` says so, even if the game holds it only in a weak table.
typedef bool wf_handle_exists(lua_State *L, wf_packed_handle packed);
void wf_keep_handle_boxes(lua_State *L, wf_handle_exists *exists);

static inline void wf_push_handle(lua_State *L, wf_handle handle, int tag) {
    wf_packed_handle packed = wf_handle_pack(handle, tag);
    if (WF_BOXED_HANDLES)
        wf_push_handle_box(L, packed);
    else
        lua_pushlightuserdata(L, (void *)(uintptr_t)packed); // NOLINT(performance-no-int-to-ptr)
}

// As lua_type, but a handle is LUA_TLIGHTUSERDATA however it is held.
static inline int wf_lua_type(lua_State *L, int index) {
    return WF_BOXED_HANDLES && wf_to_handle_box(L, index) ? LUA_TLIGHTUSERDATA : lua_type(L, index);
}

// These two take a handle, or nil for the null entity.
static inline wf_packed_handle wf_to_packed_handle(lua_State *L, int index) {
    if (!WF_BOXED_HANDLES) return (uintptr_t)lua_touserdata(L, index);
    const wf_packed_handle *packed = wf_to_handle_box(L, index);
    return packed ? *packed : 0;
}

static inline wf_handle wf_to_handle(lua_State *L, int index) {
    return wf_handle_unpack(wf_to_packed_handle(L, index));
}
