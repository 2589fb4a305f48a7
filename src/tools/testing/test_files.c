// The results of `weft test`, for other programs.
#include <inttypes.h>
#include <string.h>

#include "base/markup.h"
#include "tools/testing/test.h"

static int line_of(const wf_case *test) {
    size_t length = strlen(test->file);
    const char *place = test->scenario.place;
    bool is_in_file = strncmp(place, test->file, length) == 0 && place[length] == ':';
    return is_in_file ? (int)strtol(place + length + 1, NULL, 10) : 1;
}

static void add_attribute(wf_text *xml, const char *name, const char *value) {
    wf_text_format(xml, " %s=\"", name);
    wf_markup_add(xml, value);
    wf_text_add(xml, "\"");
}

static void add_totals(wf_text *xml, const wf_case *first, int count) {
    int failures = 0;
    double seconds = 0;
    for (int i = 0; i < count; i++) {
        failures += first[i].failure != NULL;
        seconds += first[i].seconds;
    }
    wf_text_format(xml, " tests=\"%d\" failures=\"%d\" errors=\"0\" time=\"%.3f\">\n", count,
                   failures, seconds);
}

static void add_case(wf_text *xml, const wf_case *test) {
    wf_text_add(xml, "    <testcase");
    add_attribute(xml, "name", test->scenario.name);
    add_attribute(xml, "classname", test->file);
    add_attribute(xml, "file", test->file);
    wf_text_format(xml, " line=\"%d\" time=\"%.3f\"%s>\n", line_of(test), test->seconds,
                   test->failure ? "" : "/");
    if (!test->failure) return;
    wf_arena arena = {0};
    wf_text_add(xml, "      <failure");
    add_attribute(xml, "message",
                  wf_arena_slice(&arena, test->failure, strcspn(test->failure, "\n")));
    wf_text_add(xml, ">");
    wf_markup_add(xml, test->failure);
    wf_text_add(xml, "</failure>\n    </testcase>\n");
    wf_arena_free(&arena);
}

void wf_test_write_junit(const wf_test_run *run, wf_text *xml) {
    const wf_case *cases = run->cases.items;
    int count = run->passed + run->failed;
    wf_text_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    add_totals(xml, cases, count);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && cases[end].file == cases[first].file) end++;
        wf_text_add(xml, "  <testsuite");
        add_attribute(xml, "name", cases[first].file);
        add_totals(xml, cases + first, end - first);
        for (int i = first; i < end; i++) add_case(xml, &cases[i]);
        wf_text_add(xml, "  </testsuite>\n");
    }
    wf_text_add(xml, "</testsuites>\n");
}

// Left out if the value is NULL.
static void add_member(wf_text *json, const char *key, const char *value) {
    if (!value) return;
    wf_text_format(json, ", \"%s\": ", key);
    wf_markup_add_json(json, value);
}

static void begin_item(wf_text *json, int line) {
    wf_text_format(json, "%s\n{\"line\": %d", json->bytes[json->length - 1] == '[' ? "" : ",",
                   line);
}

static void add_script(wf_text *json, const wf_diagram *script) {
    static const char *const whens[WF_FIBER_KIND_COUNT] = {
        [WF_FIBER_TRUE] = ", \"when\": true", [WF_FIBER_FALSE] = ", \"when\": false"};
    begin_item(json, script->line);
    add_member(json, "file", script->file);
    add_member(json, "pointer", script->pointer);
    add_member(json, "owner", script->owner);
    add_member(json, "script", script->about);
    wf_text_add(json, ", \"nodes\": [");
    WF_EACH (box, &script->boxes) {
        begin_item(json, box->origin.line);
        add_member(json, "id", box->id);
        wf_text_format(json, ", \"count\": %" PRId64 "}", box->origin.count);
    }
    wf_text_add(json, "], \"fibers\": [");
    WF_EACH (fiber, &script->fibers) {
        begin_item(json, fiber->origin.line);
        add_member(json, "from", script->boxes.items[fiber->from.box].id);
        add_member(json, "to", script->boxes.items[fiber->to.box].id);
        add_member(json, "output", fiber->output);
        add_member(json, "input", fiber->input);
        wf_text_format(json, "%s, \"count\": %" PRId64 "}",
                       whens[fiber->kind] ? whens[fiber->kind] : "", fiber->origin.count);
    }
    if (script->transitions.count) wf_text_add(json, "], \"transitions\": [");
    WF_EACH (each, &script->transitions) {
        begin_item(json, script->boxes.items[each->boxes.items[0]].origin.line);
        add_member(json, "from", each->from);
        add_member(json, "to", each->to);
        wf_text_format(json, ", \"count\": %" PRId64 "}", each->count);
    }
    wf_text_add(json, "]}");
}

void wf_test_write_json(const wf_test_run *run, const wf_coverage *coverage, wf_text *json) {
    wf_text_add(json, "{\"format\": 1, \"scenarios\": [");
    for (int i = 0; i < run->passed + run->failed; i++) {
        const wf_case *test = &run->cases.items[i];
        begin_item(json, line_of(test));
        add_member(json, "file", test->file);
        add_member(json, "name", test->scenario.name);
        add_member(json, "failure", test->failure);
        wf_text_format(json, ", \"seconds\": %.3f}", test->seconds);
    }
    wf_text_add(json, "],\n\"coverage\": [");
    WF_EACH (file, &coverage->files)
        WF_EACH (script, &file->scripts) add_script(json, script);
    wf_text_add(json, "]}\n");
}
