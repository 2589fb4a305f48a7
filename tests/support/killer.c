// Preloaded, it kills the process just before its Nth change to a folder: N is WEFT_KILL_AT.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>

static void count_change(void) {
    static long changes;
    const char *last = getenv("WEFT_KILL_AT");
    if (last && ++changes == strtol(last, NULL, 10)) raise(SIGKILL);
}

#define WATCH(name, parameters, ...)                                                               \
    int name parameters;                                                                           \
    int name parameters {                                                                          \
        count_change();                                                                            \
        return ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))(__VA_ARGS__);                         \
    }

typedef const char *path;

WATCH(remove, (path file), file)
WATCH(rename, (path from, path to), from, to)
WATCH(renameat2, (int a, path from, int b, path to, unsigned flags), a, from, b, to, flags)
WATCH(linkat, (int a, path from, int b, path to, int flags), a, from, b, to, flags)
