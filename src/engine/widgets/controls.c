// What buttons, check boxes, sliders and text fields do.
#include <string.h>

#include "base/unicode/graphemes.h"
#include "base/utf8.h"
#include "engine/widgets/internal.h"

enum { KEY_STEPS = 20 }; // Across a slider that has no step.

void wf_widget_raise(const wf_ui_state *ui, const wf_widget *widget, const char *name,
                     wf_value value) {
    wf_simulation *sim = ui->sim;
    WF_EACH (screen, &sim->screens)
        if ((*screen)->world == widget->world) wf_simulation_enter(sim, *screen);
    wf_simulation_post_world_events(sim); // Its `spawn` comes first.
    // Only a listener interns a name, which is how the pointer knows that a game has one.
    const char *known = wf_map_get(&sim->names.map, name);
    wf_driver_post(sim->driver, (wf_event){.name = known ? known : wf_duplicate(name),
                                           .owns_name = !known,
                                           .target = widget->entity,
                                           .value = value,
                                           .has_pointer = true,
                                           .pointer = ui->pointer});
}

static void changed(const wf_ui_state *ui, wf_widget *control, wf_value value) {
    if (!control->tweak || wf_tweak_apply(ui->sim, control, &value))
        wf_widget_raise(ui, control, "change", value);
}

void wf_control_activate(const wf_ui_state *ui, wf_widget *control) {
    control->used_at = ui->sim->ticks + 1;
    control->picking = false;
    if (control->kind == WF_BUTTON) wf_widget_raise(ui, control, "activate", (wf_value){0});
    if (control->kind == WF_TEXT_FIELD)
        wf_widget_raise(ui, control, "activate", WF_STRING_VALUE(control->text));
    if (control->kind != WF_CHECKBOX) return;
    control->checked = !control->checked;
    changed(ui, control, WF_BOOLEAN_VALUE(control->checked));
}

static void slide(const wf_ui_state *ui, wf_widget *slider, double value) {
    if (slider->step > 0 && value < slider->max)
        value -= remainder(value - slider->min, slider->step);
    // So that three steps of 0.1 are the 0.3 that a script compares with.
    if (slider->max - slider->min > 1e-6) value = round(value * 1e9) / 1e9 + 0.0;
    value = fmax(slider->min, fmin(value, slider->max));
    if (value == slider->value) return;
    slider->value = value;
    changed(ui, slider, WF_FLOAT_VALUE(value));
}

static double along(const wf_widget *widget, wf_xy at) {
    wf_affine inverse;
    return wf_affine_invert(widget->at.map, &inverse) ? wf_affine_apply(inverse, at).x : 0;
}

bool wf_slider_takes(const wf_widget *slider, wf_xy at) {
    return wf_box_holds(wf_box_grown(wf_slider_track(slider), slider->at.em),
                        (wf_xy){along(slider, at), 0});
}

void wf_slider_drag(const wf_ui_state *ui, wf_widget *slider, wf_xy at) {
    wf_box track = wf_slider_track(slider);
    double part = (along(slider, at) - track.left) / fmax(track.right - track.left, 1);
    slide(ui, slider, slider->min + fmax(0, fmin(part, 1)) * (slider->max - slider->min));
}

void wf_slider_nudge(const wf_ui_state *ui, wf_widget *slider, int sign, bool fast) {
    double usual = (slider->max - slider->min) / KEY_STEPS;
    slide(ui, slider,
          slider->value +
              sign * (slider->step > 0 && !fast ? slider->step : fmax(slider->step, usual)));
}

// Puts a character, or nothing for 0, in place of some bytes, and the caret after it.
static void splice(const wf_ui_state *ui, wf_widget *field, size_t start, size_t end,
                   uint32_t character) {
    if (start == end && (!character || wf_utf8_count(field->text) >= field->max_length)) return;
    wf_text *text = &ui->sim->scratch.text;
    char bytes[4];
    wf_text_clear(text);
    wf_text_add_bytes(text, field->text, start);
    if (character) wf_text_add_bytes(text, bytes, wf_utf8_write(character, bytes));
    field->caret = text->length;
    wf_text_add(text, field->text + end);
    wf_assignment assignment = {wf_fields_find(wf_text_field_component.schema.fields, "text", NULL),
                                WF_STRING_VALUE(wf_text_string(text))};
    wf_error error;
    if (wf_entity_set(field->world, field->entity, &wf_text_field_component, &assignment, 1,
                      &error))
        changed(ui, field, WF_STRING_VALUE(field->text));
}

void wf_field_click(const wf_ui_state *ui, wf_widget *field, wf_xy at) {
    wf_field_line line = wf_field_line_of(field);
    field->caret = wf_text_index(&line.style, field->text, along(field, at) - line.left);
    field->used_at = ui->sim->ticks + 1;
}

void wf_field_type(const wf_ui_state *ui, wf_widget *field, uint32_t character) {
    size_t caret = wf_field_line_of(field).index;
    field->used_at = ui->sim->ticks + 1;
    field->picking = false;
    if (character >= ' ' && character != 0x7F) splice(ui, field, caret, caret, character);
}

void wf_field_edit(const wf_ui_state *ui, wf_widget *field, wf_edit edit) {
    wf_field_line line = wf_field_line_of(field);
    size_t caret = line.index, before = wf_grapheme_before(field->text, caret),
           after = wf_grapheme_after(field->text, caret);
    field->used_at = ui->sim->ticks + 1;
    field->picking = false;
    switch (edit) {
    case WF_EDIT_BACKSPACE: splice(ui, field, before, caret, 0); break;
    case WF_EDIT_DELETE: splice(ui, field, caret, after, 0); break;
    case WF_EDIT_LEFT: field->caret = line.measure.from_right ? after : before; break;
    case WF_EDIT_RIGHT: field->caret = line.measure.from_right ? before : after; break;
    case WF_EDIT_HOME: field->caret = 0; break;
    case WF_EDIT_END: field->caret = SIZE_MAX; break;
    default: break;
    }
}

// As on an arcade machine: up and down turn the last character, right adds one, left removes one.
void wf_field_pick(const wf_ui_state *ui, wf_widget *field, wf_xy direction) {
    static const char wheel[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-_ ";
    size_t end = strlen(field->text), last = wf_grapheme_before(field->text, end);
    field->picking = true;
    field->caret = SIZE_MAX;
    if (direction.x < 0) {
        splice(ui, field, last, end, 0);
    } else if (direction.x > 0 || !end) {
        splice(ui, field, end, end, 'A');
    } else if (direction.y != 0) {
        const char *now = strchr(wheel, field->text[last]);
        int count = WF_COUNT(wheel) - 1, next = now ? (int)(now - wheel) + (int)direction.y : 0;
        splice(ui, field, last, end, (uint8_t)wheel[(next + count) % count]);
    }
}
