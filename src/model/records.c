#include "model/records.h"

#include <string.h>

#include "base/limits.h"
#include "model/clip.h"
#include "model/json.h"

// Records may be made of each other in any order, so one is read when it is first named.
typedef struct reader {
    const wf_site *site;
    wf_arena *arena;
    const cJSON *declarations; // NULL once they have all been read.
    wf_map *records;
    int nesting;
} reader;

const wf_record_type *wf_record_named(const wf_map *records, const char *name) {
    if (wf_equal(name, wf_clip_record.name)) return &wf_clip_record;
    return records ? wf_map_get(records, name) : NULL;
}

wf_type wf_variable_type_named(const wf_map *records, wf_spelling *name) {
    static const wf_name_kind looked_up[] = {WF_NAME_LEVEL, WF_NAME_TEMPLATE, WF_NAME_IMAGE,
                                             WF_NAME_SOUND, WF_NAME_MUSIC,    WF_NAME_ACTION};
    if (wf_type_is_basic(wf_type_named(name->wanted))) return wf_type_named(name->wanted);
    const wf_record_type *record = wf_record_named(records, name->wanted);
    if (record) return (wf_type){WF_RECORD, .record = record};
    for (int i = 0; i < WF_COUNT(looked_up); i++) {
        if (wf_equal(wf_name_kind_name(looked_up[i]), name->wanted))
            return (wf_type){WF_STRING, .names = looked_up[i]};
        wf_spelling_offer(name, wf_name_kind_name(looked_up[i]));
    }
    for (wf_type_kind kind = WF_BOOLEAN; kind <= WF_ENTITY; kind++)
        wf_spelling_offer(name, wf_type_name(wf_type_of(kind)));
    wf_spelling_offer(name, "list");
    wf_spelling_offer(name, "map");
    if (records)
        WF_EACH (entry, &records->entries) wf_spelling_offer(name, entry->key);
    return wf_type_of(WF_NONE);
}

wf_collection *wf_record_new(wf_arena *arena, const wf_record_type *record) {
    wf_collection *fields = wf_collection_new(arena, WF_LIST, record->fields.count);
    fields->keys = record->zero.collection->keys;
    for (int i = 0; i < fields->count; i++) fields->items[i] = record->zero.collection->items[i];
    return fields;
}

static void read_record(reader *r, const cJSON *json);

static wf_type too_deep(const reader *r, const cJSON *item) {
    wf_fault(r->site, item, "this type is nested deeper than the limit of %d", WF_MAX_NESTING);
    return wf_type_of(WF_ANY);
}

static wf_type read_name(reader *r, const cJSON *item) {
    wf_spelling name = {.wanted = item->valuestring};
    const cJSON *declaration = wf_json_member(r->declarations, name.wanted);
    if (declaration && r->nesting == WF_MAX_NESTING) return too_deep(r, item);
    if (declaration) read_record(r, declaration);
    wf_type type = wf_variable_type_named(r->records, &name);
    if (type.kind == WF_NONE)
        wf_fault(r->site, item, "unknown type \"%s\"%s", name.wanted,
                 name.best ? wf_spelling_hint(&name)
                           : ": it must be \"boolean\", \"integer\", \"float\", \"string\", "
                             "\"color\", \"vector\", \"point\", \"entity\", \"list\", \"map\" or "
                             "one of game.json's \"records\"");
    else if (type.record && !type.record->depth)
        wf_fault(r->site, item,
                 "record \"%s\" would hold itself; keep its records in a map, and let them name "
                 "each other by their keys",
                 name.wanted);
    else
        return type;
    return wf_type_of(WF_ANY);
}

static wf_type read_type(reader *r, const cJSON *declaration) {
    static const char *const keys[] = {"type", "of", NULL};
    bool bare = cJSON_IsString(declaration);
    const cJSON *item = bare ? declaration : wf_json_member(declaration, "type");
    const cJSON *of = wf_json_member(declaration, "of");
    const char *name =
        bare ? declaration->valuestring : wf_json_required_string(r->site, declaration, "type");
    if (!name) return wf_type_of(WF_ANY);
    if (!wf_equal(name, "list") && !wf_equal(name, "map")) {
        if (of) wf_fault(r->site, of, "only a list or a map has \"of\"");
        return read_name(r, item);
    }
    if (!cJSON_IsString(of) && !cJSON_IsObject(of)) {
        wf_fault(r->site, of ? of : item,
                 bare ? "say what this %s holds, as in { \"type\": \"%s\", \"of\": \"integer\" }"
                      : "say what this %s holds, as in \"type\": \"%s\", \"of\": \"integer\"",
                 name, name);
        return wf_type_of(WF_ANY);
    }
    if (cJSON_IsObject(of)) wf_json_check_keys(r->site, of, keys);
    wf_type element = read_type(r, of);
    if (element.kind == WF_ANY) return element;
    if (wf_type_depth(element) >= WF_MAX_NESTING) return too_deep(r, item);
    return wf_type_holding(r->arena, wf_equal(name, "list") ? WF_LIST : WF_MAP, element);
}

wf_type wf_type_read(const wf_site *site, const cJSON *declaration, wf_arena *arena) {
    return read_type(&(reader){site, arena, .records = (wf_map *)site->document->records},
                     declaration);
}

