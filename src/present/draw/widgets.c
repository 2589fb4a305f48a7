// The look of widgets. Lengths are in ems, so that it scales with the text.
#include "base/unicode/graphemes.h"
#include "present/draw/painters.h"
#include "present/draw/text.h"
#include "present/draw/widget_pictures.h"
#include "world/scene/pick.h"

enum { FLASH_TICKS = 6, BLINK_TICKS = 32 };
#define CORNER 0.4
#define DISABLED_OPACITY 0.4

typedef struct brush {
    const wf_drawing *drawing;
    const wf_widget *widget;
    wf_text_style style;
    double em;
    wf_rgba accent;
    bool lit;      // It has the focus or the pointer, on a screen that takes input.
    int64_t since; // Ticks since the player acted on it.
} brush;

static void plate(const brush *b, wf_box box, double radius, double edge, wf_rgba color) {
    wf_canvas_plate(b->drawing->canvas, &b->drawing->assets->fonts,
                    &(wf_plate){box, radius * b->em, edge * b->em, color});
}

static wf_rgba faded(wf_rgba color, double part) {
    color.a = (uint8_t)(color.a * part);
    return color;
}

static wf_rgba shade(double part) { return faded((wf_rgba){8, 10, 18, 255}, part); }

static wf_box around(const brush *b, double x, double half_width, double half_height) {
    return (wf_box){x - half_width * b->em, -half_height * b->em, x + half_width * b->em,
                    half_height * b->em};
}

static void write_in(const brush *b, wf_box box, wf_align align, const char *text) {
    wf_text_style style = b->style;
    style.align = align;
    wf_draw_fitted_text(b->drawing->canvas, style, box, text);
}

static void skin(const brush *b, const char *name, wf_box box, uint8_t brightness) {
    wf_draw_skin(b->drawing, b->widget, name,
                 (wf_paint){.color = {brightness, brightness, brightness, 255}}, box);
}

static void draw_panel(brush *b) {
    const wf_widget *panel = b->widget;
    wf_box box = wf_widget_box(panel);
    bool fills = panel->at.size.x >= b->drawing->sim->game.window_width &&
                 round(panel->at.size.y * panel->at.scale) >= b->drawing->sim->game.window_height;
    b->em = WF_USUAL_FONT_SIZE;
    if (wf_has_skin(panel)) {
        skin(b, panel->skin, box, 255);
    } else {
        plate(b, box, fills ? 0 : 0.7, 0, wf_rgba_of(panel->background));
        if (!fills) plate(b, box, 0.7, 0.05, faded(WF_WHITE, 0.1 * panel->background[3]));
    }
    if (panel->at.overflow == 0) return;
    double run = panel->at.size.y - 24, whole = panel->at.size.y + panel->at.overflow,
           top = box.top + 12 + run * fmin(panel->scroll, panel->at.overflow) / whole;
    // The bar keeps to the padding, or the children would cover it.
    double rim =
               wf_has_skin(panel) ? fmin(panel->border * panel->skin_scale, panel->padding / 2) : 0,
           gutter = fmax(panel->padding - rim, 3), middle = box.right - rim - fmin(gutter / 2, 7),
           half = fmin(gutter / 6, 2);
    plate(b, (wf_box){middle - half, top, middle + half, top + run * panel->at.size.y / whole}, 0.1,
          0, faded(WF_WHITE, 0.3));
}

static bool is_pressed(const brush *b) {
    return b->lit && b->widget->kind != WF_TEXT_FIELD &&
           (b->widget->grabbed || b->since < FLASH_TICKS);
}

static void draw_skinned_base(const brush *b, wf_box box) {
    const wf_widget *control = b->widget;
    if (is_pressed(b) && *control->pressed_skin) {
        skin(b, control->pressed_skin, box, 255);
        return;
    }
    skin(b, b->lit && *control->focus_skin ? control->focus_skin : control->skin, box,
         is_pressed(b) ? 165 : 255);
    if (!b->lit || *control->focus_skin) return;
    if (!is_pressed(b))
        wf_draw_skin(b->drawing, control, control->skin,
                     (wf_paint){.color = {255, 255, 255, 50}, .blend = WF_BLEND_ADD}, box);
    double edge = fmax(2, round(control->skin_scale));
    plate(b, wf_box_grown(box, edge), 0.15, edge / b->em, b->accent);
}

