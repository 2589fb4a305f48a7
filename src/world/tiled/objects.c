// Objects, over what their templates give them.
#include <string.h>

#include "model/json.h"
#include "world/tiled/reader.h"

static const wf_tiled_object plain_object = {
    .name = "", .class = "", .visible = true, .opacity = 1};

enum { USUAL_TEXT_SIZE = 16, LARGEST_TEXT_SIZE = 4096 };

typedef WF_ARRAY(wf_xy) point_list;

static bool read_coordinate(const char **text, double *number) {
    char *end = NULL;
    *number = strtod(*text, &end);
    bool found = end != *text;
    *text = end;
    return found && fabs(*number) <= 1e9;
}

static void read_written_points(wf_reader *reader, wf_tiled_node node, point_list *points) {
    const char *text = wf_node_text(reader, node, "points", "");
    while (text[strspn(text, " \t\r\n")]) {
        wf_xy point;
        if (!read_coordinate(&text, &point.x) || *text++ != ',' ||
            !read_coordinate(&text, &point.y)) {
            wf_reader_fail(reader, wf_node_position(node, NULL),
                           "\"points\" must be pairs of numbers, such as \"0,0 16,8\"");
            return;
        }
        WF_PUSH_IN(reader->arena, points, point);
    }
}

static wf_points read_points(wf_reader *reader, wf_tiled_node node, const char *key) {
    point_list points = {0};
    if (node.xml)
        read_written_points(reader, wf_node_child(reader, node, key), &points);
    else
        WF_EACH_NODE (point, reader, node, NULL, key) {
            WF_PUSH_IN(reader->arena, &points, wf_node_pair(reader, point, "x", "y", (wf_xy){0}));
        }
    if (points.count > WF_MAX_OBJECT_POINTS)
        wf_reader_fail(reader, wf_node_position(node, key),
                       "this %s has %d points, past the limit of %d", key, points.count,
                       WF_MAX_OBJECT_POINTS);
    return (wf_points){points.items, points.count};
}

static const wf_tiled_text *read_text(wf_reader *reader, wf_tiled_node node) {
    static const char *const across[] = {"left", "center", "right", "justify", NULL},
                             *const down[] = {"top", "center", "bottom", NULL};
    wf_tiled_text *text = WF_NEW(reader->arena, wf_tiled_text, 1);
    text->words = node.xml ? wf_arena_copy(reader->arena, node.xml->text)
                           : wf_node_copy(reader, node, "text", "");
    // A font that was sized in points has -1 here.
    double size = round(wf_node_number(reader, node, "pixelsize", 0));
    text->size = size < 1 ? USUAL_TEXT_SIZE : (int)fmin(size, LARGEST_TEXT_SIZE);
    wf_value color = wf_node_color(reader, node, "color");
    for (int i = 0; i < 4; i++) text->color[i] = color.kind == WF_COLOR ? color.parts[i] : i == 3;
    text->across = wf_node_choice(reader, node, "halign", across) % 3;
    text->down = wf_node_choice(reader, node, "valign", down);
    text->wraps = wf_node_flag(reader, node, "wrap", false);
    text->bold = wf_node_flag(reader, node, "bold", false);
    text->italic = wf_node_flag(reader, node, "italic", false);
    text->underline = wf_node_flag(reader, node, "underline", false);
    text->strikeout = wf_node_flag(reader, node, "strikeout", false);
    return text;
}

static void read_shape(wf_reader *reader, wf_tiled_node node, wf_tiled_object *object) {
    static const char *const keys[] = {
        [WF_TILED_ELLIPSE] = "ellipse",   [WF_TILED_CAPSULE] = "capsule",
        [WF_TILED_POINT] = "point",       [WF_TILED_POLYGON] = "polygon",
        [WF_TILED_POLYLINE] = "polyline", [WF_TILED_TEXT] = "text"};
    for (int shape = WF_TILED_ELLIPSE; shape < WF_COUNT(keys); shape++) {
        const cJSON *json = wf_json_member(node.json, keys[shape]);
        if (!wf_xml_child(node.xml, keys[shape]) && (!json || cJSON_IsFalse(json))) continue;
        object->shape = (wf_tiled_shape)shape;
        object->text =
            shape == WF_TILED_TEXT ? read_text(reader, wf_node_child(reader, node, "text")) : NULL;
        if (shape == WF_TILED_POLYGON || shape == WF_TILED_POLYLINE)
            object->points = read_points(reader, node, keys[shape]);
    }
}