static bool read_field(reader *r, const cJSON *json, wf_fields before, wf_field *field) {
    static const char *const keys[] = {"name", "type", "of", "value", "doc", NULL};
    if (!wf_json_expect_object(r->site, json, "a record's field")) return false;
    wf_json_check_keys(r->site, json, keys);
    const char *name = wf_json_required_string(r->site, json, "name");
    if (!name) return false;
    if (!wf_is_identifier(name) || wf_starts_with(name, "__")) {
        wf_fault(r->site, wf_json_member(json, "name"),
                 "\"%s\" cannot name a field: use letters, digits and _, and no digit or __ first",
                 name);
        return false;
    }
    if (wf_fields_find(before, name, NULL)) {
        wf_fault(r->site, json, "duplicate field \"%s\": it is declared twice", name);
        return false;
    }
    const char *doc = wf_json_string(r->site, json, "doc");
    *field = (wf_field){wf_arena_copy(r->arena, name), wf_arena_copy(r->arena, doc ? doc : ""),
                        .type = read_type(r, json)};
    field->names = field->type.names;
    if (wf_type_depth(field->type) >= WF_MAX_NESTING) field->type = too_deep(r, json);
    const cJSON *value = wf_json_member(json, "value");
    if (value && field->type.kind != WF_ANY)
        wf_json_value(r->site, value, field->type, r->arena, &field->initial);
    return true;
}

static void complete(wf_record_type *record, wf_arena *arena) {
    wf_collection *zero = wf_collection_new(arena, WF_RECORD, record->fields.count);
    record->zero = (wf_value){WF_RECORD, .collection = zero};
    record->depth = 1;
    for (int i = 0; i < zero->count; i++) {
        const wf_field *field = &record->fields.items[i];
        zero->keys[i] = field->name;
        zero->items[i] = wf_field_initial(field);
        if (wf_type_depth(field->type) >= record->depth)
            record->depth = wf_type_depth(field->type) + 1;
        for (wf_type_kind kind = WF_BOOLEAN; kind < WF_TYPE_KIND_COUNT; kind++)
            record->kinds |= (uint32_t)wf_type_contains(field->type, kind) << kind;
    }
}

static bool check_record(const reader *r, const cJSON *json) {
    static const char *const taken[] = {"list", "map", "record", "none", NULL};
    const char *name = json->string;
    if (!wf_is_identifier(name))
        wf_fault(r->site, json,
                 "\"%s\" cannot name a record: use letters, digits and _, and no digit first",
                 name);
    else if (wf_type_named(name).kind != WF_NONE || wf_choice_index(taken, name) >= 0)
        wf_fault(r->site, json, "a record cannot be named \"%s\", which is a type already", name);
    else if (!cJSON_IsArray(json))
        wf_fault(r->site, json,
                 "record \"%s\" must be an array of fields, each with a \"name\" and a \"type\"",
                 name);
    else if (cJSON_GetArraySize(json) > WF_MAX_RECORD_FIELDS)
        wf_fault(r->site, json, "record \"%s\" has more fields than the limit of %d", name,
                 WF_MAX_RECORD_FIELDS);
    else
        return true;
    return false;
}

static void read_record(reader *r, const cJSON *json) {
    if (wf_map_get(r->records, json->string) || !check_record(r, json)) return;
    wf_record_type *record = WF_NEW(r->arena, wf_record_type, 1);
    wf_field *fields = WF_NEW(r->arena, wf_field, cJSON_GetArraySize(json));
    *record = (wf_record_type){wf_arena_copy(r->arena, json->string),
                               {fields, 0},
                               .position = wf_document_key_position(r->site->document, json)};
    wf_map_set(r->records, record->name, record);
    wf_site site = *r->site;
    site.about = wf_arena_format(r->arena, "record \"%s\"", record->name);
    reader inner = {&site, r->arena, r->declarations, r->records, r->nesting + 1};
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json)
        record->fields.count +=
            read_field(&inner, item, record->fields, &fields[record->fields.count]);
    complete(record, r->arena);
}

void wf_records_read(const wf_site *site, const cJSON *object, wf_arena *arena, wf_map *records) {
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, object) read_record(&(reader){site, arena, object, records, 0}, json);
}

wf_type wf_type_written(const wf_map *records, const char *name, wf_arena *arena) {
    wf_type_kind kinds[WF_MAX_NESTING];
    int depth = 0;
    for (; depth < WF_MAX_NESTING &&
           (wf_starts_with(name, "list of ") || wf_starts_with(name, "map of "));
         name = strchr(name, ' ') + strlen(" of "))
        kinds[depth++] = *name == 'l' ? WF_LIST : WF_MAP;
    const wf_record_type *record = wf_record_named(records, name);
    wf_type type = record ? (wf_type){WF_RECORD, .record = record} : wf_type_named(name);
    bool is_known =
        record || wf_type_is_basic(type) || type.kind == WF_ANY || wf_equal(name, "none");
    if (!is_known || depth + wf_type_depth(type) > WF_MAX_NESTING) return wf_type_of(WF_NONE);
    while (depth) type = wf_type_holding(arena, kinds[--depth], type);
    return type;
}
