// A packed game is packed anew around the engine that it has, and renamed into place.
#include "base/files.h"
#include "tools/update/update.h"

// Its first two numbers: a release that changes only the third adds nothing that a game can use.
static double release_of(const char *version) {
    char *rest = NULL;
    double major = (double)strtol(version, &rest, 10);
    return major * 1e6 + (*rest == '.' ? (double)strtol(rest + 1, NULL, 10) : 0);
}

bool wf_update_open_packed(wf_update *update) {
    const char *file = update->staging.target;
    wf_seal *seal = &update->seal;
    if (!wf_seal_read(file, seal) || seal->total_bytes != wf_path_status_of(file).size)
        return wf_update_fault(update,
                               "\"%s\" is not a game as `weft pack` wrote it; update a new folder "
                               "instead",
                               update->name);
    wf_error error;
    update->root = wf_archive_open(update->arena, file, &error);
    if (!update->root) return wf_update_fault(update, "%s", error.text);
    update->installed = (wf_manifest){.serial = seal->serial, .key = *seal->key ? seal->key : NULL};
    wf_strings paths = wf_folder_tree(update->arena, update->root, "");
    WF_EACH (path, &paths)
        WF_PUSH_IN(update->arena, &update->installed.files,
                   (wf_manifest_file){.path = *path, .sha256 = wf_update_survey(update, *path)});
    return true;
}

static bool pack_anew(const wf_staging *staging, const wf_shipped_files *files, wf_pack_desc desc,
                      wf_error *error) {
    wf_mapping old = wf_file_map(staging->target);
    desc.engine = old.bytes;
    bool packed =
        (old.size >= desc.seal.engine_bytes || wf_cannot(error, "read", staging->target)) &&
        wf_shipped_files_pack(files, desc, error);
    wf_file_unmap(old);
    return packed && wf_staging_commit(staging, error);
}

bool wf_update_packed(wf_update *update) {
    const wf_staging *staging = &update->staging;
    const wf_manifest *manifest = &update->manifest, *installed = &update->installed;
    wf_pack_desc desc = {staging->next, staging->target, .seal = update->seal};
    if (desc.seal.engine_bytes && release_of(manifest->version) > release_of(desc.seal.version))
        return wf_update_fault(update,
                               "the update is for Weft %.15s, and \"%s\" has Weft %s inside; get a "
                               "new copy of the game",
                               manifest->version, update->name, desc.seal.version);
    WF_EACH (file, &installed->files) update->removals += !wf_manifest_find(manifest, file->path);
    wf_shipped_files files = {0};
    WF_EACH (file, &manifest->files)
        if (!desc.seal.engine_bytes || !wf_is_test_path(file->path))
            WF_PUSH_IN(update->arena, &files, wf_update_compare(update, file));
    if (!update->changes.count && !update->removals && manifest->serial == installed->serial &&
        wf_equal(manifest->key, installed->key))
        return true;
    wf_manifest_pin(manifest, &desc.seal);
    wf_error error;
    return wf_update_fetch(update) &&
           (pack_anew(staging, &files, desc, &error) || wf_update_fault(update, "%s", error.text));
}
