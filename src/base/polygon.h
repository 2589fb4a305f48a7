// Polygons that may be concave, and wind either way, but must not cross themselves.
#pragma once

#include "base/array.h"
#include "base/geometry.h"

static inline bool wf_same_point(wf_xy a, wf_xy b) { return a.x == b.x && a.y == b.y; }

void wf_add_triangle(wf_integers *indices, int a, int b, int c);
// Three indices of corners for each triangle. They replace what `indices` held.
void wf_triangulate(wf_points corners, wf_integers *indices);
bool wf_polygon_is_convex(wf_points corners);
bool wf_polygon_crosses_itself(wf_points corners); // Sides that only touch do not cross.

// Gives convex pieces that together cover the polygon, each of at most `most` corners. `indices`
// is replaced by the indices of each piece's corners, followed by -1.
void wf_polygon_split(wf_points corners, int most, wf_integers *indices);
