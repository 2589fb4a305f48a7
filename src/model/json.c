#include "model/json.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/packages.h"
#include "base/platform.h"
#include "model/records.h"

static const char *describe(const cJSON *item) {
    if (cJSON_IsObject(item)) return "an object";
    if (cJSON_IsArray(item)) return "an array";
    if (cJSON_IsString(item)) return "a string";
    if (cJSON_IsNumber(item)) return "a number";
    return cJSON_IsNull(item) ? "null" : "a boolean";
}

static bool wrong_type(const wf_site *site, const cJSON *item, const char *wanted) {
    wf_error found;
    if (cJSON_IsString(item))
        wf_fail(&found, "the string \"%.60s\"", item->valuestring);
    else if (cJSON_IsNumber(item))
        wf_fail(&found, "the number %.14g", item->valuedouble);
    else
        wf_fail(&found, "%s", describe(item));
    if (item->string)
        wf_fault(site, item, "\"%s\" must be %s, not %s", item->string, wanted, found.text);
    else
        wf_fault(site, item, "expected %s, not %s", wanted, found.text);
    return false;
}

const cJSON *wf_json_member(const cJSON *object, const char *key) {
    const cJSON *member =
        cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
    return cJSON_IsNull(member) ? NULL : member;
}

const char *wf_json_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(wf_json_member(object, key));
}

static const cJSON *typed_member(const wf_site *site, const cJSON *object, const char *key,
                                 int type, const char *wanted) {
    const cJSON *member = wf_json_member(object, key);
    return member && (member->type & type || wrong_type(site, member, wanted)) ? member : NULL;
}

const cJSON *wf_json_array(const wf_site *site, const cJSON *object, const char *key) {
    return typed_member(site, object, key, cJSON_Array, "an array");
}

const cJSON *wf_json_object(const wf_site *site, const cJSON *object, const char *key) {
    return typed_member(site, object, key, cJSON_Object, "an object");
}

const char *wf_json_string(const wf_site *site, const cJSON *object, const char *key) {
    return cJSON_GetStringValue(typed_member(site, object, key, cJSON_String, "a string"));
}

const char *wf_json_required_string(const wf_site *site, const cJSON *object, const char *key) {
    if (!wf_json_member(object, key)) wf_fault(site, object, "\"%s\" is missing", key);
    return wf_json_string(site, object, key);
}

int wf_json_choice(const wf_site *site, const cJSON *object, const char *key,
                   const char *const *choices, int fallback) {
    const char *text = wf_json_string(site, object, key);
    if (!text) return fallback;
    wf_error error;
    if (wf_field_accepts(&(wf_field){.name = key, .choices = choices}, WF_STRING_VALUE(text),
                         &error))
        return wf_choice_index(choices, text);
    wf_fault(site, wf_json_member(object, key), "%s", error.text);
    return fallback;
}

wf_strings wf_json_strings(const wf_site *site, const cJSON *item, wf_arena *arena) {
    wf_strings strings = {0};
    bool many = cJSON_IsArray(item);
    for (const cJSON *one = many ? item->child : item; one; one = many ? one->next : NULL)
        if (cJSON_IsString(one) || wrong_type(site, one, many ? "a string" : "an array of strings"))
            WF_PUSH_IN(arena, &strings, wf_arena_copy(arena, one->valuestring));
    return strings;
}

bool wf_json_expect_object(const wf_site *site, const cJSON *item, const char *what) {
    if (cJSON_IsObject(item)) return true;
    wf_fault(site, item, "%s must be an object, not %s", what, describe(item));
    return false;
}

void wf_json_unknown_key(const wf_site *site, const cJSON *member, const char *what,
                         wf_spelling *spelling) {
    bool wrong_case = spelling->best && wf_compare_caseless(spelling->best, member->string) == 0;
    wf_report_add(site->report, wrong_case ? WF_ERROR : WF_WARNING,
                  wf_document_key_position(site->document, member), site->about,
                  "unknown %s \"%s\"%s%s", what, member->string,
                  wrong_case ? " (letter case matters)" : "", wf_spelling_hint(spelling));
}

void wf_json_check_keys(const wf_site *site, const cJSON *object, const char *const *known) {
    for (const cJSON *member = object ? object->child : NULL; member; member = member->next) {
        if (wf_choice_index(known, member->string) >= 0) continue;
        if (object == site->document->root && wf_equal(member->string, "$schema")) continue;
        wf_spelling spelling = {.wanted = member->string};
        for (const char *const *key = known; *key; key++) wf_spelling_offer(&spelling, *key);
        wf_json_unknown_key(site, member, "key", &spelling);
    }
}

