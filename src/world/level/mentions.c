// Handing out the places where a blueprint names an entity or a template.
#include "model/json.h"
#include "world/level/blueprint.h"

typedef struct listener {
    wf_mention_visitor *visit;
    void *user;
} listener;

static void tell(listener to, wf_mention_kind kind, wf_excerpt source) {
    if (!cJSON_IsString(source.json)) return;
    to.visit(to.user, &(wf_mention){kind, WF_AS_VALUE, source.json->valuestring,
                                    .document = source.document, .item = source.json});
}

static wf_excerpt member_of(const wf_blueprint *blueprint, const char *key) {
    return (wf_excerpt){blueprint->source.document, wf_json_member(blueprint->source.json, key)};
}

void wf_blueprint_find_mentions(const wf_blueprint *blueprint, wf_mention_visitor *visit,
                                void *user) {
    listener to = {visit, user};
    const wf_makeup *own = blueprint->makeup,
                    *base = blueprint->base ? blueprint->base->makeup : NULL;
    tell(to, WF_MENTIONS_TEMPLATE, member_of(blueprint, wf_blueprint_base_key(blueprint)));
    tell(to, WF_MENTIONS_PARENT, member_of(blueprint, "parent"));
    if (!base || own->links.items != base->links.items)
        WF_EACH (link, &own->links) tell(to, WF_MENTIONS_LINK_TARGET, link->source);
    if (!base || own->fields.items != base->fields.items)
        WF_EACH (each, &own->fields)
            tell(to,
                 each->field->type.kind == WF_ENTITY ? WF_MENTIONS_ENTITY : WF_MENTIONS_TEMPLATE,
                 each->source);
}
