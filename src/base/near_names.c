// Two names that are a slip apart become equal when at most one letter is left out of each.
#include "base/near_names.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

enum { LONGEST_NAME = 64 };

// Leaves out the letter at `gap`, or none if that is the name's length.
static void shorten(const char *name, size_t gap, char key[LONGEST_NAME + 1]) {
    for (size_t i = 0; name[i]; i++)
        if (i != gap) *key++ = (char)tolower((unsigned char)name[i]);
    *key = '\0';
}

void wf_near_names_add(wf_near_names *names, const char *name) {
    names->shortened.arena = names->arena;
    size_t length = strlen(name);
    for (size_t gap = 0; gap <= length && length <= LONGEST_NAME; gap++) {
        char key[LONGEST_NAME + 1];
        shorten(name, gap, key);
        if (gap == length || !wf_map_get(&names->shortened, key))
            wf_map_set(&names->shortened, wf_arena_copy(names->arena, key), name);
    }
}

static bool differ_only_in_numbers(const char *a, const char *b) {
    for (;; a++, b++) {
        while (isdigit((unsigned char)*a)) a++;
        while (isdigit((unsigned char)*b)) b++;
        if (*a != *b || !*a) return *a == *b;
    }
}

const char *wf_near_names_find(const wf_near_names *names, const char *name) {
    wf_spelling spelling = {.wanted = name};
    size_t length = strlen(name);
    for (size_t gap = 0; gap <= length && length <= LONGEST_NAME; gap++) {
        char key[LONGEST_NAME + 1];
        shorten(name, gap, key);
        const char *other = wf_map_get(&names->shortened, key);
        if (other && !differ_only_in_numbers(name, other)) wf_spelling_offer(&spelling, other);
    }
    // Among very short names, most are a slip from another.
    return spelling.distance <= (length > 2) ? spelling.best : NULL;
}
