#include "world/core/transfer.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "model/json.h"
#include "world/core/field.h"

enum { STALE_NUMBER = -1 };

static void refuse(const wf_transfer *t, const cJSON *item) {
    if (!t->context->damage) t->context->damage = item;
}

void wf_transfer_damaged(const wf_transfer *t) { refuse(t, t->json); }

void wf_transfer_note(const wf_transfer *t, const char *format, ...) {
    wf_transfer_context *context = t->context;
    va_list arguments;
    va_start(arguments, format);
    const char *text = wf_arena_vformat(&context->scratch, format, arguments);
    va_end(arguments);
    if (context->damage) return;
    if (context->entity.generation)
        wf_warn(context->site, NULL, "%s: %s",
                wf_entity_mention(context->world, context->entity).text, text);
    else
        wf_warn(context->site, NULL, "%s", text);
}

// Where to write the value, or NULL if it is left out.
static wf_json_writer *put(wf_transfer *t, const char *key, bool is_zero) {
    bool is_left_out = is_zero && !t->is_array && !t->keeps_next;
    t->keeps_next = false;
    if (is_left_out) return NULL;
    return t->is_array ? t->context->writer : wf_write_key(t->context->writer, key);
}

static const cJSON *take(wf_transfer *t, const char *key) {
    if (!t->is_array) return cJSON_GetObjectItemCaseSensitive(t->json, key);
    const cJSON *item = t->next;
    if (item) t->next = item->next;
    return item;
}

static wf_transfer read_inner(const wf_transfer *t, const cJSON *json, bool is_array) {
    if (json && !(is_array ? cJSON_IsArray(json) : cJSON_IsObject(json))) {
        refuse(t, json);
        json = NULL;
    }
    return (wf_transfer){t->context, is_array, json, .next = json ? json->child : NULL};
}

static wf_transfer inner(wf_transfer *t, const char *key, bool is_array) {
    if (wf_transfer_reads(t)) return read_inner(t, take(t, key), is_array);
    wf_json_writer *writer = t->context->writer;
    wf_transfer made = {t->context, is_array, .start = writer->text->length,
                        .had_comma = writer->needs_comma, .is_kept = t->is_array || t->keeps_next};
    (is_array ? wf_write_begin_array : wf_write_begin_object)(put(t, key, false));
    made.inside = writer->text->length;
    return made;
}

wf_transfer wf_transfer_begin(wf_transfer_context *context, const cJSON *json) {
    return inner(&(wf_transfer){context, true, .next = json}, NULL, false);
}

wf_transfer wf_transfer_object(wf_transfer *t, const char *key) { return inner(t, key, false); }

wf_transfer wf_transfer_array(wf_transfer *t, const char *key) { return inner(t, key, true); }

void wf_transfer_end(wf_transfer *t) {
    wf_json_writer *writer = t->context->writer;
    if (!writer) return;
    if (t->is_kept || writer->text->length > t->inside) {
        (t->is_array ? wf_write_end_array : wf_write_end_object)(writer);
        return;
    }
    writer->text->length = t->start;
    writer->needs_comma = t->had_comma;
}

bool wf_transfer_more(const wf_transfer *array, int index, int count) {
    return wf_transfer_reads(array) ? array->next != NULL : index < count;
}

bool wf_transfer_has(wf_transfer *t, const char *key, bool is_present) {
    if (wf_transfer_reads(t)) return take(t, key) != NULL;
    return t->keeps_next = is_present;
}

void wf_put_flag(wf_transfer *t, const char *key, bool flag) {
    wf_json_writer *writer = put(t, key, !flag);
    if (writer) wf_write_boolean(writer, flag);
}

bool wf_take_flag(wf_transfer *t, const char *key) {
    const cJSON *item = take(t, key);
    if (item && !cJSON_IsBool(item)) refuse(t, item);
    return cJSON_IsTrue(item);
}

