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
    for (int i = 0; i < room; i++) WF_PUSH(indices, 0);
    for (int i = 0; i < count; i++) WF_PUSH(indices, (i + 1) % count);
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

static bool straddles(wf_xy a, wf_xy b, wf_xy p, wf_xy q) {
    return bend(a, b, p) * bend(a, b, q) < 0;
}

bool wf_polygon_crosses_itself(wf_points corners) {
    for (int i = 0; i < corners.count; i++) {
        wf_xy a = corners.items[i], b = corners.items[(i + 1) % corners.count];
        for (int j = i + 2; j < corners.count; j++) {
            wf_xy p = corners.items[j], q = corners.items[(j + 1) % corners.count];
            if (straddles(a, b, p, q) && straddles(p, q, a, b)) return true;
        }
    }
    return false;
}

// Joins a triangle to a convex piece, if they share a side and the result is convex too.
static bool absorb(const wf_xy *at, double winding, const int *triangle, wf_integers *piece) {
    int count = piece->count;
    for (int i = 0; i < count; i++) {
        int before = piece->items[(i + count - 1) % count], from = piece->items[i],
            to = piece->items[(i + 1) % count], after = piece->items[(i + 2) % count];
        for (int k = 0; k < 3; k++) {
            if (triangle[k] != to || triangle[(k + 1) % 3] != from) continue;
            int tip = triangle[(k + 2) % 3];
            if (bend(at[before], at[from], at[tip]) * winding < 0 ||
                bend(at[tip], at[to], at[after]) * winding < 0)
                return false;
            WF_PUSH(piece, 0);
            for (int j = count; j > i + 1; j--) piece->items[j] = piece->items[j - 1];
            piece->items[i + 1] = tip;
            return true;
        }
    }
    return false;
}

// Hertel and Mehlhorn's way: triangles, joined wherever that leaves no dent.
void wf_polygon_split(wf_points corners, int most, wf_integers *indices) {
    wf_integers triangles = {0}, piece = {0};
    wf_triangulate(corners, &triangles);
    indices->count = 0;
    const wf_xy *at = corners.items;
    for (int first = 0; first < triangles.count; first += 3) {
        const int *seed = &triangles.items[first];
        double winding = seed[0] < 0 ? 0 : bend(at[seed[0]], at[seed[1]], at[seed[2]]);
        if (winding == 0) continue;
        piece.count = 0;
        for (int k = 0; k < 3; k++) WF_PUSH(&piece, seed[k]);
        for (int grown = 0; grown != piece.count;) {
            grown = piece.count;
            for (int next = first + 3; next < triangles.count && piece.count < most; next += 3)
                if (triangles.items[next] >= 0 &&
                    absorb(at, winding, &triangles.items[next], &piece))
                    triangles.items[next] = -1;
        }
        WF_EACH (index, &piece) WF_PUSH(indices, *index);
        WF_PUSH(indices, -1);
    }
    WF_FREE(&triangles);
    WF_FREE(&piece);
}
