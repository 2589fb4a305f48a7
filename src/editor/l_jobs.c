// editor.native.jobs: a command of `weft` in a process of its own, so that the editor goes on
// meanwhile.
#include "base/platform.h"
#include "editor/internal.h"

static const char JOB[] = "editor.Job";

typedef struct job {
    long process;      // 0 once it has ended.
    char folder[1024]; // A temporary one for its files, or empty.
} job;

static int l_stop(lua_State *L) {
    job *j = luaL_checkudata(L, 1, JOB);
    if (j->process) {
        wf_process_kill(j->process);
        wf_process_wait(j->process);
    }
    if (*j->folder) wf_folder_remove(j->folder);
    *j = (job){0};
    return 0;
}

static int l_has_ended(lua_State *L) {
    job *j = luaL_checkudata(L, 1, JOB);
    if (j->process && wf_process_has_ended(j->process)) j->process = 0;
    lua_pushboolean(L, !j->process);
    return 1;
}

static const char *push_path(lua_State *L, const job *j, const char *name) {
    return lua_pushfstring(L, "%s/%s", j->folder, name);
}

static int l_read(lua_State *L) {
    job *j = luaL_checkudata(L, 1, JOB);
    luaL_argcheck(L, *j->folder, 1, "it has been stopped");
    wf_mapping file = wf_file_map(push_path(L, j, luaL_checkstring(L, 2)));
    lua_pushlstring(L, file.bytes, file.size);
    wf_file_unmap(file);
    return 1;
}

// False if there is no folder for it.
static bool push_job(lua_State *L, job **made) {
    static const luaL_Reg methods[] = {
        {"has_ended", l_has_ended}, {"read", l_read}, {"stop", l_stop}, {"__gc", l_stop}, {0}};
    job *j = *made = lua_newuserdatauv(L, sizeof *j, 0);
    *j = (job){0};
    if (luaL_newmetatable(L, JOB)) {
        luaL_setfuncs(L, methods, 0);
        lua_pushvalue(L, -1);
        lua_setfield(L, -2, "__index");
    }
    lua_setmetatable(L, -2);
    return wf_folder_create_temporary(j->folder, sizeof j->folder);
}

// The program is the first argument, and the job is at `index`.
static int launch(lua_State *L, int index, const char *const *words) {
    job *j = lua_touserdata(L, index);
    const char *program = lua_tostring(L, 1), *output = push_path(L, j, "output");
    if (!wf_file_create(output, NULL, false)) return luaL_fileresult(L, false, output);
    j->process = wf_process_start(program, words, output);
    lua_pushvalue(L, index);
    return j->process ? 1 : luaL_fileresult(L, false, program);
}

static int l_test(lua_State *L) {
    luaL_checkstring(L, 1);
    lua_settop(L, 1);
    job *j = NULL;
    if (!push_job(L, &j)) return luaL_fileresult(L, false, "a temporary folder");
    const char *jobs = lua_pushfstring(L, "--jobs=%d", wf_processor_count());
    return launch(L, 2,
                  (const char *[]){"weft", "test", jobs, "--json", push_path(L, j, "results.json"),
                                   "--", wf_editor_of(L)->root, NULL});
}

static int l_explore(lua_State *L) {
    luaL_checkstring(L, 1);
    const char *level = luaL_checkstring(L, 2), *budget = luaL_checkstring(L, 3);
    lua_settop(L, 3);
    job *j = NULL;
    if (!push_job(L, &j)) return luaL_fileresult(L, false, "a temporary folder");
    const char *start = lua_pushfstring(L, "--level=%s", level);
    return launch(L, 4,
                  (const char *[]){"weft", "explore", start, "--stay", budget, "-o", j->folder,
                                   "--json", push_path(L, j, "results.json"), "--",
                                   wf_editor_of(L)->root, NULL});
}

int wf_open_editor_jobs(lua_State *L) {
    static const luaL_Reg functions[] = {{"test", l_test}, {"explore", l_explore}, {0}};
    lua_newtable(L);
    wf_add_editor_functions(L, functions);
    wf_set_string(L, "own_program", wf_own_program);
    return 1;
}
