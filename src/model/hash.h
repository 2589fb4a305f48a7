// A running hash of values, for telling two states apart. It is no defence against forgery.
#pragma once

#include "base/random.h"
#include "model/event.h"

// {0} is a start.
typedef struct wf_hash {
    uint64_t bits;
    int64_t words; // How many it has taken: a measure of its cost that no clock affects.
} wf_hash;

static inline uint64_t wf_hash_pair(uint64_t first, uint64_t second) {
    return wf_random_bits(&(wf_random){first * 0xD6E8FEB86659FD93U ^ second});
}

static inline void wf_hash_add(wf_hash *hash, int64_t word) {
    hash->bits = wf_hash_pair(hash->bits, (uint64_t)word);
    hash->words++;
}

void wf_hash_integers(wf_hash *hash, const int64_t *integers, int count);
void wf_hash_numbers(wf_hash *hash, const double *numbers, int count);
#define WF_HASH_INTEGERS(hash, ...)                                                                \
    wf_hash_integers(hash, (int64_t[]){__VA_ARGS__}, WF_COUNT(((int64_t[]){__VA_ARGS__})))
#define WF_HASH_NUMBERS(hash, ...)                                                                 \
    wf_hash_numbers(hash, (double[]){__VA_ARGS__}, WF_COUNT(((double[]){__VA_ARGS__})))

void wf_hash_bytes(wf_hash *hash, const char *bytes, size_t length);
void wf_hash_string(wf_hash *hash, const char *string); // May be NULL.
void wf_hash_handle(wf_hash *hash, wf_handle handle);
void wf_hash_value(wf_hash *hash, wf_value value);
void wf_hash_event(wf_hash *hash, const wf_event *event);
