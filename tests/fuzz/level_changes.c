// Changes to a level that a designer might make, drawn from the declarations of the nodes and the
// components, so that most of them pass the check.
#include <string.h>

#include "engine/inside.h"
#include "fuzz.h"

#define ENTITIES "self self hero other initiator trigger e"
#define EVENTS "spawn spawn tick activate destroy enter exit contact death ping"

static const wf_simulation *simulation_of(fuzzer *f) {
    return wf_engine_simulation(f->engine ? f->engine : fuzz_engine(f));
}

static cJSON *word(fuzzer *f, const char *words) { return cJSON_CreateString(fuzz_word(f, words)); }

static cJSON *list_in(cJSON *object, const char *key) {
    if (!cJSON_IsArray(cJSON_GetObjectItemCaseSensitive(object, key)))
        fuzz_json_set(object, key, cJSON_CreateArray());
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static cJSON *object_in(cJSON *object, const char *key) {
    if (!cJSON_IsObject(cJSON_GetObjectItemCaseSensitive(object, key)))
        fuzz_json_set(object, key, cJSON_CreateObject());
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static cJSON *append(cJSON *object, const char *key) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(list_in(object, key), item);
    return item;
}

static cJSON *any_in(fuzzer *f, cJSON *object, const char *key) {
    const cJSON *list = list_in(object, key);
    cJSON *item = cJSON_GetArrayItem(list, fuzz_below(f, cJSON_GetArraySize(list)));
    return cJSON_IsObject(item) ? item : append(object, key);
}

static const char *text_in(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text ? text : "";
}

static const wf_schema *any_component(fuzzer *f) {
    return FUZZ_ANY(f, *wf_world_schemas(simulation_of(f)->world));
}

static const wf_field *any_field(fuzzer *f, wf_fields fields) {
    return fields.count ? &fields.items[fuzz_below(f, fields.count)] : NULL;
}

static const char *member_name(fuzzer *f, wf_name_kind kind) {
    const wf_schema *component = any_component(f);
    const wf_field *field = any_field(f, component->fields);
    const char *name = field ? field->name : "";
    if (kind == WF_NAME_FUNCTION && component->function_count)
        name = component->functions[fuzz_below(f, component->function_count)].name;
    return wf_arena_format(&f->scratch, "%s.%s", component->name, name);
}

// What game/ and the seeds have of each kind.
static const char *name_of(fuzzer *f, wf_name_kind kind) {
    static const char *const names[WF_NAME_KIND_COUNT] = {
        [WF_NAME_NONE] = "hero other tag ping spawn tick  é]]\n x,y",
        [WF_NAME_ACTION] = "use",
        [WF_NAME_AXIS] = "x",
        [WF_NAME_IMAGE] = "art.png",
        [WF_NAME_SOUND] = "beep.wav",
        [WF_NAME_MUSIC] = "beep.wav",
        [WF_NAME_FONT] = "font.fnt",
        [WF_NAME_MAP] = "map.tmx",
        [WF_NAME_TEMPLATE] = "thing",
        [WF_NAME_LEVEL] = "levels/other.json levels/fuzzed.json",
        [WF_NAME_GRAPH] = "graphs/called.json",
        [WF_NAME_GROUP] = "wall shot",
        [WF_NAME_VARIABLE] = "own",
        [WF_NAME_SCRIPT] = "main",
        [WF_NAME_STATE] = "calm cross",
        [WF_NAME_LINK] = "friend"};
    if (kind == WF_NAME_COMPONENT) return any_component(f)->name;
    if (kind == WF_NAME_FIELD || kind == WF_NAME_FUNCTION) return member_name(f, kind);
    return fuzz_word(f, names[kind] ? names[kind] : "hero");
}

static cJSON *numbers(fuzzer *f, int count) {
    cJSON *list = cJSON_CreateArray();
    while (count--) cJSON_AddItemToArray(list, cJSON_CreateRaw(fuzz_number(f)));
    return list;
}

static void set_component(fuzzer *f, cJSON *components);

static cJSON *literal(fuzzer *f, const wf_field *field) {
    int choices = 0;
    while (field->choices && field->choices[choices]) choices++;
    if (choices) return cJSON_CreateString(field->choices[fuzz_below(f, choices)]);
    cJSON *value = NULL;
    if (wf_field_is_formula(field))
        return cJSON_CreateString(
            fuzz_expression(f, wf_equal(field->name, "items") ? WF_LIST : WF_ANY));
    if (field->setting == WF_SETTING_LIST_PATH) return cJSON_CreateString(fuzz_path(f, WF_LIST));
    if (field->setting == WF_SETTING_MAP_PATH) return cJSON_CreateString(fuzz_path(f, WF_MAP));
    if (field->setting == WF_SETTING_MEMBER) return word(f, "price title at.x x name");
    if (field->setting == WF_SETTING_VALUES) return cJSON_CreateRaw("{\"own\": 2}");
    if (field->setting == WF_SETTING_FIELDS) {
        set_component(f, value = cJSON_CreateObject());
        return value;
    }
    switch (field->type.kind) {
    case WF_BOOLEAN: return cJSON_CreateBool(fuzz_one_in(f, 2));
    case WF_STRING: return cJSON_CreateString(name_of(f, field->names));
    case WF_COLOR: return word(f, "#ff8000 #00000000 #ffffff80");
    case WF_ENTITY: return word(f, ENTITIES);
    case WF_PLACE: return fuzz_one_in(f, 2) ? word(f, ENTITIES) : numbers(f, 2);
    case WF_VECTOR:
    case WF_POINT: return numbers(f, 2);
    case WF_LIST: return numbers(f, fuzz_below(f, 5));

    case WF_POINTS:
        value = cJSON_CreateArray();
        for (int i = fuzz_below(f, 6); i > 0; i--) cJSON_AddItemToArray(value, numbers(f, 2));
        return value;

    default: break;
    }
    if (field->minimum < field->maximum && fuzz_one_in(f, 3))
        return cJSON_CreateNumber(fuzz_one_in(f, 2) ? field->minimum : field->maximum);
    return cJSON_CreateRaw(fuzz_number(f));
}

static void set_field(fuzzer *f, cJSON *object, const wf_field *field, int expression_chances) {
    if (!field) return;
    if (!fuzz_one_in(f, expression_chances)) {
        fuzz_json_set(object, field->name, literal(f, field));
        return;
    }
    const char *text =
        field->names && fuzz_one_in(f, 2)
            ? wf_arena_format(&f->scratch, "b ? \"%s\" : s", name_of(f, field->names))
            : fuzz_expression(f, field->type.kind);
    fuzz_json_set(object_in(object, field->name), "expr", cJSON_CreateString(text));
}

static void set_component(fuzzer *f, cJSON *components) {
    const wf_schema *component = any_component(f);
    const cJSON *present = cJSON_GetArrayItem(components, fuzz_below(f, 4));
    if (present)
        component =
            wf_schemas_find(wf_world_schemas(simulation_of(f)->world), present->string, NULL);
    if (!component) return;
    cJSON *fields = object_in(components, component->name);
    for (int i = fuzz_below(f, 3); i >= 0; i--)
        set_field(f, fields, any_field(f, component->fields), 20);
}

static cJSON *any_entity(fuzzer *f, cJSON *level) {
    cJSON *entity = fuzz_json_find(
        f, level, fuzz_word(f, "entities entities entities children thing"), cJSON_Object);
    return entity ? entity : any_in(f, level, "entities");
}

static void change_entity(fuzzer *f, cJSON *level) {
    cJSON *entity = fuzz_one_in(f, 6) ? append(level, "entities") : any_entity(f, level);
    const char *name = fuzz_word(f, "hero other");
    switch (fuzz_below(f, 16)) {
    case 0: fuzz_json_set(entity, fuzz_word(f, "name parent"), cJSON_CreateString(name)); break;
    case 1: fuzz_json_set(object_in(entity, "links"), "friend", cJSON_CreateString(name)); break;
    case 2: fuzz_json_set(entity, "template", cJSON_CreateString("thing")); break;
    case 3: fuzz_json_set(entity, "enabled", cJSON_CreateBool(fuzz_one_in(f, 2))); break;
    case 4: cJSON_AddItemToArray(list_in(append(entity, "scripts"), "on"), word(f, EVENTS)); break;
    default: set_component(f, object_in(entity, "components")); break;
    }
}

static const wf_node_type *type_of(fuzzer *f, const cJSON *node) {
    return wf_map_get(&simulation_of(f)->node_types, text_in(node, "type"));
}

static void add_fiber(fuzzer *f, cJSON *script, const cJSON *from, const cJSON *to) {
    const wf_node_type *source = type_of(f, from), *sink = type_of(f, to);
    cJSON *fiber = append(script, "fibers");
    cJSON_AddStringToObject(fiber, "from", text_in(from, "id"));
    cJSON_AddStringToObject(fiber, "to", text_in(to, "id"));
    if (source && source->outputs.count && fuzz_one_in(f, 2))
        cJSON_AddStringToObject(fiber, "output", FUZZ_ANY(f, source->outputs));
    else if (source && source->cases.count && fuzz_one_in(f, 2))
        cJSON_AddStringToObject(fiber, "output", FUZZ_ANY(f, source->cases));
    else if (fuzz_one_in(f, 4))
        cJSON_AddBoolToObject(fiber, "when", fuzz_one_in(f, 2));
    if (sink && sink->inputs.count && fuzz_one_in(f, 3))
        cJSON_AddStringToObject(fiber, "input", FUZZ_ANY(f, sink->inputs));
}

static void change_node(fuzzer *f, cJSON *node) {
    const wf_node_type *type = type_of(f, node);
    if (fuzz_one_in(f, 5)) fuzz_json_set(node, "target", word(f, ENTITIES));
    if (!type) return;
    if (type->value.kind != WF_NONE && fuzz_one_in(f, 3))
        fuzz_json_set(node, "store",
                      fuzz_one_in(f, 3) ? cJSON_CreateString(fuzz_path(f, WF_ANY))
                                        : word(f, "b i j f s s v e"));
    set_field(f, object_in(node, "settings"), any_field(f, type->settings), 3);
}

static void add_node(fuzzer *f, cJSON *script) {
    const wf_map *types = &simulation_of(f)->node_types;
    const char *common = "null wait expression first repeat for_each add_item go_to_state deal";
    const wf_node_type *type = fuzz_one_in(f, 3) ? wf_map_get(types, fuzz_word(f, common)) : NULL;
    if (!type) type = FUZZ_ANY(f, types->entries).value;
    cJSON *before = list_in(script, "nodes")->child ? any_in(f, script, "nodes") : NULL;
    cJSON *node = append(script, "nodes");
    cJSON_AddStringToObject(node, "id", wf_arena_format(&f->scratch, "n%d", fuzz_below(f, 1000)));
    cJSON_AddStringToObject(node, "type", type->name);
    for (int i = 0; i < type->settings.count; i++)
        if (type->settings.items[i].required || fuzz_one_in(f, 3))
            set_field(f, object_in(node, "settings"), &type->settings.items[i], 5);
    change_node(f, node);
    if (before && !fuzz_one_in(f, 5)) add_fiber(f, script, before, node);
}

// Under the name of one of the game's, which expressions use, and perhaps of another type.
static void add_variable(fuzzer *f, cJSON *script) {
    const char *name =
        fuzz_word(f, "boolean integer integer float string color vector point entity list");
    cJSON *variable = append(script, "variables");
    cJSON_AddStringToObject(variable, "name",
                            fuzz_one_in(f, 4) ? fuzz_word(f, "own i j f") : (char[]){*name, 0});
    cJSON_AddStringToObject(variable, "type", name);
    if (wf_equal(name, "list")) cJSON_AddItemToObject(variable, "of", word(f, "integer float"));
    cJSON_AddItemToObject(variable, "scope", word(f, "script script controller object"));
    cJSON_AddItemToObject(variable, "value", literal(f, &(wf_field){.type = wf_type_named(name)}));
}

void fuzz_change_level(fuzzer *f, cJSON *level) {
    cJSON *script = fuzz_json_find(f, level, "scripts", cJSON_Object);
    if (!script || fuzz_one_in(f, 4)) {
        change_entity(f, level);
        return;
    }
    int choice = list_in(script, "nodes")->child ? fuzz_below(f, 20) : 0;
    if (choice < 7) {
        add_node(f, script);
    } else if (choice < 12) {
        const cJSON *from = any_in(f, script, "nodes");
        add_fiber(f, script, from, any_in(f, script, "nodes"));
    } else if (choice < 16) {
        change_node(f, any_in(f, script, "nodes"));
    } else if (choice == 16) {
        add_variable(f, script);
    } else if (choice == 17) {
        cJSON_AddItemToArray(list_in(script, "on"), word(f, EVENTS));
    } else if (choice == 18) {
        fuzz_json_set(script, "retrigger", word(f, "parallel ignore restart queue"));
    } else {
        fuzz_json_set(script, "if", cJSON_CreateString(fuzz_expression(f, WF_BOOLEAN)));
    }
}
