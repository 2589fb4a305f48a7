// A map's text objects, in the game's fonts.
#include "engine/map_art.h"

#define OVERHANG 0.3 // As a part of the size.
// Text shrinks in such steps, to two thirds of its size at most.
enum { SIZE_STEPS = 24, FEWEST_STEPS = 16 };

static bool fits(const wf_text_style *style, const wf_tiled_object *object) {
    wf_xy needed = wf_measure_text(style, object->text->words);
    return needed.x <= object->size.x + 1 && needed.y <= object->size.y + style->size / 2;
}

// The box was drawn around the text in another font, which may have been narrower.
static double fitted_size(wf_text_style style, const wf_tiled_object *object) {
    for (int steps = SIZE_STEPS; steps >= FEWEST_STEPS; steps--) {
        style.size = round((double)object->text->size * steps / SIZE_STEPS);
        if (fits(&style, object)) return style.size;
    }
    return object->text->size;
}

wf_lettering wf_lettering_of(wf_fonts *fonts, const wf_tiled_object *object) {
    const wf_tiled_text *text = object->text;
    wf_text_style style = {.font = wf_fonts_default(fonts),
                           .align = (wf_align)text->across,
                           .wrap = text->wraps ? object->size.x : 0,
                           .underline = text->underline,
                           .strikeout = text->strikeout};
    style.size = fitted_size(style, object);
    wf_xy size = wf_measure_text(&style, text->words),
          corner = {(object->size.x - size.x) * text->across / 2,
                    (object->size.y - size.y) * text->down / 2};
    return (wf_lettering){style,
                          {object->size.x * text->across / 2, corner.y},
                          wf_box_grown(wf_box_shifted((wf_box){0, 0, size.x, size.y}, corner),
                                       style.size * OVERHANG)};
}
