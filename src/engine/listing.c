#include "engine/listing.h"

#include <string.h>

typedef struct chunk {
    const char *lua;
    int rank;
} chunk;

void wf_listing_add(wf_listing *listing, const wf_plan *plan, const char *lua, bool is_used) {
    wf_arena *arena = listing->chunks.arena;
    const wf_plan_node *root = &plan->nodes.items[0];
    const char *place = wf_arena_format(arena, "%d:%d %.*s", root->line, root->column,
                                        (int)strcspn(lua, "\n"), lua);
    chunk *known = wf_map_get(&listing->chunks, place);
    // A template that no level names is compiled for the menus too, where it reads the level
    // beneath.
    int rank = is_used ? 2 : !strstr(lua, "_beneath(");
    if (known && known->rank >= rank) return;
    if (!known) wf_map_set(&listing->chunks, place, known = WF_NEW(arena, chunk, 1));
    *known = (chunk){wf_arena_copy(arena, lua), rank};
}

// Each chunk is a block, so that the whole listing is Lua too.
void wf_listing_write(const wf_listing *listing, wf_text *text) {
    WF_EACH (entry, &listing->chunks.entries) {
        wf_text_add(text, text->length ? "\ndo\n" : "do\n");
        const char *line = ((const chunk *)entry->value)->lua;
        for (size_t length = 0; *line; line += length) {
            length = strcspn(line, "\n") + 1;
            if (length > 1) wf_text_add(text, "  ");
            wf_text_add_bytes(text, line, length);
        }
        wf_text_add(text, "end\n");
    }
}
