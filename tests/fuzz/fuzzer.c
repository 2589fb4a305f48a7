// A target's seeds, its game folder and its engine.
#include <ftw.h>
#include <string.h>

#include "base/files.h"
#include "engine/internal.h"
#include "fuzz.h"

static const fuzz_target *const targets[] = {
    &level_target,       &expression_target, &tiled_target, &font_target,
    &logo_target,        &replay_target,     &table_target, &save_target,
    &translation_target, &markup_target,     &sheet_target, &model_target};

_Noreturn void fuzz_fail(const char *broken_rule, const char *details) {
    fprintf(stderr, "fuzz: %s\n%s\n", broken_rule, details);
    abort();
}

static wf_text read_file(const char *folder, const char *path) {
    wf_text text = {0};
    wf_error error;
    if (!wf_file_read(folder, path, &text, &error)) fuzz_fail("cannot start", error.text);
    return text;
}

void fuzz_add_seed(fuzzer *f, const char *bytes, size_t length) {
    wf_text seed = {wf_arena_slice(&f->arena, bytes, length), length, 0};
    WF_PUSH_IN(&f->arena, &f->seeds, seed);
    cJSON *document = cJSON_Parse(seed.bytes);
    if (cJSON_IsObject(document))
        WF_PUSH_IN(&f->arena, &f->documents, document);
    else
        cJSON_Delete(document);
}

static void add_seeds_in(fuzzer *f, const char *kind) {
    const char *folder = wf_arena_format(&f->arena, "tests/fuzz/%s/%s", kind, f->target->name);
    wf_strings paths = wf_folder_tree(&f->arena, folder, "");
    WF_EACH (path, &paths) {
        wf_text text = read_file(folder, *path);
        fuzz_add_seed(f, wf_text_string(&text), text.length);
        wf_text_free(&text);
    }
}

// Unlike wf_file_replace, this does not wait for the disk.
void fuzz_write(fuzzer *f, const char *path, const wf_text *contents) {
    const char *place = wf_arena_format(&f->scratch, "%s/%s", f->root, path);
    remove(place);
    FILE *file = fopen(place, "wb");
    if (!file) fuzz_fail("cannot write", place);
    fwrite(wf_text_string(contents), 1, contents->length, file);
    if (fclose(file) != 0) fuzz_fail("cannot write", place);
}

static void copy_game(fuzzer *f) {
    const char *temporary = getenv("TMPDIR");
    f->root =
        mkdtemp(wf_arena_format(&f->arena, "%s/weft-fuzz-XXXXXX", temporary ? temporary : "/tmp"));
    if (!f->root) fuzz_fail("cannot start", "there is no temporary folder");
    wf_strings paths = wf_folder_tree(&f->arena, "tests/fuzz/game", "");
    WF_EACH (path, &paths) {
        const char *slash = strchr(*path, '/');
        if (slash)
            mkdir(wf_arena_format(&f->arena, "%s/%.*s", f->root, (int)(slash - *path), *path),
                  0700);
        wf_text text = read_file("tests/fuzz/game", *path);
        fuzz_write(f, *path, &text);
        wf_text_free(&text);
    }
}

void fuzz_open(fuzzer *f, const char *target) {
    *f = (fuzzer){0};
    for (int i = 0; i < WF_COUNT(targets); i++)
        if (wf_equal(targets[i]->name, target)) f->target = targets[i];
    if (!f->target) {
        fprintf(stderr, "fuzz: there is no target \"%s\"\n", target);
        exit(2);
    }
    add_seeds_in(f, "seeds");
    add_seeds_in(f, "findings");
    if (!f->seeds.count) fuzz_fail("there are no seeds", "start at the top of the repository");
    if (f->target->find_seeds) f->target->find_seeds(f);
    copy_game(f);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void fuzz_close(fuzzer *f) {
    fuzz_drop_engine(f);
    nftw(f->root, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    WF_EACH (document, &f->documents) cJSON_Delete(*document);
    wf_report_free(&f->report);
    wf_text_free(&f->log);
    wf_arena_free(&f->scratch);
    wf_arena_free(&f->arena);
}

bool fuzz_run(fuzzer *f, const wf_text *input) {
    bool accepted = f->target->run(f, input);
    wf_map_free(&f->unsaved);
    f->unsaved = (wf_map){0};
    wf_arena_free(&f->scratch);
    return accepted;
}

void fuzz_drop_engine(fuzzer *f) {
    if (f->engine) wf_engine_free(f->engine);
    f->engine = NULL;
    f->engine_uses = 0;
}

wf_engine *fuzz_engine(fuzzer *f) {
    enum { MOST_USES = 100 };
    if (f->engine_uses == MOST_USES) fuzz_drop_engine(f);
    f->engine_uses++;
    wf_report_free(&f->report);
    f->report = (wf_report){0};
    if (!f->engine)
        f->engine = wf_engine_new(&(wf_engine_desc){.root = f->root,
                                                    .report = &f->report,
                                                    .trace = f->trace,
                                                    .uses_assets = true,
                                                    .unsaved = &f->unsaved});
    wf_simulation *sim = &f->engine->sim;
    sim->quitting = false;
    sim->random = (wf_random){0};
    return f->engine;
}

void fuzz_draw(wf_canvas *canvas) {
    wf_image *picture = wf_image_new(canvas->width, canvas->height);
    wf_canvas_render(canvas, picture);
    wf_image_free(picture);
    wf_canvas_free(canvas);
}
