// editor.native.tests: `weft test` in a process of its own, so that the editor goes on meanwhile.
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/editor/internal.h"

extern char **environ; // NOLINT(readability-redundant-declaration)

static const char JOB[] = "editor.TestJob";

typedef struct job {
    pid_t process; // 0 once it has ended.
    FILE *output;
    char results[1024]; // The path of a temporary file, or empty.
} job;

static int l_stop(lua_State *L) {
    job *j = luaL_checkudata(L, 1, JOB);
    if (j->process) {
        kill(j->process, SIGKILL);
        waitpid(j->process, NULL, 0);
    }
    if (j->output) fclose(j->output);
    if (*j->results) unlink(j->results);
    *j = (job){0};
    return 0;
}

// The child shares the file's position, which reading must not move.
static void push_contents(lua_State *L, FILE *file) {
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (ssize_t length = 1; length > 0;) {
        off_t offset = (off_t)luaL_bufflen(&text);
        length = pread(fileno(file), luaL_prepbuffsize(&text, BUFSIZ), BUFSIZ, offset);
        luaL_addsize(&text, length > 0 ? (size_t)length : 0);
    }
    luaL_pushresult(&text);
}

static int l_poll(lua_State *L) {
    job *j = luaL_checkudata(L, 1, JOB);
    luaL_argcheck(L, j->output, 1, "it has been stopped");
    if (j->process && waitpid(j->process, NULL, WNOHANG) != 0) j->process = 0;
    push_contents(L, j->output);
    if (j->process) return 1;
    FILE *results = fopen(j->results, "rb");
    if (results) {
        push_contents(L, results);
        fclose(results);
    } else {
        lua_pushliteral(L, "");
    }
    return 2;
}

static int spawn(job *j, const char *program, const char *root) {
    char jobs[32];
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    snprintf(jobs, sizeof jobs, "--jobs=%ld", cores > 1 ? cores : 1);
    const char *words[] = {"weft", "test", jobs, "--json", j->results, "--", root, NULL};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, fileno(j->output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(j->output), STDERR_FILENO);
    int failure = posix_spawn(&j->process, program, &files, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&files);
    if (failure) j->process = 0;
    return failure;
}

static bool make_files(job *j) {
    const char *folder = getenv("TMPDIR");
    snprintf(j->results, sizeof j->results, "%s/weft-results-XXXXXX",
             folder && *folder ? folder : "/tmp");
    int results = mkstemp(j->results);
    if (results < 0) {
        *j->results = 0;
        return false;
    }
    close(results);
    j->output = tmpfile();
    return j->output;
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
    if (!make_files(j)) return luaL_fileresult(L, false, "a temporary file");
    int failure = spawn(j, program, wf_editor_of(L)->root);
    if (!failure) return 1;
    lua_pushnil(L);
    lua_pushfstring(L, "%s: %s", program, strerror(failure));
    return 2;
}

int wf_open_editor_tests(lua_State *L) {
    static const luaL_Reg functions[] = {{"start", l_start}, {0}};
    luaL_newlib(L, functions);
    return 1;
}
