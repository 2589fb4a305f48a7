#include "tools/testing/scenario.h"

#include <string.h>

#include "driver/sandbox.h"

enum { MOST_CALLERS = 8 };

static void keep_output(void *user, const wf_record *record) {
    wf_trial *trial = user;
    wf_output_lines *lines = record->kind == WF_RECORD_LOG     ? &trial->log
                             : record->kind == WF_RECORD_SOUND ? &trial->sounds
                             : record->kind == WF_RECORD_LINE  ? &trial->said
                                                               : NULL;
    if (!record->text || !lines) return;
    WF_PUSH(lines, (wf_output_line){record->tick, wf_arena_copy(&trial->arena, record->text)});
}

const char *wf_trial_caller(wf_trial *trial, lua_State *thread, int *level) {
    lua_Debug frame;
    while (thread && lua_getstack(thread, (*level)++, &frame)) {
        lua_getinfo(thread, "Sl", &frame);
        if (frame.source[0] == '@' && !wf_is_engine_chunk(frame.source))
            return wf_arena_format(&trial->arena, "%s:%d", frame.source + 1, frame.currentline);
    }
    return NULL;
}

static bool starts_with_place(const char *message, const char *place) {
    return wf_starts_with(message, place) && message[strlen(place)] == ':';
}

void wf_trial_fail(wf_trial *trial, lua_State *thread, const char *message) {
    if (trial->failure) return;
    int level = 0;
    const char *place = wf_trial_caller(trial, thread, &level);
    if (!place) place = trial->place;
    wf_text text = {0};
    if (!starts_with_place(message, place)) wf_text_format(&text, "%s: ", place);
    wf_text_add(&text, message);
    for (int i = 0; i < MOST_CALLERS && (place = wf_trial_caller(trial, thread, &level)); i++)
        wf_text_format(&text, "\ncalled from %s", place);
    trial->failure = wf_text_finish(&text, &trial->arena);
}

void wf_trial_fail_on_errors(wf_trial *trial, lua_State *thread, const char *what) {
    if (!trial->report.errors) return;
    const char *text = wf_text_string(&trial->report.kept), *line = strstr(text, ": error: ");
    if (!line) line = text;
    while (line > text && line[-1] != '\n') line--;
    int length = (int)strcspn(line, "\n");
    wf_trial_fail(trial, thread, wf_arena_format(&trial->arena, "%s\n%.*s", what, length, line));
}

// Calls the function under the arguments on `thread`, and leaves one result there. Tests run on a
// thread of their own so that ticks find the main one at rest, and so that an error leaves its
// stack to be read.
static bool call(wf_trial *trial, lua_State *thread, int arguments) {
    wf_sandbox *sandbox = wf_engine_simulation(trial->engine)->sandbox;
    wf_heap *outer = wf_engine_enter(trial->engine);
    int results = 0, status = wf_sandbox_resume(sandbox, thread, arguments, &results);
    wf_engine_leave(trial->engine, outer);
    if (status == LUA_OK)
        lua_settop(thread, 1);
    else if (status == LUA_YIELD)
        wf_trial_fail(trial, thread, "a test cannot yield; pass time with t:step");
    else if (lua_type(thread, -1) == LUA_TSTRING)
        wf_trial_fail(trial, thread, lua_tostring(thread, -1));
    else
        wf_trial_fail(trial, thread,
                      wf_arena_format(&trial->arena,
                                      "an error was raised with a %s for its message",
                                      luaL_typename(thread, -1)));
    return !trial->failure;
}

static lua_State *new_thread(const wf_simulation *sim) {
    lua_State *L = wf_sandbox_lua(sim->sandbox), *thread = lua_newthread(L);
    luaL_ref(L, LUA_REGISTRYINDEX);
    return thread;
}

static bool loaded(wf_trial *trial, lua_State *thread, bool success) {
    if (!success) wf_trial_fail(trial, NULL, lua_tostring(thread, -1));
    return success;
}

bool wf_trial_open(wf_trial *trial, const wf_trial_desc *desc) {
    *trial = (wf_trial){.desc = *desc, .place = desc->file};
    trial->engine = wf_engine_new(&(wf_engine_desc){.root = desc->project->root,
                                                    .report = &trial->report,
                                                    .seed = desc->seed,
                                                    .trace = WF_TRACED});
    const wf_simulation *sim = wf_engine_simulation(trial->engine);
    wf_engine_listen(trial->engine, (wf_record_listener){keep_output, trial});
    wf_engine_observe(trial->engine, (wf_observer){wf_trial_observe, trial});
    if (desc->profile) wf_profile_attach(desc->profile, trial->engine);
    lua_State *thread = new_thread(sim);
    if (!loaded(trial, thread,
                wf_sandbox_load_embedded(thread, wf_test_files, "test/scenario.lua")))
        return false;
    wf_trial_push_bindings(trial, thread);
    if (!call(trial, thread, 1)) return false;
    trial->player = luaL_ref(thread, LUA_REGISTRYINDEX);
    return loaded(trial, thread, wf_sandbox_load_file(sim->sandbox, thread, desc->file)) &&
           call(trial, thread, 0);
}

static bool load_level(wf_trial *trial, const char *level) {
    wf_error error;
    if (!wf_file_check(wf_engine_root(trial->engine), level, &error))
        wf_trial_fail(trial, NULL, error.text);
    else
        wf_engine_load(trial->engine, wf_path_clean(&trial->arena, level, &error));
    wf_trial_fail_on_errors(trial, NULL, "the game has faults, starting with");
    return !trial->failure;
}

bool wf_trial_play(wf_trial *trial, int index, const char *level) {
    trial->place = trial->scenarios.items[index].place;
    trial->index = index;
    trial->level = level;
    if (!load_level(trial, level)) return false;
    trial->playing = true;
    lua_State *thread = new_thread(wf_engine_simulation(trial->engine));
    lua_rawgeti(thread, LUA_REGISTRYINDEX, trial->player);
    lua_pushinteger(thread, index + 1);
    bool checked = call(trial, thread, 1) && lua_toboolean(thread, 1);
    wf_trial_fail_on_errors(trial, NULL, "a script failed");
    if (!checked)
        wf_trial_fail(trial, NULL,
                      "the scenario checks nothing; use t:equal, t:logged or the like");
    return !trial->failure;
}

void wf_trial_close(wf_trial *trial) {
    wf_engine_free(trial->engine);
    WF_FREE(&trial->scenarios);
    wf_map_free(&trial->runs);
    wf_text_free(&trial->key);
    wf_text_free(&trial->hash);
    wf_tally_free(&trial->tally);
    WF_FREE(&trial->log);
    WF_FREE(&trial->sounds);
    WF_FREE(&trial->said);
    wf_report_free(&trial->report);
    wf_arena_free(&trial->arena);
}
