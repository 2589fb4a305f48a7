// What the flags that name an output file may replace.
#pragma once

#include "base/command_line.h"

// A kind of file is known by a function, or by how it starts and by something that soon follows.
typedef struct wf_output_kind {
    const char *phrase, *start, *follows;
    bool (*detect)(const char *bytes, size_t length);
} wf_output_kind;

extern const wf_output_kind wf_picture_output, wf_recording_output;

typedef struct wf_output_file {
    const wf_flag *flag;
    const wf_output_kind *kind;
} wf_output_file;

// Whether the file is absent, empty, a device or an earlier output of this kind.
bool wf_output_is_replaceable(const char *file, const wf_output_kind *kind);
// Whether all of these that the command was given may be written. False after saying why not on
// standard error.
bool wf_outputs_are_allowed(const wf_arguments *arguments, const wf_output_file *outputs,
                            int count);
