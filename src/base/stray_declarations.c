#include "base/stray_declarations.h"

#include <string.h>

#include "base/packages.h"

// The file is not run, so this goes by its text.
static bool declares(wf_arena *arena, const char *root, const char *path, const char *what,
                     const char *name) {
    wf_text text = {0};
    wf_error unreported;
    wf_file_read(root, path, &text, &unreported);
    const char *source = wf_text_string(&text);
    bool found = strstr(source, wf_arena_format(arena, "weft.%s", what)) &&
                 (strstr(source, wf_arena_format(arena, "\"%s\"", name)) ||
                  strstr(source, wf_arena_format(arena, "'%s'", name)));
    wf_text_free(&text);
    return found;
}

const char *wf_declaration_hint(wf_arena *arena, const char *root, const char *what,
                                wf_spelling *spelling) {
    wf_strings folders = root ? wf_game_folders(arena, root, "nodes") : (wf_strings){0};
    WF_EACH (folder, &folders) {
        wf_strings paths = wf_folder_tree(arena, root, *folder);
        WF_EACH (path, &paths)
            if (strchr(*path + strlen(*folder) + 1, '/') && wf_equal(strrchr(*path, '.'), ".lua") &&
                declares(arena, root, *path, what, spelling->wanted))
                return wf_arena_format(arena,
                                       "; %s declares it, but subfolders are not loaded: move that "
                                       "file into %s/, or require it from a file there",
                                       *path, *folder);
    }
    return wf_spelling_hint(spelling);
}