static void draw_base(const brush *b) {
    wf_box box = wf_widget_box(b->widget);
    if (wf_has_skin(b->widget)) {
        draw_skinned_base(b, box);
        return;
    }
    plate(b, box, CORNER, 0, wf_rgba_of(b->widget->background));
    if (b->widget->kind == WF_TEXT_FIELD) {
        plate(b, box, CORNER, 0, shade(0.7));
        plate(b, box, CORNER, 0.05, faded(b->style.color, 0.25));
    } else if (b->lit) {
        plate(b, box, CORNER, 0, faded(WF_WHITE, 0.08));
    }
    bool only_pointed = b->widget->kind == WF_TEXT_FIELD && !b->widget->focused;
    if (b->lit) plate(b, box, CORNER, 0.1, faded(b->accent, only_pointed ? 0.5 : 1));
}

// Gives the room that is left for the text.
static wf_box draw_icon(const brush *b, wf_box inside) {
    const wf_widget *button = b->widget;
    wf_xy size = button->at.icon;
    double gap = WF_ICON_GAP * b->em, room = inside.right - inside.left,
           both = fmin(size.x + gap + wf_measure_text(&b->style, wf_widget_text(button)).x, room),
           left =
               *button->text ? inside.left + round((room - both) * button->align / 2) : -size.x / 2;
    wf_draw_fitted_picture(b->drawing, button, button->icon, (wf_paint){.color = WF_WHITE},
                           (wf_box){left, -size.y / 2, left + size.x, size.y / 2});
    inside.left = left + size.x + gap;
    return inside;
}

static void draw_button(brush *b) {
    const wf_widget *button = b->widget;
    if (b->lit && !wf_has_skin(button)) b->style.color = b->accent;
    if (is_pressed(b) && !wf_has_skin(button)) {
        plate(b, wf_widget_box(button), CORNER, 0, b->accent);
        b->style.color = shade(1);
    }
    b->style.wrap = button->at.wrap;
    wf_box inside = wf_control_inside(button);
    if (*button->icon) inside = draw_icon(b, inside);
    write_in(b, inside, button->at.icon.x > 0 ? WF_ALIGN_LEFT : (wf_align)button->align,
             wf_widget_text(button));
}

static void draw_checkbox(brush *b) {
    wf_box inside = wf_control_inside(b->widget),
           square = around(b, *b->widget->text ? inside.right - 0.55 * b->em : 0, 0.55, 0.55);
    inside.right = square.left - 0.4 * b->em;
    write_in(b, inside, WF_ALIGN_START, wf_widget_text(b->widget));
    plate(b, square, 0.25, 0, b->widget->checked ? b->accent : shade(0.6));
    if (!b->widget->checked) {
        plate(b, square, 0.25, 0.07, faded(b->style.color, 0.45));
        return;
    }
    b->style =
        (wf_text_style){wf_fonts_built_in(&b->drawing->assets->fonts), b->em, .color = shade(1)};
    write_in(b, square, WF_ALIGN_CENTER, "✓");
}

static int decimals_of(const wf_widget *slider) {
    double grain =
        slider->step > 0 ? slider->step : pow(10, floor(log10(slider->max - slider->min)) - 2);
    int decimals = 0;
    while (decimals < 6 && fabs(remainder(grain * pow(10, decimals), 1)) > 1e-9) decimals++;
    return decimals;
}