void wf_transfer_boolean(wf_transfer *t, const char *key, bool *boolean) {
    if (wf_transfer_reads(t))
        *boolean = wf_take_flag(t, key);
    else
        wf_put_flag(t, key, *boolean);
}

// Gives what was read, or else `integer` again.
static int64_t transfer_integer(wf_transfer *t, const char *key, int64_t integer, int64_t least,
                                int64_t most) {
    if (!wf_transfer_reads(t)) {
        wf_json_writer *writer = put(t, key, !integer);
        if (writer) wf_write_integer(writer, integer);
        return integer;
    }
    const cJSON *item = take(t, key);
    if (!wf_read_integer(item, &integer)) {
        refuse(t, item);
        integer = 0;
    }
    return integer < least ? least : integer > most ? most : integer;
}

void wf_transfer_int(wf_transfer *t, const char *key, int *integer, int least, int most) {
    *integer = (int)transfer_integer(t, key, *integer, least, most);
}

void wf_put_index(wf_transfer *t, const char *key, int index) {
    transfer_integer(t, key, index, 0, INT_MAX);
}

int wf_take_index(wf_transfer *t, const char *key) {
    return (int)transfer_integer(t, key, 0, 0, INT_MAX);
}

void wf_transfer_ticks(wf_transfer *t, const char *key, int64_t *ticks) {
    *ticks = transfer_integer(t, key, *ticks, 0, WF_MAX_TICK);
}

void wf_transfer_count(wf_transfer *t, const char *key, uint64_t *count) {
    *count = (uint64_t)transfer_integer(t, key, (int64_t)*count, 0, WF_MAX_TICK);
}

void wf_transfer_bits(wf_transfer *t, const char *key, uint64_t *bits) {
    *bits = (uint64_t)transfer_integer(t, key, (int64_t)*bits, INT64_MIN, INT64_MAX);
}

static bool is_zero(double number) { return number == 0 && !signbit(number); }

static double number_in(const wf_transfer *t, const cJSON *item) {
    double number = 0;
    if (!wf_read_number(item, &number)) refuse(t, item);
    return number;
}

void wf_transfer_number(wf_transfer *t, const char *key, double *number, double least,
                        double most) {
    if (wf_transfer_reads(t)) {
        double read = number_in(t, take(t, key));
        if (isnan(read)) read = 0;
        *number = read < least ? least : read > most ? most : read;
        return;
    }
    wf_json_writer *writer = put(t, key, is_zero(*number));
    if (writer) wf_write_number(writer, *number);
}

void wf_transfer_numbers(wf_transfer *t, const char *key, void *doubles, size_t size,
                         double limit) {
    double *numbers = doubles;
    size_t count = size / sizeof(double);
    if (!wf_transfer_reads(t))
        while (count && is_zero(numbers[count - 1])) count--;
    if (!count && !t->is_array && !t->keeps_next) return;
    wf_transfer array = wf_transfer_array(t, key);
    for (size_t i = 0; i < count; i++) wf_transfer_number(&array, NULL, &numbers[i], -limit, limit);
    wf_transfer_end(&array);
}

void wf_put_string(wf_transfer *t, const char *key, const char *string) {
    wf_json_writer *writer = put(t, key, !string);
    if (writer) wf_write_string(writer, string);
}

const char *wf_take_string(wf_transfer *t, const char *key) {
    const cJSON *item = take(t, key);
    const char *string = wf_read_string(item, &t->context->scratch, NULL);
    if (!string && !cJSON_IsNull(item)) refuse(t, item);
    return string;
}

void wf_transfer_string(wf_transfer *t, const char *key, const char **string) {
    if (wf_transfer_reads(t))
        *string = wf_take_string(t, key);
    else
        wf_put_string(t, key, *string);
}

void wf_put_entity(wf_transfer *t, const char *key, wf_entity entity) {
    int number = entity.generation ? t->context->number_of(t->context->numbers, entity) : 0;
    transfer_integer(t, key, entity.generation && !number ? STALE_NUMBER : number, 0, 0);
}

