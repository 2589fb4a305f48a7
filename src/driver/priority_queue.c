#include "driver/internal.h"

static bool comes_before(wf_priority_queue_entry a, wf_priority_queue_entry b) {
    return a.key != b.key ? a.key < b.key : a.serial < b.serial;
}

static void put(wf_priority_queue *queue, int index, wf_priority_queue_entry entry) {
    queue->entries.items[index] = entry;
    entry.task->heap_place = index + 1;
}

static void sift(wf_priority_queue *queue, int index, wf_priority_queue_entry entry) {
    const wf_priority_queue_entry *entries = queue->entries.items;
    for (; index && comes_before(entry, entries[(index - 1) / 2]); index = (index - 1) / 2)
        put(queue, index, entries[(index - 1) / 2]);
    for (int child = 0; (child = 2 * index + 1) < queue->entries.count; index = child) {
        child +=
            child + 1 < queue->entries.count && comes_before(entries[child + 1], entries[child]);
        if (!comes_before(entries[child], entry)) break;
        put(queue, index, entries[child]);
    }
    put(queue, index, entry);
}

void wf_priority_queue_push(wf_priority_queue *queue, int64_t key, wf_task *task) {
    wf_priority_queue_entry entry = {key, queue->serial++, task};
    WF_PUSH(&queue->entries, entry);
    sift(queue, queue->entries.count - 1, entry);
}

void wf_priority_queue_remove(wf_priority_queue *queue, wf_task *task) {
    int index = task->heap_place - 1;
    wf_priority_queue_entry last = queue->entries.items[--queue->entries.count];
    if (index < queue->entries.count) sift(queue, index, last);
    task->heap_place = 0;
}

wf_task *wf_priority_queue_pop(wf_priority_queue *queue) {
    wf_task *task = queue->entries.items[0].task;
    wf_priority_queue_remove(queue, task);
    return task;
}
