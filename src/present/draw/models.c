// Drawing models.
#include "present/draw/painters.h"

wf_lighting wf_lighting_at(const wf_world *world, wf_affine place) {
    wf_light light = wf_scene_light(world);
    wf_xy from = wf_affine_place((wf_xy){0}, light.direction, (wf_xy){1, 1}).across,
          height = wf_affine_place((wf_xy){0}, light.elevation, (wf_xy){1, 1}).across;
    // The entity's turn and its mirroring count, and its size does not.
    wf_xyz flat = {from.x * height.x, from.y * height.x, 0};
    wf_lighting lighting = {
        .towards = {wf_xyz_dot(flat, wf_xyz_unit((wf_xyz){place.across.x, place.across.y, 0})),
                    wf_xyz_dot(flat, wf_xyz_unit((wf_xyz){place.down.x, place.down.y, 0})),
                    height.y}};
    for (int i = 0; i < 3; i++) {
        lighting.direct[i] = light.color[i] > 0 ? fmin(light.color[i], 1) * light.strength : 0;
        lighting.ambient[i] = light.ambient;
    }
    return lighting;
}

static void draw(const wf_view *view, const wf_draw_item *item) {
    const wf_model *model = item->figure->data;
    wf_error error;
    const wf_mesh *mesh = wf_meshes_get(&view->drawing->assets->meshes, model->file, &error);
    if (!mesh) {
        wf_draw_item_complain(view, item, &error);
        return;
    }
    wf_lighting lighting = wf_lighting_at(view->drawing->screen->world, item->place);
    wf_canvas_mesh(
        view->drawing->canvas,
        (wf_paint){.color = wf_rgba_of(model->tint), .blend = (wf_blend)model->look.blend}, mesh,
        wf_model_pose(model), &lighting);
}

const wf_painter wf_model_painter = {.component = &wf_model_component, .draw = draw};
