#include "present/draw/text.h"

#include "model/text_tags.h"

static void complain(const wf_drawing *drawing, const wf_widget *widget, const char *fault) {
    wf_error error;
    wf_figure figure = {.component = wf_widget_components[widget->kind], .entity = widget->entity};
    wf_fail(&error, "%s", fault);
    wf_draw_item_complain(&(wf_view){.drawing = drawing}, &(wf_draw_item){.figure = &figure},
                          &error);
}

wf_text_style wf_widget_style(const wf_drawing *drawing, const wf_widget *widget) {
    wf_error error;
    wf_font *own = wf_fonts_get_or_default(&drawing->assets->fonts, widget->font, &error);
    if (error.text[0]) complain(drawing, widget, error.text);
    wf_text_style style = widget->space == WF_SPACE_WORLD
                              ? wf_widget_text_style(own, widget->size, widget)
                              : wf_widget_text_style(widget->at.font, widget->at.em, widget);
    if (widget->kind == WF_LABEL) style.wrap = widget->space ? widget->width : widget->at.room;
    const char *text = wf_widget_text(widget);
    const char *fault = text && wf_has_tags(text) ? wf_text_measure_of(&style, text).fault : NULL;
    if (fault) complain(drawing, widget, fault);
    return style;
}

void wf_draw_fitted_text(wf_canvas *canvas, wf_text_style style, wf_box box, const char *text) {
    wf_xy size = wf_measure_text(&style, text);
    style.room = box.right - box.left;
    double shrink = size.x > style.room + 0.01 ? style.room / size.x : 1;
    if (shrink <= 0) return;
    style.size = wf_text_size(&style) * shrink;
    style.wrap *= shrink;
    wf_canvas_text(canvas, &style, (wf_xy){box.left, (box.top + box.bottom - size.y * shrink) / 2},
                   text);
}

static void draw_with_shadow(wf_canvas *canvas, const wf_widget *label, wf_text_style style,
                             wf_box box) {
    style.hidden = 1 - label->reveal;
    wf_text_style shadow = style;
    shadow.silhouette = true;
    shadow.color = wf_rgba_of(label->shadow);
    shadow.color.a = (uint8_t)(shadow.color.a * style.color.a / 255);
    double drop = fmax(1, round(wf_text_size(&style) / 16));
    if (shadow.color.a)
        wf_draw_fitted_text(canvas, shadow, wf_box_shifted(box, (wf_xy){drop, drop}),
                            wf_widget_text(label));
    wf_draw_fitted_text(canvas, style, box, wf_widget_text(label));
}

void wf_draw_label(const wf_drawing *drawing, const wf_widget *label) {
    draw_with_shadow(drawing->canvas, label, wf_widget_style(drawing, label), wf_widget_box(label));
}

static void draw(const wf_view *view, const wf_draw_item *item) {
    const wf_widget *label = item->figure->data;
    wf_text_style style = wf_widget_style(view->drawing, label);
    wf_box box = wf_label_world_box(label, &style);
    draw_with_shadow(view->drawing->canvas, label, style, box);
}

const wf_painter wf_label_painter = {.component = &wf_label_component, .draw = draw};
