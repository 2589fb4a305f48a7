#include "player/outputs.h"

#include <string.h>

#include "base/platform.h"
#include "engine/replay/recording.h"
#include "media/image.h"
#include "player/commands.h"
#include "tools/update/staging.h"

const wf_output_kind wf_picture_output = {"a picture that Weft wrote",
                                          .detect = wf_image_was_saved_here};
const wf_output_kind wf_recording_output = {"a recording", .detect = wf_recording_detect};

static bool is_of_kind(wf_mapping file, const wf_output_kind *kind) {
    if (kind->detect) return kind->detect(file.bytes, file.size);
    char head[4096] = "";
    memcpy(head, file.bytes, file.size < sizeof head ? file.size : sizeof head - 1);
    return wf_starts_with(head, kind->start) && (!kind->follows || strstr(head, kind->follows));
}

// A pipe, a device or standard output is only added to.
static bool is_a_stream(const char *file) {
    return wf_path_status_of(file).kind == WF_PATH_OTHER || wf_path_is_standard_output(file);
}

bool wf_output_is_replaceable(const char *file, const wf_output_kind *kind) {
    wf_path_status status = wf_path_status_of(file);
    if (status.kind != WF_PATH_FILE || !status.size || is_a_stream(file)) return true;
    wf_mapping whole = wf_file_map(file);
    bool replaceable = whole.bytes && is_of_kind(whole, kind);
    wf_file_unmap(whole);
    return replaceable;
}

static bool is_allowed(const wf_arguments *arguments, const wf_flag *flag,
                       const wf_output_kind *kind) {
    const char *file = wf_flag_text(arguments, flag);
    if (wf_flag_is_given(arguments, &wf_force_flag) || wf_output_is_replaceable(file, kind))
        return true;
    fprintf(stderr,
            "weft: error: \"%s\" is not %s; give %s another file, or add --force to replace it\n",
            file, kind->phrase, flag->name);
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

static bool collide(const wf_arguments *arguments, const wf_flag *one, const wf_flag *other) {
    const char *a = wf_flag_text(arguments, one), *b = wf_flag_text(arguments, other);
    if (!b || is_a_stream(a) || !name_one_file(a, b)) return false;
    fprintf(stderr, "weft: error: %s and %s both write \"%s\"; give each its own file\n", one->name,
            other->name, a);
    return true;
}

bool wf_outputs_are_allowed(const wf_arguments *arguments, const wf_output_file *outputs,
                            int count) {
    bool allowed = true;
    for (int i = 0; i < count; i++) {
        if (!wf_flag_text(arguments, outputs[i].flag)) continue;
        allowed &= is_allowed(arguments, outputs[i].flag, outputs[i].kind);
        for (int j = 0; j < i; j++)
            allowed &= !collide(arguments, outputs[i].flag, outputs[j].flag);
    }
    return allowed;
}
