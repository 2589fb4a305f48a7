#include "media/sound_file.h"

#include "base/files.h"
#include "base/limits.h"
#include "media/sound/decoder.h"

static const wf_sound_file *look_up(wf_sound_files *files, const char *path) {
    wf_sound_file *file = wf_map_get(&files->checked, path);
    if (file) return file;
    file = WF_NEW(&files->arena, wf_sound_file, 1);
    wf_text bytes = {0};
    wf_error error;
    if (!wf_file_read(files->root, path, &bytes, &error) ||
        !wf_sound_measure(&bytes, path, &file->seconds, &error))
        file->failure = wf_arena_copy(&files->arena, error.text);
    wf_text_free(&bytes);
    wf_map_set(&files->checked, wf_arena_copy(&files->arena, path), file);
    return file;
}

bool wf_sound_files_check(wf_sound_files *files, const char *path, bool is_music, wf_error *error) {
    const wf_sound_file *file = look_up(files, path);
    if (file->failure) return wf_fail(error, "%s", file->failure);
    if (is_music) return true;
    if (file->seconds > WF_MAX_SOUND_SECONDS)
        return wf_fail(
            error, "\"%s\" lasts %.0f seconds, past the limit of %d for a sound; play it as music",
            path, file->seconds, WF_MAX_SOUND_SECONDS);
    if (wf_strings_find(&files->effects, path) < 0)
        WF_PUSH_IN(&files->arena, &files->effects, wf_arena_copy(&files->arena, path));
    return true;
}

void wf_sound_files_free(wf_sound_files *files) {
    wf_map_free(&files->checked);
    wf_arena_free(&files->arena);
}
