// What the flags that name an output file may replace.
#pragma once

#include "cli/command.h"

typedef enum wf_output_kind {
    WF_OUTPUT_NONE,
    WF_OUTPUT_PICTURE,
    WF_OUTPUT_RECORDING,
    WF_OUTPUT_SCENARIO,
    WF_OUTPUT_JUNIT,
    WF_OUTPUT_JSON,
    WF_OUTPUT_LCOV,
    WF_OUTPUT_HTML,
    WF_OUTPUT_TRACE,
    WF_OUTPUT_SVG,
    WF_OUTPUT_SCHEMA,
    WF_OUTPUT_REFERENCE, // And one more for each further choice of --format.
} wf_output_kind;

// Whether the file is absent, empty, a device or an earlier output of this kind.
bool wf_output_is_replaceable(const char *file, wf_output_kind kind);
// Whether every output that the command was given may be written. `kind` is that of its -o FILE.
// False after saying why not on standard error.
bool wf_outputs_are_allowed(const wf_arguments *arguments, wf_output_kind kind);
