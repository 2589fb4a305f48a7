// Models: triangles in space with their materials, read from 3DS files and drawn from above. As in
// those files, x runs right, y runs up the screen, and z towards the viewer.
#pragma once

#include "media/canvas.h"

typedef struct wf_xyz {
    double x, y, z;
} wf_xyz;

static inline wf_xyz wf_xyz_plus(wf_xyz a, wf_xyz b, double times) {
    return (wf_xyz){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static inline double wf_xyz_dot(wf_xyz a, wf_xyz b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline wf_xyz wf_xyz_cross(wf_xyz a, wf_xyz b) {
    return (wf_xyz){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline wf_xyz wf_xyz_unit(wf_xyz a) { // Zero stays zero.
    double length = sqrt(wf_xyz_dot(a, a));
    return wf_xyz_plus((wf_xyz){0}, a, length > 0 ? 1 / length : 0);
}

// Takes (x, y, z) to origin + x * axes[0] + y * axes[1] + z * axes[2].
typedef struct wf_space_map {
    wf_xyz axes[3], origin;
} wf_space_map;

static inline wf_xyz wf_space_apply(const wf_space_map *map, wf_xyz p) {
    return wf_xyz_plus(wf_xyz_plus(wf_xyz_plus(map->origin, map->axes[0], p.x), map->axes[1], p.y),
                       map->axes[2], p.z);
}

wf_space_map wf_space_compose(wf_space_map outer, wf_space_map inner); // `inner` acts first.
wf_space_map wf_space_turn(wf_xyz axis, double radians); // Anticlockwise, seen from the axis's tip.

typedef struct wf_material {
    double color[3], opacity, glow;
    bool two_sided;
    const char *texture_name; // As the file writes it, or NULL.
    double texture_share;     // How far the texture takes the place of the color.
    wf_xy texture_scale, texture_offset;
    const wf_image *texture; // NULL if it has none, or that is missing.
} wf_material;

typedef struct wf_corner {
    wf_xyz place, normal;
    wf_xy texel; // As shares of the texture, which repeats. y runs down.
} wf_corner;

typedef struct wf_face {
    wf_corner corners[3]; // Anticlockwise, seen from its front.
    wf_xyz normal;
    int material;
    uint32_t smoothing; // A bit for each group.
} wf_face;

typedef struct wf_mesh {
    WF_ARRAY(wf_face) faces; // At least one.
    WF_ARRAY(wf_material) materials;
    wf_xyz least, most;
    uint64_t fingerprint;  // Of all that decides how it looks.
    const char *complaint; // Why a texture is missing, or NULL.
    wf_arena arena;
} wf_mesh;

// Fills an empty mesh with each object where the file's first frame has it, and no textures.
bool wf_mesh_read_3ds(wf_mesh *mesh, const wf_text *bytes, const char *path, wf_error *error);
// Gives the faces from `first` on their normals, by their smoothing groups.
void wf_mesh_smooth(wf_mesh *mesh, int first);
void wf_mesh_free(wf_mesh *mesh); // Leaves it empty.

// A game's models. Start with {.images = the game's}.
typedef struct wf_meshes {
    wf_images *images;
    wf_map loaded; // By path. A failure is remembered too.
    wf_arena arena;
} wf_meshes;

const wf_mesh *wf_meshes_get(wf_meshes *meshes, const char *path, wf_error *error); // Or NULL.
// After a file has changed, which may be a model or a texture. A mesh stays at the same address,
// and on failure as it was.
bool wf_meshes_reload(wf_meshes *meshes, const char *path, wf_error *error);
void wf_meshes_free(wf_meshes *meshes);

// How a mesh is held before the viewer. Angles are in degrees.
typedef struct wf_mesh_pose {
    double scale, yaw, roll, pitch;
    bool centered; // About the middle of its bounds, and not the file's origin.
} wf_mesh_pose;

typedef struct wf_lighting {
    wf_xyz towards; // The light, as a unit vector. Its y runs down, as the canvas's does.
    double direct[3], ambient[3];
} wf_lighting;

wf_box wf_mesh_bounds(const wf_mesh *mesh, wf_mesh_pose pose); // Holds all that it draws.
// It is drawn with a depth buffer into one of the canvas's sketches, so that every output shows it
// alike, and the paint's color and blend apply to it as a whole.
void wf_canvas_mesh(wf_canvas *canvas, wf_paint paint, const wf_mesh *mesh, wf_mesh_pose pose,
                    const wf_lighting *lighting);
