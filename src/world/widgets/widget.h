// Widgets as data. engine/widgets lays them out and works them.
#pragma once

#include "base/geometry.h"
#include "base/list.h"
#include "model/translation.h"
#include "world/core/entities.h"

// Back to front, where one entity has several. From WF_BUTTON to WF_TEXT_FIELD are controls.
typedef enum wf_widget_kind {
    WF_PANEL,
    WF_TWEAKABLES,
    WF_BAR,
    WF_LABEL,
    WF_BUTTON,
    WF_CHECKBOX,
    WF_SLIDER,
    WF_TEXT_FIELD,
    WF_IMAGE,
    WF_WIDGET_KINDS,
    WF_STAND_IN = WF_WIDGET_KINDS // For a sprite or a shape under a panel. It is no component.
} wf_widget_kind;

enum { WF_ANCHOR_NONE }; // The other nine follow, in rows from the top left.
enum { WF_LAYOUT_NONE, WF_LAYOUT_COLUMN, WF_LAYOUT_ROW, WF_LAYOUT_GRID };
enum { WF_SPACE_WINDOW, WF_SPACE_WORLD };

// Where layout has put a widget. It follows from the fields, and is worked out afresh when one
// changes.
typedef struct wf_placement {
    struct wf_widget *parent, *first_child, *last_child, *next_sibling;
    struct wf_widget *previous, *next; // In the order of drawing.
    int64_t rank;                      // Among its siblings, which go by this and then by age.
    struct wf_font *font;
    double font_size; // 0: the font's own.
    double em;        // The size that this comes to.
    bool shown, enabled;
    double room; // The width that it must keep within, or 0.
    double wrap; // The width past which its lines break, or 0.
    wf_xy size, slot, pivot;
    wf_xy need;      // Of a panel: what its children take, with its padding.
    double rigid;    // Of that, along its layout, what is not taken by children that grow.
    int growers;     // Those children.
    wf_xy icon;      // The size of a button's.
    double scale;    // Below 1 for tweakables that would be wider than the window.
    double overflow; // Of a panel that scrolls.
    wf_affine map;   // To the window, from its centre.
    wf_box clip;
} wf_placement;

// How a control stood to the one that keys last acted on. If that one is then disabled, hidden or
// destroyed, the focus moves on by these, since the layout may have closed up over its place.
typedef struct wf_focus_memory {
    enum { WF_FOCUS_UNRELATED, WF_FOCUS_BEFORE, WF_FOCUS_ITSELF, WF_FOCUS_AFTER } side;
    wf_box own, focus; // Their bounds then.
} wf_focus_memory;

// The data of every kind. Each declares the fields that it uses.
typedef struct wf_widget {
    const char *text, *font, *placeholder, *values, *level;
    const char *image, *icon, *skin, *focus_skin, *pressed_skin, *fill_skin;
    double size, width, height, reveal, icon_size, skin_scale;
    double color[4], background[4], accent[4], shadow[4], tint[4];
    double padding, spacing;
    double value, min, max, step;
    int32_t layer, max_length, border, columns;
    int anchor, align, space, layout;
    int gathers; // A panel's `align`, which is one of the anchors.
    bool visible, checked, focusable, focused, hovered, grow, smooth, wrap;

    const char *constant; // Interned: the last text that a script gave it to be translated.
    wf_widget_kind kind;
    wf_world *world;
    wf_entity entity;
    wf_link member;
    wf_placement at;
    wf_affine was; // Its map as the tick `was_at` began.
    int64_t was_at;

    bool had_focus, visited, pointed, grabbed;
    wf_focus_memory memory;
    bool lent_focus; // To the pointer, which gives it back on leaving the controls.
    bool picking;    // A text field is spelt out with directions.
    size_t caret;
    int64_t used_at; // The tick after the player last acted on it.
    double scroll;

    struct wf_tweak_menu *menu; // Of tweakables.
    struct wf_tweak *tweak;     // Of one of their rows, which is no component.
    int part;

    struct wf_figure *figure; // Of a stand-in,
    wf_xy figure_centre;      // with the middle of its bounds,
    bool figure_shows;        // if it has anything to draw,
    uint64_t arrangement;     // as of this one of the world's.
} wf_widget;

extern const wf_component wf_label_component, wf_button_component, wf_checkbox_component,
    wf_slider_component, wf_text_field_component, wf_panel_component, wf_tweakables_component,
    wf_image_component, wf_bar_component;
extern const wf_component *const wf_widget_components[WF_WIDGET_KINDS];

wf_link *wf_world_widgets(wf_world *world); // Of living entities, enabled or not, by `member`.
wf_widget *wf_entity_widget(const wf_world *world, wf_entity entity); // The backmost, or NULL.

// tree.c
wf_widget *
wf_widgets_as_arranged(const wf_world *world); // The first to draw. NULL if that is out of date.
// Empties the placement of each widget in the window, and links them all under `window`, with a
// stand-in for each figure that is in a panel. Gives the last to draw.
wf_widget *wf_widgets_link(wf_world *world, wf_widget *window);

// text.c
void wf_world_set_translation(wf_world *world,
                              const wf_translation *translation); // Its siblings' too.
void wf_world_measure_labels(wf_world *world);                    // Again, since that has changed.
void wf_entity_mark_text(wf_world *world, wf_entity entity);      // The game wrote all of it.
void wf_entity_translate_text(wf_world *world, wf_entity entity);
const char *wf_widget_text(const wf_widget *widget);                  // As it is shown.
bool wf_widget_has_all_tags(const wf_widget *widget);                 // They count without a mark.
const char *wf_widget_words(const wf_widget *widget, wf_text *words); // Less the tags that count.
const char *
wf_widget_marked_text(const wf_widget *widget); // NULL unless play has set one with tags.
void wf_widget_transfer_marks(struct wf_transfer *t, wf_widget *widget);
const char *wf_widget_placeholder(const wf_widget *widget);

static inline bool wf_is_control(const wf_widget *widget) {
    return widget->kind >= WF_BUTTON && widget->kind <= WF_TEXT_FIELD;
}

static inline bool wf_is_panel(const wf_widget *widget) { return widget->kind <= WF_TWEAKABLES; }

static inline bool wf_is_picture(const wf_widget *widget) { return widget->kind >= WF_IMAGE; }

static inline bool wf_has_skin(const wf_widget *widget) { return widget->skin && *widget->skin; }

enum { WF_MAX_TWEAK_NAME = 128, WF_MAX_TWEAKS = 256 };

// One item of a menu's `values`, such as "hero.character.speed 0..500 step 10".
typedef struct wf_tweak {
    char name[WF_MAX_TWEAK_NAME];
    double min, max, step; // Zero where they are not given.
    wf_type type;          // Of what the name reached when its rows were made.
} wf_tweak;

typedef struct wf_tweak_menu {
    wf_arena arena;
    const char *values; // What it was made from.
    WF_ARRAY(wf_tweak) tweaks;
    WF_ARRAY(wf_widget) rows; // The title comes first.
} wf_tweak_menu;

// Reads the item at `*at`, and steps past it. False at the end, or after filling in `error`.
bool wf_tweak_read(const char **at, wf_tweak *tweak, wf_error *error);
