// Changing JSON so that it stays JSON, mostly with parts from the same place in other seeds.
#include <string.h>

#include "fuzz.h"

static const char *key_of(const cJSON *item, const char *outer) {
    return item->string ? item->string : outer;
}

typedef struct place {
    cJSON *parent, *item;
    const char *key; // An array's items go by the array's.
} place;

typedef WF_ARRAY(place) places;

static void gather(fuzzer *f, place at, const char *wanted, int type, places *found) {
    if ((!wanted || wf_equal(at.key, wanted)) && at.item->type & type)
        WF_PUSH_IN(&f->scratch, found, at);
    for (cJSON *child = at.item->child; child; child = child->next)
        gather(f, (place){at.item, child, key_of(child, at.key)}, wanted, type, found);
}

static place any_place(fuzzer *f, cJSON *root, const char *key, int type) {
    places found = {0};
    if (root) gather(f, (place){NULL, root, ""}, key, type, &found);
    return found.count ? FUZZ_ANY(f, found) : (place){0};
}

cJSON *fuzz_json_find(fuzzer *f, cJSON *root, const char *key, int type) {
    return any_place(f, root, key, type).item;
}

void fuzz_json_set(cJSON *object, const char *key, cJSON *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, value);
}

static void replace(place at, cJSON *value) {
    if (cJSON_IsObject(at.parent))
        cJSON_ReplaceItemInObjectCaseSensitive(at.parent, at.key, value);
    else
        cJSON_ReplaceItemViaPointer(at.parent, at.item, value);
}

static const cJSON *like(fuzzer *f, cJSON *root, place at) {
    const cJSON *found = NULL;
    for (int tries = 0; tries < 8 && (!found || found == at.item); tries++) {
        cJSON *donor = fuzz_one_in(f, 3) || !f->documents.count ? root : FUZZ_ANY(f, f->documents);
        found = fuzz_json_find(f, donor, at.key, at.item->type);
    }
    return found ? found : at.item;
}

static cJSON *odd_value(fuzzer *f) {
    return cJSON_CreateRaw(fuzz_word(
        f, "null true false 0 1.5 \"\" \"1.5\" \"nan\" [] {} [[]] [null] [0,0] [1,2,3,4] [{}] "
           "{\"expr\":\"1\"} {\"expr\":\"\"} {\"expr\":1} \"]]\\n--\\r\\\"\\\\\" \"é中\""));
}

static cJSON *changed_string(fuzzer *f, const char *string) {
    wf_text text = {0};
    wf_text_add(&text, string);
    fuzz_mutate_text(f, &text);
    return cJSON_CreateString(wf_text_finish(&text, &f->scratch));
}

static cJSON *changed_value(fuzzer *f, cJSON *root, place at) {
    if (fuzz_one_in(f, 12)) return odd_value(f);
    if (cJSON_IsNumber(at.item)) return cJSON_CreateRaw(fuzz_number(f));
    if (cJSON_IsBool(at.item)) return cJSON_CreateBool(cJSON_IsFalse(at.item));
    if (cJSON_IsString(at.item) && fuzz_one_in(f, 2))
        return fuzz_one_in(f, 2) ? changed_string(f, at.item->valuestring)
                                 : cJSON_CreateString(fuzz_word(f, f->target->words));
    return cJSON_Duplicate(like(f, root, at), true);
}

static void add_child(fuzzer *f, cJSON *root, place at) {
    const cJSON *donor = like(f, root, at);
    const cJSON *child = cJSON_GetArrayItem(donor, fuzz_below(f, cJSON_GetArraySize(donor)));
    cJSON *copy = child ? cJSON_Duplicate(child, true) : odd_value(f);
    const char *key = child && !fuzz_one_in(f, 8) ? child->string : fuzz_word(f, f->target->words);
    if (cJSON_IsArray(at.item))
        cJSON_AddItemToArray(at.item, copy);
    else
        fuzz_json_set(at.item, wf_arena_copy(&f->scratch, key), copy);
}

void fuzz_json_change(fuzzer *f, cJSON *root) {
    place at = any_place(f, root, NULL, fuzz_one_in(f, 4) ? cJSON_Number : ~0);
    if (!at.item) return;
    bool is_container = at.item->type & (cJSON_Array | cJSON_Object);
    if (is_container && (!at.parent || fuzz_one_in(f, 2)))
        add_child(f, root, at);
    else if (fuzz_one_in(f, is_container ? 2 : 6))
        cJSON_Delete(cJSON_DetachItemViaPointer(at.parent, at.item));
    else
        replace(at, changed_value(f, root, at));
}

bool fuzz_mutate_json(fuzzer *f, wf_text *input, void (*change)(fuzzer *f, cJSON *root)) {
    cJSON *root = cJSON_Parse(wf_text_string(input));
    bool is_object = cJSON_IsObject(root);
    if (is_object) change(f, root);
    char *printed = is_object ? cJSON_PrintUnformatted(root) : NULL;
    if (printed) fuzz_splice(input, 0, input->length, printed, strlen(printed));
    cJSON_free(printed);
    cJSON_Delete(root);
    return is_object;
}
