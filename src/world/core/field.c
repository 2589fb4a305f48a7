#include "world/core/field.h"

#include <string.h>

size_t wf_field_size(const wf_field *field) {
    switch (field->type.kind) {
    case WF_BOOLEAN: return sizeof(bool);
    case WF_INTEGER: return sizeof(int32_t);
    case WF_FLOAT: return sizeof(double);
    case WF_STRING: return field->choices ? sizeof(int) : sizeof(const char *);
    case WF_ENTITY: return sizeof(wf_entity);
    case WF_POINTS: return sizeof(wf_points);
    case WF_LIST:
    case WF_MAP: return sizeof(void *);
    default: return sizeof(double) * (size_t)wf_part_count(field->type.kind);
    }
}

// Every member of a value's union starts where `parts` does, and has the C type of its field.
wf_value wf_field_read(const wf_field *field, const void *data) {
    const void *place = (const char *)data + field->offset;
    if (field->type.kind == WF_FLOAT) return WF_FLOAT_VALUE(*(const double *)place);
    if (field->choices) return WF_STRING_VALUE(field->choices[*(const int *)place]);
    wf_value value = {.kind = field->type.kind};
    memcpy(value.parts, place, wf_field_size(field));
    return value;
}

void wf_field_write(const wf_field *field, void *data, wf_value value) {
    void *place = (char *)data + field->offset;
    if (field->type.kind == WF_FLOAT)
        *(double *)place = wf_value_number(value);
    else if (field->choices)
        *(int *)place = wf_choice_index(field->choices, value.string);
    else
        memcpy(place, value.parts, wf_field_size(field));
}

void wf_fields_reset(wf_fields fields, void *data) {
    WF_EACH (field, &fields) wf_field_write(field, data, wf_field_initial(field));
}
