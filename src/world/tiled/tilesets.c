// Tilesets and their images, and what a cell's number means.
#include "model/json.h"
#include "world/tiled/reader.h"

// What is set aside for a template's tileset after one that does not say how many tiles it has.
enum { UNKNOWN_SPAN = 1 << 16 };

static int32_t read_key(wf_reader *reader, wf_tiled_node node) {
    wf_value color = wf_node_color(reader, node, node.xml ? "trans" : "transparentcolor");
    int32_t key = 0;
    for (int i = 0; i < 3; i++) key = key << 8 | (int32_t)lround(color.parts[i] * 255);
    return color.kind == WF_COLOR ? key : -1;
}

static bool read_embedded(wf_reader *reader, wf_tiled_node node, wf_text *kept) {
    const wf_xml *data = wf_xml_child(node.xml, "data");
    wf_text bytes = {0};
    if (data && !wf_base64_decode(data->text, &bytes))
        wf_reader_fail(reader, wf_node_position(node, NULL), "the image is not valid base64");
    kept->length = bytes.length;
    if (data) kept->bytes = wf_arena_slice(reader->arena, wf_text_string(&bytes), bytes.length);
    wf_text_free(&bytes);
    return data != NULL;
}

const wf_tiled_image *wf_read_image(wf_reader *reader, wf_tiled_node owner, bool keyed) {
    wf_tiled_node node = wf_node_wrapper(reader, owner, "image");
    const char *key = node.xml ? "source" : "image", *path = wf_node_path(reader, node, key);
    wf_tiled_image image = {.index = reader->map->images.count,
                            .position = wf_node_position(node, key)};
    if (path)
        wf_reader_locate(reader, path, &image.root, &image.path);
    else if (!read_embedded(reader, node, &image.bytes))
        return NULL;
    image.key = keyed ? read_key(reader, node) : -1;
    image.size = wf_node_pair(reader, node, node.xml ? "width" : "imagewidth",
                              node.xml ? "height" : "imageheight", (wf_xy){0});
    wf_tiled_image *kept = WF_NEW(reader->arena, wf_tiled_image, 1);
    *kept = image;
    WF_PUSH_IN(reader->arena, &reader->map->images, kept);
    return kept;
}

static int pixels(wf_reader *reader, wf_tiled_node node, const char *key) {
    return wf_node_integer(reader, node, key, 0, WF_MAX_IMAGE_SIDE);
}

// As in Tiled, a frame with no duration holds for good, so those after it never show.
static void read_frames(wf_reader *reader, wf_tiled_node node, wf_tiled_tile *tile) {
    int64_t end = 0;
    WF_EACH_NODE (frame, reader, wf_node_wrapper(reader, node, "animation"), "frame", "animation") {
        int duration = wf_node_integer(reader, frame, "duration", 0, INT32_MAX),
            shown = wf_node_integer(reader, frame, "tileid", 0, WF_TILE_ID);
        if (end == INT64_MAX) continue;
        end = duration ? end + duration : INT64_MAX;
        WF_PUSH_IN(reader->arena, &tile->frames, (wf_tiled_frame){shown, end});
    }
}

// Before Tiled 1.2, JSON kept the tiles in objects with their ids for keys.
static int read_id(wf_reader *reader, wf_tiled_node node) {
    double key = 0;
    if (node.json && node.json->string && wf_tiled_number_parse(node.json->string, &key) &&
        key >= 0 && key <= WF_TILE_ID)
        return (int)key;
    wf_node_require(reader, node, "id");
    return wf_node_integer(reader, node, "id", 0, WF_TILE_ID);
}

static wf_tiled_tile read_tile(wf_reader *reader, wf_tiled_node node) {
    wf_tiled_tile tile = {.id = read_id(reader, node)};
    tile.class = wf_node_class(reader, node, "");
    tile.image = wf_read_image(reader, node, false);
    tile.part.left = pixels(reader, node, "x");
    tile.part.top = pixels(reader, node, "y");
    tile.part.right = tile.part.left + pixels(reader, node, "width");
    tile.part.bottom = tile.part.top + pixels(reader, node, "height");
    read_frames(reader, node, &tile);
    wf_tiled_node shapes = wf_node_child(reader, node, "objectgroup");
    wf_read_objects(reader, shapes, true, &tile.shapes);
    wf_read_properties(reader, shapes, &tile.properties); // Where Tiled 1.0 could keep them.
    wf_read_properties(reader, node, &tile.properties);
    return tile;
}

static int compare_tiles(const void *a, const void *b) {
    return ((const wf_tiled_tile *)a)->id - ((const wf_tiled_tile *)b)->id;
}

static void sort_tiles(wf_tileset *set) {
    if (set->tiles.count)
        qsort(set->tiles.items, (size_t)set->tiles.count, sizeof(wf_tiled_tile), compare_tiles);
}

