#include <string.h>

#include "cli/command.h"
#include "cli/ship/cargo.h"
#include "cli/ship/draft.h"
#include "cli/ship/progress.h"

static bool check_output(wf_project *project, const char *output, const char *engine,
                         wf_error *error) {
    const char *real = wf_path_real(&project->arena, output);
    if (!real) return true;
    if (wf_path_kind_of(real) != WF_PATH_FILE)
        return wf_fail(error, "\"%s\" is not a file; -o names the file to write", output);
    if (wf_equal(real, engine)) return wf_fail(error, "\"%s\" is weft itself", output);
    size_t length = strlen(project->root);
    bool is_inside = strncmp(real, project->root, length) == 0 && real[length] == '/';
    return !is_inside || wf_archive_detect(real) ||
           wf_fail(error, "\"%s\" is one of the game's own files; choose another name", output);
}

static size_t size_of(const char *file) {
    wf_mapping whole = wf_file_map(file);
    wf_file_unmap(whole);
    return whole.size;
}

static void print_outcome(wf_arena *arena, const char *output, bool is_zip) {
    printf("packed %s: %s\n", output, wf_size_in_words(size_of(output)).text);
    if (is_zip) {
        puts("A player needs Weft, and plays it with `weft run`.");
        return;
    }
    fputs("A player needs these shared libraries:", stdout);
    wf_strings libraries = wf_program_libraries(arena);
    wf_strings_sort(&libraries);
    WF_EACH (library, &libraries)
        if (wf_starts_with(*library, "lib")) printf(" %s", *library); // Not the loader.
    puts("\nUpdating from a web address also needs libcurl.so.4.");
}

// False if `error` is yet to be reported.
static bool pack(wf_project *project, const char *output, wf_error *error) {
    wf_arena *arena = &project->arena;
    wf_pack_desc desc = {.engine = wf_program_path(arena), .seal.version = WF_VERSION};
    bool is_zip = wf_is_zip_name(output);
    if (!is_zip && !(desc.engine && (desc.seal.engine_bytes = size_of(desc.engine))))
        return wf_fail(error, "cannot read weft's own executable, which a packed game starts with");
    if (!check_output(project, output, desc.engine, error)) return false;
    wf_cargo cargo = {0};
    if (!wf_cargo_gather(project, output, &cargo)) return true;
    wf_draft draft;
    if (!wf_draft_begin(&draft, arena, output, error)) return false;
    desc.file = draft.next;
    desc.model = draft.target;
    bool written = wf_cargo_pack(&cargo, desc, error) &&
                   (!wf_cargo_check_packed(project, draft.next) || wf_draft_commit(&draft, error));
    wf_draft_end(&draft, false);
    if (written && !project->report.errors) print_outcome(arena, output, is_zip);
    return written;
}

int wf_command_pack(const wf_arguments *arguments) {
    wf_project project;
    wf_error error;
    if (wf_project_open(&project, arguments->path) &&
        !pack(&project, arguments->flags[WF_FLAG_OUTPUT].text, &error))
        wf_project_fault(&project, error.text);
    return wf_project_close(&project);
}
