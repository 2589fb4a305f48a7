#include "driver/watchdog.h"

#include <stdio.h>
#include <string.h>

#include "base/platform.h"

enum {
    BEATS_PER_SECOND = 20,
    FIRST_ALLOWANCE = 2 * BEATS_PER_SECOND,
    LEAST_ALLOWANCE = BEATS_PER_SECOND / 4,
    LAST_BEAT = 5 * BEATS_PER_SECOND, // An entry that lasts this long ends the process.
};

_Thread_local wf_entry *volatile wf_innermost_entry;

static bool out_of_time(const wf_entry *entry) {
    return entry && entry->watch && entry->beats >= entry->watch->allowance;
}

static void mark_stopped(wf_entry *entry, lua_State *L) {
    if (entry->stopped) return;
    entry->stopped = true;
    wf_watch *watch = entry->watch;
    char place[LUA_IDSIZE + 16] = "";
    lua_Debug frame;
    for (int level = 0; !*place && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline > 0 && !wf_is_engine_chunk(frame.source))
            snprintf(place, sizeof place, "%s:%d: ", frame.short_src, frame.currentline);
    }
    snprintf(watch->message, sizeof watch->message,
             "%s" WF_WATCHDOG_STOP ": Lua ran too long without returning or waiting", place);
    // A node that hangs on each of many entities, or on each tick, must not cost the full time
    // each.
    watch->allowance /= 2;
    if (watch->allowance < LEAST_ALLOWANCE) watch->allowance = LEAST_ALLOWANCE;
}

void wf_watchdog_poll(lua_State *L) {
    wf_entry *entry = wf_innermost_entry;
    if (!out_of_time(entry)) return;
    mark_stopped(entry, L);
    lua_pushstring(L, entry->watch->message);
    lua_error(L);
}

// Runs before every instruction, so code that catches the error gets no further. Yielding is better
// still: an error that leaves a hook leaves the thread's hooks off while its variables are closed.
static void stop_hook(lua_State *L, lua_Debug *frame) {
    (void)frame;
    wf_entry *entry = wf_innermost_entry;
    if (!out_of_time(entry)) {
        lua_sethook(L, NULL, 0, 0); // It was set for an entry that is over.
    } else if (lua_isyieldable(L)) {
        mark_stopped(entry, L);
        lua_yield(L, 0);
    } else {
        wf_watchdog_poll(L);
    }
}

static void set_hook(lua_State *thread) { lua_sethook(thread, stop_hook, LUA_MASKCOUNT, 1); }

// NOLINTBEGIN(bugprone-signal-handler, cert-sig30-c, cert-msc54-cpp)
static void end_process(const wf_watch *watch) {
    char running[512] = "";
    if (watch->describe) watch->describe(watch->user, running, sizeof running);
    // The call that has been stuck for seconds is Lua's, so the stream is not in the middle of one.
    fflush(stdout);
    wf_write_error("weft: error: ");
    wf_write_error(running);
    wf_write_error(*running ? ": " : "");
    wf_write_error("stopped by the watchdog: Lua is stuck in a call that cannot be interrupted\n");
    _Exit(1);
}

static void on_beat(int signal_number) {
    (void)signal_number;
    wf_entry *entry = wf_innermost_entry;
    if (!entry || !entry->watch) return;
    entry->beats++;
    if (entry->beats >= LAST_BEAT) end_process(entry->watch);
    if (out_of_time(entry)) set_hook(entry->thread);
}
// NOLINTEND(bugprone-signal-handler, cert-sig30-c, cert-msc54-cpp)

void wf_watch_start(wf_watch *watch) {
    *watch = (wf_watch){.allowance = FIRST_ALLOWANCE};
    wf_cpu_timer_start(BEATS_PER_SECOND, on_beat);
}

lua_State *wf_watchdog_follow(lua_State *thread) {
    wf_entry *entry = wf_innermost_entry;
    if (!entry) return thread;
    lua_State *before = entry->thread;
    entry->thread = thread;
    if (out_of_time(entry)) set_hook(thread);
    return before;
}

bool wf_watchdog_stopping(void) {
    const wf_entry *entry = wf_innermost_entry;
    return entry && entry->stopped;
}