static void read_tiles(wf_reader *reader, wf_tiled_node node, wf_tileset *set) {
    WF_EACH_NODE (tile, reader, node, "tile", "tiles") {
        WF_PUSH_IN(reader->arena, &set->tiles, read_tile(reader, tile));
    }
    sort_tiles(set);
    wf_tileset listed = *set;
    WF_EACH_NODE (old, reader, node, "tileproperties", "tileproperties") {
        wf_tiled_tile tile = {.id = read_id(reader, old), .class = ""};
        const wf_tiled_tile *known = wf_tileset_tile(&listed, tile.id).details;
        const cJSON *types = wf_json_member(wf_json_member(node.json, "tilepropertytypes"),
                                            old.json && old.json->string ? old.json->string : "");
        if (known) tile.properties = known->properties;
        wf_read_bare_properties(reader, old, types, &tile.properties);
        if (known)
            set->tiles.items[known - listed.tiles.items].properties = tile.properties;
        else
            WF_PUSH_IN(reader->arena, &set->tiles, tile);
    }
    sort_tiles(set);
}

static wf_xy read_anchor(wf_reader *reader, wf_tiled_node node) {
    static const char *const names[] = {"unspecified", "topleft",     "top",   "topright",
                                        "left",        "center",      "right", "bottomleft",
                                        "bottom",      "bottomright", NULL};
    int index = wf_node_choice(reader, node, "objectalignment", names) - 1, row = index / 3;
    if (index < 0) return (wf_xy){reader->map->orientation == WF_ISOMETRIC ? 0.5 : 0, 1};
    return (wf_xy){index % 3 / 2.0, row / 2.0};
}

static void read_tileset(wf_reader *reader, wf_tiled_node node, wf_tileset *set) {
    set->width = pixels(reader, node, "tilewidth");
    set->height = pixels(reader, node, "tileheight");
    set->margin = pixels(reader, node, "margin");
    set->spacing = pixels(reader, node, "spacing");
    set->count = wf_node_integer(reader, node, "tilecount", 0, WF_TILE_ID);
    set->offset =
        wf_node_pair(reader, wf_node_child(reader, node, "tileoffset"), "x", "y", (wf_xy){0});
    set->anchor = read_anchor(reader, node);
    set->fits_grid = wf_equal(wf_node_text(reader, node, "tilerendersize", ""), "grid");
    set->keeps_aspect = wf_equal(wf_node_text(reader, node, "fillmode", ""), "preserve-aspect-fit");
    wf_tiled_node grid = wf_node_child(reader, node, "grid");
    if (wf_equal(wf_node_text(reader, grid, "orientation", ""), "isometric"))
        set->grid = wf_node_pair(reader, grid, "width", "height", (wf_xy){0});
    set->image = wf_read_image(reader, node, true);
    if (set->image && (!set->width || !set->height))
        wf_reader_fail(reader, wf_node_position(node, NULL),
                       "a tileset with an image needs a \"tilewidth\" and \"tileheight\" above 0");
    read_tiles(reader, node, set);
    wf_read_properties(reader, node, &set->properties);
}

static wf_tileset *add_tileset(wf_reader *reader, wf_tiled_node node, uint32_t first_id) {
    wf_tileset *set = WF_NEW(reader->arena, wf_tileset, 1);
    wf_position position = wf_node_position(node, "source");
    if (reader->map->tilesets.count == WF_MAX_TILESETS)
        wf_reader_fail(reader, position, "too many tilesets: the limit is %d", WF_MAX_TILESETS);
    set->first_id = first_id;
    // Tiled has one of its own, for automapping, which stays listed in maps that once used it.
    bool is_tileds = wf_equal(wf_node_text(reader, node, "source", ""), ":/automap-tiles.tsx");
    set->path = is_tileds ? NULL : wf_node_path(reader, node, "source");
    if (set->path) node = wf_reader_open(reader, set->path, "tileset", position);
    if (set->path && wf_node_has(node, "source"))
        wf_reader_fail(reader, wf_node_position(node, "source"),
                       "a tileset's own file cannot have a \"source\": that could form a cycle");
    read_tileset(reader, node, set);
    WF_PUSH_IN(reader->arena, &reader->map->tilesets, set);
    return set;
}

void wf_read_tilesets(wf_reader *reader, wf_tiled_node map) {
    WF_EACH_NODE (node, reader, map, "tileset", "tilesets") {
        wf_tileset *set = add_tileset(
            reader, node, (uint32_t)wf_node_whole(reader, node, "firstgid", 1, 0, WF_TILE_ID));
        // Of two with one "firstgid", the later counts, since the earlier is empty.
        wf_tileset **sets = reader->map->tilesets.items;
        for (int i = reader->map->tilesets.count - 1; i && sets[i - 1]->first_id > set->first_id;
             i--) {
            sets[i] = sets[i - 1];
            sets[i - 1] = set;
        }
    }
}