static void draw_slider(brush *b) {
    const wf_widget *slider = b->widget;
    wf_box inside = wf_control_inside(slider), track = wf_slider_track(slider);
    double part = fmax(0, fmin((slider->value - slider->min) / (slider->max - slider->min), 1)),
           knob = track.left + part * (track.right - track.left), thick = 0.15 * b->em;
    plate(b, (wf_box){track.left, -thick, track.right, thick}, 0.15, 0,
          slider->background[3] > 0 ? shade(0.6) : faded(b->style.color, 0.18));
    plate(b, (wf_box){track.left, -thick, knob, thick}, 0.15, 0, b->accent);
    plate(b, around(b, knob, 0.45, 0.45), 0.45, 0, b->lit ? b->accent : b->style.color);
    if (!*slider->text) return;
    char number[32];
    snprintf(number, sizeof number, "%.*f", decimals_of(slider), slider->value);
    write_in(b, (wf_box){inside.left, inside.top, track.left - 0.7 * b->em, inside.bottom},
             WF_ALIGN_START, wf_widget_text(slider));
    write_in(b, (wf_box){track.right + 0.6 * b->em, inside.top, inside.right, inside.bottom},
             WF_ALIGN_END, number);
}

static void draw_text_field(brush *b) {
    const wf_widget *field = b->widget;
    wf_canvas *canvas = b->drawing->canvas;
    wf_box inside = wf_control_inside(field);
    inside.left -= 0.2 * b->em;
    inside.right += 0.2 * b->em;
    canvas->clip = wf_box_intersection(canvas->clip, wf_affine_bounds(canvas->transform, inside));
    wf_field_line line = wf_field_line_of(field);
    if (b->lit && field->picking && line.index) {
        double other = line.left + wf_text_offset(&line.style, field->text,
                                                  wf_grapheme_before(field->text, line.index));
        plate(b, wf_box_between((wf_xy){other, -0.7 * b->em}, (wf_xy){line.caret, 0.7 * b->em}),
              0.1, 0, faded(b->accent, 0.45));
    } else if (b->lit && field->focused && b->since / BLINK_TICKS % 2 == 0) {
        plate(b, around(b, line.caret, 0.05, 0.55), 0, 0, b->accent);
    }
    line.style.color = faded(b->style.color, *field->text ? 1 : 0.45);
    wf_canvas_text(canvas, &line.style, (wf_xy){line.left, -line.measure.size.y / 2}, line.text);
}

static void draw_label(brush *b) { wf_draw_label(b->drawing, b->widget); }

static void draw_image(brush *b) {
    const wf_widget *image = b->widget;
    if (*image->image)
        wf_draw_fitted_picture(
            b->drawing, image, image->image,
            (wf_paint){.color = wf_rgba_of(image->tint), .smooth = image->smooth},
            wf_widget_box(image));
}

static void draw_stand_in(brush *b) {
    wf_affine *map = &b->drawing->canvas->transform;
    wf_xy centre = b->widget->figure_centre;
    map->origin = wf_affine_apply(*map, (wf_xy){-centre.x, -centre.y});
    if (b->widget->figure_shows) wf_draw_figure(b->drawing, b->widget->figure);
}

static void draw_bar_in(brush *b, wf_box box) {
    const wf_widget *bar = b->widget;
    double height = box.bottom - box.top, radius = fmin(height / 4, 6) / b->em,
           rim = round(fmin(height / 8, 2));
    if (wf_has_skin(bar)) {
        skin(b, bar->skin, box, 255);
        rim = *bar->fill_skin ? 0 : fmin(bar->border * bar->skin_scale, floor(height / 3));
    } else {
        plate(b, box, radius, 0, wf_rgba_of(bar->background));
    }
    wf_box full = wf_box_grown(box, -rim);
    double part =
        bar->value > bar->min ? fmin((bar->value - bar->min) / (bar->max - bar->min), 1) : 0;
    // The last of it stays in sight.
    full.right = part > 0 ? fmax(wf_mix(full.left, full.right, part), full.left + 1) : full.left;
    if (*bar->fill_skin)
        skin(b, bar->fill_skin, full, 255);
    else
        plate(b, full, wf_has_skin(bar) ? 0 : fmax(radius - rim / b->em, 0), 0, b->accent);
    if (!*bar->text) return;
    wf_rgba ink = b->style.color;
    b->style.color = shade(0.8 * ink.a / 255);
    b->style.silhouette = true;
    write_in(b, wf_box_shifted(box, (wf_xy){1, 1}), WF_ALIGN_CENTER, wf_widget_text(bar));
    b->style.color = ink;
    b->style.silhouette = false;
    write_in(b, box, WF_ALIGN_CENTER, wf_widget_text(bar));
}

