// Levels are compiled only as they open, so this goes by the text of the files.
#include <string.h>

#include "base/packages.h"
#include "engine/game_state.h"

// Whether `before` comes just ahead of `at`, whatever the spaces.
static bool follows(const char *text, const char *at, const char *before) {
    for (const char *wanted = before + strlen(before); wanted > before; at--) {
        if (at == text) return false;
        if (!strchr(" \t\r\n", at[-1]) && at[-1] != *--wanted) return false;
    }
    return true;
}

static void look_at(const char *text, wf_state_uses *uses) {
    static const char word[] = "save_state";
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        uses->saves = true;
        uses->has_node |= follows(text, at, "\"type\":\"") && at[sizeof word - 1] == '"';
        uses->has_call |= follows(text, at, "weft.");
    }
    uses->travels |= strstr(text, "travels") != NULL;
}

static void look_in(const char *root, const wf_strings *paths, wf_state_uses *uses) {
    static const char *const suffixes[] = {".json", ".lua", ".tmx", ".tmj", ".tx", ".tj", NULL};
    wf_text text = {0};
    wf_error unreported;
    WF_EACH (path, paths) {
        const char *suffix = strrchr(*path, '.');
        if (!suffix || wf_choice_index(suffixes, suffix) < 0 || wf_starts_with(*path, ".weft/"))
            continue;
        wf_text_clear(&text);
        if (!wf_file_read(root, *path, &text, &unreported)) continue;
        look_at(wf_text_string(&text), uses);
        if (wf_equal(suffix, ".lua") && !wf_is_in_folder(*path, "tests/"))
            wf_find_sends_in_lua(wf_text_string(&text), &uses->sent);
    }
    wf_text_free(&text);
}

wf_state_uses wf_find_state_uses(const wf_documents *documents) {
    static const char *const usual[] = {"levels", "templates", "graphs",  "nodes",
                                        "lib",    "tests",     "packages"};
    const char *root = documents->root;
    wf_state_uses uses = {0};
    if (!root) return uses;
    wf_arena arena = {0};
    // A lone level may lie in any folder, with much else below it.
    bool is_game = wf_file_exists(root, "game.json");
    wf_strings paths =
        is_game ? wf_folder_tree(&arena, root, "") : wf_folder_list(&arena, root, "", ".json");
    look_in(root, &paths, &uses);
    for (int i = 0; i < WF_COUNT(usual) && !is_game; i++) {
        paths = wf_folder_tree(&arena, root, usual[i]);
        look_in(root, &paths, &uses);
    }
    if (documents->unsaved)
        WF_EACH (entry, &documents->unsaved->entries)
            if (entry->value) look_at(entry->value, &uses);
    wf_arena_free(&arena);
    return uses;
}

bool wf_surely_saves_state(const wf_engine *engine) {
    const wf_node_type *type = wf_map_get(&engine->sim.node_types, "save_state");
    return engine->uses.has_call || (engine->uses.has_node && type && type->built_in);
}
