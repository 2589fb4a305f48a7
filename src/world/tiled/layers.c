// The tree of layers, as a list in which each has what its groups pass down.
#include "world/core/bounds.h"
#include "world/tiled/reader.h"

static const wf_tiled_layer top_group = {.parallax = {1, 1}, .tint = {1, 1, 1, 1}, .visible = true};

// -1 for an element that is no layer.
static int kind_of(wf_reader *reader, wf_tiled_node node) {
    static const char *const elements[] = {"layer", "objectgroup", "imagelayer", "group", NULL};
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    return node.xml ? wf_choice_index(elements, node.xml->name)
                    : wf_node_choice(reader, node, "type", types);
}

static void read_look(wf_reader *reader, wf_tiled_node node, wf_tiled_layer *layer) {
    const wf_tiled_layer *group = layer->group ? layer->group : &top_group;
    wf_xy offset = {0};
    // Before Tiled 0.15, these placed an image layer.
    if (layer->kind == WF_IMAGE_LAYER) offset = wf_node_pair(reader, node, "x", "y", offset);
    offset = wf_node_pair(reader, node, "offsetx", "offsety", offset);
    layer->offset = (wf_xy){group->offset.x + offset.x, group->offset.y + offset.y};
    wf_xy parallax = wf_node_pair(reader, node, "parallaxx", "parallaxy", top_group.parallax);
    layer->parallax = (wf_xy){wf_bounded(group->parallax.x * parallax.x, WF_MAX_SCALE),
                              wf_bounded(group->parallax.y * parallax.y, WF_MAX_SCALE)};
    wf_value tint = wf_node_color(reader, node, "tintcolor");
    for (int i = 0; i < 4; i++)
        layer->tint[i] = group->tint[i] * (tint.kind == WF_COLOR ? tint.parts[i] : 1);
    layer->tint[3] *= fmin(fmax(wf_node_number(reader, node, "opacity", 1), 0), 1);
    layer->visible = wf_node_flag(reader, node, "visible", true) && group->visible;
    layer->adds_light = wf_equal(wf_node_text(reader, node, "mode", ""), "add");
}

typedef struct rank {
    double y;
    int index;
} rank;

static int compare_ranks(const void *first, const void *second) {
    const rank *a = first, *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : a->index - b->index;
}

static void order_objects(wf_reader *reader, wf_tiled_node node, wf_tiled_layer *layer) {
    bool by_height = !wf_equal(wf_node_text(reader, node, "draworder", ""), "index");
    rank *ranks = WF_NEW(&reader->scratch, rank, layer->objects.count);
    int count = 0;
    WF_EACH (object, &layer->objects)
        if ((object->cell || object->text) && object->visible)
            ranks[count++] =
                (rank){by_height ? object->at.y : 0, (int)(object - layer->objects.items)};
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
    for (int i = 0; i < count; i++) WF_PUSH_IN(reader->arena, &layer->drawn, ranks[i].index);
}

static void read_contents(wf_reader *reader, wf_tiled_node node, wf_tiled_layer *layer, int depth) {
    switch (layer->kind) {
    case WF_TILE_LAYER: wf_read_cells(reader, node, layer); break;
    case WF_OBJECT_LAYER:
        wf_read_objects(reader, node, false, &layer->objects);
        order_objects(reader, node, layer);
        break;
    case WF_IMAGE_LAYER:
        layer->image = wf_read_image(reader, node, true);
        layer->repeat_x = wf_node_flag(reader, node, "repeatx", false);
        layer->repeat_y = wf_node_flag(reader, node, "repeaty", false);
        break;
    case WF_GROUP_LAYER: wf_read_layers(reader, node, layer, depth + 1); break;
    }
}

void wf_read_layers(wf_reader *reader, wf_tiled_node owner, const wf_tiled_layer *group,
                    int depth) {
    if (depth > WF_MAX_XML_DEPTH)
        wf_reader_fail(reader, wf_node_position(owner, NULL),
                       "groups nest deeper than the limit of %d", WF_MAX_XML_DEPTH);
    WF_EACH_NODE (node, reader, owner, NULL, "layers") {
        int kind = kind_of(reader, node);
        if (kind < 0) continue;
        if (reader->map->layers.count == WF_MAX_MAP_LAYERS)
            wf_reader_fail(reader, wf_node_position(node, NULL), "too many layers: the limit is %d",
                           WF_MAX_MAP_LAYERS);
        wf_tiled_layer *layer = WF_NEW(reader->arena, wf_tiled_layer, 1);
        layer->kind = (wf_tiled_layer_kind)kind;
        layer->group = group;
        layer->name = wf_node_copy(reader, node, "name", "");
        layer->class = wf_node_copy(reader, node, "class", "");
        WF_PUSH_IN(reader->arena, &reader->map->layers, layer);
        read_look(reader, node, layer);
        wf_read_properties(reader, node, &layer->properties);
        read_contents(reader, node, layer, depth);
    }
}
