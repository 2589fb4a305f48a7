// Gives each fiber its ports and its curve. A fiber inside a block follows its course. Any other
// takes the first of a few simple ways that meets no box. The editor asks for one fiber at a time.
#include <math.h>

#include "tools/diagram/layout.h"

enum { PORT_GAP = 16, PORT_MARGIN = 12, CORNER = 12, DETOUR_STEP = 22, MOST_DETOUR_STEPS = 5 };
enum { SAMPLE_STEP = 12, MOST_SAMPLES = 160, CLEARANCE = 3, LONGEST_CLAIM = 4000 };
enum { LANE_CLEARANCE = 18, LANE_GAP = 10, MOST_LABEL_DROP = 60 };
#define FAR_OUT 1e12

// How a fiber outside the blocks goes.
typedef struct way {
    wf_side from, to;
    double detour; // Between like sides: how far out it swings.
} way;

typedef struct end {
    wf_port *port;
    double wish; // Along its side.
    int number;
} end;

static wf_xy outwards(wf_side side, wf_xy from, double distance) {
    static const wf_xy normals[] = {
        [WF_TOP] = {0, -1}, [WF_RIGHT] = {1, 0}, [WF_BOTTOM] = {0, 1}, [WF_LEFT] = {-1, 0}};
    return (wf_xy){from.x + normals[side].x * distance, from.y + normals[side].y * distance};
}

static bool is_level(wf_side side) { return side == WF_TOP || side == WF_BOTTOM; }

static double along(wf_side side, wf_xy point) { return is_level(side) ? point.x : point.y; }

// How far `to` lies beyond `from`, looking out of a side.
static double beyond(wf_side side, wf_xy from, wf_xy to) {
    wf_xy normal = outwards(side, (wf_xy){0, 0}, 1);
    return (to.x - from.x) * normal.x + (to.y - from.y) * normal.y;
}

static wf_xy side_middle(wf_rectangle frame, wf_side side) {
    return outwards(side, wf_rectangle_middle(frame),
                    (is_level(side) ? frame.height : frame.width) / 2);
}

