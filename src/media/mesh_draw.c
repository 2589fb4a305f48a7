// Drawing a mesh from above, with a depth buffer.
#include <string.h>

#include "media/mesh.h"
#include "media/sketches.h"
#include "model/hash.h"

// Up to this many pixels, each is the mean of four samples.
enum { MOST_FINE_PIXELS = 1 << 18 };

// Its color is multiplied by its alpha.
typedef struct sample {
    float depth;
    uint8_t color[4];
} sample;

typedef struct target {
    sample *samples;
    int width, height;
    wf_space_map to_samples; // z is the depth, within -1 and 1.
    wf_xyz viewer, light;    // In the mesh's own space.
    const wf_lighting *lighting;
} target;

static wf_space_map turn_of(wf_mesh_pose pose) {
    const double radians = WF_PI / 180;
    return wf_space_compose(
        wf_space_turn((wf_xyz){0, -1, 0}, pose.pitch * radians),
        wf_space_compose(wf_space_turn((wf_xyz){1, 0, 0}, pose.roll * radians),
                         wf_space_turn((wf_xyz){0, 0, -1}, pose.yaw * radians)));
}

static wf_xyz middle_of(const wf_mesh *mesh) {
    return wf_xyz_plus(mesh->least, wf_xyz_plus(mesh->most, mesh->least, -1), 0.5);
}

// To the entity's coordinates, where y runs down.
static wf_space_map placement_of(const wf_mesh *mesh, wf_mesh_pose pose) {
    wf_space_map map = wf_space_compose(
        (wf_space_map){.axes = {{pose.scale, 0, 0}, {0, -pose.scale, 0}, {0, 0, 1}}},
        turn_of(pose));
    if (pose.centered)
        map.origin = wf_xyz_plus((wf_xyz){0}, wf_space_apply(&map, middle_of(mesh)), -1);
    return map;
}

static wf_box bounds_under(const wf_mesh *mesh, const wf_space_map *map) {
    wf_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        wf_xyz p = wf_space_apply(map, (wf_xyz){i & 1 ? mesh->most.x : mesh->least.x,
                                                i & 2 ? mesh->most.y : mesh->least.y,
                                                i & 4 ? mesh->most.z : mesh->least.z});
        box = wf_box_union(box, (wf_box){p.x, p.y, p.x, p.y});
    }
    return box;
}

wf_box wf_mesh_bounds(const wf_mesh *mesh, wf_mesh_pose pose) {
    wf_space_map map = placement_of(mesh, pose);
    return bounds_under(mesh, &map);
}

// What varies across a face.
enum { DEPTH, LIGHT, TEXEL_X, TEXEL_Y, PARTS };

typedef struct triangle {
    wf_xy corners[3];
    double first[PARTS], across[PARTS], down[PARTS]; // At the first corner, and from there.
    const wf_material *material;
} triangle;

// False if it shows nothing.
static bool make_triangle(const target *t, const wf_mesh *mesh, const wf_face *face,
                          triangle *made) {
    bool shows_back = wf_xyz_dot(face->normal, t->viewer) < 0;
    made->material = &mesh->materials.items[face->material];
    if (shows_back && !made->material->two_sided) return false;
    double parts[3][PARTS];
    for (int i = 0; i < 3; i++) {
        const wf_corner *corner = &face->corners[i];
        wf_xyz p = wf_space_apply(&t->to_samples, corner->place);
        made->corners[i] = (wf_xy){p.x, p.y};
        parts[i][DEPTH] = p.z;
        parts[i][LIGHT] = wf_xyz_dot(corner->normal, t->light) * (shows_back ? -1 : 1);
        parts[i][TEXEL_X] = corner->texel.x;
        parts[i][TEXEL_Y] = corner->texel.y;
    }
    const wf_xy *p = made->corners;
    wf_xy a = {p[1].x - p[0].x, p[1].y - p[0].y}, b = {p[2].x - p[0].x, p[2].y - p[0].y};
    double area = a.x * b.y - a.y * b.x;
    if (!(fabs(area) > 1e-12)) return false;
    for (int i = 0; i < PARTS; i++) {
        double second = (parts[1][i] - parts[0][i]) / area,
               third = (parts[2][i] - parts[0][i]) / area;
        made->first[i] = parts[0][i];
        made->across[i] = second * b.y - third * a.y;
        made->down[i] = third * a.x - second * b.x;
    }
    return true;
}

static int within(double number, int most) { return (int)wf_lesser(wf_greater(number, 0), most); }

static wf_rgba texel_at(const wf_image *image, double x, double y) {
    return image->pixels[within((y - floor(y)) * image->height, image->height - 1) * image->width +
                         within((x - floor(x)) * image->width, image->width - 1)];
}