wf_entity wf_take_entity(wf_transfer *t, const char *key) {
    int64_t number = transfer_integer(t, key, 0, STALE_NUMBER, INT_MAX);
    wf_entity entity = t->context->entity_of(t->context->numbers, number);
    return number && !entity.generation ? WF_STALE_ENTITY : entity;
}

void wf_transfer_entity(wf_transfer *t, const char *key, wf_entity *entity) {
    if (wf_transfer_reads(t))
        *entity = wf_take_entity(t, key);
    else
        wf_put_entity(t, key, *entity);
}

void wf_transfer_entities(wf_transfer *t, const char *key, wf_entities *entities) {
    wf_transfer array = wf_transfer_array(t, key);
    for (int i = 0; wf_transfer_more(&array, i, entities->count); i++) {
        if (i == entities->count) WF_PUSH(entities, (wf_entity){0});
        wf_transfer_entity(&array, NULL, &entities->items[i]);
    }
    wf_transfer_end(&array);
}

void wf_transfer_period(wf_transfer *t, const char *key, wf_period *period) {
    wf_transfer object = wf_transfer_object(t, key);
    wf_transfer_number(&object, "waited", &period->waited, -1, (double)WF_MAX_TICK);
    wf_transfer_boolean(&object, "advanced", &period->advanced);
    wf_transfer_boolean(&object, "fired", &period->fired);
    wf_transfer_end(&object);
}

static void put_wrapped(wf_transfer *t, const char *key, wf_value value) {
    wf_transfer object = wf_transfer_object(t, key);
    object.keeps_next = true;
    if (value.kind == WF_ENTITY) {
        wf_put_entity(&object, "entity", value.entity);
    } else {
        wf_transfer points = wf_transfer_array(&object, "points");
        WF_EACH (point, &value.points)
            WF_TRANSFER_NUMBERS(&points, NULL, (&(wf_xy){point->x, point->y}), INFINITY);
        wf_transfer_end(&points);
    }
    wf_transfer_end(&object);
}

static void put_value(wf_transfer *t, const char *key, wf_value value);

// As a level writes it.
static void put_collection(wf_transfer *t, const char *key, wf_value value) {
    wf_collection contents = wf_contents(value);
    t->keeps_next = true;
    wf_transfer items = (value.kind == WF_LIST ? wf_transfer_array : wf_transfer_object)(t, key);
    for (int i = 0; i < contents.count; i++)
        put_value(&items, items.is_array ? NULL : contents.keys[i], contents.items[i]);
    wf_transfer_end(&items);
}

static void put_value(wf_transfer *t, const char *key, wf_value value) {
    if (wf_is_collection(value.kind)) {
        put_collection(t, key, value);
        return;
    }
    if (value.kind == WF_ENTITY || value.kind == WF_POINTS) {
        put_wrapped(t, key, value);
        return;
    }
    wf_json_writer *writer = put(t, key, value.kind == WF_NONE);
    if (!writer) return;
    if (value.kind == WF_BOOLEAN) {
        wf_write_boolean(writer, value.boolean);
    } else if (value.kind == WF_INTEGER || value.kind == WF_FLOAT) {
        wf_write_number(writer, wf_value_number(value));
    } else if (wf_part_count(value.kind)) {
        wf_write_begin_array(writer);
        for (int i = 0; i < wf_part_count(value.kind); i++) wf_write_number(writer, value.parts[i]);
        wf_write_end_array(writer);
    } else {
        wf_write_string(writer, value.kind == WF_STRING ? value.string : NULL);
    }
}

static wf_value take_points(wf_transfer *object) {
    wf_transfer array = wf_transfer_array(object, "points");
    int count = cJSON_GetArraySize(array.json);
    wf_xy *points = WF_NEW(&object->context->scratch, wf_xy, count);
    for (int i = 0; i < count; i++) WF_TRANSFER_NUMBERS(&array, NULL, &points[i], INFINITY);
    return (wf_value){WF_POINTS, .points = {points, count}};
}

