#include "model/mention.h"

#include "model/json.h"
#include "model/records.h"

void wf_literal_find_mentions(const wf_document *document, const cJSON *json, wf_type type,
                              wf_mention_visitor *visit, void *user) {
    if (cJSON_IsString(json) && (type.kind == WF_ENTITY || type.names == WF_NAME_TEMPLATE))
        visit(user,
              &(wf_mention){type.names ? WF_MENTIONS_TEMPLATE : WF_MENTIONS_ENTITY, WF_AS_VALUE,
                            json->valuestring, .document = document, .item = json});
    if (!wf_is_collection(type.kind)) return;
    if (type.kind == WF_LIST ? !cJSON_IsArray(json) : !cJSON_IsObject(json)) return;
    for (const cJSON *item = json->child; item; item = item->next) {
        int index = type.record ? wf_json_field_index(NULL, item, type) : 0;
        if (type.record)
            visit(user, &(wf_mention){WF_MENTIONS_FIELD, WF_AS_KEY, item->string, type.record->name,
                                      .document = document, .item = item});
        if (index >= 0)
            wf_literal_find_mentions(document, item, wf_item_type(type, index), visit, user);
    }
}
