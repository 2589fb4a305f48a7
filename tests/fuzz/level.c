// Levels. An input may carry the other files of its game, as "files": { "graphs/a.json": {...} }.
#include <string.h>

#include "base/canonical.h"
#include "fuzz.h"
#include "tools/diagram/pictures.h"

#define LEVEL "levels/fuzzed.json"

// As `weft fmt` writes it. NULL if it is not a document.
static const char *formatted(fuzzer *f, const char *bytes, size_t length) {
    wf_text text = {0}, written = {0};
    wf_report report = {0};
    wf_text_add_bytes(&text, bytes, length);
    wf_document *document = wf_document_parse(LEVEL, &text, &report);
    if (document) {
        wf_json_keep_digits(document->root, document->text.bytes);
        wf_json_write(document->root, &written, NULL);
    }
    wf_document_free(document);
    wf_report_free(&report);
    return written.length ? wf_text_finish(&written, &f->scratch) : NULL;
}

static void check_formatting(fuzzer *f, const wf_text *input) {
    const char *once = formatted(f, wf_text_string(input), input->length);
    const char *twice = once ? formatted(f, once, strlen(once)) : NULL;
    if (!wf_equal(once, twice))
        fuzz_fail("formatting twice must change nothing more",
                  wf_arena_format(&f->scratch, "%s\n%s", once, twice ? twice : "(refused)"));
}

static void add_files(fuzzer *f, const wf_text *input) {
    cJSON *root = cJSON_Parse(wf_text_string(input));
    const cJSON *files = cJSON_GetObjectItemCaseSensitive(root, "files");
    for (const cJSON *file = cJSON_IsObject(files) ? files->child : NULL; file; file = file->next) {
        char *text = cJSON_PrintUnformatted(file);
        wf_map_set(&f->unsaved, wf_arena_copy(&f->scratch, file->string),
                   wf_arena_copy(&f->scratch, text));
        cJSON_free(text);
    }
    cJSON_Delete(root);
}

static void draw_scripts(fuzzer *f) {
    wf_picture_desc desc = {.files = {(const char *[]){LEVEL}, 1, 1}};
    wf_diagrams diagrams = wf_engine_diagrams(f->engine, &desc, &f->scratch);
    wf_text svg = {0};
    wf_diagrams_write_svg(&diagrams, &svg);
    wf_text_free(&svg);
}

static bool run(fuzzer *f, const wf_text *input) {
    check_formatting(f, input);
    fuzz_write(f, LEVEL, input);
    add_files(f, input);
    // Some inputs are compiled as `weft test` and the editor would compile them.
    f->trace = (wf_tracing)(input->length % 64 <= WF_DEBUGGABLE ? input->length % 64 : 0);
    bool needs_own_engine = f->trace || wf_map_get(&f->unsaved, "game.json");
    if (needs_own_engine) fuzz_drop_engine(f);
    bool accepted = fuzz_play(f, LEVEL, wf_text_string(input));
    draw_scripts(f);
    if (needs_own_engine) fuzz_drop_engine(f);
    f->trace = WF_UNTRACED;
    return accepted;
}

static bool mutate(fuzzer *f, wf_text *input) {
    return fuzz_mutate_json(f, input, fuzz_one_in(f, 3) ? fuzz_json_change : fuzz_change_level);
}

const fuzz_target level_target = {
    .name = "level",
    .words = "self hero other thing initiator trigger e i f s spawn tick destroy activate enter "
             "contact parallel ignore restart queue script controller object integer float string "
             "entity vector static dynamic kinematic name on if retrigger target store when output "
             "input graph template parent children extends links values tags enabled includes "
             "prefix expr doc at end nil ]] -- \" \\ \n % .. / " LEVEL " levels/other.json "
             "graphs/called.json art.png list map item of state calm cross exit each dealt empty",
    .run = run,
    .mutate = mutate,
    .find_seeds = fuzz_find_levels};
