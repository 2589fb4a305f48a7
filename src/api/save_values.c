#include "api/save_values.h"

#include <math.h>

#include "base/json_writer.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "model/json.h"
#include "model/records.h"

static cJSON *write_number(double number) {
    if (isfinite(number)) return cJSON_CreateNumber(number);
    return cJSON_CreateString(isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
}

static cJSON *write_string(const char *string) {
    if (wf_utf8_is_valid(string)) return cJSON_CreateString(string);
    wf_text digits = {0};
    for (const char *at = string; *at; at++) wf_text_format(&digits, "%02x", (unsigned char)*at);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "bytes", digits.bytes);
    wf_text_free(&digits);
    return object;
}

// JSON's keys must be UTF-8, so a map with any other is an array of pairs.
static cJSON *write_collection(wf_value value) {
    wf_collection contents = wf_contents(value);
    bool is_object = value.kind != WF_LIST;
    for (int i = 0; is_object && i < contents.count; i++)
        is_object = wf_utf8_is_valid(contents.keys[i]);
    cJSON *json = is_object ? cJSON_CreateObject() : cJSON_CreateArray();
    for (int i = 0; i < contents.count; i++) {
        cJSON *item = wf_saved_value_write(contents.items[i]);
        if (is_object) {
            cJSON_AddItemToObject(json, contents.keys[i], item);
        } else if (value.kind == WF_LIST) {
            cJSON_AddItemToArray(json, item);
        } else {
            cJSON *pair = cJSON_CreateArray();
            cJSON_AddItemToArray(pair, write_string(contents.keys[i]));
            cJSON_AddItemToArray(pair, item);
            cJSON_AddItemToArray(json, pair);
        }
    }
    return json;
}

cJSON *wf_saved_value_write(wf_value value) {
    if (wf_is_collection(value.kind)) return write_collection(value);
    if (value.kind == WF_BOOLEAN) return cJSON_CreateBool(value.boolean);
    if (value.kind == WF_INTEGER || value.kind == WF_FLOAT)
        return write_number(wf_value_number(value));
    if (value.kind == WF_STRING) return write_string(value.string);
    if (!wf_part_count(value.kind)) return cJSON_CreateNull();
    cJSON *parts = cJSON_CreateArray();
    for (int i = 0; i < wf_part_count(value.kind); i++)
        cJSON_AddItemToArray(parts, write_number(value.parts[i]));
    return parts;
}

static bool read_parts(const cJSON *item, wf_value *value) {
    int count = cJSON_IsArray(item) ? cJSON_GetArraySize(item) : 0;
    if (count != 3 && count != 4) return false;
    *value = wf_value_zero(wf_type_of(count == 4 ? WF_COLOR : WF_VECTOR));
    for (int i = 0; i < count; i++)
        if (!wf_read_number(cJSON_GetArrayItem(item, i), &value->parts[i])) return false;
    return true;
}

static bool read_bytes(const cJSON *item, wf_arena *arena, wf_value *value) {
    const char *bytes = cJSON_IsObject(item) ? wf_read_string(item, arena, NULL) : NULL;
    if (bytes) *value = WF_STRING_VALUE(bytes);
    return bytes != NULL;
}

static bool read_basic(const cJSON *item, wf_type type, wf_arena *arena, wf_value *value) {
    if (type.kind == WF_FLOAT && wf_read_number(item, &value->number)) {
        value->kind = WF_FLOAT;
        return true;
    }
    if ((type.kind == WF_STRING || type.kind == WF_ENTITY) && read_bytes(item, arena, value))
        return true;
    if (read_parts(item, value) && wf_type_converts(wf_type_of(value->kind), type)) {
        wf_text text = {0};
        *value = wf_value_convert(*value, type, &text);
        if (type.kind == WF_STRING) value->string = wf_text_finish(&text, arena);
        return true;
    }
    // Three numbers make a color in a level, but here they were a vector.
    if (type.kind == WF_COLOR && cJSON_IsArray(item)) return false;
    return !wf_json_try_value(item, type, arena, value) && wf_value_finite(*value);
}

typedef struct reader {
    wf_arena *arena;
    wf_saved_value *read;
    const cJSON *misfit; // The innermost item of what is failing.
} reader;

static bool read_value(reader *r, const cJSON *item, wf_type type, wf_value *value);

static bool read_record(reader *r, const cJSON *json, wf_type type, wf_value *value) {
    if (!cJSON_IsObject(json)) return false;
    wf_collection *fields = wf_record_new(r->arena, type.record);
    for (const cJSON *item = json->child; item; item = item->next) {
        const wf_field *field = wf_fields_find(type.record->fields, item->string, NULL);
        wf_value loaded;
        if (field && read_value(r, item, field->type, &loaded)) {
            fields->items[field - type.record->fields.items] = loaded;
            continue;
        }
        if (field && !r->read->field) {
            r->read->field = field;
            r->read->misfit = r->misfit;
        }
        r->read->is_partial = true;
        r->misfit = NULL;
    }
    *value = (wf_value){WF_RECORD, .collection = fields};
    return true;
}

// NULL unless it is a key and a value.
static const char *key_of_pair(const reader *r, const cJSON *pair) {
    wf_value key;
    if (!cJSON_IsArray(pair) || cJSON_GetArraySize(pair) != 2) return NULL;
    if (cJSON_IsString(pair->child)) return pair->child->valuestring;
    return read_bytes(pair->child, r->arena, &key) ? key.string : NULL;
}

static bool read_items(reader *r, const cJSON *json, wf_type type, wf_value *value) {
    bool is_map = type.kind == WF_MAP, has_pairs = is_map && cJSON_IsArray(json);
    int count = cJSON_GetArraySize(json), index = 0;
    if ((!cJSON_IsArray(json) && !(is_map && cJSON_IsObject(json))) || count > WF_MAX_ITEMS)
        return false;
    wf_collection *contents = wf_collection_new(r->arena, type.kind, count);
    wf_map keys = {.arena = r->arena};
    for (const cJSON *item = json->child; item; item = item->next, index++) {
        const char *key = has_pairs ? key_of_pair(r, item) : item->string;
        if (is_map && (!key || wf_map_get(&keys, key))) return false;
        if (has_pairs) wf_map_set(&keys, key, key);
        if (is_map) contents->keys[index] = key;
        if (!read_value(r, has_pairs ? item->child->next : item, *type.element,
                        &contents->items[index]))
            return false;
    }
    *value = (wf_value){type.kind, .collection = contents};
    return true;
}

static bool read_value(reader *r, const cJSON *item, wf_type type, wf_value *value) {
    bool fits = type.record                   ? read_record(r, item, type, value)
                : wf_is_collection(type.kind) ? read_items(r, item, type, value)
                                              : read_basic(item, type, r->arena, value);
    if (!fits && !r->misfit) r->misfit = item;
    return fits;
}

bool wf_saved_value_read(const cJSON *item, wf_type type, wf_arena *arena, wf_saved_value *read) {
    *read = (wf_saved_value){0};
    reader r = {arena, read, NULL};
    bool fits = read_value(&r, item, type, &read->value);
    if (!fits) read->misfit = r.misfit;
    return fits;
}
