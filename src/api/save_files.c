#include "api/save_files.h"

#include <errno.h>
#include <string.h>

#include "api/save_slots.h"
#include "base/files.h"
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
    const char *temporary = wf_arena_format(arena, "%s.%ld.tmp", own, wf_process_id());
    if (wf_folder_mirror(former, temporary) && rename(temporary, own) == 0) return true;
    wf_fail(error, "cannot copy \"%s\" to \"%s\": %s", former, own, strerror(errno));
    wf_folder_remove(temporary);
    return false;
}

wf_phrase wf_save_phrase(const char *slot) {
    wf_phrase phrase = {"the file of kept variables"};
    if (!wf_equal(slot, WF_KEPT_SLOT))
        snprintf(phrase.text, sizeof phrase.text, "the save \"%s\"", slot);
    return phrase;
}

// A dot in a slot's name is escaped, so no slot has the file of kept variables.
const char *wf_save_file_name(const char *slot, wf_arena *arena) {
    if (wf_equal(slot, WF_KEPT_SLOT)) return "kept.variables.json";
    return wf_arena_format(arena, "%s.json", wf_name_as_file(arena, slot));
}

const char *wf_save_file_path(const wf_game *game, const char *slot, wf_arena *arena) {
    const char *folder = inherited_folder(game, arena);
    if (!folder) folder = own_folder(game, arena);
    return folder ? wf_arena_format(arena, "%s/%s", folder, wf_save_file_name(slot, arena)) : NULL;
}

// Unlike a game's file, a save may be a link to anywhere, such as a folder that is backed up.
static void read_file(const char *path, wf_text *text, wf_arena *arena, wf_error *error) {
    const char *real = wf_path_real(arena, path), *name = real ? strrchr(real, '/') + 1 : NULL;
    if (!real)
        wf_fail(error, "cannot read it: %s", strerror(errno));
    else if (!wf_file_read(wf_arena_slice(arena, real, (size_t)(name - real)), name, text, error))
        wf_text_clear(text);
}

bool wf_save_file_read(const wf_game *game, const char *slot, wf_text *text, wf_error *error) {
    wf_arena arena = {0};
    // If this fails, the save is read where it is, and the next write says why.
    take_over_inherited(game, &arena, &(wf_error){0});
    const char *path = wf_save_file_path(game, slot, &arena);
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

// Where the save goes, and in `aside` a second name for the old one if that is kept. NULL on
// failure.
static const char *prepare(const wf_game *game, const wf_record *save, const char **aside,
                           wf_arena *arena, wf_error *error) {
    if (!take_over_inherited(game, arena, error)) return NULL;
    const char *path = wf_save_file_path(game, save->save.slot, arena);
    if (!path) wf_fail(error, "there is no folder for saves; set HOME or XDG_DATA_HOME");
    if (!path || !save->save.keeps_old) return path;
    *aside = keep_aside(path, arena, error);
    return *aside ? path : NULL;
}

bool wf_save_file_try(const wf_game *game, const wf_record *save, bool is_next, wf_error *error) {
    wf_arena arena = {0};
    const char *aside = NULL, *path = prepare(game, save, &aside, &arena, error);
    bool fits =
        path && wf_file_replace_in_steps(path, save->text, save->length,
                                         is_next ? WF_REPLACE_BEGIN : WF_REPLACE_TRY, error);
    if (aside) remove(aside);
    wf_arena_free(&arena);
    return fits;
}

void wf_save_warn_unwritten(wf_report *report, const char *slot, const wf_error *error) {
    if (wf_equal(slot, WF_KEPT_SLOT))
        wf_report_add(report, WF_WARNING, (wf_position){0}, NULL,
                      "the kept variables were not saved: %s", error->text);
    else
        wf_report_add(report, WF_WARNING, (wf_position){0}, NULL,
                      "the game was not saved in \"%s\": %s", slot, error->text);
}

void wf_save_file_write(const wf_game *game, const wf_record *save, wf_report *report) {
    wf_arena arena = {0};
    wf_error error;
    const char *aside = NULL, *path = prepare(game, save, &aside, &arena, &error);
    if (!path ||
        !wf_file_replace_in_steps(path, save->text, save->length, WF_REPLACE_FINISH, &error)) {
        wf_save_warn_unwritten(report, save->save.slot, &error);
        if (aside) remove(aside);
    } else if (aside) {
        wf_report_add(report, WF_WARNING, (wf_position){0}, NULL,
                      "%s could not all be loaded, and is kept as \"%s\"",
                      wf_save_phrase(save->save.slot).text, aside);
    }
    wf_arena_free(&arena);
}
