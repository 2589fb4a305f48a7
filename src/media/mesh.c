// The geometry of meshes.
#include "media/mesh.h"

wf_space_map wf_space_compose(wf_space_map outer, wf_space_map inner) {
    wf_space_map both = {.origin = wf_space_apply(&outer, inner.origin)};
    outer.origin = (wf_xyz){0};
    for (int i = 0; i < 3; i++) both.axes[i] = wf_space_apply(&outer, inner.axes[i]);
    return both;
}

wf_space_map wf_space_turn(wf_xyz axis, double radians) {
    wf_space_map turn = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    axis = wf_xyz_unit(axis);
    if (wf_xyz_dot(axis, axis) == 0 || radians == 0) return turn;
    double cosine = cos(radians), sine = sin(radians);
    for (int i = 0; i < 3; i++) {
        wf_xyz own = turn.axes[i], along = wf_xyz_plus((wf_xyz){0}, axis, wf_xyz_dot(axis, own));
        turn.axes[i] = wf_xyz_plus(wf_xyz_plus(along, wf_xyz_plus(own, along, -1), cosine),
                                   wf_xyz_cross(axis, own), sine);
    }
    return turn;
}

typedef struct meeting {
    wf_corner *corner;
    uint32_t groups;
    int number;
    wf_xyz weight; // Its face's normal, times the angle there.
} meeting;

static int compare_places(wf_xyz a, wf_xyz b) {
    if (a.x != b.x) return a.x < b.x ? -1 : 1;
    if (a.y != b.y) return a.y < b.y ? -1 : 1;
    return a.z < b.z ? -1 : a.z > b.z;
}

static int compare_meetings(const void *first, const void *second) {
    const meeting *a = first, *b = second;
    int by_place = compare_places(a->corner->place, b->corner->place);
    if (by_place) return by_place;
    return a->groups != b->groups ? (a->groups < b->groups ? -1 : 1) : a->number - b->number;
}

// Of the corners at one place, in the order of their groups.
static void share_normals(const meeting *first, const meeting *end) {
    enum { MOST_SETS = 64 }; // More than any real model has, so that no file takes quadratic time.
    meeting sets[MOST_SETS];
    int count = 0;
    for (const meeting *each = first; each < end; each++)
        if (count && sets[count - 1].groups == each->groups)
            sets[count - 1].weight = wf_xyz_plus(sets[count - 1].weight, each->weight, 1);
        else if (count < MOST_SETS)
            sets[count++] = *each;
    for (const meeting *each = first; each < end; each++) {
        wf_xyz sum = {0};
        for (int i = 0; i < count; i++)
            if (sets[i].groups & each->groups) sum = wf_xyz_plus(sum, sets[i].weight, 1);
        if (wf_xyz_dot(sum, sum) > 1e-12) each->corner->normal = wf_xyz_unit(sum);
    }
}

// Corners meet by their places, since a file splits a vertex where a texture has a seam.
void wf_mesh_smooth(wf_mesh *mesh, int first) {
    WF_ARRAY(meeting) all = {0};
    for (int index = first; index < mesh->faces.count; index++) {
        wf_face *face = &mesh->faces.items[index];
        wf_xyz sides[3];
        for (int i = 0; i < 3; i++)
            sides[i] = wf_xyz_unit(
                wf_xyz_plus(face->corners[(i + 1) % 3].place, face->corners[i].place, -1));
        face->normal = wf_xyz_unit(wf_xyz_cross(sides[0], sides[1]));
        for (int i = 0; i < 3; i++) {
            face->corners[i].normal = face->normal;
            if (!face->smoothing) continue;
            double angle = acos(fmax(-1, fmin(-wf_xyz_dot(sides[i], sides[(i + 2) % 3]), 1)));
            WF_PUSH(&all, (meeting){&face->corners[i], face->smoothing, all.count,
                                    wf_xyz_plus((wf_xyz){0}, face->normal, angle)});
        }
    }
    if (all.count) qsort(all.items, (size_t)all.count, sizeof *all.items, compare_meetings);
    for (int start = 0, end = 0; start < all.count; start = end) {
        while (end < all.count &&
               !compare_places(all.items[start].corner->place, all.items[end].corner->place))
            end++;
        share_normals(all.items + start, all.items + end);
    }
    WF_FREE(&all);
}

void wf_mesh_free(wf_mesh *mesh) {
    WF_FREE(&mesh->faces);
    WF_FREE(&mesh->materials);
    wf_arena_free(&mesh->arena);
    *mesh = (wf_mesh){0};
}
