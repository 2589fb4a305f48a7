#include "graph/collections.h"

#include <string.h>

#include "base/limits.h"
#include "model/records.h"

static wf_expression *new_collection(const wf_expression_context *context, wf_type type) {
    return wf_expression_new(context->arena, WF_IS_COLLECTION, type, NULL);
}

// A faulty item makes the whole faulty.
static wf_expression *with_item(const wf_expression_context *context, wf_expression *collection,
                                const char *key, wf_expression *item) {
    if (collection->kind == WF_IS_FAULTY) return collection;
    if (item->kind == WF_IS_FAULTY) return item;
    item->key = key;
    wf_expression_add(context->arena, collection, item);
    return collection;
}

wf_expression *wf_expression_of(const wf_expression_context *context, wf_type type,
                                wf_value value) {
    if (value.kind == WF_STRING && (type.kind == WF_ENTITY || type.kind == WF_PLACE))
        return wf_resolve_entity(context, value.string, "entity");
    if (!wf_is_collection(value.kind)) return wf_expression_literal(context->arena, value);
    static const wf_type any = {.kind = WF_ANY};
    if (type.kind == WF_ANY)
        type = (wf_type){value.kind == WF_LIST ? WF_LIST : WF_MAP, .element = &any};
    wf_collection contents = wf_contents(value);
    wf_expression *collection = new_collection(context, type);
    for (int i = 0; i < contents.count; i++)
        collection = with_item(context, collection, contents.keys ? contents.keys[i] : NULL,
                               wf_expression_of(context, wf_item_type(type, i), contents.items[i]));
    return collection;
}

static bool is_number(wf_type type) { return type.kind == WF_INTEGER || type.kind == WF_FLOAT; }

wf_type wf_common_type(wf_arena *arena, wf_type a, wf_type b) {
    if (a.kind == WF_NONE || wf_type_equal(a, b)) return b;
    if (b.kind == WF_NONE) return a;
    if (a.kind == WF_ANY || b.kind == WF_ANY) return wf_type_of(WF_ANY);
    if (is_number(a) && is_number(b)) return wf_type_of(WF_FLOAT);
    if (wf_part_count(a.kind) == 3 && wf_part_count(b.kind) == 3) return wf_type_of(WF_POINT);
    if (a.kind != b.kind || !a.element) return wf_type_of(WF_NONE);
    wf_type element = wf_common_type(arena, *a.element, *b.element);
    // A map that is written out may yet become a record, whose fields differ.
    if (element.kind == WF_NONE && a.kind == WF_MAP) element = wf_type_of(WF_ANY);
    return element.kind == WF_NONE ? element : wf_type_holding(arena, a.kind, element);
}

wf_expression *wf_convert_to_store(const wf_expression_context *context, wf_expression *typed,
                                   wf_type type, const char *what) {
    typed = wf_expression_convert(context, typed, type, what);
    bool may_be_long =
        typed->type.kind == WF_STRING && typed->kind != WF_IS_VARIABLE &&
        (typed->kind != WF_IS_LITERAL || strlen(typed->value.string) > WF_MAX_STRING_BYTES) &&
        !wf_is_helper(typed, "limit");
    return may_be_long ? wf_expression_helper(context->arena, "limit", typed->type, typed, NULL)
                       : typed;
}

static wf_expression *as_record(const wf_expression_context *context, const wf_expression *written,
                                wf_type type) {
    wf_fields fields = type.record->fields;
    wf_expression *record = new_collection(context, type);
    WF_EACH (key, &written->written_keys) {
        wf_expression_context there = *context;
        there.item = key->item;
        key->within = type.record->name;
        wf_note_mention(&there, *key);
    }
    WF_EACH (each, &written->operands) {
        wf_spelling spelling = {.wanted = (*each)->key};
        const wf_field *field = wf_fields_find(fields, spelling.wanted, &spelling);
        const char *what = wf_arena_format(context->arena, "for field \"%s\"", spelling.wanted);
        record = with_item(context, record, spelling.wanted,
                           field ? wf_convert_to_store(context, *each, field->type, what)
                                 : wf_expression_fault(context, (*each)->offset,
                                                       "record \"%s\" has no field \"%s\"%s",
                                                       type.record->name, spelling.wanted,
                                                       wf_spelling_hint(&spelling)));
    }
    WF_EACH (field, &fields) {
        bool given = false;
        WF_EACH (each, &record->operands) given |= wf_equal((*each)->key, field->name);
        if (!given)
            record = with_item(context, record, field->name,
                               wf_expression_of(context, field->type, wf_field_initial(field)));
    }
    return record;
}

