#include "base/geometry.h"

#include "base/array.h"

wf_box wf_points_bounds(wf_points points) {
    wf_box all = {0};
    WF_EACH (point, &points) {
        wf_box dot = {point->x, point->y, point->x, point->y};
        all = point == points.items ? dot : wf_box_union(all, dot);
    }
    return all;
}

static wf_xy direction(double degrees) {
    static const wf_xy quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (degrees == 0) return quarters[0];
    double turned = fmod(degrees, 360);
    if (fmod(turned, 90) == 0) return quarters[((int)(turned / 90) + 4) % 4];
    return (wf_xy){cos(turned * (WF_PI / 180)), sin(turned * (WF_PI / 180))};
}

wf_affine wf_affine_place(wf_xy origin, double degrees, wf_xy scale) {
    wf_xy d = direction(degrees);
    return (wf_affine){{d.x * scale.x, d.y * scale.x}, {-d.y * scale.y, d.x * scale.y}, origin};
}

wf_affine wf_affine_compose(wf_affine outer, wf_affine inner) {
    wf_affine linear = {outer.across, outer.down, {0, 0}};
    return (wf_affine){wf_affine_apply(linear, inner.across), wf_affine_apply(linear, inner.down),
                       wf_affine_apply(outer, inner.origin)};
}

bool wf_affine_invert(wf_affine map, wf_affine *inverse) {
    double area = map.across.x * map.down.y - map.across.y * map.down.x;
    if (!isnormal(area)) return false;
    *inverse = (wf_affine){{map.down.y / area, -map.across.y / area},
                           {-map.down.x / area, map.across.x / area},
                           {0, 0}};
    inverse->origin = wf_affine_apply(*inverse, (wf_xy){-map.origin.x, -map.origin.y});
    return true;
}

wf_box wf_affine_bounds(wf_affine map, wf_box box) {
    double half_width = (box.right - box.left) / 2, half_height = (box.bottom - box.top) / 2;
    wf_xy centre = wf_affine_apply(map, (wf_xy){box.left + half_width, box.top + half_height});
    double x = fabs(map.across.x * half_width) + fabs(map.down.x * half_height),
           y = fabs(map.across.y * half_width) + fabs(map.down.y * half_height);
    return (wf_box){centre.x - x, centre.y - y, centre.x + x, centre.y + y};
}
