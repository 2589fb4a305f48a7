#include "base/lua_text.h"

#include <string.h>

// Such as [==[text]==].
static char *take_long_string(wf_arena *arena, const char **at) {
    int level = **at == '[' ? (int)strspn(*at + 1, "=") : 0;
    if (**at != '[' || (*at)[level + 1] != '[') return NULL;
    const char *start = *at + level + 2;
    const char *end = strstr(start, wf_arena_format(arena, "]%.*s]", level, *at + 1));
    *at = end ? end + level + 2 : start + strlen(start);
    return wf_arena_slice(arena, start, end ? (size_t)(end - start) : 0);
}

char *wf_lua_take_string(wf_arena *arena, const char **at) {
    char quote = **at;
    if (quote != '"' && quote != '\'') return take_long_string(arena, at);
    const char *start = *at + 1, *end = start;
    while (*end && *end != quote) end += *end == '\\' && end[1] ? 2 : 1;
    *at = end + (*end != '\0');
    return wf_arena_slice(arena, start, (size_t)(end - start));
}

bool wf_lua_skip_comment(wf_arena *arena, const char **at) {
    if (!wf_starts_with(*at, "--")) return false;
    *at += 2;
    if (!take_long_string(arena, at)) *at += strcspn(*at, "\r\n");
    return true;
}

char *wf_lua_module_file(wf_arena *arena, const char *module) {
    char *file = wf_arena_format(arena, "%s.lua", module);
    for (size_t i = strpbrk(module, "/\\") ? 0 : strlen(module); i > 0; i--)
        if (file[i - 1] == '.') file[i - 1] = '/';
    return file;
}