wf_expression *wf_convert_written(const wf_expression_context *context,
                                  const wf_expression *written, wf_type type, const char *what) {
    if (type.record) return as_record(context, written, type);
    wf_expression *converted = new_collection(context, type);
    WF_EACH (each, &written->operands) {
        const char *key = (*each)->key;
        converted = with_item(context, converted, key,
                              wf_convert_to_store(context, *each, *type.element, what));
    }
    converted->offset = written->offset;
    converted->written_keys = written->written_keys;
    return converted;
}

// A map that is written out takes the type of a record beside it.
static wf_type type_beside(const wf_expression *written, wf_type other) {
    bool becomes_record =
        written->kind == WF_IS_COLLECTION && written->type.kind == WF_MAP && other.record;
    return becomes_record ? other : written->type;
}

wf_expression *wf_type_collection(const wf_expression_context *context, wf_expression *written) {
    wf_type element = wf_type_of(WF_NONE), record = element;
    WF_EACH (item, &written->operands)
        if ((*item)->type.record) record = (*item)->type;
    WF_EACH (item, &written->operands) {
        wf_type common = wf_common_type(context->arena, element, type_beside(*item, record));
        if (common.kind == WF_NONE && written->type.kind == WF_LIST)
            return wf_expression_fault(
                context, (*item)->offset, "a list's items have one type, but here are %s and %s",
                wf_type_phrase(element).text, wf_type_phrase((*item)->type).text);
        element = common.kind == WF_NONE ? wf_type_of(WF_ANY) : common;
    }
    if (wf_type_depth(element) >= WF_MAX_NESTING)
        return wf_expression_fault(context, written->offset,
                                   "this value is nested deeper than the limit of %d",
                                   WF_MAX_NESTING);
    return wf_convert_written(context, written,
                              wf_type_holding(context->arena, written->type.kind, element), "here");
}

static wf_expression *name_of(const wf_expression_context *context, const wf_expression *owner) {
    const char *name = wf_path_name(context->arena, owner);
    return name ? wf_expression_text(context->arena, name) : NULL;
}

static wf_expression *index_list(const wf_expression_context *context, wf_expression *list,
                                 wf_expression *index) {
    if (!is_number(index->type) && index->type.kind != WF_ANY && index->type.kind != WF_BOOLEAN)
        return wf_expression_fault(context, index->offset,
                                   "a list's index is a number, not %s; index_of() finds an item",
                                   wf_type_phrase(index->type).text);
    index = wf_expression_convert(context, index, wf_type_of(WF_INTEGER), "for an index");
    if (index->kind == WF_IS_LITERAL && index->value.integer < 0)
        wf_warn(context->site, context->item,
                "index %d is outside every list: the first item is 0, and the last is "
                "length(list) - 1",
                index->value.integer);
    wf_expression *item =
        wf_expression_new(context->arena, WF_IS_INDEX, *list->type.element, list, index, NULL);
    item->impure = true;
    return item;
}

