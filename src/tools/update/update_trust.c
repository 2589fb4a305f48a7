// Whether a site's game may take the place of the one that is here.
#include <string.h>

#include "tools/update/lone_game.h"
#include "tools/update/update.h"

void wf_update_read_identity(wf_update *update) {
    wf_lone_game lone;
    const wf_game *game = wf_lone_game_read(&lone, update->root, NULL);
    if (!update->installed.id)
        update->installed.id = wf_arena_copy_or_null(update->arena, game->id);
    if (game->is_titled) update->title = wf_arena_copy(update->arena, game->title);
    wf_lone_game_free(&lone);
}

bool wf_update_accepts(void *user, const wf_manifest *offered, wf_error *error) {
    const wf_update *update = user;
    const wf_manifest *installed = &update->installed;
    if (installed->id && offered->id && !wf_equal(installed->id, offered->id))
        return wf_fail(error, "it is another game: its id is \"%s\", and that of \"%s\" is \"%s\"",
                       offered->id, update->name, installed->id);
    if (offered->key && !offered->is_authentic)
        return wf_fail(error, "its signature is missing or does not fit, so it was changed after "
                              "it was published");
    if (installed->key && !wf_equal(installed->key, offered->key))
        return wf_fail(error, "it is %s, and \"%s\" takes only what its author's key has signed",
                       offered->key ? "signed with another key" : "not signed", update->name);
    if (offered->serial < installed->serial &&
        !wf_manifests_agree(offered, installed, update->seal.engine_bytes > 0))
        return wf_fail(error, "it is an older version than \"%s\" has", update->name);
    return true;
}

static bool keeps_most_files(const wf_update *update) {
    int kept = 0;
    WF_EACH (file, &update->installed.files) {
        const wf_manifest_file *twin = wf_manifest_find(&update->manifest, file->path);
        kept += twin && wf_equal(twin->sha256, file->sha256);
    }
    return 2 * kept > update->installed.files.count;
}

// A game that has no id is known by its title, or if that has changed, by its files. One that was
// made with an id continues no other.
static bool continues(const wf_update *update, const wf_game *offered) {
    if (update->installed.id) return wf_equal(update->installed.id, offered->id);
    const char *title = offered->id ? offered->former_title : offered->title;
    return title && (wf_equal(update->title, title) || keeps_most_files(update));
}

bool wf_update_check_identity(wf_update *update) {
    if (update->installed.id ? update->manifest.id != NULL : !update->title) return true;
    const wf_manifest_file *file = wf_manifest_find(&update->manifest, "game.json");
    if (file && wf_equal(wf_update_survey(update, file->path), file->sha256)) return true;
    wf_text text = {0};
    if (file && !wf_hosts_get_file(&update->hosts, file, &text)) {
        wf_text_free(&text);
        return false;
    }
    wf_lone_game lone;
    const wf_game *offered = wf_lone_game_read(&lone, update->root, wf_text_string(&text));
    bool is_same = file && continues(update, offered);
    if (!is_same)
        wf_update_fault(update,
                        "the site has another game (\"%s\") than \"%s\", or a version from before "
                        "it had an id; to get that one, update a new folder",
                        offered->title, update->name);
    wf_lone_game_free(&lone);
    wf_text_free(&text);
    return is_same;
}
