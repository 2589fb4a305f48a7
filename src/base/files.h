// A game's files. Paths inside a game are relative to its folder, `root`, and cannot leave it.
// The root may also be in a zip or a packed executable, once wf_game_locate has opened that.
#pragma once

#include "base/report.h"

bool wf_path_is_absolute(const char *path); // On any system.
// Turns backslashes into slashes and resolves "." and "..". NULL if the path would leave the game.
const char *wf_path_clean(wf_arena *arena, const char *path, wf_error *error);

const char *wf_path_above(wf_arena *arena, const char *path); // "" if it has no slash.
bool wf_path_means(const char *written, const char *clean);
// Of the "items.json" in a picture's name such as "items.json#herb". 0 if it names no sheet.
size_t wf_sheet_path_length(const char *name);
// Whether there is, or may be, something at a clean path: it need not be a file that can be read.
bool wf_file_exists(const char *root, const char *path);
// Whether a game has this file. If not, `error` says why, and suggests a near name. For a
// frame of a sheet, the file is the sheet.
bool wf_file_check(const char *root, const char *path, wf_error *error);
// Appends a game's file to `contents`. Refuses one over WF_MAX_FILE_BYTES.
bool wf_file_read(const char *root, const char *path, wf_text *contents, wf_error *error);
// The paths of the files in one of a game's folders whose names end in `suffix`, sorted.
// Hidden files are left out. A folder that does not exist is empty.
wf_strings wf_folder_list(wf_arena *arena, const char *root, const char *folder,
                          const char *suffix);
// Likewise, every file in a folder and in those inside it.
wf_strings wf_folder_tree(wf_arena *arena, const char *root, const char *folder);

// Finds the game of a command's PATH. `file` is NULL when PATH is a folder or packed, else relative
// to `root`.
bool wf_game_locate(wf_arena *arena, const char *path, const char **root, const char **file,
                    wf_error *error);

// Writes any file on the machine so that a failure leaves the old one whole. Makes its folders.
bool wf_file_replace(const char *path, const char *bytes, size_t length, wf_error *error);

typedef enum wf_replacing {
    WF_REPLACE_AT_ONCE,
    WF_REPLACE_TRY,    // Fails as the whole would, and leaves the file as it is.
    WF_REPLACE_BEGIN,  // The same, but what it has written waits in a temporary file.
    WF_REPLACE_FINISH, // Uses that file, unless another step has come between. Else writes anew.
} wf_replacing;

bool wf_file_replace_in_steps(const char *path, const char *bytes, size_t length, wf_replacing step,
                              wf_error *error);

int64_t wf_file_stamp(const char *path); // It differs once the file has changed. 0: no such file.
// Any name as a file's. Odd bytes become %XX, so that none leaves its folder and no two share a
// file.
const char *wf_name_as_file(wf_arena *arena, const char *name);
// Where this user's programs keep their data. NULL if the environment does not say.
const char *wf_user_data_folder(wf_arena *arena);
