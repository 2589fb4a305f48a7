#include "world/save/numbers.h"

static void free_ranges(wf_number_ranges *ranges) {
    WF_EACH (range, ranges) {
        WF_FREE(&range->handles);
        WF_FREE(&range->numbers);
    }
    WF_FREE(ranges);
}

void wf_save_numbers_free(wf_save_numbers *numbers) {
    free_ranges(&numbers->entities);
    free_ranges(&numbers->motions);
}

wf_number_range *wf_number_range_begin(wf_number_ranges *ranges, const wf_world *world) {
    wf_number_range range = {.world = world, .first = 1};
    for (int i = 0; i < ranges->count; i++) range.first += ranges->items[i].handles.count;
    WF_PUSH(ranges, range);
    return &ranges->items[ranges->count - 1];
}

void wf_number_range_add(wf_number_range *range, wf_handle handle) {
    while ((uint32_t)range->numbers.count <= handle.index) WF_PUSH(&range->numbers, 0);
    range->numbers.items[handle.index] = range->first + range->handles.count;
    WF_PUSH(&range->handles, handle);
}

static int number_in(const wf_number_range *range, wf_handle handle) {
    if (handle.index >= (uint32_t)range->numbers.count) return 0;
    int number = range->numbers.items[handle.index];
    return number && wf_same(range->handles.items[number - range->first], handle) ? number : 0;
}

static wf_handle numbered(const wf_number_ranges *ranges, int64_t number) {
    WF_EACH (range, ranges)
        if (number >= range->first && number - range->first < range->handles.count)
            return range->handles.items[number - range->first];
    return (wf_handle){0};
}

int wf_entity_number(const wf_save_numbers *numbers, wf_entity entity) {
    WF_EACH (range, &numbers->entities) {
        int number = number_in(range, entity);
        if (number) return number;
    }
    return 0;
}

wf_entity wf_numbered_entity(const wf_save_numbers *numbers, int64_t number) {
    return numbered(&numbers->entities, number);
}

int wf_motion_number(const wf_save_numbers *numbers, const wf_world *world, wf_motion motion) {
    WF_EACH (range, &numbers->motions)
        if (range->world == world) return number_in(range, motion);
    return 0;
}

wf_motion wf_numbered_motion(const wf_save_numbers *numbers, int64_t number) {
    wf_motion motion = numbered(&numbers->motions, number);
    return motion.generation ? motion : (wf_motion){(1U << WF_INDEX_BITS) - 1, 1};
}
