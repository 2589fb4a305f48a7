#include "api/save_values.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "model/json.h"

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

cJSON *wf_saved_value_write(wf_value value) {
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

static bool read_number(const cJSON *item, double *number) {
    const char *text = cJSON_GetStringValue(item);
    bool is_special = wf_equal(text, "nan") || wf_equal(text, "inf") || wf_equal(text, "-inf");
    *number = is_special ? strtod(text, NULL) : item->valuedouble;
    return is_special || cJSON_IsNumber(item);
}

static bool read_parts(const cJSON *item, wf_value *value) {
    int count = cJSON_IsArray(item) ? cJSON_GetArraySize(item) : 0;
    if (count != 3 && count != 4) return false;
    *value = wf_value_zero(wf_type_of(count == 4 ? WF_COLOR : WF_VECTOR));
    for (int i = 0; i < count; i++)
        if (!read_number(cJSON_GetArrayItem(item, i), &value->parts[i])) return false;
    return true;
}

static bool read_bytes(const cJSON *item, wf_arena *arena, wf_value *value) {
    const char *digits = wf_json_text(item, "bytes");
    size_t length = digits ? strlen(digits) : 0;
    if (!digits || length % 2 || strspn(digits, "0123456789abcdef") != length) return false;
    char *bytes = wf_arena_allocate(arena, length / 2 + 1);
    for (size_t i = 0; i < length; i += 2)
        bytes[i / 2] = (char)strtol((char[]){digits[i], digits[i + 1], '\0'}, NULL, 16);
    *value = WF_STRING_VALUE(bytes);
    return true;
}

bool wf_saved_value_read(const cJSON *item, wf_type type, wf_arena *arena, wf_value *value) {
    if (type.kind == WF_FLOAT && read_number(item, &value->number)) {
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
