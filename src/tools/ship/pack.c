#include "tools/ship/pack.h"

#include <zstd.h>

#include "tools/ship/release.h"
#include "tools/update/progress.h"

static bool check_output(wf_arena *arena, const char *output, bool force, wf_error *error) {
    wf_path_status old = wf_path_status_of(output);
    if (old.kind == WF_PATH_NONE) return true;
    if (old.kind != WF_PATH_FILE)
        return wf_fail(error, "\"%s\" is not a file; -o names the file to write", output);
    if (wf_equal(wf_path_real(arena, output), wf_program_path(arena)))
        return wf_fail(error, "\"%s\" is weft itself", output);
    wf_seal seal;
    return force || !old.size || (wf_seal_read(output, &seal) && seal.total_bytes == old.size) ||
           wf_fail(error,
                   "\"%s\" is not a packed game that Weft wrote; give -o another file, or add "
                   "--force to replace it",
                   output);
}

static void print_outcome(const wf_release *release, const wf_player_image *player) {
    wf_selection_describe(&release->selection, release->is_executable, stdout);
    printf("packed %s: %s\n", release->output,
           wf_size_in_words(wf_path_status_of(release->output).size).text);
    if (!release->is_executable) {
        puts("A player needs Weft, and plays it with `weft run`.");
        return;
    }
    printf("A player needs these shared libraries: %s\n", player->libraries);
    puts("Updating from a web address also needs libcurl.so.4.");
}

static bool write_game(wf_release *release, const wf_staging *staging,
                       const wf_player_image *player, wf_error *error) {
    if (!wf_release_prepare(release, staging, NULL)) return true;
    wf_pack_desc desc = {staging->next, staging->target, .seal.version = WF_VERSION,
                         .without_tests = release->is_executable};
    if (release->is_executable) {
        char *engine = WF_NEW(&release->project->arena, char, (int)player->size);
        if (ZSTD_decompress(engine, player->size, player->compressed, player->compressed_size) !=
            player->size)
            return wf_fail(error, "cannot unpack the player inside weft; install Weft again");
        desc.engine = engine;
        desc.seal.engine_bytes = player->size;
    }
    wf_manifest_pin(&release->manifest, &desc.seal);
    if (!wf_shipped_files_pack(&release->files, desc, error) || !wf_staging_commit(staging, error))
        return false;
    print_outcome(release, player);
    return true;
}

// False if `error` is yet to be reported.
static bool pack(wf_project *project, const wf_pack_options *options, wf_error *error) {
    wf_arena *arena = &project->arena;
    const char *output = options->output;
    wf_release release = {project, output, options->key_file,
                          .is_executable = !wf_is_zip_name(output)};
    if (!check_output(arena, output, options->force, error)) return false;
    if (!wf_release_gather(&release)) return true;
    wf_staging staging;
    if (!wf_staging_begin(&staging, arena, output, error)) return false;
    bool written = write_game(&release, &staging, options->player, error);
    wf_staging_end(&staging, false);
    return written;
}

int wf_pack(const wf_pack_options *options) {
    wf_project project;
    wf_error error;
    if (wf_project_open(&project, options->path) && !pack(&project, options, &error))
        wf_project_fault(&project, error.text);
    return wf_project_close(&project);
}