// What is solid is drawn first, and then what shows through over it. Gives whether this is the
// second kind.
static bool shade(const target *t, const wf_material *material, const double parts[PARTS],
                  bool is_second_pass, sample *at) {
    double color[3], alpha = material->opacity;
    for (int i = 0; i < 3; i++) color[i] = material->color[i] * 255;
    if (material->texture) {
        wf_rgba texel = texel_at(material->texture, parts[TEXEL_X], parts[TEXEL_Y]);
        const uint8_t levels[] = {texel.r, texel.g, texel.b};
        for (int i = 0; i < 3; i++) color[i] = wf_mix(color[i], levels[i], material->texture_share);
        if (texel.a < 255) alpha *= wf_mix(1, texel.a / 255.0, material->texture_share);
    }
    if ((alpha < 1) != is_second_pass) return alpha < 1 && alpha > 0;
    double facing = wf_greater(parts[LIGHT], 0);
    for (int i = 0; i < 3; i++) {
        double lit =
            wf_mix(t->lighting->ambient[i] + t->lighting->direct[i] * facing, 1, material->glow);
        at->color[i] = (uint8_t)(wf_mix(at->color[i], wf_lesser(color[i] * lit, 255), alpha) + 0.5);
    }
    at->color[3] = (uint8_t)(wf_mix(at->color[3], 255, alpha) + 0.5);
    if (!is_second_pass) at->depth = (float)parts[DEPTH];
    return is_second_pass;
}

// Each edge is worked out from its upper end, so that two faces neither share a sample nor leave
// one.
static void find_row(const triangle *f, double y, double *left, double *right) {
    *left = INFINITY;
    *right = -INFINITY;
    for (int i = 0; i < 3; i++) {
        wf_xy a = f->corners[i], b = f->corners[(i + 1) % 3], top = a.y < b.y ? a : b,
              bottom = a.y < b.y ? b : a;
        if (y < top.y || y >= bottom.y) continue;
        double x = top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
        *left = wf_lesser(*left, x);
        *right = wf_greater(*right, x);
    }
}

// Gives whether any of it shows through.
static bool fill(const target *t, const triangle *f, bool is_second_pass) {
    wf_box box = wf_points_bounds((wf_points){f->corners, 3});
    bool shows_through = false;
    for (int y = within(ceil(box.top - 0.5), t->height);
         y < within(ceil(box.bottom - 0.5), t->height); y++) {
        double left, right, parts[PARTS];
        find_row(f, y + 0.5, &left, &right);
        int x = within(ceil(left - 0.5), t->width), end = within(ceil(right - 0.5), t->width);
        for (int i = 0; i < PARTS; i++)
            parts[i] = f->first[i] + f->across[i] * (x + 0.5 - f->corners[0].x) +
                       f->down[i] * (y + 0.5 - f->corners[0].y);
        for (sample *at = &t->samples[(size_t)y * (size_t)t->width + (size_t)x]; x < end;
             x++, at++) {
            // Of faces in one plane, the later is in front.
            if (parts[DEPTH] + 1e-6 >= at->depth && fabs(parts[DEPTH]) < 2)
                shows_through |= shade(t, f->material, parts, is_second_pass, at);
            for (int i = 0; i < PARTS; i++) parts[i] += f->across[i];
        }
    }
    return shows_through;
}

typedef struct pane {
    double depth;
    const wf_face *face;
} pane;

static int compare_panes(const void *first, const void *second) {
    const pane *a = first, *b = second;
    if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
    return a->face < b->face ? -1 : a->face > b->face;
}

static void draw_faces(const target *t, const wf_mesh *mesh) {
    WF_ARRAY(pane) panes = {0};
    triangle made;
    WF_EACH (face, &mesh->faces) {
        if (!make_triangle(t, mesh, face, &made) ||
            (made.material->opacity == 1 && !fill(t, &made, false)))
            continue;
        double depth = 0;
        for (int i = 0; i < 3; i++) depth += wf_xyz_dot(face->corners[i].place, t->viewer);
        WF_PUSH(&panes, (pane){depth, face});
    }
    if (panes.count) qsort(panes.items, (size_t)panes.count, sizeof(pane), compare_panes);
    WF_EACH (each, &panes)
        if (make_triangle(t, mesh, each->face, &made)) fill(t, &made, true);
    WF_FREE(&panes);
}

