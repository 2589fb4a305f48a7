#include "present/draw/text.h"

wf_text_style wf_widget_style(const wf_drawing *drawing, const wf_widget *widget) {
    wf_error error;
    wf_font *font = wf_font_or_built_in(drawing->assets, widget->at.font, &error);
    if (error.text[0] && *widget->font) {
        wf_figure figure = {.component = wf_widget_components[widget->kind],
                            .entity = widget->entity};
        wf_draw_item_complain(&(wf_view){.drawing = drawing}, &(wf_draw_item){.figure = &figure},
                              &error);
    }
    return wf_widget_text_style(font, widget->at.font_size, widget);
}

void wf_draw_fitted_text(wf_canvas *canvas, wf_text_style style, wf_box box, const char *text) {
    wf_xy size = wf_measure_text(&style, text);
    double room = box.right - box.left, shrink = size.x > room + 0.01 ? room / size.x : 1;
    if (shrink <= 0) return;
    style.size = wf_text_size(&style) * shrink;
    style.wrap *= shrink;
    wf_canvas_text(canvas, &style,
                   (wf_xy){box.left + room * (int)style.align / 2,
                           (box.top + box.bottom - size.y * shrink) / 2},
                   text);
}

static void draw_with_shadow(wf_canvas *canvas, const wf_widget *label, wf_text_style style,
                             wf_box box) {
    style.hidden = 1 - label->reveal;
    wf_text_style shadow = style;
    shadow.color = wf_rgba_of(label->shadow);
    shadow.color.a = (uint8_t)(shadow.color.a * style.color.a / 255);
    double drop = fmax(1, round(wf_text_size(&style) / 16));
    if (shadow.color.a)
        wf_draw_fitted_text(canvas, shadow, wf_box_shifted(box, (wf_xy){drop, drop}),
                            wf_widget_text(label));
    wf_draw_fitted_text(canvas, style, box, wf_widget_text(label));
}

void wf_draw_label(const wf_drawing *drawing, const wf_widget *label) {
    wf_text_style style = wf_widget_style(drawing, label);
    style.wrap = label->at.room;
    wf_box box = wf_widget_box(label);
    // Layout could only guess at its size in another font, so it grows from its pivot.
    if (*label->at.font && !wf_is_laid_out(label)) {
        wf_xy size = wf_measure_text(&style, wf_widget_text(label)), pivot = label->at.pivot,
              half = {label->width > 0 ? box.right : size.x / 2,
                      label->height > 0 ? box.bottom : size.y / 2};
        box = wf_box_shifted(
            (wf_box){-half.x, -half.y, half.x, half.y},
            (wf_xy){pivot.x * (box.right - half.x), pivot.y * (box.bottom - half.y)});
    }
    draw_with_shadow(drawing->canvas, label, style, box);
}

static void draw(const wf_view *view, const wf_draw_item *item) {
    const wf_widget *label = item->figure->data;
    wf_error error;
    wf_text_style style = wf_widget_text_style(
        wf_font_or_built_in(view->drawing->assets, label->font, &error), label->size, label);
    if (error.text[0]) wf_draw_item_complain(view, item, &error);
    wf_box box = wf_label_world_box(label, &style);
    draw_with_shadow(view->drawing->canvas, label, style, box);
}

const wf_painter wf_label_painter = {.component = &wf_label_component, .draw = draw};