wf_expression *wf_type_index(const wf_expression_context *context, const wf_expression *index) {
    wf_expression *owner = index->operands.items[0], *key = index->operands.items[1];
    if (owner->type.kind == WF_LIST) return index_list(context, owner, key);
    if (owner->type.kind == WF_MAP) {
        wf_type element = *owner->type.element;
        return wf_expression_new(
            context->arena, WF_IS_INDEX, element, owner,
            wf_expression_convert(context, key, wf_type_of(WF_STRING), "for a key"),
            wf_expression_of(context, element, wf_value_zero(element)), NULL);
    }
    if (owner->type.kind != WF_ANY)
        return wf_expression_fault(context, index->offset, "%s has no items%s",
                                   wf_type_phrase(owner->type).text,
                                   owner->type.record              ? "; name a field after a dot"
                                   : owner->type.kind == WF_STRING ? "; use slice()"
                                                                   : "");
    wf_expression *found = wf_expression_helper(context->arena, "collection.lookup", owner->type,
                                                owner, key, name_of(context, owner), NULL);
    found->impure = true;
    return found;
}

wf_expression *wf_collection_member(const wf_expression_context *context, wf_expression *owner,
                                    const wf_expression *member) {
    const wf_record_type *record = owner->type.record;
    if (!record) {
        bool asks_length = wf_choice_index((const char *const[]){"length", "count", "size", NULL},
                                           member->name) >= 0;
        const char *advice = asks_length ? "; write length(...)"
                             : owner->type.kind == WF_MAP
                                 ? wf_arena_format(context->arena, "; write [\"%s\"]", member->name)
                                 : "; take an item first, as in [0]";
        return wf_expression_fault(context, member->offset, "%s has no member \"%s\"%s",
                                   wf_type_phrase(owner->type).text, member->name, advice);
    }
    wf_mention mention = wf_mention_at(member, WF_MENTIONS_FIELD);
    mention.within = record->name;
    wf_note_mention(context, mention);
    wf_spelling spelling = {.wanted = member->name};
    const wf_field *field = wf_fields_find(record->fields, member->name, &spelling);
    if (!field)
        return wf_expression_fault(context, member->offset, "record \"%s\" has no field \"%s\"%s",
                                   record->name, member->name, wf_spelling_hint(&spelling));
    wf_expression *part = wf_expression_new(context->arena, WF_IS_PART, field->type, owner, NULL);
    part->name = field->name;
    return part;
}

bool wf_names_record_field(const wf_expression_context *context, const char *name) {
    if (context->catalogue->records)
        WF_EACH (entry, &context->catalogue->records->entries)
            if (wf_fields_find(((const wf_record_type *)entry->value)->fields, name, NULL))
                return true;
    return false;
}

// One side may be written out with maps where the other has records.
static wf_type operand_type(wf_arena *arena, const wf_expression *a, const wf_expression *b) {
    bool written_for_b = a->kind == WF_IS_COLLECTION && wf_type_contains(b->type, WF_RECORD) &&
                         (a->type.kind == WF_LIST) == (b->type.kind == WF_LIST);
    return written_for_b ? b->type : wf_common_type(arena, a->type, b->type);
}

wf_expression *wf_collection_operator(const wf_expression_context *context, wf_operator op,
                                      wf_expression *left, wf_expression *right) {
    if (!wf_is_collection(left->type.kind) || !wf_is_collection(right->type.kind)) return NULL;
    wf_type type = left->kind == WF_IS_COLLECTION ? operand_type(context->arena, left, right)
                                                  : operand_type(context->arena, right, left);
    bool joins = op == WF_ADD && type.kind == WF_LIST;
    if (type.kind == WF_NONE || (!joins && op != WF_EQUAL && op != WF_NOT_EQUAL)) return NULL;
    left = wf_expression_convert(context, left, type, "here");
    right = wf_expression_convert(context, right, type, "here");
    if (left->kind == WF_IS_FAULTY || right->kind == WF_IS_FAULTY)
        return left->kind == WF_IS_FAULTY ? left : right;
    wf_expression *call =
        wf_expression_helper(context->arena, joins ? "collection.concatenate" : "collection.equal",
                             joins ? type : wf_type_of(WF_BOOLEAN), left, right, NULL);
    call->impure |= joins;
    return op == WF_NOT_EQUAL ? wf_expression_new(context->arena, WF_IS_NOT, call->type, call, NULL)
                              : call;
}