static wf_xy between(wf_xy a, wf_xy b, double t) {
    return (wf_xy){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static double distance(wf_xy a, wf_xy b) { return hypot(b.x - a.x, b.y - a.y); }

static wf_xy towards(wf_xy from, wf_xy to, double length) {
    return distance(from, to) > 0 ? between(from, to, length / distance(from, to)) : from;
}

static wf_xy pen(const wf_drawn_fiber *fiber) { return fiber->curve.items[fiber->curve.count - 1]; }

static void forget_curve(wf_drawn_fiber *fiber) {
    fiber->curve.items = NULL;
    fiber->curve.count = fiber->curve.capacity = 0;
}

static void start_at(wf_arena *arena, wf_drawn_fiber *fiber, wf_xy point) {
    fiber->curve.count = 0;
    WF_PUSH_IN(arena, &fiber->curve, point);
}

static void curve_to(wf_arena *arena, wf_drawn_fiber *fiber, wf_xy first, wf_xy second, wf_xy to) {
    WF_PUSH_IN(arena, &fiber->curve, first);
    WF_PUSH_IN(arena, &fiber->curve, second);
    WF_PUSH_IN(arena, &fiber->curve, to);
}

static void line_to(wf_arena *arena, wf_drawn_fiber *fiber, wf_xy to) {
    wf_xy from = pen(fiber), *last = &fiber->curve.items[fiber->curve.count - 1];
    if (from.x == to.x && from.y == to.y) return;
    if (fiber->curve.count > 1 && from.x == to.x && last[-1].x == to.x && last[-2].x == to.x &&
        last[-3].x == to.x)
        last[0] = last[-1] = to; // One upright line goes on.
    else
        curve_to(arena, fiber, from, to, to);
}

// An S that sets out and arrives heading the way that `side` faces.
static void sway_to(wf_arena *arena, wf_drawn_fiber *fiber, wf_side side, wf_xy to) {
    wf_xy from = pen(fiber);
    double lead = beyond(side, from, to), reach = lead < 0 ? 2 * CORNER : lead * 0.6;
    if (along(side, from) == along(side, to))
        line_to(arena, fiber, to);
    else
        curve_to(arena, fiber, outwards(side, from, reach), outwards(side, to, -reach), to);
}

// Goes to a corner and round it. `next` is where the line after that ends.
static void round_corner(wf_arena *arena, wf_drawn_fiber *fiber, wf_xy corner, wf_xy next,
                         double radius) {
    wf_xy from = pen(fiber);
    line_to(arena, fiber, towards(corner, from, radius));
    curve_to(arena, fiber, towards(corner, from, radius / 2), towards(corner, next, radius / 2),
             towards(corner, next, radius));
}

// A U with round corners, which goes `depth` further out than either of its ends.
static void turn_to(wf_arena *arena, wf_drawn_fiber *fiber, wf_side side, wf_xy to, double depth) {
    wf_xy from = pen(fiber);
    double lead = beyond(side, from, to), span = fabs(along(side, to) - along(side, from));
    wf_xy first = outwards(side, from, depth + fmax(lead, 0)),
          second = outwards(side, to, depth + fmax(-lead, 0));
    double radius = fmin(fmin(CORNER, depth), span / 2);
    round_corner(arena, fiber, first, second, radius);
    round_corner(arena, fiber, second, to, radius);
    line_to(arena, fiber, to);
}

static void follow_course(wf_arena *arena, wf_drawn_fiber *fiber, wf_course *course) {
    wf_stretch *stretches = course->stretches.items;
    int last = course->stretches.count - 1;
    stretches[0].x = fiber->from.at.x;
    stretches[last].x = fiber->to.at.x;
    start_at(arena, fiber, fiber->from.at);
    for (int i = 0; i <= last; i++) {
        wf_xy start = {stretches[i].x, stretches[i].from_y};
        // A wider turn is a deeper one, so that turns nest.
        double span = fabs(start.x - pen(fiber).x), depth = 6 + 13 * span / (span + 90);
        if (course->returns && (i == 1 || i == last))
            turn_to(arena, fiber, i == 1 ? WF_BOTTOM : WF_TOP, start, depth);
        else
            sway_to(arena, fiber, course->returns && i ? WF_TOP : WF_BOTTOM, start);
        line_to(arena, fiber, (wf_xy){start.x, stretches[i].to_y});
    }
}

static void follow_way(wf_arena *arena, wf_drawn_fiber *fiber, way w) {
    wf_xy from = fiber->from.at, to = outwards(w.to, fiber->to.at, WF_ARROW_LENGTH);
    start_at(arena, fiber, from);
    if (w.from == w.to)
        turn_to(arena, fiber, w.from, to, w.detour);
    else if (is_level(w.from) == is_level(w.to))
        sway_to(arena, fiber, w.from, to);
    else
        curve_to(arena, fiber, outwards(w.from, from, beyond(w.from, from, to) * 0.7),
                 outwards(w.to, to, beyond(w.to, to, from) * 0.7), to);
}

wf_xy wf_point_on_piece(const wf_xy *piece, double t) {
    wf_xy middle = between(piece[1], piece[2], t);
    return between(between(between(piece[0], piece[1], t), middle, t),
                   between(middle, between(piece[2], piece[3], t), t), t);
}

static bool is_clear(wf_obstacles obstacles, const wf_drawn_fiber *fiber) {
    for (int i = 0; i + 3 < fiber->curve.count; i += 3) {
        const wf_xy *piece = &fiber->curve.items[i];
        int samples = (int)fmin(distance(piece[0], piece[3]) / SAMPLE_STEP + 2, MOST_SAMPLES);
        for (int sample = 1; sample < samples; sample++) {
            wf_xy at = wf_point_on_piece(piece, (double)sample / samples);
            wf_rectangle spot = wf_rectangle_grown((wf_rectangle){.x = at.x, .y = at.y}, CLEARANCE);
            if (distance(at, fiber->from.at) > 2 * CLEARANCE &&
                obstacles.find(obstacles.user, spot, &spot))
                return false;
        }
    }
    return true;
}

static bool find_in_grid(void *grid, wf_rectangle area, wf_rectangle *found) {
    const wf_rectangle *frame = wf_box_grid_find(grid, area);
    if (frame) *found = *frame;
    return frame != NULL;
}

// Whether there is room for a curve between two ports on unlike sides.
static bool face_each_other(wf_port from, wf_port to) {
    return fmin(beyond(from.side, from.at, to.at), beyond(to.side, to.at, from.at)) >
           2 * WF_ARROW_LENGTH;
}

// Sets its ports in the middle of their sides. False if the sides do not face the right way.
static bool aim(const wf_layout *layout, wf_drawn_fiber *fiber, way w) {
    const wf_node_box *boxes = layout->diagram->boxes.items;
    wf_port *from = &fiber->from, *to = &fiber->to;
    *from = (wf_port){from->box, w.from, side_middle(boxes[from->box].frame, w.from)};
    *to = (wf_port){to->box, w.to, side_middle(boxes[to->box].frame, w.to)};
    if (w.from == w.to)
        return from->box == to->box ||
               fabs(along(w.from, from->at) - along(w.to, to->at)) > 2 * CORNER;
    return face_each_other(*from, *to);
}

// Keeps two detours from running along one line. False if another has this one.
static bool claim_detour(wf_layout *layout, const wf_drawn_fiber *fiber, way w) {
    wf_xy from = fiber->from.at, to = fiber->to.at;
    if (w.from != w.to || distance(from, to) > LONGEST_CLAIM) return true;
    double lead = beyond(w.from, from, to);
    from = outwards(w.from, from, w.detour + fmax(lead, 0));
    to = outwards(w.to, to, w.detour + fmax(-lead, 0));
    wf_rectangle line =
        wf_rectangle_union((wf_rectangle){from.x, from.y, 1, 1}, (wf_rectangle){to.x, to.y, 1, 1});
    if (wf_box_grid_find(&layout->detours, wf_rectangle_grown(line, CORNER))) return false;
    wf_box_grid_add(&layout->detours, line);
    return true;
}

static way choose_way(wf_layout *layout, wf_drawn_fiber *fiber) {
    static const way direct[] = {
        {WF_RIGHT, WF_LEFT, 0},   {WF_BOTTOM, WF_TOP, 0},   {WF_LEFT, WF_RIGHT, 0},
        {WF_TOP, WF_BOTTOM, 0},   {WF_BOTTOM, WF_LEFT, 0},  {WF_RIGHT, WF_TOP, 0},
        {WF_LEFT, WF_TOP, 0},     {WF_BOTTOM, WF_RIGHT, 0}, {WF_TOP, WF_LEFT, 0},
        {WF_RIGHT, WF_BOTTOM, 0}, {WF_LEFT, WF_BOTTOM, 0},  {WF_TOP, WF_RIGHT, 0}};
    static const wf_side detours[] = {WF_TOP, WF_BOTTOM, WF_RIGHT, WF_LEFT};
    enum { WAYS = WF_COUNT(direct) + WF_COUNT(detours) * MOST_DETOUR_STEPS };
    way fallback = {WF_TOP, WF_TOP, DETOUR_STEP};
    bool any = false;
    for (int i = 0; i < WAYS; i++) {
        // A looping fiber tries the detours first, so as not to lie along the way out.
        int number = fiber->looping ? (i + WF_COUNT(direct)) % WAYS : i,
            detour = number - WF_COUNT(direct), steps = detour / WF_COUNT(detours) + 1;
        way w = detour < 0 ? direct[number]
                           : (way){detours[detour % WF_COUNT(detours)],
                                   detours[detour % WF_COUNT(detours)], DETOUR_STEP * steps};
        if (!aim(layout, fiber, w)) continue;
        follow_way(layout->scratch, fiber, w);
        if (is_clear((wf_obstacles){find_in_grid, &layout->grid}, fiber) &&
            claim_detour(layout, fiber, w))
            return w;
        if (!any) fallback = w;
        any = true;
    }
    aim(layout, fiber, fallback);
    return fallback;
}

static int compare_ends(const void *left, const void *right) {
    const end *a = left, *b = right;
    if (a->port->box != b->port->box) return a->port->box - b->port->box;
    if (a->port->side != b->port->side) return (int)a->port->side - (int)b->port->side;
    return a->wish != b->wish ? (a->wish < b->wish ? -1 : 1) : a->number - b->number;
}

// A fiber that heads straight out keeps the middle, and the others line up on either side of it.
static void spread_side(wf_rectangle frame, const end *ends, int count) {
    wf_side side = ends[0].port->side;
    wf_xy middle = side_middle(frame, side);
    double center = along(side, middle), pivot = (count - 1) / 2.0;
    double reach = fmax((is_level(side) ? frame.width : frame.height) / 2 - PORT_MARGIN, 6);
    for (int i = count - 1; i >= 0; i--)
        if (fabs(ends[i].wish - center) < 1) pivot = i;
    double gap = fmin(is_level(side) ? 1.5 * PORT_GAP : PORT_GAP,
                      reach / fmax(fmax(pivot, count - 1 - pivot), 0.5));
    for (int i = 0; i < count; i++) {
        double at = center + (i - pivot) * gap;
        ends[i].port->at = is_level(side) ? (wf_xy){at, middle.y} : (wf_xy){middle.x, at};
    }
}

static void spread_ports(const wf_layout *layout) {
    const wf_diagram *diagram = layout->diagram;
    int count = 2 * diagram->fibers.count;
    end *ends = WF_NEW(layout->scratch, end, count);
    for (int i = 0; i < count; i++) {
        wf_drawn_fiber *fiber = &diagram->fibers.items[i / 2];
        const wf_course *course = &layout->courses[i / 2];
        wf_port *port = i % 2 ? &fiber->to : &fiber->from,
                *other = i % 2 ? &fiber->from : &fiber->to;
        int stretches = course->stretches.count;
        double wish = stretches ? course->stretches.items[i % 2 ? stretches - 2 : 1].x
                                : along(port->side, other->at);
        // Turns take the outermost ports, and the tightest the last, so that they nest.
        if (course->returns)
            wish = port->at.x + copysign(FAR_OUT, wish - port->at.x) - (wish - port->at.x);
        ends[i] = (end){port, wish, i};
    }
    qsort(ends, (size_t)count, sizeof(end), compare_ends);
    for (int first = 0, next = 1; first < count; first = next++) {
        const wf_port *port = ends[first].port;
        while (next < count && ends[next].port->box == port->box &&
               ends[next].port->side == port->side)
            next++;
        spread_side(diagram->boxes.items[port->box].frame, ends + first, next - first);
    }
}

// On its longest piece: in the middle, or as near to it as is free of boxes and other labels.
static void place_label(wf_layout *layout, wf_drawn_fiber *fiber) {
    static const double places[] = {0.5, 0.35, 0.65, 0.2, 0.8, 0.5};
    const wf_xy *longest = fiber->curve.items;
    for (const wf_xy *piece = longest; piece + 3 < fiber->curve.items + fiber->curve.count;
         piece += 3)
        if (distance(piece[0], piece[3]) > distance(longest[0], longest[3])) longest = piece;
    wf_rectangle *label = &fiber->label_frame;
    for (int i = 0; i < WF_COUNT(places); i++) {
        wf_xy at = wf_point_on_piece(longest, places[i]);
        label->x = at.x - label->width / 2;
        label->y = at.y - label->height / 2;
        if (wf_box_grid_find(&layout->labels, *label) || wf_box_grid_find(&layout->grid, *label))
            continue;
        wf_box_grid_add(&layout->labels, *label);
        return;
    }
}

void wf_route_fibers(wf_layout *layout, wf_arena *arena) {
    wf_diagram *diagram = layout->diagram;
    way *ways = WF_NEW(layout->scratch, way, diagram->fibers.count);
    layout->labels = wf_box_grid_new(layout->scratch, diagram->fibers.count);
    layout->detours = wf_box_grid_new(layout->scratch, diagram->fibers.count);
    for (int i = 0; i < diagram->fibers.count; i++) {
        wf_drawn_fiber *fiber = &diagram->fibers.items[i];
        forget_curve(fiber);
        if (layout->courses[i].stretches.count)
            aim(layout, fiber, (way){WF_BOTTOM, WF_TOP, 0});
        else
            ways[i] = choose_way(layout, fiber);
    }
    spread_ports(layout);
    for (int i = 0; i < diagram->fibers.count; i++) {
        wf_drawn_fiber *fiber = &diagram->fibers.items[i];
        forget_curve(fiber); // Trials were drawn in scratch memory.
        if (layout->courses[i].stretches.count) {
            follow_course(arena, fiber, &layout->courses[i]);
            continue;
        }
        follow_way(arena, fiber, ways[i]);
        if (fiber->label && fiber->curve.count > 1) place_label(layout, fiber);
    }
}

// The nearest upright line on one side of `top` that meets no box on the way to `bottom`, or NAN.
static double free_lane(const wf_route_desc *desc, wf_xy top, double bottom, wf_side side) {
    double margin = LANE_CLEARANCE + LANE_GAP * desc->lane;
    for (double x = top.x; x > desc->least_x && x < desc->most_x;) {
        wf_rectangle found, strip = {x - LANE_CLEARANCE + 1, fmin(top.y, bottom),
                                     2 * LANE_CLEARANCE - 2, fabs(bottom - top.y)};
        if (!desc->obstacles.find(desc->obstacles.user, strip, &found)) return x;
        x = side == WF_RIGHT ? found.x + found.width + margin : found.x - margin;
    }
    return NAN;
}

// Down from its port, across to a free lane, along that, and across to its other port.
static void go_round(wf_arena *arena, wf_drawn_fiber *fiber, const wf_route_desc *desc) {
    wf_xy from = fiber->from.at, to = fiber->to.at;
    bool to_top = fiber->to.side == WF_TOP;
    wf_xy approach = outwards(fiber->to.side, to, to_top ? 22 + 3 * desc->lane : 26),
          top = {approach.x, from.y + 14 + 4 * desc->lane};
    double left = free_lane(desc, top, approach.y, WF_LEFT),
           right = free_lane(desc, top, approach.y, WF_RIGHT);
    bool left_is_shorter =
        fabs(left - from.x) + fabs(left - to.x) < fabs(right - from.x) + fabs(right - to.x);
    double x = to_top && !isnan(right) && !left_is_shorter ? right : left;
    if (isnan(x)) x = desc->least_x + LANE_CLEARANCE;
    wf_xy tip = outwards(fiber->to.side, to, WF_ARROW_LENGTH);
    wf_xy corners[] = {from, {from.x, top.y}, {x, top.y}, {x, approach.y}, to_top ? approach : tip,
                       tip};
    start_at(arena, fiber, from);
    for (int i = 1; i < WF_COUNT(corners) - 1; i++) {
        double room =
            fmin(distance(corners[i - 1], corners[i]), distance(corners[i], corners[i + 1]));
        round_corner(arena, fiber, corners[i], corners[i + 1], fmin(CORNER, room / 2));
    }
    line_to(arena, fiber, tip);
    fiber->label_frame.x = x;
    fiber->label_frame.y =
        top.y + fmax(-MOST_LABEL_DROP, fmin((approach.y - top.y) / 2, MOST_LABEL_DROP));
}

static void join_ports(wf_arena *arena, wf_drawn_fiber *fiber, wf_port_pair ports) {
    fiber->from = ports.from;
    fiber->to = ports.to;
    follow_way(arena, fiber, (way){ports.from.side, ports.to.side, 0});
    wf_xy middle =
        fiber->curve.count > 1 ? wf_point_on_piece(fiber->curve.items, 0.5) : ports.from.at;
    fiber->label_frame.x = middle.x;
    fiber->label_frame.y = middle.y;
}

void wf_route_fiber(wf_drawn_fiber *fiber, const wf_route_desc *desc, wf_arena *arena) {
    WF_EACH (ports, &desc->choices) {
        if (!face_each_other(ports->from, ports->to)) continue;
        join_ports(arena, fiber, *ports);
        if (is_clear(desc->obstacles, fiber)) return;
    }
    join_ports(arena, fiber, desc->last_resort);
    if (desc->may_go_round) go_round(arena, fiber, desc);
}
