// Reads 3D Studio's files. Each is a tree of chunks: a 16-bit id, a 32-bit length that counts these
// six bytes, some data, and then the chunks inside. All numbers are little-endian.
#include <string.h>

#include "base/limits.h"
#include "media/mesh.h"

enum {
    HEADER_BYTES = 6,
    COLOR_FLOATS = 0x0010,
    COLOR_BYTES = 0x0011,
    LINEAR_BYTES = 0x0012,
    LINEAR_FLOATS = 0x0013,
    PERCENT_SHORT = 0x0030,
    PERCENT_FLOAT = 0x0031,
    SCENE = 0x3D3D,
    OBJECT = 0x4000,
    HIDDEN = 0x4010,
    TRIANGLES = 0x4100,
    VERTICES = 0x4110,
    FACES = 0x4120,
    FACES_OF_MATERIAL = 0x4130,
    TEXELS = 0x4140,
    SMOOTHING = 0x4150,
    MATRIX = 0x4160,
    WHOLE_FILE = 0x4D4D,
    MATERIAL_NAME = 0xA000,
    DIFFUSE = 0xA020,
    TRANSPARENCY = 0xA050,
    TWO_SIDED = 0xA081,
    SELF_ILLUMINATION = 0xA084,
    TEXTURE = 0xA200,
    TEXTURE_NAME = 0xA300,
    U_SCALE = 0xA354,
    V_SCALE = 0xA356,
    U_OFFSET = 0xA358,
    V_OFFSET = 0xA35A,
    MATERIAL = 0xAFFF,
    KEYFRAMES = 0xB000,
    OBJECT_NODE = 0xB002,
    LAST_NODE = 0xB007, // Those between are of cameras and lights, which may be parents.
    NODE_HEADER = 0xB010,
    PIVOT = 0xB013,
    POSITION_TRACK = 0xB020,
    ROTATION_TRACK = 0xB021,
    SCALE_TRACK = 0xB022,
    NODE_ID = 0xB030,
    NO_NODE = 0xFFFF,
};

#define FURTHEST 1e15
#define IDENTITY ((wf_space_map){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

// What is left of a chunk.
typedef struct chunk {
    const uint8_t *at, *end;
    unsigned id;
} chunk;

typedef struct object {
    const char *name;
    chunk vertices, texels, faces, inside_faces; // Past their counts.
    int vertex_count, texel_count, face_count;
    wf_space_map matrix; // The vertices have it applied already.
    bool hidden, has_node;
} object;

typedef struct node {
    const char *name; // Of its object, or NULL.
    unsigned parent;
    wf_xyz pivot;
    wf_space_map own;
} node;

// After a fault, every read gives zero and there are no more chunks.
typedef struct reader {
    wf_mesh *mesh;
    const char *path;
    const uint8_t *start;
    wf_error *error;
    bool failed;
    wf_arena scratch;
    WF_ARRAY(object *) objects;
    WF_ARRAY(node *) nodes;
    wf_map objects_by_name, materials_by_name;
    const node **nodes_by_id;
} reader;

static void refuse(reader *r, const uint8_t *at, const char *format, ...) WF_PRINTF(3);

static void refuse(reader *r, const uint8_t *at, const char *format, ...) {
    if (r->failed) return;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = wf_arena_vformat(&r->scratch, format, arguments);
    va_end(arguments);
    r->failed = !wf_fail(r->error, "cannot use the model \"%s\": %s (at byte %ld)", r->path, cause,
                         (long)(at - r->start));
}

static chunk take(reader *r, chunk *from, size_t size) {
    if (size > (size_t)(from->end - from->at))
        refuse(r, from->at, "chunk 0x%04X is too short for what it holds", from->id);
    chunk taken = {from->at, r->failed ? from->at : from->at + size, from->id};
    from->at = taken.end;
    return taken;
}

static uint32_t take_whole(reader *r, chunk *from, int bytes) {
    chunk taken = take(r, from, (size_t)bytes);
    uint32_t number = 0;
    while (taken.end > taken.at) number = number << 8 | *--taken.end;
    return number;
}