static wf_tiled_object read_over(wf_reader *reader, wf_tiled_node node, wf_tiled_object object) {
    object.position = wf_node_position(node, NULL);
    object.id = wf_node_integer(reader, node, "id", 0, INT32_MAX);
    object.name = wf_node_copy(reader, node, "name", object.name);
    object.class = wf_node_class(reader, node, object.class);
    object.at = wf_node_pair(reader, node, "x", "y", (wf_xy){0});
    object.size = wf_node_pair(reader, node, "width", "height", object.size);
    object.angle = wf_node_number(reader, node, "rotation", object.angle);
    object.opacity = fmin(fmax(wf_node_number(reader, node, "opacity", object.opacity), 0), 1);
    object.visible = wf_node_flag(reader, node, "visible", object.visible);
    object.cell = (uint32_t)wf_node_whole(reader, node, "gid", object.cell, INT32_MIN, UINT32_MAX);
    if (!(object.cell & WF_TILE_ID)) object.cell = 0;
    read_shape(reader, node, &object);
    wf_read_properties(reader, node, &object.properties);
    return object;
}

// A template numbers its tile by a tileset of its own.
static uint32_t renumbered(wf_reader *reader, wf_tiled_node root, uint32_t cell) {
    wf_tiled_node reference = wf_node_child(reader, root, "tileset");
    int64_t id =
        (cell & WF_TILE_ID) - wf_node_whole(reader, reference, "firstgid", 1, 1, WF_TILE_ID);
    if (!wf_node_exists(reference) || id < 0) {
        wf_reader_fail(reader, wf_node_position(root, NULL),
                       "the template's tile belongs to no tileset of its own");
        return 0;
    }
    id += wf_read_template_tileset(reader, reference)->first_id;
    return (cell & ~WF_TILE_ID) | ((uint32_t)id & WF_TILE_ID);
}

// Inside a tile, a template's tileset is not followed, so no chain of files leads back to itself.
static const wf_tiled_object *template_of(wf_reader *reader, wf_tiled_node node, bool in_tile) {
    const char *path = wf_node_path(reader, node, "template");
    if (!path) return &plain_object;
    const char *key = wf_arena_format(&reader->scratch, "%d%s", in_tile, path);
    wf_tiled_object *template = wf_map_get(&reader->templates, key);
    if (template) return template;
    wf_tiled_node root =
        wf_reader_open(reader, path, "template", wf_node_position(node, "template"));
    wf_tiled_node object = wf_node_child(reader, root, "object");
    if (!wf_node_exists(object))
        wf_reader_fail(reader, wf_node_position(root, NULL), "the template holds no object");
    if (wf_node_has(object, "template"))
        wf_reader_fail(reader, wf_node_position(object, "template"),
                       "a template's object cannot have a \"template\": that could form a cycle");
    template = WF_NEW(&reader->scratch, wf_tiled_object, 1);
    *template = read_over(reader, object, plain_object);
    if (template->cell && !in_tile) template->cell = renumbered(reader, root, template->cell);
    wf_map_set(&reader->templates, key, template);
    return template;
}

void wf_read_objects(wf_reader *reader, wf_tiled_node group, bool in_tile,
                     wf_tiled_objects *objects) {
    WF_EACH_NODE (node, reader, group, "object", "objects") {
        wf_tiled_object object = read_over(reader, node, *template_of(reader, node, in_tile));
        if (in_tile)
            object.cell = 0;
        else
            object.index = reader->map->object_count++;
        if (object.cell) wf_check_cell(reader, node, object.cell);
        WF_PUSH_IN(reader->arena, objects, object);
    }
}
