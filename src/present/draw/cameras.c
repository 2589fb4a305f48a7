// The view of each camera.
#include "present/draw/painters.h"
#include "world/scene/camera.h"

static wf_affine map_of(const wf_canvas *canvas, const wf_shot *shot) {
    wf_affine map = wf_shot_map(shot);
    map.origin = (wf_xy){map.origin.x + shot->shake.x, map.origin.y + shot->shake.y};
    return wf_affine_compose(canvas->transform, map);
}

static void look(wf_view view, wf_view_visitor *visit) {
    wf_affine to_world;
    wf_box clip = view.drawing->canvas->clip;
    if (view.camera) wf_view_snap(&view);
    if (wf_box_empty(clip) || !wf_affine_invert(view.to_canvas, &to_world)) return;
    view.visible = wf_affine_bounds(to_world, clip);
    visit(&view);
}

void wf_look_plainly(const wf_drawing *drawing, wf_affine to_canvas, wf_view_visitor *visit) {
    look((wf_view){.drawing = drawing,
                   .to_canvas = to_canvas,
                   .lowest_layer = INT32_MIN,
                   .highest_layer = INT32_MAX},
         visit);
}

static void look_through(const wf_drawing *drawing, const wf_camera *camera,
                         wf_view_visitor *visit) {
    wf_canvas *canvas = drawing->canvas;
    wf_shot shot = wf_camera_shot(drawing->screen->world, camera, drawing->blend);
    wf_box clip = canvas->clip, port = wf_affine_bounds(canvas->transform, shot.viewport);
    wf_xy low = wf_snap_to_pixels(canvas, (wf_xy){port.left, port.top}),
          high = wf_snap_to_pixels(canvas, (wf_xy){port.right, port.bottom});
    canvas->clip = wf_box_intersection(clip, wf_box_between(low, high));
    look((wf_view){.drawing = drawing,
                   .to_canvas = map_of(canvas, &shot),
                   .scroll = {shot.centre.x - (port.right - port.left) / 2,
                              shot.centre.y - (port.bottom - port.top) / 2},
                   .camera = camera,
                   .background = wf_rgba_of(camera->background),
                   .outline_color = wf_rgba_of(camera->outline_color),
                   .outline_width = camera->outline_width,
                   .viewport = wf_box_between(low, high),
                   .lowest_layer = camera->min_layer,
                   .highest_layer = camera->max_layer},
         visit);
    canvas->clip = clip;
}

void wf_look_through_cameras(const wf_drawing *drawing, wf_view_visitor *visit) {
    wf_link *cameras = wf_world_cameras(drawing->screen->world);
    if (wf_list_empty(cameras)) wf_look_plainly(drawing, drawing->canvas->transform, visit);
    WF_EACH_LINK (link, cameras) look_through(drawing, WF_OWNER(link, wf_camera, link), visit);
}
