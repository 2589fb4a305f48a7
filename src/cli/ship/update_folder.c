// A folder is mirrored with links, the mirror is changed, and the two change places in one step.
// Then the same is done to the original, which comes back, so that a shell or an editor that has
// the folder open is not left in a deleted one.
#include <errno.h>
#include <string.h>

#include "base/files.h"
#include "base/json.h"
#include "base/platform.h"
#include "cli/ship/update.h"

// The manifest of the last update, which tells its files from the player's.
static const char RECORD[] = ".weft-update.json";

typedef struct plan {
    wf_update *update;
    wf_manifest record;
    wf_strings removals;
    const char *new_record; // NULL if the old one will do.
} plan;

static const char *join(const plan *p, const char *folder, const char *path) {
    return wf_arena_format(p->update->arena, "%s/%s", folder, path);
}

static void read_record(plan *p, wf_text *text) {
    wf_update *update = p->update;
    wf_error ignored;
    if (!wf_file_read(update->root, RECORD, text, &ignored)) return;
    wf_text copy = {0};
    wf_text_add_bytes(&copy, wf_text_string(text), text->length);
    wf_report unheard = {0};
    if (!wf_manifest_parse(&p->record, update->arena, RECORD, &copy, &unheard)) {
        p->record = (wf_manifest){0};
        wf_report_add(update->report, WF_WARNING, (wf_position){0}, NULL,
                      "\"%s\" is damaged, so no old file is removed",
                      join(p, update->name, RECORD));
    }
    wf_report_free(&unheard);
}

static bool is_weft_document(const char *root, const char *path) {
    wf_text text = {0};
    wf_error ignored;
    if (!wf_equal(strrchr(path, '.'), ".json") || !wf_file_exists(root, path)) return false;
    wf_file_read(root, path, &text, &ignored);
    cJSON *json = cJSON_Parse(wf_text_string(&text));
    bool is_one = cJSON_IsNumber(wf_json_member(json, "format"));
    cJSON_Delete(json);
    wf_text_free(&text);
    return is_one;
}

// A game need not have a game.json, so a level of the update's will do.
static bool may_replace(const plan *p) {
    const wf_update *update = p->update;
    bool may = p->record.files.count || !wf_folder_names(update->arena, update->root).count ||
               is_weft_document(update->root, "game.json");
    WF_EACH (file, &update->manifest.files) may = may || is_weft_document(update->root, file->path);
    return may;
}

// The first of the folders on a path that is something else, such as a link. NULL if none is.
static const char *obstacle(const plan *p, const char *folder, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *above = wf_arena_slice(p->update->arena, path, (size_t)(slash - path));
        wf_path_kind kind = wf_path_kind_of(join(p, folder, above));
        if (kind != WF_PATH_NONE && kind != WF_PATH_FOLDER) return above;
    }
    return NULL;
}

// Only what an update wrote, and nobody has changed since.
static void plan_removals(plan *p) {
    wf_update *update = p->update;
    WF_EACH (file, &p->record.files)
        if (!wf_manifest_find(&update->manifest, file->path) &&
            wf_equal(wf_update_survey(update, file->path), file->sha256) && !file->was_found &&
            !obstacle(p, update->root, file->path) &&
            wf_path_kind_of(join(p, update->root, file->path)) == WF_PATH_FILE)
            WF_PUSH_IN(update->arena, &p->removals, file->path);
    update->removals = p->removals.count;
}

static bool in_the_way(const plan *p, const char *path) {
    return wf_update_fault(p->update, "\"%s\" is in the way of the update; move it",
                           join(p, p->update->name, path));
}

static bool plan_changes(plan *p) {
    wf_update *update = p->update;
    WF_EACH (file, &update->manifest.files) {
        const wf_manifest_file *old = wf_manifest_find(&p->record, file->path);
        bool is_there = wf_update_compare(update, file).root == update->root;
        wf_path_kind kind = wf_path_kind_of(join(p, update->root, file->path));
        if (!is_there && !old && p->record.files.count && kind && kind != WF_PATH_FOLDER)
            return in_the_way(p, file->path);
        file->was_found = is_there && (!old || old->was_found);
    }
    return true;
}