// Exporters leave rubbish in numbers that they do not use, so only a place is refused for it.
static double take_float(reader *r, chunk *from) {
    uint32_t bits = take_whole(r, from, 4);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static double tame(double number) { return fabs(number) <= 1e6 ? number : 0; }

static double share(double number) { return number > 0 ? wf_lesser(number, 1) : 0; }

static wf_xyz take_xyz(reader *r, chunk *from) {
    double x = take_float(r, from), y = take_float(r, from);
    return (wf_xyz){x, y, take_float(r, from)};
}

static const char *take_name(reader *r, chunk *from) {
    const uint8_t *end = memchr(from->at, 0, (size_t)(from->end - from->at));
    if (!end) refuse(r, from->at, "a name has no end");
    chunk name = take(r, from, end ? (size_t)(end - from->at) + 1 : 0);
    return r->failed ? "" : (const char *)name.at;
}

static bool next_chunk(reader *r, chunk *parent, chunk *child) {
    if (r->failed || parent->end - parent->at < HEADER_BYTES) return false;
    const uint8_t *start = parent->at;
    unsigned id = take_whole(r, parent, 2);
    uint32_t length = take_whole(r, parent, 4);
    if (length < HEADER_BYTES || length > (size_t)(parent->end - start))
        refuse(r, start, "it is cut short or damaged: chunk 0x%04X claims %lu bytes, of %ld left",
               id, (unsigned long)length, (long)(parent->end - start));
    *child = take(r, parent, length - HEADER_BYTES);
    child->id = id;
    return !r->failed;
}

// A file may give a color twice. The first is as it was seen on the screen.
static void read_color(reader *r, chunk outer, double color[3]) {
    for (chunk c; next_chunk(r, &outer, &c);) {
        if (c.id < COLOR_FLOATS || c.id > LINEAR_FLOATS) continue;
        for (int i = 0; i < 3; i++)
            color[i] = c.id == COLOR_BYTES || c.id == LINEAR_BYTES ? take_whole(r, &c, 1) / 255.0
                                                                   : share(take_float(r, &c));
        if (c.id <= COLOR_BYTES) return;
    }
}

static double read_percent(reader *r, chunk outer, double otherwise) {
    for (chunk c; next_chunk(r, &outer, &c);)
        if (c.id == PERCENT_SHORT || c.id == PERCENT_FLOAT)
            return c.id == PERCENT_SHORT ? share((int16_t)take_whole(r, &c, 2) / 100.0)
                                         : share(take_float(r, &c));
    return otherwise;
}

static void read_texture(reader *r, chunk outer, wf_material *material) {
    material->texture_share = read_percent(r, outer, 1);
    for (chunk c; next_chunk(r, &outer, &c);) {
        const char *name = c.id == TEXTURE_NAME ? take_name(r, &c) : "";
        if (*name) material->texture_name = wf_arena_copy(&r->mesh->arena, name);
        if (c.id == U_SCALE) material->texture_scale.x = tame(take_float(r, &c));
        if (c.id == V_SCALE) material->texture_scale.y = tame(take_float(r, &c));
        if (c.id == U_OFFSET) material->texture_offset.x = tame(take_float(r, &c));
        if (c.id == V_OFFSET) material->texture_offset.y = tame(take_float(r, &c));
    }
}

static const wf_material plain = {{0.7, 0.7, 0.7}, 1, .texture_scale = {1, 1}};

static void read_material(reader *r, chunk outer) {
    wf_material material = plain;
    int *index = WF_NEW(&r->scratch, int, 1);
    *index = r->mesh->materials.count;
    if (*index > WF_MAX_MODEL_MATERIALS)
        refuse(r, outer.at, "a model has a limit of %d materials", WF_MAX_MODEL_MATERIALS);
    for (chunk c; next_chunk(r, &outer, &c);) {
        if (c.id == MATERIAL_NAME) wf_map_set(&r->materials_by_name, take_name(r, &c), index);
        if (c.id == DIFFUSE) read_color(r, c, material.color);
        if (c.id == TRANSPARENCY) material.opacity = 1 - read_percent(r, c, 0);
        if (c.id == SELF_ILLUMINATION) material.glow = read_percent(r, c, 0);
        if (c.id == TWO_SIDED) material.two_sided = true;
        if (c.id == TEXTURE) read_texture(r, c, &material);
    }
    WF_PUSH(&r->mesh->materials, material);
}

static chunk take_array(reader *r, chunk *from, int *count, size_t item_bytes) {
    *count = (int)take_whole(r, from, 2);
    return take(r, from, (size_t)*count * item_bytes);
}

static void read_triangles(reader *r, chunk outer, object *o) {
    for (chunk c; next_chunk(r, &outer, &c);) {
        if (c.id == VERTICES) o->vertices = take_array(r, &c, &o->vertex_count, 12);
        if (c.id == TEXELS) o->texels = take_array(r, &c, &o->texel_count, 8);
        if (c.id == FACES) {
            o->faces = take_array(r, &c, &o->face_count, 8);
            o->inside_faces = c;
        }
        if (c.id != MATRIX) continue;
        for (int i = 0; i < 3; i++) o->matrix.axes[i] = take_xyz(r, &c);
        o->matrix.origin = take_xyz(r, &c);
    }
}

static void check_count(reader *r, chunk c, int count) {
    if (count >= WF_MAX_MODEL_OBJECTS)
        refuse(r, c.at, "a model has a limit of %d objects", WF_MAX_MODEL_OBJECTS);
}

static void read_object(reader *r, chunk outer) {
    check_count(r, outer, r->objects.count);
    object *o = WF_NEW(&r->scratch, object, 1);
    *o = (object){take_name(r, &outer), .matrix = IDENTITY};
    for (chunk c; next_chunk(r, &outer, &c);) {
        if (c.id == HIDDEN) o->hidden = true;
        if (c.id == TRIANGLES) read_triangles(r, c, o);
    }
    WF_PUSH_IN(&r->scratch, &r->objects, o);
    // A node cannot tell namesakes apart, so they stay where their vertices are.
    wf_map_set(&r->objects_by_name, o->name,
               wf_map_get(&r->objects_by_name, o->name) ? WF_NEW(&r->scratch, object, 1) : o);
}

// Leaves the track at the value of its first key. False if it has none.
static bool find_first_key(reader *r, chunk *track) {
    take(r, track, 10);
    if (!take_whole(r, track, 4)) return false;
    take(r, track, 4);
    // Each of five bits stands for a number that shapes the curve.
    for (uint32_t bits = take_whole(r, track, 2) & 31; bits; bits &= bits - 1) take(r, track, 4);
    return true;
}

static void read_node(reader *r, chunk outer) {
    check_count(r, outer, r->nodes.count);
    node *n = WF_NEW(&r->scratch, node, 1);
    unsigned id = (unsigned)r->nodes.count;
    wf_xyz position = {0}, scale = {1, 1, 1};
    wf_space_map turn = IDENTITY;
    bool is_placed = false;
    n->parent = NO_NODE;
    for (chunk c; next_chunk(r, &outer, &c);) {
        if (c.id == NODE_ID) id = take_whole(r, &c, 2);
        if (c.id == NODE_HEADER) {
            n->name = take_name(r, &c);
            take(r, &c, 4);
            n->parent = take_whole(r, &c, 2);
        }
        if (c.id == PIVOT) n->pivot = take_xyz(r, &c);
        if (c.id < POSITION_TRACK || c.id > SCALE_TRACK || !find_first_key(r, &c)) continue;
        is_placed = true;
        double angle = c.id == ROTATION_TRACK ? take_float(r, &c) : 0;
        if (c.id == ROTATION_TRACK)
            turn = wf_space_turn(take_xyz(r, &c), -angle);
        else
            *(c.id == POSITION_TRACK ? &position : &scale) = take_xyz(r, &c);
    }
    if (outer.id != OBJECT_NODE || !is_placed) n->name = NULL;
    n->own = wf_space_compose(
        turn, (wf_space_map){.axes = {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}});
    n->own.origin = position;
    WF_PUSH_IN(&r->scratch, &r->nodes, n);
    if (!r->nodes_by_id) r->nodes_by_id = WF_NEW(&r->scratch, const node *, NO_NODE + 1);
    if (id < NO_NODE) r->nodes_by_id[id] = n;
}

static double determinant(const wf_space_map *map) {
    return wf_xyz_dot(map->axes[0], wf_xyz_cross(map->axes[1], map->axes[2]));
}

// From an object's vertices to its own space. One that is mirrored is stored mirrored in x.
static wf_space_map to_own_space(const wf_space_map *matrix) {
    double size = determinant(matrix);
    if (!isfinite(size) || size == 0) return IDENTITY;
    wf_xyz rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] = wf_xyz_plus((wf_xyz){0},
                              wf_xyz_cross(matrix->axes[(i + 1) % 3], matrix->axes[(i + 2) % 3]),
                              1 / (i ? size : fabs(size)));
    wf_space_map inverse = {.axes = {{rows[0].x, rows[1].x, rows[2].x},
                                     {rows[0].y, rows[1].y, rows[2].y},
                                     {rows[0].z, rows[1].z, rows[2].z}}};
    inverse.origin = wf_xyz_plus((wf_xyz){0}, wf_space_apply(&inverse, matrix->origin), -1);
    return inverse;
}

