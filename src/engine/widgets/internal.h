// What the files of this folder share.
#pragma once

#include "engine/widgets/widgets.h"

static inline bool wf_is_usable(const wf_widget *widget) {
    return wf_is_control(widget) && widget->at.shown && widget->at.enabled;
}

static inline bool wf_scrolls(const wf_widget *panel) {
    return panel->layout == WF_LAYOUT_COLUMN || panel->layout == WF_LAYOUT_GRID;
}

// Each part is -1, 0 or 1.
static inline wf_xy wf_anchor_side(int anchor) {
    div_t cell = div(anchor - 1, 3);
    return anchor == WF_ANCHOR_NONE ? (wf_xy){0, 0} : (wf_xy){cell.rem - 1, cell.quot - 1};
}

// panels.c
double wf_room_in_panel(const wf_widget *child); // The width to keep within, or 0.
void wf_panel_measure(wf_widget *panel);         // Once its children have their sizes.
void wf_panel_lay_out(wf_widget *panel);         // Once it has its own.

// controls.c
void wf_widget_raise(const wf_ui_state *ui, const wf_widget *widget, const char *name,
                     wf_value value);
void wf_control_activate(const wf_ui_state *ui, wf_widget *control);
bool wf_slider_takes(const wf_widget *slider, wf_xy at); // Not on its caption or its number.
void wf_slider_drag(const wf_ui_state *ui, wf_widget *slider, wf_xy at);
void wf_slider_nudge(const wf_ui_state *ui, wf_widget *slider, int sign, bool fast);
void wf_field_click(const wf_ui_state *ui, wf_widget *field, wf_xy at);
void wf_field_type(const wf_ui_state *ui, wf_widget *field, uint32_t character);
void wf_field_edit(const wf_ui_state *ui, wf_widget *field, wf_edit edit);
void wf_field_pick(const wf_ui_state *ui, wf_widget *field, wf_xy direction);

// focus.c
void wf_focus_give(wf_ui_state *ui, wf_widget *control); // NULL takes it away.
void wf_focus_find(wf_ui_state *ui);                     // From the fields, which scripts may set.
void wf_focus_key(wf_ui_state *ui, wf_edit edit);
void wf_focus_follow_actions(wf_ui_state *ui);
void wf_focus_remember(wf_ui_state *ui); // Before scripts can take the control away.

// tweakables.c
void wf_tweakables_refresh(wf_simulation *sim, wf_widget *tweakables);
// Sets what a row stands for from the row. False if that is gone, or refuses.
bool wf_tweak_apply(wf_simulation *sim, const wf_widget *row, wf_value *value);
