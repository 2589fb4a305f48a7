#include "engine/value_text.h"

#include <inttypes.h>
#include <string.h>

#include "api/collections.h"
#include "api/convert.h"
#include "base/canonical.h"
#include "base/limits.h"
#include "model/records.h"

enum { LONGEST_TEXT = 400 }; // Of a collection, give or take an item.
#define GAPS " \t\r\n"

void wf_write_entity(const wf_screen *screen, wf_entity entity, wf_text *text) {
    const char *name = wf_entity_name(screen->world, entity),
               *template = wf_entity_template(screen->world, entity);
    if (!wf_entity_exists(screen->world, entity))
        wf_text_add(text, "null");
    else if (name && wf_same(wf_world_find(screen->world, name), entity))
        wf_text_add(text, name);
    else
        wf_text_format(text, "%s (%" PRIu64 ")",
                       name       ? name
                       : template ? template
                                  : "entity",
                       wf_entity_serial(screen->world, entity));
}

static bool write_collection(lua_State *L, const wf_screen *screen, wf_text *text);

static bool write_item(lua_State *L, const wf_screen *screen, wf_type type, wf_text *text) {
    if (wf_collection_type(L, -1)) return write_collection(L, screen, text);
    wf_value value = {0};
    wf_to_value(L, -1, &value);
    if (type.kind == WF_ENTITY || value.kind == WF_ENTITY) {
        wf_write_entity(screen, value.kind == WF_ENTITY ? value.entity : (wf_entity){0}, text);
    } else if (value.kind == WF_STRING) {
        if (lua_rawlen(L, -1) > LONGEST_TEXT) return false;
        wf_json_write_string(value.string, text);
    } else if (value.kind == WF_FLOAT && isfinite(value.number)) {
        wf_json_write_number(value.number, text); // Editing another item must not round this one.
    } else {
        wf_value_write(value, text);
    }
    return true;
}

static bool write_collection(lua_State *L, const wf_screen *screen, wf_text *text) {
    wf_items items = wf_open_items(L, -1);
    bool whole = true;
    wf_text_add(text, items.keys ? "{" : "[");
    for (int i = 0; i < items.count && whole; i++, lua_pop(L, 1)) {
        const char *key = wf_push_item(L, &items, i);
        if (i) wf_text_add(text, ", ");
        if (key && wf_is_identifier(key))
            wf_text_add(text, key);
        else if (key)
            wf_json_write_string(key, text);
        if (key) wf_text_add(text, ": ");
        whole =
            text->length < LONGEST_TEXT && write_item(L, screen, wf_item_type(items.type, i), text);
    }
    if (whole) wf_text_add(text, items.keys ? "}" : "]");
    lua_pop(L, 2);
    return whole;
}

bool wf_write_lua_value(lua_State *L, const wf_screen *screen, wf_type type, wf_text *text) {
    if (type.kind == WF_ENTITY || wf_collection_type(L, -1))
        return write_item(L, screen, type, text);
    wf_value value = {0};
    wf_to_value(L, -1, &value);
    wf_value_write(value, text);
    return true;
}

// Numbers between commas, in brackets or not. Gives how many, or -1.
static int read_numbers(const char *text, double numbers[4]) {
    int count = 0;
    for (text += strspn(text, " (["); text[strspn(text, " )]")]; text += strspn(text, " ,")) {
        char *end = NULL;
        double number = strtod(text, &end);
        if (end == text || count == 4 || !isfinite(number)) return -1;
        numbers[count++] = number;
        text = end;
    }
    return count;
}

static bool read_entity(const wf_screen *screen, const char *text, wf_value *value) {
    wf_entities all = {0};
    wf_text name = {0};
    wf_world_tagged(screen->world, NULL, &all);
    WF_EACH (entity, &all) {
        wf_text_clear(&name);
        wf_write_entity(screen, *entity, &name);
        if (wf_equal(wf_text_string(&name), text)) value->entity = *entity;
    }
    wf_text_free(&name);
    WF_FREE(&all);
    return value->entity.generation || !*text || wf_equal(text, "null");
}

static bool read_basic(const wf_screen *screen, wf_type type, const char *text, wf_value *value) {
    double parts[4] = {0, 0, 0, type.kind == WF_COLOR};
    int count = read_numbers(text, parts);
    *value = (wf_value){.kind = type.kind};
    switch (type.kind) {
    case WF_STRING: value->string = text; return strlen(text) <= WF_MAX_STRING_BYTES;
    case WF_ENTITY: return read_entity(screen, text, value);
    case WF_BOOLEAN:
        value->boolean = wf_equal(text, "true");
        return value->boolean || wf_equal(text, "false");
    case WF_FLOAT: value->number = parts[0]; return count == 1;
    case WF_INTEGER:
        value->integer = wf_value_integer(WF_FLOAT_VALUE(parts[0]));
        return count == 1 && value->integer == parts[0];
    default:
        if (type.kind == WF_COLOR && *text == '#') return wf_color_parse(text, value);
        memcpy(value->parts, parts, sizeof parts);
        return count == wf_part_count(type.kind) || count == wf_part_count(type.kind) - 1;
    }
}