static wf_corner read_corner(reader *r, const object *o, chunk *faces, const wf_space_map *place) {
    int index = (int)take_whole(r, faces, 2);
    wf_corner corner = {0};
    if (index >= o->vertex_count)
        refuse(r, faces->at - 2, "a face uses vertex %d, and its object has %d", index,
               o->vertex_count);
    if (r->failed) return corner;
    chunk vertex = o->vertices, texel = o->texels;
    vertex.at += (ptrdiff_t)index * 12;
    corner.place = wf_space_apply(place, take_xyz(r, &vertex));
    if (!(wf_xyz_dot(corner.place, corner.place) <= FURTHEST * FURTHEST))
        refuse(r, vertex.at - 12, "a vertex has no place, or one beyond the limit of %g", FURTHEST);
    if (index >= o->texel_count) return corner;
    texel.at += (ptrdiff_t)index * 8;
    corner.texel.x = tame(take_float(r, &texel));
    corner.texel.y = tame(take_float(r, &texel));
    return corner;
}

static void dress_faces(reader *r, const object *o, wf_face *faces) {
    chunk outer = o->inside_faces;
    for (chunk c; next_chunk(r, &outer, &c);) {
        for (int i = 0; c.id == SMOOTHING && i < o->face_count && c.end - c.at >= 4; i++)
            faces[i].smoothing = take_whole(r, &c, 4);
        if (c.id != FACES_OF_MATERIAL) continue;
        const int *material = wf_map_get(&r->materials_by_name, take_name(r, &c));
        for (uint32_t left = take_whole(r, &c, 2); left && !r->failed; left--) {
            int face = (int)take_whole(r, &c, 2);
            if (face >= o->face_count)
                refuse(r, c.at - 2, "a material is given to face %d, and its object has %d", face,
                       o->face_count);
            else if (material)
                faces[face].material = *material;
        }
    }
    for (int i = 0; i < o->face_count; i++) {
        const wf_material *material = &r->mesh->materials.items[faces[i].material];
        wf_xy scale = material->texture_scale, offset = material->texture_offset;
        for (wf_corner *c = faces[i].corners; c < faces[i].corners + 3; c++)
            c->texel = (wf_xy){0.5 + (c->texel.x - 0.5 - offset.x) * scale.x,
                               0.5 - (c->texel.y - 0.5 + offset.y) * scale.y};
    }
}

