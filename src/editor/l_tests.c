// editor.native.tests: `weft test` in a process of its own, so that the editor goes on meanwhile.
#include "base/platform.h"
#include "editor/internal.h"

static const char JOB[] = "editor.TestJob";

typedef struct job {
    long process;                     // 0 once it has ended.
    char output[1024], results[1024]; // The paths of temporary files, or empty.
} job;

static int l_stop(lua_State *L) {
    job *j = luaL_checkudata(L, 1, JOB);
    if (j->process) {
        wf_process_kill(j->process);
        wf_process_wait(j->process);
    }
    if (*j->output) remove(j->output);
    if (*j->results) remove(j->results);
    *j = (job){0};
    return 0;
}

static void push_contents(lua_State *L, const char *path) {
    wf_mapping file = wf_file_map(path);
    lua_pushlstring(L, file.bytes, file.size);
    wf_file_unmap(file);
}

static int l_poll(lua_State *L) {
    job *j = luaL_checkudata(L, 1, JOB);
    luaL_argcheck(L, *j->output, 1, "it has been stopped");
    if (j->process && wf_process_has_ended(j->process)) j->process = 0;
    push_contents(L, j->output);
    if (j->process) return 1;
    push_contents(L, j->results);
    return 2;
}

static int l_start(lua_State *L) {
    static const luaL_Reg methods[] = {{"poll", l_poll}, {"stop", l_stop}, {"__gc", l_stop}, {0}};
    const char *program = luaL_checkstring(L, 1);
    job *j = lua_newuserdatauv(L, sizeof *j, 0);
    *j = (job){0};
    if (luaL_newmetatable(L, JOB)) {
        luaL_setfuncs(L, methods, 0);
        lua_pushvalue(L, -1);
        lua_setfield(L, -2, "__index");
    }
    lua_setmetatable(L, -2);
    if (!wf_file_create_temporary(j->output, sizeof j->output) ||
        !wf_file_create_temporary(j->results, sizeof j->results))
        return luaL_fileresult(L, false, "a temporary file");
    char jobs[32];
    snprintf(jobs, sizeof jobs, "--jobs=%d", wf_processor_count());
    const char *words[] = {"weft", "test", jobs, "--json", j->results, "--", wf_editor_of(L)->root,
                           NULL};
    j->process = wf_process_start(program, words, j->output);
    return j->process ? 1 : luaL_fileresult(L, false, program);
}

int wf_open_editor_tests(lua_State *L) {
    static const luaL_Reg functions[] = {{"start", l_start}, {0}};
    lua_newtable(L);
    wf_add_editor_functions(L, functions);
    wf_set_string(L, "own_program", wf_own_program);
    return 1;
}
