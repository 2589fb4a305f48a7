#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <sanitizer/asan_interface.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/heap_copy.h"
#include "base/memory.h"
#include "base/random.h"

static size_t extent_of(const wf_heap *heap) {
    size_t total = 0;
    for (const wf_heap_region *region = wf_heap_regions(heap); region; region = region->older)
        total += region->size;
    return total;
}

static bool lies_in(const wf_heap *heap, const void *block) {
    for (const wf_heap_region *region = wf_heap_regions(heap); region; region = region->older)
        if ((uintptr_t)block - (uintptr_t)region < region->size) return true;
    return false;
}

static void assert_filled(const unsigned char *bytes, size_t size, int filler) {
    assert_true(!size ||
                (bytes[0] == (unsigned char)filler && !memcmp(bytes, bytes + 1, size - 1)));
}

static void blocks_keep_their_bytes_whatever_happens_around_them(void **state) {
    (void)state;
    enum { SLOTS = 500 };
    wf_heap *heap = wf_heap_new();
    wf_random random = {7};
    unsigned char *blocks[SLOTS] = {0};
    size_t sizes[SLOTS] = {0};
    for (int step = 0; step < 200000; step++) {
        int i = (int)(wf_random_bits(&random) % SLOTS);
        size_t size = wf_random_bits(&random) % ((size_t)1 << wf_random_bits(&random) % 17);
        if (step % 20000 == 0) size = 5 << 20;
        if (step % 5000 == 1) wf_heap_trim(heap);
        if (blocks[i]) assert_filled(blocks[i], sizes[i], i);
        if (blocks[i] && step % 3 == 0) {
            wf_heap_give(heap, blocks[i]);
            blocks[i] = NULL;
            sizes[i] = 0;
            continue;
        }
        blocks[i] = blocks[i] ? wf_heap_resize(heap, blocks[i], size) : wf_heap_take(heap, size);
        assert_true(lies_in(heap, blocks[i]) && (uintptr_t)blocks[i] % 8 == 0);
        assert_filled(blocks[i], size < sizes[i] ? size : sizes[i], i);
        memset(blocks[i], i, sizes[i] = size);
    }
    assert_in_range(extent_of(heap), 5 << 20, 32 << 20);
    for (int i = 0; i < SLOTS; i++)
        if (blocks[i]) wf_heap_give(heap, blocks[i]);
    wf_heap_free(heap);
}

static void what_small_blocks_leave_serves_larger_ones(void **state) {
    (void)state;
    enum { BYTES = 4 << 20 };
    wf_heap *heap = wf_heap_new();
    for (size_t size = 64; size < BYTES / 8; size += size / 2) {
        void **last = NULL;
        for (size_t i = 0; i < BYTES / size; i++) {
            void **block = wf_heap_take(heap, size);
            *block = last;
            last = block;
        }
        for (void **before; last; last = before) {
            before = *last;
            wf_heap_give(heap, last);
        }
    }
    assert_in_range(extent_of(heap), BYTES, 3 * BYTES);
    assert_null(wf_heap_take(heap, SIZE_MAX - 8));
    wf_heap_free(heap);
}

static void a_block_or_an_arena_stays_with_its_heap(void **state) {
    (void)state;
    wf_heap *heap = wf_heap_new();
    wf_arena inner = {0}, outer = {0};
    void *outside = wf_allocate(8);
    wf_arena_allocate(&outer, 8);
    assert_null(wf_heap_use(heap));
    void *inside = wf_allocate(8);
    wf_arena_allocate(&inner, 8);
    outside = wf_reallocate(outside, 5000);
    assert_false(lies_in(heap, outside) || lies_in(heap, wf_arena_allocate(&outer, 5000)));
    assert_ptr_equal(wf_heap_use(NULL), heap);
    inside = wf_reallocate(inside, 5000);
    assert_true(lies_in(heap, inside) && lies_in(heap, wf_arena_allocate(&inner, 5000)));
    wf_free(inside);
    wf_free(outside);
    wf_arena_free(&inner);
    wf_arena_free(&outer);
    wf_heap_free(heap);
}

enum { HELD = 60 };

typedef struct held {
    unsigned char *blocks[HELD];
    size_t sizes[HELD];
    int fillers[HELD];
} held;

static void change_a_block(wf_heap *heap, held *h, wf_random *random) {
    uint64_t bits = wf_random_bits(random);
    int i = (int)(bits % HELD);
    if (h->blocks[i] && bits >> 8 & 1) {
        memset(h->blocks[i], ++h->fillers[i], h->sizes[i]);
        return;
    }
    if (h->blocks[i]) wf_heap_give(heap, h->blocks[i]);
    h->sizes[i] = (bits >> 16) % 300 ? 1 + (bits >> 32) % (1U << (bits >> 9) % 18) : 4500000;
    h->blocks[i] = memset(wf_heap_take(heap, h->sizes[i]), ++h->fillers[i], h->sizes[i]);
}

