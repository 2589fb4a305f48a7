#include "model/value.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "model/records.h"

static bool is_tree(wf_value value) {
    return wf_is_collection(value.kind) && value.kind != WF_HELD;
}

wf_collection *wf_collection_new(wf_arena *arena, wf_type_kind kind, int count) {
    wf_collection *collection = WF_NEW(arena, wf_collection, 1);
    *collection = (wf_collection){WF_NEW(arena, wf_value, count), count,
                                  kind == WF_LIST ? NULL : WF_NEW(arena, const char *, count)};
    return collection;
}

wf_value wf_value_zero(wf_type type) {
    if (type.record) return type.record->zero;
    if (wf_is_collection(type.kind)) return (wf_value){.kind = type.kind};
    if (type.kind == WF_STRING) return WF_STRING_VALUE("");
    return (wf_value){.kind = type.kind <= WF_POINTS ? type.kind : WF_NONE};
}

bool wf_value_truth(wf_value value) {
    if (value.kind == WF_STRING)
        return *value.string && !wf_equal(value.string, "0") && !wf_equal(value.string, "false");
    if (value.kind == WF_ENTITY) return value.entity.generation != 0;
    if (is_tree(value)) return value.kind == WF_RECORD || wf_contents(value).count;
    for (int i = 0; i < wf_part_count(value.kind); i++)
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
    switch (value.kind) {
    case WF_BOOLEAN: return value.boolean;
    case WF_INTEGER: return value.integer;
    case WF_FLOAT: return value.number;
    case WF_STRING: wf_leading_number(value.string, &number); return number;
    default: return 0;
    }
}

int32_t wf_wrap(int64_t integer) { return (int32_t)(uint32_t)integer; }

int32_t wf_value_integer(wf_value value) {
    if (value.kind == WF_INTEGER) return value.integer;
    double number = wf_value_number(value);
    if (fabs(number) < 0x1p62) return wf_wrap((int64_t)number);
    return isfinite(number) ? wf_wrap((int64_t)fmod(number, 0x1p32)) : 0;
}

static void write_number(double number, wf_text *text) {
    // Neither zero nor NaN shows a sign.
    wf_text_format(text, "%.14g", number == 0 || isnan(number) ? fabs(number) : number);
}

static void write_collection(wf_value value, wf_text *text) {
    wf_collection contents = wf_contents(value);
    wf_text_add(text, value.kind == WF_LIST ? "[" : "{");
    for (int i = 0; i < contents.count; i++) {
        if (i) wf_text_add(text, ", ");
        if (contents.keys) wf_text_format(text, "%s: ", contents.keys[i]);
        wf_value_write(contents.items[i], text);
    }
    wf_text_add(text, value.kind == WF_LIST ? "]" : "}");
}

void wf_value_write(wf_value value, wf_text *text) {
    if (is_tree(value)) write_collection(value, text);
    int parts = wf_part_count(value.kind);
    if (value.kind == WF_BOOLEAN) wf_text_add(text, value.boolean ? "true" : "false");
    if (value.kind == WF_INTEGER) wf_text_format(text, "%d", value.integer);
    if (value.kind == WF_FLOAT) write_number(value.number, text);
    if (value.kind == WF_STRING) wf_text_add(text, value.string);
    for (int i = 0; i < parts; i++) {
        wf_text_add(text, i ? ", " : "(");
        write_number(value.parts[i], text);
    }
    if (parts) wf_text_add(text, ")");
}

wf_value wf_value_convert(wf_value value, wf_type to, wf_text *scratch) {
    if (value.kind == to.kind || to.kind == WF_ANY) return value;
    if (value.kind == WF_NONE) return wf_value_zero(to);
    switch (to.kind) {
    case WF_BOOLEAN: return WF_BOOLEAN_VALUE(wf_value_truth(value));
    case WF_INTEGER: return WF_INTEGER_VALUE(wf_value_integer(value));
    case WF_FLOAT: return WF_FLOAT_VALUE(wf_value_number(value));
    case WF_STRING:
        wf_text_clear(scratch);
        wf_value_write(value, scratch);
        return WF_STRING_VALUE(wf_text_string(scratch));
    case WF_PLACE: value.kind = value.kind == WF_ENTITY ? WF_ENTITY : WF_POINT; return value;
    default: value.kind = to.kind; return value;
    }
}

static bool contents_identical(wf_collection a, wf_collection b) {
    if (a.count != b.count) return false;
    for (int i = 0; a.items != b.items && i < a.count; i++)
        if (!wf_value_identical(a.items[i], b.items[i]) ||
            (a.keys && !wf_equal(a.keys[i], b.keys[i])))
            return false;
    return true;
}

bool wf_value_identical(wf_value a, wf_value b) {
    if (a.kind != b.kind) return false;
    if (a.kind == WF_HELD) return a.held == b.held;
    if (is_tree(a)) return contents_identical(wf_contents(a), wf_contents(b));
    if (a.kind == WF_STRING) return wf_equal(a.string, b.string);
    if (a.kind == WF_ENTITY) return wf_same(a.entity, b.entity);
    if (a.kind == WF_POINTS && a.points.count != b.points.count) return false;
    for (int i = 0; a.kind == WF_POINTS && i < a.points.count; i++) {
        wf_xy p = a.points.items[i], q = b.points.items[i];
        if (p.x != q.x || p.y != q.y) return false;
    }
    for (int i = 0; i < wf_part_count(a.kind); i++)
        if (a.parts[i] != b.parts[i]) return false;
    return wf_value_number(a) == wf_value_number(b);
}

