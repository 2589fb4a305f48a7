#include "driver/internal.h"

static bool comes_before(wf_heap_entry a, wf_heap_entry b) {
    return a.key != b.key ? a.key < b.key : a.serial < b.serial;
}

static void put(wf_heap *heap, int index, wf_heap_entry entry) {
    heap->entries.items[index] = entry;
    entry.task->heap_place = index + 1;
}

static void sift(wf_heap *heap, int index, wf_heap_entry entry) {
    const wf_heap_entry *entries = heap->entries.items;
    for (; index && comes_before(entry, entries[(index - 1) / 2]); index = (index - 1) / 2)
        put(heap, index, entries[(index - 1) / 2]);
    for (int child = 0; (child = 2 * index + 1) < heap->entries.count; index = child) {
        child +=
            child + 1 < heap->entries.count && comes_before(entries[child + 1], entries[child]);
        if (!comes_before(entries[child], entry)) break;
        put(heap, index, entries[child]);
    }
    put(heap, index, entry);
}

void wf_heap_push(wf_heap *heap, int64_t key, wf_task *task) {
    wf_heap_entry entry = {key, heap->serial++, task};
    WF_PUSH(&heap->entries, entry);
    sift(heap, heap->entries.count - 1, entry);
}

void wf_heap_remove(wf_heap *heap, wf_task *task) {
    int index = task->heap_place - 1;
    wf_heap_entry last = heap->entries.items[--heap->entries.count];
    if (index < heap->entries.count) sift(heap, index, last);
    task->heap_place = 0;
}

wf_task *wf_heap_pop(wf_heap *heap) {
    wf_task *task = heap->entries.items[0].task;
    wf_heap_remove(heap, task);
    return task;
}