static void resolve(const target *t, int fineness, wf_image *image) {
    memset(image->pixels, 0, sizeof(wf_rgba) * (size_t)image->width * (size_t)image->height);
    for (int y = 0; y < t->height / fineness; y++)
        for (int x = 0; x < t->width / fineness; x++) {
            int sum[4] = {0}, count = fineness * fineness;
            for (int row = 0; row < fineness; row++) {
                const sample *at = &t->samples[(y * fineness + row) * t->width + x * fineness];
                for (int column = 0; column < fineness; column++)
                    for (int i = 0; i < 4; i++) sum[i] += at[column].color[i];
            }
            if (!sum[3]) continue;
            uint8_t levels[3];
            for (int i = 0; i < 3; i++)
                levels[i] = (uint8_t)within(sum[i] * 255.0 / sum[3] + 0.5, 255);
            image->pixels[y * image->width + x] =
                (wf_rgba){levels[0], levels[1], levels[2], (uint8_t)((sum[3] + count / 2) / count)};
        }
}

// `to_pixels` puts the area's top left at (0, 0).
static void render(wf_image *image, wf_xy size, const wf_mesh *mesh, wf_mesh_pose pose,
                   wf_space_map to_pixels, const wf_lighting *lighting) {
    int fineness = size.x * size.y <= MOST_FINE_PIXELS ? 2 : 1;
    wf_space_map turn = turn_of(pose);
    wf_xyz light = {lighting->towards.x, -lighting->towards.y, lighting->towards.z},
           extent = wf_xyz_plus(mesh->most, mesh->least, -1);
    double reach = fmax(sqrt(wf_xyz_dot(extent, extent)) / 2, 1e-30);
    target t = {.width = (int)size.x * fineness,
                .height = (int)size.y * fineness,
                .to_samples = wf_space_compose(
                    (wf_space_map){.axes = {{fineness, 0, 0}, {0, fineness, 0}, {0, 0, 1 / reach}}},
                    to_pixels),
                .viewer = {turn.axes[0].z, turn.axes[1].z, turn.axes[2].z},
                .light = {wf_xyz_dot(turn.axes[0], light), wf_xyz_dot(turn.axes[1], light),
                          wf_xyz_dot(turn.axes[2], light)},
                .lighting = lighting};
    t.to_samples.origin.z -= wf_space_apply(&t.to_samples, middle_of(mesh)).z;
    size_t count = (size_t)t.width * (size_t)t.height;
    t.samples = wf_allocate(count * sizeof(sample));
    for (size_t i = 0; i < count; i++) t.samples[i].depth = -2;
    draw_faces(&t, mesh);
    resolve(&t, fineness, image);
    wf_free(t.samples);
}

static wf_box whole_pixels(wf_box box, double density) {
    return (wf_box){floor(box.left * density) - 1, floor(box.top * density) - 1,
                    ceil(box.right * density) + 1, ceil(box.bottom * density) + 1};
}

// Its sketch does not depend on where it stands, so one that only travels is not drawn anew, unless
// it is larger than the view.
void wf_canvas_mesh(wf_canvas *canvas, wf_paint paint, const wf_mesh *mesh, wf_mesh_pose pose,
                    const wf_lighting *lighting) {
    wf_affine found = canvas->transform;
    wf_space_map map = wf_space_compose((wf_space_map){.axes = {{found.across.x, found.across.y, 0},
                                                                {found.down.x, found.down.y, 0},
                                                                {0, 0, 1}}},
                                        placement_of(mesh, pose));
    wf_box box = bounds_under(mesh, &map),
           view = wf_box_shifted(wf_box_intersection(canvas->clip, wf_canvas_whole(canvas)),
                                 (wf_xy){-found.origin.x, -found.origin.y});
    if (wf_box_empty(wf_box_intersection(box, view))) return;
    if (wf_box_size(box).x > wf_box_size(view).x || wf_box_size(box).y > wf_box_size(view).y)
        box = wf_box_intersection(box, view);
    double density = canvas->density * wf_sketch_allowance(canvas, wf_box_size(box));
    box = whole_pixels(box, density);
    wf_xy size = wf_box_size(box);
    map = wf_space_compose(
        (wf_space_map){{{density, 0, 0}, {0, density, 0}, {0, 0, 1}}, {-box.left, -box.top, 0}},
        map);

    wf_hash key = {.bits = mesh->fingerprint};
    wf_hash_bytes(&key, (const char *)&map, sizeof map);
    wf_hash_bytes(&key, (const char *)lighting, sizeof *lighting);
    WF_HASH_NUMBERS(&key, size.x, size.y, pose.yaw, pose.roll, pose.pitch);
    bool is_drawn = false;
    paint.image = wf_canvas_sketch(canvas, key.bits, size, &is_drawn);
    if (!paint.image) return;
    if (!is_drawn) render(paint.image, size, mesh, pose, map, lighting);
    paint.smooth = true;
    canvas->transform = (wf_affine){{1 / density, 0}, {0, 1 / density}, found.origin};
    wf_canvas_picture(canvas, &paint, (wf_box){0, 0, size.x, size.y},
                      wf_affine_shift(box.left, box.top));
    canvas->transform = found;
}
