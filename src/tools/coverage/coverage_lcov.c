// Coverage as an lcov tracefile: a script is a function, a node is a line, and a fiber is a branch
// at the line of the node that it leaves.
//
// lcov 2 demands that a line with branches is hit if and only if one of them was taken. A node can
// run and follow none of its fibers, so those are put at their own lines, which are then not hit.
#include <inttypes.h>
#include <string.h>

#include "tools/coverage/coverage.h"

// A node or a fiber, at the line where it is reported.
typedef struct entry {
    int line;
    int64_t count;
    bool is_fiber;
} entry;

typedef WF_ARRAY(entry) entries;

// The format has no escapes, and commas and newlines end its fields.
static const char *without(const char *banned, const char *text, wf_arena *arena) {
    char *copy = wf_arena_copy(arena, text);
    for (char *at = copy; (at = strpbrk(at, banned));) *at = *at == ',' ? ';' : '_';
    return copy;
}

static void write_functions(const wf_covered_file *file, wf_text *lcov, wf_arena *arena) {
    wf_map taken = {.arena = arena};
    int reached = 0;
    WF_EACH (script, &file->scripts) {
        const char *name = without(",\r\n", wf_script_title(script, arena), arena);
        if (wf_map_get(&taken, name))
            name = wf_arena_format(arena, "%s #%d", name, taken.entries.count + 1);
        wf_map_set(&taken, name, name);
        // It counts as often as its first node that ran.
        const wf_origin *top = &script->boxes.items[0].origin, *first = NULL;
        WF_EACH (box, &script->boxes) {
            if (box->origin.line < top->line) top = &box->origin;
            if (box->origin.count && (!first || box->origin.line < first->line))
                first = &box->origin;
        }
        reached += first != NULL;
        wf_text_format(lcov, "FN:%d,%s\nFNDA:%" PRId64 ",%s\n", top->line, name,
                       first ? first->count : 0, name);
    }
    wf_text_format(lcov, "FNF:%d\nFNH:%d\n", file->scripts.count, reached);
}

static void write_branches(const wf_covered_file *file, entries *all, wf_text *lcov,
                           wf_arena *arena) {
    int block = 0;
    WF_EACH (script, &file->scripts) {
        bool *was_left = WF_NEW(arena, bool, script->boxes.count);
        WF_EACH (fiber, &script->fibers) was_left[fiber->from.box] |= fiber->origin.count > 0;
        int branch = 0, last = -1;
        WF_EACH (fiber, &script->fibers) {
            const wf_origin *from = &script->boxes.items[fiber->from.box].origin;
            branch = fiber->from.box == last ? branch + 1 : 0;
            last = fiber->from.box;
            int line = from->count && !was_left[last] ? fiber->origin.line : from->line;
            WF_PUSH_IN(arena, all, (entry){line, fiber->origin.count, true});
            wf_text_format(lcov, "BRDA:%d,%d,%d,", line, block + last, branch);
            if (from->count)
                wf_text_format(lcov, "%" PRId64 "\n", fiber->origin.count);
            else
                wf_text_add(lcov, "-\n");
        }
        block += script->boxes.count;
    }
    wf_text_format(lcov, "BRF:%d\nBRH:%d\n", file->shares.fibers.total,
                   file->shares.fibers.reached);
}

static int compare_lines(const void *left, const void *right) {
    return ((const entry *)left)->line - ((const entry *)right)->line;
}

// A line that holds several nodes counts as the least reached of them, where its branches allow.
static int64_t count_of_line(const entry *first, const entry *end) {
    int64_t least_run = -1, most_followed = -1;
    for (const entry *e = first; e < end; e++) {
        if (e->is_fiber && e->count > most_followed) most_followed = e->count;
        if (!e->is_fiber && (least_run < 0 || e->count < least_run)) least_run = e->count;
    }
    return most_followed < 0 || (most_followed > 0 && least_run > 0) ? least_run : most_followed;
}

static void write_lines(const wf_covered_file *file, entries *all, wf_text *lcov, wf_arena *arena) {
    WF_EACH (script, &file->scripts)
        WF_EACH (box, &script->boxes)
            WF_PUSH_IN(arena, all, (entry){box->origin.line, box->origin.count, false});
    if (all->count) qsort(all->items, (size_t)all->count, sizeof *all->items, compare_lines);
    wf_share lines = {0};
    for (int first = 0, end = 0; first < all->count; first = end) {
        int line = all->items[first].line;
        while (end < all->count && all->items[end].line == line) end++;
        int64_t count = count_of_line(all->items + first, all->items + end);
        wf_text_format(lcov, "DA:%d,%" PRId64 "\n", line, count);
        lines.total++;
        lines.reached += count > 0;
    }
    wf_text_format(lcov, "LF:%d\nLH:%d\n", lines.total, lines.reached);
}

void wf_coverage_write_lcov(const wf_coverage *coverage, wf_text *lcov) {
    wf_arena arena = {0};
    WF_EACH (file, &coverage->files) {
        const char *path = wf_arena_format(&arena, "%s/%s", coverage->root, file->path);
        wf_text_format(lcov, "TN:\nSF:%s\n", without("\r\n", path, &arena));
        write_functions(file, lcov, &arena);
        entries all = {0};
        write_branches(file, &all, lcov, &arena);
        write_lines(file, &all, lcov, &arena);
        wf_text_add(lcov, "end_of_record\n");
    }
    wf_arena_free(&arena);
}