static void draw_bar(brush *b) { draw_bar_in(b, wf_widget_box(b->widget)); }

static void draw_bar_in_world(const wf_view *view, const wf_draw_item *item) {
    const wf_widget *bar = item->figure->data;
    brush b = {view->drawing, bar, wf_widget_style(view->drawing, bar), WF_USUAL_FONT_SIZE,
               .accent = wf_rgba_of(bar->accent)};
    draw_bar_in(&b, wf_bar_world_box(bar));
}

const wf_painter wf_bar_painter = {.component = &wf_bar_component, .draw = draw_bar_in_world};

// Allowing for what may stand out of its box, such as the outline of the focus.
static bool is_in_sight(const wf_canvas *canvas, const wf_widget *widget) {
    wf_box box = wf_box_grown(wf_widget_box(widget), fmax(widget->at.size.y, 4 * widget->at.em));
    box = wf_affine_bounds(canvas->transform, box);
    return widget->at.shown && !wf_box_empty(canvas->clip) && box.top < canvas->clip.bottom &&
           box.bottom > canvas->clip.top;
}

static bool takes_input(const wf_drawing *drawing) {
    const wf_screens *screens = &drawing->sim->screens;
    for (int i = screens->count - 1; i >= 0; i--) {
        if (screens->items[i] == drawing->screen) return true;
        if (screens->items[i]->modal) break;
    }
    return false;
}

static wf_affine place_of(const wf_drawing *drawing, const wf_widget *widget) {
    wf_affine map = widget->at.map;
    if (widget->was_at && widget->was_at == drawing->sim->ticks && drawing->blend < 1)
        map.origin = (wf_xy){wf_mix(widget->was.origin.x, map.origin.x, drawing->blend),
                             wf_mix(widget->was.origin.y, map.origin.y, drawing->blend)};
    return map;
}

static bool is_lifted(const wf_widget *widget) {
    const wf_pointer_state *pointer = wf_world_pointer(widget->world);
    return pointer->lifts && wf_entity_is_within(widget->world, widget->entity, pointer->dragged);
}

// Those that are being dragged, or else the others.
static void draw_all(const wf_drawing *drawing, const wf_widget *first, bool lifted) {
    static void (*const painters[])(brush *) = {
        draw_panel,    draw_panel,  draw_bar,        draw_label, draw_button,
        draw_checkbox, draw_slider, draw_text_field, draw_image, draw_stand_in};
    wf_canvas *canvas = drawing->canvas;
    const wf_canvas found = *canvas;
    for (const wf_widget *widget = first; widget; widget = widget->at.next) {
        if (is_lifted(widget) != lifted) continue;
        canvas->transform = wf_affine_compose(found.transform, place_of(drawing, widget));
        canvas->clip = lifted ? found.clip
                              : wf_box_intersection(
                                    found.clip, wf_affine_bounds(found.transform, widget->at.clip));
        canvas->opacity =
            found.opacity * (widget->at.enabled || wf_is_panel(widget) ? 1 : DISABLED_OPACITY);
        if (!is_in_sight(canvas, widget)) continue;
        brush b = {drawing,
                   widget,
                   wf_widget_style(drawing, widget),
                   widget->at.em,
                   wf_rgba_of(widget->accent),
                   (widget->hovered || widget->focused) && widget->at.enabled &&
                       takes_input(drawing),
                   drawing->sim->ticks - (widget->used_at ? widget->used_at : -FLASH_TICKS)};
        if (wf_is_control(widget)) draw_base(&b);
        painters[widget->kind](&b);
    }
    canvas->transform = found.transform;
    canvas->clip = found.clip;
    canvas->opacity = found.opacity;
}

void wf_draw_widgets(const wf_drawing *drawing) {
    wf_world *world = drawing->screen->world;
    const wf_widget *first = wf_widgets_arrange(world, wf_rulers_of(drawing->assets));
    draw_all(drawing, first, false);
    if (wf_world_pointer(world)->lifts) draw_all(drawing, first, true);
}