static bool read_number(const cJSON *item, double *number) {
    *number = cJSON_IsBool(item) ? cJSON_IsTrue(item) : item->valuedouble;
    if (!cJSON_IsString(item)) return cJSON_IsNumber(item) || cJSON_IsBool(item);
    char *end = NULL;
    double whole = strtod(item->valuestring, &end);
    return wf_leading_number(item->valuestring, number) && whole == *number &&
           !end[strspn(end, " ")];
}

static bool read_parts(const cJSON *item, int fewest, int most, double *parts) {
    int count = 0;
    for (const cJSON *part = cJSON_IsArray(item) ? item->child : NULL; part; part = part->next)
        if (count == most || !read_number(part, &parts[count++])) return false;
    return count >= fewest;
}

static bool read_color(const cJSON *item, wf_value *color) {
    if (cJSON_IsString(item)) return wf_color_parse(item->valuestring, color);
    color->parts[3] = 1;
    bool valid = read_parts(item, 3, 4, color->parts);
    for (int i = 0; i < 4; i++) valid = valid && color->parts[i] >= 0 && color->parts[i] <= 1;
    return valid;
}

static bool read_points(const cJSON *item, wf_arena *arena, wf_points *points) {
    if (!cJSON_IsArray(item)) return false;
    wf_xy *items = WF_NEW(arena, wf_xy, cJSON_GetArraySize(item));
    points->items = items;
    for (const cJSON *point = item->child; point; point = point->next) {
        double parts[3] = {0};
        if (!read_parts(point, 2, 3, parts)) return false;
        items[points->count++] = (wf_xy){parts[0], parts[1]};
    }
    return true;
}

static bool fits_integer(double number) { return number >= INT32_MIN && number <= INT32_MAX; }

// The kind that a literal has when nothing asks for a type.
static wf_type_kind natural_kind(const cJSON *item) {
    if (cJSON_IsBool(item)) return WF_BOOLEAN;
    if (cJSON_IsArray(item)) return cJSON_GetArraySize(item) == 4 ? WF_COLOR : WF_VECTOR;
    if (!cJSON_IsNumber(item)) return cJSON_IsNull(item) ? WF_NONE : WF_STRING;
    double number = item->valuedouble;
    return fits_integer(number) && number == floor(number) ? WF_INTEGER : WF_FLOAT;
}

static bool read_string(const cJSON *item, wf_arena *arena, wf_value *value) {
    wf_text text = {0};
    if (cJSON_IsString(item)) wf_text_add(&text, item->valuestring);
    if (cJSON_IsNumber(item)) wf_value_write(WF_FLOAT_VALUE(item->valuedouble), &text);
    if (cJSON_IsBool(item)) wf_value_write(WF_BOOLEAN_VALUE(cJSON_IsTrue(item)), &text);
    *value = WF_STRING_VALUE(wf_text_finish(&text, arena));
    return cJSON_IsString(item) || cJSON_IsNumber(item) || cJSON_IsBool(item);
}

static bool read_item(const wf_site *site, const cJSON *item, wf_type type, wf_arena *arena,
                      wf_value *value) {
    if (site) return wf_json_value(site, item, type, arena, value);
    return !wf_json_try_value(item, type, arena, value) && wf_value_finite(*value);
}

int wf_json_field_index(const wf_site *site, const cJSON *member, wf_type record) {
    wf_fields fields = record.record->fields;
    wf_spelling spelling = {.wanted = member->string};
    const wf_field *field = wf_fields_find(fields, member->string, &spelling);
    if (!field && site)
        wf_report_add(site->report, WF_ERROR, wf_document_key_position(site->document, member),
                      site->about, "record \"%s\" has no field \"%s\"%s", record.record->name,
                      member->string, wf_spelling_hint(&spelling));
    return field ? (int)(field - fields.items) : -1;
}

