#include "media/shapes.h"
#include "present/draw/painters.h"
#include "present/draw/text.h"
#include "world/scene/camera.h"

static const wf_painter *const painters[] = {
    &wf_sprite_painter,    &wf_shape_painter, &wf_line_painter,
    &wf_particles_painter, &wf_label_painter, &wf_tilemap_painter,
    &wf_tile_painter,      &wf_model_painter, &wf_bar_painter,
};

static const wf_painter *painter_of(const wf_figure *figure) {
    for (int i = 0; i < WF_COUNT(painters); i++)
        if (painters[i]->component == figure->component) return painters[i];
    return NULL;
}

void wf_view_snap(wf_view *view) {
    if (!wf_is_upright(view->to_canvas)) return;
    wf_xy *origin = &view->to_canvas.origin,
          exact = {origin->x - view->snapped_by.x, origin->y - view->snapped_by.y};
    *origin = wf_snap_onward(view->drawing->canvas, exact);
    view->snapped_by = (wf_xy){origin->x - exact.x, origin->y - exact.y};
}

wf_view wf_view_with_parallax(const wf_view *view, wf_xy parallax) {
    wf_xy shift = wf_parallax_shift(parallax, view->scroll);
    wf_view shifted = *view;
    if (shift.x == 0 && shift.y == 0) return shifted;
    shifted.to_canvas.origin = wf_affine_apply(view->to_canvas, shift);
    wf_view_snap(&shifted);
    shifted.visible = wf_box_shifted(view->visible, (wf_xy){-shift.x, -shift.y});
    return shifted;
}

static bool is_subject(const wf_world *world, const wf_camera *camera, wf_entity entity) {
    while (entity.generation && !wf_same(entity, camera->follow))
        entity = wf_entity_parent(world, entity);
    return entity.generation != 0;
}

static bool keeps_pace(double step, double camera_step) {
    return fabs(step - camera_step) < fabs(camera_step) / 64;
}

// To a fine grid, so that the last bits of a sum cannot tip the snapping of a label to and fro.
static double unsnapped(double place, double snapped_by) {
    return round((place - snapped_by) * 4096) / 4096;
}

// From the entity to the canvas. Each axis is judged apart, so that a walker still meets the floor.
static wf_affine transform_of(const wf_view *view, const wf_draw_item *item) {
    wf_affine map = wf_affine_compose(view->to_canvas, item->place);
    const wf_camera *camera = view->camera;
    if (!camera || (view->snapped_by.x == 0 && view->snapped_by.y == 0)) return map;
    const wf_figure *figure = item->figure;
    const wf_world *world = view->drawing->screen->world;
    wf_xy step = wf_figure_step(world, figure);
    // A figure has no record of its jumps, but the camera shares those of its subject.
    if (camera->has_jumped && is_subject(world, camera, figure->entity)) step = camera->step;
    if (keeps_pace(step.x, camera->step.x))
        map.origin.x = unsnapped(map.origin.x, view->snapped_by.x);
    if (keeps_pace(step.y, camera->step.y))
        map.origin.y = unsnapped(map.origin.y, view->snapped_by.y);
    return map;
}

void wf_draw_item_complain(const wf_view *view, const wf_draw_item *item, const wf_error *error) {
    wf_figure *figure = item->figure;
    if (figure->complained) return;
    figure->complained = true;
    const wf_screen *screen = view->drawing->screen;
    wf_text about = {0};
    wf_error entity = wf_entity_mention(screen->world, figure->entity);
    wf_text_format(&about, "%s, component \"%s\"", entity.text, figure->component->schema.name);
    wf_report_add(view->drawing->sim->frontend->report, WF_ERROR,
                  (wf_position){screen->level, 1, 1}, wf_text_string(&about), "%s", error->text);
    wf_text_free(&about);
}

enum { MOST_PARTS = 1 << 16 };

static void split_into_parts(const wf_view *view, wf_sightings *seen) {
    bool by_y = wf_scene_sorts_by_y(view->drawing->screen->world);
    for (int i = seen->count - 1; i >= 0; i--) {
        wf_sighting whole = seen->items[i];
        const wf_painter *painter = painter_of(whole.figure);
        if (!painter->layer_of_part) continue;
        seen->items[i] = seen->items[--seen->count];
        int32_t layer = 0;
        for (int part = 0; part < MOST_PARTS && painter->layer_of_part(whole.figure, part, &layer);
             part++) {
            wf_sighting one = {whole.figure, whole.order + (uint64_t)part, layer, 0};
            if (!by_y || !painter->add_pieces || !painter->add_pieces(view, one))
                WF_PUSH(seen, one);
        }
    }
}

void wf_draw_view(const wf_view *view) {
    const wf_drawing *drawing = view->drawing;
    wf_world *world = drawing->screen->world;
    wf_affine found = drawing->canvas->transform;
    drawing->canvas->transform = wf_affine_shift(0, 0);
    if (view->background.a)
        wf_canvas_box(drawing->canvas, &(wf_paint){.color = view->background},
                      drawing->canvas->clip);
    wf_sightings *seen = wf_scene_look(world, view->visible, view->scroll);
    split_into_parts(view, seen);
    wf_scene_sort(world);
    WF_EACH (sighting, seen) {
        if (sighting->layer < view->lowest_layer || sighting->layer > view->highest_layer) continue;
        wf_figure *figure = sighting->figure;
        if (wf_figure_is_in_panel(world, figure)) continue;
        wf_xy parallax = figure->extent.parallax;
        wf_view shifted;
        const wf_view *own = view;
        if (parallax.x != 1 || parallax.y != 1) {
            shifted = wf_view_with_parallax(view, parallax);
            own = &shifted;
        }
        wf_draw_item item = {figure, wf_figure_place(world, figure, drawing->blend),
                             (int)(sighting->order - figure->order),
                             sighting->piece ? wf_sighting_piece(world, sighting) : -1};
        drawing->canvas->transform = transform_of(own, &item);
        painter_of(figure)->draw(own, &item);
    }
    drawing->canvas->transform = wf_affine_shift(0, 0);
    wf_canvas_border(drawing->canvas, &(wf_paint){.color = view->outline_color}, view->viewport, 0,
                     view->outline_width);
    drawing->canvas->transform = found;
}

void wf_draw_figure(const wf_drawing *drawing, wf_figure *figure) {
    wf_view view = {.drawing = drawing, .to_canvas = drawing->canvas->transform};
    painter_of(figure)->draw(&view, &(wf_draw_item){figure, wf_affine_shift(0, 0), 0, -1});
}

void wf_engine_draw_level(wf_engine *engine, wf_canvas *canvas, wf_affine world_to_canvas) {
    const wf_simulation *sim = wf_engine_simulation(engine);
    if (!sim->screens.count) return;
    wf_drawing drawing = {.sim = sim,
                          .screen = sim->screens.items[0],
                          .assets = wf_engine_assets(engine),
                          .canvas = canvas,
                          .blend = 1};
    wf_look_plainly(&drawing, world_to_canvas, wf_draw_view);
}

wf_box wf_engine_level_bounds(wf_engine *engine) {
    const wf_screens *screens = &wf_engine_simulation(engine)->screens;
    return screens->count ? wf_scene_drawn_bounds(screens->items[0]->world) : (wf_box){0};
}