bool wf_value_finite(wf_value value) {
    for (int i = 0; i < wf_part_count(value.kind); i++)
        if (!isfinite(value.parts[i])) return false;
    for (int i = 0; value.kind == WF_POINTS && i < value.points.count; i++)
        if (!isfinite(value.points.items[i].x) || !isfinite(value.points.items[i].y)) return false;
    return value.kind != WF_FLOAT || isfinite(value.number);
}

bool wf_color_parse(const char *text, wf_value *color) {
    if (*text++ != '#') return false;
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8)) return false;
    unsigned long bits = strtoul(text, NULL, 16);
    if (digits == 6) bits = bits << 8 | 0xFF;
    *color = (wf_value){.kind = WF_COLOR};
    for (int i = 0; i < 4; i++) color->parts[i] = (double)(bits >> (24 - 8 * i) & 0xFF) / 255;
    return true;
}

wf_value wf_value_copy(wf_arena *arena, wf_value value) {
    if (value.kind == WF_STRING) value.string = wf_arena_copy(arena, value.string);
    if (value.kind == WF_POINTS && value.points.count)
        value.points.items = memcpy(WF_NEW(arena, wf_xy, value.points.count), value.points.items,
                                    (size_t)value.points.count * sizeof(wf_xy));
    if (!is_tree(value) || !value.collection) return value;
    wf_collection *copy = wf_collection_new(arena, value.kind, value.collection->count);
    for (int i = 0; i < copy->count; i++) {
        copy->items[i] = wf_value_copy(arena, value.collection->items[i]);
        if (copy->keys) copy->keys[i] = wf_arena_copy(arena, value.collection->keys[i]);
    }
    value.collection = copy;
    return value;
}

static size_t aligned(size_t size) { return (size + sizeof(double) - 1) & ~(sizeof(double) - 1); }

// With no block, it only counts.
typedef struct packer {
    char *block;
    size_t used;
} packer;

static void *pack_bytes(packer *p, const void *bytes, size_t size) {
    void *copy = p->block && size ? memcpy(p->block + p->used, bytes, size) : NULL;
    p->used += aligned(size);
    return copy;
}

static wf_value pack(packer *p, wf_value value) {
    if (value.kind == WF_STRING)
        value.string = pack_bytes(p, value.string, strlen(value.string) + 1);
    if (!is_tree(value) || !value.collection) return value;
    wf_collection from = *value.collection, *copy = pack_bytes(p, &from, sizeof from);
    wf_value *items = pack_bytes(p, from.items, sizeof *items * (size_t)from.count);
    const char **keys = (const char **)pack_bytes(
        p, (const void *)from.keys, from.keys ? sizeof *keys * (size_t)from.count : 0);
    for (int i = 0; i < from.count; i++) {
        wf_value item = pack(p, from.items[i]);
        const char *key = from.keys ? pack_bytes(p, from.keys[i], strlen(from.keys[i]) + 1) : NULL;
        if (items) items[i] = item;
        if (keys) keys[i] = key;
    }
    if (copy) *copy = (wf_collection){items, from.count, keys};
    value.collection = copy;
    return value;
}

size_t wf_packed_size(wf_value collection) {
    packer counter = {0};
    pack(&counter, collection);
    return counter.used;
}

wf_value wf_value_pack(wf_value collection, void *block) {
    return pack(&(packer){block, 0}, collection);
}

wf_value wf_maps_merge(wf_arena *arena, wf_value under, wf_value over) {
    wf_collection both[] = {wf_contents(under), wf_contents(over)};
    if (!both[0].count) return over;
    wf_map entries = {0};
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < both[side].count; i++)
            wf_map_set(&entries, both[side].keys[i], &both[side].items[i]);
    wf_collection *merged = wf_collection_new(arena, WF_MAP, entries.entries.count);
    for (int i = 0; i < merged->count; i++) {
        merged->keys[i] = entries.entries.items[i].key;
        merged->items[i] = *(const wf_value *)entries.entries.items[i].value;
    }
    wf_map_free(&entries);
    return (wf_value){WF_MAP, .collection = merged};
}

wf_value wf_value_retain(wf_value value) {
    if (is_tree(value) && value.collection)
        return wf_value_pack(value, wf_allocate(wf_packed_size(value)));
    if (value.kind == WF_HELD) value.held->users++;
    if (value.kind == WF_STRING) value.string = wf_duplicate(value.string);
    if (value.kind == WF_POINTS) {
        size_t size = (size_t)value.points.count * sizeof(wf_xy);
        value.points.items = size ? memcpy(wf_allocate(size), value.points.items, size) : NULL;
    }
    return value;
}

void wf_value_release(wf_value *value) {
    if (value->kind == WF_HELD && !--value->held->users) value->held->drop(value->held);
    if (value->kind == WF_STRING) wf_free((void *)value->string);
    if (value->kind == WF_POINTS) wf_free((void *)value->points.items);
    if (is_tree(*value)) wf_free((void *)value->collection);
    value->kind = WF_NONE;
}

int64_t wf_seconds_to_ticks(double seconds) {
    double ticks = seconds * WF_TICKS_PER_SECOND + 0.5; // The cast rounds it down.
    return ticks < 1 ? 1 : ticks > 0x1p60 ? INT64_C(1) << 60 : (int64_t)ticks;
}
