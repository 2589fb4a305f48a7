// Following a path. A route starts where the entity stands, so waypoint 1 is the path's first.
#include "world/motion/internal.h"

const char *const wf_path_modes[] = {
    [WF_ONCE] = "once", [WF_LOOP] = "loop", [WF_BACK_AND_FORTH] = "back_and_forth", NULL};

static double route_length(const wf_motion_record *motion) {
    return motion->route.items[motion->route.count - 1].distance;
}

static double distance_along(const wf_motion_record *motion) {
    double length = route_length(motion), lead = motion->route.items[1].distance;
    if (motion->path.mode == WF_ONCE) return length * (double)motion->tick / (double)motion->ticks;
    double gone = motion->path.speed * (double)motion->tick / WF_TICKS_PER_SECOND;
    double lap = length - lead;
    if (gone <= length || lap <= 0) return fmin(gone, length);
    if (motion->path.mode == WF_LOOP) return lead + fmod(gone - lead, lap);
    return length - fabs(lap - fmod(gone - lead, 2 * lap));
}

// The waypoint at the end of the leg that holds the distance.
static const wf_waypoint *find_leg(wf_motion_record *motion, double distance) {
    const wf_waypoint *route = motion->route.items;
    int leg = motion->path.leg;
    while (leg > 1 && distance < route[leg - 1].distance) leg--;
    while (leg < motion->route.count - 1 && distance > route[leg].distance) leg++;
    motion->path.leg = leg;
    return &route[leg];
}

static wf_xy point_along(wf_motion_record *motion, double distance) {
    const wf_waypoint *to = find_leg(motion, distance), *from = to - 1;
    if (distance >= to->distance) return to->position;
    double gone = distance - from->distance, length = to->distance - from->distance;
    return (wf_xy){from->position.x + (to->position.x - from->position.x) * gone / length,
                   from->position.y + (to->position.y - from->position.y) * gone / length};
}

static void face_towards(wf_world *world, const wf_motion_record *motion, wf_xy point) {
    wf_xy at = motion->path.last;
    if (point.x != at.x || point.y != at.y)
        wf_motion_set_world_angle(world, motion->entity, motion->transform,
                                  wf_degrees(atan2(point.y - at.y, point.x - at.x)));
}

static wf_motion_state step_path(wf_world *world, wf_motion_record *motion) {
    wf_motion_state state = wf_motion_progress(motion);
    double distance = state == WF_MOTION_ARRIVED ? route_length(motion) : distance_along(motion);
    wf_xy point = point_along(motion, distance);
    if (motion->channels & WF_TURNS) face_towards(world, motion, point);
    motion->path.last = point;
    wf_motion_set_world_position(world, motion->entity, motion->transform, point);
    wf_motion_moved(world, motion);
    return state;
}

static void add_waypoint(wf_motion_record *motion, wf_xy point) {
    wf_waypoint next = {
        {wf_bounded(point.x, WF_MAX_COORDINATE), wf_bounded(point.y, WF_MAX_COORDINATE)}, 0};
    if (motion->route.count) {
        wf_waypoint last = motion->route.items[motion->route.count - 1];
        next.distance = last.distance +
                        hypot(next.position.x - last.position.x, next.position.y - last.position.y);
    }
    WF_PUSH(&motion->route, next);
}

static bool transfer_path(wf_transfer *t, wf_motion_record *motion) {
    int mode = (int)motion->path.mode;
    wf_transfer route = wf_transfer_array(t, "route");
    for (int i = 0; wf_transfer_more(&route, i, motion->route.count); i++) {
        wf_xy point = wf_transfer_reads(t) ? (wf_xy){0} : motion->route.items[i].position;
        WF_TRANSFER_NUMBERS(&route, NULL, &point, WF_MAX_COORDINATE);
        if (wf_transfer_reads(t)) add_waypoint(motion, point);
    }
    wf_transfer_end(&route);
    wf_transfer_number(t, "speed", &motion->path.speed, 0, WF_MAX_MOTION_NUMBER);
    wf_transfer_int(t, "mode", &mode, WF_ONCE, WF_BACK_AND_FORTH);
    WF_TRANSFER_NUMBERS(t, "last", &motion->path.last, WF_MAX_COORDINATE);
    wf_transfer_int(t, "leg", &motion->path.leg, 1, motion->route.count - 1);
    motion->path.mode = (wf_path_mode)mode;
    return motion->route.count > 1 && (mode != WF_ONCE || motion->ticks > 0);
}

const wf_motion_kind wf_path_motion = {"path", step_path, NULL, transfer_path};

static void lay_route(wf_motion_record *motion, wf_transform start, wf_points points,
                      wf_transform frame) {
    double cosine = cos(wf_radians(frame.angle)), sine = sin(wf_radians(frame.angle));
    add_waypoint(motion, (wf_xy){start.x, start.y});
    WF_EACH (point, &points) {
        double x = point->x * frame.scale_x, y = point->y * frame.scale_y;
        add_waypoint(motion,
                     (wf_xy){frame.x + x * cosine - y * sine, frame.y + x * sine + y * cosine});
    }
    if (motion->path.mode == WF_LOOP) add_waypoint(motion, motion->route.items[1].position);
    motion->path.last = motion->route.items[0].position;
    motion->path.leg = 1;
}

// An entity's own path stays where it first was, or each new patrol would start further along.
static wf_transform frame_of(const wf_world *world, wf_entity owner, wf_entity follower,
                             wf_path *path) {
    if (!path->anchored) path->anchor = wf_entity_world_transform(world, owner);
    path->anchored |= wf_same(owner, follower);
    return path->anchor;
}

bool wf_follow_path(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                    wf_error *error) {
    wf_points points = arguments[0].points;
    wf_entity owner =
        !points.count && arguments[3].entity.generation ? arguments[3].entity : entity;
    if (!wf_entity_alive(world, entity) || !wf_entity_alive(world, owner))
        return wf_motion_skip(world, entity, WF_MOTION_STOPPED, value, error);
    wf_transform frame = {.scale_x = 1, .scale_y = 1};
    wf_path *path = points.count ? NULL : wf_entity_data(world, owner, &wf_path_component);
    if (path) {
        points = path->points;
        frame = frame_of(world, owner, entity, path);
    }
    if (!points.count)
        return wf_fail(error, "there is no path to follow; give \"points\", or an entity whose "
                              "\"path\" component has some");

    unsigned channels = WF_MOVES | (arguments[4].boolean ? WF_TURNS : 0U);
    wf_motion_record *motion =
        wf_motion_begin(world, entity, &wf_path_motion, channels, NULL, value, error);
    if (!motion) return false;
    motion->through_walls = arguments[5].boolean;
    motion->path.speed = arguments[1].number;
    motion->path.mode = (wf_path_mode)wf_choice_index(wf_path_modes, arguments[2].string);
    lay_route(motion, wf_entity_world_transform(world, entity), points, frame);
    return motion->path.mode != WF_ONCE ||
           wf_motion_duration(route_length(motion), motion->path.speed, 0, &motion->ticks, error);
}
