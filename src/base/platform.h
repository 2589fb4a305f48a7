// What standard C cannot ask of the operating system. A call that fails leaves the cause in errno.
#pragma once

#include <stdio.h>

#include "base/text.h"

typedef enum wf_path_kind {
    WF_PATH_NONE,
    WF_PATH_FILE,
    WF_PATH_FOLDER,
    WF_PATH_OTHER // A symbolic link, a pipe, a device.
} wf_path_kind;

wf_path_kind wf_path_kind_of(const char *path);              // It does not follow a link.
const char *wf_path_real(wf_arena *arena, const char *path); // Absolute, links followed, or NULL.
// Swaps two files or folders in one step, once what was written before has reached the disk.
bool wf_path_exchange(const char *a, const char *b);
// Gives a file a second name, or failing that copies it.
bool wf_file_link(const char *from, const char *to);
// An empty file that has the permissions of `model` if there is one, and can be run if so asked.
bool wf_file_create(const char *path, const char *model, bool executable);
bool wf_file_sync(const char *path); // Waits until it is on the disk.

// A file's bytes, which stay as they are when the file is renamed over.
typedef struct wf_mapping {
    const char *bytes; // NULL if it is empty, or not a file that can be read.
    size_t size;
} wf_mapping;

wf_mapping wf_file_map(const char *path);
void wf_file_unmap(wf_mapping mapping);

wf_strings wf_folder_names(wf_arena *arena, const char *folder); // Hidden ones too, in any order.
bool wf_folder_make(const char *folder);                         // And those above it.
// Makes `to` a folder that has all that `from` has, with the files shared by wf_file_link.
bool wf_folder_mirror(const char *from, const char *to);
bool wf_folder_remove_if_empty(const char *folder);
void wf_folder_remove(const char *folder); // With all that it holds. It follows no link.
// Keeps other processes from locking it, until this one unlocks it or ends. -1 on failure.
int wf_folder_lock(const char *folder);
void wf_folder_unlock(int lock);

const char *wf_program_path(wf_arena *arena); // Of the running executable, or NULL.
wf_strings
wf_program_libraries(wf_arena *arena); // The shared libraries that it cannot start without.

typedef void (*wf_library_function)(void);
void *wf_shared_library_open(const char *name); // For as long as the process runs. NULL if absent.
wf_library_function wf_shared_library_find(void *library, const char *name);

bool wf_stream_is_terminal(FILE *stream);
