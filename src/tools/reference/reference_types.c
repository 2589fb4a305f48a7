// The definitions for the Lua language server.
#include "model/clip.h"
#include "model/records.h"
#include "tools/reference/reference.h"

// So that no name or help can leave its comment.
static void add_line(wf_text *text, const char *line) {
    for (const char *at = line ? line : ""; *at; at++)
        wf_text_add_bytes(text, (unsigned char)*at < ' ' ? " " : at, 1);
}

static void add_class(wf_text *text, const wf_schema *schema) {
    wf_text_add(text, "weft.component.");
    add_line(text, schema->name);
}

static const char *type_name(wf_type type) {
    switch (type.kind) {
    case WF_BOOLEAN: return "boolean";
    case WF_INTEGER: return "integer";
    case WF_FLOAT: return "number";
    case WF_STRING: return "string";
    case WF_COLOR: return "weft.Color";
    case WF_VECTOR:
    case WF_POINT: return "weft.Vector";
    case WF_POINTS: return "weft.Vector[]";
    case WF_ENTITY: return "weft.Entity";
    case WF_PLACE: return "weft.Place";
    case WF_MOTION: return "weft.Motion";
    default: return "any";
    }
}

static void add_type(wf_text *text, wf_type type) {
    if (type.record) {
        wf_text_format(text, "weft.record.%s", type.record->name);
    } else if (type.element) {
        if (type.kind == WF_MAP) wf_text_add(text, "table<string, ");
        add_type(text, *type.element);
        wf_text_add(text, type.kind == WF_MAP ? ">" : "[]");
    } else {
        wf_text_add(text, type_name(type));
    }
}

// `name? type # help`
static void add_annotation(wf_text *text, const char *tag, const wf_field *field, bool optional) {
    wf_text_format(text, "---@%s ", tag);
    add_line(text, field->name);
    wf_text_add(text, optional ? "? " : " ");
    for (int i = 0; field->choices && field->choices[i]; i++) {
        if (i) wf_text_add(text, "|");
        wf_write_quoted(field->choices[i], text);
    }
    if (!field->choices) add_type(text, field->type);
    wf_text_add(text, " # ");
    add_line(text, field->doc);
    wf_text initial = {0};
    if (field->read_only)
        wf_text_add(text, " Read-only.");
    else if (field->initial.kind != WF_NONE && wf_write_default(field, &initial))
        wf_text_format(text, " Default: `%s`.", wf_text_string(&initial));
    wf_text_free(&initial);
    wf_text_add(text, "\n");
}

static void add_function(wf_text *text, const wf_schema *schema, const wf_function *function) {
    wf_text_add(text, "\n---");
    add_line(text, function->doc);
    wf_text_add(text, "\n");
    WF_EACH (parameter, &function->parameters)
        add_annotation(text, "param", parameter, !parameter->required);
    if (function->value.kind != WF_NONE)
        wf_text_format(text, "---@return %s%s\n", type_name(function->value),
                       function->value.kind == WF_MOTION || function->value.kind == WF_ENTITY ? "?"
                                                                                              : "");
    wf_text_format(text, "function %s:%s(", schema->name, function->name);
    WF_EACH (parameter, &function->parameters)
        wf_text_format(text, "%s%s", parameter > function->parameters.items ? ", " : "",
                       parameter->name);
    wf_text_add(text, ") end\n");
}

static void add_function_field(wf_text *text, const wf_schema *schema,
                               const wf_function *function) {
    wf_text_format(text, "---@field %s fun(self: ", function->name);
    add_class(text, schema);
    WF_EACH (parameter, &function->parameters)
        wf_text_format(text, ", %s%s: %s", parameter->name, parameter->required ? "" : "?",
                       type_name(parameter->type));
    wf_text_add(text, function->is_bare ? ", ...: any)" : ")");
    if (function->value.kind != WF_NONE) wf_text_format(text, ": %s", type_name(function->value));
    wf_text_add(text, " # ");
    add_line(text, function->doc);
    wf_text_add(text, "\n");
}

static void add_component(wf_text *text, const wf_schema *schema) {
    wf_text_add(text, "\n---");
    add_line(text, schema->doc);
    wf_text_add(text, "\n---@class ");
    add_class(text, schema);
    wf_text_add(text, "\n");
    WF_EACH (field, &schema->fields)
        add_annotation(text, "field", field, field->type.kind == WF_ENTITY);
    // A game's names may be Lua's keywords, so only the engine's are written as code.
    if (schema->position.file) {
        for (int i = 0; i < schema->function_count; i++)
            add_function_field(text, schema, &schema->functions[i]);
        return;
    }
    if (schema->function_count) wf_text_format(text, "local %s = {}\n", schema->name);
    for (int i = 0; i < schema->function_count; i++)
        add_function(text, schema, &schema->functions[i]);
}

static void add_record(wf_text *text, const wf_record_type *record) {
    wf_text_format(text, "\n---@class weft.record.%s\n", record->name);
    WF_EACH (field, &record->fields)
        add_annotation(text, "field", field,
                       field->type.kind == WF_ENTITY || record == &wf_clip_record);
}

void wf_write_component_types(const wf_schemas *schemas, const wf_map *records, wf_text *text) {
    wf_text_add(text,
                "---@meta\n"
                "-- Written by `weft reference` from the declarations. Change those, not this "
                "file.\n\n"
                "---A component that the entity lacks is nil.\n"
                "---@class weft.Entity\n");
    WF_EACH (schema, schemas) {
        wf_text_add(text, "---@field ");
        add_line(text, (*schema)->name);
        wf_text_add(text, " ");
        add_class(text, *schema);
        wf_text_add(text, "\n");
    }
    WF_EACH (schema, schemas) add_component(text, *schema);
    add_record(text, &wf_clip_record);
    WF_EACH (entry, &records->entries) add_record(text, entry->value);
}
