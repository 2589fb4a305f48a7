#include "api/save_slots.h"

#include <errno.h>
#include <string.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/platform.h"

static const char *folder_named(wf_arena *arena, const char *name) {
    const char *data = wf_user_data_folder(arena);
    return data ? wf_arena_format(arena, "%s/weft/%s", data, wf_name_as_file(arena, name)) : NULL;
}

static const char *own_folder(const wf_game *game, wf_arena *arena) {
    return folder_named(arena, game->id ? game->id : game->title);
}

// The folder of the game's former title, while the game has none of its own. Otherwise NULL.
static const char *inherited_folder(const wf_game *game, wf_arena *arena) {
    const char *former = game->former_title ? folder_named(arena, game->former_title) : NULL;
    if (!former || wf_path_kind_of(own_folder(game, arena))) return NULL;
    return wf_path_status_of(former).kind == WF_PATH_FOLDER ? wf_path_real(arena, former) : NULL;
}

// Every slot comes along, in one step. They are copied, since a namesake may use them too.
static bool take_over_inherited(const wf_game *game, wf_arena *arena, wf_error *error) {
    const char *former = inherited_folder(game, arena), *own = own_folder(game, arena);
    if (!former) return true;
    const char *draft = wf_arena_format(arena, "%s.%ld.tmp", own, wf_process_id());
    if (wf_folder_mirror(former, draft) && rename(draft, own) == 0) return true;
    wf_fail(error, "cannot copy \"%s\" to \"%s\": %s", former, own, strerror(errno));
    wf_folder_remove(draft);
    return false;
}

const char *wf_save_slot_path(const wf_save_slots *slots, const char *slot, wf_arena *arena) {
    const char *file = wf_arena_format(arena, "%s.json", wf_name_as_file(arena, slot));
    if (!slots->on_disk) return file;
    const char *folder = inherited_folder(slots->game, arena);
    if (!folder) folder = own_folder(slots->game, arena);
    return folder ? wf_arena_format(arena, "%s/%s", folder, file) : NULL;
}

// Unlike a game's file, a save may be a link to anywhere, such as a folder that is backed up.
static void read_file(const char *path, wf_text *text, wf_arena *arena, wf_error *error) {
    const char *real = wf_path_real(arena, path), *name = real ? strrchr(real, '/') + 1 : NULL;
    if (!real)
        wf_fail(error, "cannot read it: %s", strerror(errno));
    else if (!wf_file_read(wf_arena_slice(arena, real, (size_t)(name - real)), name, text, error))
        wf_text_clear(text);
}

bool wf_save_slot_read(const wf_save_slots *slots, const char *slot, wf_text *text,
                       wf_error *error) {
    *error = (wf_error){0};
    if (!slots->on_disk) {
        const char *kept = wf_map_get(&slots->texts, slot);
        if (kept) wf_text_add(text, kept);
        return kept != NULL;
    }
    wf_arena arena = {0};
    // If this fails, the save is read where it is, and the next write says why.
    take_over_inherited(slots->game, &arena, &(wf_error){0});
    const char *path = wf_save_slot_path(slots, slot, &arena);
    bool found = path && wf_path_kind_of(path);
    if (found) read_file(path, text, &arena, error);
    wf_arena_free(&arena);
    return found;
}

static const char *keep_aside(const char *path, wf_arena *arena, wf_error *error) {
    const char *real = wf_path_real(arena, path), *aside = NULL;
    for (int number = 1; !aside || wf_path_kind_of(aside); number++)
        aside = wf_arena_format(arena, "%s.kept-%d", path, number);
    if (real && wf_file_link(real, aside)) return aside;
    wf_fail(error, "cannot keep \"%s\" aside, so it stays as it is: %s", path, strerror(errno));
    remove(aside);
    return NULL;
}

static bool write_file(const wf_save_slots *slots, const char *slot, const wf_text *text,
                       bool keep_old, wf_text *kept_as, wf_arena *arena, wf_error *error) {
    if (!take_over_inherited(slots->game, arena, error)) return false;
    const char *path = wf_save_slot_path(slots, slot, arena);
    if (!path) return wf_fail(error, "there is no folder for saves; set HOME or XDG_DATA_HOME");
    const char *aside = keep_old ? keep_aside(path, arena, error) : NULL;
    if (keep_old && !aside) return false;
    bool written = wf_file_replace(path, text->bytes, text->length, error);
    if (aside && written) wf_text_add(kept_as, aside);
    if (aside && !written) remove(aside);
    return written;
}

bool wf_save_slot_write(wf_save_slots *slots, const char *slot, const wf_text *text, bool keep_old,
                        wf_text *kept_as, wf_error *error) {
    if (text->length > WF_MAX_FILE_BYTES)
        return wf_fail(error, "it is larger than the limit of %d MB for a file",
                       WF_MAX_FILE_BYTES >> 20);
    wf_arena arena = {0};
    bool written =
        !slots->on_disk || write_file(slots, slot, text, keep_old, kept_as, &arena, error);
    wf_arena_free(&arena);
    if (written) wf_save_slot_set(slots, slot, text->bytes);
    return written;
}

void wf_save_slot_set(wf_save_slots *slots, const char *slot, const char *text) {
    wf_free(wf_map_get(&slots->texts, slot));
    wf_map_set(&slots->texts, wf_intern(slots->names, slot), text ? wf_duplicate(text) : NULL);
}

void wf_save_slot_observe(wf_save_slots *slots, const char *slot, const char *text) {
    if (!slots->observer.tell || wf_equal(wf_map_get(&slots->texts, slot), text)) return;
    wf_save_slot_set(slots, slot, text);
    slots->observer.tell(slots->observer.user, slot, text);
}

void wf_save_slots_free(wf_save_slots *slots) {
    WF_EACH (entry, &slots->texts.entries) wf_free(entry->value);
    wf_map_free(&slots->texts);
}
