// Where cameras look: following, clamping and shaking, and the maps that result.
#include "world/core/bounds.h"
#include "world/scene/camera.h"
#include "world/scene/internal.h"

// Nearer than this, in pixels or degrees, a chase is over.
#define CAUGHT_UP 1e-3

wf_link *wf_world_cameras(wf_world *world) { return &wf_scenery_of(world)->cameras; }

static wf_xy turned(wf_xy point, double degrees) {
    return wf_affine_apply(wf_affine_place((wf_xy){0, 0}, degrees, (wf_xy){1, 1}), point);
}

// A view that is wider than its bounds is centred on them.
static double held_between(double centre, double reach, double low, double high) {
    if (high - low <= 2 * reach) return (low + high) / 2;
    return fmin(fmax(centre, low + reach), high - reach);
}

static wf_box bounds_of(wf_world *world, const wf_camera *self) {
    wf_box given = {self->bounds_x, self->bounds_y, self->bounds_x + self->bounds_width,
                    self->bounds_y + self->bounds_height};
    return wf_box_empty(given) ? wf_scene_level_bounds(world) : given;
}

static wf_transform clamped(wf_world *world, const wf_camera *self, wf_transform at) {
    wf_box bounds = self->clamp ? bounds_of(world, self) : (wf_box){0};
    if (wf_box_empty(bounds)) return at;
    wf_box view = wf_affine_bounds(
        wf_affine_place((wf_xy){0, 0}, at.angle, (wf_xy){1 / self->zoom, 1 / self->zoom}),
        wf_box_centred(self->viewport_width, self->viewport_height));
    at.x = held_between(at.x, view.right, bounds.left, bounds.right);
    at.y = held_between(at.y, view.bottom, bounds.top, bounds.bottom);
    return at;
}

static bool has_subject(const wf_world *world, const wf_camera *self) {
    return wf_entity_alive(world, self->follow) && !wf_same(self->follow, self->entity);
}

static double chased(double from, double to, double share) {
    return share == 1 || fabs(to - from) < CAUGHT_UP ? to : wf_mix(from, to, share);
}

// Where a tick of following takes it.
static wf_transform followed(wf_world *world, const wf_camera *self) {
    wf_transform at = wf_entity_world_transform(world, self->entity),
                 subject = wf_entity_world_transform(world, self->follow);
    double share = self->snaps || self->lag == 0 ? 1 : -expm1(-WF_TICK_SECONDS / self->lag);
    if (self->rotate) {
        double angle = subject.angle + self->angle_offset;
        at.angle = chased(angle - remainder(angle - at.angle, 360), angle, share);
    }
    wf_xy offset = turned((wf_xy){self->offset_x, self->offset_y}, at.angle);
    wf_xy goal = {subject.x + offset.x, subject.y + offset.y};
    if (!self->snaps) {
        wf_xy away = turned((wf_xy){goal.x - at.x, goal.y - at.y}, -at.angle);
        wf_xy slack = turned((wf_xy){wf_bounded(away.x, self->dead_zone_width / 2),
                                     wf_bounded(away.y, self->dead_zone_height / 2)},
                             at.angle);
        goal = (wf_xy){goal.x - slack.x, goal.y - slack.y};
    }
    // The goal is clamped too, so that it slows down towards an edge.
    wf_transform end = clamped(world, self, (wf_transform){goal.x, goal.y, at.angle, 1, 1});
    at.x = chased(at.x, end.x, share);
    at.y = chased(at.y, end.y, share);
    return clamped(world, self, at);
}

static wf_shot shot_now(wf_world *world, const wf_camera *self) {
    wf_transform at = self->snaps && has_subject(world, self)
                          ? followed(world, self)
                          : clamped(world, self, wf_entity_world_transform(world, self->entity));
    return (wf_shot){{at.x, at.y},
                     at.angle,
                     self->zoom,
                     {self->viewport_x, self->viewport_y, self->viewport_x + self->viewport_width,
                      self->viewport_y + self->viewport_height},
                     self->shake};
}

wf_shot wf_camera_shot(wf_world *world, const wf_camera *camera, double blend) {
    wf_shot a = camera->before, b = shot_now(world, camera);
    if (blend >= 1 || camera->cuts) return b;
    return (wf_shot){wf_mix_points(a.centre, b.centre, blend),
                     wf_mix_angle(a.angle, b.angle, blend),
                     wf_mix(a.zoom, b.zoom, blend),
                     {wf_mix(a.viewport.left, b.viewport.left, blend),
                      wf_mix(a.viewport.top, b.viewport.top, blend),
                      wf_mix(a.viewport.right, b.viewport.right, blend),
                      wf_mix(a.viewport.bottom, b.viewport.bottom, blend)},
                     wf_mix_points(a.shake, b.shake, blend)};
}

wf_affine wf_shot_map(const wf_shot *shot) {
    return wf_affine_compose(wf_affine_place(wf_box_centre(shot->viewport), -shot->angle,
                                             (wf_xy){shot->zoom, shot->zoom}),
                             wf_affine_shift(-shot->centre.x, -shot->centre.y));
}

static double shake_reach(const wf_camera *self) {
    if (!self->shake_left) return 0;
    return self->shake_strength * (double)self->shake_left / (double)self->shake_ticks;
}

