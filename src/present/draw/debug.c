#include "present/draw/debug.h"

#include "engine/inside.h"
#include "media/shapes.h"
#include "media/text.h"
#include "present/draw/view.h"
#include "world/physics/outlines.h"

typedef struct key {
    const char *name;
    wf_rgba color;
} key;

static const key outline_keys[WF_OUTLINE_KINDS] = {
    [WF_OUTLINE_DYNAMIC] = {"dynamic", {255, 96, 96, 255}},
    [WF_OUTLINE_KINEMATIC] = {"kinematic", {80, 176, 255, 255}},
    [WF_OUTLINE_STATIC] = {"static", {96, 232, 112, 255}},
    [WF_OUTLINE_SENSOR] = {"sensor", {255, 224, 64, 255}},
    [WF_OUTLINE_JOINT] = {"joint", {240, 120, 255, 255}},
};

enum { FILL_ALPHA = 48 };

// The overlay's pixel, in the canvas's: the same share of any game's picture, but never less than a
// real one, or lines would drop out.
static double overlay_pixel(const wf_canvas *canvas) {
    return fmax(fmin(canvas->width / 960.0, canvas->height / 540.0), 1 / canvas->density);
}

// Outlines are taken to the window first, so that they are as wide at any zoom.
static void draw_outline(const void *user, const wf_outline *outline) {
    const wf_view *view = user;
    wf_canvas *canvas = view->drawing->canvas;
    wf_paint edge = {.color = outline_keys[outline->kind].color}, fill = edge;
    fill.color.a = FILL_ALPHA;
    double pixel = overlay_pixel(canvas);
    wf_xy at[WF_MAX_CORNERS] = {0};
    int count = outline->corners.count;
    for (int i = 0; i < count; i++)
        at[i] = wf_affine_apply(view->to_canvas, outline->corners.items[i]);
    if (count == 1) {
        wf_affine own = wf_affine_place(outline->corners.items[0], outline->angle, (wf_xy){1, 1});
        at[count++] =
            wf_affine_apply(view->to_canvas, wf_affine_apply(own, (wf_xy){outline->radius, 0}));
        double radius = hypot(at[1].x - at[0].x, at[1].y - at[0].y);
        wf_canvas_circle(canvas, &fill, at[0], radius);
        wf_canvas_border(canvas, &edge, wf_box_grown(wf_box_between(at[0], at[0]), radius), radius,
                         pixel);
    }
    wf_canvas_polygon(canvas, &fill, (wf_points){at, count});
    wf_canvas_stroke(canvas, &edge, (wf_points){at, count}, pixel, count > 2);
    for (int i = 0; outline->kind == WF_OUTLINE_JOINT && i < count; i++)
        wf_canvas_circle(canvas, &edge, at[i], 3 * pixel);
}

void wf_draw_outlined_view(const wf_view *view) {
    wf_draw_view(view);
    wf_canvas *canvas = view->drawing->canvas, before = *canvas;
    canvas->transform = wf_affine_shift(0, 0);
    wf_world_outlines(view->drawing->screen->world, view->visible, draw_outline, view);
    canvas->transform = before.transform;
    view->drawing->outlines->triangles += (canvas->indices.count - before.indices.count) / 3;
    view->drawing->outlines->batches += canvas->batches.count - before.batches.count;
}

enum { MARGIN = 6, ROW = 13, TEXT_SIZE = 10, SWATCH = 7, PANEL_WIDTH = 190, KEYS_LEFT = 122 };

typedef struct panel {
    wf_canvas *canvas;
    wf_text_style style;
} panel;

static void draw_key(const panel *p, double left, int row, key k) {
    wf_xy at = {left, MARGIN + row * ROW};
    wf_canvas_box(p->canvas, &(wf_paint){.color = k.color},
                  wf_box_shifted((wf_box){0, 3, SWATCH, 3 + SWATCH}, at));
    wf_canvas_text(p->canvas, &p->style, (wf_xy){at.x + SWATCH + 4, at.y}, k.name);
}

// A row for each part of the frame, over a bar that is as long as the whole of it.
static void draw_times(const panel *p, const wf_frame_times *times) {
    static const key keys[] = {{"scripts", {255, 160, 64, 255}},
                               {"physics", {255, 104, 136, 255}},
                               {"draw", {64, 224, 208, 255}},
                               {"present", {168, 144, 255, 255}},
                               {"wait", {96, 96, 112, 255}}};
    double busy = times->ticks + times->draw + times->present, whole = fmax(times->frame, busy);
    double seconds[] = {times->ticks - times->physics, times->physics, times->draw, times->present,
                        whole - busy};
    wf_box bar = {MARGIN, MARGIN + 5 * ROW + 3, MARGIN, MARGIN + 5 * ROW + 3 + SWATCH};
    wf_text_style figures = p->style;
    figures.align = WF_ALIGN_END;
    for (int i = 0; i < WF_COUNT(keys); i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%.1f ms", seconds[i] * 1000);
        draw_key(p, MARGIN, i, keys[i]);
        wf_canvas_text(p->canvas, &figures, (wf_xy){KEYS_LEFT - 2 * MARGIN, MARGIN + i * ROW},
                       text);
        bar.left = bar.right;
        bar.right += whole > 0 ? (KEYS_LEFT - 3 * MARGIN) * seconds[i] / whole : 0;
        wf_canvas_box(p->canvas, &(wf_paint){.color = keys[i].color}, bar);
    }
}

static void draw_panel(const panel *p, const wf_frame_times *times, const char *counts) {
    double width = fmax(PANEL_WIDTH, wf_measure_text(&p->style, counts).x + 2 * MARGIN);
    wf_canvas_box(p->canvas, &(wf_paint){.color = {8, 8, 16, 208}},
                  (wf_box){0, 0, width, 2 * MARGIN + 8 * ROW});
    draw_times(p, times);
    for (int i = 0; i < WF_OUTLINE_KINDS; i++) draw_key(p, KEYS_LEFT, i, outline_keys[i]);
    wf_canvas_text(p->canvas, &p->style, (wf_xy){MARGIN, MARGIN + 6 * ROW}, counts);
}

void wf_engine_draw_debug(wf_engine *engine, wf_canvas *canvas, double blend,
                          const wf_frame_times *times) {
    wf_assets *assets = wf_engine_assets(engine);
    wf_outline_tally outlines = {0};
    wf_draw_stack(engine, canvas, blend, &outlines);
    int entities = 0, triangles = canvas->indices.count / 3 - outlines.triangles,
        batches = canvas->batches.count - outlines.batches;
    WF_EACH (screen, &wf_engine_simulation(engine)->screens)
        entities += wf_world_count((*screen)->world, NULL);
    char counts[128];
    (void)snprintf(counts, sizeof counts, "%.0f fps, %d entities\n%d triangles, %d batches",
                   times->frame > 0 ? 1 / times->frame : 0, entities, triangles, batches);
    panel p = {canvas,
               {.font = wf_fonts_built_in(&assets->fonts), .size = TEXT_SIZE, .color = WF_WHITE}};
    double scale = overlay_pixel(canvas);
    canvas->transform = wf_affine_place((wf_xy){0, 0}, 0, (wf_xy){scale, scale});
    draw_panel(&p, times, counts);
    canvas->transform = wf_affine_shift(0, 0);
}
