// A packed game is packed anew around the engine that it has, and renamed into place.
#include "base/files.h"
#include "cli/ship/update.h"

// Its first two numbers: a release that changes only the third adds nothing that a game can use.
static double release_of(const char *version) {
    char *rest = NULL;
    double major = (double)strtol(version, &rest, 10);
    return major * 1e6 + (*rest == '.' ? (double)strtol(rest + 1, NULL, 10) : 0);
}

static bool read_seal(wf_update *update, wf_seal *seal) {
    wf_mapping whole = wf_file_map(update->draft.target);
    wf_file_unmap(whole);
    if (!wf_seal_read(update->draft.target, seal) || seal->total_bytes != whole.size)
        return wf_update_fault(update,
                               "\"%s\" is not a game as `weft pack` wrote it; if it is a zip of "
                               "one, unpack it and update the folder",
                               update->name);
    if (seal->engine_bytes && release_of(update->manifest.version) > release_of(seal->version))
        return wf_update_fault(update,
                               "the update is for Weft %.15s, and \"%s\" has Weft %s inside; get a "
                               "new copy of the game",
                               update->manifest.version, update->name, seal->version);
    return true;
}

bool wf_update_packed(wf_update *update) {
    const wf_draft *draft = &update->draft;
    wf_pack_desc desc = {.file = draft->next, .model = draft->target, .engine = draft->target};
    if (!read_seal(update, &desc.seal)) return false;
    wf_error error;
    update->root = wf_archive_open(update->arena, draft->target, &error);
    if (!update->root) return wf_update_fault(update, "%s", error.text);

    wf_strings old = wf_folder_tree(update->arena, update->root, "");
    WF_EACH (path, &old) {
        if (wf_manifest_find(&update->manifest, *path)) continue;
        wf_update_survey(update, *path);
        update->removals++;
    }
    wf_cargo cargo = {0};
    WF_EACH (file, &update->manifest.files)
        if (!desc.seal.engine_bytes || !wf_cargo_is_test(file->path))
            WF_PUSH_IN(update->arena, &cargo, wf_update_compare(update, file));
    if (!update->changes.count && !update->removals) return true;
    return wf_update_fetch(update) &&
           ((wf_cargo_pack(&cargo, desc, &error) && wf_draft_commit(draft, &error)) ||
            wf_update_fault(update, "%s", error.text));
}
