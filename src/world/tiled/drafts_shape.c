// Where an object's entity stands, and what the object's form does to its components.
#include "world/core/store.h"
#include "world/scene/looks.h"
#include "world/tiled/drafts.h"
#include "world/widgets/widget.h"

typedef struct shaping {
    wf_drafting *drafting;
    const wf_draft *draft;
    const wf_tiled_object *object;
} shaping;

static const void *part_of(const shaping *s, const wf_component *component) {
    return s->draft->template ? wf_blueprint_data(s->draft->template, component) : NULL;
}

// A game's own component may have taken its name.
static bool is_offered(const shaping *s, const wf_component *component) {
    return wf_world_component(s->drafting->level->store->world, component->schema.name) ==
           component;
}

static void set(const shaping *s, const char *component, const char *field, cJSON *item) {
    wf_draft_field(s->drafting, s->draft, component, field, item);
}

static void set_number(const shaping *s, const char *component, const char *field, double number) {
    set(s, component, field, cJSON_CreateNumber(number));
}

static void set_points(const shaping *s, const char *component, wf_points points, bool closed) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < points.count + closed; i++) {
        wf_xy point = points.items[i % points.count];
        cJSON_AddItemToArray(list, cJSON_CreateDoubleArray((double[]){point.x, point.y}, 2));
    }
    set(s, component, "points", list);
}

// `at` is in the layer's pixels.
static void stand(const shaping *s, wf_xy at, wf_xy scale) {
    const wf_transform *usual = part_of(s, &wf_transform_component);
    wf_xy offset = s->draft->layer->offset;
    wf_transform own = {at.x + offset.x, at.y + offset.y, s->object->angle, scale.x, scale.y};
    if (usual) {
        if (own.angle == 0) own.angle = usual->angle;
        own.scale_x *= usual->scale_x;
        own.scale_y *= usual->scale_y;
    }
    const wf_transform *map = &s->drafting->transform;
    if (map->scale_x * map->scale_y < 0) own.angle = -own.angle; // A mirror turns it the other way.
    own = wf_transform_compose(map, &own);
    set_number(s, "transform", "x", own.x);
    set_number(s, "transform", "y", own.y);
    set_number(s, "transform", "angle", own.angle);
    set_number(s, "transform", "scale_x", own.scale_x);
    set_number(s, "transform", "scale_y", own.scale_y);
}

static void show_tile(const shaping *s) {
    const wf_tilemap *tilemap = s->drafting->tilemap;
    const wf_lone_tile *usual = part_of(s, &wf_tile_component);
    if (!s->draft->template || !is_offered(s, &wf_tile_component)) return;
    WF_EACH (part, &s->draft->template->makeup->parts)
        if (!usual &&
            (part->component == &wf_sprite_component || part->component == &wf_shape_component))
            return;
    set(s, "tile", "file", cJSON_CreateString(tilemap->file));
    set_number(s, "tile", "tile", s->object->cell & WF_TILE_ID);
    if (!usual) set_number(s, "tile", "layer", wf_tilemap_layer_depth(tilemap, s->draft->layer));
    if (!s->object->visible || !s->draft->layer->visible)
        set(s, "tile", "visible", cJSON_CreateFalse());
}

// A template's own label keeps its look, and takes only the words.
static void show_text(const shaping *s) {
    static const char *const aligns[] = {"left", "center", "right"};
    const wf_tiled_text *text = s->object->text;
    if (!s->draft->template || !is_offered(s, &wf_label_component)) return;
    set(s, "label", "text", cJSON_CreateString(text->words));
    if (!s->object->visible || !s->draft->layer->visible)
        set(s, "label", "visible", cJSON_CreateFalse());
    if (part_of(s, &wf_label_component)) return;
    double color[4] = {text->color[0], text->color[1], text->color[2],
                       text->color[3] * s->object->opacity * s->draft->layer->tint[3]};
    set(s, "label", "space", cJSON_CreateString("world"));
    set(s, "label", "color", wf_draft_color(s->drafting, color));
    set_number(s, "label", "size", text->size);
    set_number(s, "label", "layer", wf_tilemap_layer_depth(s->drafting->tilemap, s->draft->layer));
    if (!text->wraps || s->object->size.x <= 0) return;
    set(s, "label", "align", cJSON_CreateString(aligns[text->across]));
    set_number(s, "label", "width", s->object->size.x);
}

