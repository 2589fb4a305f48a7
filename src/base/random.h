// A seeded stream of random numbers (SplitMix64). {.state = seed} starts one.
#pragma once

#include <stdint.h>

typedef struct wf_random {
    uint64_t state;
} wf_random;

static inline uint64_t wf_random_bits(wf_random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

// From 0 up to, but not including, 1.
static inline double wf_random_unit(wf_random *random) {
    return (double)(wf_random_bits(random) >> 11) * 0x1p-53;
}