void wf_camera_shake(wf_camera *camera, double strength, double seconds) {
    if (strength < shake_reach(camera)) return;
    camera->shake_strength = strength;
    camera->shake_left = camera->shake_ticks = wf_seconds_to_ticks(seconds);
}

// It lands on roughly the other side each time, so that even a short shake is seen.
static void tremble(wf_camera *self) {
    if (!self->shake_left) {
        self->shake = (wf_xy){0, 0};
        return;
    }
    double last = wf_degrees(atan2(self->shake.y, self->shake.x));
    self->shake =
        turned((wf_xy){shake_reach(self), 0}, last + 110 + 140 * wf_random_unit(&self->random));
    self->shake_left--;
}

static void follow(wf_world *world, wf_camera *self) {
    wf_transform was = wf_entity_world_transform(world, self->entity), at = followed(world, self);
    if (at.x == was.x && at.y == was.y && at.angle == was.angle) return;
    wf_entity_put(world, self->entity, (wf_xy){at.x, at.y}, at.angle);
    wf_entity_moved(world, self->entity, self->cuts);
}

// A subject may travel on after a jump, and a camera that holds it still must travel with it.
static wf_shot shot_after_cut(wf_world *world, const wf_camera *self) {
    wf_shot shot = self->after;
    bool is_rigid = self->lag == 0 && self->dead_zone_width == 0 && self->dead_zone_height == 0;
    if (!has_subject(world, self) || !is_rigid) return shot;
    wf_transform at = {shot.centre.x - (self->subject_place.x - self->subject_start.x),
                       shot.centre.y - (self->subject_place.y - self->subject_start.y), shot.angle,
                       1, 1};
    at = clamped(world, self, at);
    shot.centre = (wf_xy){at.x, at.y};
    return shot;
}

void wf_cameras_end_tick(wf_world *world) {
    WF_EACH_LINK (link, wf_world_cameras(world)) {
        wf_camera *self = WF_OWNER(link, wf_camera, link);
        if (has_subject(world, self)) follow(world, self);
        tremble(self);
        self->before = self->after;
        self->after = shot_now(world, self);
        wf_xy from = self->snaps ? self->after.centre : self->before.centre;
        self->step = (wf_xy){self->after.centre.x - from.x, self->after.centre.y - from.y};
        self->has_jumped = self->cuts;
        self->snaps = false;
        if (self->cuts) self->before = shot_after_cut(world, self);
        self->cuts = false;
        self->subject_start = self->subject_place;
    }
}

void wf_cameras_revise(wf_world *world) {
    WF_EACH_LINK (link, wf_world_cameras(world)) {
        wf_camera *self = WF_OWNER(link, wf_camera, link);
        self->after = shot_now(world, self);
    }
}

// Whether the entity has left `place`, which is brought up to date.
static bool has_left(const wf_world *world, wf_entity entity, wf_xy *place) {
    wf_transform at = wf_entity_world_transform(world, entity);
    bool left = at.x != place->x || at.y != place->y;
    *place = (wf_xy){at.x, at.y};
    return left;
}

void wf_cameras_notice(wf_world *world, wf_entity moved, bool jumped) {
    WF_EACH_LINK (link, wf_world_cameras(world)) {
        wf_camera *self = WF_OWNER(link, wf_camera, link);
        if (wf_same(moved, self->entity) && has_left(world, moved, &self->place) && jumped)
            self->cuts = true;
        if (wf_same(moved, self->follow) && has_left(world, moved, &self->subject_place) &&
            jumped) {
            self->subject_start = self->subject_place;
            if (self->lag == 0) self->cuts = true;
        }
    }
}

wf_xy wf_camera_to_screen(wf_world *world, const wf_camera *camera, wf_xy point) {
    wf_shot shot = shot_now(world, camera);
    return wf_affine_apply(wf_shot_map(&shot), point);
}

wf_xy wf_camera_to_world(wf_world *world, const wf_camera *camera, wf_xy point) {
    wf_shot shot = shot_now(world, camera);
    wf_xy middle = wf_box_centre(shot.viewport);
    wf_xy away = turned((wf_xy){(point.x - middle.x) / shot.zoom, (point.y - middle.y) / shot.zoom},
                        shot.angle);
    return (wf_xy){shot.centre.x + away.x, shot.centre.y + away.y};
}

wf_camera *wf_main_camera(wf_world *world) {
    wf_link *cameras = wf_world_cameras(world);
    return wf_list_empty(cameras) ? NULL : WF_OWNER(cameras->next, wf_camera, link);
}

wf_xy wf_screen_to_world(wf_world *world, wf_xy point) {
    const wf_camera *chosen = wf_main_camera(world);
    WF_EACH_LINK (link, wf_world_cameras(world)) {
        const wf_camera *camera = WF_OWNER(link, wf_camera, link);
        wf_xy inside = {point.x - camera->viewport_x, point.y - camera->viewport_y};
        if (inside.x >= 0 && inside.x < camera->viewport_width && inside.y >= 0 &&
            inside.y < camera->viewport_height)
            chosen = camera;
    }
    return chosen ? wf_camera_to_world(world, chosen, point) : point;
}

wf_xy wf_world_to_screen(wf_world *world, wf_xy point) {
    const wf_camera *camera = wf_main_camera(world);
    return camera ? wf_camera_to_screen(world, camera, point) : point;
}
