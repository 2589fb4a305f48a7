// A package is a folder of packages/ that is laid out like a game. What its files write is relative
// to it. Each reader turns that into a path from the game's folder, so nothing later knows of it.
#pragma once

#include "base/files.h"

// The length of "packages/doors/" at the start of a file's path. 0: the file is the game's own, or
// `path` is NULL.
int wf_package_length(const char *path);
// Whether a file is below such a folder as "tests/", the game's or a package's.
bool wf_is_in_folder(const char *path, const char *folder);
// A kind of folder, such as "nodes": each package's, by name, and last the game's own.
wf_strings wf_game_folders(wf_arena *arena, const char *root, const char *folder);
// As wf_folder_list, for all of those.
wf_strings wf_game_files(wf_arena *arena, const char *root, const char *folder, const char *suffix);

// The path that the file `from` means by `written`. One that starts with "packages/" is whole
// already. It is `written` itself if that is empty or NULL, or if `from` is the game's own.
const char *wf_written_path(wf_arena *arena, const char *from, const char *written);
// The same for a path that code hands over, which it may have got from the game: if the package has
// no such file and the game has, it is the game's.
const char *wf_handed_path(wf_arena *arena, const char *root, const char *from, const char *handed);

// Of two files that declare one name, the game's own wins over a package's.
typedef enum wf_precedence { WF_EARLIER_WINS, WF_LATER_WINS, WF_NEITHER_WINS } wf_precedence;
wf_precedence wf_precedence_of(const char *earlier, const char *later);
