#include "base/canonical.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/json_scan.h"

// Any other key follows these, in alphabetical order.
static const char *const key_order[] = {
    "$schema", "format",     "id",        "former_title", "name",      "title",     "from",
    "to",      "type",       "template",  "extends",      "graph",     "level",     "prefix",
    "parent",  "doc",        "comment",   "on",           "if",        "retrigger", "when",
    "output",  "input",      "scope",     "value",        "target",    "transform", "x",
    "y",       "angle",      "shape",     "width",        "height",    "enabled",   "tags",
    "window",  "actions",    "axes",      "groups",       "settings",  "store",     "values",
    "links",   "components", "variables", "includes",     "templates", "entities",  "children",
    "scripts", "sections",   "nodes",     "fibers",       "at",        "ship",      "include",
    "exclude", NULL};

// These hold one thing a line.
static const char *const lists[] = {"actions",   "axes",     "groups",   "variables", "includes",
                                    "templates", "entities", "children", "scripts",   "sections",
                                    "nodes",     "fibers",   NULL};
// And so does any object that holds one of these.
static const char *const bulky[] = {"scripts", "children", "nodes", "fibers", "variables", NULL};
// The keys of these are names that the user chose.
static const char *const name_maps[] = {"actions", "axes",   "groups",    "templates",
                                        "links",   "values", "arguments", NULL};

typedef struct entry {
    cJSON *item;
    int rank, position;
    const char *keys[4];
} entry;

typedef WF_ARRAY(entry) entries;

static bool is_among(const char *const *keys, const cJSON *item) {
    return item->string && wf_choice_index(keys, item->string) >= 0;
}

static int compare(const void *left, const void *right) {
    const entry *a = left, *b = right;
    int order = a->rank - b->rank;
    for (int i = 0; i < WF_COUNT(a->keys) && !order; i++)
        order = strcmp(a->keys[i] ? a->keys[i] : "", b->keys[i] ? b->keys[i] : "");
    return order ? order : a->position - b->position;
}

static entry entry_for(const cJSON *parent, cJSON *item, bool by_name, bool sorts_graph) {
    static const char *const fiber_keys[] = {"from", "to", "output", "input"};
    entry e = {.item = item, .keys = {item->string}};
    if (wf_equal(parent->string, "children")) return (entry){.item = item}; // They spawn in order.
    int known = item->string && !by_name ? wf_choice_index(key_order, item->string) : 0;
    e.rank = known < 0 ? WF_COUNT(key_order) : known;
    if (!cJSON_IsArray(parent) || !sorts_graph) return e;
    if (wf_equal(parent->string, "nodes"))
        e.keys[0] = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(item, "id"));
    for (int i = 0; i < WF_COUNT(fiber_keys) && wf_equal(parent->string, "fibers"); i++)
        e.keys[i] = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(item, fiber_keys[i]));
    return e;
}

static entries in_order(const cJSON *parent, bool sorts_graph) {
    entries all = {0};
    bool by_name = is_among(name_maps, parent);
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, parent) {
        WF_PUSH(&all, entry_for(parent, item, by_name, sorts_graph));
        all.items[all.count - 1].position = all.count;
    }
    if (all.count > 1) qsort(all.items, (size_t)all.count, sizeof(entry), compare);
    return all;
}

void wf_json_write_string(const char *string, wf_text *text) {
    cJSON item = {.type = cJSON_String, .valuestring = (char *)string};
    char *printed = cJSON_PrintUnformatted(&item);
    wf_text_add(text, printed);
    cJSON_free(printed);
}

void wf_json_write_number(double number, wf_text *text) {
    char digits[32];
    for (int count = 15; count <= 17; count++) {
        snprintf(digits, sizeof digits, "%.*g", count, number);
        if (strtod(digits, NULL) == number) break;
    }
    wf_text_add(text, digits);
}

typedef struct writer {
    wf_text *text;
    wf_json_list *lines;
} writer;

typedef enum layout { INLINE, LIST, RECORD } layout;

static void new_line(const writer *w, const cJSON *about, int depth) {
    wf_text_format(w->text, "\n%*s", 2 * depth, "");
    if (w->lines) WF_PUSH(w->lines, about);
}

static layout layout_of(const cJSON *item, const cJSON *parent, layout outer) {
    if (outer == INLINE || !item->child) return INLINE;
    if (outer == RECORD)
        return is_among(lists, item) || wf_equal(item->string, "components") ? LIST : INLINE;
    if (wf_equal(parent->string, "templates") && cJSON_IsObject(item)) return RECORD;
    if (wf_equal(parent->string, "nodes") || wf_equal(parent->string, "components")) return INLINE;
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, item)
        if (is_among(bulky, member)) return RECORD;
    return INLINE;
}

static void write_item(const writer *w, const cJSON *item, layout own, int depth);

static void write_members(const writer *w, const cJSON *parent, layout own, int depth) {
    bool is_object = cJSON_IsObject(parent);
    entries members = in_order(parent, own == LIST);
    const char *padding = own == INLINE && members.count && is_object ? " " : "";
    wf_text_format(w->text, "%s%s", is_object ? "{" : "[", padding);
    WF_EACH (member, &members) {
        if (member != members.items) wf_text_add(w->text, own == INLINE ? ", " : ",");
        if (own != INLINE) new_line(w, member->item, depth + 1);
        if (is_object) wf_json_write_string(member->item->string, w->text);
        if (is_object) wf_text_add(w->text, ": ");
        write_item(w, member->item, layout_of(member->item, parent, own), depth + 1);
    }
    if (own != INLINE) new_line(w, parent, depth);
    wf_text_format(w->text, "%s%s", padding, is_object ? "}" : "]");
    WF_FREE(&members);
}

static void write_item(const writer *w, const cJSON *item, layout own, int depth) {
    if (cJSON_IsObject(item) || cJSON_IsArray(item))
        write_members(w, item, own, depth);
    else if (cJSON_IsString(item))
        wf_json_write_string(item->valuestring, w->text);
    else if (cJSON_IsNumber(item))
        wf_json_write_number(item->valuedouble, w->text);
    else if (cJSON_IsRaw(item))
        wf_text_add(w->text, item->valuestring);
    else
        wf_text_add(w->text, cJSON_IsNull(item) ? "null" : cJSON_IsTrue(item) ? "true" : "false");
}

void wf_json_write(const cJSON *root, wf_text *text, wf_json_list *lines) {
    if (lines) WF_PUSH(lines, root);
    write_item(&(writer){text, lines}, root, RECORD, 0);
    wf_text_add(text, "\n");
}

void wf_json_keep_digits(cJSON *item, const char *source) {
    for (cJSON *child = item->child; child; child = child->next) wf_json_keep_digits(child, source);
    if (!cJSON_IsNumber(item) || fabs(item->valuedouble) < 0x1p53) return;
    const char *digits = source + wf_json_value_offset(source, item);
    size_t length = strspn(digits, "+-.0123456789eE");
    item->type = cJSON_Raw;
    item->valuestring = memcpy(wf_or_exit(cJSON_malloc(length + 1)), digits, length);
    item->valuestring[length] = '\0';
}

void wf_json_settle(cJSON *item) {
    for (cJSON *child = item->child; child; child = child->next)
        if (child->child) wf_json_settle(child);
    if (!cJSON_IsObject(item) || !item->child || !item->child->next) return;
    if (!is_among(name_maps, item) && !wf_equal(item->string, "components")) return;
    entries members = in_order(item, false);
    WF_EACH (member, &members)
        cJSON_AddItemToArray(item, cJSON_DetachItemViaPointer(item, member->item));
    WF_FREE(&members);
}
