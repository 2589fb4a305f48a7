#include "tools/ship/patterns.h"

#include <ctype.h>
#include <string.h>

// Spaces at the end do not count, unless a backslash keeps one.
static size_t trimmed_length(const char *line) {
    size_t length = 0;
    for (size_t i = 0; line[i]; i++) {
        if (line[i] == ' ') continue;
        if (line[i] == '\\' && line[i + 1]) i++;
        length = i + 1;
    }
    return length;
}

void wf_patterns_add(wf_patterns *patterns, wf_arena *arena, const char *folder, const char *line) {
    if (*line == '#') return;
    wf_pattern pattern = {.folder = folder, .is_negated = *line == '!'};
    line += pattern.is_negated;
    size_t length = trimmed_length(line);
    pattern.only_folders = length && line[length - 1] == '/';
    const char *glob = wf_arena_slice(arena, line, length - pattern.only_folders);
    pattern.is_anchored = strchr(glob, '/') != NULL;
    pattern.glob = glob + (*glob == '/');
    if (*pattern.glob) WF_PUSH_IN(arena, patterns, pattern);
}

void wf_patterns_add_lines(wf_patterns *patterns, wf_arena *arena, const char *folder,
                           const char *text) {
    if (wf_starts_with(text, "\xEF\xBB\xBF")) text += 3;
    // Git would read lines that end in CR alone as one, but their author meant each to count.
    const char *line_end = strchr(text, '\n') ? "\n" : "\r";
    while (*text) {
        size_t length = strcspn(text, line_end);
        bool has_return = length && text[length - 1] == '\r';
        wf_patterns_add(patterns, arena, folder, wf_arena_slice(arena, text, length - has_return));
        text += length + (text[length] != '\0');
    }
}

// For a class such as "[:digit:]" at `glob`: its length, or 0 if there is none.
static size_t match_class(const char *glob, unsigned char byte, bool *found) {
    static const struct {
        const char *name;
        int (*has)(int);
    } classes[] = {{"[:alnum:]", isalnum}, {"[:alpha:]", isalpha}, {"[:blank:]", isblank},
                   {"[:cntrl:]", iscntrl}, {"[:digit:]", isdigit}, {"[:graph:]", isgraph},
                   {"[:lower:]", islower}, {"[:print:]", isprint}, {"[:punct:]", ispunct},
                   {"[:space:]", isspace}, {"[:upper:]", isupper}, {"[:xdigit:]", isxdigit}};
    for (int i = 0; i < WF_COUNT(classes); i++) {
        if (!wf_starts_with(glob, classes[i].name)) continue;
        *found |= classes[i].has(byte) != 0;
        return strlen(classes[i].name);
    }
    return 0;
}

static unsigned char take_literal(const char **glob) {
    if (**glob == '\\') ++*glob;
    return (unsigned char)(**glob ? *(*glob)++ : '\0');
}

// `glob` follows a "[". Gives what follows the "]" if the set has the byte, and otherwise NULL.
static const char *match_set(const char *glob, unsigned char byte) {
    bool is_inverted = *glob == '!' || *glob == '^', found = false;
    glob += is_inverted;
    do {
        size_t class_length = match_class(glob, byte, &found);
        glob += class_length;
        if (class_length) continue;
        unsigned char low = take_literal(&glob), high = low;
        if (glob[0] == '-' && glob[1] && glob[1] != ']') {
            glob++;
            high = take_literal(&glob);
        }
        found |= byte == low || (byte >= low && byte <= high);
    } while (*glob && *glob != ']');
    return *glob && found != is_inverted ? glob + 1 : NULL;
}

// What is left of `glob` once it has taken the byte, or NULL if it cannot.
static const char *match_byte(const char *glob, unsigned char byte) {
    if (*glob == '?') return byte == '/' ? NULL : glob + 1;
    if (*glob == '[') return byte == '/' ? NULL : match_set(glob + 1, byte);
    return take_literal(&glob) == byte ? glob : NULL;
}

// After a mismatch, the last "*" takes one more byte, or failing that the last "**/" takes one more
// folder. No earlier one need be tried again, so no pattern takes exponential time.
static bool match_glob(const char *start, const char *path, const char *end) {
    struct {
        const char *glob, *path;
    } star = {0}, deep = {0};
    for (const char *glob = start, *next = NULL; *glob || path < end;) {
        size_t stars = strspn(glob, "*");
        bool is_deep = stars > 1 && (glob == start || glob[-1] == '/');
        if (is_deep && !glob[stars]) return true;
        if (is_deep && glob[stars] == '/') {
            deep.glob = glob += stars + 1;
            deep.path = path;
            star.glob = NULL;
        } else if (stars) {
            star.glob = glob += stars;
            star.path = path;
        } else if (path < end && (next = match_byte(glob, (unsigned char)*path))) {
            glob = next;
            path++;
        } else if (star.glob && star.path < end && *star.path != '/') {
            glob = star.glob;
            path = ++star.path;
        } else if (deep.glob && (next = memchr(deep.path, '/', (size_t)(end - deep.path)))) {
            glob = deep.glob;
            path = deep.path = next + 1;
            star.glob = NULL;
        } else {
            return false;
        }
    }
    return true;
}

// The index of the last pattern that fits a path up to the end of `name`, a part of it, or -1.
static int last_match(const wf_patterns *patterns, const char *path, const char *name) {
    const char *end = name + strcspn(name, "/");
    for (int i = patterns->count - 1; i >= 0; i--) {
        const wf_pattern *pattern = &patterns->items[i];
        if ((pattern->only_folders && !*end) || !wf_starts_with(path, pattern->folder)) continue;
        const char *below = path + strlen(pattern->folder);
        if (below <= name && match_glob(pattern->glob, pattern->is_anchored ? below : name, end))
            return i;
    }
    return -1;
}

static const char *next_name(const char *name) {
    name += strcspn(name, "/");
    return name + (*name == '/');
}

bool wf_patterns_ignore(const wf_patterns *patterns, const char *path) {
    for (const char *name = path; *name; name = next_name(name)) {
        int index = last_match(patterns, path, name);
        if (index >= 0 && !patterns->items[index].is_negated) return true;
    }
    return false;
}

bool wf_patterns_select(const wf_patterns *patterns, const char *path) {
    int last = -1;
    for (const char *name = path; *name; name = next_name(name)) {
        int index = last_match(patterns, path, name);
        if (index > last) last = index;
    }
    return last >= 0 && !patterns->items[last].is_negated;
}