// With a `site`, it reports a faulty item where that stands, and gives "" for what was wanted.
static const char *read_collection(const wf_site *site, const cJSON *json, wf_type type,
                                   wf_arena *arena, wf_value *value) {
    const char *phrase = wf_arena_copy(arena, wf_type_phrase(type).text);
    *value = wf_value_zero(type);
    if (type.kind == WF_LIST ? !cJSON_IsArray(json) : !cJSON_IsObject(json))
        return wf_arena_format(arena, type.kind == WF_LIST ? "%s: [...]" : "%s: {...}", phrase);
    int count = type.record ? type.record->fields.count : cJSON_GetArraySize(json), index = 0;
    if (count > WF_MAX_ITEMS)
        return wf_arena_format(arena, "%s within the limit of %d items", phrase, WF_MAX_ITEMS);
    wf_collection *contents = type.record ? wf_record_new(arena, type.record)
                                          : wf_collection_new(arena, type.kind, count);
    bool sound = true;
    for (const cJSON *item = json->child; item; item = item->next, index++) {
        if (type.record) index = wf_json_field_index(site, item, type);
        if (type.kind == WF_MAP) contents->keys[index] = wf_arena_copy(arena, item->string);
        if (index >= 0 && type.record && cJSON_IsNull(item) &&
            wf_item_type(type, index).kind != WF_ENTITY)
            continue;
        sound &= index >= 0 &&
                 read_item(site, item, wf_item_type(type, index), arena, &contents->items[index]);
    }
    if (sound) value->collection = contents;
    return sound ? NULL : site ? "" : phrase;
}

const char *wf_json_try_value(const cJSON *item, wf_type type, wf_arena *arena, wf_value *value) {
    double number = 0;
    const char *text = cJSON_GetStringValue(item);
    *value = wf_value_zero(type);
    switch (type.kind) {
    case WF_NONE: return NULL;
    case WF_BOOLEAN:
        if (!wf_equal(text, "true") && !wf_equal(text, "false") && !read_number(item, &number))
            return "true or false";
        value->boolean = number != 0 || wf_equal(text, "true");
        return NULL;
    case WF_INTEGER:
        if (!read_number(item, &number)) return "an integer";
        if (!fits_integer(number)) return "an integer from -2147483648 to 2147483647";
        value->integer = (int32_t)number;
        return NULL;
    case WF_FLOAT: return read_number(item, &value->number) ? NULL : "a number (float)";
    case WF_STRING: return read_string(item, arena, value) ? NULL : "a string";
    case WF_COLOR:
        return read_color(item, value)
                   ? NULL
                   : "a color: \"#rrggbb\", \"#rrggbbaa\" or four numbers from 0 to 1";
    case WF_VECTOR:
        return read_parts(item, 2, 3, value->parts) ? NULL : "a vector: [x, y] or [x, y, z]";
    case WF_POINT:
        return read_parts(item, 2, 3, value->parts) ? NULL : "a point: [x, y] or [x, y, z]";
    case WF_POINTS:
        return read_points(item, arena, &value->points) ? NULL : "a list of points: [[x, y], ...]";
    case WF_ENTITY:
        if (text) *value = WF_STRING_VALUE(wf_arena_copy(arena, text));
        return text || cJSON_IsNull(item) ? NULL : "an entity's name or null";
    case WF_PLACE:
        return wf_json_try_value(item, wf_type_of(cJSON_IsArray(item) ? WF_POINT : WF_ENTITY),
                                 arena, value)
                   ? "a point [x, y] or an entity's name"
                   : NULL;
    case WF_ANY: {
        const char *wanted = wf_json_try_value(item, wf_type_of(natural_kind(item)), arena, value);
        if (cJSON_IsArray(item)) value->written = cJSON_GetArraySize(item);
        return wanted;
    }
    case WF_LIST:
    case WF_MAP:
    case WF_RECORD: return read_collection(NULL, item, type, arena, value);
    default: return wf_arena_copy(arena, wf_type_phrase(type).text);
    }
}

bool wf_json_value(const wf_site *site, const cJSON *item, wf_type type, wf_arena *arena,
                   wf_value *value) {
    const char *wanted = wf_is_collection(type.kind)
                             ? read_collection(site, item, type, arena, value)
                             : wf_json_try_value(item, type, arena, value);
    if (wanted && !*wanted) return false;
    if (!wanted && wf_names_path(type.names))
        value->string = wf_written_path(arena, site->document->path, value->string);
    if (wanted)
        wrong_type(site, item, wanted);
    else if (!wf_value_finite(*value))
        wf_fault(site, item, "\"%s\" must be finite; this number is too large",
                 item->string ? item->string : "value");
    else if (value->kind == WF_STRING && strlen(value->string) > WF_MAX_STRING_BYTES)
        wf_fault(site, item, "this string is longer than the limit of 1 MB");
    else
        return true;
    *value = wf_value_zero(type);
    return false;
}