static void assert_held(const held *h) {
    for (int i = 0; i < HELD; i++) {
        assert_filled(h->blocks[i], h->sizes[i], h->fillers[i]);
#ifdef WF_SANITIZE
        assert_true(!h->blocks[i] || __asan_address_is_poisoned(h->blocks[i] + h->sizes[i]));
#endif
    }
}

// The heap grows in different ways after each copy, and gives pages back to the system.
static void any_copy_can_be_put_back_at_any_time(void **state) {
    (void)state;
    enum { COPIES = 8 };
    wf_heap *heap = wf_heap_new();
    wf_heap_copier *copier = wf_heap_copier_new(heap);
    wf_heap_copy *empty = wf_heap_copy_take(copier), *copies[COPIES] = {0};
    size_t size_when_empty = wf_heap_copier_size(copier);
    held now = {0}, then[COPIES];
    wf_random random = {3};
    for (int step = 0; step < 600; step++) {
        uint64_t bits = wf_random_bits(&random), i = bits % COPIES;
        for (uint64_t n = bits >> 8 & 15; n; n--) change_a_block(heap, &now, &random);
        if (step % 7 == 0) wf_heap_trim(heap);
        if (copies[i] && bits >> 16 & 1) {
            wf_heap_copy_restore(copier, copies[i]);
            now = then[i];
        } else {
            if (copies[i]) wf_heap_copy_free(copier, copies[i]);
            copies[i] = wf_heap_copy_take(copier);
            then[i] = now;
        }
        assert_held(&now);
    }
    assert_in_range(extent_of(heap), 5 << 20, 64 << 20);
    for (int i = 0; i < COPIES; i++) wf_heap_copy_free(copier, copies[i]);
    wf_heap_copy_restore(copier, empty);
    assert_int_equal(wf_heap_copier_size(copier), size_when_empty);
#ifdef WF_SANITIZE
    for (int i = 0; i < HELD; i++) assert_true(__asan_address_is_poisoned(now.blocks[i]));
#endif
    wf_heap_copy_free(copier, empty);
    wf_heap_copier_free(copier);
    wf_heap_free(heap);
}

static void a_copy_stores_only_what_has_changed(void **state) {
    (void)state;
    enum { BYTES = 8 << 20 };
    wf_heap *heap = wf_heap_new();
    wf_heap_copier *copier = wf_heap_copier_new(heap);
    char *bytes = memset(wf_heap_take(heap, BYTES), 1, BYTES);
    wf_heap_copy *before = wf_heap_copy_take(copier);
    size_t size = wf_heap_copier_size(copier);
    bytes[BYTES / 2] = 2;
    wf_heap_copy *after = wf_heap_copy_take(copier);
    assert_in_range(wf_heap_copier_size(copier) - size, 1, 2000);
    wf_heap_copy_restore(copier, before);
    assert_int_equal(bytes[BYTES / 2], 1);
    wf_heap_copy_free(copier, before);
    wf_heap_copy_restore(copier, after);
    assert_int_equal(bytes[BYTES / 2], 2);
    wf_heap_copy_free(copier, after);
    wf_heap_copier_free(copier);
    wf_heap_give(heap, bytes);
    wf_heap_free(heap);
}

// What the system knows of written pages is of the parent, and must not be believed in the child.
static void a_forked_process_goes_back_in_its_own_heap(void **state) {
    (void)state;
    enum { BYTES = 1 << 16 };
    wf_heap *heap = wf_heap_new();
    wf_heap_copier *copier = wf_heap_copier_new(heap);
    char *bytes = memset(wf_heap_take(heap, BYTES), 1, BYTES);
    wf_heap_copy *copy = wf_heap_copy_take(copier);
    pid_t child = fork();
    for (int i = 0; !child && i < 40; i++) {
        bytes[i * 1000 + 5000] = 2;
        wf_heap_copy_restore(copier, copy);
        if (memchr(bytes, 2, BYTES)) _exit(1);
    }
    if (!child) _exit(0);
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    wf_heap_copy_free(copier, copy);
    wf_heap_copier_free(copier);
    wf_heap_give(heap, bytes);
    wf_heap_free(heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_keep_their_bytes_whatever_happens_around_them),
        cmocka_unit_test(what_small_blocks_leave_serves_larger_ones),
        cmocka_unit_test(a_block_or_an_arena_stays_with_its_heap),
        cmocka_unit_test(any_copy_can_be_put_back_at_any_time),
        cmocka_unit_test(a_copy_stores_only_what_has_changed),
        cmocka_unit_test(a_forked_process_goes_back_in_its_own_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
