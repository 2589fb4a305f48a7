#include <string.h>

#include "base/files.h"
#include "cli/command.h"
#include "cli/ship/cargo.h"
#include "cli/ship/draft.h"
#include "cli/ship/http.h"
#include "cli/ship/manifest.h"

typedef struct publication {
    wf_project project;
    const char *folder;
    wf_cargo cargo;
    wf_manifest manifest;
    wf_text contents, scratch;
    int written;
    size_t written_bytes;
} publication;

static bool add_mirrors(publication *p, const wf_flag_value *mirrors, wf_error *error) {
    wf_arena *arena = &p->project.arena;
    for (int i = 0; i < mirrors->count; i++) {
        const char *given = mirrors->texts[i];
        const char *mirror = wf_is_web_address(given) ? given
                             : wf_has_scheme(given)   ? NULL
                                                      : wf_path_absolute(arena, given);
        if (!mirror)
            return wf_fail(error, "--mirror takes an http or https address or a folder, not \"%s\"",
                           given);
        WF_PUSH_IN(arena, &p->manifest.mirrors, mirror);
    }
    return true;
}

static bool check_folder(publication *p, wf_error *error) {
    if (!*p->folder) return wf_fail(error, "DIR is empty; name the folder to publish into");
    if (wf_equal(wf_path_real(&p->project.arena, p->folder), p->project.root))
        return wf_fail(error, "\"%s\" is the game itself; publish into another folder", p->folder);
    return !wf_file_exists(p->folder, WF_MANIFEST_NAME) ||
           wf_manifest_detect(p->folder, WF_MANIFEST_NAME) ||
           wf_fail(error,
                   "\"%s\" has a " WF_MANIFEST_NAME
                   " that is not Weft's; publish into another folder",
                   p->folder);
}

// One that is already there stays untouched, unless it is damaged.
static bool publish_file(publication *p, const wf_cargo_file *source, wf_error *error) {
    wf_arena *arena = &p->project.arena;
    if (!wf_cargo_read(source, &p->contents, error)) return false;
    wf_manifest_file file = {
        .path = source->path, .sha256 = wf_sha256(arena, &p->contents), .size = p->contents.length};
    const char *path = wf_arena_format(arena, "%s/%s", p->folder, wf_site_path(arena, &file));
    wf_mapping old = wf_file_map(path);
    bool is_there = old.bytes && old.size <= wf_site_size_limit(&file) &&
                    wf_site_expand(&file, old.bytes, old.size, &p->scratch, error);
    wf_file_unmap(old);
    if (!is_there) wf_site_compress(&p->contents, &p->scratch);
    file.compressed_size = is_there ? old.size : p->scratch.length;
    WF_PUSH_IN(arena, &p->manifest.files, file);
    if (is_there) return true;
    p->written++;
    p->written_bytes += file.compressed_size;
    return wf_file_replace(path, p->scratch.bytes, p->scratch.length, error);
}

// It is read back first, so that nothing is published that `weft update` would refuse.
static bool write_manifest(publication *p, const char *path, wf_error *error) {
    wf_text text = {0};
    wf_manifest_write(&p->manifest, &text);
    const char *kept = wf_arena_copy(&p->project.arena, text.bytes);
    wf_manifest read;
    if (!wf_manifest_parse(&read, &p->project.arena, path, &text, &p->project.report) ||
        strlen(kept) > WF_MAX_MANIFEST_BYTES)
        return wf_fail(error,
                       "the game's files are too many for a manifest, or a name is not UTF-8");
    return wf_file_replace(path, kept, strlen(kept), error);
}

static bool write_site(publication *p, const wf_draft *draft, wf_error *error) {
    wf_pack_desc trial = {.file = draft->next, .uncompressed = true};
    if (!wf_cargo_pack(&p->cargo, trial, error)) return false;
    if (!wf_cargo_check_packed(&p->project, draft->next)) return true;
    WF_EACH (file, &p->cargo)
        if (!publish_file(p, file, error)) return false;
    if (!write_manifest(p, draft->target, error)) return false;
    printf("published %d file%s in %s: %d new, %s\n", p->cargo.count,
           p->cargo.count == 1 ? "" : "s", p->folder, p->written,
           wf_size_in_words(p->written_bytes).text);
    return true;
}

// False if `error` is yet to be reported.
static bool publish(publication *p, wf_error *error) {
    wf_arena *arena = &p->project.arena;
    if (!check_folder(p, error)) return false;
    if (!wf_cargo_gather(&p->project, p->folder, &p->cargo)) return true;
    wf_draft draft;
    const char *manifest = wf_arena_format(arena, "%s/" WF_MANIFEST_NAME, p->folder);
    if (!wf_draft_begin(&draft, arena, manifest, error)) return false;
    bool written = write_site(p, &draft, error);
    wf_draft_end(&draft, false);
    return written;
}

int wf_command_publish(const wf_arguments *arguments) {
    publication p = {.folder = arguments->second, .manifest.version = WF_VERSION};
    if (!wf_project_open(&p.project, arguments->path)) return wf_project_close(&p.project);
    wf_error error;
    bool understood = add_mirrors(&p, &arguments->flags[WF_FLAG_MIRROR], &error);
    if (!understood || !publish(&p, &error)) wf_project_fault(&p.project, error.text);
    wf_text_free(&p.contents);
    wf_text_free(&p.scratch);
    int status = wf_project_close(&p.project);
    return understood ? status : WF_EXIT_USAGE;
}
