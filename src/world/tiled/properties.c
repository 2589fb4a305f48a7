// Custom properties.
#include <string.h>

#include "base/platform.h"
#include "model/json.h"
#include "world/tiled/reader.h"

const wf_tiled_property *wf_tiled_property_find(const wf_tiled_properties *properties,
                                                const char *name) {
    for (int i = properties->count - 1; i >= 0; i--)
        if (wf_compare_caseless(properties->items[i].name, name) == 0) return &properties->items[i];
    return NULL;
}

const wf_tiled_property *wf_tiled_layer_property(const wf_tiled_layer *layer, const char *name) {
    const wf_tiled_property *found = NULL;
    for (; layer && !found; layer = layer->group)
        found = wf_tiled_property_find(&layer->properties, name);
    return found;
}

static wf_value number_value(double number, const char *type) {
    bool whole = number == floor(number) && number >= INT32_MIN && number <= INT32_MAX;
    return whole && !wf_equal(type, "float") ? WF_INTEGER_VALUE((int32_t)number)
                                             : WF_FLOAT_VALUE(number);
}

// Text that does not fit its type stays text, and is a fault only for whatever uses it.
static wf_value text_value(wf_reader *reader, wf_tiled_node node, const char *text,
                           const char *type) {
    bool numeric = wf_equal(type, "int") || wf_equal(type, "float") || wf_equal(type, "object");
    double number = 0;
    wf_value color = wf_value_zero(wf_type_of(WF_COLOR));
    wf_error error;
    if (wf_equal(type, "bool")) return WF_BOOLEAN_VALUE(wf_value_truth(WF_STRING_VALUE(text)));
    if (numeric && (!*text || wf_tiled_number_parse(text, &number)))
        return number_value(number, type);
    if (wf_equal(type, "color") && (!*text || wf_tiled_color_parse(text, &color))) return color;
    const char *path =
        wf_equal(type, "file") && *text ? wf_reader_path(reader, node, text, &error) : NULL;
    return WF_STRING_VALUE(path ? path : wf_arena_copy(reader->arena, text));
}

static void add(wf_reader *reader, wf_tiled_node node, const char *name, const char *type,
                wf_value value, wf_tiled_properties *properties) {
    bool is_object = wf_equal(type, "object") && value.kind == WF_INTEGER;
    WF_PUSH_IN(reader->arena, properties,
               (wf_tiled_property){wf_arena_copy(reader->arena, name), value, is_object,
                                   wf_node_position(node, NULL)});
}

static const char *member_name(wf_reader *reader, wf_tiled_node node, const char *owner,
                               const char *name) {
    if (!owner) return name;
    if (strlen(owner) > WF_MAX_PROPERTY_NAME)
        wf_reader_fail(reader, wf_node_position(node, NULL),
                       "this property's name, with its members', passes the limit of %d bytes",
                       WF_MAX_PROPERTY_NAME);
    return wf_arena_format(&reader->scratch, "%s.%s", owner, name);
}

static void read_typed(wf_reader *reader, wf_tiled_node node, const char *name,
                       wf_tiled_properties *properties);

// JSON states no types for the members of a class, nor did old maps for their properties.
static void read_json(wf_reader *reader, wf_tiled_node node, const char *name, const char *type,
                      wf_tiled_properties *properties) {
    const cJSON *json = node.json;
    if (cJSON_IsString(json))
        add(reader, node, name, type, text_value(reader, node, json->valuestring, type),
            properties);
    else if (cJSON_IsBool(json))
        add(reader, node, name, type, WF_BOOLEAN_VALUE(cJSON_IsTrue(json)), properties);
    else if (cJSON_IsNumber(json) && isfinite(json->valuedouble))
        add(reader, node, name, type, number_value(json->valuedouble, type), properties);
    for (node.json = json ? json->child : NULL; node.json && !reader->failed;
         node.json = node.json->next)
        if (cJSON_IsArray(json))
            read_typed(reader, node, name, properties);
        else
            read_json(reader, node, member_name(reader, node, name, node.json->string), NULL,
                      properties);
}

static void read_list(wf_reader *reader, wf_tiled_node owner, const char *prefix,
                      wf_tiled_properties *properties) {
    wf_tiled_node list = wf_node_wrapper(reader, owner, "properties");
    WF_EACH_NODE (node, reader, list, "property", "properties") {
        const char *name = wf_node_text(reader, node, "name", "");
        read_typed(reader, node, member_name(reader, node, prefix, name), properties);
    }
}

static void read_typed(wf_reader *reader, wf_tiled_node node, const char *name,
                       wf_tiled_properties *properties) {
    const char *type = wf_node_text(reader, node, "type", "string");
    if (!node.xml) {
        node.json = wf_json_member(node.json, "value");
        read_json(reader, node, name, type, properties);
    } else if (wf_equal(type, "class")) {
        read_list(reader, node, name, properties);
    } else if (wf_equal(type, "list")) {
        WF_EACH_NODE (item, reader, node, "item", NULL) {
            read_typed(reader, item, name, properties);
        }
    } else {
        const char *text = wf_node_text(reader, node, "value", node.xml->text);
        add(reader, node, name, type, text_value(reader, node, text, type), properties);
    }
}

void wf_read_bare_properties(wf_reader *reader, wf_tiled_node object, const cJSON *types,
                             wf_tiled_properties *properties) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, object.json)
        read_json(reader, (wf_tiled_node){.file = object.file, .json = json}, json->string,
                  wf_json_text(types, json->string), properties);
}

void wf_read_properties(wf_reader *reader, wf_tiled_node node, wf_tiled_properties *properties) {
    wf_tiled_properties own = {0};
    if (cJSON_IsObject(wf_json_member(node.json, "properties")))
        wf_read_bare_properties(reader, wf_node_child(reader, node, "properties"),
                                wf_json_member(node.json, "propertytypes"), &own);
    else
        read_list(reader, node, NULL, &own);
    if (own.count) *properties = wf_tiled_properties_over(&own, properties, reader->arena);
}

wf_tiled_properties wf_tiled_properties_over(const wf_tiled_properties *own,
                                             const wf_tiled_properties *inherited,
                                             wf_arena *arena) {
    if (!inherited->count) return *own;
    wf_map names = {0};
    wf_tiled_properties all = {0};
    WF_EACH (property, own) wf_map_set(&names, property->name, property);
    WF_EACH (property, inherited)
        if (!wf_map_get(&names, property->name)) WF_PUSH_IN(arena, &all, *property);
    WF_EACH (property, own) WF_PUSH_IN(arena, &all, *property);
    wf_map_free(&names);
    return all;
}
