// The text that a widget shows. A constant is translated, and what a script or the player has made
// up never is.
#include "world/core/store.h"
#include "world/scene/internal.h"
#include "world/widgets/widget.h"

void wf_world_set_translation(wf_world *world, const wf_translation *translation) {
    world->eldest->translation = translation;
}

void wf_world_measure_labels(wf_world *world) {
    WF_EACH_LINK (link, &world->scenery->members) {
        wf_figure *figure = WF_OWNER(link, wf_figure, member);
        if (figure->component == &wf_label_component) wf_figure_changed(world->scenery, figure);
    }
}

void wf_entity_translate_text(wf_world *world, wf_entity entity) {
    for (int kind = 0; kind < WF_WIDGET_KINDS; kind++) {
        wf_widget *widget = wf_entity_data(world, entity, wf_widget_components[kind]);
        if (widget && kind != WF_PANEL) widget->constant = wf_intern(world->names, widget->text);
    }
}

// A field borrows its text from the level until something sets it.
static bool is_constant(const wf_widget *widget, const char *name, const char *text) {
    if (!widget->member.next) return false;
    const wf_instance *instance = WF_OWNER(widget, wf_instance, data);
    wf_fields fields = instance->kind->component->schema.fields;
    const wf_field *field = wf_fields_find(fields, name, NULL);
    if (!field || !field->translated) return false;
    return !(instance->owned >> (field - fields.items) & 1) || wf_equal(text, widget->constant);
}

static const char *shown(const wf_widget *widget, const char *name, const char *text) {
    const wf_translation *translation =
        widget->member.next ? widget->world->eldest->translation : 0;
    return translation && translation->exists && is_constant(widget, name, text)
               ? wf_translate(translation, text)
               : text;
}

const char *wf_widget_text(const wf_widget *widget) { return shown(widget, "text", widget->text); }

bool wf_widget_text_is_constant(const wf_widget *widget) {
    return is_constant(widget, "text", widget->text);
}

const char *wf_widget_placeholder(const wf_widget *widget) {
    return shown(widget, "placeholder", widget->placeholder);
}