static bool place(const plan *p, const char *folder, const char *path, const char *source) {
    wf_update *update = p->update;
    const char *file = join(p, folder, path), *blocked = obstacle(p, folder, path);
    if (blocked) return in_the_way(p, blocked);
    if (wf_path_kind_of(file) && remove(file) != 0) return in_the_way(p, path);
    return (wf_folder_make(wf_path_above(update->arena, file)) &&
            wf_file_link(join(p, update->draft.folder, source), file)) ||
           wf_update_fault(update, "cannot write \"%s\": %s", path, strerror(errno));
}

static bool apply(const plan *p, const char *folder) {
    wf_update *update = p->update;
    WF_EACH (path, &p->removals) {
        if (remove(join(p, folder, *path)) != 0)
            return wf_update_fault(update, "cannot remove \"%s\": %s", *path, strerror(errno));
        for (const char *above = *path; *(above = wf_path_above(update->arena, above));)
            wf_folder_remove_if_empty(join(p, folder, above));
    }
    WF_EACH (change, &update->changes)
        if (!place(p, folder, change->path, change->source)) return false;
    return !p->new_record || place(p, folder, RECORD, RECORD);
}

// The update is done by now, so a failure here only leaves the mirror in the original's place.
static void bring_back_original(const plan *p) {
    wf_update *update = p->update;
    wf_report unheard = {0}, *report = update->report;
    update->report = &unheard;
    if (apply(p, update->draft.next)) wf_path_exchange(update->draft.next, update->root);
    update->report = report;
    wf_report_free(&unheard);
}

static bool switch_over(const plan *p) {
    wf_update *update = p->update;
    const wf_draft *draft = &update->draft;
    wf_error error;
    if (p->new_record && !wf_file_replace(join(p, draft->folder, RECORD), p->new_record,
                                          strlen(p->new_record), &error))
        return wf_update_fault(update, "%s", error.text);
    if (!wf_path_kind_of(update->root))
        return apply(p, draft->next) &&
               (wf_draft_commit(draft, &error) || wf_update_fault(update, "%s", error.text));
    if (!wf_folder_mirror(update->root, draft->next))
        return wf_update_fault(update, "cannot copy \"%s\": %s", update->name, strerror(errno));
    if (!apply(p, draft->next)) return false;
    if (!wf_path_exchange(draft->next, update->root))
        return wf_update_fault(update, "cannot switch \"%s\" in one step on this file system: %s",
                               update->name, strerror(errno));
    bring_back_original(p);
    return true;
}

// Unlike other files, these take effect without being named anywhere.
static void warn_of_stray_nodes(wf_update *update) {
    wf_strings nodes = wf_folder_list(update->arena, update->root, "nodes", ".lua");
    WF_EACH (path, &nodes)
        if (!wf_manifest_find(&update->manifest, *path))
            wf_report_add(update->report, WF_WARNING, (wf_position){0}, NULL,
                          "\"%s\" is not part of the published game, but stays and will be loaded",
                          *path);
}

bool wf_update_folder(wf_update *update) {
    plan p = {.update = update};
    update->root = update->draft.target;
    wf_text text = {0};
    read_record(&p, &text);
    const char *old_record = wf_text_finish(&text, update->arena);
    if (!may_replace(&p))
        return wf_update_fault(update, "\"%s\" is not a Weft game; name one, or a new folder",
                               update->name);
    plan_removals(&p);
    if (!plan_changes(&p) || !wf_update_fetch(update)) return false;
    wf_manifest_write(&update->manifest, &text);
    p.new_record = wf_text_finish(&text, update->arena);
    if (wf_equal(p.new_record, old_record)) p.new_record = NULL;
    if (!p.new_record && !update->changes.count && !p.removals.count) return true;
    if (!switch_over(&p)) return false;
    warn_of_stray_nodes(update);
    return true;
}
