// Filling in the dialogue box's widgets, typing the line, and taking the player's answer.
#include "base/limits.h"
#include "base/utf8.h"
#include "engine/dialogue.h"
#include "world/widgets/dialogue.h"

enum { TICKS_PER_SOUND = 4 };

// The level's first, and in `owner` its entity. NULL if it has none.
static wf_dialogue *find_dialogue(wf_simulation *sim, const wf_world *world, wf_entity *owner) {
    sim->scratch.entities.count = 0;
    wf_world_tagged(world, NULL, &sim->scratch.entities);
    WF_EACH (entity, &sim->scratch.entities) {
        wf_dialogue *dialogue = wf_entity_data(world, *entity, &wf_dialogue_component);
        *owner = *entity;
        if (dialogue) return dialogue;
    }
    return NULL;
}

// A part that the box lacks takes anything.
static bool set(wf_widget *widget, const char *name, wf_value value, wf_error *error) {
    if (!widget) return true;
    const wf_component *component = wf_widget_components[widget->kind];
    wf_assignment assignment = {wf_fields_find(component->schema.fields, name, NULL), value};
    if (!assignment.field)
        return wf_fail(error, "%s is a %s, which has no \"%s\"",
                       wf_entity_mention(widget->world, widget->entity).text,
                       component->schema.name, name);
    return wf_entity_set(widget->world, widget->entity, component, &assignment, 1, error);
}

static bool show_if(wf_widget *widget, bool shown, wf_error *error) {
    return set(widget, "visible", WF_BOOLEAN_VALUE(shown), error);
}

static bool set_text(wf_widget *widget, const char *text, bool translates, wf_error *error) {
    if (!widget) return true;
    widget->constant = NULL;
    if (!set(widget, "text", WF_STRING_VALUE(text), error)) return false;
    if (!translates) return true;
    wf_entity_mark_text(widget->world, widget->entity);
    wf_entity_translate_text(widget->world, widget->entity);
    return true;
}

// The buttons, in the order of the options.
static const wf_entities *buttons_of(wf_simulation *sim, const wf_world *world,
                                     const wf_dialogue *dialogue) {
    sim->scratch.entities.count = 0;
    wf_entity_children(world, dialogue->options, &sim->scratch.entities);
    return &sim->scratch.entities;
}

static bool add_option(const wf_simulation *sim, wf_entity owner, const wf_dialogue *dialogue,
                       const char *text, wf_error *error) {
    wf_world *world = sim->world;
    if (!wf_entity_widget(world, dialogue->options) || !*dialogue->option)
        return wf_fail(error, "for a choice, its \"dialogue\" needs a panel as \"options\", and a "
                              "template as \"option\"");
    wf_blueprint *template = wf_world_template(world, owner, dialogue->option, error);
    wf_spawn_desc desc = {template, .initiator = owner, .parent = dialogue->options};
    wf_entity entity = template ? wf_world_spawn(world, &desc, error) : (wf_entity){0};
    if (!entity.generation) return false;
    wf_widget *button = wf_entity_data(world, entity, &wf_button_component);
    if (!button) return wf_fail(error, "the template \"%s\" has no button", dialogue->option);
    // An option may have been typed, so it gets marks here only as tr() would give them.
    if (!set_text(button, text, wf_map_get(&sim->tagged_cells, text), error)) return false;
    wf_entity_translate_text(world, entity);
    return show_if(button, *text, error);
}

static bool set_options(wf_simulation *sim, wf_entity owner, const wf_dialogue *dialogue,
                        const wf_strings *options, wf_error *error) {
    wf_entities old = {0};
    wf_entity_children(sim->world, dialogue->options, &old);
    WF_EACH (button, &old) wf_entity_destroy(sim->world, *button, owner);
    WF_FREE(&old);
    WF_EACH (text, options)
        if (!add_option(sim, owner, dialogue, *text, error)) return false;
    return show_if(wf_entity_widget(sim->world, dialogue->options), options->count > 0, error);
}

// A choice gets the focus only now, so that the press which finishes its line picks nothing.
static void reveal(wf_simulation *sim, wf_world *world, const wf_dialogue *dialogue, double share) {
    wf_error unreported; // Each part has taken these fields already.
    set(wf_entity_widget(world, dialogue->text), "reveal", WF_FLOAT_VALUE(fmin(share, 1)),
        &unreported);
    show_if(wf_entity_widget(world, dialogue->more), share >= 1 && !dialogue->choosing,
            &unreported);
    if (share < 1) return;
    wf_widget *first = NULL;
    WF_EACH (entity, buttons_of(sim, world, dialogue)) {
        wf_widget *button = wf_entity_data(world, *entity, &wf_button_component);
        if (button && button->hovered) return;
        if (button && button->visible && !first) first = button;
    }
    set(first, "focused", WF_BOOLEAN_VALUE(true), &unreported);
}

// Each line begins at its top, however far the last one was scrolled.
static void rewind_panels(const wf_widget *inner) {
    if (!inner) return;
    wf_world *world = inner->world;
    for (wf_entity at = inner->entity; at.generation; at = wf_entity_parent(world, at)) {
        wf_widget *panel = wf_entity_data(world, at, &wf_panel_component);
        if (panel) panel->scroll = 0;
    }
    wf_world_disarrange(world);
}

