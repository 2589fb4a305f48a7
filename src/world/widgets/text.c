// The text that a widget shows. A constant is translated, and all its tags count. What a script or
// the player has made up is never translated, and only its marked tags count.
#include <string.h>

#include "base/limits.h"
#include "model/text_tags.h"
#include "world/core/store.h"
#include "world/core/transfer.h"
#include "world/scene/internal.h"
#include "world/widgets/widget.h"

void wf_world_set_translation(wf_world *world, const wf_translation *translation) {
    world->eldest->translation = translation;
    world->eldest->content_changes++;
}

void wf_world_measure_labels(wf_world *world) {
    WF_EACH_LINK (link, &world->scenery->members) {
        wf_figure *figure = WF_OWNER(link, wf_figure, member);
        if (figure->component == &wf_label_component) wf_figure_changed(world->scenery, figure);
    }
}

void wf_entity_translate_text(wf_world *world, wf_entity entity) {
    wf_world_disarrange(world);
    for (int kind = 0; kind < WF_WIDGET_KINDS; kind++) {
        wf_widget *widget = wf_entity_data(world, entity, wf_widget_components[kind]);
        if (widget && kind != WF_PANEL) widget->constant = wf_intern(world->names, widget->text);
    }
}

static wf_instance *instance_of(const wf_widget *widget) {
    return WF_OWNER(widget, wf_instance, data);
}

// NULL unless it has one that is for translating. A row of tweakables is no component.
static const wf_field *field_named(const wf_widget *widget, const char *name) {
    if (!widget->member.next) return NULL;
    const wf_field *field =
        wf_fields_find(instance_of(widget)->kind->component->schema.fields, name, NULL);
    return field && field->translated ? field : NULL;
}

void wf_entity_mark_text(wf_world *world, wf_entity entity) {
    for (int kind = 0; kind < WF_WIDGET_KINDS; kind++) {
        const wf_widget *widget = wf_entity_data(world, entity, wf_widget_components[kind]);
        const wf_field *field = widget ? field_named(widget, "text") : NULL;
        if (!field || !wf_has_tags(widget->text)) continue;
        char *marked = wf_duplicate(widget->text);
        wf_mark_tags(marked);
        wf_slot_assign(world, wf_slot_of(world, entity), wf_widget_components[kind],
                       &(wf_assignment){field, WF_STRING_VALUE(marked)}, 1);
        wf_free(marked);
    }
}

typedef struct shown {
    const char *text;
    bool is_constant;
} shown;

// A player may type the very constant that the widget had before, but cannot mark its tags.
static shown shown_in(const wf_widget *widget, const char *name, const char *text) {
    const wf_translation *translation =
        widget->member.next ? widget->world->eldest->translation : 0;
    bool translates = translation && translation->exists;
    const wf_field *field =
        text && (translates || strchr(text, '[')) ? field_named(widget, name) : 0;
    if (!field) return (shown){text, false};
    const char *marked = wf_instance_marked_text(instance_of(widget), field);
    if (marked && (!wf_equal(text, widget->constant) || wf_has_unmarked_tags(marked)))
        return (shown){marked, false};
    return (shown){wf_translate(translation, text), true};
}

const char *wf_widget_text(const wf_widget *widget) {
    return shown_in(widget, "text", widget->text).text;
}

bool wf_widget_has_all_tags(const wf_widget *widget) {
    return shown_in(widget, "text", widget->text).is_constant;
}

const char *wf_widget_words(const wf_widget *widget, wf_text *words) {
    shown own = shown_in(widget, "text", widget->text);
    wf_text_clear(words);
    wf_text_add_untagged(words, own.text, own.is_constant);
    return wf_text_string(words);
}

const char *wf_widget_placeholder(const wf_widget *widget) {
    return shown_in(widget, "placeholder", widget->placeholder).text;
}

const char *wf_widget_marked_text(const wf_widget *widget) {
    const wf_field *field =
        widget->text && wf_has_tags(widget->text) ? field_named(widget, "text") : 0;
    return field ? wf_instance_marked_text(instance_of(widget), field) : NULL;
}

void wf_widget_transfer_marks(wf_transfer *t, wf_widget *widget) {
    const char *marked = wf_transfer_reads(t) ? NULL : wf_widget_marked_text(widget);
    wf_transfer_string(t, "marked", &marked);
    if (!marked || !wf_transfer_reads(t)) return;
    // It is not yet among the living widgets.
    const wf_field *field =
        wf_fields_find(instance_of(widget)->kind->component->schema.fields, "text", NULL);
    if (field && field->translated && strlen(marked) <= WF_MAX_STRING_BYTES)
        wf_instance_assign(instance_of(widget), (wf_assignment){field, WF_STRING_VALUE(marked)});
}
