// Where widgets and their parts are. Text is measured in the fonts that draw it, and in a way that
// needs no window, so a tick is the same with one or without.
#pragma once

#include "media/text.h"
#include "world/widgets/widget.h"

// What layout measures text and pictures with.
typedef struct wf_rulers {
    wf_fonts *fonts;
    wf_xy (*picture_size)(void *user, const char *name); // Zero if there is none.
    void *user;
    bool ignores_fonts; // All is measured in the built-in one, as release 0.1 did.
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

wf_text_style wf_widget_text_style(wf_font *font, double size, const wf_widget *widget);
wf_box wf_bar_world_box(const wf_widget *bar);
wf_box wf_control_inside(const wf_widget *control); // Its box, less a margin at each end.
wf_box wf_slider_track(const wf_widget *slider);    // What the centre of its knob covers.

// A text field's line: what has been typed, or else its placeholder.
typedef struct wf_field_line {
    wf_text_style style;
    const char *text;
    wf_text_measure measure;
    size_t index; // Of the caret. It is between characters, even if the text was set.
    double left;  // Where the text is put, so that the caret is in sight.
    double caret;
} wf_field_line;

wf_field_line wf_field_line_of(const wf_widget *field);
