#include "model/value.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"

static const struct {
    const char *name, *phrase;
} types[WF_TYPE_COUNT] = {
    [WF_NONE] = {"none", "nothing"},
    [WF_BOOLEAN] = {"boolean", "a boolean"},
    [WF_INTEGER] = {"integer", "an integer"},
    [WF_FLOAT] = {"float", "a float"},
    [WF_STRING] = {"string", "a string"},
    [WF_COLOR] = {"color", "a color"},
    [WF_VECTOR] = {"vector", "a vector"},
    [WF_POINT] = {"point", "a point"},
    [WF_ENTITY] = {"entity", "an entity"},
    [WF_POINTS] = {"points", "a list of points"},
    [WF_ANY] = {"any", "any value"},
    [WF_PLACE] = {"place", "a point or an entity"},
    [WF_MOTION] = {"motion", "a motion"},
    [WF_EXPRESSION] = {"expression", "an expression"},
    [WF_CONDITION] = {"condition", "a condition"},
    [WF_FIELDS] = {"fields", "an object of components and their fields"},
    [WF_VALUES] = {"values", "an object of names and their values"},
};

const char *wf_type_name(wf_type type) { return types[type].name; }

const char *wf_type_phrase(wf_type type) { return types[type].phrase; }

wf_type wf_type_named(const char *name) {
    for (wf_type type = WF_BOOLEAN; type < WF_TYPE_COUNT; type++)
        if (wf_equal(types[type].name, name)) return type;
    return WF_NONE;
}

bool wf_type_is_variable(wf_type type) { return type >= WF_BOOLEAN && type <= WF_ENTITY; }

int wf_type_part_named(wf_type type, const char *name) {
    const char *letters = type == WF_COLOR ? "rgba" : "xyz";
    const char *found = wf_type_parts(type) && name[0] && !name[1] ? strchr(letters, *name) : NULL;
    return found ? (int)(found - letters) : -1;
}

bool wf_type_converts(wf_type from, wf_type to) {
    if (from == to || from == WF_NONE || from == WF_ANY || to == WF_ANY) return true;
    switch (to) {
    case WF_BOOLEAN:
    case WF_STRING: return wf_type_is_variable(from);
    case WF_INTEGER:
    case WF_FLOAT: return from <= WF_STRING;
    case WF_VECTOR:
    case WF_POINT: return wf_type_parts(from) == 3;
    case WF_PLACE: return wf_type_parts(from) == 3 || from == WF_ENTITY;
    default: return false;
    }
}

wf_value wf_value_zero(wf_type type) {
    if (type == WF_STRING) return WF_STRING_VALUE("");
    return (wf_value){.type = type <= WF_POINTS ? type : WF_NONE};
}

bool wf_value_truth(wf_value value) {
    if (value.type == WF_STRING)
        return *value.string && !wf_equal(value.string, "0") && !wf_equal(value.string, "false");
    if (value.type == WF_ENTITY) return value.entity.generation != 0;
    for (int i = 0; i < wf_type_parts(value.type); i++)
        if (value.parts[i] != 0) return true;
    return wf_value_number(value) != 0;
}

bool wf_leading_number(const char *text, double *number) {
    // strtod alone would also read "inf", "nan" and hexadecimal.
    while (isspace((unsigned char)*text)) text++;
    const char *digits = text + (*text == '-' || *text == '+');
    bool found = isdigit((unsigned char)digits[*digits == '.']);
    bool hexadecimal = found && digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x';
    *number = found && !hexadecimal ? strtod(text, NULL) : 0;
    return found;
}

double wf_value_number(wf_value value) {
    double number = 0;
    switch (value.type) {
    case WF_BOOLEAN: return value.boolean;
    case WF_INTEGER: return value.integer;
    case WF_FLOAT: return value.number;
    case WF_STRING: wf_leading_number(value.string, &number); return number;
    default: return 0;
    }
}

int32_t wf_wrap(int64_t integer) { return (int32_t)(uint32_t)integer; }

int32_t wf_value_integer(wf_value value) {
    if (value.type == WF_INTEGER) return value.integer;
    double number = wf_value_number(value);
    if (fabs(number) < 0x1p62) return wf_wrap((int64_t)number);
    return isfinite(number) ? wf_wrap((int64_t)fmod(number, 0x1p32)) : 0;
}

