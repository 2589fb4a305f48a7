#include "base/polygon.h"

void wf_add_triangle(wf_integers *indices, int a, int b, int c) {
    WF_PUSH(indices, a);
    WF_PUSH(indices, b);
    WF_PUSH(indices, c);
}

// Positive if the way from a through b to c bends clockwise.
static double bend(wf_xy a, wf_xy b, wf_xy c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// What is left of a polygon as its ears are clipped.
typedef struct ring {
    const wf_xy *corners;
    int *next;
    double winding;
} ring;

static bool is_ear(const ring *r, int first) {
    int last = r->next[r->next[first]];
    wf_xy a = r->corners[first], b = r->corners[r->next[first]], c = r->corners[last];
    double area = bend(a, b, c) * r->winding;
    if (area <= 0) return area == 0;
    for (int i = r->next[last]; i != first; i = r->next[i]) {
        wf_xy p = r->corners[i];
        if (bend(c, a, p) * r->winding >= 0 && bend(a, b, p) * r->winding >= 0 &&
            bend(b, c, p) * r->winding >= 0 && !wf_same_point(p, a) && !wf_same_point(p, b) &&
            !wf_same_point(p, c))
            return false;
    }
    return true;
}

void wf_triangulate(wf_points corners, wf_integers *indices) {
    int count = corners.count, room = 3 * (count - 2);
    indices->count = 0;
    if (count < 3) return;
    // The ring's links live past the triangles, so that nothing else need be allocated.
    for (int i = 0; i < room + count; i++) WF_PUSH(indices, i < room ? 0 : (i - room + 1) % count);
    ring r = {corners.items, indices->items + room, 0};
    double area = 0;
    for (int i = 2; i < count; i++) area += bend(r.corners[0], r.corners[i - 1], r.corners[i]);
    r.winding = area < 0 ? -1 : 1;
    indices->count = 0;
    // One that crosses itself may run out of ears, and what is left of it stays unfilled.
    for (int at = 0, refused = 0; count > 2 && refused < count; at = r.next[at]) {
        refused++;
        if (!is_ear(&r, at)) continue;
        int tip = r.next[at];
        wf_add_triangle(indices, at, tip, r.next[tip]);
        r.next[at] = r.next[tip];
        count--;
        refused = 0;
    }
}

bool wf_polygon_is_convex(wf_points corners) {
    bool left = false, right = false;
    for (int i = 0; i < corners.count; i++) {
        double turn = bend(corners.items[i], corners.items[(i + 1) % corners.count],
                           corners.items[(i + 2) % corners.count]);
        // A repeated corner could hide a dent.
        if (wf_same_point(corners.items[i], corners.items[(i + 1) % corners.count])) return false;
        left |= turn < 0;
        right |= turn > 0;
    }
    return !(left && right);
}
