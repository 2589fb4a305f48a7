// The reference, written from the declarations of nodes and components. Each appends to `text`.
#pragma once

#include "model/schema.h"

void wf_write_node_reference(const wf_map *node_types, wf_text *text);       // Markdown.
void wf_write_function_reference(const wf_map *functions, wf_text *text);    // Nothing if none.
void wf_write_component_reference(const wf_schemas *schemas, wf_text *text); // Markdown.
// For LuaLS, with a class for each record too.
void wf_write_component_types(const wf_schemas *schemas, const wf_map *records, wf_text *text);

// Shared by the two writers. A default as a level file would have it; false if there is none.
bool wf_write_default(const wf_field *field, wf_text *text);
void wf_write_quoted(const char *string, wf_text *text); // Valid in both JSON and Lua.
