// Coverage as an lcov tracefile: a script is a function, a node is a line, and a fiber is a branch
// at the line of the node that it leaves.
#include <inttypes.h>
#include <string.h>

#include "cli/coverage.h"

typedef WF_ARRAY(wf_origin) origins;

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

static void write_branches(const wf_covered_file *file, wf_text *lcov) {
    int block = 0;
    WF_EACH (script, &file->scripts) {
        int branch = 0, last = -1;
        WF_EACH (fiber, &script->fibers) {
            const wf_origin *from = &script->boxes.items[fiber->from.box].origin;
            branch = fiber->from.box == last ? branch + 1 : 0;
            last = fiber->from.box;
            wf_text_format(lcov, "BRDA:%d,%d,%d,", from->line, block + last, branch);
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

static int compare_nodes(const void *left, const void *right) {
    const wf_origin *a = left, *b = right;
    return a->line != b->line ? a->line - b->line : (a->count > b->count) - (a->count < b->count);
}

// A line that holds several nodes counts as the least reached of them.
static void write_lines(const wf_covered_file *file, wf_text *lcov, wf_arena *arena) {
    origins nodes = {0};
    WF_EACH (script, &file->scripts)
        WF_EACH (box, &script->boxes) WF_PUSH_IN(arena, &nodes, box->origin);
    if (nodes.count) qsort(nodes.items, (size_t)nodes.count, sizeof *nodes.items, compare_nodes);
    wf_share lines = {0};
    WF_EACH (node, &nodes) {
        if (node > nodes.items && node[-1].line == node->line) continue;
        wf_text_format(lcov, "DA:%d,%" PRId64 "\n", node->line, node->count);
        lines.total++;
        lines.reached += node->count > 0;
    }
    wf_text_format(lcov, "LF:%d\nLH:%d\n", lines.total, lines.reached);
}

void wf_coverage_write_lcov(const wf_coverage *coverage, wf_text *lcov) {
    wf_arena arena = {0};
    WF_EACH (file, &coverage->files) {
        const char *path = wf_arena_format(&arena, "%s/%s", coverage->root, file->path);
        wf_text_format(lcov, "TN:\nSF:%s\n", without("\r\n", path, &arena));
        write_functions(file, lcov, &arena);
        write_branches(file, lcov);
        write_lines(file, lcov, &arena);
        wf_text_add(lcov, "end_of_record\n");
    }
    wf_arena_free(&arena);
}
