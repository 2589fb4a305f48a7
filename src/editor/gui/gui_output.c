// ImGui's draw lists into a canvas, and the fonts that they are made with.
#include "editor/gui/gui_parts.h"

// The build names two fonts of the system, which go into the program.
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n" #name "_end:\n.popsection"); \
    extern const char name[] __attribute__((visibility("hidden"))),                                \
        name##_end[] __attribute__((visibility("hidden")))

EMBED(wf_sans_font, WF_SANS_FONT);
EMBED(wf_mono_font, WF_MONO_FONT);

const void *wf_gui_font(bool mono, size_t *size) {
    const char *start = mono ? wf_mono_font : wf_sans_font;
    *size = (uintptr_t)(mono ? wf_mono_font_end : wf_sans_font_end) - (uintptr_t)start;
    return start;
}

void wf_gui_add_mesh(wf_canvas *canvas, wf_image *atlas, const wf_gui_vertex *vertices,
                     const uint16_t *indices, int count) {
    int lowest = UINT16_MAX, highest = 0;
    for (int i = 0; i < count; i++) {
        if (indices[i] < lowest) lowest = indices[i];
        if (indices[i] > highest) highest = indices[i];
    }
    WF_PUSH(&canvas->batches, (wf_batch){.image = atlas,
                                         .smooth = true,
                                         .clip = canvas->clip,
                                         .first_vertex = canvas->vertices.count,
                                         .vertex_count = highest - lowest + 1,
                                         .first_index = canvas->indices.count,
                                         .index_count = count});
    for (const wf_gui_vertex *v = vertices + lowest; v <= vertices + highest; v++)
        WF_PUSH(&canvas->vertices, (wf_vertex){v->x, v->y, v->color, v->u, v->v});
    for (int i = 0; i < count; i++) WF_PUSH(&canvas->indices, indices[i] - lowest);
}

void wf_gui_add_inset(wf_canvas *canvas, const wf_gui_inset *inset) {
    const wf_canvas *inner = &inset->canvas;
    wf_affine stretch = wf_canvas_stretch(inner, inset->area);
    WF_EACH (each, &inner->batches) {
        wf_batch batch = *each;
        batch.clip = wf_box_intersection(canvas->clip, wf_affine_bounds(stretch, batch.clip));
        batch.first_vertex += canvas->vertices.count;
        batch.first_index += canvas->indices.count;
        WF_PUSH(&canvas->batches, batch);
    }
    WF_EACH (index, &inner->indices) WF_PUSH(&canvas->indices, *index);
    WF_EACH (v, &inner->vertices) {
        wf_xy at = wf_affine_apply(stretch, (wf_xy){v->x, v->y});
        WF_PUSH(&canvas->vertices, (wf_vertex){(float)at.x, (float)at.y, v->color, v->u, v->v});
    }
}