// Resizing or flipping the tile scales the whole entity.
static void shape_as_tile(const shaping *s) {
    const wf_tiled_map *map = s->drafting->map;
    wf_tiled_object upright = *s->object;
    wf_tile tile = wf_tiled_tile_of(map, upright.cell);
    wf_xy size = wf_tile_size(tile);
    if (size.x == 0 || size.y == 0) size = (wf_xy){map->tile_width, map->tile_height};
    wf_xy centre = wf_affine_apply(wf_tiled_tile_object_place(map, tile.set, &upright, size),
                                   (wf_xy){size.x / 2, size.y / 2});
    upright.angle = 0;
    upright.cell &= ~(WF_TILE_DIAGONAL | WF_TILE_TURN_120);
    wf_affine place = wf_tiled_tile_object_place(map, tile.set, &upright, size);
    stand(s, centre, (wf_xy){place.across.x, place.down.y});
    show_tile(s);
}

// A body and a shape have the same fields for their size, but not for their form.
static void size_part(const shaping *s, const char *component, const char *form_field, int usual,
                      wf_points outline) {
    static const char *const forms[] = {"box", "circle", "polygon"};
    wf_xy size = wf_box_size(wf_points_bounds(outline));
    wf_tiled_shape shape = s->object->shape;
    wf_orientation orientation = s->drafting->map->orientation;
    bool is_flat = (orientation != WF_ISOMETRIC && orientation != WF_OBLIQUE) || s->object->text;
    wf_body_shape form = WF_POLYGON;
    if (is_flat && (shape == WF_TILED_RECTANGLE || shape == WF_TILED_TEXT))
        form = usual == WF_CIRCLE ? WF_CIRCLE : WF_BOX;
    if (is_flat && shape == WF_TILED_ELLIPSE && fabs(size.x - size.y) < 1) form = WF_CIRCLE;
    if (is_flat && shape != WF_TILED_POLYGON)
        size = (wf_xy){fabs(s->object->size.x), fabs(s->object->size.y)};
    set(s, component, form_field, cJSON_CreateString(forms[form]));
    set_number(s, component, "width", size.x);
    set_number(s, component, "height", size.y);
    if (form == WF_CIRCLE) set_number(s, component, "radius", fmin(size.x, size.y) / 2);
    if (form == WF_POLYGON) set_points(s, component, outline, false);
}

// Only a sprite that has a size of its own takes the object's.
static void size_sprite(const shaping *s, const wf_sprite *sprite, wf_xy size) {
    if (sprite->width > 0) set_number(s, "sprite", "width", size.x);
    if (sprite->height > 0) set_number(s, "sprite", "height", size.y);
}

static bool is_route(const shaping *s) {
    if (s->object->shape != WF_TILED_POLYGON) return s->object->shape == WF_TILED_POLYLINE;
    return !s->draft->template || part_of(s, &wf_path_component);
}

static void shape_as_outline(const shaping *s) {
    wf_tiled_object upright = *s->object;
    upright.angle = 0;
    wf_affine place = wf_tiled_object_place(s->drafting->map, &upright);
    wf_xy origin = place.origin;
    place.origin = (wf_xy){0};
    wf_points own = wf_tiled_object_outline(&upright, &s->drafting->scratch);
    wf_xy *points = WF_NEW(&s->drafting->scratch, wf_xy, own.count);
    for (int i = 0; i < own.count; i++) points[i] = wf_affine_apply(place, own.items[i]);
    wf_points outline = {points, own.count};

    wf_xy centre = wf_affine_apply(place, (wf_xy){upright.size.x / 2, upright.size.y / 2});
    if (upright.points.count)
        centre = is_route(s) ? points[0] : wf_box_centre(wf_points_bounds(outline));
    for (int i = 0; i < own.count; i++)
        points[i] = (wf_xy){points[i].x - centre.x, points[i].y - centre.y};
    wf_xy unscaled = {1, 1};
    stand(s, wf_affine_apply(wf_affine_place(origin, s->object->angle, unscaled), centre),
          unscaled);
    if (!own.count) return;

    const wf_body *body = part_of(s, &wf_body_component);
    const wf_shape *shape = part_of(s, &wf_shape_component);
    const wf_sprite *sprite = part_of(s, &wf_sprite_component);
    if (is_route(s)) {
        bool closed = upright.shape == WF_TILED_POLYGON;
        if (is_offered(s, &wf_path_component)) set_points(s, "path", outline, closed);
        if (part_of(s, &wf_line_component)) set_points(s, "line", outline, closed);
        return;
    }
    if (body) size_part(s, "body", "shape", body->shape, outline);
    if (shape) size_part(s, "shape", "type", shape->type, outline);
    if (sprite) size_sprite(s, sprite, wf_box_size(wf_points_bounds(outline)));
}

void wf_draft_shape(wf_drafting *drafting, const wf_draft *draft) {
    shaping s = {drafting, draft, draft->object};
    (draft->object->cell ? shape_as_tile : shape_as_outline)(&s);
    if (draft->object->text) show_text(&s);
}
