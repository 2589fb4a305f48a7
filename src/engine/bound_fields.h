// Compiling the fields that a blueprint binds to expressions, with {"expr": "..."}.
#pragma once

#include "engine/stage.h"

// Whether it binds a field, or sets one that its base binds, so that they cannot share scripts.
bool wf_rebinds(const wf_builder *builder, const wf_blueprint *blueprint);
// `base` has the scripts of an entity's template. It may be NULL.
void wf_compile_bindings(wf_builder *builder, const wf_linked_blueprint *linked,
                         const wf_shared_scripts *base);
