// Cameras: what part of the world shows in what part of the window.
#pragma once

#include "base/geometry.h"
#include "base/list.h"
#include "base/random.h"
#include "world/core/entities.h"

// What a camera sees at one moment.
typedef struct wf_shot {
    wf_xy centre; // In the world.
    double angle, zoom;
    wf_box viewport; // In the window.
    wf_xy shake;     // In the window's pixels. It only changes what is drawn.
} wf_shot;

typedef struct wf_camera {
    wf_entity follow;
    double lag, zoom, offset_x, offset_y, dead_zone_width, dead_zone_height, angle_offset;
    bool rotate, clamp;
    double bounds_x, bounds_y, bounds_width, bounds_height;
    double viewport_x, viewport_y, viewport_width, viewport_height;
    int32_t order, min_layer, max_layer;
    double background[4], outline_color[4], outline_width;

    wf_entity entity, subject; // The latter is `follow` as it last was.
    wf_link link;
    wf_shot before, after;      // At the ends of the last two ticks.
    wf_xy place, subject_place; // To tell a jump from a turn.
    wf_xy subject_start;        // Where its subject set off from in this tick.
    bool sized;                 // Its viewport has been fitted to the window.
    bool snaps;                 // It is to go straight to its subject.
    bool cuts;                  // The next frame is not blended with the last.
    wf_xy step;                 // How far it went in the last tick, unless it was snapped there.
    bool has_jumped;            // In that tick.
    wf_random random;
    double shake_strength;
    int64_t shake_ticks, shake_left;
    wf_xy shake;
} wf_camera;

extern const wf_component wf_camera_component;

wf_link *wf_world_cameras(wf_world *world); // The enabled ones by `link`, from back to front.
wf_camera *wf_main_camera(wf_world *world); // The backmost, or NULL.
wf_shot wf_camera_shot(wf_world *world, const wf_camera *camera, double blend);
wf_affine wf_shot_map(const wf_shot *shot); // From the world to the window, with no shake.
// One that is weaker than what is left of the last does nothing.
void wf_camera_shake(wf_camera *camera, double strength, double seconds);

wf_xy wf_camera_to_world(wf_world *world, const wf_camera *camera, wf_xy point);
wf_xy wf_camera_to_screen(wf_world *world, const wf_camera *camera, wf_xy point);
// Through the frontmost camera whose viewport holds the point, else through the main one.
wf_xy wf_screen_to_world(wf_world *world, wf_xy point);
wf_xy wf_world_to_screen(wf_world *world, wf_xy point); // Through the main camera.