static uint32_t first_free_id(const wf_tiled_map *map) {
    if (!map->tilesets.count) return 1;
    const wf_tileset *last = map->tilesets.items[map->tilesets.count - 1];
    int span = last->image && !last->count ? UNKNOWN_SPAN : last->count;
    if (last->tiles.count && last->tiles.items[last->tiles.count - 1].id >= span)
        span = last->tiles.items[last->tiles.count - 1].id + 1;
    return last->first_id + (uint32_t)span;
}

const wf_tileset *wf_read_template_tileset(wf_reader *reader, wf_tiled_node reference) {
    const char *path = wf_node_path(reader, reference, "source");
    WF_EACH (set, &reader->map->tilesets)
        if (path && wf_equal((*set)->path, path)) return *set;
    const wf_tileset *set = add_tileset(reader, reference, first_free_id(reader->map));
    if (first_free_id(reader->map) > WF_TILE_ID)
        wf_reader_fail(reader, wf_node_position(reference, NULL),
                       "this tileset takes the map's tile ids past the limit of %u", WF_TILE_ID);
    return set;
}

wf_tile wf_tileset_tile(const wf_tileset *set, int id) {
    const wf_tiled_tile *tiles = set->tiles.items;
    if (id < set->tiles.count && tiles[id].id == id) return (wf_tile){set, id, &tiles[id]};
    return (wf_tile){set, id,
                     tiles ? bsearch(&(wf_tiled_tile){.id = id}, tiles, (size_t)set->tiles.count,
                                     sizeof *tiles, compare_tiles)
                           : NULL};
}

wf_tile wf_tiled_tile_of(const wf_tiled_map *map, uint32_t cell) {
    uint32_t id = cell & WF_TILE_ID;
    int low = 0, high = map->tilesets.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (map->tilesets.items[middle]->first_id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    // Some programs number a tileset from 0, but an empty cell is still no tile.
    const wf_tileset *set = low && id ? map->tilesets.items[low - 1] : NULL;
    return set ? wf_tileset_tile(set, (int)(id - set->first_id)) : (wf_tile){0};
}

bool wf_tile_exists(wf_tile tile) {
    if (!tile.set || tile.details) return tile.set != NULL;
    return tile.set->image && (!tile.set->count || tile.id < tile.set->count);
}

wf_xy wf_tile_size(wf_tile tile) {
    wf_xy size = {tile.set->width, tile.set->height};
    if (!tile.details || !tile.details->image) return size;
    wf_xy part = wf_box_size(tile.details->part), whole = tile.details->image->size;
    return (wf_xy){part.x > 0    ? part.x
                   : whole.x > 0 ? whole.x
                                 : size.x,
                   part.y > 0    ? part.y
                   : whole.y > 0 ? whole.y
                                 : size.y};
}

wf_tile wf_tile_at_time(wf_tile tile, int64_t milliseconds) {
    if (!tile.details || !tile.details->frames.count) return tile;
    const wf_tiled_frame *frame = tile.details->frames.items;
    int64_t length = frame[tile.details->frames.count - 1].end;
    while (frame->end <= milliseconds % length) frame++;
    return wf_tileset_tile(tile.set, frame->tile);
}

void wf_check_cell(wf_reader *reader, wf_tiled_node node, uint32_t cell) {
    wf_tiled_map *map = reader->map;
    uint32_t id = cell & WF_TILE_ID;
    if (id == reader->last_checked) return;
    reader->last_checked = id;
    wf_tile tile = wf_tiled_tile_of(map, cell);
    if (!tile.set)
        wf_reader_fail(reader, wf_node_position(node, NULL),
                       "tile %u belongs to none of the map's tilesets", id);
    if (map->warning || wf_tile_exists(tile)) return;
    map->warning = wf_arena_format(reader->arena, "no tileset has tile %u, so it is not drawn", id);
    map->warning_position = wf_node_position(node, NULL);
}

const char *wf_tiled_object_class(const wf_tiled_map *map, const wf_tiled_object *object) {
    const wf_tiled_tile *tile = wf_tiled_tile_of(map, object->cell).details;
    return *object->class || !tile ? object->class : tile->class;
}

double wf_tiled_sort_offset(const wf_tiled_map *map, const wf_tiled_object *object) {
    const wf_tiled_tile *tile = wf_tiled_tile_of(map, object->cell).details;
    const wf_tiled_property *offset = wf_tiled_property_find(&object->properties, "sort_offset");
    if (!offset && tile) offset = wf_tiled_property_find(&tile->properties, "sort_offset");
    return offset ? wf_value_number(offset->value) : 0;
}
