// Where widgets and their parts are. Text is measured in the built-in font, whichever one draws
// it, so that a tick is the same with or without a game's font files.
#pragma once

#include "media/text.h"
#include "world/widgets/widget.h"

// What layout measures text and pictures with.
typedef struct wf_rulers {
    wf_fonts *fonts;
    wf_xy (*picture_size)(void *user, const char *name); // Zero if there is none.
    void *user;
} wf_rulers;

// Fills in the placement of each widget in the window. Gives the first to draw, or NULL.
wf_widget *wf_widgets_arrange(wf_world *world, wf_rulers rulers);

static inline wf_box wf_widget_box(const wf_widget *widget) {
    return wf_box_centred(widget->at.size.x, widget->at.size.y);
}

static inline bool wf_is_laid_out(const wf_widget *widget) {
    const wf_widget *parent = widget->at.parent;
    return parent && parent->layout != WF_LAYOUT_NONE && widget->anchor == WF_ANCHOR_NONE;
}

static inline wf_box wf_widget_bounds(const wf_widget *widget) { // In the window.
    return wf_affine_bounds(widget->at.map, wf_widget_box(widget));
}

#define WF_ICON_GAP 0.4 // In ems, between a button's icon and its text.

wf_box wf_bar_world_box(const wf_widget *bar);
wf_box wf_control_inside(const wf_widget *control); // Its box, less a margin at each end.
wf_box wf_slider_track(const wf_widget *slider);    // What the centre of its knob covers.
size_t wf_field_caret(const wf_widget *field);      // At a character, even if the text was set.
// Where a text field's text begins, so that the caret is in sight.
double wf_field_text_start(const wf_widget *field, const wf_text_style *style);
