#include "cli/outputs.h"

#include <string.h>

#include "base/platform.h"
#include "engine/replay/recording.h"
#include "media/image.h"
#include "tools/testing/scenario_writer.h"
#include "tools/update/staging.h"

#define GENERATED "<!-- Written by `weft reference` from the declarations."

// A kind is known by a function, or by how it starts and by something that soon follows.
static const struct {
    const char *phrase, *start, *follows;
    bool (*detect)(const char *bytes, size_t length);
} kinds[] = {
    [WF_OUTPUT_PICTURE] = {"a picture that Weft wrote", .detect = wf_image_was_saved_here},
    [WF_OUTPUT_RECORDING] = {"a recording", .detect = wf_recording_detect},
    [WF_OUTPUT_SCENARIO] = {"a scenario as Weft wrote it", .detect = wf_scenario_is_unedited},
    [WF_OUTPUT_JUNIT] = {"a JUnit report that Weft wrote",
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"",
                         .follows = " errors=\"0\" time=\""},
    [WF_OUTPUT_JSON] = {"a JSON report that Weft wrote",
                        .start = "{\"format\": 1, \"scenarios\": ["},
    [WF_OUTPUT_LCOV] = {"a tracefile that Weft wrote", "TN:\nSF:", .follows = ".json\n"},
    [WF_OUTPUT_HTML] = {"a coverage page that Weft wrote", "<!DOCTYPE html>\n",
                        .follows = "device-width\"/>\n<title>Coverage of "},
    [WF_OUTPUT_TRACE] = {"a trace that Weft wrote",
                         "{\"displayTimeUnit\":", .follows = "\"version\":\"weft "},
    [WF_OUTPUT_SVG] = {"a picture of graphs that Weft wrote", "<svg xmlns=",
                       .follows =
                           " xml:space=\"preserve\" font-family=\"'DejaVu Sans Mono', Menlo"},
    [WF_OUTPUT_SCHEMA] = {"a schema that Weft wrote", "{\"type\":\"object\",",
                          .follows = "\"axes\":{\"type\":\"object\""},
    [WF_OUTPUT_REFERENCE +
        WF_REFERENCE_NODES] = {"a reference of nodes", GENERATED, .follows = "\n# Nodes\n"},
    [WF_OUTPUT_REFERENCE + WF_REFERENCE_COMPONENTS] = {"a reference of components", GENERATED,
                                                       .follows = "\n# Components\n"},
    [WF_OUTPUT_REFERENCE + WF_REFERENCE_TYPES] = {"a file of types that Weft wrote",
                                                  .start = "---@meta\n-- Written by `weft "},
    [WF_OUTPUT_REFERENCE + WF_REFERENCE_MANUAL] = {"Weft's manual page", .start = ".TH WEFT 1 "},
    [WF_OUTPUT_REFERENCE +
        WF_REFERENCE_BASH] = {"Weft's completion for bash", .start = "_weft() {\n"},
    [WF_OUTPUT_REFERENCE +
        WF_REFERENCE_ZSH] = {"Weft's completion for zsh", .start = "#compdef weft\n"},
    [WF_OUTPUT_REFERENCE +
        WF_REFERENCE_FISH] = {"Weft's completion for fish", .start = "complete -c weft -n "},
};

static bool is_of_kind(wf_mapping file, wf_output_kind kind) {
    if (kinds[kind].detect) return kinds[kind].detect(file.bytes, file.size);
    char head[4096] = "";
    memcpy(head, file.bytes, file.size < sizeof head ? file.size : sizeof head - 1);
    return wf_starts_with(head, kinds[kind].start) &&
           (!kinds[kind].follows || strstr(head, kinds[kind].follows));
}

// A pipe, a device or standard output is only added to.
static bool is_a_stream(const char *file) {
    return wf_path_status_of(file).kind == WF_PATH_OTHER || wf_path_is_standard_output(file);
}

bool wf_output_is_replaceable(const char *file, wf_output_kind kind) {
    wf_path_status status = wf_path_status_of(file);
    if (status.kind != WF_PATH_FILE || !status.size || is_a_stream(file)) return true;
    wf_mapping whole = wf_file_map(file);
    bool replaceable = whole.bytes && is_of_kind(whole, kind);
    wf_file_unmap(whole);
    return replaceable;
}

static bool is_allowed(const wf_arguments *arguments, wf_flag_id flag, wf_output_kind kind) {
    const char *file = arguments->flags[flag].text;
    if (arguments->flags[WF_FLAG_FORCE].text || wf_output_is_replaceable(file, kind)) return true;
    fprintf(stderr,
            "weft: error: \"%s\" is not %s; give %s another file, or add --force to replace it\n",
            file, kinds[kind].phrase, wf_flags[flag].name);
    return false;
}

// Neither need exist yet.
static bool name_one_file(const char *a, const char *b) {
    wf_arena arena = {0};
    const char *place = wf_path_absolute(&arena, a);
    bool same = wf_paths_are_one(a, b) ||
                (place ? wf_equal(place, wf_path_absolute(&arena, b)) : wf_equal(a, b));
    wf_arena_free(&arena);
    return same;
}

static bool collide(const wf_arguments *arguments, wf_flag_id one, wf_flag_id other) {
    const char *a = arguments->flags[one].text, *b = arguments->flags[other].text;
    if (!b || is_a_stream(a) || !name_one_file(a, b)) return false;
    fprintf(stderr, "weft: error: %s and %s both write \"%s\"; give each its own file\n",
            wf_flags[one].name, wf_flags[other].name, a);
    return true;
}

bool wf_outputs_are_allowed(const wf_arguments *arguments, wf_output_kind kind) {
    const struct {
        wf_flag_id flag;
        wf_output_kind kind;
    } outputs[] = {{WF_FLAG_OUTPUT, kind},
                   {WF_FLAG_SCREENSHOT, WF_OUTPUT_PICTURE},
                   {WF_FLAG_RECORD, WF_OUTPUT_RECORDING},
                   {WF_FLAG_JUNIT, WF_OUTPUT_JUNIT},
                   {WF_FLAG_JSON, WF_OUTPUT_JSON},
                   {WF_FLAG_LCOV, WF_OUTPUT_LCOV},
                   {WF_FLAG_HTML, WF_OUTPUT_HTML},
                   {WF_FLAG_TRACE, WF_OUTPUT_TRACE}};
    bool allowed = true;
    for (int i = 0; i < WF_COUNT(outputs); i++) {
        if (!arguments->flags[outputs[i].flag].text) continue;
        allowed &= is_allowed(arguments, outputs[i].flag, outputs[i].kind);
        for (int j = 0; j < i; j++)
            allowed &= !collide(arguments, outputs[i].flag, outputs[j].flag);
    }
    return allowed;
}
