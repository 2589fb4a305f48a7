#include "model/hash.h"

#include <math.h>
#include <string.h>

void wf_hash_integers(wf_hash *hash, const int64_t *integers, int count) {
    for (int i = 0; i < count; i++) wf_hash_add(hash, integers[i]);
}

// The bits of a NaN depend on the optimiser, and no game can tell them apart.
void wf_hash_numbers(wf_hash *hash, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        int64_t bits = -1;
        if (!isnan(numbers[i])) memcpy(&bits, &numbers[i], sizeof bits);
        wf_hash_add(hash, bits);
    }
}

void wf_hash_bytes(wf_hash *hash, const char *bytes, size_t length) {
    wf_hash_add(hash, (int64_t)length);
    for (size_t at = 0; at < length; at += sizeof(int64_t)) {
        int64_t word = 0;
        memcpy(&word, bytes + at, length - at < sizeof word ? length - at : sizeof word);
        wf_hash_add(hash, word);
    }
}

void wf_hash_string(wf_hash *hash, const char *string) {
    if (string)
        wf_hash_bytes(hash, string, strlen(string));
    else
        wf_hash_add(hash, -1);
}

void wf_hash_handle(wf_hash *hash, wf_handle handle) {
    wf_hash_add(hash, (int64_t)((uint64_t)handle.generation << 32 | handle.index));
}

void wf_hash_value(wf_hash *hash, wf_value value) {
    wf_hash_add(hash, value.kind);
    switch (value.kind) {
    case WF_BOOLEAN: wf_hash_add(hash, value.boolean); break;
    case WF_INTEGER: wf_hash_add(hash, value.integer); break;
    case WF_FLOAT: wf_hash_numbers(hash, &value.number, 1); break;
    case WF_STRING: wf_hash_string(hash, value.string); break;
    case WF_ENTITY: wf_hash_handle(hash, value.entity); break;
    case WF_HELD: wf_hash_add(hash, (int64_t)value.held->hash(value.held)); break;
    case WF_POINTS:
        WF_EACH (point, &value.points) WF_HASH_NUMBERS(hash, point->x, point->y);
        break;
    case WF_LIST:
    case WF_MAP:
    case WF_RECORD: {
        wf_collection contents = wf_contents(value);
        wf_hash_add(hash, contents.count);
        for (int i = 0; i < contents.count; i++) {
            if (value.kind == WF_MAP) wf_hash_string(hash, contents.keys[i]);
            wf_hash_value(hash, contents.items[i]);
        }
        break;
    }
    default: wf_hash_numbers(hash, value.parts, wf_part_count(value.kind));
    }
}

void wf_hash_event(wf_hash *hash, const wf_event *event) {
    wf_hash_add(hash, event->kind);
    wf_hash_string(hash, event->name);
    wf_hash_handle(hash, event->target);
    wf_hash_handle(hash, event->initiator);
    wf_hash_handle(hash, event->trigger);
    wf_hash_value(hash, event->value);
}
