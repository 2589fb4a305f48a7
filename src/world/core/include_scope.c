#include "world/core/include_scope.h"

#include <string.h>

bool wf_include_scope_contains(const wf_include_scope *scope, const wf_include_scope *inner) {
    if (!scope || !scope->outer) return true;
    return inner && inner->first >= scope->first && inner->first <= scope->last;
}

static const wf_named *find_prefixed(const wf_map *names, const char *prefix, const char *name) {
    char small[256];
    size_t prefix_length = strlen(prefix), size = prefix_length + strlen(name) + 1;
    char *full = size <= sizeof small ? small : wf_allocate(size);
    memcpy(full, prefix, prefix_length + 1);
    memcpy(full + prefix_length, name, size - prefix_length);
    const wf_named *named = wf_map_get(names, full);
    if (full != small) wf_free(full);
    return named;
}

static const wf_include_scope *outermost(const wf_include_scope *scope) {
    while (scope->outer) scope = scope->outer;
    return scope;
}

// A traveller keeps the scope that it had in its own level, whose numbers mean nothing here.
static bool may_see(const wf_include_scope *scope, const wf_named *named) {
    return wf_include_scope_contains(scope, named->scope) ||
           (named->scope && outermost(named->scope) != outermost(scope));
}

const wf_named *wf_include_scope_find(const wf_include_scope *scope, const wf_map *names,
                                      const char *name) {
    for (; scope && *scope->prefix; scope = scope->outer) {
        const wf_named *named = find_prefixed(names, scope->prefix, name);
        if (named && may_see(scope, named)) return named;
    }
    return wf_map_get(names, name);
}