static void write_number(double number, wf_text *text) {
    // Neither zero nor NaN shows a sign.
    wf_text_format(text, "%.14g", number == 0 || isnan(number) ? fabs(number) : number);
}

void wf_value_write(wf_value value, wf_text *text) {
    int parts = wf_type_parts(value.type);
    if (value.type == WF_BOOLEAN) wf_text_add(text, value.boolean ? "true" : "false");
    if (value.type == WF_INTEGER) wf_text_format(text, "%d", value.integer);
    if (value.type == WF_FLOAT) write_number(value.number, text);
    if (value.type == WF_STRING) wf_text_add(text, value.string);
    for (int i = 0; i < parts; i++) {
        wf_text_add(text, i ? ", " : "(");
        write_number(value.parts[i], text);
    }
    if (parts) wf_text_add(text, ")");
}

wf_value wf_value_convert(wf_value value, wf_type to, wf_text *scratch) {
    if (value.type == to || to == WF_ANY) return value;
    if (value.type == WF_NONE) return wf_value_zero(to);
    switch (to) {
    case WF_BOOLEAN: return WF_BOOLEAN_VALUE(wf_value_truth(value));
    case WF_INTEGER: return WF_INTEGER_VALUE(wf_value_integer(value));
    case WF_FLOAT: return WF_FLOAT_VALUE(wf_value_number(value));
    case WF_STRING:
        wf_text_clear(scratch);
        wf_value_write(value, scratch);
        return WF_STRING_VALUE(wf_text_string(scratch));
    case WF_PLACE: value.type = value.type == WF_ENTITY ? WF_ENTITY : WF_POINT; return value;
    default: value.type = to; return value;
    }
}

bool wf_value_identical(wf_value a, wf_value b) {
    if (a.type != b.type) return false;
    if (a.type == WF_STRING) return wf_equal(a.string, b.string);
    if (a.type == WF_ENTITY) return wf_same(a.entity, b.entity);
    if (a.type == WF_POINTS && a.points.count != b.points.count) return false;
    for (int i = 0; a.type == WF_POINTS && i < a.points.count; i++) {
        wf_xy p = a.points.items[i], q = b.points.items[i];
        if (p.x != q.x || p.y != q.y) return false;
    }
    for (int i = 0; i < wf_type_parts(a.type); i++)
        if (a.parts[i] != b.parts[i]) return false;
    return wf_value_number(a) == wf_value_number(b);
}

bool wf_value_finite(wf_value value) {
    for (int i = 0; i < wf_type_parts(value.type); i++)
        if (!isfinite(value.parts[i])) return false;
    for (int i = 0; value.type == WF_POINTS && i < value.points.count; i++)
        if (!isfinite(value.points.items[i].x) || !isfinite(value.points.items[i].y)) return false;
    return value.type != WF_FLOAT || isfinite(value.number);
}

bool wf_color_parse(const char *text, wf_value *color) {
    if (*text++ != '#') return false;
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8)) return false;
    unsigned long bits = strtoul(text, NULL, 16);
    if (digits == 6) bits = bits << 8 | 0xFF;
    *color = (wf_value){.type = WF_COLOR};
    for (int i = 0; i < 4; i++) color->parts[i] = (double)(bits >> (24 - 8 * i) & 0xFF) / 255;
    return true;
}

wf_value wf_value_retain(wf_value value) {
    if (value.type == WF_STRING) value.string = wf_duplicate(value.string);
    if (value.type == WF_POINTS) {
        size_t size = (size_t)value.points.count * sizeof(wf_xy);
        value.points.items = size ? memcpy(wf_allocate(size), value.points.items, size) : NULL;
    }
    return value;
}

void wf_value_release(wf_value *value) {
    if (value->type == WF_STRING) wf_free((void *)value->string);
    if (value->type == WF_POINTS) wf_free((void *)value->points.items);
    value->type = WF_NONE;
}

int64_t wf_seconds_to_ticks(double seconds) {
    double ticks = floor(seconds * WF_TICKS_PER_SECOND + 0.5);
    return ticks < 1 ? 1 : ticks > 0x1p60 ? INT64_C(1) << 60 : (int64_t)ticks;
}
