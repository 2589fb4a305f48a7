// Knowing an entity again in a level that has been edited, when it has no name to go by.
#include "model/json.h"
#include "world/level/blueprint.h"

// The order of an object's members does not count, since the editor may change it. Scripts do not
// either, since they are long and edited often.
static uint64_t hash_json(const cJSON *item) {
    wf_hash hash = {0};
    wf_hash_string(&hash, item->string);
    wf_hash_string(&hash, item->valuestring);
    WF_HASH_NUMBERS(&hash, cJSON_IsNumber(item) ? item->valuedouble : cJSON_IsTrue(item));
    if (wf_equal(item->string, "scripts")) return 0;
    for (const cJSON *part = item->child; part; part = part->next)
        hash.bits =
            part->string ? hash.bits + hash_json(part) : wf_hash_pair(hash.bits, hash_json(part));
    return hash.bits;
}

static void hash_scripts(const wf_blueprint *blueprint, wf_hash *hash) {
    WF_EACH (script, &blueprint->scripts) {
        const char *name = wf_json_text(script->json, "name");
        const cJSON *nodes = wf_json_member(script->json, "nodes");
        wf_hash_string(hash, wf_json_text(script->json, "graph"));
        wf_hash_string(hash, name || !nodes ? name : wf_json_text(nodes->child, "id"));
    }
}

void wf_blueprint_take_marks(wf_blueprint *blueprint) {
    wf_makeup *makeup = blueprint->makeup;
    wf_excerpt source = blueprint->source;
    wf_hash hash = {0};
    if (source.document->places && !blueprint->owner && source.json->valuedouble != 0) {
        wf_hash_string(&hash, source.document->path);
        WF_HASH_NUMBERS(&hash, source.json->valuedouble);
        makeup->content_mark = hash.bits;
        return;
    }
    if (blueprint->name) return;
    wf_hash_string(&hash, blueprint->base ? blueprint->base->name : NULL);
    hash_scripts(blueprint, &hash);
    makeup->content_mark = wf_hash_pair(hash.bits, hash_json(source.json));
    const cJSON *components = wf_json_member(source.json, "components"), *component = NULL;
    cJSON_ArrayForEach (component, components) {
        wf_hash name = {0};
        wf_hash_string(&name, component->string);
        if (!wf_equal(component->string, "transform")) hash.bits += name.bits;
    }
    makeup->kind_mark = hash.bits;
}

void wf_blueprint_marks(const wf_blueprint *blueprint, uint64_t marks[WF_MARKS]) {
    const wf_makeup *makeup = blueprint->makeup;
    wf_transform at = wf_blueprint_transform(blueprint);
    wf_hash prefix = {0}, place = {0};
    wf_hash_string(&prefix, makeup->scope->prefix);
    WF_HASH_NUMBERS(&place, at.x, at.y);
    wf_hash_string(&place, blueprint->base ? blueprint->base->name : NULL);
    uint64_t kind = makeup->kind_mark;
    marks[0] = makeup->content_mark;
    marks[1] = kind ? wf_hash_pair(kind, place.bits) : 0;
    marks[2] = kind;
    marks[3] = kind && (blueprint->base || at.x != 0 || at.y != 0) ? place.bits : 0;
    // They are cut to what a number of JSON holds.
    for (int i = 0; i < WF_MARKS; i++)
        if (marks[i]) marks[i] = wf_hash_pair(marks[i], prefix.bits) >> 20;
}