static void add_object(reader *r, const object *o, wf_space_map place) {
    wf_mesh *mesh = r->mesh;
    int first = mesh->faces.count;
    if (o->hidden || !o->face_count || r->failed) return;
    if (o->face_count > WF_MAX_MODEL_FACES - first)
        refuse(r, o->faces.at, "a model has a limit of %d faces", WF_MAX_MODEL_FACES);
    bool is_mirrored = determinant(&place) < 0;
    chunk faces = o->faces;
    for (int i = 0; i < o->face_count && !r->failed; i++) {
        wf_face face = {0};
        for (int c = 0; c < 3; c++)
            face.corners[is_mirrored ? 2 - c : c] = read_corner(r, o, &faces, &place);
        take(r, &faces, 2);
        WF_PUSH(&mesh->faces, face);
    }
    if (r->failed) return;
    dress_faces(r, o, mesh->faces.items + first);
    wf_mesh_smooth(mesh, first);
}

static void add_node(reader *r, const node *n) {
    object *o = n->name ? wf_map_get(&r->objects_by_name, n->name) : NULL;
    if (!o || !o->face_count) return;
    o->has_node = true;
    wf_space_map place = to_own_space(&o->matrix);
    place.origin = wf_xyz_plus(place.origin, n->pivot, -1);
    for (int depth = 0; n && !r->failed; n = r->nodes_by_id[n->parent], depth++) {
        if (depth == WF_MAX_MODEL_DEPTH)
            refuse(r, o->faces.at,
                   "an object is its own parent, or has more than the limit of %d above it",
                   WF_MAX_MODEL_DEPTH);
        place = wf_space_compose(n->own, place);
    }
    add_object(r, o, place);
}

