#include "base/packages.h"

#include <string.h>

#define PACKAGES "packages"

int wf_package_length(const char *path) {
    const char *slash =
        path && wf_starts_with(path, PACKAGES "/") ? strchr(path + sizeof PACKAGES, '/') : NULL;
    return slash ? (int)(slash - path) + 1 : 0;
}

bool wf_is_in_folder(const char *path, const char *folder) {
    return path && wf_starts_with(path + wf_package_length(path), folder);
}

wf_strings wf_game_folders(wf_arena *arena, const char *root, const char *folder) {
    wf_strings folders = wf_folder_list(arena, root, PACKAGES, "");
    WF_EACH (package, &folders) *package = wf_arena_format(arena, "%s/%s", *package, folder);
    WF_PUSH_IN(arena, &folders, folder);
    return folders;
}

wf_strings wf_game_files(wf_arena *arena, const char *root, const char *folder,
                         const char *suffix) {
    wf_strings paths = {0}, folders = wf_game_folders(arena, root, folder);
    WF_EACH (each, &folders) {
        wf_strings inside = wf_folder_list(arena, root, *each, suffix);
        WF_EACH (path, &inside) WF_PUSH_IN(arena, &paths, *path);
    }
    return paths;
}

const char *wf_written_path(wf_arena *arena, const char *from, const char *written) {
    int length = wf_package_length(from);
    if (!length || !written || !*written || wf_path_is_absolute(written)) return written;
    if (wf_starts_with(written, PACKAGES "/")) length = 0;
    wf_error unreported; // Whoever opens the file says that it leaves the game.
    const char *clean =
        wf_path_clean(arena, wf_arena_format(arena, "%.*s%s", length, from, written), &unreported);
    return clean ? clean : written;
}

const char *wf_handed_path(wf_arena *arena, const char *root, const char *from,
                           const char *handed) {
    const char *own = wf_written_path(arena, from, handed);
    if (own == handed || wf_file_exists(root, own)) return own;
    wf_error unreported;
    return wf_file_check(root, handed, &unreported) ? handed : own;
}

wf_precedence wf_precedence_of(const char *earlier, const char *later) {
    bool is_earlier_own = !wf_package_length(earlier), is_later_own = !wf_package_length(later);
    if (is_earlier_own == is_later_own) return WF_NEITHER_WINS;
    return is_later_own ? WF_LATER_WINS : WF_EARLIER_WINS;
}