bool wf_show_line(wf_simulation *sim, const wf_dialogue_line *line, wf_error *error) {
    wf_world *world = sim->world;
    wf_entity owner = {0};
    wf_dialogue *dialogue = find_dialogue(sim, world, &owner);
    wf_widget *text = dialogue ? wf_entity_data(world, dialogue->text, &wf_label_component) : NULL;
    if (!text) return wf_fail(error, "it needs a \"dialogue\" component whose \"text\" is a label");
    wf_widget *speaker = wf_entity_widget(world, dialogue->speaker),
              *portrait = wf_entity_widget(world, dialogue->portrait);
    rewind_panels(text);
    rewind_panels(wf_entity_widget(world, dialogue->options));
    dialogue->choosing = line->options.count > 0;
    dialogue->skipping &= !dialogue->choosing;
    if (!set_text(text, line->text, line->translates_text, error) ||
        !set_text(speaker, line->speaker, line->translates_speaker, error) ||
        !show_if(speaker, *line->speaker, error) ||
        !set(portrait, "image", WF_STRING_VALUE(line->portrait), error) ||
        !show_if(portrait, *line->portrait, error) ||
        !set_options(sim, owner, dialogue, &line->options, error))
        return false;
    reveal(sim, world, dialogue, dialogue->skipping || dialogue->speed == 0 || !*line->text);
    wf_frontend_add(sim->frontend,
                    (wf_record){WF_RECORD_LINE, .text = wf_widget_words(text, &sim->scratch.text)});
    wf_driver_post(sim->driver,
                   (wf_event){.name = wf_intern(&sim->names, "line"), .target = owner});
    return true;
}

// -1 if none was pressed on this tick.
static int chosen_option(wf_simulation *sim, const wf_world *world, const wf_dialogue *dialogue) {
    const wf_entities *buttons = buttons_of(sim, world, dialogue);
    for (int i = 0; i < buttons->count; i++) {
        const wf_widget *button = wf_entity_data(world, buttons->items[i], &wf_button_component);
        if (button && button->used_at == sim->ticks + 1) return i;
    }
    return -1;
}

static void type_on(wf_simulation *sim, const wf_screen *box, const wf_dialogue *dialogue,
                    const wf_widget *text) {
    int length = wf_utf8_count(wf_widget_words(text, &sim->scratch.text));
    double step = dialogue->speed > 0 ? dialogue->speed / WF_TICKS_PER_SECOND / fmax(length, 1) : 1;
    reveal(sim, box->world, dialogue, text->reveal + step);
    if (!*dialogue->sound || wf_driver_now(box->driver) % TICKS_PER_SOUND) return;
    wf_cue cue = {WF_CUE_PLAY_SOUND, wf_intern(&sim->names, dialogue->sound), .volume = 1,
                  .pitch = 1, .owner = text->entity};
    wf_frontend_add(sim->frontend, (wf_record){WF_RECORD_SOUND, .text = cue.file, .cue = cue});
}

// Scrolls on through a line that is too long for its box. False if the end of it is in sight, or
// the typing has not yet left the page.
static bool turn_page(const wf_widget *text) {
    wf_widget *panel = text ? text->at.parent : NULL;
    while (panel && panel->scroll >= panel->at.overflow) panel = panel->at.parent;
    if (!panel) return false;
    wf_box all = wf_widget_bounds(text), seen = text->at.clip;
    if (wf_mix(all.top, all.bottom, text->reveal) <= seen.bottom + 1) return false;
    double page = fmax(panel->at.size.y - 2 * panel->padding - 2 * text->at.em, text->at.em);
    panel->scroll = fmin(round(panel->scroll + page), panel->at.overflow);
    wf_world_disarrange(panel->world);
    return true;
}

void wf_dialogue_tick(wf_ui_state *ui) {
    wf_simulation *sim = ui->sim;
    wf_screen *box = sim->screens.items[wf_simulation_lowest_running(sim)];
    wf_entity owner = {0};
    wf_dialogue *dialogue = box->is_dialogue_box ? find_dialogue(sim, box->world, &owner) : NULL;
    if (!dialogue) return;
    const wf_widget *text = wf_entity_data(box->world, dialogue->text, &wf_label_component);
    bool skips = wf_input_pressed(&sim->input, dialogue->skip), confirms = wf_ui_confirms(ui),
         is_typed = !text || text->reveal >= 1;
    if (skips && !dialogue->choosing && !dialogue->skipping) {
        dialogue->skipping = true;
        WF_EACH (asker, &box->openers)
            if (box->beneath)
                wf_driver_post(
                    box->beneath->driver,
                    (wf_event){.name = wf_intern(&sim->names, "skip"), .target = *asker});
    }
    int chosen = chosen_option(sim, box->world, dialogue);
    bool turned = confirms && !dialogue->choosing && !dialogue->skipping && turn_page(text);
    if (dialogue->choosing ? chosen >= 0 : dialogue->skipping || (confirms && is_typed && !turned))
        WF_PUSH(&sim->changes, (wf_change){WF_POP_SCREEN, box, .value = WF_INTEGER_VALUE(chosen)});
    else if (!is_typed && (confirms || skips))
        reveal(sim, box->world, dialogue, 1);
    else if (!is_typed)
        type_on(sim, box, dialogue, text);
}