typedef struct reader {
    const wf_screen *screen;
    wf_arena *arena;
    const char *at;
} reader;

static bool accept(reader *r, char mark) {
    r->at += strspn(r->at, GAPS);
    if (*r->at != mark) return false;
    r->at++;
    return true;
}

// In quotes, or else up to one of `ends` that is in no parentheses. NULL if there is none.
static const char *read_word(reader *r, const char *ends) {
    const char *start = r->at += strspn(r->at, GAPS);
    if (*start == '"') {
        cJSON *json = cJSON_ParseWithOpts(start, &r->at, false);
        const char *word = wf_arena_copy_or_null(r->arena, cJSON_GetStringValue(json));
        cJSON_Delete(json);
        return word;
    }
    for (int depth = 0; *r->at && (depth > 0 || !strchr(ends, *r->at)); r->at++)
        depth += (*r->at == '(') - (*r->at == ')');
    size_t length = (size_t)(r->at - start);
    while (length && strchr(GAPS, start[length - 1])) length--;
    return length ? wf_arena_slice(r->arena, start, length) : NULL;
}

static bool read_item(reader *r, wf_type type, wf_value *value);

// The fields that are left out have their initial values.
static bool read_record(reader *r, wf_type type, wf_value *value) {
    wf_fields fields = type.record->fields;
    wf_collection *record = wf_collection_new(r->arena, WF_RECORD, fields.count);
    *value = (wf_value){WF_RECORD, .collection = record};
    for (int i = 0; i < fields.count; i++) {
        record->keys[i] = fields.items[i].name;
        record->items[i] = wf_field_initial(&fields.items[i]);
    }
    if (!accept(r, '{')) return false;
    for (bool first = true; !accept(r, '}'); first = false) {
        const char *key = first || accept(r, ',') ? read_word(r, ":,}") : NULL;
        const wf_field *field = key ? wf_fields_find(fields, key, NULL) : NULL;
        if (!field || !accept(r, ':') ||
            !read_item(r, field->type, &record->items[field - fields.items]))
            return false;
    }
    return true;
}

static bool read_list_or_map(reader *r, wf_type type, wf_value *value) {
    bool is_map = type.kind == WF_MAP;
    WF_ARRAY(wf_value) items = {0};
    wf_map keys = {.arena = r->arena};
    if (!accept(r, is_map ? '{' : '[')) return false;
    while (!accept(r, is_map ? '}' : ']')) {
        if (items.count == WF_MAX_ITEMS || (items.count && !accept(r, ','))) return false;
        const char *key = is_map ? read_word(r, ":,}") : NULL;
        if (is_map && (!key || wf_map_get(&keys, key) || !accept(r, ':'))) return false;
        if (key) wf_map_set(&keys, key, key);
        wf_value item;
        if (!read_item(r, *type.element, &item)) return false;
        WF_PUSH_IN(r->arena, &items, item);
    }
    wf_collection *contents = wf_collection_new(r->arena, type.kind, items.count);
    for (int i = 0; i < items.count; i++) {
        contents->items[i] = items.items[i];
        if (is_map) contents->keys[i] = keys.entries.items[i].key;
    }
    *value = (wf_value){type.kind, .collection = contents};
    return true;
}

static bool read_item(reader *r, wf_type type, wf_value *value) {
    if (type.record) return read_record(r, type, value);
    if (type.element) return read_list_or_map(r, type, value);
    const char *word = read_word(r, ",]}");
    return word && read_basic(r->screen, type, word, value);
}

bool wf_read_value(const wf_screen *screen, wf_type type, const char *text, wf_arena *arena,
                   wf_value *value) {
    if (!wf_is_collection(type.kind)) return read_basic(screen, type, text, value);
    reader r = {screen, arena, text};
    return read_item(&r, type, value) && accept(&r, '\0');
}

void wf_write_path_step(wf_type collection, wf_path_step step, wf_text *path) {
    if (collection.record) {
        wf_text_format(path, ".%s", step.key);
    } else if (step.key) {
        wf_text_add(path, "[");
        wf_json_write_string(step.key, path);
        wf_text_add(path, "]");
    } else {
        wf_text_format(path, "[%d]", step.index);
    }
}

bool wf_read_path_step(const char **path, wf_arena *arena, wf_path_step *step) {
    reader r = {.arena = arena, .at = *path};
    bool is_field = accept(&r, '.');
    if (!is_field && !accept(&r, '[')) return false;
    bool is_index = !is_field && *r.at != '"';
    const char *word = read_word(&r, ".[]");
    if (!word || (!is_field && !accept(&r, ']'))) return false;
    *path = r.at;
    *step = (wf_path_step){.key = is_index ? NULL : word};
    if (!is_index) return true;
    char *end = NULL;
    long index = strtol(word, &end, 10);
    step->index = index >= 0 && index < WF_MAX_ITEMS ? (int)index : -1;
    return !*end && step->index >= 0;
}
