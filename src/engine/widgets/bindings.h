// Compiling the fields that a blueprint binds to expressions, with {"expr": "..."}.
#pragma once

#include "engine/stage.h"

// Whether it binds a field, or sets one that its base binds, and so needs a cast of its own.
bool wf_rebinds(const wf_builder *builder, const wf_blueprint *blueprint);
// `base` is the cast of an entity's template, or NULL.
void wf_compile_bindings(wf_builder *builder, const wf_role *role, const wf_cast *base);