static void find_bounds(wf_mesh *mesh) {
    wf_xyz least = mesh->faces.items[0].corners[0].place, most = least;
    WF_EACH (face, &mesh->faces)
        for (int i = 0; i < 3; i++) {
            wf_xyz p = face->corners[i].place;
            least = (wf_xyz){fmin(least.x, p.x), fmin(least.y, p.y), fmin(least.z, p.z)};
            most = (wf_xyz){fmax(most.x, p.x), fmax(most.y, p.y), fmax(most.z, p.z)};
        }
    mesh->least = least;
    mesh->most = most;
}

bool wf_mesh_read_3ds(wf_mesh *mesh, const wf_text *bytes, const char *path, wf_error *error) {
    const uint8_t *start = (const uint8_t *)wf_text_string(bytes);
    if (bytes->length < HEADER_BYTES || (start[1] << 8 | start[0]) != WHOLE_FILE)
        return wf_fail(error, "cannot use the model \"%s\": it is not a 3DS file", path);
    reader r = {mesh, path, start, .error = error};
    r.objects_by_name.arena = r.materials_by_name.arena = &r.scratch;
    WF_PUSH(&mesh->materials, plain);
    chunk file = {start, start + bytes->length, 0}, whole = file;
    next_chunk(&r, &file, &whole);
    for (chunk part; next_chunk(&r, &whole, &part);)
        for (chunk c; (part.id == SCENE || part.id == KEYFRAMES) && next_chunk(&r, &part, &c);) {
            if (c.id == MATERIAL) read_material(&r, c);
            if (c.id == OBJECT) read_object(&r, c);
            if (c.id > KEYFRAMES && c.id <= LAST_NODE) read_node(&r, c);
        }
    WF_EACH (each, &r.nodes) add_node(&r, *each);
    WF_EACH (each, &r.objects)
        if (!(*each)->has_node) add_object(&r, *each, IDENTITY);
    wf_arena_free(&r.scratch);
    if (!r.failed && !mesh->faces.count)
        r.failed = !wf_fail(error, "cannot use the model \"%s\": it has no faces to show", path);
    if (r.failed)
        wf_mesh_free(mesh);
    else
        find_bounds(mesh);
    return !r.failed;
}