static wf_value value_in(const wf_transfer *t, const cJSON *item) {
    if (!item || cJSON_IsNull(item)) return (wf_value){0};
    if (cJSON_IsBool(item)) return WF_BOOLEAN_VALUE(cJSON_IsTrue(item));
    if (cJSON_IsNumber(item)) return WF_FLOAT_VALUE(item->valuedouble);
    const char *string = wf_read_string(item, &t->context->scratch, NULL);
    if (string) return WF_STRING_VALUE(string);
    wf_transfer parts = read_inner(t, item, cJSON_IsArray(item));
    if (!parts.is_array)
        return wf_transfer_has(&parts, "points", false)
                   ? take_points(&parts)
                   : WF_ENTITY_VALUE(wf_take_entity(&parts, "entity"));
    wf_value value = {.kind = cJSON_GetArraySize(item) == 4 ? WF_COLOR : WF_VECTOR};
    for (int i = 0; i < 4; i++) value.parts[i] = number_in(t, take(&parts, NULL));
    return value;
}

void wf_transfer_value(wf_transfer *t, const char *key, wf_value *value) {
    if (wf_transfer_reads(t))
        *value = value_in(t, take(t, key));
    else
        put_value(t, key, *value);
}

static bool differs(const wf_field *field, const void *data, const void *usual) {
    // Most are numbers, for which a size that the compiler knows saves two calls.
    if (field->type.kind == WF_FLOAT)
        return memcmp((const char *)data + field->offset, (const char *)usual + field->offset,
                      sizeof(double)) != 0;
    if (!memcmp((const char *)data + field->offset, (const char *)usual + field->offset,
                wf_field_size(field)))
        return false;
    return (field->type.kind != WF_STRING && field->type.kind != WF_POINTS &&
            !wf_is_collection(field->type.kind)) ||
           !wf_value_identical(wf_field_read(field, data), wf_field_read(field, usual));
}

void wf_put_fields(wf_transfer *t, wf_fields fields, const void *data, const void *usual,
                   uint64_t skipped) {
    WF_EACH (field, &fields)
        if (!(skipped >> (field - fields.items) & 1) && differs(field, data, usual))
            put_value(t, field->name, wf_field_read(field, data));
}

// Text converts as it would in a level, so that "sword" is no number.
static bool convert(const wf_transfer *t, const cJSON *item, wf_type type, wf_value *value) {
    wf_arena *arena = &t->context->scratch;
    if (value->kind == type.kind) return true;
    if (value->kind == WF_NONE || value->kind == WF_ENTITY || type.kind == WF_ENTITY) return false;
    if (value->kind == WF_STRING) return !wf_json_try_value(item, type, arena, value);
    if (value->kind == WF_POINTS || !wf_type_converts(wf_type_of(value->kind), type)) return false;
    wf_text text = {0};
    *value = wf_value_convert(*value, type, &text);
    if (type.kind == WF_STRING) value->string = wf_text_finish(&text, arena);
    return true;
}

bool wf_take_field(wf_transfer *t, const wf_component *component, const wf_field *field,
                   wf_value *value) {
    const cJSON *item = take(t, field->name);
    wf_error error;
    bool is_collection = wf_is_collection(field->type.kind);
    if (!is_collection) *value = value_in(t, item);
    if (is_collection ? wf_json_try_value(item, field->type, &t->context->scratch, value) != NULL
                      : !convert(t, item, field->type, value))
        wf_fail(&error, "it must be %s", wf_type_phrase(field->type).text);
    else if (wf_field_accepts(field, *value, &error))
        return true;
    wf_transfer_note(t, "the saved \"%s.%s\" is left out: %s", component->schema.name, field->name,
                     error.text);
    return false;
}
